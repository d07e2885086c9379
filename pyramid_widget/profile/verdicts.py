"""What became of each of many games. A game is reviewed once, and the verdict kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from ..analysis.tips import TIPS
from ..coach.reviews import Verdict, review
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..lessons.step import digest, step_key
from .entries import Loader
from .store import draft

if TYPE_CHECKING:
    from .store import Store

#: Raise it when the coach's verdicts change, and the stored ones are made afresh.
_METHOD = 1
_known: dict[str, Mapping[str, Any]] = {}


class GameToReview(NamedTuple):
    """A game to review. `when` and `helped` are None where nobody noted them."""

    load: Loader
    player: str = ""
    when: datetime | None = None
    helped: bool | None = None


@dataclass(frozen=True, repr=False)
class ReviewedGame:
    """The outcome of one game's review. `review(it)` gives the reasons and the picture."""

    player: str
    when: datetime | None
    title: str
    rules: str
    moves: int
    score: int
    helped: bool | None
    verdict: Verdict
    #: Whether it could be won at the start; None if the search could not tell.
    winnable: bool | None
    turning_point: int | None
    better_line: tuple[Move, ...]
    tip: str | None
    _load: Loader

    @property
    def game(self) -> Game:
        return self._load()

    @property
    def better_move(self) -> Move | None:
        return self.better_line[-1] if self.better_line else None

    def __repr__(self) -> str:
        return f"<ReviewedGame: {self.title.lower()}, {self.verdict}>"

    def _repr_html_(self) -> str:
        return review(self.game)._repr_html_()


class Reviewer:
    """It keeps verdicts for as long as Python runs, and in `store` for good."""

    def __init__(self, store: "Store | None") -> None:
        self._store, self._stored = store, dict[str, Mapping[str, Any]]()
        if store:
            self._stored = {row.name: store.value(row) for row in store.rows("review")}

    def review(self, played: GameToReview) -> ReviewedGame:
        game = played.load()
        if game.status is Status.WON:  # a review would only search for a shorter win
            return _reviewed(played, game, _summary(Verdict.WON, True))
        key = digest(f"{_METHOD} {step_key('show', game.positions[0], game.moves)}")
        with suppress(KeyError, ValueError):
            return _reviewed(played, game, self._stored[key])
        if key not in _known:
            found = review(game)
            _known[key] = _summary(
                found.verdict, found.winnable[0], found.turning_point, found.better_line, found.tip
            )
        if self._store:
            self._store.write([draft("review", key, _known[key])])
        return _reviewed(played, game, _known[key])


def _summary(
    verdict: Verdict,
    winnable: bool | None,
    turn: int | None = None,
    line: tuple[Move, ...] = (),
    tip: str | None = None,
) -> dict[str, Any]:
    return {"verdict": verdict, "winnable": winnable, "turning_point": turn, "better_line": line, "tip": tip}


def _reviewed(played: GameToReview, game: Game, summary: Mapping[str, Any]) -> ReviewedGame:
    """It raises ValueError if the summary does not fit the game, as one in a handed-in file may not."""
    verdict, turn, tip = Verdict(summary["verdict"]), summary["turning_point"], summary["tip"]
    line: tuple[Move, ...] = ()
    if turn is not None and turn < len(game.moves):
        trial = Game(game.positions[turn])
        trial.replay(summary["better_line"])
        line = trial.moves
    if (verdict is Verdict.MISTAKE and not line) or (tip and tip not in TIPS):
        raise PyramidError("That verdict is not of this game.")
    about = game.title, game.rules.text, len(game.moves), game.score, played.helped
    return ReviewedGame(
        played.player, played.when, *about, verdict, summary["winnable"], turn, line, tip, played.load
    )
