"""Guesses at the order of the unseen cards. They depend on which cards those are, never on the true order."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from ..engine.cards import Card
from ..engine.moves import DRAW, Move
from ..engine.position import Position


def turns_up_a_card(position: Position, move: Move) -> bool:
    """Whether the move shows a card that has not been seen."""
    return bool(position.unseen) and (move is DRAW or position.stock_top in move.cards)


def with_card_at(position: Position, card: Card, place: int) -> Position:
    """The position with one unseen card moved to a place among the others."""
    order = [other for other in position.unseen if other is not card]
    order.insert(place, card)
    return position.with_unseen(order)


def by_rank(position: Position, place: int) -> Iterator[tuple[int, Position]]:
    """For each rank that is unseen: how many cards have it, and the position with one of them at `place`."""
    ranks = [card.rank for card in position.unseen]
    for card in {card.rank: card for card in position.unseen}.values():
        yield ranks.count(card.rank), with_card_at(position, card, place)


@lru_cache(maxsize=100)
def shuffles(size: int, count: int) -> tuple[bytes, ...]:
    """Orders of `size` things: the same ones in every Python, since only `random()` is used."""
    chance = Random(size).random
    return tuple(bytes(sorted(range(size), key=lambda _: chance())) for _ in range(count))
