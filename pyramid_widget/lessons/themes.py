"""What each theme of puzzle is about.

Puzzle numbers depend on these definitions, so they never change. That is why they do not call the tips,
whose scoring may be tuned.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engine.cards import KING, Card, rank_name
from ..engine.errors import counted
from ..engine.layout import ABOVE, BENEATH, ROW
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from .prose import labels

#: Given a position, its winning move and a losing one: why the first is better, if that is the theme.
Point = Callable[[Position, Move, Move], str | None]


class Theme(NamedTuple):
    point: Point
    #: The chance that a removal in the making of a puzzle is a King's.
    kings: float = 0.08
    #: The most legal moves that can be asked for: with more, such positions are too rare to find quickly.
    choices: int = 3


def _kings(position: Position, good: Move, bad: Move) -> str | None:
    if good.kind == "king" and bad is DRAW:
        return f"{good.label} is free and needs no partner."
    return None


def _pyramid_king(position: Position, good: Move, bad: Move) -> str | None:
    if good.kind == "king" and bad is DRAW and (freed := _uncovered(position, good)):
        return f"{good.label} is free, and taking it uncovers {labels(freed)}."
    return None


def _bottom_row(position: Position, good: Move, bad: Move) -> str | None:
    if rivals := _rivals(position, good, bad):
        low, high = rivals
        if ROW[position.pyramid.index(low)] > ROW[position.pyramid.index(high)]:
            return f"{low.label} lies lower in the pyramid than {high.label}."
    return None


def _reveal(position: Position, good: Move, bad: Move) -> str | None:
    more, fewer = _uncovered(position, good), _uncovered(position, bad)
    if _rivals(position, good, bad) and len(more) > len(fewer):
        other = f"only {labels(fewer)}" if fewer else "nothing"
        return f"It uncovers {labels(more)}, where {bad.label} uncovers {other}."
    return None


def _blockers(position: Position, good: Move, bad: Move) -> str | None:
    if rivals := _rivals(position, good, bad):
        slots = position.pyramid
        more, fewer = (sum(1 for slot in ABOVE[slots.index(card)] if slots[slot]) for card in rivals)
        if more > fewer:
            return f"{rivals[0].label} blocks {counted(more, 'card')}, and {rivals[1].label} only {fewer}."
    return None


def _look_first(position: Position, good: Move, bad: Move) -> str | None:
    if good.kind == "pair" and bad is DRAW and position.waste:
        return f"A draw would bury {position.waste[-1].label} too soon."
    return None


def _stock(position: Position, good: Move, bad: Move) -> str | None:
    top = position.waste_top
    if top is None or bad.kind != "pair" or top not in bad.cards:
        return None
    if good is DRAW:
        return f"The pair on offer is bait: {top.label} is needed later, so see what the stock brings first."
    if good.kind == "pair" and top not in good.cards and set(good.cards) & set(bad.cards):
        return f"It pairs within the pyramid, and saves {top.label} for later."
    return None


def _scarce(position: Position, good: Move, bad: Move) -> str | None:
    if bad.kind == "pair" and (needy := _stranded(position.after(bad))):
        spent = next(card for card in bad.cards if card.rank != needy.rank)
        return f"It keeps {spent.label}, the only {rank_name(spent.rank)} that can reach {needy.label}."
    return None


def _impossible(position: Position, good: Move, bad: Move) -> str | None:
    after = position.after(bad)
    ranks = {KING, *(KING - card.rank for card in after.pyramid if card)}
    walls = [at for at, card in enumerate(after.waste) if card.rank not in ranks]
    if walls and not _stranded(after) and (needy := _stranded(after, after.waste[: walls[-1]])):
        wall = after.waste[walls[-1]]
        return f"{needy.label} needs a card from the waste, and {wall.label} could shut it in for good."
    return None


def _rivals(position: Position, good: Move, bad: Move) -> tuple[Card, Card] | None:
    """The two pyramid cards between which two pairs choose, when they share their other card."""
    mine, other = set(good.cards) - set(bad.cards), set(bad.cards) - set(good.cards)
    if good.kind == bad.kind == "pair" and len(mine) == 1 and mine | other <= set(position.pyramid):
        return mine.pop(), other.pop()
    return None


def _uncovered(position: Position, move: Move) -> list[Card]:
    freed = position.after(move).available
    return [card for card in freed if card not in position.available and card in position.pyramid]


def _stranded(position: Position, dead: Sequence[Card] = ()) -> Card | None:
    """A pyramid card whose partners are all gone, dead, or lie on it or under it."""
    slots = position.pyramid
    for slot, card in enumerate(slots):
        if card and card.rank != KING:
            apart = {slots[other] for other in ABOVE[slot] | BENEATH[slot]}.union(dead)
            if all(other in apart for other in position.cards if other.rank + card.rank == KING):
                return card
    return None


THEMES = {
    "kings": Theme(_kings, kings=0.2, choices=2),
    "pyramid-king": Theme(_pyramid_king, kings=0.2, choices=2),
    "bottom-row": Theme(_bottom_row),
    "reveal": Theme(_reveal),
    "blockers": Theme(_blockers),
    "look-first": Theme(_look_first),
    "stock": Theme(_stock),
    "scarce": Theme(_scarce),
    "impossible": Theme(_impossible, choices=2),
}
