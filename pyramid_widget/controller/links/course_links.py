"""The parameters that show a lesson, a course or a puzzle as it stands, and the one that an address shows."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ...engine.errors import PyramidError, quote
from ...language import _, one_of
from ...lessons import Lesson, Puzzle, State, get, names, puzzle
from ...lessons.lesson import read_lesson
from ..course import Course
from .address import Address
from .query import write_moves

if TYPE_CHECKING:
    from ...profile.profile import Profile

#: The files of the lessons that were built into a site, by name.
SiteLessons = Mapping[str, str]


def course_parameters(course: Course, at_site: SiteLessons) -> tuple[dict[str, object], list[str]]:
    """Return the parameters for where a course stands, and the files of the lessons that the site lacks."""
    player, listing = course.player, course.learner.course
    lesson, lessons = player.lesson, [player.lesson]
    parameters: dict[str, object] = {"lesson": _key(lesson)}
    if course.at_menu or listing.get(lesson.name) is lesson:
        parameters, lessons = {"course": "" if course.at_menu else _key(lesson)}, list(listing.values())
    elif isinstance(lesson, Puzzle) and len(lesson.steps) == 2:  # a teacher may have added steps
        parameters = {"puzzle": lesson.number, "theme": lesson.theme, "difficulty": lesson.difficulty}
        lessons = []
    own = [lesson.to_text() for lesson in lessons if lesson != _known(lesson.name, at_site)]
    if "course" in parameters and list(listing) != list(dict.fromkeys([*names(), *at_site])):
        parameters["lessons"] = ",".join(map(_key, lessons))
    if course.at_menu:
        return parameters, own
    parameters["step"] = player.index + 1
    if player.state is State.FREE:
        parameters["free"] = True
    elif player.shown and (
        player.step.kind != "ask" or player.own_moves
    ):  # never an answer that was revealed
        parameters["shown"] = len(player.shown)
    if player.own_moves:
        parameters["moves"] = write_moves(player.own_moves)
    return parameters, own


def _key(lesson: Lesson) -> str:
    """Its name, fit for a list with commas."""
    return lesson.name.replace(",", "%2C")


def course_at(
    address: Address, profile: "Profile | None" = None, at_site: SiteLessons | None = None
) -> Course:
    """The lesson, course or puzzle of an address, where the profile left it."""
    at_site = at_site or {}
    options: dict[str, Any] = address.options() | {"language": address.language()}
    if address.kind == "puzzle":
        number, difficulty = address.number("puzzle"), address.text("difficulty") or "medium"
        return Course(
            puzzle(number, address.text("theme"), difficulty, had=profile.progress if profile else ()),
            profile=profile,
            **options,
        )
    carried = {_key(lesson): lesson for lesson in (read_lesson(text, "own=") for text in address.own)}
    every = list(dict.fromkeys([*names(), *at_site]))

    def named(name: str) -> Lesson:
        if found := carried.get(name) or _known(name, at_site):
            return found
        choices = one_of(dict.fromkeys([*carried, *at_site, *every]))
        raise PyramidError(
            _("This site has no lesson {name}. Choose {names}.", name=quote(name), names=choices)
        )

    if address.kind == "lesson":
        return Course(named(address.values["lesson"]), profile=profile, **options)
    lessons, name = [*map(named, address.items("lessons") or every)], address.text("course")
    if name and named(name) not in lessons:
        raise PyramidError(f"course={name} is not among the lessons=. Add it there.")
    if not name and address.names_a_step():
        raise PyramidError("step= and moves= need a lesson. Name one, as in course=pairs.")
    course = Course(lessons, profile=profile, **options)
    if name and (course.at_menu or course.player.lesson.name != named(name).name):
        course.open_lesson(named(name).name)
    return course


def go_to_step(course: Course, address: Address) -> None:
    """Open the step that an address names, if it names one, as it stood."""
    if not address.names_a_step():
        return
    with course.changing():
        player = course.player
        course.step = (address.number("step", len(player.lesson.steps)) or 1) - 1
        if player.state is State.FREE:
            player.resume()
        player.go(player.index)
        if address.is_on("free"):
            player.explore()
        player.game.replay(address.moves())
        for _move in range(address.number("shown", len(player.pending), 0) or 0):
            player.advance()


def _known(name: str, at_site: SiteLessons) -> Lesson | None:
    """The lesson that a site has under a name. One of its own takes the place of a built-in one."""
    if name not in at_site and (built_in := _read(name, None)):
        name = built_in.name
    return copy(_read(name, at_site.get(name)))


@lru_cache(maxsize=64)  # the site writes a link after every move
def _read(name: str, file: str | None) -> Lesson | None:
    if file is not None:
        return read_lesson(file)  # the build has looked for slips
    try:
        return get(name)
    except PyramidError:
        return None
