"""Which legal move some text means, or else why it is refused."""

from itertools import permutations

from .cards import KING, Card, Typed, rank_name
from .errors import AmbiguousMoveError, IllegalMoveError, listed, quote
from .moves import DRAW, REDEAL, Move, typed_move
from .outcome import outcome_of, why_no_redeal
from .position import Position


def read_move(text: object, position: Position) -> Move:
    """The legal move that `text` means. Ranks alone will do when just one move fits them.

    >>> read_move("7 6", Position.setup("K / 6 7"))
    Move('6H+7S')
    """
    wanted = typed_move(text)
    if outcome := outcome_of(position):
        raise IllegalMoveError(f"The game is over: it is {outcome.status}. Undo, restart or deal again.")
    if isinstance(wanted, Move):
        if wanted in position.legal_moves:
            return wanted
        raise IllegalMoveError(_why_no_turn(wanted, position))
    fitting = [move for move in position.legal_moves if _fits(wanted, move)]
    if len(fitting) > 1:
        choices = listed(map(str, fitting), "or")
        raise AmbiguousMoveError(f"{quote(text)} fits {len(fitting)} moves. Add suits to choose: {choices}.")
    if not fitting:
        raise IllegalMoveError(_why_no_removal(wanted, position))
    return fitting[0]


def why_unavailable(card: Card, position: Position) -> str:
    """Why a card cannot be played. It never tells where in the stock a card lies."""
    if covers := position.covers(card):
        return f"{card.label} is still covered by {listed(cover.label for cover in covers)}."
    if card in position.stock:
        return f"{card.label} is still in the stock."
    if card in position.waste:
        top = position.waste[-1]
        return f"{card.label} is buried in the waste: only the top card, {top.label}, can be played."
    return f"{card.label} is no longer on the table."


def _fits(wanted: list[Typed], move: Move) -> bool:
    return len(wanted) == len(move.cards) and any(
        all(map(Typed.fits, wanted, order)) for order in permutations(move.cards)
    )


def _why_no_turn(move: Move, position: Position) -> str:
    if position.stock:
        return "The stock still has cards. Draw them all before you redeal."
    if move is DRAW and REDEAL in position.legal_moves:
        return "The stock is empty. Redeal to turn the waste over."
    start = "The stock is empty, and there is no redeal" if move is DRAW else "There is no redeal"
    return f"{start}: {why_no_redeal(position)}."


def _why_no_removal(wanted: list[Typed], position: Position) -> str:
    first = wanted[0]
    if len(wanted) == 1 and first.rank != KING:
        name = first.card.label if first.card else f"The {rank_name(first.rank)}"
        return f"{name} needs a partner worth {13 - first.rank}. Only a King goes alone."
    if len(wanted) == 2 and (total := first.rank + wanted[1].rank) != 13:
        king = " A King goes alone." if KING in (first.rank, wanted[1].rank) else ""
        return f"{first.rank} + {wanted[1].rank} is {total}, not 13.{king}"
    reasons = []
    for typed in wanted:
        if not any(map(typed.fits, position.available)):
            reasons.append(
                why_unavailable(typed.card, position)
                if typed.card
                else f"No {rank_name(typed.rank)} is available."
            )
    return " ".join(reasons)
