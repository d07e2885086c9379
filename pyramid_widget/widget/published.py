"""What a widget is on a published page: a picture that the reader can turn into the site's live board."""

import os
from base64 import b64encode
from functools import partial
from html import escape
from typing import Any

from ipywidgets import Box, HBox

from ..controller.board import Board
from ..controller.controller import Controller
from ..controller.links.address import Address
from ..controller.links.links import controller_at, link, query_of
from ..controller.links.site_url import page_url
from ..drawing.markup import paragraph
from ..drawing.picture import spoken_table, table_picture
from ..engine.errors import PyramidError
from ..language import _, all_of, pgettext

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


def published_site() -> str:
    """The page that shows boards on the site that `PYRAMID_SITE` names; empty if that is not set."""
    site = os.environ.get("PYRAMID_SITE", "").strip()
    try:
        return site and page_url(site, "embed.html")
    except PyramidError as error:
        raise PyramidError(f"PYRAMID_SITE cannot be used. {error}") from None


def image(svg: str, description: str) -> str:
    """Not inline, since sanitizers strip SVG."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


def page_html(controller: Controller, site: str) -> str:
    """The picture is of what the link opens, so a lesson's holds no answer and no later step."""
    shown: Any = controller_at(Address(query_of(controller)))
    game, title, own = shown.mode.game_so_far(), shown.snapshot.heading.title, shown.annotations_on_table()
    marks, arrows, words, label = dict(own.marks), own.arrows, str(own.html), pgettext("a game", "Play")
    if getattr(shown, "at_menu", False):
        titles = all_of(lesson.title for lesson in shown.learner.course.values())
        words, label = paragraph(titles, _("Learn Pyramid Solitaire.")), _("Take the course")
    elif shown.mode is not getattr(shown, "playing", None) and (panel := shown.snapshot.panel):
        marks |= {on: colour for on, colour in panel.marks.items() if colour not in panel.folded}
        arrows += tuple(arrow for arrow in panel.arrows if arrow.colour not in panel.folded)
        if isinstance(shown, Board):  # in a review
            words += paragraph(panel.text, panel.title)
        else:
            words = paragraph("", title) + panel.html
            label = _("Solve the puzzle") if hasattr(shown.player.lesson, "answer") else _("Take the lesson")
    svg = table_picture(game.position, marks, arrows, title if isinstance(shown, Board) else "")
    failed = _("The game could not be reached. Check your connection, and try again.")
    texts = {"title": title, "label": label, "failed": failed, "link": link(controller, site)}
    return _STILL.format(
        picture=image(svg, f"{title}. {spoken_table(game.position)}"),
        words=words,
        play=escape(" ".join(_PLAY.split())),
        **{name: escape(text) for name, text in texts.items()},
    )


def output_html(output: dict[str, Any]) -> str:
    """One of a watch's outputs, for the position that the page was made in."""
    data = output.get("data", {})
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return str(markup)
    if png := data.get("image/png"):
        encoded = png if isinstance(png, str) else b64encode(png).decode()
        return f'<img src="data:image/png;base64,{encoded}" alt="{escape(data.get("text/plain", ""))}">'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def show_boxes_as_html(shell: Any) -> None:
    """A box that holds a board, such as `HBox([board, board.watch(tip_table)])`, has no kernel either."""
    shell.display_formatter.mimebundle_formatter.for_type(Box, partial(_box_bundle, shell))


def _box_bundle(shell: Any, box: Box) -> Any:
    if not _holds_a_board(box):
        return box._repr_mimebundle_()
    parts = [shell.display_formatter.format(child)[0].get("text/html", "") for child in box.children]
    look = "flex:1 1 30em;min-width:0" if isinstance(box, HBox) else "width:100%"
    cells = "".join(f'<div style="{look}">{part}</div>' for part in parts if part)
    return {"text/html": f'<div style="display:flex;flex-wrap:wrap;gap:0 1em">{cells}</div>'}


def _holds_a_board(box: Box) -> bool:
    return any(
        _holds_a_board(child) if isinstance(child, Box) else hasattr(child, "_controller")
        for child in box.children
    )
