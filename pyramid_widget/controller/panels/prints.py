"""What a strategy printed, move by move, and where it failed."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from ...drawing.markup import Html
from ...engine.moves import Move
from ...language import _, ngettext
from ...strategies.referee import Misplay
from ...strategies.turns import Printed
from ..snapshot import Panel

#: Every snapshot carries the list, so earlier moves are left out of it past this many characters.
_LONGEST_LIST = 20_000


class PrintedMove(NamedTuple):
    """A move with its number from 1, and what the strategy printed while it chose it."""

    number: int
    move: Move
    printed: Printed


def printed_output_html(moves: Sequence[PrintedMove]) -> Html:
    """Return each move with its prints. The latest is first, so that it is in view."""
    if not moves:
        return Html()
    entries = ""
    for number, move, printed in reversed(moves):
        if len(entries) > _LONGEST_LIST:
            note = _("Step back to see what earlier moves printed.")
            entries += f'<p class="pw-note">{escape(note)}</p>'
            break
        entries += _entry(_("Move {number}: {move}", number=number, move=move.label), printed)
    return Html(f'<div class="pw-prints">{entries}</div>')


def failure_panel(
    panel: Panel, name: str, number: int, fault: Misplay, printed: Printed, earlier: Sequence[PrintedMove]
) -> Panel:
    """Return a strategy's panel once it has failed at the move of that number."""
    traceback = "\n".join(filter(None, (fault.lines, f"{name} {fault.problem}")))
    html = f'<pre class="pw-traceback" lang="en">{escape(traceback)}</pre>'
    if printed.text:
        entry = _entry(_("Printed before it stopped"), printed)
        html += f'<div class="pw-prints">{entry}</div>'
    headline = _("Stopped at move {number}", number=number)
    return replace(
        panel, headline=headline, text="", html=Html(html + printed_output_html(earlier)), tone="bad"
    )


def _entry(heading: str, printed: Printed) -> str:
    html = f"<p>{escape(heading)}</p><pre>{escape(printed.text)}</pre>"
    if printed.left_out:
        note = ngettext("… and {count} more character", "… and {count} more characters", printed.left_out)
        html += f'<p class="pw-note">{escape(note)}</p>'
    return f"<div>{html}</div>"
