"""What Python can show beside the table: words, buttons, marks on cards, a timeline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..engine.errors import PyramidError
from ..engine.position import Position


class Button(NamedTuple):
    """`key` names the button in messages, and keeps the focus on it when its label changes."""

    key: str
    label: str
    action: Callable[[], object]
    primary: bool = False
    enabled: bool = True
    done: bool = False

    def synced(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "action"}


@dataclass
class Panel:
    """One state of the panel. `html` must be safe already; every other text is shown as text."""

    title: str
    text: str = ""
    html: str = ""
    note: str = ""
    tone: Literal["plain", "good", "bad"] = "plain"
    buttons: Sequence[Button] = ()
    #: Shown in place of the table.
    menu: Sequence[Button] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    #: Steps done and steps in all.
    progress: tuple[int, int] | None = None
    timeline: dict[str, Any] | None = None
    #: Seconds after which the browser asks for a tick; Pyodide has no threads to keep time.
    delay: float | None = None
    closable: bool = True

    def synced(self) -> dict[str, Any]:
        return vars(self) | {
            "buttons": [button.synced() for button in self.buttons],
            "menu": [button.synced() for button in self.menu],
            "marks": dict(self.marks),
        }


class Activity:
    """Something that holds the panel, such as a hint or a review. By default a move ends it."""

    def panel(self) -> Panel:
        raise NotImplementedError

    def survives_move(self) -> bool:
        return False

    def past(self) -> tuple[Position, int] | None:
        """An earlier position to show in place of the game's, and the moves played until then."""
        return None

    def tick(self) -> None:
        """The panel's delay has passed."""

    def seek(self, index: int) -> None:
        raise PyramidError("There is no timeline to move along now.")


class Note(Activity):
    """A panel that stays as it is."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def panel(self) -> Panel:
        return self._panel
