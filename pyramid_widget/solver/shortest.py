"""A win in the fewest moves, by A* over steps."""

from ..cards import KING
from ..layout import SLOTS
from .counts import LOW_RANKS, ONE, count
from .table import Table


def find_shortest(table: Table) -> list[int]:
    """The steps of a shortest win, in a position that has a win."""
    stages, new_stage, possible, spend = table.stages, table.stage, table.possible, table.budget.spend
    ranks, kings = table.talon, table.places[KING]
    open_stock, whole_deck = table.rules.open_stock, table.rules.goal == "deck"
    limited = table.rules.passes is not None
    fewest: dict[int, int] = {}
    queue: list[list[tuple[int, int, int, int, int, int, tuple[int, ...]]]] = [[] for _ in range(2000)]
    best: dict[tuple[int, int, int, int], int] = {}

    def add(
        shape: int, talon: int, shortage: int, turned: int, redeals: int, cost: int, steps: tuple[int, ...]
    ) -> None:
        spend()
        shape, _, _, _, counts = stages.get(shape) or new_stage(shape)
        key = shape, talon, turned, redeals * limited
        if best.get(key, cost + 1) <= cost or not possible(shape, talon & ~kings, shortage):
            return
        best[key] = cost
        more = fewest.get(shape)
        if more is None:
            more = fewest[shape] = sum(max(count(counts, r), count(counts, KING - r)) for r in LOW_RANKS)
        queue[cost + more].append((shape, talon, shortage, turned, redeals, cost, steps))

    add(table.shape, sum(table.places), table.shortage, table.turned, table.redeals, 0, ())
    for bucket in queue:
        while bucket:
            shape, talon, shortage, turned, redeals, cost, steps = bucket.pop()
            if not (shape or (whole_deck and talon)):
                return list(steps)
            if best[shape, talon, turned, redeals * limited] < cost:
                continue
            _, pairs, takes, _, _ = stages.get(shape) or new_stage(shape)
            for slots, used in pairs.items():
                add(shape ^ slots, talon, shortage - used, turned, redeals, cost + 1, (*steps, slots))
            waste = talon & (1 << turned) - 1
            top = waste and 1 << waste.bit_length() - 1
            again = redeals and (steps or table.may_pass_idle())
            for wrapped, cards in enumerate((talon ^ waste | top, waste ^ top if again else 0)):
                while cards:
                    card = cards & -cards
                    cards ^= card
                    rank, below = ranks[card.bit_length() - 1], talon & card - 1
                    draws = (
                        below.bit_count()
                        + 1
                        + ((talon ^ waste).bit_count() + 1 if wrapped else -waste.bit_count())
                    )
                    after = cost + 1 + max(draws - open_stock, 0)
                    at, left = below.bit_length(), redeals - wrapped
                    for slot in [0] if rank == KING else takes.get(rank, ()):
                        add(
                            shape ^ slot,
                            talon ^ card,
                            shortage,
                            at,
                            left,
                            after,
                            (*steps, card << SLOTS | slot),
                        )
                    if open_stock and (above := talon ^ below ^ card):
                        above &= -above
                        if ranks[above.bit_length() - 1] + rank == KING:
                            used = ONE[rank] + ONE[KING - rank]
                            step = (card | above) << SLOTS
                            add(
                                shape,
                                talon ^ card ^ above,
                                shortage + used,
                                at,
                                left,
                                cost + 1 + draws,
                                (*steps, step),
                            )
    raise AssertionError("the position has no win")
