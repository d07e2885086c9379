"""The search that found the expert puzzles: python -m benchmarks.expert_search COUNT [THEME]

It prints lines in the form of pyramid_widget/lessons/puzzles/expert.tsv, a few seconds apart. That file never
changes, since people keep puzzle numbers. What today's tips solve is left out, so the lines may differ.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from pyramid_widget import Card, Game, Move, Position, Status, solve
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.engine.pairs import goes_alone
from pyramid_widget.engine.shuffles import pick
from pyramid_widget.lessons.puzzles.positions import THEMES

CHOICES, FEWEST_CARDS = 4, 10


def last_passes() -> Iterator[Game]:
    """Yield numbered deals, played to the last pass by someone who often draws too soon but can win."""
    for number in count(1):
        chance, game = Random(number), Game(number)
        while game.legal_moves and game.position.pass_number < 3:
            moves = game.legal_moves
            kings = [move for move in moves if move.kind == "king"]
            if kings:
                game.play(kings[0])
            elif chance.random() < 0.45:
                game.play(moves[-1])
            else:
                game.play(pick(chance.random, moves))
        if game.cards_left >= FEWEST_CARDS and solve(game):
            yield game


def sharp_lines(start: Position) -> list[tuple[Move, ...]]:
    """Return the lines to each position where one move of many wins, that move included."""
    wins: dict[Position, bool] = {}
    found = []

    def search(position: Position, line: tuple[Move, ...]) -> bool:
        if position not in wins:
            good = [move for move in position.legal_moves if search(position.after(move), (*line, move))]
            if (
                len(good) == 1
                and len(position.legal_moves) >= CHOICES
                and position.cards_left >= FEWEST_CARDS
            ):
                found.append((*line, good[0]))
            wins[position] = bool(good) or position.status is Status.WON
        return wins[position]

    search(start, ())
    return found


def fits(theme: str, position: Position, good: Move) -> bool:
    return any(THEMES[theme].fits(position, good, bad) for bad in position.legal_moves if bad != good)


def as_dealt() -> Iterator[tuple[str, Game]]:
    """Yield a puzzle from each game that has one, on whichever of its themes has fewest so far."""
    used = Counter[str]()
    for game in last_passes():
        options = []
        for line in sharp_lines(game.position):
            played = game.copy()
            played.play_all(line)
            options += [(theme, played) for theme in THEMES if fits(theme, played.positions[-2], line[-1])]
        if options:
            theme, played = min(options, key=lambda option: used[option[0]])
            used[theme] += 1
            if not obvious(played.positions[-2], played.moves[-1]):
                yield theme, played


def obvious(position: Position, answer: Move) -> bool:
    """Return whether the tips that pay most all lead to the answer."""
    return all(TIPS[name].prefers(View(position))[0] == answer for name in ("scarce", "blockers", "reveal"))


def rearranged(theme: str) -> Iterator[tuple[str, Game]]:
    """Yield puzzles on a rare theme, by swapping cards that are left. The moves so far stay legal."""
    chance = Random(theme)
    for game in last_passes():
        game.play("draw")
        left, flaws = game.position.cards, 99
        if not any(goes_alone(card.rank) for card in left) or len(game.position.available) < 5:
            continue
        table = {card: card for card in left}
        for _ in range(600):
            one, other = pick(chance.random, left), pick(chance.random, left)
            trial = table | {one: table[other], other: table[one]}
            distance, good = distance_from(theme, traded(game.position, trial))
            if distance <= flaws:
                table, flaws = trial, distance
            if good and not distance:
                twin = Game(" ".join(table.get(card, card) for card in cards_of(game.positions[0])))
                twin.replay([*game.moves, good])
                yield theme, twin
                break


def distance_from(theme: str, position: Position) -> tuple[int, Move | None]:
    """Return how far a position is from a puzzle on the theme (0 if it is one), and its answer."""
    moves = position.legal_moves
    if len(moves) < CHOICES:
        return 50 - len(moves), None
    fitting = [move for move in moves if fits(theme, position, move)]
    if not fitting:
        return 40, None
    good = next((move for move in fitting if solve(position.after(move))), None)
    if good is None:
        return 30, None
    return sum(bool(solve(position.after(move))) for move in moves if move != good), good


def cards_of(position: Position) -> list[Card]:
    return [*filter(None, position.pyramid), *position.stock]


def traded(position: Position, table: dict[Card, Card]) -> Position:
    stock, waste = ([table[card] for card in pile] for pile in (position.stock, position.waste))
    return Position([card and table[card] for card in position.pyramid], stock, waste, pass_number=3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("theme", nargs="?", choices=list(THEMES))
    given = parser.parse_args()
    for theme, game in islice(rearranged(given.theme) if given.theme else as_dealt(), given.count):
        assert game.deal
        choices = (
            sorted(at.legal_moves).index(move) for at, move in zip(game.positions, game.moves, strict=False)
        )
        print(theme, game.deal.text, "".join(f"{choice:x}" for choice in choices), sep="\t", flush=True)


if __name__ == "__main__":
    main()
