"""Causes of a loss that a person can check on the table. Only `late_partner` sees the stock's order."""

from collections.abc import Sequence

from ..engine.cards import KING, Card
from ..engine.layout import BENEATH
from ..engine.position import Position, Status
from .facts import IdlePass, LatePartner, Stuck, TooFewPartners, Wall
from .partners import PILES, Partners, piles_suffice


def too_few_partners(
    position: Position, partners: Partners, buried: Sequence[Card] = (), wall: Wall | None = None
) -> TooFewPartners | None:
    """The smallest shortage, leaving out the partners that are `buried` under a `wall`."""
    whole_deck, spots = position.rules.goal == "deck", partners.spots
    groups = []
    for rank in range(1, KING):
        needy = partners.of_rank[rank] if whole_deck else partners.in_pyramid(partners.of_rank[rank])
        free = [card for card in partners.of_rank[KING - rank] if card not in buried]
        if whole_deck or not piles_suffice(needy, [card for card in free if spots[card] >= PILES]):
            # Serving the neediest first keeps the groups small.
            groups += partners.shortages(sorted(needy, key=lambda card: len(partners.of(card))), free)
    if not groups:
        return None
    group = min(groups, key=len)
    cards = tuple(card for card in spots if card in group)
    others = partners.of_rank[KING - cards[0].rank]
    usable = {other for card in cards for other in partners.of(card) if other not in buried}
    apart = [other for other in others if other not in usable and other not in buried]
    under = tuple(other for other in others if other in buried)
    return TooFewPartners(
        cards,
        tuple(other for other in others if other in usable),
        blocks=tuple(
            (other, card) if spots[other] > spots[card] else (card, other)
            for other in partners.in_pyramid(apart)
            for card in cards
        ),
        piled=tuple(other for other in apart if spots[other] >= PILES),
        buried=under,
        wall=wall if under else None,
        same_pile=not position.rules.cards_a_draw,
    )


def buried_partners(position: Position, partners: Partners) -> TooFewPartners | Wall | None:
    """In the last pass, nothing under a waste card that cannot be removed will be seen again."""
    if not _in_a_last_pass(position):
        return None
    waste = position.waste
    for at in reversed(range(len(waste))):
        alike = tuple(card for card in waste[at:] if card.rank == waste[at].rank)
        wall = Wall(alike, tuple(card for card in partners.of(waste[at]) if card not in waste))
        if waste[at].rank != KING and len(wall.partners) < len(alike):
            return (
                wall
                if position.rules.goal == "deck"
                else too_few_partners(position, partners, waste[:at], wall)
            )
    return None


def _in_a_last_pass(position: Position) -> bool:
    """Onto a lone waste. With several piles, a card that cannot go buries only some of the others."""
    return position.pass_number == position.rules.passes and position.rules.pile_count == 1


def idle_pass(position: Position) -> IdlePass | None:
    rules = position.rules
    if rules.passes or not rules.idle_pass_ends or position.removed_this_pass or not position.waste:
        return None
    if position.status is Status.WON or any(move.cards for move in position.legal_moves):
        return None
    available = tuple(card for card in position.available if card in position.pyramid)
    ranks = {card.rank for card in (position.available + position.stock if rules.tops_pair else available)}
    if any(card.rank == KING or KING - card.rank in ranks for card in position.stock):
        return None
    return IdlePass(available)


def late_partner(position: Position, partners: Partners) -> LatePartner | None:
    if not _in_a_last_pass(position) or position.rules.cover == "half":
        return None
    talon, spots = position.waste + position.stock, partners.spots
    # The cards that can pair only with the talon, and where their partners lie in it.
    places = {
        card: [at for at, other in enumerate(talon) if other.rank + card.rank == KING]
        for card in partners.in_pyramid(spots)
        if card.rank != KING and not partners.in_pyramid(partners.of(card))
    }
    walls = [at for at, card in enumerate(talon) if card.rank != KING and not partners.of(card)]
    for second, early in places.items():
        for first, late in places.items():
            if early and late and spots[first] in BENEATH[spots[second]]:
                for at in walls:
                    if early[-1] < at < late[0]:
                        return LatePartner(first, second, talon[at])
    return None


def stuck_cards(position: Position) -> tuple[Stuck, ...]:
    """Where play has stopped: a rank whose partner is buried or, with none, two that block each other."""
    found = []
    free = [card for card in position.available if card in position.pyramid and card.rank != KING]
    for rank in dict.fromkeys(card.rank for card in free):
        mates = [card for card in position.cards if card.rank + rank == KING]
        buried = tuple(card for card in mates if card in position.waste and card not in position.tops)
        covered = tuple(card for card in mates if card in position.pyramid and card not in position.available)
        if len(buried + covered) == len(mates):
            found.append(Stuck(tuple(card for card in free if card.rank == rank), buried, covered))
    return tuple([fact for fact in found if fact.buried][:1] or found[:2])
