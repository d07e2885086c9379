"""How a game ended, and why."""

from dataclasses import dataclass

from ..language import _, ngettext
from .position import Position, Status


@dataclass(frozen=True)
class Outcome:
    """The end of a game: won or lost, and the reason as a sentence."""

    status: Status
    reason: str

    @property
    def _verdict(self) -> str:
        return _("Won.") if self.status is Status.WON else _("Lost.")

    def __str__(self) -> str:
        return f"{self._verdict} {self.reason}"

    def __repr__(self) -> str:
        return f"<Outcome: {self}>"

    def _repr_html_(self) -> str:
        from ..drawing.markup import paragraph

        return paragraph(self.reason, self._verdict)


def outcome_of(position: Position) -> Outcome | None:
    """Return the outcome, or None while there is a legal move."""
    if position.status is Status.PLAYING:
        return None
    if position.status is Status.WON:
        if position.rules.goal == "deck":
            return Outcome(Status.WON, _("Every card is cleared."))
        return Outcome(Status.WON, _("The pyramid is cleared."))
    if position.cards_left:
        left = ngettext(
            "No removal is left, with {count} card still in the pyramid.",
            "No removal is left, with {count} cards still in the pyramid.",
            position.cards_left,
        )
    else:
        left = ngettext(
            "No removal is left, with {count} card still on the table.",
            "No removal is left, with {count} cards still on the table.",
            len(position.waste),
        )
    if position.rules.cards_a_draw:
        return Outcome(Status.LOST, f"{left} {why_no_redeal(position)}")
    return Outcome(Status.LOST, left)


def why_no_redeal(position: Position) -> str:
    """Return why an empty stock cannot be dealt again."""
    if not position.waste:
        return _("The stock and the waste are both empty.")
    passes = position.rules.passes
    if passes is not None:
        return ngettext("These rules allow only one pass.", "All {count} passes are used.", passes)
    if position.rules.idle_pass_ends:
        return _("A whole pass went by without a removal.")
    return _("Another pass would bring up nothing to remove.")
