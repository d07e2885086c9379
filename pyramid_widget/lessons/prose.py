"""A lesson's text: a teacher's Markdown as HTML that can do no harm, and our own words in any language."""

import re
from collections.abc import Callable
from functools import cache
from inspect import cleandoc
from typing import TYPE_CHECKING

from ..drawing.markup import Html
from ..language import LazyText

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Text = str | LazyText

_ADDRESS = re.compile(r"""(?:\]\(|\]: |href=["']?)([^\s)"']+)|((?:https?://|www\.)[^\s)"']*\w)""")


class Worded:
    """An attribute that holds text. If it is given a function, that makes the text each time it is read.

    So a built-in lesson or a puzzle is in the language of whoever reads it, not of whoever made it.
    """

    def __init__(self, default: str | None = None) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, holder: object, words: Text | Callable[[], str]) -> None:
        vars(holder)[self._name] = words

    def __get__(self, holder: object, owner: type | None = None) -> str:
        words = self._default if holder is None else vars(holder)[self._name]
        if words is None:  # how a dataclass learns that a field has no default
            raise AttributeError(self._name)
        return words() if callable(words) else str(words)


def markdown_html(text: str) -> Html:
    """Raw HTML stays text, no image is fetched, and only web and mail addresses become links.

    >>> markdown_html("**6** <b>")
    '<p><strong>6</strong> &lt;b&gt;</p>\\n'
    """
    parser = _parser()
    # Text typed in a cell is often indented after its first line. Under a list's item that is meant.
    tokens = parser.parse(text if re.match(r"([-+*]|\d+[.)]) ", text) else cleandoc(text))
    for child in (child for token in tokens for child in token.children or ()):
        if child.type == "link_open":  # following a link must not close the notebook
            child.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return Html(parser.renderer.render(tokens, parser.options, {}))


def dead_links(text: str) -> list[str]:
    """The addresses in a text that are left as text.

    >>> dead_links("[One](https://example.org), [two](two.html) and www.example.org")
    ['two.html', 'www.example.org']
    """
    if not addresses(text):
        return []
    found, in_link = [], False
    for child in (child for token in _parser().parse(text) for child in token.children or ()):
        in_link = child.type == "link_open" or (in_link and child.type != "link_close")
        if child.type == "text" and not in_link:
            found += addresses(child.content)
    return found


def addresses(text: str) -> list[str]:
    """Whatever is written as a link or looks like a web address."""
    return ["".join(groups) for groups in _ADDRESS.findall(text)]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # late: listing the course should not pay for it

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("https://", "http://", "mailto:"))

    return Parser("commonmark", {"html": False}).enable("table").disable("image")
