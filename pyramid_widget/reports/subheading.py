"""The heading above a table or a chart of a report."""

from ..drawing.markup import Html, paragraph


def subheading(words: str) -> Html:
    """Return bold words with room above them. A real heading would enter a notebook's table of contents."""
    return Html(f'<div style="margin-top:1.1em">{paragraph("", words)}</div>')
