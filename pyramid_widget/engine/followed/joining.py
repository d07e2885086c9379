"""Joining a game on another table: from what its player can see to a start that has all 52 cards.

Each card outside the pyramid is in the stock, in the waste or gone, so any two of those give the third.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from ...language import _, ngettext
from ..cards import DECK, Card, Typed, by_code, rank_label
from ..checks.duplicates import check_no_duplicates
from ..errors import PyramidError
from ..notation.cards import give_suits
from ..notation.positions import SeenTable
from ..position import Position
from ..rules import Rules
from . import FollowedPosition
from .gone_cards import check_gone_cards, faults_of_gone_cards, possible_gone_ranks


def followed_start(seen: SeenTable, rules: Rules, removed_this_pass: bool | None = None) -> FollowedPosition:
    """Return a followed game's start. Raise, and say what is missing, unless only one game fits."""
    check_no_duplicates(seen.cards())
    Position(give_suits(seen.slots), rules=rules)  # raises for a gap under a card
    if rules.pile_count == 1:  # a lone waste may have been typed over several lines
        seen = replace(seen, piles=[[card for pile in seen.piles for card in pile]])
    seen = _with_stock_count(seen, rules)
    if seen.gone is None or (seen.gaps and not seen.gone):
        seen = replace(seen, gone=[Typed(rank, "") for rank in _ranks_that_have_gone(seen, rules)])
    check_gone_cards([card.rank for card in seen.gone or ()], seen.gaps, rules)
    seen = _with_places_for_the_rest(seen, rules)
    if rules.open_stock and seen.stock_count and not seen.stock:
        raise PyramidError(_("The stock's top card is face up under these rules. Give it as the stock."))
    if removed_this_pass is None:  # if cards have gone, assume that this pass has had a removal
        removed_this_pass = bool(seen.gone)
    return _position_of(seen, rules, removed_this_pass)


def _with_stock_count(seen: SeenTable, rules: Rules) -> SeenTable:
    """Return the table with its stock's count, where that goes without saying. Raise if it is too low."""
    stock = seen.stock or []
    if not rules.cards_a_draw:
        return replace(seen, stock_count=len(stock))
    if seen.stock_count is not None and seen.stock_count < len(stock):
        raise PyramidError(
            _(
                "The stock's count is {count}, but {given} of its cards are given. Correct one or the other.",
                count=seen.stock_count,
                given=len(stock),
            )
        )
    needs_whole_stock = (seen.gaps and not seen.gone) or seen.waste_is_hidden
    is_just_the_top = len(stock) == 1 and (rules.open_stock or not any(seen.piles))
    if seen.stock_count is None and needs_whole_stock and seen.stock is not None and not is_just_the_top:
        return replace(seen, stock_count=len(stock))
    return seen


def _ranks_that_have_gone(seen: SeenTable, rules: Rules) -> list[int]:
    """Return the ranks of the cards that have gone, from the stock and the waste."""
    left = _ranks_left(seen)
    if seen.waste_is_hidden:
        raise PyramidError(
            _("Only the waste's top is given, so the cards that have gone are needed, and the whole stock.")
        )
    if seen.stock_count is None:
        if not seen.gaps:
            return []
        raise PyramidError(
            _(
                "The pyramid has gaps, so the game is under way. "
                "Give any two of these: the waste, the cards that have gone, the whole stock."
            )
        )

    unknown_count = seen.stock_count - len(seen.stock or ())
    choices = list(islice(possible_gone_ranks(left, len(left) - unknown_count, seen.gaps, rules), 2))
    if len(choices) == 1:
        return choices[0]
    if choices:
        raise PyramidError(
            ngettext(
                "{count} card of the stock is not known. Give it, or the cards that have gone.",
                "{count} cards of the stock are not known. Give them, or the cards that have gone.",
                unknown_count,
            )
        )
    if not rules.cards_a_draw and not seen.gaps:
        raise _missing_from_the_piles(left)
    faults = [] if unknown_count else faults_of_gone_cards(left, seen.gaps, rules)[:2]
    way_out = _("Look for a card that is wrong or left out of the stock or the waste.")
    raise PyramidError(" ".join([_("No game leaves just these cards."), *faults, way_out]))


def _with_places_for_the_rest(seen: SeenTable, rules: Rules) -> SeenTable:
    """Return the table with room for every card that was not given: in the stock, or else in the waste."""
    left = _ranks_left(seen)
    stock = seen.stock or []
    if left and not rules.cards_a_draw:
        raise _missing_from_the_piles(left)
    waste = [card for pile in seen.piles for card in pile]
    may_be_just_the_top = seen.waste_is_hidden or len(waste) <= 1
    if seen.stock_count is None:
        if left and (seen.waste_is_hidden or (may_be_just_the_top and seen.gone and len(stock) > 1)):
            raise PyramidError(
                _("The other cards could be in the stock or in the waste. Give the stock's count too.")
            )
        return replace(seen, stock_count=len(stock) + len(left))

    buried_count = len(stock) + len(left) - seen.stock_count
    if buried_count < waste.count(None):
        raise PyramidError(
            _(
                "The stock's count is {count}, but the other cards leave only {left} for it. "
                "Look for one too many in the waste, or among those that have gone.",
                count=seen.stock_count,
                left=max(0, len(stock) + len(left) - waste.count(None)),
            )
        )
    if buried_count == 0:
        return seen
    if seen.stock_count > len(stock):
        missing = ngettext(
            "By the stock's count, {count} card is missing from the waste or from those that have gone.",
            "By the stock's count, {count} cards are missing from the waste or from those that have gone.",
            buried_count,
        )
        instead = _("If only the waste's top card shows, give the whole stock instead.")
        raise PyramidError(
            f"{missing} {instead}" if rules.pile_count == 1 and may_be_just_the_top else missing
        )
    if rules.pile_count > 1 or not (may_be_just_the_top or buried_count == waste.count(None)):
        raise PyramidError(_("Cards are missing: {ranks}. Give each where it lies.", ranks=_labels(left)))
    return replace(seen, piles=[_waste_with_buried_cards(seen, left)])


def _waste_with_buried_cards(seen: SeenTable, left: list[int]) -> list[Typed | None]:
    """Return the waste with the ranks `left` in it. Where their order is open, each is a None."""
    [given] = seen.piles
    waste = [*[None] * (len(left) - given.count(None)), *given]
    if len(set(left)) == 1:
        return [card or _with_suit_if_known(seen, left[0]) for card in waste]
    if waste[-1] is None:
        raise PyramidError(
            _("Give the waste's top card too. It is one of these: {ranks}.", ranks=_labels(left))
        )
    return waste


def _with_suit_if_known(seen: SeenTable, rank: int) -> Typed:
    """Return a rank, with a suit if its other three suits have been given."""
    given = seen.cards()
    others = [card for card in DECK if card.rank == rank and Typed(rank, card.suit) not in given]
    return Typed(rank, others[0].suit if len(others) == 1 else "")


def _position_of(seen: SeenTable, rules: Rules, removed_this_pass: bool) -> FollowedPosition:
    """Return the position of a complete table. Stand-ins fill its empty places in the waste or the stock."""
    typed = seen.cards()
    real = [card for card in give_suits(typed) if card]
    unknown = by_code(set(DECK).difference(real))
    named, stand_ins = iter(real), iter(unknown)
    slots = [next(named) if card else None for card in seen.slots]
    stock = [next(named) for _card in seen.stock or ()]
    piles = [[next(named if card else stand_ins) for card in pile] for pile in seen.piles]
    under_the_stock: list[Card] = list(stand_ins)

    pass_number = 1 if seen.pass_number is None else seen.pass_number
    position = Position(slots, stock + under_the_stock, piles, rules, pass_number, removed_this_pass)
    suitless = [card for card, given in zip(real, typed, strict=True) if not given.suit]
    unturned = set(unknown).intersection(position.waste)
    return FollowedPosition.of(position, unknown, suitless, len(under_the_stock), unturned)


def _ranks_left(seen: SeenTable) -> list[int]:
    """Return the ranks of the cards that have not been given, from the lowest."""
    left = Counter(card.rank for card in DECK) - Counter(card.rank for card in seen.cards())
    return sorted(left.elements())


def _missing_from_the_piles(ranks: Sequence[int]) -> PyramidError:
    return PyramidError(
        ngettext(
            "Every card is face up in this game, and {count} is missing from the piles: {ranks}.",
            "Every card is face up in this game, and {count} are missing from the piles: {ranks}.",
            len(ranks),
            ranks=_labels(ranks),
        )
    )


def _labels(ranks: Iterable[int]) -> str:
    return " ".join(map(rank_label, ranks))
