"""Trying a strategy on exercises."""

from collections.abc import Iterable

from ...analysis.view import idle_passes_after
from ...strategies import Strategy
from ...strategies.functions import name_of
from ...strategies.referee import MAX_WATCHED_IDLE_PASSES, Misplay, checked_seed, checked_strategy, circling
from ...strategies.time_limit import checked_timeout
from ...strategies.turns import Printed, take_turn
from ..player import Player
from ..remarks import remark_for
from ..step_status import State
from .exercises import Exercise, Source, read_exercises
from .report import Check, Fault, Trial


def check(
    strategy: Strategy | str,
    exercises: Source | Iterable[Source],
    *,
    timeout: float | None = 5,
    seed: int = 0,
) -> Check:
    """Put a strategy through a lesson or its name, a puzzle, a position, or a list of them.

    The result is true only if every exercise passes, and `assert check(...)` says why one did not. Moves are
    judged as a learner's clicks are. A position is played to its end.

    A strategy fails an exercise if it raises, or takes more than `timeout` seconds for one move. `seed` seeds
    `view.random`.

    >>> assert check("coach", "scarce")
    >>> bool(check(lambda view: view.legal_moves[-1], "scarce"))
    False
    """
    strategy = checked_strategy(strategy)
    timeout = checked_timeout(timeout, "a move")
    seed = checked_seed(seed)
    trials = [_trial(strategy, exercise, seed, timeout) for exercise in read_exercises(exercises)]
    return Check(name_of(strategy), trials)


def _trial(strategy: Strategy, exercise: Exercise, seed: int, timeout: float | None) -> Trial:
    """Ask the strategy for one move after another, until the judge has a verdict or the strategy fails."""
    player = Player(exercise.lesson)
    player.go(exercise.step_index)
    game = player.game
    idle_passes = 0

    def misplayed(misplay: Misplay, printed: Printed) -> Trial:
        reason = f"{name_of(strategy)} {misplay.problem}"
        return Trial(exercise.title, game.copy(), Fault(None, reason, misplay.lines, printed))

    while player.step_status.state is State.YOUR_MOVE:
        if game.rules.passes is None and idle_passes >= MAX_WATCHED_IDLE_PASSES:
            return misplayed(circling(idle_passes), Printed())
        answer, printed = take_turn(strategy, game.position, seed, idle_passes, timeout)
        if isinstance(answer, Misplay):
            return misplayed(answer, printed)
        idle_passes = idle_passes_after(game.position, answer, idle_passes)
        player.play_own_move(answer)
    if player.step_status.state is State.RIGHT:
        return Trial(exercise.title, game.copy())

    remark = remark_for(player)
    before = game.copy()
    before.undo()
    reason = str(remark) or "That is not the answer."  # a teacher may have left the judge no words
    return Trial(
        exercise.title, before, Fault(game.moves[-1], reason, "", printed, remark.marks, remark.arrows)
    )
