"""The five settings, and the rule sets that have names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from .errors import PyramidError, listed, quote, true_or_false, whole_number

_COVERS = {
    "strict": "A card is available once both cards on it are gone.",
    "overlap": "A card is available once both cards on it are gone. It may also pair with its last cover.",
    "half": "A card is available once one of the two cards on it is gone.",
}
_SWITCHES = ("idle_pass_ends", "open_stock")
_GOALS = {"pyramid": "Clear the pyramid to win.", "deck": "Clear all the cards to win, stock and waste too."}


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

    def __post_init__(self) -> None:
        if self.passes is not None:
            passes = whole_number(self.passes, "passes, unless it is None for no limit,", 1, 9)
            object.__setattr__(self, "passes", passes)
        for setting, choices in (("cover", _COVERS), ("goal", _GOALS)):
            value = getattr(self, setting)
            if not isinstance(value, str) or value not in choices:
                raise PyramidError(
                    f"{setting} must be {listed(map(repr, choices), 'or')}, not {quote(value)}."
                )
        for setting in _SWITCHES:
            true_or_false(getattr(self, setting), setting)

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
        ]
        nearest = min(ways, key=len)
        return ",".join(nearest)

    @property
    def name(self) -> str:
        """The name of the preset that plays the same way, or "custom"."""
        playing = self if self.passes is None else replace(self, idle_pass_ends=False)
        return next((name for name, preset in PRESETS.items() if preset == playing), "custom")

    def describe(self) -> dict[str, str]:
        """What the settings mean, a sentence for each of goal, cover, open_stock and passes."""
        if self.passes == 1:
            passes = "You go through the stock once only."
        elif self.passes:
            passes = f"You may go through the stock {self.passes} times."
        elif self.idle_pass_ends:
            passes = "Go through the stock as often as you like, but a whole pass with no removal loses."
        else:
            passes = "Go through the stock as often as you like."
        stock = "The waste's top card is available."
        if self.open_stock:
            stock = "The top cards of the stock and the waste are both available, and may pair."
        return {
            "goal": _GOALS[self.goal],
            "cover": _COVERS[self.cover],
            "open_stock": stock,
            "passes": passes,
        }

    def __repr__(self) -> str:
        usual = asdict(Rules())
        changed = [f"{k}={v!r}" for k, v in asdict(self).items() if k == "passes" or v != usual[k]]
        return f"Rules({', '.join(changed)})"

    def _repr_html_(self) -> str:
        from ..drawing.markup import html_table, paragraph

        rows = [(setting, getattr(self, setting), meaning) for setting, meaning in self.describe().items()]
        return paragraph("rules", self.name.capitalize()) + html_table(("Setting", "Value", "Meaning"), rows)


SETTINGS = tuple(asdict(Rules()))
PRESETS = {
    "easy": Rules(passes=None, idle_pass_ends=True),
    "medium": Rules(passes=3),
    "hard": Rules(passes=1),
    "unlimited": Rules(passes=None),
    "relaxed": Rules(passes=None, cover="half"),
    "microsoft": Rules(passes=3, open_stock=True),
}
_OTHER_NAMES = {
    "three passes": "medium",
    "3 passes": "medium",
    "one pass": "hard",
    "1 pass": "hard",
    "microsoft solitaire collection": "microsoft",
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
        "unlimited, relaxed or microsoft. Settings can follow it: microsoft,passes=2."
    )
