"""What just happened on the table, in words for the message line and for screen readers."""

from ..engine.cards import Card
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.outcome import outcome_of
from ..engine.pairs import PARTNER
from ..engine.position import Position
from ..engine.refusals import read_move, why_unavailable
from ..language import _, all_of, ngettext
from .table import playable_cards


def announce_change(game: Game, earlier_moves: tuple[Move, ...]) -> str:
    """Return what has happened to a game since it had those moves."""
    moves = game.moves
    if not moves and len(earlier_moves) > 1:
        return _("Back at the start.")
    if earlier_moves and moves == earlier_moves[:-1]:
        return _announce_undo(earlier_moves[-1])
    if moves and moves[:-1] == earlier_moves:
        before, after = game.positions[-2:]
        return _announce_move(moves[-1], before, after)
    return ngettext("Now after {count} move.", "Now after {count} moves.", len(moves))


def announce_selection(position: Position, held: Card | None, picked: Card | None) -> str:
    """Return what to say when a card is picked up or put back.

    Raise, with the reason, if the card cannot be played or does not pair with the one that was `held`.
    """
    check_not_over(position)
    if picked is None:
        return _("{card} is no longer selected.", card=held.label) if held else ""
    if picked not in playable_cards(position):
        raise PyramidError(why_unavailable(picked, position))
    selected = _(
        "{card} selected: it needs a partner worth {value}.", card=picked.label, value=PARTNER[picked.rank]
    )
    if held and held != picked:
        try:
            read_move(f"{held}+{picked}", position)
        except PyramidError as why_no_pair:
            raise PyramidError(f"{why_no_pair} {selected}") from None
    return selected


def check_not_over(position: Position) -> None:
    """Raise if the game is over, and say how it ended."""
    outcome = outcome_of(position)
    if outcome:
        raise PyramidError(" ".join([_("The game is over."), outcome.reason]))


def _announce_undo(move: Move) -> str:
    if move is DRAW:
        return _("Took back the draw.")
    if move is REDEAL:
        return _("Took back the redeal.")
    return _("Took back {move}.", move=move.label)


def _announce_move(move: Move, before: Position, after: Position) -> str:
    freed = [card for card in after.available if card not in before.available]
    if move is REDEAL:
        sentences = [_("Turned the waste over."), f"{after.pass_title}."]
    elif move is DRAW:
        drawn = list(before.stock[: after.rules.cards_a_draw])
        sentences = [_("Drew {cards}.", cards=all_of(card.label for card in drawn))]
        # Drawn cards are named again only where some of them are available and some are not.
        if len(drawn) == 1 or freed == drawn:
            freed = [card for card in freed if card not in drawn]
    else:
        sentences = [_("Removed {cards}.", cards=all_of(card.label for card in move.cards))]
    if freed and after.legal_moves:
        sentences.append(_("Now available: {cards}.", cards=all_of(card.label for card in freed)))
    return " ".join(sentences)
