"""The settings, and the rule sets that have names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, Literal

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
#: For each way of drawing: its piles, the cards that a draw turns, and what it means.
_DRAWS = {
    "one": (1, 1, N_("The waste's top card is available.")),
    "three": (1, 3, N_("A draw turns three cards. Only the waste's top card is available.")),
    "spread": (3, 3, N_("A draw turns a card onto each of three piles. Their top cards may pair.")),
    "all": (8, 0, N_("There is no stock: its cards lie face up in eight piles. Their top cards may pair.")),
}


@dataclass(frozen=True, repr=False)
class Rules:
    """A rule set. The defaults are the preset "medium".

    >>> Rules.of("One Pass") == Rules(passes=1)
    True
    >>> Rules(passes=2, open_stock=True).name
    'custom'
    """

    passes: int | None = 3
    idle_pass_ends: bool = False
    cover: Literal["strict", "overlap", "half"] = "strict"
    open_stock: bool = False
    goal: Literal["pyramid", "deck"] = "pyramid"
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
            vars(self).update(passes=1, idle_pass_ends=False)

    @property
    def pile_count(self) -> int:
        """How many face-up piles there are. The waste is one."""
        return _DRAWS[self.draw][0]

    @property
    def cards_a_draw(self) -> int:
        """How many cards a draw turns; 0 where all are laid out at the start, and there is no stock."""
        return _DRAWS[self.draw][1]

    @property
    def tops_pair(self) -> bool:
        """Whether two cards from outside the pyramid can ever pair with each other."""
        return self.open_stock or self.pile_count > 1

    @property
    def settings(self) -> dict[str, Any]:
        """The settings as files and keys hold them. The usual `draw` is left out, as it was at first.

        >>> list(Rules().settings), Rules.of("tut").settings["draw"]
        (['passes', 'idle_pass_ends', 'cover', 'open_stock', 'goal'], 'three')
        """
        return {name: getattr(self, name) for name in SETTINGS if name != "draw" or self.draw != "one"}

    @staticmethod
    def of(rules: "Rules | str | Mapping[str, Any]") -> "Rules":
        """Rules from a preset, settings, or a preset and then settings to change. Rules pass through.

        As text, commas part them. A mapping has the preset, if any, under "rules"; its values may be text.

        >>> Rules.of("microsoft, passes=unlimited") == Rules.of({"passes": None, "open_stock": "yes"})
        True
        """
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, str):
            return PRESETS.get(rules) or _read_text(rules)
        if not isinstance(rules, Mapping):
            raise _no_rule_set(rules)
        base = rules.get("rules") or "medium"
        # An empty field of a form or an address changes nothing, but a bare switch is on.
        given = [(name, value) for name, value in rules.items() if value != "" or name in _SWITCHES]
        return _changed(Rules.of(base), [(name, value) for name, value in given if name != "rules"])

    @property
    def text(self) -> str:
        """The nearest preset and the settings that differ from it, as `Rules.of` reads them.

        >>> Rules(passes=1).text, Rules(passes=2, open_stock=True).text
        ('hard', 'microsoft,passes=2')
        """
        mine = asdict(self) | {"passes": self.passes or _NO_LIMIT}
        ways = [
            [name, *(f"{s}={mine[s]}".lower() for s in SETTINGS if getattr(preset, s) != getattr(self, s))]
            for name, preset in sorted(PRESETS.items(), key=lambda item: item[0] != "medium")
            if preset.draw == self.draw
        ]
        nearest = min(ways, key=len)
        return ",".join(nearest)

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

    def describe(self) -> dict[str, str]:
        """What the settings that apply mean, a sentence for each."""
        said = {"goal": _(_GOALS[self.goal]), "cover": _(_COVERS[self.cover])}
        if self.open_stock:
            said["open_stock"] = _(
                "The top cards of the stock and the waste are both available, and may pair."
            )
        else:
            said["open_stock" if self.draw == "one" else "draw"] = _(_DRAWS[self.draw][2])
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
        usual = asdict(Rules())
        changed = [f"{k}={v!r}" for k, v in asdict(self).items() if k == "passes" or v != usual[k]]
        return f"Rules({', '.join(changed)})"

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
_OTHER_NAMES = {
    "three passes": "medium",
    "3 passes": "medium",
    "one pass": "hard",
    "1 pass": "hard",
    "microsoft solitaire collection": "microsoft",
    **dict.fromkeys(("king tut", "tut's tomb", "tut’s tomb", "tuts tomb", "turn three", "turn 3"), "tut"),
}
_NO_LIMIT = "unlimited"
_ON_OFF = dict.fromkeys(("true", "yes", "on", "1", ""), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
#: For each setting, the words for its values and how an error lists them. They are the same in every place.
_WORDS: dict[str, tuple[Mapping[str, object], str]] = {
    "passes": (
        {str(n): n for n in range(1, 10)} | dict.fromkeys((_NO_LIMIT, "none", "null", "no limit")),
        f"from 1 to 9, or {_NO_LIMIT}",
    ),
    "idle_pass_ends": (_ON_OFF, "true or false"),
    "cover": ({cover: cover for cover in _COVERS}, listed(_COVERS, "or")),
    "open_stock": (_ON_OFF, "true or false"),
    "goal": ({goal: goal for goal in _GOALS}, listed(_GOALS, "or")),
    "draw": ({draw: draw for draw in _DRAWS} | {"1": "one", "3": "three"}, listed(_DRAWS, "or")),
}


def _read_text(text: str) -> Rules:
    # What repr() writes is read too.
    first, *rest = re.split("[,;&]", re.sub(r"^Rules\((.*)\)$", r"\1", text.strip()))
    preset = PRESETS.get(_OTHER_NAMES.get(_word(first), _word(first)))
    if not preset and "=" not in first and _word(first).replace(" ", "_") not in SETTINGS:
        raise _no_rule_set(first)
    settings = [part.partition("=")[::2] for part in (rest if preset else [first, *rest]) if part.strip()]
    return _changed(preset or Rules(), settings)


def _changed(rules: Rules, settings: Iterable[tuple[object, object]]) -> Rules:
    changes: dict[str, Any] = {}
    for given, value in settings:
        name = _word(given).replace(" ", "_")
        if name not in SETTINGS:
            raise PyramidError(f"{quote(given)} is not a setting. Use {listed(SETTINGS, 'or')}: passes=2.")
        words, choices = _WORDS[name]
        word = re.sub("^0+(?=[1-9])", "", _word(value))
        if word in words:
            changes[name] = words[word]
        else:
            raise PyramidError(f"{name} must be {choices}, not {quote(word)}.")
    return replace(rules, **changes)


def _word(value: object) -> str:
    text = str(value) if isinstance(value, str) or hasattr(value, "dtype") else quote(value)
    return re.sub(r"(?<=\w)[\s_-]+", " ", text).strip(" \t\r\n'\"").lower()


def _no_rule_set(given: object) -> PyramidError:
    return PyramidError(
        f"{quote(given)} is not a rule set. Choose easy, medium (three passes), hard (one pass), "
        "unlimited, relaxed, microsoft, tut, apophis or giza. Settings can follow it: microsoft,passes=2."
    )


@cache
def _preset_name(rules: Rules) -> str:
    playing = rules if rules.passes is None else replace(rules, idle_pass_ends=False)
    return next((name for name, preset in PRESETS.items() if preset == playing), "custom")
