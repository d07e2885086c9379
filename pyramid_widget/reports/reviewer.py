"""The reviewer of many games. It reviews a game once, and keeps the verdict and the grades."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import blake2s
from typing import Any

from ..analysis.tips import SKILLS
from ..coach.grades import Grade
from ..coach.reviewing.decisions import Grading
from ..coach.reviewing.reviews import review
from ..coach.reviewing.verdicts import Verdict
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..profile.played import PlayedGame
from ..profile.rows import Rows
from .reviewed_game import GradedGame, GradedMove, ReviewedGame

#: What a profile stores of a verdict.
_Findings = Mapping[str, Any]

#: Raise it when the coach's verdicts or grades change, so that the stored ones are made again.
_METHOD = 5
#: What has been found since Python started, by `_key_of`: the verdicts, and the decisions as they are stored.
_findings_so_far: dict[str, _Findings] = {}
_decisions_so_far: dict[str, list[str]] = {}


class Reviewer:
    """It keeps verdicts and grades for as long as Python runs, and in `store` for good."""

    def __init__(self, store: Rows | None) -> None:
        self._store = store or Rows()
        self._stored = self._store.values("review")
        self._stored_decisions = self._store.values("decisions")

    def review(self, played: PlayedGame) -> ReviewedGame:
        """Return a game with its verdict and its grades. Raise if its moves cannot be played."""
        game = played.stored.load()
        graded = next(found for found in self.grade_in_steps(played) if found)
        if game.result is Status.WON:  # a review would only search for a shorter win
            return _with_findings(graded, game, {"verdict": Verdict.WON, "winnable": True})
        key = _key_of(played)
        with suppress(KeyError, ValueError):  # none is stored, or it does not fit
            return _with_findings(graded, game, self._stored[key])
        if key not in _findings_so_far:
            _findings_so_far[key] = _findings_of(game)
        self._store.put("review", key, _findings_so_far[key])
        return _with_findings(graded, game, _findings_so_far[key])

    def has_grades(self, played: PlayedGame) -> bool:
        """Return whether a game's grades are stored already."""
        return _key_of(played) in self._stored_decisions

    def grade_in_steps(self, played: PlayedGame) -> Iterator[GradedGame | None]:
        """Grade a game. Yield None after each small piece of the work, and at last the graded game."""
        game, key = played.stored.load(), _key_of(played)
        graded = None
        with suppress(KeyError, ValueError):  # none are stored, or they do not fit
            graded = _read_decisions(self._stored_decisions[key], game)
        if graded is None:
            if key not in _decisions_so_far:
                yield from _find_decisions(game, key)
            self._store.put("decisions", key, _decisions_so_far[key])
            graded = _read_decisions(_decisions_so_far[key], game)
        yield GradedGame(played.stored, graded=graded)


def _find_decisions(game: Game, key: str) -> Iterator[None]:
    """Put a game's decisions in `_decisions_so_far`, and yield after each small piece of the work."""
    grading = Grading(game)
    while not grading.is_done:
        grading.work()
        yield
    lines = []
    for decision in grading.decisions:
        lines.append(f"{decision.index} {decision.grade} {decision.best} {decision.tip or ''}")
        yield
    _decisions_so_far[key] = lines


def _read_decisions(lines: list[str], game: Game) -> tuple[GradedMove, ...]:
    """Return stored decisions, such as "10 blunder 5C+8C dig". Raise ValueError unless they fit the game."""
    choices = {str(index): position.legal_moves for index, position in enumerate(game.positions[:-1])}
    graded = []
    for line in lines:
        index, grade, best, tip = line.split(" ")
        if best not in choices.get(index, ()) or (tip and tip not in SKILLS):
            raise PyramidError("That decision is not of this game.")
        graded.append(GradedMove(int(index), Grade(grade), Move(best), tip or None))
    return tuple(graded)


def _key_of(played: PlayedGame) -> str:
    """Return a short key for all that a verdict and the grades depend on."""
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


def _with_findings(graded: GradedGame, game: Game, findings: _Findings) -> ReviewedGame:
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
        graded.stored,
        graded=graded.graded,
        verdict=verdict,
        winnable=findings.get("winnable"),
        turning_point=turning_point,
        better_line=better_line,
        tip=tip,
        _title=game.title,
        _rules=game.rules.text,
    )
