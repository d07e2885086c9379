"""How far each player of a class has got with each lesson and puzzle."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ..drawing.markup import Html, html_table, paragraph
from ..engine.errors import counted
from ..exports import to_csv
from ..extras import import_extra
from ..language import N_, _
from ..lessons import catalogue
from ..lessons.progress import Progress
from ..profile.profile import Profile, progress_in, tries_in
from ..reading.files import FilePath
from .batch import Batch
from .overview import about_the_files, by_player, help_and_unfinished

if TYPE_CHECKING:
    from pandas import DataFrame

#: More puzzles than this, of those that only one player did, share a column of the table.
_OWN_PUZZLES = 4
#: So many columns fit a page. More go on in another table.
_BAND = 8
_NOTHING_BEGUN = N_("Nobody has begun a lesson or a puzzle yet.")
_PUZZLE = re.compile(r"puzzle-(\d+)-.+")


class Grade(NamedTuple):
    """One player's work on one lesson or puzzle. The last four are about the player, and the same in each."""

    player: str
    lesson: str
    begun: bool = False
    finished: bool = False
    exercises: int = 0
    #: An exercise whose answer was shown is answered, but was not right the first time.
    answered: int = 0
    right_first_time: int = 0
    games: int = 0
    helped_games: int = 0
    unfinished_games: int = 0
    unread_files: int = 0


class Gradebook:
    """A table of players by lessons and puzzles. `failures` maps each file that could not be read to why."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self.failures = batch, batch.failures
        self.players = list(batch.players)
        work = {player: _work_of(player, batch) for player in self.players}
        sizes: dict[str, int] = {}
        for grade in (grade for grades in work.values() for grade in grades.values()):
            sizes[grade.lesson] = max(sizes.get(grade.lesson, 0), grade.exercises)
        #: The names of all that anyone has begun: the course in its order, other lessons, then puzzles.
        self.lessons = sorted(sizes, key=_order)
        self.rows: list[Grade] = []
        games, unread = by_player(batch.games, self.players), Counter(map(batch.owners.get, self.failures))
        for player, grades in work.items():
            about = (len(games[player]), *help_and_unfinished(games[player]), unread[player])
            for name in self.lessons or [""]:
                grade = grades.get(name, Grade(player, name))
                size = grade.exercises if grade.finished and grade.exercises else sizes.get(name, 0)
                self.rows.append(Grade._make([*grade._replace(exercises=size)[: -len(about)], *about]))

    def to_pandas(self) -> "DataFrame":
        """A row for each player and lesson or puzzle."""
        frame: DataFrame = import_extra("pandas", extra="pandas", needed_by="to_pandas()").DataFrame(
            self.rows, columns=Grade._fields
        )
        return frame

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """The rows of `to_pandas` as CSV: written to `path`, or else returned as text."""
        return to_csv(Grade._fields, self.rows, path)

    def table(self) -> str:
        """The players by the lessons, as HTML."""
        if not self.players:
            return paragraph(_("No file has been handed in yet."))
        grades: dict[str, dict[str, Grade]] = {}
        for grade in self.rows:
            grades.setdefault(grade.player, {})[grade.lesson] = grade
        header = (
            _("Player"),
            _("Lessons and puzzles finished"),
            _("Games"),
            _("Games with help"),
            _("Games unfinished"),
        )
        totals = [_totals(list(own.values())) for own in grades.values()]
        key = _("Each cell has the exercises that were right the first time, out of all. ✓ means finished.")
        parts = [html_table(header, totals), paragraph(key if self.lessons else _(_NOTHING_BEGUN))]
        columns = self._columns()
        for first in range(0, len(columns), _BAND):
            band = columns[first : first + _BAND]
            rows = [
                (player, *(_cell([own[name] for name in names]) for _heading, names in band))
                for player, own in grades.items()
            ]
            parts.append(html_table((_("Player"), *(title for title, _names in band)), rows))
        return "".join(parts)

    def _columns(self) -> list[tuple[str, list[str]]]:
        """Each column's title, and the lessons in it."""
        takers = Counter(grade.lesson for grade in self.rows if grade.begun)
        own = [name for name in self.lessons if _PUZZLE.fullmatch(name) and takers[name] == 1]
        shown = [name for name in self.lessons if name not in own or len(own) <= _OWN_PUZZLES]
        columns = [(title, [name]) for title, name in zip(_titles(shown), shown, strict=True)]
        return columns + [(_("Other puzzles"), own)] * (len(own) > _OWN_PUZZLES)

    def __repr__(self) -> str:
        return f"<Gradebook: {counted(len(self.players), 'player')}, {counted(len(self.lessons), 'lesson')}>"

    def _repr_html_(self) -> str:
        return self.table() + about_the_files(self._batch.folders, self.failures)


def gradebook(folder: FilePath | Profile | Iterable[FilePath | Profile]) -> Gradebook:
    """The lessons and puzzles of a class, from a folder of their profiles. It changes no file.

    Each file is a player, and so is each folder of files. Only the first answer to an exercise is marked,
    however often its lesson was started again.

    >>> gradebook([]).to_csv().split(",")[:7]
    ['player', 'lesson', 'begun', 'finished', 'exercises', 'answered', 'right_first_time']
    """
    return Gradebook(Batch(folder))


def _work_of(player: str, batch: Batch) -> dict[str, Grade]:
    rows = batch.players[player]
    firsts = {key: tries[0][1] for key, tries in tries_in(rows).items()}
    return {name: _grade(player, name, progress, firsts) for name, progress in progress_in(rows).items()}


def _grade(player: str, name: str, progress: Progress, firsts: Mapping[str, bool]) -> Grade:
    keys: list[str] | None = None
    results: dict[str, bool] = {}
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):  # a stranger's file
        place = json.loads(progress.place)
        results = {key: right is True for key, right in place["results"].items()}
        keys = [str(key) for key in place["exercises"]]
    size = len(keys or ())
    if keys is None:  # format 1 did not list them
        keys = list(progress.answered | results.keys())
        size = len(keys) if progress.finished and keys else max(len(keys), _built_in_size(name))
    tried = [key for key in keys if key in results or key in progress.answered]
    right = sum(firsts.get(key, results.get(key, False)) for key in tried)
    return Grade(
        player, name, True, progress.finished, size, sum(k in progress.answered for k in keys), right
    )


def _built_in_size(name: str) -> int:
    if name in catalogue.names():
        return sum(step.kind == "ask" for step in catalogue.get(name).steps)
    return 2 if _PUZZLE.fullmatch(name) else 0  # to find the move, and to finish


def _order(name: str) -> tuple[int, int, str]:
    if name in (course := catalogue.names()):
        return 0, course.index(name), name
    return (2, int(found[1][:20]), name) if (found := _PUZZLE.fullmatch(name)) else (1, 0, name)


def _titles(names: list[str]) -> list[str]:
    """A profile has only a lesson's name, so that stands for a teacher's own, or where titles are alike."""
    titles = [_title(name) for name in names]
    return [title if titles.count(title) == 1 else name for name, title in zip(names, titles, strict=True)]


def _title(name: str) -> str:
    if found := _PUZZLE.fullmatch(name):
        return _("Puzzle {number}", number=found[1])
    return catalogue.get(name).title if name in catalogue.names() else name


def _totals(grades: list[Grade]) -> tuple[object, ...]:
    first = grades[0]
    name = (
        _("{player} (a file could not be read)", player=first.player) if first.unread_files else first.player
    )
    return name, sum(g.finished for g in grades), first.games, first.helped_games, first.unfinished_games


def _cell(grades: list[Grade]) -> Html:
    if not (grades := [grade for grade in grades if grade.begun]):
        return Html("–")
    right, size = sum(grade.right_first_time for grade in grades), sum(grade.exercises for grade in grades)
    finished = all(grade.finished for grade in grades)
    words = " ".join([f"{right}/{size}"] * bool(size) + ["✓"] * finished) or "…"
    said, colour = (_("Finished"), "#2f9e6e33") if finished else (_("Unfinished"), "#e0a52633")
    look = f"white-space:nowrap;padding:.15em .4em;border-radius:4px;background:{colour}"
    return Html(f'<span style="{look}" title="{escape(said)}">{words}</span>')
