"""What the coach and the solver say about the position on the table: a hint, a verdict, a warning."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypedDict

from ...analysis.facts.moves import Play, WaitIsOver
from ...analysis.tips import SKILLS
from ...coach import Hint
from ...drawing.explanation import Explanation
from ...drawing.marks import MARK_COLOURS, Arrow
from ...drawing.markup import Html, as_html, paragraph
from ...drawing.of_facts import arrows_of, move_shapes
from ...engine.followed import FollowedPosition
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position
from ...language import _
from ...solver import Solution
from ...wording import details_of, reason_of, sentences_of
from ...wording.of_moves import removal_sum
from ..options import Options
from ..snapshot import Button, Panel


class Shapes(TypedDict):
    """A panel's `marks` and `arrows`, to pass as keyword arguments."""

    marks: dict[str, str]
    arrows: Sequence[Arrow]


def shapes_of(explanation: Explanation) -> Shapes:
    """Return the marks and arrows that show an explanation on the cards."""
    return {"marks": explanation.marks, "arrows": arrows_of(explanation.facts)}


def shapes_of_move(move: Move, colour: str) -> Shapes:
    """Return the marks and arrows that show a move in a colour."""
    marks = {}
    arrows = []
    for shape in move_shapes(move, colour):
        if isinstance(shape, Arrow):
            arrows.append(shape)
        else:
            marks[shape.on] = shape.colour
    return {"marks": marks, "arrows": arrows}


def solver_can_peek(position: Position) -> bool:
    """Return whether the solver knows more here than the player. A followed game has no order to look at."""
    return bool(position.unseen) and not isinstance(position, FollowedPosition)


def peek_note(position: Position) -> str:
    """Return the note that the solver looks at the face-down cards, or "" if it has none to look at."""
    return _("This looks at the face-down cards.") if solver_can_peek(position) else ""


def why_html(explanation: Explanation, tip: str | None = None, note: str = "") -> Html:
    """Return what stands under "Why?": a paragraph for each fact, then the tip that applies, then a note."""
    return _paragraphs_html([reason_of([fact]) for fact in explanation.facts], tip, note)


def details_html(explanation: Explanation, tip: str | None = None, note: str = "") -> Html:
    """Return what `why_html` does, for a panel that shows the headline: that is not said again."""
    texts = [details_of(explanation.facts[:1]), *(reason_of([fact]) for fact in explanation.facts[1:])]
    return _paragraphs_html(texts, tip, note)


def _paragraphs_html(texts: Sequence[str], tip: str | None, note: str) -> Html:
    parts: list[str] = [paragraph(text) for text in texts if text]
    if tip:
        parts.append(paragraph(SKILLS[tip].statement, _("Tip:")))
    if note:
        parts.append(f'<p class="pw-note">{as_html(note)}</p>')
    return Html("".join(parts))


def hint_panel(hint: Hint, play: Callable[[Move], None], options: Options) -> Panel:
    """Return a hint's panel: the move and its arrow, with the reason folded away."""
    note = _("Hints use only what you can know.")
    if hint.lost or hint.move is None:
        return Panel(hint.headline, why=details_html(hint, note=note), folded=MARK_COLOURS, **shapes_of(hint))
    if hint.challenge:
        note = " ".join([_("This move gives the challenge its best chance."), note])
    main_fact, *other_facts = hint.facts
    text = []
    if options["show_values"] and hint.move.cards and isinstance(main_fact, Play):
        text.append(removal_sum(main_fact))
    why = [" ".join(sentences_of([main_fact])[1:])]  # its first sentence is the panel's title
    for fact in other_facts:
        if isinstance(fact, WaitIsOver):  # folded away, it would look like a broken promise
            text.append(reason_of([fact]))
        else:
            why.append(reason_of([fact]))
    return Panel(
        hint.headline,
        " ".join(text),
        why=_paragraphs_html(why, hint.tip, note),
        footer=[Button("take-hint", _("Play it"), partial(play, hint.move), primary=True)],
        folded=("red", "blue"),
        **shapes_of(hint),
    )


def nudge_panel(hint: Hint, show_hint: Callable[[], None]) -> Panel:
    """Return a panel with a clue to the hint that names no card, and a button that shows the hint."""
    show = Button("hint", _("Show the move"), show_hint, primary=True)
    return Panel(_("A nudge"), hint.nudge, footer=[show])


def verdict_panel(solution: Solution, buttons: Sequence[Button]) -> Panel:
    """Return the answer to "Can this still be won?"."""
    note = peek_note(solution.position)
    if solution.winnable and solution.challenge:
        text = _("There is a way to meet the challenge from here.")
        return Panel(_("Yes, it can be met"), text, note=note, tone="good", footer=buttons)
    if solution.winnable:
        text = _("There is a way to win from here.")
        return Panel(_("Yes, it can be won"), text, note=note, tone="good", footer=buttons)
    if solution.winnable is None and solution.position.unknown:
        return Panel(_("More cards must be seen"), solution.reason)
    if solution.winnable is None:
        text = _("There are too many lines to try from here. Play a few more moves and ask again.")
        return Panel(_("Too hard to tell"), text, note=note)
    title = _("No, it cannot be met") if solution.challenge else _("No, it cannot be won")
    return Panel(title, solution.reason, note=note, tone="bad", footer=buttons, **shapes_of(solution))


def unwinnable_deal_panel(game: Game, solution: Solution, new_game: Callable[[], None]) -> Panel:
    """Return the notice that a deal which was asked for by its number cannot be won."""
    return Panel(
        _("{deal} cannot be won", deal=game.title),
        _("No way of playing wins it under these rules. You can still play it for points."),
        why=why_html(solution),
        footer=[Button("new", _("Another deal"), new_game, primary=True, once=True)],
    )


def warning_panel(
    warning: Explanation, move: Move, think_again: Callable[[], None], play: Callable[[Move], None]
) -> Panel:
    """Return the guard's warning against a move, which the player may still play."""
    buttons = [
        Button("think", _("Think again"), think_again, primary=True),
        Button(f"anyway {move}", _("Play it anyway"), partial(play, move)),
    ]
    return Panel(
        warning.headline, why=details_html(warning), tone="bad", footer=buttons, **shapes_of(warning)
    )
