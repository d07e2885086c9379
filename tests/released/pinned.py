"""What each release wrote, and the facts about it that were noted with that release."""

import json

from tests.helpers import DATA

FIRST, SECOND, THIRD = (DATA / f"release-0.{number}" for number in (1, 2, 3))


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def assert_same_game(game, noted):
    """The table at the start, every move, and where they led."""
    start = game.positions[0]
    found = {
        "title": game.title,
        "rules": game.rules.text,
        "start": " ".join(card or "." for card in start.pyramid),
        "stock": " ".join(start.stock),
        "piles": [" ".join(pile) for pile in start.piles],
        "pass_number": game.position.pass_number,
        "moves": " ".join(game.moves),
        "undone": " ".join(game.undone),
        "status": game.position.status,
        "score": game.score,
        "followed": game.followed,
    }
    if noted["title"].startswith("PySolFC") and noted["rules"] == "giza":
        found["title"] = noted["title"]  # PySolFC deals another table for Giza, so the title was untrue
    assert found == noted
