"""The tips that guides give, and the mistakes that they warn of.

A playing tip scores a move, and prefers the legal moves that score highest.

>>> from pyramid_widget import Position
>>> view = View(Position.setup("2 / 6 K", waste="7", stock="9"))
>>> TIPS["kings"].prefers(view)
(Move('KD'),)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..engine.errors import PyramidError, quote
from ..engine.moves import Move
from ..engine.pairs import PARTNER
from ..language import N_, _
from .view import View

#: How good a move is: a number, a truth value or a tuple of them. Higher is better.
Score = Callable[[View, Move], Any]


@dataclass(frozen=True, repr=False)
class Tip:
    """A piece of advice. One that says how to play has a `score`."""

    name: str
    english_title: str
    english_statement: str
    score: Score | None = field(default=None, hash=False)

    @property
    def title(self) -> str:
        """The advice in a few words, in the reader's language."""
        return _(self.english_title)

    @property
    def statement(self) -> str:
        """The advice as a sentence, in the reader's language."""
        return _(self.english_statement)

    def prefers(self, view: View, moves: Sequence[Move] | None = None) -> tuple[Move, ...]:
        """Return those of `moves`, or of the legal moves, that score highest; all, if there is no `score`."""
        moves = view.legal_moves if moves is None else moves
        if self.score is None or len(moves) < 2:
            return tuple(moves)
        scores = [self.score(view, move) for move in moves]
        try:
            highest = max(scores)
        except TypeError:
            best = []
        else:
            best = [move for move, score in zip(moves, scores, strict=True) if score == highest]
        if not best:  # the scores cannot be compared, or are NaN
            raise PyramidError(
                f"The tip {self.name} gave the scores {quote(scores)}, which have no highest. "
                "Have it return a number for every move, draw and redeal too."
            )
        return tuple(best)

    def __repr__(self) -> str:
        return f"<Tip {self.name}: {self.english_title}>"

    def _repr_html_(self) -> str:
        from ..drawing.markup import paragraph

        return paragraph(self.statement, f"{self.title}.")


# A strategy shows these functions' source to those who learn from it, each under its tip's statement.


def kings(view: View, move: Move) -> bool:
    """Return whether the move removes a King."""
    return move.kind == "king"


def pyramid_king(view: View, move: Move) -> bool:
    """Return whether the move removes a King from the pyramid."""
    return move.kind == "king" and view.where(move.cards[0]) == "pyramid"


def bottom_row(view: View, move: Move) -> int:
    """Return the row of the move's lowest card. Rows count down from 1 at the apex."""
    return max((view.row(card) for card in move.cards), default=0)


def reveal(view: View, move: Move) -> int:
    """Return how many cards the move uncovers."""
    return len(view.uncovers(move))


def blockers(view: View, move: Move) -> int:
    """Return how many cards the move's cards block. One that both block counts once."""
    return view.blocks(*move.cards) if move.cards else 0


def look_first(view: View, move: Move) -> bool:
    """Return whether the move removes cards."""
    return move in view.removals


def stock(view: View, move: Move) -> tuple[bool, int]:
    """Return whether the move takes only pyramid cards, and a count that breaks ties.

    The count is of the cards that it uncovers which have a partner in the stock. Under rules with unlimited
    passes or with no draw, all moves score the same.
    """
    if view.passes_left is None or not move.cards or not view.rules.cards_a_draw:
        return False, 0
    spares_the_stock = all(view.where(card) == "pyramid" for card in move.cards)
    ranks_to_come = {card.rank for card in view.coming + view.unseen}
    with_partner_to_come = [card for card in view.uncovers(move) if PARTNER[card.rank] in ranks_to_come]
    return spares_the_stock, len(with_partner_to_come)


def scarce(view: View, move: Move) -> bool:
    """Return whether the move leaves every card enough partners."""
    return not view.strands(move)


def random_pairing(view: View, move: Move) -> float:
    """Return a random score for a removal, and a lower one for a draw or a redeal."""
    return view.random.random() if move.cards else -1


def drawing_early(view: View, move: Move) -> bool:
    """Return True for a draw one time in four, and otherwise False."""
    return move == "draw" and view.random.random() < 1 / 4


def overlooking_kings(view: View, move: Move) -> bool:
    """Return False for a King three times in four, and otherwise True."""
    return move.kind != "king" or view.random.random() < 1 / 4


def ignoring_structure(view: View, move: Move) -> int:
    """Return a score that is highest for the card that comes first in reading from the apex."""
    slots = [view.pyramid.index(card) for card in move.cards if card in view.pyramid]
    return -min(slots, default=len(view.pyramid))


def _tips_by_name(*tips: Tip) -> dict[str, Tip]:
    return {tip.name: tip for tip in tips}


#: The nine tips by name. All but "impossible" say how to play.
TIPS = _tips_by_name(
    Tip("kings", N_("Take free Kings"), N_("Take a free King at once; it needs no partner."), kings),
    Tip(
        "pyramid-king",
        N_("The pyramid's King first"),
        N_("A King in the pyramid is worth more than one on the waste, because it uncovers cards."),
        pyramid_king,
    ),
    Tip(
        "bottom-row",
        N_("Work from the bottom"),
        N_("Clear the lowest cards first; they open the rows above."),
        bottom_row,
    ),
    Tip(
        "reveal",
        N_("Uncover the most"),
        N_("Of several pairs, take the one that uncovers most cards."),
        reveal,
    ),
    Tip(
        "blockers",
        N_("Remove the blockers"),
        N_("Some cards block more of the pyramid than others; remove those first."),
        blockers,
    ),
    Tip(
        "look-first",
        N_("Look before you draw"),
        N_("Use up the pyramid's moves and the waste's top card before you draw; a draw buries that card."),
        look_first,
    ),
    Tip(
        "stock",
        N_("Plan around the stock"),
        N_("With limited passes, remember what is coming from the stock and do not spend it early."),
        stock,
    ),
    Tip(
        "scarce",
        N_("Protect scarce partners"),
        N_("Do not spend a card that another pyramid card cannot do without."),
        scarce,
    ),
    Tip("impossible", N_("Know a lost deal"), N_("Some deals cannot be won; learn to see why.")),
)

#: What a hint or a review can name: a tip, or a skill that no score can stand for. Each has a lesson.
SKILLS = TIPS | _tips_by_name(
    Tip(
        "look-ahead",
        N_("Look ahead"),
        N_("Before you pair a card, ask which covered cards need it, and what partners they will have left."),
    ),
    Tip(
        "dig",
        N_("Dig out buried cards"),
        N_("When a card that you need is buried in the waste, keep partners for the cards that lie on it."),
    ),
)

#: The common mistakes by name. Each scores moves as the player who makes it would.
MISTAKES = _tips_by_name(
    Tip(
        "random-pairing", N_("Pairing at random"), N_("Takes any removal, without a thought."), random_pairing
    ),
    Tip(
        "drawing-early",
        N_("Drawing too early"),
        N_("One time in four, draws without looking for a removal."),
        drawing_early,
    ),
    Tip(
        "overlooking-kings",
        N_("Overlooking Kings"),
        N_("Notices a free King only one time in four."),
        overlooking_kings,
    ),
    Tip(
        "ignoring-structure",
        N_("Ignoring the pyramid's structure"),
        N_("Takes the first removal met in reading from the top, whatever its cards block."),
        ignoring_structure,
    ),
)
