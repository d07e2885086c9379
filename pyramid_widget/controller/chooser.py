"""What the form for a new game offers, and reading what comes back from it."""

from dataclasses import asdict

from ..engine.deals import DEAL_NAME, Deal
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import PRESETS
from ..language import _, ngettext
from .snapshot import Chooser, Panel


def rows_of(game: Game) -> int:
    """The size that New keeps. A set position has none of its own."""
    return game.deal.rows if game.deal else ROWS


def chooser_sheet(game: Game) -> Panel:
    lines = {
        "easy": _("Any number of passes, if each removes a card."),
        "medium": _("Three passes through the stock."),
        "hard": _("One pass through the stock."),
        "unlimited": _("As many passes as you like."),
        "relaxed": _("No limit, and half-covered cards can be played."),
        "microsoft": _("Three passes, with the stock's top card face up."),
    }
    covers = [("strict", _("Strict")), ("overlap", _("Overlap pairs")), ("half", _("Half covered plays"))]
    chooser = Chooser(
        presets=[(PRESETS[name].title, line, asdict(PRESETS[name])) for name, line in lines.items()],
        settings=[
            ("passes", _("Passes"), [*((n, str(n)) for n in range(1, 10)), (None, _("No limit"))]),
            ("idle_pass_ends", _("Idle pass"), [(False, _("Play goes on")), (True, _("Ends the game"))]),
            ("cover", _("Cover"), covers),
            ("open_stock", _("Stock"), [(False, _("Face down")), (True, _("Top card open"))]),
            ("goal", _("Goal"), [("pyramid", _("Clear the pyramid")), ("deck", _("Clear all cards"))]),
        ],
        sizes=[(n, ngettext("{count} row", "{count} rows", n)) for n in range(FEWEST_ROWS, ROWS + 1)],
        rules=asdict(game.rules),
        rows=rows_of(game),
    )
    return Panel(_("Choose a game"), chooser=chooser)


def typed_deal(text: str, rows: int) -> Deal | None:
    """The deal that the form's field names; None for any. Only a plain number takes the chosen size."""
    if not (text := text.strip()):
        return None
    if (digits := text.removeprefix("#").replace(",", "").replace(" ", "")).isdecimal():
        return Deal.of(digits, rows)
    if not DEAL_NAME.fullmatch(text):
        raise PyramidError(
            _("{text} is not a deal's number. Type one such as 7, or pysol 617.", text=quote(text))
        )
    return Deal.of(text)
