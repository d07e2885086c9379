"""Stepping through a lesson, with no screen. A tutorial is a view of this."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..engine.errors import PyramidError, whole_number
from ..engine.game import Game
from ..engine.moves import Move, starts_with
from ..engine.position import Position, Status
from .giveaways import (
    given_away_by_answer,
    given_away_by_hint,
    given_away_by_lost_game,
    given_away_by_step,
)
from .judge import count_in_common
from .lesson import Lesson
from .marking import Marksheet
from .step import Step
from .step_status import State, status_of_step
from .work import Event, StepPlay, Work, find_step, fitted, step_id


class LinkedStep(NamedTuple):
    """What a link says of a lesson: a step, the moves played in it, and how many more were shown."""

    step_index: int
    moves: Sequence[Move | str] = ()
    shown: int = 0
    free: bool = False


class Player:
    """A learner's way through a lesson. It judges each move made in `game`, and notes all of it in `work`.

    A step that is opened as it was left shows its verdict again, but its mark does not change.

    >>> player = Player(Lesson("Thirteen").setup("K / 6 7").ask("Clear the pyramid.", "6+7 K"))
    >>> player.game.play_all("6+7 K")
    >>> str(player.step_status.state), player.marksheet.results
    ('right', {0: True})
    """

    def __init__(self, lesson: Lesson, work: Work | None = None) -> None:
        if not lesson.steps:
            raise PyramidError("This lesson has no steps yet. Add one with say(), show() or ask().")
        self.lesson = lesson
        self.work = fitted(work or Work(), lesson.steps)
        self.marksheet = Marksheet(lesson, self.work)
        self.on_change: Callable[[], object] = lambda: None
        #: The moves in `game` that came with a link, and so are not the learner's answer.
        self._linked_moves: tuple[Move, ...] = ()
        left_at = find_step(lesson.steps, self.work.open_step) if self.work.open_step else 0
        #: Whether the step that was open last time is no longer in the lesson. The next change ends that.
        self.lost_place = left_at is None
        self._open(_step_to_go_on_from(lesson, self.marksheet) if left_at is None else left_at, afresh=False)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def play(self) -> StepPlay:
        """What has been played in the open step."""
        return self.work.plays.get(step_id(self.lesson.steps, self.index), StepPlay())

    def go(self, index: int, *, afresh: bool = True) -> None:
        """Open a step afresh, or else as it was left. Its game in free play is kept either way."""
        steps = self.lesson.steps
        index = whole_number(index, "The step", 0, len(steps) - 1)
        with self._changing():
            self.game.unobserve(self._game_changed)
            was_free = self.work.plays.get(step_id(steps, index), StepPlay()).free
            is_example = steps[index].kind != "ask" and not was_free
            self._open(index, afresh=afresh or is_example)
            self.marksheet.add_help(given_away_by_step(steps, index))

    def open_linked(self, linked: LinkedStep) -> None:
        """Open the step that a link names, with the link's moves played.

        They never count as the learner's answer. If they are right so far and new to the learner, that is
        help.
        """
        with self._changing():
            self.go(linked.step_index, afresh=False)
            left = self.play
            trial = Game(self.step.position)
            trial.replay(linked.moves)
            # A reload, or the learner's own link, brings nothing that they have not seen.
            is_new_to_learner = not starts_with(left.free_game if linked.free else left.moves, trial.moves)
            self._store_and_replay(
                StepPlay(free_game=trial.moves if linked.free else left.free_game, free=linked.free)
            )
            self._linked_moves = trial.moves
            self.game.replay(trial.moves)
            if is_new_to_learner:
                self.marksheet.add_help(range(linked.step_index, self.index))
                as_answer = (
                    status_of_step(self.step, StepPlay(trial.moves)) if linked.free else self.step_status
                )
                if as_answer.sound_moves:
                    self.marksheet.add_help([self.index])
            count = whole_number(linked.shown, "shown", 0, len(self.step_status.pending))
            self.game.play_all(self.step_status.pending[:count])

    def play_own_move(self, move: Move) -> None:
        """Play a move that the learner has clicked. It is theirs, even if a link had the same move here."""
        with self.game.lock:
            self._linked_moves = self._linked_moves[: len(self.game.moves)]
            self.game.play(move)

    def advance(self) -> None:
        """Show the next of the pending moves, if there is one."""
        with self.game.lock:
            if self.step_status.pending:
                self.game.play(self.step_status.pending[0])

    def retreat(self, count: int = 1) -> None:
        """Take back so many of the moves that were shown, or as many as there are."""
        with self._changing():
            count = min(count, len(self.step_status.shown))
            if count:
                self._store_and_replay(self.play._replace(moves=self.play.moves[:-count]))

    def retry(self) -> None:
        """Take back a wrong move. At any other time, start the step again."""
        with self._changing():
            kept = self.step_status.sound_moves if self.step_status.state is State.WRONG else ()
            self._store_and_replay(StepPlay(kept, free_game=self.play.free_game))
            if self._linked_moves:  # in a new game, so that Redo cannot play them as the learner's own
                self.game.unobserve(self._game_changed)
                self._open(self.index, afresh=False)

    def reveal(self) -> None:
        """Show the answer, if this step asks for one: its moves become pending."""
        if self.step.kind == "ask":
            with self._changing():
                self.marksheet.add(self.index, Event.SHOWN)
                self.marksheet.add_help(given_away_by_answer(self.lesson.steps, self.step))
                self._store_and_replay(StepPlay(shown=True, free_game=self.play.free_game))

    def explore(self) -> None:
        """Play on from here, unjudged, until `resume`. If this step has such a game, go back to it."""
        with self._changing():
            self._store_and_replay(
                self.play._replace(free=True, free_game=self.play.free_game or self.play.moves)
            )

    def resume(self) -> None:
        """Come back from free play to where the lesson was left."""
        with self._changing():
            play = self.play
            was_played = play.free_game != play.moves
            self._store_and_replay(play._replace(free=False, free_game=play.free_game if was_played else ()))

    def note_hint(self, position: Position, move: Move | None) -> None:
        """Count a hint in some position as help with the open step, and with all else that it gives away."""
        self.marksheet.add_help([self.index, *given_away_by_hint(self.lesson.steps, position, move)])

    def _open(self, index: int, *, afresh: bool) -> None:
        """Open a step in a new game."""
        #: One game can go on from an exercise into the next. This has its moves up to each such step.
        self._moves_before: list[tuple[Move, ...]] = [()]
        self._linked_moves = ()
        self._change_step(index, afresh=afresh)
        self.game = Game(self.step.position)
        self.game.replay(self._known_moves)
        self._advised = self.game.advised
        self.game.observe(self._game_changed)

    def _change_step(self, index: int, *, afresh: bool) -> None:
        """Make this the open step, and keep the same game."""
        self.index = index
        self.work.open_step = step_id(self.lesson.steps, index)
        if index == len(self.lesson.steps) - 1:
            self.work.reached_end = True
        self._store_play(StepPlay(free_game=self.play.free_game) if afresh else self.play)

    def _store_play(self, play: StepPlay, positions: Sequence[Position] = ()) -> None:
        """Store what has been played in the open step, and judge it. The game does not change."""
        self.step_status = status_of_step(self.step, play, positions)
        self.work.plays[step_id(self.lesson.steps, self.index)] = play
        self._known_moves = self._moves_before[-1] + (play.free_game if play.free else play.moves)

    def _store_and_replay(self, play: StepPlay) -> None:
        """Store what has been played in the open step, and replay the game to match."""
        self._store_play(play)  # first, so that `_game_changed` finds nothing new
        if self.game.moves != self._known_moves:
            self.game.replay(self._known_moves)

    def _game_changed(self, game: Game) -> None:
        if game is not self.game or game.moves == self._known_moves:
            return
        with self._changing():
            # A linked answer that is taken back can be played as one's own. A wrong one stays the link's.
            if self.step_status.state is not State.WRONG and not starts_with(game.moves, self._linked_moves):
                self._linked_moves = ()
            while not starts_with(game.moves, self._moves_before[-1]):  # undone into the step before
                self._store_play(StepPlay(free_game=self.play.free_game))
                self._moves_before.pop()
                self._change_step(self.index - 1, afresh=False)
            if game.advised != self._advised:  # Python has played a hint or a solution
                self._advised = game.advised
                first_new = count_in_common(game.moves, self._known_moves)
                for position, move in zip(game.positions[first_new:], game.moves[first_new:], strict=False):
                    self.note_hint(position, move)
            self._follow_moves()

    def _follow_moves(self) -> None:
        """Judge and mark the moves in the open step. Those past its end begin the next step or free play."""
        start = len(self._moves_before[-1])
        moves, positions = self.game.moves[start:], self.game.positions[start:]
        play, before = self.play, self.step_status
        if play.free:
            self._follow_free_play(moves)
            return
        if before.state is State.WRONG and starts_with(play.moves, moves):
            # One undo takes back the wrong move with all that was played out after it.
            self._store_and_replay(play._replace(moves=moves[: len(before.sound_moves)]))
            return
        still_shown = play.shown and (
            starts_with(self.step.moves, moves) or starts_with(moves, self.step.moves)
        )
        now = play._replace(moves=moves, shown=still_shown)
        step_status = status_of_step(self.step, now, positions)
        has_new_verdict = step_status.judged_moves not in ((), before.judged_moves)
        is_linked = starts_with(self._linked_moves, self._moves_before[-1] + step_status.judged_moves)
        if has_new_verdict and not is_linked:
            self.marksheet.add(self.index, Event.RIGHT if step_status.state is State.RIGHT else Event.WRONG)
        played_on = len(moves) > step_status.used_count
        was_settled = before.state is not State.YOUR_MOVE and starts_with(moves, play.moves)
        if (
            played_on
            and step_status.state is not State.WRONG
            and self._next_asks_from(positions[step_status.used_count])
        ):
            self._store_play(now._replace(moves=moves[: step_status.used_count]))
            self._moves_before.append(self._known_moves)
            self._change_step(self.index + 1, afresh=True)
            self._follow_moves()
        elif played_on and (was_settled or self.step.kind != "ask"):
            self._follow_free_play(moves)
        else:
            self._store_play(now, positions)

    def _follow_free_play(self, moves: tuple[Move, ...]) -> None:
        """Note a game that is not judged. To try moves on an exercise is help with it."""
        self._store_play(self.play._replace(free=True, free_game=moves))
        if not starts_with(self.play.moves, moves):
            self.marksheet.add_help([self.index])
        if self.game.status is Status.LOST:
            self.marksheet.add_help(given_away_by_lost_game(self.lesson.steps, self.game.positions))

    def _next_asks_from(self, position: Position) -> bool:
        """Return whether this step and the next are exercises, and the next is set in this position."""
        steps = self.lesson.steps
        if self.step.kind != "ask" or self.index + 1 == len(steps):
            return False
        following = steps[self.index + 1]
        return following.kind == "ask" and following.position == position

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the game's lock during a change, and then call `on_change`."""
        try:
            with self.game.lock:
                self.lost_place = False
                yield
        finally:  # also when someone's observer of the game raised: the view must not miss a change
            self.on_change()


def _step_to_go_on_from(lesson: Lesson, marksheet: Marksheet) -> int:
    """Return the step after the last answered exercise that has no unanswered one before it; or else 0."""
    first_gap = min(marksheet.unanswered, default=len(lesson.steps) - 1)
    return max((index + 1 for index in marksheet.marks if index < first_gap), default=0)
