"""Stepping through a lesson, with no screen: the Tutorial widget is a view of this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..drawing.markup import Html, paragraph
from ..drawing.scene import visible_shapes
from ..engine.errors import PyramidError, quote, whole_number
from ..engine.game import Game
from ..engine.moves import Move
from ..language import _, all_of, ngettext
from .catalogue import get
from .lesson import Lesson
from .progress import Progress, Spot, Work, read_work, write_work
from .prose import markdown_html
from .remarks import Moment, Remark, State, moment_of
from .step import Step

__all__ = ["Player", "State"]

_Scene = Moment  # pickled players of release 0.1 name it


class Player:
    """A learner's way through a lesson. It judges each move made in `game`, whoever makes it.

    `on_change(player)` is called after every change. `progress` is another player's, to go on from.

    >>> player = Player(Lesson("Thirteen").setup("K / 6 7").ask("Clear the pyramid.", "6+7 K"))
    >>> player.game.play("6+7"); player.game.play("K")
    >>> str(player.state), player.finished
    ('right', True)
    """

    def __init__(
        self,
        lesson: Lesson | str,
        on_change: Callable[["Player"], object] | None = None,
        progress: Progress | None = None,
    ) -> None:
        if not isinstance(lesson, Lesson):
            lesson = get(lesson)
        if not lesson.steps:
            raise PyramidError("This lesson has no steps yet. Add one with say(), show() or ask().")
        if on_change is not None and not callable(on_change):
            raise PyramidError(f"on_change is a function of the player, not {quote(on_change)}.")
        if not isinstance(progress, Progress | None):
            raise PyramidError(f"progress is another player's progress, not {quote(progress)}.")
        self._lesson = lesson
        self._work = read_work(progress, lesson.steps) if progress else Work()
        self._open(self._work.index)
        self.on_change = on_change

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    @property
    def index(self) -> int:
        """The current step's index in `lesson.steps`."""
        return self._work.index

    @property
    def step(self) -> Step:
        return self._lesson.steps[self.index]

    @property
    def game(self) -> Game:
        """The current step's game. It is new when a step is opened, but not when play goes on into one."""
        return self._game

    @property
    def own_moves(self) -> tuple[Move, ...]:
        """The learner's moves from the step's position: none of those that were shown."""
        spot = self._spot
        return spot.free_game if spot.free else spot.moves[: self._moment.own]

    @property
    def kept_game(self) -> tuple[Move, ...]:
        """The moves of this step's game in free play, which `explore` goes back to."""
        return self._spot.free_game

    @property
    def html(self) -> Html:
        """The step's text."""
        return markdown_html(self.step.text)

    @property
    def state(self) -> State:
        return State.FREE if self._spot.free else self._moment.state

    @property
    def remark(self) -> Remark:
        """`feedback` in its parts, with the marks and the arrows."""
        if self.state is State.FREE:
            return Remark()
        remark = self._moment.remark()
        drawn = remark if self.state is State.WRONG else self.step
        marks, arrows = visible_shapes(self._game.position, drawn.marks, drawn.arrows)
        return remark._replace(
            text=" ".join(filter(None, (remark.text, self._notice()))),
            marks=marks,
            arrows=arrows,
        )

    @property
    def feedback(self) -> str:
        """What there is to say of the learner's play, as plain text."""
        return str(self.remark)

    @property
    def marks(self) -> dict[str, str]:
        """The colour of each marked card or pile. A card that is face down marks the stock."""
        return dict(self.remark.marks)

    @property
    def pending(self) -> tuple[Move, ...]:
        """The moves still to be shown, each by a call of `advance`."""
        return () if self._spot.free else self._moment.pending

    @property
    def shown(self) -> tuple[Move, ...]:
        """The moves shown so far, each taken back by a call of `retreat`."""
        return () if self._spot.free else self._spot.moves[self._moment.own :]

    @property
    def unanswered(self) -> list[int]:
        """The indexes of the exercises that are neither answered nor revealed."""
        return self._work.unanswered(self._lesson.steps)

    @property
    def revealed(self) -> list[int]:
        """The indexes of the exercises whose answer was shown, and that the learner has never solved."""
        return sorted(self._work.revealed)

    @property
    def results(self) -> dict[int, bool]:
        """By index, whether each exercise that has had a verdict was right at the first try."""
        return dict(self._work.results)

    @property
    def finished(self) -> bool:
        """Whether the last step has been reached, and every exercise answered or revealed."""
        return self._work.finished(self._lesson.steps)

    @property
    def progress(self) -> Progress:
        """All that the learner has done, for a later player to go on from."""
        return write_work(self._work, self._lesson.steps)

    def go(self, index: int, *, afresh: bool = True) -> None:
        """Open a step afresh, or else as it was left. Its game in free play is kept either way."""
        index = whole_number(index, "The step", 0, len(self._lesson.steps) - 1)
        with self._changing():
            self._game.unobserve(self._follow)
            spot = self._work.spots.get(index, Spot())
            self._open(index, afresh=afresh or not (spot.free or self._lesson.steps[index].kind == "ask"))

    def next(self) -> None:
        """Open the next step, if there is one."""
        if self.index + 1 < len(self._lesson.steps):
            self.go(self.index + 1)

    def back(self) -> None:
        """Open the step before, if there is one."""
        if self.index:
            self.go(self.index - 1)

    def advance(self) -> None:
        """Play the first of the pending moves, if there is one."""
        with self._game.lock:
            if self.pending:
                self._game.play(self.pending[0])

    def retreat(self, count: int = 1) -> None:
        """Take back so many of the moves that were shown, if there are any."""
        with self._changing():
            if count := min(whole_number(count, "The number of moves", 0), len(self.shown)):
                self._set(self._spot._replace(moves=self._spot.moves[:-count]))

    def retry(self) -> None:
        """Take back a wrong answer. At any other time, start the step again."""
        with self._changing():
            sound = self._spot.moves[: self._moment.own - 1] if self.state is State.WRONG else ()
            self._set(Spot(sound, free_game=self.kept_game))

    def reveal(self) -> None:
        """Show the answer, if this step asks for one: its moves become pending."""
        if self.step.kind == "ask":
            with self._changing():
                self._set(Spot(shown=True, free_game=self.kept_game))

    def explore(self) -> None:
        """Play on from here, unjudged, until `resume`. If this step has such a game, go back to it."""
        with self._changing():
            self._set(self._spot._replace(free=True, free_game=self.kept_game or self._spot.moves))

    def resume(self) -> None:
        """Come back from free play to where the lesson was left."""
        with self._changing():
            spot = self._spot
            unplayed = spot.free_game == spot.moves
            self._set(spot._replace(free=False, free_game=() if unplayed else spot.free_game))

    @property
    def _spot(self) -> Spot:
        return self._work.spots.get(self.index, Spot())

    @property
    def _earlier(self) -> tuple[Move, ...]:
        """The game's moves that belong to earlier steps."""
        return self._run_ups[-1] if self._run_ups else ()

    def _open(self, index: int, *, afresh: bool = False) -> None:
        #: For each step that play went on into, the moves of this game that led to it.
        self._run_ups: list[tuple[Move, ...]] = []
        self._enter(index, afresh=afresh)
        self._game = Game(self.step.position)
        self._game.replay(self._seen)
        self._game.observe(self._follow)

    def _set(self, spot: Spot) -> None:
        """Make this how the step stands, and the game too."""
        self._note(
            spot, moment_of(self.step, spot.moves, spot.shown)
        )  # first, so that _follow finds nothing new
        if self._game.moves != self._seen:
            self._game.replay(self._seen)

    def _note(self, spot: Spot, moment: Moment) -> None:
        work, index = self._work, self.index
        work.spots[index], self._moment = spot, moment
        self._seen = self._earlier + (spot.free_game if spot.free else spot.moves)
        work.reached_end |= index == len(self._lesson.steps) - 1
        if moment.state is State.RIGHT:
            work.revealed.discard(index)
        elif spot.shown and index not in work.answered:
            work.revealed.add(index)
        if spot.shown or moment.state is State.RIGHT:
            work.answered.add(index)
        if spot.shown or moment.state in (State.RIGHT, State.WRONG):
            work.results.setdefault(index, moment.state is State.RIGHT)

    def _follow(self, game: Game) -> None:
        if game is self._game and game.moves != self._seen:
            with self._changing():
                while game.moves[: len(self._earlier)] != self._earlier:  # undone into the step before
                    self._work.spots[self.index] = Spot(free_game=self.kept_game)
                    self._run_ups.pop()
                    self._enter(self.index - 1)
                self._meet(game.moves[len(self._earlier) :])

    def _meet(self, moves: tuple[Move, ...]) -> None:
        """The step's moves have become these, by any means."""
        spot, was = self._spot, self._moment
        if spot.free:
            return self._note(spot._replace(free_game=moves), was)
        if was.state is State.WRONG and moves == spot.moves[: len(moves)]:
            # One undo takes back the wrong move with all that was played out after it.
            return self._set(spot._replace(moves=moves[: was.own - 1]))
        shown = spot.shown and all(a == b for a, b in zip(moves, self.step.moves, strict=False))
        moment = moment_of(self.step, moves, shown, self._game.positions[len(self._earlier) :])
        beyond = len(moves) > moment.reach
        if beyond and moment.state is not State.WRONG and self._leads_on(moment.reach):
            self._note(spot._replace(moves=moves[: moment.reach], shown=shown), moment)
            self._run_ups.append(self._seen)
            self._enter(self.index + 1, afresh=True)
            return self._meet(moves[moment.reach :])
        had_verdict = was.state is not State.YOUR_MOVE and moves[: len(spot.moves)] == spot.moves
        if beyond and (had_verdict or self.step.kind != "ask"):
            return self._note(spot._replace(free=True, free_game=moves), was)
        return self._note(spot._replace(moves=moves, shown=shown), moment)

    def _enter(self, index: int, *, afresh: bool = False) -> None:
        """Change the step, but not the game."""
        self._work.index = index
        spot = Spot(free_game=self.kept_game) if afresh else self._spot
        self._note(spot, moment_of(self.step, spot.moves, spot.shown))

    def _leads_on(self, count: int) -> bool:
        """Whether this exercise, answered in so many moves, left the table as the next exercise has it."""
        following = self._lesson.steps[self.index + 1 : self.index + 2]
        position = self._game.positions[len(self._earlier) + count]
        return self.step.kind == "ask" and any(s.kind == "ask" and s.position == position for s in following)

    def _notice(self) -> str:
        if self._work.displaced:
            return _(
                "This lesson has changed since you were here. Answers to the exercises that remain are kept."
            )
        at_end = self.index == len(self._lesson.steps) - 1 and self.state in (State.EXPLAINING, State.RIGHT)
        if at_end and (skipped := self.unanswered) and not self.step.verbatim:
            return ngettext(
                "To finish this lesson, go back and answer step {steps}.",
                "To finish this lesson, go back and answer steps {steps}.",
                len(skipped),
                steps=all_of(str(index + 1) for index in skipped),
            )
        return ""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self._game.lock:
                self._work.displaced = False
                yield
        finally:  # also when someone's observer of the game raised: the view must not miss a change
            if self.on_change:
                self.on_change(self)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a game of its own and, like a copied game, nobody watching it."""
        return {"_lesson": self._lesson, "progress": self.progress}

    def __setstate__(self, state: dict[str, Any]) -> None:
        lesson = state["_lesson"]
        if "progress" not in state:  # release 0.1
            work = Work(state["_index"], state["_furthest"] == len(lesson.steps) - 1, state["_answered"])
            work.spots[work.index] = Spot(state["_game"].moves)
            state["progress"] = write_work(work, lesson.steps)
        Player.__init__(self, lesson, progress=state["progress"])

    def __repr__(self) -> str:
        lesson = self._lesson
        return f"<Player: {lesson.name}, step {self.index + 1} of {len(lesson.steps)}, {self.state}>"

    def _repr_html_(self) -> str:
        remark = self.remark
        picture = self._game.svg(remark.marks, arrows=remark.arrows)
        prompt = _("Your move.") if self.state is State.YOUR_MOVE else ""
        return f"{self.html}{picture}{paragraph(remark, prompt)}"
