"""The mode in which a board's own game is played, with the coach and the solver at hand."""

from functools import partial
from typing import TYPE_CHECKING

from ..drawing.markup import Html
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..language import _, number
from ..solver import Solution, short_solution, solve
from .actions import Tools
from .endings import ChallengeEnding, Ending
from .glance import glance
from .mode import Mode
from .notes import Note, nudge_panel, verdict_panel, warning_panel
from .playback import Autoplay, WinningLine
from .snapshot import Button, Heading, Panel, Panels, Timer

if TYPE_CHECKING:
    from ..coach import Hint
    from ..lessons import Puzzle
    from .board import Board


class Playing(Mode):
    """It lasts as long as its game is the board's, and waits while another mode has the table."""

    has_tabs = True

    def __init__(
        self, board: "Board", game: Game, challenge: Challenge | None = None, puzzle: "Puzzle | None" = None
    ) -> None:
        super().__init__(board)
        self._board, self._game, self._puzzle, self.challenge = board, game, puzzle, challenge
        self.lays_out_piles = bool(puzzle)
        self.ending = ChallengeEnding(board, game, challenge) if challenge else Ending(board, game)
        self.autoplay: Autoplay | None = None
        #: What a review said. It stays for the rest of the retry.
        self.reminder: Note | None = None

    @property
    def game(self) -> Game:
        return self._game

    def heading(self) -> Heading:
        subtitle = " · ".join(filter(None, [self.game.rules.title, self.ending.subtitle()]))
        score = number(self.game.score) if self._board.show_score else None
        return Heading((self._puzzle or self.game).title, subtitle, score)

    def greeting(self) -> str:
        deal, rules = self.heading().title, self.game.rules.title
        words = _("{deal}, {rules}. Remove pairs that total 13.", deal=deal, rules=rules)
        return f"{words} {self.challenge.title}." if self.challenge else words

    def glance(self) -> Html:
        """The table of sums stays until the player has shown that they can make a pair."""
        paired = any(move.kind == "pair" for move in self.game.moves)
        return glance(self.position, hints=self._board.hints) if paired else Html()

    def refusal(self) -> str:
        met = self.challenge and self.ending.status is Status.WON
        return _("The challenge is met. Start a new game.") if met else ""

    def play(self, move: Move) -> None:
        board, game = self._board, self.game
        if board.guard and board.hints and not self.challenge:  # the guard judges by the win
            from ..coach import warning  # the board starts faster without the coach

            if caution := warning(game.position, move):
                board.screen.refuse_late_clicks()  # they must not sweep the warning aside
                self.help(partial(warning_panel, caution, move, partial(self.tell, None), self.make))
                raise PyramidError(_("That move is not played yet: read the warning first."))
        self.make(move)

    def make(self, move: Move) -> None:
        """The player's move, once no warning holds it back."""
        self.game.play(move)

    def tools(self) -> Tools:
        spoilers: Tools = {
            "hint": self.hint,
            "nudge": self._nudge,
            "check": self._check,
            "solution": self._solve,
        }
        if self.ending.status is not Status.PLAYING:
            spoilers = dict.fromkeys(spoilers)
        return super().tools() | (spoilers if self._board.hints else {})

    def moved(self) -> None:
        super().moved()
        if self.autoplay and not self.autoplay.goes_on():
            self.autoplay = None
        if self.game.outcome:
            self.reminder = None

    def taken_back(self) -> None:
        """The game has lost some of its moves, and may be winnable again."""
        self.ending.lost, self.ending.dismissed = None, False

    def close(self, panel: Panel | None) -> None:
        if self.note or self.autoplay:
            self.note = self.autoplay = None
        elif self.ending.panel():
            self.ending.dismissed = True
        else:
            self.reminder = None

    def panels(self) -> Panels:
        note = self.note or (self.autoplay.panel if self.autoplay else None)
        ending = None if note else self.ending.panel()
        reminder = self.reminder() if self.reminder else None if ending else self.ending.progress()
        return Panels(note() if note else None, ending, reminder)

    def timer(self) -> Timer | None:
        return None if self.note or self.autoplay else self.ending.timer()

    # Asking for help.

    def tell(self, note: Note | None) -> None:
        self.autoplay = None
        super().tell(note)

    def watch(self, autoplay: Autoplay) -> None:
        self._board.helped()
        self.tell(None)
        self.autoplay = autoplay

    def show_hint(self, hint: "Hint") -> None:
        super().show_hint(hint)
        if hint.lost:
            self._board.history.declare_lost()

    def show_solution(self, solution: Solution) -> None:
        if not solution.winnable:
            self._show_verdict(solution)
        elif solution.moves:
            self.watch(WinningLine(self.game, solution))

    def _nudge(self) -> None:
        from ..coach import hint  # the board starts faster without the coach

        if (found := hint(self)).lost:
            self.show_hint(found)
        else:
            self.help(partial(nudge_panel, found, partial(self.show_hint, found)))

    def _check(self) -> None:
        self._show_verdict(solve(self))

    def _solve(self) -> None:
        self.show_solution(short_solution(self))

    def _show_verdict(self, solution: Solution) -> None:
        if solution.winnable:
            self.help(
                lambda: verdict_panel(solution, [Button("solution", _("Show the solution"), self._solve)])
            )
            return
        self.help(lambda: verdict_panel(solution, self.ending.ways_on()))
        if solution.winnable is False:
            self._board.history.declare_lost()
