"""What sets one move apart from another: what it gains, what a tip says, what a win does in its place."""

from collections.abc import Sequence
from itertools import takewhile

from ..engine.cards import Card
from ..engine.layout import ABOVE
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position, Status
from .facts.causes import Cause, TooFewPartners
from .facts.moves import Gains, NeededFor, PairedOtherwise, Preferred, PutOff, TakenFirst
from .facts.terms import Line, Place
from .partners import Partners, place_of
from .tips import TIPS
from .view import View

#: The tips whose score is a number that can be read off the table.
MEASURING_TIPS = ("reveal", "blockers", "bottom-row")


def gains(position: Position, move: Move) -> Gains:
    """Return what a move does to the table: whether it wins, and which cards it uncovers or buries."""
    piles_taken_from = [pile for pile in position.piles if len(pile) > 1 and pile[-1] in move.cards]
    return Gains(
        move,
        wins=position.after(move).status is Status.WON,
        uncovers=View(position).uncovers(move),
        brings_back=piles_taken_from[0][-2] if piles_taken_from else None,
        buries=position.waste_top if move is DRAW and len(position.piles) == 1 else None,
    )


def supporting_tip(view: View, move: Move, rival: Move, tips: Sequence[str]) -> str:
    """Return the first of these tips that prefers a move and not its rival, or else "look-ahead"."""
    for name in tips:
        if _tip_applies(name, view):
            best = TIPS[name].prefers(view)
            if move in best and rival not in best:
                return name
    return "look-ahead"


def preferred(
    view: View, move: Move, rivals: Sequence[Move], tips: Sequence[str] = MEASURING_TIPS
) -> Preferred | None:
    """Return the fact that a tip scores the move above all its rivals: the first such tip, or None."""
    for name in tips:
        tip = TIPS[name]
        if tip.score and rivals and _tip_applies(name, view):
            rival = tip.prefers(view, rivals)[0]
            score = tip.score(view, move)
            rival_score = tip.score(view, rival)
            if score > rival_score:
                return Preferred(name, move, score, rival, rival_score)
    return None


def _tip_applies(name: str, view: View) -> bool:
    """Return whether a tip makes sense under these rules. With half cover, no card blocks another."""
    return name != "blockers" or view.rules.cover != "half"


def needed_for(position: Position, move: Move, cause: Cause | None) -> NeededFor | None:
    """Return the fact that a losing pair used a card which other cards needed as their partner, or None.

    `cause` is why the game is lost after the pair. It must be that some cards are exactly one partner short.
    """
    if not isinstance(cause, TooFewPartners) or cause.wall or len(cause.cards) != len(cause.partners) + 1:
        return None
    partners = Partners(position)
    for spent in move.cards:
        needed_by = tuple(card for card in cause.cards if spent in partners.of(card))
        if needed_by:
            return NeededFor(spent, needed_by)
    return None


def contrast(position: Position, move: Move, line: Line) -> PairedOtherwise | PutOff | TakenFirst | None:
    """Return how a winning line differs from a move that loses, or None if that cannot be said simply."""
    if not move.cards:
        return _taken_first(position, line)
    if move in line:
        return PutOff(move, line)
    partners = tuple(_partner_in_line(card, position, line) for card in move.cards)
    if not any(partners):
        return None
    brought_back = None if all(partners) else _card_brought_back(position, move, line)
    return PairedOtherwise(move, partners, line, brought_back)


def _partner_in_line(card: Card, position: Position, line: Line) -> tuple[Card, Place] | None:
    """Return the card that a line pairs with this one, and where that lies now."""
    for move in line:
        if move.kind == "pair" and card in move.cards:
            first, second = move.cards
            partner = second if card is first else first
            return partner, place_of(partner, position)
    return None


def _card_brought_back(position: Position, move: Move, line: Line) -> Card | None:
    """Return the pile's card that lies under one of the move's cards, if the line makes use of it.

    The line must pair it after removing the card above, with no draw or redeal between. Otherwise return
    None.
    """
    at = 0
    while set(line[at].cards).isdisjoint(move.cards):
        position = position.after(line[at])
        at += 1
    card = gains(position, line[at]).brings_back
    for removal in _opening_removals(line[at + 1 :]):
        if removal.kind == "pair" and card in removal.cards:
            return card
    return None


def _opening_removals(line: Line) -> Line:
    """Return a line's moves before its first draw or redeal."""
    return tuple(takewhile(lambda move: move.cards, line))


def bring_forward(position: Position, line: Line, index: int) -> Line:
    """Return the same win with `line[index]` played sooner.

    The earlier removals inside the pyramid that it does not need are moved to just after it.
    """
    needed = list(line[: index + 1])
    put_off: list[Move] = []
    for move in reversed(line[:index]):
        without_it = [other for other in needed if other is not move]
        if within_pyramid(position, move) and _can_be_played(position, without_it):
            needed = without_it
            put_off.insert(0, move)
    return (*needed, *put_off, *line[index + 1 :])


def within_pyramid(position: Position, move: Move) -> bool:
    """Return whether a move removes only cards of the pyramid, so that a draw leaves it legal."""
    return bool(move.cards) and all(card in position.pyramid for card in move.cards)


def _can_be_played(position: Position, moves: Sequence[Move]) -> bool:
    for move in moves:
        if move not in position.legal_moves:
            return False
        position = position.after(move)
    return True


def _taken_first(position: Position, line: Line) -> TakenFirst | None:
    """Return the fact that a winning line removes a pile's top card before it draws or redeals, or None."""
    piles = position.piles
    if position.stock:  # with fewer cards than piles, a draw covers only the first piles
        piles = piles[: len(position.stock)]
    tops = [pile[-1] for pile in piles if pile]
    for index, removal in enumerate(_opening_removals(line)):
        for card in removal.cards:
            if card in tops:
                comes_back = position.pass_number != position.rules.passes
                freed, follow_up = _first_use_of_freed_card(position, line, index)
                sooner = bring_forward(position, line, index)
                return TakenFirst(card, removal, sooner, comes_back, freed, follow_up)
    return None


def _first_use_of_freed_card(position: Position, line: Line, index: int) -> tuple[Card | None, Move | None]:
    """Return a card that waits for the removal `line[index]`, and the move of this pass that takes it."""
    waiting = _cards_waiting_for(position, line[index])
    end_of_pass = line.index(REDEAL) if REDEAL in line else len(line)

    def could_be_played_later(move: Move) -> bool:
        return within_pyramid(position, move) or move.kind == "king"

    # A pair with a card from outside the pyramid shows best why the removal could not wait.
    for move in sorted(line[index + 1 : end_of_pass], key=could_be_played_later):
        for card in move.cards:
            if card in waiting:
                return card, move
    return None, None


def _cards_waiting_for(position: Position, removal: Move) -> set[Card | None]:
    """Return the cards that a removal's cards block in the pyramid, or lie on in a pile."""
    waiting: set[Card | None] = set()
    for pile in position.piles:
        if pile and pile[-1] in removal.cards:
            waiting.update(pile[:-1])
    pyramid = position.pyramid
    for card in removal.cards:
        if card in pyramid and position.rules.cover != "half":
            waiting.update(pyramid[slot] for slot in ABOVE[pyramid.index(card)])
    return waiting
