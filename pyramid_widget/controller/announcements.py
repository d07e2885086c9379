"""What just happened on the table, for the message line and screen readers."""

from ..engine.cards import KING, Card
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position
from ..engine.refusals import read_move, why_unavailable
from ..language import _, all_of, ngettext
from .table import playable


def what_changed(game: Game, before: tuple[Move, ...]) -> str:
    """What happened since the game's moves were `before`."""
    moves = game.moves
    if not moves and len(before) > 1:
        return _("Back at the start.")
    if before and moves == before[:-1]:
        if before[-1].cards:
            return _("Took back {move}.", move=before[-1].label)
        return _("Took back the draw.") if before[-1] is DRAW else _("Took back the redeal.")
    if not moves or moves[:-1] != before:
        return ngettext("Now after {count} move.", "Now after {count} moves.", len(moves))
    earlier, now = game.positions[-2:]
    move = moves[-1]
    fresh = [card.label for card in now.available if card not in earlier.available]
    if move is REDEAL:
        told = " ".join((_("Turned the waste over."), f"{now.pass_title}."))
    elif move is DRAW:
        drawn = [card.label for card in earlier.stock[: now.rules.cards_a_draw]]
        told = _("Drew {cards}.", cards=all_of(drawn))
        # A lone card is plainly available. Of several, only the tops are.
        fresh = [label for label in fresh if [label] != drawn] if fresh != drawn else []
    else:
        told = _("Removed {cards}.", cards=all_of(card.label for card in move.cards))
    if fresh and now.legal_moves:
        return " ".join((told, _("Now available: {cards}.", cards=all_of(fresh))))
    return told


def need_moves(position: Position) -> None:
    if outcome := outcome_of(position):
        raise PyramidError(" ".join((_("The game is over."), outcome.reason)))


def what_was_picked(position: Position, held: Card | None, picked: Card | None) -> str:
    """What a click on a card did, when it made no move. A slip is raised."""
    need_moves(position)
    if picked is None:
        return _("{card} is no longer selected.", card=held.label) if held else ""
    if picked not in playable(position):
        raise PyramidError(why_unavailable(picked, position))
    chosen = _(
        "{card} selected: it needs a partner worth {value}.", card=picked.label, value=KING - picked.rank
    )
    if held and held != picked:
        try:
            read_move(f"{held}+{picked}", position)
        except PyramidError as error:
            raise PyramidError(f"{error} {chosen}") from None
    return chosen
