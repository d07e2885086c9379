"""What a lesson says of the learner's play. Each remark is about the position that is on the table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..coach.reasons import why_it_lost
from ..drawing.explanation import explain
from ..drawing.marks import Arrow
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..wording.grammar import capital, doing, told
from .dead_ends import why_stuck
from .grading import Finding, throws_away, winnable
from .step import Step


class Remark(NamedTuple):
    """A verdict in a few words, then more, and what to draw on the cards."""

    verdict: str = ""
    text: str = ""
    #: For a wrong answer: the cause in a few words, and the verdict with the whole of it.
    gist: str = ""
    reason: str = ""
    marks: Mapping[str, str] = MappingProxyType({})
    arrows: tuple[Arrow, ...] = ()

    def __str__(self) -> str:
        return _joined(self.reason or self.verdict, self.text)


def encouragement(step: Step) -> Remark:
    return Remark() if step.verbatim else Remark("Good so far.", "Keep going.")


def praise(step: Step, finding: Finding, position: Position) -> Remark:
    """For a right answer that ends in `position`."""
    if step.verbatim:
        return Remark(text=step.right)
    if finding is Finding.THE_ANSWER and position == step.end and (move := throws_away(step)):
        flaw = f"But {move.label} loses a game that could be won."
        return Remark("That is the lesson's answer.", _joined(flaw, step.right))
    if finding is Finding.THE_ANSWER or (position.status is Status.WON and len(step.moves) > 1):
        return Remark("Right.", step.right)
    verdict = {
        True: "Right: the game can still be won.",
        False: "Right: that is no worse, since this game is lost either way.",
        None: "Accepted: the solver found no fault in the time it had.",
    }[winnable(position)]
    return Remark(verdict, _joined(f"The lesson plays {told(step.moves)}.", step.right))


def refutation(step: Step, finding: Finding, move: Move, before: Position) -> Remark:
    """Just after a wrong `move`, which was played in the position `before`."""
    if finding is Finding.NOT_ASKED_FOR:
        verdict = f"{capital(doing(move))} is legal, but it is not what this step asks for."
        return Remark("" if step.verbatim else verdict, step.wrong)
    if finding is Finding.CLEARS_LESS:
        return dead_end(step, finding, move, before.after(move))
    why = explain(*why_it_lost(before, move))
    if step.verbatim:
        return Remark(text=step.wrong, marks=why.marks, arrows=why.arrows)
    gist = "".join(f"{explain(fact).headline}." for fact in why.facts[1:2])
    return Remark(f"{why.headline}.", step.wrong, gist, why.reason, why.marks, why.arrows)


def dead_end(step: Step, finding: Finding, move: Move, position: Position) -> Remark:
    """On the `position` that a wrong `move` has led to in the end."""
    why = why_stuck(position)
    verdict, text = (
        _failure(finding, move),
        _joined("Now no move is left." * (not position.legal_moves), why.reason),
    )
    remark = Remark(text=step.wrong) if step.verbatim else Remark(verdict, _joined(text, step.wrong))
    return remark._replace(marks=why.marks, arrows=why.arrows)


def sequel(step: Step, finding: Finding, move: Move, progress: Remark) -> Remark:
    """While a wrong `move` is being played out."""
    return Remark(text=step.wrong) if step.verbatim else Remark(_failure(finding, move), str(progress))


def solution(step: Step, progress: Remark) -> Remark:
    """While an exercise's answer is being shown."""
    if step.verbatim:
        return Remark(text=step.right)
    return Remark(f"The answer: {told(step.moves)}.", _joined(str(progress), step.right))


def commentary(count: int, total: int, move: Move, position: Position) -> Remark:
    """On the move that was just shown, which led to `position`."""
    if move.cards:
        deed = f"{move.label} {'go' if len(move.cards) > 1 else 'goes'}"
    elif move is DRAW and position.waste_top:
        deed = f"a draw brings {position.waste_top.label}"
    else:
        deed = "a redeal turns the waste over"
    return Remark(f"Move {count} of {total}: {deed}.", str(outcome_of(position) or ""))


def _failure(finding: Finding, move: Move) -> str:
    return f"{capital(doing(move))} {'loses the game' if finding is Finding.LOSES else 'clears less'}."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
