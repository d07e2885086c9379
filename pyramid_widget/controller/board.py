"""A board: one game after another, with the coach, the solver and the player's record."""

from collections.abc import Callable, Iterable
from functools import partial
from types import EllipsisType
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..drawing.marks import Arrows, Marks
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, quote, true_or_false
from ..engine.files import FilePath
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..language import LazyText, _
from ..profile.history import History, has_had, is_new, left_game
from ..solver import solve
from ..solver.levels import checked_level, levels_of
from .actions import action
from .annotations import Annotations
from .controller import Controller
from .dealing import BoardPuzzle, Start, fresh_game, gentle_deal, given_game, rows_of
from .modes.following import Following
from .modes.playing import Playing
from .modes.replaying import Replaying
from .modes.setting_up import SettingUp
from .options import BOARD_OPTIONS
from .panels.advice import unwinnable_deal_panel
from .panels.chooser import game_chooser, read_deal, read_rules
from .record_tools import record_tools
from .snapshot import Panel
from .tools import Tools, cannot_be_used

if TYPE_CHECKING:
    from ..profile.profile import Profile

#: A rare level has only some stored deals, and to play one again would count as help.
_DEALS_TRIED = 50


class Board(Controller):
    """The controller under `Pyramid`, whose arguments it takes. It is its modes' `Dealer`.

    >>> board = Board(deal=1)
    >>> board.act({"type": "remove", "cards": ["KS"], "view": "", "id": 1, "game": board.snapshot.game}).error
    ''
    >>> board.snapshot.told
    'Removed K♠.'
    """

    #: The mode of the board's own game, even while another mode has the table.
    playing: Playing

    def __init__(
        self,
        deal: Game | Start = None,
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
        language: FilePath | None = None,
        **options: bool,
    ) -> None:
        super().__init__(BOARD_OPTIONS, options, profile, language)
        #: The title of each game that is a puzzle's position.
        self._puzzle_titles = WeakKeyDictionary[Game, LazyText]()
        level = None if level is None else checked_level(level)
        challenge = None if challenge is None else Challenge.of(challenge)
        if true_or_false(follow, "follow") and any(given is not None for given in (deal, rows, level, moves)):
            raise PyramidError("follow=True opens on an empty table. Leave out deal, rows, level and moves.")

        left = left_game(profile, place, deal, rules, rows, level, challenge)
        if left and (not follow or (left.followed and left.legal_moves)):
            game = left
        elif follow:
            game = Game(Position((), rules="medium" if rules is None else rules), challenge=challenge)
        else:
            if deal is None and self.options["winnable"] and not (level or challenge) and is_new(profile):
                deal, level = gentle_deal(rules, rows)
            game = self._deal(deal, rules, rows, level, challenge)

        #: The teacher's marks, arrows and caption. Another deal starts with none.
        self.annotations = Annotations.read(game.positions[0], marks, arrows, caption)
        self.history = History(game, profile, place)
        if game is not left and (level or game.challenge):
            self.history.aim_at(level, game.challenge)
        self._make_playing_mode(game)
        if moves is not None:
            game.replay(moves)
        self.history.settle()
        game.observe(self._on_game_change)
        self._start(self.playing)
        if follow and game is not left:
            with self.changing():
                self.follow_a_game()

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
                self.annotations = Annotations()
            self.game.unobserve(self._on_game_change)
            self.history.swap(game)
            self._make_playing_mode(game)
            game.observe(self._on_game_change)
            self.screen.enter(self.playing)

    @property
    def status(self) -> str:
        is_empty_table = not self.game.positions[0].cards
        return Status.PLAYING.value if is_empty_table else self.game.result.value

    @property
    def level(self) -> int | None:
        """The level that the game was dealt at, if it was."""
        return self.history.present.level

    @property
    def challenge(self) -> Challenge | None:
        """The game's challenge."""
        return self.game.challenge

    @challenge.setter
    def challenge(self, challenge: Challenge | str | None) -> None:
        self.game.challenge = challenge

    def new_game(
        self,
        deal: Start = None,
        rules: Rules | str | None = None,
        *,
        rows: int | None = None,
        level: int | EllipsisType | None = ...,
        challenge: Challenge | str | EllipsisType | None = ...,
    ) -> None:
        """Start another game. A fresh deal keeps the rules, size, level and challenge that are not given."""
        if rules is None and not isinstance(deal, Position | BoardPuzzle):
            rules = self.game.rules
        is_fresh = deal is None
        if is_fresh and rows is None:
            rows = rows_of(self.game)
        if level is ...:
            keeps_level = is_fresh and self.level in levels_of(Rules.of(rules or "medium"), rows or 0)
            level = self.level if keeps_level else None
        if challenge is ...:
            challenge = self.challenge if is_fresh else None
        level = None if level is None else checked_level(level)
        game = self._deal(deal, rules, rows, level, None if challenge is None else Challenge.of(challenge))
        with self.changing():
            self.game = game
            if level or game.challenge:
                self.history.aim_at(level, game.challenge)
                self.history.follow()

    def follow_a_game(self) -> None:
        """Let the player lay out the cards of a game on another table."""
        self.screen.enter(SettingUp(self.playing, partial(setattr, self, "game")))

    def previous_game(self) -> None:
        """Go back to the game that was last left or restarted."""
        self.resume(self.history.go_back)

    def resume(self, fetch: Callable[[], Game]) -> None:
        """Play on in the game that `fetch` takes from the history."""
        with self.changing():
            self.game = fetch()
            self.playing.reminder = None
            self.playing.show_note(None)

    def rewind(self, move_count: int = 0) -> None:
        """Begin another try from after so many moves. The line that it leaves is the previous game."""
        with self.changing():
            self.history.rewind(move_count)
            self.playing.reminder = None
            self.playing.show_note(None)

    def annotate(self, **changes: Any) -> None:
        """Change any of the teacher's `marks`, `arrows` and `caption`."""
        old = self.annotations
        given: dict[str, Any] = {"marks": old.marks, "arrows": old.arrows, "caption": old.caption} | changes
        annotations = Annotations.read(self.game.positions[0], **given)
        with self.changing():
            self.annotations = annotations

    def annotations_on_table(self) -> Annotations:
        return self.annotations if self.mode.game is self.game else Annotations()

    def close(self) -> None:
        super().close()
        self.history.close()
        self.game.unobserve(self._on_game_change)

    def _deal(
        self,
        deal: Game | Start,
        rules: Rules | str | None,
        rows: int | None,
        level: int | None,
        challenge: Challenge | None,
    ) -> Game:
        """Return the game that is asked for, or a fresh one that the player has not had at this level."""
        if deal is None:
            for _attempt in range(_DEALS_TRIED):
                game = fresh_game(rules, rows, level, challenge, winnable=self.options["winnable"])
                if not level or not has_had(self.profile, game):
                    break
            return game
        game = given_game(deal, rules, rows, level)
        if challenge:
            game.challenge = challenge
        if isinstance(deal, BoardPuzzle):
            self._puzzle_titles[game] = LazyText(getattr, deal, "title")
        return game

    def _make_playing_mode(self, game: Game) -> None:
        if self.history.present.challenge and not game.challenge:  # TEMP: until stored games load with it
            game.challenge = self.history.present.challenge
        if game.followed:
            self.playing = Following(self.screen, self, self.history, game)
        else:
            self.playing = Playing(self.screen, self, self.history, game, self._puzzle_titles.get(game))
        #: The game as it was last noticed. A followed game's start changes as its cards are named.
        self._known_start = game.positions[0]
        self._known_moves = game.moves
        self._known_challenge = game.challenge

    def _on_game_change(self, game: Game) -> None:
        with self.changing():
            self._before_snapshot()

    def _before_snapshot(self) -> None:
        game = self.game
        if game.challenge != self._known_challenge:
            self.history.aim_at(self.level, game.challenge)
            self.history.follow()
            self._make_playing_mode(game)
            self.screen.enter(self.playing)
        if game.moves == self._known_moves and game.positions[0] is self._known_start:
            return
        was_taken_back = game.moves[: len(self._known_moves)] != self._known_moves
        self._known_start = game.positions[0]
        self._known_moves = game.moves
        self.screen.mode = self.playing
        self.history.follow()
        self.playing.after_move()
        if was_taken_back:
            self.playing.ending.after_undo()

    def _save(self) -> None:
        self.history.save()
        self.mode.save()

    def _load_changes(self) -> None:
        game = self.history.catch_up()
        if game:
            self.game = game

    # The player's actions.

    def tools(self) -> Tools:
        can_restart = self.mode.game is self.game and bool(self.game.moves)
        return {
            "new": self.new_game,
            "choose": lambda: self.screen.open_sheet(self._chooser),
            "follow": self.follow_a_game,
            "restart": self.rewind if can_restart else None,
            "previous": self.previous_game if self.history.can_go_back else None,
            **record_tools(self.playing, self.history, self.profile, self.resume),
            **super().tools(),
        }

    def _chooser(self) -> Panel:
        return game_chooser(self.game.rules, rows_of(self.game), self.level, self.challenge)

    @action("deal")
    def _deal_as_chosen(self, number: str, rows: int, settings: dict[str, Any]) -> None:
        """Deal what the chooser's form asks for. A deal that it names is played even if it cannot be won."""
        if not self.options["controls"] or not self.tools().get("choose"):
            raise cannot_be_used("choose")
        deal = read_deal(number, rows)
        rules = read_rules(settings)
        if deal is None:
            self.new_game(
                None, rules, rows=rows, level=settings.get("level"), challenge=settings.get("challenge")
            )
            return
        self.new_game(deal, rules, challenge=settings.get("challenge"))
        if not self.challenge:
            solution = solve(self.game)
            if solution.winnable is False:
                self.playing.show_note(partial(unwinnable_deal_panel, self.game, solution, self.new_game))

    @action("seek")
    def _seek(self, index: int) -> None:
        """Show the position after so many moves."""
        if not self.snapshot.line:
            raise PyramidError(_("No list of moves is open."))
        mode = self.mode
        if not isinstance(mode, Replaying):
            self.playing.note = None
            self.playing.autoplay = None
            mode = Replaying(self.playing, index)
            self.screen.mode = mode
        mode.seek(index)
