"""Puzzles, positions and lessons on paper, with the answers on a page of their own."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice
from typing import NamedTuple

from ..coach import hint
from ..drawing.paper import paper_picture
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote, true_or_false
from ..engine.game import Game, HasGame, position_of
from ..engine.position import Position
from ..language import ENGLISH, _, current_language, speaking
from ..reading.files import FilePath, write_text
from ..wording.words import told
from .catalogue import get
from .lesson import Lesson
from .prose import markdown_html
from .puzzles import Puzzle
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


class _Box(NamedTuple):
    """A picture and its words. With an answer, it is a question."""

    source: str
    html: str
    answer: tuple[str, ...] = ()


class Worksheet:
    """A page to print. `save` writes it as one HTML file that needs nothing else."""

    _language = ENGLISH  # of older pickles

    def __init__(self, title: str, boxes: Iterable[_Box], answers: bool) -> None:
        self._title, self._boxes, self._answers = title, tuple(boxes), answers
        self._language = current_language()

    def to_html(self) -> str:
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
        boxes, answers = [], list[str]()
        for source, html, answer in self._boxes:
            heading = f"<h3>{f'{len(answers) + 1}. ' if answer else ''}{escape(source)}</h3>"
            blank = f'<p class="pw-paper-blank">{_("Answer:")}</p>' if answer else ""
            boxes.append(f"<div>{heading}{html}{blank}</div>")
            if answer:
                answers.append(f"<div>{heading}{''.join(f'<p>{escape(line)}</p>' for line in answer)}</div>")
        title = escape(self._title)
        heading = _("Answers: {title}", title=title)
        key = f'<section class="pw-paper-answers"><h2>{heading}</h2>{"".join(answers)}</section>'
        key = key if answers and self._answers else ""
        return (
            f'<style>{_STYLE}</style><div class="pw-paper" lang="{self._language}">'
            f"<header><h1>{title}</h1><p>{_('Name:')} {'_' * 28}</p></header>"
            f'<div class="pw-paper-boxes">{"".join(boxes)}</div>{key}</div>'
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
    """A page to print, of a puzzle, a position, a game, a lesson or its name, or a list of any of them.

    A position asks for the best move, and its answer is the coach's hint. A board keeps its marks, arrows and
    caption. `show_values` prints the value on each Ace, Jack, Queen and King. Unless it is given, only
    a board that shows them does.

    >>> worksheet([Game(deal=1), Game(deal=2)], "Week 1")
    <Worksheet: 'Week 1', 2 questions>
    """
    many = isinstance(material, Iterable) and not isinstance(material, str)
    items = list(islice(material, _MAX_ITEMS + 1)) if many else [material]  # type: ignore[arg-type]
    if not 0 < len(items) <= _MAX_ITEMS:
        raise PyramidError(f"A worksheet takes 1 to {_MAX_ITEMS} puzzles, positions or lessons: [puzzle(1)].")
    items = [get(item) if isinstance(item, str) else item for item in items]
    if title is None:
        title = items[0].title if len(items) == 1 and type(items[0]) is Lesson else _("Pyramid Solitaire")
    title, answers = read_prose(title, "A worksheet's title"), true_or_false(answers, "answers")
    if show_values is not None:
        true_or_false(show_values, "show_values")
    return Worksheet(title, (box for item in items for box in _boxes(item, show_values)), answers)


def _boxes(item: object, show_values: bool | None) -> Iterator[_Box]:
    values = getattr(item, "show_values", False) if show_values is None else show_values
    if isinstance(item, Puzzle):  # only its first step, since the second's picture gives the answer away
        yield _step_box(item.steps[0], item.title, values)._replace(
            answer=tuple(item.explanation.splitlines())
        )
    elif isinstance(item, Lesson):
        if not item.steps:
            raise PyramidError(
                f"{quote(item.title)} has no steps to print. Add one with say(), show() or ask()."
            )
        for number, step in enumerate(item.steps, 1):
            yield _step_box(step, _("{lesson}, step {number}", lesson=item.title, number=number), values)
    elif isinstance(item, Position | Game | Deal) or hasattr(item, "game"):
        position = position_of(item)
        if not position.legal_moves:
            raise PyramidError(
                f"A game that is {position.status} has no move to ask for. Give an earlier position."
            )
        marks, arrows = getattr(item, "marks", {}), getattr(item, "arrows", ())
        html = markdown_html(getattr(item, "caption", "")) + paper_picture(position, marks, arrows, values)
        yield _Box(_("What would you play?"), html, (hint(position).reason,))
    else:
        raise PyramidError(f"{quote(item)} cannot be printed. Give a puzzle, a position, a game or a lesson.")


def _step_box(step: Step, source: str, values: bool) -> _Box:
    html = markdown_html(step.text) + paper_picture(step.position, step.marks, step.arrows, values)
    if step.kind == "show":
        html += f"<p>{escape(_('Moves: {moves}.', moves=told(step.moves)))}</p>"
    return _Box(source, html, tuple(answer_lines(step)) if step.kind == "ask" else ())
