"""A game looked back on: where it turned, and whether the player could have known."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ..analysis.tips import TIPS
from ..drawing.markup import paragraph
from ..engine.cards import Card
from ..engine.errors import PyramidError, counted, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import DEFAULT_BUDGET, solve
from .assessments import outlook
from .judge import Judge, judge_of
from .reasons import capital, doing, loses, tip_against
from .timeline import timeline

Verdict = Literal["won", "mistake", "bad luck", "lost from the start", "still winnable", "undecided"]

#: By estimates, a move is a mistake only if it has no more than this share of a better move's merit.
_CLEARLY_WORSE = 0.75
#: A gap of no more than this many sampled wins may be chance.
_NOISE = 2


@dataclass(frozen=True, repr=False)
class Review:
    """What became of a game. Unlike a hint, it looks at the face-down cards."""

    verdict: Verdict
    summary: str
    #: For each of `game.positions`, whether it could be won; None where the search could not tell.
    winnable: tuple[bool | None, ...]
    _game: Game = field(compare=False)
    #: The index in `game.moves` of the move after which the game could no longer be won.
    turning_point: int | None = None
    #: A move that would have kept the win at the turning point.
    better_move: Move | None = None
    #: The name of the tip that would have helped, if one would.
    tip: str | None = None
    #: The cards that the summary is about.
    cards: tuple[Card, ...] = ()
    #: For a won game, a winning line with the fewest moves; empty if the search did not finish.
    shortest: tuple[Move, ...] = ()

    def retry(self) -> Game:
        """A new game that stands just before the turning point, or at the start if there is none."""
        old = self._game
        game = Game(old.deal or old.positions[0], old.rules)
        game.replay(old.moves[: self.turning_point or 0])
        return game

    def __str__(self) -> str:
        return f"{self.verdict.capitalize()}. {self.summary}"

    def __repr__(self) -> str:
        at = "" if self.turning_point is None else f" at move {self.turning_point + 1}"
        return f"<Review: {self.verdict}{at}>"

    def _repr_html_(self) -> str:
        game, turn = self._game, self.turning_point
        parts: list[str] = [paragraph(self.summary, f"{self.verdict.capitalize()}.")]
        if self.tip:
            parts.append(TIPS[self.tip]._repr_html_())
        if turn is not None and self.better_move:
            played, better = game.moves[turn], self.better_move
            marks: dict[str, str] = dict.fromkeys(self.cards, "blue")
            marks |= dict.fromkeys(played.cards or ["stock"], "red")
            marks |= dict.fromkeys(better.cards or ["stock"], "green")
            parts.append(game.positions[turn].svg(marks, title=f"Before move {turn + 1}"))
            key = f"Red: your move, {played.label}. Green: {better.label}, which keeps the win."
            parts.append(paragraph(key + " Blue: the cards that show why." * ("blue" in marks.values())))
        elif self.verdict == "lost from the start":
            parts.append(game.positions[0].svg(dict.fromkeys(self.cards, "red"), title=game.title))
        if game.moves:
            parts.append(timeline(game.moves, self.winnable, turn))
        if 0 < len(self.shortest) < len(game.moves):
            parts.append(paragraph("", "The shortest win:"))
            parts.append(timeline(self.shortest, self.winnable[: len(self.shortest) + 1], None))
        return "".join(parts)


def review(game: Game, *, budget: int = DEFAULT_BUDGET) -> Review:
    """Where a game was lost, and whether by a mistake or by bad luck. It need not be finished.

    `budget` is how many positions each of the solver's searches may look at.

    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> report = review(game)
    >>> report, report.better_move, report.tip
    (<Review: mistake at move 1>, Move('4S+9C'), 'scarce')
    """
    if not isinstance(game, Game):
        raise PyramidError(f"A review needs a Game with its moves, not {quote(game)}: give it board.game.")
    game = game.copy()
    positions = game.positions
    if game.status == "won":
        return _won(game, budget)
    start = solve(positions[0], budget=budget)
    if start.winnable is False:
        summary = (
            f"No way of playing could have won this {'deal' if game.deal else 'position'}. {start.reason}"
        )
        lost = (False,) * len(positions)
        return Review("lost from the start", summary, lost, game, tip="impossible", cards=start.cards)
    winnable = _winnable(positions, start.winnable, budget)
    if winnable[-1]:
        so_far = "None of your moves has given the win away" if game.moves else "No move has been played"
        return Review("still winnable", f"{so_far}, and the game can be won from here.", winnable, game)
    if None in winnable:
        first, last = winnable.index(None) + 1, len(winnable) - winnable.count(False)
        summary = f"The search ran out before it could tell whether the game could be won before move {first}"
        summary += f", or up to move {last}." if last > first else "."
        return Review("undecided", summary, winnable, game)
    return _turned(game, winnable, budget)


def _winnable(positions: tuple[Position, ...], at_start: bool | None, budget: int) -> tuple[bool | None, ...]:
    """A lost game stays lost, so one verdict settles every position on one side of it."""
    verdicts = [at_start] + [None] * (len(positions) - 1)
    low, high, at = 1, len(positions) - 1, len(positions) - 1
    while low <= high:
        verdict = solve(positions[at], budget=budget).winnable
        if verdict is False:
            verdicts[at:], high = [False] * (len(positions) - at), at - 1
        else:
            low = at + 1  # later positions are easier to decide
            if verdict:
                verdicts[:low] = [True] * low
        at = (low + high) // 2
    return tuple(verdicts)


def _won(game: Game, budget: int) -> Review:
    played, shortest = len(game.moves), solve(game.positions[0], shortest=True, budget=budget).moves
    summary = f"You won in {counted(played, 'move')}"
    if not shortest and played:
        summary += ". The search for the shortest win ran out before it found one."
    elif len(shortest) == played:
        summary += ", and no win is shorter."
    else:
        summary += f". The shortest win, found with every card face up, takes {len(shortest)}."
    return Review("won", summary, (True,) * (played + 1), game, shortest=shortest)


def _turned(game: Game, winnable: tuple[bool | None, ...], budget: int) -> Review:
    turn = winnable.index(False) - 1
    position, played = game.positions[turn], game.moves[turn]
    judge = judge_of(position)
    # The coach's own choice first; the solver's line has a winning move if the rest are too hard to tell.
    others = [move for move in judge.moves if move is not played]
    others.sort(key=lambda move: (move is not judge.best, -judge.odds(move).merit))
    winning = (move for move in others if solve(position.after(move), budget=budget).winnable)
    better = next(winning, None) or solve(position, budget=budget).moves[0]
    opening = f"The game could be won until move {turn + 1}."
    report = Review("mistake", "", winnable, game, turn, better, tip_against(judge, played, better))
    instead = f"{capital(doing(better))} would have kept the win."
    if judge.sure(played) == 0:
        reason, cards = loses(judge, played)
        return replace(report, summary=f"{opening} {reason} {instead}", cards=cards)
    if not position.unseen or judge.odds(played).method == "undecided":
        words = f"{capital(doing(played))} loses it, and no unseen card was to blame."
        return replace(report, summary=f"{opening} {words} {instead}")
    if _clearly_worse(judge, played, better):
        low, high = judge.odds(played), judge.odds(better)
        shown = f"its chance of winning was {outlook(low)}, against {outlook(high)} for {doing(better)}"
        if low.method == "play-outs":
            shown = f"played out in many orders of the stock, it does much worse than {doing(better)}"
        words = f"What you could see spoke against {doing(played)}: {shown}."
        return replace(report, summary=f"{opening} {words} {instead}")
    excuse = "but nothing you could see made it clearly better"
    if played is judge.best:
        excuse = "but the coach would have played as you did"
    words = f"Only the order of the unseen cards made {doing(played)} wrong. {instead[:-1]}, {excuse}."
    return replace(report, verdict="bad luck", summary=f"{opening} {words}", tip=None)


def _clearly_worse(judge: Judge, played: Move, better: Move) -> bool:
    if played is judge.best:
        return False
    low, high = judge.odds(played), judge.odds(better)
    if low.method == high.method == "exact":
        return low.merit < high.merit
    if low.method == "samples" and (high.merit - low.merit) * low.trials <= _NOISE:
        return False
    return low.merit <= high.merit * _CLEARLY_WORSE
