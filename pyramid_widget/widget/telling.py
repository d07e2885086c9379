"""What just happened on the table, for the message line and screen readers."""

from ..engine.cards import KING, Card
from ..engine.errors import PyramidError, counted, listed
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position
from ..engine.refusals import read_move, why_unavailable
from .state import playable


def tell_change(game: Game, before: tuple[Move, ...]) -> str:
    """What happened since the game's moves were `before`."""
    moves = game.moves
    if not moves and len(before) > 1:
        return "Back at the start."
    if before and moves == before[:-1]:
        return f"Took back {before[-1].label if before[-1].cards else f'the {before[-1]}'}."
    if not moves or moves[:-1] != before:
        return f"Now after {counted(len(moves), 'move')}."
    earlier, now = game.positions[-2:]
    move = moves[-1]
    if move is REDEAL:
        told = f"Turned the waste over. Pass {now.pass_label}."
    elif move is DRAW:
        told = f"Drew {now.waste[-1].label}."
    else:
        told = f"Removed {listed(card.label for card in move.cards)}."
    fresh = [card.label for card in now.available if card not in earlier.available]
    if move is DRAW:
        fresh = [now.stock_top.label] if now.stock_top else []
    return f"{told} Now available: {listed(fresh)}." if fresh and now.legal_moves else told


def tell_choice(position: Position, held: Card | None, picked: Card | None) -> str:
    """What a click on a card did, when it made no move. A slip is raised."""
    if outcome := outcome_of(position):
        raise PyramidError(f"The game is over. {outcome.reason}")
    if picked is None:
        return f"{held.label} is no longer selected." if held else ""
    if picked not in playable(position):
        raise PyramidError(why_unavailable(picked, position))
    chosen = f"{picked.label} selected: it needs a partner worth {KING - picked.rank}."
    if held and held != picked:
        try:
            read_move(f"{held}+{picked}", position)
        except PyramidError as error:
            raise PyramidError(f"{error} {chosen}") from None
    return chosen
