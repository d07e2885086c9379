"""The coach and the solver on the board: verdicts, the solution, the guard, the review and the ending."""

from typing import TYPE_CHECKING, Any

from ..drawing.marks import MARK_COLOURS
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import DEFAULT_BUDGET, Solution, short_solution, solve
from .actions import control
from .advice import Hinting, drawing_of, verdict_note, warning_note, why_of
from .panel import Activity, Button, Note, Panel
from .playback import SolutionPlayback
from .traits import Switch

if TYPE_CHECKING:
    from ..coach import Hint, Review
    from ..drawing.explanation import Explanation

#: Seconds of quiet after a move before the board looks whether the game is lost, so that no click waits.
_PAUSE = 0.6
#: A won game's review only looks for the shortest win, which is not worth more than a second's wait.
_WON_BUDGET = 100_000
_SPOILER: dict[str, Any] = {"shown": lambda board: board._may_hint(), "enabled": Hinting._can_ask}


class Coaching(Hinting):
    guard = Switch(False, help="Warn me before a move that loses").tag(sync=True, option=True)
    tell_lost = Switch(True, help="Tell me when the game is lost").tag(sync=True, option=True)

    def __init__(self, game: Game, /, **traits: Any) -> None:
        #: The position that was last looked at in a pause, and what is known of the game.
        self._looked_at: Position | None = None
        self._lost: Explanation | None = None
        self._best: Solution | None = None
        self._dismissed = False
        super().__init__(game, **traits)

    if TYPE_CHECKING:

        def new_game(self) -> None: ...
        def _rewind(self, count: int = 0) -> None: ...

    def show(self, advice: "Hint | Solution | Review | None") -> None:
        """Put a hint, a solution or a review on the board, as its buttons would. None takes it away."""
        from ..coach import Hint, Review  # the board starts faster without the coach

        game = self.game
        if advice is None:
            self._begin(None)
        elif isinstance(advice, Hint) and advice._position.as_seen() == game.position.as_seen():
            self._show_hint(advice) if game.legal_moves else self._begin(None)
        elif isinstance(advice, Solution) and advice.position == game.position:
            self._show_solution(advice, play=True)
        elif isinstance(advice, Review) and advice._game.positions == game.positions:
            self._show_review(advice)
        elif isinstance(advice, Hint | Solution | Review):
            call = {Hint: "hint", Solution: "solve", Review: "review"}[type(advice)]
            raise PyramidError(f"That is about another position. Ask again: board.show({call}(board)).")
        else:
            raise PyramidError(f"A board shows a hint, a solution, a review or None, not {quote(advice)}.")

    def _options(self) -> list[str]:
        return [name for name in super()._options() if self.hints or name not in ("guard", "tell_lost")]

    # Asking.

    @control("nudge", "Just a nudge", "spoilers", order=10, icon="hint", **_SPOILER)
    def _nudge(self) -> None:
        self._show_hint(nudge=True)

    @control("check", "Can this still be won?", "spoilers", order=20, icon="question", **_SPOILER)
    def _check(self) -> None:
        self._need_moves()
        self._show_solution(solve(self.game), play=False)

    @control("solution", "Show the solution", "spoilers", order=30, icon="eye", **_SPOILER)
    def _solve(self) -> None:
        self._need_moves()
        self._show_solution(short_solution(self.game), play=True)

    def _show_solution(self, solution: Solution, *, play: bool) -> None:
        if not solution.winnable:
            self._help(verdict_note(solution, *self._ways_on()))
        elif not play:
            self._help(verdict_note(solution, Button("solution", "Show the solution", self._solve)))
        elif solution.moves:
            self._help(SolutionPlayback(self.game, solution))

    def _play(self, move: Move) -> None:
        game = self.game
        if self.guard and self.hints:
            from ..coach import warning

            if caution := warning(game.position, move):
                self._serial += 1  # clicks that are on their way must not sweep the warning aside
                think = Button("think", "Think again", lambda: self._begin(None), primary=True)
                anyway = Button(f"anyway {move}", "Play it anyway", lambda: game.play(move))
                self._help(warning_note(caution, [think, anyway]))
                raise PyramidError("That move is not played yet: read the warning first.")
        game.play(move)

    # The review.

    def _review(self) -> None:
        from ..coach import review

        won = self.game.status is Status.WON
        self._show_review(review(self.game, budget=_WON_BUDGET if won else DEFAULT_BUDGET))

    def _show_review(self, review: "Review") -> None:
        from .review_panel import ReviewPanel

        def at() -> int:
            return len(self.game.moves) if self._past is None else self._past

        panel = ReviewPanel(self.game, review, at, self._look_back, self._retry)
        if self.game.legal_moves and not self._lost:  # it tells whether the game can still be won
            self._helped()
        self._begin(panel, panel.opening())

    def _retry(self, count: int, advice: Activity | None) -> None:
        self._rewind(count)
        self._begin(advice)

    # The end, and a game that is lost before its end.

    def _game_replaced(self) -> None:
        self._lost, self._best, self._dismissed = None, None, False
        self._looked_at = self.game.position if self.game.legal_moves and not self.game.moves else None
        super()._game_replaced()

    def _game_moved(self, before: tuple[Move, ...]) -> None:
        if self.game.moves[: len(before)] != before:
            self._lost, self._dismissed = None, False
        super()._game_moved(before)

    def _extras(self) -> dict[str, Any]:
        due = not self._activity and self._looked_at is not self.game.position and self._has_news()
        return super()._extras() | ({"delay": _PAUSE} if due else {})

    def _has_news(self) -> bool:
        if self.game.status is Status.PLAYING:
            return self._tells_lost()
        return self.game.status is Status.WON and self._best is None

    def _tells_lost(self) -> bool:
        return self.tell_lost and self.hints and self.controls and not (self.read_only or self._dismissed)

    def _idle(self) -> None:
        game = self.game
        self._looked_at = game.position
        if game.status is Status.WON:
            self._best = self._best or short_solution(game.positions[0])
        elif self._has_news():
            from ..coach import proved_lost

            self._lost = proved_lost(game)

    def _close_ending(self) -> None:
        self._dismissed = True

    def _ways_on(self) -> list[Button]:
        if self.read_only or not self.controls:
            return []
        reviewable = bool(self.game.moves) and (self.hints or not self.game.legal_moves)
        first = reviewable and self.game.status is not Status.WON
        review = Button("review", "Review", self._review, primary=first)
        return [review] * reviewable + [Button("new", "New game", self.new_game, not first, once=True)]

    def _ending(self) -> Panel | None:
        game = self.game
        if not (outcome := game.outcome):
            return self._lost_notice(self._lost) if self._lost and self._tells_lost() else None
        won, ways = outcome.status is Status.WON, self._ways_on()
        figures = [("Score", f"{game.score:,}"), ("Moves", f"{len(game.moves):,}")]
        if won:
            best = self._best
            name = "Shortest win" if not best or best.shortest else "Shortest found"
            figures.append((name, str(min(len(best.moves), len(game.moves))) if best else "…"))
        return Panel(
            "You won!" if won else "No moves left",
            outcome.reason,
            figures=figures,
            tone="good" if won else "bad",
            buttons=[Button("again", "Play it again", self._rewind)] if ways and game.moves else (),
            footer=ways,
            closable=False,
        )

    def _lost_notice(self, lost: "Explanation") -> Panel:
        """Its reason is about the position that was looked at, so it waits for the next look after a move."""
        from ..drawing.explanation import explain  # loaded with the coach

        fresh = self._looked_at is self.game.position
        return Panel(
            lost.headline,
            f"{explain(*lost.facts[1:]).headline}. You can play on for points.",
            why=why_of(lost),
            footer=self._ways_on(),
            folded=MARK_COLOURS,
            **(drawing_of(lost) if fresh else {}),
        )


def unwinnable_note(game: Game, new_game: Button) -> Note | None:
    """What to say of a deal that was asked for by its number, if it cannot be won."""
    solution = solve(game)
    if solution.winnable is not False:
        return None
    words = f"No way of playing wins it under {game.rules.name} rules. You can still play it for points."
    return Note(Panel(f"{game.title} cannot be won", words, why=why_of(solution), footer=[new_game]))
