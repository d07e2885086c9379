"""One visit to a page: the controller that its address asks for, and how to come back to where it stands.

The profile has all the visitor's work. A tab has only a memory of what it showed, so that a reload leaves two
tabs apart.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from ...controller.board import Board
from ...controller.controller import Controller
from ...controller.links.address import Address
from ...controller.links.board_links import annotate_and_review, board_at
from ...controller.links.links import query_of
from ...controller.links.query import write_query
from ...engine.errors import PyramidError
from ...engine.game import Game
from ...profile.played import PlayedGame
from ...profile.profile import Profile

if TYPE_CHECKING:
    from ...controller.course import Course

#: What reading a memory raises if it is damaged, or tells of a lesson that has gone.
_UNUSABLE = (ValueError, TypeError, LookupError, AttributeError)


class Arrival(NamedTuple):
    """What the browser knows of a visitor, beside the address."""

    profile: Profile | None = None
    #: What tells this frame from others; empty for a page of its own.
    frame: str = ""
    #: What `Visit.memory` last gave in this tab. It is empty if the visitor asked to start afresh.
    memory: str | None = None
    #: Whether they came by a link, and so want what it names rather than what they last did from it.
    by_link: bool = False
    #: The number and the level of the fresh deal that the page has shown while Python was loading.
    dealt: tuple[int | None, int | None] | None = None

    def place(self, *subject: object) -> str:
        """A name in the profile. It is a digest, since a profile is handed in and addresses are private."""
        return sha256(json.dumps([self.frame, *subject]).encode()).hexdigest()[:16]


class Outlook(NamedTuple):
    """When a page may show this table before Python has loaded. js/site/tables.ts decides by it."""

    #: Work on another page, under a subject that starts with this one, makes the table out of date.
    subject: str
    worked_on: bool
    #: Whether a new tab at this address opens on it; and whether one that a link opened does.
    again: bool
    by_link: bool


def open_visit(address: Address, arrival: Arrival, lessons: Mapping[str, str]) -> "Visit":
    """Open what the address asks for, or go on with it."""
    return (_AtABoard if address.kind == "board" else _AtALesson)(address, arrival, lessons)


class Visit:
    controller: Controller

    def __init__(self, address: Address, arrival: Arrival, lessons: Mapping[str, str]) -> None:
        self._address, self._lessons, self._profile = address, lessons, arrival.profile
        self._arrive(arrival)

    def link(self) -> str | None:
        """The query string that opens what is on the table; None if that is too much for an address."""
        with suppress(PyramidError):
            return query_of(self.controller, self._address, self._lessons)
        return None

    def memory(self) -> str:
        """What the tab keeps for a reload."""
        raise NotImplementedError

    def outlook(self) -> Outlook | None:
        """None while the table is one that no reload comes back to, such as a review's."""
        raise NotImplementedError

    def keep(self) -> None:
        """Write to the profile what the controller does not."""

    def take_up(self, games: Sequence[PlayedGame]) -> None:
        """An upload has brought these games."""

    def _arrive(self, arrival: Arrival) -> None:
        raise NotImplementedError


class _AtABoard(Visit):
    controller: Board

    def _arrive(self, arrival: Arrival) -> None:
        address = self._address
        asked, rules, rows = address.game(), address.rules(), address.rows()
        given: dict[str, Any] = {"level": address.level(), "challenge": address.text("challenge")}
        aim = {name: value for name, value in given.items() if value}
        # Released profiles name their places so, and nothing may be added but for a newer address.
        subject = [asked.to_json() if asked else [rules.text, rows], *sorted(aim.items())]
        subject += ["follow"] * ("follow" in address.values)
        self._subject, self._place = Arrival().place(*subject), arrival.place(*subject)
        self._asked = asked
        left, options = None, dict[str, Any]()
        if arrival.memory and not arrival.by_link:
            with suppress(*_UNUSABLE):
                left, options = self._recall(json.loads(arrival.memory))
        options |= dict(zip(("deal", "level"), arrival.dealt or (), strict=False))
        self.controller = board = board_at(address, self._profile, place=self._place, **options)
        # Another tab may have played on from this one's game, or be playing another, which is not given up.
        played = board.history.present.moved
        if left and not (played and _goes_on(board.game, left)) and left.to_json() != board.game.to_json():
            board.game = board.history.turn_to(left) if played else left
        elif asked and arrival.by_link and not _serves(board.game, asked):
            board.game, board.challenge = asked.copy(), aim.get("challenge")
        annotate_and_review(board, address)

    def memory(self) -> str:
        board = self.controller
        switches = {name: board.options[name] for name in self._address.options()}
        return json.dumps({"place": self._place, "game": board.game.to_json(), "switches": switches})

    def outlook(self) -> Outlook | None:
        board, kept = self.controller, bool(self._profile)
        if board.mode is not board.playing:
            return None
        again = kept and board.history.is_latest
        serves = not self._asked or _serves(board.game, self._asked)
        return Outlook(f"board {self._subject}", kept, again, again and serves)

    def take_up(self, games: Sequence[PlayedGame]) -> None:
        """One in progress from another page or a notebook goes on the table, unless a game is in play."""
        board = self.controller
        under_way = [played for played in games if played.moves and not played.over and not played.left]
        if under_way and not (board.game.moves and board.game.legal_moves):
            board.resume(partial(board.history.take_down, max(under_way, key=lambda played: played.changed)))

    def _recall(self, kept: Mapping[str, Any]) -> tuple[Game | None, dict[str, Any]]:
        # An address can come to mean another place: deal=today does at midnight.
        today = (self._address.text("deal") or "").lower() == "today"
        if kept.get("place", None if today else self._place) != self._place:
            raise ValueError("The memory is of another place.")
        if "game" in kept:
            return Game.from_json(kept["game"]), Address(write_query(kept["switches"])).options()
        address = Address(kept["link"])  # releases 0.1 and 0.2
        if game := address.game():
            played = game.moves
            game.play_all(kept["more"])
            game.replay(played)
        return game, address.options()


class _AtALesson(Visit):
    """A memory or a bookmark says which lesson is open. How far it has got is for the profile to say."""

    controller: "Course"

    def _arrive(self, arrival: Arrival) -> None:
        address = self._address
        self._place = arrival.place(address.subject())
        #: Whether the address leaves open which lesson or puzzle.
        self._any = not address.text(address.kind)
        self._any_puzzle = self._any and address.kind == "puzzle"
        with suppress(*_UNUSABLE):
            if self._come_back(arrival):
                return
        from ...controller.links.course_links import course_at  # TEMP

        self.controller = course_at(address, self._profile, self._lessons)
        self._go_to(address)

    def memory(self) -> str:
        with suppress(PyramidError):
            return json.dumps({"link": query_of(self.controller, Address(""), self._lessons)})
        return "{}"

    def keep(self) -> None:
        """A lesson that was only glanced at is not the one to come back to."""
        if self._profile and not self._address.own and (self._any_puzzle or self._worked_on()):
            self._profile.keep_bookmark(self._place, self.memory())

    def outlook(self) -> Outlook:
        course, address, worked_on = self.controller, self._address, self._worked_on()
        if course.at_menu:
            again = self._any and not course.learner.under_way
            return Outlook("lesson ", False, again, again)
        name, finished = course.player.lesson.name, course.player.finished
        if self._any:
            again = by_link = not finished and (worked_on or self._any_puzzle)
        else:
            named = not address.names_a_step() and (
                address.kind != "course" or name == address.text("course")
            )
            again, by_link = worked_on or named, named and not (finished and address.kind == "course")
        return Outlook(f"lesson {name}/", worked_on, again, by_link)

    def _worked_on(self) -> bool:
        course, progress = self.controller, self._profile.progress if self._profile else {}
        return not course.at_menu and course.player.lesson.name in progress

    def _come_back(self, arrival: Arrival) -> bool:
        if arrival.memory and not arrival.by_link:
            kept = json.loads(arrival.memory)
            self._resume(Address(kept["link"]), kept)
            return True
        # A course knows where it was last worked on, and a link names what it wants.
        wanted = self._any_puzzle or not (self._any or arrival.by_link or self._address.own)
        if not (wanted and self._profile and arrival.memory != ""):
            return False
        left = Address(json.loads(self._profile.bookmark(self._place))["link"])
        self._resume(Address(write_query(dict(left.subject()) | self._address.options())), {})
        return not (self._any_puzzle and self.controller.player.finished)

    def _resume(self, address: Address, kept: Mapping[str, Any]) -> None:
        if address.kind != self._address.kind:
            raise ValueError("The memory is of another kind of page.")
        from ...controller.links.course_links import course_at  # TEMP

        course = self.controller = course_at(address, self._profile, self._lessons)
        if address.kind == "course" and not address.text("course"):
            return course.show_menu()
        if not self._worked_on():
            self._take_over(kept)
        if self._worked_on():
            course.open_lesson(course.player.lesson, as_left=True)
        # Only a frame that was made for one step holds to its own, whatever another tab has done.
        if self._address.names_a_step() or "more" in kept or not self._worked_on():
            self._go_to(address, as_work="more" in kept)
        return None

    def _take_over(self, kept: Mapping[str, Any]) -> None:
        """The work that an earlier release kept only in a tab's memory."""
        from ...lessons.progress import Progress  # a board starts faster without the lessons

        player = self.controller.player
        for index in kept.get("more", ()):  # release 0.1
            player.go(index)
            player.reveal()
            player.retry()
        if kept.get("progress") and self._profile:  # release 0.2, where storage was refused
            finished, answered, place = kept["progress"]
            progress = Progress(finished is True, frozenset(map(str, answered)), str(place))
            self._profile.keep_progress(player.lesson.name, progress)

    def _go_to(self, address: Address, *, as_work: bool = False) -> None:
        """To be opened at a step is no work, so it moves no other tab's place in the profile."""
        from ...controller.links.course_links import go_to_step  # TEMP

        with self.controller.changing():
            go_to_step(self.controller, address)
            if not as_work:
                self.controller.learner.settle()


def _goes_on(game: Game, earlier: Game) -> bool:
    return earlier.positions == game.positions[:-1][: len(earlier.positions)]


def _serves(game: Game, linked: Game) -> bool:
    """A link with moves wants that very position. A link to a deal is served by a game of it under way."""
    under_way = _goes_on(game, linked) and not linked.moves and not game.outcome
    return under_way or game.positions == linked.positions
