"""A line of moves that meets a goal, from the search that suits the rules."""

from ..engine.layout import SLOTS
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from .budgets import Budget
from .packed import Packed
from .plain import plain_line
from .shapes import available, bits
from .shortest import find_shortest
from .verdict import find_line

Line = tuple[Move, ...]


def any_line(packed: Packed) -> Line | None:
    """None if the goal cannot be met."""
    if packed.rules.draw != "one":
        return plain_line(packed)
    return None if (steps := find_line(packed)) is None else _line_of(packed, steps, shortest=False)


def shortest_line(packed: Packed, width: int = 0) -> Line | None:
    """For a goal that can be met. With a `width` it is quick, but may give a longer line or none."""
    if packed.rules.draw != "one":
        return plain_line(packed, shortest=True, width=width)
    return None if (steps := find_shortest(packed, width)) is None else _line_of(packed, steps, shortest=True)


def narrow_line(position: Position, budget: Budget, width: int) -> Line | None:
    """Return a win from a search that follows only `width` positions of each size. None proves nothing."""
    return plain_line(Packed(position, budget), width=width)


def _line_of(packed: Packed, steps: list[int], *, shortest: bool) -> Line:
    """The steps with their draws and redeals. The Kings that the search left out go on sight.

    For a `shortest` line those are only the ones that it has paid for.
    """
    position, rules, shape = packed.position, packed.rules, packed.shape
    cards = (*position.pyramid, *position.waste, *position.stock)
    kings = packed.loose_kings | packed.idle_kings << SLOTS
    if shortest:
        kings &= packed.must_go | sum(steps) >> SLOTS << SLOTS
    waste, stock = list(bits(packed.waste << SLOTS))[::-1], list(bits(packed.stock << SLOTS))
    talon = packed.waste | packed.stock
    moves: list[Move] = []

    def showing() -> int:
        return (1 << waste[-1] if waste else 0) | (1 << stock[-1] if stock and rules.open_stock else 0)

    def remove(step: int) -> None:
        nonlocal shape, talon
        shape &= ~step
        talon &= ~(step >> SLOTS)
        for pile in (waste, stock):
            if pile and step >> pile[-1] & 1:
                pile.pop()
        moves.append(Move.of(*[card for place in bits(step) if (card := cards[place])]))

    steps = [step for step in reversed(steps) if not step & kings]
    while shape & packed.must_go or packed.over_by(shape, talon, 0) > 0:
        tops = showing()
        free = shape & kings and sum([1 << slot for slot in available(shape, rules.cover == "half")])
        if king := (free | tops) & kings:
            remove(king & -king)
        elif steps and not (steps[-1] & ~tops) >> SLOTS:
            remove(steps.pop())
        elif stock:
            waste.append(stock.pop())
            moves.append(DRAW)
        else:
            stock, waste = waste[::-1], []
            moves.append(REDEAL)
    return tuple(moves)
