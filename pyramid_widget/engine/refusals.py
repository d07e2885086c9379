"""Which legal move some text means, or else why it is refused."""

from ..language import _, all_of
from .cards import Card, Typed, rank_name
from .errors import AmbiguousMoveError, IllegalMoveError
from .followed import FollowedPosition, without_suits
from .moves import DRAW, REDEAL, Move, ask_for_suits, moves_that_fit, typed_move
from .outcome import why_no_redeal
from .pairs import PARTNER, goes_alone, is_pair
from .position import Position, Status


def read_move(text: object, position: Position) -> Move:
    """Return the legal move that `text` means. Ranks alone will do when just one move fits them.

    >>> read_move("7 6", Position.setup("K / 6 7"))
    Move('6H+7S')
    """
    wanted = typed_move(text)
    if position.status is Status.WON:
        raise IllegalMoveError(_("The game is over: it is won. Undo, restart or deal again."))
    if position.status is Status.LOST:
        raise IllegalMoveError(_("The game is over: it is lost. Undo, restart or deal again."))
    if isinstance(wanted, Move):
        if wanted in position.legal_moves:
            return wanted
        raise IllegalMoveError(_why_no_draw_or_redeal(wanted, position))
    fitting = moves_that_fit(text, position.legal_moves)
    if len(fitting) > 1:
        raise AmbiguousMoveError(ask_for_suits(text, fitting) + _places_of_suitless_cards(fitting, position))
    if not fitting:
        raise IllegalMoveError(without_suits(_why_no_removal(wanted, position), position))
    return fitting[0]


def why_unavailable(card: Card, position: Position) -> str:
    """Return why a card cannot be played. It never tells where in the stock a card lies."""
    name = card.label
    covers = [cover.label for cover in position.covers(card)]
    if covers:
        return _("{card} is still covered by {covers}.", card=name, covers=all_of(covers))
    if card in position.stock:
        return _("{card} is still in the stock.", card=name)
    top = next((pile[-1].label for pile in position.piles if card in pile), None)
    if not top:
        return _("{card} is no longer on the table.", card=name)
    if position.rules.pile_count > 1:
        return _("{card} is buried in its pile: only the top card, {top}, can be played.", card=name, top=top)
    return _("{card} is buried in the waste: only the top card, {top}, can be played.", card=name, top=top)


def _places_of_suitless_cards(moves: list[Move], position: Position) -> str:
    """Return a sentence to append, on where these moves' cards with invented suits lie. It may be empty."""
    cards = sorted(position.suitless.intersection(card for move in moves for card in move.cards))
    if cards and isinstance(position, FollowedPosition):
        return f" {position.list_with_places(cards)}."
    return ""


def _why_no_draw_or_redeal(move: Move, position: Position) -> str:
    if not position.rules.cards_a_draw:
        return _("There is no stock in this game: every card is already face up.")
    if position.stock:
        return _("The stock still has cards. Draw them all before you redeal.")
    if move is DRAW and REDEAL in position.legal_moves:
        return _("The stock is empty. Redeal to turn the waste over.")
    start = _("The stock is empty, and there is no redeal.") if move is DRAW else _("There is no redeal.")
    return f"{start} {why_no_redeal(position)}"


def _why_no_removal(wanted: list[Typed], position: Position) -> str:
    """Return why one or two typed cards cannot be removed."""
    first = wanted[0]
    if len(wanted) == 1 and not goes_alone(first.rank):
        # Translators: {card} is a card such as 7♠, or only a rank such as 7 or Q.
        return _(
            "{card} needs a partner worth {value}. Only a King goes alone.",
            card=first.label,
            value=PARTNER[first.rank],
        )
    if len(wanted) == 2 and not is_pair(first.rank, wanted[1].rank):
        return _why_no_pair(first.rank, wanted[1].rank)
    reasons = []
    for typed in wanted:
        if any(typed.fits(card) for card in position.available):
            continue
        if typed.card:
            reasons.append(why_unavailable(typed.card, position))
        else:
            reasons.append(_("No {rank} is available.", rank=rank_name(typed.rank)))
    return " ".join(reasons)


def _why_no_pair(first: int, second: int) -> str:
    reason = _("{first} + {second} is {total}, not 13.", first=first, second=second, total=first + second)
    if goes_alone(first) or goes_alone(second):
        return reason + " " + _("A King goes alone.")
    return reason
