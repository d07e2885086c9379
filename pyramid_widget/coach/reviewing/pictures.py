"""What a review shows of its grades, in a cell and on the board."""

from collections.abc import Mapping, Sequence
from html import escape

from ...drawing.chance_chart import ChanceStep, chance_chart, chart_key
from ...drawing.markup import Html, paragraph
from ...drawing.of_facts import Ring, move_shapes
from ...drawing.timeline import Note
from ...engine.game import Game
from ...language import _, ngettext
from ...wording.of_games import score_headline
from ...wording.of_moves import outlook
from ..grades import Grade
from .decisions import Decision, Grading, answer_html, cost_of, marked
from .verdicts import Verdict

#: A cell shows no more of the marked moves in full.
_MOST_SHOWN = 5


def score_of(decisions: Sequence[Decision]) -> str:
    """Return how many of the key decisions were right, in words."""
    return score_headline(len(decisions) - len(marked(decisions)), len(decisions))


def notes_on_moves(
    decisions: Sequence[Decision], turning_point: int | None = None, verdict: Verdict = Verdict.UNDECIDED
) -> dict[int, Note]:
    """Return the grade of each key decision by its index, and the turning point if that was no fault."""
    notes = {decision.index: Note(decision.grade.value, decision.grade.label) for decision in decisions}
    if turning_point is not None and verdict is not Verdict.MISTAKE:
        notes[turning_point] = Note("turn", verdict.label)
    return notes


def chart_of(game: Game, grading: Grading, notes: Mapping[int, Note]) -> Html:
    """Return the chart of a game, as far as a `charted` grading of it has got."""
    left = {decision.index: decision.chances[1] for decision in marked(grading.decisions)}
    positions, odds = game.positions, grading.odds
    steps = []
    for index in range(len(odds) - 1):
        turns_a_new_card = len(positions[index + 1].unseen) < len(positions[index].unseen)
        steps.append(
            ChanceStep(odds[index].chance, left.get(index), odds[index + 1].chance, turns_a_new_card)
        )
    return chance_chart(steps, len(game.moves), {index: note.kind for index, note in notes.items()})


def chart_for_a_cell(game: Game, grading: Grading, notes: Mapping[int, Note]) -> Html:
    """Return a game's chart with its title and its key. To point at a move gives its figure."""
    title = escape(_("Chance of winning"))
    row = "display:flex;flex-wrap:wrap;gap:0 1em;font-size:90%"
    frame = "position:relative;height:96px;margin:8px 6px 2px;background:#8882;border-radius:3px"
    strips = ""
    for number, odds in enumerate(grading.odds[:-1], 1):
        figure = _("Before move {number}: {chance}", number=number, chance=outlook(odds))
        strips += f'<span title="{escape(figure)}" style="flex:1"></span>'
    first, last = (escape(_("Move {number}", number=number)) for number in (1, len(game.moves)))
    return Html(
        '<div style="max-width:42em;margin:.6em 0">'
        f'<div style="{row}"><span style="flex:1 0 auto">{title}</span>{chart_key()}</div>'
        f'<div role="img" aria-label="{title}" style="{frame}">{chart_of(game, grading, notes)}'
        f'<div style="position:absolute;inset:0;display:flex">{strips}</div></div>'
        f'<div style="{row};justify-content:space-between"><span>{first}</span><span>{last}</span></div>'
        "</div>"
    )


def marked_moves_html(decisions: Sequence[Decision]) -> Html:
    """Return the worst of the marked moves, in the game's order. Only the first is open."""
    faults = marked(decisions)
    by_grade = sorted(faults, key=lambda decision: -list(Grade).index(decision.grade))
    shown = sorted(by_grade[:_MOST_SHOWN], key=lambda decision: decision.index)
    html = "".join(_question_html(decision, is_open=decision is shown[0]) for decision in shown)
    if len(shown) < len(faults):
        # Translators: "decisions" is Python, and stays as it is.
        more = ngettext(
            "{count} more move is marked below. The review’s decisions have its reason.",
            "{count} more moves are marked below. The review’s decisions have their reasons.",
            len(faults) - len(shown),
        )
        html += paragraph(more)
    return Html(html)


def question_about(decision: Decision) -> str:
    """Return what a marked move cost, and ask for a better one."""
    ask = _("Your move is in red. Find a better one on the table.")
    return f"{cost_of(decision)} {ask}".strip()


def folded(title: str, html: str, *, is_open: bool = False) -> Html:
    """Return markup that shows once its title is clicked."""
    summary = f'<summary style="cursor:pointer;display:list-item"><b>{escape(title)}</b></summary>'
    inside = f'<div style="margin-left:1.1em">{html}</div>'
    return Html(f'<details{" open" if is_open else ""} style="margin:.4em 0">{summary}{inside}</details>')


def _question_html(decision: Decision, *, is_open: bool) -> Html:
    """Return a marked move on its table, with the answer folded away so that the reader can look first."""
    shapes = list(move_shapes(decision.move, "red"))
    picture = decision.position.svg(
        {shape.on: shape.colour for shape in shapes if isinstance(shape, Ring)},
        arrows=[shape for shape in shapes if not isinstance(shape, Ring)],
        title=_("Before move {number}", number=decision.index + 1),
    )
    answer = folded(_("Show me"), answer_html(decision))
    return folded(decision.headline, paragraph(question_about(decision)) + picture + answer, is_open=is_open)
