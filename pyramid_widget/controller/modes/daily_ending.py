"""How a game at the day's deal ends: with its accuracy, the days in a row, and a line to share."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from time import monotonic
from typing import TYPE_CHECKING

from ...engine import days
from ...engine.deals import chosen_for, name_under
from ...engine.game import Game
from ...engine.position import Status
from ...language import _, long_date, ngettext, number, percent
from ...profile.history import History
from ...profile.played import PlayedGame, kind_title
from ..options import Options
from ..snapshot import Button, Panel, Share, Timer
from .endings import Ending, NextSteps

if TYPE_CHECKING:
    from ...reports.reviewed_game import GradedGame

#: One tick begins no new piece of work after so many seconds.
_SECONDS_A_TICK = 0.05


class _Summary:
    """The days in a row and the accuracy of a game that is won or lost. It is graded a little at a time."""

    def __init__(self, game: Game, history: History) -> None:
        from ...reports.reviewer import Reviewer  # late: the site's board starts sooner without the reports

        self.moves = game.moves
        self.days_in_a_row = history.record.days_in_a_row
        self.graded: GradedGame | None = None
        played = PlayedGame.from_game(game)
        self._steps: Iterator[GradedGame | None] = Reviewer(history.rows).grade_in_steps(played)

    def work(self) -> None:
        """Grade a little more."""
        end = monotonic() + _SECONDS_A_TICK
        for graded in self._steps:
            self.graded = graded
            if monotonic() >= end:
                return


class DailyEnding(Ending):
    """The `Ending` of the deal of a `day`. On the site, `site_query` gives a game's query."""

    def __init__(
        self,
        game: Game,
        options: Options,
        history: History,
        steps: NextSteps,
        day: date,
        site_query: Callable[[Game], str] | None,
    ) -> None:
        super().__init__(game, options, history, steps)
        self._day = day
        self._site_query = site_query
        self._summary: _Summary | None = None

    def subtitle(self) -> str:
        of_day = chosen_for(self._game.deal)
        return _("Level {number}", number=of_day.level) if of_day else ""

    def timer(self) -> Timer | None:
        if super().panel():
            summary = self._present_summary()
            if summary is None:
                return Timer(0, self._begin_summary)
            if summary.graded is None:
                return Timer(0, summary.work)
        return super().timer()

    def panel(self) -> Panel | None:
        panel = super().panel()
        if panel is None:
            return None
        summary = self._present_summary()
        graded = summary.graded if summary else None
        panel.figures = [
            (_("Accuracy"), _accuracy_figure(graded)),
            (_("Days in a row"), number(summary.days_in_a_row) if summary else "…"),
            (_("Moves"), number(len(self._game.moves))),
        ]
        panel.note = self._note(graded)
        if panel.footer:
            *look_back, another = [replace(button, primary=False) for button in panel.footer]
            # The browser copies by itself, since some allow that only during the click.
            share = Button("share", _("Copy result"), lambda: None, primary=True, enabled=bool(graded))
            panel.footer = [*look_back, share, another]
            panel.share = self._share(graded) if graded else None
        return panel

    def _has_something_to_check(self) -> bool:
        """Return whether the game may be lost. The shortest win is not shown, so it is not looked for."""
        return self._game.status is Status.PLAYING and super()._has_something_to_check()

    def _present_summary(self) -> _Summary | None:
        """Return the summary, unless it is out of date. It stays while a lost game is played on."""
        summary, moves = self._summary, self._game.moves
        if summary is None:
            return None
        compared = moves if self._game.outcome else moves[: len(summary.moves)]
        return summary if compared == summary.moves else None

    def _begin_summary(self) -> None:
        self._summary = _Summary(self._game, self._history)

    def _note(self, graded: "GradedGame | None") -> str:
        if graded and graded.accuracy is None:
            return _("Accuracy counts key decisions, and this game had none.")
        if self._day < days.today():
            return _("A deal counts for the days in a row only if you begin it on its own day.")
        return _("There is a new deal each day. They get harder from Monday to Sunday.")

    def _share(self, graded: "GradedGame") -> Share:
        """Return the line to share. It names no card and no move."""
        game = self._game
        parts = [_("Pyramid Solitaire, {date}", date=long_date(self._day)), kind_title(game), self._result()]
        if graded.accuracy is not None:
            parts.append(_("Accuracy {share}", share=percent(graded.accuracy)))
        query = self._site_query(game) if self._site_query else ""
        if game.deal and not query:  # in a notebook, the way to the deal is a line of Python
            parts.append(f'Pyramid("{name_under(game.deal, game.rules)}", "{game.rules.text}")')
        return Share(" · ".join(parts), query)

    def _result(self) -> str:
        count = len(self._game.moves)
        if self._game.status is not Status.WON:
            return _("Lost")
        if self._history.present.helped or not self._history.present.has_own_move:
            return ngettext("Won with help in {count} move", "Won with help in {count} moves", count)
        return ngettext("Won in {count} move", "Won in {count} moves", count)


def _accuracy_figure(graded: "GradedGame | None") -> str:
    """Return the accuracy: dots while it is being worked out, and a dash if there was no key decision."""
    if graded is None:
        return "…"
    return "–" if graded.accuracy is None else percent(graded.accuracy)
