"""A lesson's step beside the table: its words, its drawing and its buttons."""

from collections.abc import Callable
from functools import partial

from ..engine.errors import listed
from ..lessons import Player, State
from .panel import Activity, Button, Panel

_DELAY = 1.3


class LessonPanel(Activity):
    """The panel of a player's present step. On the last step, `label` and `leave` replace Next."""

    def __init__(self, player: Player, leave: Callable[[], object], label: str = "Finish") -> None:
        self._player, self._leave, self._label = player, leave, label
        #: The moves on the table as this panel left them, while it plays. Any other change pauses it.
        self._playing: object = None
        self._stepping = False
        #: Likewise, while it asks about the exercises that leaving would skip.
        self._asking: object = None

    def play(self) -> None:
        """Show the pending moves one by one; if all have been shown, from the first again."""
        player = self._player
        self._play_on(player.advance if player.pending else partial(player.retreat, len(player.shown)))

    def reveal(self) -> None:
        self._play_on(self._player.reveal)

    def tick(self) -> None:
        if self._is_playing():
            self._play_on(self._player.advance)

    def survives_move(self) -> bool:
        return True

    def panel(self) -> Panel:
        player = self._player
        if self._playing != self._on_the_table():
            self._playing = None
        if self._asking == self._on_the_table():
            return self._question()
        self._asking = None
        count, state, remark = len(player.lesson.steps), player.state, player.remark
        complete = player.finished and player.index == count - 1
        middle, *others = self._choices()
        return Panel(
            f"Step {player.index + 1} of {count}" + ": lesson complete" * complete,
            " ".join(filter(None, (remark.gist, remark.text))),
            headline=remark.verdict or self._prompt(),
            why=remark.reason,
            html=player.html,
            tone="good" if state is State.RIGHT else "bad" if state is State.WRONG else "plain",
            progress=(player.index + 1, count),
            marks=remark.marks,
            arrows=remark.arrows,
            delay=_DELAY if self._is_playing() else None,
            closable=False,
            buttons=others,
            playback=self._playback(),
            footer=[self._backward(), middle, self._onward()],
        )

    def _on_the_table(self) -> object:
        return self._player.game, self._player.game.moves, self._player.state

    def _is_playing(self) -> bool:
        return bool(self._player.pending) and (self._stepping or self._playing == self._on_the_table())

    def _play_on(self, change: Callable[[], None]) -> None:
        self._stepping = True  # the panel is drawn during the change
        try:
            change()
        finally:
            self._stepping, self._playing = False, self._on_the_table()

    def _pause(self) -> None:
        self._playing = None

    def _prompt(self) -> str:
        player = self._player
        if player.state is State.FREE:
            return str(player.game.outcome or "Free play: nothing is judged.")
        return "Your move." if player.state is State.YOUR_MOVE and not player.step.verbatim else ""

    def _backward(self) -> Button:
        player = self._player
        go = partial(player.go, player.index - 1, afresh=False)
        return Button("back", "Back", go, enabled=player.index > 0, once=True)

    def _onward(self) -> Button:
        player = self._player
        due = player.state in (State.EXPLAINING, State.RIGHT)
        if player.index < len(player.lesson.steps) - 1:
            return Button("next", "Next", partial(player.go, player.index + 1, afresh=False), due, once=True)
        return Button("next", self._label, self._ask if player.unanswered else self._leave, due, once=True)

    def _playback(self) -> list[Button]:
        player, playing = self._player, self._is_playing()
        if not (player.pending or player.shown):
            return []
        label = "Pause" if playing else "Show me" if player.pending else "Replay"
        return [
            Button("step-back", "Step back", player.retreat, enabled=bool(player.shown), icon="step-back"),
            Button("show", label, self._pause if playing else self.play, player.state is State.SHOWING),
            Button("step", "Step", player.advance, enabled=bool(player.pending), icon="step"),
        ]

    def _choices(self) -> list[Button]:
        """What else can be done, the likeliest first."""
        player, state = self._player, self._player.state
        reveal = Button("reveal", "Show the answer", self.reveal, once=True)
        kept = [self._free()] * bool(player.kept_game)
        if state is State.FREE:
            return [Button("resume", "Back to the lesson", player.resume, once=True)]
        if state is State.WRONG:
            return [Button("retry", "Try again", player.retry, primary=True, once=True), reveal, *kept]
        if state is State.YOUR_MOVE:
            return [reveal, *kept]
        if player.step.kind == "ask":
            return [Button("retry", "Repeat", player.retry, once=True), *kept]
        return [self._free()]

    def _free(self) -> Button:
        player = self._player
        if player.kept_game:
            return Button("free", "Back to my game", player.explore, once=True)
        return Button("free", "Play freely", player.explore, enabled=bool(player.game.legal_moves), once=True)

    def _ask(self) -> None:
        self._asking = self._on_the_table()

    def _answer(self, index: int) -> None:
        self._asking = None
        self._player.go(index, afresh=False)

    def _skip(self) -> None:
        self._asking = None
        self._leave()

    def _question(self) -> Panel:
        skipped = self._player.unanswered
        first, numbers = skipped[0], listed(str(index + 1) for index in skipped)
        return Panel(
            f"Steps {numbers} have no answer yet"
            if len(skipped) > 1
            else f"Step {numbers} has no answer yet",
            "The lesson counts as done once each exercise is answered. Your other answers are kept.",
            closable=False,
            footer=[
                Button("skip", "Leave it for now", self._skip, once=True),
                Button("answer", f"Go to step {first + 1}", partial(self._answer, first), True, once=True),
            ],
        )
