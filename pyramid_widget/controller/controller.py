"""What a board and a course share: one mode at a time, the player's actions, and the snapshot."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, get_args

from ..drawing.geometry import height
from ..drawing.markup import Html
from ..engine.cards import Card
from ..engine.errors import PyramidError, listed, quote, true_or_false
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.refusals import read_move
from ..language import N_, _, current_language, language_code, speaking
from ..profile.history import checked_profile
from .actions import CONTROLS, Tools, action, answer_to, read_message
from .annotations import Annotations
from .announcements import what_changed, what_was_picked
from .kit import kit
from .mode import Mode
from .notes import Note
from .options import Option
from .sheets import options_sheet, piles_sheet, rules_sheet
from .snapshot import Answer, Kit, Panel, Panels, Snapshot, Tab, Timer
from .table import line_of, partners_of, playable, table_of

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Controller:
    """`act` takes the browser's message. After every change, by anyone, `on_change` finds a new `snapshot`.

    Options that are given as arguments win over the profile's, and are not kept as the player's choice.
    """

    OPTIONS: ClassVar[Mapping[str, Option]] = {}
    controls = Option(True)
    read_only = Option(False)
    hints = Option(True)
    show_values = Option(False, N_("Show values and sums"))
    show_partners = Option(False, N_("Light up partners"))
    four_colour = Option(False, N_("Four-colour deck"))

    mode: Mode
    snapshot: Snapshot

    def __init__(
        self, profile: "Profile | None", options: Mapping[str, object], language: str | None
    ) -> None:
        self._language = current_language() if language is None else language_code(language)
        #: What Options offers, by code, if not all that are installed; and what its choice does.
        self.languages: Mapping[str, str] | None = None
        self.choose_language: Callable[[str], object] = lambda code: setattr(self, "language", code)
        self.profile = checked_profile(profile)
        if unknown := [name for name in options if name not in self.OPTIONS]:
            raise PyramidError(f"There is no option {quote(unknown[0])}. There are {listed(self.OPTIONS)}.")
        chosen = {**(profile.options if profile else {}), **options}
        self.switches = {
            name: true_or_false(chosen.get(name, option.default), name)
            for name, option in self.OPTIONS.items()
        }
        self.on_change: Callable[[], object] = lambda: None
        #: The card that the player has picked up.
        self.selected: Card | None = None
        self.tab: Tab = "coach"
        self._sheet: Note | None = None
        #: The titles of the panels whose "Why?" is open.
        self._unfolded: set[tuple[str, str]] = set()
        #: The game that was last on the table, its moves then, and its moves before that.
        self._seen: tuple[Game | None, tuple[Move, ...]] = None, ()
        self._before: tuple[Move, ...] | None = None
        self._depth = self._revision = self._serial = 0
        self._timer: Timer | None = None

    @property
    def game(self) -> Game:
        """The controller's own game. A mode may have another on the table: see `on_table`."""
        raise NotImplementedError

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.game.moves

    @moves.setter
    def moves(self, moves: Iterable[Move | str]) -> None:
        if moves != self.game.moves:
            self.game.replay(moves)

    @property
    def language(self) -> str:
        """The code of the language that the snapshot and the kit are in."""
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        self._language = language_code(language)
        self.refresh()

    @property
    def status(self) -> str:
        return self.game.status.value

    @property
    def cards_left(self) -> int:
        return self.game.cards_left

    # What a board or a course adds.

    def helped(self) -> None:
        """The player is given help."""

    def _tools(self) -> Tools:
        return {
            "rules": lambda: self.open(
                lambda: rules_sheet(self.mode.game.rules, hints="hint" in self._tools())
            ),
            "options": lambda: self.open(lambda: options_sheet(self)),
            **self.mode.tools(),
        }

    def annotations(self) -> Annotations:
        """Those of the game on the table. No panel disturbs them."""
        return Annotations()

    def _follow(self) -> None:
        """Take note of what has become of the game."""

    def _save(self) -> None:
        """Write to the profile."""

    def _catch_up(self) -> None:
        """Take note of what others have written to the profile."""

    # Changes.

    def kit(self) -> Kit:
        with speaking(self.language):
            return kit()

    def on_table(self) -> Game:
        """The game as far as the position on the table."""
        game, at = self.mode.game, self.mode.at
        if at < len(game.moves):
            game = game.copy()
            game.replay(game.moves[:at])
        return game

    def act(self, message: object, reply: Callable[[Answer], object] = lambda answer: None) -> Answer:
        """Carry out a message from the browser. `reply` has the answer before the disk is touched."""
        answer = answer_to(message)
        try:
            with self._showing():
                answer.say = self._carry_out(message)
        except PyramidError as error:
            answer.error = str(error)
        except Exception as error:  # no host shows what a message handler raises
            answer.error = f"Python raised {type(error).__name__}: {error}"
        answer.revision = self._revision
        reply(answer)
        self._keep()
        return answer

    @contextmanager
    def changing(self) -> Iterator[None]:
        """However much changes inside, the screen is told once, and then the profile."""
        try:
            with self._showing():
                yield
        finally:
            self._keep()

    def refresh(self) -> None:
        with self.changing():
            pass

    def enter(self, mode: Mode) -> None:
        """Put a mode on the table, with its panel in front."""
        with self.changing():
            self.mode, self._sheet, self.tab = mode, None, "coach"

    def open(self, sheet: Note) -> None:
        """Lay a panel over the mode's, which goes on."""
        self._sheet = sheet

    def unfold(self, panel: Panel, unfolded: bool) -> None:
        (self._unfolded.add if unfolded else self._unfolded.discard)((panel.title, panel.headline))

    def refuse_late_clicks(self) -> None:
        self._serial += 1

    def close(self) -> None:
        """Stop following the game and the profile."""
        self.on_change = lambda: None
        if self.profile:
            self.profile.unobserve(self._profile_changed)

    def _start(self, mode: Mode) -> None:
        self.enter(mode)
        if self.profile:
            self.profile.observe(self._profile_changed)

    @contextmanager
    def _showing(self) -> Iterator[None]:
        # JupyterLab can handle a click on another thread while a cell runs.
        with self.game.lock:
            self._depth += 1
            try:
                with speaking(self.language):
                    yield
            finally:
                try:
                    if self._depth == 1:
                        with speaking(self.language):  # which may just have changed
                            self._follow()
                            self._watch_the_table()
                            self._take_snapshot()
                finally:
                    self._depth -= 1
                if not self._depth:
                    self.on_change()

    def _keep(self) -> None:
        if self._depth:
            return
        with self.game.lock, speaking(self.language):
            self._depth += 1  # the profile tells its observers, and this controller knows already
            try:
                self._save()
            finally:
                self._depth -= 1
            if self._trouble() != self.snapshot.notice:
                with self._showing():
                    pass

    def _profile_changed(self) -> None:
        # Never wait for the lock: its holder may be waiting to tell this controller's writer the same.
        lock = self.game.lock
        if not self._depth and lock.acquire(blocking=False):
            try:
                with self._showing():
                    self._catch_up()
            finally:
                lock.release()

    def _trouble(self) -> str:
        return (self.profile.trouble if self.profile else None) or ""

    # The snapshot.

    def _watch_the_table(self) -> None:
        game, (seen, moves) = self.mode.game, self._seen
        self._seen = game, game.moves
        if game is not seen:
            self._before = self.selected = None
            self.refuse_late_clicks()
        elif game.moves != moves:
            self._before = moves
            if game.outcome:
                self._sheet, self.tab = None, "coach"
        if self.selected and (self.mode.refusal() or self.selected not in playable(self.mode.position)):
            self.selected = None

    def _take_snapshot(self) -> None:
        """An action that changes nothing keeps the revision, and so sends nothing."""
        snapshot = self._snapshot()
        if not self._revision or snapshot != self.snapshot:
            snapshot.revision = self._revision = self._revision + 1
        self.snapshot = snapshot

    def _snapshot(self) -> Snapshot:
        mode, usable = self.mode, self.controls and not self.read_only
        game, position, at, panels = mode.game, mode.position, mode.at, mode.panels()
        shown = _in_order(panels)
        self._unfolded &= {(panel.title, panel.headline) for panel in shown}
        for panel in shown:
            panel.unfolded = (panel.title, panel.headline) in self._unfolded
        own = self.annotations()
        marks, arrows = own.marks, own.arrows
        for front in shown[:1]:
            held = () if front.unfolded else front.folded
            marks = {**marks, **{on: colour for on, colour in front.marks.items() if colour not in held}}
            # One idea at a time: the moves or, once "Why?" is open, the reason.
            reason = [arrow for arrow in front.arrows if arrow.colour in front.folded]
            idea = reason if reason and front.unfolded else [a for a in front.arrows if a not in reason]
            arrows += tuple(idea)
        tab = self.tab if usable and mode.has_tabs else None
        lists_moves = tab == "moves" or any(panel.chart for panel in shown)
        locked, past = self.read_only or bool(mode.refusal()), at < len(game.moves)
        table = table_of(
            position,
            game.positions[0],
            marks,
            arrows,
            laid_out=mode.lays_out_piles,
            taken=mode.taken(),
            locked=locked,
        )
        if places := mode.places():
            table.height = height(ROWS)
        sheet = self._sheet() if self._sheet else None
        self._timer = next((p.timer for p in (sheet, *shown) if p and p.timer), None) or mode.timer()
        return Snapshot(
            **vars(table),
            **vars(panels),
            revision=self._revision,
            game=self._serial,
            heading=mode.heading(),
            moves=at,
            past=past,
            told=""
            if past
            else mode.greeting()
            if self._before is None
            else what_changed(game, self._before),
            tools={name: bool(use) for name, use in self._tools().items()} if usable else {},
            tab=tab,
            sheet=sheet,
            line=line_of(game.moves, at, mode.move_notes()) if lists_moves else None,
            partners=partners_of(position) if tab == "partners" else None,
            glance=mode.glance() if tab == "coach" and not shown else Html(),
            places=places,
            caption=own.html,
            notice=self._trouble(),
            options=[name for name, on in self.switches.items() if on],
            delay=self._timer.delay if self._timer else None,
        )

    # The player's actions.

    def _carry_out(self, message: Any) -> str:
        found, owner, arguments = read_message(message, self.mode, self)
        if self.read_only and not found.harmless:
            raise PyramidError(_("This board is read-only."))
        if found.on_cards and message["game"] != self._serial:
            raise PyramidError(_("The board had changed, so that click was not played."))
        said = getattr(owner, found.method)(**arguments) if owner else self._tool(message["type"])()
        return said if isinstance(said, str) else ""

    def _tool(self, name: str) -> Callable[[], object]:
        if not self.controls or not (use := self._tools().get(name)):
            raise PyramidError(_("“{tool}” cannot be used now.", tool=_(CONTROLS[name].label)))
        return use

    def _move(self, move: Move) -> None:
        if refusal := self.mode.refusal():
            raise PyramidError(refusal)
        move, self.selected = read_move(move, self.mode.position), None
        self.mode.play(move)

    @action("remove", on_cards=True)
    def _remove(self, cards: list[object]) -> None:
        # Exact cards only, so that a late click can never be taken for another card of the rank.
        move = Move("+".join(card if isinstance(card, str) else "?" for card in cards[:3]))
        if not move.cards:
            raise PyramidError(f"{quote(cards)} are not cards.")
        self._move(move)

    @action("stock", on_cards=True)
    def _turn_stock(self) -> None:
        self._move(DRAW if self.mode.position.stock else REDEAL)

    @action("select")
    def _select(self, card: str) -> str:
        """The player picks up a card that makes no move yet or, with "", puts it back."""
        if refusal := self.mode.refusal():
            raise PyramidError(refusal)
        position, held, picked = self.mode.position, self.selected, Card(card) if card else None
        if not picked or picked in playable(position):
            self.selected = picked
        return what_was_picked(position, held, picked)

    @action("hello", harmless=True)
    def _greet(self) -> None:
        """A new view asks whether Python is there. It holds no card."""
        self.selected = None

    @action("press")
    def _press(self, key: str) -> None:
        """A button that has gone, as at the second half of a double click, does nothing."""
        panels = filter(None, (self.snapshot.sheet, *_in_order(self.snapshot)))
        buttons = (button for panel in panels for button in panel.all_buttons)
        if button := next((button for button in buttons if button.key == key and button.enabled), None):
            button.action()

    @action("tick", harmless=True)
    def _tick(self, revision: int) -> None:
        # Each view of the board sends a tick; only the first counts.
        if revision == self._revision and self._timer:
            self._revision += 1  # so that the browser asks again, even if nothing shows yet
            self._timer.work()

    @action("close", harmless=True)
    def _close(self) -> None:
        front = next((panel for panel in _in_order(self.snapshot) if panel.closable), None)
        if self._sheet or self.read_only:
            self._sheet = None
        elif front or self.snapshot.past:
            self.mode.close(front)

    @action("why", harmless=True)
    def _why(self, title: str, unfolded: bool) -> None:
        for panel in _in_order(self.snapshot):
            if panel.title == title:
                self.unfold(panel, unfolded)

    @action("tab")
    def _choose_tab(self, name: str) -> None:
        tabs = [tab for tab in get_args(Tab) if tab == name]
        if not tabs:
            raise PyramidError(f"There is no tab {quote(name)}.")
        self.tab = tabs[0]

    @action("piles", harmless=True)
    def _show_piles(self) -> None:
        self.open(lambda: piles_sheet(self.mode.position))


def _in_order(panels: Panels) -> list[Panel]:
    """The first draws on the table."""
    return [panel for panel in (panels.panel, panels.ending, panels.reminder) if panel]
