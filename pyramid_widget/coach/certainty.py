"""What can be proved without knowing the order of the unseen cards."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from ..analysis.facts import Cards, Cause, Even, NoLine
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..solver import Solution, solve
from ..solver.any_order import with_passes_to_spare
from ..solver.causes import visible_cause
from ..solver.packed import Packed
from ..solver.plain import plain_line
from ..solver.search import Budget, OutOfBudget
from .stages import InHand, TooBig, ranks_of, stage_of

#: The positions that one proof may look at: the solver's, and one with the stock in hand.
_PROOF_BUDGET, _IN_HAND_BUDGET = 15_000, 3000
#: The plain search, for other ways of drawing, is slower. If no short one decides, two longer ones are tried.
_PLAIN_BUDGET, _LONG_BUDGET = 3000, 13_500
#: How many positions of each size a narrow search follows.
_NARROW = 20
#: A draw of three cards can fall in too many ways to try them all.
_MOST_CASES = 24


@lru_cache(maxsize=512)
def solved(position: Position) -> Solution:
    """The solver's answer. It is the player's too only where the unseen order cannot matter."""
    return solve(position, budget=_PROOF_BUDGET if position.rules.cards_a_draw == 1 else _PLAIN_BUDGET)


@lru_cache(maxsize=64)
def _solved_at_length(position: Position) -> Solution:
    solution = solve(position, budget=_LONG_BUDGET)
    if solution.winnable is None and position.rules.cards_a_draw != 1:
        # A narrow search proves no loss, but is not held up by one deep dead end.
        with suppress(OutOfBudget):
            if line := plain_line(Packed(position, Budget(_LONG_BUDGET)), width=_NARROW):
                return Solution(True, position, line)
    return solution


def drawn_through(position: Position) -> tuple[list[Position], int]:
    """The positions that draws and redeals lead through, and from which of them they go round for ever."""
    found, places = [position], {(position.piles, position.stock): 0}
    while (moves := found[-1].legal_moves) and not moves[-1].cards:
        position = found[-1].after(moves[-1])
        if (at := places.setdefault((position.piles, position.stock), len(found))) < len(found):
            return found, at
        found.append(position)
    return found, len(found)


def plan(position: Position) -> tuple[bool | None, Move | None]:
    """With the order known: whether a long search finds a win, and the move that starts it."""
    rules, start = position.rules, position
    if not (rules.passes or rules.idle_pass_ends):
        circle, entry = drawn_through(position)
        if not entry:  # every position in a circle must follow one plan, or the draws might never end
            first = min(circle, key=lambda other: (other.piles, other.stock))
            start = Position(first.pyramid, first.stock, first.piles, rules, 2)
    solution = _solved_at_length(start)
    if not solution or start is position:
        return solution.winnable, next(iter(solution.moves), None)
    for move in solution.moves:
        if move.cards:
            here = (start.piles, start.stock) == (position.piles, position.stock)
            return True, move if here else position.legal_moves[-1]
        start = start.after(move)
    return None, None


def turned_up(position: Position, move: Move) -> Iterator[tuple[Fraction, Position]]:
    """For each way that the cards a move shows can fall, by rank: its chance, and a position that has it."""
    count = position.rules.cards_a_draw if move is DRAW else int(position.stock_top in move.cards)
    seen = len(position.stock) - len(position.unseen) - position.rules.open_stock
    for chance, order in _orders(position.unseen, count - max(seen, 0)):
        yield chance, position.with_unseen(order) if order else position


def _orders(cards: Cards, count: int) -> Iterator[tuple[Fraction, Cards]]:
    """Each choice of ranks for the first `count` of these cards, with its chance."""
    if count < 1 or not cards:
        yield Fraction(1), cards
        return
    ranks = [card.rank for card in cards]
    for first in {card.rank: card for card in cards}.values():
        for chance, rest in _orders(tuple(card for card in cards if card is not first), count - 1):
            yield chance * ranks.count(first.rank) / len(cards), (first, *rest)


def costs_nothing(position: Position, move: Move) -> bool:
    """Whether a move is a King that it can do no harm to take at once."""
    rules = position.rules
    if move.kind != "king":
        return False
    if rules.cards_a_draw < 2 or position.pass_number == rules.passes:
        return True
    # One card fewer in a pile changes what the next pass turns up. And while a King is free, one may redeal.
    return move.cards[0] in position.pyramid and (rules.passes is not None or rules.pile_count == 1)


def order_is_known(position: Position) -> bool:
    """Suits never matter, so unseen cards of one rank hide nothing."""
    return len({card.rank for card in position.unseen}) < 2


def order_never_matters(rules: Rules) -> bool:
    """Whether, with passes to spare, any card of the stock can be had whenever it is wanted."""
    # To clear the deck with an open stock, neighbours in the stock must pair.
    return rules.cards_a_draw == 1 and not (rules.open_stock and rules.goal == "deck")


def any_order_will_do(position: Position) -> bool:
    rules = position.rules
    if rules.passes or not order_never_matters(rules):
        return False
    return not rules.idle_pass_ends or position.removed_this_pass or not position.waste


def is_free_to_look(position: Position) -> bool:
    """Whether a removal that is legal now comes round again, if the whole stock is drawn and redealt."""
    rules = position.rules
    endless = not (rules.passes or rules.idle_pass_ends) and rules.pile_count == 1
    return endless and not order_is_known(position) and len(position.waste) % rules.cards_a_draw == 0


@lru_cache(maxsize=512)
def proof_of_loss(position: Position) -> Cause | None:
    """Why the game is lost in every order of the stock. None proves nothing."""
    if position.status is Status.WON:
        return None
    if found := visible_cause(position):
        return found
    rules = position.rules
    if not rules.cards_a_draw:
        return None
    if solved(with_passes_to_spare(position)).winnable is False:
        return NoLine(Even.WITH_ANY_PASSES)
    if rules.passes == 1 and position.unseen and order_in_hand(position) is None:
        return NoLine(Even.WITH_THE_STOCK_IN_HAND, 1)
    return None


def proof_after(position: Position, move: Move) -> Cause | None:
    """Why the game is lost after a move, whichever cards it turns up."""
    causes = set()
    for tried, (_, guess) in enumerate(turned_up(position, move)):
        if tried == _MOST_CASES or not (found := proof_of_loss(guess.after(move).as_seen())):
            return None
        causes.add(found)
    # A case stands for every suit of its rank, so a cause that names a card just shown may not hold.
    shown = set(position.unseen).difference(position.after(move).unseen)
    if len(causes) == 1 and (not shown or not order_is_known(position) or len(position.unseen) == 1):
        return causes.pop()
    return NoLine(Even.IN_ANY_ORDER, position.rules.passes)


def sure_chance(position: Position, move: Move) -> float | None:
    """The exact chance of winning after a move, with the best play from then on; None if it is not proved."""
    after, rules = position.after(move), position.rules
    if after.status is Status.WON:
        return 1.0
    if order_is_known(position) or any_order_will_do(after):
        return _chance([(Fraction(1), after)])
    if proof_after(position, move):
        return 0.0
    if not (rules.passes or rules.open_stock) and rules.cards_a_draw == 1:
        # In an idle pass only the last card's place matters: if it could be removed, a redeal is legal.
        cases = _orders(position.unseen, 1)
        return _chance([(share, position.with_unseen(order[::-1]).after(move)) for share, order in cases])
    return None


def _chance(cases: list[tuple[Fraction, Position]]) -> float | None:
    verdicts = [(share, solved(position).winnable) for share, position in cases]
    if any(winnable is None for _, winnable in verdicts):
        return None
    return float(sum(share for share, winnable in verdicts if winnable))


def order_in_hand(position: Position) -> bytes | None:
    """The ranks that a win with the stock in hand takes: empty if it cannot tell, None if it is lost."""
    if position.rules.cover == "half" or position.rules.pile_count > 1:  # stages do not model these
        return b""
    stage, search = stage_of(position), InHand(position.rules.open_stock, _IN_HAND_BUDGET)
    waste, stock = ranks_of(position.waste), bytes(sorted(ranks_of(position.stock)))
    try:
        return None if stage is None else search.order(stage, waste, stock)
    except TooBig:
        return b""
