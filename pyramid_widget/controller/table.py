"""What the browser is told about the cards."""

from collections.abc import Mapping, Sequence

from ..drawing.marks import Arrow
from ..drawing.scene import scene_of
from ..engine.cards import Card
from ..engine.followed import invented_suits
from ..engine.layout import rows
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from ..language import _
from .snapshot import Line, Partners, Table

#: The most moves that the list holds at once, so that a long game sends no more than a short one.
_LINE = 240


def playable(position: Position) -> list[Card]:
    """The cards that can be picked up. Under the overlap rule a covered card can be, to go with its cover."""
    in_moves = (card for move in position.legal_moves for card in move.cards)
    return list(dict.fromkeys((*position.available, *in_moves))) if position.legal_moves else []


def table_of(
    position: Position,
    start: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    *,
    laid_out: bool,
    locked: bool,
    taken: Sequence[Card] = (),
) -> Table:
    legal, stock, waste = position.legal_moves, position.stock, position.waste
    talon = len(start.stock) + len(start.waste)
    scene = scene_of(
        position, marks, arrows, depth=len(rows(start.pyramid)), laid_out=laid_out and talon > 1, taken=taken
    )
    gone = {*start.pyramid, *start.stock, *start.waste} - {*position.pyramid, *stock, *waste}
    return Table(
        height=scene.height,
        pyramid=position.pyramid,
        available=position.available,
        playable=() if locked else playable(position),
        removals=() if locked else [move.cards for move in legal if move.cards],
        turn="draw" if DRAW in legal else "redeal" if REDEAL in legal else None,
        stock=len(stock),
        stock_top=None if position.stock_top in position.unknown else position.stock_top,
        waste=waste,
        piles=scene.piles,
        stock_at=scene.stock,
        cleared_at=scene.cleared,
        drawn=min(position.rules.cards_a_draw, len(stock)),
        gone=sorted(filter(None, gone)),
        suitless=sorted(invented_suits(position)),
        strips=scene.strips,
        marks=scene.marks,
        arrows=scene.arrows,
        pass_label=_pass_label(position),
        status=position.status.value,
    )


def _pass_label(position: Position) -> str:
    rules, number = position.rules, position.pass_number
    if not rules.passes:
        return str(number)
    # Translators: which pass through the stock this is, under the word "Pass".
    return _("{number} of {passes}", number=number, passes=rules.passes) if rules.cards_a_draw else ""


def line_of(moves: Sequence[Move], at: int, notes: Mapping[int, str]) -> Line:
    """The moves around the position on the table."""
    first = max(0, min(at - _LINE // 2, len(moves) - _LINE))
    short = (move if move.cards else move[0] for move in moves[first : first + _LINE])
    return Line(first, len(moves), " ".join(short), notes)


def partners_of(position: Position) -> list[Partners]:
    from ..analysis.supply import supplies  # the board starts faster without them
    from ..wording.of_tables import supply_note

    return [
        Partners(
            [" ".join(card + place[0] for card, place in side.items()) for side in supply.cards],
            supply_note(supply),
            bool(supply.short),
        )
        for supply in supplies(position)
    ]
