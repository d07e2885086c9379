"""A played game, told again as the steps of a lesson."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from ..coach import review
from ..coach.judge import judge_of
from ..engine.errors import PyramidError, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import _, ngettext
from ..wording.words import move_list
from .judge import is_mistake
from .step import Kind

#: The most moves that one step shows, unless that would make more steps than `_MOST_SHOWS`.
_MOVES_IN_A_SHOW = 8
_MOST_SHOWS = 60


class PlannedStep(NamedTuple):
    """A step whose text has yet to be checked."""

    kind: Kind
    text: str
    position: Position
    moves: tuple[Move, ...] = ()


def plan_steps(game: Game, notes: object, questions: object) -> list[PlannedStep]:
    """Return steps that show a game a few moves at a time, with the notes and the questions between them."""
    if not isinstance(game, Game):
        raise PyramidError(f"Give a Game that has been played, such as board.game, not {quote(game)}.")
    game = game.copy()
    moves, positions = game.moves, game.positions
    if not moves:
        raise PyramidError(
            "No move has been played in this game. Play some, or use Lesson(title).setup(game)."
        )
    said = _texts_by_move(notes, "notes", len(moves))
    asked = _texts_by_move(questions, "questions", len(moves) - 1)
    answers: dict[int, tuple[Move, ...]] = {
        index: (_sound_move(positions[index], moves[index]),) for index in asked
    }
    ending = str(game.outcome or _("The game stopped here."))
    if questions is None and game.status is not Status.WON:
        report = review(game)
        ending += f"\n\n{report.summary}"
        # Bad luck would be no fair question.
        if report.verdict == "mistake" and report.turning_point is not None:
            asked[report.turning_point] = _("The next move threw the game away. Find one that keeps the win.")
            answers[report.turning_point] = report.better_line
    said.setdefault(0, _opening_text(len(moves)))

    steps = []
    moves_in_a_show = max(_MOVES_IN_A_SHOW, ceil(len(moves) / _MOST_SHOWS))
    breaks = sorted({*range(0, len(moves), moves_in_a_show), *said, *asked, len(moves)})
    for start, stop in pairwise(breaks):
        position, line = positions[start], moves[start:stop]
        if start in said:
            steps.append(PlannedStep("say", said[start], position))
        if start in asked:
            steps.append(PlannedStep("ask", asked[start], position, answers[start]))
            text = _("In the game, play went on: {moves}.", moves=move_list(line))
        elif start == 0:
            text = _("Play begins: {moves}.", moves=move_list(line))
        else:
            text = _("Play goes on: {moves}.", moves=move_list(line))
        steps.append(PlannedStep("show", text, position, line))
    steps.append(PlannedStep("say", said.get(len(moves), ending), positions[-1]))
    return steps


def _opening_text(move_count: int) -> str:
    return ngettext(
        "Here is how the game began. It took {count} move; Next shows it.",
        "Here is how the game began. It took {count} moves; Next shows them.",
        move_count,
    )


def _sound_move(position: Position, played: Move) -> Move:
    """Return the move that was played if it is graded good, and else the coach's."""
    return judge_of(position).best if is_mistake(position, played) else played


def _texts_by_move(texts: object, what: str, last: int) -> dict[int, str]:
    """Check that notes or questions are given by the index of a move, and return them."""
    if texts is None:
        return {}
    if not isinstance(texts, Mapping):
        raise PyramidError(
            f'{what} must map a move\'s index to a text, as {{0: "Hello"}} does, not {quote(texts)}.'
        )
    return {whole_number(index, f"A move's index in {what}", 0, last): text for index, text in texts.items()}
