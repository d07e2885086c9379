"""The cells of the teaching tables, in words."""

from ..analysis.supply import Supply
from ..analysis.tips import stock
from ..analysis.view import View
from ..engine.cards import Card
from ..engine.moves import Move
from ..language import _
from .words import card_list


def tip_measure(tip: str, view: View, move: Move) -> str:
    """Return the number or the fact by which a tip judges a move, such as "uncovers 2"; empty if none."""
    if tip == "scarce":
        stranded = view.strands(move)
        return _("strands {cards}", cards=card_list(stranded)) if stranded else _("safe")
    if move.cards:
        return _removal_measure(tip, view, move)
    if tip == "look-first":
        # A short draw leaves the last piles as they are.
        in_stock = len(view.coming + view.unseen)
        piles = view.piles[:in_stock] if in_stock else view.piles
        tops = [pile[-1] for pile in piles if pile]
        if tops:
            return _("buries {cards}", cards=card_list(tops))
    return ""


def _removal_measure(tip: str, view: View, move: Move) -> str:
    from_piles = [card for card in move.cards if view.where(card) != "pyramid"]
    match tip:
        case "kings" if move.kind == "king":
            return _("a King")
        case "pyramid-king" if move.kind == "king":
            return _("outside the pyramid") if from_piles else _("in the pyramid")
        case "bottom-row":
            row = max(view.row(card) for card in move.cards)
            return _("row {number}", number=row) if row else ""
        case "reveal":
            return _("uncovers {count}", count=len(view.uncovers(move)))
        case "blockers" if view.rules.cover == "half":  # there is always a way round a card
            return _("covers {count}", count=view.blocks(*move.cards))
        case "blockers":
            return _("blocks {count}", count=view.blocks(*move.cards))
        case "look-first":
            return _("removes")
        case "stock":
            _spares_the_stock, readied = stock(view, move)
            return _("spends {spent}, readies {ready}", spent=len(from_piles), ready=readied)
    return ""


def supply_note(supply: Supply) -> str:
    """Say which cards of two ranks are short of partners, or else which have only one left."""
    if supply.short:
        return _("Too few partners for {cards}.", cards=card_list(supply.short))
    # Two cards that need each other get one sentence.
    needs: dict[Card, Card] = {}
    for card, partner in supply.only.items():
        if needs.get(partner) is not card:
            needs[card] = partner
    sentences = [
        _("{card} needs {partner}.", card=card.label, partner=partner.label)
        for card, partner in needs.items()
    ]
    return " ".join(sentences)
