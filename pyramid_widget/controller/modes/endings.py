"""How a board's game ends, or is found to be lost before its end: played for the win, or for a challenge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...coach import proved_lost
from ...drawing.explanation import Explanation, explain
from ...drawing.marks import MARK_COLOURS
from ...engine.challenge import Challenge
from ...engine.game import Game
from ...engine.outcome import Outcome
from ...engine.position import Position, Status
from ...language import _, number
from ...profile.history import History
from ...solver import Solution, solve
from ..dealing import next_level
from ..options import Options
from ..panels.advice import why_html
from ..snapshot import Button, Panel, Timer

#: Seconds of quiet after a move before the board checks whether the game is lost, so that no click waits.
_PAUSE = 0.6


class NextSteps(NamedTuple):
    """What the buttons at the end of a game do."""

    #: It may be given a `level`.
    new_game: Callable[..., None]
    play_again: Callable[[], None]
    follow_another: Callable[[], None]
    review: Callable[[], object]


class Ending:
    """Watches a game that is played for the win, and makes the panel that says that it is won or lost."""

    def __init__(self, game: Game, options: Options, history: History, steps: NextSteps) -> None:
        self._game = game
        self._options = options
        self._history = history
        self._steps = steps
        #: Why the game is lost, once the player can know that; and whether they have closed that notice.
        self._why_lost: Explanation | None = None
        self._is_dismissed = False
        #: What is found out once the game is won.
        self._shortest_win: Solution | None = None
        self._next_level: int | None = None
        #: The position that was last checked.
        self._checked_position: Position | None = None
        if game.legal_moves and not game.moves and not game.challenge:
            self._checked_position = game.position  # a fresh deal is left to the player

    @property
    def is_known_lost(self) -> bool:
        """Whether the board has found that the game can no longer be won."""
        return self._why_lost is not None

    def dismiss(self) -> None:
        """Close the notice that the game is lost."""
        self._is_dismissed = True

    def after_undo(self) -> None:
        """Forget that the game was lost: with moves taken back, it may be winnable again."""
        self._why_lost = None
        self._is_dismissed = False

    def subtitle(self) -> str:
        """Return what the heading says beside the rules."""
        level = self._history.present.level
        return _("Level {number}", number=level) if level else ""

    def progress_panel(self) -> Panel | None:
        """Return a panel that stays until the end, if this kind of game has one."""
        return None

    def timer(self) -> Timer | None:
        """Return a timer that checks a new position after a pause; None if there is nothing to check."""
        if self._checked_position is not self._game.position and self._has_something_to_check():
            return Timer(_PAUSE, self._check_position)
        return None

    def panel(self) -> Panel | None:
        """Return the panel that says that the game is over or lost; None while it goes on."""
        outcome = self._game.outcome
        if outcome:
            return self._game_over_panel(outcome)
        if self._why_lost is not None and self._should_tell_lost():
            return self._lost_panel(self._why_lost)
        return None

    def footer(self) -> list[Button]:
        """Return the buttons for what to do next: look back at this game, or start another."""
        if not self._options.has_buttons:
            return []
        buttons = self._look_back_buttons()
        is_main = not any(button.primary for button in buttons)
        if self._game.followed:
            another = Button("follow", _("Follow another"), self._steps.follow_another, is_main, once=True)
        else:
            another = Button("new", _("New game"), self._steps.new_game, is_main, once=True)
        return [*buttons, another]

    def _look_back_buttons(self) -> list[Button]:
        game = self._game
        if not game.moves or (game.legal_moves and not self._options["hints"]):
            return []
        is_main = game.status is not Status.WON and not game.followed
        return [Button("review", _("Review"), self._steps.review, is_main)]

    def _play_again_buttons(self) -> list[Button]:
        return [Button("again", _("Play it again"), self._steps.play_again)] if self._game.moves else []

    def _should_tell_lost(self) -> bool:
        """Return whether the player wants to be told that the game is lost."""
        options = self._options
        return options["tell_lost"] and options["hints"] and options.has_buttons and not self._is_dismissed

    def _has_something_to_check(self) -> bool:
        """Return whether a won game's shortest win is still to be found, or a game under way may be lost."""
        if self._game.status is Status.WON:
            return self._shortest_win is None
        return self._game.status is Status.PLAYING and self._should_tell_lost()

    def _check_position(self) -> None:
        """Find a won game's shortest win and the next level, or else whether the game is lost."""
        game = self._game
        self._checked_position = game.position
        if game.result is Status.WON:
            self._shortest_win = solve(game.positions[0], short=True)
            self._next_level = next_level(self._history)
            return
        self._why_lost = proved_lost(game)
        if self._why_lost is not None:
            self._history.declare_lost()

    def _figures(self) -> list[tuple[str, str]]:
        figures = []
        if self._options["show_score"]:
            figures.append((_("Score"), number(self._game.score)))
        figures.append((_("Moves"), number(len(self._game.moves))))
        return figures

    def _shortest_win_figure(self) -> tuple[str, str]:
        found = self._shortest_win
        if not found:
            return _("Shortest win"), "…"
        length = min(len(found.moves), len(self._game.moves))
        return (_("Shortest win") if found.shortest else _("Shortest found")), number(length)

    def _game_over_panel(self, outcome: Outcome) -> Panel:
        won = outcome.status is Status.WON
        figures = self._figures()
        buttons = self._play_again_buttons()
        if won:
            figures.append(self._shortest_win_figure())
        if won and self._next_level and not self._history.present.helped:
            label = _("Try level {number}", number=self._next_level)
            deal_harder = partial(self._steps.new_game, level=self._next_level)
            buttons.insert(0, Button("harder", label, deal_harder, primary=True, once=True))
        return Panel(
            _("You won!") if won else _("No moves left"),
            outcome.reason,
            figures=figures,
            tone="good" if won else "bad",
            buttons=buttons if self._options.has_buttons else (),
            footer=self.footer(),
            closable=False,
        )

    def _lost_panel(self, why: Explanation) -> Panel:
        cause = explain(*why.facts[1:]).headline
        text = " ".join([f"{cause}.", _("You can play on for points.")])
        panel = Panel(why.headline, text, why=why_html(why), footer=self.footer(), folded=MARK_COLOURS)
        # The reason is about the position that was checked, so after a move it waits for the next check.
        if self._checked_position is self._game.position:
            panel.marks = why.marks
            panel.arrows = why.arrows
        return panel


class ChallengeEnding(Ending):
    """The `Ending` of a game that is played for a challenge. It offers no review."""

    def __init__(
        self, game: Game, options: Options, history: History, steps: NextSteps, challenge: Challenge
    ) -> None:
        super().__init__(game, options, history, steps)
        self._challenge = challenge

    def subtitle(self) -> str:
        return " · ".join(part for part in (super().subtitle(), self._progress_text()) if part)

    def progress_panel(self) -> Panel:
        return Panel(
            self._progress_text(), headline=self._challenge.title, progress=self._progress(), closable=False
        )

    def panel(self) -> Panel | None:
        game = self._game
        if game.result is Status.PLAYING and not (self.is_known_lost and self._should_tell_lost()):
            return None
        panel = Panel("", self._challenge.title, progress=self._progress(), footer=self.footer(), tone="bad")
        if game.result is Status.PLAYING:
            title = (
                _("The challenge can no longer be met") if game.moves else _("The challenge cannot be met")
            )
            return replace(panel, title=title)
        panel = replace(panel, figures=self._figures(), closable=False)
        if game.result is Status.WON:
            return replace(panel, title=_("Challenge met!"), tone="good")
        return replace(panel, title=_("The game is over, and the challenge is not met"))

    def _progress(self) -> tuple[int, int]:
        """Return how many cards or points the player has, and how many the challenge asks for."""
        total = self._challenge.count or self._challenge.score or 0
        return total - self._challenge.to_go(self._game), total

    def _progress_text(self) -> str:
        done, total = self._progress()
        return _("Challenge: {done} of {total}", done=done, total=total)

    def _look_back_buttons(self) -> list[Button]:
        return self._play_again_buttons()

    def _has_something_to_check(self) -> bool:
        return self._game.result is Status.PLAYING and not self.is_known_lost and self._should_tell_lost()
