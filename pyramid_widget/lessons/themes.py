"""What each theme of puzzle is about.

Puzzle numbers depend on these definitions, so they never change. That is why they do not call the tips,
whose scoring may be tuned.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..analysis.partners import Partners
from ..analysis.view import View
from ..engine.cards import KING, Card
from ..engine.layout import ABOVE, ROW
from ..engine.moves import DRAW, Move
from ..engine.position import Position

#: Given a position, its winning move and a losing one: whether the theme is what tells them apart.
Fits = Callable[[Position, Move, Move], bool]


class Theme(NamedTuple):
    fits: Fits
    #: The chance that a removal in the making of a puzzle is a King's.
    kings: float = 0.08
    #: The most legal moves that can be asked for: with more, such positions are too rare to find quickly.
    choices: int = 3


def _kings(position: Position, good: Move, bad: Move) -> bool:
    return good.kind == "king" and bad is DRAW


def _pyramid_king(position: Position, good: Move, bad: Move) -> bool:
    return _kings(position, good, bad) and _uncovered(position, good) > 0


def _bottom_row(position: Position, good: Move, bad: Move) -> bool:
    slots = _rivals(position, good, bad)
    return bool(slots and ROW[slots[0]] > ROW[slots[1]])


def _reveal(position: Position, good: Move, bad: Move) -> bool:
    return bool(_rivals(position, good, bad)) and _uncovered(position, good) > _uncovered(position, bad)


def _blockers(position: Position, good: Move, bad: Move) -> bool:
    blocked = [sum(1 for s in ABOVE[slot] if position.pyramid[s]) for slot in _rivals(position, good, bad)]
    return bool(blocked) and blocked[0] > blocked[1]


def _look_first(position: Position, good: Move, bad: Move) -> bool:
    return good.kind == "pair" and bad is DRAW and bool(position.waste)


def _stock(position: Position, good: Move, bad: Move) -> bool:
    """The waste's card is bait: the answer draws, or finds its partner another card."""
    top = position.waste_top
    if bad.kind != "pair" or top not in bad.cards:
        return False
    return good is DRAW or (top not in good.cards and not set(good.cards).isdisjoint(bad.cards))


def _scarce(position: Position, good: Move, bad: Move) -> bool:
    return bad.kind == "pair" and _strands_a_card(position.after(bad))


def _impossible(position: Position, good: Move, bad: Move) -> bool:
    """The losing move shuts a needed card in the waste, under one that has no partner."""
    after = position.after(bad)
    ranks = {KING, *(KING - card.rank for card in after.pyramid if card)}
    walls = [at for at, card in enumerate(after.waste) if card.rank not in ranks]
    return bool(walls) and not _strands_a_card(after) and _strands_a_card(after, after.waste[: walls[-1]])


def _rivals(position: Position, good: Move, bad: Move) -> list[int]:
    """The slots of the two cards between which two pairs choose, when they share their other card."""
    mine, other = set(good.cards) - set(bad.cards), set(bad.cards) - set(good.cards)
    if good.kind == bad.kind == "pair" and len(mine) == 1 and mine | other <= set(position.pyramid):
        return [position.pyramid.index(card) for card in (*mine, *other)]
    return []


def _uncovered(position: Position, move: Move) -> int:
    return len(View(position).uncovers(move))


def _strands_a_card(position: Position, dead: Sequence[Card] = ()) -> bool:
    """Whether a card of the pyramid has no partner but dead ones."""
    partners = Partners(position)
    cards = (card for card in position.pyramid if card and card.rank != KING)
    return any(set(partners.of(card)).issubset(dead) for card in cards)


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
