"""A lesson as pictures and text, for hosts where no widget can run."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from ..drawing.markup import paragraph
from ..wording.grammar import told
from .prose import markdown_html

if TYPE_CHECKING:
    from .step import Step


def lesson_html(title: str, steps: Sequence["Step"]) -> str:
    """The title, then each step."""
    parts = [step_html(step, f"Step {number} of {len(steps)}") for number, step in enumerate(steps, 1)]
    body = "".join(parts) or paragraph("No steps yet. Add one with say(), show() or ask().")
    return f'<div style="overflow-wrap:anywhere"><h3>{escape(title)}</h3>{body}</div>'


def step_html(step: "Step", heading: str = "Step", answer: Sequence[str] = ()) -> str:
    """The table beside the text, or above it on a narrow screen. An answer is folded away."""
    words = paragraph("", heading + (": your move" if step.kind == "ask" else "")) + markdown_html(step.text)
    if step.kind == "show":
        words += paragraph(f"{told(step.moves)}.", "Moves:")
    if step.kind == "ask":
        folded = "".join(map(paragraph, answer)) or paragraph(step.right, f"{told(step.moves)}.")
        words += f'<details><summary style="cursor:pointer">Answer</summary>{folded}</details>'
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:.4em 1.2em;padding:.8em 0;border-top:1px solid #8886">'
        f'<div style="flex:0 1 400px;min-width:0">{step.position.svg(step.marks, arrows=step.arrows)}</div>'
        f'<div style="flex:1 1 16em;min-width:0;max-width:34em">{words}</div></div>'
    )
