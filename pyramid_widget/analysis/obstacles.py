"""Causes of a loss that a person can check on the table. Only `late_partner` sees the stock's order."""

from collections.abc import Sequence

from ..engine.cards import Card
from ..engine.layout import BENEATH
from ..engine.pairs import PAIRED_RANKS, PARTNER, goes_alone, is_pair
from ..engine.position import Position, Status
from .facts.causes import IdlePass, LatePartner, Stuck, TooFewPartners, Wall
from .partners import OUTSIDE, Partners, has_partner_for_each


def too_few_partners(
    position: Position, partners: Partners, buried: Sequence[Card] = (), wall: Wall | None = None
) -> TooFewPartners | None:
    """Return the smallest group of cards that must go and have too few partners, or None.

    The cards that are `buried` under a `wall` do not count as partners.
    """
    groups = _short_groups(position, partners, buried)
    if not groups:
        return None
    smallest = min(groups, key=len)
    spots = partners.spots
    cards = tuple(card for card in spots if card in smallest)

    # Account for every card of the partners' rank.
    can_pair = {other for card in cards for other in partners.of(card)}
    usable, under_wall, piled, blocks = [], [], [], []
    for other in partners.of_rank[PARTNER[cards[0].rank]]:
        if other in buried:
            under_wall.append(other)
        elif other in can_pair:
            usable.append(other)
        elif spots[other] >= OUTSIDE:
            piled.append(other)
        else:
            for card in cards:
                other_blocks_card = spots[other] in BENEATH[spots[card]]
                blocks.append((other, card) if other_blocks_card else (card, other))
    return TooFewPartners(
        cards,
        tuple(usable),
        blocks=tuple(blocks),
        piled=tuple(piled),
        buried=tuple(under_wall),
        wall=wall if under_wall else None,
        same_pile=not position.rules.cards_a_draw,
    )


def _short_groups(position: Position, partners: Partners, buried: Sequence[Card]) -> list[list[Card]]:
    """Return the groups of cards, each of one rank, that must go and have one partner too few."""
    groups = []
    for rank in PAIRED_RANKS:
        must_go = partners.of_rank[rank]
        usable = [card for card in partners.of_rank[PARTNER[rank]] if card not in buried]
        if position.rules.goal == "pyramid":
            must_go = partners.in_pyramid(must_go)
            outside = [card for card in usable if partners.spots[card] >= OUTSIDE]
            if has_partner_for_each(outside, must_go):  # the usual case, and quick to see
                continue
        # Starting with the cards that have the fewest partners keeps the groups small.
        must_go = sorted(must_go, key=lambda card: len(partners.of(card)))
        groups += partners.short_groups(must_go, usable)
    return groups


def buried_partners(position: Position, partners: Partners) -> TooFewPartners | Wall | None:
    """Return why the game is lost, if in the last pass a waste card can never be removed, or else None.

    Where the whole deck must go, that card is the cause. Otherwise it must bury a partner that is needed.
    """
    if not _is_last_pass_of_one_waste(position):
        return None
    waste = position.waste
    for at, card in reversed(list(enumerate(waste))):
        if goes_alone(card.rank):
            continue
        same_rank = tuple(other for other in waste[at:] if other.rank == card.rank)
        usable = tuple(other for other in partners.of(card) if other not in waste)
        if len(usable) < len(same_rank):
            wall = Wall(same_rank, usable)
            if position.rules.goal == "deck":
                return wall
            return too_few_partners(position, partners, waste[:at], wall)
    return None


def _is_last_pass_of_one_waste(position: Position) -> bool:
    """Return whether a card that stays on the waste buries for good all that was drawn before it."""
    return position.pass_number == position.rules.passes and position.rules.pile_count == 1


def idle_pass(position: Position) -> IdlePass | None:
    """Return the fact that this pass can have no removal, under rules where that ends the game."""
    rules = position.rules
    if rules.passes or not rules.idle_pass_ends or position.removed_this_pass or not position.waste:
        return None
    if position.status is Status.WON or any(move.cards for move in position.legal_moves):
        return None
    available = tuple(card for card in position.available if card in position.pyramid)
    may_meet_the_stock = position.available + position.stock if rules.tops_pair else available
    ranks = {card.rank for card in may_meet_the_stock}
    if any(goes_alone(card.rank) or PARTNER[card.rank] in ranks for card in position.stock):
        return None
    return IdlePass(available)


def late_partner(position: Position, partners: Partners) -> LatePartner | None:
    """Return the fact that a card's partners are buried for good before its blocker can go, or None."""
    if not _is_last_pass_of_one_waste(position) or position.rules.cover == "half":
        return None
    outside = position.waste + position.stock
    # The pyramid's cards whose partners are all outside it, and where in `outside` those lie.
    partner_places: dict[Card, list[int]] = {}
    for card in partners.in_pyramid(partners.spots):
        places = [at for at, other in enumerate(outside) if is_pair(card.rank, other.rank)]
        if places and not partners.in_pyramid(partners.of(card)):
            partner_places[card] = places
    walls = [at for at, card in enumerate(outside) if not goes_alone(card.rank) and not partners.of(card)]

    for blocked, early in partner_places.items():
        for blocker, late in partner_places.items():
            if partners.spots[blocker] in BENEATH[partners.spots[blocked]]:
                for wall in walls:
                    if early[-1] < wall < late[0]:
                        return LatePartner(blocker, blocked, outside[wall])
    return None


def stuck_cards(position: Position) -> tuple[Stuck, ...]:
    """Return the available cards that best show why play has stopped.

    That is the first rank that has a buried partner. With none, it is two ranks whose partners are covered.
    """
    free = [card for card in position.available if card in position.pyramid and not goes_alone(card.rank)]
    stuck_ranks = []
    for rank in dict.fromkeys(card.rank for card in free):
        partners = [card for card in position.cards if is_pair(rank, card.rank)]
        out_of_play = [card for card in partners if card not in position.available]
        buried = tuple(card for card in out_of_play if card in position.waste)
        covered = tuple(card for card in out_of_play if card in position.pyramid)
        if len(buried) + len(covered) == len(partners):
            stuck = Stuck(tuple(card for card in free if card.rank == rank), buried, covered)
            if buried:
                return (stuck,)
            stuck_ranks.append(stuck)
    return tuple(stuck_ranks[:2])
