"""What `pyramid-widget solve` prints for a deal."""

import json
import sys
from typing import Any, NamedTuple

from tqdm import tqdm

from ..engine.cards import SYMBOLS, Card, rank_label
from ..engine.deals import Deal
from ..engine.errors import counted, listed
from ..engine.game import Game
from ..engine.layout import SLOTS, place_name
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from .solve_input import GivenDeal

_TO_ASCII = str.maketrans({symbol: suit for suit, symbol in SYMBOLS.items()} | {"–": "-"})


class SolvedDeal(NamedTuple):
    """What a search found for one deal, whichever question it was asked."""

    verdict: str
    #: The words under which the deal is counted in the last line.
    counted_as: str
    #: The game with the line played.
    game: Game
    #: The fields of the JSON that depend on the question.
    fields: dict[str, Any]
    #: Why there is no line, and the cards that show it.
    reason: str = ""
    cards: tuple[Card, ...] = ()


def how_it_was_read(given: GivenDeal) -> str:
    """Return enough of a typed deal for its owner to see whether it was read as meant."""

    def as_typed(card: Card) -> str:
        return rank_label(card.rank) if given.suits_invented else card.label

    start = f"Line {given.line} is read" if given.line else "Read"
    deal = given.deal
    if isinstance(deal, Position):
        parts = [f"{counted(deal.cards_left, 'card')} in the pyramid"]
        if deal.stock:
            parts.append(f"{len(deal.stock)} in the stock with {as_typed(deal.stock[0])} on top")
        if deal.waste_top:
            parts.append(f"{len(deal.waste)} in the waste with {as_typed(deal.waste_top)} on top")
        text = f"{start} as a game in pass {deal.pass_number}: {listed(parts)}."
        if deal.pass_number == 1 and deal.rules.cards_a_draw and deal.rules.passes not in (None, 1):
            text += ' For a later pass, add a line such as "Pass: 2".'
    else:
        apex, first = as_typed(deal.pyramid[0]), as_typed(deal.stock[0])
        text = f"{start} with {apex} at the apex and {first} as the first card drawn."
    if given.suits_invented:
        text += " Suits were not typed, so any shown are invented: go by the places."
    return text


def as_text(solved: SolvedDeal, given: GivenDeal, *, alone: bool) -> str:
    """Return a deal's result as one line of text.

    If it is the only deal and was typed without suits, each move gets a numbered line of its own.
    """
    game = solved.game
    name = f"Line {given.line}" if given.typed and given.line else _title_of(given)
    head = f"{name}, {game.rules.name}: {solved.verdict}."
    if not given.suits_invented:
        return f"{head} {solved.reason or ' '.join(game.moves)}".rstrip()
    if solved.reason:
        places = [f"{card.label} is {_place_at_start(card, given)}" for card in solved.cards]
        return f"{head} {solved.reason} ({'; '.join(places)}.)" if places else f"{head} {solved.reason}"
    steps = [_move_by_places(move, position) for move, position in _moves_with_positions(game)]
    if alone:
        numbered = [f"{number:>3}. {step}" for number, step in enumerate(steps, 1)]
        return "\n".join([head, *numbered])
    return f"{head} {'; '.join(steps)}"


def as_json(solved: SolvedDeal, given: GivenDeal) -> str:
    """Return one line of JSON."""
    game = solved.game
    deal = given.deal if isinstance(given.deal, Deal) else None
    record = {
        "line": given.line,
        "number": deal.number if deal else None,
        "name": deal.text if deal and not given.typed else None,
        "deal": str(game.deal) if deal else None,
        "rules": game.rules.settings,
        **solved.fields,
        "moves": game.moves,
        "score": game.score,
        "reason": solved.reason,
        "cards": solved.cards,
        "suits_invented": given.suits_invented,
    }
    if not deal:
        start = game.positions[0]
        record["start"] = {
            "pyramid": start.pyramid,
            "stock": start.stock,
            "piles": start.piles,
            "pass": start.pass_number,
        }
    if given.suits_invented:
        record["places"] = [
            [_place_of(card, position) for card in move.cards]
            for move, position in _moves_with_positions(game)
        ]
    return json.dumps(record)


def show(text: str, *, aside: bool = False) -> None:
    """Print text, on standard error if it is an `aside`. Use ASCII if the stream cannot take UTF."""
    stream = sys.stderr if aside else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.translate(_TO_ASCII).encode("ascii", "backslashreplace").decode()
    if aside or stream.isatty():
        tqdm.write(text, file=stream)  # clear of the progress bar
    else:
        print(text, file=stream, flush=True)


def _title_of(given: GivenDeal) -> str:
    return given.deal.title if isinstance(given.deal, Deal) else "Game under way"


def _place_at_start(card: Card, given: GivenDeal) -> str:
    """Return where a card lay in the deal or the position, as it was given."""
    start = given.deal
    if isinstance(start, Deal):
        return place_name(start.cards.index(card))
    if card in start.stock:
        return place_name(SLOTS + start.stock.index(card))
    if card in start.waste:
        return f"in {_place_of(card, start)}" if len(start.piles) > 1 else "in the waste"
    return _place_of(card, start) if card in start.pyramid else "gone"


def _moves_with_positions(game: Game) -> list[tuple[Move, Position]]:
    """Return each move with the position that it was played in."""
    return list(zip(game.moves, game.positions, strict=False))


def _move_by_places(move: Move, position: Position) -> str:
    """Return a move without suits: "6 (row 7, card 2) + 7 (waste)", or "draw (Q)"."""
    if move is REDEAL:
        return move
    if move is DRAW:
        turned = position.stock[: position.rules.cards_a_draw]
        return f"draw ({' '.join(rank_label(card.rank) for card in turned)})"
    return " + ".join(f"{rank_label(card.rank)} ({_place_of(card, position)})" for card in move.cards)


def _place_of(card: Card, position: Position) -> str:
    """Return where an available card lies."""
    if card in position.pyramid:
        return place_name(position.pyramid.index(card))
    for number, pile in enumerate(position.piles, 1):
        if card in pile:
            return f"pile {number}" if len(position.piles) > 1 else "waste"
    return "stock"
