"""What the Coach tab holds while the coach has nothing to say."""

from collections import Counter
from html import escape

from ..drawing.geometry import SLOT_POINTS
from ..drawing.markup import Html
from ..engine.cards import KING, rank_label
from ..engine.position import Position
from ..language import _, ngettext


def glance(position: Position, *, hints: bool) -> Html:
    """What each open card needs, and how many such are outside the pyramid. With no hints, only counts."""
    outside = position.stock + position.waste
    if hints and (cards := [card for card in position.available if card in position.pyramid]):
        left = Counter(card.rank for card in outside)
        title = _("What the open cards need")
        items = [
            (card.label, _("goes alone"))
            if card.rank == KING
            else (f"{card.label} + {rank_label(KING - card.rank)}", _in_the_piles(left[KING - card.rank]))
            for card in sorted(cards, key=lambda card: SLOT_POINTS[position.pyramid.index(card)])
        ]
    else:
        title = _("Cards left")
        counts = {_("Pyramid"): position.cards_left, _("Stock"): len(position.stock)}
        counts[_("Waste") if position.rules.cards_a_draw else _("Piles")] = len(position.waste)
        items = [(str(count), place) for place, count in counts.items() if count]
    tiles = "".join(f"<li>{escape(main)}<small>{escape(small)}</small></li>" for main, small in items)
    return Html(f'<p class="pw-title">{escape(title)}</p><ul class="pw-pairs">{tiles}</ul>')


def _in_the_piles(count: int) -> str:
    # Translators: under a sum such as "6♥ + 7", in very little room: the 7s in the stock and the waste.
    return ngettext("{count} in the piles", "{count} in the piles", count)
