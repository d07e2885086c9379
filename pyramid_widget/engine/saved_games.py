"""The saved game's format: versioned JSON that holds the cards, the rules and the moves."""

import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from .cards import DECK, Card, by_code
from .challenge import Challenge
from .days import checked_day
from .deals import Deal, DealOfDay, chosen_for, dealt_for, named_for_day, unnamed_deal
from .errors import PyramidError, quote, whole_number
from .files import MAX_BYTES, decode
from .followed import FollowedPosition, face_down_count, unturned_cards
from .layout import FEWEST_ROWS, ROWS, rows
from .moves import DRAW
from .notation.positions import piles_text
from .position import Position
from .rules import Rules

FORMAT = "pyramid-widget game"
#: Version 2 adds `draw` and followed games, and version 3 the challenge. Version 4 adds `unturned`, and
#: a followed game's unknown cards need not end the stock.
VERSION = 4
MAX_MOVES = 10_000
_MAX_BRACKETS = 100
_TYPE_NAMES = {dict: "an object", list: "a list", str: "text", int: "a number", bool: "true or false"}


class SavedGame(NamedTuple):
    """A game as a file holds it. `undone` are the moves that redo would play, in order."""

    start: Position
    deal: Deal | None
    moves: tuple[str, ...]
    undone: tuple[str, ...]
    challenge: Challenge | None


def write_game(saved: SavedGame) -> str:
    """Return JSON with one field a line, in the oldest version that can hold the game."""
    _check_length(saved, "save")
    start, deal = saved.start, saved.deal
    fields: dict[str, object] = {"moves": saved.moves, "undone": saved.undone}
    if isinstance(start, FollowedPosition) and start.pass_number > 1:
        unseen = len(start.unseen)
        if unseen != _unseen_by_default(start, start.unknown, saved.moves + saved.undone):
            fields["unseen"] = unseen
    suitless = " ".join(by_code(start.suitless)) if isinstance(start, FollowedPosition) else ""
    start_lines = _write_start(start, suitless, deal, deal.text if deal else None, saved.challenge)
    return f"{{\n{start_lines},\n{_write_fields(fields)}\n}}\n"


@lru_cache(maxsize=8, typed=True)  # a profile saves its game at every move
def _write_start(
    start: Position, suitless: str, deal: Deal | None, name: str | None, challenge: Challenge | None
) -> str:
    """Return the JSON lines for all but the moves.

    `suitless` and the deal's `name` are arguments so that the cache tells them apart: equal positions can
    differ in the one, and equal deals in the other.
    """
    fields: dict[str, object] = {
        "format": FORMAT,
        "version": _oldest_version(start, challenge),
        "rules": start.rules.settings,
    }
    if challenge:
        fields["challenge"] = challenge.text
    number = deal.number if deal and deal.rows == ROWS else None
    fields["deal"] = number
    of_day = chosen_for(deal)
    if of_day:
        # Not in "deal_name", so that a release which knows no such deals opens the game from its cards.
        fields["day"] = {"date": str(of_day.day), "rules": of_day.rules.text, "level": of_day.level}
    elif deal and not number and name != str(deal):
        # Apart from "deal", so that a release which knows only numbers still opens the game, from its cards.
        fields["deal_name"] = name
    fields["pyramid"] = [" ".join(card or "." for card in row) for row in rows(start.pyramid)]
    fields["stock"] = " ".join(start.stock)
    fields["waste"] = piles_text(start.piles)
    if isinstance(start, FollowedPosition):
        fields["unknown"] = " ".join(start.unknown)
        fields["suitless"] = suitless
        if start.unturned:
            fields["unturned"] = " ".join(by_code(start.unturned))
    fields["pass"] = start.pass_number
    fields["removed_this_pass"] = start.removed_this_pass
    return _write_fields(fields)


def _write_fields(fields: dict[str, object]) -> str:
    return ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())


def _oldest_version(start: Position, challenge: Challenge | None) -> int:
    if unturned_cards(start) or (start.unknown and start.stock[-len(start.unknown) :] != start.unknown):
        return 4
    if challenge:
        return 3
    if isinstance(start, FollowedPosition) or "draw" in start.rules.settings:
        return 2
    return 1


def _unseen_by_default(start: Position, unknown: Sequence[Card], moves: Sequence[str]) -> int:
    """Return how much of a followed game's stock was unseen at its start, where the file does not say.

    Once there has been a draw, the stock's named cards are taken to have been named as they came up.
    """
    return face_down_count(start) if DRAW in moves else len(unknown)


def read_game(text: str | bytes) -> SavedGame:
    """Return the parts of a saved game. Its moves are still to be checked by playing them."""
    fields = _read_fields(text)
    start = _read_start(fields)
    moves = tuple(_field(fields, "moves", list))
    undone = tuple(_field(fields, "undone", list))
    deal = None
    if "unknown" in fields:
        start = _read_followed_start(fields, start, moves + undone)
    elif "day" in fields:
        deal = _read_deal_of_day(fields, start)
    else:
        deal = _read_deal(fields.get("deal_name") or fields.get("deal"), start)
    challenge = Challenge.of(_field(fields, "challenge", str)) if "challenge" in fields else None
    saved = SavedGame(start, deal, moves, undone, challenge)
    _check_length(saved, "load")
    return saved


def day_of_saved(text: str) -> date | None:
    """Return the `day` of a saved game. That is quick, since neither its cards nor its moves are read."""
    if '"day"' not in text:
        return None
    fields = _read_fields(text)
    of_day = _read_day(fields)
    return of_day.day if of_day.is_for(Rules.of(_field(fields, "rules", dict, str))) else None


def _read_fields(text: object) -> dict[str, Any]:
    """Return the JSON's fields. Raise unless it is a saved game of a version that this release reads."""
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


def _field(fields: dict[str, Any], name: str, *types: type) -> Any:
    """Return a field's value. Raise if it is missing, or of none of these types."""
    if name not in fields:
        raise PyramidError(f'The saved game has no "{name}". Restore that line, or use another copy.')
    value = fields[name]
    if not isinstance(value, types):
        raise PyramidError(
            f'The saved game\'s "{name}" must be {_TYPE_NAMES[types[0]]}, not {json.dumps(value)[:30]}.'
        )
    return value


def _read_start(fields: dict[str, Any]) -> Position:
    try:
        rules = Rules.of(_field(fields, "rules", dict, str))
    except PyramidError as error:
        raise PyramidError(f"The saved game's rules cannot be read. {error}") from None
    return Position.setup(
        _field(fields, "pyramid", list),
        _field(fields, "stock", str),
        _field(fields, "waste", str),
        rules=rules,
        pass_number=_field(fields, "pass", int),
        removed_this_pass=_field(fields, "removed_this_pass", bool),
    )


def _read_followed_start(fields: dict[str, Any], start: Position, moves: Sequence[str]) -> FollowedPosition:
    unknown = [Card(card) for card in _field(fields, "unknown", str).split()]
    suitless = [Card(card) for card in _field(fields, "suitless", str).split()]
    unseen = fields.get("unseen", _unseen_by_default(start, unknown, moves))
    hidden = whole_number(unseen, 'The saved game\'s "unseen"', 0)
    unturned = map(Card, _field(fields, "unturned", str).split()) if "unturned" in fields else ()
    followed = FollowedPosition.of(start, unknown, suitless, hidden, unturned)
    followed.check_unknown_cards()
    return followed


def _read_deal(name: Any, start: Position) -> Deal | None:
    """Return the deal that a game starts from, if any. Raise if its saved name is that of other cards."""
    if name is None:
        return _typed_deal(start)
    named = Deal.of(name) if isinstance(name, str) else Deal.numbered(name)
    if Position.start(named, start.rules) == start:
        return dealt_for(named, start.rules)
    # Earlier releases laid out a PySolFC deal for Giza as for any other rules. Such a game keeps its cards.
    typed = _typed_deal(start)
    if typed == named:
        return typed
    raise PyramidError(
        f"The saved cards are not those of deal {named.text}. If they are right, take that line out."
    )


def _read_deal_of_day(fields: dict[str, Any], start: Position) -> Deal:
    """Return a day's deal from the saved cards. To find it again would slow each list of a player's games."""
    deal = _deal_of(start)
    if deal is None:
        raise PyramidError('The saved cards are not those of a deal. If they are right, take the "day" out.')
    return named_for_day(deal, _read_day(fields))


def _read_day(fields: dict[str, Any]) -> DealOfDay:
    day = _field(fields, "day", dict)
    level = whole_number(_field(day, "level", int), 'The saved game\'s "level"', 1, 5)
    return DealOfDay(checked_day(_field(day, "date", str)), Rules.of(_field(day, "rules", str)), level)


def _typed_deal(start: Position) -> Deal | None:
    """Return the deal of a position's cards, if that position is the start of a whole deal."""
    deal = _deal_of(start)
    return deal if deal and deal.rows == ROWS and len(deal.cards) == len(DECK) else None


def _deal_of(start: Position) -> Deal | None:
    """Return the deal of a position's cards, if a deal of some size starts so."""
    cards = [card for card in start.pyramid if card]
    cards += start.stock
    if not start.stock:  # with no draw, it was dealt round the piles
        for layer in zip_longest(*start.piles):
            cards += filter(None, layer)
    deal = unnamed_deal(cards, len(rows(start.pyramid)))
    if deal.rows < FEWEST_ROWS:
        return None
    return deal if Position.start(deal, start.rules) == start else None


def _check_length(saved: SavedGame, verb: str) -> None:
    """Raise if a game has more moves than a file may hold."""
    count = len(saved.moves) + len(saved.undone)
    if count > MAX_MOVES:
        raise PyramidError(
            f"Cannot {verb} a game of {count:,} moves: the limit is {MAX_MOVES:,}, undone moves included. "
            "Game(game.position) starts a game from where this one stands."
        )
