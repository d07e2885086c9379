"""A board: one game after another, with the coach, the solver and the player's record."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from types import EllipsisType
from typing import TYPE_CHECKING, Any

from ..drawing.marks import Arrows, Marks
from ..engine import days
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, quote, true_or_false
from ..engine.files import FilePath
from ..engine.game import Game
from ..engine.moves import Move, starts_with
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..language import _
from ..profile.history import History
from ..profile.places import check_place
from ..profile.stored import StoredGame
from ..solver import solve, winnable_deal
from ..solver.levels import levels_of
from .actions import action
from .annotations import Annotations
from .controller import Controller
from .dealing import (
    BoardPuzzle,
    ShownDeal,
    Start,
    Wanted,
    fresh_game,
    game_to_follow,
    given_game,
    opening_game,
    puzzle_titles,
    rows_of,
)
from .modes.following import Following
from .modes.playing import Playing
from .modes.replaying import Replaying
from .modes.unfinished import UnfinishedEntry
from .options import BOARD_OPTIONS
from .panels.advice import unwinnable_deal_panel
from .panels.chooser import game_chooser, read_deal, read_rules
from .record_tools import record_tools
from .snapshot import Panel
from .tools import Tools, cannot_be_used

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Board(Controller):
    """The controller under `Pyramid`, whose arguments it takes. Its modes ask it for new games.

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
        deal: Game | ShownDeal | Start = None,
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
        site_query: Callable[[Game], str] | None = None,
        **options: bool,
    ) -> None:
        super().__init__(BOARD_OPTIONS, options, profile, language)
        wanted = Wanted.read(rules, rows, level, challenge)
        check_place(place)
        #: On the site, what gives the query that opens a game's deal, for the link in a line to share.
        self.site_query = site_query
        self._store = profile.store if profile else None
        if true_or_false(follow, "follow"):
            if any(given is not None for given in (deal, rows, level, moves)):
                raise PyramidError(
                    "follow=True opens on an empty table. Leave out deal, rows, level and moves."
                )
            game = game_to_follow(wanted, self._store, place)
        else:
            game, level = opening_game(deal, wanted, self._store, place, winnable=self.options["winnable"])

        #: The teacher's marks, arrows and caption. Another deal starts with none.
        self.annotations = Annotations.read(game.positions[0], marks, arrows, caption)
        if moves is not None:
            game.replay(moves)
        self.history = History(game, self._store, place, level)
        #: Cards that have been entered for a followed game, and are not in it yet.
        self.unfinished = UnfinishedEntry(self._store, place, partial(setattr, self, "game"))
        self._make_playing_mode()
        game.observe(self._on_game_change)
        with self.changing():
            self.screen.enter(self.playing)
            if follow and not game.followed:
                self.follow_a_game()
            elif game.followed:
                self.unfinished.resume(self.playing, self.unfinished.stored_text)
        self.history.rows.changes.on_merge.add(self._on_profile_change)

    # The game.

    @property
    def game(self) -> Game:
        return self.playing.game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise PyramidError(f"A board shows a Game, such as Game(deal=7), not {quote(game)}.")
        if game is not self.game:
            with self.changing():
                self.history.switch_to(game)
                self._show_present_game()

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
        tentative: bool = False,
    ) -> None:
        """Start another game. A fresh deal keeps the rules, size, level and challenge that are not given.

        A `tentative` game is one that a slider may only be passing: see `History.switch_to`.
        """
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
        wanted = Wanted.read(rules, rows, level, challenge)
        if is_fresh:
            game = fresh_game(wanted, self._store, winnable=self.options["winnable"])
        else:
            game = given_game(deal, wanted)
        with self.changing():
            self.history.switch_to(game, wanted.level, tentative=tentative)
            self._show_present_game()

    def open_day(self, day: date) -> None:
        """Put a day's deal on the table, under the present rules and in the present size."""
        rules = self.game.rules
        self.go_on_with_day(Game(winnable_deal(rules, rows=rows_of(self.game), day=day), rules))

    def go_on_with_day(self, fresh: Game) -> None:
        """Show the player's latest game at a day's deal, even a finished one, or else this fresh one."""
        with self.changing():
            self.history.go_on_with_day(fresh)
            self._show_present_game()

    def follow_a_game(self) -> None:
        """Let the player lay out the cards of a game on another table."""
        self.unfinished.set_up(self.playing)

    def previous_game(self) -> None:
        """Go back to the game that was last left or restarted."""
        with self.changing():
            self.history.go_back()
            self._show_present_game()

    def reopen(self, stored: StoredGame) -> None:
        """Put one of the player's games on the table, to be played on or reviewed."""
        with self.changing():
            self.history.reopen(stored)
            self._show_present_game()

    def restore(self, id: str, part: str) -> bool:
        """Show the stored game that a page had before a reload. Return false if it is not stored."""
        with self.changing():
            is_stored = self.history.restore(id, part)
            self._show_present_game()
        return is_stored

    def rewind(self, move_count: int = 0) -> None:
        """Begin another attempt from after so many moves. The line that it leaves is the previous game."""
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
        """Return the teacher's marks, arrows and caption; none while the table shows another game."""
        return self.annotations if self.mode.game is self.game else Annotations()

    def close(self) -> None:
        super().close()
        self.history.rows.changes.on_merge.remove(self._on_profile_change)
        self.game.unobserve(self._on_game_change)

    def _show_present_game(self) -> None:
        """Put the history's game on the table, with no panel left from the last one."""
        old, new = self.game, self.history.game
        if new.positions[0].pyramid != old.positions[0].pyramid:
            self.annotations = Annotations()
        if new is not old:
            old.unobserve(self._on_game_change)
            new.observe(self._on_game_change)
        self._make_playing_mode()
        self.screen.enter(self.playing)

    def _make_playing_mode(self) -> None:
        game = self.history.game
        if game.followed:
            self.playing = Following(self.screen, self, self.history)
        else:
            self.playing = Playing(self.screen, self, self.history, puzzle_titles.get(game))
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
            self.history.follow()
            self._show_present_game()
        if game.moves == self._known_moves and game.positions[0] is self._known_start:
            return
        was_taken_back = not starts_with(game.moves, self._known_moves)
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
        self.unfinished.save(self.mode)
        # Only a sheet or a notice can show what others write. If every board listened, many would be slow.
        if self.profile:
            self.profile.unobserve(self._on_profile_change)
            if self.snapshot.sheet or self.profile.trouble:
                self.profile.observe(self._on_profile_change)

    def _load_changes(self) -> None:
        self.history.catch_up()
        if self.history.game is not self.game:
            self._show_present_game()

    # The player's actions.

    def tools(self) -> Tools:
        def chooser() -> Panel:
            return game_chooser(self.game.rules, rows_of(self.game), self.level, self.challenge)

        can_restart = self.mode.game is self.game and bool(self.game.moves)
        is_todays_start = not self.game.moves and self.game.day == days.today()
        return {
            "new": self.new_game,
            "today": None if is_todays_start else lambda: self.open_day(days.today()),
            "choose": lambda: self.screen.open_sheet(chooser),
            "follow": self.follow_a_game,
            "restart": self.rewind if can_restart else None,
            "previous": self.previous_game if self.history.can_go_back else None,
            **record_tools(self.playing, self.history, self.profile, self.reopen, self.open_day),
            **super().tools(),
        }

    @action("deal")
    def _deal_as_chosen(self, number: str, rows: int, settings: dict[str, Any]) -> None:
        """Deal what the chooser's form asks for. A deal that it names is played even if it cannot be won."""
        if not self.options["controls"] or not self.tools().get("choose"):
            raise cannot_be_used("choose")
        rules = read_rules(settings)
        deal = read_deal(number, rows, rules)
        if deal is None:
            self.new_game(
                None, rules, rows=rows, level=settings.get("level"), challenge=settings.get("challenge")
            )
            return
        game = Game(deal, rules)
        if game.day and not settings.get("challenge"):
            self.go_on_with_day(game)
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
            if self.playing.autoplay:  # it stays, with its prints and any traceback
                self.playing.autoplay.playback.pause()
            mode = Replaying(self.playing, index)
            self.screen.mode = mode
        mode.seek(index)
