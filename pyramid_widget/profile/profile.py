"""A player's profile."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, counted
from ..language import _
from ..progress_bar import progress_bar
from ..reading.files import FilePath, file_path
from .played import PlayedGames, read_game, stored_games
from .player import checked_name, is_same_player, player_in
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
        # The rows, for the rest of the package.
        self.store = Store(file, self._shared.tell)
        self._store = self.store  # TEMP
        if self.store.is_new:
            if not file.parent.is_dir():
                raise PyramidError(f"Cannot make {path}: there is no such folder. Check the path.")
            self.store.save()

    @property
    def player(self) -> str | None:
        """The player's name, or None if none is set. The gradebook lists a pupil under it."""
        return player_in(self.store)

    @player.setter
    def player(self, name: str | None) -> None:
        self.store.put("player", "", "" if name is None else checked_name(name))

    @property
    def games(self) -> PlayedGames:
        """Every game in which a move was played, oldest first."""
        return PlayedGames.of(self.store)

    @property
    def record(self) -> Record:
        """Games played and won, by rule set: `profile.record["medium"].alone.won`."""
        return Record(self.games)

    @property
    def options(self) -> dict[str, bool]:
        """The switches that the player has set."""
        return self.store.values("option")

    @property
    def progress(self) -> Mapping[str, "Progress"]:
        """How far each lesson and puzzle has got, by name. The one last worked on is last."""
        return progress_in(self.store)

    @property
    def tries(self) -> dict[str, list[tuple[int, bool]]]:
        """By each exercise's key, when it was tried and whether it was solved, oldest first."""
        return tries_in(self.store)

    @property
    def trouble(self) -> str | None:
        """Why the last change could not be saved; None if it was."""
        if not (error := self.store.trouble):
            return None
        if not hasattr(error, "words"):
            return str(error)
        return " ".join([error.words(), _("You can play on, and it will be saved once that is put right.")])

    @property
    def revision(self) -> int:
        """It grows whenever this object changes the file."""
        return self.store.revision

    @property
    def merges(self) -> int:
        """It grows whenever a merge in this process changes the file, unless it was told not to `resume`."""
        return self._shared.resumes

    def merge(self, other: "Profile | FilePath", *, resume: bool = True) -> int:
        """Take in what another profile has and this one lacks, and say how many games that brought.

        A game in progress there becomes the one on the table here, unless `resume` is false.
        A profile with no `player` takes the other's. One of another player is refused.
        """
        theirs = (other if isinstance(other, Profile) else handed_in(other)).store
        theirs.check()
        _check_same_player(self.store, theirs)
        return self._merge(theirs, resume=resume)

    def _merge(self, theirs: Store, *, resume: bool, same_file: bool = False) -> int:
        mine = {row.key: row for row in self.store.all_rows()}
        # Reviews are work saved, and another's are not taken on trust.
        rows = [row for row in theirs.all_rows() if row.kind != "review"]
        rows = [row for row in rows if row.key not in mine or row > mine[row.key]]
        if not same_file:
            rows = [row for row in rows if row.kind != "player"]
            if not self.player and player_in(theirs):
                rows.append(Row.of("player", "", player_in(theirs)).after(mine.get(("player", "", ""))))
        _vet(rows, theirs)
        new = {row.name for row in rows if row.kind == "game"}
        if resume and not new:  # what is on the tables here changes only with games that arrive
            rows = [row for row in rows if row.kind != "shelf" or row.key not in mine]
        if not rows:
            return 0
        arrivals = _in_progress(theirs, new) if resume else {}
        for place, id in arrivals.items():
            ids = [i for store in (self.store, theirs) for i in store.values("shelf", place).get(place, ())]
            row = Row.of("shelf", place, [*(i for i in dict.fromkeys(ids) if i != id), id])
            rows.append(row.after(mine.get(row.key)).after(theirs.held(row.key)))
        before = len(self.games)
        self._shared.merges += 1
        self._shared.resumes += resume
        self._shared.revision += 1
        self._shared.arrivals |= {place: (self._shared.merges, id) for place, id in arrivals.items()}
        self.store.take(rows)
        return len(self.games) - before

    def to_bytes(self) -> bytes:
        """A whole copy of the file, with any change that could not be saved."""
        return self.store.to_bytes()

    def observe(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each merge or write to this file in this process. It is held weakly."""
        self._shared.observe(callback)

    def unobserve(self, callback: Callable[[], object]) -> None:
        self._shared.unobserve(callback)

    # What boards, tutorials and pages write. None of it raises for a bad disk: see `trouble`.

    def keep_option(self, name: str, value: bool) -> None:
        self.store.save(Row.of("option", name, bool(value)))

    def keep_progress(self, name: str, progress: "Progress", *, replace: bool = True) -> None:
        """Add to a lesson's answers, and that it is finished.

        Its place is replaced, unless the new one is empty or `replace` is false.
        """
        rows = [Row.of("answered", name, True, part=step) for step in progress.answered]
        rows += [Row.of("finished", name, True)] * progress.finished
        kept = self.store.values("lesson", name).get(name)
        if not kept or (replace and progress.place):
            rows.append(Row.of("lesson", name, progress.place))
        self.store.save(*rows)

    def add_attempt(self, step: str, solved: bool) -> None:
        """Note how an exercise went. Practice is scheduled by it."""
        self.store.save(Row.of("tried", step, bool(solved), part=new_id()))

    def bookmark(self, place: str) -> str:
        """The text last kept for a place, or none."""
        return str(self.store.values("bookmark", place).get(place, ""))

    def keep_bookmark(self, place: str, text: str) -> None:
        self.store.save(Row.of("bookmark", place, str(text)))

    def __repr__(self) -> str:
        return f"<Profile: {self.store.name}, {counted(len(self.games), 'game')}>"

    def _repr_html_(self) -> str:
        games, finished = self.games, len(self.store.values("finished"))
        summary = _("Games stored: {games}. Lessons finished: {lessons}.", games=len(games), lessons=finished)
        lead = paragraph(f"{summary} {self.trouble or ''}", f"{self.store.name}:")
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


def take_in_copy(profile: Profile, path: FilePath) -> None:
    """Merge the copy of this same profile that another tab has stored. The later name stands."""
    profile._merge(handed_in(path).store, resume=False, same_file=True)


def _check_same_player(mine: Rows, theirs: Rows) -> None:
    """Raise if both profiles have a player's name, and the names differ."""
    player, other = player_in(mine), player_in(theirs)
    if player and other and not is_same_player(player, other):
        raise PyramidError(
            _(
                "{file} belongs to {other}, and this profile to {player}, so they were not merged. "
                "If both are yours, give them the same name first.",
                file=theirs.name,
                other=other,
                player=player,
            )
        )


def _vet(rows: list[Row], theirs: Store) -> None:
    """Refuse a row that is not what its kind holds, and a game whose moves cannot be played."""
    for row in rows:
        theirs.value(row)
    games = [read_game(row, theirs) for row in rows if row.kind == "game"]
    if len(games) < _MANY_GAMES:
        for played in games:
            played.load()
        return
    with progress_bar(_("Merging"), len(games), _("games"), shown=True) as bar:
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
