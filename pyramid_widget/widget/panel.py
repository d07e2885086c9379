"""What Python can show beside the table: words, buttons, a chart, and shapes on the cards."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..drawing.marks import Arrow
from ..drawing.markup import as_html
from ..engine.game import Game
from ..engine.moves import Move

_ROWS = ("menu", "buttons", "playback", "footer")


class Button(NamedTuple):
    """`key` names the button in messages, and keeps the focus on it when its label changes."""

    key: str
    label: str
    action: Callable[[], object]
    primary: bool = False
    enabled: bool = True
    #: In a list: ticked or not. None has no place for a tick.
    done: bool | None = None
    #: Shown in place of the label.
    icon: str = ""
    #: The second click of a double click is ignored.
    once: bool = False
    #: In a list: the heading that it stands under, and a second line.
    group: str = ""
    detail: str = ""
    #: In a list: it is a switch, on or off.
    on: bool | None = None

    def synced(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "action" and value != ""}


class Chart(NamedTuple):
    """The chance of winning in percent after each of `steps` moves; None until it is known."""

    steps: Sequence[int]
    chances: Sequence[int | None]
    #: How many moves came before the one that lost the game.
    turn: int | None


@dataclass
class Panel:
    """One state of the panel, in the order shown. Cards' labels, such as 10♥, become small cards.

    `html` must be safe already; every other text is shown as text.
    """

    title: str
    text: str = ""
    #: Bold words above the text. The title is then small.
    headline: str = ""
    #: Folded under "Why?". It may be Html.
    why: str = ""
    html: str = ""
    #: Figures, each with its name.
    figures: Sequence[tuple[str, str]] = ()
    chart: Chart | None = None
    #: A list, with a button for each line.
    menu: Sequence[Button] = ()
    buttons: Sequence[Button] = ()
    note: str = ""
    #: Two rows that stay at the bottom while the rest scrolls.
    playback: Sequence[Button] = ()
    footer: Sequence[Button] = ()
    tone: Literal["plain", "good", "bad"] = "plain"
    #: On any cards: the board draws those that can be seen.
    marks: Mapping[str, str] = field(default_factory=dict)
    arrows: Sequence[Arrow] = ()
    #: The colours of the shapes that wait until "Why?" is opened.
    folded: Collection[str] = ()
    #: Steps done and steps in all.
    progress: tuple[int, int] | None = None
    #: Seconds after which the browser asks for a tick; Pyodide has no threads to keep time.
    delay: float | None = None
    closable: bool = True

    def find(self, key: str) -> Button | None:
        return next((b for row in _ROWS for b in getattr(self, row) if b.key == key), None)

    def shapes(self, unfolded: bool) -> tuple[dict[str, str], list[Arrow]]:
        held = () if unfolded else self.folded
        marks = {on: colour for on, colour in self.marks.items() if colour not in held}
        return marks, [arrow for arrow in self.arrows if arrow.colour not in held]

    def synced(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("marks", "arrows", "folded")
        } | {
            **{row: [b.synced() for b in getattr(self, row)] for row in _ROWS},
            "why": as_html(self.why),
            "chart": self.chart and self.chart._asdict(),
        }


class Activity:
    """Something that holds the panel, such as a hint or a review. By default a move ends it."""

    #: A game of its own, which is on the table and takes the player's moves while the activity lasts.
    game: Game | None = None
    #: Whether it goes on while an earlier position is on show.
    looks_back = False

    def panel(self) -> Panel:
        raise NotImplementedError

    def survives_move(self) -> bool:
        return False

    def tick(self) -> None:
        """The panel's delay has passed."""

    def guesser(self) -> Callable[[Move], None] | None:
        """What takes the player's move in an earlier position, if anything does."""
        return None

    def notes(self) -> Mapping[int, str]:
        """A word for some of the game's moves, by index."""
        return {}


class Note(Activity):
    """A panel that stays as it is."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def panel(self) -> Panel:
        return self._panel
