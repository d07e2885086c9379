"""From the browser to Python: each message is checked, carried out and answered."""

from functools import cached_property
from typing import Any

import traitlets

from ..engine.errors import PyramidError
from ..engine.game import Game
from .actions import Action, Control, actions_of, read_message, sender
from .following import Following
from .traits import Switch


class Dispatch(Following):
    """Actions come up as messages, since hosts merge quick changes of a trait and would lose clicks."""

    controls = Switch(True).tag(sync=True)
    read_only = Switch(False).tag(sync=True)

    _buttons: Any = traitlets.List().tag(sync=True)

    def __init__(self, game: Game, /, **traits: Any) -> None:
        #: It changes when the cards on screen are no longer those that a click on its way was meant for.
        self._serial = 0
        super().__init__(game, **traits)
        self.on_msg(self._receive)

    @cached_property
    def _actions(self) -> dict[str, Action]:
        return actions_of(type(self))

    @cached_property
    def _controls(self) -> dict[str, Control]:
        found = [(name, action.control) for name, action in self._actions.items() if action.control]
        return dict(sorted(found, key=lambda item: item[1].order))

    @traitlets.default("_buttons")
    def _describe_controls(self) -> list[dict[str, str]]:
        return [
            {"name": n, "label": c.label, "place": c.place, "icon": c.icon} for n, c in self._controls.items()
        ]

    def _tools(self) -> dict[str, bool]:
        """The controls to show, and whether each can be used now."""
        return {name: bool(c.enabled(self)) for name, c in self._controls.items() if c.shown(self)}

    @traitlets.observe("controls", "read_only")
    def _access_changed(self, _: object) -> None:
        self._refresh()

    def _receive(self, _: object, content: object, __: object) -> None:
        answer = sender(content)
        try:
            with self.game.lock:
                if isinstance(words := self._act(content), str):
                    answer["say"] = words
        except PyramidError as error:
            answer["error"] = str(error)
        except Exception as error:  # no host shows what a message handler raises
            answer["error"] = f"Python raised {type(error).__name__}: {error}"
        self.send(answer | {"revision": self._revision})

    def _act(self, content: Any) -> object:
        action, arguments = read_message(content, self._actions)
        if self.read_only and not action.harmless:
            raise PyramidError("This board is read-only.")
        if action.control and content["type"] not in self._table["tools"]:
            raise PyramidError(f"This board has no control for {content['type']!r}.")
        if action.on_cards and content["game"] != self._serial:
            raise PyramidError("The board had changed, so that click was not played.")
        with self.hold_sync():
            return getattr(self, action.method)(**arguments)
