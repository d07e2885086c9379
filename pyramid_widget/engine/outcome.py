"""How a game ended, and why."""

from dataclasses import dataclass

from .errors import counted
from .position import Position, Status


@dataclass(frozen=True)
class Outcome:
    """The end of a game: won or lost, and the reason as a sentence."""

    status: Status
    reason: str

    def __str__(self) -> str:
        return f"{self.status.capitalize()}. {self.reason}"

    def __repr__(self) -> str:
        return f"<Outcome: {self}>"

    def _repr_html_(self) -> str:
        from ..drawing.markup import paragraph

        return paragraph(self.reason, f"{self.status.capitalize()}.")


def outcome_of(position: Position) -> Outcome | None:
    """The outcome, or None while there is a legal move."""
    if position.status is Status.PLAYING:
        return None
    if position.status is Status.WON:
        deck = position.rules.goal == "deck"
        return Outcome(Status.WON, "Every card is cleared." if deck else "The pyramid is cleared.")
    where = "in the pyramid" if position.cards_left else "in the waste"
    left = counted(position.cards_left or len(position.waste), "card")
    return Outcome(Status.LOST, f"No removal is left, with {left} still {where}: {why_no_redeal(position)}.")


def why_no_redeal(position: Position) -> str:
    """Why an empty stock cannot be dealt again, as a clause."""
    passes = position.rules.passes
    if not position.waste:
        return "the stock and the waste are both empty"
    if passes:
        return "these rules allow only one pass" if passes == 1 else f"all {passes} passes are used"
    if position.rules.idle_pass_ends:
        return "a whole pass went by without a removal"
    return "another pass would bring up nothing to remove"
