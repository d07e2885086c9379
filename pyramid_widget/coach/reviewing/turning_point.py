"""The move after which no win was left with the cards face up: what kept the win, and who is to blame."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...analysis.facts import Fact
from ...analysis.facts.games import KeepsTheWin, TooHardToSee, Unlucky
from ...analysis.facts.terms import Cards, Line
from ...engine.followed import unturned_cards
from ...engine.moves import REDEAL, Move
from ...engine.position import Position
from ...solver import solve
from ..certainty import any_order_will_do, order_is_known, ranks_to_win_in_hand, ways_cards_can_fall
from ..estimates import guess
from ..grades import Grade, grade_of
from ..judge import judge_of
from ..reasons import why_worse_face_up
from .decisions import puts_choice_off
from .pieces import Pieces
from .verdicts import Verdict

#: The orders to try for one in which an unlucky move wins, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 20, 3000


class Blame(NamedTuple):
    """What a review says of the move that lost."""

    #: A mistake, bad luck or too hard to see.
    verdict: Verdict
    #: It ends with the better move. Any before that only make way for it.
    better_line: Line
    tip: str | None
    facts: tuple[Fact, ...]


def blame_for(position: Position, played: Move, budget: int) -> Pieces[Blame]:
    """Return what was better than the move that gave the win away, and why. Its grade decides the blame."""
    wins = yield from _wins_without(position, played, budget)
    better_line = min((_up_to_the_choice(position, played, win) for win in wins), key=len)
    yield
    why = why_worse_face_up(position, played, better_line[0])
    facts = (*why.facts, KeepsTheWin(better_line))
    if unturned_cards(position):  # the coach judges by a waste that the player could not see
        return Blame(Verdict.BAD_LUCK, better_line, None, (Unlucky(played, None, False), *facts))
    judge = judge_of(position)
    if grade_of(judge, played) is not Grade.GOOD:
        return Blame(Verdict.MISTAKE, better_line, why.tip, facts)
    too_hard = Blame(Verdict.TOO_HARD_TO_SEE, better_line, None, (TooHardToSee(), *facts))
    if order_is_known(position) or any_order_will_do(position.after(played)):
        return too_hard
    order = yield from _order_in_which_it_wins(position, played)
    if order is None and judge.odds(played).chance is None:  # it may lose in every order
        return too_hard
    return Blame(Verdict.BAD_LUCK, better_line, None, (Unlucky(played, order, played is judge.best), *facts))


def _wins_without(position: Position, played: Move, budget: int) -> Pieces[list[Line]]:
    """Return wins that start with other moves, the coach's first, until one does not put the choice off."""
    judge = judge_of(position)
    others = [move for move in judge.moves if move is not played]
    others.sort(key=lambda move: (move is not judge.best, -judge.odds(move).merit))
    wins: list[Line] = []
    for move in others:
        yield
        if wins and (move is REDEAL or grade_of(judge, move) is not Grade.GOOD):
            continue
        solution = solve(position.after(move), budget=budget)
        if solution.winnable:
            wins.append((move, *solution.moves))
            if not puts_choice_off(position, played, move) or not played.cards:
                break
    return wins or [solve(position, budget=budget).moves]


def _up_to_the_choice(position: Position, played: Move, win: Line) -> Line:
    """Return the move that a win makes in place of `played`, after those that must first make way for it."""
    if not played.cards:
        return win[:1]
    line: list[Move] = []
    ahead = position
    for move in win:
        line.append(move)
        if not puts_choice_off(ahead, played, move):
            break
        ahead = ahead.after(move)
    for move in reversed(line[:-1]):
        without_it = [other for other in line if other is not move]
        if move.cards[0] in position.pyramid and _can_be_played(position, without_it):
            line = without_it
    return tuple(line)


def _can_be_played(position: Position, moves: list[Move]) -> bool:
    for move in moves:
        if move not in position.legal_moves:
            return False
        position = position.after(move)
    return True


def _order_in_which_it_wins(position: Position, played: Move) -> Pieces[Cards | None]:
    """Return an order of the unseen cards in which the move keeps the win, if one is found."""
    position = position.as_seen()
    guesses: Iterator[Position] = (guess(position, number) for number in range(_GUESSES))
    if position.rules.passes == 1 and position.rules.cards_a_draw == 1:
        # With one pass few orders win, so the cards are first put where they are wanted.
        guesses = chain(_ideal_orders(position, played), guesses)
    for guessed in guesses:
        yield
        if solve(guessed.after(played), budget=_GUESS_BUDGET).winnable:
            return guessed.unseen
    return None


def _ideal_orders(position: Position, played: Move) -> Iterator[Position]:
    """Yield the position with its unseen cards in an order that favours the move `played`.

    There is one order for each rank that the move can turn up. The cards that a win needs follow it.
    """
    for _chance, case in ways_cards_can_fall(position, played):
        after = case.after(played)
        order = list(case.unseen[: len(case.unseen) - len(after.unseen)])
        rest = list(after.unseen)
        for rank in ranks_to_win_in_hand(after) or b"":
            fitting = [card for card in rest if card.rank == rank]
            if fitting:
                order.append(fitting[0])
                rest.remove(fitting[0])
        yield position.with_unseen([*order, *rest])
