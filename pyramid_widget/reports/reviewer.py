"""The reviewer of many games. It reviews a game once, and keeps the verdict."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2s
from typing import Any

from ..analysis.tips import SKILLS
from ..coach.reviews import Verdict, review
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..profile.played import PlayedGame
from ..profile.rows import Rows
from .reviewed_game import ReviewedGame

#: What a profile stores of a review.
_Findings = Mapping[str, Any]

#: Raise it when the coach's verdicts change, so that the stored ones are made again.
_METHOD = 3
#: The findings of every review made since Python started, by `_key_of`.
_findings_so_far: dict[str, _Findings] = {}


class Reviewer:
    """It keeps verdicts for as long as Python runs, and in `store` for good."""

    def __init__(self, store: Rows | None) -> None:
        self._store = store or Rows()
        self._stored = self._store.values("review")

    def review(self, played: PlayedGame) -> ReviewedGame:
        """Return a game with its verdict. Raise if its moves cannot be played."""
        game = played.stored.load()
        if game.result is Status.WON:  # a review would only search for a shorter win
            return _with_findings(played, game, {"verdict": Verdict.WON, "winnable": True})
        key = _key_of(played)
        with suppress(KeyError, ValueError):  # none is stored, or it does not fit
            return _with_findings(played, game, self._stored[key])
        if key not in _findings_so_far:
            _findings_so_far[key] = _findings_of(game)
        self._store.put("review", key, _findings_so_far[key])
        return _with_findings(played, game, _findings_so_far[key])


def _key_of(played: PlayedGame) -> str:
    """Return a short key for all that a verdict depends on."""
    text = f"{_METHOD} {played.challenge} {played.stored.saved}"
    return blake2s(text.encode(), digest_size=8).hexdigest()


def _findings_of(game: Game) -> _Findings:
    found = review(game)
    return {
        "verdict": found.verdict,
        "winnable": found.winnable[0],
        "turning_point": found.turning_point,
        "better_line": found.better_line,
        "tip": found.tip,
    }


def _with_findings(played: PlayedGame, game: Game, findings: _Findings) -> ReviewedGame:
    """Return the reviewed game. Raise ValueError if the findings do not fit it, as stored ones may not."""
    verdict = Verdict(findings["verdict"])
    turning_point = findings.get("turning_point")
    tip = findings.get("tip")
    better_line: tuple[Move, ...] = ()
    if turning_point is not None and turning_point < len(game.moves):
        trial = Game(game.positions[turning_point])
        trial.replay(findings["better_line"])
        better_line = trial.moves
    if (verdict is Verdict.MISTAKE and not better_line) or (tip and tip not in SKILLS):
        raise PyramidError("That verdict is not of this game.")
    return ReviewedGame(
        played.stored,
        verdict=verdict,
        winnable=findings.get("winnable"),
        turning_point=turning_point,
        better_line=better_line,
        tip=tip,
        _title=game.title,
        _rules=game.rules.text,
    )
