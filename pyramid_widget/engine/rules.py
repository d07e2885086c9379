"""The settings, and the rule sets that have names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from ..language import N_, _, ngettext
from .errors import PyramidError, listed, quote, true_or_false, whole_number

_COVERS = {
    "strict": N_("A card is available once both cards on it are gone."),
    "overlap": N_(
        "A card is available once both cards on it are gone. It may also pair with its last cover."
    ),
    "half": N_("A card is available once one of the two cards on it is gone."),
}
_SWITCHES = ("idle_pass_ends", "open_stock")
_GOALS = {
    "pyramid": N_("Clear the pyramid to win."),
    "deck": N_("Clear all the cards to win, not only the pyramid."),
}


class _WayOfDrawing(NamedTuple):
    piles: int
    cards_a_draw: int
    meaning: str


_DRAWS = {
    "one": _WayOfDrawing(1, 1, N_("The waste's top card is available.")),
    "three": _WayOfDrawing(1, 3, N_("A draw turns three cards. Only the waste's top card is available.")),
    "spread": _WayOfDrawing(
        3, 3, N_("A draw turns a card onto each of three piles. Their top cards may pair.")
    ),
    "all": _WayOfDrawing(
        8, 0, N_("There is no stock: its cards lie face up in eight piles. Their top cards may pair.")
    ),
}


@dataclass(frozen=True, repr=False)
class Rules:
    """A rule set. The defaults are the preset "medium".

    >>> Rules.of("One Pass") == Rules(passes=1)
    True
    >>> Rules(passes=2, open_stock=True).name
    'custom'
    """

    #: How often the stock may be gone through: 1 to 9, or None for no limit.
    passes: int | None = 3
    #: With no limit, whether a whole pass without a removal loses.
    idle_pass_ends: bool = False
    #: "overlap" lets a card pair with its last cover. "half" makes it available once one cover is gone.
    cover: Literal["strict", "overlap", "half"] = "strict"
    #: Whether the stock's top card is face up and available.
    open_stock: bool = False
    #: What must be cleared to win.
    goal: Literal["pyramid", "deck"] = "pyramid"
    #: One card or three onto the waste, one onto each of three piles, or all laid out at the start.
    draw: Literal["one", "three", "spread", "all"] = "one"

    def __post_init__(self) -> None:
        if self.passes is not None:
            passes = whole_number(self.passes, "passes, unless it is None for no limit,", 1, 9)
            object.__setattr__(self, "passes", passes)
        for setting, choices in (("cover", _COVERS), ("goal", _GOALS), ("draw", _DRAWS)):
            value = getattr(self, setting)
            if not isinstance(value, str) or value not in choices:
                raise PyramidError(
                    f"{setting} must be {listed(map(repr, choices), 'or')}, not {quote(value)}."
                )
        for setting in _SWITCHES:
            true_or_false(getattr(self, setting), setting)
        if self.open_stock and self.draw != "one":
            raise PyramidError(f"open_stock goes only with draw=one, not draw={self.draw}. Drop one of them.")
        if not self.cards_a_draw:  # with no stock passes mean nothing, so equal games get equal rules
            object.__setattr__(self, "passes", 1)
            object.__setattr__(self, "idle_pass_ends", False)

    @property
    def pile_count(self) -> int:
        """How many face-up piles there are. The waste is one."""
        return _DRAWS[self.draw].piles

    @property
    def cards_a_draw(self) -> int:
        """How many cards a draw turns; 0 where all are laid out at the start, and there is no stock."""
        return _DRAWS[self.draw].cards_a_draw

    @property
    def tops_pair(self) -> bool:
        """Whether two cards from outside the pyramid can ever pair with each other."""
        return self.open_stock or self.pile_count > 1

    @property
    def settings(self) -> dict[str, Any]:
        """The settings by name, as they are stored. `draw` is left out if it is "one", as in older files.

        >>> list(Rules().settings), Rules.of("tut").settings["draw"]
        (['passes', 'idle_pass_ends', 'cover', 'open_stock', 'goal'], 'three')
        """
        settings = {name: getattr(self, name) for name in SETTINGS}
        if self.draw == "one":
            del settings["draw"]
        return settings

    @staticmethod
    def of(rules: "Rules | str | Mapping[str, Any]") -> "Rules":
        """Return the rules that a name, a text or a mapping describes. A Rules is returned as it is.

        A text is a preset, settings, or a preset and then settings to change, with commas between them. A
        mapping has settings, whose values may be text, and may name a preset under "rules".

        >>> Rules.of("microsoft, passes=unlimited") == Rules.of({"passes": None, "open_stock": "yes"})
        True
        """
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, str):
            return PRESETS.get(rules) or _read_text(rules)
        if not isinstance(rules, Mapping):
            raise _no_rule_set(rules)
        changes = []
        for name, value in rules.items():
            # An empty field of a form or an address changes nothing, but a bare switch is on.
            if name != "rules" and (value != "" or name in _SWITCHES):
                changes.append((name, value))
        return _with_changes(Rules.of(rules.get("rules") or "medium"), changes)

    @property
    def text(self) -> str:
        """The nearest preset and the settings that differ from it, as `Rules.of` reads them.

        >>> Rules(passes=1).text, Rules(passes=2, open_stock=True).text
        ('hard', 'microsoft,passes=2')
        """
        candidates = [name for name in ("medium", *PRESETS) if PRESETS[name].draw == self.draw]
        nearest = min(candidates, key=lambda name: len(_differences(self, PRESETS[name])))
        parts = [nearest]
        for setting, value in _differences(self, PRESETS[nearest]).items():
            parts.append(f"{setting}={_NO_LIMIT if value is None else value}".lower())
        return ",".join(parts)

    @property
    def name(self) -> str:
        """The name of the preset that plays the same way, or "custom"."""
        return _preset_name(self)

    @property
    def title(self) -> str:
        """What players call the rules, in their language.

        >>> Rules.of("tut").title, Rules(passes=2).title
        ('King Tut', 'Custom')
        """
        return _(_TITLES[self.name])

    @property
    def label(self) -> str:
        """The title for beside a deal or a puzzle, where "Hard" alone would seem to be said of that.

        >>> Rules.of("hard").label, Rules.of("giza").label
        ('Hard rules', 'Giza')
        """
        return _(_LABELS[self.name])

    def describe(self) -> dict[str, str]:
        """Return a sentence on what each setting means, for the settings that apply."""
        said = {"goal": _(_GOALS[self.goal]), "cover": _(_COVERS[self.cover])}
        if self.open_stock:
            said["open_stock"] = _(
                "The top cards of the stock and the waste are both available, and may pair."
            )
        elif self.draw == "one":
            said["open_stock"] = _(_DRAWS["one"].meaning)
        else:
            said["draw"] = _(_DRAWS[self.draw].meaning)
        if self.passes is None and self.idle_pass_ends:
            said["passes"] = _(
                "Go through the stock as often as you like, but a whole pass with no removal loses."
            )
        elif self.passes is None:
            said["passes"] = _("Go through the stock as often as you like.")
        elif self.cards_a_draw:
            said["passes"] = ngettext(
                "You go through the stock once only.",
                "You may go through the stock {count} times.",
                self.passes,
            )
        return said

    def __repr__(self) -> str:
        shown = {"passes": self.passes} | _differences(self, Rules())
        arguments = ", ".join(f"{setting}={value!r}" for setting, value in shown.items())
        return f"Rules({arguments})"

    def _repr_html_(self) -> str:
        from ..drawing.markup import html_table, paragraph

        rows = [(setting, getattr(self, setting), meaning) for setting, meaning in self.describe().items()]
        return paragraph("", self.title) + html_table((_("Setting"), _("Value"), _("Meaning")), rows)


SETTINGS = tuple(asdict(Rules()))
PRESETS = {
    "easy": Rules(passes=None, idle_pass_ends=True),
    "medium": Rules(passes=3),
    "hard": Rules(passes=1),
    "unlimited": Rules(passes=None),
    "relaxed": Rules(passes=None, cover="half"),
    "microsoft": Rules(passes=3, open_stock=True),
    "tut": Rules(passes=None, draw="three"),
    "apophis": Rules(passes=3, goal="deck", draw="spread"),
    "giza": Rules(goal="deck", draw="all"),
}
_TITLES = {
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "unlimited": N_("Unlimited"),
    "relaxed": N_("Relaxed"),
    "microsoft": N_("Microsoft"),
    "tut": N_("King Tut"),
    "apophis": N_("Apophis"),
    "giza": N_("Giza"),
    "custom": N_("Custom"),
}
_LABELS = _TITLES | {"easy": N_("Easy rules"), "medium": N_("Medium rules"), "hard": N_("Hard rules")}
_OTHER_NAMES = {
    "three passes": "medium",
    "3 passes": "medium",
    "one pass": "hard",
    "1 pass": "hard",
    "microsoft solitaire collection": "microsoft",
    **dict.fromkeys(("king tut", "tut's tomb", "tut’s tomb", "tuts tomb", "turn three", "turn 3"), "tut"),
}
_NO_LIMIT = "unlimited"


class _Spellings(NamedTuple):
    """The words for a setting's values, and how an error lists them."""

    values: Mapping[str, object]
    choices: str


_ON = dict.fromkeys(("true", "yes", "on", "1", ""), True)
_OFF = dict.fromkeys(("false", "no", "off", "0"), False)
_PASS_COUNTS = {str(count): count for count in range(1, 10)}
_NO_PASS_LIMIT = dict.fromkeys((_NO_LIMIT, "none", "null", "no limit"), None)
_SPELLINGS = {
    "passes": _Spellings(_PASS_COUNTS | _NO_PASS_LIMIT, f"from 1 to 9, or {_NO_LIMIT}"),
    "idle_pass_ends": _Spellings(_ON | _OFF, "true or false"),
    "cover": _Spellings({cover: cover for cover in _COVERS}, listed(_COVERS, "or")),
    "open_stock": _Spellings(_ON | _OFF, "true or false"),
    "goal": _Spellings({goal: goal for goal in _GOALS}, listed(_GOALS, "or")),
    "draw": _Spellings({draw: draw for draw in _DRAWS} | {"1": "one", "3": "three"}, listed(_DRAWS, "or")),
}


def without_idle_setting(rules: Rules) -> Rules:
    """Return rules that play the same way, with `idle_pass_ends` off where it has no effect."""
    if rules.idle_pass_ends and rules.passes is not None:
        return replace(rules, idle_pass_ends=False)
    return rules


def _differences(rules: Rules, other: Rules) -> dict[str, object]:
    """Return the settings of `rules` that `other` does not share."""
    return {name: getattr(rules, name) for name in SETTINGS if getattr(rules, name) != getattr(other, name)}


def _read_text(text: str) -> Rules:
    """Return the rules that `Rules.text` or `repr` wrote, or that someone typed in either form."""
    parts = re.split("[,;&]", re.sub(r"^Rules\((.*)\)$", r"\1", text.strip()))
    first = _plain_words(parts[0])
    preset = _OTHER_NAMES.get(first, first)
    if preset in PRESETS:
        del parts[0]
    elif "=" in first or first.replace(" ", "_") in SETTINGS:
        preset = "medium"
    else:
        raise _no_rule_set(parts[0])
    changes = []
    for part in parts:
        if part.strip():
            name, _equals, value = part.partition("=")
            changes.append((name, value))
    return _with_changes(PRESETS[preset], changes)


def _with_changes(rules: Rules, changes: Iterable[tuple[object, object]]) -> Rules:
    """Return rules with some settings changed. Their names and values may be as someone typed them."""
    settings: dict[str, Any] = {}
    for given_name, given_value in changes:
        name = _plain_words(given_name).replace(" ", "_")
        if name not in SETTINGS:
            raise PyramidError(
                f"{quote(given_name)} is not a setting. Use {listed(SETTINGS, 'or')}: passes=2."
            )
        spellings = _SPELLINGS[name]
        word = re.sub("^0+(?=[1-9])", "", _plain_words(given_value))  # "03" is 3
        if word not in spellings.values:
            raise PyramidError(f"{name} must be {spellings.choices}, not {quote(word)}.")
        settings[name] = spellings.values[word]
    return replace(rules, **settings)


def _plain_words(value: object) -> str:
    """Return a value as text in lower case, without quotation marks, and with one space between words."""
    text = quote(value) if type(value) is int else str(value)  # `str` refuses an int of thousands of digits
    return re.sub(r"(?<=\w)[\s_-]+", " ", text).strip(" \t\r\n'\"").lower()


def _no_rule_set(given: object) -> PyramidError:
    return PyramidError(
        f"{quote(given)} is not a rule set. Choose easy, medium (three passes), hard (one pass), "
        "unlimited, relaxed, microsoft, tut, apophis or giza. Settings can follow it: microsoft,passes=2."
    )


@cache
def _preset_name(rules: Rules) -> str:
    """Return the name of the preset that plays as these rules do, or "custom"."""
    rules = without_idle_setting(rules)
    for name, preset in PRESETS.items():
        if preset == rules:
            return name
    return "custom"
