"""Slips in a step that are legal, and so get a warning rather than an error."""

from ..engine.errors import quote
from .grading import throws_away
from .prose import addresses, dead_links
from .step import Step


class LessonWarning(UserWarning):
    """A lesson has what looks like a slip."""


def doubts(step: Step, number: int) -> list[str]:
    """A line for each slip in the step."""
    found = [
        f"{quote(address)} will not become a link. Write it as [words](https://...), with the whole address."
        for address in dead_links(step.text)
    ]
    found += [
        f"{quote(address)} will not become a link, since right and wrong are plain text. "
        "Move it to the step's text."
        for address in addresses(f"{step.right} {step.wrong}")
    ]
    if step.kind == "ask" and (move := throws_away(step)):
        found.append(f"the answer's move {move.label} loses a game that can be won. Choose another answer.")
    return [f"Step {number}: {line}" for line in found]
