"""What the player has open and in hand, and the snapshot that shows it."""

from typing import get_args

from ..drawing.geometry import table_height
from ..drawing.markup import Html
from ..engine.cards import Card
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Status
from .actions import action
from .annotations import Annotations
from .announcements import announce_change, announce_selection
from .modes.mode import Mode
from .options import Options
from .panels.sheets import piles_sheet
from .snapshot import Panel, PanelMaker, Snapshot, Tab, Table, Timer
from .table import move_list, partner_rows, playable_cards, table_of
from .tools import Tools


class Screen:
    """The mode on the table, and what the player has opened or picked up. It is each mode's `Host`."""

    mode: Mode
    snapshot: Snapshot

    def __init__(self, options: Options) -> None:
        self.options = options
        self.selected: Card | None = None
        self.tab: Tab = "coach"
        #: The snapshot's `revision`.
        self.revision = 0
        #: The snapshot's `game`. A click that names an older one is refused.
        self.game_serial = 0
        self._sheet: PanelMaker | None = None
        #: The title and the headline of each panel whose "Why?" is open.
        self._open_whys: set[tuple[str, str]] = set()
        self._timer: Timer | None = None
        #: The game in the last snapshot, and its moves then.
        self._shown_game: Game | None = None
        self._shown_moves: tuple[Move, ...] = ()
        #: That game's moves before its last change; None if it has not changed on this table.
        self._earlier_moves: tuple[Move, ...] | None = None

    # What a mode may ask for. `Host` describes these.

    def enter(self, mode: Mode) -> None:
        self.mode = mode
        self._bring_panel_to_front()

    def open_sheet(self, sheet: PanelMaker) -> None:
        self._sheet = sheet

    def set_why_open(self, panel: Panel, is_open: bool) -> None:
        if is_open:
            self._open_whys.add((panel.title, panel.headline))
        else:
            self._open_whys.discard((panel.title, panel.headline))

    def refuse_late_clicks(self) -> None:
        self.game_serial += 1

    # The snapshot.

    def accept_late_clicks_on(self, game: Game) -> None:
        """Take this copy of the game on show as the same game, so that clicks already sent still count."""
        self._shown_game = game

    def update(self, tools: Tools, annotations: Annotations, notice: str) -> None:
        """Make a new snapshot. If it equals the last one it keeps its revision, and nothing need be sent."""
        self._notice_changes_to_the_game()
        snapshot = self._make_snapshot(tools, annotations, notice)
        if self.revision == 0 or snapshot != self.snapshot:
            self.revision += 1
            snapshot.revision = self.revision
        self.snapshot = snapshot

    def _bring_panel_to_front(self) -> None:
        self._sheet = None
        self.tab = "coach"

    def _notice_changes_to_the_game(self) -> None:
        """Compare the game with the one last shown, and put back a card that can no longer be held."""
        mode = self.mode
        game = mode.game
        if game is not self._shown_game:
            self._earlier_moves = None
            self.selected = None
            self.refuse_late_clicks()
        elif game.moves != self._shown_moves:
            self._earlier_moves = self._shown_moves
            if game.result is not Status.PLAYING:  # a challenge can be met before the game is over
                self._bring_panel_to_front()
        self._shown_game = game
        self._shown_moves = game.moves
        if self.selected and (mode.why_locked() or self.selected not in playable_cards(mode.position)):
            self.selected = None

    def _make_snapshot(self, tools: Tools, annotations: Annotations, notice: str) -> Snapshot:
        mode = self.mode
        panels = mode.panels()
        shown = panels.in_order()
        self._open_whys &= {(panel.title, panel.headline) for panel in shown}
        for panel in shown:
            panel.unfolded = (panel.title, panel.headline) in self._open_whys

        sheet = self._sheet() if self._sheet else None
        timers = [panel.timer for panel in (sheet, *shown) if panel and panel.timer]
        self._timer = timers[0] if timers else mode.timer()

        table = self._make_table(annotations, shown[0] if shown else None)
        places = mode.places()
        if places:
            table.height = table_height(ROWS)

        has_buttons = self.options.has_buttons
        tab = self.tab if has_buttons and mode.has_tabs else None
        lists_moves = tab == "moves" or any(panel.chart for panel in shown)
        is_past = mode.move_count < len(mode.game.moves)
        return Snapshot(
            **vars(table),
            **vars(panels),
            revision=self.revision,
            game=self.game_serial,
            heading=mode.heading(),
            moves=mode.move_count,
            past=is_past,
            told="" if is_past else self._announcement(),
            tools={name: use is not None for name, use in tools.items()} if has_buttons else {},
            tab=tab,
            sheet=sheet,
            line=move_list(mode.game.moves, mode.move_count, mode.move_notes()) if lists_moves else None,
            partners=partner_rows(mode.position) if tab == "partners" else None,
            glance=mode.glance() if tab == "coach" and not shown else Html(),
            places=places,
            caption=annotations.html,
            notice=notice,
            options=self.options.switched_on(),
            delay=self._timer.delay if self._timer else None,
        )

    def _announcement(self) -> str:
        if self._earlier_moves is None:
            return self.mode.greeting()
        return announce_change(self.mode.game, self._earlier_moves)

    def _make_table(self, annotations: Annotations, front_panel: Panel | None) -> Table:
        """Return the cards, with the teacher's marks and arrows and those of the panel in front."""
        mode = self.mode
        marks, arrows = front_panel.shapes() if front_panel else ({}, [])
        return table_of(
            mode.position,
            mode.game.positions[0],
            {**annotations.marks, **marks},
            (*annotations.arrows, *arrows),
            laid_out=mode.lays_out_piles,
            removed_on_show=mode.removed_cards_on_show(),
            locked=self.options["read_only"] or bool(mode.why_locked()),
        )

    # The player's actions.

    @action("remove", on_cards=True)
    def _remove(self, cards: list[object]) -> None:
        """Remove a pair or a King. The cards are exact, so a late click is never taken for another card."""
        # Three are enough for the error to say that there are too many.
        move = Move("+".join(card if isinstance(card, str) else "?" for card in cards[:3]))
        if not move.cards:
            raise PyramidError(f"{quote(cards)} are not cards.")
        self.mode.try_move(move)
        self.selected = None

    @action("stock", on_cards=True)
    def _turn_stock(self) -> None:
        self.mode.turn_stock()
        self.selected = None

    @action("select")
    def _select(self, card: str) -> str:
        """Pick up a card that makes no move yet or, with "", put it back. Return what to say of that."""
        mode = self.mode
        if mode.why_locked():
            raise PyramidError(mode.why_locked())
        held = self.selected
        picked = Card(card) if card else None
        if picked is None or picked in playable_cards(mode.position):
            self.selected = picked
        return announce_selection(mode.position, held, picked)

    @action("hello", harmless=True)
    def _greet_new_view(self) -> None:
        """Put back any selected card, since a view that has just opened shows none.

        The view sends this message to learn whether Python is running.
        """
        self.selected = None

    @action("press")
    def _press(self, key: str) -> None:
        """Press a panel's button. One that has gone, as after half a double click, does nothing."""
        for panel in (self.snapshot.sheet, *self.snapshot.in_order()):
            for button in panel.all_buttons if panel else ():
                if button.key == key and button.enabled:
                    button.action()
                    return

    @action("tick", harmless=True)
    def _tick(self, revision: int) -> None:
        """Do the timer's work. Each view of the board sends a tick, and only the first counts."""
        if revision == self.revision and self._timer:
            self.revision += 1  # so that the browser asks again, even if nothing shows yet
            self._timer.work()

    @action("close", harmless=True)
    def _close(self) -> None:
        """Close the sheet, or else the first panel that can be closed, or else leave an earlier position."""
        closable = [panel for panel in self.snapshot.in_order() if panel.closable]
        if self._sheet or self.options["read_only"]:
            self._sheet = None
        elif closable:
            self.mode.close(closable[0])
        elif self.snapshot.past:
            self.mode.close(None)

    @action("why", harmless=True)
    def _toggle_why(self, title: str, unfolded: bool) -> None:
        for panel in self.snapshot.in_order():
            if panel.title == title:
                self.set_why_open(panel, unfolded)

    @action("tab")
    def _choose_tab(self, name: str) -> None:
        for tab in get_args(Tab):
            if tab == name:
                self.tab = tab
                return
        raise PyramidError(f"There is no tab {quote(name)}.")

    @action("piles", harmless=True)
    def _show_piles(self) -> None:
        self._sheet = lambda: piles_sheet(self.mode.position)
