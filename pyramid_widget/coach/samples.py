"""Guesses at the stock's order, each solved with the cards face up. Every move gets the same guesses."""

from collections.abc import Iterator

from ..engine.cards import KING
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from .guesses import shuffles
from .stages import Stage, has_stages, stage_after

#: The guesses, and the positions that a search of one may look at. A win that is not found counts as a loss.
_SAMPLES, _BUDGET = 64, 2000
#: The same where there are no stages to share, and the solver must start afresh on each guess.
_SOLVER_SAMPLES, _SOLVER_BUDGET = 10, 2000
#: A win that is found within so few positions leaves room for error.
EASILY = 200

_KING = bytes([KING])


def sample_count(position: Position) -> int:
    if not has_stages(position.rules):
        return _SOLVER_SAMPLES
    return _SAMPLES // 2 if position.rules.open_stock else _SAMPLES  # an open stock has more moves to weigh


def sampled_wins(position: Position, move: Move, budget: int = _BUDGET) -> Iterator[bool]:
    """For each guess, whether a win is found after the move."""
    unseen, passes = position.unseen, position.rules.passes
    orders = shuffles(len(unseen), sample_count(position))
    if not (passes and has_stages(position.rules)):
        for order in orders:
            guess = position.with_unseen([unseen[place] for place in order])
            yield bool(solve(guess.after(move), budget=_SOLVER_BUDGET).winnable)
        return
    stage = stage_after(position, move)
    seen = [card for card in position.waste + position.stock if card not in unseen and card not in move.cards]
    known, ranks = bytes(card.rank for card in seen), bytes(card.rank for card in unseen).ljust(256)
    turned = sum(card not in move.cards for card in position.waste) + (move is DRAW)
    for order in orders:
        talon = known + order.translate(ranks)
        waste = turned - talon.count(KING, 0, turned)  # a King goes as soon as it shows
        yield stage is not None and _wins(stage, talon.replace(_KING, b""), waste, passes - 1, budget)


def _wins(stage: Stage, talon: bytes, turned: int, redeals: int, budget: int) -> bool:
    """A depth-first search, for a talon that is the waste from its bottom and then the stock from its top.

    It never pairs an open stock's card with the waste's, so there it misses a few wins.
    """
    lost_from: dict[tuple[int, bytes], int] = {}

    def search(stage: Stage, talon: bytes, turned: int, redeals: int) -> bool:
        nonlocal budget
        if stage.pace == 1:
            return True
        # What is lost at one time is lost later, since drawing leads from the one to the other.
        key, clock = (id(stage), talon), turned - 32 * redeals
        if lost_from.get(key, 32) <= clock or budget <= 0:
            return False
        budget -= 1
        for after in stage.pairs:
            if search(after, talon, turned, redeals):
                return True
        takes, top = stage.takes, turned and turned - 1
        for at in range(top, len(talon)):
            for after in takes[talon[at]]:
                if search(after, talon[:at] + talon[at + 1 :], at, redeals):
                    return True
        for at in range(top if redeals else 0):
            for after in takes[talon[at]]:
                if search(after, talon[:at] + talon[at + 1 :], at, redeals - 1):
                    return True
        lost_from[key] = clock
        return False

    return search(stage, talon, turned, redeals)
