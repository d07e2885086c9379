"""A game's key decisions, each graded by what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...analysis.facts import Fact
from ...analysis.facts.games import CoachPlays, WellPlayed
from ...analysis.facts.odds import Method, Odds
from ...analysis.tips import SKILLS
from ...drawing.explanation import Explanation
from ...drawing.markup import paragraph
from ...engine.cards import Card
from ...engine.followed import buried_unknown, unturned_cards, without_suits
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position, Status
from ...language import N_, _
from ...wording.of_games import cost_sentence
from ..certainty import order_is_known
from ..grades import Grade, grade_of, only_proofs_count, share_given_away
from ..judge import judge_of
from ..reasons import Reason, why_worse

_TITLES = {
    Grade.GOOD: N_("Move {number} was good"),
    Grade.INACCURACY: N_("Move {number} was an inaccuracy"),
    Grade.MISTAKE: N_("Move {number} was a mistake"),
    Grade.BLUNDER: N_("Move {number} was a blunder"),
}
#: To show the coach's real choice, its moves are followed no further than this.
_LONGEST_LINE = 3
_NO_FIGURE = Odds(Method.UNDECIDED, None, 0.0)


@dataclass(frozen=True, repr=False)
class Decision(Explanation):
    """A key decision: the move that was played where the player could have gone wrong, and its grade.

    Its reason takes a search, so that waits until it is asked for.
    """

    #: Its index in `game.moves`.
    index: int
    move: Move
    #: The coach's move.
    best: Move
    #: "good", "inaccuracy", "mistake" or "blunder".
    grade: Grade
    #: The position before the move.
    position: Position = field(compare=False)
    #: The odds after the coach's move, and after this one.
    _odds: tuple[Odds, Odds] = field(default=(_NO_FIGURE, _NO_FIGURE), compare=False)
    #: For a good move, one that would have been marked.
    _worse: Move | None = field(default=None, compare=False)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:  # type: ignore[override]
        """What the reason and the picture are made of."""
        if self._why:
            return (*self._why.facts, answer_to(self.position, self.move))
        return (WellPlayed(self.move, self._worse),)

    @property
    def headline(self) -> str:
        """Which move it was, and its grade."""
        return _(_TITLES[self.grade], number=self.index + 1)

    @property
    def chances(self) -> tuple[float | None, float | None]:
        """The chance of winning after the coach's move, and after this one; None where there is no figure."""
        best, played = self._odds
        return best.chance, played.chance

    @property
    def stuck(self) -> Card | None:
        """The pyramid's card that the move leaves stuck, if there is one."""
        return self._why.stuck if self._why else None

    @property
    def tip(self) -> str | None:
        """The tip that would have helped, if one would."""
        return self._why.tip if self._why else None

    @cached_property
    def _why(self) -> Reason | None:
        return None if self.grade is Grade.GOOD else why_worse(self.position, self.move, self.best)

    @property
    def _table(self) -> Position:
        return self.position

    def __str__(self) -> str:
        return f"{self.headline}. {self.reason}"

    def __repr__(self) -> str:
        return f"<Decision at move {self.index + 1}: {self.grade}>"

    def _repr_html_(self) -> str:
        return paragraph(cost_of(self), f"{self.headline}.") + answer_html(self)


def cost_of(decision: Decision) -> str:
    """Return what a marked move did to the chance of winning, in words; "" if there is nothing to say."""
    return "" if decision.grade is Grade.GOOD else cost_sentence(*decision._odds)


def answer_html(decision: Decision) -> str:
    """Return a decision's reason, its tip and its picture."""
    position = decision.position
    tip = SKILLS[decision.tip]._repr_html_() if decision.tip else ""
    title = _("Before move {number}", number=decision.index + 1)
    picture = position.svg(decision.marks, arrows=decision.arrows, title=title)
    return without_suits(paragraph(decision.reason) + tip + picture, position)


class Grading:
    """Grades a game's moves, a small piece at a time. It never looks at the face-down cards.

    A game with a challenge was not played for the win, so it has no decisions. With `charted`, it also finds
    the chance of winning in every position, even where the player had no choice.
    """

    def __init__(self, game: Game, *, charted: bool = False) -> None:
        self._positions = () if game.challenge else game.positions
        self._moves = game.moves
        self._charted = charted
        #: The key decisions that have been found so far, in order.
        self.decisions: list[Decision] = []
        #: The position that is being weighed, and its moves that are still to be graded.
        self._index = 0
        self._to_grade: list[Move] = []
        #: If it is `charted`, the odds in each position so far, as the coach plays on from there.
        self.odds: list[Odds] = []

    @property
    def is_done(self) -> bool:
        """Whether every move has been graded."""
        return self._index == len(self._positions)

    def work(self) -> None:
        """Weigh one more move, which takes no longer than a hint."""
        if self._to_grade:
            self._grade_next_move()
        else:
            self._list_moves_to_grade()
        if not self._to_grade:
            self._index += 1

    def finish(self) -> tuple[Decision, ...]:
        """Do the rest of the work, and return the key decisions."""
        while not self.is_done:
            self.work()
        return tuple(self.decisions)

    def _list_moves_to_grade(self) -> None:
        """List the moves of a choice. The played one is first: if it is marked, no other is graded."""
        position = self._positions[self._index]
        if self._charted:
            self.odds.append(_odds_in(position))
        if self._index < len(self._moves) and len(position.legal_moves) > 1 and not unturned_cards(position):
            played = self._moves[self._index]
            self._to_grade = sorted(judge_of(position).moves, key=lambda move: move is not played)

    def _grade_next_move(self) -> None:
        """Grade a legal move. The first that is not good makes this a key decision."""
        index = self._index
        position = self._positions[index]
        move = self._to_grade.pop(0)
        if grade_of(judge_of(position), move) is not Grade.GOOD:
            self.decisions.append(_decision_at(index, position, self._moves[index], move))
            self._to_grade = []


def _decision_at(index: int, position: Position, move: Move, worse: Move) -> Decision:
    """Grade the move that was played in a position. `worse` is one that is known not to be good."""
    judge = judge_of(position)
    before, after = judge.odds(judge.best), judge.odds(move)
    share = share_given_away(judge, move)
    if share == 1 and order_is_known(position):  # the proof may be the next position's
        after = Odds(Method.EXACT, 0.0, 0.0)
    elif share and before.chance:  # so that the figures never disagree with the grade
        after = after._replace(chance=before.chance * (1 - share))
    return Decision(index, move, judge.best, grade_of(judge, move), position, (before, after), worse)


def marked(decisions: Sequence[Decision]) -> list[Decision]:
    """Return those of the decisions that were not good."""
    return [decision for decision in decisions if decision.grade is not Grade.GOOD]


def accuracy_of(decisions: Sequence[Decision]) -> float | None:
    """Return the share of these decisions that are good; None if there are none."""
    return (len(decisions) - len(marked(decisions))) / len(decisions) if decisions else None


def puts_choice_off(position: Position, played: Move, move: Move) -> bool:
    """Return whether `move` takes a King or a pair within the pyramid, and leaves `played` legal.

    Such a move is a poor one to show as better: the player could still make their own after it.
    """
    within_pyramid = bool(move.cards) and all(card in position.pyramid for card in move.cards)
    return (move.kind == "king" or within_pyramid) and played in position.after(move).legal_moves


def better_moves(position: Position, played: Move) -> list[Move]:
    """Return the coach's move, and the other good ones that are clearly better than `played`."""
    judge = judge_of(position)
    return [
        move
        for move in judge.moves
        if move is judge.best
        or (grade_of(judge, move) is Grade.GOOD and grade_of(judge, played, move) is not Grade.GOOD)
    ]


def _odds_in(position: Position) -> Odds:
    """Return the odds in a position, as the coach plays on from it."""
    if position.status is not Status.PLAYING:
        chance = 1.0 if position.status is Status.WON else 0.0
        return Odds(Method.EXACT, chance, chance)
    if buried_unknown(position):
        return _NO_FIGURE
    judge = judge_of(position)
    if only_proofs_count(position) and not (judge.lost or any(map(judge.exact_chance, judge.moves))):
        return _NO_FIGURE  # the coach's guesses would take long, and give none
    return judge.odds(judge.best)


def answer_to(position: Position, played: Move) -> CoachPlays:
    """Return the coach's moves up to the one that it makes in place of `played`.

    If they cannot be followed so far, return its first, with a good move that makes the choice now.
    """
    line: list[Move] = []
    ahead = position
    while len(line) < _LONGEST_LINE:
        move = judge_of(ahead).best
        if move is played:  # it only came too soon
            return CoachPlays(tuple(line))
        line.append(move)
        after = ahead.after(move)
        if not puts_choice_off(ahead, played, move):
            return CoachPlays(tuple(line))
        if len(after.unseen) < len(ahead.unseen):  # what follows depends on a card that was not seen
            break
        ahead = after
    first = line[0]
    for move in better_moves(position, played):
        if not puts_choice_off(position, played, move) and set(move.cards).isdisjoint(first.cards):
            return CoachPlays((first,), move)
    return CoachPlays((first,))
