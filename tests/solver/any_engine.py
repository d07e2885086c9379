"""Checks of the solver and the analysis against the engine, whatever its geometry and its pair rule."""

from collections import Counter
from random import Random

from pyramid_widget import Challenge, Game, Position, best_score, solve
from pyramid_widget.analysis.view import View
from pyramid_widget.engine.cards import DECK
from pyramid_widget.engine.layout import SLOTS, is_uncovered
from pyramid_widget.engine.pairs import LOW_RANKS, PARTNER, goes_alone
from pyramid_widget.solver.causes import visible_cause
from tests.solver.exhaustive import FAMILY_RULES, ONE_CARD_RULES, Achievements, fewest_moves, wins


def check_deals(count=40):
    """The engine must accept every win that the solver gives for a whole deal."""
    won = 0
    for rules in ("medium", "microsoft", "unlimited,cover=overlap", "apophis"):
        for deal in range(1, count + 1):
            start = Position.start(deal, rules)
            solution = solve(start, budget=2000)
            if solution:
                assert wins(start, solution.moves), (deal, rules)
                won += 1
    assert won >= 10


def check_small_positions(rounds=1):
    """Under all rules, every answer must be that of a search through all the engine's legal moves."""
    verdicts = Counter()
    for seed, rules in enumerate((ONE_CARD_RULES + FAMILY_RULES) * rounds):
        position = _small_position(Random(seed), rules)
        verdicts[_check_win(position)] += 1
        _check_challenges(position)
        _check_view(position)
    assert min(verdicts[True], verdicts[False]) >= 20, verdicts


def _small_position(chance, rules):
    kinds = 2 if rules.draw == "spread" else 3
    cards = [card for card in DECK if goes_alone(card.rank)][: chance.randint(0, 2)]
    for low in chance.sample(LOW_RANKS, kinds):
        suits = "CD"[: chance.randint(1, 2)]
        cards += [card for card in DECK if card.rank in (low, PARTNER[low]) and card.suit in suits]
    chance.shuffle(cards)
    slots = set(range(SLOTS))
    size = chance.randint(len(cards) // 2, len(cards) - 1)
    while len(slots) > size:
        slots.remove(chance.choice([s for s in sorted(slots) if is_uncovered(s, slots, rules.cover)]))
    pyramid = [cards.pop() if slot in slots else None for slot in range(SLOTS)]
    return Position(pyramid, cards, rules=rules)


def _check_win(position):
    fewest = fewest_moves(position)
    for solution in (solve(position), solve(position, shortest=True)):
        assert solution.winnable is (fewest is not None), position
        assert not solution or wins(position, solution.moves), position
    assert fewest is None or len(solution.moves) == fewest, position
    assert fewest is None or visible_cause(position) is None, position
    return solution.winnable


def _check_challenges(position):
    truth = Achievements(Game(position))
    assert best_score(position).score == truth.most(), position
    for challenge in (Challenge(score=truth.most()), Challenge(rank=position.cards[0].rank, count=2)):
        solution = solve(position, challenge=challenge, shortest=True)
        assert (len(solution.moves) if solution else None) == truth.fewest_moves(challenge), position


def _check_view(position):
    view = View(position)
    for move in view.removals:
        after = position.after(move)
        uncovered = set(after.available).intersection(after.pyramid).difference(position.available)
        assert set(view.uncovers(move)) == uncovered, position
        assert not view.strands(move) or fewest_moves(after) is None, position
        for card in move.cards:
            assert set(move.cards) - {card} <= set(view.partners(card)), position
