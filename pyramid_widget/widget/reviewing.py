"""A game's review on the board: a timeline to step along. The game itself stays as it ended."""

from collections.abc import Callable

from ..engine.game import Game
from ..engine.position import Position
from .advice import marks_on, move_marks, with_tip
from .panel import Activity, Button, Panel

_LETTERS = {True: "w", False: "l", None: "u"}
_WORDS = {True: "could be won", False: "could not be won", None: "is too hard to judge"}


class ReviewPanel(Activity):
    """Opens just before the turning point. `retry(count)` resumes the game after so many moves."""

    def __init__(self, game: Game, retry: Callable[[int], None]) -> None:
        from ..coach import review  # the board starts faster without the coach

        self._review, self._retry = review(game), retry
        self._positions, self._moves = game.positions, game.moves
        self._at = self._review.turning_point or 0

    def past(self) -> tuple[Position, int]:
        return self._positions[self._at], self._at

    def seek(self, index: int) -> None:
        self._at = min(max(index, 0), len(self._moves))

    def _marks(self) -> dict[str, str]:
        review, position = self._review, self._positions[self._at]
        if self._at == review.turning_point:
            better = move_marks(review.better_move, "green") if review.better_move else {}
            return move_marks(self._moves[self._at], "red") | better
        if self._at == 0 and review.winnable[0] is False:
            return marks_on(review.cards, position, "red")
        return move_marks(self._moves[self._at]) if self._at < len(self._moves) else {}

    def panel(self) -> Panel:
        review, at, last = self._review, self._at, len(self._moves)
        if at == last:
            here = "The end of the game."
        else:
            here = f"Before move {at + 1} of {last} the game {_WORDS[review.winnable[at]]}. "
            here += f"Played: {self._moves[at].label}."
            if at == review.turning_point and review.better_move:
                here += f" In green: {review.better_move.label}."
        buttons = [
            Button("earlier", "Earlier", lambda: self.seek(at - 1), enabled=at > 0),
            Button("later", "Later", lambda: self.seek(at + 1), enabled=at < last),
        ]
        if (turn := review.turning_point) is not None:
            buttons.append(Button("turn", "Turning point", lambda: self.seek(turn), enabled=at != turn))
        playable = bool(self._positions[at].legal_moves)
        buttons.append(Button("retry", "Try again from here", lambda: self._retry(at), True, playable))
        return Panel(
            f"Review: {review.verdict}",
            with_tip(review.summary, review.tip),
            note="The timeline looks at the face-down cards.",
            buttons=buttons,
            marks=self._marks(),
            timeline={"verdicts": "".join(_LETTERS[w] for w in review.winnable), "at": at, "label": here},
        )
