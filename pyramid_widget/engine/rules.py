"""The five settings, and the rule sets that have names."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Literal

from .errors import PyramidError, listed, quote, true_or_false, whole_number

_COVERS = {
    "strict": "A card is available once both cards on it are gone.",
    "overlap": "A card is available once both cards on it are gone. It may also pair with its last cover.",
    "half": "A card is available once one of the two cards on it is gone.",
}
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
        for setting in ("idle_pass_ends", "open_stock"):
            true_or_false(getattr(self, setting), setting)

    @staticmethod
    def of(rules: "Rules | str") -> "Rules":
        """A preset by any of its names, in any letter case. Rules pass through."""
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, str):
            name = re.sub(r"[\s_-]+", " ", rules).strip().lower()
            if preset := PRESETS.get(_OTHER_NAMES.get(name, name)):
                return preset
        raise PyramidError(
            f"{quote(rules)} is not a rule set. Choose easy, medium (three passes), hard (one pass), "
            "unlimited, relaxed or microsoft, or give Rules(...)."
        )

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
