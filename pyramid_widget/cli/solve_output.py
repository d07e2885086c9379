"""What `pyramid-widget solve` prints for a deal."""

import json
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from tqdm import tqdm

from ..engine.cards import SYMBOLS, Card, rank_label
from ..engine.game import Game
from ..engine.layout import place_name
from ..engine.moves import Move
from ..engine.position import Position
from .solve_input import Given

_ASCII = str.maketrans({symbol: suit for suit, symbol in SYMBOLS.items()} | {"–": "-"})


class Answer(NamedTuple):
    """What a search found, whichever question it was asked."""

    verdict: str
    #: The game with the line played.
    game: Game
    reason: str
    cards: tuple[Card, ...]
    #: The fields of the JSON that depend on the question.
    fields: dict[str, Any]


def how_read(given: Given) -> str:
    """Enough of a typed deal for its owner to see whether it was read as meant."""
    deal = given.deal
    apex, first = (
        rank_label(c.rank) if given.suits_invented else c.label for c in (deal.pyramid[0], deal.stock[0])
    )
    where = f"Line {given.line} is read" if given.line else "Read"
    suits = " Suits were not typed, so any shown are invented: go by the places." * given.suits_invented
    return f"{where} with {apex} at the apex and {first} as the first card drawn.{suits}"


def as_text(answer: Answer, given: Given, *, alone: bool) -> str:
    """One line; but the moves of a lone deal without suits get a line each, to follow at the table."""
    game = answer.game
    name = f"Line {given.line}" if given.typed and given.line else given.deal.title
    head = f"{name}, {game.rules.name}: {answer.verdict}."
    if not given.suits_invented:
        return f"{head} {answer.reason or ' '.join(game.moves)}".rstrip()
    if answer.reason:
        places = "; ".join(
            f"{card.label} is {place_name(given.deal.cards.index(card))}" for card in answer.cards
        )
        return f"{head} {answer.reason}" + (f" ({places}.)" if places else "")
    steps = [_step(move, position) for move, position in zip(game.moves, game.positions, strict=False)]
    if alone:
        return "\n".join([head, *(f"{number:>3}. {step}" for number, step in enumerate(steps, 1))])
    return f"{head} {'; '.join(steps)}"


def as_json(answer: Answer, given: Given) -> str:
    game, deal = answer.game, given.deal
    record = {
        "line": given.line,
        "number": deal.number,
        "name": None if given.typed else deal.text,
        "deal": str(deal),
        "rules": game.rules.settings,
        **answer.fields,
        "moves": game.moves,
        "score": game.score,
        "reason": answer.reason,
        "cards": answer.cards,
        "suits_invented": given.suits_invented,
    }
    if given.suits_invented:
        record["places"] = [
            _places(move, position) for move, position in zip(game.moves, game.positions, strict=False)
        ]
    return json.dumps(record)


def show(text: str, *, aside: bool = False) -> None:
    """Print a result, or on standard error an aside, in characters that the terminal has."""
    stream = sys.stderr if aside else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.translate(_ASCII).encode("ascii", "backslashreplace").decode()
    if aside or stream.isatty():
        tqdm.write(text, file=stream)  # clear of the progress bar
    else:
        print(text, file=stream, flush=True)


def _step(move: Move, position: Position) -> str:
    places = zip(move.cards, _places(move, position), strict=True)
    if move.kind == "draw":
        turned = position.stock[: position.rules.cards_a_draw]
        return f"draw ({' '.join(rank_label(card.rank) for card in turned)})"
    return " + ".join(f"{rank_label(card.rank)} ({place})" for card, place in places) or move


def _places(move: Move, position: Position) -> Sequence[str]:
    piles = {position.waste_top: "waste", position.stock_top: "stock"}
    if len(position.piles) > 1:
        piles = {pile[-1]: f"pile {number}" for number, pile in enumerate(position.piles, 1) if pile}
    return [piles.get(card) or place_name(position.pyramid.index(card)) for card in move.cards]
