"""Everything that the product will explain about a position, for tests of the facts, words and shapes."""

import random
from functools import cache

from pyramid_widget import Game, hint, review, solve
from pyramid_widget.coach import proved_lost, warning
from pyramid_widget.coach.reviewing.reviews import playout_of
from pyramid_widget.coach.sequel import why_stuck
from tests.solver.exhaustive import FAMILY_RULES, ONE_CARD_RULES, small_position

ALL_RULES = ONE_CARD_RULES + FAMILY_RULES


def fair_explanations(position):
    found = [hint(position), proved_lost(position)]
    return list(filter(None, found + [warning(position, move) for move in position.legal_moves]))


@cache
def explanations(seed):
    """Each with the position that it is about, from a small random game. Seeds take turns at the rules."""
    chance = random.Random(seed)
    game = Game(small_position(seed, ALL_RULES[seed % len(ALL_RULES)]))
    start = game.position
    while game.legal_moves and len(game.moves) < 30:
        game.play(chance.choice(game.legal_moves))
    report = review(game)
    found = [(report, game.positions[report.turning_point or 0]), (solve(start), start)]
    found += [(decision, decision.position) for decision in report.decisions[:2]]
    if sequel := playout_of(report):
        found.append((sequel.stuck, sequel.end))
    if game.status == "lost":
        found.append((why_stuck(game.position), game.position))
    for position in dict.fromkeys([start, chance.choice(game.positions), game.position]):
        found += [(explanation, position) for explanation in fair_explanations(position)]
    return found
