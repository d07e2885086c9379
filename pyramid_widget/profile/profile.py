"""A player's profile."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, counted
from ..language import _
from ..reading.files import FilePath, file_path
from .played import PlayedGames, read_game, stored_games
from .record import Record
from .rows import Row, Rows, fault, new_id
from .shared import Shared
from .store import FOREIGN, Store

if TYPE_CHECKING:
    from ..lessons.progress import Progress

#: A merge of fewer games takes under a second, and shows no progress bar.
_MANY_GAMES = 200
_shared = WeakValueDictionary[Path, Shared]()


class Profile:
    """One file that keeps a player's games, progress and options. It is made if it is not there.

    Boards and tutorials that are given it write to it as things happen.
    """

    def __init__(self, path: FilePath) -> None:
        file = file_path(path).resolve()
        self._shared = _shared.setdefault(file, Shared())
        self._store = Store(file, self._shared.tell)
        if self._store.is_new:
            if not file.parent.is_dir():
                raise PyramidError(f"Cannot make {path}: there is no such folder. Check the path.")
            self._store.save()

    @property
    def games(self) -> PlayedGames:
        """Every game in which a move was played, oldest first."""
        return PlayedGames.of(self._store)

    @property
    def record(self) -> Record:
        """Games played and won, by rule set: `profile.record["medium"].alone.won`."""
        return Record(self.games)

    @property
    def options(self) -> dict[str, bool]:
        """The switches that the player has set."""
        return self._store.values("option")

    @property
    def progress(self) -> Mapping[str, "Progress"]:
        """How far each lesson and puzzle has got, by name. The one last worked on is last."""
        return progress_in(self._store)

    @property
    def tries(self) -> dict[str, list[tuple[int, bool]]]:
        """By each exercise's key, when it was tried and whether it was solved, oldest first."""
        return tries_in(self._store)

    @property
    def trouble(self) -> str | None:
        """Why the last change could not be saved; None if it was."""
        if not (error := self._store.trouble):
            return None
        if not hasattr(error, "words"):
            return str(error)
        return " ".join([error.words(), _("You can play on, and it will be saved once that is put right.")])

    @property
    def revision(self) -> int:
        """It grows whenever this object changes the file."""
        return self._store.revision

    @property
    def merges(self) -> int:
        """It grows whenever a merge in this process changes the file, unless it was told not to `resume`."""
        return self._shared.resumes

    def merge(self, other: "Profile | FilePath", *, resume: bool = True) -> int:
        """Take in what another profile has and this one lacks, and say how many games that brought.

        A game in progress there becomes the one on the table here, unless `resume` is false.
        """
        theirs = (other if isinstance(other, Profile) else handed_in(other))._store
        theirs.check()
        mine = {row.key: row for row in self._store.all_rows()}
        # Reviews are work saved, and another's are not taken on trust.
        rows = [row for row in theirs.all_rows() if row.kind != "review"]
        rows = [row for row in rows if row.key not in mine or row > mine[row.key]]
        _vet(rows, theirs)
        new = {row.name for row in rows if row.kind == "game"}
        if resume and not new:  # what is on the tables here changes only with games that arrive
            rows = [row for row in rows if row.kind != "shelf" or row.key not in mine]
        if not rows:
            return 0
        arrivals = _in_progress(theirs, new) if resume else {}
        for place, id in arrivals.items():
            ids = [i for store in (self._store, theirs) for i in store.values("shelf", place).get(place, ())]
            row = Row.of("shelf", place, [*(i for i in dict.fromkeys(ids) if i != id), id])
            rows.append(row.after(mine.get(row.key)).after(theirs.held(row.key)))
        before = len(self.games)
        self._shared.merges += 1
        self._shared.resumes += resume
        self._shared.revision += 1
        self._shared.arrivals |= {place: (self._shared.merges, id) for place, id in arrivals.items()}
        self._store.take(rows)
        return len(self.games) - before

    def to_bytes(self) -> bytes:
        """A whole copy of the file, with any change that could not be saved."""
        return self._store.to_bytes()

    def observe(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each merge or write to this file in this process. It is held weakly."""
        self._shared.observe(callback)

    def unobserve(self, callback: Callable[[], object]) -> None:
        self._shared.unobserve(callback)

    # What boards, tutorials and pages write. None of it raises for a bad disk: see `trouble`.

    def keep_option(self, name: str, value: bool) -> None:
        self._store.save(Row.of("option", name, bool(value)))

    def keep_progress(self, name: str, progress: "Progress", *, replace: bool = True) -> None:
        """Add to a lesson's answers, and that it is finished.

        Its place is replaced, unless the new one is empty or `replace` is false.
        """
        rows = [Row.of("answered", name, True, part=step) for step in progress.answered]
        rows += [Row.of("finished", name, True)] * progress.finished
        kept = self._store.values("lesson", name).get(name)
        if not kept or (replace and progress.place):
            rows.append(Row.of("lesson", name, progress.place))
        self._store.save(*rows)

    def add_attempt(self, step: str, solved: bool) -> None:
        """Note how an exercise went. Practice is scheduled by it."""
        self._store.save(Row.of("tried", step, bool(solved), part=new_id()))

    def bookmark(self, place: str) -> str:
        """The text last kept for a place, or none."""
        return str(self._store.values("bookmark", place).get(place, ""))

    def keep_bookmark(self, place: str, text: str) -> None:
        self._store.save(Row.of("bookmark", place, str(text)))

    def __repr__(self) -> str:
        return f"<Profile: {self._store.name}, {counted(len(self.games), 'game')}>"

    def _repr_html_(self) -> str:
        games, finished = self.games, len(self._store.values("finished"))
        summary = _("Games stored: {games}. Lessons finished: {lessons}.", games=len(games), lessons=finished)
        lead = paragraph(f"{summary} {self.trouble or ''}", f"{self._store.name}:")
        return lead + Record(games)._repr_html_()


def progress_in(rows: Rows) -> dict[str, "Progress"]:
    from ..lessons.progress import Progress  # a board starts faster without the lessons

    finished, answered = rows.values("finished"), dict[str, set[str]]()
    for row in rows.rows("answered"):
        answered.setdefault(row.name, set()).add(row.part)
    return {
        name: Progress(name in finished, frozenset(answered.get(name, ())), place)
        for name, place in rows.values("lesson").items()
    }


def tries_in(rows: Rows) -> dict[str, list[tuple[int, bool]]]:
    tries: dict[str, list[tuple[int, bool]]] = {}
    for row in rows.rows("tried"):
        tries.setdefault(row.name, []).append((row.at, rows.value(row)))
    return tries


def handed_in(path: FilePath) -> Profile:
    """A profile that must be there already."""
    file = file_path(path)
    if not file.exists():
        raise PyramidError(f"There is no file {file}. Check the path.")
    if not file.stat().st_size:
        raise fault(FOREIGN, file=file.name)
    return Profile(file)


def _vet(rows: list[Row], theirs: Store) -> None:
    """Refuse a row that is not what its kind holds, and a game whose moves cannot be played."""
    for row in rows:
        theirs.value(row)
    games = [read_game(row, theirs) for row in rows if row.kind == "game"]
    if len(games) < _MANY_GAMES:
        for played in games:
            played.load()
        return
    from ..lab.workers import progress_bar  # a page starts faster without it

    with progress_bar(_("Merging"), len(games), True, _("games")) as bar:
        for played in games:
            played.load()
            bar.update()


def _in_progress(theirs: Store, new: set[str]) -> dict[str, str]:
    """For each of their places, the game that is being played there, if it is among the new ones."""
    on_tables = {place: id for place, ids in theirs.values("shelf").items() for id in ids[-1:] if id in new}
    return {
        place: id
        for place, id in on_tables.items()
        if any(played.moves and not played.over for played in stored_games(theirs, id=id))
    }
