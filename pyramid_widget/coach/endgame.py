"""Exact chances in small games: the best move at each turn, averaged over each card that can turn up."""

from contextlib import suppress
from fractions import Fraction
from math import factorial

from ..engine.layout import STOCK_SIZE
from ..engine.moves import Move
from ..engine.pairs import PARTNER
from ..engine.position import Position, Status
from ..solver import solve
from ..solver.budgets import Budget, OutOfBudget
from ..solver.search import gc_paused
from .certainty import is_harmless_king, order_is_known, proof_of_loss, ways_cards_can_fall
from .stages import InHandSearch, PyramidStage, has_stages, ranks_of, stage_of

#: A game is small with so few cards unseen. The plain search needs fewer still, unless the game is short.
_FEW_UNSEEN, _VERY_FEW_UNSEEN = 6, 3
#: A game is short with no more cards outside the pyramid, and in it, than a short deal has.
_FEW_OUTSIDE, _FEW_IN_PYRAMID = 14, 21
#: With one pass, a game with more cards unseen hardly ever fits the budget.
_MOST_IN_ONE_PASS = 9
#: The positions that the search by stages may look at in a short game, and late in a whole one's first pass.
_SHORT_BUDGET, _LATE_BUDGET = 50_000, 6000
#: The same for the plain search, and for the solver on each whole order.
_PLAIN_BUDGET, _SOLVER_BUDGET = 600, 200

#: `_ORDERS[n]` is the number of orders that n cards can lie in.
_ORDERS = [factorial(count) for count in range(STOCK_SIZE + 1)]


@gc_paused()
def endgame_chances(position: Position) -> dict[Move, float]:
    """Return the exact chance of winning after each legal move, or nothing if there is too much to search."""
    search = _StageSearch(position) if has_stages(position.rules) else _PlainSearch()
    if search.is_worth_trying(position):
        with suppress(OutOfBudget):
            return {move: float(_chance_after(search, position, move)) for move in position.legal_moves}
    return {}


def _is_short(position: Position) -> bool:
    """Return whether no more cards are left, in the pyramid and outside it, than a short deal has."""
    return len(position.waste + position.stock) <= _FEW_OUTSIDE and position.cards_left <= _FEW_IN_PYRAMID


def _chance_after(search: "_StageSearch | _PlainSearch", position: Position, move: Move) -> Fraction:
    """Return the chance of winning after a move, averaged over the cards that it can turn up."""
    total = Fraction()
    for share, case in ways_cards_can_fall(position, move):
        total += share * search.chance(case.after(move).as_seen())
    return total


class _StageSearch:
    """The quick search, for rules that `has_stages` accepts. It counts the unseen cards' orders that win.

    The stock is in two parts: the cards that are known to be `coming`, in order, and the sorted `unseen`.
    """

    def __init__(self, position: Position) -> None:
        self._open_stock = position.rules.open_stock
        #: A count of wins, and whether it is exact. If not, the true count is no higher.
        self._known: dict[tuple[PyramidStage, bytes, bytes, bytes, int], tuple[int, bool]] = {}
        # With redeals an estimate is near the truth, so an exact chance is worth less time.
        passes = position.rules.passes or 1
        self._budget = Budget(_SHORT_BUDGET // passes if _is_short(position) else _LATE_BUDGET)
        self._in_hand = InHandSearch(self._open_stock, self._budget)

    def is_worth_trying(self, position: Position) -> bool:
        """Return whether a position is small enough that the search may finish."""
        unseen = len(ranks_of(position.unseen))
        too_many = position.rules.passes == 1 and unseen > _MOST_IN_ONE_PASS
        return unseen <= _FEW_UNSEEN or (_is_short(position) and not too_many)

    def chance(self, position: Position) -> Fraction:
        """Return the chance of winning with the best play, or raise OutOfBudget."""
        stage = stage_of(position)
        if stage is None:
            return Fraction()
        coming = ranks_of(position.stock[: len(position.stock) - len(position.unseen)])
        unseen = bytes(sorted(ranks_of(position.unseen)))
        redeals = (position.rules.passes or 0) - position.pass_number
        wins = self._wins(stage, ranks_of(position.waste), coming, unseen, redeals, -1)
        return Fraction(wins, _ORDERS[len(unseen)])

    def _wins(
        self, stage: PyramidStage, waste: bytes, coming: bytes, unseen: bytes, redeals: int, to_beat: int
    ) -> int:
        """Return in how many orders of the unseen cards the best play wins.

        The caller already has a move that wins in `to_beat` orders, so the search stops once it cannot do
        better. A result above `to_beat` is exact. Any other may be higher than the true count.
        """
        all_orders = _ORDERS[len(unseen)]
        if stage.pace == 1 or to_beat >= all_orders:
            return all_orders
        if not (redeals or self._open_stock):
            waste = stage.reachable_waste(waste)
        key = stage, waste, coming, unseen, redeals
        known = self._known.get(key)
        if known:
            wins, is_exact = known
            if is_exact or wins <= to_beat:
                return wins
        self._budget.spend()
        if not (redeals or coming) and self._in_hand.ranks_taken(stage, waste, unseen) is None:
            self._known[key] = 0, True
            return 0

        best = 0
        for after, waste_after, coming_after in self._choices(stage, waste, coming, unseen):
            wins = self._wins(after, waste_after, coming_after, unseen, redeals, max(to_beat, best))
            best = max(best, wins)
            if best == all_orders:
                break
        if best < all_orders and not coming:
            if unseen:
                best = max(best, self._wins_by_turning(stage, waste, unseen, redeals, max(to_beat, best)))
            elif redeals and waste:
                best = self._wins(stage, b"", waste, b"", redeals - 1, to_beat)
        self._known[key] = best, best > to_beat
        return best

    def _choices(
        self, stage: PyramidStage, waste: bytes, coming: bytes, unseen: bytes
    ) -> list[tuple[PyramidStage, bytes, bytes]]:
        """Return the stage, the waste and the known stock after each move that shows no new card."""
        if self._open_stock and unseen and not coming:  # its next card shows before any choice is made
            return []
        choices = [(after, waste[:-1], coming) for after in stage.after_using[waste[-1]]] if waste else []
        if self._open_stock and coming:
            choices += [(after, waste, coming[1:]) for after in stage.after_using[coming[0]]]
            if waste and PARTNER[coming[0]] == waste[-1]:
                choices.append((stage, waste[:-1], coming[1:]))
        if coming:
            choices.append((stage, waste + coming[:1], coming[1:]))
        return choices

    def _wins_by_turning(
        self, stage: PyramidStage, waste: bytes, unseen: bytes, redeals: int, to_beat: int
    ) -> int:
        """Return in how many orders the best play wins, if the next unseen card is turned up now.

        `to_beat` is as for `_wins`.
        """
        at_most = _ORDERS[len(unseen)]
        orders_of_rest = _ORDERS[len(unseen) - 1]
        for rank in set(unseen):
            card, copies = bytes([rank]), unseen.count(rank)
            rest = unseen.replace(card, b"", 1)
            needed = orders_of_rest + (to_beat - at_most) // copies
            if self._open_stock:
                wins = self._wins(stage, waste, card, rest, redeals, needed)
            else:
                wins = self._wins(stage, waste + card, b"", rest, redeals, needed)
            at_most -= copies * (orders_of_rest - wins)
            if at_most <= to_beat:
                break
        return at_most


class _PlainSearch:
    """The slow search, for any rules. It plays the engine's own positions."""

    def __init__(self) -> None:
        self._known: dict[Position, Fraction] = {}
        self._budget = Budget(_PLAIN_BUDGET)

    def is_worth_trying(self, position: Position) -> bool:
        """Return whether a position is small enough that the search may finish."""
        return len(position.unseen) <= (_FEW_UNSEEN if _is_short(position) else _VERY_FEW_UNSEEN)

    def chance(self, position: Position) -> Fraction:
        """Return the chance of winning with the best play, or raise OutOfBudget."""
        if position.status is not Status.PLAYING:
            return Fraction(1 if position.status is Status.WON else 0)
        if position not in self._known:
            self._budget.spend()
            self._known[position] = self._search(position)
        return self._known[position]

    def _search(self, position: Position) -> Fraction:
        if order_is_known(position):
            winnable = solve(position, budget=_SOLVER_BUDGET).winnable
            if winnable is None:
                raise OutOfBudget
            return Fraction(1 if winnable else 0)
        if proof_of_loss(position):
            return Fraction()
        kings = [move for move in position.legal_moves if is_harmless_king(position, move)]
        best = Fraction()
        for move in kings[:1] or position.legal_moves:
            best = max(best, _chance_after(self, position, move))
            if best == 1:
                break
        return best
