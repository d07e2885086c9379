"""A teacher's Markdown, as HTML that can do no harm."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import cleandoc
from typing import TYPE_CHECKING

from ..drawing.markup import Html

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

#: The address in a Markdown or HTML link, or else a bare web address.
_ADDRESS = re.compile(r"""(?:\]\(|\]: |href=["']?)([^\s)"']+)|((?:https?://|www\.)[^\s)"']*\w)""")
_LIST_ITEM = re.compile(r"([-+*]|\d+[.)]) ")


def markdown_html(text: str) -> Html:
    """Return Markdown as HTML. Raw HTML stays text, no image is fetched, and links go only to web and mail.

    >>> markdown_html("**6** <b>")
    '<p><strong>6</strong> &lt;b&gt;</p>\\n'
    """
    # Text typed in a cell is often indented after its first line. Under a list's item that is meant.
    if not _LIST_ITEM.match(text):
        text = cleandoc(text)
    parser = _parser()
    blocks = parser.parse(text)
    for token in _inline_tokens(blocks):
        if token.type == "link_open":  # following a link must not close the notebook
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return Html(parser.renderer.render(blocks, parser.options, {}))


def dead_links(text: str) -> list[str]:
    """Return the addresses in a text that will not become links.

    >>> dead_links("[One](https://example.org), [two](two.html) and www.example.org")
    ['two.html', 'www.example.org']
    """
    if not addresses(text):
        return []
    found, in_link = [], False
    for token in _inline_tokens(_parser().parse(text)):
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
        elif token.type == "text" and not in_link:
            found += addresses(token.content)
    return found


def addresses(text: str) -> list[str]:
    """Return whatever in a text is written as a link, or looks like a web address."""
    return [linked or bare for linked, bare in _ADDRESS.findall(text)]


def _inline_tokens(blocks: Sequence["Token"]) -> Iterator["Token"]:
    for block in blocks:
        yield from block.children or ()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # late: listing the course should not pay for it

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("https://", "http://", "mailto:"))

    return Parser("commonmark", {"html": False}).enable("table").disable("image")
