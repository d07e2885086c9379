"""What the browser is told about the cards. Unseen cards are never part of it."""

from dataclasses import asdict
from typing import Any

from ..drawing import faces, geometry
from ..engine.cards import DECK, SUITS, SYMBOLS, rank_label, rank_name
from ..engine.errors import counted, listed
from ..engine.game import Game
from ..engine.layout import ROW, rows
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from ..engine.rules import PRESETS, Rules
from ..engine.text.move_text import why_unavailable

#: Ranks and suits apart, so that no card is named before it is seen.
ART = {
    "ranks": {
        card[0]: {
            "value": card.rank,
            "label": rank_label(card.rank),
            "name": rank_name(card.rank),
            "halves": faces.HALVES[card.rank],
        }
        for card in DECK[:: len(SUITS)]
    },
    "suits": {
        card.suit: {"symbol": SYMBOLS[card.suit], "name": card.name.split()[-1], "pip": faces.PIPS[card.suit]}
        for card in DECK[: len(SUITS)]
    },
    "back": faces.BACK,
    "font": faces.FONT,
    "card": (geometry.CARD_WIDTH, geometry.CARD_HEIGHT),
    "width": geometry.WIDTH,
    "slots": geometry.SLOT_POINTS,
    "rows": ROW,
    "stock": geometry.STOCK_POINT,
    "waste": geometry.WASTE_POINT,
    "cleared": geometry.CLEARED_POINT,
}


def rules_state(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.name,
        "settings": asdict(rules),
        "sentences": list(rules.describe().values()),
        "presets": {name: asdict(preset) for name, preset in PRESETS.items()},
    }


def table_state(position: Position, start: Position) -> dict[str, Any]:
    legal, available, stock = position.legal_moves, position.available, position.stock
    return {
        "height": geometry.height(len(rows(start.pyramid))),
        "pyramid": position.pyramid,
        "covered": {c: why_unavailable(c, position) for c in position.pyramid if c and c not in available},
        "removals": [move.cards for move in legal if move.cards],
        "turn": DRAW if DRAW in legal else REDEAL if REDEAL in legal else None,
        "stock": len(stock),
        "stock_top": position.stock_top,
        "coming": stock if position.pass_number > 1 else (),
        "waste": position.waste,
        "cleared": len(start.cards) - len(position.cards),
        "cards_left": position.cards_left,
        "pass": position.pass_label,
    }


def tell_change(game: Game, before: tuple[Move, ...]) -> str:
    """What happened since the game's moves were `before`, for the message line and screen readers."""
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
