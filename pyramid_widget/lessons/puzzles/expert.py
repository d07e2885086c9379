"""Expert puzzles: the last pass of a whole game, where one of four moves or more wins.

Such a moment takes seconds to find, so they were found once, by benchmarks/expert_search.py. Each line of
expert.tsv has a theme, a deal, and the moves up to the answer as places among the sorted legal moves.
People keep puzzle numbers, so neither that file nor the way of choosing from it ever changes.
"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.files import read_data_file
from ...engine.game import Game
from ...engine.layout import rows
from ...engine.moves import Move
from ...engine.pairs import LONE_RANK, LOW_RANKS, PARTNER
from ..built_in import PUZZLE_NAME
from .positions import cards_of_rank, shuffled

#: A free King is seldom a hard choice, so these themes come only when they are asked for.
_ON_REQUEST = ("kings", "pyramid-king")
#: So many random numbers all but surely include one for every game.
_TRIES = 2_000


class _StoredGame(NamedTuple):
    """A line of expert.tsv."""

    theme: str
    deal: str
    choices: str


def expert_game(number: int, theme: str | None) -> tuple[str, Game]:
    """Return a puzzle's theme, and a game whose last move is its answer.

    The lowest numbers give the stored games as they were dealt. Others give one with ranks and suits swapped.
    """
    stored = _stored_game(number, theme)
    game = Game(stored.deal)
    for choice in stored.choices:
        game.play(sorted(game.legal_moves)[int(choice, 16)])
    mixed = _games_on(None)
    if number <= len(mixed) and stored is mixed[number - 1]:
        return stored.theme, game
    return stored.theme, _with_other_cards(game, Random(number))


def unplayed_number(theme: str | None, had: Iterable[str]) -> int:
    """Return a random puzzle number whose stored game is not among the puzzles in `had`.

    If every game is among them, it is the one that was played longest ago.
    """
    themes = {stored.theme for stored in _stored_games()}
    last_played = {}
    for turn, name in enumerate(had):
        parts = PUZZLE_NAME.fullmatch(name)
        if parts and parts["difficulty"] == "expert" and parts["theme"] in themes:
            last_played[_stored_game(int(parts["number"]), parts["theme"])] = turn
    numbers = Random().sample(range(1, 1_000_000), _TRIES)
    return min(numbers, key=lambda number: last_played.get(_stored_game(number, theme), -1))


def _stored_game(number: int, theme: str | None) -> _StoredGame:
    """Return the stored game for a puzzle number: its usual one, unless `theme` asks for another theme."""
    mixed = _games_on(None)
    usual = mixed[(number - 1) % len(mixed)]
    if theme in (None, usual.theme):
        return usual
    on_theme = _games_on(theme)
    return on_theme[(number - 1) % len(on_theme)]


@cache
def _games_on(theme: str | None) -> list[_StoredGame]:
    if theme is None:
        return [stored for stored in _stored_games() if stored.theme not in _ON_REQUEST]
    return [stored for stored in _stored_games() if stored.theme == theme]


@cache
def _stored_games() -> list[_StoredGame]:
    lines = read_data_file(__package__, "expert.tsv").splitlines()
    return [_StoredGame(*line.split("\t")) for line in lines]


def _with_other_cards(game: Game, chance: Random) -> Game:
    """Return the same play with other pairs of ranks and other suits, and perhaps from right to left."""
    new_rank = {LONE_RANK: LONE_RANK}
    for low, other in zip(LOW_RANKS, shuffled(chance, LOW_RANKS), strict=True):
        new_rank[low], new_rank[PARTNER[low]] = shuffled(chance, (other, PARTNER[other]))
    new_card: dict[Card, Card] = {}
    for rank, other in new_rank.items():
        new_card.update(zip(cards_of_rank(rank), shuffled(chance, cards_of_rank(other)), strict=True))
    start = game.positions[0]
    mirrored = chance.random() >= 0.5
    cards: list[Card | None] = []
    for row in rows(start.pyramid):
        cards += reversed(row) if mirrored else row
    twin = Game(" ".join(new_card[card] for card in (*cards, *start.stock) if card))
    for move in game.moves:
        twin.play(Move.of(*(new_card[card] for card in move.cards)) if move.cards else move)
    return twin
