"""The board."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

from ..controller.board import Board, Start
from ..controller.playback import DELAY
from ..drawing.marks import Arrows, Marks
from ..drawing.picture import spoken_table, table_picture
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _
from ..profile.record import Record
from ..solver import Solution
from .adapter import Adapter, Mirror, Switch
from .published import image
from .watch import Watch

if TYPE_CHECKING:
    from ..analysis.view import View
    from ..coach import Hint, Review
    from ..lessons import Puzzle
    from ..profile.profile import Profile


class Pyramid(Adapter):
    """A game of Pyramid to play in a notebook: a fresh winnable deal, a deal, a puzzle, or that very Game.

    3 to 6 `rows` deal a short game, and `level` one from 1 (gentle) to 5 (fiendish). With a `challenge`
    it is played for that, and a fresh deal is one that can meet it. `follow` opens on an empty table,
    for the cards of a game elsewhere. `language` is a code such as "es"; without one, the board keeps that
    of `set_language`. Every other option is also a trait, to set later.

    With a `profile` and no deal, it goes on with the unfinished game, if that fits the other arguments.
    With a `place` too, it opens on whatever was last on the board of that name, and uses the deal only the
    first time. An option that is given here wins over the profile's, and is not stored.

    >>> board = Pyramid(deal=7, rules="hard")
    >>> board.game.play("draw")
    >>> board.moves, board.status
    ((Move('draw'),), 'playing')
    """

    winnable = Switch(True, "Deal only games that can be won. A deal that is asked for is never swapped.")
    guard = Switch(False, "Warn before a move that visibly throws the game away.")
    tell_lost = Switch(True, "Say when the game is proved lost.")
    one_tap = Switch(False, "A tap on a card with just one partner removes the pair.")
    show_score = Switch(True, "Show the score.")
    level = Mirror(None, read_only=True, help="The level that the game was dealt at, or None.")
    challenge = Mirror(None, help="The Challenge that the game is played for in place of the win, or None.")
    marks = Mirror(help='Rings: `"QS AS"`, or `{"QS": "red"}`. Set them whole, not in place. None clears.')
    arrows = Mirror(help='Such as `[("AC", "QH"), ("QD", "AH", "blue")]`. With no colour, one is green.')
    caption = Mirror(help="Markdown to show with the table, of up to 10,000 characters.")

    _FIXED = ("deal", "rules", "rows", "level", "follow")
    _controller: Board

    def __init__(
        self,
        deal: "Game | Puzzle | Start" = None,
        rules: Rules | str | None = None,
        *,
        game: Game | None = None,
        rows: int | None = None,
        level: int | None = None,
        challenge: Challenge | str | None = None,
        follow: bool = False,
        profile: "Profile | None" = None,
        place: str = "",
        marks: Marks = (),
        arrows: Arrows = (),
        caption: str = "",
        controls: bool = True,
        read_only: bool = False,
        hints: bool = True,
        winnable: bool | None = None,
        guard: bool | None = None,
        tell_lost: bool | None = None,
        show_values: bool | None = None,
        show_partners: bool | None = None,
        four_colour: bool | None = None,
        one_tap: bool | None = None,
        show_score: bool | None = None,
        language: str | None = None,
        **traits: Any,
    ) -> None:
        if game is not None and deal is not None:
            raise PyramidError("Give a board a deal or a game, not both.")
        if game is not None and not isinstance(game, Game):
            raise PyramidError(f"A board shows a Game, not {quote(game)}. For a deal, use Pyramid(deal=7).")
        chosen = {
            "winnable": winnable,
            "guard": guard,
            "tell_lost": tell_lost,
            "show_values": show_values,
            "show_partners": show_partners,
            "four_colour": four_colour,
            "one_tap": one_tap,
            "show_score": show_score,
        }
        arguments = self._take_arguments(traits)
        arguments |= {name: on for name, on in chosen.items() if on is not None}
        arguments |= {"controls": controls, "read_only": read_only, "hints": hints}
        arguments |= {"marks": marks, "arrows": arrows, "caption": caption}
        arguments |= {"level": level, "challenge": challenge, "follow": follow}
        board = Board(
            game or deal, rules, rows=rows, profile=profile, place=place, language=language, **arguments
        )
        super().__init__(board, traits)

    @property
    def record(self) -> Record:
        """The games played on this board or, with a profile, all of the player's; by rule set."""
        return self._controller.history.record

    def new_game(
        self,
        deal: "Puzzle | Start" = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        **aim: Any,
    ) -> None:
        """Deal again, with the same rules, size, `level` and `challenge` unless others are given.

        `level=None` is any level, and `challenge=None` is for the win. `previous_game` goes back.
        """
        self._controller.new_game(deal, rules, rows=rows, **aim)

    def previous_game(self) -> None:
        """Go back to the game that was last left or restarted. The present one is kept too."""
        self._controller.previous_game()

    def show(self, advice: "Hint | Solution | Review | None") -> None:
        """Put a hint, a solution or a review on the board, as its buttons would. None takes it away."""
        self._controller.show(advice)

    def autoplay(
        self,
        strategy: Callable[["View"], Move | str] | Solution,
        *,
        delay: float = DELAY,
        paused: bool = False,
        seed: int = 0,
    ) -> None:
        """Let a strategy or a solution play, a move every `delay` seconds, once the cell has ended."""
        self._controller.autoplay(strategy, delay=delay, paused=paused, seed=seed)

    def step(self) -> None:
        """Pause the strategy or the solution on the board, and play its next move."""
        self._controller.step()

    def pause(self) -> None:
        """Pause the strategy or the solution on the board."""
        self._controller.pause()

    def watch(self, function: Callable[[Game], object]) -> Watch:
        """A widget that shows `function(game)` afresh whenever the position on the table changes."""
        return Watch(self, self._controller, function)

    def _laid_out(self) -> Position:
        """What `Lesson.setup` takes: the cards that are being laid out, or else the game's position."""
        draft = getattr(self._controller.mode, "draft", None)
        return draft.position() if draft else self.game.position

    def _still(self) -> dict[str, str]:
        game, own = self._controller.on_table(), self._controller.annotations()
        svg = str(table_picture(game.position, own.marks, own.arrows, game.title))
        invitation = escape(_("Run this cell in Jupyter to play."))
        picture = image(svg, f"{game.title}. {spoken_table(game.position)}")
        return {"image/svg+xml": svg, "text/html": f"{picture}{own.html}<p>{invitation}</p>"}

    def __repr__(self) -> str:
        if not self.game.positions[0].cards:
            return "<Pyramid: an empty table>"
        return repr(self.game).replace("Game", "Pyramid", 1)
