"""A game: a position with its history."""

from collections.abc import Callable, Iterable
from datetime import date
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Any, Protocol, Self, runtime_checkable

from ..language import _, speaking
from ..wrong_guesses import OF_A_GAME
from .challenge import Challenge
from .deals import Deal, chosen_for, dealt_for
from .errors import PyramidError, counted, no_attribute, quote, whole_number
from .files import FilePath, read_text, write_text
from .followed import FollowedPosition
from .followed.joining import followed_start
from .followed.naming import at_the_same_places, mended, start_with_cards_named, with_unseen_as_before
from .layout import ROWS, STOCK_SIZE
from .moves import Move, MoveText
from .notation.cards import CardsText
from .notation.proposals import HasMove, HasMoves, proposed_line, proposed_move
from .outcome import Outcome, outcome_of
from .position import Position, Status
from .refusals import read_move
from .rules import Rules
from .saved_games import SavedGame, read_game, write_game
from .scoring import points_between

if TYPE_CHECKING:
    from ..drawing.marks import Arrows, Marks
    from ..drawing.picture import Picture

Observer = Callable[["Game"], object]


@runtime_checkable
class HasGame(Protocol):
    """A board, a tutorial or anything else that holds a game."""

    @property
    def game(self) -> "Game": ...


@runtime_checkable
class HasPosition(Protocol):
    """A puzzle, or anything else that holds a position."""

    @property
    def position(self) -> Position: ...


class Game:
    """A game of Pyramid, from a deal (its number, a Deal or its cards as text) or from a Position.

    With no deal it picks one at random, and "today" is the day's deal under its rules. With no rules it uses
    "medium", or those of the position. 3 to 6 `rows` make it short. A `challenge`, such as "4-A" or
    "300-points", is its goal in place of the win.

    >>> game = Game(deal=1)
    >>> game.play("K")
    >>> game.moves, game.cards_left
    ((Move('KS'),), 27)
    >>> game.play("5+9")
    Traceback (most recent call last):
    pyramid_widget.engine.errors.IllegalMoveError: 5 + 9 is 14, not 13.
    """

    def __init__(
        self,
        deal: Deal | Position | int | str | None = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        challenge: Challenge | str | None = None,
    ) -> None:
        if isinstance(deal, PathLike) or (isinstance(deal, str) and deal.endswith(".json")):
            raise PyramidError(
                f"{quote(str(deal))} is a file, not a deal. A saved game opens with Game.load(path)."
            )
        self._deal: Deal | None = None
        if isinstance(deal, Position):
            if rows is not None:
                raise PyramidError(
                    "A position has its rows already. Leave rows out, or give a deal's number."
                )
            start = deal if rules is None else deal.under(rules)
        else:
            rules = Rules.of("medium" if rules is None else rules)
            if deal is None:
                deal = Deal.random(ROWS if rows is None else rows)
            self._deal = dealt_for(Deal.of(deal, rows, rules=rules), rules)
            start = Position.start(self._deal, rules)
        self._challenge = None if challenge is None else Challenge.of(challenge)
        self._positions = [start]
        self._moves: list[Move] = []
        #: The moves that were taken back. Redo plays the last of them first.
        self._undone: list[Move] = []
        self._observers: list[Observer] = []
        #: How often it was given a hint or a solution to play. A board counts that as help.
        self.advised = 0
        #: Held during each change, since some hosts handle clicks on another thread while a cell runs.
        self.lock = RLock()

    @classmethod
    def follow(
        cls,
        pyramid: CardsText,
        stock: CardsText | None = None,
        waste: CardsText | None = None,
        *,
        gone: CardsText | None = None,
        stock_count: int | None = None,
        pass_number: int | None = None,
        removed_this_pass: bool | None = None,
        rules: Rules | str = "medium",
        challenge: Challenge | str | None = None,
    ) -> Self:
        """Return a game on another table, from the cards that have been seen there. Ranks alone will do.

        The cards are typed as for `Position.setup`, or all in `pyramid` under labels such as "Waste:". For a
        game under way give any two of the `waste`, the `gone` cards and the whole `stock`, and the
        `stock_count` to check them by. The stock's first cards may always be given. A move that turns up a
        card which was not given names it.

        >>> game = Game.follow("Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 3 10 5 K 9 2")
        >>> game.play("draw", turns_up="7")
        >>> game.play("6+7")
        >>> game.cards_left, len(game.position.unknown)
        (27, 23)
        """
        from .notation.boards import read_seen_table  # late: the site starts sooner without it

        rules = Rules.of(rules)
        if stock_count is not None:
            stock_count = whole_number(stock_count, "stock_count", 0, STOCK_SIZE)
        seen = read_seen_table(pyramid, stock, waste, gone, stock_count, pass_number)
        return cls(followed_start(seen, rules, removed_this_pass), challenge=challenge)

    @property
    def followed(self) -> bool:
        """Whether it is played on another table: see `follow`."""
        return isinstance(self._positions[0], FollowedPosition)

    @property
    def deal(self) -> Deal | None:
        """The deal; None for a game that began from a position."""
        return self._deal

    @property
    def day(self) -> date | None:
        """The day whose deal this is, under this game's rules; None for any other game."""
        of_day = chosen_for(self._deal)
        return of_day.day if of_day and of_day.is_for(self.rules) else None

    @property
    def rules(self) -> Rules:
        """The rules that it is played under."""
        return self._positions[0].rules

    @property
    def challenge(self) -> Challenge | None:
        """What it is played for, if not the win. It can be set, also to text such as "4-A"."""
        return self._challenge

    @challenge.setter
    def challenge(self, challenge: Challenge | str | None) -> None:
        wanted = None if challenge is None else Challenge.of(challenge)
        with self.lock:
            if wanted != self._challenge:
                self._challenge = wanted
                self._notify()

    @property
    def result(self) -> Status:
        """Like `status`, but for what the game is played for: with a challenge, "won" once that is met."""
        return self._challenge.status(self) if self._challenge else self.status

    @property
    def position(self) -> Position:
        """The cards on the table now."""
        return self._positions[-1]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move: `moves[i]` was played in `positions[i]`."""
        return tuple(self._positions)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        return tuple(self._moves)

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that redo would play, in order."""
        return tuple(reversed(self._undone))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be played now: the removals, and then draw or redeal."""
        return self._positions[-1].legal_moves

    @property
    def status(self) -> Status:
        """Whether it is "won", has no move left ("lost") or is "playing". For a challenge, see `result`."""
        return self._positions[-1].status

    @property
    def cards_left(self) -> int:
        """How many cards the pyramid still has."""
        return self._positions[-1].cards_left

    @property
    def score(self) -> int:
        """5 for each pair or King removed, and 25 to 500 for each row emptied, since the game began."""
        with self.lock:
            return points_between(self._positions[0], self._positions[-1])

    @property
    def outcome(self) -> Outcome | None:
        """How and why the game ended; None while it is being played."""
        return outcome_of(self.position)

    def play(self, move: MoveText | HasMove, *, turns_up: CardsText | None = None) -> None:
        """Play a move ("6H+7S", "7s 6h", "6+7", "K", "draw") or a hint. If it is illegal nothing changes.

        A pair may be ("6H", "7S") too. In a followed game, `turns_up` names the cards that the move shows
        for the first time.
        """
        with self.lock:
            position = self._positions[-1]
            is_advice = not isinstance(move, str | tuple | list)
            if type(move) is not Move or move not in position.legal_moves:
                move = read_move(proposed_move(move), position)
            if turns_up is not None or position.unknown:
                move = self._name_cards_turned_up(move, turns_up)
            if is_advice:
                self.advised += 1
            self._positions.append(self._positions[-1].after(move))
            self._moves.append(move)
            if self._undone:
                next_to_redo = self._undone.pop()
                if move is not next_to_redo:
                    self._undone.clear()
            if self._observers:
                self._notify()

    def mend(self, card: str, really: str) -> None:
        """Say what a card of a followed game really is. The moves since are kept.

        `mend("8H", "9")` mends one card, and `mend("8H 9C", "9C 8H")` two that were mixed up.
        """
        with self.lock:
            self._replace_start(mended(_as_followed(self._positions[0]), card, really))
            self._notify()

    def mend_start(self, start: Position) -> None:
        """Replace all of a followed game's first position by another from `follow`. The moves are kept."""
        with self.lock:
            before = _as_followed(self._positions[0])
            self._replace_start(with_unseen_as_before(_as_followed(start), before))
            self._notify()

    def undo(self) -> None:
        """Take back the last move."""
        with self.lock:
            if not self._moves:
                raise PyramidError("There is nothing to undo: no move has been played.")
            self._rewind(len(self._moves) - 1)

    def redo(self) -> None:
        """Play again the move that was last taken back."""
        with self.lock:
            if not self._undone:
                raise PyramidError("There is nothing to redo: no move has been taken back.")
            self.play(self._undone[-1])

    def restart(self) -> None:
        """Take back every move. Redo still plays them again."""
        with self.lock:
            self._rewind(0)

    def play_all(self, moves: Iterable[MoveText] | str | HasMoves) -> None:
        """Play these moves, or a solution's, from the present position. If one is illegal nothing changes."""
        with self.lock:
            self._play_from(len(self._moves), moves)

    def replay(self, moves: Iterable[MoveText] | str | HasMoves) -> None:
        """Replace the game's moves by these, played from its start. If one is illegal nothing changes."""
        with self.lock:
            self._play_from(0, moves)

    def copy(self) -> Self:
        """Return an independent game with the same history, and no observers."""
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    __copy__ = copy

    def with_challenge(self, challenge: Challenge | str | None) -> Self:
        """Return a copy that is played for another challenge, or with None for the win."""
        twin = self.copy()
        twin.challenge = challenge
        return twin

    def observe(self, observer: Observer) -> None:
        """Call `observer(game)` after each change."""
        if not callable(observer):
            raise PyramidError(f"An observer is a function of the game, not {quote(observer)}.")
        self._observers.append(observer)

    def unobserve(self, observer: Observer) -> None:
        """Stop calling `observer`."""
        self._observers = [other for other in self._observers if other != observer]

    def to_json(self) -> str:
        """Return the game as versioned JSON."""
        with self.lock:
            return write_game(
                SavedGame(self._positions[0], self._deal, self.moves, self.undone, self._challenge)
            )

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Return the game that `to_json` wrote. Every move is played again and checked."""
        saved = read_game(text)
        game = cls(saved.deal, saved.start.rules) if saved.deal else cls(saved.start)
        game.challenge = saved.challenge
        game.replay(saved.moves + saved.undone)
        game._rewind(len(saved.moves))
        return game

    def save(self, path: FilePath) -> None:
        """Write the game to a file. If that fails, an older file is left as it was."""
        write_text(path, self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Return the game in a file that `save` wrote."""
        return cls.from_json(read_text(path))

    def svg(self, marks: "Marks" = (), *, arrows: "Arrows" = ()) -> "Picture":
        """Return a picture of what a player can know. `marks` rings cards: "7S 6H", or {"7S": "red"}."""
        return self.position.svg(marks, arrows=arrows, title=self.title)

    @property
    def title(self) -> str:
        """What the board calls this game: its deal's title, "Followed game" or "Set position"."""
        if self._deal is None:
            return _("Followed game") if self.followed else _("Set position")
        if self._deal.day and not self.day:  # other rules have another deal for that day
            return _("Cards of {date}", date=self._deal.day)
        return self._deal.title

    def _name_cards_turned_up(self, move: Move, turns_up: CardsText | None) -> Move:
        """Name the cards that a move turns up, and return the move as it is then written."""
        start = _as_followed(self._positions[0])
        position = _as_followed(self._positions[-1])
        named = start_with_cards_named(start, position, move, turns_up, self.undone)
        if named is start:
            return move
        self._replace_start(named)
        return Move(at_the_same_places(move, start, named))

    def _replace_start(self, start: Position) -> None:
        """Replace the first position, and replay each move with the cards that now lie in its places.

        Raise if a played move is no longer legal. Undone moves are kept up to the first that is not.
        """
        trial = Game(start)
        for number, move in enumerate((*self._moves, *self.undone), 1):
            try:
                trial.play(at_the_same_places(move, self._positions[0], start))
            except PyramidError:
                if number > len(self._moves):
                    break
                refusal = _("Move {number} does not fit these cards. Take it back first.", number=number)
                raise PyramidError(refusal) from None
        trial._rewind(len(self._moves))
        self._positions = trial._positions
        self._moves = trial._moves
        self._undone = trial._undone

    def _play_from(self, kept: int, given: Iterable[MoveText] | str | HasMoves) -> None:
        """Keep the first `kept` moves, and play the given ones after them: all of them, or none."""
        is_advice = not isinstance(given, str | list | tuple) and isinstance(given, HasMoves)
        trial = Game(self._positions[kept])
        for number, move in enumerate(proposed_line(given), 1):
            try:
                trial.play(move)
            except PyramidError as error:
                raise type(error)(f"Move {number}, {quote(str(move))}: {error}") from None

        # If the new moves are the start of the old line, the rest of that line can still be redone.
        old_line = [*self._moves[kept:], *self.undone]
        count = len(trial._moves)
        self._undone = old_line[count:][::-1] if old_line[:count] == trial._moves else []
        self._positions = self._positions[:kept] + trial._positions
        self._moves = self._moves[:kept] + trial._moves
        self.advised += 1 if is_advice else trial.advised
        self._notify()

    def _rewind(self, kept: int) -> None:
        """Take back all but the first `kept` moves."""
        self._undone += reversed(self._moves[kept:])
        del self._moves[kept:]
        del self._positions[kept + 1 :]
        self._notify()

    def _notify(self) -> None:
        """Call every observer, even if one raises: a board must not miss a move."""
        errors: list[BaseException] = []
        for observer in tuple(self._observers):
            try:
                observer(self)
            except BaseException as error:  # an interrupt too
                errors.append(error)
        interrupts = [error for error in errors if not isinstance(error, Exception)]
        if interrupts:
            raise interrupts[0]
        if errors:
            raise errors[0]

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, OF_A_GAME.get(name))

    def __getstate__(self) -> tuple[Any, ...]:
        with self.lock:
            return self._deal, self.positions, self.moves, tuple(self._undone), self._challenge

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        deal, positions, moves, undone = state[:4]
        self._challenge = state[4] if len(state) > 4 else None  # older pickles have none
        self._positions = list(positions)
        self._moves = list(moves)
        self._undone = list(undone)
        # Earlier releases laid out a PySolFC deal for Giza as for any other rules. It keeps only its cards.
        if deal is not None and dealt_for(deal, self.rules) is not deal:
            deal = Deal(deal.cards)
        self._deal = deal
        self._observers = []
        self.advised = 0
        self.lock = RLock()

    def __str__(self) -> str:
        with speaking("en"):
            return f"{self.title}, {counted(len(self._moves), 'move')}\n{self.position}"

    def __repr__(self) -> str:
        with speaking("en"):
            parts = [self.title.lower(), self.rules.name]
            if self._challenge:
                parts.append(str(self._challenge))
        parts += [counted(len(self._moves), "move"), self.result]
        return f"<Game: {', '.join(parts)}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


def game_of(source: Game | HasGame) -> Game:
    """Return a Game itself, or a board's game."""
    game = source.game if not isinstance(source, Game) and isinstance(source, HasGame) else source
    if not isinstance(game, Game):
        raise PyramidError(f"Give a Game or a board, not {quote(source)}: Game(deal=7).")
    return game


def as_game(source: Game | HasGame | Position | Deal) -> Game:
    """Return a Game itself, a board's game, or a new game from a position, a puzzle or a deal."""
    if isinstance(source, Position | Deal):
        return Game(source)
    if isinstance(source, Game | HasGame):
        return game_of(source)
    return Game(position_of(source))


def position_of(source: Game | HasGame | Position | Deal) -> Position:
    """Return a Position itself, that of a game, a board or a puzzle, or a deal's start on "medium"."""
    if isinstance(source, Position):
        return source
    if isinstance(source, Deal):
        return Position.start(source)
    if isinstance(source, Game):
        return source.position
    holder = source.game if isinstance(source, HasGame) else source
    if isinstance(holder, HasPosition) and isinstance(holder.position, Position):
        return holder.position
    raise PyramidError(f"Give a Game or a Position, a board or a Deal, not {quote(source)}: Game(deal=7).")


def _as_followed(position: Position) -> FollowedPosition:
    """Return the position, or raise if it is not that of a followed game."""
    if not isinstance(position, FollowedPosition):
        raise PyramidError("Every card of this game is known. Only one from Game.follow has cards to name.")
    return position
