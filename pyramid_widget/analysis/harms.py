"""The ways in which a move can harm a card, as far as the table shows. Whether one matters takes a search."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.cards import Card
from ..engine.layout import BENEATH
from ..engine.moves import Move
from ..engine.pairs import PARTNER
from ..engine.position import Position
from .facts.causes import TooFewPartners
from .facts.harms import Burial, GetsStuck, Harm, Others, PartnerBuried, PartnerLate, PartnerLost
from .facts.terms import Cards
from .partners import OUTSIDE, Partners


def possible_harms(position: Position, played: Move, better: Move | None) -> list[Harm]:
    """Return what a move does to the partners of the cards that must go, and a better move does not.

    The cards that have the fewest partners left come first.

    >>> position = Position.setup("9D / 4S 9C", waste="4H")
    >>> harm = possible_harms(position, Move("4H+9C"), Move("4S+9C"))[0]
    >>> harm.card, harm.partner, harm.why_not.name
    (Card('9D'), Card('4H'), 'BLOCK_IT')
    """
    table = _Table(position, played, better)
    harms: list[Harm] = [*table.partners_lost(), *table.partners_buried(), *table.partners_late()]
    return sorted(harms, key=lambda harm: len(table.partners_left(harm)))


def harm_explaining(cause: TooFewPartners, position: Position, played: Move) -> GetsStuck | None:
    """Return how a move leaves cards with too few partners; None if no one harm accounts for that."""
    wall = cause.wall.cards if cause.wall else ()
    harms = possible_harms(position, played, None)
    for card in cause.cards:
        rivals = _without(cause.cards, (card,))
        for harm in harms:
            if harm.card is not card:
                continue
            if isinstance(harm, PartnerLost):
                if rivals:
                    harm = replace(harm, others=cause.partners, why_not=Others.TOO_FEW)
                return GetsStuck(played, card, harm, rivals)
            if isinstance(harm, PartnerBuried) and harm.partner in cause.buried:
                left_under_the_wall = harm.cover in wall or not played.cards
                if left_under_the_wall:
                    return GetsStuck(played, card, harm, rivals)
    return None


class _Table:
    """A position's partners before and after a move."""

    def __init__(self, position: Position, played: Move, better: Move | None) -> None:
        self._position = position
        self._played = played
        self._better_cards = better.cards if better else ()
        self._before = Partners(position)
        after = position.after(played)
        self._after = Partners(after)
        tops = [pile[-1] for pile in position.piles if pile]
        #: The piles' top cards that a draw covers, or that a redeal turns over.
        self._covered = () if played.cards else _without(tops, after.tops)
        self._buried = _without(after.waste, after.tops)
        self._covered_in_pyramid = _without([card for card in after.pyramid if card], after.available)

    def partners_left(self, harm: Harm) -> Cards:
        """Return the partners that a harmed card is left to hope for."""
        lost = (harm.partner,) if isinstance(harm, PartnerLost) else ()
        return _without(self._after.of(harm.card), lost)

    def partners_lost(self) -> Iterator[PartnerLost]:
        """Yield each card that must go and loses a partner, with that partner."""
        for partner in (*self._played.cards, *self._covered):
            for card in self._cards_denied(partner):
                if card in self._position.pyramid or self._position.rules.goal == "deck":
                    yield PartnerLost(card, partner, *self._other_partners(card, partner))

    def partners_buried(self) -> Iterator[PartnerBuried]:
        """Yield each card of the pyramid whose partner lies under a card that the move passes over."""
        position = self._position
        covers: list[tuple[Card, Card | None]] = [(top, None) for top in self._covered]
        for taken in self._played.cards:
            covers += [(card, taken) for card in self._cards_denied(taken) if card not in position.pyramid]
        # A card that lies in a pile already is easier to see than one that is still to come.
        covers.sort(key=lambda cover: cover[0] in position.stock)
        for cover, spent in covers:
            burial = Burial.IN_THE_WASTE if position.rules.pile_count == 1 else Burial.IN_A_PILE
            if cover in position.stock:
                burial = Burial.TO_COME
            for partner in _without(self._cards_it_may_cover(cover), self._played.cards):
                for card in self._after.in_pyramid(self._after.of(partner)):
                    is_only_partner = len(self._after.of(card)) == 1
                    yield PartnerBuried(card, partner, cover, spent, is_only_partner, burial)

    def partners_late(self) -> Iterator[PartnerLate]:
        """Yield each card of the pyramid with each partner whose turn in the next pass the move may shift."""
        position, after = self._position, self._after
        has_redeal = position.pass_number != position.rules.passes
        takes_from_pile = any(card in position.waste for card in self._played.cards)
        if position.rules.cards_a_draw > 1 and has_redeal and takes_from_pile:
            for card in after.in_pyramid(after.spots):
                yield from (
                    PartnerLate(card, other) for other in after.of(card) if other not in position.pyramid
                )

    def _cards_denied(self, partner: Card) -> Cards:
        """Return the remaining cards that could still pair with this partner after the better move."""
        cards = _without(self._before.of(partner), self._played.cards)
        if partner in self._better_cards and self._played.cards:
            return tuple(card for card in cards if card in self._better_cards)
        return cards

    def _cards_it_may_cover(self, cover: Card) -> Cards:
        """Return the cards that a pile's card lies on, or that a stock card may land on, nearest first."""
        position = self._position
        for pile in position.piles:
            if cover in pile:
                return pile[: pile.index(cover)][::-1]
        if position.rules.pile_count > 1:  # there is no telling which pile it will land on
            return ()
        known = position.stock[: len(position.stock) - len(position.unseen)]
        drawn_sooner = known[: known.index(cover)] if cover in known else _without(position.stock, (cover,))
        return position.waste[::-1] + drawn_sooner[::-1]

    def _other_partners(self, card: Card, lost: Card) -> tuple[Cards, Others]:
        """Return a card's other partners, and why they may be of no help."""
        usable = _without(self._after.of(card), (lost,))
        if not usable:
            apart = _without(self._after.of_rank[PARTNER[card.rank]], (lost,))
            return apart, self._why_apart(card, apart)
        if all(other in self._buried and other in self._position.waste for other in usable):
            return usable, Others.BURIED
        if all(other in self._covered_in_pyramid for other in usable):
            return usable, Others.COVERED
        if all(_without(self._after.in_pyramid(self._after.of(other)), (card,)) for other in usable):
            return usable, Others.WANTED
        if all(other in self._position.stock for other in usable):
            return usable, Others.IN_THE_STOCK
        return usable, Others.NOT_FREE

    def _why_apart(self, card: Card, others: Cards) -> Others:
        """Return why a card can never pair with any of these, which are of its partners' rank."""
        spots = self._after.spots
        if not others:
            return Others.NONE_LEFT
        if any(spots[each] >= OUTSIDE for each in (card, *others)):
            return Others.KEPT_APART
        if all(spots[card] in BENEATH[spots[other]] for other in others):
            return Others.UNDER_IT
        if all(spots[other] in BENEATH[spots[card]] for other in others):
            return Others.BLOCK_IT
        return Others.BLOCK_OR_UNDER


def _without(cards: Cards | list[Card], unwanted: Cards) -> Cards:
    return tuple(card for card in cards if card not in unwanted)
