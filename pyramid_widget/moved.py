"""Released import paths and arguments that have moved. Programs use them, and pickles name them."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

MOVED = {
    "cards": "engine.cards",
    "deals": "engine.deals",
    "errors": "engine.errors",
    "files": "reading.files",
    "game": "engine.game",
    "layout": "engine.layout",
    "moves": "engine.moves",
    "notation": "engine.refusals",
    "outcome": "engine.outcome",
    "position": "engine.position",
    "rules": "engine.rules",
    "saves": "engine.saved_games",
    "setups": "reading.positions",
    "shape": "engine.shape",
    "tips": "analysis.tips",
    "typed_deals": "reading.deal_text",
    "view": "analysis.view",
    "coach.guard": "coach.hints",
    "coach.guesses": "coach.estimates",
    "coach.in_hand": "coach.certainty",
    "coach.playouts": "coach.estimates",
    "coach.samples": "coach.estimates",
    "coach.turning": "coach.reviews",
    "drawing.table": "drawing.geometry",
    "engine.text": "reading",
    "engine.text.card_text": "reading.cards",
    "engine.text.deal_lists": "reading.deal_lists",
    "engine.text.deal_names": "engine.deals",
    "engine.text.deal_text": "reading.deal_text",
    "engine.text.deal_words": "reading.deal_words",
    "engine.text.deck_faults": "reading.cards",
    "engine.text.files": "reading.files",
    "engine.text.move_text": "reading.cards",
    "engine.text.position_text": "reading.positions",
    "engine.text.spreadsheets": "reading.files",
    "lab.record": "lab.scoresheet",
    "lab.spreading": "lab.workers",
    "lab.standings": "lab.statistics",
    "lab.timing": "lab.timeouts",
    "lessons.chance": "lessons.puzzle_positions",
    "lessons.dead_ends": "coach.sequel",
    "lessons.grading": "lessons.judge",
    "lessons.moments": "lessons.remarks",
    "lessons.only_move": "lessons.puzzles",
    "lessons.page": "lessons.step",
    "lessons.retelling": "lessons.game_lesson",
    "lessons.slips": "lessons.lesson",
    "lessons.themes": "lessons.puzzle_positions",
    **dict.fromkeys(("solver.budget", "solver.frontier", "solver.memo"), "solver.search"),
    "solver.burial": "solver.last_pass",
    "solver.counts": "solver.pairing",
    "solver.digs": "solver.steps",
    "solver.neighbours": "solver.verdict",
    "solver.offers": "solver.packed",
    "solver.obstacles": "solver.causes",
    "solver.table": "solver.packed",
    **{
        f"site.{name}": f"site.builder.{name}"
        for name in "building contents downloads lite pages publishing runtime serving wheels".split()  # noqa: SIM905
    },
    **{f"site.{name}": f"site.browser.{name}" for name in ("bridge", "spare", "visit")},
    **dict.fromkeys(("site.address", "site.browser.address"), "controller.address"),
    **dict.fromkeys(("site.browser.board_visit", "site.browser.lesson_visit"), "site.browser.visit"),
    **dict.fromkeys(("profile.attempts", "profile.entries", "profile.verdicts"), "profile.played"),
    "profile.schema": "profile.rows",
    "profile.sources": "reports.batch",
    "profile.reviewing": "reports.reviews",
    "wording.grammar": "wording.words",
    "widget.record": "profile.record",
    "widget.watching": "widget.watch",
}
_PREFIX = "pyramid_widget."
_Class = TypeVar("_Class", bound=type[Any])


class Forwarder:
    """An import hook that answers an old path with the very module that is at the new one."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        moved = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in MOVED
        return ModuleSpec(name, self) if moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do, since it is replaced at once."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_PREFIX + MOVED[module.__name__.removeprefix(_PREFIX)])


def still_takes(*names: str) -> Callable[[_Class], _Class]:
    """For a dataclass that now works out what were once its fields. A value given by name still stands."""

    def decorate(cls: _Class) -> _Class:
        initialise = cls.__init__

        @wraps(initialise)
        def take(self: object, *arguments: object, **named: object) -> None:
            vars(self).update({name: named.pop(name) for name in names if name in named})
            initialise(self, *arguments, **named)

        cls.__init__ = take
        return cls

    return decorate
