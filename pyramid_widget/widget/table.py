"""What the board and the tutorial share: one game kept in step with the browser."""

import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..engine.errors import PyramidError, listed, quote
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.text.move_text import read_move
from .messages import Action, read_action, sender
from .panel import Activity, Panel
from .state import ART, rules_state, table_state, tell_change
from .traits import Switch

_STATIC = Path(__file__).parent / "static"
_ON_THE_CARDS = ("remove", "stock", "undo", "redo", "restart")
_WITHOUT_TOOLS = ("remove", "stock", "press", "seek", "close", "tick")


class Table(anywidget.AnyWidget):
    """State goes down as traits, which survive a reload. Actions come up as messages: none is lost."""

    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    game: Game
    game = traitlets.Any(help="The Game on the table.")  # type: ignore[assignment]
    status = traitlets.Unicode("playing", read_only=True).tag(sync=True)
    cards_left = traitlets.Int(read_only=True).tag(sync=True)
    # Not synced: the browser needs only their count, and a long game would make every update large.
    moves = traitlets.Any((), help="The moves played. Setting them replays the game.")

    controls = Switch(True).tag(sync=True)
    read_only = Switch(False).tag(sync=True)
    four_colour = Switch(False).tag(sync=True, option=True)
    show_partners = Switch(False).tag(sync=True, option=True)

    _art = traitlets.Dict(ART).tag(sync=True)
    _rules = traitlets.Dict().tag(sync=True)
    _table = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, /, **traits: Any) -> None:
        self._activity: Activity | None = None
        self._panels: dict[str, Panel | None] = {}
        self._watched: Game | None = None
        self._serial = self._revision = 0
        self._followed: tuple[Move, ...] = ()
        self._told = ""
        self._unpublished = False
        self._failures: list[Exception] | None = None
        known = [
            name for name, trait in self.class_traits().items() if name[0] != "_" and not trait.read_only
        ]
        if unknown := [name for name in traits if name not in known or name == "game"]:
            switches = [name for name, trait in self.class_traits().items() if isinstance(trait, Switch)]
            raise PyramidError(f"There is no option {quote(unknown[0])}. There are {listed(switches)}.")
        moves = traits.pop("moves", None)
        super().__init__(**traits)
        self.on_msg(self._receive)
        self.game = game
        if moves is not None:
            self.moves = moves

    # What a subclass adds.

    def _tools(self) -> dict[str, bool]:
        """The controls to show, and whether each can be used now."""
        return {"undo": bool(self.game.moves), "redo": bool(self.game.undone), "rules": True, "option": True}

    def _handlers(self) -> dict[str, Callable[..., object]]:
        return {
            "remove": self._remove,
            "stock": lambda: self._play(DRAW if self.game.position.stock else REDEAL),
            "undo": self.game.undo,
            "redo": self.game.redo,
            "press": self._press,
            "seek": lambda index: (self._activity or Activity()).seek(index),
            "tick": self._tick,
            "close": self._close_panel,
            "option": self._set_option,
        }

    def _public(self) -> dict[str, Any]:
        """The traits that follow the game. They change together, before any observer hears of one."""
        game = self.game
        return {"moves": game.moves, "cards_left": game.cards_left, "status": game.status.value}

    def _vet(self, game: Game) -> None:
        """Raise if the game cannot be put on this table."""

    def _ending(self) -> Panel | None:
        return None

    def _extras(self) -> dict[str, Any]:
        """More for the browser to know."""
        return {}

    def _play(self, move: Move) -> None:
        """The player's move on the board."""
        self.game.play(move)

    def _game_replaced(self) -> None:
        """`game` is another game."""

    def _game_moved(self, before: tuple[Move, ...]) -> None:
        """The game's moves are no longer `before`."""

    # From Python to the browser.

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
            self._watched = self.game
            self.game.observe(self._changed)
            self._serial += 1
            self._rules = rules_state(self.game.rules)
            self._activity, self._followed = None, self.game.moves
            self._told = f"{self.game.title}, {self.game.rules.name} rules. Remove pairs that total 13."
            self._game_replaced()
            self._refresh()

    @traitlets.observe("controls", "read_only")
    def _changed(self, _: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Bring every trait up to date, in one message. An observer that raises does not stop that."""
        if self._watched is not self.game or self._watched is None:
            return
        game = self.game
        with game.lock, self.hold_sync():
            if game.moves != self._followed:
                before, self._followed = self._followed, game.moves
                if self._activity and not self._activity.survives_move():
                    self._activity = None
                self._told = tell_change(game, before)
                self._game_moved(before)
            # As plain JSON: marimo would send a Card, a subclass of str, as an object.
            self._table = json.loads(json.dumps(self._snapshot()))
            self._unpublished = True
            if self._failures is None:
                self._publish()

    def _publish(self) -> None:
        """Set the public traits. If an observer moves the game, the rest hear of the first change first."""
        failures = self._failures = list[Exception]()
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
        except Exception as error:
            if self._failures is None:
                raise
            self._failures.append(error)

    def _snapshot(self) -> dict[str, Any]:
        game, activity = self.game, self._activity
        past = activity.past() if activity else None
        position, played = past or (game.position, len(game.moves))
        self._panels = {
            "panel": activity.panel() if activity else None,
            "ending": None if past else self._ending(),
        }
        self._revision += 1
        return {
            **table_state(position, game.positions[0]),
            **{name: panel.synced() if panel else None for name, panel in self._panels.items()},
            "game": self._serial,
            "revision": self._revision,
            "title": game.title,
            "moves": played,
            "past": bool(past),
            "told": "" if past else self._told,
            "tools": self._tools() if self.controls and not self.read_only else {},
            "options": self.trait_names(option=True),
            **self._extras(),
        }

    def _begin(self, activity: Activity | None) -> None:
        with self.game.lock:
            self._activity = activity
            self._refresh()

    # From the browser to Python.

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take from the browser only the player's options, as `jslink` sets them."""
        options = self.trait_names(option=True)
        super().set_state({k: v for k, v in sync_data.items() if k in options and isinstance(v, bool)})

    def _receive(self, _: object, content: object, __: object) -> None:
        answer = sender(content)
        try:
            action = read_action(content)
            with self.game.lock:
                self._act(action)
        except PyramidError as error:
            answer["error"] = str(error)
        except Exception as error:  # no host shows what a message handler raises
            answer["error"] = f"Python raised {type(error).__name__}: {error}"
        self.send(answer | {"revision": self._revision})

    def _act(self, action: Action) -> None:
        if self.read_only and action.type != "tick":
            raise PyramidError("This board is read-only.")
        handler = self._handlers().get(action.type)
        if handler is None or not (action.type in _WITHOUT_TOOLS or action.type in self._table["tools"]):
            raise PyramidError(f"This board has no control for {action.type!r}.")
        if action.type in _ON_THE_CARDS and action.game != self._serial:
            raise PyramidError("The board had changed, so that click was not played.")
        if action.type in ("remove", "stock") and self._table["past"]:
            raise PyramidError("This is an earlier position. Choose “Try again from here” to play it.")
        revision = self._revision
        with self.hold_sync():
            try:
                handler(**action.fields)
            finally:
                if self._revision == revision and action.type in ("press", "seek", "restart"):
                    self._refresh()

    def _remove(self, cards: list[object]) -> None:
        # Exact cards only, so that a late click can never be taken for another card of the rank.
        move = Move("+".join(card if isinstance(card, str) else "?" for card in cards[:3]))
        if not move.cards:
            raise PyramidError(f"{quote(cards)} are not cards.")
        self._play(read_move(move, self.game.position))

    def _press(self, key: str) -> None:
        """A button that has gone, as at the second half of a double click, does nothing."""
        for panel in filter(None, self._panels.values()):
            for button in (*panel.buttons, *panel.menu):
                if button.key == key and button.enabled:
                    button.action()
                    return

    def _tick(self, revision: int) -> None:
        # Each view of the board sends a tick; only the first counts.
        if self._activity and revision == self._revision:
            try:
                self._activity.tick()
            finally:
                if revision == self._revision:
                    self._refresh()

    def _close_panel(self) -> None:
        if (panel := self._panels["panel"]) and panel.closable:
            self._begin(None)

    def _set_option(self, name: str, value: bool) -> None:
        if name not in self.trait_names(option=True):
            raise PyramidError(f"There is no option {quote(name)}.")
        setattr(self, name, value)

    # In a cell.

    def close(self) -> None:
        """Remove the widget from the page, and stop following its game."""
        self._let_go()
        self._activity, self._panels = None, {}
        with suppress(AttributeError):  # also called on a widget whose arguments were refused
            super().close()

    def _let_go(self) -> None:
        if watched := getattr(self, "_watched", None):
            watched.unobserve(self._changed)
        self._watched = None

    def _still(self) -> dict[str, str]:
        """What a page shows where no widget can run. An image, since sanitizers strip inline SVG."""
        svg = str(self.game.svg())
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        image = f'<img src="{source}" alt="{escape(str(self.game))}" style="max-width:100%">'
        return {"image/svg+xml": svg, "text/html": f"{image}<p>Run this cell in Jupyter to play.</p>"}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self._still(), metadata
