"""The sheet on which a player chooses the difficulty and the tip of their puzzles."""

from collections.abc import Callable
from functools import partial

from ...analysis.tips import TIPS
from ...language import N_, _
from ...lessons.built_in import names
from ...lessons.puzzles.positions import THEMES
from ...profile.puzzle_series import PuzzleChoice
from ..snapshot import Button, Panel

_DIFFICULTIES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "expert": N_("Expert")}


def choice_sheet(chosen: PuzzleChoice, choose: Callable[[PuzzleChoice], object]) -> Panel:
    """Return a line for each difficulty and each tip. Pressing one changes that half of the choice."""

    def line(key: str, label: str, choice: PuzzleChoice, group: str, detail: str = "") -> Button:
        return Button(key, label, partial(choose, choice), group=group, detail=detail, on=choice == chosen)

    group = _("Difficulty")
    how_it_follows = _("It rises after two puzzles solved in a row, and falls after a miss.")
    menu = [line("automatic", _("Automatic"), chosen._replace(difficulty=None), group, how_it_follows)]
    for name, label in _DIFFICULTIES.items():
        menu.append(line(f"difficulty {name}", _(label), chosen._replace(difficulty=name), group))

    group = _("Tip")
    mixed_in = _("Key decisions from real deals are mixed in.")
    menu.append(line("any tip", _("Any tip"), chosen._replace(theme=None), group, mixed_in))
    for name in sorted(THEMES, key=names().index):
        menu.append(line(f"tip {name}", TIPS[name].title, chosen._replace(theme=name), group))
    return Panel(_("Choose puzzles"), menu=menu)
