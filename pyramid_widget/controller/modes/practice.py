"""Practising one's own mistakes on the board, and taking their lesson. The player's game waits meanwhile."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ...language import N_, _, ngettext
from ...lessons import Player
from ...lessons.learner import Learner
from ...profile.played import PlayedGame
from ...reports.practice import Mistakes
from ...reports.turning_points import ROUND, TITLE, growing_round
from ..snapshot import Button, Heading, Panel, Timer
from .learning import Learning
from .mode import Mode

if TYPE_CHECKING:
    from ...profile.profile import Profile


class PracticeMenu:
    """The ways from a board's game, which `playing` has, into exercises and lessons."""

    def __init__(self, playing: Mode, profile: "Profile | None", not_won: list[PlayedGame]) -> None:
        self._playing = playing
        self._profile = profile
        self.mistakes = Mistakes(not_won, profile)

    def practise(self, tip: str | None = None) -> None:
        """Review the player's games, a few at each tick, and then set the exercises: all, or one tip's."""
        mistakes = self.mistakes
        playing = self._playing

        def work() -> None:
            if mistakes.done < mistakes.total:
                mistakes.work()
            elif lesson := mistakes.lesson(tip):
                playing.host.enter(Practising(playing, Learner(lesson, self._profile), self._profile))
            else:
                playing.show_note(
                    lambda: _last_word(
                        playing, _("There is no mistake to practise yet. Play a few games first.")
                    )
                )

        def searching() -> Panel:
            title, progress = _("Practise my mistakes"), (mistakes.done, max(mistakes.total, 1))
            return Panel(title, _("Looking through your games…"), progress=progress, timer=Timer(0, work))

        playing.show_note(searching)

    def practise_turning_points(self) -> None:
        """Play and review hard deals, one at each tick, until they have given a round of exercises."""
        playing = self._playing
        search = growing_round(ROUND, playing.game.rules)
        lesson = next(search)

        def work() -> None:
            if next(search, None) is not None:
                return
            if lesson.steps:
                playing.host.enter(TurningPoints(playing, Learner(lesson, None), None))
            else:
                playing.show_note(lambda: _last_word(playing, _("None was found under these rules."), TITLE))

        def searching() -> Panel:
            words = _("Looking for positions in which a careful player goes wrong…")
            return Panel(_(TITLE), words, progress=(len(lesson.steps), ROUND), timer=Timer(0, work))

        playing.show_note(searching)

    def study(self, tip: str) -> None:
        """Take a tip's lesson, from where it was left."""
        learner = Learner(tip, self._profile)
        learner.open(tip, lambda player: None)
        self._playing.show_note(None)
        self._playing.host.enter(Studying(self._playing, learner, self._profile))


class Studying(Learning):
    """A lesson on a board. Closing it goes back to the game."""

    def __init__(self, playing: Mode, learner: Learner, profile: "Profile | None") -> None:
        self._playing = playing
        self._learner = learner
        self._profile = profile
        super().__init__(playing.host, learner.player, self._finish)
        self.player.on_change = self._changed

    def save(self) -> None:
        self._learner.keep()

    def close(self, panel: Panel | None) -> None:
        if self.note:
            self.note = None
        else:
            self._playing.show_note(None)

    def _step(self) -> Panel:
        return replace(super()._step(), closable=True)

    def _changed(self, player: Player) -> None:
        self.after_move()

    def _finish(self) -> None:
        self._playing.show_note(None)


class Practising(Studying):
    def heading(self) -> Heading:
        return Heading(_("Practice"), self.game.rules.title)

    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        return _("Mistake {number} of {total}", number=number, total=total)

    def _finish(self) -> None:
        results, words = self.player.results, [self._outcome()]
        if self._profile:
            words += [_("Those that you missed come back first next time.")] * (not all(results.values()))
            words += [_("Those that you solved come back another day.")] * any(results.values())
        self._playing.show_note(partial(_last_word, self._playing, " ".join(words)))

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
        self._playing.show_note(partial(_last_word, self._playing, self._outcome(), TITLE))


def _last_word(playing: Mode, words: str, title: str = N_("Practise my mistakes")) -> Panel:
    leave = Button("leave", _("Back to my game"), partial(playing.show_note, None), primary=True, once=True)
    return Panel(_(title), words, footer=[leave])
