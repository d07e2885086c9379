"""A line of moves that meets a goal, from the search that suits the rules."""

from ..analysis.facts.terms import Line
from ..engine.layout import SLOTS
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from .bitwise.best_first import find_any_steps
from .bitwise.masks import bits, mask_of
from .bitwise.packed import Packed
from .bitwise.plain import plain_line
from .bitwise.shapes import available
from .bitwise.shortest import find_shortest_steps
from .budgets import Budget


def any_line(packed: Packed) -> Line | None:
    """Return a line that meets the goal, or None if there is none."""
    if packed.rules.draw != "one":
        return plain_line(packed)
    steps = find_any_steps(packed)
    return None if steps is None else _moves_of(packed, steps, shortest=False)


def shortest_line(packed: Packed, width: int = 0) -> Line | None:
    """Return a shortest line, for a goal that can be met.

    With a `width` the search is quick, but may return a longer line or None.
    """
    if packed.rules.draw != "one":
        return plain_line(packed, shortest=True, width=width)
    steps = find_shortest_steps(packed, width)
    return None if steps is None else _moves_of(packed, steps, shortest=True)


def narrow_line(position: Position, budget: Budget, width: int) -> Line | None:
    """Return a winning line, or None if a quick search finds none. There may be one even so.

    The search follows only `width` positions for each number of cards in the pyramid and the stock.
    """
    return plain_line(Packed(position, budget), width=width)


def _moves_of(packed: Packed, steps: list[int], *, shortest: bool) -> Line:
    """Return the steps as moves, with the draws, the redeals and the Kings that the search left out.

    Each of those Kings is removed as soon as it is available. In a `shortest` line, that is done only for the
    Kings whose moves the search counted.
    """
    position = packed.position
    cards = (*position.pyramid, *position.waste, *position.stock)
    kings = packed.kings_at_once | packed.ignored_kings << SLOTS
    if shortest:
        talon_cards_removed = sum(steps) >> SLOTS
        kings &= packed.must_go | talon_cards_removed << SLOTS
    shape = packed.shape
    talon = packed.waste | packed.stock
    # Indexes into `cards`. The top card of a pile comes last, and so does the next step in `to_play`.
    waste = list(reversed(bits(packed.waste << SLOTS)))
    stock = list(bits(packed.stock << SLOTS))
    to_play = [step for step in reversed(steps) if not step & kings]
    moves: list[Move] = []

    def remove(step: int) -> None:
        nonlocal shape, talon
        shape &= ~step
        talon &= ~(step >> SLOTS)
        for pile in (waste, stock):
            if pile and step & (1 << pile[-1]):
                pile.pop()
        removed = [cards[index] for index in bits(step)]
        moves.append(Move.of(*filter(None, removed)))

    while shape & packed.must_go or packed.price_over_goal(shape, talon, 0) > 0:
        tops = 1 << waste[-1] if waste else 0
        if stock and packed.open_stock:
            tops |= 1 << stock[-1]
        free_kings = tops & kings
        if shape & kings:
            free_kings |= mask_of(available(shape, packed.rules.cover)) & kings
        if free_kings:
            remove(free_kings & -free_kings)
        elif to_play and not (to_play[-1] & ~tops) >> SLOTS:  # its talon cards are all on top
            remove(to_play.pop())
        elif stock:
            waste.append(stock.pop())
            moves.append(DRAW)
        else:
            stock = waste[::-1]
            waste = []
            moves.append(REDEAL)
    return tuple(moves)
