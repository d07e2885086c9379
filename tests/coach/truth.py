"""What the coach should say, from a plain search over every order of the unseen cards."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations

from pyramid_widget import Game, hint, simulate, solve
from tests.solver.exhaustive import small_positions

few_unseen = small_positions.filter(lambda position: position.legal_moves and len(position.unseen) <= 4)


def true_chance(position, move):
    """The chance of winning after a move, for a player who plays perfectly and cannot see unseen cards."""
    return _after([position.with_unseen(order) for order in permutations(position.unseen)], move)


def _after(worlds, move):
    alike = defaultdict(list)
    for world in worlds:
        after = world.after(move)
        alike[after.piles, after.stock_top].append(after)
    return sum(_best(tuple(group)) * len(group) for group in alike.values()) / len(worlds)


@cache
def _best(worlds):
    if len(worlds) == 1 or not worlds[0].legal_moves:
        return Fraction(solve(worlds[0]).winnable)
    return max(_after(worlds, move) for move in worlds[0].legal_moves)


def coached(start, rules=None):
    """The game that following every hint makes."""
    game = Game(start, rules)
    while game.legal_moves:
        assert len(game.moves) < 1500, "the hints go round in circles"
        game.play(hint(game).move)
    return game


def played_by(strategy, deal, rules="medium"):
    return simulate(strategy, [deal], rules, progress=False).game(deal)
