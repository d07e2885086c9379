"""Key decisions for puzzles: positions in the first pass of real deals, in which a pair is a mistake.

People keep puzzle numbers, so `_position_in` never changes, and calls neither the tips nor the coach. The
coach only says whether that position will do, and which moves are good there, from what a player can see.
"""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from ...analysis.view import View
from ...coach.grades import Grade, grade_of
from ...coach.judge import Judge, judge_of
from ...engine.deals import Deal
from ...engine.moves import DRAW, Move
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.shuffles import pick

#: A search gives up after so many deals.
MOST_DEALS = 1_200
#: A number has no other puzzle to fall back on, so its search is longer.
_MOST_DEALS_FOR_A_NUMBER = 5_000
_DEAL_NUMBERS = range(1, 1_000_000)
#: With fewer cards face down, the first pass is as good as over.
_FEWEST_UNSEEN = 4
#: Where even the best move wins less often than this, there is too little to play for.
_LEAST_CHANCE = 0.1


class _Kind(NamedTuple):
    """What the positions of one difficulty are like."""

    #: How many cards the pyramid has.
    fewest: int
    most: int
    #: Given the pairs that counting partners shows to be safe, and the others: whether the choice fits.
    fits: Callable[[View, list[Move], list[Move]], bool]


def _counting_tells(view: View, safe: list[Move], unsafe: list[Move]) -> bool:
    return bool(safe and unsafe)


def _mistake_uncovers_most(view: View, safe: list[Move], unsafe: list[Move]) -> bool:
    if not (safe and unsafe):
        return False
    return max(len(view.uncovers(move)) for move in unsafe) > max(len(view.uncovers(move)) for move in safe)


def _counting_tells_nothing(view: View, safe: list[Move], unsafe: list[Move]) -> bool:
    return len(safe) > 1 and not unsafe


_KINDS = {
    "easy": _Kind(5, 15, _counting_tells),
    "medium": _Kind(13, 19, _counting_tells),
    "hard": _Kind(9, 22, _mistake_uncovers_most),
    "expert": _Kind(10, 18, _counting_tells_nothing),
}


class KeyDecision(NamedTuple):
    """A position with its moves graded."""

    position: Position
    #: The moves that are graded good: the removals first, and among those the coach's.
    good: tuple[Move, ...]
    #: The pairs that are mistakes or blunders, the most tempting first.
    mistakes: tuple[Move, ...]

    @property
    def draw_only_waits(self) -> bool:
        """Whether a draw is good, but only puts off a choice among the pairs."""
        return DRAW in self.good[1:]


def has_key_decisions(rules: Rules) -> bool:
    """Return whether to search under these rules. With half cover and no limit, a pair hardly ever loses."""
    return rules.cover != "half" or rules.passes is not None


def numbered_decision(number: int, rules: Rules, difficulty: str) -> KeyDecision | None:
    """Return the decision in the deal of this number or, if that has none, in deals that follow from it."""
    if not has_key_decisions(rules):
        return None
    own_deal = (number - 1) % len(_DEAL_NUMBERS) + 1
    deals = chain([own_deal], islice(_random_deals(Random(number)), _MOST_DEALS_FOR_A_NUMBER))
    return next(filter(None, (_decision_in(deal, rules, difficulty) for deal in deals)), None)


def search_for_deal(rules: Rules, difficulty: str, chance: Random) -> Iterator[int | None]:
    """Yield None for each deal that has no decision, and end with the number of one that has, if any has.

    Such a number's puzzle is quick to make again, since its own deal has the decision.
    """
    if not has_key_decisions(rules):
        return
    for deal in islice(_random_deals(chance), MOST_DEALS):
        if _decision_in(deal, rules, difficulty):
            yield deal
            return
        yield None


def _random_deals(chance: Random) -> Iterator[int]:
    while True:
        yield pick(chance.random, _DEAL_NUMBERS)


def _decision_in(deal: int, rules: Rules, difficulty: str) -> KeyDecision | None:
    """Return a deal's key decision of this difficulty, if it has one."""
    position = _position_in(deal, rules, _KINDS[difficulty])
    if position is None:
        return None
    judge = judge_of(position)
    if judge.lost:
        return None
    grades = {move: grade_of(judge, move) for move in judge.moves}
    mistakes = [move for move in grades if move.cards and grades[move] in (Grade.MISTAKE, Grade.BLUNDER)]
    if not mistakes or _best_chance(judge) < _LEAST_CHANCE:
        return None
    others = [move for move in grades if grades[move] is Grade.GOOD and move is not judge.best]
    good = sorted([judge.best, *others], key=lambda move: move == DRAW)
    return KeyDecision(position, tuple(good), tuple(mistakes))


def _best_chance(judge: Judge) -> float:
    """Return the chance after the coach's move or, with no true figure, the share of guesses that it won."""
    chance = judge.odds(judge.best).chance
    if chance is not None:
        return chance
    results = judge.results(judge.best)
    return results.count(1) / len(results) if results else 0


def _position_in(deal: int, rules: Rules, kind: _Kind) -> Position | None:
    """Play a deal's first pass with care, and return the first position of this kind with a choice of pairs.

    The player takes Kings, then the pair that uncovers most without stranding a card, and otherwise draws.
    """
    position = Position.start(Deal.numbered(deal), rules)
    while position.legal_moves and (len(position.unseen) >= _FEWEST_UNSEEN or not rules.cards_a_draw):
        size = sum(card is not None for card in position.pyramid)
        if size < kind.fewest:
            break
        removals = sorted(move for move in position.legal_moves if move.cards)
        kings = [move for move in removals if move.kind == "king"]
        if kings or not removals:
            position = position.after(kings[0] if kings else DRAW)
            continue
        view = View(position)
        safe = [move for move in removals if not view.strands(move)]
        unsafe = [move for move in removals if move not in safe]
        if size <= kind.most and kind.fits(view, safe, unsafe):
            return position
        if not safe and DRAW not in position.legal_moves:
            break
        position = position.after(max(safe, key=lambda move: len(view.uncovers(move)), default=DRAW))
    return None
