"""What the form for a new game offers, and reading what comes back from it."""

from dataclasses import asdict
from typing import Any

from ..engine.deals import DEAL_NAME, Deal
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import PRESETS

_LINES = {
    "easy": "Any number of passes, if each removes a card.",
    "medium": "Three passes through the stock.",
    "hard": "One pass through the stock.",
    "unlimited": "As many passes as you like.",
    "relaxed": "No limit, and half-covered cards can be played.",
    "microsoft": "Three passes, with the stock's top card face up.",
}
#: Each setting's label, and the words for its values.
_SETTINGS: dict[str, tuple[str, dict[object, str]]] = {
    "passes": ("Passes", {**{n: str(n) for n in range(1, 10)}, None: "No limit"}),
    "idle_pass_ends": ("Idle pass", {False: "Play goes on", True: "Ends the game"}),
    "cover": ("Cover", {"strict": "Strict", "overlap": "Overlap pairs", "half": "Half covered plays"}),
    "open_stock": ("Stock", {False: "Face down", True: "Top card open"}),
    "goal": ("Goal", {"pyramid": "Clear the pyramid", "deck": "Clear all cards"}),
}


def rows_of(game: Game) -> int:
    """The size that New keeps. A set position has none of its own."""
    return game.deal.rows if game.deal else ROWS


def chooser_state(game: Game) -> dict[str, Any]:
    return {
        "presets": [[name, line, asdict(PRESETS[name])] for name, line in _LINES.items()],
        "settings": [[name, label, list(words.items())] for name, (label, words) in _SETTINGS.items()],
        "sizes": list(range(FEWEST_ROWS, ROWS + 1)),
        "rules": asdict(game.rules),
        "rows": rows_of(game),
    }


def typed_deal(text: str, rows: int) -> Deal | None:
    """The deal that the form's field names; None for any. Only a plain number takes the chosen size."""
    if not (text := text.strip()):
        return None
    if (digits := text.removeprefix("#").replace(",", "").replace(" ", "")).isdecimal():
        return Deal.of(digits, rows)
    if not DEAL_NAME.fullmatch(text):
        raise PyramidError(f"{quote(text)} is not a deal's number. Type one such as 7, or pysol 617.")
    return Deal.of(text)
