"""One puzzle after another: which comes next, from a player's answers, their choice and their rules."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..engine.rules import Rules
from ..lessons.lesson import Lesson
from ..lessons.marking import Progress
from ..lessons.puzzles.positions import THEMES
from ..lessons.puzzles.puzzle import DIFFICULTIES, DecisionPuzzle, LastPassPuzzle, Puzzle, puzzle
from ..lessons.puzzles.real_decisions import search_for_deal
from ..lessons.puzzles.standing import PuzzleResult, PuzzleStanding, results_of, standing_after
from .lesson_work import progress_by_first_answer
from .rows import Rows
from .stored import players_games

#: What a tutorial is given, in place of a lesson's name, to open on the player's next puzzle.
PUZZLES = "puzzles"
#: Once so many searches for one kind of decision have found nothing, no more are made.
_MOST_FAILED_SEARCHES = 2


class PuzzleChoice(NamedTuple):
    """Which puzzles are wanted. None is any tip, or the difficulty that the player's answers lead to."""

    theme: str | None = None
    difficulty: str | None = None


class PuzzlePreset(NamedTuple):
    """What an address or a program asks for: a choice until the player makes one, and rules."""

    choice: PuzzleChoice = PuzzleChoice()
    rules: Rules | None = None


class PuzzleSeries:
    """Chooses a player's puzzles. Last passes and key decisions take turns, unless a tip is chosen.

    `results` and `choice` are as the rows had them at the last `read`.
    """

    def __init__(self, rows: Rows, preset: PuzzlePreset) -> None:
        self._rows, self._preset = rows, preset
        # Pages that ask for different puzzles each keep their own choice.
        self._choice_name = f"puzzle choice {_as_text(preset.choice)}"
        self._failed_searches = Counter[tuple[Rules, str]]()
        self._results: dict[str, PuzzleResult] = {}
        self._begun: list[str] = []
        self.choice = preset.choice
        #: By name, the last passes that stand in for a key decision, with the rules that gave none.
        self.stand_ins: dict[str, Rules] = {}

    def read(self) -> None:
        """Read the player's answers and their choice."""
        progress = progress_by_first_answer(self._rows)
        self._results, self._begun = results_of(progress), list(progress)
        text = self._rows.get("bookmark", self._choice_name, _as_text(self._preset.choice))
        theme, _comma, difficulty = text.partition(",")
        self.choice = PuzzleChoice(
            theme if theme in THEMES else None, difficulty if difficulty in DIFFICULTIES else None
        )

    def choose(self, choice: PuzzleChoice) -> None:
        """Save the player's choice."""
        self.choice = choice
        self._rows.put("bookmark", self._choice_name, _as_text(choice))

    def standing_with(self, name: str, progress: Progress) -> PuzzleStanding:
        """Return the player's standing, with the open puzzle's marks, which may not be saved yet."""
        return standing_after((self._results | results_of({name: progress})).values())

    def next_puzzle(self, previous: Lesson | None) -> Puzzle:
        """Return the puzzle that follows `previous`, however long it takes to find."""
        return next(filter(None, self.search(previous)))

    def search(self, previous: Lesson | None) -> Iterator[Puzzle | None]:
        """Yield None for each deal that is looked at, and then the puzzle that follows `previous`."""
        self.read()
        difficulty = self.choice.difficulty or standing_after(self._results.values()).difficulty
        # A series starts with a last pass, which is quicker to make, unless rules were asked for.
        is_decisions_turn = isinstance(previous, LastPassPuzzle) if previous else bool(self._preset.rules)
        if self.choice.theme or not is_decisions_turn:
            yield puzzle(None, self.choice.theme, difficulty, had=self._begun)
            return
        rules = self._preset.rules or _last_played_rules(self._rows)
        if self._failed_searches[rules, difficulty] < _MOST_FAILED_SEARCHES:
            for deal in search_for_deal(rules, difficulty, Random()):
                if deal:
                    yield DecisionPuzzle(deal, rules, difficulty)
                    return
                yield None
        self._failed_searches[rules, difficulty] += 1
        stand_in = puzzle(None, None, difficulty, had=self._begun)
        self.stand_ins[stand_in.name] = rules
        yield stand_in


def _as_text(choice: PuzzleChoice) -> str:
    return f"{choice.theme or ''},{choice.difficulty or ''}"


def _last_played_rules(rows: Rows) -> Rules:
    """Return the rules of the game in which the player last moved; the usual ones if there is none."""
    last = max(players_games(rows), key=lambda game: game.moved_at or game.changed_at, default=None)
    return last.load().rules if last else Rules()
