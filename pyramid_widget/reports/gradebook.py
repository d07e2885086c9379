"""How far each player of a class has got with each lesson and puzzle."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine.errors import counted
from ..engine.files import FilePath
from ..exports import local_separator, to_csv, to_pandas
from ..profile.profile import Profile
from .gradebook_rows import GradebookRow, gradebook_rows
from .handed_in import HandedIn
from .marks_table import marks_table

if TYPE_CHECKING:
    from pandas import DataFrame


class Gradebook:
    """A class's marks: a table of pupils by lessons and puzzles."""

    def __init__(self, handed_in: HandedIn) -> None:
        self._notes = handed_in.notes
        self._rows = gradebook_rows(handed_in)

    @property
    def rows(self) -> list[GradebookRow]:
        """A named tuple for each player and each lesson or puzzle. Its fields are the columns of `to_csv`."""
        return list(self._rows)

    @property
    def players(self) -> list[str]:
        """Everyone who handed in a profile or a saved game, in alphabetical order."""
        return [owner.name for owner in self._notes.owners]

    @property
    def lessons(self) -> list[str]:
        """The names of all that anyone has begun: the course in its order, other lessons, then puzzles."""
        return list(dict.fromkeys(row.lesson for row in self._rows if row.lesson))

    @property
    def failures(self) -> dict[str, str]:
        """Each file that could not be read, with the reason."""
        return dict(self._notes.failures)

    @property
    def notes(self) -> list[str]:
        """What was assumed about the files: which were taken as one player's, and which were passed over."""
        return self._notes.sentences()

    def to_pandas(self) -> "DataFrame":
        """Return a row for each player and each lesson or puzzle."""
        return to_pandas(GradebookRow._fields, self._rows)

    def to_csv(self, path: FilePath | None = None, *, separator: str | None = None) -> str | None:
        """Write the rows to `path` as CSV. With no path, return them as text.

        The separator is the one that Excel expects in the current language, unless you give another.
        """
        return to_csv(GradebookRow._fields, self._rows, path, separator or local_separator())

    def __repr__(self) -> str:
        size = f"{counted(len(self.players), 'player')}, {counted(len(self.lessons), 'lesson')}"
        return f"<Gradebook: {size}{self._notes.repr_ending()}>"

    def _repr_html_(self) -> str:
        return marks_table(self._rows) + self._notes.html()


def gradebook(folder: FilePath | Profile | Iterable[FilePath | Profile]) -> Gradebook:
    """Return the marks of a class, from a folder or a zip of their profiles. It changes no file.

    A player is known by the name in their profile, or else by the file's path. Only the first answer to an
    exercise is marked, however often its lesson was started again.

    >>> gradebook([]).to_csv().split(",")[:7]
    ['player', 'lesson', 'begun', 'finished', 'exercises', 'answered', 'right_first_time']
    """
    return Gradebook(HandedIn(folder))
