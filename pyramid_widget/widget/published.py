"""What a widget is on a published page: a picture that the reader can turn into the site's live board."""

import os
from base64 import b64encode
from functools import partial
from html import escape
from typing import Any, NamedTuple

from ipywidgets import HTML, Box, HBox, Output, Widget

from ..controller.board import Board
from ..controller.controller import Controller
from ..controller.course import Course
from ..controller.links.address import Address
from ..controller.links.links import controller_at, link, query_of
from ..controller.links.site_url import page_url
from ..controller.modes.reviewing import Reviewing
from ..controller.snapshot import Panel
from ..drawing.marks import Arrow
from ..drawing.markup import paragraph
from ..drawing.picture import spoken_table, table_picture
from ..engine.errors import PyramidError
from ..engine.position import Position
from ..language import _, all_of, pgettext
from ..lessons import Puzzle, State
from .traits import WidgetClass

# In an attribute, since some publishers drop or move a <script>. The picture stays unless the site answers.
# The frame's name lets the site tell a page's boards apart when the reader comes back.
_PLAY = """
if (event.ctrlKey || event.metaKey || event.shiftKey) return;
event.preventDefault();
const still = this.closest('[data-pyramid]'), place = [...document.querySelectorAll('[data-pyramid]')];
const frame = Object.assign(document.createElement('iframe'), {
  src: this.href, title: still.dataset.pyramid, name: location.pathname + '#' + place.indexOf(still),
  allow: 'clipboard-write; fullscreen', style: 'display:block;width:100%;height:min(640px,100vh);border:0' });
fetch(this.href, { mode: 'no-cors' })
  .then((answer) => {
    if (answer.status >= 400) throw answer;
    if (this.isConnected) still.replaceChildren(frame), frame.focus();
  })
  .catch(() => this.isConnected && (still.querySelector('[role=status]').textContent = still.dataset.failed));
"""
_STILL = (
    '<div data-pyramid="{title}" data-failed="{failed}" '
    'style="display:flex;flex-wrap:wrap;align-items:start;gap:.4em 1.2em;margin:.5em 0;white-space:normal">'
    '<a href="{link}" onclick="{play}" aria-label="{label}: {title}" '
    'style="display:grid;justify-items:center;padding-bottom:14px;border-radius:11px;background:#14573f;'
    'text-decoration:none">{picture}<span style="padding:.75em 1.6em;border-radius:2em;background:#ffc933;'
    'color:#1d2420;font:600 16px/1.25 system-ui,sans-serif">{label}</span></a>'
    '<div style="flex:1 1 14em;min-width:0;overflow-wrap:anywhere">{words}<p role="status"></p></div></div>'
)


class _Preview(NamedTuple):
    """What a page shows until the reader presses it."""

    link: str
    title: str
    position: Position
    svg: str
    #: Beside the picture, and on its button.
    html: str
    label: str


def published_site() -> str:
    """Return the page that shows boards on the site that `PYRAMID_SITE` names, or "" if that is not set."""
    site = os.environ.get("PYRAMID_SITE", "").strip()
    if not site:
        return ""
    try:
        return page_url(site, "embed.html")
    except PyramidError as error:
        raise PyramidError(f"PYRAMID_SITE cannot be used. {error}") from None


def image(svg: str, description: str) -> str:
    """Return an SVG as an <img>, since sanitizers strip one that is inline."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


def page_html(controller: Controller, site: str) -> str:
    """Return HTML with a link to the site, and a picture of the board or tutorial that the link opens."""
    opened = controller_at(Address(query_of(controller)))
    if isinstance(opened, Board):
        if isinstance(opened.mode, Reviewing):
            with opened.changing():
                opened.mode.finish()
        preview = _board_preview(opened, link(controller, site))
    else:
        preview = _course_preview(opened, site)
    failed = _("The game could not be reached. Check your connection, and try again.")
    return _STILL.format(
        picture=image(preview.svg, f"{preview.title}. {spoken_table(preview.position)}"),
        words=preview.html,
        play=escape(" ".join(_PLAY.split())),
        title=escape(preview.title),
        label=escape(preview.label),
        failed=escape(failed),
        link=escape(preview.link),
    )


def _board_preview(board: Board, address: str) -> _Preview:
    title, position, own = board.snapshot.heading.title, board.mode.position, board.annotations_on_table()
    marks, arrows, html = dict(own.marks), own.arrows, str(own.html)
    panel = board.snapshot.panel
    if panel and board.mode is not board.playing:  # in a review
        marks |= _open_marks(panel)
        arrows += _open_arrows(panel)
        html += paragraph(panel.text, panel.title)
    svg = table_picture(position, marks, arrows, title)
    return _Preview(address, title, position, svg, html, pgettext("a game", "Play"))


def _course_preview(course: Course, site: str) -> _Preview:
    """Return a course's list of lessons, or a lesson's open step with no answer on the table."""
    if course.state in (State.RIGHT, State.YOUR_MOVE):
        course.player.retry()
    title, position, panel = course.snapshot.heading.title, course.game.position, course.snapshot.panel
    if course.at_menu or panel is None:
        titles = all_of(lesson.title for lesson in course.learner.course.values())
        svg = table_picture(position, {}, (), "")
        html: str = paragraph(titles, _("Learn Pyramid Solitaire."))
        label = _("Take the course")
    else:
        svg = table_picture(position, _open_marks(panel), _open_arrows(panel), "")
        html = paragraph("", title) + panel.html
        label = _("Solve the puzzle") if isinstance(course.lesson, Puzzle) else _("Take the lesson")
    return _Preview(link(course, site), title, position, svg, html, label)


def _open_marks(panel: Panel) -> dict[str, str]:
    """Return the marks that a panel shows before its "Why?" is opened."""
    return {target: colour for target, colour in panel.marks.items() if colour not in panel.folded}


def _open_arrows(panel: Panel) -> tuple[Arrow, ...]:
    return tuple(arrow for arrow in panel.arrows if arrow.colour not in panel.folded)


def output_html(output: dict[str, Any]) -> str:
    """Return one of a watch's outputs as HTML."""
    data = output.get("data", {})
    markup = data.get("text/html") or data.get("image/svg+xml")
    if markup:
        return str(markup)
    png = data.get("image/png")
    if png:
        encoded = png if isinstance(png, str) else b64encode(png).decode()
        return f'<img src="data:image/png;base64,{encoded}" alt="{escape(data.get("text/plain", ""))}">'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def show_boxes_as_html(shell: Any) -> None:
    """Make IPython show a box that holds a board, such as `HBox([board, board.watch(f)])`, as HTML too."""
    shell.display_formatter.mimebundle_formatter.for_type(Box, partial(_box_bundle, shell))


def _box_bundle(shell: Any, box: Box) -> Any:
    """Return a box's display data: its children's HTML if it holds a board, and else its usual data."""
    if not _holds_a_board(box):
        return box._repr_mimebundle_()
    parts = [shell.display_formatter.format(child)[0].get("text/html", "") for child in box.children]
    look = "flex:1 1 30em;min-width:0" if isinstance(box, HBox) else "width:100%"
    cells = "".join(f'<div style="{look}">{part}</div>' for part in parts if part)
    return {"text/html": f'<div style="display:flex;flex-wrap:wrap;gap:0 1em">{cells}</div>'}


def _holds_a_board(widget: Widget) -> bool:
    """Return whether a widget is a board, a tutorial, a watch or a row of pictures, or a box with one."""
    if isinstance(widget, Box):
        return any(map(_holds_a_board, widget.children))
    if isinstance(widget, Output | HTML):  # only ours give HTML in place of a live view
        return "text/html" in widget._repr_mimebundle_()
    return isinstance(type(widget), WidgetClass)
