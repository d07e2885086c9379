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
        self.more: list[Button] = []
        #: The moves on the table as this panel left them, while it plays. Any other change pauses it.
        self._playing: object = None
        #: Likewise, while it asks about the exercises that leaving would skip.
        self._asking: object = None

    def play(self) -> None:
        """Show the pending moves one by one; if all have been shown, from the first again."""
        if not self._player.pending:
            self._player.retreat(len(self._player.shown))
            self._playing = self._moment()
        else:
            self._advance()

    def reveal(self) -> None:
        self._player.reveal()
        self._playing = self._moment()

    def tick(self) -> None:
        if self._is_playing():
            self._advance()

    def survives_move(self) -> bool:
        return True

    def panel(self) -> Panel:
        player = self._player
        if self._playing != self._moment():
            self._playing = None
        if self._asking == self._moment():
            return self._question()
        self._asking = None
        count, state, remark = len(player.lesson.steps), player.state, player.remark
        complete = player.finished and player.index == count - 1
        return Panel(
            f"Step {player.index + 1} of {count}" + ": lesson complete" * complete,
            str(remark) or self._prompt(),
            html=player.html,
            tone="good" if state is State.RIGHT else "bad" if state is State.WRONG else "plain",
            progress=(player.index + 1, count),
            marks=remark.marks,
            delay=_DELAY if self._is_playing() else None,
            closable=False,
            buttons=[self._backward(), *self._middle(), self._onward(), *self._others(), *self.more],
        )

    def _moment(self) -> object:
        return self._player.game, self._player.game.moves, self._player.state

    def _is_playing(self) -> bool:
        return bool(self._player.pending) and self._playing == self._moment()

    def _advance(self) -> None:
        self._playing = None
        self._player.advance()
        self._playing = self._moment()

    def _pause(self) -> None:
        self._playing = None

    def _prompt(self) -> str:
        player = self._player
        if player.state is State.FREE:
            return str(player.game.outcome or "You are playing freely: nothing is judged.")
        return "Your move." if player.state is State.YOUR_MOVE and not player.step.verbatim else ""

    def _backward(self) -> Button:
        player = self._player
        return Button(
            "back", "Back", partial(player.go, player.index - 1, afresh=False), enabled=player.index > 0
        )

    def _onward(self) -> Button:
        player = self._player
        due = player.state in (State.EXPLAINING, State.RIGHT)
        if player.index < len(player.lesson.steps) - 1:
            return Button("next", "Next", partial(player.go, player.index + 1, afresh=False), due)
        return Button("next", self._label, self._ask if player.unanswered else self._leave, due)

    def _middle(self) -> list[Button]:
        player, state = self._player, self._player.state
        if player.pending or player.shown:
            label = "Pause" if self._is_playing() else "Show me" if player.pending else "Replay"
            return [
                Button("step-back", "Step back", player.retreat, enabled=bool(player.shown)),
                Button(
                    "show", label, self._pause if self._is_playing() else self.play, state is State.SHOWING
                ),
                Button("step", "Step", player.advance, enabled=bool(player.pending)),
            ]
        if state is State.FREE:
            return [Button("free", "Back to the lesson", player.resume)]
        if state in (State.YOUR_MOVE, State.WRONG):
            return [Button("reveal", "Show the answer", self.reveal)]
        return [self._free()]

    def _others(self) -> list[Button]:
        player, state = self._player, self._player.state
        buttons = []
        if state is State.WRONG:
            buttons.append(Button("retry", "Try again", player.retry, primary=True))
            if player.pending or player.shown:
                buttons.append(Button("reveal", "Show the answer", self.reveal))
        elif player.step.kind == "ask" and state in (State.RIGHT, State.EXPLAINING):
            buttons.append(Button("retry", "Repeat", player.retry))
        if state is not State.FREE and all(button.key != "free" for button in self._middle()):
            buttons.append(self._free())
        return buttons

    def _free(self) -> Button:
        player = self._player
        if player.kept_game:
            return Button("free", "Back to my game", player.explore)
        return Button("free", "Play freely", player.explore, enabled=bool(player.game.legal_moves))

    def _ask(self) -> None:
        self._asking = self._moment()

    def _answer(self, index: int) -> None:
        self._asking = None
        self._player.go(index, afresh=False)

    def _skip(self) -> None:
        self._asking = None
        self._leave()

    def _question(self) -> Panel:
        skipped = self._player.unanswered
        numbers = listed(str(index + 1) for index in skipped)
        return Panel(
            f"Steps {numbers} have no answer yet"
            if len(skipped) > 1
            else f"Step {numbers} has no answer yet",
            "The lesson counts as done once each exercise is answered. Your other answers are kept.",
            closable=False,
            buttons=[
                Button(
                    "answer", f"Go to step {skipped[0] + 1}", partial(self._answer, skipped[0]), primary=True
                ),
                Button("skip", "Leave it for now", self._skip),
            ],
        )
