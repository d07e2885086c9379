"""From a search's steps to the moves that a player makes."""

from ..cards import KING
from ..layout import SLOTS
from ..moves import DRAW, REDEAL, Move
from .shapes import available, bits
from .table import Table


def moves_of(table: Table, steps: list[int], talon_kings: int) -> tuple[Move, ...]:
    """The steps with their draws and redeals. The pyramid's Kings and `talon_kings` go on sight."""
    position, rules, shape = table.position, table.rules, table.shape
    cards = (*position.pyramid, *position.waste, *position.stock)
    kings = table.slots[KING] | talon_kings << SLOTS
    waste, stock = list(bits(table.waste << SLOTS))[::-1], list(bits(table.stock << SLOTS))
    moves: list[Move] = []

    def showing() -> int:
        return (1 << waste[-1] if waste else 0) | (1 << stock[-1] if stock and rules.open_stock else 0)

    def playing() -> bool:
        return bool(shape or (rules.goal == "deck" and (waste or stock)))

    def remove(step: int) -> None:
        nonlocal shape
        shape &= ~step
        for pile in (waste, stock):
            if pile and step >> pile[-1] & 1:
                pile.pop()
        moves.append(Move.of(*[card for place in bits(step) if (card := cards[place])]))

    steps = [step for step in reversed(steps) if not step & kings]
    while playing():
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
