"""A game looked back on: where it turned, and whether the player could have known."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..analysis.contrasts import MEASURING_TIPS, contrast, making_way, supporting_tip, within_pyramid
from ..analysis.facts import (
    CannotBeWon,
    Cards,
    Ended,
    Fact,
    KeepsTheWin,
    Line,
    Method,
    MustSeeMore,
    NoBetter,
    RanOut,
    Scored,
    StillWinnable,
    TakenFirst,
    TurningPoint,
    Unlucky,
    WonIn,
)
from ..analysis.tips import SKILLS
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..drawing.picture import table_picture
from ..drawing.timeline import timeline, winning_line
from ..engine.errors import PyramidError
from ..engine.game import Game, HasGame, game_of
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from ..language import N_, _
from ..solver import DEFAULT_BUDGET, best_score, solve
from ..solver.any_order import only_cards_given
from ..wording.words import move_list
from .certainty import order_in_hand, turned_up
from .estimates import guess
from .judge import Judge, clearly_worse, judge_of
from .reasons import why_move_loses_face_up
from .sequel import SCORE_BUDGET, Playout, play_out

#: The orders to try for one in which an unlucky move wins, and the positions to look at in each.
_ORDERS, _ORDER_BUDGET = 20, 3000


class Verdict(StrEnum):
    """What became of a game. Each equals its text."""

    WON = "won"
    MISTAKE = "mistake"
    BAD_LUCK = "bad luck"
    LOST_FROM_THE_START = "lost from the start"
    STILL_WINNABLE = "still winnable"
    UNDECIDED = "undecided"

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
}


@dataclass(frozen=True, repr=False)
class Review(Explanation):
    """What became of a game. Unlike a hint, it looks at the face-down cards.

    Its marks and arrows belong on the position before the turning point or, with none, on the first.
    """

    verdict: Verdict
    #: For each of `game.positions`, whether it could be won; None where the search could not tell.
    winnable: tuple[bool | None, ...]
    _game: Game = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The index in `game.moves` of the move after which the game could no longer be won.
    turning_point: int | None = None
    #: From the turning point: the better move, after any that must first uncover its cards.
    better_line: tuple[Move, ...] = ()
    #: The tip that would have helped; "look-ahead" for a mistake that no tip warns of.
    tip: str | None = None
    #: For a won game, a winning line with the fewest moves; empty if the search did not finish.
    shortest: tuple[Move, ...] = ()

    @property
    def summary(self) -> str:
        """The review as text."""
        return self.reason

    @cached_property
    def better_move(self) -> Move | None:
        """The choice that would have kept the win."""
        return self.better_line[-1] if self.better_line else None

    @property
    def sequel(self) -> tuple[Move, ...]:
        """The best that could follow the losing move, from just after it until no move is left.

        It is empty if no move lost the game.
        """
        return self._playout.moves if self._playout else ()

    @property
    def _sequel(self) -> Playout | None:  # TEMP
        return playout_of(self)

    def _with_better(self, move: Move) -> "Review | None":  # TEMP
        return with_better_move(self, move)

    @cached_property
    def _playout(self) -> Playout | None:
        if self.turning_point is None:
            return None
        moves, after_turn = self._game.moves, self.turning_point + 1
        return play_out(self._game.positions[0], moves[:after_turn], moves[after_turn:], self.cards)

    @property
    def _table(self) -> Position:
        return self._game.positions[self.turning_point or 0]

    def retry(self) -> Game:
        """A new game that stands just before the turning point, or at the start if there is none."""
        old = self._game
        game = Game(old.deal or old.positions[0], old.rules)
        game.replay(old.moves[: self.turning_point or 0])
        return game

    def __str__(self) -> str:
        return f"{_(_LABELS[self.verdict])}. {self.summary}"

    def __repr__(self) -> str:
        at = "" if self.turning_point is None else f" at move {self.turning_point + 1}"
        return f"<Review: {self.verdict}{at}>"

    def _repr_html_(self) -> str:
        game, turn = self._game, self.turning_point
        parts: list[str] = [paragraph(self.summary, f"{_(_LABELS[self.verdict])}.")]
        if self.tip:
            parts.append(SKILLS[self.tip]._repr_html_())
        if turn is not None:
            parts.append(self._drawn_on(game.positions[turn], _("Before move {number}", number=turn + 1)))
            parts.append(paragraph(_("Red: your move. Green: the one that keeps the win. Blue: why.")))
        elif self.verdict == Verdict.LOST_FROM_THE_START:
            parts.append(self._drawn_on(game.positions[0], game.title))
        if sequel := self._playout:
            best = _("The best that could follow: {moves}.", moves=move_list(sequel.moves))
            parts.append(paragraph(best if sequel.moves else _("No move is left."), _("What happens then?")))
            parts += [
                paragraph(sequel.stuck.reason),
                table_picture(sequel.end, sequel.stuck.marks, (), "", sequel.taken),
            ]
        if game.moves:
            parts.append(timeline(game.moves, self.winnable, turn))
        if 0 < len(self.shortest) < len(game.moves):
            parts += [paragraph("", _("The shortest win:")), winning_line(self.shortest)]
        return "".join(parts)


def review(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Review:
    """Where a game was lost, and whether by a mistake or by bad luck. It need not be finished.

    `budget` is how many positions each of the solver's searches may look at.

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
    positions, unknown = game.positions, len(game.position.unknown)
    if game.outcome and game.status is Status.WON:
        if unknown:
            return Review(Verdict.WON, (True,) * len(positions), game, (Ended(game.outcome),))
        shortest = solve(positions[0], shortest=True, budget=budget)
        won = WonIn(len(game.moves), len(shortest.moves) if shortest else None)
        return Review(Verdict.WON, (True,) * len(positions), game, (won,), shortest=shortest.moves)
    start = solve(positions[0], budget=budget)
    if start.winnable is False:
        why = (
            CannotBeWon(from_the_start=True),
            *start.facts,
            *only_cards_given(positions[0], not game.deal),
            *_scored(game, budget),
        )
        return Review(Verdict.LOST_FROM_THE_START, (False,) * len(positions), game, why, tip="impossible")
    winnable = _winnable(positions, start.winnable, budget)
    if winnable[-1]:
        return Review(Verdict.STILL_WINNABLE, winnable, game, (StillWinnable(len(game.moves)),))
    if unknown:
        return Review(Verdict.UNDECIDED, winnable, game, (MustSeeMore(unknown),))
    if None in winnable:
        return Review(Verdict.UNDECIDED, winnable, game, (RanOut(budget),))
    at = winnable.index(False) - 1
    turn = _weigh_turn(positions[at], game.moves[at], budget)
    facts = TurningPoint(at + 1, game.moves[at], turn.bad_luck), *turn.facts
    verdict = Verdict.BAD_LUCK if turn.bad_luck else Verdict.MISTAKE
    return Review(verdict, winnable, game, facts, at, turn.better, turn.tip)


def playout_of(report: Review) -> Playout | None:
    """Return a review's sequel, with where it ends and why; None if no move lost the game."""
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
    facts = (report.facts[0], *why, KeepsTheWin((move,)))
    tip = _tip_against(judge_of(position), played, (move,))
    return replace(report, facts=facts, better_line=(move,), tip=tip)


def _scored(game: Game, budget: int) -> list[Scored]:
    """With no win to be had, the score is what there was to play for."""
    if not game.moves:
        return []
    best = best_score(game.positions[0], budget=min(budget, SCORE_BUDGET))
    return [Scored(game.score, max(best.score, game.score), best.proved)]


def _winnable(positions: tuple[Position, ...], at_start: bool | None, budget: int) -> tuple[bool | None, ...]:
    """A lost game stays lost, so one verdict settles every position on one side of it."""
    verdicts = [at_start] + [None] * (len(positions) - 1)
    low, high, at = 1, len(positions) - 1, len(positions) - 1
    while low <= high:
        verdict = solve(positions[at], budget=budget).winnable
        if verdict is False:
            verdicts[at:], high = [False] * (len(positions) - at), at - 1
        else:
            low = at + 1  # later positions are easier to decide
            if verdict:
                verdicts[:low] = [True] * low
        at = (low + high) // 2
    return tuple(verdicts)


class _Turn(NamedTuple):
    bad_luck: bool
    #: It ends with the better move. Any before that only make way for it.
    better: Line
    tip: str | None
    facts: tuple[Fact, ...]


def _weigh_turn(position: Position, played: Move, budget: int) -> _Turn:
    """`position` can be won, and cannot after `played`."""
    judge = judge_of(position)
    others = [move for move in judge.moves if move is not played]
    others.sort(key=lambda move: (move is not judge.best, -judge.odds(move).merit))
    lines = _wins(position, others, budget)
    first = next(lines, None) or solve(position, budget=budget).moves
    proved = (
        judge.exact_chance(played) == 0
        or not position.unseen
        or judge.odds(played).method is Method.UNDECIDED
    )
    mistake = proved or clearly_worse(judge, played, first[0])
    line, count = _real_choice(position, played, first)
    if count > 1:  # a choice that can be made at once is easier to find on the table
        for other in lines:
            sound = proved or not mistake or clearly_worse(judge, played, other[0])
            if sound and (other[0].cards or other[0] is DRAW) and not _puts_off(position, played, other[0]):
                line, count = other, 1
                break
    why = *why_move_loses_face_up(position, played, line), KeepsTheWin(line[:count])
    if not mistake:
        luck = Unlucky(played, _winning_order(position, played), played is judge.best)
        return _Turn(True, line[:count], None, (luck, *why[1:]))
    odds = () if proved else (NoBetter(played, judge.odds(played), judge.odds(first[0])),)
    return _Turn(False, line[:count], _tip_against(judge, played, line[:count]), (*why, *odds))


def _tip_against(judge: Judge, played: Move, better: Line) -> str:
    """The skill that was missed. A tip is named only if it chooses the better move over the played one."""
    tips = ["scarce"] if played.cards else ["kings", "look-first"]
    if played.cards and len(better) == 1 and better[0].cards:
        tips += [*MEASURING_TIPS, "stock"]
    return supporting_tip(judge.view, better[0], played, tips)


def _wins(position: Position, moves: list[Move], budget: int) -> Iterator[Line]:
    for move in moves:
        if solution := solve(position.after(move), budget=budget):
            yield move, *solution.moves


def _puts_off(position: Position, played: Move, move: Move) -> bool:
    """Whether the same choice is still to be made after a move."""
    return (move.kind == "king" or within_pyramid(position, move)) and played in position.after(
        move
    ).legal_moves


def _real_choice(position: Position, played: Move, line: Line) -> tuple[Line, int]:
    """The same win with the move that decides against `played` brought forward, and the moves up to it."""
    if not played.cards:
        found = contrast(position, played, line)
        return found.line if isinstance(found, TakenFirst) else line, 1
    at, here = 0, position
    while _puts_off(here, played, line[at]):
        at, here = at + 1, here.after(line[at])
    sooner = making_way(position, line, at)
    return sooner, sooner.index(line[at]) + 1


def _winning_order(position: Position, played: Move) -> Cards | None:
    """An order of the unseen cards in which the move keeps the win, if one is found."""
    position = position.as_seen()
    worlds = (guess(position, number) for number in range(_ORDERS))
    # With one pass few orders win, so the cards are first put where they are wanted.
    wanted = _in_hand(position, played) if position.rules.passes == position.rules.cards_a_draw == 1 else ()
    wins = (world for world in chain(wanted, worlds) if solve(world.after(played), budget=_ORDER_BUDGET))
    return next((world.unseen for world in wins), None)


def _in_hand(position: Position, played: Move) -> Iterator[Position]:
    for _share, world in turned_up(position, played):
        after = world.after(played)
        order, rest = list(world.unseen[: len(world.unseen) - len(after.unseen)]), list(after.unseen)
        for rank in order_in_hand(after) or ():
            if card := next((card for card in rest if card.rank == rank), None):
                order.append(card)
                rest.remove(card)
        yield position.with_unseen([*order, *rest])
