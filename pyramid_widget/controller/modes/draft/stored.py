"""A draft as JSON's values, so that it outlasts a reload."""

from typing import Any

from ....engine.cards import Typed
from ....engine.errors import PyramidError, true_or_false, whole_number
from ....engine.layout import SLOTS, STOCK_SIZE
from ....engine.notation.cards import read_places
from ....engine.rules import Rules
from . import PYRAMID, WASTE, Draft, Question


def write_cards(cards: list[Typed] | list[Typed | None]) -> str:
    """Return cards and gaps as `read_places` reads them."""
    return " ".join(card.label if card else "." for card in cards)


def write_draft(draft: Draft) -> dict[str, object]:
    """Return a draft's fields."""
    return {
        "rules": draft.rules.text,
        "parts": [write_cards(part) for part in draft.parts],
        "pass": draft.pass_number,
        "removed_this_pass": draft.removed_this_pass,
        "stock_count": draft.stock_count,
        "waste_is_hidden": draft.waste_is_hidden,
        "gone_is_hidden": draft.gone_is_hidden,
        "answered": sorted(draft.answered),
        "question": draft.question,
        "selected": [draft.part, draft.index],
    }


def read_draft(fields: dict[str, Any]) -> Draft:
    """Return the draft that `write_draft` wrote. Damaged fields raise a ValueError, TypeError or KeyError."""
    parts = [read_places(text, "the draft") for text in fields["parts"]]
    if len(parts) <= WASTE or len(parts[PYRAMID]) != SLOTS:
        raise PyramidError("The draft is not whole.")
    draft = Draft(Rules.of(fields["rules"]), parts, whole_number(fields["pass"], "The pass", 1))
    if fields["removed_this_pass"] is not None:
        draft.removed_this_pass = true_or_false(fields["removed_this_pass"], "removed_this_pass")
    if fields["stock_count"] is not None:
        draft.stock_count = whole_number(fields["stock_count"], "stock_count", 0, STOCK_SIZE)
    draft.waste_is_hidden = bool(fields["waste_is_hidden"])
    draft.gone_is_hidden = bool(fields["gone_is_hidden"])
    draft.answered = {Question(name) for name in fields["answered"]}
    part, index = fields["selected"]
    draft.select(whole_number(part, "The part", 0, len(draft.parts) - 1), whole_number(index, "The place", 0))
    draft.question = Question(fields["question"]) if fields["question"] else None
    return draft
