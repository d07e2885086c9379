"""Practising one's own mistakes on the board. The player's game waits meanwhile."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..language import _, ngettext
from ..lessons import Lesson, Player
from ..lessons.learner import Learner
from ..profile.practice import Mistakes
from .learning import Learning
from .snapshot import Button, Heading, Panel, Timer

if TYPE_CHECKING:
    from .board import Board

#: Seconds of reviewing between two answers to the browser.
_SLICE = 0.2


def practise(board: "Board") -> None:
    """Review the player's games, a few at each tick, and then set the exercises."""
    mistakes = Mistakes(board.history.games, board.profile)

    def work() -> None:
        if mistakes.done < mistakes.total:
            mistakes.work(_SLICE)
        elif lesson := mistakes.lesson():
            board.enter(Practising(board, lesson))
        else:
            board.playing.tell(
                lambda: _last_word(board, _("There is no mistake to practise yet. Play a few games first."))
            )

    def searching() -> Panel:
        title, progress = _("Practise my mistakes"), (mistakes.done, max(mistakes.total, 1))
        return Panel(title, _("Looking through your games…"), progress=progress, timer=Timer(0, work))

    board.playing.tell(searching)


class Practising(Learning):
    def __init__(self, board: "Board", lesson: Lesson) -> None:
        self._board, self._learner = board, Learner(lesson, board.profile)
        super().__init__(board, self._learner.player, self._finish)
        self.player.on_change = self._changed

    def heading(self) -> Heading:
        return Heading(_("Practice"), self.game.rules.title)

    def close(self, panel: Panel | None) -> None:
        if self.note:
            self.note = None
        else:
            self._board.playing.tell(None)

    def _step(self) -> Panel:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        title = _("Mistake {number} of {total}", number=number, total=total)
        return replace(super()._step(), title=title, closable=True)

    def _changed(self, player: Player) -> None:
        with self._board.changing():
            self.moved()
            self._learner.keep()

    def _finish(self) -> None:
        results, total = self.player.results, len(self.player.lesson.steps)
        solved = sum(results.values())
        words = [
            ngettext(
                "You solved {solved} of {count} exercise at the first try.",
                "You solved {solved} of {count} exercises at the first try.",
                total,
                solved=solved,
            )
        ]
        if self._board.profile:
            words += [_("Those that you missed come back first next time.")] * (solved < len(results))
            words += [_("Those that you solved come back another day.")] * bool(solved)
        self._board.playing.tell(partial(_last_word, self._board, " ".join(words)))


def _last_word(board: "Board", words: str) -> Panel:
    leave = Button("leave", _("Back to my game"), partial(board.playing.tell, None), primary=True, once=True)
    return Panel(_("Practise my mistakes"), words, footer=[leave])
