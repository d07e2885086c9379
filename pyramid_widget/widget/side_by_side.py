"""Small still pictures in a row, for a cell or for a box of widgets."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets

from ..analysis.view import View
from ..drawing.explanation import Explanation, position_explained
from ..drawing.marks import Arrow, Marks, read_marks
from ..drawing.picture import spoken_table, table_picture
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote
from ..engine.game import Game, HasGame, HasPosition, position_of
from ..engine.position import Position
from .board import Pyramid
from .published import image

_MOST_PICTURES = 24
_LONGEST_TITLE = 200

Item = Position | Game | Deal | View | Explanation | HasGame | HasPosition


class SideBySide(ipywidgets.HTML):  # type: ignore[misc]
    """What `side_by_side` gives. It is a widget so that a box can hold it."""

    def __repr__(self) -> str:
        return f"<SideBySide: {counted(self.value.count('<figure'), 'picture')}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, str]:
        """Return plain HTML, which still shows once the kernel is gone."""
        return {"text/plain": repr(self), "text/html": self.value}


class _Figure(NamedTuple):
    """A position, what is drawn on it, and the title that it has unless one is given."""

    position: Position
    marks: Mapping[str, str]
    arrows: Sequence[Arrow] = ()
    title: str = ""


def side_by_side(
    *items: Item, titles: Sequence[str | None] | None = None, marks: Sequence[Marks | None] | None = None
) -> SideBySide:
    """Return small still pictures in a row: of positions, games, boards, views, hints or decisions.

    `titles` and `marks` have an entry for each picture, or None. A hint brings its own of both.

    >>> position = Position.setup("9D / 4S 9C", waste="4H")
    >>> good, bad = position.after("4S+9C"), position.after("4H+9C")
    >>> side_by_side(good, bad, titles=["With 4♠", "With 4♥"], marks=[None, {"4S": "red"}])
    <SideBySide: 2 pictures>
    """
    if not 1 <= len(items) <= _MOST_PICTURES:
        raise PyramidError(
            f"side_by_side takes 1 to {_MOST_PICTURES} positions, games or hints, not {len(items)}."
        )
    all_titles = _one_for_each(titles, "titles", len(items))
    all_marks = _one_for_each(marks, "marks", len(items))
    figures = []
    for item, title, more_marks in zip(items, all_titles, all_marks, strict=True):
        figure = _figure_of(item)
        if title is not None:
            figure = figure._replace(title=_checked_title(title))
        if more_marks is not None:
            figure = figure._replace(marks={**figure.marks, **read_marks(more_marks, figure.position.cards)})
        figures.append(_figure_html(figure))
    columns = f"grid-template-columns:repeat(auto-fit,minmax(150px,1fr));max-width:{360 * len(items)}px"
    row = f'<div style="display:grid;{columns};gap:.5em 1em;line-height:1.3">{"".join(figures)}</div>'
    return SideBySide(row, layout={"flex": f"{len(items)} 1 0", "min_width": "160px"})


def _one_for_each(given: Sequence[Any] | None, name: str, count: int) -> Sequence[Any]:
    """Return the titles or the marks as a list with an entry for each picture, or raise."""
    if given is None:
        return [None] * count
    if isinstance(given, str) or not isinstance(given, Sequence) or len(given) != count:
        raise PyramidError(
            f"Give {name} as a list of {count}, one for each picture, not {quote(given)}. None skips one."
        )
    return given


def _checked_title(title: object) -> str:
    if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
        raise PyramidError(f"A title is text of up to {_LONGEST_TITLE} characters, not {quote(title)}.")
    return title


def _figure_of(item: object) -> _Figure:
    if isinstance(item, Pyramid):
        return _Figure(item.game.position, item.marks, item.arrows)
    if isinstance(item, View):
        return _Figure(item.imagine(), {})
    if isinstance(item, Explanation):
        position = item.position if isinstance(item, HasPosition) else position_explained(item)
        if position is not None:
            return _Figure(position, item.marks, item.arrows, item.headline)
    if isinstance(item, Position | Game | Deal | HasGame | HasPosition):
        return _Figure(position_of(item), {})  # type: ignore[arg-type]
    way_out = " For a list, write side_by_side(*positions)." if isinstance(item, list | tuple) else ""
    raise PyramidError(f"side_by_side shows positions, games and hints, not {quote(item)}.{way_out}")


def _figure_html(figure: _Figure) -> str:
    """Return one table's picture, with its title."""
    svg = table_picture(figure.position, figure.marks, figure.arrows, "")
    picture = image(svg, spoken_table(figure.position))
    caption = (
        f'<figcaption style="font-weight:700;overflow-wrap:anywhere">{escape(figure.title)}</figcaption>'
    )
    return f'<figure style="margin:0">{picture}{caption if figure.title else ""}</figure>'
