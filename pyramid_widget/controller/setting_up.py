"""The mode in which the player lays out cards: those of a game to follow, or a position for a lesson."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ..drawing.geometry import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CORNERS,
    DOWN,
    MARGIN,
    SLOT_POINTS,
    WIDTH,
    Point,
    height,
)
from ..engine.cards import RANKS, SYMBOLS, Typed
from ..engine.errors import PyramidError, quote
from ..engine.followed import FollowedPosition
from ..engine.game import Game
from ..engine.layout import COLUMN, COVERS, ROW, ROWS, SLOTS
from ..engine.position import Position
from ..engine.rules import PRESETS, Rules
from ..language import _, pgettext
from .actions import Tools, action
from .chooser import RULE_LINES
from .draft import GONE, PYRAMID, STOCK, WASTE, Draft
from .keypad import RANK_KEYS, SUIT_KEYS, Keypad, rank_buttons
from .mode import Mode
from .snapshot import Button, Heading, Panel, Panels, Spot

if TYPE_CHECKING:
    from .board import Board

#: A part that is spread out: where it starts, how many cards a row has, and their size.
_TOP, _COLUMNS, _SCALE = 2 * MARGIN + CARD_HEIGHT + 48, 8, 0.87
_MOST_PASSES = 9


class SettingUp(Mode):
    """The board's own game waits. With `mending`, that is the game whose cards are being changed."""

    def __init__(self, board: "Board", *, mending: bool = False) -> None:
        super().__init__(board)
        start = board.game.positions[0]
        self._board, self._mending, self._keypad = board, mending, Keypad()
        self.draft = (
            Draft.of(start) if mending and isinstance(start, FollowedPosition) else Draft(start.rules)
        )
        self._earlier: list[Draft] = []
        self._empty = Game(Position((), rules=start.rules))

    @property
    def game(self) -> Game:
        return self._empty

    @property
    def position(self) -> Position:
        """It has no cards: `places` shows those."""
        return Position((), rules=self.draft.rules, pass_number=self.draft.pass_number)

    def heading(self) -> Heading:
        return Heading(_("Change a card") if self._mending else _("Follow a game"), self.draft.rules.title)

    def refusal(self) -> str:
        return _("The cards are still being laid out.")

    def tools(self) -> Tools:
        tools: Tools = {"undo": self._undo if self._earlier else None, "choose": self._open_rules}
        # One stray tap must not throw away all that was entered.
        return tools | {"new": None} if self._earlier else tools

    def close(self, panel: Panel | None) -> None:
        if panel:
            self._board.enter(self._board.playing)

    # What the player does.

    @action("key")
    def _key(self, key: str) -> None:
        draft, rank = self.draft, self._keypad.rank_of(key)
        row = ROW[min(draft.index, SLOTS - 1)] if draft.part == PYRAMID else _COLUMNS - 1
        steps = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -max(row, 1), "ArrowDown": row + 1}
        if rank:
            self._put(rank)
        elif key in SUIT_KEYS:
            self._change(Draft.give_suit, key.upper())
        elif key in steps:
            draft.go(draft.part, draft.index + steps[key])
        elif key in (".", "-", " "):
            self._change(Draft.put, None)
        elif key in ("Backspace", "Delete"):
            self._change(Draft.erase)
        elif key == "Enter":
            self._start()

    @action("place")
    def _pick(self, part: int, index: int) -> None:
        if not 0 <= part < len(self.draft.parts):
            raise PyramidError(f"There is no part {quote(part)}.")
        self.draft.go(part, index)

    @action("paste")
    def _paste(self, text: str) -> None:
        self._change(Draft.paste, text)

    def _put(self, rank: int) -> None:
        self._change(Draft.put, Typed(rank, ""))

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        """All of it happens, or none."""
        draft = deepcopy(self.draft)
        change(draft, *arguments)
        self._earlier.append(self.draft)
        self.draft = draft

    def _undo(self) -> None:
        self.draft = self._earlier.pop()

    def _start(self) -> None:
        self.draft.check_pyramid()
        if not self._mending and self.draft.go_on():
            return
        board, game = self._board, self.draft.followed()
        if self._mending:
            board.game._start_from(game.positions[0])
            board.game._notify()
            board.enter(board.playing)
        else:
            challenge, board.game = board.challenge, game
            board.challenge = challenge

    def _use_as_it_is(self) -> None:
        self._board.game = Game(self.draft.position())

    def _next_pass(self) -> None:
        self.draft.pass_number = self.draft.pass_number % (self.draft.rules.passes or _MOST_PASSES) + 1

    def _open_rules(self) -> None:
        self._board.open(self._rules)

    def _choose_rules(self, rules: Rules) -> None:
        self._change(Draft.set_rules, rules)
        self._board.enter(self)

    def _set_rule(self, **setting: Any) -> None:
        self._change(Draft.set_rules, replace(self.draft.rules, **setting))

    # What the player sees.

    def panels(self) -> Panels:
        draft, (title, text) = self.draft, self._prompt()
        erase = Button("erase", _("Erase"), partial(self._change, Draft.erase), icon="erase")
        suits = [
            Button(f"suit {suit}", symbol, partial(self._change, Draft.give_suit, suit))
            for suit, symbol in SYMBOLS.items()
        ]
        skip = pgettext("an empty place", "Gap") if draft.part == PYRAMID else _("Next")
        start = _("Done") if self._mending else _("Start")
        settings = [
            Button("rules", _("Rules: {rules}", rules=draft.rules.title), self._open_rules),
            *[Button("pass", _("Pass {number}", number=draft.pass_number), self._next_pass)]
            * (draft.rules.passes != 1),
            *[Button("only", _("Play just these cards"), self._use_as_it_is)] * (not self._mending),
        ]
        panel = Panel(
            title,
            text,
            buttons=settings,
            paste=_("Or paste the cards here"),
            note=_(
                "Keys: A, 2 to 10, J, Q and K. Then C, D, H or S for a suit, if you like. A dot is a gap."
            ),
            keypad=[
                *rank_buttons(draft.others(), self._put),
                erase,
                *suits,
                Button("gap", skip, partial(self._change, Draft.put, None)),
                Button("start", start, self._start, primary=True),
            ],
            keys=[*RANK_KEYS, *SUIT_KEYS, ".", "-", " ", "Backspace", "Delete", "Enter"]
            + [f"Arrow{way}" for way in ("Left", "Right", "Up", "Down")],
            closable=bool(self._board.game.positions[0].cards),
        )
        return Panels(panel)

    def _prompt(self) -> tuple[str, str]:
        draft = self.draft
        if draft.part == PYRAMID and draft.index == SLOTS:
            return _("Ready to start?"), _("To change a card, pick it.")
        if draft.card:
            return _("Which card is it really?"), _("Give its rank, or pick another card.")
        if draft.part == PYRAMID:
            return self._place_name(PYRAMID, draft.index), _("Give each rank, from the top down.")
        if draft.part == GONE:
            return _("Which cards have gone?"), _("Give all that have been removed, in any order.")
        if draft.part == STOCK and draft.rules.open_stock and not draft.index:
            return _("Which card is face up on the stock?"), _("The others can wait until they come up.")
        if draft.part == STOCK:
            return _("Do you know more of the stock?"), _("Give its next cards only if you know their order.")
        title = (
            _("Pile {number}", number=draft.part - WASTE + 1) if draft.parts[WASTE + 1 :] else _("The waste")
        )
        return title, _("Give its cards from the bottom to the top.")

    def _rules(self) -> Panel:
        rules = self.draft.rules
        menu = [
            Button(
                name,
                preset.title,
                partial(self._choose_rules, preset),
                detail=_(RULE_LINES[name]),
                done=preset == rules,
            )
            for name, preset in PRESETS.items()
        ]
        setting, deck = partial(Button, group=_("The rules one by one")), rules.goal == "deck"
        goal = partial(self._set_rule, goal="pyramid" if deck else "deck")
        menu.append(setting("goal", _("Clear all cards"), goal, on=deck))
        if rules.draw == "one":
            top = partial(self._set_rule, open_stock=not rules.open_stock)
            menu.append(setting("open", _("The stock's top card is face up"), top, on=rules.open_stock))
        if rules.cards_a_draw:
            more = partial(self._set_rule, passes={1: 2, 2: 3, 3: None}.get(rules.passes or 0, 1))
            passes = str(rules.passes or _("No limit"))
            menu.append(setting("passes", _("Passes"), more, detail=passes))
        return Panel(_("Rule set"), menu=menu)

    def _place_name(self, part: int, index: int) -> str:
        if part == PYRAMID:
            return _("Row {row}, card {card}", row=ROW[index] + 1, card=COLUMN[index] + 1)
        return _("Card {number}", number=index + 1)

    def places(self) -> list[Spot]:
        """The pyramid or, in its stead, the part in hand once that has more than its corner can show."""
        draft, rules = self.draft, self.draft.rules
        several = draft.part >= WASTE and rules.pile_count > 1
        spread = several or (draft.part != PYRAMID and len(draft.parts[draft.part]) > 1)
        corners: list[tuple[int, Point, str]] = [(STOCK, CORNERS[0], _("Stock"))] * bool(
            rules.cards_a_draw or draft.parts[STOCK]
        )
        corners += [(WASTE, CORNERS[1], _("Piles") if rules.pile_count > 1 else _("Waste"))]
        corners += [(PYRAMID, SLOT_POINTS[0], _("Pyramid"))] * spread + [(GONE, CORNERS[3], _("Gone"))]
        spots = []
        for part, (x, y), name in corners:
            cards, in_hand = draft.parts[part], part == draft.part and not spread
            top = cards[0 if part in (STOCK, PYRAMID) else -1] if cards else None
            # A lone card is picked to be changed and, picked again, to be added to.
            index = 0 if len(cards) == 1 and not (in_hand and not draft.index) else len(cards)
            spots.append(Spot(part, index, _code(top), x, y, 1, name, name, in_hand, False))
        return [*spots, *(self._spread(several) if spread else self._pyramid())]

    def _pyramid(self) -> Iterator[Spot]:
        for slot, (x, y) in enumerate(SLOT_POINTS):
            yield self._spot(PYRAMID, slot, x, y, 1, covered=bool(COVERS[slot]))

    def _spread(self, several: bool) -> Iterator[Spot]:
        """A column for each of several piles, or one part in rows. Each ends with an empty place."""
        draft, across = self.draft, (WIDTH - 2 * MARGIN - CARD_WIDTH * _SCALE) / (_COLUMNS - 1)
        cells = [
            (part, at, *((at, part - WASTE) if several else divmod(at, _COLUMNS)))
            for part in (range(WASTE, len(draft.parts)) if several else [draft.part])
            for at in range(len(draft.parts[part]) + (len(draft.parts[part]) != draft.most(part)))
        ]
        room = height(ROWS) - MARGIN - _TOP - CARD_HEIGHT * _SCALE
        down = min(DOWN, room / max(1, *(row for _part, _at, row, _column in cells)))
        for part, at, row, column in cells:
            yield self._spot(part, at, MARGIN + column * across, _TOP + row * down, _SCALE, covered=True)

    def _spot(self, part: int, index: int, x: float, y: float, scale: float, *, covered: bool) -> Spot:
        card, in_hand = self.draft.at(part, index), (part, index) == (self.draft.part, self.draft.index)
        name = self._place_name(part, index)
        return Spot(part, index, _code(card), round(x), round(y), scale, name, "", in_hand, covered)


def _code(card: Typed | None) -> str:
    return RANKS[card.rank - 1] + card.suit if card else ""
