"""Many games reviewed together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

from ..coach.reviews import Verdict
from ..engine.errors import PyramidError, counted, true_or_false, whole_number
from ..engine.game import Game, HasGame
from ..exports import to_csv
from ..extras import import_extra
from ..lab.workers import progress_bar
from ..language import _
from ..profile.played import PlayedGame
from ..profile.profile import Profile
from ..reading.files import FilePath
from .batch import Batch
from .overview import about_the_files, by_player, overview
from .practice import ROUND, practice
from .reviewer import Reviewer

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..lessons import Lesson

_Source = Profile | Game | HasGame | FilePath
_COLUMNS = (
    *("player", "when", "game", "rules", "moves", "score", "helped"),
    *("winnable", "won", "verdict", "lost_at_move", "better_move", "tip", "result"),
)


class Reviews(Sequence[PlayedGame]):
    """Reviewed games, oldest first. `failures` maps each file that could not be read to the reason."""

    def __init__(
        self,
        games: list[PlayedGame],
        failures: dict[str, str],
        profile: Profile | None,
        players: Iterable[str] = (),
        folders: Mapping[str, int] | None = None,
    ) -> None:
        self._games, self.failures, self._profile, self._folders = games, failures, profile, folders or {}
        #: Everyone who handed in a file, with games or without.
        self.players = list(by_player(games, players))

    @property
    def mistakes(self) -> dict[str | None, int]:
        """How many games were lost by a mistake, for each tip, commonest first. None is for no one tip."""
        return dict(Counter(game.tip for game in self if game.verdict is Verdict.MISTAKE).most_common())

    def practice(self, count: int = ROUND) -> "Lesson":
        """Up to `count` of the mistakes, as exercises. A profile's come in the order that they are due."""
        return practice(self, self._profile, whole_number(count, "count", 1, 100))

    def to_pandas(self) -> "DataFrame":
        """A row for each game."""
        pandas = import_extra("pandas", extra="pandas", needed_by="to_pandas()")
        frame: DataFrame = pandas.DataFrame(self._rows(), columns=_COLUMNS)
        return frame.astype(
            {"when": "datetime64[s]", "helped": "boolean", "winnable": "boolean", "lost_at_move": "Int64"}
        )

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """The rows of `to_pandas` as CSV: written to `path`, or else returned as text."""
        return to_csv(_COLUMNS, self._rows(), path)

    def _rows(self) -> list[tuple[Any, ...]]:
        return [
            (
                game.player,
                game.when and game.when.replace(microsecond=0, tzinfo=None),
                *(game.title, game.rules, game.moves, game.score, game.helped, game.winnable),
                game.verdict is Verdict.WON,
                game.verdict and game.verdict.value,
                None if game.turning_point is None else game.turning_point + 1,
                game.better_move and str(game.better_move),
                game.tip,
                game.result,
            )
            for game in self
        ]

    @overload
    def __getitem__(self, index: int) -> PlayedGame: ...
    @overload
    def __getitem__(self, index: slice) -> "Reviews": ...
    def __getitem__(self, index: int | slice) -> "PlayedGame | Reviews":
        return (
            Reviews(self._games[index], {}, self._profile) if isinstance(index, slice) else self._games[index]
        )

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        won = sum(game.verdict is Verdict.WON for game in self)
        mistakes = counted(sum(self.mistakes.values()), "mistake")
        unread = f"; not read: {', '.join(list(self.failures)[:3])}" if self.failures else ""
        unread += ", ..." * (len(self.failures) > 3)
        return f"<Reviews: {counted(len(self), 'game')}, {won:,} won, {mistakes}{unread}>"

    def _repr_html_(self) -> str:
        return overview(self, self.mistakes, self.players) + about_the_files(self._folders, self.failures)


def review_all(source: _Source | Iterable[_Source], *, progress: bool = True) -> Reviews:
    """Review a profile's games, a list of games, or a folder of saved games and profiles.

    In a folder, each file is a player, and so is each folder of files. No game is reviewed twice.

    >>> from pyramid_widget import Position
    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> reviews = review_all([game])
    >>> reviews, reviews.mistakes
    (<Reviews: 1 game, 0 won, 1 mistake>, {'scarce': 1})
    """
    true_or_false(progress, "progress")
    return reviews_of(Batch(source), progress=progress)


def reviews_of(batch: Batch, *, progress: bool) -> Reviews:
    reviewer, games = Reviewer(batch.store), []
    with progress_bar(_("Reviewing"), len(batch.games), progress, _("games")) as bar:
        for played in batch.games:
            try:
                games.append(reviewer.review(played))
            except PyramidError as error:
                batch.failures[played.file] = str(error)
            bar.update()
    games.sort(key=lambda game: game.changed or float("inf"))
    return Reviews(games, batch.failures, batch.profile, batch.players, batch.folders)
