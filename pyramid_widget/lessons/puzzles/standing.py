"""A player's run of puzzles, and the difficulty that suits them. Both follow from their marks alone."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..built_in import PUZZLE_NAME
from ..marking import Mark, Progress
from .puzzle import DIFFICULTIES

#: With one step down for each miss, this keeps a player where they solve about seven in ten.
_SOLVES_TO_RISE = 2


class PuzzleResult(NamedTuple):
    """How a puzzle went. It is solved if each answer was right the first time, with no help."""

    difficulty: str
    solved: bool


class PuzzleStanding(NamedTuple):
    difficulty: str
    #: How many puzzles in a row were solved: the latest, and the most ever.
    run: int
    best_run: int


def results_of(progress: Mapping[str, Progress]) -> dict[str, PuzzleResult]:
    """Return the results of the puzzles among these lessons. One that was skipped with no fault has none."""
    results = {}
    for name, each in progress.items():
        parts = PUZZLE_NAME.fullmatch(name)
        marks = set(each.marks.values())
        has_fault = bool(marks - {Mark.RIGHT_FIRST_TIME, Mark.NOT_TRIED})
        if parts and (has_fault or marks == {Mark.RIGHT_FIRST_TIME}):
            results[name] = PuzzleResult(parts["difficulty"], solved=not has_fault)
    return results


def standing_after(results: Iterable[PuzzleResult]) -> PuzzleStanding:
    """Return where these results, oldest first, leave a player who starts at "easy".

    Two solves in a row raise the difficulty, and a miss lowers it. To solve an easier puzzle, or to miss a
    harder one, says nothing of it. To solve a harder one raises it to that puzzle's.

    >>> standing_after([PuzzleResult("easy", True), PuzzleResult("easy", True), PuzzleResult("medium", True)])
    PuzzleStanding(difficulty='medium', run=3, best_run=3)
    """
    level = solves_at_level = run = best_run = 0
    for result in results:
        its_level = DIFFICULTIES.index(result.difficulty)
        run = run + 1 if result.solved else 0
        best_run = max(best_run, run)
        if not result.solved:
            if its_level <= level:
                level, solves_at_level = max(level - 1, 0), 0
        elif its_level > level:
            level, solves_at_level = its_level, 1
        elif its_level == level:
            solves_at_level += 1
            if solves_at_level == _SOLVES_TO_RISE and level < len(DIFFICULTIES) - 1:
                level, solves_at_level = level + 1, 0
    return PuzzleStanding(DIFFICULTIES[level], run, best_run)
