"""The search for any line that meets a goal, with one card a draw.

It tries first the positions that have cleared the most for the stock that they have used. The talon's Kings
are left out if they have no price: one goes as soon as it shows, which only brings other cards nearer.

A step draws no further than the card that it removes. That loses nothing, since a draw changes nothing in the
pyramid and so can wait. Where an idle pass ends the game, that matters only to the first step: every later
redeal follows a removal.
"""

from ...engine.layout import ROW, ROWS, SLOTS, STOCK_SIZE
from ...engine.pairs import LONE_RANK
from ..search import Frontier, Node, steps_to
from .counts import PAIR_OF
from .last_pass import LastPass
from .masks import Memo, bits
from .neighbours import neighbours_suffice
from .packed import Packed

#: A position's *time* is this much for each earlier pass, plus one for each card in the waste.
_PASS_TIME = STOCK_SIZE + 1
#: How much time it is worth to remove a card of the bottom row. Each row up is worth one more.
_BOTTOM_ROW_WORTH = 2
#: By slot, what it is worth to remove its card.
SLOT_WORTH = [_BOTTOM_ROW_WORTH + (ROWS - 1 - row) for row in ROW]
#: The key of a position just after a redeal. Its waste holds the cards that the redeal brings back.
_REDEALT = -1


def find_any_steps(packed: Packed) -> list[int] | None:
    """Return the steps of a line that meets the goal, or None if there is none."""
    if not packed.could_meet_goal():
        return None
    neighbours_matter = packed.open_stock and not packed.goal.is_win and packed.rules.cover != "half"
    if neighbours_matter and not neighbours_suffice(packed):
        return None
    if not packed.redeals:
        return LastPass(packed).steps_from(packed.shape, packed.waste, packed.stock, packed.shortage)
    return _search(packed)


def _search(packed: Packed) -> list[int] | None:
    """Search the passes before the last, and hand each position that starts the last one to `LastPass`.

    A node is a shape, a waste, a stock, a shortage, the time at which its pass began, the worth of the
    cards removed, and its key. This is one long function because calls and attributes would slow it.
    """
    offers, in_reach, order_number = packed.offers, packed.in_reach, packed.order_number
    ranks, stock_partners = packed.talon_ranks, packed.stock_partners
    open_stock, whole_deck, must_go = packed.open_stock, packed.whole_deck, packed.must_go
    ignored = packed.ignored_kings
    priced_kings = packed.places_of_rank[LONE_RANK] ^ ignored
    # An ignored King in the stock or on top of the waste is a removal that earns the redeal.
    king_will_show = ignored & ~(packed.waste >> 1)
    must_remove_first = packed.must_remove_before_redeal() and not king_will_show
    last_pass_start = packed.redeals * _PASS_TIME
    last_pass = None
    # With unlimited passes `in_reach` is exact, so no step is ever taken back and any progress will do.
    scale = 1 if packed.rules.passes else _PASS_TIME
    worth = Memo(lambda slots: scale * sum(SLOT_WORTH[slot] for slot in bits(slots)))
    talon_removal_worth = scale * 2 * _BOTTOM_ROW_WORTH if packed.goal.counts_talon else 0
    earliest_time: dict[int, int] = {}
    frontier = Frontier()
    spend = packed.budget.spend
    node: Node | None = None

    def add(shape: int, waste: int, stock: int, shortage: int, start: int, done: int, step: int) -> None:
        """Queue the position that `step` leads to from `node`, unless its cards were reached as early."""
        key = order_number[waste | stock] | shape
        time = start + waste.bit_count()
        # The same cards at a later time can do no more, since drawing leads from the one to the other.
        if time < earliest_time.get(key, last_pass_start):
            earliest_time[key] = time
            spend()
            priority = start + waste.bit_length() - done
            frontier[priority].append((shape, waste, stock, shortage, start, done, key, step, node))

    add(packed.shape, packed.waste & ~ignored, packed.stock & ~ignored, packed.shortage, 0, 0, 0)
    for node in frontier.best_first():
        shape_with_kings, waste, stock, shortage, start, done, key, _, _ = node
        shape, removals, partners, wanted, _ = offers[shape_with_kings]
        talon = waste | stock
        if not shape & must_go:
            if packed.price_over_goal(shape, talon, shortage) <= 0:
                return steps_to(node)
            if not (shape or whole_deck):  # the game has ended short of the goal
                continue
        if start == last_pass_start:
            last_pass = last_pass or LastPass(packed)
            last_steps = last_pass.steps_from(shape, 0, talon, shortage)
            if last_steps is not None:
                return steps_to(node) + last_steps
            continue

        useful = talon if open_stock else wanted | priced_kings
        if key == _REDEALT:
            # The other cards, and the pyramid's own removals, could be played before the redeal.
            to_try = waste & useful
        else:
            was_reached_earlier = earliest_time[key] < start + waste.bit_count()
            if was_reached_earlier or not packed.talon_can_pair_off(talon, shortage):
                continue
            done += worth[shape_with_kings ^ shape]
            waste_top = 1 << (waste.bit_length() - 1) if waste else 0
            buried = waste ^ waste_top
            to_try = (stock | waste_top) & useful
            if buried & useful and not (must_remove_first or to_try & priced_kings):
                next_start = start + _PASS_TIME
                spend()
                redealt = shape, buried, stock | waste_top, shortage, next_start, done, _REDEALT, 0, node
                frontier[next_start - done].append(redealt)
            must_remove_first = False
            for slots, used in removals.items():
                if in_reach[shortage - used][shape ^ slots]:
                    add(shape ^ slots, waste, stock, shortage - used, start, done + worth[slots], slots)

        # Draw up to each talon card in turn, and remove it in every way.
        shape_in_reach = in_reach[shortage]
        while to_try:
            card = to_try & -to_try
            to_try ^= card
            rank = ranks[card.bit_length() - 1]
            before = talon & (card - 1)
            after = talon ^ before ^ card
            if rank == LONE_RANK:  # it is never drawn past
                add(shape, before, after, shortage, start, done + talon_removal_worth, card << SLOTS)
                break
            if card & wanted:
                for slot in partners[rank]:
                    if shape_in_reach[shape ^ slot]:
                        step = card << SLOTS | slot
                        add(shape ^ slot, before, after, shortage, start, done + worth[slot], step)
            if open_stock:
                neighbour = after & -after & stock_partners[rank]
                if neighbour and in_reach[shortage + PAIR_OF[rank]][shape]:
                    shorter = shortage + PAIR_OF[rank]
                    step = (card | neighbour) << SLOTS
                    add(shape, before, after ^ neighbour, shorter, start, done + talon_removal_worth, step)
    return None
