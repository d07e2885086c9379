"""The review of a game: the grades of its decisions, and what became of it with the cards face up."""

from dataclasses import dataclass, field
from functools import cached_property

from ...analysis.facts import Fact
from ...analysis.facts.games import (
    CannotBeWon,
    ChallengeMet,
    ChallengeMissed,
    ChallengeOpen,
    Ended,
    MustSeeMore,
    RanOut,
    Scored,
    StillWinnable,
    TurningPoint,
    WonIn,
)
from ...analysis.tips import SKILLS
from ...drawing.explanation import Explanation
from ...drawing.markup import paragraph
from ...drawing.picture import table_picture
from ...drawing.timeline import timeline, winning_line
from ...engine.errors import PyramidError
from ...engine.followed import without_suits
from ...engine.game import Game, HasGame, game_of
from ...engine.moves import Move
from ...engine.position import Position, Status
from ...language import _
from ...solver import Solution, best_score, solve
from ...solver.any_order import only_cards_given
from ...solver.budgets import DEFAULT_BUDGET, checked_budget
from ...wording.words import move_list
from ..challenges import moves_to_meet
from ..sequel import SCORE_BUDGET, Playout, play_out
from .decisions import Decision, Grading, accuracy_of
from .pictures import chart_for_a_cell, folded, marked_moves_html, notes_on_moves, score_of
from .pieces import Pieces, all_at_once
from .turning_point import blame_for
from .verdicts import Verdict


@dataclass(frozen=True, repr=False)
class Review(Explanation):
    """A game's graded decisions and its verdict. The face-down cards affect the verdict, but no grade.

    Its marks and arrows belong on the position before the turning point or, with none, on the first.
    """

    #: What became of the game, in a word or two.
    verdict: Verdict
    #: For each of `game.positions`, whether it could be won or its challenge met; None if that is undecided.
    winnable: tuple[bool | None, ...]
    _game: Game = field(compare=False)
    #: Its work is done when the decisions are first asked for.
    _grading: Grading = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The index in `game.moves` of the move after which no win was left.
    turning_point: int | None = None
    #: From the turning point: the better move, after any that must first uncover its cards.
    better_line: tuple[Move, ...] = ()
    #: The tip that would have helped at the turning point, if one would.
    tip: str | None = None
    #: For a won game, a winning line with the fewest moves; empty if the search did not finish.
    shortest: tuple[Move, ...] = ()

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The key decisions, in order: those where some move would have cost at least an inaccuracy."""
        return self._grading.finish()

    @property
    def accuracy(self) -> float | None:
        """The share of the key decisions that were good, from 0 to 1; None if there were none."""
        return accuracy_of(self.decisions)

    @property
    def summary(self) -> str:
        """What became of the game with the cards face up, as text."""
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
        score = f"{score_of(self.decisions)}. " if self.decisions else ""
        return f"{score}{self.verdict.label}. {self.summary}"

    def __repr__(self) -> str:
        where = "" if self.turning_point is None else f" at move {self.turning_point + 1}"
        return f"<Review: {self.verdict}{where}>"

    def _repr_html_(self) -> str:
        game, decisions = self._game, self.decisions
        if game.challenge or not game.moves:
            return without_suits(self._face_up_html(), self._table)
        notes = notes_on_moves(decisions, self.turning_point, self.verdict)
        has_story = self.turning_point is not None or self.verdict is Verdict.LOST_FROM_THE_START
        parts = [
            paragraph(face_up_summary(self) if has_story else self.summary, f"{score_of(decisions)}."),
            chart_for_a_cell(game, self._grading, notes),
            marked_moves_html(decisions),
        ]
        if has_story:  # folded, since it may give a better move away
            parts.append(folded(_("With the cards face up"), self._face_up_html()))
        parts.append(timeline(game.moves, self.winnable, notes))
        if 0 < len(self.shortest) < len(game.moves):
            parts.append(folded(_("The shortest win"), winning_line(self.shortest)))
        return without_suits("".join(parts), self._table)

    def _face_up_html(self) -> str:
        """Return the verdict with its reason, its picture and the sequel."""
        html: str = paragraph(self.summary, f"{self.verdict.label}.")
        if self.verdict is Verdict.LOST_FROM_THE_START:
            html += SKILLS[self.tip]._repr_html_() if self.tip else ""
            html += self._drawn_on(self._table, self._game.title)
        if self.turning_point is not None:
            html += self._drawn_on(self._table, _("Before move {number}", number=self.turning_point + 1))
        if self._playout:
            html += _playout_html(self._playout)
        return html


def review(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Review:
    """Grade a game's key decisions, and find where it was lost, if it was. It need not be finished.

    A game with a challenge is judged by that, and none of its moves is graded. `budget` is how many positions
    each of the solver's searches may look at.

    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> report = review(game)
    >>> report, report.better_move, report.tip
    (<Review: mistake at move 1>, Move('4S+9C'), 'scarce')
    >>> report.decisions, report.accuracy
    ((<Decision at move 1: blunder>,), 0.0)
    """
    if isinstance(game, Position):
        raise PyramidError(
            "A review needs a Game with its moves, not a Position: give it a board or its game."
        )
    game = game_of(game).copy()
    budget = checked_budget(budget)
    return all_at_once(review_in_pieces(game, Grading(game, charted=True), budget, budget))


def review_in_pieces(game: Game, grading: Grading, budget: int, best_play_budget: int) -> Pieces[Review]:
    """Review a game with the cards face up. Its `grading` may be at any stage.

    `best_play_budget` is for the shortest win, or the best score, that the game is set against.
    """
    count = len(game.positions)
    if game.result is Status.WON:
        won, shortest = _how_it_was_won(game, best_play_budget)
        return Review(Verdict.WON, (True,) * count, game, grading, (won,), shortest=shortest)
    start = _solve_after(game, 0, budget)
    if start.winnable is False:
        yield
        why = _why_it_was_hopeless(game, start, best_play_budget)
        tip = None if game.challenge else "impossible"
        return Review(Verdict.LOST_FROM_THE_START, (False,) * count, game, grading, why, tip=tip)

    winnable = yield from _winnable_at_each_position(game, start.winnable, budget)
    if winnable[-1]:
        still_open = ChallengeOpen() if game.challenge else StillWinnable()
        return Review(Verdict.STILL_WINNABLE, winnable, game, grading, (still_open,))
    if game.position.unknown:
        return Review(Verdict.UNDECIDED, winnable, game, grading, (MustSeeMore(len(game.position.unknown)),))
    if None in winnable:
        return Review(Verdict.UNDECIDED, winnable, game, grading, (RanOut(budget),))

    turn = winnable.index(False) - 1
    if game.challenge:
        return Review(Verdict.CHALLENGE_MISSED, winnable, game, grading, (ChallengeMissed(turn + 1),))
    yield
    blame = yield from blame_for(game.positions[turn], game.moves[turn], budget)
    told = (TurningPoint(turn + 1, game.moves[turn], blame.verdict is Verdict.BAD_LUCK), *blame.facts)
    return Review(blame.verdict, winnable, game, grading, told, turn, blame.better_line, blame.tip)


def is_review_of(report: Review, game: Game) -> bool:
    """Return whether a review is of a game with the same start, moves and challenge as this one."""
    return report._game.positions == game.positions and report._game.challenge == game.challenge


def playout_of(report: Review) -> Playout | None:
    """Return a review's sequel, with where it ends and why; None if it has no turning point."""
    return report._playout


def face_up_summary(report: Review) -> str:
    """Return what became of a game in one sentence, which keeps that apart from the grades."""
    number = (report.turning_point or 0) + 1
    match report.verdict:
        case Verdict.MISTAKE:
            return _("With the cards face up, move {number} lost the game.", number=number)
        case Verdict.BAD_LUCK:
            return _("With the cards face up, move {number} lost the game, by bad luck.", number=number)
        case Verdict.TOO_HARD_TO_SEE:
            return _("Move {number} lost the game, but that was too hard to see.", number=number)
        case Verdict.LOST_FROM_THE_START:
            return _("With the cards face up, this game could never be won.")
        case Verdict.UNDECIDED if report.winnable[-1] is False:
            return _("The search could not tell where this game was lost.")
        case Verdict.UNDECIDED:
            return _("It is not known whether this game can still be won.")
        case _:
            return f"{report.headline}."


def grading_of(report: Review) -> Grading:
    """Return a review's grading, with all its work done."""
    report._grading.finish()
    return report._grading


def _how_it_was_won(game: Game, budget: int) -> tuple[Fact, tuple[Move, ...]]:
    """Return the fact of a game's win, and the shortest win if that is found."""
    if game.challenge:
        return ChallengeMet(moves_to_meet(game.challenge, game)), ()
    if game.outcome and game.position.unknown:  # a shorter win might need the cards that were never seen
        return Ended(game.outcome), ()
    shortest = solve(game.positions[0], shortest=True, budget=budget)
    return WonIn(len(game.moves), len(shortest.moves) if shortest.winnable else None), shortest.moves


def _why_it_was_hopeless(game: Game, start: Solution, budget: int) -> tuple[Fact, ...]:
    """Return the facts of a game that the solver's answer for its `start` shows was lost before any move."""
    why: list[Fact] = [*start.facts, *only_cards_given(game.positions[0], game.deal is None)]
    if game.challenge:
        return tuple(why)
    if game.moves:  # with no win to be had, the score is what there was to play for
        best = best_score(game.positions[0], budget=min(budget, SCORE_BUDGET))
        why.append(Scored(game.score, max(best.score, game.score), best.proved))
    return CannotBeWon(from_the_start=True), *why


def _game_after(game: Game, count: int) -> Game:
    """Return a new game with the same start and challenge, and only the first `count` moves."""
    earlier = Game(game.deal or game.positions[0], game.rules, challenge=game.challenge)
    earlier.replay(game.moves[:count])
    return earlier


def _solve_after(game: Game, count: int, budget: int) -> Solution:
    """Solve a game as it stood after `count` moves, for its challenge or else for the win."""
    return solve(_game_after(game, count) if game.challenge else game.positions[count], budget=budget)


def _winnable_at_each_position(
    game: Game, at_start: bool | None, budget: int
) -> Pieces[tuple[bool | None, ...]]:
    """Return whether each position could be won. A lost game stays lost, so a binary search will do."""
    count = len(game.positions)
    winnable = [at_start] + [None] * (count - 1)
    low, high = 1, count - 1
    index = high  # a game that can still be won needs only this one search
    while low <= high:
        yield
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
