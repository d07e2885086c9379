"""The names of the built-in lessons and of puzzles, which a teacher's own lesson must not take."""

import re

from ..language import N_, _

#: The course's parts. The tips are in the order of what they are worth, but each follows those that it
#: builds on: see docs/findings.md.
PARTS = {
    N_("The rules"): ("pairs", "covered", "stock-and-waste", "passes", "rule-sets"),
    N_("The tips"): (
        "scarce",
        "look-first",
        "which-card",
        "look-ahead",
        "blockers",
        "reveal",
        "bottom-row",
        "stock",
        "dig",
        "impossible",
        "kings",
        "pyramid-king",
    ),
    N_("Other games"): ("other-games",),
}
PUZZLE_NAME = re.compile(r"puzzle-(?P<number>\d{1,16})-(?P<theme>.+)-(?P<difficulty>easy|medium|hard|expert)")
#: Tells a teacher's lesson from the built-in one of the same name. Profiles hold it, so it never changes.
OWN_SUFFIX = "-own"


def names() -> list[str]:
    """Return the names of the built-in lessons: the rules, the tips (most useful first), then other games."""
    return [name for part in PARTS.values() for name in part]


def part_of(name: str) -> str:
    """Return the heading that a lesson stands under in a menu."""
    for heading, lessons in PARTS.items():
        if name in lessons:
            return _(heading)
    return _("More lessons")


def is_reserved(name: str) -> bool:
    """Return whether a built-in lesson or a puzzle has this name."""
    return name in names() or PUZZLE_NAME.fullmatch(name) is not None
