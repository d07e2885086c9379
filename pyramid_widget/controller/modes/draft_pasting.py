"""Pasting cards into a draft."""

import re

from ...engine.cards import Typed, read_word, split_words
from ...engine.errors import PyramidError, quote
from ...engine.layout import ROWS, SLOTS
from ...engine.notation.cards import read_places
from ...language import _
from .draft import GONE, PYRAMID, STOCK, WASTE, Draft

_PARTS = {"pyramid": PYRAMID, "gone": GONE, "stock": STOCK, "waste": WASTE}
_PART_LABEL = re.compile(r"(?i)\b(pyramid|gone|stock|waste)\b *[:=\n]")
_GAPS_AND_SLASHES = re.compile(r"[-._·–—/]")
#: No table needs more text than this.
_MAX_LENGTH = 2000


def paste_into(draft: Draft, text: str) -> None:
    """Enter pasted text: a whole deal, parts under their names, rows, or cards from the selected place on."""
    from ...engine.notation.deals import read_deal  # late: the site starts sooner without it

    try:
        deal: list[Typed | None] = list(read_deal(text))
    except PyramidError:
        unlabelled, *labels_and_cards = _PART_LABEL.split(text[:_MAX_LENGTH])
        _paste_part(draft, unlabelled, draft.part, draft.index)
        for label, cards in zip(labels_and_cards[::2], labels_and_cards[1::2], strict=True):
            _paste_part(draft, cards, _PARTS[label.lower()], 0)
    else:
        draft.parts = [deal[:SLOTS], [], deal[SLOTS:]]
        draft.pass_number = 1
        draft.set_rules(draft.rules)
        draft.select(PYRAMID, SLOTS)


def _paste_part(draft: Draft, text: str, part: int, index: int) -> None:
    """Enter cards into a part from `index` on. From 0, they replace the whole part."""
    for word in split_words(_GAPS_AND_SLASHES.sub(" ", text)):
        if not read_word(word):
            raise PyramidError(_("{text} is not a card. Write cards like 7S, 10♥ or Q.", text=quote(word)))
    lines = [read_places(line, "the text") for line in re.split(r"[\n/]", text) if line.strip()]
    if not lines:
        return
    if part == PYRAMID and len(lines) > 1:
        lines = _rows_from_the_apex(lines)
        index = 0
    if index == 0:
        draft.parts[part] = [None] * SLOTS if part == PYRAMID else []
    draft.select(part, index)
    has_a_line_a_pile = part >= WASTE and draft.rules.pile_count > 1
    for line_number, line in enumerate(lines):
        if has_a_line_a_pile and line_number > 0:
            draft.select(min(part + line_number, len(draft.parts) - 1), 0)
        for card in line:
            if card:
                draft.put(card)
            elif part == PYRAMID:
                draft.skip()


def _rows_from_the_apex(lines: list[list[Typed | None]]) -> list[list[Typed | None]]:
    """Return a pyramid's rows from its apex, whether they were given from there or from the bottom."""
    sizes = [len(line) for line in lines]
    growing = list(range(1, len(lines) + 1))
    if len(lines) > ROWS or sorted(sizes) != growing:
        raise PyramidError(_("Each row needs one more place than the last. Write a dot for a gap."))
    if sizes not in (growing, growing[::-1]):
        raise PyramidError(_("Those rows are out of order. Start at the top of the pyramid."))
    return sorted(lines, key=len)
