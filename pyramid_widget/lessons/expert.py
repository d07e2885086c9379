"""Expert puzzles: the last pass of a whole game, where one of four moves or more wins.

Such a moment takes seconds to find, so they were found once, by benchmarks/expert_search.py. Each line of
expert.tsv has a theme, a deal, and the moves up to the answer as places among the sorted legal moves.
People keep puzzle numbers, so neither that file nor the way of choosing from it ever changes.
"""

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


class _Find(NamedTuple):
    theme: str
    deal: str
    choices: str


def expert_game(number: int, theme: str | None) -> tuple[str, Game]:
    """The theme, and a game whose last move is the answer. When the games run out, they return disguised."""
    mixed = [entry for entry in _entries() if entry.theme not in _ON_REQUEST]
    entry = mixed[(number - 1) % len(mixed)]
    as_dealt = number <= len(mixed)
    if theme not in (None, entry.theme):
        fitting = [entry for entry in _entries() if entry.theme == theme]
        entry, as_dealt = fitting[(number - 1) % len(fitting)], False
    game = Game(entry.deal)
    for choice in entry.choices:
        game.play(sorted(game.legal_moves)[int(choice, 16)])
    return entry.theme, game if as_dealt else _disguised(game, Random(number))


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
