"""The words and shapes of a review on the board: its summary, and what it says at each move."""

from dataclasses import replace

from ...analysis.facts.games import KeepsTheWin
from ...coach import Decision, Review
from ...coach.reviewing.decisions import Grading
from ...coach.reviewing.pictures import question_about, score_of
from ...coach.reviewing.reviews import face_up_summary
from ...drawing.explanation import explain
from ...drawing.markup import Html, paragraph
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position
from ...language import _
from ...wording import details_of, headline_of, reason_of
from ..snapshot import Panel
from .advice import peek_note, shapes_of, shapes_of_move, why_html


def summary_panel(game: Game, grading: Grading, review: Review | None) -> Panel:
    """Return how many key decisions were right and what became of the game, as far as that is known."""
    if review is None:
        return Panel(_("Reviewing your game…"))
    if game.challenge or not game.moves:
        return Panel(review.headline, why=why_html(review))
    return Panel(score_of(grading.decisions), face_up_summary(review))


def question_panel(decision: Decision, reply: str) -> Panel:
    """Return a marked move in red, and ask for a better one. `reply` is to a try that was no better."""
    return Panel(decision.headline, reply or question_about(decision), **shapes_of_move(decision.move, "red"))


def answer_panel(decision: Decision, found: Move | None, review: Review | None) -> Panel:
    """Return the coach's move in place of a marked one, and why. `found` is the player's own answer."""
    *harm, coach_plays = decision.facts
    said = [f"{headline_of(harm[0])}.", reason_of([coach_plays])]
    if found:
        said.insert(0, _("Yes!") if found is decision.best else _("Yes, that is good too."))
    face_up = []
    if review and review.turning_point == decision.index:
        face_up.append(_("With the cards face up, your move lost the game."))
        if review.better_line[0] is not decision.best:
            face_up.append(reason_of([KeepsTheWin(review.better_line)]))
    why = paragraph(details_of(harm)) + why_html(explain(), decision.tip, " ".join(face_up))
    return Panel(decision.headline, " ".join(said), why=Html(why), folded=("blue",), **shapes_of(decision))


def face_up_panel(review: Review, start: Position) -> Panel:
    """Return a turning point that was no mistake, or why a game could never be won."""
    if review.turning_point is None:
        why = why_html(explain(*review.facts[1:]), review.tip, peek_note(start))
        return Panel(review.headline, why=why, **shapes_of(review))
    _turning_point, excuse, *rest = review.facts
    why = why_html(explain(*rest), note=peek_note(start))
    return Panel(review.headline, reason_of([excuse]), why=why, folded=("blue",), **shapes_of(review))


def unmarked_move_panel(index: int, move: Move, decision: Decision | None) -> Panel:
    """Return a move that is not marked. It has a `decision` if it was a good one."""
    text = _("Your move: {move}.", move=move.label)
    if decision:
        return Panel(decision.headline, f"{text} {reason_of(decision.facts)}", **shapes_of(decision))
    return Panel(_("Move {number}", number=index + 1), text, **shapes_of_move(move, "gold"))


def reminder_of_decision(decision: Decision, review: Review | None, retried: Game) -> Panel:
    """Return the panel that recalls a marked move during a retry. At its position, it shows the answer."""
    answer = answer_panel(decision, None, review)
    return _reminder(answer, is_due=retried.position == decision.position)


def reminder_of_turning_point(review: Review, position: Position, retried: Game) -> Panel:
    """Return a reminder of a losing move that was no mistake. At its `position`, it shows the win."""
    answer = replace(face_up_panel(review, position), text=reason_of([KeepsTheWin(review.better_line)]))
    return _reminder(answer, is_due=retried.position == position)


def _reminder(answer: Panel, *, is_due: bool) -> Panel:
    if is_due:
        return replace(answer, title=_("Last time"), headline=answer.title)
    return Panel(_("Last time"), headline=answer.title, why=answer.why)
