"""A played game, told again as a lesson."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

from ..errors import PyramidError, counted, quote, whole_number
from ..game import Game
from ..outcome import outcome_of
from ..position import Position
from ..solver import solve
from .lesson import Lesson
from .prose import told

#: The most moves that one step shows, unless the game is very long.
_STRETCH = 8
_MOST_STRETCHES = 60


def retell(game: Game, title: str | None, notes: object, questions: object) -> Lesson:
    """The game's moves a stretch at a time, broken by the notes and the questions."""
    if not isinstance(game, Game):
        raise PyramidError(f"Give a Game that has been played, such as board.game, not {quote(game)}.")
    with game.lock:
        moves, positions = game.moves, game.positions
    if not moves:
        raise PyramidError(
            "No move has been played in this game. Play some, or use Lesson(title).setup(game)."
        )
    said = _by_move(notes, "notes", len(moves))
    asked = (
        _turning_point(positions) if questions is None else _by_move(questions, "questions", len(moves) - 1)
    )
    lesson = Lesson(f"{game.title}, move by move" if title is None else title).setup(positions[0])
    if 0 not in said:
        lesson.say(f"Here is how the game began. It took {counted(len(moves), 'move')}; Next shows them.")
    stretch = max(_STRETCH, -(-len(moves) // _MOST_STRETCHES))
    for start, stop in pairwise(sorted({*range(0, len(moves), stretch), *said, *asked, len(moves)})):
        if start in said:
            lesson.say(said[start])
        if start in asked:
            # The game's own move is the answer, unless it threw a win away.
            better = solve(positions[start]).moves if solve(positions[start + 1]).winnable is False else ()
            lesson.ask(asked[start], (better or moves[start:])[:1]).setup(positions[start])
        lead = "In the game, play went on" if start in asked else "Play goes on" if start else "Play begins"
        lesson.show(f"{lead}: {told(moves[start:stop])}.", moves[start:stop])
    return lesson.say(said.get(len(moves), str(outcome_of(positions[-1]) or "The game stopped here.")))


def _by_move(texts: object, what: str, last: int) -> dict[int, str]:
    if not isinstance(texts, Mapping | None):
        raise PyramidError(
            f'{what} must map a move\'s index to a text, as {{0: "Hello"}} does, not {quote(texts)}.'
        )
    return {
        whole_number(at, f"A move's index in {what}", 0, last): text for at, text in (texts or {}).items()
    }


def _turning_point(positions: tuple[Position, ...]) -> dict[int, str]:
    """A question at the last position that could be won, if the next could not."""
    lost = bisect_left(positions, True, key=lambda position: solve(position).winnable is False)
    if not 0 < lost < len(positions) or not solve(positions[lost - 1]).winnable:
        return {}
    luck = " Part of the stock is still unseen, so luck may play a part." * (
        len(positions[lost - 1].unseen) > 1
    )
    return {lost - 1: f"The next move threw the game away. Find one that keeps the win.{luck}"}
