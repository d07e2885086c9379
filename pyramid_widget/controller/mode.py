"""A mode says which position is on the table, which actions exist, and what the panel holds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..drawing.markup import Html
from ..engine.cards import Card
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from .actions import Tools
from .announcements import need_moves
from .notes import Note, hint_panel
from .snapshot import Heading, Panel, Panels, Spot, Timer

if TYPE_CHECKING:
    from ..coach import Hint
    from .controller import Controller


class Mode:
    """By itself: the controller's own game as it stands, to be played. A mode may have `@action` methods."""

    #: Whether the buried and the coming cards are always on show.
    lays_out_piles = False
    #: Whether the Moves and Partners tabs are offered.
    has_tabs = False

    def __init__(self, controller: "Controller") -> None:
        self.controller = controller
        #: What is being said about the position. A move ends it.
        self.note: Note | None = None

    # The table.

    @property
    def game(self) -> Game:
        return self.controller.game

    @property
    def at(self) -> int:
        """How many of the game's moves led to the position on the table."""
        return len(self.game.moves)

    @property
    def position(self) -> Position:
        return self.game.position

    def places(self) -> Sequence[Spot]:
        """What is shown in the table's stead while cards are being laid out."""
        return ()

    def taken(self) -> Sequence[Card]:
        """Removed cards to show beside the table."""
        return ()

    def heading(self) -> Heading:
        raise NotImplementedError

    def greeting(self) -> str:
        """What is announced when its game comes onto the table."""
        return ""

    # What the player can do.

    def refusal(self) -> str:
        """Why no card can be played, if none can."""
        return ""

    def play(self, move: Move) -> None:
        """The player's move, which is legal on the table."""
        self.game.play(move)

    def tools(self) -> Tools:
        game = self.game
        return {"undo": game.undo if game.moves else None, "redo": game.redo if game.undone else None}

    def moved(self) -> None:
        """The game on the table has moved."""
        self.note = None

    def save(self) -> None:
        """Write what is its own to the profile. The screen has the change already."""

    def close(self, panel: Panel | None) -> None:
        """The player closes that panel or, with None, finds none to close."""
        self.note = None

    # The panel.

    def panels(self) -> Panels:
        return Panels(self.note() if self.note else None)

    def glance(self) -> Html:
        """What the coach's tab holds when it has no panel."""
        return Html()

    def timer(self) -> Timer | None:
        """Work for a pause, when no panel has any."""
        return None

    def move_notes(self) -> Mapping[int, str]:
        """A word for some of the game's moves, by index."""
        return {}

    def tell(self, note: Note | None) -> None:
        self.note = note
        self.controller.enter(self)

    def help(self, note: Note) -> None:
        self.controller.helped()
        self.tell(note)

    def hint(self) -> None:
        """Pressed again, it opens the reason."""
        from ..coach import hint  # the board starts faster without the coach

        need_moves(self.position)
        self.show_hint(hint(self))  # a mode has its game, and may have a challenge

    def show_hint(self, hint: "Hint") -> None:
        screen = self.controller.screen
        note = partial(self._hint_panel, hint)
        again = self.note is not None and screen.tab == "coach" and self.note().title == note().title
        self.help(note)
        screen.unfold(note(), again)

    def _hint_panel(self, hint: "Hint") -> Panel:
        return hint_panel(hint, self.game.play, sums=self.controller.show_values)
