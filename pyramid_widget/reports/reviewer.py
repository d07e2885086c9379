"""What became of each of many games. A game is reviewed once, and the verdict kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..analysis.tips import SKILLS
from ..coach.reviews import Verdict, review
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..lessons.step import digest, step_key
from ..profile.played import PlayedGame
from ..profile.rows import Row, Rows

#: Raise it when the coach's verdicts change, and the stored ones are made afresh.
_METHOD = 2
_known: dict[str, Mapping[str, Any]] = {}


class Reviewer:
    """It keeps verdicts for as long as Python runs, and in `store` for good."""

    def __init__(self, store: Rows | None) -> None:
        self._store = store or Rows()
        self._stored = self._store.values("review")

    def review(self, played: PlayedGame) -> PlayedGame:
        game = played.load()
        if game.status is Status.WON:  # a review would only search for a shorter win
            return _reviewed(played, game, {"verdict": Verdict.WON, "winnable": True})
        key = digest(f"{_METHOD} {step_key('show', game.positions[0], game.moves)}")
        with suppress(KeyError, ValueError):
            return _reviewed(played, game, self._stored[key])
        if key not in _known:
            found = review(game)
            summary = {
                name: getattr(found, name) for name in ("verdict", "turning_point", "better_line", "tip")
            }
            _known[key] = summary | {"winnable": found.winnable[0]}
        self._store.save(Row.of("review", key, _known[key]))
        return _reviewed(played, game, _known[key])


def _reviewed(played: PlayedGame, game: Game, summary: Mapping[str, Any]) -> PlayedGame:
    """It raises ValueError if the summary does not fit the game, as one in a handed-in file may not."""
    verdict, turn, tip = Verdict(summary["verdict"]), summary.get("turning_point"), summary.get("tip")
    line: tuple[Move, ...] = ()
    if turn is not None and turn < len(game.moves):
        trial = Game(game.positions[turn])
        trial.replay(summary["better_line"])
        line = trial.moves
    if (verdict is Verdict.MISTAKE and not line) or (tip and tip not in SKILLS):
        raise PyramidError("That verdict is not of this game.")
    played = replace(played, names=(game.title, game.rules.text), winnable=summary.get("winnable"))
    return replace(played, verdict=verdict, turning_point=turn, better_line=line, tip=tip)
