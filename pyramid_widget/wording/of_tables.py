"""The cells of the teaching tables, in words."""

from ..analysis.supply import Supply
from ..analysis.tips import stock
from ..analysis.view import View
from ..engine.moves import Move
from .grammar import labels


def tip_measure(tip: str, view: View, move: Move) -> str:
    """The number or the fact behind a tip's view of a move; empty if it has none."""
    if tip == "scarce":
        return f"strands {labels(cards)}" if (cards := view.strands(move)) else "safe"
    if not move.cards:
        return f"buries {view.waste_top.label}" if tip == "look-first" and view.waste_top else ""
    places = [view.where(card) for card in move.cards]
    blocked, row = sum(map(view.blocks, move.cards)), max(map(view.row, move.cards))
    measures = {
        "kings": "a King" * (move.kind == "king"),
        "pyramid-king": f"in the {places[0]}" * (move.kind == "king"),
        "bottom-row": f"row {row}" * (row > 0),
        "reveal": f"uncovers {len(view.uncovers(move))}",
        # With half cover there is always a way round a card.
        "blockers": f"{'covers' if view.rules.cover == 'half' else 'blocks'} {blocked}",
        "look-first": "removes",
        "stock": f"spends {len(places) - places.count('pyramid')}, readies {stock(view, move)[1]}",
    }
    return measures[tip]


def supply_note(supply: Supply) -> str:
    """What to know of two ranks: a shortage, or the cards that have one partner left."""
    if supply.short:
        return f"Too few partners for {labels(supply.short)}."
    told = {frozenset(pair): pair for pair in reversed(supply.only.items())}
    return " ".join(f"{card.label} needs {partner.label}." for card, partner in reversed(told.values()))
