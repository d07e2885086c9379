"""Exact chances when few cards are unseen: the best move at each turn, averaged over each card turned up."""

from fractions import Fraction

from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from .certainty import order_is_known, proof_of_loss
from .guesses import by_rank, turns_up_a_card

#: The positions that the search may look at, and that the solver may for each whole order.
_BUDGET, _SOLVER_BUDGET = 250, 200


class _TooBig(Exception):
    """The search must stop with no answer."""


def endgame_chances(position: Position) -> dict[Move, float]:
    """The exact chance of winning after each legal move, or nothing if there is too much to search."""
    if len(position.unseen) > (6 if position.cards_left <= 10 else 3):
        return {}
    search = _Search()
    try:
        return {move: float(search.after(position, move)) for move in position.legal_moves}
    except _TooBig:
        return {}


class _Search:
    def __init__(self) -> None:
        self._known: dict[Position, Fraction] = {}
        self._left = _BUDGET

    def after(self, position: Position, move: Move) -> Fraction:
        if not turns_up_a_card(position, move):
            return self._chance(position.after(move))
        wins = (count * self._chance(guess.after(move).as_seen()) for count, guess in by_rank(position, 0))
        return sum(wins, Fraction()) / len(position.unseen)

    def _chance(self, position: Position) -> Fraction:
        if position.status is not Status.PLAYING:
            return Fraction(position.status is Status.WON)
        if position not in self._known:
            self._left -= 1
            if self._left < 0:
                raise _TooBig
            self._known[position] = self._best(position)
        return self._known[position]

    def _best(self, position: Position) -> Fraction:
        if order_is_known(position):
            winnable = solve(position, budget=_SOLVER_BUDGET).winnable
            if winnable is None:
                raise _TooBig
            return Fraction(winnable)
        best = Fraction()
        if proof_of_loss(position):
            return best
        # Taking a King costs nothing, so no other move can be better.
        kings = [move for move in position.legal_moves if move.kind == "king"]
        for move in kings[:1] or position.legal_moves:
            best = max(best, self.after(position, move))
            if best == 1:
                break
        return best
