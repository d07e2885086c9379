"""The mode of a game on another table: the next move is always on show, and each new card is asked for."""

from dataclasses import replace
from functools import partial

from ...coach import Hint, hint
from ...coach.hints import play_fact
from ...drawing.explanation import Explanation, explain
from ...drawing.markup import Html
from ...engine.errors import PyramidError
from ...engine.followed import buried_unknown, with_places
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position, Status
from ...language import _, ngettext
from ...profile.history import History
from ...solver import solve
from ..actions import action
from ..panels.advice import hint_panel, shapes_of_move, why_html
from ..panels.keypad import RANK_KEYS, SUIT_KEYS, Keypad, rank_buttons
from ..snapshot import Button, Panel, Panels, Timer
from ..tools import Tools
from .autoplay import Autoplay
from .card_entry import CardEntry
from .mode import Host
from .playing import Dealer, Playing
from .setting_up import Mending

#: For so many moves, the panel says how to follow a game.
_MOVES_WITH_A_NOTE = 3


class NextMove:
    """Finds the move to show: the coach's until the whole stock has been seen, and then the solver's."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._position: Position | None = None
        #: The rest of the solver's winning line, from each position on it.
        self._lines: dict[Position, tuple[Move, ...]] = {}
        #: The rest of that line from the present position; empty if there is none.
        self.line: tuple[Move, ...] = ()
        #: The coach's hint, where there is no such line.
        self.hint: Hint | None = None
        #: Why the game cannot be won, if that is known.
        self.why_lost: Explanation | None = None

    def find(self) -> Move:
        """Return the move for the game's present position, and set `line`, `hint` and `why_lost` for it."""
        position = self._game.position
        if position is not self._position:
            self._solve_or_ask_coach(position)
            self._position = position
        if self.line:
            return self.line[0]
        if self.hint and self.hint.move:
            return self.hint.move
        return position.legal_moves[0]

    def _solve_or_ask_coach(self, position: Position) -> None:
        self.hint = None
        self.why_lost = None
        if position not in self._lines and not position.unknown:
            solution = solve(self._game, short=True)
            if solution.winnable is False:
                self.why_lost = solution
            self._lines = {}
            on_the_line = position
            for index, move in enumerate(solution.moves):
                self._lines[on_the_line] = solution.moves[index:]
                on_the_line = on_the_line.after(move)
        self.line = self._lines.get(position, ())
        if not self.line:
            self.hint = hint(self._game)
            if self.hint.lost:
                self.why_lost = self.hint


class Following(Playing):
    """A game on another table. A move that turns up new cards waits until the player has named them."""

    def __init__(self, host: Host, dealer: Dealer, history: History) -> None:
        super().__init__(host, dealer, history)
        self._keypad = Keypad()
        self.entry = CardEntry(self.game)
        self._next_move = NextMove(self.game)

    def tools(self) -> Tools:
        tools = {name: use for name, use in super().tools().items() if name not in ("nudge", "solution")}
        if self.entry.move:
            tools["undo"] = self.entry.erase
        return tools

    def after_move(self) -> None:
        super().after_move()
        self.entry.cancel()

    def close(self, panel: Panel | None) -> None:
        self.entry.cancel()
        super().close(panel)

    def timer(self) -> Timer | None:
        return None if self.game.legal_moves or self.position.unknown else super().timer()

    def ask_for_hint(self) -> None:
        """Open the reason for the next move, which is on show already."""
        self.close(None)
        self.show_note(None)
        self.host.set_why_open(self._next_move_panel(), True)

    def start_autoplay(self, autoplay: Autoplay) -> None:
        if self.position.unknown:
            raise PyramidError("A followed game cannot play by itself until all its cards have been seen.")
        super().start_autoplay(autoplay)

    def play_unguarded(self, move: Move) -> None:
        if self.entry.cards_turned_by(move):
            self.entry.ask_for_cards_of(move)
            self.show_note(None)
        else:
            self.game.play(move)

    def panels(self) -> Panels:
        panels = super().panels()
        if panels.panel is None and self.game.result is Status.PLAYING:
            panel = self._question_panel(self.entry.move) if self.entry.move else self._next_move_panel()
            panel.keys = [*RANK_KEYS, *SUIT_KEYS, "Enter", " ", "Backspace"]
            panels.panel = panel
        return panels

    def _find_solution(self) -> None:
        self.show_note(None)  # the solver's next move is on show already

    @action("key")
    def _press_key(self, key: str) -> None:
        """Act on a key: a rank names a card, and Backspace erases one. Enter and Space play the move on show.

        Straight after a rank, D and H are suits. At other times they draw, and open the hint.
        """
        entry = self.entry
        rank = self._keypad.read_rank(key)
        takes_a_suit = entry.takes_a_suit
        if key != "0":  # which may be the second half of a 10
            entry.takes_a_suit = False
        if rank:
            entry.enter_rank(rank)
        elif key in SUIT_KEYS and takes_a_suit:
            entry.enter_suit(key.upper())
        elif key == "d" and not entry.move:
            self.turn_stock()
        elif key == "h" and self.tools().get("hint") and self.host.options["controls"]:
            self.ask_for_hint()
        elif key == "Backspace":
            entry.erase()
        elif key in ("Enter", " ") and not (entry.move or self.note or self.autoplay):
            self._play_next_move()

    def _play_next_move(self) -> None:
        if self.host.options["hints"] and self.game.legal_moves:
            self.play_unguarded(self._next_move.find())

    def _question_panel(self, move: Move) -> Panel:
        """Return the panel that asks which cards this move turned up."""
        entry = self.entry
        turned = entry.cards_turned_by(move)
        count = len(turned)
        title = _("Which card came up?")
        if move.cards and turned[-1] in self.position.waste:
            title = _("Which card is now on top of the waste?")
        text = " ".join(card.label for card in entry.cards)
        if count > 1:
            title = _(
                "Which cards came up? Card {number} of {count}", number=len(entry.cards) + 1, count=count
            )
            text = text or _("Give them in the order turned.")
        erase = Button("erase", _("Erase"), entry.erase, icon="erase")
        return Panel(
            title,
            text,
            keypad=[*rank_buttons(entry.named_cards(), entry.enter_rank), erase],
            footer=[Button("cancel", _("Cancel"), partial(self.close, None))],
            **shapes_of_move(move, "green"),
        )

    def _next_move_panel(self) -> Panel:
        mend = Button("mend", _("Change a card"), lambda: self.host.enter(Mending(self)))
        if not self.host.options["hints"]:
            return Panel(_("Make each move here as you make it there."), footer=[mend], closable=False)
        panel = self._advice_panel()
        panel.why = Html(with_places(panel.why, self.position))
        if len(self.game.moves) < _MOVES_WITH_A_NOTE:
            panel.note = _("Make the move on your own table too. Enter plays it here.")
        panel.footer = [mend, Button("next", _("Play it"), self._play_next_move, primary=True, once=True)]
        panel.closable = False
        return panel

    def _advice_panel(self) -> Panel:
        """Return a panel with the next move, and what is known of the game's end."""
        advice = self._next_move
        move = advice.find()
        panel = Panel(
            explain(play_fact(self.position, move), position=self.position).headline,
            **shapes_of_move(move, "green"),
        )
        if advice.line:
            panel.tone = "good"
            panel.text = ngettext(
                "The whole stock is known: {count} move to go.",
                "The whole stock is known: {count} moves to go.",
                len(advice.line),
            )
        elif advice.why_lost is not None:
            panel.why = why_html(advice.why_lost)
            panel.folded = ("red", "blue")
            panel.marks = {**advice.why_lost.marks, **panel.marks}
            if self.game.challenge:
                panel.text = _("The challenge cannot be met.")
            else:
                panel.text = _("This game cannot be won. You can play on for points.")
        elif advice.hint:
            panel = replace(
                hint_panel(advice.hint, self.play_unguarded, self.host.options), title=panel.title
            )
            if buried_unknown(self.position):
                panel.text = _("The order of the waste is not known, so this move is a guess.")
        return panel
