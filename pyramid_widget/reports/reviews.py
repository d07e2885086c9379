"""Many games reviewed together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, overload

from ..coach.reviewing.verdicts import Verdict
from ..engine.errors import PyramidError, counted, true_or_false, whole_number
from ..engine.files import FilePath
from ..exports import local_separator, to_csv, to_pandas
from ..language import _
from ..lessons import Lesson
from ..profile.profile import Profile
from ..progress_bar import progress_bar
from .file_notes import FileNotes
from .handed_in import HandedIn, Source
from .overview import mistakes_by_tip, overview
from .practice import ROUND, practice_round
from .reviewed_game import ReviewedGame, accuracy_in
from .reviewer import Reviewer

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = (
    "player",
    "when",
    "game",
    "rules",
    "moves",
    "score",
    "helped",
    "winnable",
    "won",
    "verdict",
    "lost_at_move",
    "better_move",
    "tip",
    "result",
    "decisions",
    "good_decisions",
    "accuracy",
)
#: These columns may have gaps, which pandas would otherwise hold as floats or objects.
_COLUMN_TYPES = {
    "when": "datetime64[s]",
    "helped": "boolean",
    "winnable": "boolean",
    "lost_at_move": "Int64",
    "accuracy": "Float64",
}


class Reviews(Sequence[ReviewedGame]):
    """The games that `review_all` has reviewed, oldest first, with their accuracy and their mistakes."""

    def __init__(self, games: list[ReviewedGame], profile: Profile | None, notes: FileNotes) -> None:
        self._games = games
        self._profile = profile
        self._notes = notes

    @property
    def players(self) -> list[str]:
        """Everyone who handed in a profile or a saved game."""
        names = [owner.name for owner in self._notes.owners] + [game.player for game in self]
        return list(dict.fromkeys(names))

    @property
    def failures(self) -> dict[str, str]:
        """Each file that could not be read, with the reason."""
        return dict(self._notes.failures)

    @property
    def notes(self) -> list[str]:
        """What was assumed about the files: which were taken as one player's, and which were passed over."""
        return self._notes.sentences()

    @property
    def mistakes(self) -> dict[str | None, int]:
        """How many games were lost by a mistake, for each tip, commonest first. None is for no one tip."""
        return mistakes_by_tip(self)

    @property
    def accuracy(self) -> float | None:
        """The share of all their key decisions that were good, from 0 to 1; None if there were none."""
        return accuracy_in(self).share

    def practice(self, count: int = ROUND) -> Lesson:
        """Return up to `count` poor decisions as exercises. A profile's come in the order they are due."""
        return practice_round(self, self._profile, whole_number(count, "count", 1, 100))

    def to_pandas(self) -> "DataFrame":
        """Return a row for each game."""
        return to_pandas(_COLUMNS, [_export_row(game) for game in self]).astype(_COLUMN_TYPES)

    def to_csv(self, path: FilePath | None = None, *, separator: str | None = None) -> str | None:
        """Write the rows of `to_pandas` to `path` as CSV. With no path, return them as text.

        The separator is the one that Excel expects in the current language, unless you give another.
        """
        rows = [_export_row(game) for game in self]
        return to_csv(_COLUMNS, rows, path, separator or local_separator())

    @overload
    def __getitem__(self, index: int) -> ReviewedGame: ...
    @overload
    def __getitem__(self, index: slice) -> "Reviews": ...
    def __getitem__(self, index: int | slice) -> "ReviewedGame | Reviews":
        if isinstance(index, slice):
            return Reviews(self._games[index], self._profile, FileNotes())
        return self._games[index]

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        won = sum(game.verdict is Verdict.WON for game in self)
        mistakes = counted(sum(self.mistakes.values()), "mistake")
        return f"<Reviews: {counted(len(self), 'game')}, {won:,} won, {mistakes}{self._notes.repr_ending()}>"

    def _repr_html_(self) -> str:
        return overview(self, self.players, in_notebook=True) + self._notes.html()


def review_all(source: Source | Iterable[Source], *, progress: bool = True) -> Reviews:
    """Review a profile's games, a list of games, or a folder or a zip of profiles and saved games.

    It tells players apart as `gradebook` does. No game is reviewed twice.

    >>> from pyramid_widget import Game, Position
    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> reviews = review_all([game])
    >>> reviews, reviews.mistakes
    (<Reviews: 1 game, 0 won, 1 mistake>, {'scarce': 1})
    """
    true_or_false(progress, "progress")
    return review_handed_in(HandedIn(source), progress=progress)


def review_handed_in(handed_in: HandedIn, *, progress: bool) -> Reviews:
    """Review every game. A file with a game that cannot be played is added to the failures."""
    reviewer = Reviewer(handed_in.verdict_store())
    games = []
    with progress_bar(_("Reviewing"), len(handed_in.games), _("games"), shown=progress) as bar:
        for played, player, file in handed_in.games:
            try:
                games.append(replace(reviewer.review(played), player=player, file=file))
            except PyramidError as error:
                handed_in.notes.failures[file] = str(error)
            bar.update()
    games.sort(key=lambda game: game.stored.moved_at or inf)  # those with no date come last
    return Reviews(games, handed_in.profile, handed_in.notes)


def _export_row(game: ReviewedGame) -> tuple[object, ...]:
    """Return a game's value for each of `_COLUMNS`."""
    accuracy = accuracy_in([game])
    return (
        game.player,
        game.updated.replace(microsecond=0, tzinfo=None) if game.updated else None,
        game.title,
        game.rules,
        game.move_count,
        game.score,
        game.helped,
        game.winnable,
        game.verdict is Verdict.WON,
        game.verdict.value,
        None if game.turning_point is None else game.turning_point + 1,
        str(game.better_move) if game.better_move else None,
        game.tip,
        game.result,
        accuracy.decisions,
        accuracy.good,
        None if accuracy.share is None else round(accuracy.share, 3),
    )
