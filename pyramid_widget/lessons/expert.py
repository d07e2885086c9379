"""Expert puzzles: the last pass of a whole game, where one of four moves or more wins.

Such a moment takes seconds to find, so they were found once, by benchmarks/expert_search.py. Each line of
expert.tsv has a theme, a deal, and the moves up to the answer as places among the sorted legal moves.
People keep puzzle numbers, so neither that file nor the way of choosing from it ever changes.
"""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from ..engine.cards import DECK, KING, Card
from ..engine.game import Game
from ..engine.layout import rows
from ..engine.moves import Move
from .puzzle_positions import reordered

#: A free King is seldom a hard choice, so these come only when asked for.
_ON_REQUEST = ("kings", "pyramid-king")
#: So many random numbers all but surely include one for every game.
_TRIES = 2_000


class _Find(NamedTuple):
    theme: str
    deal: str
    choices: str


def expert_game(number: int, theme: str | None) -> tuple[str, Game]:
    """The theme, and a game whose last move is the answer. When the games run out, they return disguised."""
    entry, as_dealt = _entry(number, theme)
    game = Game(entry.deal)
    for choice in entry.choices:
        game.play(sorted(game.legal_moves)[int(choice, 16)])
    return entry.theme, game if as_dealt else _disguised(game, Random(number))


def unplayed_number(theme: str | None, had: Iterable[str]) -> int:
    """A number for a game that is in none of the puzzles named, oldest first; or else in the oldest."""
    names = filter(None, (re.fullmatch(r"puzzle-(\d{1,16})-(.+)-expert", name) for name in had))
    themes = {entry.theme for entry in _entries()}
    age = {_entry(int(name[1]), name[2])[0]: at for at, name in enumerate(names) if name[2] in themes}
    numbers = Random().sample(range(1, 1_000_000), _TRIES)
    return min(numbers, key=lambda number: age.get(_entry(number, theme)[0], -1))


def _entry(number: int, theme: str | None) -> tuple[_Find, bool]:
    """A number's game, and whether it comes as it was dealt."""
    mixed = _on_theme(None)
    if theme in (None, (entry := mixed[(number - 1) % len(mixed)]).theme):
        return entry, number <= len(mixed)
    fitting = _on_theme(theme)
    return fitting[(number - 1) % len(fitting)], False


@cache
def _on_theme(theme: str | None) -> list[_Find]:
    return [each for each in _entries() if (each.theme == theme if theme else each.theme not in _ON_REQUEST)]


@cache
def _entries() -> list[_Find]:
    lines = (files(__package__) / "expert.tsv").read_text("ascii").splitlines()
    return [_Find(*line.split("\t")) for line in lines]


def _disguised(game: Game, chance: Random) -> Game:
    """The same play with other pairs of ranks and other suits, and perhaps from right to left."""
    ranks = {KING: KING}
    for low, other in enumerate(reordered(chance, range(1, 7)), 1):
        ranks[low], ranks[KING - low] = reordered(chance, (other, KING - other))
    new: dict[Card, Card] = {}
    for rank, other in ranks.items():
        new.update(
            zip(
                DECK[4 * rank - 4 : 4 * rank], reordered(chance, DECK[4 * other - 4 : 4 * other]), strict=True
            )
        )
    start, way = game.positions[0], 1 if chance.random() < 0.5 else -1
    pyramid = [card for row in rows(start.pyramid) for card in row[::way] if card]
    twin = Game(" ".join(new[card] for card in (*pyramid, *start.stock)))
    twin.replay(Move.of(*(new[card] for card in move.cards)) if move.cards else move for move in game.moves)
    return twin
