"""The cells of the teaching tables, in words."""

from ..analysis.supply import Supply
from ..analysis.tips import stock
from ..analysis.view import View
from ..engine.moves import Move
from ..language import _
from .words import card_list


def tip_measure(tip: str, view: View, move: Move) -> str:
    """The number or the fact behind a tip's view of a move; empty if it has none."""
    if tip == "scarce":
        return _("strands {cards}", cards=card_list(cards)) if (cards := view.strands(move)) else _("safe")
    if not move.cards:
        tops = [pile[-1] for pile in view.piles[: len(view.coming + view.unseen) or None] if pile]
        return _("buries {cards}", cards=card_list(tops)) if tip == "look-first" and tops else ""
    places, king = [view.where(card) for card in move.cards], move.kind == "king"
    blocked, row = view.blocks(*move.cards), max(map(view.row, move.cards))
    spent = len(places) - places.count("pyramid")
    # With half cover there is always a way round a card.
    blocks = (
        _("covers {count}", count=blocked)
        if view.rules.cover == "half"
        else _("blocks {count}", count=blocked)
    )
    measures = {
        "kings": _("a King") * king,
        "pyramid-king": (_("outside the pyramid") if spent else _("in the pyramid")) * king,
        "bottom-row": _("row {number}", number=row) * (row > 0),
        "reveal": _("uncovers {count}", count=len(view.uncovers(move))),
        "blockers": blocks,
        "look-first": _("removes"),
        "stock": _("spends {spent}, readies {ready}", spent=spent, ready=stock(view, move)[1]),
    }
    return measures[tip]


def supply_note(supply: Supply) -> str:
    """What to know of two ranks: a shortage, or the cards that have one partner left."""
    if supply.short:
        return _("Too few partners for {cards}.", cards=card_list(supply.short))
    needs = reversed({frozenset(pair): pair for pair in reversed(supply.only.items())}.values())
    return " ".join(_("{card} needs {partner}.", card=card.label, partner=mate.label) for card, mate in needs)
