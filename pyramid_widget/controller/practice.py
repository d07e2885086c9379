"""Practising one's own mistakes on the board, and taking their lesson. The player's game waits meanwhile."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..language import N_, _, ngettext
from ..lessons import Player
from ..lessons.learner import Learner
from ..reports.practice import Mistakes
from ..reports.turning_points import ROUND, TITLE, growing_round
from .learning import Learning
from .snapshot import Button, Heading, Panel, Timer

if TYPE_CHECKING:
    from .board import Board


def practise(board: "Board", tip: str | None = None) -> None:
    """Review the player's games, a few at each tick, and then set the exercises: all, or one tip's."""
    mistakes = Mistakes(board.history.not_won(board.history.games), board.profile)

    def work() -> None:
        if mistakes.done < mistakes.total:
            mistakes.work()
        elif lesson := mistakes.lesson(tip):
            board.enter(Practising(board, Learner(lesson, board.profile)))
        else:
            board.playing.tell(
                lambda: _last_word(board, _("There is no mistake to practise yet. Play a few games first."))
            )

    def searching() -> Panel:
        title, progress = _("Practise my mistakes"), (mistakes.done, max(mistakes.total, 1))
        return Panel(title, _("Looking through your games…"), progress=progress, timer=Timer(0, work))

    board.playing.tell(searching)


def practise_turning_points(board: "Board") -> None:
    """Play and review hard deals, one at each tick, until they have given a round of exercises."""
    search = growing_round(ROUND, board.game.rules)
    lesson = next(search)

    def work() -> None:
        if next(search, None) is not None:
            return
        if lesson.steps:
            board.enter(TurningPoints(board, Learner(lesson, None)))
        else:
            board.playing.tell(lambda: _last_word(board, _("None was found under these rules."), TITLE))

    def searching() -> Panel:
        words = _("Looking for positions in which a careful player goes wrong…")
        return Panel(_(TITLE), words, progress=(len(lesson.steps), ROUND), timer=Timer(0, work))

    board.playing.tell(searching)


def study(board: "Board", name: str) -> None:
    """Take a tip's lesson, from where it was left."""
    learner = Learner(name, board.profile)
    learner.open(name, lambda player: None)
    board.playing.tell(None)
    board.enter(Studying(board, learner))


class Studying(Learning):
    """A lesson on a board. Closing it goes back to the game."""

    def __init__(self, board: "Board", learner: Learner) -> None:
        self._board, self._learner = board, learner
        super().__init__(board, learner.player, self._finish)
        self.player.on_change = self._changed

    def save(self) -> None:
        self._learner.keep()

    def close(self, panel: Panel | None) -> None:
        if self.note:
            self.note = None
        else:
            self._board.playing.tell(None)

    def _step(self) -> Panel:
        return replace(super()._step(), closable=True)

    def _changed(self, player: Player) -> None:
        with self._board.changing():
            self.moved()

    def _finish(self) -> None:
        self._board.playing.tell(None)


class Practising(Studying):
    def heading(self) -> Heading:
        return Heading(_("Practice"), self.game.rules.title)

    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        return _("Mistake {number} of {total}", number=number, total=total)

    def _finish(self) -> None:
        results, words = self.player.results, [self._outcome()]
        if self._board.profile:
            words += [_("Those that you missed come back first next time.")] * (not all(results.values()))
            words += [_("Those that you solved come back another day.")] * any(results.values())
        self._board.playing.tell(partial(_last_word, self._board, " ".join(words)))

    def _outcome(self) -> str:
        return ngettext(
            "You solved {solved} of {count} exercise at the first try.",
            "You solved {solved} of {count} exercises at the first try.",
            len(self.player.lesson.steps),
            solved=sum(self.player.results.values()),
        )


class TurningPoints(Practising):
    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        return _("Turning point {number} of {total}", number=number, total=total)

    def _finish(self) -> None:
        self._board.playing.tell(partial(_last_word, self._board, self._outcome(), TITLE))


def _last_word(board: "Board", words: str, title: str = N_("Practise my mistakes")) -> Panel:
    leave = Button("leave", _("Back to my game"), partial(board.playing.tell, None), primary=True, once=True)
    return Panel(_(title), words, footer=[leave])
