"""The form that chooses a game or just its rules, and reading what comes back from it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from ...drawing.markup import Html
from ...drawing.picture import rules_picture
from ...engine.cards import RANKS
from ...engine.challenge import Challenge
from ...engine.deals import DEAL_NAME, MAX_NUMBER, Deal, read_keeping_size
from ...engine.errors import PyramidError, quote
from ...engine.layout import FEWEST_ROWS, ROWS
from ...engine.rules import PRESETS, Rules
from ...language import N_, _, ngettext
from ...solver.levels import LEVELS, levels_of
from ..snapshot import Chooser, Field, Panel, Preset

_ABOUT_RULES = {
    "easy": N_("Any number of passes, if each removes a card."),
    "medium": N_("Three passes through the stock."),
    "hard": N_("One pass through the stock."),
    "unlimited": N_("As many passes as you like."),
    "relaxed": N_("Any number of passes. Half-covered cards can be played."),
    "microsoft": N_("Three passes, with the stock's top card face up."),
    "tut": N_("Three cards a draw, with no limit on passes."),
    "apophis": N_("Three passes. Each draw covers three piles. Clear every card."),
    "giza": N_("No stock: eight open piles. Clear every card."),
}
_ABOUT_LEVELS = {
    1: N_("Gentle: almost any play wins."),
    2: N_("Kind: a little care wins."),
    3: N_("Fair: it takes the tips to win."),
    4: N_("Tough: careful players often lose."),
    5: N_("Fiendish: the tips are not enough."),
}
_CHALLENGES = [Challenge(score=score) for score in (100, 300, 500, 1000)]
_CHALLENGES += [Challenge(rank=rank) for rank in RANKS]


def game_chooser(rules: Rules, rows: int, level: int | None, challenge: Challenge | None) -> Panel:
    """Return the form for a new game, filled in with these choices."""
    challenges = list(_CHALLENGES)
    if challenge and challenge not in challenges:
        challenges.append(challenge)
    challenge_choices = [(None, _("None")), *((each.text, each.title) for each in challenges)]
    sizes = [(size, ngettext("{count} row", "{count} rows", size)) for size in range(FEWEST_ROWS, ROWS + 1)]
    chosen = {"rows": rows, "level": level, "challenge": challenge.text if challenge else None}
    chooser = Chooser(
        _presets(),
        levels=[(None, _("A deal of any level.")), *((each, _(_ABOUT_LEVELS[each])) for each in LEVELS)],
        fields=[Field("challenge", _("Challenge"), challenge_choices), Field("rows", _("Size"), sizes)],
        settings=_settings(),
        chosen=asdict(rules) | chosen,
        full_size=ROWS,
    )
    return Panel(_("Choose a game"), chooser=chooser)


def rules_chooser(rules: Rules) -> Panel:
    """Return the same form with only the rules in it, filled in with these."""
    chooser = Chooser(
        _presets(),
        levels=(),
        fields=(),
        settings=_settings(),
        chosen=asdict(rules),
        full_size=ROWS,
        rules_only=True,
    )
    return Panel(_("Rules"), chooser=chooser)


def read_rules(settings: Mapping[str, Any]) -> Rules:
    """Return the rules that the form's settings make."""
    rules = Rules.of({name: value for name, value in settings.items() if name not in ("level", "challenge")})
    if rules.passes:  # the form hides this setting then
        return replace(rules, idle_pass_ends=False)
    return rules


def read_deal(text: str, rows: int, rules: Rules) -> Deal | None:
    """Return the deal that was typed into the form, or None if its field is empty."""
    text = text.strip()
    if not text:
        return None
    digits = text.removeprefix("#").replace(",", "").replace(" ", "")
    if not digits.isdecimal() and not DEAL_NAME.fullmatch(text):
        raise PyramidError(
            _("{text} is not a deal's number. Type one such as 7, or pysol 617.", text=quote(text))
        )
    try:
        deal = Deal.of(digits, rows) if digits.isdecimal() else read_keeping_size(text, rows, rules)
    except PyramidError:
        raise PyramidError(
            _(
                "There is no deal {text}. Type a number from 1 to {limit}, a date such as 2027-01-31, "
                "or pysol 617.",
                text=quote(text),
                limit=MAX_NUMBER,
            )
        ) from None
    if rows not in (ROWS, deal.rows):
        raise PyramidError(_("That deal has {count} rows. Choose that size for it.", count=deal.rows))
    return deal


def _presets() -> list[Preset]:
    presets = []
    for name, about in _ABOUT_RULES.items():
        rules = PRESETS[name]
        preset = Preset(rules.title, _(about), asdict(rules), levels_of(rules))
        if rules.draw != "one":
            preset.picture = Html(rules_picture(rules))
        presets.append(preset)
    return presets


def _settings() -> list[Field]:
    """Return a field for each setting of the rules, but the way of drawing."""
    passes = [*((count, str(count)) for count in range(1, 10)), (None, _("No limit"))]
    idle = [(False, _("Play goes on")), (True, _("Ends the game"))]
    stocks = [(False, _("Face down")), (True, _("Top card open"))]
    covers = [("strict", _("Strict")), ("overlap", _("Overlap pairs")), ("half", _("Half covered plays"))]
    with_a_stock = [rules.draw for rules in PRESETS.values() if rules.cards_a_draw]
    return [
        Field("passes", _("Passes"), passes, {"draw": with_a_stock}),
        Field("idle_pass_ends", _("Idle pass"), idle, {"draw": with_a_stock, "passes": [None]}),
        Field("open_stock", _("Stock"), stocks, {"draw": ["one"]}),
        Field("cover", _("Cover"), covers),
        Field("goal", _("Goal"), [("pyramid", _("Clear the pyramid")), ("deck", _("Clear all cards"))]),
    ]
