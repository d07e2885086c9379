"""The mode in which a lesson's step is on the table, with its words, its drawing and its buttons."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from ...coach import Hint
from ...drawing.markup import Html, as_html
from ...engine.cards import DECK
from ...engine.game import Game
from ...engine.moves import Move
from ...language import N_, _, all_of, ngettext
from ...lessons.marking import Mark
from ...lessons.player import Player
from ...lessons.prose import markdown_html
from ...lessons.remarks import joined, remark_for
from ...lessons.step_status import State
from ..snapshot import Button, Heading, Panel, Panels
from ..tools import Tools
from .mode import Host, Mode
from .playback import Playback

_SECONDS_A_MOVE = 1.3
_FINISH = N_("Finish")
_TONES: dict[State, Literal["good", "bad"]] = {State.RIGHT: "good", State.WRONG: "bad"}
#: The button that gets the keyboard's focus after a verdict.
_FOCUS = {State.RIGHT: "next", State.WRONG: "retry"}


class Learning(Mode):
    """A lesson's open step. On the last one, Next becomes a button with `leave_label` that calls `leave`."""

    lays_out_piles = True

    def __init__(
        self, host: Host, player: Player, leave: Callable[[], object], leave_label: str = _FINISH
    ) -> None:
        super().__init__(host)
        self.player = player
        self._leave = leave
        self._leave_label = leave_label
        self._playback = Playback(
            player.advance,
            lambda: (player.game, player.game.moves, player.step_status.state),
            _SECONDS_A_MOVE,
        )

    @property
    def game(self) -> Game:
        return self.player.game

    def heading(self) -> Heading:
        return Heading(self.player.lesson.title, self.game.rules.label)

    def play(self, move: Move) -> None:
        self.player.play_own_move(move)

    def tools(self) -> Tools:
        """Return undo, redo and "Play freely". Add the hint in free play, or if a step explains a whole deal.

        An exercise has "Show the answer" instead.
        """
        player, can_move = self.player, bool(self.game.legal_moves)
        tools = super().tools() | {"explore": player.explore if can_move else None}
        is_whole_deal = player.step.kind == "say" and len(player.step.position.cards) == len(DECK)
        if self.host.options["hints"] and (is_whole_deal or player.step_status.state is State.FREE):
            tools["hint"] = self.ask_for_hint if can_move else None
        return tools

    def show_hint(self, found: Hint) -> None:
        self.player.note_hint(self.position, found.move)
        super().show_hint(found)

    def show_moves(self) -> None:
        """Play the pending moves one by one. If all have been shown, start from the first again."""
        player = self.player
        if player.step_status.pending:
            player.advance()
        else:
            player.retreat(len(player.step_status.shown))
        self._playback.start()

    def reveal(self) -> None:
        """Show the exercise's answer, a move at a time."""
        self.player.reveal()
        self._playback.start()

    def feedback(self) -> str:
        """Return what the lesson says of the learner's play, as plain text."""
        return str(remark_for(self.player))

    def panels(self) -> Panels:
        return Panels(self.note() if self.note else self._step_panel())

    def _step_panel(self) -> Panel:
        player = self.player
        state, remark = player.step_status.state, remark_for(player)
        timer = self._playback.timer() if player.step_status.pending else None
        likeliest, *others = self._choices()
        back = Button("back", _("Back"), self._go_to(player.index - 1), enabled=player.index > 0, once=True)
        return Panel(
            self._title(),
            joined(remark.gist, remark.text),
            headline=remark.verdict or self._prompt(),
            why=Html(as_html(remark.reason)),
            html=markdown_html(player.step.text),
            tone=_TONES.get(state, "plain"),
            focus=_FOCUS.get(state, ""),
            progress=(player.index + 1, len(player.lesson.steps)),
            marks=remark.marks,
            arrows=remark.arrows,
            timer=timer,
            closable=False,
            buttons=others,
            playback=self._playback_buttons(is_playing=timer is not None),
            footer=[back, likeliest, self._next_button()],
        )

    def _title(self) -> str:
        number, total = self.player.index + 1, len(self.player.lesson.steps)
        if number == total and self.player.marksheet.finished:
            return _("Step {number} of {total}: lesson complete", number=number, total=total)
        return _("Step {number} of {total}", number=number, total=total)

    def _prompt(self) -> str:
        """Return the headline for when there is no verdict."""
        player, state = self.player, self.player.step_status.state
        if state is State.YOUR_MOVE and not player.step.verbatim:
            return _("Your move.")
        if state is not State.FREE:
            return ""
        if player.game.outcome:
            return str(player.game.outcome)
        if player.marksheet.marks.get(player.index) is Mark.NOT_TRIED:
            return _("Free play: a move or a hint here counts as help with the exercise.")
        return _("Free play: nothing is judged.")

    def _go_to(self, index: int) -> Callable[[], None]:
        """Return a function, for a button, that opens a step as it was left."""
        return partial(self.player.go, index, afresh=False)

    def _next_button(self) -> Button:
        player = self.player
        is_due = player.step_status.state in (State.EXPLAINING, State.RIGHT)
        if player.index < len(player.lesson.steps) - 1:
            return Button("next", _("Next"), self._go_to(player.index + 1), primary=is_due, once=True)
        leave = partial(self.show_note, self._skipped_panel) if player.marksheet.unanswered else self._leave
        return Button("next", _(self._leave_label), leave, primary=is_due, once=True)

    def _playback_buttons(self, *, is_playing: bool) -> list[Button]:
        player, step_status = self.player, self.player.step_status
        if not step_status.pending and not step_status.shown:
            return []
        if step_status.state is State.WRONG and not step_status.shown:
            return [Button("show", _("See what goes wrong"), self.show_moves, once=True)]
        if is_playing:
            label, press = _("Pause"), self._playback.pause
        elif step_status.pending:
            label, press = _("Show me"), self.show_moves
        else:
            label, press = _("Replay"), self.show_moves
        return [
            Button(
                "step-back", _("Step back"), player.retreat, enabled=bool(step_status.shown), icon="step-back"
            ),
            Button("show", label, press, primary=step_status.state is State.SHOWING),
            Button("step", _("Step"), player.advance, enabled=bool(step_status.pending), icon="step"),
        ]

    def _choices(self) -> list[Button]:
        """Return the buttons for what can be done beside going on or back, the likeliest first."""
        player, step_status = self.player, self.player.step_status
        state = step_status.state
        reveal = Button("reveal", _("Show the answer"), self.reveal, once=True)
        if state is State.FREE:
            return [Button("resume", _("Back to the lesson"), player.resume, once=True)]
        if state is State.WRONG:
            # One way to see more is enough: the wrong move's play-out if it has one, and else the answer.
            retry = Button("retry", _("Try again"), player.retry, primary=True, once=True)
            return [retry] if step_status.pending or step_status.shown else [retry, reveal]
        buttons = []
        if state is State.YOUR_MOVE:
            buttons.append(reveal)
        elif player.step.kind == "ask":
            buttons.append(Button("retry", _("Repeat"), player.retry, once=True))
        if player.play.free_game:
            buttons.append(Button("free", _("Back to my game"), player.explore, once=True))
        elif player.step.kind != "ask":
            can_move = bool(self.game.legal_moves)
            buttons.append(Button("free", _("Play freely"), player.explore, enabled=can_move, once=True))
        return buttons

    def _skipped_panel(self) -> Panel:
        """Return a panel that asks before the lesson is left with exercises unanswered."""
        skipped = self.player.marksheet.unanswered
        if not skipped:  # another tab has answered them meanwhile
            return self._step_panel()
        title = ngettext(
            "Step {steps} has no answer yet",
            "Steps {steps} have no answer yet",
            len(skipped),
            steps=all_of(str(index + 1) for index in skipped),
        )
        go_label = _("Go to step {number}", number=skipped[0] + 1)
        return Panel(
            title,
            _("The lesson counts as done once each exercise is answered. Your other answers are kept."),
            closable=False,
            footer=[
                Button("skip", _("Leave it for now"), self._leave, once=True),
                Button("answer", go_label, self._go_to(skipped[0]), primary=True, once=True),
            ],
        )
