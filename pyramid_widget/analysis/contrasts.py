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
    TakenFirst,
    TooFewPartners,
)
from .partners import Partners, place_of
from .tips import TIPS
from .view import View

#: The tips whose score is a number that can be read off the table.
MEASURING_TIPS = ("reveal", "blockers", "bottom-row")


def gains(position: Position, move: Move) -> Gains:
    waste = position.waste
    return Gains(
        move,
        wins=position.after(move).status is Status.WON,
        uncovers=View(position).uncovers(move),
        brings_back=waste[-2] if len(waste) > 1 and waste[-1] in move.cards else None,
        buries=position.waste_top if move is DRAW else None,
    )


def preferred(
    view: View, move: Move, rivals: Sequence[Move], tips: Sequence[str] = MEASURING_TIPS
) -> Preferred | None:
    """The first of these tips that puts a removal ahead of all its rivals."""
    for name in tips:
        score = TIPS[name].score
        # With half cover there is always a way round a card, so it blocks nothing.
        if score and rivals and not (name == "blockers" and view.rules.cover == "half"):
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


def contrast(position: Position, move: Move, line: Line) -> PairedOtherwise | TakenFirst | None:
    """How a winning line differs from a move that loses."""
    if not move.cards:
        return _taken_first(position, line)
    if move in line:
        return None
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


def making_way(position: Position, line: Line, last: int) -> Line:
    """The same win, with only those moves before `line[last]` that it cannot do without."""
    needed, put_off = list(line[: last + 1]), list[Move]()
    for move in reversed(line[:last]):
        rest = [other for other in needed if other is not move]
        if within_pyramid(position, move) and _is_legal(position, rest):
            needed, put_off = rest, [move, *put_off]
    return (*needed, *put_off, *line[last + 1 :])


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
    top = position.waste_top
    at = next((at for at, move in enumerate(line) if not move.cards or top in move.cards), None)
    if top is None or at is None or top not in line[at].cards:
        return None
    removal, comes_back = line[at], position.pass_number != position.rules.passes
    waiting = _waiting_for(position, removal)
    # What makes the removal urgent is a card that it frees in time for one from the piles.
    rest = line[at + 1 : line.index(REDEAL)] if REDEAL in line else line[at + 1 :]
    for move in sorted(rest, key=lambda move: within_pyramid(position, move) or move.kind == "king"):
        for card in move.cards:
            if card in waiting:
                return TakenFirst(top, removal, making_way(position, line, at), comes_back, card, move)
    return TakenFirst(top, removal, making_way(position, line, at), comes_back)


def _waiting_for(position: Position, removal: Move) -> set[Card | None]:
    """The cards that the removal's pyramid card blocks, and those under the waste's top card."""
    slots = position.pyramid
    blockers = [
        slots.index(card) for card in removal.cards if card in slots and position.rules.cover != "half"
    ]
    return {*position.waste[:-1], *(slots[slot] for blocker in blockers for slot in ABOVE[blocker])}
