"""What the browser is told about the cards. Unseen cards are never part of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..drawing import faces, geometry
from ..drawing.marks import Arrow
from ..drawing.scene import scene_of
from ..drawing.strokes import ARROWS, RINGS
from ..engine.cards import DECK, SUITS, SYMBOLS, Card, rank_label, rank_name
from ..engine.layout import ROW, rows
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position

#: The most moves that the list holds at once, so that a long game sends no more than a short one.
_LINE = 240

#: Ranks and suits apart, so that no card is named before it is seen.
ART = {
    "ranks": {
        card[0]: {
            "label": rank_label(card.rank),
            "name": rank_name(card.rank),
            **faces.FACES[card.rank]._asdict(),
        }
        for card in DECK[:: len(SUITS)]
    },
    "suits": {
        card.suit: {"symbol": SYMBOLS[card.suit], "name": card.name.split()[-1], "pip": faces.PIPS[card.suit]}
        for card in DECK[: len(SUITS)]
    },
    "pairs": [*(f"{rank_label(low)} + {rank_label(13 - low)}" for low in range(1, 7)), "K"],
    "rings": RINGS,
    "arrows": ARROWS,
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


def playable(position: Position) -> list[Card]:
    """The cards that can be picked up. Under the overlap rule a covered card can be, to go with its cover."""
    in_moves = (card for move in position.legal_moves for card in move.cards)
    return list(dict.fromkeys((*position.available, *in_moves))) if position.legal_moves else []


def table_state(
    position: Position, start: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], lay_out: bool
) -> dict[str, Any]:
    legal, stock, waste = position.legal_moves, position.stock, position.waste
    talon = len(start.stock) + len(start.waste)
    scene = scene_of(position, marks, arrows, depth=len(rows(start.pyramid)), laid_out=lay_out and talon > 1)
    return {
        "height": scene.height,
        "strips": [strip._asdict() for strip in scene.strips],
        "marks": scene.marks,
        "arrows": scene.arrows,
        "pyramid": position.pyramid,
        "available": position.available,
        "playable": playable(position),
        "removals": [move.cards for move in legal if move.cards],
        "turn": DRAW if DRAW in legal else REDEAL if REDEAL in legal else None,
        "stock": len(stock),
        "stock_top": position.stock_top,
        "waste": waste,
        "gone": sorted(
            {*start.pyramid, *start.stock, *start.waste} - {*position.pyramid, *stock, *waste, None}
        ),
        "pass": (position.pass_number, position.rules.passes),
        "status": position.status,
    }


def line_state(moves: Sequence[Move], at: int, notes: Mapping[int, str]) -> dict[str, Any]:
    """The moves around the position on show. A draw is "d" and a redeal "r"."""
    first = max(0, min(at - _LINE // 2, len(moves) - _LINE))
    short = (move if move.cards else move[0] for move in moves[first : first + _LINE])
    return {"first": first, "all": len(moves), "moves": " ".join(short), "notes": notes}


def partners_state(position: Position) -> list[dict[str, Any]]:
    """For each two ranks that pair, their cards, each with its place: "QHp" is in the pyramid."""
    from ..analysis.supply import supplies  # the board starts faster without them
    from ..wording.of_tables import supply_note

    return [
        {
            "sides": [" ".join(card + place[0] for card, place in side.items()) for side in supply.cards],
            "note": supply_note(supply),
            "short": bool(supply.short),
        }
        for supply in supplies(position)
    ]
