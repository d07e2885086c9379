"""What a search is for. The win, a score and a rank's cards are all goals of one kind."""

from typing import NamedTuple

from ..engine.cards import KING
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.game import Game, HasGame, position_of
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.scoring import REMOVAL_POINTS, ROW_POINTS, row_points_left


class Goal(NamedTuple):
    """Cards and rows have prices. The goal is met once those left on the table come to `spare` or less."""

    #: A card's price, by its rank.
    cards: tuple[int, ...]
    #: The price of a row that still holds a card, from the apex down.
    rows: tuple[int, ...] = (0,) * ROWS
    spare: int = 0
    #: Whether the cards of the stock and the waste count too.
    talon: bool = True
    #: Any other goal can be missed by winning too soon.
    is_win: bool = False


#: The win, by the rules' `goal`.
WINS = {goal: Goal((0, *[1] * KING), talon=goal == "deck", is_win=True) for goal in ("pyramid", "deck")}
#: A score's prices are half points, so that the two cards of a pair can share its points.
_HALF_POINTS = (0, *[REMOVAL_POINTS] * (KING - 1), 2 * REMOVAL_POINTS)


def goal_of(challenge: Challenge, game: Game) -> Goal:
    """What is left of a challenge where the game stands."""
    position, to_go = game.position, challenge.to_go(game)
    if challenge.rank:
        cards = tuple(int(rank == challenge.rank) for rank in range(KING + 1))
        return Goal(cards, spare=sum(cards[card.rank] for card in position.cards) - to_go)
    return Goal(_HALF_POINTS, tuple(2 * points for points in ROW_POINTS), _on_the_table(position) - 2 * to_go)


def points_left(position: Position) -> int:
    """What it would score to remove every card."""
    return _on_the_table(position) // (2 * REMOVAL_POINTS) * REMOVAL_POINTS


def _on_the_table(position: Position) -> int:
    return sum(_HALF_POINTS[card.rank] for card in position.cards) + 2 * row_points_left(position.pyramid)


def game_so_far(source: Game | HasGame | Position | Deal) -> Game:
    """A copy of a game or of a board's, since challenges count from its start. Anything else starts one."""
    game = getattr(source, "game", source)
    return game.copy() if isinstance(game, Game) else Game(position_of(source))
