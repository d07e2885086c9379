"""Puzzles without end: last passes in which only one move wins, and key decisions from real deals."""

from collections.abc import Iterable
from random import Random
from typing import TypeGuard

from ...analysis.contrasts import MEASURING_TIPS, preferred
from ...analysis.facts import Fact
from ...analysis.facts.games import KeepsTheWin
from ...analysis.facts.harms import Avoided, GetsStuck
from ...analysis.facts.moves import Loses
from ...analysis.tips import SKILLS
from ...analysis.view import View
from ...coach.hints import warning
from ...coach.judge import judge_of
from ...coach.reasons import why_worse
from ...engine.cards import DECK
from ...engine.errors import PyramidError, listed, quote, whole_number
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.rules import Rules
from ...language import N_, LazyText, _
from ...solver import solve
from ...wording import reason_of
from ...wording.words import move_list, move_name
from ..catalogue import hyphenated
from ..lesson import Lesson
from ..step import Step, StepTexts, step_html
from .expert import expert_game, unplayed_number
from .positions import THEMES, invented_position
from .real_decisions import KeyDecision, numbered_decision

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
    """A lesson made by `puzzle`, which starts by asking for one move."""

    #: Where the puzzle starts.
    position: Position
    #: The only move that wins there or, in a key decision, the best of the good moves.
    answer: Move
    #: How many steps it was made with. A teacher may add more.
    _step_count: int

    def __init__(self, number: int, theme: str | None, difficulty: str, name: str) -> None:
        super().__init__("Puzzle", name=name)
        self._title = LazyText(_, _TITLES[difficulty], number=str(number))
        #: With `theme` and `difficulty`, and a key decision's rules, it gives this puzzle again.
        self.number = number
        #: The name of the tip that finds the answer. A key decision has None.
        self.theme = theme
        #: "easy", "medium", "hard" or "expert".
        self.difficulty = difficulty

    @property
    def explanation(self) -> str:
        """What the answer is, and what is wrong with the other moves: a line for each."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        """Show only the first step, since a second's picture would give the answer away."""
        return step_html(self.steps[0], self.title, self.explanation.splitlines())


class LastPassPuzzle(Puzzle):
    """Find the only move that wins, then win. Every card's place is known: there is no luck."""

    _step_count = STEPS_IN_A_PUZZLE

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
        super().__init__(number, theme, difficulty, f"puzzle-{number}-{theme}-{difficulty}")
        self.position, self.answer = position, answer

        after = position.after(answer)
        self._rest = solve(after, shortest=True).moves
        reason = LazyText(_praise, position, answer, theme)
        find = StepTexts(LazyText(_, _FIND), right=reason, reason=reason)
        finish = StepTexts(LazyText(_, _FINISH), right=LazyText(_, _SOLVED))
        self._append(Step("ask", find, position, (answer,)))
        self._append(Step("ask", finish, after, self._rest))

    @property
    def explanation(self) -> str:
        wins = reason_of([KeepsTheWin((self.answer,))])
        rest = _("Then play: {moves}.", moves=move_list(self._rest))
        lines = [f"{wins} {rest}"]
        for move in _rivals(self.position, self.answer):
            lines.append(reason_of([Loses(move), *why_worse(self.position, move, self.answer).facts]))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Puzzle {self.number}: {self.theme}, {self.difficulty}>"


class DecisionPuzzle(Puzzle):
    """Find a good move in the first pass of a real deal. It is judged by what a player can see."""

    _step_count = 1

    def __init__(self, number: int, rules: Rules, difficulty: str) -> None:
        decision = numbered_decision(number, rules, difficulty)
        if decision is None:
            raise PyramidError(
                _("No key decision was found under these rules. Try another difficulty, or other rules.")
            )
        super().__init__(number, None, difficulty, f"puzzle-{number}-deal-{rules.text}-{difficulty}")
        self._decision = decision
        #: Whether a draw would only put the choice off. The board then refuses one.
        self.asks_for_a_pair = decision.draw_only_waits
        self.position, self.answer = decision.position, decision.good[0]
        reason, details = LazyText(_mistake_to_avoid, decision), LazyText(_why_it_is_a_mistake, decision)
        texts = StepTexts(
            LazyText(_decision_question, decision), right=reason, reason=reason, details=details
        )
        self._append(Step("ask", texts, self.position, decision.good[:1], also=decision.good[1:]))

    @property
    def explanation(self) -> str:
        lines = [_("The answer: {moves}.", moves=move_list([self.answer]))]
        lines += [_("Also right: {move}.", move=move_name(move)) for move in self._decision.good[1:]]
        lines += [str(warning(self.position, move)) for move in self._decision.mistakes]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Puzzle {self.number}: key decision, {self.position.rules.text} rules, {self.difficulty}>"


def puzzle(
    number: int | None = None,
    theme: str | None = None,
    difficulty: str = "medium",
    *,
    rules: Rules | str | None = None,
    had: Iterable[str] = (),
) -> Puzzle:
    """Return a puzzle for a `Tutorial`. The same arguments give the same one; without a number it is random.

    `theme` is a tip's name; with none, the themes take turns. `difficulty` is "easy", "medium", "hard" or
    "expert". Expert puzzles are 73 stored games, which come back with other cards. With no number, `had`
    names the puzzles whose games to avoid, oldest first, as `profile.progress` does.

    With `rules`, it is instead a key decision from a real deal under them, and any good move answers it.

    >>> found = puzzle(1, theme="scarce", difficulty="easy")
    >>> [move for move in found.position.legal_moves if solve(found.position.after(move))] == [found.answer]
    True
    >>> puzzle(1, rules="giza")
    <Puzzle 1: key decision, giza rules, medium>
    """
    theme = None if theme is None else read_theme(theme)
    difficulty = read_difficulty(difficulty)
    if theme and rules is not None:
        raise PyramidError("A key decision has no theme. Leave out the theme, or the rules.")
    if number is None and difficulty == "expert" and rules is None:
        number = unplayed_number(theme, had)
    elif number is None:
        number = Random().randint(1, _LAST_RANDOM_NUMBER)
    number = whole_number(number, "A puzzle's number", 1, MAX_NUMBER)
    if rules is None:
        return LastPassPuzzle(number, theme, difficulty)
    return DecisionPuzzle(number, Rules.of(rules), difficulty)


def is_plain_puzzle(lesson: Lesson) -> TypeGuard[Puzzle]:
    """Return whether a lesson is a puzzle to which no step has been added."""
    return isinstance(lesson, Puzzle) and len(lesson.steps) == lesson._step_count


def read_theme(word: object) -> str:
    return _one_of(word, THEMES, "theme")


def read_difficulty(word: object) -> str:
    return _one_of(word, DIFFICULTIES, "difficulty")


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


def _decision_question(decision: KeyDecision) -> str:
    if decision.draw_only_waits:
        question = _("**A key decision from a real deal.** Take a pair that keeps your chance of winning.")
    else:
        question = _("**A key decision from a real deal.** Find a move that keeps your chance of winning.")
    return with_unseen_cards(question, decision.position)


def with_unseen_cards(question: str, position: Position) -> str:
    """Add to a question which cards the stock holds. A player who saw the others go would know that."""
    unseen = " ".join(card.label for card in DECK if card in position.unseen)
    if not unseen:
        return question
    return question + "\n\n" + _("The stock holds these, in an unknown order: {cards}", cards=unseen)


def _mistake_to_avoid(decision: KeyDecision) -> str:
    """Return a sentence that names the most tempting mistake. It promises no win."""
    mistake = decision.mistakes[0]
    if judge_of(decision.position).exact_chance(mistake) == 0:
        return _("The mistake to avoid was {move}, which loses the game.", move=mistake.label)
    return _("The mistake to avoid was {move}, which lowers your chance of winning.", move=mistake.label)


def _why_it_is_a_mistake(decision: KeyDecision) -> str:
    """Return what the most tempting mistake does, and any tip that warns of it."""
    why = why_worse(decision.position, decision.mistakes[0], decision.good[0])
    return f"{why.reason} {SKILLS[why.tip].statement}" if why.tip else why.reason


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
