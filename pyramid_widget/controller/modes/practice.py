"""Practising one's own mistakes on the board, and taking their lesson. The player's game waits meanwhile."""

from dataclasses import replace
from functools import partial

from ...analysis.tips import SKILLS
from ...drawing.markup import Html
from ...language import N_, _, ngettext
from ...profile.learner import Learner
from ...profile.played import PlayedGame
from ...profile.profile import Profile
from ...reports.charts import accuracy_chart
from ...reports.latest_games import LatestGames
from ...reports.reviewed_game import FEWEST_GAMES, has_enough_games, typical_mistake
from ...reports.turning_points import ROUND, TITLE, growing_round
from ..snapshot import Button, Heading, Panel, Timer
from .learning import Learning
from .mode import Mode

_MISTAKES_TITLE = N_("Practise my mistakes")


class PracticeMenu:
    """Starts exercises and lessons on a board. The mode `playing` keeps the player's game meanwhile."""

    def __init__(self, playing: Mode, profile: Profile | None, games: list[PlayedGame]) -> None:
        self._playing = playing
        self._profile = profile
        self._latest = LatestGames(games, profile)

    def add_findings(self, sheet: Panel) -> None:
        """Put the accuracy and the typical mistake on the record's sheet, or a timer that works them out."""
        latest = self._latest
        if not latest.is_done:
            sheet.text = _("Looking through your games…")
            sheet.progress = len(latest.graded), latest.total
            sheet.timer = Timer(0, latest.work)
            return
        sheet.html = Html(accuracy_chart(latest.graded) + sheet.html)
        typical = typical_mistake(latest.graded)
        if typical:
            skill = SKILLS[typical.tip]
            how_often = _(
                "The tip “{tip}” would have helped in {count} of {games} recent games.",
                tip=skill.title,
                count=typical.games,
                games=latest.total,
            )
            sheet.headline = _("Your typical mistake")
            sheet.text = f"{how_often} {skill.statement}"
            sheet.footer = [
                Button("lesson", _("Take the lesson"), partial(self.study, typical.tip), once=True),
                Button(
                    "practise", _("Practise it"), partial(self.practise, typical.tip), primary=True, once=True
                ),
            ]
        elif not has_enough_games(latest.graded):
            sheet.text = _(
                "After {count} games with key decisions, your typical mistake shows here if you have one.",
                count=FEWEST_GAMES,
            )

    def practise(self, tip: str | None = None) -> None:
        """Grade the player's games, a little at each tick, and then set the exercises: all, or one tip's."""
        latest, playing = self._latest, self._playing

        def work() -> None:
            if not latest.is_done:
                latest.work()
                return
            lesson = latest.lesson(tip)
            if lesson:
                playing.host.enter(PractisingMistakes(playing, Learner(lesson, self._profile)))
            else:
                playing.show_note(nothing_found)

        def searching() -> Panel:
            text, progress = _("Looking through your games…"), (len(latest.graded), max(latest.total, 1))
            return Panel(_(_MISTAKES_TITLE), text, progress=progress, timer=Timer(0, work))

        def nothing_found() -> Panel:
            text = _("There is no mistake to practise yet. Play a few games first.")
            return _closing_panel(playing, _(_MISTAKES_TITLE), text)

        playing.show_note(searching)

    def practise_turning_points(self) -> None:
        """Play and grade hard deals, a little at each tick, until they have given a round of exercises."""
        playing = self._playing
        search = growing_round(ROUND, playing.game.rules)
        lesson = next(search)

        def work() -> None:
            if next(search, None) is not None:
                return
            if lesson.steps:
                playing.host.enter(PractisingTurningPoints(playing, Learner(lesson, None)))
            else:
                playing.show_note(nothing_found)

        def searching() -> Panel:
            text = _("Looking for positions in which a careful player goes wrong…")
            return Panel(_(TITLE), text, progress=(len(lesson.steps), ROUND), timer=Timer(0, work))

        def nothing_found() -> Panel:
            return _closing_panel(playing, _(TITLE), _("None was found under these rules."))

        playing.show_note(searching)

    def study(self, tip: str) -> None:
        """Take a tip's lesson: from where it was left or, if it is finished, from its start."""
        learner = Learner(tip, self._profile)
        learner.open(tip)
        self._playing.show_note(None)
        self._playing.host.enter(Studying(self._playing, learner))


class Studying(Learning):
    """A lesson on a board. Closing it goes back to the game that `playing` has."""

    def __init__(self, playing: Mode, learner: Learner) -> None:
        super().__init__(playing.host, learner.player, self._finish)
        self._playing = playing
        self._learner = learner
        learner.on_change = self.after_move

    def save(self) -> None:
        self._learner.keep()

    def close(self, panel: Panel | None) -> None:
        if self.note:
            self.note = None
        else:
            self._playing.show_note(None)

    def _step_panel(self) -> Panel:
        return replace(super()._step_panel(), closable=True)

    def _finish(self) -> None:
        self._playing.show_note(None)


class _Practising(Studying):
    """A round of exercises, which ends with its score."""

    def heading(self) -> Heading:
        return Heading(_("Practice"), self.game.rules.label)

    def _finish(self) -> None:
        self._playing.show_note(self._score_panel)

    def _score_panel(self) -> Panel:
        raise NotImplementedError

    def _score(self) -> str:
        return ngettext(
            "You solved {solved} of {count} exercise at the first try.",
            "You solved {solved} of {count} exercises at the first try.",
            len(self.player.lesson.steps),
            solved=sum(self.player.marksheet.results.values()),
        )


class PractisingMistakes(_Practising):
    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        return _("Mistake {number} of {total}", number=number, total=total)

    def _score_panel(self) -> Panel:
        solved = self.player.marksheet.results.values()
        sentences = [self._score()]
        if self._learner.profile and not all(solved):
            sentences.append(_("Those that you missed come back first next time."))
        if self._learner.profile and any(solved):
            sentences.append(_("Those that you solved come back another day."))
        return _closing_panel(self._playing, _(_MISTAKES_TITLE), " ".join(sentences))


class PractisingTurningPoints(_Practising):
    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        return _("Turning point {number} of {total}", number=number, total=total)

    def _score_panel(self) -> Panel:
        return _closing_panel(self._playing, _(TITLE), self._score())


def _closing_panel(playing: Mode, title: str, text: str) -> Panel:
    """Return a panel whose only button goes back to the player's game."""
    leave = Button("leave", _("Back to my game"), partial(playing.show_note, None), primary=True, once=True)
    return Panel(title, text, footer=[leave])
