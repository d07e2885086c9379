"""Weighing the moves of one position, and choosing among them."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from ..analysis.contrasts import within_pyramid
from ..analysis.facts import Method, Odds
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..engine.errors import PyramidError, quote
from ..engine.game import Game, HasGame, position_of
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from .certainty import any_order_will_do, order_is_known, proof_of_loss, sure_chance
from .endgame import endgame_chances
from .playouts import quick_odds
from .samples import race, solver_odds, wins_easily
from .stages import has_stages, stage_after

#: Where moves are equally good, these tips choose, each among the moves that those before it left.
_HABITS = ("kings", "pyramid-king", "look-first", "reveal", "blockers", "bottom-row")
#: The factor by which a grade must be better to overrule the tips, and a pace to be worth a card.
_EDGE = 1.02


class Judge:
    """The coach's opinion of a position. It does no more work than each question needs."""

    def __init__(self, position: Position) -> None:
        self.position, self.view = position, View(position)
        #: The legal moves, those that the tips prefer first.
        self.moves = sorted(position.legal_moves, key=self._habit, reverse=True)
        self._sure: dict[Move, float | None] = {}
        self._odds: dict[Move, Odds] = {}

    @cached_property
    def lost(self) -> bool:
        """Whether every move is proved to lose."""
        return all(self.sure(move) == 0 for move in self.moves)

    @cached_property
    def best(self) -> Move:
        best, *others = self._hopeful
        if self._race:
            return self._race[0]
        for move in others:
            odds = self.odds(best)
            bar = odds.merit * (_EDGE if odds.method is Method.QUICK_GAMES else 1)
            if bar < 1 and self.odds(move).merit > bar:
                best = move
        return best

    @cached_property
    def _hopeful(self) -> list[Move]:
        """The moves that no proof decides among. If a proof does decide, just the one."""
        if len(self.moves) == 1 or self.moves[0].kind == "king":  # a King costs nothing to take
            return self.moves[:1]
        hopeful: list[Move] = []
        for move in self.moves:
            sure = self.sure(move)
            # To draw past a removal that is not proved to lose could go on for ever.
            if sure == 1 and not (hopeful and self._could_circle(move)):
                return [move]
            if sure not in (0, 1):
                hopeful.append(move)
        return hopeful or self.moves[:1]

    @cached_property
    def _race(self) -> tuple[Move, dict[Move, Odds]] | None:
        """The winner among the hopeful moves, and the odds of those that ran. None if no race is held."""
        hopeful = self._hopeful
        if len(hopeful) < 2 or not self._races or any(self.sure(move) is not None for move in hopeful):
            return None
        runners = self._shortlist(hopeful)
        return race(self.position, runners) if runners[1:] else (runners[0], {})

    @property
    def _races(self) -> bool:
        """Whether this is the first of several passes, under rules that have stages."""
        rules = self.position.rules
        return has_stages(rules) and rules.passes != 1 and not order_is_known(self.position)

    def best_of(self, moves: Collection[Move]) -> Move:
        """A view that looks ahead does not know an open stock's next card, so it has no move with it."""
        return next(move for move in (self.best, *self.moves) if move in moves)

    def _shortlist(self, moves: list[Move]) -> list[Move]:
        """The moves worth sampling, in the order that settles a tie: most ties hide a small difference."""
        position = self.position
        stages = {move: stage for move in moves if (stage := stage_after(position, move)) is not None}
        if (here := stages.get(DRAW)) is None:
            return moves
        first = max(stages, key=lambda move: stages[move].pace)
        harmless = stages[first].pace == here.pace and within_pyramid(position, first)
        if harmless and wins_easily(position, first):
            return [first]
        # While the piles' top cards have no use, a pair in the pyramid loses nothing by waiting.
        tops = filter(None, (position.waste_top, position.stock_top))
        if all(within_pyramid(position, move) for move in stages.keys() - {DRAW}) and not any(
            here.can_use(top.rank) for top in tops
        ):
            return [DRAW]
        return sorted(stages, key=lambda move: -stages[move].pace * (_EDGE if move is DRAW else 1))

    def sure(self, move: Move) -> float | None:
        """The exact chance of winning after a move, if it can be proved."""
        if move not in self._sure:
            chance = 0.0 if proof_of_loss(self.position) else sure_chance(self.position, move)
            if chance is None and not self._needs_no_guess(move):
                chance = self._endgame.get(move)
            if chance is None and self._could_circle(move) and self._every_removal_loses():
                chance = 0.0
            self._sure[move] = chance
        return self._sure[move]

    def odds(self, move: Move) -> Odds:
        if self._races and self._race and move in self._race[1]:
            return self._race[1][move]
        if move not in self._odds:
            self._odds[move] = self._find_odds(move)
        return self._odds[move]

    def _find_odds(self, move: Move) -> Odds:
        position = self.position
        if (chance := self.sure(move)) is not None:
            return Odds(Method.EXACT, chance, chance)
        if self._needs_no_guess(move):
            return Odds(Method.UNDECIDED, None, 0.5)
        if not has_stages(position.rules):
            return solver_odds(position, move)
        if not self._races:
            return quick_odds(position, move)
        return race(position, [move])[1][move]

    @cached_property
    def _endgame(self) -> dict[Move, float]:
        return endgame_chances(self.position)

    def _needs_no_guess(self, move: Move) -> bool:
        return order_is_known(self.position) or any_order_will_do(self.position.after(move))

    def _could_circle(self, move: Move) -> bool:
        return not (move.cards or self.position.rules.passes or self.position.unseen)

    def _every_removal_loses(self) -> bool:
        """Whether each removal that drawing can bring up is proved to lose."""
        position = self.position
        for _ in range(len(position.stock + position.waste) + 1):
            if any(sure_chance(position, move) != 0 for move in position.legal_moves if move.cards):
                return False
            if not position.legal_moves or position.legal_moves[-1].cards:
                break
            position = position.after(position.legal_moves[-1])
        return True

    def _habit(self, move: Move) -> list[int]:
        wins = self.position.after(move).status is Status.WON
        return [wins, *(score(self.view, move) for name in _HABITS if (score := TIPS[name].score))]


_judge = lru_cache(maxsize=64)(Judge)


def judge_of(game: Game | HasGame | Position | View) -> Judge:
    """The judge of what a player can know. Hints, tables and warnings share its work."""
    return _judge(game.imagine(game.unseen) if isinstance(game, View) else position_of(game).as_seen())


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
