"""The parameters that show a lesson, a course or a puzzle as it stands, and the one that an address shows."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ...engine.errors import PyramidError, quote
from ...engine.rules import SETTINGS, Rules
from ...language import _, one_of
from ...lessons import Lesson, State, get, names, puzzle
from ...lessons.catalogue import hyphenated
from ...lessons.lesson import read_lesson
from ...lessons.player import LinkedStep, Player
from ...lessons.puzzles.puzzle import DecisionPuzzle, is_plain_puzzle, read_difficulty, read_theme
from ...profile.puzzle_series import PUZZLES, PuzzleChoice, PuzzlePreset
from ..course import Course
from .address import Address
from .query import write_moves, write_query
from .shared_parameters import with_shared_parameters

if TYPE_CHECKING:
    from ...profile.profile import Profile

#: The files of the lessons that were built into a site, by name.
SiteLessons = Mapping[str, str]


def course_query(course: Course, at_site: SiteLessons, opened: Address | None = None) -> str:
    """Return the query that opens a course where it stands. It carries the lessons that the site lacks."""
    with course.game.lock:
        parameters, own_lessons = _course_parameters(course, at_site)
    return write_query(with_shared_parameters(parameters, course, opened), own_lessons)


def _course_parameters(course: Course, at_site: SiteLessons) -> tuple[dict[str, object], list[str]]:
    """Return the parameters for where a course stands, and the files of the lessons that the site lacks."""
    lesson, listed = course.lesson, course.learner.course
    parameters: dict[str, object]
    if course.at_menu or listed.get(lesson.name) is lesson:
        needed = list(listed.values())
        parameters = {"course": "" if course.at_menu else _name_in_link(lesson)}
        if list(listed) != _whole_course(at_site):
            parameters["lessons"] = ",".join(map(_name_in_link, needed))
    elif is_plain_puzzle(lesson):
        needed = []
        is_decision = isinstance(lesson, DecisionPuzzle)
        kind = {"rules": lesson.position.rules.text} if is_decision else {"theme": lesson.theme}
        parameters = {"puzzle": lesson.number, **kind, "difficulty": lesson.difficulty}
    else:
        needed = [lesson]
        parameters = {"lesson": _name_in_link(lesson)}
    if not course.at_menu:
        parameters |= _step_parameters(course.player)
    files = [each.to_text() for each in needed if each != _lesson_at_site(each.name, at_site)]
    return parameters, files


def _step_parameters(player: Player) -> dict[str, object]:
    step_status = player.step_status
    parameters: dict[str, object] = {"step": player.index + 1}
    shows_the_answer = player.step.kind == "ask" and not step_status.own_moves
    if step_status.state is State.FREE:
        parameters["free"] = True
    elif step_status.shown and not shows_the_answer:
        parameters["shown"] = len(step_status.shown)
    if step_status.own_moves:
        parameters["moves"] = write_moves(step_status.own_moves)
    return parameters


def course_at(
    address: Address,
    profile: "Profile | None" = None,
    at_site: SiteLessons | None = None,
    page: Address | None = None,
) -> Course:
    """Return the lesson, the course or the puzzle that an address names, where the profile left it.

    If a page is coming back to a puzzle, its own address, `page`, still says which puzzles follow.
    """
    at_site = at_site or {}
    arguments: dict[str, Any] = address.options() | {"language": address.language(), "profile": profile}
    if address.kind == "puzzle":
        return Course(_puzzle_at(address), preset=_preset_at(page or address), **arguments)
    carried = [read_lesson(text, "own=") for text in address.own]
    if address.kind == "lesson":
        return Course(_find_lesson(address.values["lesson"], carried, at_site), **arguments)
    lesson_names = address.items("lessons") or _whole_course(at_site)
    lessons = [_find_lesson(name, carried, at_site) for name in lesson_names]
    name = address.text("course")
    if name is None:
        if address.names_a_step():
            raise PyramidError("step= and moves= need a lesson. Name one, as in course=pairs.")
        return Course(lessons, **arguments)
    wanted = _find_lesson(name, carried, at_site)
    if wanted not in lessons:
        raise PyramidError(f"course={name} is not among the lessons=. Add it there.")
    course = Course(lessons, **arguments)
    if course.at_menu or course.lesson.name != wanted.name:
        course.open_lesson(wanted.name)
    return course


def _puzzle_at(address: Address) -> Lesson | str:
    """Return the puzzle that an address names by its number, or else the word for the player's next one."""
    number = address.number("puzzle")
    if number is None:
        return PUZZLES
    difficulty = address.text("difficulty") or "medium"
    return puzzle(number, address.text("theme"), difficulty, rules=_rules_at(address))


def _preset_at(address: Address) -> PuzzlePreset:
    """Return which puzzles an address asks for. With a number, the theme and difficulty name only one."""
    if address.text("puzzle"):
        return PuzzlePreset(rules=_rules_at(address))
    theme, difficulty = address.text("theme"), address.text("difficulty")
    choice = PuzzleChoice(theme and read_theme(theme), difficulty and read_difficulty(difficulty))
    return PuzzlePreset(choice, _rules_at(address))


def _rules_at(address: Address) -> Rules | None:
    """Return the rules that an address names; None if it names none."""
    names_rules = address.text("rules") or any(name in address.values for name in SETTINGS)
    return address.rules() if names_rules else None


def go_to_step(course: Course, address: Address) -> None:
    """Open the step that an address names, if it names one, with the address's moves on the table."""
    if address.names_a_step():
        number = address.number("step", len(course.lesson.steps)) or 1
        shown = address.number("shown", low=0) or 0
        course.open_linked_step(LinkedStep(number - 1, address.moves(), shown, address.is_on("free")))


def _name_in_link(lesson: Lesson) -> str:
    """Return a lesson's name, fit for a list with commas."""
    return lesson.name.replace(",", "%2C")


def _whole_course(at_site: SiteLessons) -> list[str]:
    """Return the names of the built-in lessons, and then of the site's own."""
    return list(dict.fromkeys([*names(), *at_site]))


def _find_lesson(name: str, carried: list[Lesson], at_site: SiteLessons) -> Lesson:
    """Return the lesson of this name that the address carries, or else the site's."""
    by_name = {_name_in_link(lesson): lesson for lesson in carried}
    found = by_name.get(name) or _lesson_at_site(name, at_site)
    if found is None:
        choices = one_of(dict.fromkeys([*by_name, *at_site, *names()]))
        raise PyramidError(
            _("This site has no lesson {name}. Choose {names}.", name=quote(name), names=choices)
        )
    return found


def _lesson_at_site(name: str, at_site: SiteLessons) -> Lesson | None:
    """Return the lesson that a site has under a name. One of its own takes the place of a built-in one."""
    if name not in at_site and hyphenated(name) in names():
        name = hyphenated(name)
    if name in at_site:
        return copy(_read_site_lesson(at_site[name]))
    return copy(_built_in_lesson(name)) if name in names() else None


# The site writes a link after every move. Its build has looked for slips already.
_read_site_lesson = lru_cache(maxsize=64)(read_lesson)
_built_in_lesson = lru_cache(maxsize=64)(get)
