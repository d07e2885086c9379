"""A page that shows a lesson, a course or a puzzle."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ... import lessons
from ...engine.errors import PyramidError, listed, quote
from ...lessons import Lesson, Puzzle, puzzle
from ...lessons.player import State
from ...lessons.progress import Progress
from ...widget import Tutorial
from .address import Address
from .visit import UNUSABLE, Arrival, Visit


class LessonVisit(Visit):
    """`own` has the text of each of the site's own lessons, by name."""

    widget: Tutorial

    def __init__(self, address: Address, arrival: Arrival, own: Mapping[str, str]) -> None:
        super().__init__(address)
        self._own, self._profile = own, arrival.profile
        self._switches = address.switches()
        self._place = arrival.place(address.subject())
        with suppress(*UNUSABLE):
            if kept := self._recall(arrival):
                self._resume(kept)
                return
        self._open(address)
        if address.names_a_step():
            self._go_to(address)

    def keep(self) -> None:
        if self._profile:
            self._profile.keep_bookmark(self._place, self.memory())

    def _recall(self, arrival: Arrival) -> dict[str, Any] | None:
        address = self._address
        any_puzzle = address.kind == "puzzle" and not address.text("puzzle")
        if arrival.memory == "" or (arrival.by_link and not any_puzzle):
            return None
        if arrival.memory and not arrival.by_link:
            kept = dict(json.loads(arrival.memory))
            self._switches = Address(kept["link"]).switches()
            return kept
        if not (self._profile and (bookmark := self._profile.bookmark(self._place))):
            return None
        kept = dict(json.loads(bookmark))
        if not kept["progress"] or (any_puzzle and kept["progress"][0]):
            return None  # it was left at the menu, or solved
        # The learner may have got further elsewhere since. Only a frame made for one step holds to its own.
        return kept if address.names_a_step() else kept | {"progress": None}

    def _resume(self, kept: Mapping[str, Any]) -> None:
        address = Address(kept["link"])
        if address.kind != self._address.kind:
            raise ValueError("The memory is of another kind of page.")
        self._open(address, kept.get("progress"))
        tutorial = self.widget
        if address.kind == "course" and not address.text("course"):
            tutorial._controller.show_menu()
        elif "progress" not in kept:  # release 0.1, which knew steps by their index
            for index in kept["more"]:
                tutorial.step = index
                tutorial.reveal()
                tutorial.retry()
            self._go_to(address)
        elif kept["progress"] and address.kind == "course" and tutorial.lesson.name in tutorial.done:
            self._go_to(address)  # a course opens a finished lesson at its start

    def _open(self, address: Address, progress: Sequence[Any] | None = None) -> None:
        course: list[Lesson] = []
        lesson: Lesson | None = None
        if address.kind == "puzzle":
            difficulty = address.text("difficulty") or "medium"
            lesson = puzzle(address.number("puzzle"), address.text("theme"), difficulty)
        elif address.kind == "lesson":
            lesson = self._lesson(address.values["lesson"])
        else:
            course = [*map(self._lesson, address.lessons())] or lessons.course(map(self._lesson, self._own))
            if name := address.text("course"):
                lesson = self._lesson(name)
                if lesson not in course:
                    raise PyramidError(f"course={name} is not among the lessons=. Add it there.")
            elif address.names_a_step():
                raise PyramidError("step= and moves= need a lesson. Name one, as in course=pairs.")
        if lesson and progress and self._profile:
            finished, answered, place = progress
            kept = Progress(finished is True, frozenset(map(str, answered)), str(place))
            self._profile.keep_progress(lesson.name, kept)
        self.widget = Tutorial(course or lesson, profile=self._profile, **self._switches)
        if course and lesson and (self.widget.state == "menu" or self.widget.lesson.name != lesson.name):
            self.widget.open_lesson(lesson.name)

    def _go_to(self, address: Address) -> None:
        tutorial = self.widget
        index = (address.number("step", len(tutorial.lesson.steps)) or 1) - 1
        if tutorial.step != index:
            tutorial.step = index
        elif tutorial.state == State.FREE:
            tutorial.resume()
        tutorial.retry()
        if "free" in address.values and address.switch("free"):
            tutorial.explore()
        tutorial.game.replay(address.moves())

    def _lesson(self, name: str) -> Lesson:
        if name not in self._own:
            try:
                built_in = lessons.get(name)
            except PyramidError:
                choices = listed(dict.fromkeys([*self._own, *lessons.names()]), "or")
                raise PyramidError(f"This site has no lesson {quote(name)}. Choose {choices}.") from None
            if (name := built_in.name) not in self._own:
                return built_in
        return Lesson._read(self._own[name])  # the build has looked for slips

    def _position(self) -> tuple[dict[str, object], Sequence[str]]:
        tutorial, lesson, kind = self.widget, self.widget.lesson, self._address.kind
        parameters: dict[str, object] = {kind: lesson.name}
        if isinstance(lesson, Puzzle):
            parameters = {"puzzle": lesson.number, "theme": lesson.theme, "difficulty": lesson.difficulty}
        if course := self._address.lessons():
            parameters["lessons"] = ",".join(course)
        if tutorial.state == "menu":
            return parameters | {"course": ""}, ()
        parameters["step"] = tutorial.step + 1
        return parameters | ({"free": True} if tutorial.state == State.FREE else {}), tutorial.own_moves

    def _unlinked(self) -> Mapping[str, Any]:
        if self.widget.state == "menu":
            return {"progress": None}
        finished, answered, place = self.widget._controller.player.progress
        return {"progress": [finished, sorted(answered), place]}
