"""What the coach and the solver say about the position on the table: a hint, a verdict, a warning."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict

from ..drawing.marks import MARK_COLOURS, Arrow
from ..drawing.markup import Html, as_html, paragraph
from ..engine.moves import Move
from ..language import N_, _
from .snapshot import Button, Panel

if TYPE_CHECKING:
    from ..coach import Hint
    from ..drawing.explanation import Explanation
    from ..solver import Solution

#: It makes its panel anew at each change, so the words follow the options and the language.
Note = Callable[[], Panel]

PEEKS = N_("This looks at the face-down cards.")


class Drawing(TypedDict):
    marks: dict[str, str]
    arrows: Sequence[Arrow]


def drawing_of(explanation: "Explanation") -> Drawing:
    return {"marks": explanation.marks, "arrows": explanation._arrows}


def drawing_of_moves(moves: Iterable[tuple[Move, str]]) -> Drawing:
    """Moves, each in its colour."""
    from ..drawing.of_facts import move_shapes  # the board starts faster without the facts

    shapes = [shape for move, colour in moves for shape in move_shapes(move, colour)]
    arrows = [shape for shape in shapes if isinstance(shape, Arrow)]
    return {"marks": dict(shape for shape in shapes if not isinstance(shape, Arrow)), "arrows": arrows}


def why_of(explanation: "Explanation", tip: str | None = None, note: str = "") -> Html:
    """The reason, a paragraph for each fact, and then the tip that applies."""
    from ..analysis.tips import TIPS  # loaded with the coach
    from ..wording import reason_of

    parts = [paragraph(reason_of([fact])) for fact in explanation.facts]
    parts += [paragraph(TIPS[tip].statement, _("Tip:"))] if tip else []
    return Html("".join(parts) + (f'<p class="pw-note">{as_html(note)}</p>' if note else ""))


def hint_panel(hint: "Hint", play: Callable[[Move], None], *, sums: bool) -> Panel:
    """The move and its arrow, with the reason folded away."""
    from ..analysis.facts import Play  # loaded with the coach
    from ..wording.of_moves import total

    move, fair = hint.move, _("Hints use only what you can know.")
    if hint.challenge:
        fair = " ".join([_("This move gives the challenge its best chance."), fair])
    if hint.lost or move is None:
        return Panel(hint.headline, why=why_of(hint, None, fair), folded=MARK_COLOURS, **drawing_of(hint))
    fact = hint.facts[0]
    return Panel(
        hint.headline,
        total(fact) if sums and move.cards and isinstance(fact, Play) else "",
        why=why_of(hint, hint.tip, fair),
        footer=[Button("take-hint", _("Play it"), lambda: play(move), primary=True)],
        folded=("red", "blue"),
        **drawing_of(hint),
    )


def nudge_panel(hint: "Hint", show: Callable[[], None]) -> Panel:
    return Panel(_("A nudge"), hint.nudge, footer=[Button("hint", _("Show the move"), show, primary=True)])


def verdict_panel(solution: "Solution", buttons: Sequence[Button]) -> Panel:
    """The answer to "Can this still be won?"."""
    if solution.winnable:
        title, words = _("Yes, it can be won"), _("There is a way to win from here.")
        if solution.challenge:
            title, words = _("Yes, it can be met"), _("There is a way to meet the challenge from here.")
        return Panel(title, words, note=_(PEEKS), tone="good", footer=buttons)
    if solution.winnable is None and solution.position.unknown:
        return Panel(_("More of the stock must be seen"), solution.reason)
    if solution.winnable is None:
        words = _("There are too many lines to try from here. Play a few more moves and ask again.")
        return Panel(_("Too hard to tell"), words, note=_(PEEKS))
    title = _("No, it cannot be met") if solution.challenge else _("No, it cannot be won")
    return Panel(title, solution.reason, note=_(PEEKS), tone="bad", footer=buttons, **drawing_of(solution))


def warning_panel(
    caution: "Explanation", move: Move, think: Callable[[], None], play: Callable[[Move], None]
) -> Panel:
    buttons = [
        Button("think", _("Think again"), think, primary=True),
        Button(f"anyway {move}", _("Play it anyway"), lambda: play(move)),
    ]
    return Panel(caution.headline, why=why_of(caution), tone="bad", footer=buttons, **drawing_of(caution))
