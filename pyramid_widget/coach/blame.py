"""The move that lost a game: what was better, and whether the player could have known."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ..analysis.contrasts import MEASURING_TIPS, bring_forward, contrast, supporting_tip, within_pyramid
from ..analysis.facts import Fact
from ..analysis.facts.games import KeepsTheWin, Unlucky
from ..analysis.facts.moves import NoBetter, TakenFirst
from ..analysis.facts.odds import Method
from ..analysis.facts.terms import Cards, Line
from ..engine.moves import REDEAL, Move
from ..engine.position import Position
from ..solver import solve
from .certainty import ranks_to_win_in_hand, ways_cards_can_fall
from .estimates import guess
from .judge import Judge, clearly_worse, judge_of
from .reasons import why_move_loses_face_up

#: The orders to try for one in which an unlucky move wins, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 20, 3000


class Blame(NamedTuple):
    """What a review says of the move that lost."""

    bad_luck: bool
    #: It ends with the better move. Any before that only make way for it.
    better_line: Line
    tip: str | None
    facts: tuple[Fact, ...]


def blame_for(position: Position, played: Move, budget: int) -> Blame:
    """Return whether the move that gave the win away was a mistake or bad luck, what was better, and why."""
    judge = judge_of(position)
    others = [move for move in judge.moves if move is not played]
    others.sort(key=lambda move: (move is not judge.best, -judge.odds(move).merit))
    wins = _wins_starting_with(others, position, budget)
    first_win = next(wins, None) or solve(position, budget=budget).moves
    # A move is undecided only where no unseen order matters, so there too the player could have known.
    loses_in_any_order = (
        judge.exact_chance(played) == 0
        or not position.unseen
        or judge.odds(played).method is Method.UNDECIDED
    )
    is_mistake = loses_in_any_order or clearly_worse(judge, played, first_win[0])

    win, better_line = _bring_choice_forward(position, played, first_win)
    if len(better_line) > 1:  # a choice that can be made at once is easier to find on the table
        for other_win in wins:
            move = other_win[0]
            fits_verdict = loses_in_any_order or not is_mistake or clearly_worse(judge, played, move)
            if fits_verdict and move is not REDEAL and not _puts_choice_off(position, played, move):
                win, better_line = other_win, (move,)
                break

    loses, *why = why_move_loses_face_up(position, played, win)
    why.append(KeepsTheWin(better_line))
    if not is_mistake:
        unlucky = Unlucky(played, _order_in_which_it_wins(position, played), played is judge.best)
        return Blame(True, better_line, None, (unlucky, *why))
    if not loses_in_any_order:
        why.append(NoBetter(played, judge.odds(played), judge.odds(first_win[0])))
    return Blame(False, better_line, missed_tip(judge, played, better_line), (loses, *why))


def missed_tip(judge: Judge, played: Move, better_line: Line) -> str:
    """Return a tip that chooses the better move over the played one, or else "look-ahead"."""
    tips = ["scarce"] if played.cards else ["kings", "look-first"]
    if played.cards and len(better_line) == 1 and better_line[0].cards:
        tips += [*MEASURING_TIPS, "stock"]
    return supporting_tip(judge.view, better_line[0], played, tips)


def _wins_starting_with(moves: list[Move], position: Position, budget: int) -> Iterator[Line]:
    """Yield a winning line for each of these moves that the solver finds one for."""
    for move in moves:
        solution = solve(position.after(move), budget=budget)
        if solution.winnable:
            yield (move, *solution.moves)


def _puts_choice_off(position: Position, played: Move, move: Move) -> bool:
    """Return whether `move` takes a King or a pair within the pyramid, and leaves `played` legal.

    Such a move is a poor one to show as better: the player could still make the losing move after it.
    """
    changes_little = move.kind == "king" or within_pyramid(position, move)
    return changes_little and played in position.after(move).legal_moves


def _bring_choice_forward(position: Position, played: Move, win: Line) -> tuple[Line, Line]:
    """Reorder a win so that the move to make in place of `played` comes as early as it can.

    Return that win, and its moves up to and including that one.
    """
    if not played.cards:
        difference = contrast(position, played, win)
        if isinstance(difference, TakenFirst):
            win = difference.line
        return win, win[:1]
    index = 0
    ahead = position
    while _puts_choice_off(ahead, played, win[index]):
        ahead = ahead.after(win[index])
        index += 1
    reordered = bring_forward(position, win, index)
    return reordered, reordered[: reordered.index(win[index]) + 1]


def _order_in_which_it_wins(position: Position, played: Move) -> Cards | None:
    """Return an order of the unseen cards in which the move keeps the win, if one is found."""
    position = position.as_seen()
    guesses: Iterator[Position] = (guess(position, number) for number in range(_GUESSES))
    if position.rules.passes == 1 and position.rules.cards_a_draw == 1:
        # With one pass few orders win, so the cards are first put where they are wanted.
        guesses = chain(_ideal_orders(position, played), guesses)
    for guessed in guesses:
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
