"""HTML for cells. Colours come from the host, so it suits any theme. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Markup that is safe already, and so is not escaped again."""

    __slots__ = ()


def as_html(content: object) -> str:
    """`content` as markup: Html as it is, anything else as text."""
    return content if isinstance(content, Html) else escape(str(content))


def paragraph(text: object, lead: str = "") -> Html:
    """A paragraph that may start with bold words."""
    start = f"<b>{escape(lead)}</b> " if lead else ""
    return Html(f'<p style="max-width:42em;margin:.4em 0">{start}{as_html(text)}</p>')


def html_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    """A table that scrolls by itself on a narrow screen."""

    def line(tag: str, cells: Sequence[object]) -> str:
        look = "text-align:left;padding:.3em .7em;max-width:none"
        return "<tr>" + "".join(f'<{tag} style="{look}">{as_html(cell)}</{tag}>' for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return Html(
        '<div style="overflow-x:auto">'
        '<table style="border-collapse:collapse;margin:.4em 0;table-layout:auto">'
        f"<thead>{line('th', header)}</thead><tbody>{body}</tbody></table></div>"
    )
