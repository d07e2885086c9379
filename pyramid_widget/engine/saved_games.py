"""The saved game's format: versioned JSON that holds the cards, the rules and the moves."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from .cards import Card
from .challenge import Challenge
from .deals import Deal
from .errors import PyramidError, quote, whole_number
from .files import MAX_BYTES, decode
from .followed import FollowedPosition
from .layout import ROWS, rows
from .notation.positions import piles_text
from .position import Position
from .rules import Rules

FORMAT = "pyramid-widget game"
#: Version 2 adds `draw` and followed games, and 3 the challenge.
#: A game is written in the oldest version that can hold it.
VERSION = 3
MAX_MOVES = 10_000
_MAX_BRACKETS = 100
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a number", bool: "true or false"}


class Saved(NamedTuple):
    """A game as a file holds it. `undone` are the moves that redo would play, in order."""

    start: Position
    deal: Deal | None
    moves: tuple[str, ...]
    undone: tuple[str, ...]
    challenge: Challenge | None


def write_game(saved: Saved) -> str:
    """JSON with one field a line."""
    _check_length(saved, "save")
    start = _write_start(saved.start, saved.deal, saved.deal and saved.deal.text, saved.challenge)
    return (
        f'{{\n{start},\n  "moves": {json.dumps(saved.moves)},\n  "undone": {json.dumps(saved.undone)}\n}}\n'
    )


@lru_cache(maxsize=8, typed=True)  # a board writes its game at every move
def _write_start(start: Position, deal: Deal | None, name: str | None, challenge: Challenge | None) -> str:
    number = deal.number if deal and deal.rows == ROWS else None
    followed = {"unknown": " ".join(start.unknown), "suitless": " ".join(sorted(start.suitless))}
    followed = followed if isinstance(start, FollowedPosition) else {}
    fields = {
        "format": FORMAT,
        "version": 3 if challenge else 2 if followed or "draw" in start.rules.settings else 1,
        "rules": start.rules.settings,
        **({"challenge": challenge.text} if challenge else {}),
        "deal": number,
        # Apart from "deal", so that a release which knows only numbers still opens the game, from its cards.
        **({"deal_name": name} if deal and not number and name != str(deal) else {}),
        "pyramid": [" ".join(card or "." for card in row) for row in rows(start.pyramid)],
        "stock": " ".join(start.stock),
        "waste": piles_text(start.piles),
        **followed,
        "pass": start.pass_number,
        "removed_this_pass": start.removed_this_pass,
    }
    return ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())


def read_game(text: str | bytes) -> Saved:
    """The parts of a saved game. Its moves are still to be checked by playing them."""
    fields = _read_fields(text)
    try:
        rules = Rules.of(_field(fields, "rules", dict, str))
    except PyramidError as error:
        raise PyramidError(f"The saved game's rules cannot be read. {error}") from None
    start = Position.setup(
        _field(fields, "pyramid", list),
        _field(fields, "stock", str),
        _field(fields, "waste", str),
        rules=rules,
        pass_number=_field(fields, "pass", int),
        removed_this_pass=_field(fields, "removed_this_pass", bool),
    )
    if "unknown" in fields:
        unknown, suitless = (map(Card, _field(fields, name, str).split()) for name in ("unknown", "suitless"))
        start, deal = FollowedPosition.of(start, unknown, suitless).checked(), None
    else:
        deal = _deal(start, fields.get("deal_name") or fields.get("deal"))
    challenge = Challenge.of(_field(fields, "challenge", str)) if "challenge" in fields else None
    saved = Saved(
        start, deal, tuple(_field(fields, "moves", list)), tuple(_field(fields, "undone", list)), challenge
    )
    _check_length(saved, "load")
    return saved


def _read_fields(text: object) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise PyramidError(f"A saved game is JSON text, not {quote(text)}. For a file, use Game.load(path).")
    if len(text) > MAX_BYTES:
        raise PyramidError("That is too large for a saved game: the limit is 1 MB.")
    text = decode(text, "The saved game") if isinstance(text, bytes) else text.removeprefix("\ufeff")
    # Counted first, because deep nesting can overflow the parser's stack.
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise PyramidError("That is not a saved game: it has too many nested lists. Is it the right file?")
    try:
        fields = json.loads(text)
    except ValueError as error:
        raise PyramidError(f"That is not a saved game: it is not valid JSON ({error}).") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise PyramidError(f'That is not a saved game: it lacks "format": "{FORMAT}".')
    version = whole_number(fields.get("version"), "A saved game's version", 1)
    if version > VERSION:
        raise PyramidError(
            f"This game was saved by a newer version of pyramid-widget (format {version}; this one reads "
            f"up to {VERSION}). Upgrade pyramid-widget to open it."
        )
    return fields


def _field(fields: dict[str, Any], name: str, *kinds: type) -> Any:
    if name not in fields:
        raise PyramidError(f'The saved game has no "{name}". Restore that line, or use another copy.')
    if not isinstance(fields[name], kinds):
        raise PyramidError(
            f'The saved game\'s "{name}" must be {_KINDS[kinds[0]]}, not {json.dumps(fields[name])[:30]}.'
        )
    return fields[name]


def _deal(start: Position, name: Any) -> Deal | None:
    stock = start.stock or [card for layer in zip(*start.piles, strict=False) for card in layer]
    cards = [*filter(None, start.pyramid), *stock]
    deal = Deal(cards) if len(cards) == 52 else None
    if name is None:
        return deal if deal and Position.start(deal, start.rules) == start else None
    named = Deal.of(name) if isinstance(name, str) else Deal.numbered(name)
    if Position.start(named, start.rules) != start:
        raise PyramidError(
            f"The saved cards are not those of deal {named.text}. If they are right, take that line out."
        )
    return named


def _check_length(saved: Saved, verb: str) -> None:
    if (count := len(saved.moves) + len(saved.undone)) > MAX_MOVES:
        raise PyramidError(
            f"Cannot {verb} a game of {count:,} moves: the limit is {MAX_MOVES:,}, undone moves included. "
            "Game(game.position) starts a game from where this one stands."
        )
