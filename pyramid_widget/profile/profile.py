"""A player's profile."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, counted
from ..engine.game import Game
from ..reading.files import FilePath, file_path
from .attempts import Attempt, Sitting, new_id
from .entries import Entries
from .record import Record
from .soundness import foreign
from .store import Store, draft
from .stored_games import StoredGame, game_row, saved_text, stored_games

if TYPE_CHECKING:
    from ..lessons.progress import Progress


class Profile:
    """One file that keeps a player's games, progress and options. It is made if it is not there.

    Boards and tutorials that are given it write to it as things happen.
    """

    def __init__(self, path: FilePath) -> None:
        self._store = Store(file_path(path).resolve())
        self._sittings: WeakValueDictionary[int, Sitting] = WeakValueDictionary()
        self._resumed: WeakKeyDictionary[Game, Attempt] = WeakKeyDictionary()
        if not self._store.check():
            if not self._store.path.parent.is_dir():
                raise PyramidError(f"Cannot make {path}: there is no such folder. Check the path.")
            self._store.write()

    @property
    def games(self) -> Entries:
        """Every game in which a move was played, oldest first."""
        return Entries.of(stored_games(self._store))

    @property
    def record(self) -> Record:
        on_table = {name for shelf in self._values("shelf").values() for name in shelf[-1:]}
        return Record(stored_games(self._store), on_table)

    @property
    def options(self) -> dict[str, bool]:
        """The switches that the player has set."""
        return self._values("option")

    @property
    def progress(self) -> Mapping[str, "Progress"]:
        """How far each lesson and puzzle has got, by name. The one last worked on is last."""
        from ..lessons.progress import Progress  # a board starts faster without the lessons

        finished, answered = self._values("finished"), dict[str, set[str]]()
        for row in self._store.rows("answered"):
            answered.setdefault(row.name, set()).add(row.part)
        return {
            name: Progress(name in finished, frozenset(answered.get(name, ())), place)
            for name, place in self._values("lesson").items()
        }

    @property
    def trouble(self) -> str | None:
        """Why the last change could not be saved; None if it was."""
        return self._store.trouble

    @property
    def revision(self) -> int:
        """It grows whenever this object changes the file."""
        return self._store.revision

    def merge(self, other: "Profile | FilePath") -> int:
        """Take in what another profile has and this one lacks, and say how many games that brought."""
        theirs = (other if isinstance(other, Profile) else handed_in(other))._store
        theirs.check()
        mine = {row.key: row for row in self._store.all_rows()}
        # Reviews are work saved, and another's are not taken on trust.
        rows = [row for row in theirs.all_rows() if row.kind != "review"]
        rows = [row for row in rows if row.key not in mine or row > mine[row.key]]
        for row in rows:
            theirs.value(row)
            if row.kind == "game":
                StoredGame(row, theirs)()
        if not rows:
            return 0
        before = len(self.games)
        self._store.take(rows)
        return len(self.games) - before

    def to_bytes(self) -> bytes:
        """The whole file, with any change that could not be saved."""
        return self._store.to_bytes()

    # What boards, tutorials and pages write. None of it raises for a bad disk: see `trouble`.

    def keep_option(self, name: str, value: bool) -> None:
        self._store.write([draft("option", name, bool(value))])

    def keep_progress(self, name: str, progress: "Progress") -> None:
        """A lesson's place is replaced; its answered steps, and that it is finished, are only added to."""
        rows = [draft("answered", name, True, part=step) for step in progress.answered]
        rows += [draft("finished", name, True)] * progress.finished
        self._store.write([*rows, draft("lesson", name, progress.place)])

    def add_attempt(self, step: str, solved: bool) -> None:
        """Note how an exercise went. Practice is scheduled by it."""
        self._store.write([draft("tried", step, bool(solved), part=new_id())])

    def bookmark(self, place: str) -> str:
        """The text last kept for a place, or none."""
        return str(self._values("bookmark", place).get(place, ""))

    def keep_bookmark(self, place: str, text: str) -> None:
        self._store.write([draft("bookmark", place, str(text))])

    def _shelf(self, place: str) -> list[str]:
        """The ids of the games at a place. The last is on the table."""
        return list(self._values("shelf", place).get(place, ()))

    def _keep(self, sitting: Sitting, shelves: Mapping[str, Sequence[str]]) -> None:
        rows = [draft("shelf", place, ids) for place, ids in shelves.items()]
        if sitting.unsaved:
            try:
                rows.append(game_row(sitting.attempt, sitting.game))
            except PyramidError as error:  # too long a game
                self._store.trouble = str(error)
                return
            sitting.unsaved = False
        if rows:
            self._store.write(rows)

    def _unfinished(self, id: str) -> bool:
        return any(not attempt.ended for attempt in stored_games(self._store, id=id))

    def _resume(self, id: str) -> Game | None:
        """A stored game as it was last played."""
        if not (parts := stored_games(self._store, id=id)):
            return None
        attempt, load = parts.popitem()
        self._resumed[game := load()] = attempt
        return game

    def _sitting(self, game: Game) -> Sitting:
        """One for each Game, however many boards show it; and a game that is stored is not stored again."""
        if not (sitting := self._sittings.get(id(game))):
            attempt = self._resumed.pop(game, None) or self._attempt_in(game)
            sitting = self._sittings[id(game)] = Sitting(game, attempt)
        return sitting

    def _attempt_in(self, game: Game) -> Attempt | None:
        if not (game.moves or game.undone):
            return None
        text = saved_text(game)
        for name in self._store.names_with(text)[::-1]:
            for attempt, stored in stored_games(self._store, id=name).items():
                if stored.row.game == text:
                    return attempt
        return None

    def _tries(self) -> dict[str, list[tuple[int, bool]]]:
        """For each exercise, when it was tried and whether it was solved, oldest first."""
        tries: dict[str, list[tuple[int, bool]]] = {}
        for row in self._store.rows("tried"):
            tries.setdefault(row.name, []).append((row.at, self._store.value(row)))
        return tries

    def _values(self, kind: str, name: str | None = None) -> dict[str, Any]:
        return {row.name: self._store.value(row) for row in self._store.rows(kind, name)}

    def __repr__(self) -> str:
        return f"<Profile: {self._store.path.name}, {counted(len(self.games), 'game')}>"

    def _repr_html_(self) -> str:
        lessons = counted(len(self._values("finished")), "lesson")
        summary = f"{counted(len(self.games), 'game')} stored, {lessons} finished. {self.trouble or ''}"
        return paragraph(summary, f"{self._store.path.name}:") + self.record._repr_html_()


def handed_in(path: FilePath) -> Profile:
    """A profile that must be there already."""
    file = file_path(path)
    if not file.exists():
        raise PyramidError(f"There is no file {file}. Check the path.")
    if not file.stat().st_size:
        raise foreign(file)
    return Profile(file)
