"""Puzzle numbers, seeded deals and the coach's play all rest on what plain `solve` does with a budget."""

from zlib import crc32

import pytest

from pyramid_widget import Position, Rules, solve, winnable_deal
from tests.helpers import read_table

PINNED = read_table("solver-lines.tsv")


def rules_of(row):
    passes = None if row["passes"] == "-" else int(row["passes"])
    return Rules(passes, row["idle_pass_ends"] == "1", row["cover"], row["open_stock"] == "1", row["goal"])


def test_a_line_and_the_budget_that_it_needs_stay_as_released():
    for row in PINNED:
        position, budget = Position.start(int(row["deal"]), rules_of(row)), int(row["budget"])
        assert crc32(" ".join(solve(position, budget=budget).moves).encode()) == int(row["line"])
        assert solve(position, budget=budget - 1).winnable is None


@pytest.mark.slow
def test_seeded_deals_stay_as_released():
    for row in PINNED:
        assert winnable_deal(rules_of(row), seed=int(row["seed"])).number == int(row["deal"])
