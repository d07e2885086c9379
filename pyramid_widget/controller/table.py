"""What the browser is told about the cards."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ..analysis.supply import supplies
from ..drawing.marks import Arrow
from ..drawing.scene import scene_of
from ..engine.cards import Card, by_code
from ..engine.layout import rows
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from ..wording.of_tables import supply_note
from .snapshot import Line, PartnerRow, Table

#: The most moves that the list holds at once, so that a long game sends no more than a short one.
_MOST_LISTED = 240


def playable_cards(position: Position) -> list[Card]:
    """Return the cards that can be picked up. Under the overlap rule, some covered cards can."""
    if not position.legal_moves:
        return []
    cards = list(position.available)
    for move in position.legal_moves:
        cards += [card for card in move.cards if card not in cards]
    return cards


def table_of(
    position: Position,
    start: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    *,
    laid_out: bool,
    locked: bool,
    removed_on_show: Sequence[Card],
) -> Table:
    """Return what the browser draws for a position of a game that began at `start`.

    If `locked`, no card can be picked up.
    """
    legal, stock, waste = position.legal_moves, position.stock, position.waste
    has_piles_to_show = len(start.stock) + len(start.waste) > 1
    scene = scene_of(
        position,
        marks,
        arrows,
        depth=len(rows(start.pyramid)),
        laid_out=laid_out and has_piles_to_show,
        taken=removed_on_show,
    )
    gone = {*start.pyramid, *start.stock, *start.waste} - {*position.pyramid, *stock, *waste}
    turn: Literal["draw", "redeal"] | None = None
    if DRAW in legal:
        turn = "draw"
    elif REDEAL in legal:
        turn = "redeal"
    return Table(
        height=scene.height,
        pyramid=position.pyramid,
        available=position.available,
        playable=() if locked else playable_cards(position),
        removals=() if locked else [move.cards for move in legal if move.cards],
        turn=turn,
        stock=len(stock),
        stock_top=scene.stock_top,
        waste=waste,
        piles=scene.piles,
        stock_at=scene.stock,
        cleared_at=scene.cleared,
        drawn=min(position.rules.cards_a_draw, len(stock)),
        gone=by_code(filter(None, gone)),
        suitless=by_code(scene.suitless),
        strips=scene.strips,
        marks=scene.marks,
        arrows=scene.arrows,
        pass_label=position.pass_label if position.rules.cards_a_draw else "",
        status=position.status.value,
    )


def move_list(moves: Sequence[Move], move_count: int, notes: Mapping[int, str]) -> Line:
    """Return the list of moves around the position after `move_count` of them."""
    first = max(0, min(move_count - _MOST_LISTED // 2, len(moves) - _MOST_LISTED))
    written = [move if move.cards else move[0] for move in moves[first : first + _MOST_LISTED]]
    return Line(first, len(moves), " ".join(written), notes)


def partner_rows(position: Position) -> list[PartnerRow]:
    """Return the Partners tab: for each two ranks that pair, the cards that are left and where they lie."""
    found = []
    for supply in supplies(position):
        sides = [" ".join(card + place[0] for card, place in side.items()) for side in supply.cards]
        found.append(PartnerRow(sides, supply_note(supply), bool(supply.short)))
    return found
