"""One strategy's games."""

from ..engine.deals import Deal
from ..engine.errors import counted
from ..engine.game import Game
from ..strategies.playing import moves_of
from .report import Report
from .scoresheet import DealKey, Run, deal_of
from .statistics import wilson


class Result(Report):
    """How a strategy did on some deals. Showing it solves the lost deals, to find the winnable share."""

    def __init__(self, run: Run, index: int) -> None:
        super().__init__(run, [run.logs[index]])
        self._log = run.logs[index]

    @property
    def name(self) -> str:
        """The strategy's name."""
        return self._log.name

    @property
    def wins(self) -> int:
        return self._log.won.count(True)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, as shares."""
        return wilson(self.wins, self.games)

    @property
    def cards_cleared(self) -> float:
        """How many of the pyramid's cards a game cleared, on average."""
        return sum(self._log.cleared) / self.games

    @property
    def winnable_share(self) -> float | None:
        """The share of the winnable deals that were won; None if no deal was winnable."""
        return self.wins / self.winnable if self.winnable else None

    @property
    def won(self) -> list[DealKey]:
        """The deals that were won."""
        return [deal for deal, won in zip(self.deals, self._log.won, strict=True) if won]

    @property
    def lost(self) -> list[DealKey]:
        """The deals that were lost."""
        return [deal for deal, won in zip(self.deals, self._log.won, strict=True) if not won]

    def game(self, deal: Deal | int | str) -> Game:
        """The game that was played on a deal, at its end. `Pyramid(result.game(7))` opens it on a board."""
        index = self._run.index(deal)
        game = Game(deal_of(self._run.deals[index], self._run.rows), self.rules)
        game.replay(moves_of(game.position, self._log.choices(index)))
        return game

    def __repr__(self) -> str:
        won = f"{self.wins:,} of {counted(self.games, 'game')} ({self.win_rate:.1%})"
        return f"<Result: {self.name} won {won} on {self.rules.name}{', interrupted' * self.interrupted}>"
