"""Where a draft's places lie on the table."""

from ....drawing.geometry import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CORNERS,
    DOWN,
    MARGIN,
    SLOT_POINTS,
    WIDTH,
    Point,
    table_height,
)
from ....engine.cards import RANKS, Typed
from ....engine.layout import COLUMN, COVERS, ROW, ROWS
from ....language import _
from ...snapshot import DraftPlace
from . import GONE, PYRAMID, STOCK, WASTE, Draft

#: A part that is spread out has so many cards in a row, of this size, from this height down.
COLUMNS = 8
_SCALE = 0.87
_TOP = 2 * MARGIN + CARD_HEIGHT + 48


def places_of(draft: Draft) -> list[DraftPlace]:
    """Return every place to draw: one for each part, then the pyramid's or the selected part's cards."""
    if draft.part >= WASTE and draft.rules.pile_count > 1:
        return _corners(draft, is_spread=True) + _spread_piles(draft)
    if draft.part != PYRAMID and len(draft.parts[draft.part]) > 1:
        return _corners(draft, is_spread=True) + _spread_part(draft)
    return _corners(draft, is_spread=False) + _pyramid(draft)


def place_name(part: int, index: int) -> str:
    """Return what a place is called, such as "Row 2, card 1"."""
    if part == PYRAMID:
        return _("Row {row}, card {card}", row=ROW[index] + 1, card=COLUMN[index] + 1)
    return _("Card {number}", number=index + 1)


def _corners(draft: Draft, *, is_spread: bool) -> list[DraftPlace]:
    """Return a place with the top card of each of the stock, the waste and the gone cards.

    While another part is spread out over the table, the pyramid has such a place too.
    """
    corners: list[tuple[int, Point, str]] = []
    if draft.rules.cards_a_draw or draft.parts[STOCK]:
        corners.append((STOCK, CORNERS[0], _("Stock")))
    corners.append((WASTE, CORNERS[1], _("Piles") if draft.rules.pile_count > 1 else _("Waste")))
    if is_spread:
        corners.append((PYRAMID, SLOT_POINTS[0], _("Pyramid")))
    corners.append((GONE, CORNERS[3], _("Gone")))

    places = []
    for part, (x, y), name in corners:
        cards = draft.parts[part]
        is_selected = part == draft.part and not is_spread
        top = None
        if cards:
            top = cards[0] if part in (STOCK, PYRAMID) else cards[-1]
        # A click selects the place after the last card. But a first click on a lone card selects that.
        index = len(cards)
        if len(cards) == 1 and not (is_selected and draft.index == 0):
            index = 0
        caption = f"{name} {draft.stock_count}" if part == STOCK and draft.stock_count is not None else name
        places.append(
            DraftPlace(part, index, _card_code(top), x, y, 1, caption, caption, is_selected, covered=False)
        )
    return places


def _pyramid(draft: Draft) -> list[DraftPlace]:
    return [
        _place(draft, PYRAMID, slot, x, y, scale=1, covered=bool(COVERS[slot]))
        for slot, (x, y) in enumerate(SLOT_POINTS)
    ]


def _spread_piles(draft: Draft) -> list[DraftPlace]:
    """Return the places of all the piles, with a column for each pile."""
    cells = []
    for part in range(WASTE, len(draft.parts)):
        for index in range(_place_count(draft, part)):
            cells.append((part, index, index, part - WASTE))
    return _grid(draft, cells)


def _spread_part(draft: Draft) -> list[DraftPlace]:
    """Return the places of the selected part, in rows."""
    count = _place_count(draft, draft.part)
    return _grid(draft, [(draft.part, index, index // COLUMNS, index % COLUMNS) for index in range(count)])


def _place_count(draft: Draft, part: int) -> int:
    """Return how many places of a part are shown: its cards and, unless it is full, an empty one."""
    count = len(draft.parts[part])
    return count if count == draft.capacity(part) else count + 1


def _grid(draft: Draft, cells: list[tuple[int, int, int, int]]) -> list[DraftPlace]:
    """Return a place for each (part, index, row, column). The rows overlap as much as they must to fit."""
    column_width = (WIDTH - 2 * MARGIN - CARD_WIDTH * _SCALE) / (COLUMNS - 1)
    room = table_height(ROWS) - MARGIN - _TOP - CARD_HEIGHT * _SCALE
    last_row = max(row for _part, _index, row, _column in cells)
    row_height = min(DOWN, room / max(1, last_row))
    return [
        _place(
            draft,
            part,
            index,
            MARGIN + column * column_width,
            _TOP + row * row_height,
            scale=_SCALE,
            covered=True,
        )
        for part, index, row, column in cells
    ]


def _place(
    draft: Draft, part: int, index: int, x: float, y: float, *, scale: float, covered: bool
) -> DraftPlace:
    card = _card_code(draft.card_at(part, index))
    is_selected = (part, index) in ((draft.part, draft.index), draft.to_swap)
    return DraftPlace(
        part, index, card, round(x), round(y), scale, place_name(part, index), "", is_selected, covered
    )


def _card_code(card: Typed | None) -> str:
    return RANKS[card.rank - 1] + card.suit if card else ""
