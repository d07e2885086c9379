"""One strategy's games."""

from ..engine.errors import counted
from ..engine.game import Game
from ..strategies.referee import moves_from_choices
from .deal_keys import DealKey, Start, game_from
from .run import Run
from .scoresheet import Scoresheet
from .statistics import wilson
from .summary import Summary


class Result(Summary):
    """How a strategy did on some deals. Showing it solves the lost deals, to find the winnable share."""

    def __init__(self, run: Run, sheet: Scoresheet) -> None:
        super().__init__(run, [sheet])
        self._sheet = sheet

    @property
    def name(self) -> str:
        """The strategy's name."""
        return self._sheet.name

    @property
    def wins(self) -> int:
        """How many games were won."""
        return self._sheet.wins

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, as shares."""
        return wilson(self.wins, self.games)

    @property
    def cards_cleared(self) -> float:
        """How many of the pyramid's cards a game cleared, on average."""
        return sum(self._sheet.cleared) / self.games

    @property
    def winnable_share(self) -> float | None:
        """The share of the winnable deals that were won; None if no deal was winnable."""
        return self.wins / self.winnable if self.winnable else None

    @property
    def won(self) -> list[DealKey]:
        """The deals that were won."""
        return [deal for deal, won in zip(self.deals, self._sheet.won, strict=True) if won]

    @property
    def lost(self) -> list[DealKey]:
        """The deals that were lost."""
        return [deal for deal, won in zip(self.deals, self._sheet.won, strict=True) if not won]

    @property
    def moves(self) -> list[int]:
        """How many moves each game had, in the order of `deals`. `game(deal).moves` are the moves."""
        return list(self._sheet.move_counts)

    @property
    def seconds(self) -> list[float]:
        """How long each game took, in the order of `deals`. It alone differs from run to run."""
        return list(self._sheet.seconds)

    def game(self, deal: Start) -> Game:
        """Return the game on a deal or position, as it ended. `Pyramid(result.game(7))` opens it."""
        index = self._run.index(deal)
        game = game_from(self._run.deals[index], self.rules, self._run.rows)
        game.replay(moves_from_choices(game.position, self._sheet.choices(index)))
        return game

    def __repr__(self) -> str:
        won = f"{self.wins:,} of {counted(self.games, 'game')} ({self.win_rate:.1%})"
        note = ", interrupted" if self.interrupted else ""
        return f"<Result: {self.name} won {won} on {self.rules.name}{note}>"
