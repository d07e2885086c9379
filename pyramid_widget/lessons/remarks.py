"""Where an exercise stands after some moves, and what the lesson says of the position on the table."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

from ..analysis.facts import Fact, Loses
from ..coach.certainty import order_is_known
from ..coach.judge import judge_of
from ..coach.reasons import why_it_loses, why_it_lost
from ..coach.sequel import furthest, why_stuck
from ..drawing.explanation import explain
from ..drawing.marks import Arrow
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..language import N_, _, percent
from ..wording.words import about, move_name, told
from .judge import WRONG, Finding, Ruling, in_common, rule_on, throws_away, winnable
from .step import Step


class State(StrEnum):
    EXPLAINING = "explaining"
    SHOWING = "showing moves"
    YOUR_MOVE = "your move"
    RIGHT = "right"
    WRONG = "wrong"
    FREE = "playing freely"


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


class Moment(NamedTuple):
    """How a step stands. It depends on the moves alone."""

    state: State
    #: Called when the words are needed, so that they are in the reader's language.
    remark: Callable[[], Remark]
    #: How many of the moves are the learner's own, and how many the step has a use for.
    own: int
    reach: int
    pending: tuple[Move, ...] = ()


def moment_of(step: Step, moves: tuple[Move, ...], shown: bool, positions: Sequence[Position] = ()) -> Moment:
    """`shown` is whether the answer was asked for. `positions`, if at hand, are the moves' and the start."""
    positions = positions or list(accumulate(moves, Position.after, initial=step.position))
    if step.kind != "ask" or shown:
        count = in_common(moves, step.moves)
        pending = step.moves[count:] if count == len(moves) else ()
        remark = partial(_example, step, count, positions[count])
        return Moment(State.SHOWING if pending else State.EXPLAINING, remark, 0, count, pending)
    ruling = rule_on(step, moves, positions)
    if ruling.finding in WRONG:
        return _wrong(step, ruling, moves, positions)
    if ruling.finding is Finding.SOUND_SO_FAR:
        cheered = moves and not step.verbatim
        return Moment(State.YOUR_MOVE, _encouragement if cheered else Remark, len(moves), len(moves))
    praise = partial(_praise, step, ruling.finding, positions[ruling.moves])
    return Moment(State.RIGHT, praise, len(moves), ruling.moves)


def _wrong(step: Step, ruling: Ruling, moves: tuple[Move, ...], positions: Sequence[Position]) -> Moment:
    """The wrong move, then as much of its play-out as `moves` has."""
    finding, own = ruling
    move, before = moves[own - 1], positions[own - 1]
    fails = finding in (Finding.LOSES, Finding.CLEARS_LESS)
    ending = furthest(positions[own]) if fails else None
    sequel = ending.moves if ending else ()
    count = in_common(moves[own:], sequel)
    pending = sequel[count:] if own + count == len(moves) else ()

    def remark() -> Remark:
        if not fails:
            return Remark("" if step.verbatim else _objection(finding, move, before), step.wrong)
        if own == len(moves) and finding is Finding.LOSES:
            return _refutation(step, move, before)
        verdict = f"{explain(Loses(move, None)).headline}." if finding is Finding.LOSES else _less(move)
        if count and pending:
            text, why = str(_commentary(count, len(sequel), moves[-1], positions[-1])), explain()
        else:
            why = why_stuck(positions[-1])
            text = _joined(
                "" if positions[-1].legal_moves else _("Now no move is left."), why.reason, step.wrong
            )
        words = Remark(text=step.wrong) if step.verbatim else Remark(verdict, text)
        return words._replace(marks=why.marks, arrows=why.arrows)

    return Moment(State.WRONG, remark, own, own + count, pending)


def _encouragement() -> Remark:
    return Remark(_("Good so far."), _("Keep going."))


def _praise(step: Step, finding: Finding, position: Position) -> Remark:
    """For a right answer that ends in `position`."""
    if step.verbatim:
        return Remark(text=step.right)
    known = order_is_known(step.position)
    if finding is Finding.THE_ANSWER and position == step.end and known and (move := throws_away(step)):
        flaw = _("But one of its moves loses a game that could be won: {move}.", move=move_name(move))
        return Remark(_("That is the lesson's answer."), _joined(flaw, step.right))
    if finding is Finding.THE_ANSWER or (position.status is Status.WON and len(step.moves) > 1):
        return Remark(_("Right."), step.right)
    if not known and position.status is Status.LOST:
        verdict = _("Right: you played well, but the cards fell badly.")
    elif not known:
        verdict = _("Right: from what you can see, that is as good.")
    elif winnable(position) is None:
        verdict = _("Accepted: the solver found no fault in the time it had.")
    elif winnable(position):
        verdict = _("Right: the game can still be won.")
    else:
        verdict = _("Right: that is no worse, since this game is lost either way.")
    return Remark(verdict, _joined(_("The lesson plays {moves}.", moves=told(step.moves)), step.right))


def _objection(finding: Finding, move: Move, before: Position) -> str:
    """To a move that may well win."""
    if finding is Finding.NOT_ASKED_FOR:
        return about(
            move,
            N_("Taking {move} is legal, but it is not what this step asks for."),
            N_("Drawing is legal, but it is not what this step asks for."),
            N_("Redealing is legal, but it is not what this step asks for."),
        )
    judge = judge_of(before)
    chance, best = (percent(sure) if (sure := judge.sure(m)) else None for m in (move, judge.best))
    if chance and best and chance != best:
        return _("That move wins {chance} of the time, and another wins {best}.", chance=chance, best=best)
    return _("From what you can see, another move has a better chance.")


def _refutation(step: Step, move: Move, before: Position) -> Remark:
    """Just after a losing `move`."""
    why = explain(*_why_it_loses(before, move))
    if step.verbatim:
        return Remark(text=step.wrong, marks=why.marks, arrows=why.arrows)
    gist = "".join(f"{explain(fact).headline}." for fact in why.facts[1:2])
    return Remark(f"{why.headline}.", step.wrong, gist, why.reason, why.marks, why.arrows)


@lru_cache(maxsize=16)
def _why_it_loses(position: Position, move: Move) -> tuple[Fact, ...]:
    return why_it_lost(position, move) if order_is_known(position) else why_it_loses(judge_of(position), move)


def _less(move: Move) -> str:
    return about(
        move, N_("Taking {move} clears less."), N_("Drawing clears less."), N_("Redealing clears less.")
    )


def _example(step: Step, count: int, position: Position) -> Remark:
    """While a step's moves, or an exercise's answer, are being shown."""
    total = len(step.moves)
    progress = _commentary(count, total, step.moves[count - 1], position) if count else Remark()
    if step.kind != "ask":
        return progress
    if step.verbatim:
        return Remark(text=step.right)
    answer = _("The answer: {moves}.", moves=told(step.moves))
    return Remark(answer, _joined(str(progress) if total > 1 else "", step.right))


def _commentary(count: int, total: int, move: Move, position: Position) -> Remark:
    """On the move that was just shown, which led to `position`."""
    place = {"count": count, "total": total}
    if move.kind == "pair":
        deed = _("Move {count} of {total}: {cards} go.", cards=move.label, **place)
    elif move.kind == "king":
        deed = _("Move {count} of {total}: {card} goes.", card=move.label, **place)
    elif move is DRAW and position.waste_top:
        deed = _("Move {count} of {total}: a draw brings {card}.", card=position.waste_top.label, **place)
    else:
        deed = _("Move {count} of {total}: a redeal turns the waste over.", **place)
    return Remark(deed, str(outcome_of(position) or ""))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
