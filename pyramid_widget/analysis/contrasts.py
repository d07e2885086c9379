"""What sets one move apart from another: what it gains, what a tip says, what a win does in its place."""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from ..engine.cards import Card
from ..engine.layout import ABOVE
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position, Status
from .facts import (
    Cause,
    Gains,
    Line,
    NeededFor,
    PairedOtherwise,
    Preferred,
    PutOff,
    TakenFirst,
    TooFewPartners,
)
from .partners import Partners, place_of
from .tips import TIPS
from .view import View

#: The tips whose score is a number that can be read off the table.
MEASURING_TIPS = ("reveal", "blockers", "bottom-row")


def gains(position: Position, move: Move) -> Gains:
    piles = [pile for pile in position.piles if len(pile) > 1 and pile[-1] in move.cards]
    return Gains(
        move,
        wins=position.after(move).status is Status.WON,
        uncovers=View(position).uncovers(move),
        brings_back=piles[0][-2] if piles else None,
        buries=position.waste_top if move is DRAW and len(position.piles) == 1 else None,
    )


def supporting_tip(view: View, move: Move, rival: Move, tips: Sequence[str]) -> str:
    """The first of these tips that prefers a move and not its rival. With none, it is look-ahead."""
    choices = ((name, TIPS[name].prefers(view)) for name in tips if _applies(name, view))
    return next((name for name, best in choices if move in best and rival not in best), "look-ahead")


def _applies(tip: str, view: View) -> bool:
    """With half cover there is always a way round a card, so it blocks nothing."""
    return tip != "blockers" or view.rules.cover != "half"


def preferred(
    view: View, move: Move, rivals: Sequence[Move], tips: Sequence[str] = MEASURING_TIPS
) -> Preferred | None:
    """The first of these tips that puts a removal ahead of all its rivals."""
    for name in tips:
        score = TIPS[name].score
        if score and rivals and _applies(name, view):
            rival = TIPS[name].prefers(view, rivals)[0]
            if score(view, move) > score(view, rival):
                return Preferred(name, move, score(view, move), rival, score(view, rival))
    return None


def needed_for(position: Position, move: Move, cause: Cause | None) -> NeededFor | None:
    """The card of a pair whose going leaves the shortage that is `cause`."""
    if isinstance(cause, TooFewPartners) and not cause.wall and len(cause.cards) == len(cause.partners) + 1:
        partners = Partners(position)
        for spent in move.cards:
            if takers := tuple(card for card in cause.cards if spent in partners.of(card)):
                return NeededFor(spent, takers)
    return None


def contrast(position: Position, move: Move, line: Line) -> PairedOtherwise | PutOff | TakenFirst | None:
    """How a winning line differs from a move that loses."""
    if not move.cards:
        return _taken_first(position, line)
    if move in line:
        return PutOff(move, line)
    mates = {card: other for step in line for card in step.cards for other in step.cards if other is not card}
    found = tuple(
        (mates[card], place_of(mates[card], position)) if card in mates else None for card in move.cards
    )
    if not any(found):
        return None
    return PairedOtherwise(move, found, line, None if all(found) else _dug_out(position, move, line))


def _dug_out(position: Position, move: Move, line: Line) -> Card | None:
    """The card that `line` brings back on the waste with one of the move's, if it uses it before a draw."""
    at = next(at for at, step in enumerate(line) if not set(step.cards).isdisjoint(move.cards))
    card = gains(reduce(Position.after, line[:at], position), line[at]).brings_back
    for step in takewhile(lambda step: step.cards, line[at + 1 :]):
        if card in step.cards and step.kind == "pair":
            return card
    return None


def bring_forward(position: Position, line: Line, last: int) -> Line:
    """The same win, with only those moves before `line[last]` that it cannot do without."""
    needed, put_off = list(line[: last + 1]), list[Move]()
    for move in reversed(line[:last]):
        rest = [other for other in needed if other is not move]
        if within_pyramid(position, move) and _is_legal(position, rest):
            needed, put_off = rest, [move, *put_off]
    return (*needed, *put_off, *line[last + 1 :])


making_way = bring_forward  # TEMP


def within_pyramid(position: Position, move: Move) -> bool:
    """Whether a move is a removal that a draw leaves open."""
    return bool(move.cards) and all(card in position.pyramid for card in move.cards)


def _is_legal(position: Position, moves: Sequence[Move]) -> bool:
    for move in moves:
        if move not in position.legal_moves:
            return False
        position = position.after(move)
    return True


def _taken_first(position: Position, line: Line) -> TakenFirst | None:
    # A short draw leaves the last piles as they are.
    tops = [pile[-1] for pile in position.piles[: len(position.stock) or None] if pile]
    removals = enumerate(takewhile(lambda move: move.cards, line))
    at, top = next(((at, card) for at, move in removals for card in move.cards if card in tops), (0, None))
    if top is None:
        return None
    removal, comes_back = line[at], position.pass_number != position.rules.passes
    waiting = _waiting_for(position, removal)
    # What makes the removal urgent is a card that it frees in time for one from the piles.
    rest = line[at + 1 : line.index(REDEAL)] if REDEAL in line else line[at + 1 :]
    for move in sorted(rest, key=lambda move: within_pyramid(position, move) or move.kind == "king"):
        for card in move.cards:
            if card in waiting:
                return TakenFirst(top, removal, bring_forward(position, line, at), comes_back, card, move)
    return TakenFirst(top, removal, bring_forward(position, line, at), comes_back)


def _waiting_for(position: Position, removal: Move) -> set[Card | None]:
    """The cards that the removal's pyramid card blocks, and those under it in a pile."""
    slots = position.pyramid
    blockers = [
        slots.index(card) for card in removal.cards if card in slots and position.rules.cover != "half"
    ]
    under = [card for pile in position.piles if pile and pile[-1] in removal.cards for card in pile[:-1]]
    return {*under, *(slots[slot] for blocker in blockers for slot in ABOVE[blocker])}
