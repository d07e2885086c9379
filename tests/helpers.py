"""Hypothesis strategies and reference data that several test folders share."""

import csv
import random
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from pyramid_widget import Game, Move, Rules

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

any_rules = st.builds(
    Rules,
    passes=st.sampled_from([None, None, 1, 2, 3, 9]),
    idle_pass_ends=st.booleans(),
    cover=st.sampled_from(["strict", "overlap", "half"]),
    open_stock=st.booleans(),
    goal=st.sampled_from(["pyramid", "deck"]),
)
family_rules = st.builds(
    lambda rules, draw: replace(rules, open_stock=False, draw=draw),
    any_rules,
    st.sampled_from(["three", "spread", "all"]),
)
every_rules = any_rules | family_rules
deal_numbers = st.integers(1, 2**53 - 1)


@st.composite
def games(draw, rules=any_rules, max_moves=60):
    """A game after some random moves, most of them removals where there is one."""
    game = Game(draw(deal_numbers), draw(rules))
    chance = random.Random(draw(st.integers(0, 1000)))
    for _ in range(draw(st.integers(0, max_moves))):
        if game.legal_moves:
            removals = [move for move in game.legal_moves if move.cards and chance.random() < 0.9]
            game.play(chance.choice(removals or game.legal_moves))
    return game


def reshuffled(position, seed=0):
    """The position that looks the same to a player, with its unseen cards in another order."""
    return position.with_unseen(random.Random(seed).sample(position.unseen, len(position.unseen)))


def read_table(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def reference_game(row):
    """The game that a row of positions.tsv or family-positions.tsv describes."""
    rules = row.get("rules") or Rules(
        passes=None if row["passes"] == "-" else int(row["passes"]),
        idle_pass_ends=row["idle_pass_ends"] == "1",
        cover=row["cover"],
        open_stock=row["open_stock"] == "1",
        goal=row["goal"],
    )
    game = Game(int(row["deal"]), rules)
    game.replay(row["moves"])
    return game


def followed(real, *, suits=True):
    """What a player at the start of a real game would type."""
    start = real.positions[0]

    def typed(cards):
        return " ".join(card if suits else card[0] for card in cards)

    piles = " / ".join(map(typed, start.piles)) if start.waste else ""
    return Game.follow(typed(start.pyramid), typed(filter(None, [start.stock_top])), piles, rules=real.rules)


def at_the_same_places(move, position, other):
    """A move of one position, as another with other suits writes it."""
    same = dict(zip(position.available + position.pyramid, other.available + other.pyramid, strict=True))
    return Move("+".join(same[card] for card in move.cards) or move)


def play_on_both(game, real, move, *, suits=True):
    """Play a real game's move in the one that follows it, naming each card that comes up."""
    before = real.position
    real.play(move)
    shown = [card if suits else card[0] for card in before.unseen if card not in real.position.unseen]
    game.play(at_the_same_places(move, before, game.position), turns_up=shown or None)
