"""A played game, told again as a lesson."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from ..coach import review
from ..engine.errors import PyramidError, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import N_, _, ngettext
from ..solver import solve
from ..wording.words import told

if TYPE_CHECKING:
    from .lesson import Lesson

#: The most moves that one step shows, unless the game is very long.
_STRETCH = 8
_MOST_STRETCHES = 60


def game_lesson(
    new: type["Lesson"], game: Game, title: str | None, notes: object, questions: object
) -> "Lesson":
    """The game's moves a stretch at a time, broken by the notes and the questions."""
    if not isinstance(game, Game):
        raise PyramidError(f"Give a Game that has been played, such as board.game, not {quote(game)}.")
    game = game.copy()
    moves, positions = game.moves, game.positions
    if not moves:
        raise PyramidError(
            "No move has been played in this game. Play some, or use Lesson(title).setup(game)."
        )
    said = _by_move(notes, "notes", len(moves))
    asked = _by_move(questions, "questions", len(moves) - 1)
    ending, answers = str(game.outcome or _("The game stopped here.")), {}
    if questions is None and game.status is not Status.WON:
        report = review(game)
        ending += f"\n\n{report.summary}"
        if report.verdict == "mistake" and report.turning_point is not None:  # bad luck is no fair question
            asked[report.turning_point] = _("The next move threw the game away. Find one that keeps the win.")
            answers[report.turning_point] = report.better_move
    lesson = new(_("{game}, move by move", game=game.title) if title is None else title).setup(positions[0])
    if 0 not in said:
        lesson.say(
            ngettext(
                "Here is how the game began. It took {count} move; Next shows it.",
                "Here is how the game began. It took {count} moves; Next shows them.",
                len(moves),
            )
        )
    stretch = max(_STRETCH, -(-len(moves) // _MOST_STRETCHES))
    for start, stop in pairwise(sorted({*range(0, len(moves), stretch), *said, *asked, len(moves)})):
        if start in said:
            lesson.say(said[start])
        if start in asked:
            answer = answers.get(start) or _sound_move(positions[start], moves[start])
            lesson.ask(asked[start], answer).setup(positions[start])
            text = N_("In the game, play went on: {moves}.")
        else:
            text = N_("Play goes on: {moves}.") if start else N_("Play begins: {moves}.")
        lesson.show(_(text, moves=told(moves[start:stop])), moves[start:stop])
    return lesson.say(said.get(len(moves), ending))


def _sound_move(position: Position, played: Move) -> Move:
    """The game's own move, unless it threw a win away."""
    winning = solve(position).moves if solve(position.after(played)).winnable is False else ()
    return winning[0] if winning else played


def _by_move(texts: object, what: str, last: int) -> dict[int, str]:
    if not isinstance(texts, Mapping | None):
        raise PyramidError(
            f'{what} must map a move\'s index to a text, as {{0: "Hello"}} does, not {quote(texts)}.'
        )
    return {
        whole_number(at, f"A move's index in {what}", 0, last): text for at, text in (texts or {}).items()
    }
