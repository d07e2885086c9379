"""From a search's steps to the moves that a player makes."""

from ..cards import KING
from ..layout import SLOTS
from ..moves import DRAW, REDEAL, Move
from .shapes import available, bits
from .table import Table


def moves_of(table: Table, steps: list[int], *, kings_on_sight: bool) -> tuple[Move, ...]:
    """The steps with their draws, redeals and Kings. `kings_on_sight` is for steps that omit the talon's."""
    position, rules = table.position, table.rules
    cards = (*position.pyramid, *position.waste, *position.stock)
    kings = table.slots[KING] | (table.places[KING] << SLOTS if kings_on_sight else 0)
    waste = [SLOTS + place for place in range(table.turned)]
    stock = [SLOTS + place for place in range(len(table.talon) - 1, table.turned - 1, -1)]
    shape = table.shape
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

    steps = steps[::-1]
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
