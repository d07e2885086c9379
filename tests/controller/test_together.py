"""Every feature with every other: whatever a snapshot offers is done, or refused in the game's words."""

import random

import pytest

from pyramid_widget import Deal, Game, Profile
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at, query_of
from tests.widget.front_end import FrontEnd

#: Each takes seconds to find its exercises or its deal, and has tests of its own.
SLOW = ("turning", "harder")
STARTS = {
    "short": lambda rules: {"deal": Game(5, rules, rows=4)},
    "challenge": lambda rules: {"deal": Game(5, rules, rows=4), "challenge": "100-points"},
    "followed": lambda rules: {"deal": followed(rules)},
    "empty": lambda rules: {"rules": rules, "follow": True},
}


def followed(rules):
    start = Game(Deal.of(3), rules).position
    ranks = [card[0] for card in start.pyramid]
    rows = [" ".join(ranks[row * (row + 1) // 2 :][: row + 1]) for row in range(7)]
    piles = " / ".join(" ".join(card[0] for card in pile) or "." for pile in start.piles)
    return Game.follow(rows, stock=start.stock_top or "", waste=piles if start.waste else "", rules=rules)


def offers(table, chance):
    panels = [table[name] for name in ("sheet", "panel", "ending", "reminder") if table[name]]
    rows = ("menu", "buttons", "keypad", "playback", "footer")
    buttons = [button["key"] for panel in panels for row in rows for button in panel[row]]
    keys = [key for panel in panels for key in panel["keys"]]
    return [
        *((tool, {}) for tool, usable in table["tools"].items() if usable and tool not in SLOW),
        *(("press", {"key": key}) for key in buttons * 3 if key not in SLOW),
        *(("key", {"key": key}) for key in keys),
        *(("remove", {"cards": cards}) for cards in table["removals"] * 8),
        *(("why", {"title": panel["title"], "unfolded": True}) for panel in panels),
        *[("stock", {}), ("tick", {"revision": table["revision"]})] * 6,
        ("close", {}),
        ("piles", {}),
        ("tab", {"name": chance.choice(["coach", "moves", "partners"])}),
        ("seek", {"index": chance.randrange(9)}),
    ]


def wander(start, rules, path, seed, turns):
    chance = random.Random(f"{start} {rules} {seed}")
    language = chance.choice(["en", "es", "de"])
    page = FrontEnd(board := Board(**STARTS[start](rules), profile=Profile(path), language=language))
    for _turn in range(turns):
        action, fields = chance.choice(offers(page.table, chance))
        assert "Error: " not in (page.attempt(action, **fields) or ""), (action, fields)
        on_table = board.mode.game_so_far().position
        assert (tuple(page.table["pyramid"]), page.table["notice"]) == (on_table.pyramid, "")
        if not page.table["places"]:
            assert controller_at(Address(query_of(board))).mode.game_so_far().position == on_table
    assert len(Profile(path).games) == len(board.history.games)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["medium", "microsoft", "tut", "apophis", "giza"])
@pytest.mark.parametrize("start", STARTS)
def test_any_run_of_actions(start, rules, tmp_path):
    wander(start, rules, tmp_path / "ada.pyramid", 1, 25)
