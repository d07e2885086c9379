"""What a search is for. The win, a score and a rank's cards are all goals of one kind."""

from typing import NamedTuple

from ..engine.cards import ALL_RANKS
from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.pairs import goes_alone
from ..engine.position import Position
from ..engine.scoring import REMOVAL_POINTS, ROW_POINTS, row_points_left


class Goal(NamedTuple):
    """What a search must achieve, as a limit on what is left on the table.

    Each card, and each row that holds a card, has a price. The goal is met once the prices of all that is
    left add up to `spare` or less.
    """

    #: A card's price, by its rank. Rank 0 is an empty slot.
    card_prices: tuple[int, ...]
    #: The price of a row that still holds a card, from the apex down.
    row_prices: tuple[int, ...] = (0,) * ROWS
    spare: int = 0
    #: Whether the cards of the stock and the waste have their price too.
    counts_talon: bool = True
    #: Whether the goal is the win itself. Any other goal can be missed by winning too soon.
    is_win: bool = False

    def talon_price(self, rank: int) -> int:
        """Return the price of a card of this rank that is left in the stock or the waste."""
        return self.card_prices[rank] if self.counts_talon else 0


_ONE_EACH = (0,) + (1,) * len(ALL_RANKS)
#: The win, by the rules' `goal`.
WINS = {
    "pyramid": Goal(_ONE_EACH, counts_talon=False, is_win=True),
    "deck": Goal(_ONE_EACH, counts_talon=True, is_win=True),
}
#: A score's prices are in half points, so that the two cards of a pair can share its points.
_CARD_HALF_POINTS = (0, *[2 * REMOVAL_POINTS if goes_alone(rank) else REMOVAL_POINTS for rank in ALL_RANKS])
_ROW_HALF_POINTS = tuple(2 * points for points in ROW_POINTS)


def goal_of(challenge: Challenge | None, game: Game) -> Goal:
    """Return the goal of meeting a challenge from where the game stands, or of winning if there is none."""
    if challenge is None:
        return WINS[game.rules.goal]
    to_go = challenge.to_go(game)
    if challenge.rank:
        prices = (0, *[1 if rank == challenge.rank else 0 for rank in ALL_RANKS])
        on_the_table = sum(prices[card.rank] for card in game.position.cards)
        return Goal(prices, spare=on_the_table - to_go)
    return Goal(_CARD_HALF_POINTS, _ROW_HALF_POINTS, spare=_half_points_left(game.position) - 2 * to_go)


def points_left(position: Position) -> int:
    """Return what it would score to remove every card. An odd card that is left over scores nothing."""
    points = _half_points_left(position) // 2
    return points - points % REMOVAL_POINTS


def _half_points_left(position: Position) -> int:
    for_cards = sum(_CARD_HALF_POINTS[card.rank] for card in position.cards)
    return for_cards + 2 * row_points_left(position.pyramid)
