"""Stepping through a lesson, with no screen: the Tutorial widget is a view of this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from ..drawing.markup import Html, paragraph
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from .catalogue import get
from .grading import grade
from .lesson import Lesson
from .prose import markdown_html, told
from .step import Step


class State(StrEnum):
    EXPLAINING = "explaining"
    SHOWING = "showing moves"
    YOUR_MOVE = "your move"
    RIGHT = "right"
    WRONG = "wrong"
    FREE = "playing freely"


class _Scene(NamedTuple):
    """What the learner sees within a step, beside the cards."""

    state: State
    feedback: str = ""
    pending: tuple[Move, ...] = ()
    #: The cards that show why an answer was wrong.
    stuck: tuple[str, ...] = ()


class Player:
    """A learner's way through a lesson. It judges each move made in `game`, whoever makes it.

    `on_change(player)` is called after every change.

    >>> player = Player(Lesson("Thirteen").setup("K / 6 7").ask("Clear the pyramid.", "6+7 K"))
    >>> player.game.play("6+7"); player.game.play("K")
    >>> str(player.state), player.finished
    ('right', True)
    """

    def __init__(self, lesson: Lesson | str, on_change: Callable[["Player"], object] | None = None) -> None:
        if not isinstance(lesson, Lesson):
            lesson = get(lesson)
        if not lesson.steps:
            raise PyramidError("This lesson has no steps yet. Add one with say(), show() or ask().")
        if on_change is not None and not callable(on_change):
            raise PyramidError(f"on_change is a function of the player, not {quote(on_change)}.")
        self._lesson = lesson
        self._answered: set[int] = set()
        self._furthest = 0
        self._open(0)
        self.on_change = on_change

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    @property
    def index(self) -> int:
        """The current step's index in `lesson.steps`."""
        return self._index

    @property
    def step(self) -> Step:
        return self._lesson.steps[self._index]

    @property
    def game(self) -> Game:
        """The current step's game: a new one whenever a step is opened."""
        return self._game

    @property
    def html(self) -> Html:
        """The step's text."""
        return markdown_html(self.step.text)

    @property
    def state(self) -> State:
        return self._scene.state

    @property
    def feedback(self) -> str:
        """What there is to say of the learner's play, as plain text."""
        at_end = self._index == len(self._lesson.steps) - 1 and self.state in (State.EXPLAINING, State.RIGHT)
        if at_end and (skipped := self._unanswered()):
            steps = f"step{'s' * (len(skipped) > 1)} {listed(str(index + 1) for index in skipped)}"
            return f"{self._scene.feedback} To finish this lesson, go back and answer {steps}.".lstrip()
        return self._scene.feedback

    @property
    def pending(self) -> tuple[Move, ...]:
        """The moves still to be shown, each by a call of `advance`."""
        return self._scene.pending

    @property
    def marks(self) -> dict[str, str]:
        """The colour of each marked card or pile. A card that is face down marks the stock."""
        if self.state is State.FREE:
            return {}
        position = self._game.position
        marks = dict.fromkeys(self._scene.stuck, "red") if self.state is State.WRONG else self.step.marks
        on_table, unseen = ("stock", "waste", *position.cards), position.unseen
        return {
            "stock" if at in unseen else str(at): colour for at, colour in marks.items() if at in on_table
        }

    @property
    def finished(self) -> bool:
        """Whether the last step has been reached, and every exercise answered or revealed."""
        return self._furthest == len(self._lesson.steps) - 1 and not self._unanswered()

    def go(self, index: int) -> None:
        """Open a step afresh."""
        index = whole_number(index, "The step", 0, len(self._lesson.steps) - 1)
        with self._changing():
            self._game.unobserve(self._follow)
            self._open(index)

    def next(self) -> None:
        """Open the next step, if there is one."""
        if self._index + 1 < len(self._lesson.steps):
            self.go(self._index + 1)

    def back(self) -> None:
        """Open the step before, if there is one."""
        if self._index:
            self.go(self._index - 1)

    def advance(self) -> None:
        """Play the first of the pending moves, if there is one."""
        with self._game.lock:
            if self.pending:
                self._game.play(self.pending[0])

    def retry(self) -> None:
        """Take back a wrong answer. At any other time, start the step again."""
        with self._changing():
            if self.state is State.WRONG:
                self._set(_Scene(State.YOUR_MOVE), self._sound)
            else:
                self._set(self._opening(), ())

    def reveal(self) -> None:
        """Show the answer, if this step asks for one: its moves become pending."""
        step = self.step
        if step.kind == "ask":
            with self._changing():
                self._answered.add(self._index)
                feedback = f"The answer: {told(step.moves)}. {step.right}".rstrip()
                self._set(_Scene(State.SHOWING, feedback, step.moves), ())

    def explore(self) -> None:
        """Play on from here, unjudged, until `resume`."""
        with self._changing():
            self._leave()

    def resume(self) -> None:
        """Come back from free play to where the lesson was left."""
        with self._changing():
            if self.state is State.FREE:
                self._set(*self._left)

    def _open(self, index: int) -> None:
        self._index, self._furthest = index, max(index, self._furthest)
        self._scene = self._opening()
        #: The game's moves as last seen, and those of them before a wrong answer.
        self._seen: tuple[Move, ...] = ()
        self._sound: tuple[Move, ...] = ()
        self._left: tuple[_Scene, tuple[Move, ...]] = self._scene, ()
        self._game = Game(self.step.position)
        self._game.observe(self._follow)

    def _opening(self) -> _Scene:
        if self.step.kind == "show":
            return _Scene(State.SHOWING, pending=self.step.moves)
        return _Scene(State.YOUR_MOVE if self.step.kind == "ask" else State.EXPLAINING)

    def _set(self, scene: _Scene, moves: tuple[Move, ...]) -> None:
        self._scene, self._seen = scene, moves  # first, so that _follow finds nothing new
        if self._game.moves != moves:
            self._game.replay(moves)

    def _leave(self) -> None:
        if self.state is not State.FREE:
            self._left, self._scene = (self._scene, self._seen), _Scene(State.FREE)

    def _follow(self, game: Game) -> None:
        moves, seen, scene = game.moves, self._seen, self._scene
        if moves == seen or game is not self._game:
            return
        with self._changing():
            onward = moves[: len(seen)] == seen
            if scene.pending and moves == (*seen, scene.pending[0]):
                over = scene.state is State.SHOWING and len(scene.pending) == 1
                state = State.EXPLAINING if over else scene.state
                self._scene = scene._replace(state=state, pending=scene.pending[1:])
            elif scene.state is State.WRONG and moves == seen[: len(moves)]:
                # One undo takes back the wrong move with all that was played out after it.
                self._set(_Scene(State.YOUR_MOVE), moves[: len(self._sound)])
                return
            elif scene.state is State.YOUR_MOVE or (
                self.step.kind == "ask" and not onward and scene.state is not State.FREE
            ):
                self._judge(moves)
            else:
                self._leave()
            self._seen = moves

    def _judge(self, moves: tuple[Move, ...]) -> None:
        verdict = grade(self.step, moves)
        if verdict.mistake is not None:
            self._sound = moves[: verdict.mistake]
            self._scene = _Scene(State.WRONG, verdict.feedback, verdict.sequel, verdict.stuck)
        elif verdict.complete:
            self._answered.add(self._index)
            self._scene = _Scene(State.RIGHT, verdict.feedback)
        else:
            self._scene = _Scene(State.YOUR_MOVE, verdict.feedback)

    def _unanswered(self) -> list[int]:
        steps = enumerate(self._lesson.steps)
        return [index for index, step in steps if step.kind == "ask" and index not in self._answered]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self._game.lock:
                yield
        finally:  # also when someone's observer of the game raised: the view must not miss a change
            if self.on_change:
                self.on_change(self)

    def __repr__(self) -> str:
        lesson = self._lesson
        return f"<Player: {lesson.name}, step {self._index + 1} of {len(lesson.steps)}, {self.state}>"

    def _repr_html_(self) -> str:
        picture = self._game.svg(self.marks)
        return f"{self.html}{picture}{paragraph(self.feedback, f'{self.state.capitalize()}.')}"
