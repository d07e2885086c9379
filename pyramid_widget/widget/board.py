"""The board."""

from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING, Any

from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..profile.record import Attempt, Record
from ..solver import solve, winnable_deal
from .advice import HintPanel, verdict_note, warning_note
from .panel import Activity, Button, Panel
from .playback import DELAY, Playback, SolutionPlayback
from .reviewing import ReviewPanel
from .shelf import Shelf
from .table import Table
from .traits import Switch

if TYPE_CHECKING:
    from ..analysis.view import View

_Start = Deal | Position | int | str | None


class Pyramid(Table):
    """A game of Pyramid to play in a notebook: a fresh winnable deal, a given deal, or that very Game.

    >>> board = Pyramid(deal=7, rules="hard")
    >>> board.game.play("draw")
    >>> board.moves, board.status
    ((Move('draw'),), 'playing')
    """

    winnable = Switch(True, help="Whether new deals can all be won.").tag(sync=True, option=True)
    guard = Switch(False, help="Whether to warn of a move that loses.").tag(sync=True, option=True)

    def __init__(
        self,
        deal: Game | _Start = None,
        rules: Rules | str | None = None,
        *,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        if game is not None and deal is not None:
            raise PyramidError("Give a board a deal or a game, not both.")
        source = deal if game is None else game
        if isinstance(source, Game):
            if rules is not None and Rules.of(rules) != source.rules:
                raise PyramidError("A Game has its own rules. For others, use Pyramid(game.deal, rules).")
        elif game is None:
            source = _new_game(source, rules, winnable=traits.get("winnable") is not False)
        else:
            raise PyramidError(f"A board shows a Game, not {quote(game)}. For a deal, use Pyramid(deal=7).")
        self._shelf = Shelf(source)
        self._counted: list[Attempt] = []
        super().__init__(source, **traits)

    @property
    def record(self) -> Record:
        """The games played on this board, by rule set."""
        return Record(self._counted)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("deal", "rules"):  # arguments of Pyramid(), so people try to set them
            raise PyramidError(f"A game keeps its {name}. To change, call board.new_game({name}=...).")
        super().__setattr__(name, value)

    def new_game(self, deal: _Start = None, rules: Rules | str | None = None) -> None:
        """Deal again, under the same rules unless others are given. `previous_game` goes back."""
        if rules is None and not isinstance(deal, Position):
            rules = self.game.rules
        self.game = _new_game(deal, rules, winnable=self.winnable)

    def previous_game(self) -> None:
        """Go back to the game that was last left or restarted. The present one is kept too."""
        self.game = self._shelf.go_back()

    def autoplay(
        self,
        strategy: Callable[["View"], Move | str],
        *,
        delay: float = DELAY,
        paused: bool = False,
        seed: int = 0,
    ) -> None:
        """Let a strategy play, a move every `delay` seconds. The moves begin when the cell has ended."""
        from ..strategies import next_move  # the board starts faster without them
        from ..strategies.combining import name_of

        if not isinstance(delay, Real) or not 0 <= float(delay) <= 3600:
            raise PyramidError(f"delay is the seconds between moves, from 0 to 3600, not {quote(delay)}.")
        game = self.game
        if not game.legal_moves:
            raise PyramidError("The game is over. Call board.game.restart() or board.new_game() first.")
        next_move(strategy, game, seed=seed)  # a faulty strategy should fail in the cell that gave it
        title = f"Strategy: {name_of(strategy)}"
        playback = Playback(game, title, lambda: next_move(strategy, game, seed=seed), float(delay))
        playback.running = not paused
        self._help(playback)

    def step(self) -> None:
        """Pause the strategy or the solution on the board, and play its next move."""
        self.pause()
        self._playback().step()

    def pause(self) -> None:
        """Pause the strategy or the solution on the board."""
        self._playback().running = False
        self._refresh()

    def _playback(self) -> Playback:
        if not isinstance(self._activity, Playback):
            raise PyramidError("Nothing is being played. Call board.autoplay(strategy) first.")
        return self._activity

    # The shelf and the record.

    def _count(self, attempt: Attempt) -> None:
        if attempt.counts and attempt not in self._counted:
            self._counted.append(attempt)

    def _game_replaced(self) -> None:
        left = self._shelf.attempt
        self._shelf.swap(self.game)
        if left is not self._shelf.attempt:
            self._count(left)

    def _game_moved(self, before: tuple[Move, ...]) -> None:
        game, attempt = self.game, self._shelf.attempt
        attempt.counts = game.deal is not None  # a small set position would hold "fewest moves" for ever
        if game.moves[: len(before)] != before:
            attempt.help()
        if game.status is Status.WON and attempt.won_in is None:
            attempt.won_in = len(game.moves)
        if game.status is not Status.PLAYING:
            self._count(attempt)

    def _rewind(self, count: int = 0) -> None:
        self._activity = None
        self._shelf.rewind(count)

    # The controls.

    def _tools(self) -> dict[str, bool]:
        playing = bool(self.game.legal_moves)
        return {
            **super()._tools(),
            **dict.fromkeys(("hint", "check", "solution"), playing),
            "new": True,
            "deal": True,
            "restart": bool(self.game.moves),
            "previous": bool(self._shelf),
        }

    def _extras(self) -> dict[str, Any]:
        return {"record": self.record[self.game.rules].rows()}

    def _handlers(self) -> dict[str, Callable[..., object]]:
        return super()._handlers() | {
            "new": self.new_game,
            "deal": self._deal,
            "restart": self._rewind,
            "previous": self.previous_game,
            "hint": self._hint,
            "check": lambda: self._ask_solver(show=False),
            "solution": lambda: self._ask_solver(show=True),
        }

    def _deal(self, number: str, settings: dict[str, Any]) -> None:
        if settings.keys() != self._rules["settings"].keys():
            raise PyramidError(f"{quote(settings)} is not the five settings of a rule set.")
        number = number.strip().replace(",", "").replace(" ", "")
        if number and not number.removeprefix("#").isdecimal():
            raise PyramidError(
                f"{quote(number)} is not a deal's number. Type one such as 7, or none for any deal."
            )
        self.new_game(number or None, Rules(**settings))

    def _help(self, activity: Activity) -> None:
        self._shelf.attempt.help()
        self._begin(activity)

    def _need_moves(self) -> None:
        if outcome := self.game.outcome:
            raise PyramidError(f"The game is over. {outcome.reason}")

    def _hint(self) -> None:
        self._need_moves()
        if isinstance(self._activity, HintPanel):
            self._activity.reveal()
            self._refresh()
        else:
            self._help(HintPanel(self.game.position, self.game.play))

    def _ask_solver(self, *, show: bool) -> None:
        self._need_moves()
        solution = solve(self.game)
        if solution.winnable:
            playback = SolutionPlayback(self.game, solution)
            offer = Button("solution", "Show the solution", lambda: self._begin(playback))
            self._help(playback if show else verdict_note(solution, offer))
        else:
            way_on = self._review_button() if self.game.moves else Button("new", "New game", self.new_game)
            self._help(verdict_note(solution, way_on))

    def _play(self, move: Move) -> None:
        game = self.game
        if self.guard and move in game.legal_moves:
            from ..coach import warning  # the board starts faster without the coach

            if words := warning(game.position, move):
                self._serial += 1  # clicks that are on their way must not sweep the warning aside
                self._help(warning_note(move, words, game.play, lambda: self._begin(None)))
                raise PyramidError("That move is not played yet: read the warning first.")
        game.play(move)

    def _review_button(self, *, primary: bool = False) -> Button:
        return Button("review", "Review the game", self._review, primary)

    def _review(self) -> None:
        self._begin(ReviewPanel(self.game, self._rewind))

    def _ending(self) -> Panel | None:
        if not (outcome := self.game.outcome):
            return None
        won = outcome.status is Status.WON
        buttons = [Button("new", "New game", self.new_game, primary=won)]
        if self.game.moves:
            buttons.insert(won, self._review_button(primary=not won))
            buttons.append(Button("again", "Play it again", self._rewind))
        return Panel(
            "You won!" if won else "No moves left",
            outcome.reason + (f" It took {counted(len(self.game.moves), 'move')}." if won else ""),
            tone="good" if won else "bad",
            buttons=buttons if self.controls and not self.read_only else (),
            closable=False,
        )

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "Pyramid", 1)


def _new_game(deal: _Start, rules: Rules | str | None, *, winnable: bool) -> Game:
    if deal is None and winnable:
        deal = winnable_deal("medium" if rules is None else rules)
    return Game(deal, rules)
