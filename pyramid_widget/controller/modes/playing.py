"""The mode in which a board's own game is played, with the coach and the solver at hand."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ...coach import Hint, Review, hint, warning
from ...coach.hints import is_hint_for
from ...coach.reviewing.reviews import is_review_of
from ...drawing.markup import Html
from ...engine.errors import PyramidError, quote
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Status
from ...language import LazyText, _, number
from ...profile.history import History
from ...solver import Solution, solve
from ..announcements import announce_change
from ..panels.advice import nudge_panel, verdict_panel, warning_panel
from ..panels.glance import glance
from ..snapshot import Button, Heading, Panel, PanelMaker, Panels, Timer
from ..tools import Tools, greyed
from .autoplay import Autoplay, WinningLine
from .daily_ending import DailyEnding
from .endings import ChallengeEnding, Ending, NextSteps
from .mode import Host, Mode
from .reviewing import Reviewing


class Dealer(Protocol):
    """Who puts other games on the table: the board."""

    site_query: Callable[[Game], str] | None

    def new_game(self, *, level: int = ...) -> None:
        """Deal another game like this one, or one of that level."""

    def rewind(self, move_count: int = 0) -> None:
        """Begin another attempt at this game, from after so many moves."""

    def follow_a_game(self) -> None:
        """Let the player lay out the cards of a game on another table."""


class Playing(Mode):
    """The board's game, to be played. It waits while another mode has the table.

    `puzzle_title` is for a game that is a puzzle's position, where every card is on show.
    """

    has_tabs = True

    def __init__(
        self, host: Host, dealer: Dealer, history: History, puzzle_title: LazyText | None = None
    ) -> None:
        super().__init__(host)
        self._dealer = dealer
        self._history = history
        game = history.game
        self._game = game
        self._puzzle_title = puzzle_title
        self.lays_out_piles = puzzle_title is not None
        steps = NextSteps(dealer.new_game, dealer.rewind, dealer.follow_a_game, self.open_review)
        if game.challenge:
            self.ending: Ending = ChallengeEnding(game, host.options, history, steps, game.challenge)
        elif game.day:
            self.ending = DailyEnding(game, host.options, history, steps, game.day, dealer.site_query)
        else:
            self.ending = Ending(game, host.options, history, steps)
        self.autoplay: Autoplay | None = None
        #: What a review said. It stays for the rest of the retry.
        self.reminder: PanelMaker | None = None

    @property
    def game(self) -> Game:
        return self._game

    def heading(self) -> Heading:
        title = str(self._puzzle_title or self.game.title)
        subtitle = " · ".join(part for part in (self.game.rules.label, self.ending.subtitle()) if part)
        return Heading(title, subtitle, number(self.game.score) if self.host.options["show_score"] else None)

    def greeting(self) -> str:
        game = self.game
        names = {"deal": self.heading().title, "rules": game.rules.label}
        if game.moves:
            words = _(
                "{deal}, {rules}. {last_move}", last_move=announce_change(game, game.moves[:-1]), **names
            )
        else:
            words = _("{deal}, {rules}. Remove pairs that total 13.", **names)
        return f"{words} {game.challenge.title}." if game.challenge else words

    def glance(self) -> Html:
        # The table of sums stays until the player has shown that they can make a pair.
        if any(move.kind == "pair" for move in self.game.moves):
            return glance(self.position, hints=self.host.options["hints"])
        return Html()

    def why_locked(self) -> str:
        if self.game.challenge and self.game.result is Status.WON:
            return _("The challenge is met. Start a new game.")
        return ""

    def play(self, move: Move) -> None:
        """Play the player's move, unless the guard is on and warns against it."""
        self._history.recorder.expect_own_move()
        options = self.host.options
        if options["guard"] and options["hints"] and not self.game.challenge:  # it judges by the win
            found = warning(self.position, move)
            if found:
                self.host.refuse_late_clicks()  # they must not sweep the warning aside
                self._show_help(partial(warning_panel, found, move, self.show_note, self.play_unguarded))
                raise PyramidError(_("That move is not played yet: read the warning first."))
        self.play_unguarded(move)

    def tools(self) -> Tools:
        if not self.host.options["hints"]:
            return super().tools()
        help_tools: Tools = {
            "hint": self.ask_for_hint,
            "nudge": self._nudge,
            "check": lambda: self._show_verdict(solve(self.game)),
            "solution": self._find_solution,
        }
        return super().tools() | (help_tools if self.game.result is Status.PLAYING else greyed(help_tools))

    def after_move(self) -> None:
        super().after_move()
        if self.autoplay and not self.autoplay.is_on_course():
            self.autoplay = None
        if self.game.outcome:
            self.reminder = None

    def close(self, panel: Panel | None) -> None:
        if self.note or self.autoplay:
            self.note = None
            self.autoplay = None
        elif self.ending.panel():
            self.ending.dismiss()
        else:
            self.reminder = None

    def panels(self) -> Panels:
        panels = Panels()
        if self.note:
            panels.panel = self.note()
        elif self.autoplay and self.game.legal_moves:
            panels.panel = self.autoplay.panel()
        else:
            panels.ending = self.ending.panel()
        if self.reminder:
            panels.reminder = self.reminder()
        elif self.autoplay and panels.ending:
            panels.reminder = self.autoplay.panel_after_the_end()
        elif not panels.ending:
            panels.reminder = self.ending.progress_panel()
        return panels

    def timer(self) -> Timer | None:
        is_autoplaying = self.autoplay and self.game.legal_moves
        return None if self.note or is_autoplaying else self.ending.timer()

    # Help.

    def show_note(self, note: PanelMaker | None = None) -> None:
        self.autoplay = None
        super().show_note(note)

    def show_advice(self, advice: Hint | Solution | Review | None) -> None:
        """Show a hint, a solution or a review from a cell, as its button would. None takes it away."""
        if advice is not None:
            _check_advice_fits(advice, self.game)
        self.show_note(None)
        if isinstance(advice, Hint) and self.game.legal_moves:
            self.show_hint(advice)
        elif isinstance(advice, Solution):
            self._show_solution(advice)
        elif isinstance(advice, Review):
            self.open_review(advice)

    def show_hint(self, found: Hint) -> None:
        self._history.note_help()
        super().show_hint(found)
        if found.lost and found.challenge == self.game.challenge:
            self._history.declare_lost()

    def start_autoplay(self, autoplay: Autoplay) -> None:
        """Put a strategy or a solution in the panel, paused."""
        self._show_help(None)
        self.autoplay = autoplay

    def open_review(self, found: Review | None = None) -> Reviewing:
        """Put the game's review on the table, that one or else a new one, and return its mode."""
        game = self.game
        if game.legal_moves and not self.ending.is_known_lost:  # it tells whether the game can still be won
            self._history.note_help()
        self.show_note(None)
        reviewing = Reviewing(self, found, self._retry)
        self.host.enter(reviewing)
        return reviewing

    def _retry(self, move_count: int, reminder: PanelMaker | None) -> None:
        self._dealer.rewind(move_count)
        self.reminder = reminder

    def _show_help(self, note: PanelMaker | None) -> None:
        """Show a note in the panel, and record that the player has had help with the game."""
        self._history.note_help()
        self.show_note(note)

    def _nudge(self) -> None:
        """Show words that point to the hint's move without naming it. In a lost game, show the hint."""
        found = hint(self.game)
        if found.lost:
            self.show_hint(found)
        else:
            self._show_help(partial(nudge_panel, found, partial(self.show_hint, found)))

    def _find_solution(self) -> None:
        self._show_solution(solve(self.game, short=True))

    def _show_solution(self, solution: Solution) -> None:
        if not solution.winnable:
            self._show_verdict(solution)
        elif solution.moves:
            self.start_autoplay(WinningLine(self.game, solution))

    def _show_verdict(self, solution: Solution) -> None:
        def panel() -> Panel:
            if solution.winnable:
                return verdict_panel(
                    solution, [Button("solution", _("Show the solution"), self._find_solution)]
                )
            return verdict_panel(solution, self.ending.footer())

        self._show_help(panel)
        if solution.winnable is False and solution.challenge == self.game.challenge:
            self._history.declare_lost()


def _check_advice_fits(advice: object, game: Game) -> None:
    """Raise unless this is a hint, a solution or a review of this game as it stands."""
    if isinstance(advice, Hint):
        call = "hint"
        challenge = advice.challenge
        fits = is_hint_for(advice, game.position)
    elif isinstance(advice, Solution):
        call = "solve"
        challenge = advice.challenge
        fits = advice.position == game.position
    elif isinstance(advice, Review):
        call = "review"
        challenge = None
        fits = is_review_of(advice, game)
    else:
        raise PyramidError(f"A board shows a hint, a solution, a review or None, not {quote(advice)}.")
    if game.challenge and challenge != game.challenge:
        raise PyramidError("That is not about the board's challenge. Show hint(board) or solve(board).")
    if not fits:
        raise PyramidError(f"That is about another position. Ask again: board.show({call}(board)).")
