"""What the Coach tab holds while the coach has nothing to say."""

from collections import Counter
from html import escape

from ...drawing.geometry import SLOT_POINTS
from ...drawing.markup import Html
from ...engine.cards import Card, rank_label
from ...engine.pairs import PARTNER, goes_alone
from ...engine.position import Position
from ...language import _, ngettext


def glance(position: Position, *, hints: bool) -> Html:
    """Return tiles that say what each open pyramid card needs or, with hints off, how many cards are left."""
    open_cards = [card for card in position.available if card in position.pyramid]
    if hints and open_cards:
        return _tiles_html(_("What the open cards need"), _partner_tiles(open_cards, position))
    return _tiles_html(_("Cards left"), _count_tiles(position))


def _partner_tiles(open_cards: list[Card], position: Position) -> list[tuple[str, str]]:
    """Return a tile for each card, from the left: its partner's rank, and how many the piles have."""
    in_piles = Counter(card.rank for card in position.stock + position.waste)
    tiles = []
    for card in sorted(open_cards, key=lambda card: SLOT_POINTS[position.pyramid.index(card)]):
        if goes_alone(card.rank):
            tiles.append((card.label, _("goes alone")))
        else:
            partner = PARTNER[card.rank]
            # Translators: under a sum such as "6♥ + 7", in very little room: the 7s in stock and waste.
            count = ngettext("{count} in the piles", "{count} in the piles", in_piles[partner])
            tiles.append((f"{card.label} + {rank_label(partner)}", count))
    return tiles


def _count_tiles(position: Position) -> list[tuple[str, str]]:
    waste = _("Waste") if position.rules.cards_a_draw else _("Piles")
    counts = {_("Pyramid"): position.cards_left, _("Stock"): len(position.stock), waste: len(position.waste)}
    return [(str(count), place) for place, count in counts.items() if count]


def _tiles_html(title: str, tiles: list[tuple[str, str]]) -> Html:
    items = "".join(f"<li>{escape(large)}<small>{escape(small)}</small></li>" for large, small in tiles)
    return Html(f'<p class="pw-title">{escape(title)}</p><ul class="pw-pairs">{items}</ul>')
