"""A game's review on the board. The game itself stays as it ended."""

from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any

from ..coach import Review, Verdict, chance
from ..drawing.explanation import explain
from ..engine.game import Game
from ..engine.moves import Move
from ..solver import solve
from ..wording.grammar import capital, doing
from .advice import drawing_of, drawing_of_moves, why_of
from .panel import Activity, Button, Chart, Note, Panel

#: The chart has about so many points, and a tick works on them for so many seconds.
_POINTS, _SLICE = 24, 0.05
_PEEKS = "The verdict looks at the face-down cards. The chart uses only what you could see."
_STANDING = {True: "The game could be won.", False: "The game was lost by now.", None: ""}


class ReviewPanel(Activity):
    """`at()` is how many moves led to the position on show, and `seek` changes that.

    `retry(count, advice)` resumes the game after so many moves, with that advice in the panel.
    """

    looks_back = True

    def __init__(
        self,
        game: Game,
        review: Review,
        at: Callable[[], int],
        seek: Callable[[int], None],
        retry: Callable[[int, Activity | None], None],
    ) -> None:
        self._review, self._at, self._seek, self._retry = review, at, seek, retry
        self._game, self._positions, self._moves = game, game.positions, game.moves
        last, turn = len(self._moves), review.turning_point
        steps = {*range(0, last, last // _POINTS + 1), last, *(() if turn is None else (turn, turn + 1))}
        self._chances: dict[int, int | None] = dict.fromkeys(sorted(steps))
        self._todo = sorted(steps, reverse=True)
        #: Whether the player is still looking for a better move, and the last one tried.
        self._looking = review.verdict is Verdict.MISTAKE
        self._tried: Move | None = None

    def opening(self) -> int | None:
        """The position to show first; None for the present one."""
        review = self._review
        at = 0 if review.verdict is Verdict.LOST_FROM_THE_START else review.turning_point
        return at if self._moves else None

    def tick(self) -> None:
        end = monotonic() + _SLICE
        while self._todo and monotonic() < end:
            step = self._todo.pop()
            share = chance(self._positions[step])
            self._chances[step] = None if share is None else round(100 * share)

    def notes(self) -> Mapping[int, str]:
        turn = self._review.turning_point
        return {} if turn is None else {turn: str(self._review.verdict)}

    def guesser(self) -> Callable[[Move], None] | None:
        return self._guess if self._looking and self._at() == self._review.turning_point else None

    def _guess(self, move: Move) -> None:
        self._tried = move
        self._looking = not solve(self._positions[self._at()].after(move))

    def _tell(self) -> None:
        self._looking, self._tried = False, None

    def panel(self) -> Panel:
        review, at = self._review, self._at()
        chart = Chart(list(self._chances), list(self._chances.values()), review.turning_point)
        here = self._at_the_turn() if at == review.turning_point else self._elsewhere(at)
        return Panel(
            review.headline,
            why="" if self._looking else why_of(review, review.tip, _PEEKS),
            folded=() if review.turning_point is None else ("blue",),
            chart=chart if self._moves else None,
            delay=0 if self._todo and self._moves else None,
            footer=[
                Button("earlier", "Earlier", lambda: self._seek(at - 1), enabled=at > 0, icon="step-back"),
                self._main_button(at),
                Button(
                    "later", "Later", lambda: self._seek(at + 1), False, at < len(self._moves), icon="step"
                ),
            ],
            **here,
        )

    def _at_the_turn(self) -> dict[str, Any]:
        review, tried = self._review, self._tried
        if self._looking:
            words = f"{capital(doing(tried))} does not win either. Try another." if tried else ""
            played = explain(review.facts[0])
            return {
                "text": words or "Your move is in red. Find a better one on the table.",
                **drawing_of(played),
            }
        words = f"Yes! {capital(doing(tried))} keeps the win." if tried else self._better()
        if tried and tried not in review.better_line:
            return {"text": words, **drawing_of_moves([(self._moves[self._at()], "red"), (tried, "green")])}
        return {"text": words, **drawing_of(review)}

    def _better(self) -> str:
        move = self._review.better_move
        return f"{capital(doing(move))} keeps the win." if move else ""

    def _elsewhere(self, at: int) -> dict[str, Any]:
        review = self._review
        if at == 0 and review.verdict is Verdict.LOST_FROM_THE_START:
            return {"text": "No move of yours was to blame.", **drawing_of(review)}
        if at == len(self._moves):
            return {"text": "Choose a move to see its position." if self._moves else ""}
        words = f"Next you played {self._moves[at].label}. {_STANDING[review.winnable[at]]}"
        return {"text": words, **drawing_of_moves([(self._moves[at], "gold")])}

    def _main_button(self, at: int) -> Button:
        review, turn = self._review, self._review.turning_point
        if self.guesser():
            return Button("main", "Show me", self._tell, once=True)
        if review.winnable[at] is False and turn is not None:
            return Button("main", f"Go to move {turn + 1}", lambda: self._seek(turn), True, once=True)
        winnable = review.winnable[at] is not False and bool(self._positions[at].legal_moves)
        label = "Try again from here" if review.winnable[at] is not False else "No win from here"
        return Button("main", label, lambda: self._retry(at, self._advice(at)), True, winnable, once=True)

    def _advice(self, at: int) -> Activity | None:
        review = self._review
        if review.turning_point is None:
            return None
        return Reminder(self._game, review, at == review.turning_point, self._better())


class Reminder(Note):
    """What the review said, at hand for the rest of a retry. Its shapes last for the first move."""

    def __init__(self, game: Game, review: Review, at_the_turn: bool, better: str) -> None:
        why = why_of(review, review.tip)
        self._game = game
        self._later = Panel("Last time", headline=review.headline, why=why)
        first = Panel("Last time", better, review.headline, why, folded=("blue",), **drawing_of(review))
        super().__init__(first if at_the_turn else self._later)

    def survives_move(self) -> bool:
        self._panel = self._later
        return bool(self._game.legal_moves)
