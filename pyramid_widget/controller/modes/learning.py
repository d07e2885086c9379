"""The mode in which a lesson's step is on the table, with its words, its drawing and its buttons."""

from collections.abc import Callable
from functools import partial

from ...drawing.markup import Html, as_html
from ...engine.cards import DECK
from ...engine.game import Game
from ...language import N_, _, all_of, ngettext
from ...lessons import Player, State
from ..snapshot import Button, Heading, Panel, Panels
from ..tools import Tools
from .mode import Host, Mode
from .playback import Playback

_DELAY = 1.3
_FINISH = N_("Finish")


class Learning(Mode):
    """On the last step, `leave` replaces Next, under `label`."""

    lays_out_piles = True

    def __init__(self, host: Host, player: Player, leave: Callable[[], object], label: str = _FINISH) -> None:
        super().__init__(host)
        self.player, self._leave, self._label = player, leave, label
        self._playback = Playback(
            player.advance, lambda: (player.game, player.game.moves, player.state), _DELAY
        )

    @property
    def game(self) -> Game:
        return self.player.game

    def heading(self) -> Heading:
        return Heading(self.player.lesson.title, self.game.rules.title)

    def tools(self) -> Tools:
        """Hints are for free play and a deal to practise on. An exercise has "Show the answer"."""
        player, playing = self.player, bool(self.game.legal_moves)
        tools = super().tools() | {"explore": player.explore if playing else None}
        whole_deal = player.step.kind == "say" and len(player.step.position.cards) == len(DECK)
        if self.host.options["hints"] and (whole_deal or player.state is State.FREE):
            tools["hint"] = self.ask_for_hint if playing else None
        return tools

    def show(self) -> None:
        """Play the pending moves one by one; if all have been shown, from the first again."""
        player = self.player
        if player.pending:
            player.advance()
        else:
            player.retreat(len(player.shown))
        self._playback.start()

    def reveal(self) -> None:
        self.player.reveal()
        self._playback.start()

    def panels(self) -> Panels:
        return Panels(self.note() if self.note else self._step())

    def _title(self) -> str:
        player = self.player
        number, total = player.index + 1, len(player.lesson.steps)
        if player.finished and number == total:
            return _("Step {number} of {total}: lesson complete", number=number, total=total)
        return _("Step {number} of {total}", number=number, total=total)

    def _step(self) -> Panel:
        player = self.player
        state, remark = player.state, player.remark
        timer = self._playback.timer() if player.pending else None
        middle, *others = self._choices()
        return Panel(
            self._title(),
            " ".join(filter(None, (remark.gist, remark.text))),
            headline=remark.verdict or self._prompt(),
            why=Html(as_html(remark.reason)),
            html=player.html,
            tone="good" if state is State.RIGHT else "bad" if state is State.WRONG else "plain",
            focus="next" if state is State.RIGHT else "retry" if state is State.WRONG else "",
            progress=(player.index + 1, len(player.lesson.steps)),
            marks=remark.marks,
            arrows=remark.arrows,
            timer=timer,
            closable=False,
            buttons=others,
            playback=self._playback_buttons(playing=bool(timer)),
            footer=[self._backward(), middle, self._onward()],
        )

    def _prompt(self) -> str:
        player = self.player
        if player.state is State.FREE:
            return str(player.game.outcome or _("Free play: nothing is judged."))
        return _("Your move.") if player.state is State.YOUR_MOVE and not player.step.verbatim else ""

    def _go(self, index: int) -> None:
        self.player.go(index, afresh=False)

    def _backward(self) -> Button:
        index = self.player.index
        return Button("back", _("Back"), partial(self._go, index - 1), enabled=index > 0, once=True)

    def _onward(self) -> Button:
        player = self.player
        due = player.state in (State.EXPLAINING, State.RIGHT)
        if player.index < len(player.lesson.steps) - 1:
            return Button("next", _("Next"), partial(self._go, player.index + 1), due, once=True)
        leave = partial(self.show_note, self._question) if player.unanswered else self._leave
        return Button("next", _(self._label), leave, due, once=True)

    def _playback_buttons(self, *, playing: bool) -> list[Button]:
        player = self.player
        if not (player.pending or player.shown):
            return []
        label = _("Pause") if playing else _("Show me") if player.pending else _("Replay")
        return [
            Button("step-back", _("Step back"), player.retreat, enabled=bool(player.shown), icon="step-back"),
            Button(
                "show", label, self._playback.pause if playing else self.show, player.state is State.SHOWING
            ),
            Button("step", _("Step"), player.advance, enabled=bool(player.pending), icon="step"),
        ]

    def _choices(self) -> list[Button]:
        """What else can be done, the likeliest first."""
        player, state = self.player, self.player.state
        reveal = Button("reveal", _("Show the answer"), self.reveal, once=True)
        kept = [Button("free", _("Back to my game"), player.explore, once=True)] * bool(player.kept_game)
        if state is State.FREE:
            return [Button("resume", _("Back to the lesson"), player.resume, once=True)]
        if state is State.WRONG:
            return [Button("retry", _("Try again"), player.retry, primary=True, once=True), reveal, *kept]
        if state is State.YOUR_MOVE:
            return [reveal, *kept]
        if player.step.kind == "ask":
            return [Button("retry", _("Repeat"), player.retry, once=True), *kept]
        free = Button(
            "free", _("Play freely"), player.explore, enabled=bool(self.game.legal_moves), once=True
        )
        return kept or [free]

    def _question(self) -> Panel:
        """About the exercises that leaving would skip."""
        skipped = self.player.unanswered
        numbers, first = all_of(str(index + 1) for index in skipped), skipped[0]
        go = _("Go to step {number}", number=first + 1)
        return Panel(
            ngettext(
                "Step {steps} has no answer yet",
                "Steps {steps} have no answer yet",
                len(skipped),
                steps=numbers,
            ),
            _("The lesson counts as done once each exercise is answered. Your other answers are kept."),
            closable=False,
            footer=[
                Button("skip", _("Leave it for now"), self._leave, once=True),
                Button("answer", go, partial(self._go, first), primary=True, once=True),
            ],
        )
