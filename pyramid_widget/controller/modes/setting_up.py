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
from ..panels.keypad import RANK_KEYS, SUIT_KEYS, Keypad, digit_buttons, rank_buttons
from ..snapshot import Button, DraftPlace, Heading, Panel, Panels
from ..tools import Tools
from .draft import PYRAMID, WASTE, Draft, Question, questions
from .draft.places import COLUMNS, places_of
from .mode import Mode

_GAP_KEYS = (".", "-", "*", " ")
_ERASE_KEYS = ("Backspace", "Delete")
_ARROW_KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
_SWAP_KEY, _HIDDEN_KEY = "x", "?"
_KEYS = [*RANK_KEYS, *SUIT_KEYS, *_GAP_KEYS, *_ERASE_KEYS, *_ARROW_KEYS, _SWAP_KEY, _HIDDEN_KEY, "Enter"]

#: `LayingOut._edit`: it takes a change to the draft, and that change's arguments.
_Edit = Callable[..., None]


class LayingOut(Mode):
    """The base of `SettingUp` and `Mending`: a `draft` to edit. The game of `playing` waits."""

    def __init__(self, playing: Mode, draft: Draft) -> None:
        super().__init__(playing.host)
        self.playing = playing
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
        tools: Tools = {"undo": self._undo if self._earlier_drafts else None, "choose": self._open_rules}
        if not self.draft.is_empty:
            tools["new"] = None  # one stray tap must not throw away all that was entered
        return tools

    def close(self, panel: Panel | None) -> None:
        if self.draft.to_swap:
            self.draft.to_swap = None
        elif panel:
            self.host.enter(self.playing)

    def panels(self) -> Panels:
        title, text = questions.prompt(self.draft)
        finish = Button("start", self._finish_label(), self._finish, primary=True, once=True)
        if _has_more_to_ask(self.draft) and not self.draft.is_empty:
            finish = Button("start", _("Next"), self._finish, primary=True, once=True)
        panel = Panel(
            title,
            text,
            buttons=self._buttons(),
            keypad=[*_keypad_buttons(self.draft, self._edit), finish],
            footer=_other_answers(self.draft, self._edit),
            keys=_KEYS,
            closable=bool(self.playing.game.positions[0].cards),
        )
        if self.draft.question is Question.REMOVAL:
            panel.keypad = []
        elif self.draft.question not in (Question.STOCK_COUNT, Question.PASS):
            panel.paste = _("Or paste the cards here")
            panel.note = _(
                "Keys: A, 2 to 10, J, Q and K. Then C, D, H or S for a suit, if you like. A dot is a gap."
            )
        return Panels(panel)

    def _finish_label(self) -> str:
        raise NotImplementedError

    def _use(self, start: FollowedPosition) -> None:
        """Use the cards that have been laid out."""
        raise NotImplementedError

    def _finish(self) -> None:
        """Ask the next question or, if none is left, use the cards."""
        gap = self.draft.misplaced_gap()
        if gap is not None:
            self.draft.select(PYRAMID, gap)
        if gap is None and _has_more_to_ask(self.draft):
            self._edit(questions.finish_question)
        else:
            self._use(self.draft.followed_start())

    def _buttons(self) -> list[Button]:
        draft = self.draft
        buttons = []
        if draft.rules.passes != 1 and draft.rules.cards_a_draw:
            buttons.append(Button("pass", _("Pass {number}", number=draft.pass_number), self._next_pass))
        buttons.append(Button("rules", _("Rules: {rules}", rules=draft.rules.title), self._open_rules))
        if draft.stock_count is not None and draft.rules.cards_a_draw:
            count_again = partial(self._edit, questions.ask, Question.STOCK_COUNT)
            buttons.append(Button("count", _("Stock: {count}", count=draft.stock_count), count_again))
        return buttons

    # What the player does.

    @action("key")
    def _press_key(self, key: str) -> None:
        draft = self.draft
        asks_for_number = draft.question in (Question.STOCK_COUNT, Question.PASS)
        is_digit = asks_for_number and key.isdecimal() and not self._keypad.ends_a_ten(key)
        rank = self._keypad.read_rank("" if is_digit else key)
        if is_digit:
            self._edit(questions.answer_digit, int(key))
        elif rank:
            self._edit(_put, Typed(rank, ""))
        elif key in SUIT_KEYS:
            self._edit(Draft.toggle_suit, key.upper())
        elif key in _ARROW_KEYS:
            draft.select(draft.part, _index_after_arrow(draft, key))
        elif key in _GAP_KEYS and draft.part == PYRAMID and not draft.question:
            self._edit(_put, None)
        elif key in _ERASE_KEYS:
            self._edit(Draft.erase)
        elif key == _SWAP_KEY or (key == "Enter" and draft.to_swap):
            self._edit(questions.swap)
        elif key == _HIDDEN_KEY and _can_be_hidden(draft):
            self._edit(questions.answer_hidden)
        elif key in _GAP_KEYS:
            self._edit(questions.finish_question)
        elif key == "Enter" and draft.question and draft.just_filled and draft.just_filled[0] != draft.part:
            draft.just_filled = None  # it ends the last answer, and must not pass over this question unread
        elif key == "Enter":
            self._finish()

    @action("place")
    def _select_place(self, part: int, index: int) -> None:
        draft = self.draft
        if not 0 <= part < len(draft.parts):
            raise PyramidError(f"There is no part {quote(part)}.")
        draft.select(part, index)
        if draft.to_swap and draft.index < len(draft.parts[part]):
            self._edit(questions.swap)

    @action("paste")
    def _paste(self, text: str) -> None:
        from .draft.pasting import pasted  # late: the site starts sooner without the readers

        self._replace_draft(pasted(self.draft, text))

    @action("rules")
    def _choose_rules(self, settings: dict[str, Any]) -> None:
        self._edit(questions.set_rules, read_rules(settings))
        self.host.enter(self)

    def _open_rules(self) -> None:
        self.host.open_sheet(lambda: rules_chooser(self.draft.rules))

    def _edit(self, change: Callable[..., object], *arguments: object) -> None:
        """Call `change(draft, *arguments)` as one step for Undo. If it raises, nothing changes."""
        draft = deepcopy(self.draft)
        change(draft, *arguments)
        self._replace_draft(draft)

    def _replace_draft(self, draft: Draft) -> None:
        self._earlier_drafts.append(self.draft)
        self.draft = draft

    def _undo(self) -> None:
        self.draft = self._earlier_drafts.pop()

    def _next_pass(self) -> None:
        self.draft.pass_number = self.draft.pass_number % self.draft.last_pass + 1
        self.draft.answered.add(Question.PASS)


class SettingUp(LayingOut):
    """Laying out a new game. `start` puts that game on the board."""

    def __init__(self, playing: Mode, start: Callable[[Game], None], draft: Draft | None = None) -> None:
        super().__init__(playing, draft or Draft(playing.game.rules))
        self._start = start

    def heading(self) -> Heading:
        return Heading(_("Follow a game"), self.draft.rules.label)

    def _buttons(self) -> list[Button]:
        buttons = super()._buttons()
        if not self.draft.is_empty:
            buttons.append(
                Button("clear", _("Erase all"), lambda: self._replace_draft(Draft(self.draft.rules)))
            )
            buttons.append(Button("only", _("Play just these cards"), self._play_just_these_cards))
        return buttons

    def _finish_label(self) -> str:
        return _("Start")

    def _use(self, start: FollowedPosition) -> None:
        self._play(Game(start, challenge=self.playing.game.challenge))

    def _play_just_these_cards(self) -> None:
        gap = self.draft.misplaced_gap()
        if gap is not None:
            self.draft.select(PYRAMID, gap)
        self._play(Game(self.draft.position()))

    def _play(self, game: Game) -> None:
        self.draft = Draft(self.playing.game.rules)  # its cards are in a game now, and need not be kept
        self._start(game)


class Mending(LayingOut):
    """Correcting the cards of the followed game that `playing` has. Its moves are kept."""

    def __init__(self, playing: Mode, draft: Draft | None = None) -> None:
        super().__init__(playing, draft or Draft.of(cast("FollowedPosition", playing.game.positions[0])))

    def heading(self) -> Heading:
        return Heading(_("Change a card"), self.draft.rules.label)

    def _finish_label(self) -> str:
        return _("Done")

    def _use(self, start: FollowedPosition) -> None:
        self.playing.game.mend_start(start)
        self.host.enter(self.playing)


def _put(draft: Draft, card: Typed | None) -> None:
    """Enter a card or a gap, and go on to the next question if that completes the answer."""
    draft.put(card)
    questions.finish_question_if_full(draft)


def _has_more_to_ask(draft: Draft) -> bool:
    is_before_last_pile = WASTE <= draft.part < len(draft.parts) - 1 and draft.index == len(
        draft.parts[draft.part]
    )
    return is_before_last_pile or questions.next_question(draft) is not None


def _can_be_hidden(draft: Draft) -> bool:
    """Return whether the game can do without the cards that are being asked for."""
    question = questions.present_question(draft)
    return question is Question.GONE or (question is Question.WASTE and draft.rules.pile_count == 1)


def _keypad_buttons(draft: Draft, edit: _Edit) -> list[Button]:
    """Return the keys that answer the present question."""
    erase = Button("erase", _("Erase"), partial(edit, Draft.erase), icon="erase")
    if draft.question is Question.STOCK_COUNT:
        return [*digit_buttons([*range(1, 10), 0], partial(edit, questions.answer_digit)), erase]
    if draft.question is Question.PASS:
        return digit_buttons(range(1, draft.last_pass + 1), partial(edit, questions.answer_digit))
    buttons = [*rank_buttons(draft.other_cards(), lambda rank: edit(_put, Typed(rank, ""))), erase]
    for suit, symbol in SYMBOLS.items():
        buttons.append(Button(f"suit {suit}", symbol, partial(edit, Draft.toggle_suit, suit)))
    if draft.part == PYRAMID and draft.index < SLOTS and not draft.selected_card and not draft.to_swap:
        buttons.append(Button("gap", pgettext("an empty place", "Gap"), partial(edit, _put, None)))
    else:
        buttons.append(Button("swap", _("Swap"), partial(edit, questions.swap), icon="swap"))
    return buttons


def _other_answers(draft: Draft, edit: _Edit) -> list[Button]:
    """Return the answers to the present question that are no cards and no number."""
    if draft.question is Question.REMOVAL:
        return [
            Button("removed", _("Yes"), partial(edit, questions.answer_removal, True), once=True),
            Button("idle", _("No"), partial(edit, questions.answer_removal, False), once=True),
        ]
    if questions.may_lack_buried_cards(draft):
        only_top = partial(edit, questions.answer_only_top)
        return [Button("only top", _("I can see only the waste's top card"), only_top, once=True)]
    if not _can_be_hidden(draft) or draft.selected_card:
        return []
    if questions.present_question(draft) is Question.GONE:
        label = _("I cannot see them")
    else:
        label = _("I can see all its cards") if draft.waste_is_hidden else _("I can see only its top card")
    return [Button("hidden", label, partial(edit, questions.answer_hidden), once=True)]


def _index_after_arrow(draft: Draft, key: str) -> int:
    """Return the place in the selected part that an arrow key leads to."""
    if draft.part == PYRAMID:
        row = ROW[min(draft.index, SLOTS - 1)]
        up, down = max(row, 1), row + 1
    else:
        up, down = COLUMNS, COLUMNS
    return draft.index + {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -up, "ArrowDown": down}[key]
