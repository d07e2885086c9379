"""Any winning line, by trying first the positions that have cleared most for the stock they have used.

The talon's Kings are left out: one goes as soon as it shows, which only brings other cards nearer.
"""

from ..engine.cards import KING
from ..engine.layout import ROW, SLOTS, STOCK_SIZE
from .counts import ONE
from .frontier import Frontier, Node, steps_to
from .last_pass import LastPass
from .memo import Memo
from .neighbours import neighbours_suffice
from .packed import Packed
from .shapes import bits

#: The clock counts this much a pass, and one for each card in the waste.
_PASS = STOCK_SIZE + 1
#: How much of the clock a bottom-row card is worth in the ranking; each row up is worth one more.
_WORTH = 2
#: The key of a position just after a redeal. Its waste holds the cards that the redeal brings back.
_REDEALT = -1


def find_line(packed: Packed) -> list[int] | None:
    """The steps of a win, or None if there is none."""
    if not packed.pairs_off():
        return None
    if (
        packed.open_stock
        and not packed.goal.is_win
        and packed.rules.cover != "half"
        and not neighbours_suffice(packed)
    ):
        return None
    if not packed.redeals:
        return LastPass(packed).line_from(packed.shape, packed.waste, packed.stock, packed.shortage)
    offers, in_reach, order = packed.offers, packed.in_reach, packed.order
    ranks, places = packed.talon, packed.places
    open_stock, whole_deck, kings = packed.open_stock, packed.whole_deck, packed.idle_kings
    must_go, scoring_kings = packed.must_go, places[KING] ^ kings
    stuck = packed.must_remove() and not kings & ~(packed.waste >> 1)
    last_redeal, last_pass = packed.redeals * _PASS, None
    # With unlimited passes `in_reach` is exact, so no step is ever taken back and any progress will do.
    haste = 1 if packed.rules.passes else _PASS
    worth = Memo(lambda slots: haste * sum(_WORTH + ROW[-1] - ROW[slot] for slot in bits(slots)))
    talon_pair_worth = haste * 2 * _WORTH * packed.goal.talon
    earliest: dict[int, int] = {}
    frontier, spend = Frontier(), packed.budget.spend
    node: Node | None = None

    def reach(shape: int, waste: int, stock: int, shortage: int, start: int, done: int, step: int) -> None:
        key, clock = order[waste | stock] | shape, start + waste.bit_count()
        # The same cards at a later time can do no more, since drawing leads from the one to the other.
        if clock < earliest.get(key, last_redeal):
            earliest[key] = clock
            spend()
            priority = start + waste.bit_length() - done
            frontier[priority].append((shape, waste, stock, shortage, start, done, key, step, node))

    reach(packed.shape, packed.waste & ~kings, packed.stock & ~kings, packed.shortage, 0, 0, 0)
    for node in frontier.best_first():
        with_kings, waste, stock, shortage, start, done, key, _, _ = node
        shape, pairs, takes, wanted, _ = offers[with_kings]
        talon = waste | stock
        if not shape & must_go:
            if packed.over_by(shape, talon, shortage) <= 0:
                return steps_to(node)
            if not (shape or whole_deck):
                continue
        if start == last_redeal:
            last_pass = last_pass or LastPass(packed)
            if (ending := last_pass.line_from(shape, 0, talon, shortage)) is not None:
                return steps_to(node) + ending
            continue
        useful = talon if open_stock else wanted | scoring_kings
        if key == _REDEALT:
            # The other cards, and the pyramid's pairs, were within reach before the redeal.
            cards = waste & useful
        elif earliest[key] < start + waste.bit_count() or not packed.talon_pairs_off(shape, talon, shortage):
            continue
        else:
            done += worth[with_kings ^ shape]
            top = waste and 1 << waste.bit_length() - 1
            cards = (stock | top) & useful
            if (waste ^ top) & useful and not (stuck or cards & scoring_kings):
                then = start + _PASS
                spend()
                frontier[then - done].append(
                    (shape, waste ^ top, stock | top, shortage, then, done, _REDEALT, 0, node)
                )
            stuck = False
            for slots, used in pairs.items():
                if in_reach[shortage - used][shape ^ slots]:
                    reach(shape ^ slots, waste, stock, shortage - used, start, done + worth[slots], slots)
        good = in_reach[shortage]
        while cards:
            card = cards & -cards
            cards ^= card
            rank, under, after = ranks[card.bit_length() - 1], talon & card - 1, talon & -2 * card
            if rank == KING:
                reach(shape, under, after, shortage, start, done + talon_pair_worth, card << SLOTS)
                break
            if card & wanted:
                for slot in takes[rank]:
                    if good[shape ^ slot]:
                        reach(
                            shape ^ slot,
                            under,
                            after,
                            shortage,
                            start,
                            done + worth[slot],
                            card << SLOTS | slot,
                        )
            if open_stock and (mate := after & -after & places[KING - rank]):
                short = shortage + ONE[rank] + ONE[KING - rank]
                if in_reach[short][shape]:
                    reach(
                        shape,
                        under,
                        after ^ mate,
                        short,
                        start,
                        done + talon_pair_worth,
                        (card | mate) << SLOTS,
                    )
    return None
