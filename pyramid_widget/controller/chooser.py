"""What the form for a new game offers, and reading what comes back from it."""

from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ..drawing.markup import Html
from ..drawing.picture import rules_picture
from ..engine.cards import KING
from ..engine.challenge import Challenge
from ..engine.deals import DEAL_NAME, Deal
from ..engine.errors import PyramidError, quote
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import PRESETS, Rules
from ..language import N_, _, ngettext
from ..solver import Solution, solve
from ..solver.levels import LEVELS, levels_of
from .dealing import LEVEL_NAMES, rows_of
from .notes import why_of
from .snapshot import Button, Chooser, Field, Panel, Preset

if TYPE_CHECKING:
    from .board import Board

RULE_LINES = {
    "easy": N_("Any number of passes, if each removes a card."),
    "medium": N_("Three passes through the stock."),
    "hard": N_("One pass through the stock."),
    "unlimited": N_("As many passes as you like."),
    "relaxed": N_("No limit, and half-covered cards can be played."),
    "microsoft": N_("Three passes, with the stock's top card face up."),
    "tut": N_("Three cards a draw, with no limit on passes."),
    "apophis": N_("Each draw covers three piles. Clear every card."),
    "giza": N_("No stock: eight open piles. Clear every card."),
}
#: The rule set that stands for each way of drawing.
_GAMES = ("medium", "tut", "apophis", "giza")
_CHALLENGES = [Challenge(score=score) for score in (100, 300, 500, 1000)]
_CHALLENGES += [Challenge(rank=rank) for rank in range(1, KING + 1)]


def chooser_sheet(board: "Board") -> Panel:
    presets = [
        Preset(PRESETS[name].title, _(line), asdict(PRESETS[name]), levels_of(PRESETS[name]))
        for name, line in RULE_LINES.items()
    ]
    for name, preset in zip(RULE_LINES, presets, strict=True):
        if name in _GAMES:
            preset.game = _("Pyramid") if name == "medium" else preset.title
            preset.picture = Html(rules_picture(PRESETS[name]))
    challenges = dict.fromkeys(filter(None, [*_CHALLENGES, board.challenge]))
    sizes = [(rows, ngettext("{count} row", "{count} rows", rows)) for rows in range(FEWEST_ROWS, ROWS + 1)]
    chooser = Chooser(
        presets,
        levels=[(None, _("A deal of any level.")), *((level, _(LEVEL_NAMES[level])) for level in LEVELS)],
        fields=[
            Field("challenge", _("Challenge"), [(None, _("None")), *((c.text, c.title) for c in challenges)]),
            Field("rows", _("Size"), sizes),
        ],
        settings=_settings(),
        chosen=asdict(board.game.rules)
        | {"rows": rows_of(board.game), "level": board.level, "challenge": board.history.present.challenge},
        full_size=ROWS,
    )
    return Panel(_("Choose a game"), chooser=chooser)


def _settings() -> list[Field]:
    passes = [*((count, str(count)) for count in range(1, 10)), (None, _("No limit"))]
    idle = [(False, _("Play goes on")), (True, _("Ends the game"))]
    stocks = [(False, _("Face down")), (True, _("Top card open"))]
    covers = [("strict", _("Strict")), ("overlap", _("Overlap pairs")), ("half", _("Half covered plays"))]
    drawn = [rules.draw for rules in PRESETS.values() if rules.cards_a_draw]
    return [
        Field("passes", _("Passes"), passes, {"draw": drawn}),
        Field("idle_pass_ends", _("Idle pass"), idle, {"draw": drawn, "passes": [None]}),
        Field("open_stock", _("Stock"), stocks, {"draw": ["one"]}),
        Field("cover", _("Cover"), covers),
        Field("goal", _("Goal"), [("pyramid", _("Clear the pyramid")), ("deck", _("Clear all cards"))]),
    ]


def deal_chosen(board: "Board", number: str, rows: int, settings: dict[str, Any]) -> None:
    """A deal that is asked for by its number is never swapped, so the player is told if it cannot be won."""
    board.new_game(**(chosen := _read_form(number, rows, settings)))
    if "deal" in chosen and not board.challenge and (solution := solve(board.game)).winnable is False:
        board.playing.tell(partial(_unwinnable, board, solution))


def _unwinnable(board: "Board", solution: Solution) -> Panel:
    return Panel(
        _("{deal} cannot be won", deal=board.game.title),
        _("No way of playing wins it under these rules. You can still play it for points."),
        why=why_of(solution),
        footer=[Button("new", _("Another deal"), board.new_game, primary=True, once=True)],
    )


def _read_form(number: str, rows: int, settings: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `new_game`. A deal that is named has the level that it has."""
    settings, deal = dict(settings), _typed_deal(number, rows)
    level, challenge = settings.pop("level", None), settings.pop("challenge", None)
    rules = Rules.of(settings)
    if rules.passes:
        rules = replace(rules, idle_pass_ends=False)
    dealt = {"deal": deal} if deal else {"rows": rows, "level": level}
    return dealt | {"rules": rules, "challenge": challenge}


def _typed_deal(text: str, rows: int) -> Deal | None:
    if not (text := text.strip()):
        return None
    if (digits := text.removeprefix("#").replace(",", "").replace(" ", "")).isdecimal():
        return Deal.of(digits, rows)
    if not DEAL_NAME.fullmatch(text):
        raise PyramidError(
            _("{text} is not a deal's number. Type one such as 7, or pysol 617.", text=quote(text))
        )
    if rows not in (ROWS, (deal := Deal.of(text)).rows):
        raise PyramidError(_("That deal has {count} rows. Choose that size for it.", count=deal.rows))
    return deal
