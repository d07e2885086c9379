"""Any winning line, by trying first the positions that have cleared most for the stock they have used.

The talon's Kings are left out: one goes as soon as it shows, which only brings other cards nearer.
"""

from ..cards import KING
from ..layout import ROW, SLOTS
from .counts import ONE
from .frontier import Frontier
from .last_pass import LastPass
from .memo import Memo
from .shapes import bits
from .table import Table

#: The clock counts this much a pass, and one for each place of the talon that the pass has turned.
_PASS = 32
#: How much of the clock a talon pair, and a pyramid card, is worth in the ranking. Only speed depends on it.
_TALON_PAIR = 8
_WORTH = Memo(lambda slots: sum(8 - ROW[slot] for slot in bits(slots)))


def find_win(table: Table) -> list[int] | None:
    """The steps of a win, or None if there is none."""
    if not table.pairs_off():
        return None
    if not table.redeals:
        return LastPass(table).win_from(table.shape, table.waste, table.stock, table.shortage)
    stages, clearable, ranks, kings = table.stages, table.clearable, table.talon, table.places[KING]
    open_stock, whole_deck = table.open_stock, table.whole_deck
    turned = table.waste.bit_length()
    stuck = table.must_remove() and not kings >> max(turned - 1, 0)
    last_redeal, last_pass = table.redeals * _PASS, None
    # With unlimited passes `clearable` is exact, so no step is ever taken back and any progress will do.
    haste = 1 if table.rules.passes else _PASS
    earliest: dict[int, int] = {}
    frontier = Frontier(table.budget)
    add = frontier.add
    add(0, (table.shape, (table.waste | table.stock) & ~kings, table.shortage, turned))
    while frontier:
        with_kings, talon, shortage, clock = frontier.pop()
        shape, pairs, takes, wanted, _ = stages[with_kings]
        if not (shape or (whole_deck and talon)):
            return frontier.steps()
        if clock == last_redeal:
            last_pass = last_pass or LastPass(table)
            if (ending := last_pass.win_from(shape, 0, talon, shortage)) is not None:
                return frontier.steps() + ending
            continue
        key = talon << SLOTS | shape
        # The same cards at a later time can do no more, since drawing leads from the one to the other.
        if earliest.get(key, last_redeal) <= clock:
            continue
        earliest[key] = clock
        if whole_deck and not table.talon_pairs_off(talon, shortage):
            continue
        lead = frontier.priority - clock - _WORTH[with_kings ^ shape]
        good = clearable[shortage]
        waste = talon & (1 << clock % _PASS) - 1
        top = waste and 1 << waste.bit_length() - 1
        start = clock - clock % _PASS
        for cards in (talon ^ waste | top, 0 if stuck else waste ^ top):
            if not open_stock:
                cards &= wanted
            if cards and start == last_redeal:
                add(lead + start, (shape, talon, shortage, start))
                break
            while cards:
                card = cards & -cards
                cards ^= card
                rank, below = ranks[card.bit_length() - 1], talon & card - 1
                then = start + below.bit_length()
                if card & wanted:
                    for slot in takes[rank]:
                        if good[shape ^ slot]:
                            state = shape ^ slot, talon ^ card, shortage, then
                            add(lead + then - haste * _WORTH[slot], state, card << SLOTS | slot)
                if open_stock and (above := talon ^ below ^ card):
                    above &= -above
                    if ranks[above.bit_length() - 1] + rank == KING:
                        short = shortage + ONE[rank] + ONE[KING - rank]
                        if clearable[short][shape]:
                            state = shape, talon ^ card ^ above, short, then
                            add(
                                lead + then - haste * _TALON_PAIR * whole_deck, state, (card | above) << SLOTS
                            )
            start += _PASS
        for slots, used in pairs.items():
            if clearable[shortage - used][shape ^ slots]:
                add(
                    lead + clock - haste * _WORTH[slots],
                    (shape ^ slots, talon, shortage - used, clock),
                    slots,
                )
        stuck = False
    return None
