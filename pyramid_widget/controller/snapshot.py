"""All that the browser is sent. js/src/state.ts is generated from these types, by `make bundle`.

A field with `compare=False` stays in Python.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, NamedTuple

from ..drawing.marks import Arrow
from ..drawing.markup import Html
from ..drawing.scene import DrawnArrow, Pile
from ..drawing.strips import Strip
from ..engine.cards import Card

Tab = Literal["coach", "moves", "partners"]
#: The bar, the menu, or a part of the menu that is folded away.
Place = Literal["bar", "menu", "practice", "spoilers"]
#: How a day's deal went. "helped" is a win with help.
DayResult = Literal["won", "helped", "lost", "unfinished", "unplayed"]


class Timer(NamedTuple):
    """Work to do after so many seconds. The browser keeps the time, since Pyodide has no threads."""

    delay: float
    work: Callable[[], object]


@dataclass
class Button:
    """A button in a panel."""

    #: It names the button in messages, and keeps the focus on it when its label changes.
    key: str
    label: str
    action: Callable[[], object] = field(compare=False)
    primary: bool = False
    enabled: bool = True
    #: Shown in place of the label.
    icon: str = ""
    #: The second click of a double click is ignored, as it is on a primary button or a switch.
    once: bool = False
    #: In a list: the heading that it stands under, and a second line.
    group: str = ""
    detail: str = ""
    #: In a list: ticked or not, or a switch that is on or off. None is neither.
    done: bool | None = None
    on: bool | None = None


@dataclass
class Chart:
    """A review's chart of the chance of winning, along a game of so many moves."""

    moves: int
    picture: Html
    key: Html
    #: The chance in the position on the table, in words; empty until it is known.
    figure: str
    #: By index, the grade of each key decision, or "turn" for a turning point that was no mistake.
    grades: Mapping[int, str]


@dataclass
class CalendarDay:
    """A day of a calendar. One that is still to come has no button."""

    number: int
    result: DayResult
    is_today: bool
    #: Its label is what is spoken.
    button: Button | None


@dataclass
class Calendar:
    """A month of daily deals, in weeks from Monday."""

    title: str
    #: The days in a row, in words.
    run: str
    month: str
    #: The buttons for the months before and after.
    turns: Sequence[Button]
    weekdays: Sequence[str]
    #: The column of the month's first day, from 0.
    first_weekday: int
    days: Sequence[CalendarDay]
    #: What the sign of each result means.
    key: Mapping[str, str]
    note: str

    @property
    def buttons(self) -> list[Button]:
        return [*self.turns, *(day.button for day in self.days if day.button)]


@dataclass
class Share:
    """What the button with the key "share" copies: a text, and then any link, which is to the page's site."""

    text: str
    query: str


@dataclass
class Preset:
    """A rule set with a name. One that is another game than Pyramid has a picture."""

    title: str
    line: str
    settings: Mapping[str, object]
    levels: Sequence[int]
    picture: Html = field(default_factory=Html)


@dataclass
class Field:
    """A choice among values with their words. It applies only while other fields have one of some values."""

    name: str
    label: str
    choices: Sequence[tuple[object, str]]
    only_with: Mapping[str, Sequence[object]] = field(default_factory=dict)


@dataclass
class Chooser:
    """The form for a new game."""

    presets: Sequence[Preset]
    levels: Sequence[tuple[int | None, str]]
    fields: Sequence[Field]
    settings: Sequence[Field]
    #: The value of each field and setting, of `draw` and of `level`.
    chosen: Mapping[str, object]
    full_size: int
    #: Whether it only sets the rules, of a game that is being laid out, and deals nothing.
    rules_only: bool = False


@dataclass
class Panel:
    """Words and buttons beside the table, in the order shown. Cards' labels, such as 10♥, become small cards.

    Only Html is shown as markup; every other text is shown as text.
    """

    title: str
    text: str = ""
    #: Bold words above the text. The title is then small.
    headline: str = ""
    #: Figures, each with its name.
    figures: Sequence[tuple[str, str]] = ()
    #: The reason, under "Why?"; and whether the player has opened that.
    why: Html = field(default_factory=Html)
    unfolded: bool = False
    calendar: Calendar | None = None
    html: Html = field(default_factory=Html)
    chart: Chart | None = None
    chooser: Chooser | None = None
    #: A list, with a button for each line.
    menu: Sequence[Button] = ()
    buttons: Sequence[Button] = ()
    share: Share | None = None
    note: str = ""
    #: The label of a field for pasted cards, if there is one.
    paste: str = ""
    #: The keys that name a card: those on the screen, and those of a keyboard that are sent to Python.
    keypad: Sequence[Button] = ()
    keys: Sequence[str] = ()
    #: Two rows that stay at the bottom while the rest scrolls.
    playback: Sequence[Button] = ()
    footer: Sequence[Button] = ()
    #: The key of the button that the keyboard goes to, when this first names it.
    focus: str = ""
    tone: Literal["plain", "good", "bad"] = "plain"
    #: Steps done and steps in all.
    progress: tuple[int, int] | None = None
    closable: bool = True
    #: On any cards: the table draws those that can be seen.
    marks: Mapping[str, str] = field(default_factory=dict, compare=False)
    arrows: Sequence[Arrow] = field(default=(), compare=False)
    #: The colours of the shapes that wait until "Why?" is opened.
    folded: Collection[str] = field(default=(), compare=False)
    timer: Timer | None = field(default=None, compare=False)

    def shapes(self) -> tuple[dict[str, str], list[Arrow]]:
        """Return the marks and arrows to draw now. Once "Why?" is open, its arrows replace the moves'."""
        move_arrows = [arrow for arrow in self.arrows if arrow.colour not in self.folded]
        if not self.unfolded:
            return {on: colour for on, colour in self.marks.items() if colour not in self.folded}, move_arrows
        reason_arrows = [arrow for arrow in self.arrows if arrow.colour in self.folded]
        return dict(self.marks), reason_arrows or move_arrows

    @property
    def all_buttons(self) -> list[Button]:
        in_calendar = self.calendar.buttons if self.calendar else []
        return [*in_calendar, *self.menu, *self.buttons, *self.keypad, *self.playback, *self.footer]


#: It makes its panel anew for each snapshot, so the words follow the options and the language.
PanelMaker = Callable[[], Panel]


@dataclass
class Panels:
    """What the coach's tab holds. Each has its own place, so none hides another."""

    #: A hint, a verdict, a review or a lesson's step.
    panel: Panel | None = None
    #: That the game is over, or lost.
    ending: Panel | None = None
    #: What the review said, during a retry; or a challenge's progress.
    reminder: Panel | None = None

    def in_order(self) -> list[Panel]:
        """Return the panels that there are. The first one draws on the table."""
        return [panel for panel in (self.panel, self.ending, self.reminder) if panel]


@dataclass
class Heading:
    """The words above the table."""

    title: str
    subtitle: str
    score: str | None = None


@dataclass
class Line:
    """Some of a game's moves, from the index `first`. A draw is "d" and a redeal "r"."""

    first: int
    all: int
    moves: str
    #: A word for some of them, by index.
    notes: Mapping[int, str]


@dataclass
class PartnerRow:
    """Two ranks that pair: each one's cards, with their places. "QHp" is in the pyramid."""

    sides: Sequence[str]
    note: str
    short: bool


@dataclass
class DraftPlace:
    """A place for a card, while cards are being laid out."""

    part: int
    index: int
    #: A card, a rank alone, or nothing.
    card: str
    x: float
    y: float
    scale: float
    #: What is spoken, and what is written under it.
    name: str
    caption: str
    in_hand: bool
    covered: bool


@dataclass
class Table:
    """The cards on the table. Unseen ones are never sent."""

    height: int
    pyramid: Sequence[Card | None]
    available: Sequence[Card]
    #: The cards that can be picked up, and the moves that they make.
    playable: Sequence[Card]
    removals: Sequence[Sequence[Card]]
    turn: Literal["draw", "redeal"] | None
    stock: int
    #: How many cards a draw would turn.
    drawn: int
    stock_top: Card | None
    #: The cards of all the piles, and how each pile lies.
    waste: Sequence[Card]
    piles: Sequence[Pile]
    #: Where the stock and the cleared cards lie, if they have a place.
    stock_at: tuple[float, float] | None
    cleared_at: tuple[float, float] | None
    gone: Sequence[Card]
    #: In a followed game, the cards whose suits were invented.
    suitless: Sequence[Card]
    strips: Sequence[Strip]
    marks: Mapping[str, str]
    arrows: Sequence[DrawnArrow]
    #: Empty in a game with no passes.
    pass_label: str
    status: Literal["playing", "won", "lost"]


@dataclass(kw_only=True)
class Snapshot(Panels, Table):
    """All that changes. It is whole, so a view never shows half a move, and a reload restores it."""

    revision: int
    #: It changes when the cards are no longer those that a click on its way was meant for.
    game: int
    heading: Heading
    #: How many moves led to the position, and whether the game has gone on from it.
    moves: int
    past: bool
    #: What just happened.
    told: str
    #: The controls to show, and whether each can be used now.
    tools: Mapping[str, bool]
    #: The tab that is open; None where there are no tabs.
    tab: Tab | None
    #: What lies over the panel for a moment, such as the rules.
    sheet: Panel | None
    line: Line | None
    partners: Sequence[PartnerRow] | None
    #: What the coach's tab holds when it has no panel; empty for the table of sums.
    glance: Html
    #: They take the table's place while cards are being laid out.
    places: Sequence[DraftPlace]
    caption: Html
    notice: str
    #: The names of the options that are on.
    options: Sequence[str]
    #: The seconds after which the browser sends a tick.
    delay: float | None


@dataclass
class Control:
    """A tool's button."""

    name: str
    label: str
    place: Place
    icon: str


@dataclass
class Art:
    """The parts that cards are drawn from. Ranks and suits are apart, so that no unseen card is named."""

    #: By rank: its label and spoken name, and the parts of its face.
    ranks: Mapping[str, Mapping[Literal["label", "name", "top", "bottom", "valued", "small"], str]]
    suits: Mapping[str, Mapping[Literal["symbol", "name", "pip"], str]]
    pairs: Sequence[str]
    rings: Mapping[str, str]
    arrows: Mapping[str, str]
    back: str
    no_suit: str
    font: str
    card: tuple[float, float]
    width: float
    slots: Sequence[tuple[float, float]]
    rows: Sequence[int]
    #: Where cards come from and go to, on a table that has no place for that.
    corners: tuple[tuple[float, float], tuple[float, float]]


@dataclass
class Kit:
    """All that changes only with the language."""

    art: Art
    controls: Sequence[Control]
    words: Mapping[str, str]
    language: str


@dataclass
class Answer:
    """The reply to an action. Each gets one: no host shows an exception, and a dead kernel is silent."""

    #: The view that sent the action, and its number there.
    view: str | None = None
    id: int | None = None
    #: That of the snapshot that the action led to.
    revision: int = 0
    say: str = ""
    error: str = ""


def to_json(value: object) -> str:
    """Return a snapshot, a kit or an answer, or anything that holds them, as the browser reads it."""
    return json.dumps(value, default=_as_dict, ensure_ascii=False, separators=(",", ":"))


@cache
def sent_fields(kind: type) -> list[str]:
    """Return the names of a dataclass's fields that go to the browser."""
    return [each.name for each in fields(kind) if each.compare]


def _as_dict(value: Any) -> dict[str, object]:
    kind: type = type(value)
    return {name: getattr(value, name) for name in sent_fields(kind)}
