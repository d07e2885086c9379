"""What a lesson says of the position on the table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..analysis.facts.moves import Loses
from ..coach.certainty import order_is_known
from ..coach.judge import judge_of
from ..coach.reasons import why_worse
from ..coach.sequel import why_stuck
from ..drawing.marks import Arrow
from ..drawing.scene import visible_shapes
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..language import N_, _, all_of, ngettext
from ..wording import reason_of
from ..wording.of_moves import exact_percent
from ..wording.words import move_list, move_name, move_sentence
from .judge import Finding, losing_move_in_answer, winnable
from .marking import Mark
from .player import Player
from .step import Step, details_of_answer, reason_for_answer
from .step_status import State, StepStatus


class Remark(NamedTuple):
    """A verdict in a few words, then more, and what to draw on the cards."""

    verdict: str = ""
    text: str = ""
    #: For an answer: why it is right or wrong in short, and the rest of that.
    gist: str = ""
    reason: str = ""
    marks: Mapping[str, str] = MappingProxyType({})
    arrows: tuple[Arrow, ...] = ()

    def __str__(self) -> str:
        return joined(self.verdict, self.gist, self.reason, self.text)


def remark_for(player: Player) -> Remark:
    """Return what there is to say and to draw in the open step. A face-down card is marked on the stock."""
    step, step_status = player.step, player.step_status
    if step_status.state is State.FREE:
        return Remark()
    remark = _remark_on_moves(step, step_status)
    drawn = remark if step_status.state is State.WRONG else step
    marks, arrows = visible_shapes(player.game.position, drawn.marks, drawn.arrows)
    text = remark.text
    if not step.verbatim:
        text = joined(text, _why_it_does_not_count(player))
    return remark._replace(text=joined(text, _note_about_lesson(player)), marks=marks, arrows=arrows)


def joined(*sentences: str) -> str:
    """Return the sentences that are not empty, one after another."""
    return " ".join(filter(None, sentences))


def _remark_on_moves(step: Step, step_status: StepStatus) -> Remark:
    if step_status.state is State.RIGHT:
        return _remark_on_right_answer(step, step_status)
    if step_status.state is State.WRONG:
        return _remark_on_wrong_answer(step, step_status)
    if step_status.state is not State.YOUR_MOVE:
        return _remark_on_shown_moves(step, step_status)
    if step_status.own_moves and not step.verbatim:
        return Remark(_("Good so far."), _("Keep going."))
    return Remark()


def _why_it_does_not_count(player: Player) -> str:
    """Return why the answer on the table does not count: it came with a link, or after help. Or else ""."""
    mark, state = player.marksheet.marks.get(player.index), player.step_status.state
    if mark is Mark.NOT_TRIED and state in (State.RIGHT, State.WRONG):
        return _("These moves came with a link, so they are not your answer.")
    if mark is Mark.HELPED and state is State.RIGHT:
        return _("You had help with this exercise, so it does not count as right the first time.")
    return ""


def _note_about_lesson(player: Player) -> str:
    """Return a note that the lesson was edited, or that exercises were skipped. Or else ""."""
    if player.lost_place:
        return _(
            "This lesson has changed since you were here. Answers to the exercises that remain are kept."
        )
    on_last_step = player.index == len(player.lesson.steps) - 1
    at_the_end = on_last_step and player.step_status.state in (State.EXPLAINING, State.RIGHT)
    if not at_the_end or player.step.verbatim:
        return ""
    skipped = player.marksheet.unanswered
    if not skipped:
        return ""
    return ngettext(
        "To finish this lesson, go back and answer step {steps}.",
        "To finish this lesson, go back and answer steps {steps}.",
        len(skipped),
        steps=all_of(str(index + 1) for index in skipped),
    )


def _remark_on_right_answer(step: Step, step_status: StepStatus) -> Remark:
    if step.verbatim:
        return Remark(text=step.right)
    position = step_status.positions[step_status.used_count]
    is_the_answer = step_status.finding is Finding.THE_ANSWER
    cards_are_known = order_is_known(step.position)
    if is_the_answer and position == step.end and cards_are_known:
        losing = losing_move_in_answer(step)
        if losing:
            flaw = _("But one of its moves loses a game that could be won: {move}.", move=move_name(losing))
            return Remark(_("That is the lesson's answer."), joined(flaw, step.right))
    if is_the_answer or (position.status is Status.WON and len(step.moves) > 1):
        return Remark(_("Right."), gist=step.right, reason=details_of_answer(step))
    if not cards_are_known and position.status is Status.LOST:
        verdict = _("Right: you played well, but the cards fell badly.")
    elif not cards_are_known:
        verdict = _("Right: from what you can see, that is as good.")
    elif winnable(position) is None:
        verdict = _("Accepted: the solver found no fault in the time it had.")
    elif winnable(position):
        verdict = _("Right: the game can still be won.")
    else:
        verdict = _("Right: that is no worse, since this game is lost either way.")
    return Remark(verdict, joined(_("The lesson plays {moves}.", moves=move_list(step.moves)), step.right))


def _remark_on_wrong_answer(step: Step, step_status: StepStatus) -> Remark:
    move, before = step_status.own_moves[-1], step_status.positions[len(step_status.own_moves) - 1]
    if step_status.finding is Finding.NOT_ASKED_FOR:
        remark = Remark(_not_asked_for_text(move), step.wrong)
    elif step_status.finding is Finding.WORSE_CHANCE:
        remark = _remark_with_reason(_worse_chance_text(move, before), step, before, move)
    elif step_status.finding is Finding.LOSES and not step_status.shown:
        remark = _remark_with_reason(_loses_text(move), step, before, move)
    else:
        remark = _remark_on_play_out(step, step_status)
    if step.verbatim:
        return Remark(text=step.wrong, marks=remark.marks, arrows=remark.arrows)
    return remark


def _not_asked_for_text(move: Move) -> str:
    return move_sentence(
        move,
        N_("Taking {move} is legal, but it is not what this step asks for."),
        N_("Drawing is legal, but it is not what this step asks for."),
        N_("Redealing is legal, but it is not what this step asks for."),
    )


def _worse_chance_text(move: Move, before: Position) -> str:
    """Return a sentence that another move has a better chance, with both chances if they are known."""
    judge = judge_of(before)
    chance, best = judge.exact_chance(move), judge.exact_chance(judge.best)
    if not chance or not best or exact_percent(chance) == exact_percent(best):
        return _("From what you can see, another move has a better chance.")
    return _(
        "That move wins {chance} of the time, and another wins {best}.",
        chance=exact_percent(chance),
        best=exact_percent(best),
    )


def _remark_with_reason(verdict: str, step: Step, position: Position, move: Move) -> Remark:
    """Return a verdict on a move that is worse than the coach's, with the reason for it."""
    why = why_worse(position, move, judge_of(position).best)
    gist = f"{why.headline}."
    return Remark(verdict, step.wrong, gist, why.details, why.marks, why.arrows)


def _loses_text(move: Move) -> str:
    return reason_of([Loses(move)])


def _remark_on_play_out(step: Step, step_status: StepStatus) -> Remark:
    """Return what to say while the best play after a wrong move is shown, and at its end."""
    move, position = step_status.own_moves[-1], step_status.positions[-1]
    if step_status.finding is Finding.LOSES:
        verdict = _loses_text(move)
    else:
        verdict = move_sentence(
            move, N_("Taking {move} clears less."), N_("Drawing clears less."), N_("Redealing clears less.")
        )
    if step_status.shown and step_status.pending:
        return Remark(verdict, str(_remark_on_last_shown_move(step_status)))
    why = why_stuck(position)
    no_move = "" if position.legal_moves else _("Now no move is left.")
    return Remark(verdict, joined(no_move, why.reason, step.wrong), marks=why.marks, arrows=why.arrows)


def _remark_on_shown_moves(step: Step, step_status: StepStatus) -> Remark:
    """Return what to say while a step's example, or an exercise's answer, is shown."""
    last_move = _remark_on_last_shown_move(step_status) if step_status.shown else Remark()
    if step.kind != "ask":
        return last_move
    if step.verbatim:
        return Remark()
    text = str(last_move) if len(step.moves) > 1 else ""
    answer = _("The answer: {moves}.", moves=move_list(step.moves))
    return Remark(answer, gist=joined(text, reason_for_answer(step)), reason=details_of_answer(step))


def _remark_on_last_shown_move(step_status: StepStatus) -> Remark:
    move, position = step_status.shown[-1], step_status.positions[-1]
    place = {"count": len(step_status.shown), "total": len(step_status.shown) + len(step_status.pending)}
    if move.kind == "pair":
        words = _("Move {count} of {total}: {cards} go.", cards=move.label, **place)
    elif move.kind == "king":
        words = _("Move {count} of {total}: {card} goes.", card=move.label, **place)
    elif move is DRAW and position.waste_top:
        words = _("Move {count} of {total}: a draw brings {card}.", card=position.waste_top.label, **place)
    else:
        words = _("Move {count} of {total}: a redeal turns the waste over.", **place)
    return Remark(words, str(outcome_of(position) or ""))
