"""The panel at the end of a lesson that is taken by itself."""

from collections import Counter
from collections.abc import Callable

from ...language import N_, _
from ...lessons.marking import Mark, Marksheet
from ..snapshot import Button, Panel

_LABELS = {
    Mark.RIGHT_FIRST_TIME: N_("Solved"),
    Mark.MISSED: N_("Missed at first"),
    Mark.HELPED: N_("With help"),
    Mark.ONLY_SHOWN: N_("Answer shown"),
    Mark.NOT_TRIED: N_("Not tried"),
}


def summary_panel(
    marksheet: Marksheet, go_back: Callable[[], object], start_again: Callable[[], object]
) -> Panel:
    """Return a panel that counts the lesson's marks."""
    counts = Counter(marksheet.marks.values())
    well_done = marksheet.finished and not counts[Mark.ONLY_SHOWN]
    if well_done:
        title = _("Well done")
    elif marksheet.finished:
        title = _("End of the lesson")
    else:
        title = _("Left for now")
    if not marksheet.marks:
        text = _("That is the whole lesson.")
    elif counts[Mark.ONLY_SHOWN]:
        text = _("Start again to find the answers yourself.")
    else:
        text = ""
    return Panel(
        title,
        text,
        figures=[(_(label), str(counts[mark])) for mark, label in _LABELS.items() if counts[mark]],
        tone="good" if well_done else "plain",
        closable=False,
        footer=[
            Button("back", _("Back"), go_back, once=True),
            Button("again", _("Start again"), start_again, once=True),
        ],
    )
