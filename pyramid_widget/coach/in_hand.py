"""The last pass, were any card of the stock to be had at any time. The waste still comes off from its top.

No order of the stock offers more, so what is lost here is lost in every order.
"""

from ..engine.cards import KING
from ..engine.position import Position
from .stages import Stage, stage_of

#: The positions that the search may look at before it gives up.
_BUDGET = 3000


def order_in_hand(position: Position) -> list[int] | None:
    """The ranks that a win takes from the stock, in order, or as many as are found. None if it is lost."""
    if position.rules.cover == "half":  # it has too many stages
        return []
    waste = [card.rank for card in position.waste if card.rank != KING]
    stock = [0] * (KING + 1)
    for card in position.stock:
        stock[card.rank] += 1
    open_stock, taken = position.rules.open_stock, list[int]()
    lost: set[tuple[object, ...]] = set()

    def wins(stage: Stage, height: int) -> bool:
        key = (id(stage), height, *stock) if open_stock else (id(stage), height)
        if key in lost:
            return False
        if stage.pace == 1 or len(lost) > _BUDGET:
            return True
        top = waste[height - 1] if height else 0
        if any(wins(after, height - 1) for after in stage.takes[top]):
            return True
        if any(wins(after, height) for after in stage.pairs):
            return True
        uses = [(rank, after, height) for rank in range(1, KING) for after in stage.takes[rank]]
        if open_stock and top:
            uses.append((KING - top, stage, height - 1))
        for rank, after, left in uses:
            if stock[rank]:
                stock[rank] -= 1
                taken.append(rank)
                if wins(after, left):
                    return True
                stock[taken.pop()] += 1
        lost.add(key)
        return False

    stage = stage_of(position)
    return taken if stage is not None and wins(stage, len(waste)) else None
