"""What can be proved without knowing the order of the unseen cards."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..analysis.facts.causes import Cause, Even, NoLine
from ..analysis.facts.terms import Cards
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from ..solver import Solution, solve
from ..solver.any_order import with_passes_to_spare
from ..solver.budgets import Budget, OutOfBudget
from ..solver.causes import visible_cause
from ..solver.line import narrow_line
from .stages import InHandSearch, ranks_of, stage_of

#: The positions that one proof may look at: the solver's, and those of an `InHandSearch`.
_PROOF_BUDGET, _IN_HAND_BUDGET = 15_000, 3000
#: The plain search, for other ways of drawing, is slower. If no short one decides, two longer ones are tried.
_PLAIN_BUDGET, _LONG_BUDGET = 3000, 13_500
#: How many positions of each size a narrow search follows.
_NARROW_WIDTH = 20
#: A draw of three cards can fall in too many ways to try them all.
_MOST_CASES = 24


class Plan(NamedTuple):
    """What a long search finds in a position whose order is known."""

    #: None if the search could not tell.
    winnable: bool | None
    #: The move that starts the win.
    first_move: Move | None = None


@lru_cache(maxsize=512)
def quick_solution(position: Position) -> Solution:
    """Return the answer of a short search. It is fair only where the unseen cards' order cannot matter."""
    return solve(position, budget=_PROOF_BUDGET if position.rules.cards_a_draw == 1 else _PLAIN_BUDGET)


@lru_cache(maxsize=64)
def _long_solution(position: Position) -> Solution:
    """Return the answer of a long search.

    If that is undecided, and a draw is not of one card, try a search that follows only a few lines.
    """
    solution = solve(position, budget=_LONG_BUDGET)
    if solution.winnable is None and position.rules.cards_a_draw != 1:
        # A narrow search proves no loss, but does not spend its budget on one long losing line.
        with suppress(OutOfBudget):
            line = narrow_line(position, Budget(_LONG_BUDGET), _NARROW_WIDTH)
            if line:
                return Solution(True, position, line)
    return solution


def positions_by_drawing(position: Position) -> tuple[list[Position], bool]:
    """Return the positions that draws and redeals lead through, and whether they come back to the first."""
    found = [position]
    tables = [(position.piles, position.stock)]
    while position.legal_moves and not position.legal_moves[-1].cards:
        position = position.after(position.legal_moves[-1])
        table = position.piles, position.stock
        if table in tables:
            return found, table == tables[0]
        found.append(position)
        tables.append(table)
    return found, False


def plan_for(position: Position) -> Plan:
    """Search at length for a win, in a position whose order is known."""
    rules = position.rules
    if not (rules.passes or rules.idle_pass_ends):
        circle, comes_back = positions_by_drawing(position)
        if comes_back:
            return _plan_in_circle(position, circle)
    solution = _long_solution(position)
    return Plan(solution.winnable, solution.moves[0] if solution.moves else None)


def _plan_in_circle(position: Position, circle: list[Position]) -> Plan:
    """Return the plan for a position that draws and redeals lead back to, through the positions `circle`.

    The search starts from the same one of those, whichever is asked about. If each had a search of its own,
    each might say to draw, and the hints would never remove a card.
    """
    first = min(circle, key=lambda other: (other.piles, other.stock))
    ahead = Position(first.pyramid, first.stock, first.piles, position.rules, pass_number=2)
    solution = _long_solution(ahead)
    if not solution.winnable:
        return Plan(solution.winnable)
    for move in solution.moves:
        if move.cards:
            is_due_now = (ahead.piles, ahead.stock) == (position.piles, position.stock)
            return Plan(True, move if is_due_now else position.legal_moves[-1])
        ahead = ahead.after(move)
    return Plan(None)


def ways_cards_can_fall(position: Position, move: Move) -> Iterator[tuple[Fraction, Position]]:
    """Yield a chance and a position for each choice of ranks that a move can turn up.

    In each position those ranks are the next unseen cards, and the move is not yet played.
    """
    shown = 0
    if move is DRAW:
        shown = position.rules.cards_a_draw
    elif position.stock_top in move.cards:
        shown = 1
    known_face_down = len(position.stock) - len(position.unseen)
    if position.stock_top:
        known_face_down -= 1
    for chance, order in _orders_by_first_ranks(position.unseen, shown - known_face_down):
        yield chance, position.with_unseen(order) if order else position


def _orders_by_first_ranks(cards: Cards, count: int) -> Iterator[tuple[Fraction, Cards]]:
    """Yield an order of the cards for each choice of ranks for the first `count`, with its chance."""
    if count < 1 or not cards:
        yield Fraction(1), cards
        return
    ranks = [card.rank for card in cards]
    one_of_each_rank = {card.rank: card for card in cards}.values()
    for first in one_of_each_rank:
        others = tuple(card for card in cards if card is not first)
        for chance, rest in _orders_by_first_ranks(others, count - 1):
            yield chance * ranks.count(first.rank) / len(cards), (first, *rest)


def is_harmless_king(position: Position, move: Move) -> bool:
    """Return whether a move is a King that it can do no harm to take at once."""
    rules = position.rules
    if move.kind != "king":
        return False
    if rules.cards_a_draw < 2 or position.pass_number == rules.passes:
        return True
    # One card fewer in a pile changes what the next pass turns up. And while a King is free, one may redeal.
    return move.cards[0] in position.pyramid and (rules.passes is not None or rules.pile_count == 1)


def order_is_known(position: Position) -> bool:
    """Return whether a player knows the order of the stock's ranks. Unseen cards of one rank hide nothing."""
    return len({card.rank for card in position.unseen}) < 2


def any_order_will_do(position: Position) -> bool:
    """Return whether each card of the stock can be had whenever it is wanted, so that no order is worse."""
    rules = position.rules
    if rules.passes or rules.cards_a_draw != 1:
        return False
    if rules.open_stock and rules.goal == "deck":  # neighbours in the stock must pair
        return False
    return not rules.idle_pass_ends or position.removed_this_pass or not position.waste


def is_free_to_look(position: Position) -> bool:
    """Return whether a player can draw through the stock to see its order, and get this position back."""
    rules = position.rules
    endless = not (rules.passes or rules.idle_pass_ends) and rules.pile_count == 1
    return endless and not order_is_known(position) and len(position.waste) % rules.cards_a_draw == 0


@lru_cache(maxsize=512)
def proof_of_loss(position: Position) -> Cause | None:
    """Return why the game is lost in every order of the stock. None proves nothing."""
    if position.status is Status.WON:
        return None
    cause = visible_cause(position)
    if cause:
        return cause
    rules = position.rules
    if not rules.cards_a_draw:
        return None
    if quick_solution(with_passes_to_spare(position)).winnable is False:
        return NoLine(Even.WITH_ANY_PASSES)
    if rules.passes == 1 and position.unseen and ranks_to_win_in_hand(position) is None:
        return NoLine(Even.WITH_THE_STOCK_IN_HAND, 1)
    return None


def proof_of_loss_after(position: Position, move: Move) -> Cause | None:
    """Return why the game is lost after a move, whichever cards it turns up. None proves nothing."""
    causes = set()
    for tried, (_chance, case) in enumerate(ways_cards_can_fall(position, move)):
        if tried == _MOST_CASES:
            return None
        cause = proof_of_loss(case.after(move).as_seen())
        if cause is None:
            return None
        causes.add(cause)
    # A case stands for every suit of its rank, so a cause that names a card just shown may not hold.
    shows_a_card = len(position.after(move).unseen) < len(position.unseen)
    may_name_wrong_suit = shows_a_card and order_is_known(position) and len(position.unseen) > 1
    if len(causes) == 1 and not may_name_wrong_suit:
        return causes.pop()
    return NoLine(Even.IN_ANY_ORDER, position.rules.passes)


def proved_chance(position: Position, move: Move) -> float | None:
    """Return the exact chance of winning after a move, with the best play; None without a quick proof."""
    after, rules = position.after(move), position.rules
    if after.status is Status.WON:
        return 1.0
    if order_is_known(position) or any_order_will_do(after):
        return _share_winnable([(Fraction(1), after)])
    if proof_of_loss_after(position, move):
        return 0.0
    if not (rules.passes or rules.open_stock) and rules.cards_a_draw == 1:
        # In an idle pass only the last card's place matters: if it could be removed, a redeal is legal.
        cases = []
        for chance, last_card_first in _orders_by_first_ranks(position.unseen, 1):
            cases.append((chance, position.with_unseen(last_card_first[::-1]).after(move)))
        return _share_winnable(cases)
    return None


def _share_winnable(cases: list[tuple[Fraction, Position]]) -> float | None:
    """Return the total chance of the positions that can be won; None if one of them is undecided."""
    total = Fraction()
    for chance, position in cases:
        winnable = quick_solution(position).winnable
        if winnable is None:
            return None
        if winnable:
            total += chance
    return float(total)


def ranks_to_win_in_hand(position: Position) -> bytes | None:
    """Return the ranks that a win would take from the stock, in order, if any could be had at any time.

    It is None if even that cannot win. It is empty if the win takes none, or if the search cannot tell.
    """
    if position.rules.cover == "half" or position.rules.pile_count > 1:  # stages do not model these
        return b""
    stage = stage_of(position)
    if stage is None:
        return None
    search = InHandSearch(position.rules.open_stock, Budget(_IN_HAND_BUDGET))
    try:
        return search.ranks_taken(stage, ranks_of(position.waste), bytes(sorted(ranks_of(position.stock))))
    except OutOfBudget:
        return b""
