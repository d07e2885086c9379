"""One visit to a page: the widget that its address asks for, and how to come back to where it stands."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...engine.cards import DECK
from ...engine.errors import PyramidError, listed, quote
from ...engine.game import Game
from ...solver import winnable_deal
from ...widget import Pyramid, Tutorial
from .address import SWITCHES, Address, write_query

if TYPE_CHECKING:
    from ...lessons import Lesson


class Visit:
    """The widget on a page."""

    widget: Pyramid | Tutorial

    def __init__(self, address: Address) -> None:
        self._address = address

    def link(self) -> str:
        """The query string that opens the present position."""
        parameters, moves = self._place()
        for name in filter(self.widget.has_trait, SWITCHES):
            if (value := getattr(self.widget, name)) != self.widget.trait_defaults(name):
                parameters[name] = value
        if scheme := self._address.text("scheme"):
            parameters["scheme"] = scheme
        return write_query(parameters, moves)

    def memory(self) -> str:
        """What the browser keeps for a reload: the link, and what a link leaves out."""
        return json.dumps({"link": self.link(), "more": self._more()})

    def _place(self) -> tuple[dict[str, object], Sequence[str]]:
        raise NotImplementedError

    def _more(self) -> list[Any]:
        raise NotImplementedError


class _BoardVisit(Visit):
    widget: Pyramid

    def __init__(self, address: Address, undone: Sequence[str] = (), first: Address | None = None) -> None:
        super().__init__(address)
        game = _game(address)
        if undone:
            played = game.moves
            game.replay([*played, *undone])
            game.replay(played)
        # After a reload, "Previous game" still leads back to the deal that the page was made for.
        own = _game(first) if first and first.text("deal") else game
        self.widget = Pyramid(game if own.positions[0] == game.positions[0] else own, **address.switches())
        self.widget.game = game

    def _place(self) -> tuple[dict[str, object], Sequence[str]]:
        game = self.widget.game
        assert game.deal
        return {"deal": game.deal.text, "rules": game.rules.text}, game.moves

    def _more(self) -> list[Any]:
        return list(self.widget.game.undone)


class _LessonVisit(Visit):
    widget: Tutorial

    def __init__(self, address: Address, own: Mapping[str, str], answered: Sequence[int] = ()) -> None:
        from ...lessons import puzzle  # a board starts faster without the lessons

        super().__init__(address)
        self._subject: dict[str, object] = {}
        lesson: Lesson | None = None
        if address.kind == "puzzle":
            difficulty = address.text("difficulty") or "medium"
            lesson = found = puzzle(address.number("puzzle"), address.text("theme"), difficulty)
            self._subject = {"puzzle": found.number, "theme": found.theme, "difficulty": found.difficulty}
        elif address.kind == "lesson":
            self._subject = {"lesson": address.values["lesson"]}
            lesson = _lesson(address.values["lesson"], own)
        self.widget = tutorial = Tutorial(lesson, **address.switches())
        if name := address.text("course"):
            tutorial.open_lesson(_lesson(name, {}))
        self._lesson, self._answered = tutorial.lesson, set[int]()
        if tutorial.state != "menu":
            self._go_on(answered)
        elif address.text("step") or address.text("moves"):
            raise PyramidError("step= and moves= need a lesson. Name one, as in course=pairs.")

    def _go_on(self, answered: Sequence[int]) -> None:
        tutorial = self.widget
        for index in answered:
            tutorial.step = index
            tutorial.reveal()
            tutorial.retry()
            self._answered.add(index)
        tutorial.step = (self._address.number("step", len(tutorial.lesson.steps)) or 1) - 1
        tutorial.game.replay(self._address.moves())

    def _place(self) -> tuple[dict[str, object], Sequence[str]]:
        tutorial = self.widget
        if tutorial.state == "menu":
            return {"course": ""}, ()
        subject = self._subject or {"course": tutorial.lesson.name}
        own_moves = tutorial.state in ("your move", "right", "wrong")
        return {**subject, "step": tutorial.step + 1}, tutorial.game.moves if own_moves else ()

    def _more(self) -> list[Any]:
        tutorial = self.widget
        if tutorial.lesson is not self._lesson:
            self._lesson, self._answered = tutorial.lesson, set()
        if tutorial.lesson.steps[tutorial.step].kind == "ask" and tutorial.state in (
            "right",
            "showing moves",
        ):
            self._answered.add(tutorial.step)
        return sorted(self._answered)


def open_visit(address: Address, lessons: Mapping[str, str], memory: str | None = None) -> Visit:
    """Open what the address asks for, or go on from a memory of it. `lessons` are the site's own files."""
    if memory:
        # A memory may be damaged, or tell of a lesson that has changed since.
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            kept = json.loads(memory)
            place = Address(kept["link"])
            if place.kind == address.kind == "board":
                return _BoardVisit(place, kept["more"], address)
            if place.kind == address.kind:
                return _LessonVisit(place, lessons, kept["more"])
    return _BoardVisit(address) if address.kind == "board" else _LessonVisit(address, lessons)


def _game(address: Address) -> Game:
    deal, rules, moves = address.text("deal"), address.rules(), address.moves()
    if deal is None and moves:
        raise PyramidError("moves= needs deal= too, as in deal=7&moves=draw.")
    if deal and len(deal) < len(DECK) and not deal.lstrip("#-").isdecimal():
        raise PyramidError(f"deal must be a number, as in deal=7, or 52 cards, not {quote(deal)}.")
    game = Game(deal or (winnable_deal(rules) if address.switches().get("winnable", True) else None), rules)
    game.replay(moves)
    return game


def _lesson(name: str, own: Mapping[str, str]) -> "Lesson":
    from ... import lessons

    if name in own:
        return lessons.Lesson.from_text(own[name])
    try:
        return lessons.get(name)
    except PyramidError:
        choices = listed([*own, *lessons.names()], "or")
        raise PyramidError(f"This site has no lesson {quote(name)}. Choose {choices}.") from None
