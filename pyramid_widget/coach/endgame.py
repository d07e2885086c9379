"""Exact chances in small games: the best move at each turn, averaged over each card that can turn up."""

from contextlib import suppress
from fractions import Fraction
from math import factorial

from ..engine.cards import KING
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from ..solver.search import uncollected
from .certainty import costs_nothing, order_is_known, proof_of_loss, turned_up
from .stages import InHand, Stage, TooBig, has_stages, ranks_of, stage_of

#: A game is small with so few cards unseen, or with no more piled and in the pyramid than a short deal has.
_FEW_UNSEEN, _FEW_PILED, _FEW_LEFT = 6, 14, 21
#: With one pass, a game with more cards unseen hardly ever fits the budget.
_MOST_IN_ONE_PASS = 9
#: The positions that the quick search may look at in a short game, and late in the first pass of a whole one.
_RANKS_BUDGET, _LATE_BUDGET = 50_000, 6000
#: The same for the plain search, and for the solver on each whole order.
_CARDS_BUDGET, _SOLVER_BUDGET = 600, 200

_FACTORIAL = [factorial(count) for count in range(25)]


@uncollected()
def endgame_chances(position: Position) -> dict[Move, float]:
    """The exact chance of winning after each legal move, or nothing if there is too much to search."""
    search = _ByRanks(position) if has_stages(position.rules) else _ByCards()
    if search.is_small(position):
        with suppress(TooBig):
            return {move: float(_after(search, position, move)) for move in position.legal_moves}
    return {}


def _is_short(position: Position) -> bool:
    return len(position.waste + position.stock) <= _FEW_PILED and position.cards_left <= _FEW_LEFT


def _after(search: "_ByRanks | _ByCards", position: Position, move: Move) -> Fraction:
    cases = turned_up(position, move)
    return sum((share * search.chance(guess.after(move).as_seen()) for share, guess in cases), Fraction())


class _ByRanks:
    """The quick search, for rules that have stages."""

    def __init__(self, position: Position) -> None:
        self._open_stock = position.rules.open_stock
        #: A count of wins, and whether it is exact.
        self._known: dict[tuple[Stage, bytes, bytes, bytes, int], tuple[int, bool]] = {}
        # With redeals an estimate is near the truth, so an exact chance is worth less time.
        budget = _RANKS_BUDGET // (position.rules.passes or 1) if _is_short(position) else _LATE_BUDGET
        self._in_hand = InHand(self._open_stock, budget)

    def is_small(self, position: Position) -> bool:
        unseen = len(ranks_of(position.unseen))
        hopeless = position.rules.passes == 1 and unseen > _MOST_IN_ONE_PASS
        return unseen <= _FEW_UNSEEN or (_is_short(position) and not hopeless)

    def chance(self, position: Position) -> Fraction:
        if (stage := stage_of(position)) is None:
            return Fraction()
        coming = ranks_of(position.stock[: len(position.stock) - len(position.unseen)])
        unseen = bytes(sorted(ranks_of(position.unseen)))
        redeals = (position.rules.passes or 0) - position.pass_number
        wins = self._wins(stage, ranks_of(position.waste), coming, unseen, redeals, -1)
        return Fraction(wins, _FACTORIAL[len(unseen)])

    def _wins(self, stage: Stage, waste: bytes, coming: bytes, unseen: bytes, redeals: int, bar: int) -> int:
        """In how many orders of the unseen cards the best play wins. At or under `bar` it is only a bound."""
        every = _FACTORIAL[len(unseen)]
        if stage.pace == 1 or bar >= every:
            return every
        if not (redeals or self._open_stock):
            waste = stage.within_reach(waste)
        key = stage, waste, coming, unseen, redeals
        if (known := self._known.get(key)) and (known[1] or known[0] <= bar):
            return known[0]
        self._in_hand.spend()
        if not (redeals or coming) and self._in_hand.order(stage, waste, unseen) is None:
            self._known[key] = 0, True
            return 0
        best = 0
        for after, pile, stock in self._choices(stage, waste, coming, unseen):
            best = max(best, self._wins(after, pile, stock, unseen, redeals, max(bar, best)))
            if best == every:
                break
        else:
            if unseen and not coming:
                best = max(best, self._turned_up(stage, waste, unseen, redeals, max(bar, best)))
            elif redeals and waste and not coming:
                best = self._wins(stage, b"", waste, b"", redeals - 1, bar)
        self._known[key] = best, best > bar
        return best

    def _choices(
        self, stage: Stage, waste: bytes, coming: bytes, unseen: bytes
    ) -> list[tuple[Stage, bytes, bytes]]:
        """The stage, the waste and the known stock after each move that shows no new card."""
        if self._open_stock and unseen and not coming:  # its next card shows before any choice is made
            return []
        found = [(after, waste[:-1], coming) for after in stage.uses[waste[-1]]] if waste else []
        if self._open_stock and coming:
            found += [(after, waste, coming[1:]) for after in stage.uses[coming[0]]]
            if waste and waste[-1] + coming[0] == KING:
                found.append((stage, waste[:-1], coming[1:]))
        return [*found, (stage, waste + coming[:1], coming[1:])] if coming else found

    def _turned_up(self, stage: Stage, waste: bytes, unseen: bytes, redeals: int, bar: int) -> int:
        hope, share = _FACTORIAL[len(unseen)], _FACTORIAL[len(unseen) - 1]
        for rank in set(unseen):
            card, copies = bytes([rank]), unseen.count(rank)
            pile, stock = (waste, card) if self._open_stock else (waste + card, b"")
            rest, needed = unseen.replace(card, b"", 1), share + (bar - hope) // copies
            hope -= copies * (share - self._wins(stage, pile, stock, rest, redeals, needed))
            if hope <= bar:
                break
        return hope


class _ByCards:
    """The plain search, for any rules."""

    def __init__(self) -> None:
        self._known: dict[Position, Fraction] = {}
        self._left = _CARDS_BUDGET

    def is_small(self, position: Position) -> bool:
        return len(position.unseen) <= (_FEW_UNSEEN if _is_short(position) else 3)

    def chance(self, position: Position) -> Fraction:
        if position.status is not Status.PLAYING:
            return Fraction(position.status is Status.WON)
        if position not in self._known:
            self._left -= 1
            if self._left < 0:
                raise TooBig
            self._known[position] = self._best(position)
        return self._known[position]

    def _best(self, position: Position) -> Fraction:
        if order_is_known(position):
            winnable = solve(position, budget=_SOLVER_BUDGET).winnable
            if winnable is None:
                raise TooBig
            return Fraction(winnable)
        best = Fraction()
        if proof_of_loss(position):
            return best
        kings = [move for move in position.legal_moves if costs_nothing(position, move)]
        for move in kings[:1] or position.legal_moves:
            best = max(best, _after(self, position, move))
            if best == 1:
                break
        return best
