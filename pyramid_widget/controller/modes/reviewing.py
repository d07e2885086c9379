"""The mode in which a game's review is on the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from time import monotonic

from ...analysis.facts.games import KeepsTheWin
from ...coach import Review, Verdict, chance
from ...coach.reviews import with_better_move
from ...drawing.explanation import explain
from ...drawing.markup import Html
from ...engine.game import Game
from ...engine.moves import Move
from ...language import _
from ..panels.advice import Shapes, shapes_of, shapes_of_move, solver_can_peek, why_html
from ..snapshot import Button, Chart, Panel, PanelMaker, Panels, Timer
from .mode import Mode
from .replaying import Replaying
from .sequel import WatchingSequel

#: The chart has about so many points.
_CHART_POINTS = 24
#: One tick works on the chart for so many seconds.
_SECONDS_A_TICK = 0.05
_NO_SHAPES = Shapes(marks={}, arrows=())


class Reviewing(Replaying):
    """A game's review. It opens at the move that lost, and asks the player for a better one.

    `retry(move_count, reminder)` plays the game again from after so many moves.
    """

    def __init__(
        self, playing: Mode, review: Review, retry: Callable[[int, PanelMaker | None], None]
    ) -> None:
        last = len(playing.game.moves)
        if review.verdict is Verdict.LOST_FROM_THE_START:
            opens_at = 0
        elif review.turning_point is None:
            opens_at = last
        else:
            opens_at = review.turning_point
        super().__init__(playing, opens_at)
        self._review = review
        self._retry = retry
        points = _chart_points(last, review.turning_point)
        #: The chance in percent after each of those numbers of moves; None until it is known.
        self._chances: dict[int, int | None] = dict.fromkeys(points)
        self._points_to_do = points if last else []
        #: Whether the player is still looking for a better move, and whether they have tried one.
        self._is_looking = review.verdict is Verdict.MISTAKE
        self._has_tried = False

    def seek(self, move_count: int) -> None:
        """Show the position after so many moves. The review stays open, even at the last one."""
        self._move_count = max(0, min(move_count, len(self.game.moves)))

    def why_locked(self) -> str:
        if self._asks_for_a_move():
            return ""
        return _("This is a review. Close it, or try again from here, to play.")

    def play(self, move: Move) -> None:
        """Take the move as the player's try at a better one. The game does not change."""
        self._has_tried = True
        with_their_move = with_better_move(self._review, move)
        if with_their_move is not None:
            self._review = with_their_move
            self._is_looking = False

    def move_notes(self) -> Mapping[int, str]:
        review = self._review
        if review.turning_point is None:
            return {}
        return {review.turning_point: review.verdict.label}

    def panels(self) -> Panels:
        review = self._review
        here = self._move_count
        last = len(self.game.moves)
        if here == review.turning_point:
            text, shapes = self._about_the_turning_point()
            buttons = [Button("sequel", _("What happens then?"), self._show_sequel)]
        else:
            text, shapes = self._about_another_position()
            buttons = []
        chart = Chart(list(self._chances), list(self._chances.values()), review.turning_point)
        panel = Panel(
            review.headline,
            text,
            why=Html() if self._is_looking else why_html(review, review.tip, self._peek_note()),
            folded=() if review.turning_point is None else ("blue",),
            buttons=buttons,
            chart=chart if last else None,
            timer=Timer(0, self._work_on_the_chart) if self._points_to_do else None,
            footer=[
                Button(
                    "earlier", _("Earlier"), partial(self.seek, here - 1), enabled=here > 0, icon="step-back"
                ),
                self._main_button(),
                Button("later", _("Later"), partial(self.seek, here + 1), enabled=here < last, icon="step"),
            ],
            **shapes,
        )
        return Panels(panel)

    def _peek_note(self) -> str:
        """Return a note that the verdict uses the face-down cards, or "" if there were none."""
        if solver_can_peek(self.game.positions[0]):
            return _("The verdict looks at the face-down cards. The chart uses only what you could see.")
        return ""

    def _work_on_the_chart(self) -> None:
        """Work out the chance of winning at as many of the chart's points as one tick has time for."""
        end = monotonic() + _SECONDS_A_TICK
        while self._points_to_do and monotonic() < end:
            move_count = self._points_to_do.pop(0)
            share = chance(self.game.positions[move_count])
            self._chances[move_count] = None if share is None else round(100 * share)

    def _asks_for_a_move(self) -> bool:
        return self._is_looking and self._move_count == self._review.turning_point

    def _show_sequel(self) -> None:
        """Play out the best that could follow the losing move."""
        self.host.enter(WatchingSequel(self, self._review))

    def _show_the_better_move(self) -> None:
        self._is_looking = False
        self._has_tried = False

    def _about_the_turning_point(self) -> tuple[str, Shapes]:
        review = self._review
        if self._is_looking:
            losing_move = shapes_of(explain(review.facts[0]))
            if self._has_tried:
                return _("That does not win either. Try another."), losing_move
            return _("Your move is in red. Find a better one on the table."), losing_move
        if self._has_tried:
            return " ".join([_("Yes!"), _better_line_text(review)]), shapes_of(review)
        return _better_line_text(review), shapes_of(review)

    def _about_another_position(self) -> tuple[str, Shapes]:
        review = self._review
        here = self._move_count
        moves = self.game.moves
        if here == 0 and review.verdict is Verdict.LOST_FROM_THE_START:
            return _("No move of yours was to blame."), shapes_of(review)
        if not moves:
            return "", _NO_SHAPES
        if here == len(moves):
            return _("Choose a move to see its position."), _NO_SHAPES
        sentences = [_("Your next move: {move}.", move=moves[here].label)]
        if review.winnable[here] is True:
            sentences.append(_("The game could be won."))
        elif review.winnable[here] is False:
            sentences.append(_("The game was lost by now."))
        return " ".join(sentences), shapes_of_move(moves[here], "gold")

    def _main_button(self) -> Button:
        turning_point = self._review.turning_point
        is_lost_here = self._review.winnable[self._move_count] is False
        if self._asks_for_a_move():
            return Button("main", _("Show me"), self._show_the_better_move, once=True)
        if is_lost_here and turning_point is not None:
            label = _("Go to move {number}", number=turning_point + 1)
            return Button("main", label, partial(self.seek, turning_point), primary=True, once=True)
        if is_lost_here or self._move_count == len(self.game.moves):
            return Button("main", _("Back to the game"), partial(self.close, None), primary=True, once=True)
        return Button("main", _("Try again from here"), self._try_again, primary=True, once=True)

    def _try_again(self) -> None:
        reminder = None
        if self._review.turning_point is not None:
            reminder = partial(_reminder_panel, self._review, self.game.copy(), self.game)
        self._retry(self._move_count, reminder)


def _chart_points(last: int, turning_point: int | None) -> list[int]:
    """Return after how many moves the chart has a point: evenly spaced, and around the losing move."""
    points = {*range(0, last, last // _CHART_POINTS + 1), last}
    if turning_point is not None:
        points |= {turning_point, turning_point + 1}
    return sorted(points)


def _reminder_panel(review: Review, reviewed: Game, retried: Game) -> Panel:
    """Return the panel that repeats a review's verdict while the game is tried again.

    In the position where the game was lost, it also shows the better move.
    """
    panel = Panel(_("Last time"), headline=review.headline, why=why_html(review, review.tip))
    if review.turning_point is not None and retried.position == reviewed.positions[review.turning_point]:
        return replace(panel, text=_better_line_text(review), folded=("blue",), **shapes_of(review))
    return panel


def _better_line_text(review: Review) -> str:
    return explain(KeepsTheWin(review.better_line)).reason if review.better_line else ""
