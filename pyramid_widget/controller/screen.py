"""What the player has open and in hand, and the snapshot that shows it."""

from typing import TYPE_CHECKING, get_args

from ..drawing.geometry import height
from ..drawing.markup import Html
from ..engine.cards import Card
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from .actions import action
from .announcements import what_changed, what_was_picked
from .notes import Note
from .sheets import piles_sheet
from .snapshot import Panel, Snapshot, Tab, Table, Timer
from .table import line_of, partners_of, playable, table_of

if TYPE_CHECKING:
    from .controller import Controller


class Screen:
    """Its actions change no game."""

    snapshot: Snapshot

    def __init__(self, controller: "Controller") -> None:
        self._controller = controller
        self.selected: Card | None = None
        self.tab: Tab = "coach"
        #: What lies over the mode's panel, which goes on.
        self.sheet: Note | None = None
        #: As the snapshot has them.
        self.revision = self.serial = 0
        #: The title and the headline of each panel whose "Why?" is open.
        self._unfolded: set[tuple[str, str]] = set()
        #: The game that was last on the table, its moves then, and its moves before that.
        self._game: Game | None = None
        self._moves: tuple[Move, ...] = ()
        self._before: tuple[Move, ...] | None = None
        self._timer: Timer | None = None

    def show_the_panel(self) -> None:
        self.sheet, self.tab = None, "coach"

    def unfold(self, panel: Panel, unfolded: bool) -> None:
        (self._unfolded.add if unfolded else self._unfolded.discard)((panel.title, panel.headline))

    def refuse_late_clicks(self) -> None:
        self.serial += 1

    def carry_over(self, game: Game) -> None:
        """That game stands as the one on the table does, so a click on its way is as good as it was."""
        self._game = game

    # The snapshot.

    def draw(self) -> None:
        """A change that shows nothing keeps the revision, and so sends nothing."""
        self._watch_the_table()
        snapshot = self._snapshot()
        if not self.revision or snapshot != self.snapshot:
            snapshot.revision = self.revision = self.revision + 1
        self.snapshot = snapshot

    def _watch_the_table(self) -> None:
        mode = self._controller.mode
        game, moves = mode.game, mode.game.moves
        if game is not self._game:
            self._before = self.selected = None
            self.refuse_late_clicks()
        elif moves != self._moves:
            self._before = self._moves
            if game.outcome:
                self.show_the_panel()
        self._game, self._moves = game, moves
        if self.selected and (mode.refusal() or self.selected not in playable(mode.position)):
            self.selected = None

    def _snapshot(self) -> Snapshot:
        controller, mode = self._controller, self._controller.mode
        game, at, panels, places = mode.game, mode.at, mode.panels(), mode.places()
        shown, sheet = panels.in_order(), self.sheet() if self.sheet else None
        self._unfolded &= {(panel.title, panel.headline) for panel in shown}
        for panel in shown:
            panel.unfolded = (panel.title, panel.headline) in self._unfolded
        self._timer = next((p.timer for p in (sheet, *shown) if p and p.timer), None) or mode.timer()
        table = self._table(shown[0] if shown else None)
        table.height = height(ROWS) if places else table.height
        tab, past = self.tab if controller.usable and mode.has_tabs else None, at < len(game.moves)
        lists_moves = tab == "moves" or any(panel.chart for panel in shown)
        return Snapshot(
            **vars(table),
            **vars(panels),
            revision=self.revision,
            game=self.serial,
            heading=mode.heading(),
            moves=at,
            past=past,
            told="" if past else self._news(),
            tools={name: bool(use) for name, use in controller.tools().items()} if controller.usable else {},
            tab=tab,
            sheet=sheet,
            line=line_of(game.moves, at, mode.move_notes()) if lists_moves else None,
            partners=partners_of(mode.position) if tab == "partners" else None,
            glance=mode.glance() if tab == "coach" and not shown else Html(),
            places=places,
            caption=controller.annotations().html,
            notice=controller.trouble,
            options=[name for name, on in controller.switches.items() if on],
            delay=self._timer.delay if self._timer else None,
        )

    def _news(self) -> str:
        mode = self._controller.mode
        return mode.greeting() if self._before is None else what_changed(mode.game, self._before)

    def _table(self, front: Panel | None) -> Table:
        mode, own = self._controller.mode, self._controller.annotations()
        marks, arrows = front.shapes() if front else ({}, [])
        return table_of(
            mode.position,
            mode.game.positions[0],
            {**own.marks, **marks},
            (*own.arrows, *arrows),
            laid_out=mode.lays_out_piles,
            taken=mode.taken(),
            locked=self._controller.read_only or bool(mode.refusal()),
        )

    # The player's actions.

    @action("select")
    def _select(self, card: str) -> str:
        """The player picks up a card that makes no move yet or, with "", puts it back."""
        mode = self._controller.mode
        if refusal := mode.refusal():
            raise PyramidError(refusal)
        held, picked = self.selected, Card(card) if card else None
        if not picked or picked in playable(mode.position):
            self.selected = picked
        return what_was_picked(mode.position, held, picked)

    @action("hello", harmless=True)
    def _greet(self) -> None:
        """A new view asks whether Python is there. It holds no card."""
        self.selected = None

    @action("press")
    def _press(self, key: str) -> None:
        """A button that has gone, as at the second half of a double click, does nothing."""
        panels = filter(None, (self.snapshot.sheet, *self.snapshot.in_order()))
        buttons = (button for panel in panels for button in panel.all_buttons)
        if button := next((button for button in buttons if button.key == key and button.enabled), None):
            button.action()

    @action("tick", harmless=True)
    def _tick(self, revision: int) -> None:
        # Each view of the board sends a tick; only the first counts.
        if revision == self.revision and self._timer:
            self.revision += 1  # so that the browser asks again, even if nothing shows yet
            self._timer.work()

    @action("close", harmless=True)
    def _close(self) -> None:
        front = next((panel for panel in self.snapshot.in_order() if panel.closable), None)
        if self.sheet or self._controller.read_only:
            self.sheet = None
        elif front or self.snapshot.past:
            self._controller.mode.close(front)

    @action("why", harmless=True)
    def _why(self, title: str, unfolded: bool) -> None:
        for panel in self.snapshot.in_order():
            if panel.title == title:
                self.unfold(panel, unfolded)

    @action("tab")
    def _choose_tab(self, name: str) -> None:
        if not (tabs := [tab for tab in get_args(Tab) if tab == name]):
            raise PyramidError(f"There is no tab {quote(name)}.")
        self.tab = tabs[0]

    @action("piles", harmless=True)
    def _show_piles(self) -> None:
        self.sheet = lambda: piles_sheet(self._controller.mode.position)
