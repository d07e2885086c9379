"""Puzzles, positions and lessons on paper, with the answers on a page of their own."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..coach import hint
from ..drawing.marks import Arrow
from ..drawing.paper import paper_picture
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote, true_or_false
from ..engine.files import FilePath, write_text
from ..engine.game import Game, HasGame, position_of
from ..engine.position import Position
from ..language import _, current_language, speaking
from ..wording.words import move_list
from .catalogue import get
from .lesson import Lesson
from .prose import markdown_html
from .puzzles.puzzle import Puzzle
from .step import Step, answer_lines, read_prose

Material = Lesson | Position | Game | HasGame | Deal | str

_MAX_ITEMS = 200
_STYLE = """.pw-paper {
  max-width: 190mm; margin: auto; background: #fff; color: #111; overflow-wrap: anywhere;
  font: 10pt/1.35 system-ui, sans-serif;
  & header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; }
  & :is(h1, h2, h3) { margin: 0 0 2mm; color: inherit; font-size: 11pt; font-weight: 700; }
  & :is(h1, h2) { font-size: 16pt; }
  & p { margin: 0 0 1.5mm; }
  & svg { display: block; width: 100%; height: auto; margin: 1mm 0; }
  .pw-paper-boxes {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(min(78mm, 100%), 1fr)); gap: 0 8mm;
    & > div { display: flex; flex-direction: column; padding: 2.5mm 0; border-top: 1px solid #999; }
  }
  .pw-paper-blank { margin-top: auto; padding-top: 3mm; border-bottom: 1px dotted #555; }
  .pw-paper-answers { break-before: page; & > div { margin-bottom: 3mm; } }
  :is(.pw-paper-boxes, .pw-paper-answers) > div { break-inside: avoid; }
  @media screen { padding: 6mm; .pw-paper-answers { margin-top: 20mm; } }
}"""


@runtime_checkable
class _ShowsValues(Protocol):
    """Anything with the option `show_values`: a board or a tutorial."""

    show_values: bool


@runtime_checkable
class _Annotated(Protocol):
    """Anything with a teacher's marks, arrows and caption: a board."""

    marks: Mapping[str, str]
    arrows: tuple[Arrow, ...]
    caption: str


class _Box(NamedTuple):
    """A picture and its words. With an answer, it is a question."""

    heading: str
    html: str
    answer: Sequence[str] = ()


class Worksheet:
    """A page to print. `save` writes it as one HTML file that needs nothing else."""

    def __init__(self, title: str, boxes: Iterable[_Box], answers: bool) -> None:
        self._title, self._boxes, self._answers = title, tuple(boxes), answers
        self._language = current_language()

    def to_html(self) -> str:
        """Return the whole page."""
        return (
            f'<!doctype html><html lang="{self._language}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{escape(self._title)}</title>"
            "<style>@page { margin: 12mm; } body { margin: 0; }</style>"
            f"{self._repr_html_()}</html>"
        )

    def save(self, path: FilePath) -> None:
        """Write the page, to open in a browser and print."""
        if str(path).lower().endswith(".pdf"):
            raise PyramidError(
                "A worksheet is a web page. Save it as .html, and print that to PDF in a browser."
            )
        write_text(path, self.to_html())

    def _repr_html_(self) -> str:
        with speaking(self._language):
            return self._page()

    def _page(self) -> str:
        boxes: list[str] = []
        answers: list[str] = []
        for box in self._boxes:
            if box.answer:
                heading = f"<h3>{len(answers) + 1}. {escape(box.heading)}</h3>"
                label, lines = _("Answer:"), "".join(f"<p>{escape(line)}</p>" for line in box.answer)
                boxes.append(f'<div>{heading}{box.html}<p class="pw-paper-blank">{label}</p></div>')
                answers.append(f"<div>{heading}{lines}</div>")
            else:
                boxes.append(f"<div><h3>{escape(box.heading)}</h3>{box.html}</div>")
        title, name_label = escape(self._title), _("Name:")
        answer_page = ""
        if answers and self._answers:
            heading = _("Answers: {title}", title=title)
            answer_page = f'<section class="pw-paper-answers"><h2>{heading}</h2>{"".join(answers)}</section>'
        return (
            f'<style>{_STYLE}</style><div class="pw-paper" lang="{self._language}">'
            f"<header><h1>{title}</h1><p>{name_label} {'_' * 28}</p></header>"
            f'<div class="pw-paper-boxes">{"".join(boxes)}</div>{answer_page}</div>'
        )

    def __repr__(self) -> str:
        questions = sum(bool(box.answer) for box in self._boxes)
        return f"<Worksheet: {quote(self._title)}, {counted(questions, 'question')}>"


def worksheet(
    material: Material | Iterable[Material],
    title: str | None = None,
    *,
    answers: bool = True,
    show_values: bool | None = None,
) -> Worksheet:
    """Return a page to print, of a puzzle, a position, a game, a lesson or its name, or a list of those.

    A position asks for the best move, and its answer is the coach's hint. A board keeps its marks, arrows and
    caption. `show_values` prints the value on each Ace, Jack, Queen and King. Unless it is given, only
    a board that shows them does.

    >>> worksheet([Game(deal=1), Game(deal=2)], "Week 1")
    <Worksheet: 'Week 1', 2 questions>
    """
    items = _read_material(material)
    if title is None:
        is_one_lesson = len(items) == 1 and type(items[0]) is Lesson
        title = items[0].title if is_one_lesson else _("Pyramid Solitaire")
    title = read_prose(title, "A worksheet's title")
    true_or_false(answers, "answers")
    if show_values is not None:
        true_or_false(show_values, "show_values")
    boxes = []
    for item in items:
        own_choice = isinstance(item, _ShowsValues) and item.show_values
        boxes += _boxes(item, own_choice if show_values is None else show_values)
    return Worksheet(title, boxes, answers)


def _read_material(material: object) -> list[Any]:
    """Return what is to be printed as a list, with the built-in lesson in place of each name."""
    if isinstance(material, Iterable) and not isinstance(material, str):
        items = list(islice(material, _MAX_ITEMS + 1))
    else:
        items = [material]
    if not 0 < len(items) <= _MAX_ITEMS:
        raise PyramidError(f"A worksheet takes 1 to {_MAX_ITEMS} puzzles, positions or lessons: [puzzle(1)].")
    return [get(item) if isinstance(item, str) else item for item in items]


def _boxes(item: object, show_values: bool) -> list[_Box]:
    if isinstance(item, Puzzle):  # only its first step, since the second's picture gives the answer away
        return [_Box(item.title, _step_html(item.steps[0], show_values), item.explanation.splitlines())]
    if isinstance(item, Lesson):
        return _lesson_boxes(item, show_values)
    if isinstance(item, Position | Game | Deal | HasGame):
        return [_position_box(item, show_values)]
    raise PyramidError(f"{quote(item)} cannot be printed. Give a puzzle, a position, a game or a lesson.")


def _lesson_boxes(lesson: Lesson, show_values: bool) -> list[_Box]:
    if not lesson.steps:
        raise PyramidError(
            f"{quote(lesson.title)} has no steps to print. Add one with say(), show() or ask()."
        )
    boxes = []
    for number, step in enumerate(lesson.steps, 1):
        heading = _("{lesson}, step {number}", lesson=lesson.title, number=number)
        boxes.append(_Box(heading, _step_html(step, show_values), answer_lines(step)))
    return boxes


def _position_box(item: Position | Game | Deal | HasGame, show_values: bool) -> _Box:
    position = position_of(item)
    if not position.legal_moves:
        raise PyramidError(
            f"A game that is {position.status} has no move to ask for. Give an earlier position."
        )
    if isinstance(item, _Annotated):
        html = markdown_html(item.caption) + paper_picture(position, item.marks, item.arrows, show_values)
    else:
        html = paper_picture(position, {}, (), show_values)
    return _Box(_("What would you play?"), html, [hint(position).reason])


def _step_html(step: Step, show_values: bool) -> str:
    html = markdown_html(step.text) + paper_picture(step.position, step.marks, step.arrows, show_values)
    if step.kind == "show":
        moves = _("Moves: {moves}.", moves=move_list(step.moves))
        html += f"<p>{escape(moves)}</p>"
    return html
