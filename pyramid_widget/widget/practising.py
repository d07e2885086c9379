"""Practice on the board itself. The player's own game waits meanwhile."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..engine.errors import counted
from ..lessons import Player
from ..lessons.learner import Learner
from ..profile.played import PlayedGames
from ..profile.practice import Mistakes
from .lesson_panel import LessonPanel
from .panel import Activity, Button, Panel

if TYPE_CHECKING:
    from ..profile.profile import Profile

#: Seconds of reviewing between two answers to the browser.
_SLICE = 0.2
_TITLE = "Practise my mistakes"


class Practising(Activity):
    """It reviews the games a few at each tick, then sets the exercises, then says how they went."""

    def __init__(
        self,
        games: PlayedGames,
        profile: "Profile | None",
        swapped: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        self._profile, self._swapped, self._leave = profile, swapped, leave
        self._mistakes = Mistakes(games, profile)
        self._learner: Learner | None = None
        self._steps: LessonPanel | None = None
        self._last_word: Panel | None = None

    def panel(self) -> Panel:
        if self._last_word:
            return self._last_word
        if self._steps and self._learner:
            player = self._learner.player
            title = f"Mistake {player.index + 1} of {len(player.lesson.steps)}"
            return replace(self._steps.panel(), title=title, closable=True)
        done, total = self._mistakes.done, self._mistakes.total
        return Panel(_TITLE, "Looking through your games…", progress=(done, max(total, 1)), delay=0)

    def tick(self) -> None:
        if self._steps:
            self._steps.tick()
        elif self._mistakes.done < self._mistakes.total:
            self._mistakes.work(_SLICE)
        else:
            self._set_exercises()

    def _set_exercises(self) -> None:
        if not (lesson := self._mistakes.lesson()):
            self._end("There is no mistake to practise yet. Play some games, then come back.")
            return
        self._learner = Learner(lesson, self._profile)
        player = self._learner.player
        player.on_change, self._steps = self._follow, LessonPanel(player, lambda: self._finish(player))
        self._follow(player)

    def _follow(self, player: Player) -> None:
        assert self._learner
        self._learner.keep()
        if self.game is not player.game:
            self.game = player.game
            self._swapped()

    def _finish(self, player: Player) -> None:
        solved, count = sum(player.results.values()), len(player.lesson.steps)
        words = f"You solved {solved} of {counted(count, 'exercise')} at the first try."
        if self._profile:
            words += " Those that you missed come back first next time." * (solved < len(player.results))
            words += " Those that you solved come back another day." * bool(solved)
        self._end(words)

    def _end(self, words: str) -> None:
        self._last_word = Panel(
            _TITLE, words, footer=[Button("leave", "Back to my game", self._leave, True, once=True)]
        )
        self._steps = self.game = None
        self._swapped()
