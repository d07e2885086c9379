"""How a board's game ends, or is found to be lost before its end: played for the win, or for a challenge."""

from functools import partial
from typing import TYPE_CHECKING

from ..drawing.marks import MARK_COLOURS
from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.outcome import Outcome
from ..engine.position import Position, Status
from ..language import _, number
from ..solver import Solution, short_solution, solve
from .dealing import next_level
from .notes import PEEKS, why_of
from .snapshot import Button, Panel, Timer

if TYPE_CHECKING:
    from ..drawing.explanation import Explanation
    from .board import Board

#: Seconds of quiet after a move before the board looks whether the game is lost, so that no click waits.
_PAUSE = 0.6
#: For that look, where it is the solver's.
_LOOKING_BUDGET = 30_000


class Ending:
    """That of a game that is played for the win."""

    challenge: Challenge | None = None

    def __init__(self, board: "Board", game: Game) -> None:
        self._board, self._game = board, game
        #: Why the game is lost, once the player can know that; and whether they have closed the notice.
        self.lost: Explanation | None = None
        self.dismissed = False
        self._shortest: Solution | None = None
        self._next_level: int | None = None
        #: The position that was last looked at in a pause. A fresh deal is left to the player.
        fresh = game.legal_moves and not game.moves and not self.challenge
        self._looked_at: Position | None = game.position if fresh else None

    @property
    def status(self) -> Status:
        return self._game.status

    def subtitle(self) -> str:
        return _("Level {number}", number=level) if (level := self._board.level) else ""

    def progress(self) -> Panel | None:
        """What stays in the panel until the end."""
        return None

    def timer(self) -> Timer | None:
        due = self._looked_at is not self._game.position and self._has_news()
        return Timer(_PAUSE, self._look) if due else None

    def panel(self) -> Panel | None:
        if outcome := self._game.outcome:
            return self._game_over(outcome)
        return self._lost_notice(self.lost) if self.lost and self._tells_lost() else None

    def ways_on(self) -> list[Button]:
        board = self._board
        if not board.usable:
            return []
        ways = self._ways_back()
        first = not any(way.primary for way in ways)
        if self._game.followed:
            return [*ways, Button("follow", _("Follow another"), board.set_up, first, once=True)]
        return [*ways, Button("new", _("New game"), board.new_game, first, once=True)]

    def _ways_back(self) -> list[Button]:
        game = self._game
        if not game.moves or (game.legal_moves and not self._board.hints):
            return []
        first = game.status is not Status.WON and not game.followed
        return [Button("review", _("Review"), self._board.review, first)]

    def _again(self) -> list[Button]:
        return [Button("again", _("Play it again"), self._board.rewind)] if self._game.moves else []

    def _tells_lost(self) -> bool:
        board = self._board
        return board.tell_lost and board.hints and board.usable and not self.dismissed

    def _has_news(self) -> bool:
        status = self.status
        return self._tells_lost() if status is Status.PLAYING else status is Status.WON and not self._shortest

    def _look(self) -> None:
        game, history = self._game, self._board.history
        self._looked_at = game.position
        if self.status is Status.WON:
            self._shortest, self._next_level = short_solution(game.positions[0]), next_level(history, game)
            return
        self.lost = self._proof_of_loss()
        if self.lost is not None:
            history.declare_lost()

    def _proof_of_loss(self) -> "Explanation | None":
        from ..coach import proved_lost  # the board starts faster without the coach

        return proved_lost(self._game)

    def _figures(self) -> list[tuple[str, str]]:
        score = [(_("Score"), number(self._game.score))] if self._board.show_score else []
        return [*score, (_("Moves"), number(len(self._game.moves)))]

    def _game_over(self, outcome: Outcome) -> Panel:
        board, best, figures = self._board, self._shortest, self._figures()
        buttons = self._again()
        if won := outcome.status is Status.WON:
            name = _("Shortest win") if not best or best.shortest else _("Shortest found")
            figures.append((name, number(min(len(best.moves), len(self._game.moves))) if best else "…"))
            if (level := self._next_level) and not board.history.present.helped:
                label, harder = _("Try level {number}", number=level), partial(board.new_game, level=level)
                buttons.insert(0, Button("harder", label, harder, primary=True, once=True))
        return Panel(
            _("You won!") if won else _("No moves left"),
            outcome.reason,
            figures=figures,
            tone="good" if won else "bad",
            buttons=buttons if board.usable else (),
            footer=self.ways_on(),
            closable=False,
        )

    def _lost_notice(self, lost: "Explanation") -> Panel:
        from ..drawing.explanation import explain  # loaded with the coach

        words = " ".join((f"{explain(*lost.facts[1:]).headline}.", _("You can play on for points.")))
        notice = Panel(lost.headline, words, why=why_of(lost), footer=self.ways_on(), folded=MARK_COLOURS)
        # Its reason is about the position that was looked at, so it waits for the next look after a move.
        if self._looked_at is self._game.position:
            notice.marks, notice.arrows = lost.marks, lost.arrows
        return notice


class ChallengeEnding(Ending):
    """A review judges by the win, so none is offered."""

    challenge: Challenge

    def __init__(self, board: "Board", game: Game, challenge: Challenge) -> None:
        self.challenge = challenge
        super().__init__(board, game)

    @property
    def status(self) -> Status:
        return self.challenge.status(self._game)

    def subtitle(self) -> str:
        done, total = self._count()
        return _("Challenge: {done} of {total}", done=done, total=total)

    def progress(self) -> Panel:
        return Panel(self.subtitle(), headline=self.challenge.title, progress=self._count(), closable=False)

    def panel(self) -> Panel | None:
        end = partial(Panel, text=self.challenge.title, progress=self._count(), footer=self.ways_on())
        if (status := self.status) is not Status.PLAYING:
            met = status is Status.WON
            title = _("Challenge met!") if met else _("The game is over, and the challenge is not met")
            return end(title, figures=self._figures(), tone="good" if met else "bad", closable=False)
        if self.lost is None or not self._tells_lost():
            return None
        title = (
            _("The challenge can no longer be met") if self._game.moves else _("The challenge cannot be met")
        )
        return end(title, note=_(PEEKS), tone="bad")

    def _count(self) -> tuple[int, int]:
        total = self.challenge.count or self.challenge.score or 0
        return total - self.challenge.to_go(self._game), total

    def _ways_back(self) -> list[Button]:
        return self._again()

    def _has_news(self) -> bool:
        return self.status is Status.PLAYING and self.lost is None and self._tells_lost()

    def _proof_of_loss(self) -> Solution | None:
        found = solve(self._game, challenge=self.challenge, budget=_LOOKING_BUDGET)
        return found if found.winnable is False else None
