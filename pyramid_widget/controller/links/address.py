"""The parameters of an address on the site. They are data, never code, and must work for ever."""

import re
from typing import Any

from ...engine.cards import DECK
from ...engine.deals import DEAL_NAME, Deal
from ...engine.errors import IllegalMoveError, PyramidError, listed, quote, whole_number
from ...engine.game import Game
from ...engine.layout import FEWEST_ROWS, ROWS
from ...engine.rules import SETTINGS, Rules
from ...engine.saved_games import MAX_MOVES
from ...language import _
from ...solver.levels import LEVELS
from ...translations.choice import language_code
from ..options import BOARD_OPTIONS, COURSE_OPTIONS
from .query import read_query

_ON_ANY_PAGE = (*COURSE_OPTIONS, "scheme", "lang")
_OF_A_STEP = ("step", "moves", "shown", "free")
#: What a page can show, and the parameters that go with each. With none of the first three, it is a board.
_KINDS = {
    "puzzle": ("puzzle", "theme", "difficulty", "rules", *SETTINGS, *_OF_A_STEP),
    "lesson": ("lesson", "own", *_OF_A_STEP),
    "course": ("course", "lessons", "own", *_OF_A_STEP),
    "board": (
        *("deal", "game", "follow", "rows", "rules", *SETTINGS, "level", "challenge"),
        *("moves", "review", "marks", "arrows", "caption"),
        *(name for name in BOARD_OPTIONS if name not in COURSE_OPTIONS),
    ),
}
PARAMETERS = tuple(dict.fromkeys([*(name for names in _KINDS.values() for name in names), *_ON_ANY_PAGE]))
#: The names that other sites add to a link to count its clicks.
TRACKING = re.compile(r"utm_.*|mc_.*|.*clid|_g[al]")

_YES = ("", "1", "true", "yes", "on")
_NO = ("0", "false", "no", "off")
#: The start of a word that is a whole move.
_MOVE_OF_ONE_WORD = re.compile("k|13|draw|redeal", re.IGNORECASE)


class Address:
    """What an address asks for, from its `?` on. Each method reads and checks some of its parameters.

    >>> address = Address("?deal=7&rules=hard&moves=draw,6H+7S")
    >>> address.kind, address.rules().name, address.moves()
    ('board', 'hard', ['draw', '6H+7S'])
    """

    def __init__(self, text: str) -> None:
        self.values: dict[str, str] = {}
        #: The files of the lessons that it carries.
        self.own: list[str] = []
        #: Names that mean nothing here. They do not stop the page, since other sites add their own.
        self._unknown_names: list[str] = []
        for name, value in read_query(text):
            # "amp;" is what is left of an address that was copied out of HTML.
            self._add(name.strip().lower().removeprefix("amp;"), value)
        otherwise = "course" if "lessons" in self.values else "board"
        #: "puzzle", "lesson", "course" or "board".
        self.kind = next((kind for kind in _KINDS if kind in self.values), otherwise)
        self._check()

    def _add(self, name: str, value: str) -> None:
        if name != "caption":
            value = value.strip()
        if name == "own":
            self.own.append(value)
            self.values[name] = ""
        elif name in PARAMETERS:
            if self.values.get(name, value) != value:
                raise PyramidError(f"The address gives {name}= twice. Keep one.")
            self.values[name] = value
        elif not TRACKING.fullmatch(name):
            self._unknown_names.append(name)

    def _check(self) -> None:
        """Raise if the colour scheme is wrong, or if a parameter is for another kind of page."""
        if self.values.get("theme", "").lower() in ("light", "dark"):
            raise PyramidError("theme= is a puzzle's theme. For colours, write scheme=light or scheme=dark.")
        scheme = self.values.get("scheme", "auto")
        if scheme.lower() not in ("light", "dark", "auto"):
            raise PyramidError(f"scheme must be light, dark or auto, not {quote(scheme)}.")
        for name in self.values:
            if name in _KINDS[self.kind] or name in _ON_ANY_PAGE:
                continue
            if self.kind != "board":
                raise PyramidError(f"{name}= does not go with {self.kind}=. Remove one of them.")
            needed = [f"{kind}=" for kind, names in _KINDS.items() if name in names]
            raise PyramidError(f"{name}= needs {listed(needed, 'or')} too.")

    def note(self) -> str:
        """Return what to tell the visitor about a parameter that was ignored; "" if none was."""
        if not self._unknown_names:
            return ""
        from difflib import get_close_matches  # late: few addresses need it

        name = self._unknown_names[0]
        sentences = [_("The address has {name}, which means nothing here and was ignored.", name=quote(name))]
        for similar in get_close_matches(name[:30], PARAMETERS, 1):
            sentences.append(_("Did you mean {name}=?", name=similar))
        return " ".join(sentences)

    def text(self, name: str) -> str | None:
        """Return a parameter's text; None if it is absent or empty."""
        return self.values.get(name) or None

    def number(self, name: str, high: int | None = None, low: int = 1) -> int | None:
        """Return a parameter as a whole number from `low` to `high`; None if it is absent or empty."""
        text = self.text(name)
        if text is None:
            return None
        return whole_number(int(text) if re.fullmatch(r"-?[0-9]{1,25}", text) else text, name, low, high)

    def is_on(self, name: str) -> bool:
        """Return whether a parameter is there and switched on, as by `guard`, `guard=1` or `guard=yes`."""
        word = self.values.get(name, "off").lower()
        if word not in _YES + _NO:
            raise PyramidError(f"{name} must be 1 for on or 0 for off, not {quote(self.values[name])}.")
        return word in _YES

    def options(self) -> dict[str, Any]:
        """Return the options that it switches on or off."""
        return {name: self.is_on(name) for name in BOARD_OPTIONS if name in self.values}

    def language(self) -> str | None:
        """Return the code of its language. It is checked only here, since a page has fetched just one."""
        code = self.text("lang")
        return language_code(code) if code else None

    def rules(self) -> Rules:
        """Return its rule set, with any single settings laid over it."""
        return Rules.of({name: word for name, word in self.values.items() if name in ("rules", *SETTINGS)})

    def rows(self) -> int | None:
        return self.number("rows", ROWS, FEWEST_ROWS)

    def level(self) -> int | None:
        return self.number("level", LEVELS[-1])

    def game(self) -> Game | None:
        """Return the game that it names, with `moves=` played. The moves of `review=` can be redone."""
        game = self._saved_game() or self._dealt_game()
        if game is None:
            for name in ("moves", "review", "marks", "arrows"):
                if self.text(name):
                    raise PyramidError(f"{name}= needs deal= too, as in deal=7&moves=draw.")
        return game

    def _saved_game(self) -> Game | None:
        saved = self.text("game")
        if saved is None:
            return None
        for name in ("deal", "rows", "rules", *SETTINGS, "moves"):
            if self.text(name):
                raise PyramidError(f"{name}= does not go with game=. Remove one of them.")
        return self._with_moves(Game.from_json(saved))

    def _dealt_game(self) -> Game | None:
        deal = self.text("deal")
        if deal is None:
            return None
        if len(deal) < len(DECK) and not DEAL_NAME.fullmatch(deal):
            raise PyramidError(f"deal must be a number, today, pysol-617 or 52 cards, not {quote(deal)}.")
        game = Game(deal, self.rules(), rows=self.rows())
        try:
            return self._with_moves(game)
        except IllegalMoveError:
            # Older links have a PySolFC deal laid out for Giza as for any other rules.
            as_before = Deal.of(deal, self.rows(), rules=self.rules())
            if as_before == game.deal:
                raise
            return self._with_moves(Game(Deal(as_before.cards), self.rules()))

    def _with_moves(self, game: Game) -> Game:
        """Play `moves=` in the game, leave those of `review=` to be redone, and return it."""
        if self.moves():
            game.play_all(self.moves())
        if self.moves("review"):
            played = game.moves
            game.play_all(self.moves("review"))
            game.replay(played)
        return game

    def marks(self) -> dict[str, str]:
        """Return its marks, which are written as `QS,AS:red`."""
        marks = {}
        for mark in self.items("marks"):
            cards, _colon, colour = mark.partition(":")
            marks[cards] = colour.strip().lower() or "gold"
        return marks

    def arrows(self) -> list[list[str]]:
        """Return its arrows, which are written as `AC-QH,QD-AH:blue`."""
        arrows = []
        for arrow in self.items("arrows"):
            if not re.fullmatch(r"[^-:]+-[^-:]+(:[^-:]+)?", arrow):
                raise PyramidError(
                    f"{quote(arrow)} is not an arrow. Write arrows=AC-QH or arrows=AC-QH:blue."
                )
            arrows.append(re.split("[-:]", arrow.lower()))
        return arrows

    def names_a_step(self) -> bool:
        """Return whether it says where in a lesson to open."""
        return any(self.text(name) for name in _OF_A_STEP)

    def subject(self) -> list[tuple[str, str]]:
        """Return the sorted parameters that choose the game or lesson, without `lang` and the like."""
        return sorted((name, value) for name, value in self.values.items() if name in _KINDS[self.kind])

    def moves(self, name: str = "moves") -> list[str]:
        """Return a parameter's moves. A "+" arrives as a space, so the cards tell where each move ends."""
        moves: list[str] = []
        for item in self.items(name):
            needs_a_partner = False
            for word in item.replace("+", " ").split():
                if needs_a_partner:
                    moves[-1] += f"+{word}"
                    needs_a_partner = False
                else:
                    moves.append(word)
                    needs_a_partner = not _MOVE_OF_ONE_WORD.match(word)
        if len(moves) > MAX_MOVES:
            raise PyramidError(
                _("The address has {moves} moves: the limit is {limit}.", moves=len(moves), limit=MAX_MOVES)
            )
        return moves

    def items(self, name: str) -> list[str]:
        """Return the items of a parameter that is a list with commas."""
        return [item.strip() for item in self.values.get(name, "").split(",") if item.strip()]
