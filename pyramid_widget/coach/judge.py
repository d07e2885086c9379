"""Weighing the moves of one position, and choosing among them."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from ..analysis.facts import Method, Odds
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..engine.errors import PyramidError, quote
from ..engine.game import Game, HasGame, position_of
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from .certainty import (
    any_order_will_do,
    costs_nothing,
    drawn_through,
    is_free_to_look,
    order_is_known,
    plan,
    proof_of_loss,
    sure_chance,
)
from .endgame import endgame_chances
from .estimates import Results, can_be_beaten, is_clear_gain, is_raced, odds_of, trials

#: These tips choose the natural move, each among the moves that those before it left.
_HABITS = ("kings", "pyramid-king", "look-first", "reveal", "blockers", "bottom-row")
#: By estimates, a move is a mistake only if it has no more than this share of a better move's merit.
_CLEARLY_WORSE = 0.75
#: A gap of no more than this many sampled wins may be chance.
_NOISE = 2


class Judge:
    """The coach's opinion of a position. It does no more work than each question needs."""

    def __init__(self, position: Position) -> None:
        self.position, self.view = position, View(position)
        #: The legal moves, those that the tips prefer first.
        self.moves = sorted(position.legal_moves, key=self._habit, reverse=True)
        self._sure: dict[Move, float | None] = {}
        self._results: dict[Move, Results] = {}

    @cached_property
    def lost(self) -> bool:
        """Whether every move is proved to lose."""
        return all(self.exact_chance(move) == 0 for move in self.moves)

    @cached_property
    def best(self) -> Move:
        """The natural move, unless another is proved or measured to be clearly better."""
        natural, *others = self._hopeful
        if not others or (
            self._is_guessed(natural) and not can_be_beaten(self.position, self.results(natural))
        ):
            return natural
        better = [move for move in others if self._beats(move, natural)]
        best = better[0] if better else natural
        for move in better[1:]:
            best = move if self._beats(move, best) else best
        return best

    @cached_property
    def _hopeful(self) -> list[Move]:
        """The moves that no proof decides among. If a proof does decide, just the one."""
        if len(self.moves) == 1 or costs_nothing(self.position, self.moves[0]):
            return self.moves[:1]
        hopeful: list[Move] = []
        for move in self.moves:
            sure = self.exact_chance(move)
            # To draw past a removal that is not proved to lose could go on for ever.
            if sure == 1 and not (hopeful and self._could_circle(move) and move is not self._plan[1]):
                return [move]
            if sure not in (0, 1):
                hopeful.append(move)
        return [DRAW] if DRAW in hopeful and is_free_to_look(self.position) else hopeful or self.moves[:1]

    def _beats(self, move: Move, other: Move) -> bool:
        if self._is_guessed(move) and self._is_guessed(other):
            return is_clear_gain(self.position, self.results(move), self.results(other))
        return self.odds(move).merit > self.odds(other).merit

    def best_of(self, moves: Collection[Move]) -> Move:
        """A view that looks ahead does not know an open stock's next card, so it has no move with it."""
        return next(move for move in (self.best, *self.moves) if move in moves)

    def exact_chance(self, move: Move) -> float | None:
        """The exact chance of winning after a move, if it can be proved."""
        if move not in self._sure:
            chance = 0.0 if proof_of_loss(self.position) else sure_chance(self.position, move)
            if chance is None and not self._needs_no_guess(move):
                chance = self._endgame.get(move)
            if chance is None and order_is_known(self.position):
                winnable, first = self._plan
                chance = 1.0 if move is first else 0.0 if winnable is False else None
            if chance is None and self._could_circle(move) and self._every_removal_loses():
                chance = 0.0
            self._sure[move] = chance
        return self._sure[move]

    sure = exact_chance  # TEMP

    def odds(self, move: Move) -> Odds:
        if self._is_guessed(move):
            return odds_of(self.position, self.results(move))
        chance = self.exact_chance(move)
        return Odds(Method.UNDECIDED, None, 0.5) if chance is None else Odds(Method.EXACT, chance, chance)

    def results(self, move: Move) -> Results:
        """How a move fared in each guess at the unseen cards; empty if none was needed."""
        if move not in self._results and self._is_guessed(move):
            rivals = self._hopeful if move in self._hopeful and is_raced(self.position) else [move]
            self._results |= trials(self.position, list(filter(self._is_guessed, rivals)))
        return self._results.get(move, [])

    def _is_guessed(self, move: Move) -> bool:
        return self.exact_chance(move) is None and not self._needs_no_guess(move)

    @cached_property
    def _endgame(self) -> dict[Move, float]:
        return endgame_chances(self.position)

    @cached_property
    def _plan(self) -> tuple[bool | None, Move | None]:
        return plan(self.position)

    def _needs_no_guess(self, move: Move) -> bool:
        return order_is_known(self.position) or any_order_will_do(self.position.after(move))

    def _could_circle(self, move: Move) -> bool:
        return not (move.cards or self.position.rules.passes or self.position.unseen)

    def _every_removal_loses(self) -> bool:
        """Whether each removal that drawing can bring up is proved to lose."""
        if self.position.rules.cards_a_draw != 1:  # too slow, and the plan has tried it
            return False
        ahead = drawn_through(self.position)[0]
        return all(
            sure_chance(there, move) == 0 for there in ahead for move in there.legal_moves if move.cards
        )

    def _habit(self, move: Move) -> list[int]:
        wins = self.position.after(move).status is Status.WON
        return [wins, *(score(self.view, move) for name in _HABITS if (score := TIPS[name].score))]


_judge = lru_cache(maxsize=64)(Judge)


def judge_of(game: Game | HasGame | Position | View) -> Judge:
    """The judge of what a player can know. Hints, tables and warnings share its work."""
    return _judge(game.imagine(game.unseen) if isinstance(game, View) else position_of(game).as_seen())


def clearly_worse(judge: Judge, played: Move, better: Move) -> bool:
    """Whether what can be seen shows a move to be a mistake beside another."""
    if played is judge.best:
        return False
    low, high = judge.odds(played), judge.odds(better)
    if low.method is high.method is Method.EXACT:
        return low.merit < high.merit
    if low.method is Method.SAMPLES and (high.merit - low.merit) * low.trials <= _NOISE:
        return False
    return low.merit <= high.merit * _CLEARLY_WORSE


def best_move(view: View) -> Move:
    """The move that a hint gives, with no words: a strategy.

    >>> best_move(View(Position.setup("K / 6 7", stock="9")))
    Move('6H+7S')
    """
    if not isinstance(view, View):
        raise PyramidError(
            f"A strategy takes a view, not {quote(view)}. Give it View(game), or use hint(game)."
        )
    moves = view.legal_moves
    if not moves:
        raise PyramidError(f"The game is over: it is {view.status}. There is no move to choose.")
    if len(moves) == 1:
        return moves[0]
    return judge_of(view).best_of(moves)
