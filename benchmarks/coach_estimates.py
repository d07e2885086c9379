"""How the coach's estimates compare with what then happens.

Positions come from games played by the best tips. In each, the unseen cards are shuffled afresh and the coach
plays on to the end. The solver plays the same cards face up, which shows how that flatters.
Short games are on hard, with 4 to 6 rows. Their exact chances are checked too, in a row of their own.

python -m benchmarks.coach_estimates [medium] [hard] [short]
"""

import argparse
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import mean

from pyramid_widget import Game, Position, assess, hint, solve, strategies
from pyramid_widget.solver.causes import visible_cause

#: The band of the chances that are worked out exactly.
EXACT = (0.0, 1.0)
#: For each kind of game: the bands of estimates, the positions for each, and the games from each position.
PLANS = {
    "medium": ([(0, 0.9), (0.9, 1)], 30, 2),
    "hard": ([(0, 0.01), (0.01, 0.05), (0.05, 0.2), (0.2, 1)], 25, 12),
    "short": ([(0, 0.3), (0.3, 1), EXACT], 20, 8),
}


def positions(rules: str) -> Iterator[Position]:
    """Yield one position from the first pass of each deal, unless the table shows that it is lost."""
    for deal in count(1001):
        if rules == "short":
            game = Game(deal, "hard", rows=4 + deal % 3)
            unseen = len(game.position.unseen) - deal % 2
        else:
            game, unseen = Game(deal, rules), Random(deal).randint(7, 18)
        while game.legal_moves and len(game.position.unseen) > unseen:
            game.play(strategies.next_move(strategies.best_tips, game))
        if game.legal_moves and not visible_cause(game.position):
            yield game.position


def outcomes(position: Position, games: int, chance: Random) -> Iterator[tuple[bool, bool]]:
    """For fresh orders of the unseen cards: whether the coach wins, and whether the solver does."""
    for _ in range(games):
        game = Game(position.with_unseen(chance.sample(position.unseen, len(position.unseen))))
        face_up = solve(game).winnable is True
        while face_up and (advice := hint(game)).move and not advice.lost:
            game.play(advice.move)
        yield game.status == "won", face_up


def measure(rules: str) -> None:
    bands, wanted, games = PLANS[rules]
    estimates: dict[tuple[float, float], list[float]] = {band: [] for band in bands}
    results: dict[tuple[float, float], list[tuple[bool, bool]]] = {band: [] for band in bands}
    chance = Random(1)
    for position in positions(rules):
        best = assess(position)[0]
        if best.chance is None or (best.exact and EXACT not in bands):
            continue
        band = EXACT if best.exact else next(band for band in bands if best.chance <= band[1])
        if len(estimates[band]) < wanted:
            estimates[band].append(best.chance)
            results[band] += outcomes(position, games, chance)
        if all(len(found) == wanted for found in estimates.values()):
            break
    for band in bands:
        coach, solver = (mean(wins) for wins in zip(*results[band], strict=True))
        figures = f"{mean(estimates[band]):.1%} | {coach:.1%} | {solver:.1%}"
        name = "exact" if band is EXACT else f"{band[0]:.0%} to {band[1]:.0%}"
        print(f"| {rules} | {name} | {len(results[band])} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("presets", nargs="*", help="medium, hard or short; all by default")
    presets = parser.parse_args().presets or PLANS
    if unknown := set(presets) - set(PLANS):
        parser.error(f"{unknown.pop()} is not medium, hard or short")
    print("| Rules | Estimates | Games | Mean estimate | The coach won | Won face up |\n" + "|---" * 6 + "|")
    for rules in presets:
        measure(rules)


if __name__ == "__main__":
    main()
