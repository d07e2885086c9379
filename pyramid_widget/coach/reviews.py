"""The review of a game: which move lost it, and whether the player could have known."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from ..analysis.facts import Fact
from ..analysis.facts.games import (
    CannotBeWon,
    ChallengeMet,
    ChallengeMissed,
    ChallengeOpen,
    Ended,
    KeepsTheWin,
    MustSeeMore,
    RanOut,
    Scored,
    StillWinnable,
    TurningPoint,
    WonIn,
)
from ..analysis.tips import SKILLS
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..drawing.picture import table_picture
from ..drawing.timeline import timeline, winning_line
from ..engine.errors import PyramidError
from ..engine.followed import without_suits
from ..engine.game import Game, HasGame, game_of
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import N_, _
from ..solver import Solution, best_score, solve
from ..solver.any_order import only_cards_given
from ..solver.budgets import DEFAULT_BUDGET, checked_budget
from ..wording.words import move_list
from .blame import blame_for, missed_tip
from .challenges import moves_to_meet
from .decisions import Decision, Grading, accuracy_of
from .judge import judge_of
from .reasons import why_move_loses_face_up
from .sequel import SCORE_BUDGET, Playout, play_out


class Verdict(StrEnum):
    """What became of a game. Each equals its text. A game with a challenge is won when that is met."""

    WON = "won"
    MISTAKE = "mistake"
    BAD_LUCK = "bad luck"
    LOST_FROM_THE_START = "lost from the start"
    STILL_WINNABLE = "still winnable"
    UNDECIDED = "undecided"
    #: The game's challenge could be met at the start, and no longer can. No move is blamed.
    CHALLENGE_MISSED = "challenge missed"

    __repr__ = str.__repr__

    @property
    def label(self) -> str:
        """The verdict as a player reads it."""
        return _(_LABELS[self])


_LABELS = {
    Verdict.WON: N_("Won"),
    Verdict.MISTAKE: N_("Mistake"),
    Verdict.BAD_LUCK: N_("Bad luck"),
    Verdict.LOST_FROM_THE_START: N_("Lost from the start"),
    Verdict.STILL_WINNABLE: N_("Still winnable"),
    Verdict.UNDECIDED: N_("Undecided"),
    Verdict.CHALLENGE_MISSED: N_("Challenge missed"),
}


@dataclass(frozen=True, repr=False)
class Review(Explanation):
    """What became of a game. Unlike a hint, it looks at any face-down cards.

    Its marks and arrows belong on the position before the turning point or, with none, on the first.
    """

    #: What became of the game, in a word or two.
    verdict: Verdict
    #: For each of `game.positions`, whether it could be won or its challenge met; None if that is undecided.
    winnable: tuple[bool | None, ...]
    _game: Game = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The index in `game.moves` of the mistake or the unlucky move, after which no win was left.
    turning_point: int | None = None
    #: From the turning point: the better move, after any that must first uncover its cards.
    better_line: tuple[Move, ...] = ()
    #: The tip that would have helped; "look-ahead" for a mistake that no tip warns of.
    tip: str | None = None
    #: For a won game, a winning line with the fewest moves; empty if the search did not finish.
    shortest: tuple[Move, ...] = ()

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        """The key decisions, in order: those where some move would have cost at least an inaccuracy."""
        return Grading(self._game).finish()

    @property
    def accuracy(self) -> float | None:
        """The share of the key decisions that were good, from 0 to 1; None if there were none."""
        return accuracy_of(self.decisions)

    @property
    def summary(self) -> str:
        """The review as text."""
        return self.reason

    @property
    def better_move(self) -> Move | None:
        """The choice that would have kept the win."""
        return self.better_line[-1] if self.better_line else None

    @property
    def sequel(self) -> tuple[Move, ...]:
        """The best that could follow the losing move, from just after it until no move is left.

        It is empty if there is no turning point.
        """
        return self._playout.moves if self._playout else ()

    def retry(self) -> Game:
        """Return a new game that stands just before the turning point, or at the start if there is none."""
        return _game_after(self._game, self.turning_point or 0)

    @cached_property
    def _playout(self) -> Playout | None:
        if self.turning_point is None:
            return None
        moves, after_turn = self._game.moves, self.turning_point + 1
        return play_out(self._game.positions[0], moves[:after_turn], moves[after_turn:], self.cards)

    @property
    def _table(self) -> Position:
        return self._game.positions[self.turning_point or 0]

    def __str__(self) -> str:
        return f"{self.verdict.label}. {self.summary}"

    def __repr__(self) -> str:
        where = "" if self.turning_point is None else f" at move {self.turning_point + 1}"
        return f"<Review: {self.verdict}{where}>"

    def _repr_html_(self) -> str:
        game, turn = self._game, self.turning_point
        parts: list[str] = [paragraph(self.summary, f"{self.verdict.label}.")]
        if self.tip:
            parts.append(SKILLS[self.tip]._repr_html_())
        if turn is not None:
            parts.append(self._drawn_on(game.positions[turn], _("Before move {number}", number=turn + 1)))
            parts.append(paragraph(_("Red: your move. Green: the one that keeps the win. Blue: why.")))
        elif self.verdict is Verdict.LOST_FROM_THE_START:
            parts.append(self._drawn_on(game.positions[0], game.title))
        if self._playout:
            parts.append(_playout_html(self._playout))
        if game.moves and not game.challenge:  # the timeline's key speaks of the win
            parts.append(timeline(game.moves, self.winnable, turn))
        if 0 < len(self.shortest) < len(game.moves):
            parts += [paragraph("", _("The shortest win:")), winning_line(self.shortest)]
        return without_suits("".join(parts), self._table)


def review(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Review:
    """Find where a game was lost, and whether by a mistake or by bad luck. It need not be finished.

    A game with a challenge is judged by that, and none of its moves is blamed. `budget` is how many positions
    each of the solver's searches may look at.

    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> report = review(game)
    >>> report, report.better_move, report.tip
    (<Review: mistake at move 1>, Move('4S+9C'), 'scarce')
    """
    if isinstance(game, Position):
        raise PyramidError(
            "A review needs a Game with its moves, not a Position: give it a board or its game."
        )
    game = game_of(game).copy()
    budget = checked_budget(budget)
    if game.result is Status.WON:
        return _review_of_win(game, budget)
    start = _solve_after(game, 0, budget)
    if start.winnable is False:
        return _review_of_hopeless_start(game, start, budget)

    winnable = _winnable_at_each_position(game, start.winnable, budget)
    if winnable[-1]:
        still_open = ChallengeOpen() if game.challenge else StillWinnable(len(game.moves))
        return Review(Verdict.STILL_WINNABLE, winnable, game, (still_open,))
    if game.position.unknown:
        return Review(Verdict.UNDECIDED, winnable, game, (MustSeeMore(len(game.position.unknown)),))
    if None in winnable:
        return Review(Verdict.UNDECIDED, winnable, game, (RanOut(budget),))

    turn = winnable.index(False) - 1
    if game.challenge:
        return Review(Verdict.CHALLENGE_MISSED, winnable, game, (ChallengeMissed(turn + 1),))
    blame = blame_for(game.positions[turn], game.moves[turn], budget)
    told = (TurningPoint(turn + 1, game.moves[turn], blame.bad_luck), *blame.facts)
    verdict = Verdict.BAD_LUCK if blame.bad_luck else Verdict.MISTAKE
    return Review(verdict, winnable, game, told, turn, blame.better_line, blame.tip)


def is_review_of(report: Review, game: Game) -> bool:
    """Return whether a review is of a game with the same start, moves and challenge as this one."""
    return report._game.positions == game.positions and report._game.challenge == game.challenge


def playout_of(report: Review) -> Playout | None:
    """Return a review's sequel, with where it ends and why; None if it has no turning point."""
    return report._playout


def with_better_move(report: Review, move: Move) -> Review | None:
    """Return the review with a move of the player's own as the better one; None if that loses too."""
    if move in report.better_line[:1]:
        return report
    turn = report.turning_point or 0
    position, played = report._game.positions[turn], report._game.moves[turn]
    solution = solve(position.after(move))
    if not solution.winnable:
        return None
    why = why_move_loses_face_up(position, played, (move, *solution.moves))
    told = (report.facts[0], *why, KeepsTheWin((move,)))
    tip = missed_tip(judge_of(position), played, (move,))
    return replace(report, facts=told, better_line=(move,), tip=tip)


def _review_of_win(game: Game, budget: int) -> Review:
    winnable = (True,) * len(game.positions)
    if game.challenge:
        return Review(Verdict.WON, winnable, game, (ChallengeMet(moves_to_meet(game.challenge, game)),))
    if game.outcome and game.position.unknown:  # a shorter win might need the cards that were never seen
        return Review(Verdict.WON, winnable, game, (Ended(game.outcome),))
    shortest = solve(game.positions[0], shortest=True, budget=budget)
    won_in = WonIn(len(game.moves), len(shortest.moves) if shortest.winnable else None)
    return Review(Verdict.WON, winnable, game, (won_in,), shortest=shortest.moves)


def _review_of_hopeless_start(game: Game, start: Solution, budget: int) -> Review:
    """Review a game that the solver's answer for its `start` shows was lost before its first move."""
    winnable = (False,) * len(game.positions)
    why: list[Fact] = [*start.facts, *only_cards_given(game.positions[0], game.deal is None)]
    if game.challenge:
        return Review(Verdict.LOST_FROM_THE_START, winnable, game, tuple(why))
    if game.moves:  # with no win to be had, the score is what there was to play for
        best = best_score(game.positions[0], budget=min(budget, SCORE_BUDGET))
        why.append(Scored(game.score, max(best.score, game.score), best.proved))
    told = (CannotBeWon(from_the_start=True), *why)
    return Review(Verdict.LOST_FROM_THE_START, winnable, game, told, tip="impossible")


def _game_after(game: Game, count: int) -> Game:
    """Return a new game with the same start and challenge, and only the first `count` moves."""
    earlier = Game(game.deal or game.positions[0], game.rules, challenge=game.challenge)
    earlier.replay(game.moves[:count])
    return earlier


def _solve_after(game: Game, count: int, budget: int) -> Solution:
    """Solve a game as it stood after `count` moves, for its challenge or else for the win."""
    return solve(_game_after(game, count) if game.challenge else game.positions[count], budget=budget)


def _winnable_at_each_position(game: Game, at_start: bool | None, budget: int) -> tuple[bool | None, ...]:
    """Return whether each position could be won. A lost game stays lost, so a binary search will do."""
    count = len(game.positions)
    winnable = [at_start] + [None] * (count - 1)
    low, high = 1, count - 1
    index = high  # a game that can still be won needs only this one search
    while low <= high:
        answer = _solve_after(game, index, budget).winnable
        if answer is False:
            winnable[index:] = [False] * (count - index)
            high = index - 1
        else:
            low = index + 1  # if it is undecided, later positions are easier to decide
            if answer:
                winnable[:low] = [True] * low
        index = (low + high) // 2
    return tuple(winnable)


def _playout_html(playout: Playout) -> str:
    """Return a sequel's moves, why it stops, and a picture of its end."""
    if playout.moves:
        moves = _("The best that could follow: {moves}.", moves=move_list(playout.moves))
    else:
        moves = _("No move is left.")
    picture = table_picture(playout.end, playout.stuck.marks, (), "", playout.taken)
    return paragraph(moves, _("What happens then?")) + paragraph(playout.stuck.reason) + picture
