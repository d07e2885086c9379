"""The board."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

from ..coach import Hint, Review
from ..controller.board import Board
from ..controller.dealing import Start
from ..controller.modes.autoplay import DELAY, Autoplay
from ..controller.modes.autoplay_input import Playable, autoplay_for
from ..controller.modes.setting_up import LayingOut
from ..controller.options import BOARD_OPTIONS
from ..drawing.picture import spoken_table, table_picture
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, no_attribute, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _
from ..profile.record import Record
from ..solver import Solution
from ..wrong_guesses import OF_A_BOARD, OF_A_GAME
from .adapter import Adapter
from .published import image
from .traits import Annotation, Mirror, Setting
from .watch import Watch

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Pyramid(Adapter):
    """A board on which to play Pyramid. `board.game` is its Game: a click changes that, and its moves show.

    >>> board = Pyramid(deal=7, rules="hard")
    >>> board.game.play("draw")
    >>> board.moves, board.status
    ((Move('draw'),), 'playing')

    `deal` is a deal, a Position, a puzzle or that very Game. With none, the board deals one that can be won.
    "today" is the day's deal under the rules; with a `profile`, the board goes on with your game at it.
    3 to 6 `rows` deal a short game, and `level` one from 1 (gentle) to 5 (fiendish). With a `challenge`
    the game is played for that, and a fresh deal is one that can meet it. `follow` opens on an empty table,
    for the cards of a game elsewhere.

    With a `profile` and no deal, it goes on with the last game, if that fits the other arguments; or, once
    that is finished, deals another with its rules and level. With a `place` too, it opens on whatever was
    last on the board of that name, and uses the deal only the first time.

    Its traits, such as `deal`, `marks` and `hints`, can be given here, set later, linked, and followed with
    `board.observe`. An option that is given here wins over the profile's, and is not stored.
    """

    deal = Setting("The deal's number, or else its name or cards. Setting it starts that deal.")
    rules = Setting("The rules' name, or else the Rules. Setting them starts that deal or day under those.")
    level = Setting("The level that the game was dealt at, or None. Setting it deals a game of that level.")
    moves = Setting("The moves played. Setting them replays the game, and adds none to the record.")
    score = Mirror("The game's points.", source="game.score", read_only=True).tag(sync=True)
    challenge = Mirror("The Challenge that the game is played for in place of the win, or None.")
    marks = Annotation('Rings: `"QS AS"`, or `{"QS": "red"}`. Set them whole, not in place. None clears.')
    arrows = Annotation('Such as `[("AC", "QH"), ("QD", "AH", "blue")]`. With no colour, one is green.')
    caption = Annotation("Markdown to show with the table, of up to 10,000 characters.")

    _OPTIONS = BOARD_OPTIONS
    _FIXED = ("rows", "follow")
    _controller: Board

    def __init__(
        self,
        deal: "Game | Start" = None,
        rules: "Rules | str | None" = None,
        *,
        game: "Game | None" = None,
        rows: int | None = None,
        level: int | None = None,
        challenge: "Challenge | str | None" = None,
        follow: bool = False,
        profile: "Profile | None" = None,
        place: str = "",
        **traits: Any,
    ) -> None:
        if game is not None and deal is not None:
            raise PyramidError("Give a board a deal or a game, not both.")
        if game is not None and not isinstance(game, Game):
            raise PyramidError(f"A board shows a Game, not {quote(game)}. For a deal, use Pyramid(deal=7).")
        board = Board(
            game or deal,
            rules,
            rows=rows,
            level=level,
            challenge=challenge,
            follow=follow,
            profile=profile,
            place=place,
            **self._take_arguments(traits),
        )
        super().__init__(board, traits)

    @property
    def record(self) -> Record:
        """The games played on this board or, with a profile, all of the player's; by rule set."""
        return self._controller.history.record

    def new_game(
        self,
        deal: "Start" = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        **level_and_challenge: Any,
    ) -> None:
        """Start another game. A fresh deal keeps the rules, size, `level` and `challenge` that are not given.

        `level=None` is any level, and `challenge=None` is for the win. `previous_game` goes back.
        """
        self._controller.new_game(deal, rules, rows=rows, **level_and_challenge)

    def previous_game(self) -> None:
        """Go back to the played game that was last left or restarted. The present one is kept too."""
        self._controller.previous_game()

    def show(self, advice: "Hint | Solution | Review | None") -> None:
        """Put a hint, a solution or a review on the board, as its buttons would. None takes it away."""
        with self._controller.changing():
            self._controller.playing.show_advice(advice)

    def autoplay(
        self,
        strategy: Playable,
        *,
        delay: float = DELAY,
        paused: bool = False,
        seed: int = 0,
    ) -> None:
        """Let a strategy, a solution or a list of moves play, a move every `delay` seconds, after the cell.

        A strategy is asked once for each move, and for the first at once. The panel shows what it prints,
        and where it fails.
        """
        autoplay = autoplay_for(strategy, self.game, delay, seed)
        with self._controller.changing():
            self._controller.playing.start_autoplay(autoplay)
            autoplay.prepare()
            if not paused:
                autoplay.playback.start()

    def step(self) -> None:
        """Pause the strategy or the solution on the board, and play its next move."""
        with self._controller.changing():
            self._current_autoplay().step()

    def pause(self) -> None:
        """Pause the strategy or the solution on the board."""
        with self._controller.changing():
            self._current_autoplay().playback.pause()

    def watch(self, function: Callable[[Game], object]) -> Watch:
        """Return a widget that shows `function(game)`, anew whenever the position on the table changes."""
        return Watch(self, self._controller, function)

    def _current_autoplay(self) -> Autoplay:
        """Return the strategy or the solution that is on the board. Raise if there is none."""
        autoplay = self._controller.playing.autoplay
        if autoplay is None:
            raise PyramidError("Nothing is being played. Call board.autoplay(strategy) first.")
        return autoplay

    def _laid_out(self) -> Position:
        """Return what `Lesson.setup` takes: the cards that are being laid out, or else the position."""
        mode = self._controller.mode
        return mode.draft.position() if isinstance(mode, LayingOut) else self.game.position

    def _still(self) -> dict[str, str]:
        game = self._controller.mode.game_so_far()
        own = self._controller.annotations_on_table()
        svg = str(table_picture(game.position, own.marks, own.arrows, game.title))
        invitation = escape(_("Run this cell in Jupyter to play."))
        picture = image(svg, f"{game.title}. {spoken_table(game.position)}")
        return {"image/svg+xml": svg, "text/html": f"{picture}{own.html}<p>{invitation}</p>"}

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, _instead_of(name))

    def __repr__(self) -> str:
        if not self.game.positions[0].cards:
            return "<Pyramid: an empty table>"
        return repr(self.game).replace("Game", "Pyramid", 1)


def _instead_of(name: str) -> str | None:
    """Return what to use in place of an attribute that a board lacks. Mostly its game has it."""
    if name in OF_A_BOARD:
        return OF_A_BOARD[name]
    if name in vars(Game) and not name.startswith("_"):
        return f"board.game.{name}"
    if name in OF_A_GAME:
        return OF_A_GAME[name].replace("game", "board.game")
    return None
