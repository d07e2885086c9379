"""The parameters of an address on the site. They are data, never code, and must work for ever.

Web hosts refuse long queries, so what is bulky goes after `#data=`, which a browser sends to nobody. That is
more parameters, written as a query, compressed with zlib and put in URL-safe base 64.
"""

import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..engine.cards import DECK
from ..engine.deals import DEAL_NAME
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import SETTINGS, Rules
from ..engine.saved_games import MAX_MOVES
from ..language import _, language_code
from ..reading.files import MAX_BYTES
from ..solver.levels import LEVELS
from .board import Board
from .controller import Controller

SWITCHES = tuple(Board.OPTIONS)
_ANYWHERE = (*Controller.OPTIONS, "scheme", "lang")
_OF_A_BOARD = [name for name in SWITCHES if name not in _ANYWHERE]
_ANNOTATIONS = ("marks", "arrows", "caption")
_AIM = ("level", "challenge")
_IN_A_STEP = ("step", "moves", "shown", "free")
#: What a page can show, and the parameters that go with it. A board is what is left.
_KINDS = {
    "puzzle": ("puzzle", "theme", "difficulty", *_IN_A_STEP),
    "lesson": ("lesson", "own", *_IN_A_STEP),
    "course": ("course", "lessons", "own", *_IN_A_STEP),
    "board": (
        "deal",
        "game",
        "follow",
        "rows",
        "rules",
        *SETTINGS,
        *_AIM,
        "moves",
        "review",
        *_ANNOTATIONS,
        *_OF_A_BOARD,
    ),
}
PARAMETERS = tuple(dict.fromkeys([*(name for names in _KINDS.values() for name in names), *_ANYWHERE]))

_YES, _NO = ("", "1", "true", "yes", "on"), ("0", "false", "no", "off")
TRACKING = re.compile(r"utm_.*|mc_.*|.*clid|_g[al]")
MAX_LENGTH = 100_000
_MAX_PARAMETERS = 200
#: A query up to the first length is left readable. In a longer one, so is each value up to the second.
_READABLE, _SHORT = 1_000, 100
_DATA = "data="


class Address:
    """What an address asks for, from its `?` on.

    >>> address = Address("?deal=7&rules=hard&moves=draw,6H+7S")
    >>> address.kind, address.rules().name, address.moves()
    ('board', 'hard', ['draw', '6H+7S'])
    """

    def __init__(self, text: str) -> None:
        self.values: dict[str, str] = {}
        #: The files of the lessons that it carries.
        self.own: list[str] = []
        #: Names that mean nothing here. They do not stop the page, since other sites add their own.
        self.strangers: list[str] = []
        for given, value in _fields(text):
            # "amp;" is what is left of an address that was copied out of HTML.
            name = given.strip().lower().removeprefix("amp;")
            value = value if name == "caption" else value.strip()
            if name == "own":
                self.own.append(value)
                self.values[name] = ""
            elif name in PARAMETERS:
                if self.values.setdefault(name, value) != value:
                    raise PyramidError(f"The address gives {name}= twice. Keep one.")
            elif not TRACKING.fullmatch(name):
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
        said = [_("The address has {name}, which means nothing here and was ignored.", name=quote(name))]
        said += [
            _("Did you mean {name}=?", name=near) for near in get_close_matches(name[:30], PARAMETERS, 1)
        ]
        return " ".join(said)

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

    def language(self) -> str | None:
        """Checked only when it is asked for, since a page has fetched just one language."""
        return (code := self.text("lang")) and language_code(code)

    def rules(self) -> Rules:
        """The preset, with any single settings laid over it."""
        return Rules.of({name: word for name, word in self.values.items() if name in ("rules", *SETTINGS)})

    def rows(self) -> int | None:
        return self.number("rows", ROWS, FEWEST_ROWS)

    def aim(self) -> dict[str, Any]:
        """The level and the challenge that it gives, as a board takes them."""
        given = {"level": self.number("level", LEVELS[-1]), "challenge": self.text("challenge")}
        return {name: value for name, value in given.items() if value}

    def game(self) -> Game | None:
        """The game that it names, with its moves played. Those that a review has yet to reach are undone."""
        deal, saved, moves = self.text("deal"), self.text("game"), self.moves()
        if saved:
            if others := [name for name in ("deal", "rows", "rules", *SETTINGS, "moves") if self.text(name)]:
                raise PyramidError(f"{others[0]}= does not go with game=. Remove one of them.")
            game = Game.from_json(saved)
        elif deal is None:
            if needy := [name for name in ("moves", "review", "marks", "arrows") if self.text(name)]:
                raise PyramidError(f"{needy[0]}= needs deal= too, as in deal=7&moves=draw.")
            return None
        elif len(deal) < len(DECK) and not DEAL_NAME.fullmatch(deal):
            raise PyramidError(f"deal must be a number, today, pysol-617 or 52 cards, not {quote(deal)}.")
        else:
            game = Game(deal, self.rules(), rows=self.rows())
            game.replay(moves)
        if later := self.moves("review"):
            played = game.moves
            game.play_all(later)
            game.replay(played)
        return game

    def marks(self) -> dict[str, str]:
        """From `QS,AS:red`."""
        parts = (part.partition(":") for part in self._list("marks"))
        return {cards: colour.strip().lower() or "gold" for cards, _colon, colour in parts}

    def arrows(self) -> list[list[str]]:
        """From `AC-QH,QD-AH:blue`."""
        for part in (parts := self._list("arrows")):
            if not re.fullmatch(r"[^-:]+-[^-:]+(:[^-:]+)?", part):
                raise PyramidError(f"{quote(part)} is not an arrow. Write arrows=AC-QH or arrows=AC-QH:blue.")
        return [re.split("[-:]", part.lower()) for part in parts]

    def lessons(self) -> list[str]:
        """The names of a course of the teacher's own."""
        return self._list("lessons")

    def names_a_step(self) -> bool:
        return any(map(self.text, _IN_A_STEP))

    def subject(self) -> list[tuple[str, str]]:
        """What it shows, whatever the order of its parameters and however the widget is dressed."""
        return sorted(item for item in self.values.items() if item[0] in _KINDS[self.kind])

    def moves(self, name: str = "moves") -> list[str]:
        """A "+" arrives as a space, so between commas it is the cards that tell where a move ends."""
        moves: list[str] = []
        for part in self._list(name):
            waiting = False
            for word in part.replace("+", " ").split():
                if waiting:
                    moves[-1] += f"+{word}"
                else:
                    moves.append(word)
                waiting = not waiting and not re.match("k|13|draw|redeal", word, re.IGNORECASE)
        if len(moves) > MAX_MOVES:
            raise PyramidError(
                _("The address has {moves} moves: the limit is {limit}.", moves=len(moves), limit=MAX_MOVES)
            )
        return moves

    def _list(self, name: str) -> list[str]:
        return [part.strip() for part in self.values.get(name, "").split(",") if part.strip()]


def write_query(parameters: Mapping[str, object], moves: Iterable[str] = (), own: Iterable[str] = ()) -> str:
    """What follows the `?` of an address that `Address` reads back.

    >>> write_query({"deal": 7, "guard": True}, ["draw", "6H+7S"])
    'deal=7&guard=1&moves=draw,6H+7S'
    """
    fields = [(name, str(+value if isinstance(value, bool) else value)) for name, value in parameters.items()]
    if line := write_moves(moves):
        fields.append(("moves", line))
    fields += [("own", text) for text in own]
    if len(query := _query(fields)) <= _READABLE and not {"game", "own"} & dict(fields).keys():
        return query
    short = [field for field in fields if len(_query([field])) <= _SHORT and field[0] not in ("game", "own")]
    # Only what has a meaning in a query is escaped, so that the limit is about that of a file.
    escapes = str.maketrans({"%": "%25", "&": "%26", "+": "%2B"})
    bulk = "&".join(f"{name}={text.translate(escapes)}" for name, text in fields if (name, text) not in short)
    data = bulk.encode(errors="replace")
    packed = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    query = f"{_query(short)}#{_DATA}{packed}"
    if len(data) > MAX_BYTES or len(query) >= MAX_LENGTH or len(fields) > _MAX_PARAMETERS:
        raise PyramidError(
            f"That is too much for a link, which has up to {MAX_LENGTH:,} characters and unpacks to 1 MB. "
            "Save it as a file, and build that into the site: pyramid-widget site public my-lesson.toml"
        )
    return query


def write_moves(moves: Iterable[str]) -> str:
    return ",".join(moves).replace("+", " ")


def _query(fields: list[tuple[str, str]]) -> str:
    return urlencode(fields, safe=",:", errors="replace")


def _fields(text: str) -> list[tuple[str, str]]:
    if len(text) > MAX_LENGTH:
        raise PyramidError(_("The address is too long: the limit is {limit} characters.", limit=MAX_LENGTH))
    query, _mark, fragment = text.removeprefix("?").partition("#")
    fields = parse_qsl(query, keep_blank_values=True)
    if fragment.startswith(_DATA):
        data = _unpack(fragment.removeprefix(_DATA))
        if data.count("&") >= _MAX_PARAMETERS:
            raise PyramidError(
                _("The address holds too much: the limit is {limit} parameters.", limit=_MAX_PARAMETERS)
            )
        fields += parse_qsl(data, keep_blank_values=True)
    return fields


def _unpack(packed: str) -> str:
    """It stops at the limit, however much more the data would give. zlib's checksum finds any damage."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(packed + "==", "-_"), MAX_BYTES + 1)
        text = data.decode() if unpacker.eof else None
    except (ValueError, zlib.error):
        data, text = b"", None
    if len(data) > MAX_BYTES:
        raise PyramidError(_("The address holds too much: the limit is 1 MB when it is unpacked."))
    if text is None:
        raise PyramidError(_("The end of the address is cut off or damaged. Copy the whole link again."))
    return text
