"""The search for a cause of a loss that a person can check on the table."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from ..analysis.facts import Cause, Deadlock
from ..analysis.obstacles import buried_partners, idle_pass, too_few_partners
from ..analysis.partners import Partners
from ..drawing.explanation import Explanation, explain
from ..drawing.markup import paragraph
from ..engine.cards import KING, Card
from ..engine.game import Game, HasGame, position_of
from ..engine.position import Position
from .pairing import LOW_RANKS, ONE, can_supply


class _Told(NamedTuple):
    reason: str
    cards: tuple[Card, ...]


class Obstacle(_Told, Explanation):
    """What stands in the way of any win. It unpacks as the reason, and the cards that show it."""

    def __repr__(self) -> str:
        return f"<Obstacle: {self.reason}>"

    def _repr_html_(self) -> str:
        return paragraph(self.reason, "Cannot be won.")


def obstacle(game: Game | HasGame | Position) -> Obstacle | None:
    """A reason why the game cannot be won, from what a player can see; None proves nothing.

    It is fair: the order of unseen cards plays no part.

    >>> obstacle(Position.setup("9H / 4S 2D", stock="9C JC")).headline
    '9♥ can never be removed'
    """
    if not (cause := visible_cause(position_of(game))):
        return None
    told = explain(cause)
    found = Obstacle(told.reason, told.cards)
    found.facts = told.facts
    return found


def visible_cause(position: Position) -> Cause | None:
    """The plainest cause that needs nothing but what a player can see."""
    partners = Partners(position)
    return (
        too_few_partners(position, partners)
        or buried_partners(position, partners)
        or _deadlock(position, partners)
        or idle_pass(position)
    )


def _deadlock(position: Position, partners: Partners) -> Deadlock | None:
    """Pairs that the pyramid must supply itself, and that wait on each other however they are chosen."""
    if position.rules.cover == "half":
        return None
    ranks = tuple(card.rank if card else 0 for card in position.pyramid)
    shape = sum(1 << slot for slot, rank in enumerate(ranks) if rank)
    inside = [ranks.count(rank) for rank in range(KING)]
    short = {r: inside[r] + inside[KING - r] - len(partners.of_rank[KING - r]) for r in range(1, KING)}
    needed = {rank: most for rank in LOW_RANKS if (most := max(short[rank], short[KING - rank])) > 0}

    def blocked(lows: Iterable[int]) -> bool:
        pairs = sum(needed[rank] * ONE[rank] for rank in lows)
        return not can_supply(ranks, position.rules.cover == "overlap", shape, pairs)

    if not blocked(needed):
        return None
    # Three kinds of pair are as many as a person can follow.
    lows = next((c for size in (1, 2, 3) for c in combinations(needed, size) if blocked(c)), None)
    if lows is None:
        return None
    cards = tuple(card for card in position.pyramid if card and min(card.rank, KING - card.rank) in lows)
    return Deadlock(tuple((low, needed[low]) for low in lows), cards)
