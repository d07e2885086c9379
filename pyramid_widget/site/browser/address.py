"""A page's URL parameters. They are data, never code, and links that people keep must work for ever."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ...engine.cards import DECK
from ...engine.deals import DEAL_NAME
from ...engine.errors import PyramidError, listed, quote, whole_number
from ...engine.game import Game
from ...engine.layout import FEWEST_ROWS, ROWS
from ...engine.rules import SETTINGS, Rules
from ...engine.saved_games import MAX_MOVES

_OF_ANY_WIDGET = ("controls", "read_only", "four_colour", "show_partners", "show_values")
_OF_A_BOARD = ("winnable", "guard", "hints", "tell_lost")
SWITCHES = (*_OF_ANY_WIDGET, *_OF_A_BOARD)
_ANYWHERE = (*_OF_ANY_WIDGET, "scheme")
_IN_A_STEP = ("step", "moves", "free")
#: What a page can show, and the parameters that go with it. A board is what is left.
_KINDS = {
    "puzzle": ("puzzle", "theme", "difficulty", *_IN_A_STEP),
    "lesson": ("lesson", *_IN_A_STEP),
    "course": ("course", "lessons", *_IN_A_STEP),
    "board": ("deal", "rows", "rules", *SETTINGS, "moves", *_OF_A_BOARD),
}
PARAMETERS = tuple(dict.fromkeys([*(name for names in _KINDS.values() for name in names), *_ANYWHERE]))

_YES, _NO = ("", "1", "true", "yes", "on"), ("0", "false", "no", "off")
_TRACKING = re.compile(r"utm_.*|mc_.*|.*clid|_g[al]")
_MAX_LENGTH = 100_000


class Address:
    """What a query string asks for.

    >>> address = Address("?deal=7&rules=hard&moves=draw,6H+7S")
    >>> address.kind, address.rules().name, address.moves()
    ('board', 'hard', ['draw', '6H+7S'])
    """

    def __init__(self, query: str) -> None:
        if len(query) > _MAX_LENGTH:
            raise PyramidError(f"The address is too long: the limit is {_MAX_LENGTH:,} characters.")
        self.values: dict[str, str] = {}
        #: Names that mean nothing here. They do not stop the page, since other sites add their own.
        self.strangers: list[str] = []
        for given, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
            # "amp;" is what is left of an address that was copied out of HTML.
            name, value = given.strip().lower().removeprefix("amp;"), value.strip()
            if name in PARAMETERS:
                if self.values.setdefault(name, value) != value:
                    raise PyramidError(f"The address gives {name}= twice. Keep one.")
            elif not _TRACKING.fullmatch(name):
                self.strangers.append(name)
        otherwise = "course" if "lessons" in self.values else "board"
        self.kind = next((kind for kind in _KINDS if kind in self.values), otherwise)
        self._check()

    def _check(self) -> None:
        if self.values.get("theme", "").lower() in ("light", "dark"):
            raise PyramidError("theme= is a puzzle's theme. For colours, write scheme=light or scheme=dark.")
        if (scheme := self.values.get("scheme", "auto")).lower() not in ("light", "dark", "auto"):
            raise PyramidError(f"scheme must be light, dark or auto, not {quote(scheme)}.")
        for name in self.values:
            if name not in (*_KINDS[self.kind], *_ANYWHERE):
                homes = [kind for kind, names in _KINDS.items() if name in names]
                if self.kind == "board":
                    raise PyramidError(f"{name}= needs {listed((f'{home}=' for home in homes), 'or')} too.")
                raise PyramidError(f"{name}= does not go with {self.kind}=. Remove one of them.")

    def note(self) -> str:
        """What to say of parameters that were ignored."""
        if not self.strangers:
            return ""
        from difflib import get_close_matches  # few addresses need it

        name = self.strangers[0]
        guess = "".join(f" Did you mean {near}=?" for near in get_close_matches(name[:30], PARAMETERS, 1))
        return f"The address has {quote(name)}, which means nothing here and was ignored.{guess}"

    def text(self, name: str) -> str | None:
        """A parameter; None if it is absent or empty."""
        return self.values.get(name) or None

    def number(self, name: str, high: int | None = None, low: int = 1) -> int | None:
        if (text := self.text(name)) is None:
            return None
        return whole_number(int(text) if re.fullmatch(r"-?[0-9]{1,25}", text) else text, name, low, high)

    def switch(self, name: str) -> bool:
        if (word := self.values[name].lower()) not in _YES + _NO:
            raise PyramidError(f"{name} must be 1 for on or 0 for off, not {quote(self.values[name])}.")
        return word in _YES

    def switches(self) -> dict[str, Any]:
        return {name: self.switch(name) for name in SWITCHES if name in self.values}

    def rules(self) -> Rules:
        """The preset, with any single settings laid over it."""
        return Rules.of({name: word for name, word in self.values.items() if name in ("rules", *SETTINGS)})

    def rows(self) -> int | None:
        return self.number("rows", ROWS, FEWEST_ROWS)

    def game(self) -> Game | None:
        """The game that it names, with its moves played."""
        deal, moves = self.text("deal"), self.moves()
        if deal is None:
            if moves:
                raise PyramidError("moves= needs deal= too, as in deal=7&moves=draw.")
            return None
        if len(deal) < len(DECK) and not DEAL_NAME.fullmatch(deal):
            raise PyramidError(f"deal must be a number, today, pysol-617 or 52 cards, not {quote(deal)}.")
        game = Game(deal, self.rules(), rows=self.rows())
        game.replay(moves)
        return game

    def lessons(self) -> list[str]:
        """The names of a course of the teacher's own."""
        return [name.strip() for name in self.values.get("lessons", "").split(",") if name.strip()]

    def names_a_step(self) -> bool:
        return any(map(self.text, _IN_A_STEP))

    def subject(self) -> list[tuple[str, str]]:
        """What it shows, whatever the order of its parameters and however the widget is dressed."""
        return sorted(item for item in self.values.items() if item[0] in _KINDS[self.kind])

    def moves(self) -> list[str]:
        """A "+" arrives as a space, so between commas it is the cards that tell where a move ends."""
        moves: list[str] = []
        for part in self.values.get("moves", "").split(","):
            waiting = False
            for word in part.replace("+", " ").split():
                if waiting:
                    moves[-1] += f"+{word}"
                else:
                    moves.append(word)
                waiting = not waiting and not re.match("k|13|draw|redeal", word, re.IGNORECASE)
        if len(moves) > MAX_MOVES:
            raise PyramidError(f"The address has {len(moves):,} moves: the limit is {MAX_MOVES:,}.")
        return moves


def write_query(parameters: Mapping[str, object], moves: Iterable[str] = ()) -> str:
    """A query string that `Address` reads back.

    >>> write_query({"deal": 7, "guard": True}, ["draw", "6H+7S"])
    'deal=7&guard=1&moves=draw,6H+7S'
    """
    fields = {name: int(value) if isinstance(value, bool) else value for name, value in parameters.items()}
    if line := ",".join(moves):
        fields["moves"] = line.replace("+", " ")
    return urlencode(fields, safe=",")
