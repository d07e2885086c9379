"""The mode of a game on another table: the next move is always on show, and each new card is asked for."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from ..drawing.markup import Html
from ..engine.cards import DECK, Card, Typed
from ..engine.errors import PyramidError
from ..engine.followed import FollowedPosition, with_places
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import _, ngettext
from ..solver import Solution, short_solution
from .actions import Tools, action
from .keypad import RANK_KEYS, SUIT_KEYS, Keypad, check_free, rank_buttons
from .notes import drawing_of_moves, hint_panel, why_of
from .playback import Autoplay
from .playing import Playing
from .snapshot import Button, Panel, Panels, Timer

if TYPE_CHECKING:
    from ..coach import Hint
    from .board import Board


class Following(Playing):
    """The move on show is the coach's until the whole stock has been seen, and then the solver's."""

    def __init__(self, board: "Board", game: Game, *more: Any) -> None:
        super().__init__(board, game, *more)
        self._keypad = Keypad()
        #: The move that waits for its cards, and those that have been given so far.
        self._waiting: Move | None = None
        self._given: list[Typed] = []
        #: Whether the last key named a card, so that a suit may follow.
        self._just_named = False
        #: The last advice and its position; and the rest of the solver's line from each position on it.
        self._advised: tuple[Position, Hint | None, Solution | None] | None = None
        self._line: dict[Position, tuple[Move, ...]] = {}

    @property
    def position(self) -> FollowedPosition:
        return cast("FollowedPosition", self.game.position)

    def tools(self) -> Tools:
        tools = {name: use for name, use in super().tools().items() if name not in ("nudge", "solution")}
        return tools | {"undo": self._back} if self._waiting else tools

    def moved(self) -> None:
        super().moved()
        self._ask(None)

    def close(self, panel: Panel | None) -> None:
        self._ask(None)
        super().close(panel)

    def timer(self) -> Timer | None:
        return None if self.game.legal_moves or self.position.unknown else super().timer()

    def hint(self) -> None:
        """The move is on show already, so this opens its reason."""
        self.close(None)
        self.tell(None)
        self.controller.screen.unfold(self._next_move(), True)

    def watch(self, autoplay: Autoplay) -> None:
        if self.position.unknown:
            raise PyramidError("A followed game cannot play by itself until its whole stock has been seen.")
        super().watch(autoplay)

    def _solve(self) -> None:
        self.tell(None)

    def _hint_panel(self, hint: "Hint") -> Panel:
        return hint_panel(hint, self.make, sums=self.controller.show_values)

    # Moves, and the cards that they turn up.

    def make(self, move: Move) -> None:
        if self._new_cards(move):
            self._ask(move)
            self.tell(None)
        else:
            self.game.play(move)

    def _ask(self, move: Move | None) -> None:
        self._waiting, self._given, self._just_named = move, [], False

    def _new_cards(self, move: Move) -> list[Card]:
        """Those to ask for. The last that were named are asked for again after Undo: they may be a slip."""
        position, turned = self.position, self.position.turned_by(move)
        if position.after(move).status is Status.WON:
            return []
        known = [card for card in position.unseen if card not in position.unknown]
        again = self.game.undone == (move,) and known == list(turned)
        return [card for card in turned if again or card in position.unknown]

    def _named(self) -> list[Typed]:
        asked = self._new_cards(self._waiting) if self._waiting else []
        return [*filter(None, (self.position.told(card) for card in DECK if card not in asked)), *self._given]

    def _name(self, rank: int) -> None:
        if not (move := self._waiting):
            return
        check_free(Typed(rank, ""), self._named())
        self._given.append(Typed(rank, ""))
        if len(self._given) == len(self._new_cards(move)):
            self.game.play(move, turns_up=[card.label for card in self._given])
        self._just_named = True

    def _give_suit(self, suit: str) -> None:
        if self._given:
            check_free(card := Typed(self._given[-1].rank, suit), self._named()[:-1])
            self._given[-1] = card
        else:
            start = self.game.positions[0]
            last = start.stock[-len(start.unknown) - 1]
            self.game.mend(last, Typed(last.rank, suit).label)

    def _back(self) -> None:
        self._just_named = False
        if self._given:
            self._given.pop()
        elif self._waiting:
            self._waiting = None
        elif self.game.moves:
            self.game.undo()

    @action("key")
    def _key(self, key: str) -> None:
        rank, just_named = self._keypad.rank_of(key), self._just_named
        self._just_named = just_named and key == "0"
        if rank and not self._waiting:
            raise PyramidError(_("No card is being asked for. Play the move first."))
        if rank:
            self._name(rank)
        elif key in SUIT_KEYS and just_named:
            self._give_suit(key.upper())
        elif key == "d":
            self.controller.turn_stock()
        elif key == "Backspace":
            self._back()
        elif key in ("Enter", " ") and not (self._waiting or self.note or self.autoplay):
            self._play_next()

    def _play_next(self) -> None:
        if self._board.hints and self.game.legal_moves:
            self.make(self._advice()[0])

    # The panel.

    def panels(self) -> Panels:
        panels = super().panels()
        if not (panels.panel or self.ending.status is not Status.PLAYING):
            panels.panel = self._question(self._waiting) if self._waiting else self._next_move()
            # Without suits on the table, D and H stay the keys for a draw and a hint.
            suited = any(card.suit for card in self._named())
            panels.panel.keys = [*RANK_KEYS, *SUIT_KEYS * suited, "Enter", " ", "Backspace"]
        return panels

    def _question(self, move: Move) -> Panel:
        count, title = len(self._new_cards(move)), _("Which card came up?")
        if count > 1:
            title = _(
                "Which cards came up? Card {number} of {count}", number=len(self._given) + 1, count=count
            )
        erase = Button("erase", _("Erase"), self._back, icon="erase")
        return Panel(
            title,
            " ".join(card.label for card in self._given) or _("Give them in the order turned.") * (count > 1),
            keypad=[*rank_buttons(self._named(), self._name), erase],
            footer=[Button("cancel", _("Cancel"), partial(self.close, None))],
            **drawing_of_moves([(move, "green")]),
        )

    def _next_move(self) -> Panel:
        board = self._board
        mend = Button("mend", _("Change a card"), partial(board.set_up, mending=True))
        if not board.hints:
            return Panel(_("Make each move here as you make it there."), footer=[mend], closable=False)
        play = Button("next", _("Play it"), self._play_next, primary=True)
        return replace(self._advice()[1], footer=[mend, play], closable=False)

    def _advice(self) -> tuple[Move, Panel]:
        from ..coach.hints import play_fact  # the board starts faster without the coach
        from ..wording import headline_of

        position, (found, solution) = self.position, self._think()
        line = self._line.get(position, ())
        move = line[0] if line else (found and found.move) or position.legal_moves[0]
        panel = Panel(headline_of(play_fact(position, move)), **drawing_of_moves([(move, "green")]))
        if line:
            panel.tone, panel.text = (
                "good",
                ngettext(
                    "The whole stock is known: {count} move to go.",
                    "The whole stock is known: {count} moves to go.",
                    len(line),
                ),
            )
        elif (lost := found if found and found.lost else solution) is not None:
            panel.why, panel.folded = why_of(lost), ("red", "blue")
            panel.marks = {**lost.marks, **panel.marks}
            panel.text = _("This game cannot be won. You can play on for points.")
            panel.text = _("The challenge cannot be met.") if self.challenge else panel.text
        elif found:
            panel = replace(self._hint_panel(found), title=panel.title)
        panel.why = Html(with_places(panel.why, position))
        if len(self.game.moves) < 3:
            panel.note = _("Make the move on your own table too. Enter plays it here.")
        return move, panel

    def _think(self) -> "tuple[Hint | None, Solution | None]":
        """The hint and any proof of a loss, unless the solver has a line from here."""
        from ..coach import hint  # the board starts faster without the coach

        position = here = self.position
        if position not in self._line and not (self._advised and self._advised[0] is position):
            solution = None if position.unknown else short_solution(self)
            moves, self._line = solution.moves if solution else (), {}
            for at, move in enumerate(moves):
                self._line[here], here = moves[at:], here.after(move)
            lost = solution if solution is not None and solution.winnable is False else None
            self._advised = position, None if moves else hint(self), lost
        return (None, None) if position in self._line or not self._advised else self._advised[1:]
