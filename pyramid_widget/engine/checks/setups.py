"""The check that cards which someone has set up could stand so on a table."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...language import _
from ..cards import Card
from ..errors import PyramidError, counted, listed
from ..layout import COLUMN, COVERS, ROW, SLOTS, STOCK_SIZE, is_uncovered
from ..rules import Rules
from .duplicates import check_no_duplicates

Cards = tuple[Card, ...]


class Setup(NamedTuple):
    """The cards on a table: the slots from the apex, the stock from its top, each pile from its bottom."""

    slots: tuple[Card | None, ...]
    stock: Cards
    piles: tuple[Cards, ...]


def checked_setup(
    pyramid: Sequence[str | None],
    stock: Iterable[str],
    waste: Iterable[str] | Iterable[Iterable[str]],
    rules: Rules,
) -> Setup:
    """Return all 28 slots, the stock and every pile as cards. Raise if play could not have left them so."""
    if any(isinstance(part, str) or not isinstance(part, Iterable) for part in (pyramid, stock, waste)):
        raise PyramidError('Position() takes lists of cards. For text, use Position.setup("K / 6 7").')
    slots = tuple(None if card is None else Card(card) for card in pyramid)
    in_stock = tuple(map(Card, stock))
    piles = _checked_piles(list(waste), rules)
    in_piles = [card for pile in piles for card in pile]

    if len(slots) > SLOTS:
        raise PyramidError(f"A pyramid has at most {SLOTS} cards, not {len(slots)}.")
    count = len(in_stock) + len(in_piles)
    if count > STOCK_SIZE:
        raise PyramidError(
            _("The stock and the waste hold at most 24 cards together, not {count}.", count=count)
        )
    slots += (None,) * (SLOTS - len(slots))
    check_no_duplicates([*filter(None, slots), *in_stock, *in_piles])
    _check_gaps(slots, rules)
    if rules.cards_a_draw:
        return Setup(slots, in_stock, piles)

    if in_stock and in_piles:
        raise PyramidError(
            _("These rules have no stock. Give either the piles, or a stock to lay out on them.")
        )
    most = STOCK_SIZE // rules.pile_count
    if any(len(pile) > most for pile in piles):
        raise PyramidError(
            _('Under these rules a pile holds at most {count} cards. Part the piles with "/".', count=most)
        )
    return Setup(slots, (), laid_out(in_stock, rules) if in_stock else piles)


def laid_out(stock: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Return the piles of a game with no draw: the stock's cards, dealt onto each pile in turn."""
    return tuple(stock[pile :: rules.pile_count] for pile in range(rules.pile_count))


def _check_gaps(slots: Sequence[Card | None], rules: Rules) -> None:
    """Raise if a slot is empty though a card there could not have been removed yet."""
    filled = {slot: card for slot, card in enumerate(slots) if card}
    for slot in range(SLOTS):
        if slot not in filled and not is_uncovered(slot, filled, rules.cover):
            covers = [filled[cover].label for cover in COVERS[slot] if cover in filled]
            raise PyramidError(
                f"Row {ROW[slot] + 1}, place {COLUMN[slot] + 1} cannot be empty while it is covered by "
                f"{listed(covers)}. Put a card there."
            )


def _checked_piles(waste: list[Any], rules: Rules) -> tuple[Cards, ...]:
    """Return as many piles as the rules have, from a list of piles or from the cards of a lone waste."""
    count = rules.pile_count
    if all(isinstance(pile, list | tuple) for pile in waste):
        piles = waste
    elif count == 1:
        piles = [waste]
    else:
        raise PyramidError(f"These rules have {count} piles. Give a list of cards for each: position.piles.")
    if any(piles[count:]):
        raise PyramidError(f"These rules have {counted(count, 'pile')}, not {len(piles)}.")
    given = tuple(tuple(map(Card, pile)) for pile in piles[:count])
    return given + ((),) * (count - len(given))
