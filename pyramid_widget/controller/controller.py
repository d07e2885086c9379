"""What a board and a course share: they take the player's actions, and keep the snapshot up to date."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError, quote
from ..engine.files import FilePath
from ..engine.game import Game
from ..engine.moves import Move
from ..language import _, current_language, speaking
from ..translations.choice import languages, load_language
from .actions import answer_to, read_message
from .annotations import Annotations
from .modes.mode import Mode
from .options import Option, Options
from .panels.sheets import options_sheet, rules_sheet
from .screen import Screen
from .snapshot import Answer, Panel, Snapshot
from .tools import Tools, cannot_be_used

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Controller:
    """The base of `Board` and `Course`.

    `act` takes a message from the browser. Any other change is made inside `changing()`. After either,
    there is a new `snapshot`, and `on_change` is called.
    """

    def __init__(
        self,
        declared_options: Mapping[str, Option],
        given_options: Mapping[str, object],
        profile: "Profile | None",
        language: FilePath | None,
    ) -> None:
        """Given options win over the profile's, and are not kept as the player's choice."""
        self._language = current_language() if language is None else load_language(language)
        self.profile = _checked_profile(profile)
        self.options = Options(declared_options, profile.options if profile else {}, given_options)
        self.screen = Screen(self.options)
        self.on_change: Callable[[], object] = lambda: None
        #: The languages that Options offers, by code; None for all that are installed.
        self.languages: Mapping[str, str] | None = None
        #: What choosing one there does.
        self.choose_language: Callable[[str], object] = lambda code: setattr(self, "language", code)
        #: How many changes are under way, each inside the last.
        self._depth = 0

    @property
    def game(self) -> Game:
        """The controller's own game. Its mode may have another on the table."""
        raise NotImplementedError

    @property
    def moves(self) -> tuple[Move, ...]:
        """The game's moves. To set them replays it."""
        return self.game.moves

    @moves.setter
    def moves(self, moves: Iterable[Move | str]) -> None:
        if moves != self.game.moves:
            self.game.replay(moves)

    @property
    def status(self) -> str:
        """One of "playing", "won" and "lost"."""
        return self.game.status.value

    @property
    def language(self) -> str:
        """The code of the language that the snapshot is in."""
        return self._language

    @language.setter
    def language(self, language: FilePath) -> None:
        code = load_language(language)
        with self.changing():
            self._language = code

    @property
    def mode(self) -> Mode:
        """The mode that is on the table."""
        return self.screen.mode

    @property
    def snapshot(self) -> Snapshot:
        """All that the player sees."""
        return self.screen.snapshot

    def set_option(self, name: str, value: bool) -> None:
        """Switch an option on or off. The profile keeps it, if it is one that the player can set."""
        if value is self.options[name]:
            return
        with self.changing():
            self.options[name] = value
            if self.profile and self.options.declared[name].label:
                self.profile.store.put("option", name, value)

    def act(self, message: object, reply: Callable[[Answer], object] = lambda answer: None) -> Answer:
        """Carry out a message from the browser. `reply` is given the answer before the disk is touched."""
        answer = answer_to(message)
        try:
            with self._updating_screen():
                answer.say = self._carry_out(message)
        except Exception as error:  # no host shows what a message handler raises
            with speaking(self.language):
                answer.error = _error_text(error)
        answer.revision = self.screen.revision
        reply(answer)
        self._save_and_show_any_trouble()
        return answer

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make changes in this block. At its end the screen is updated once, and then the profile."""
        try:
            with self._updating_screen():
                yield
        finally:
            self._save_and_show_any_trouble()

    def close(self) -> None:
        """Stop following the game and the profile."""
        self.on_change = lambda: None
        if self.profile:
            self.profile.unobserve(self._on_profile_change)

    # For a board or a course to override.

    def tools(self) -> Tools:
        """Return the tools on the bar and in the menu."""
        return {
            "rules": lambda: self.screen.open_sheet(self._rules_sheet),
            "options": lambda: self.screen.open_sheet(self._options_sheet),
            **self.mode.tools(),
        }

    def annotations_on_table(self) -> Annotations:
        """Return the teacher's marks, arrows and caption for the game on the table."""
        return Annotations()

    def _before_snapshot(self) -> None:
        """Update the controller's own state before each snapshot, since a cell may have moved its game."""

    def _save(self) -> None:
        """Write what has changed to the profile."""

    def _load_changes(self) -> None:
        """Take in what others have written to the profile."""

    # Changes.

    @contextmanager
    def _updating_screen(self) -> Iterator[None]:
        """Run a block in this controller's language. The outermost block ends with a new snapshot."""
        # JupyterLab can handle a click on another thread while a cell runs.
        with self.game.lock:
            is_outermost = self._depth == 0
            self._depth += 1
            try:
                with speaking(self.language):
                    yield
            finally:
                try:
                    if is_outermost:
                        with speaking(self.language):  # which may just have changed
                            self._before_snapshot()
                            self.screen.update(
                                self.tools(), self.annotations_on_table(), self._why_not_saved()
                            )
                finally:
                    self._depth -= 1
                if is_outermost:
                    self.on_change()

    def _save_and_show_any_trouble(self) -> None:
        if self._depth:
            return  # the outermost change will save
        with self.game.lock, speaking(self.language):
            self._depth += 1  # the profile tells its observers, and this controller knows already
            try:
                self._save()
            finally:
                self._depth -= 1
            if self._why_not_saved() != self.snapshot.notice:
                with self._updating_screen():
                    pass

    def _why_not_saved(self) -> str:
        """Return why the last change is not saved, or "" if it is."""
        return (self.profile.trouble or "") if self.profile else ""

    def _on_profile_change(self) -> None:
        # Never wait for the lock: its holder may be waiting to tell this controller's writer the same.
        lock = self.game.lock
        if not self._depth and lock.acquire(blocking=False):
            try:
                with self._updating_screen():
                    self._load_changes()
            finally:
                lock.release()

    # The player's actions.

    def _carry_out(self, message: object) -> str:
        """Do what a message asks, and return anything that is to be said of it."""
        request = read_message(message, [self.mode, self.screen, self], self._use_tool)
        if self.options["read_only"] and not request.action.harmless:
            raise PyramidError(_("This board is read-only."))
        if request.action.on_cards and request.game != self.screen.game_serial:
            raise PyramidError(_("The board had changed, so that click was not played."))
        said = request.carry_out()
        return said if isinstance(said, str) else ""

    def _use_tool(self, name: str) -> None:
        use = self.tools().get(name)
        if use is None or not self.options["controls"]:
            raise cannot_be_used(name)
        use()

    def _rules_sheet(self) -> Panel:
        return rules_sheet(self.mode.game.rules, has_hint="hint" in self.tools())

    def _options_sheet(self) -> Panel:
        offered = languages() if self.languages is None else self.languages
        return options_sheet(self.options, self.set_option, offered, self.choose_language)


def _checked_profile(profile: object) -> "Profile | None":
    if profile is None:
        return None
    from ..profile.profile import Profile  # late: a board with no profile runs where SQLite is missing

    if not isinstance(profile, Profile):
        raise PyramidError(
            f'profile must be a Profile, such as Profile("ada.pyramid"), not {quote(profile)}.'
        )
    return profile


def _error_text(error: Exception) -> str:
    if isinstance(error, PyramidError):
        return str(error)
    cause = f"{type(error).__name__}: {error}"
    return _("Something went wrong in Python: {error}", error=cause)
