"""The modes in which the player lays out cards: for a game to follow, for a lesson, or to correct a slip."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, cast

from ...engine.cards import SYMBOLS, Typed
from ...engine.errors import PyramidError, quote
from ...engine.followed import FollowedPosition
from ...engine.game import Game
from ...engine.layout import ROW, SLOTS
from ...engine.position import Position
from ...language import _, pgettext
from ..actions import action
from ..panels.chooser import read_rules, rules_chooser
from ..panels.keypad import RANK_KEYS, SUIT_KEYS, Keypad, rank_buttons
from ..snapshot import Button, DraftPlace, Heading, Panel, Panels
from ..tools import Tools
from .draft import GONE, PYRAMID, STOCK, WASTE, Draft
from .draft_pasting import paste_into
from .draft_places import COLUMNS, place_name, places_of
from .mode import Mode

#: The highest pass that can be chosen, under rules with no limit.
_MOST_PASSES = 9
_GAP_KEYS = (".", "-", " ")
_ERASE_KEYS = ("Backspace", "Delete")
_ARROW_KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")


class LayingOut(Mode):
    """The base of `SettingUp` and `Mending`: a `draft` to edit. The game of `playing` waits."""

    def __init__(self, playing: Mode, draft: Draft) -> None:
        super().__init__(playing.host)
        self._playing = playing
        self.draft = draft
        self._earlier_drafts: list[Draft] = []
        self._keypad = Keypad()
        self._empty_game = Game(Position((), rules=draft.rules))

    @property
    def game(self) -> Game:
        return self._empty_game

    @property
    def position(self) -> Position:
        """A position with no cards: `places` shows those."""
        return Position((), rules=self.draft.rules, pass_number=self.draft.pass_number)

    def places(self) -> list[DraftPlace]:
        return places_of(self.draft)

    def why_locked(self) -> str:
        return _("The cards are still being laid out.")

    def tools(self) -> Tools:
        tools: Tools = {"undo": None, "choose": self._open_rules}
        if self._earlier_drafts:
            tools["undo"] = self._undo
            tools["new"] = None  # one stray tap must not throw away all that was entered
        return tools

    def close(self, panel: Panel | None) -> None:
        if panel:
            self.host.enter(self._playing)

    def panels(self) -> Panels:
        title, text = _prompt(self.draft)
        panel = Panel(
            title,
            text,
            buttons=self._buttons(),
            paste=_("Or paste the cards here"),
            note=_(
                "Keys: A, 2 to 10, J, Q and K. Then C, D, H or S for a suit, if you like. A dot is a gap."
            ),
            keypad=self._keypad_buttons(),
            keys=[*RANK_KEYS, *SUIT_KEYS, *_GAP_KEYS, *_ERASE_KEYS, "Enter", *_ARROW_KEYS],
            closable=bool(self._playing.game.positions[0].cards),
        )
        return Panels(panel)

    def _finish_label(self) -> str:
        raise NotImplementedError

    def _finish(self) -> None:
        """Use the cards that have been laid out."""
        raise NotImplementedError

    def _buttons(self) -> list[Button]:
        draft = self.draft
        buttons = [Button("rules", _("Rules: {rules}", rules=draft.rules.title), self._open_rules)]
        if draft.rules.passes != 1:
            buttons.append(Button("pass", _("Pass {number}", number=draft.pass_number), self._next_pass))
        return buttons

    def _keypad_buttons(self) -> list[Button]:
        buttons = rank_buttons(self.draft.other_cards(), self._put_rank)
        buttons.append(Button("erase", _("Erase"), partial(self._edit, Draft.erase), icon="erase"))
        for suit, symbol in SYMBOLS.items():
            buttons.append(Button(f"suit {suit}", symbol, partial(self._edit, Draft.give_suit, suit)))
        skip = pgettext("an empty place", "Gap") if self.draft.part == PYRAMID else _("Next")
        buttons.append(Button("gap", skip, partial(self._edit, Draft.skip)))
        buttons.append(Button("start", self._finish_label(), self._finish, primary=True))
        return buttons

    # What the player does.

    @action("key")
    def _press_key(self, key: str) -> None:
        rank = self._keypad.read_rank(key)
        if rank:
            self._put_rank(rank)
        elif key in SUIT_KEYS:
            self._edit(Draft.give_suit, key.upper())
        elif key in _ARROW_KEYS:
            self.draft.select(self.draft.part, _index_after_arrow(self.draft, key))
        elif key in _GAP_KEYS:
            self._edit(Draft.skip)
        elif key in _ERASE_KEYS:
            self._edit(Draft.erase)
        elif key == "Enter":
            self._finish()

    @action("place")
    def _select_place(self, part: int, index: int) -> None:
        if not 0 <= part < len(self.draft.parts):
            raise PyramidError(f"There is no part {quote(part)}.")
        self.draft.select(part, index)

    @action("paste")
    def _paste(self, text: str) -> None:
        self._edit(paste_into, text)

    @action("rules")
    def _choose_rules(self, settings: dict[str, Any]) -> None:
        self._edit(Draft.set_rules, read_rules(settings))
        self.host.enter(self)

    def _open_rules(self) -> None:
        self.host.open_sheet(lambda: rules_chooser(self.draft.rules))

    def _put_rank(self, rank: int) -> None:
        self._edit(Draft.put, Typed(rank, ""))

    def _edit(self, change: Callable[..., object], *arguments: object) -> None:
        """Call `change(draft, *arguments)` as one step for Undo. If it raises, nothing changes."""
        draft = deepcopy(self.draft)
        change(draft, *arguments)
        self._earlier_drafts.append(self.draft)
        self.draft = draft

    def _undo(self) -> None:
        self.draft = self._earlier_drafts.pop()

    def _next_pass(self) -> None:
        last_pass = self.draft.rules.passes or _MOST_PASSES
        self.draft.pass_number = self.draft.pass_number % last_pass + 1


class SettingUp(LayingOut):
    """Laying out a new game, from an empty table. `start` puts that game on the board."""

    def __init__(self, playing: Mode, start: Callable[[Game], None]) -> None:
        super().__init__(playing, Draft(playing.game.rules))
        self._start = start

    def heading(self) -> Heading:
        return Heading(_("Follow a game"), self.draft.rules.title)

    def _buttons(self) -> list[Button]:
        return [*super()._buttons(), Button("only", _("Play just these cards"), self._play_just_these_cards)]

    def _finish_label(self) -> str:
        return _("Start")

    def _finish(self) -> None:
        self.draft.check_pyramid()
        if not self.draft.select_next_needed_part():
            self._start(self.draft.followed_game().with_challenge(self._playing.game.challenge))

    def _play_just_these_cards(self) -> None:
        self._start(Game(self.draft.position()))


class Mending(LayingOut):
    """Correcting the cards of the followed game that `playing` has. Its moves are kept."""

    def __init__(self, playing: Mode) -> None:
        super().__init__(playing, Draft.of(cast("FollowedPosition", playing.game.positions[0])))

    def heading(self) -> Heading:
        return Heading(_("Change a card"), self.draft.rules.title)

    def _finish_label(self) -> str:
        return _("Done")

    def _finish(self) -> None:
        self._playing.game.mend_start(self.draft.followed_game().positions[0])
        self.host.enter(self._playing)


def _prompt(draft: Draft) -> tuple[str, str]:
    """Return the title and the text that ask for the selected place's card."""
    if draft.part == PYRAMID and draft.index == SLOTS:
        return _("Ready to start?"), _("To change a card, pick it.")
    if draft.selected_card:
        return _("Which card is it really?"), _("Give its rank, or pick another card.")
    if draft.part == PYRAMID:
        return place_name(PYRAMID, draft.index), _("Give each rank, from the top down.")
    if draft.part == GONE:
        return _("Which cards have gone?"), _("Give all that have been removed, in any order.")
    if draft.part == STOCK and draft.rules.open_stock and draft.index == 0:
        return _("Which card is face up on the stock?"), _("The others can wait until they come up.")
    if draft.part == STOCK:
        return _("Do you know more of the stock?"), _("Give its next cards only if you know their order.")
    title = (
        _("Pile {number}", number=draft.part - WASTE + 1) if draft.rules.pile_count > 1 else _("The waste")
    )
    return title, _("Give its cards from the bottom to the top.")


def _index_after_arrow(draft: Draft, key: str) -> int:
    """Return the place in the selected part that an arrow key leads to."""
    if draft.part == PYRAMID:
        row = ROW[min(draft.index, SLOTS - 1)]
        up, down = max(row, 1), row + 1
    else:
        up, down = COLUMNS, COLUMNS
    return draft.index + {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -up, "ArrowDown": down}[key]
