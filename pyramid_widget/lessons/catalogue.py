"""The built-in course: one lesson file a name, in the folder course/."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from ..engine.errors import PyramidError, listed, quote
from ..language import N_, _
from .lesson import Lesson

#: The course's parts. The tips are in the order of what they are worth, but each follows those that it
#: builds on: see docs/findings.md.
PARTS = {
    N_("The rules"): ("pairs", "covered", "stock-and-waste", "passes", "rule-sets"),
    N_("The tips"): (
        *("scarce", "look-first", "which-card", "look-ahead", "blockers", "reveal", "bottom-row"),
        *("stock", "impossible", "kings", "pyramid-king"),
    ),
    N_("Other games"): ("other-games",),
}
#: The fields of a step that are translated.
TEXTS = ("text", "right", "wrong")


def names() -> list[str]:
    """The built-in lessons in order: the rules, then the tips, the most useful first, then other games."""
    return [name for part in PARTS.values() for name in part]


def part_of(name: str) -> str:
    """The heading that a lesson stands under in a menu."""
    return next((_(part) for part, names in PARTS.items() if name in names), _("More lessons"))


def get(name: str) -> Lesson:
    """A built-in lesson. It is a new copy, so adding steps to it changes nothing else.

    >>> get("pairs").title
    'Values and pairs'
    """
    known = "-".join(name.lower().replace("_", " ").split()) if isinstance(name, str) else None
    if known not in names():
        raise PyramidError(
            f"{quote(name)} is not a built-in lesson. Choose {listed(names(), 'or')}. "
            "For a lesson in a file, use Lesson.load(path)."
        )
    # As text, since a web page need not then fetch the library that guesses encodings.
    english = Lesson._read((files(__package__) / "course" / f"{known}.toml").read_text("utf-8"))
    lesson = Lesson(english.title, name=known)
    lesson._title = partial(_, english.title)
    for step in english.steps:
        texts: dict[str, Any] = {key: partial(_, text) for key in TEXTS if (text := getattr(step, key))}
        lesson._append(replace(step, **texts))
    return lesson


def course(own: Iterable[Lesson] = ()) -> list[Lesson]:
    """The built-in lessons, then your own. One of yours takes the place of a built-in of its name.

    >>> course([Lesson("Pairs").setup("K").say("Mine")])[:2]
    [<Lesson: Pairs, 1 step>, <Lesson: Covered cards, 5 steps>]
    """
    return list(({name: get(name) for name in names()} | by_name(own)).values())


def by_name(lessons: Iterable[Lesson | str]) -> dict[str, Lesson]:
    """A course as a teacher lists it: Lessons, and the names of built-in ones."""
    if isinstance(lessons, str) or not isinstance(lessons, Iterable):
        raise PyramidError(f'Give a list of lessons, such as [lesson, "pairs"], not {quote(lessons)}.')
    found: dict[str, Lesson] = {}
    for given in lessons:
        lesson = given if isinstance(given, Lesson) else get(given)
        if lesson.name in found:
            raise PyramidError(
                f"Two lessons are named {quote(lesson.name)}, so progress could not tell them apart. "
                "Give one another name."
            )
        if not lesson.steps:
            raise PyramidError(
                f"{quote(lesson.title)} has no steps yet. Add one with say(), show() or ask()."
            )
        found[lesson.name] = lesson
    return found
