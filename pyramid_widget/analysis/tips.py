"""The tips that guides give, and the mistakes that they warn of.

A playing tip scores a move, and prefers the legal moves that score highest.

>>> from pyramid_widget import Position
>>> view = View(Position.setup("2 / 6 K", waste="7", stock="9"))
>>> TIPS["kings"].prefers(view)
(Move('KD'),)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import nan
from typing import Any

from ..engine.errors import PyramidError, quote
from ..engine.moves import Move
from .view import View

#: How good a move is: a number, a truth value or a tuple of them. Higher is better.
Score = Callable[[View, Move], Any]


@dataclass(frozen=True, repr=False)
class Tip:
    """A piece of advice. One that says how to play has a `score`."""

    name: str
    title: str
    statement: str
    score: Score | None = None

    def prefers(self, view: View, moves: Sequence[Move] | None = None) -> tuple[Move, ...]:
        """The best of `moves`, or of the legal moves. It is all of them when the tip has nothing to say."""
        moves = view.legal_moves if moves is None else moves
        if self.score is None or len(moves) < 2:
            return tuple(moves)
        scores = [self.score(view, move) for move in moves]
        try:
            top = max(scores)
        except TypeError:
            top = nan  # equal to no score
        if best := [move for move, score in zip(moves, scores, strict=True) if score == top]:
            return tuple(best)
        raise PyramidError(
            f"The tip {self.name} gave the scores {quote(scores)}, which have no highest. "
            "Have it return a number for every move, draw and redeal too."
        )

    def __repr__(self) -> str:
        return f"<Tip {self.name}: {self.title}>"

    def _repr_html_(self) -> str:
        from ..drawing.markup import paragraph

        return paragraph(self.statement, f"{self.title}.")


def kings(view: View, move: Move) -> bool:
    return move.kind == "king"


def pyramid_king(view: View, move: Move) -> bool:
    return move.kind == "king" and view.where(move.cards[0]) == "pyramid"


def bottom_row(view: View, move: Move) -> int:
    return max((view.row(card) for card in move.cards), default=0)


def reveal(view: View, move: Move) -> int:
    return len(view.uncovers(move))


def blockers(view: View, move: Move) -> int:
    return sum(view.blocks(card) for card in move.cards)


def look_first(view: View, move: Move) -> bool:
    return move in view.removals


def stock(view: View, move: Move) -> tuple[bool, int]:
    if view.passes_left is None or not move.cards:
        return False, 0
    spares_the_stock = all(view.where(card) == "pyramid" for card in move.cards)
    ranks_coming = {card.rank for card in view.coming + view.unseen}
    return spares_the_stock, sum(13 - card.rank in ranks_coming for card in view.uncovers(move))


def scarce(view: View, move: Move) -> bool:
    return not view.strands(move)


def random_pairing(view: View, move: Move) -> float:
    return view.random.random() if move.cards else -1


def drawing_early(view: View, move: Move) -> bool:
    return move == "draw" and view.random.random() < 1 / 4


def overlooking_kings(view: View, move: Move) -> bool:
    return move.kind != "king" or view.random.random() < 1 / 4


def ignoring_structure(view: View, move: Move) -> int:
    slots = [view.pyramid.index(card) for card in move.cards if card in view.pyramid]
    return -min(slots, default=28)


def _by_name(*tips: Tip) -> dict[str, Tip]:
    return {tip.name: tip for tip in tips}


#: The nine tips by name. All but "impossible" say how to play.
TIPS = _by_name(
    Tip("kings", "Take free Kings", "Take a free King at once; it needs no partner.", kings),
    Tip(
        "pyramid-king",
        "The pyramid's King first",
        "A King in the pyramid is worth more than one on the waste, because it uncovers cards.",
        pyramid_king,
    ),
    Tip(
        "bottom-row",
        "Work from the bottom",
        "Clear the lowest cards first; they open the rows above.",
        bottom_row,
    ),
    Tip("reveal", "Uncover the most", "Of several pairs, take the one that uncovers most cards.", reveal),
    Tip(
        "blockers",
        "Remove the blockers",
        "Some cards block more of the pyramid than others; remove those first.",
        blockers,
    ),
    Tip(
        "look-first",
        "Look before you draw",
        "Use up the pyramid's moves and the waste's top card before you draw; a draw buries that card.",
        look_first,
    ),
    Tip(
        "stock",
        "Plan around the stock",
        "With limited passes, remember what is coming from the stock and do not spend it early.",
        stock,
    ),
    Tip(
        "scarce",
        "Protect scarce partners",
        "Do not spend a card that another pyramid card cannot do without.",
        scarce,
    ),
    Tip("impossible", "Know a lost deal", "Some deals cannot be won; learn to see why."),
)

#: The common mistakes by name. Each scores moves as the player who makes it would.
MISTAKES = _by_name(
    Tip("random-pairing", "Pairing at random", "Takes any removal, without a thought.", random_pairing),
    Tip(
        "drawing-early",
        "Drawing too early",
        "One time in four, draws without looking for a removal.",
        drawing_early,
    ),
    Tip(
        "overlooking-kings",
        "Overlooking Kings",
        "Notices a free King only one time in four.",
        overlooking_kings,
    ),
    Tip(
        "ignoring-structure",
        "Ignoring the pyramid's structure",
        "Takes the first removal met in reading from the top, whatever its cards block.",
        ignoring_structure,
    ),
)
