"""A mode says which position is on the table, which actions exist, and what the panel holds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Protocol

from ...coach import Hint, hint
from ...drawing.markup import Html
from ...engine.cards import Card
from ...engine.errors import PyramidError
from ...engine.game import Game
from ...engine.moves import DRAW, REDEAL, Move
from ...engine.position import Position
from ...engine.refusals import read_move
from ..announcements import check_not_over
from ..options import Options
from ..panels.advice import hint_panel
from ..snapshot import DraftPlace, Heading, Panel, PanelMaker, Panels, Tab, Timer
from ..tools import Tools


class Host(Protocol):
    """What a mode may ask of the screen that shows it."""

    options: Options
    #: The mode on the table. Setting it, unlike `enter`, leaves the open tab and sheet as they are.
    mode: "Mode"
    #: The tab that is open beside the table.
    tab: Tab

    def enter(self, mode: "Mode") -> None:
        """Put a mode on the table, with its panel in front."""

    def open_sheet(self, sheet: PanelMaker) -> None:
        """Lay a panel over the mode's own, until the player closes it."""

    def set_why_open(self, panel: Panel, is_open: bool) -> None:
        """Open or close a panel's "Why?"."""

    def refuse_late_clicks(self) -> None:
        """Refuse any click on the cards that was made before the player saw this change."""


class Mode:
    """The base of all modes. By default it shows its `game`'s latest position, and lets the player move.

    Its methods are called inside the controller's `changing()`, which then updates the screen. A mode takes
    messages of its own through `@action` methods.
    """

    #: Whether the buried and the coming cards are always on show.
    lays_out_piles = False
    #: Whether the Moves and Partners tabs are offered.
    has_tabs = False

    def __init__(self, host: Host) -> None:
        self.host = host
        #: What is being said about the position, such as a hint. A move ends it.
        self.note: PanelMaker | None = None

    # The table.

    @property
    def game(self) -> Game:
        """The game that is on the table."""
        raise NotImplementedError

    @property
    def move_count(self) -> int:
        """How many of the game's moves led to the position on the table."""
        return len(self.game.moves)

    @property
    def position(self) -> Position:
        """The position on the table."""
        return self.game.position

    def game_so_far(self) -> Game:
        """Return the game up to the position on the table. That is a copy, if the game has gone further."""
        if self.move_count == len(self.game.moves):
            return self.game
        game = self.game.copy()
        game.replay(game.moves[: self.move_count])
        return game

    def places(self) -> Sequence[DraftPlace]:
        """Return the places that are shown instead of the table while cards are being laid out."""
        return ()

    def removed_cards_on_show(self) -> Sequence[Card]:
        """Return the removed cards to show beside the table."""
        return ()

    def heading(self) -> Heading:
        """Return the title above the table."""
        raise NotImplementedError

    def greeting(self) -> str:
        """Return what is announced when the game comes onto the table."""
        return ""

    # What the player can do.

    def why_locked(self) -> str:
        """Return why no card can be played now, or "" if cards can be played."""
        return ""

    def try_move(self, move: Move) -> None:
        """Play a move that the player asks for, or raise the reason why it cannot be played."""
        if self.why_locked():
            raise PyramidError(self.why_locked())
        self.play(read_move(move, self.position))

    def turn_stock(self) -> None:
        """Draw or, if the stock is empty, redeal."""
        self.try_move(DRAW if self.position.stock else REDEAL)

    def play(self, move: Move) -> None:
        """Play the player's move, which is known to be legal."""
        self.game.play(move)

    def tools(self) -> Tools:
        """Return the tools that this mode offers."""
        game = self.game
        return {"undo": game.undo if game.moves else None, "redo": game.redo if game.undone else None}

    def after_move(self) -> None:
        """Update the mode once its game has moved, forwards or back."""
        self.note = None

    def save(self) -> None:
        """Write this mode's own work to the profile."""

    def close(self, panel: Panel | None) -> None:
        """Close that panel for the player. It is None if they pressed Escape with no panel to close."""
        self.note = None

    # The panel.

    def panels(self) -> Panels:
        """Return what the Coach tab holds."""
        return Panels(self.note() if self.note else None)

    def glance(self) -> Html:
        """Return what the Coach tab holds when there is no panel."""
        return Html()

    def timer(self) -> Timer | None:
        """Return a timer for the mode's background work, or None. It runs only if no panel has a timer."""
        return None

    def move_notes(self) -> Mapping[int, str]:
        """Return a word for some of the game's moves, by index, for the list of moves."""
        return {}

    def show_note(self, note: PanelMaker | None = None) -> None:
        """Put this mode on the table with that note in its panel, or with none."""
        self.note = note
        self.host.enter(self)

    def ask_for_hint(self) -> None:
        """Find the coach's hint, and show it."""
        check_not_over(self.position)
        self.show_hint(hint(self.game))

    def show_hint(self, found: Hint) -> None:
        """Show a hint. If it is on show already, open its reason."""
        note = partial(hint_panel, found, self.play_unguarded, self.host.options)
        is_on_show = self.note is not None and self.host.tab == "coach" and self.note().title == note().title
        self.show_note(note)
        self.host.set_why_open(note(), is_on_show)

    def play_unguarded(self, move: Move) -> None:
        """Play a legal move with no warning, as when a hint is taken."""
        self.game.play(move)
