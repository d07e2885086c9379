"""The built-in course: one lesson file for each name, in the folder course/."""

from collections.abc import Iterable
from functools import cache

from ..engine.errors import PyramidError, listed, quote
from ..engine.files import read_data_file
from .built_in import OWN_SUFFIX, names
from .lesson import Lesson, read_lesson, translated
from .work import exercise_ids


def get(name: str) -> Lesson:
    """Return a built-in lesson. It is a new copy, so adding steps to it changes nothing else.

    >>> get("pairs").title
    'Values and pairs'
    """
    if not isinstance(name, str) or hyphenated(name) not in names():
        raise PyramidError(
            f"{quote(name)} is not a built-in lesson. Choose {listed(names(), 'or')}. "
            "For a lesson in a file, use Lesson.load(path)."
        )
    return translated(_in_english(hyphenated(name)))


def course(own: Iterable[Lesson] = ()) -> list[Lesson]:
    """Return the built-in lessons, then your own. One that has a built-in lesson's `name` takes its place.

    >>> course([Lesson("Pairs", name="pairs").setup("K").say("Mine")])[:2]
    [<Lesson: Pairs, 1 step>, <Lesson: Covered cards, 5 steps>]
    """
    lessons = by_name(names()) | by_name(own)
    return list(lessons.values())


def by_name(lessons: Iterable[Lesson | str]) -> dict[str, Lesson]:
    """Check a course as a teacher lists it, with Lessons and built-in names, and return it by name."""
    if isinstance(lessons, str) or not isinstance(lessons, Iterable):
        raise PyramidError(f'Give a list of lessons, such as [lesson, "pairs"], not {quote(lessons)}.')
    found: dict[str, Lesson] = {}
    work_names = set[str]()
    for given in lessons:
        lesson = given if isinstance(given, Lesson) else get(given)
        if lesson.name in found or work_name(lesson) in work_names:
            raise PyramidError(
                f"Two lessons are named {quote(lesson.name)}, so progress could not tell them apart. "
                "Give one another name."
            )
        if not lesson.steps:
            raise PyramidError(
                f"{quote(lesson.title)} has no steps yet. Add one with say(), show() or ask()."
            )
        found[lesson.name] = lesson
        work_names.add(work_name(lesson))
    return found


def work_name(lesson: Lesson) -> str:
    """Return the name under which a profile keeps the work on a lesson.

    That is the lesson's name. But if a built-in lesson has that name too and other exercises, it ends in
    "-own", so that the work on the two is kept apart.

    >>> work_name(get("kings")), work_name(Lesson("Mine", name="kings").setup("K").ask("Go", "K"))
    ('kings', 'kings-own')
    """
    if lesson.name in names() and set(exercise_ids(lesson.steps)) != set(built_in_exercises(lesson.name)):
        return lesson.name + OWN_SUFFIX
    return lesson.name


def built_in_exercises(name: str) -> tuple[str, ...]:
    """Return the ids of the exercises in the built-in lesson of this name, or none if there is none."""
    return exercise_ids(_in_english(name).steps) if name in names() else ()


def hyphenated(words: str) -> str:
    """Return a name as we spell it, from one that was typed as "Look first" or "look_first"."""
    return "-".join(words.lower().replace("_", " ").split())


@cache
def _in_english(name: str) -> Lesson:
    # As text, since a web page need not then fetch the library that guesses encodings.
    return read_lesson(read_data_file(__package__, f"course/{name}.toml"))
