"""Positions that people set up: reading them, and checking that they could stand on a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from ..cards import Card, Typed
from ..duplicates import check_no_duplicates
from ..errors import PyramidError, counted, listed
from ..layout import COLUMN, COVERS, ROW, SLOTS, STOCK_SIZE
from ..rules import Rules
from .cards import give_suits, read_places, read_rows, texts

Cards = tuple[Card, ...]
#: The slots, the stock and the piles.
Setup = tuple[tuple[Card | None, ...], Cards, tuple[Cards, ...]]


def read_setup(
    pyramid: str | Iterable[str], stock: str | Iterable[str], waste: str | Iterable[str], rules: Rules
) -> Setup:
    """From typed cards, with a suit for each that has none."""
    typed = read_parts(pyramid, stock, waste, rules)
    cards = iter(give_suits([place for part in typed for place in part]))
    slots, *rest = (tuple(islice(cards, len(part))) for part in typed)
    in_stock, *piles = (tuple(filter(None, part)) for part in rest)
    return slots, in_stock, tuple(piles)


def read_parts(
    pyramid: str | Iterable[str], stock: str | Iterable[str], waste: str | Iterable[str], rules: Rules
) -> list[list[Typed | None]]:
    """The slots, the stock and each pile as typed. Several piles are parted as the pyramid's rows are."""
    typed = [read_rows(pyramid), read_pile(stock, "the stock")]
    if rules.pile_count == 1:
        typed.append(read_pile(waste, "the waste"))
    else:
        lines = [
            line for text in texts(waste, "the piles") for line in re.split(r"\s*[\n/]\s*", text.strip())
        ]
        typed += [read_pile(line, f"pile {number}") for number, line in enumerate(lines, 1)]
    return typed


def piles_text(piles: Sequence[Cards]) -> str:
    """Piles as `read_setup` reads them: a lone waste is just its cards."""
    return " / ".join(" ".join(pile) or "." for pile in piles) if any(piles) else ""


def read_pile(text: str | Iterable[str], pile: str) -> list[Typed | None]:
    places = read_places(text, pile)
    if places == [None] and not re.search(r"\.\.|…", "".join(text)):  # one dot or dash, for an empty pile
        return []
    if None in places:
        raise PyramidError(
            f"There is a gap in {pile}: dots and dashes cannot stand for unknown cards. "
            f"Write every card of {pile}, or only those that matter."
        )
    return places


def laid_out(stock: Cards, rules: Rules) -> tuple[Cards, ...]:
    """The piles of a game with no draw: its stock is dealt round them."""
    return tuple(stock[pile :: rules.pile_count] for pile in range(rules.pile_count))


def check_setup(
    pyramid: Sequence[str | None],
    stock: Iterable[str],
    waste: Iterable[str] | Iterable[Iterable[str]],
    rules: Rules,
) -> Setup:
    """The 28 slots, the stock and every pile as cards, if play could have left them so."""
    if any(isinstance(part, str) or not isinstance(part, Iterable) for part in (pyramid, stock, waste)):
        raise PyramidError('Position() takes lists of cards. For text, use Position.setup("K / 6 7").')
    slots = tuple(None if card is None else Card(card) for card in pyramid)
    in_stock, piles = tuple(map(Card, stock)), _check_piles(list(waste), rules)
    in_waste = [card for pile in piles for card in pile]
    if len(slots) > SLOTS:
        raise PyramidError(f"A pyramid has at most {SLOTS} cards, not {len(slots)}.")
    if (size := len(in_stock) + len(in_waste)) > STOCK_SIZE:
        raise PyramidError(f"The stock and the waste hold at most {STOCK_SIZE} cards together, not {size}.")
    slots += (None,) * (SLOTS - len(slots))
    check_no_duplicates([*slots, *in_stock, *in_waste])
    for slot, card in enumerate(slots):
        covers = [cover.label for s in COVERS[slot] if (cover := slots[s])]
        if card is None and len(covers) > (rules.cover == "half"):
            raise PyramidError(
                f"Row {ROW[slot] + 1}, place {COLUMN[slot] + 1} cannot be empty while it is covered by "
                f"{listed(covers)}. Put a card there."
            )
    if rules.cards_a_draw:
        return slots, in_stock, piles
    if in_stock and in_waste:
        raise PyramidError("These rules have no stock. Give either the piles, or a stock to lay out on them.")
    if max(map(len, piles)) > (most := STOCK_SIZE // rules.pile_count):
        raise PyramidError(f'Under these rules a pile holds at most {most} cards. Part the piles with "/".')
    return slots, (), laid_out(in_stock, rules) if in_stock else piles


def _check_piles(waste: list[Any], rules: Rules) -> tuple[Cards, ...]:
    count = rules.pile_count
    if not all(isinstance(pile, list | tuple) for pile in waste):
        if count > 1:
            raise PyramidError(
                f"These rules have {count} piles. Give a list of cards for each: position.piles."
            )
        waste = [waste]
    if any(waste[count:]):
        raise PyramidError(f"These rules have {counted(count, 'pile')}, not {len(waste)}.")
    return tuple(tuple(map(Card, pile)) for pile in [*waste, *[()] * count][:count])
