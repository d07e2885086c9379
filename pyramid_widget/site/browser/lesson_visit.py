"""A visit to a page that shows a lesson, a course or a puzzle."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...controller.course import Course
from ...controller.links.address import Address
from ...controller.links.course_links import course_at, course_query, go_to_step
from ...controller.links.query import write_query
from ...engine.errors import PyramidError
from ...lessons import Puzzle
from ...profile.old_lesson_work import keep_browser_progress
from .visit import UNUSABLE_MEMORY, Arrival, CacheRule, Visit, place_name


class LessonVisit(Visit):
    """The tab's memory or a bookmark says which lesson is open. The profile says how far it has got."""

    controller: Course

    def __init__(self, address: Address, arrival: Arrival, site_lessons: Mapping[str, str]) -> None:
        super().__init__(address, arrival)
        self._site_lessons = site_lessons
        self._place = place_name(arrival.frame, address.subject())
        #: Whether the address says which lesson or puzzle, unlike `?course` and `?puzzle`.
        self._names_one = bool(address.text(address.kind))
        self._is_any_puzzle = address.kind == "puzzle" and not self._names_one
        with suppress(*UNUSABLE_MEMORY):
            if self._go_on_where_left(arrival):
                return
        self.controller = course_at(address, self._profile, site_lessons)
        go_to_step(self.controller, address)

    @property
    def subject(self) -> str:
        course = self.controller
        return "lesson " if course.at_menu else f"lesson {course.lesson.name}/"

    def memory(self) -> str:
        """Return the link to what is open, if it is not too much for one."""
        try:
            return json.dumps({"link": course_query(self.controller, self._site_lessons, Address(""))})
        except PyramidError:
            return "{}"

    def keep_bookmark(self) -> None:
        """Note what is open, unless it is a lesson that was only glanced at, or that the address carries.

        The address of one puzzle always opens that one, so those that follow it are not noted either.
        """
        if self._has_left_its_puzzle():
            return
        if self._profile and not self._address.own and (self._is_any_puzzle or self.controller.begun):
            self._profile.store.put("bookmark", self._place, self.memory())

    def cache_rule(self) -> CacheRule:
        course = self.controller
        address = self._address
        if course.at_menu:
            opens_here = not self._names_one and not course.under_way
            return CacheRule(self.subject, course.begun, opens_here, opens_here)
        if not self._names_one:
            opens_here = not course.finished and (course.begun or self._is_any_puzzle)
            return CacheRule(self.subject, course.begun, opens_here, opens_here)
        if self._has_left_its_puzzle():
            return CacheRule(self.subject, course.begun, for_new_tab=False, for_link=False)
        is_as_addressed = not address.names_a_step()
        if address.kind == "course" and course.lesson.name != address.text("course"):
            is_as_addressed = False
        starts_again = course.finished and address.kind == "course"
        return CacheRule(
            self.subject,
            course.begun,
            for_new_tab=course.begun or is_as_addressed,
            for_link=is_as_addressed and not starts_again,
        )

    def _query(self) -> str:
        return course_query(self.controller, self._site_lessons, self._address)

    def _has_left_its_puzzle(self) -> bool:
        """Return whether the address has a puzzle's number, and the player has gone on to another."""
        number, lesson = self._address.number("puzzle"), self.controller.lesson
        return number is not None and isinstance(lesson, Puzzle) and lesson.number != number

    def _go_on_where_left(self, arrival: Arrival) -> bool:
        """Open what the tab or the page last had open, if the visitor wants that. Return whether they do."""
        if arrival.reload_memory:
            memory = json.loads(arrival.reload_memory)
            self._reopen(memory, Address(memory["link"]))
            return True
        if not self._profile or not self._wants_bookmark(arrival):
            return False
        bookmark = Address(json.loads(self._profile.store.get("bookmark", self._place, ""))["link"])
        self._reopen({}, Address(write_query(dict(bookmark.subject()) | self._address.options())))
        return not (self._is_any_puzzle and self.controller.finished)

    def _wants_bookmark(self, arrival: Arrival) -> bool:
        if self._is_any_puzzle:
            return True
        # A whole course knows where it was last worked on, and a link names what it wants.
        return self._names_one and not arrival.by_link and not self._address.own

    def _reopen(self, memory: Mapping[str, Any], left_at: Address) -> None:
        """Open the lesson that was left, as far as the profile says that it has got."""
        if left_at.kind != self._address.kind:
            raise ValueError("The memory is of another kind of page.")
        course = course_at(left_at, self._profile, self._site_lessons, self._address)
        self.controller = course
        if left_at.kind == "course" and not left_at.text("course"):
            course.show_menu()
            return
        if not course.begun:
            self._keep_old_work(memory, left_at)
        if course.begun:
            course.open_lesson(course.lesson, as_left=True)
        # Only a frame that was made for one step holds to its own, whatever another tab has done.
        if self._address.names_a_step() or "more" in memory or not course.begun:
            go_to_step(course, left_at)

    def _keep_old_work(self, memory: Mapping[str, Any], left_at: Address) -> None:
        """Put into the profile the work that an earlier release kept only in a tab's memory."""
        course = self.controller
        if "more" in memory:  # release 0.1
            course.restore_answered(memory["more"], (left_at.number("step") or 1) - 1)
        if memory.get("progress") and self._profile:  # release 0.2, where storage was refused
            keep_browser_progress(self._profile.store, course.lesson.name, memory["progress"])
            course.open_lesson(course.lesson, as_left=True)
