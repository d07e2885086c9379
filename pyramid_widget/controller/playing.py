"""The mode in which a board's own game is played, with the coach and the solver at hand."""

from functools import partial
from typing import TYPE_CHECKING

from ..drawing.marks import MARK_COLOURS
from ..drawing.markup import Html
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.position import Position, Status
from ..language import _, number
from ..solver import Solution, short_solution, solve
from .actions import Tools
from .dealing import next_level
from .glance import glance
from .mode import Mode
from .notes import Note, nudge_panel, verdict_panel, warning_panel, why_of
from .playback import Autoplay, WinningLine
from .snapshot import Button, Heading, Panel, Panels, Timer

if TYPE_CHECKING:
    from ..coach import Hint
    from ..drawing.explanation import Explanation
    from ..lessons import Puzzle
    from .board import Board

#: Seconds of quiet after a move before the board looks whether the game is lost, so that no click waits.
PAUSE = 0.6


class Playing(Mode):
    """It lasts as long as its game is the board's, and waits while another mode has the table."""

    has_tabs = True
    challenge: Challenge | None = None

    def __init__(self, board: "Board", game: Game, puzzle: "Puzzle | None" = None) -> None:
        super().__init__(board)
        self._board, self._game, self._puzzle = board, game, puzzle
        self.lays_out_piles = bool(puzzle)
        self.autoplay: Autoplay | None = None
        #: What a review said. It stays for the rest of the retry.
        self.reminder: Note | None = None
        #: Why the game is lost, once the player can know that; and the shortest win, once it is won.
        self.lost: Explanation | None = None
        self._best: Solution | None = None
        self._next_level: int | None = None
        self._dismissed = False
        #: The position that was last looked at in a pause.
        self._looked_at: Position | None = game.position if game.legal_moves and not game.moves else None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def status(self) -> Status:
        return self.game.status

    def heading(self) -> Heading:
        subtitle = " · ".join(filter(None, [self.game.rules.title, self._aim()]))
        score = number(self.game.score) if self._board.show_score else None
        return Heading((self._puzzle or self.game).title, subtitle, score)

    def _aim(self) -> str:
        return _("Level {number}", number=level) if (level := self._board.level) else ""

    def greeting(self) -> str:
        deal, rules = self.heading().title, self.game.rules.title
        return _("{deal}, {rules}. Remove pairs that total 13.", deal=deal, rules=rules)

    def glance(self) -> Html:
        """The table of sums stays until the player has shown that they can make a pair."""
        paired = any(move.kind == "pair" for move in self.game.moves)
        return glance(self.position, hints=self._board.hints) if paired else Html()

    def play(self, move: Move) -> None:
        board, game = self._board, self.game
        if board.guard and board.hints:
            from ..coach import warning  # the board starts faster without the coach

            if caution := warning(game.position, move):
                board.refuse_late_clicks()  # they must not sweep the warning aside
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
        if self.status is not Status.PLAYING:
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
        self.lost, self._dismissed = None, False

    def close(self, panel: Panel | None) -> None:
        if self.note or self.autoplay:
            self.note = self.autoplay = None
        elif self._ending():
            self._dismissed = True
        else:
            self.reminder = None

    def panels(self) -> Panels:
        note = self.note or (self.autoplay.panel if self.autoplay else None)
        reminder = self.reminder() if self.reminder else None
        return Panels(note(), None, reminder) if note else Panels(None, self._ending(), reminder)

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
        self.help(lambda: verdict_panel(solution, self._ways_on()))
        if solution.winnable is False:
            self._board.history.declare_lost()

    # The end, and a game that is lost before its end.

    def timer(self) -> Timer | None:
        status = self.game.status
        has_news = self._tells_lost() if status is Status.PLAYING else status is Status.WON and not self._best
        quiet = not (self.note or self.autoplay) and self._looked_at is not self.game.position
        return Timer(PAUSE, self._look) if has_news and quiet else None

    def _tells_lost(self) -> bool:
        board = self._board
        return board.tell_lost and board.hints and board.controls and not (board.read_only or self._dismissed)

    def _look(self) -> None:
        game = self.game
        self._looked_at = game.position
        if game.status is Status.WON:
            self._best = short_solution(game.positions[0])
            self._next_level = next_level(self._board.history, game)
            return
        from ..coach import proved_lost  # the board starts faster without the coach

        self.lost = proved_lost(game)
        if self.lost:
            self._board.history.declare_lost()

    def _ways_on(self) -> list[Button]:
        board, game = self._board, self.game
        if board.read_only or not board.controls:
            return []
        reviewable = bool(game.moves) and (board.hints or not game.legal_moves)
        first = reviewable and game.status is not Status.WON
        review = Button("review", _("Review"), board.review, primary=first)
        return [review] * reviewable + [Button("new", _("New game"), board.new_game, not first, once=True)]

    def _ending(self) -> Panel | None:
        if outcome := self.game.outcome:
            return self._game_over(outcome)
        return self._lost_notice(self.lost) if self.lost and self._tells_lost() else None

    def _figures(self) -> list[tuple[str, str]]:
        score = [(_("Score"), number(self.game.score))] if self._board.show_score else []
        return [*score, (_("Moves"), number(len(self.game.moves)))]

    def _game_over(self, outcome: Outcome) -> Panel:
        game, best, ways = self.game, self._best, self._ways_on()
        figures = self._figures()
        buttons = [Button("again", _("Play it again"), self._board.rewind)] if ways and game.moves else []
        if won := outcome.status is Status.WON:
            name = _("Shortest win") if not best or best.shortest else _("Shortest found")
            figures.append((name, number(min(len(best.moves), len(game.moves))) if best else "…"))
            if ways and (level := self._next_level) and not self._board.history.present.helped:
                harder = partial(self._board.new_game, level=level)
                buttons.insert(
                    0, Button("harder", _("Try level {number}", number=level), harder, True, once=True)
                )
        return Panel(
            _("You won!") if won else _("No moves left"),
            outcome.reason,
            figures=figures,
            tone="good" if won else "bad",
            buttons=buttons,
            footer=ways,
            closable=False,
        )

    def _lost_notice(self, lost: "Explanation") -> Panel:
        from ..drawing.explanation import explain  # loaded with the coach

        notice = Panel(
            lost.headline,
            _("You can play on for points."),
            why=why_of(lost),
            footer=self._ways_on(),
            folded=MARK_COLOURS,
        )
        # Its reason is about the position that was looked at, so it waits for the next look after a move.
        if self._looked_at is self.game.position:
            notice.marks, notice.arrows = lost.marks, lost.arrows
        notice.text = f"{explain(*lost.facts[1:]).headline}. {notice.text}"
        return notice
