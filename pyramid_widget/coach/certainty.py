"""What can be proved without knowing the order of the unseen cards."""

from dataclasses import replace
from functools import lru_cache

from ..analysis.facts import Cause, Even, NoLine
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import Solution, solve
from ..solver.causes import visible_cause
from .guesses import by_rank, turns_up_a_card, with_card_at
from .in_hand import order_in_hand

#: The positions that one proof may look at.
_PROOF_BUDGET = 15_000


@lru_cache(maxsize=512)
def solved(position: Position) -> Solution:
    """The solver's answer. It is the player's too only where the unseen order cannot matter."""
    return solve(position, budget=_PROOF_BUDGET)


def order_is_known(position: Position) -> bool:
    """Suits never matter, so unseen cards of one rank hide nothing."""
    return len({card.rank for card in position.unseen}) < 2


def any_order_will_do(position: Position) -> bool:
    """With passes to spare, any card of the stock can be had whenever it is wanted."""
    rules = position.rules
    # To clear the deck with an open stock, neighbours in the stock must pair.
    if rules.passes or (rules.open_stock and rules.goal == "deck"):
        return False
    return not rules.idle_pass_ends or position.removed_this_pass or not position.waste


@lru_cache(maxsize=512)
def proof_of_loss(position: Position) -> Cause | None:
    """Why the game is lost in every order of the stock. None proves nothing."""
    if position.status is Status.WON:
        return None
    if found := visible_cause(position):
        return found
    rules = position.rules
    easier = replace(
        rules, passes=None, idle_pass_ends=False, goal="pyramid" if rules.open_stock else rules.goal
    )
    if (
        solved(Position(position.pyramid, sorted(position.waste + position.stock), (), easier)).winnable
        is False
    ):
        return NoLine(Even.WITH_ANY_PASSES)
    if rules.passes == 1 and position.unseen and order_in_hand(position) is None:
        return NoLine(Even.WITH_THE_STOCK_IN_HAND, 1)
    return None


def proof_after(position: Position, move: Move) -> Cause | None:
    """Why the game is lost after a move, whichever card it turns up."""
    if not turns_up_a_card(position, move):
        return proof_of_loss(position.after(move))
    causes = set()
    for card in position.unseen:
        if not (found := proof_of_loss(with_card_at(position, card, 0).after(move))):
            return None
        causes.add(found)
    return causes.pop() if len(causes) == 1 else NoLine(Even.IN_ANY_ORDER, position.rules.passes)


def sure_chance(position: Position, move: Move) -> float | None:
    """The exact chance of winning after a move, with the best play from then on; None if it is not proved."""
    after, rules = position.after(move), position.rules
    if after.status is Status.WON:
        return 1.0
    if order_is_known(position) or any_order_will_do(after):
        return _chance([(1, after)])
    if proof_after(position, move):
        return 0.0
    if not rules.passes and not rules.open_stock:
        # In an idle pass only the last card's place matters: if it could be removed, a redeal is legal.
        last = by_rank(position, len(position.unseen))
        return _chance([(count, guess.after(move)) for count, guess in last])
    return None


def _chance(cases: list[tuple[int, Position]]) -> float | None:
    verdicts = [(count, solved(position).winnable) for count, position in cases]
    if any(winnable is None for _, winnable in verdicts):
        return None
    return sum(count for count, winnable in verdicts if winnable) / sum(count for count, _ in verdicts)
