"""Facts to marks and arrows: green for the move to make, red for what fails, and blue for why."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..analysis.facts import Fact
from ..analysis.facts.causes import Cause, Deadlock, IdlePass, LatePartner, Stuck, TooFewPartners, Wall
from ..analysis.facts.games import CoachPlays, GameFact, KeepsTheWin, TurningPoint, Unpaired, WellPlayed
from ..analysis.facts.harms import (
    Avoided,
    GetsStuck,
    HarmFact,
    Leaves,
    NoSingleCause,
    PartnerBuried,
    PartnerLost,
)
from ..analysis.facts.moves import (
    CanWait,
    CloseCall,
    Coming,
    FreeLook,
    Gains,
    Loses,
    MoveFact,
    NoBetter,
    Play,
    Preferred,
)
from ..analysis.facts.terms import Line
from ..engine.moves import DRAW, REDEAL, Move
from .marks import Arrow

#: More arrows than this at once are hard to take in.
MOST_ARROWS = 2


class Ring(NamedTuple):
    """A mark around a card, or around the "stock"."""

    on: str
    colour: str


Shapes = Iterator[Ring | Arrow]


def marks_of(told: Sequence[Fact]) -> dict[str, str]:
    """Return the colour of each card or pile that these facts ring."""
    marks: dict[str, str] = {}
    for shape in _shapes(told):
        # A card that is in both the wrong move and the right one is shown as right.
        if isinstance(shape, Ring) and (shape.on not in marks or shape.colour == "green"):
            marks[shape.on] = shape.colour
    return marks


def arrows_of(told: Sequence[Fact]) -> tuple[Arrow, ...]:
    """Return the arrows of these facts' moves, and then the first two blue ones that say why.

    That is more than a picture shows. A board keeps the blue ones until it is asked why.
    """
    by_ends: dict[frozenset[str], Arrow] = {}
    for shape in _shapes(told):
        if isinstance(shape, Arrow):
            ends = frozenset((shape.source, shape.target))
            if ends not in by_ends or shape.colour == "green":
                by_ends[ends] = shape
    blue = [arrow for arrow in by_ends.values() if arrow.colour == "blue"][:MOST_ARROWS]
    of_moves = [arrow for arrow in by_ends.values() if arrow.colour in ("green", "red")]
    return (*of_moves, *blue)


def arrows_in_a_picture(told: Sequence[Fact]) -> tuple[Arrow, ...]:
    """Return the few of these facts' arrows that can be shown at once."""
    arrows = arrows_of(told)
    blue_ends = {end for arrow in arrows if arrow.colour == "blue" for end in (arrow.source, arrow.target)}
    shown = []
    for arrow in arrows:
        # Two arrows that share a card run on top of each other, and the red rings still show the wrong move.
        if arrow.colour != "red" or blue_ends.isdisjoint((arrow.source, arrow.target)):
            shown.append(arrow)
    return tuple(shown[:MOST_ARROWS])


def move_shapes(move: Move, colour: str) -> Shapes:
    """Yield the rings and the arrow that show a move."""
    yield from _rings(move.cards or ["stock"], colour)
    if move is DRAW:
        yield Arrow("stock", "waste", colour)
    elif move is REDEAL:
        yield Arrow("waste", "stock", colour)
    elif move.kind == "pair":
        yield Arrow(move.cards[0], move.cards[1], colour)


def _shapes(told: Sequence[Fact]) -> Shapes:
    for index, fact in enumerate(told):
        if isinstance(fact, Cause):
            yield from _cause_shapes(fact, "red")
        elif isinstance(fact, HarmFact):
            yield from move_shapes(fact.move, "red") if index == 0 else _rings(fact.move.cards, "red")
            yield from _harm_shapes(fact)
        elif isinstance(fact, MoveFact):
            yield from _move_fact_shapes(fact, is_main=index == 0)
        else:
            yield from _game_fact_shapes(fact)


def _cause_shapes(cause: Cause, colour: str) -> Shapes:
    """Ring the cards that are stuck in `colour`, and the partners that they cannot have in blue."""
    match cause:
        case TooFewPartners():
            yield from _rings(cause.cards, colour)
            blocking = [card for pair in cause.blocks for card in pair]
            yield from _rings([*cause.partners, *blocking, *cause.piled, *cause.buried], "blue")
            if cause.wall:
                yield from _cause_shapes(cause.wall, colour)
        case Wall():
            yield from _rings(cause.cards, colour)
            yield from _rings(cause.partners, "blue")
        case Deadlock() | IdlePass():
            yield from _rings(cause.cards, colour)
        case LatePartner():
            yield from _rings([cause.second, cause.first, cause.wall], colour)
        case Stuck():
            yield from _rings(cause.cards, colour)
            yield from _rings(cause.buried + cause.covered, "blue")


def _harm_shapes(fact: HarmFact) -> Shapes:
    """Point from the partner that a card does not get to that card, and ring what else is in its way."""
    match fact:
        case GetsStuck(harm=harm):
            yield from _link(harm.partner, harm.card)
            yield from _rings([fact.card, *fact.rivals], "blue")
            if fact.held_up:
                yield Ring(fact.held_up, "blue")
            if isinstance(harm, PartnerBuried):
                yield from _link(harm.spent, harm.cover) if harm.spent else _rings([harm.cover], "blue")
            elif isinstance(harm, PartnerLost) and not fact.held_up:
                yield from _rings(harm.others, "blue")
        case Avoided() if fact.stuck:
            yield from _harm_shapes(fact.stuck)
        case Leaves():
            yield from _cause_shapes(fact.cause, "blue")
        case NoSingleCause() if fact.card:
            yield Ring(fact.card, "blue")


def _move_fact_shapes(fact: MoveFact, *, is_main: bool) -> Shapes:
    """Yield the shapes of a fact about a move. A worse move gets its arrow only as the main fact."""
    match fact:
        case Play(move, places):
            if move.kind == "pair" and places[1] != "pyramid":
                # A card from the piles goes to the pyramid's, as a hand would move it.
                yield from _rings(move.cards, "green")
                yield Arrow(move.cards[1], move.cards[0], "green")
            else:
                yield from move_shapes(move, "green")
        case Loses(move) | NoBetter(move):
            yield from move_shapes(move, "red") if is_main else _rings(move.cards, "red")
        case Gains():
            yield from _rings(fact.uncovers, "blue")
            if fact.brings_back and not fact.uncovers:
                yield Ring(fact.brings_back, "blue")
        case Preferred():
            yield from _rings(fact.rival.cards, "blue")
        case CloseCall() | Coming() | FreeLook():
            yield from _rings(fact.move.cards, "blue")
        case CanWait(move, kept):
            yield from _rings(move.cards, "blue")
            if kept:
                card, partner, _place = kept
                yield from _link(card, partner)


def _game_fact_shapes(fact: GameFact) -> Shapes:
    match fact:
        case TurningPoint():
            yield from move_shapes(fact.move, "gold" if fact.bad_luck else "red")
        case KeepsTheWin(line):
            yield from _line_shapes(line)
        case CoachPlays(line, instead):
            yield from _line_shapes(line)
            if instead:
                yield from move_shapes(instead, "green")
        case WellPlayed(move, worse):
            yield from move_shapes(move, "green")
            if worse:
                yield from _rings(worse.cards or ["stock"], "red")
        case Unpaired():
            yield Ring(fact.card, "red")
            yield from _rings(fact.blocked + fact.covered + fact.early + fact.buried, "blue")


def _line_shapes(line: Line) -> Shapes:
    """Show a line's first move in green, and ring the cards of the later ones in blue."""
    yield from move_shapes(line[0], "green")
    for move in line[1:]:
        yield from _rings(move.cards, "blue")


def _link(card: str, partner: str) -> Shapes:
    """Ring a card and its partner in blue, and join them with an arrow."""
    yield from _rings([card, partner], "blue")
    yield Arrow(card, partner, "blue")


def _rings(cards: Iterable[str], colour: str) -> Shapes:
    return (Ring(card, colour) for card in cards)
