"""Puzzles without end: small positions in which one move wins and the others lose."""

from collections.abc import Iterable
from random import Random

from ..analysis.contrasts import MEASURING_TIPS, preferred
from ..analysis.facts import Fact
from ..analysis.facts.games import KeepsTheWin
from ..analysis.facts.harms import Avoided, GetsStuck
from ..analysis.facts.moves import Loses
from ..analysis.view import View
from ..coach.reasons import why_worse
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, LazyText, _
from ..solver import solve
from ..wording import reason_of
from ..wording.words import move_list
from .catalogue import hyphenated
from .expert import expert_game, unplayed_number
from .lesson import Lesson
from .puzzle_positions import THEMES, invented_position
from .step import Step, StepTexts, step_html

STEPS_IN_A_PUZZLE = 2
MAX_NUMBER = 2**53 - 1
_TITLES = {
    "easy": N_("Easy puzzle {number}"),
    "medium": N_("Medium puzzle {number}"),
    "hard": N_("Hard puzzle {number}"),
    "expert": N_("Expert puzzle {number}"),
}
DIFFICULTIES = tuple(_TITLES)
_FIND = N_(
    "**Only one move wins.** Find it.\n\n"
    "This is the last pass. The stock's cards and the buried ones are all laid out."
)
_FINISH = N_("Now clear the rest of the pyramid.")
_SOLVED = N_("Solved!")
_LAST_RANDOM_NUMBER = 999_999


class Puzzle(Lesson):
    """A lesson made by `puzzle`: find the move, then win. Every card's place is known: there is no luck."""

    def __init__(self, number: int, theme: str | None, difficulty: str) -> None:
        #: For an expert puzzle, the whole game that leads to `position`.
        self.history: Game | None = None
        if difficulty == "expert":
            theme, game = expert_game(number, theme)
            position, answer = game.positions[-2], game.moves[-1]
            self.history = Game(game.deal)
            self.history.replay(game.moves[:-1])
        else:
            theme = theme or list(THEMES)[(number - 1) % len(THEMES)]
            position, answer = invented_position(number, theme, difficulty)
        super().__init__("Puzzle", name=f"puzzle-{number}-{theme}-{difficulty}")
        self._title = LazyText(_, _TITLES[difficulty], number=str(number))
        #: With `theme` and `difficulty`, it gives this puzzle again.
        self.number = number
        #: The name of the tip that finds the answer.
        self.theme = theme
        #: "easy", "medium", "hard" or "expert".
        self.difficulty = difficulty
        #: Where the puzzle starts.
        self.position = position
        #: The only move that wins there.
        self.answer = answer

        after = position.after(answer)
        self._rest = solve(after, shortest=True).moves
        reason = LazyText(_praise, position, answer, theme)
        find = StepTexts(LazyText(_, _FIND), right=reason, reason=reason)
        finish = StepTexts(LazyText(_, _FINISH), right=LazyText(_, _SOLVED))
        self._append(Step("ask", find, position, (answer,)))
        self._append(Step("ask", finish, after, self._rest))

    @property
    def explanation(self) -> str:
        """Why the answer wins, and why each other move loses: a line for each."""
        wins = reason_of([KeepsTheWin((self.answer,))])
        rest = _("Then play: {moves}.", moves=move_list(self._rest))
        lines = [f"{wins} {rest}"]
        for move in _rivals(self.position, self.answer):
            lines.append(reason_of([Loses(move), *why_worse(self.position, move, self.answer).facts]))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        """Show only the first step, since the second's picture would give the answer away."""
        return step_html(self.steps[0], self.title, self.explanation.splitlines())

    def __repr__(self) -> str:
        return f"<Puzzle {self.number}: {self.theme}, {self.difficulty}>"


def puzzle(
    number: int | None = None,
    theme: str | None = None,
    difficulty: str = "medium",
    *,
    had: Iterable[str] = (),
) -> Puzzle:
    """Return a puzzle for a `Tutorial`. The same arguments always give the same one; no number gives any.

    `theme` is a tip's name; with none, the themes take turns. `difficulty` is "easy", "medium", "hard" or
    "expert". Expert puzzles are 73 stored games, which come back with other cards. With no number, `had`
    names the puzzles whose games to avoid, oldest first, as `profile.progress` does.

    >>> found = puzzle(1, theme="scarce", difficulty="easy")
    >>> [move for move in found.position.legal_moves if solve(found.position.after(move))] == [found.answer]
    True
    """
    theme = None if theme is None else _one_of(theme, THEMES, "theme")
    difficulty = _one_of(difficulty, DIFFICULTIES, "difficulty")
    if number is None and difficulty == "expert":
        number = unplayed_number(theme, had)
    elif number is None:
        number = Random().randint(1, _LAST_RANDOM_NUMBER)
    return Puzzle(whole_number(number, "A puzzle's number", 1, MAX_NUMBER), theme, difficulty)


def _one_of(word: object, choices: Iterable[str], what: str) -> str:
    if isinstance(word, str) and hyphenated(word) in choices:
        return hyphenated(word)
    raise PyramidError(f"{quote(word)} is not a puzzle's {what}. Choose {listed(choices, 'or')}.")


def why_only(position: Position, answer: Move, tip: str | None = None) -> tuple[Fact, ...]:
    """Return why a position's one winning move is right, to be read once it has been played.

    That is how the `tip` finds it, if it does, and what its closest rival would have done.
    """
    rivals = _rivals(position, answer)
    told: list[Fact] = []
    if tip in MEASURING_TIPS:
        by_tip = preferred(View(position), answer, [move for move in rivals if move.cards], [tip])
        if by_tip:
            told.append(by_tip)
    (harm,) = why_worse(position, rivals[0], answer).facts
    return *told, Avoided(rivals[0], harm if isinstance(harm, GetsStuck) else None)


def _praise(position: Position, answer: Move, tip: str | None) -> str:
    return reason_of(why_only(position, answer, tip))


def _rivals(position: Position, answer: Move) -> list[Move]:
    """Return the other legal moves, the closest to the answer first."""
    rivals = [move for move in position.legal_moves if move is not answer]
    return sorted(rivals, key=lambda move: _distance_from_answer(move, answer))


def _distance_from_answer(move: Move, answer: Move) -> int:
    """Return 0 for a move that uses one of the answer's cards, 1 if it uses one of its ranks, and else 2."""
    if set(move.cards) & set(answer.cards):
        return 0
    if {card.rank for card in move.cards} & {card.rank for card in answer.cards}:
        return 1
    return 2
