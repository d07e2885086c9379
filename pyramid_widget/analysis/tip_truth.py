"""Whether a tip's words are true of a table. Hints, reviews and lessons cite a tip only where they are."""

from collections.abc import Callable, Iterable

from ..engine.cards import Card
from ..engine.moves import DRAW, Move
from .partners import Partners
from .tips import TIPS
from .view import View


def is_true_of(name: str, view: View, better: Move, worse: Move | None) -> bool:
    """Return whether the cards that a skill speaks of are here, and it chooses `better` over `worse`.

    Only "kings" needs no worse move. "impossible" chooses no move, so it is never true of one.

    >>> from pyramid_widget import Position
    >>> view = View(Position.setup("9D / 4S 9C", waste="4H"))
    >>> is_true_of("scarce", view, Move("4S+9C"), Move("4H+9C"))
    True
    """
    if name == "kings":
        return better.kind == "king" and (worse is None or worse.kind != "king")
    return worse is not None and name in _TESTS and _TESTS[name](view, better, worse)


def tip_for(view: View, better: Move, worse: Move | None, names: Iterable[str] | None = None) -> str | None:
    """Return the first of these skills, or of all, that is true of the two moves; None if none is."""
    for name in ("kings", *_TESTS) if names is None else names:
        if is_true_of(name, view, better, worse):
            return name
    return None


def _scarce(view: View, better: Move, worse: Move) -> bool:
    """Return whether only the worse move leaves a card of the pyramid short of partners."""
    return any(card in view.pyramid for card in view.strands(worse)) and not view.strands(better)


def _pyramid_king(view: View, better: Move, worse: Move) -> bool:
    """Return whether a King that uncovers a card is set against a King on the waste."""
    both_kings = better.kind == worse.kind == "king"
    return both_kings and bool(view.uncovers(better)) and view.where(worse.cards[0]) == "waste"


def _look_first(view: View, better: Move, worse: Move) -> bool:
    """Return whether a removal is set against a draw that buries a card."""
    return bool(better.cards) and worse is DRAW and bool(view.waste)


def _reveal(view: View, better: Move, worse: Move) -> bool:
    return _tip_chooses_pair("reveal", view, better, worse)


def _blockers(view: View, better: Move, worse: Move) -> bool:
    # With half cover there is always a way round a card, so none blocks another.
    return view.rules.cover != "half" and _tip_chooses_pair("blockers", view, better, worse)


def _bottom_row(view: View, better: Move, worse: Move) -> bool:
    return _tip_chooses_pair("bottom-row", view, better, worse)


def _tip_chooses_pair(name: str, view: View, better: Move, worse: Move) -> bool:
    """Return whether both are pairs, and a tip picks only the better from those that strand no card."""
    if not better.kind == worse.kind == "pair":
        return False
    safe_pairs = [move for move in view.removals if move.kind == "pair" and not view.strands(move)]
    chosen = TIPS[name].prefers(view, [better, worse, *safe_pairs])
    return better in chosen and worse not in chosen


def _stock(view: View, better: Move, worse: Move) -> bool:
    """Return whether only the worse pair spends a card from the stock, while more are to come."""
    if view.passes_left is None or not (view.coming or view.unseen):
        return False
    if not better.kind == worse.kind == "pair":
        return False
    spares_the_stock = all(card in view.pyramid for card in better.cards)
    return spares_the_stock and any(card not in view.pyramid for card in worse.cards)


def _look_ahead(view: View, better: Move, worse: Move) -> bool:
    """Return whether the worse move is a pair that spends a partner of a covered card."""
    for card in _spent_only_by(worse, better):
        for partner, place in view.partners(card).items():
            if place == "pyramid" and partner not in view.available:
                return True
    return False


def _dig(view: View, better: Move, worse: Move) -> bool:
    """Return whether the moves differ for a card that lies on a needed one.

    Either only the better move takes it off its pile, or only the worse one spends a partner of it.
    """
    if view.passes_left is None and view.rules.cards_a_draw == 1:  # every card comes round again
        return False
    for card in _lying_on_needed_cards(view):
        if card in worse.cards:
            continue
        if card in better.cards or not view.partners(card).keys().isdisjoint(_spent_only_by(worse, better)):
            return True
    return False


def _spent_only_by(pair: Move, other: Move) -> list[Card]:
    """Return the cards of a pair that the other move leaves on the table. A King is nobody's partner."""
    return [card for card in pair.cards if card not in other.cards] if pair.kind == "pair" else []


def _lying_on_needed_cards(view: View) -> list[Card]:
    """Return the piles' cards that lie on a partner of a card which is short without the buried ones."""
    partners = Partners(view.imagine(view.unseen))
    buried = {card for pile in view.piles for card in pile[:-1]}
    lying_on: list[Card] = []
    for pile in view.piles:
        for depth, card in enumerate(pile[:-1]):
            its_partners = partners.in_pyramid(partners.of(card))
            usable = [other for other in partners.of_rank[card.rank] if other not in buried]
            if view.rules.goal == "deck" or partners.short_groups(its_partners, usable):
                lying_on += pile[depth + 1 :]
                break
    return lying_on


#: The test of each skill that sets one move against another, the most telling skill first.
_TESTS: dict[str, Callable[[View, Move, Move], bool]] = {
    "scarce": _scarce,
    "pyramid-king": _pyramid_king,
    "look-first": _look_first,
    "reveal": _reveal,
    "blockers": _blockers,
    "bottom-row": _bottom_row,
    "stock": _stock,
    "look-ahead": _look_ahead,
    "dig": _dig,
}
