"""Cards that have been entered but are not in a game yet, kept so that a reload loses none."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from zlib import crc32

from ...engine.game import Game
from ...engine.moves import Move
from ...engine.notation.positions import read_pile
from ...engine.rules import Rules
from ...profile.rows import Rows
from .draft import Draft
from .draft.stored import read_draft, write_cards, write_draft
from .following import Following
from .mode import Mode
from .setting_up import Mending, SettingUp

_VERSION = 1


class UnfinishedEntry:
    """A board's set-up, its changes to a followed game's cards, and the move that waits for its cards.

    They are one text, which a profile holds as a bookmark of the board's place, and a tab in its memory.
    A set-up that is closed keeps its cards, and has them when it is next opened.
    """

    def __init__(self, store: Rows | None, place: str, start: Callable[[Game], None]) -> None:
        self._store = store
        self._name = f"entry {place}"
        self._start = start
        #: The text that this board last read from the profile or wrote to it.
        self.stored_text: str = store.get("bookmark", self._name, "") if store else ""
        self._fields = _read_fields(self.stored_text)
        self._setting_up: SettingUp | None = None
        #: The rules of the board's game when the set-up was opened.
        self._board_rules = ""

    def set_up(self, playing: Mode) -> None:
        """Put the set-up on the table, with any cards that it was left with."""
        rules = playing.game.rules
        draft = self._kept_draft(rules)
        self._board_rules = rules.text
        self._setting_up = SettingUp(playing, self._start, draft)
        playing.host.enter(self._setting_up)

    def resume(self, playing: Mode, text: str) -> None:
        """Go on with what a text holds. One that is damaged, or of another game, is passed over."""
        fields = _read_fields(text)
        if "set_up" in fields:
            self._fields = fields
            self._setting_up = None
        if fields.get("is_open"):
            self.set_up(playing)
        elif isinstance(playing, Following) and fields.get("game") == _checksum(playing.game):
            with suppress(ValueError, TypeError, LookupError):
                if "mending" in fields:
                    playing.host.enter(Mending(playing, read_draft(fields["mending"])))
                else:
                    playing.entry.resume(Move(fields["move"]), read_pile(fields["cards"], "the entry"))

    def text(self, mode: Mode) -> str:
        """Return all that is unfinished while this mode is on the table; "" if nothing is."""
        fields = self._set_up_fields()
        if mode is self._setting_up:
            fields["is_open"] = True
        elif isinstance(mode, Mending):
            fields |= {"game": _checksum(mode.playing.game), "mending": write_draft(mode.draft)}
        elif isinstance(mode, Following) and mode.entry.move:
            cards = write_cards(mode.entry.cards)
            fields |= {"game": _checksum(mode.game), "move": mode.entry.move, "cards": cards}
        return json.dumps({"version": _VERSION, **fields}) if fields else ""

    def save(self, mode: Mode) -> None:
        """Write the text to the profile, if this board has changed it."""
        if not self._store or not (self._setting_up or isinstance(mode, Following | Mending)):
            return  # another board at this place may be in the middle of an entry
        text = self.text(mode)
        if _read_fields(text).keys() == {"version", "is_open"}:
            text = ""  # an empty table is not worth coming back to
        if text != self.stored_text:
            self.stored_text = text
            self._store.put("bookmark", self._name, text)

    def _set_up_fields(self) -> dict[str, object]:
        if self._setting_up is None:
            return {key: self._fields[key] for key in ("set_up", "board_rules") if key in self._fields}
        draft = self._setting_up.draft
        if draft.is_empty and draft.rules.text == self._board_rules:
            return {}
        return {"set_up": write_draft(draft), "board_rules": self._board_rules}

    def _kept_draft(self, rules: Rules) -> Draft:
        """Return the set-up as it was left, but under the board's rules if those have changed since."""
        fields: dict[str, Any] = self._set_up_fields()
        with suppress(ValueError, TypeError, LookupError):
            draft = read_draft(fields["set_up"])
            if fields["board_rules"] != rules.text:
                draft.set_rules(rules)
            return draft
        return Draft(rules)


def _read_fields(text: str) -> dict[str, Any]:
    """Return a text's fields; none if it is empty, damaged or of another version."""
    with suppress(ValueError, TypeError, RecursionError):
        fields = json.loads(text)
        if isinstance(fields, dict) and fields.get("version") == _VERSION:
            return fields
    return {}


def _checksum(game: Game) -> int:
    """Return a number that changes with a game's first cards and with its moves."""
    return crc32(f"{game.positions[0]} {game.moves}".encode())
