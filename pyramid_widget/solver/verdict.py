"""Any winning line, by depth-first search.

The talon's Kings are left out: one goes as soon as it shows, which only brings other cards nearer.
"""

from ..cards import KING
from ..layout import SLOTS
from .counts import ONE, ZERO
from .shapes import bits
from .table import Table

#: The clock counts this much a pass, plus the talon places turned in the pass.
_PASS = 32


def find_win(table: Table) -> list[int] | None:
    """The steps of a win, or None if there is none."""
    stages, new_stage, possible, spend = table.stages, table.stage, table.possible, table.budget.spend
    ranks, partner = table.talon, table.partner
    open_stock, whole_deck = table.rules.open_stock, table.rules.goal == "deck"
    last_pass = table.redeals * _PASS
    # What drawing a card takes from the spare partners: it needs one, and an open stock loses it as one.
    drawn = [need + ONE[rank] * open_stock for need, rank in zip(partner, ranks, strict=True)]
    lost_from: dict[int, int] = {}
    tried: set[int] = set()
    steps: list[int] = []

    def search(shape: int, talon: int, shortage: int, clock: int, may_redeal: bool = True) -> bool:
        shape, pairs, takes, wanted, counts = stages.get(shape) or new_stage(shape)
        if not (shape or (whole_deck and talon)):
            return True
        key = talon << SLOTS | shape
        # What is lost at one time is lost later, since drawing leads from the one to the other.
        if lost_from.get(key, clock + 1) <= clock or not possible(shape, talon, shortage):
            return False
        spend()
        turned = clock % _PASS
        waste = talon & (1 << turned) - 1
        if clock >= last_pass:
            spare = ZERO + counts - sum([partner[place] for place in bits(waste)])
            if open_stock:
                spare += sum([ONE[ranks[place]] for place in bits(talon ^ waste)])
            if finish(shape, waste, talon ^ waste, shortage, spare, {}):
                return True
            lost_from[key] = clock
            return False
        for slots, used in pairs.items():
            if search(shape ^ slots, talon, shortage - used, clock):
                steps.append(slots)
                return True
        top = waste and 1 << waste.bit_length() - 1
        start = clock - turned
        for cards in (talon ^ waste | top, waste ^ top if may_redeal else 0):
            if not open_stock:
                cards &= wanted
            while cards:
                card = cards & -cards
                cards ^= card
                rank, below = ranks[card.bit_length() - 1], talon & card - 1
                for slot in takes.get(rank, ()):
                    if search(shape ^ slot, talon ^ card, shortage, start + below.bit_length()):
                        steps.append(card << SLOTS | slot)
                        return True
                if open_stock and (above := talon ^ below ^ card):
                    above &= -above
                    if ranks[above.bit_length() - 1] + rank == KING:
                        used = ONE[rank] + ONE[KING - rank]
                        if search(shape, talon ^ card ^ above, shortage + used, start + below.bit_length()):
                            steps.append((card | above) << SLOTS)
                            return True
            start += _PASS
        lost_from[key] = clock
        return False

    def finish(shape: int, waste: int, stock: int, shortage: int, spare: int, old: dict[int, int]) -> bool:
        """The last pass. `spare` is each rank's cards that could take a waste card, less those called for."""
        shape, pairs, takes, wanted, _ = stages.get(shape) or new_stage(shape)
        if not (shape or (whole_deck and waste | stock)):
            return True
        fresh = changed = True
        while True:
            # A waste card with no partner left never moves, so it and all under it are out of the game.
            while spare & ZERO != ZERO:
                if whole_deck:
                    return False
                card = waste & -waste
                waste ^= card
                need = partner[card.bit_length() - 1]
                spare += need
                shortage += need
                changed = True
            place = waste.bit_length() - 1
            top = waste and 1 << place
            card = stock & -stock
            neighbours = open_stock and top and card and ranks[place] + ranks[card.bit_length() - 1] == KING
            if fresh or neighbours or top & wanted:
                key = (waste << SLOTS | stock) << SLOTS | shape
                if key in tried:
                    return False
                tried.add(key)
            if changed and not possible(shape, waste | stock, shortage):
                return False
            if fresh:
                spend()
                for slots, used in pairs.items():
                    # A pair that was there before the last step has been tried first, and lost.
                    if slots not in old and finish(
                        shape ^ slots, waste, stock, shortage - used, spare - used, {}
                    ):
                        steps.append(slots)
                        return True
            if top & wanted:
                for slot in takes[ranks[place]]:
                    if finish(shape ^ slot, waste ^ top, stock, shortage, spare, pairs):
                        steps.append(top << SLOTS | slot)
                        return True
            if neighbours:
                used = partner[place] + ONE[ranks[place]]
                if finish(shape, waste ^ top, stock ^ card, shortage + used, spare, pairs):
                    steps.append((top | card) << SLOTS)
                    return True
            if not card:
                return False
            waste |= card
            stock ^= card
            spare -= drawn[card.bit_length() - 1]
            fresh = changed = False

    kings = table.places[KING]
    talon = sum(table.places) ^ kings
    table.pairs_off = possible(table.shape, talon, table.shortage)
    may_redeal = table.may_pass_idle() or bool(kings >> max(table.turned - 1, 0))
    if search(table.shape, talon, table.shortage, table.turned, may_redeal):
        return steps[::-1]
    return None
