"""Puzzles without end: small positions in which one move wins and the others lose."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import NamedTuple

from ..analysis.contrasts import MEASURING_TIPS, preferred
from ..analysis.facts import Fact, KeepsTheWin
from ..analysis.view import View
from ..coach.reasons import why_it_lost
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, _
from ..solver import solve
from ..wording import headline_of, reason_of
from ..wording.words import told
from .expert import expert_game, unplayed_number
from .lesson import Lesson
from .prose import Worded
from .puzzle_positions import SIZES, THEMES, invented_position
from .step import Step, step_html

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
_FINISH, _SOLVED = N_("Now clear the rest of the pyramid."), N_("Solved!")


class Puzzle(Lesson):
    """A lesson made by `puzzle`: find the move, then win. Every card's place is known: there is no luck."""

    #: For an expert puzzle, the whole game that leads to `position`.
    history: Game | None = None
    #: Why the answer wins, and why each other move loses: a line for each.
    explanation = Worded()

    def __init__(self, number: int, theme: str | None, difficulty: str) -> None:
        if difficulty in SIZES:
            theme = theme or list(THEMES)[(number - 1) % len(THEMES)]
            self.position, self.answer = invented_position(number, theme, difficulty)
        else:
            theme, game = expert_game(number, theme)
            self.position, self.answer = game.positions[-2], game.moves[-1]
            self.history = Game(game.deal)
            self.history.replay(game.moves[:-1])
        super().__init__("Puzzle", name=f"puzzle-{number}-{theme}-{difficulty}")
        self._title = partial(_, _TITLES[difficulty], number=str(number))
        self.number, self.theme, self.difficulty = number, theme, difficulty
        after = self.position.after(self.answer)
        rest = solve(after, shortest=True).moves
        why = why_only(self.position, (self.answer, *rest), theme)
        self.explanation = partial(_explanation, why, rest)
        self._append(
            Step(
                "ask", partial(_, _FIND), self.position, (self.answer,), right=partial(reason_of, why.praise)
            )
        )
        self._append(Step("ask", partial(_, _FINISH), after, rest, right=partial(_, _SOLVED)))

    def _repr_html_(self) -> str:
        """Only the question, since the second step's picture would give the answer away."""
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
    """A puzzle to play with `Tutorial`. The same arguments always give the same one; no number gives any.

    `theme` is a tip's name; with none, the themes take turns. `difficulty` is "easy", "medium", "hard" or
    "expert". Expert puzzles are 73 stored games, which come back with other cards. With no number, `had`
    names the puzzles whose games to avoid, oldest first, as `profile.progress` does.

    >>> found = puzzle(1, theme="scarce", difficulty="easy")
    >>> [move for move in found.position.legal_moves if solve(found.position.after(move))] == [found.answer]
    True
    """
    theme = None if theme is None else _one_of(theme, THEMES, "theme")
    difficulty = _one_of(difficulty, DIFFICULTIES, "difficulty")
    if number is None:
        number = 1 + int(Random().random() * 999_999) if difficulty in SIZES else unplayed_number(theme, had)
    return Puzzle(whole_number(number, "A puzzle's number", 1, MAX_NUMBER), theme, difficulty)


def _one_of(word: object, choices: Iterable[str], what: str) -> str:
    if isinstance(word, str) and (plain := "-".join(word.lower().replace("_", " ").split())) in choices:
        return plain
    raise PyramidError(f"{quote(word)} is not a puzzle's {what}. Choose {listed(choices, 'or')}.")


class OnlyMove(NamedTuple):
    """Why the one winning move of a position is right."""

    #: Sets the answer against its closest rival.
    praise: tuple[Fact, ...]
    #: Why each other move loses, the closest rival first.
    faults: dict[Move, tuple[Fact, ...]]


def why_only(position: Position, line: tuple[Move, ...], tip: str | None = None) -> OnlyMove:
    """`line` wins, and starts with the only move that does. `tip` is named only if it finds that move."""
    answer = line[0]
    rivals = [move for move in position.legal_moves if move is not answer]
    # The real choice is another use of the same card, or of the same ranks.
    ranks = {card.rank for card in answer.cards}
    rivals.sort(
        key=lambda m: (not set(m.cards) & set(answer.cards), ranks.isdisjoint(c.rank for c in m.cards))
    )
    faults = {move: why_it_lost(position, move, line) for move in rivals}
    removals = [move for move in rivals if move.cards]
    by_tip = preferred(View(position), answer, removals, [name for name in MEASURING_TIPS if name == tip])
    return OnlyMove((KeepsTheWin((answer,)), *filter(None, [by_tip]), *faults[rivals[0]]), faults)


def _explanation(why: OnlyMove, rest: tuple[Move, ...]) -> str:
    win = f"{headline_of(why.praise[0])}. " + _("Then play: {moves}.", moves=told(rest))
    return "\n".join([win, *map(reason_of, why.faults.values())])
