"""The mode in which a game's review is on the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from time import monotonic

from ...analysis.facts.games import RanOut
from ...coach import Decision, Grade, Review, Verdict
from ...coach.reviewing.decisions import Grading, answer_to, better_moves, marked, puts_choice_off
from ...coach.reviewing.pictures import chart_of, notes_on_moves
from ...coach.reviewing.pieces import Pieces
from ...coach.reviewing.reviews import grading_of, review_in_pieces
from ...drawing.chance_chart import chart_key
from ...drawing.timeline import Note
from ...engine.game import Game
from ...engine.moves import Move
from ...language import _
from ...solver import DEFAULT_BUDGET
from ...wording.of_moves import outlook
from ..panels import review as panels
from ..snapshot import Button, Chart, Panel, PanelMaker, Panels, Timer
from .mode import Mode
from .replaying import Replaying
from .sequel import WatchingSequel

#: One tick begins no new piece of work after so many seconds.
_SECONDS_A_TICK = 0.05
#: The positions to look at for the shortest win or the best score, which are not worth a wait.
_BEST_PLAY_BUDGET = 20_000
#: The positions that any other search may look at, unless the player asks for more. A click waits for it.
_QUICK_BUDGET = 40_000


class Reviewing(Replaying):
    """A game's review. It opens on a summary at the last move, and steps from one marked move to the next.

    Given no `review`, it makes one in small pieces, and shows what it has so far.
    `retry(move_count, reminder)` plays the game again from after so many moves.
    """

    def __init__(
        self, playing: Mode, review: Review | None, retry: Callable[[int, PanelMaker | None], None]
    ) -> None:
        super().__init__(playing, len(playing.game.moves))
        self._retry = retry
        self._review = review
        self._grading = grading_of(review) if review else Grading(self.game, charted=True)
        #: The work that is still to do; None once it is done.
        self._work = None if review else self._work_to_do(self.game.copy(), _QUICK_BUDGET)
        #: The marked moves whose answers are on show, by index, each with the move that the player found.
        self._answered: dict[int, Move | None] = {}
        #: What is said of the player's last try at this position, if it was no better.
        self._reply: Callable[[], str] | None = None

    def seek(self, move_count: int) -> None:
        """Show the position after so many moves. The review stays open, even at the last one."""
        self._move_count = max(0, min(move_count, len(self.game.moves)))
        self._reply = None

    def why_locked(self) -> str:
        if self._question():
            return ""
        return _("This is a review. Close it, or try again from here, to play.")

    def play(self, move: Move) -> None:
        """Take the move as the player's try at a better one, which the coach's always is. The game stays."""
        played = self.game.moves[self._move_count]
        better = better_moves(self.position, played)
        has_other_answer = any(other.kind != "king" for other in better)
        is_spare_king = move.kind == "king" and move not in answer_to(self.position, played).line
        if move not in better:
            self._reply = lambda: _("That is not much better. Try another.")
        elif is_spare_king and has_other_answer and puts_choice_off(self.position, played, move):
            self._reply = lambda: _("That does no harm, but the choice is still to make. Try another.")
        else:
            self._answered[self._move_count] = move

    def move_notes(self) -> Mapping[int, str]:
        return {index: note.words for index, note in self._notes().items()}

    def panels(self) -> Panels:
        here = self._move_count
        last = len(self.game.moves)
        main, *others = self._next_steps()
        earlier = Button(
            "earlier", _("Earlier"), partial(self.seek, here - 1), enabled=here > 0, icon="step-back"
        )
        later = Button("later", _("Later"), partial(self.seek, here + 1), enabled=here < last, icon="step")
        panel = replace(
            self._words(),
            buttons=others,
            chart=self._chart() if last and not self.game.challenge else None,
            timer=Timer(0, self._work_for_a_tick) if self._work else None,
            footer=[earlier, replace(main, key="main", primary=True, once=True), later],
        )
        return Panels(panel)

    # The work.

    def finish(self) -> None:
        """Do the rest of the review's work at once, for a picture that gets no ticks."""
        while self._work:
            self._work_for_a_tick()

    def _work_to_do(self, game: Game, budget: int) -> Pieces[None]:
        """Grade the moves, look at the game with its cards face up, and find the marked moves' reasons."""
        while not self._grading.is_done:
            self._grading.work()
            yield
        self._review = yield from review_in_pieces(game, self._grading, budget, _BEST_PLAY_BUDGET)
        for decision in marked(self._grading.decisions):
            yield
            _facts = decision.facts  # it keeps them, so that "Show me" need not wait

    def _search_longer(self) -> None:
        self._review = None
        self._work = self._work_to_do(self.game.copy(), DEFAULT_BUDGET)

    def _work_for_a_tick(self) -> None:
        end = monotonic() + _SECONDS_A_TICK
        for _piece in self._work or ():
            if monotonic() >= end:
                return
        self._work = None

    # What is on show.

    def _decision_here(self) -> Decision | None:
        return next((each for each in self._grading.decisions if each.index == self._move_count), None)

    def _question(self) -> Decision | None:
        """Return the marked move at this position, while the player is still looking for a better one."""
        decision = self._decision_here()
        if decision and decision.grade is not Grade.GOOD and decision.index not in self._answered:
            return decision
        return None

    def _notes(self) -> dict[int, Note]:
        if self._review is None:
            return notes_on_moves(self._grading.decisions)
        return notes_on_moves(self._grading.decisions, self._review.turning_point, self._review.verdict)

    def _chart(self) -> Chart:
        notes, odds = self._notes(), self._grading.odds
        return Chart(
            len(self.game.moves),
            chart_of(self.game, self._grading, notes),
            chart_key(),
            outlook(odds[self._move_count]) if self._move_count < len(odds) else "",
            {index: note.kind for index, note in notes.items()},
        )

    def _words(self) -> Panel:
        """Return the panel for the position on the table, without its buttons and its chart."""
        here, review = self._move_count, self._review
        decision, question = self._decision_here(), self._question()
        if question:
            return panels.question_panel(question, self._reply() if self._reply else "")
        if decision and here in self._answered:
            return panels.answer_panel(decision, self._answered[here], review)
        if review and here in _face_up_stops(review):
            return panels.face_up_panel(review, self.game.positions[0])
        if here == len(self.game.moves):
            return panels.summary_panel(self.game, self._grading, review)
        return panels.unmarked_move_panel(here, self.game.moves[here], decision)

    def _next_steps(self) -> list[Button]:
        """Return what the player can do from this position, the most obvious step first."""
        here, review = self._move_count, self._review
        if self._question():
            return [Button("answer", _("Show me"), partial(self._answered.setdefault, here, None))]
        is_summary = here == len(self.game.moves)
        stops = sorted({*(each.index for each in marked(self._grading.decisions)), *_face_up_stops(review)})
        ahead = [stop for stop in stops if stop > here or (is_summary and stop < here)]
        steps = [self._go_to(ahead[0])] if ahead else []
        if review is None:
            return steps or [Button("wait", _("Reviewing…"), lambda: None, enabled=False)]

        if not is_summary and review.winnable[here] is not False:
            steps.append(Button("retry", _("Try again from here"), partial(self._try_again, here), once=True))
        elif not steps and review.turning_point is not None:
            label = _("Retry move {number}", number=review.turning_point + 1)
            steps.append(Button("retry", label, partial(self._try_again, review.turning_point)))
        if not steps:
            steps.append(Button("back", _("Back to the game"), partial(self.close, None)))
        if is_summary and RanOut(_QUICK_BUDGET) in review.facts:
            steps.append(Button("longer", _("Search longer"), self._search_longer, once=True))
        if here == review.turning_point:
            sequel = partial(self._show_sequel, review)
            steps.append(Button("sequel", _("What happens then?"), sequel))
        return steps

    def _go_to(self, index: int) -> Button:
        return Button("go", _("Go to move {number}", number=index + 1), partial(self.seek, index))

    def _show_sequel(self, review: Review) -> None:
        """Play out the best that could follow the losing move."""
        self.host.enter(WatchingSequel(self, review))

    def _try_again(self, move_count: int) -> None:
        """Play on from after so many moves, with a reminder of the next one that went wrong."""
        review, game = self._review, self.game
        faults = [decision for decision in marked(self._grading.decisions) if decision.index >= move_count]
        reminder = None
        if faults:
            reminder = partial(panels.reminder_of_decision, faults[0], review, game)
        elif review and review.turning_point is not None:
            reminder = partial(
                panels.reminder_of_turning_point, review, game.positions[review.turning_point], game
            )
        self._retry(move_count, reminder)


def _face_up_stops(review: Review | None) -> list[int]:
    """Return the move at which a review has something to show with the cards face up, if there is one."""
    if review and review.verdict is Verdict.LOST_FROM_THE_START:
        return [0]
    return [review.turning_point] if review and review.turning_point is not None else []
