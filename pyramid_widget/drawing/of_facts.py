"""Facts to marks and arrows: green for the move to make, red for what fails, and blue for why."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..analysis import facts
from ..engine.moves import DRAW, Move
from .marks import Arrow


class Ring(NamedTuple):
    on: str
    colour: str


Shapes = Iterator[Ring | Arrow]


def move_shapes(move: Move, colour: str) -> Shapes:
    yield from _rings(move.cards or ["stock"], colour)
    if move.kind != "king":
        source, target = move.cards or (("stock", "waste") if move is DRAW else ("waste", "stock"))
        yield Arrow(source, target, colour)


def fact_shapes(fact: facts.Fact, *, leads: bool) -> Shapes:
    """`leads` says that the fact comes first. One that only supports another is drawn more lightly."""
    if isinstance(fact, facts.Cause):
        yield from _cause_shapes(fact, "red")
    match fact:
        case facts.Play(move, places):
            for shape in move_shapes(move, "green"):
                # A card from the piles goes to the pyramid's, as a hand would move it.
                backwards = isinstance(shape, Arrow) and move.cards and places[1] != "pyramid"
                yield Arrow(move.cards[1], move.cards[0]) if backwards else shape
        case facts.TurningPoint(_, move):
            yield from move_shapes(move, "red")
        case facts.KeepsTheWin(line):
            yield from _line_shapes(line)
        case facts.Loses(move, cause):
            yield from move_shapes(move, "red") if leads else _rings(move.cards, "red")
            yield from _cause_shapes(cause, "blue") if cause else ()
        case facts.Gains():
            yield from _rings(fact.uncovers or filter(None, [fact.brings_back]), "blue")
        case (
            facts.Preferred(rival=move)
            | facts.Coming(move=move)
            | facts.FreeLook(move)
            | facts.NoBetter(move)
        ):
            yield from _rings(move.cards, "blue")
        case facts.CanWait(move, kept):
            yield from _rings(move.cards, "blue")
            yield from _link(*kept[:2]) if kept else ()
        case facts.PutOff(move, line):
            removals = [step for step in line[: line.index(move)] if step.cards]
            yield from _rings(removals[-1].cards if removals else (), "blue")
        case facts.NeededFor(card, cards):
            for other in cards:
                yield from _link(card, other)
        case facts.PairedOtherwise(move, partners):
            uses = [(card, *mate) for card, mate in zip(move.cards, partners, strict=True) if mate]
            yield from _link(*min(uses, key=lambda use: use[2] != "pyramid")[:2])
            yield from _rings((mate for _, mate, _ in uses), "blue")
            yield from _rings(filter(None, [fact.digs_out]), "blue")
        case facts.TakenFirst():
            then = fact.follow_up if fact.line[0] is fact.removal else fact.removal
            yield from _line_shapes((fact.line[0], then) if then else fact.line[:1])
        case facts.Unpaired(card):
            yield Ring(card, "red")
            yield from _rings(fact.blocked + fact.covered + fact.early + fact.buried, "blue")


def _line_shapes(line: facts.Line) -> Shapes:
    """Only the move that can be played now is green."""
    yield from move_shapes(line[0], "green")
    for move in line[1:]:
        yield from _rings(move.cards, "blue")


def _cause_shapes(cause: facts.Cause, colour: str) -> Shapes:
    match cause:
        case facts.TooFewPartners():
            yield from _rings(cause.cards, colour)
            blocking = [card for pair in cause.blocks for card in pair]
            yield from _rings([*cause.partners, *blocking, *cause.piled, *cause.buried], "blue")
            yield from _cause_shapes(cause.wall, colour) if cause.wall else ()
        case facts.Wall(cards, partners):
            yield from _rings(cards, colour)
            yield from _rings(partners, "blue")
        case facts.Deadlock(cards=cards) | facts.IdlePass(cards):
            yield from _rings(cards, colour)
        case facts.LatePartner(first, second, wall):
            yield from _rings([second, first, wall], colour)
        case facts.Stuck(cards, buried, covered):
            yield from _rings(cards, colour)
            yield from _rings(buried + covered, "blue")


def _link(card: str, partner: str) -> Shapes:
    yield from _rings([card, partner], "blue")
    yield Arrow(card, partner, "blue")


def _rings(cards: Iterable[str], colour: str) -> Shapes:
    return (Ring(card, colour) for card in cards)
