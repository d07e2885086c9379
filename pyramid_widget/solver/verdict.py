"""Any winning line, by trying first the positions that have cleared most for the stock they have used.

The talon's Kings are left out: one goes as soon as it shows, which only brings other cards nearer.
"""

from collections.abc import Iterator

from ..engine.cards import KING
from ..engine.layout import ROW, SLOTS, STOCK_SIZE
from .last_pass import LastPass
from .packed import Packed
from .pairing import ONE, ZERO, count
from .search import Frontier, Memo, Node, steps_to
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


def neighbours_suffice(packed: Packed) -> bool:
    """With an open stock, talon cards pair only as neighbours. That alone can put a challenge out of reach.

    `endings` only counts those cards. This still allows any number of passes, but heeds their order: the
    pyramid takes its partners first, which can only bring the others closer, and then neighbours pair off.
    """
    row = _Row(packed)
    return any(row.shrinks_to(kept, spare) for kept, spare in _ways_to_end(packed))


def _ways_to_end(packed: Packed) -> Iterator[tuple[int, int]]:
    """For each way that the pyramid can be played: the talon cards that it leaves, and the price to spare."""
    seen, waiting = set(), [(packed.shape, packed.shortage)]
    while waiting:
        shape, shortage = state = waiting.pop()
        if state in seen or not packed.in_reach[shortage][shape]:
            continue
        seen.add(state)
        packed.budget.spend()
        shape, removals, takes, _, counts = packed.offers[shape]
        partners = counts + ZERO - shortage
        kept = sum(count(partners, KING - rank) * ONE[rank] for rank in range(1, KING))
        yield kept, -packed.over_by(shape, 0, 0)
        onward = [(slots, used, 0) for slots, used in removals.items()]
        onward += [(slot, 0, rank) for rank, slots in takes.items() if count(kept, rank) for slot in slots]
        for slots, used, partner in onward:
            if slots != shape or packed.whole_deck:
                waiting.append((shape ^ slots, shortage - used))
            else:
                # The move that wins comes last of all, so its talon card is in the others' way until then.
                yield kept, packed.goal.spare + packed.goal.cards[partner]


class _Row:
    def __init__(self, packed: Packed) -> None:
        self._ranks = [rank for rank in packed.talon if rank != KING]
        self._prices, self._budget = packed.goal.cards, packed.budget
        self._failed: dict[tuple[int, int, tuple[int, ...]], int] = {}

    def shrinks_to(self, kept: int, spare: int, at: int = 0) -> bool:
        """Is there a choice of so many cards of each rank that pairs off, but for what `spare` pays for?"""
        prices = self._prices
        odd = sum(
            prices[rank] * max(count(kept, rank) - count(kept, KING - rank), 0) for rank in range(1, KING)
        )
        return odd <= spare and self._search(at, kept, (), spare)

    def _search(self, at: int, kept: int, pile: tuple[int, ...], spare: int) -> bool:
        """`pile` holds the cards before `at` that have been kept and are still waiting for a partner."""
        if pile and not count(kept, KING - pile[-1]):
            return self.shrinks_to(kept, spare - sum(self._prices[rank] for rank in pile), at)
        if not kept:
            return True
        if self._failed.get((at, kept, pile), -1) >= spare:
            return False
        self._budget.spend()
        rank = self._ranks[at]
        if count(kept, rank):
            after = pile[:-1] if pile and pile[-1] + rank == KING else (*pile, rank)
            if self._search(at + 1, kept - ONE[rank], after, spare):
                return True
        if self._ranks[at:].count(rank) > count(kept, rank) and self._search(at + 1, kept, pile, spare):
            return True
        self._failed[at, kept, pile] = spare
        return False
