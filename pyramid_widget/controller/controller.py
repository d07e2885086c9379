"""What a board and a course share: one mode at a time, the player's actions, and the snapshot."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar

from ..engine.cards import Card
from ..engine.errors import PyramidError, listed, quote, true_or_false
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.refusals import read_move
from ..language import N_, _, current_language, language_code, speaking
from ..profile.history import checked_profile
from .actions import CONTROLS, Tools, action, answer_to, read_message
from .annotations import Annotations
from .kit import kit
from .mode import Mode
from .notes import Note
from .options import Option
from .screen import Screen
from .sheets import options_sheet, rules_sheet
from .snapshot import Answer, Kit, Snapshot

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
        self.screen = Screen(self)
        self._depth = 0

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

    @property
    def selected(self) -> Card | None:
        return self.screen.selected

    @property
    def snapshot(self) -> Snapshot:
        return self.screen.snapshot

    @property
    def usable(self) -> bool:
        """Whether the player has its buttons."""
        return self.controls and not self.read_only

    @property
    def trouble(self) -> str:
        """Why the last change is not saved, if it is not."""
        return (self.profile.trouble if self.profile else None) or ""

    # What a board or a course adds.

    def helped(self) -> None:
        """The player is given help."""

    def tools(self) -> Tools:
        return {
            "rules": lambda: self.open(
                lambda: rules_sheet(self.mode.game.rules, hints="hint" in self.tools())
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
        answer.revision = self.screen.revision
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
            self.mode = mode
            self.screen.show_the_panel()

    def open(self, sheet: Note) -> None:
        """Lay a panel over the mode's, which goes on."""
        self.screen.sheet = sheet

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
                            self.screen.draw()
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
            if self.trouble != self.snapshot.notice:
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

    # The player's actions.

    def _carry_out(self, message: Any) -> str:
        found, owner, arguments = read_message(message, self.mode, self.screen, self)
        if self.read_only and not found.harmless:
            raise PyramidError(_("This board is read-only."))
        if found.on_cards and message["game"] != self.screen.serial:
            raise PyramidError(_("The board had changed, so that click was not played."))
        said = getattr(owner, found.method)(**arguments) if owner else self._tool(message["type"])()
        return said if isinstance(said, str) else ""

    def _tool(self, name: str) -> Callable[[], object]:
        if not self.controls or not (use := self.tools().get(name)):
            raise PyramidError(_("“{tool}” cannot be used now.", tool=_(CONTROLS[name].label)))
        return use

    def _move(self, move: Move) -> None:
        if refusal := self.mode.refusal():
            raise PyramidError(refusal)
        move, self.screen.selected = read_move(move, self.mode.position), None
        self.mode.play(move)

    @action("remove", on_cards=True)
    def _remove(self, cards: list[object]) -> None:
        # Exact cards only, so that a late click can never be taken for another card of the rank.
        move = Move("+".join(card if isinstance(card, str) else "?" for card in cards[:3]))
        if not move.cards:
            raise PyramidError(f"{quote(cards)} are not cards.")
        self._move(move)

    @action("stock", on_cards=True)
    def turn_stock(self) -> None:
        self._move(DRAW if self.mode.position.stock else REDEAL)
