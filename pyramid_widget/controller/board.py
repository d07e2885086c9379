"""A board: one game after another, with the coach, the solver and the player's record."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Real
from types import EllipsisType
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..drawing.marks import Arrow, Arrows, Marks
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError, quote, true_or_false
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..language import N_, _
from ..profile.history import History, has_had, is_new, left_game
from ..solver import DEFAULT_BUDGET, Solution
from ..solver.levels import levels_of
from .actions import Tools, action
from .annotations import Annotations
from .chooser import chooser_sheet, deal_chosen
from .controller import Controller
from .dealing import Aim, game_for, gentle_deal, is_puzzle, rows_of
from .options import Option
from .playback import DELAY, Autoplay, autoplay_of
from .playing import Playing
from .record_sheets import RecordSheet, games_sheet
from .replaying import Replaying

if TYPE_CHECKING:
    from ..analysis.view import View
    from ..coach import Hint, Review
    from ..lessons import Puzzle
    from ..profile.profile import Profile

Start = Deal | Position | int | str | None
#: A won game's review only looks for the shortest win, which is not worth more than a second's wait.
_WON_BUDGET = 100_000
#: A rare level has only some stored deals, and to play one again would count as help.
_DEALS_TRIED = 50


class Board(Controller):
    """It takes the arguments of `Pyramid`.

    >>> board = Board(deal=1)
    >>> board.act({"type": "remove", "cards": ["KS"], "view": "", "id": 1, "game": board.snapshot.game}).error
    ''
    >>> board.snapshot.told
    'Removed K♠.'
    """

    winnable = Option(True, N_("Deal only games that can be won"))
    guard = Option(False, N_("Warn me before a move that loses"), is_help=True)
    tell_lost = Option(True, N_("Tell me when the game is lost"), is_help=True)
    one_tap = Option(False, N_("One tap removes a card with its only partner"))
    show_score = Option(True, N_("Show the score"))

    def __init__(
        self,
        deal: "Game | Puzzle | Start" = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        level: int | None = None,
        challenge: Challenge | str | None = None,
        follow: bool = False,
        profile: "Profile | None" = None,
        place: str = "",
        moves: Iterable[Move | str] | None = None,
        marks: Marks | None = None,
        arrows: Arrows | None = None,
        caption: str | None = None,
        language: str | None = None,
        **options: bool,
    ) -> None:
        super().__init__(profile, options, language)
        #: The puzzle that a game came from, if one did.
        self._puzzles = WeakKeyDictionary[Game, Any]()
        aim = Aim.of(level, challenge)
        left = left_game(profile, place, deal, rules, rows, *aim)
        if true_or_false(follow, "follow"):
            if any(given is not None for given in (deal, rows, level, moves)):
                raise PyramidError(
                    "follow=True opens on an empty table. Leave out deal, rows, level and moves."
                )
            left = left if left and left.followed and left.legal_moves else None
            left, follow = left or Game(Position((), rules="medium" if rules is None else rules)), not left
        if not left and deal is None and self.winnable and not any(aim) and is_new(profile):
            deal, level = gentle_deal(rules, rows)
            aim = Aim(level)
        game = left or self._dealt(deal, rules, rows, aim)
        self._annotations = Annotations.read(game.positions[0], marks, arrows, caption)
        self.history = History(game, profile, place)
        if any(aim) and (follow or not left):
            self.history.aim_at(*aim)
        self._seat(game)
        if moves is not None:
            game.replay(moves)
        self.history.settle()
        game.observe(self._game_changed)
        self._start(self.playing)
        if follow:
            self.set_up()

    # The game.

    @property
    def game(self) -> Game:
        return self.playing.game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise PyramidError(f"A board shows a Game, such as Game(deal=7), not {quote(game)}.")
        if game is self.game:
            return
        with self.changing():
            if game.positions[0].pyramid != self.game.positions[0].pyramid:
                self._annotations = Annotations()
            self.game.unobserve(self._game_changed)
            game.observe(self._game_changed)
            self.history.swap(game)
            self._seat(game)
            self.enter(self.playing)

    @property
    def status(self) -> str:
        return self.playing.ending.status.value if self.game.positions[0].cards else Status.PLAYING.value

    @property
    def level(self) -> int | None:
        return self.history.present.level

    @property
    def challenge(self) -> Challenge | None:
        return self.playing.challenge

    @challenge.setter
    def challenge(self, challenge: Challenge | str | None) -> None:
        if (aim := Aim.of(self.level, challenge)).challenge != self.challenge:
            self._aim_at(aim)

    def new_game(
        self,
        deal: "Puzzle | Start" = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        level: int | EllipsisType | None = ...,
        challenge: Challenge | str | EllipsisType | None = ...,
    ) -> None:
        if rules is None and not isinstance(getattr(deal, "position", deal), Position):
            rules = self.game.rules
        kept = Aim()
        if deal is None and rules is not None:
            rows = rows_of(self.game) if rows is None else rows
            kept = Aim(self.level if self.level in levels_of(Rules.of(rules), rows) else None, self.challenge)
        aim = Aim.of(kept.level if level is ... else level, kept.challenge if challenge is ... else challenge)
        game = self._dealt(deal, rules, rows, aim)
        with self.changing():
            self.game = game
            if any(aim):
                self._aim_at(aim)

    def set_up(self, *, mending: bool = False) -> None:
        """Lay out the cards of a game to follow or, with `mending`, change those of the present one."""
        from .setting_up import SettingUp  # the board starts faster without it

        self.enter(SettingUp(self, mending=mending))

    def previous_game(self) -> None:
        self.resume(self.history.go_back)

    def resume(self, fetch: Callable[[], Game]) -> None:
        """Play on in a game from the history."""
        with self.changing():
            self.game = fetch()
            self.playing.reminder = None
            self.playing.tell(None)

    def rewind(self, count: int = 0) -> None:
        """Begin another try from after so many moves. The line that it leaves is the previous game."""
        with self.changing():
            self.history.rewind(count)
            self.playing.reminder = None
            self.playing.tell(None)

    def close(self) -> None:
        super().close()
        self.history.close()
        self.game.unobserve(self._game_changed)

    def _dealt(self, deal: Any, rules: Rules | str | None, rows: int | None, aim: Aim) -> Game:
        for _try in range(_DEALS_TRIED):
            game = game_for(deal, rules, rows, aim, winnable=self.winnable)
            if deal is not None or not aim.level or not has_had(self.profile, game):
                break
        if is_puzzle(deal):
            self._puzzles[game] = deal
        return game

    def _aim_at(self, aim: Aim) -> None:
        with self.changing():
            self.history.aim_at(*aim)
            self.history.follow()
            self._seat(self.game)
            self.enter(self.playing)

    def _seat(self, game: Game) -> None:
        kind: type[Playing] = Playing
        challenge = self.history.present.challenge
        if game.followed:
            from .following import Following  # the board starts faster without it

            kind = Following
        self.playing = kind(
            self, game, Challenge.of(challenge) if challenge else None, self._puzzles.get(game)
        )
        self._followed = game.positions[0], game.moves

    def _game_changed(self, game: Game) -> None:
        with self.changing():
            self._follow()

    def _follow(self) -> None:
        (start, before), moves = self._followed, self.game.moves
        if moves != before or start is not self.game.positions[0]:  # a followed game's cards can change
            self._followed, self.mode = (self.game.positions[0], moves), self.playing
            self.history.follow()
            self.playing.moved()
            if moves[: len(before)] != before:
                self.playing.taken_back()

    def helped(self) -> None:
        self.history.help()

    def _save(self) -> None:
        self.history.save()
        self.mode.save()

    def _catch_up(self) -> None:
        if game := self.history.catch_up():
            self.game = game

    # Marks, arrows and a caption. Another deal starts with none.

    @property
    def marks(self) -> Mapping[str, str]:
        return self._annotations.marks

    @marks.setter
    def marks(self, marks: Marks | None) -> None:
        self._annotate(marks, self.arrows, self.caption)

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return self._annotations.arrows

    @arrows.setter
    def arrows(self, arrows: Arrows | None) -> None:
        self._annotate(self.marks, arrows, self.caption)

    @property
    def caption(self) -> str:
        return self._annotations.caption

    @caption.setter
    def caption(self, caption: str | None) -> None:
        self._annotate(self.marks, self.arrows, caption)

    def annotations(self) -> Annotations:
        return self._annotations if self.mode.game is self.game else Annotations()

    def _annotate(self, marks: Marks | None, arrows: Arrows | None, caption: str | None) -> None:
        annotations = Annotations.read(self.game.positions[0], marks, arrows, caption)
        with self.changing():
            self._annotations = annotations

    # The coach and the solver.

    def show(self, advice: "Hint | Solution | Review | None") -> None:
        from ..coach import Hint, Review  # the board starts faster without the coach

        with self.changing():
            game, playing = self.game, self.playing
            if advice is None:
                playing.tell(None)
            elif self.challenge and getattr(advice, "challenge", None) != self.challenge:
                raise PyramidError(
                    "That is not about the board's challenge. Show hint(board) or solve(board)."
                )
            elif isinstance(advice, Hint) and advice._position.as_seen() == game.position.as_seen():
                playing.tell(None)
                if game.legal_moves:
                    playing.show_hint(advice)
            elif isinstance(advice, Solution) and advice.position == game.position:
                playing.show_solution(advice)
            elif isinstance(advice, Review) and advice._game.positions == game.positions:
                self.review(advice)
            elif isinstance(advice, Hint | Solution | Review):
                call = {Hint: "hint", Solution: "solve", Review: "review"}[type(advice)]
                raise PyramidError(f"That is about another position. Ask again: board.show({call}(board)).")
            else:
                raise PyramidError(
                    f"A board shows a hint, a solution, a review or None, not {quote(advice)}."
                )

    def review(self, given: "Review | None" = None) -> None:
        from ..coach import review  # the board starts faster without the coach
        from .reviewing import Reviewing

        game = self.game
        if game.legal_moves and not self.playing.ending.lost:  # it tells whether the game can still be won
            self.helped()
        budget = _WON_BUDGET if game.status is Status.WON else DEFAULT_BUDGET
        self.playing.tell(None)
        self.enter(Reviewing(self, given or review(game, budget=budget)))

    def autoplay(
        self,
        strategy: Callable[["View"], Move | str] | Solution,
        *,
        delay: float = DELAY,
        paused: bool = False,
        seed: int = 0,
    ) -> None:
        if not isinstance(delay, Real) or not 0 <= float(delay) <= 3600:
            raise PyramidError(f"delay is the seconds between moves, from 0 to 3600, not {quote(delay)}.")
        if not self.game.legal_moves:
            raise PyramidError("The game is over. Call board.game.restart() or board.new_game() first.")
        autoplay = autoplay_of(strategy, self.game, float(delay), seed)
        with self.changing():
            self.playing.watch(autoplay)
            if not paused:
                autoplay.playback.start()

    def step(self) -> None:
        with self.changing():
            self._autoplay().step()

    def pause(self) -> None:
        with self.changing():
            self._autoplay().playback.pause()

    def _autoplay(self) -> Autoplay:
        if not self.playing.autoplay:
            raise PyramidError("Nothing is being played. Call board.autoplay(strategy) first.")
        return self.playing.autoplay

    # The player's actions.

    def tools(self) -> Tools:
        own = self.mode.game is self.game
        tools: Tools = {
            "new": self.new_game,
            "choose": lambda: self.open(partial(chooser_sheet, self)),
            "follow": self.set_up,
            "restart": self.rewind if own and self.game.moves else None,
            "previous": self.previous_game if self.history.can_go_back else None,
            "record": lambda: self.open(RecordSheet(self)),
            "games": lambda: self.open(partial(games_sheet, self)),
            "practise": self.practise,
            "turning": self._practise_turning_points,
        }
        return tools | super().tools()

    def practise(self) -> None:
        from .practice import practise  # the board starts faster without the coach and the lessons

        practise(self)

    def _practise_turning_points(self) -> None:
        from .practice import practise_turning_points

        practise_turning_points(self)

    @action("deal")
    def _deal(self, number: str, rows: int, settings: dict[str, Any]) -> None:
        """The chooser's form."""
        self._tool("choose")
        deal_chosen(self, number, rows, settings)

    @action("seek")
    def _seek(self, index: int) -> None:
        """Show the position after so many moves."""
        if not self.snapshot.line:
            raise PyramidError(_("No list of moves is open."))
        if not isinstance(self.mode, Replaying):
            self.playing.note = self.playing.autoplay = None
            self.mode = Replaying(self, index)
        self.mode.seek(index)
