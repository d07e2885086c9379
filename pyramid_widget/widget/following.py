"""Keeping a widget's traits in step with one game."""

import json
from typing import Any

import traitlets
from IPython import get_ipython

from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from .hosted import Hosted


class Following(Hosted):
    """All that the browser draws is in `_table`: a reload restores it, and it never holds half a move.

    A trait tagged `late=True` needs the game, so as an argument it is set after that.
    """

    game: Game
    game = traitlets.Any(help="The Game on the table.")  # type: ignore[assignment]
    status = traitlets.Unicode("playing", read_only=True).tag(sync=True)
    cards_left = traitlets.Int(read_only=True).tag(sync=True)
    # Not synced: a long game would make every update large.
    moves = traitlets.Any((), help="The moves played. Setting them replays the game.").tag(late=True)

    _table = traitlets.Dict().tag(sync=True)

    _watched: Game | None = None
    _shell: Any = None

    def __init__(self, game: Game, /, **traits: Any) -> None:
        self._revision = 0
        self._followed: tuple[Move, ...] = ()
        self._unpublished = False
        self._failures: list[BaseException] | None = None
        late = {name: traits.pop(name) for name in self.class_trait_names(late=True) if name in traits}
        super().__init__(**traits)
        self.game = game
        if (moves := late.pop("moves", None)) is not None:
            self.moves = moves
        for name, value in late.items():
            setattr(self, name, value)
        if shell := get_ipython():
            self._shell = shell
            shell.events.register("post_run_cell", self._catch_up)

    # What a subclass adds.

    def _snapshot(self) -> dict[str, Any]:
        """All that the browser draws."""
        raise NotImplementedError

    def _public(self) -> dict[str, Any]:
        """The traits that follow the game. They change together, before any observer hears of one."""
        game = self.game
        return {"moves": game.moves, "cards_left": game.cards_left, "status": game.status.value}

    def _vet(self, game: Game) -> None:
        """Raise if the game cannot be put on this table."""

    def _clear_table(self) -> None:
        """Drop what belonged to the last game."""

    def _game_replaced(self) -> None:
        """`game` is another game."""

    def _follow_move(self, before: tuple[Move, ...]) -> None:
        """Drop what belonged to the last position."""

    def _game_moved(self, before: tuple[Move, ...]) -> None:
        """The game's moves are no longer `before`."""

    # From the game to the traits.

    @traitlets.validate("game")
    def _check_game(self, proposal: Any) -> Game:
        if not isinstance(game := proposal["value"], Game):
            raise PyramidError(f"A board shows a Game, such as Game(deal=7), not {quote(game)}.")
        self._vet(game)
        return game

    @traitlets.validate("moves")
    def _replay(self, proposal: Any) -> tuple[Move, ...]:
        if proposal["value"] != self.game.moves:
            self.game.replay(proposal["value"])
        return self.game.moves

    @traitlets.observe("game")
    def _watch(self, _: Any) -> None:
        self._let_go()
        if self.comm is None:
            return
        with self.game.lock, self.hold_sync():
            self._watched, self._followed = self.game, self.game.moves
            self.game.observe(self._changed)
            self._clear_table()
            self._game_replaced()
            self._refresh()

    def _changed(self, _: object) -> None:
        self._refresh()

    def _catch_up(self, cell: Any) -> None:
        """An interrupt can land between a move and the message that tells of it."""
        if isinstance(getattr(cell, "error_in_exec", None), KeyboardInterrupt):
            self._refresh()
            self.send_state(["status", "cards_left", "_table"])

    def _refresh(self) -> None:
        """Bring every trait up to date, in one message. An observer that raises does not stop that."""
        if self._watched is not self.game or self._watched is None:
            return
        game = self.game
        with game.lock, self.hold_sync():
            if game.moves != self._followed:
                before, self._followed = self._followed, game.moves
                self._follow_move(before)
                self._game_moved(before)
            state = self._snapshot()
            self._revision += 1
            # As plain JSON: marimo would send a Card, a subclass of str, as an object.
            self._table = json.loads(json.dumps(state | {"revision": self._revision}))
            self._unpublished = True
            if self._failures is None:
                self._publish()

    def _publish(self) -> None:
        """Set the public traits. If an observer moves the game, the rest hear of the first change first."""
        failures = self._failures = list[BaseException]()
        try:
            while self._unpublished:
                self._unpublished = False
                with self.hold_trait_notifications():
                    for name, value in self._public().items():
                        self.set_trait(name, value)
        finally:
            self._failures = None
        if failures:
            raise failures[0]

    def notify_change(self, change: Any) -> None:
        try:
            super().notify_change(change)
        except BaseException as error:
            if self._failures is None:
                raise
            self._failures.append(error)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """The whole state, which is marimo's `.value`, has the moves too."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | {"moves": [str(move) for move in self.moves]} if key is None else state

    def close(self) -> None:
        """Remove the widget from the page, and stop following its game."""
        self._let_go()
        if shell := self._shell:
            self._shell = None
            shell.events.unregister("post_run_cell", self._catch_up)
        super().close()

    def _let_go(self) -> None:
        if self._watched:
            self._watched.unobserve(self._changed)
        self._watched = None
