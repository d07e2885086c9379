"""Which exercises of a lesson the board gives away by what it shows. Each function returns their indexes."""

from collections.abc import Sequence
from functools import lru_cache

from ..engine.moves import Move
from ..engine.position import Position
from .step import Step, positions_along


def given_away_by_step(steps: Sequence[Step], index: int) -> list[int]:
    """Return the exercises before a step that it explains, or whose answer has been played on its table.

    An example that comes before an exercise is the teacher's choice, and so gives nothing away.
    """
    opened = steps[index]
    if not opened.position.cards_left:
        return []
    found = []
    for earlier, exercise in _exercises(steps[:index]):
        reached = set(_positions(exercise))
        for step in steps[earlier + 1 : index]:
            if step.position in reached:
                reached.update(_positions(step))
        asks_again = opened.kind == "ask" and opened.position == exercise.position
        if opened.position in reached and not asks_again:
            found.append(earlier)
    return found


def given_away_by_answer(steps: Sequence[Step], shown: Step) -> list[int]:
    """Return the exercises whose first move is played in the course of an answer that is shown."""
    played = list(zip(_positions(shown), shown.moves, strict=False))
    return [
        index for index, exercise in _exercises(steps) if (exercise.position, exercise.moves[0]) in played
    ]


def given_away_by_hint(steps: Sequence[Step], position: Position, move: Move | None) -> list[int]:
    """Return the exercises that pass through a hint's position, or that ask for its removal on that table."""
    found = []
    for index, exercise in _exercises(steps):
        names_its_cards = move is not None and bool(move.cards) and move in exercise.moves
        if position in _positions(exercise)[:-1] or (
            names_its_cards and _is_same_pyramid(position, exercise.position)
        ):
            found.append(index)
    return found


def given_away_by_lost_game(steps: Sequence[Step], positions: Sequence[Position]) -> list[int]:
    """Return the exercises whose position came up in a lost game, which has shown what does not work."""
    return [index for index, exercise in _exercises(steps) if exercise.position in positions]


def _exercises(steps: Sequence[Step]) -> list[tuple[int, Step]]:
    return [(index, step) for index, step in enumerate(steps) if step.kind == "ask"]


@lru_cache(maxsize=256)
def _positions(step: Step) -> tuple[Position, ...]:
    return tuple(positions_along(step.position, step.moves))


def _is_same_pyramid(one: Position, other: Position) -> bool:
    """Return whether two pyramids differ only in the cards that have gone."""
    slots = zip(one.pyramid, other.pyramid, strict=True)
    return all(card == other_card for card, other_card in slots if card and other_card)
