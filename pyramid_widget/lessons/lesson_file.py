"""The lesson file: versioned TOML whose keys are the arguments of Lesson's methods."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.files import MAX_BYTES, decode
from ..engine.layout import rows
from ..engine.notation.positions import piles_text
from ..engine.position import Position
from ..engine.rules import PRESETS
from .step import Step
from .toml_lines import NEW_STEP, explain_syntax_error, line_of_key

FORMAT = "pyramid-widget lesson"
#: Version 2 adds `arrows`, `also`, `verbatim`, and rules of one's own as text.
VERSION = 2

Fields = dict[str, Any]
_T = TypeVar("_T")

_RULES_IN_VERSION_1 = [rules for rules in PRESETS.values() if rules.draw == "one"]
_KINDS = ("say", "show", "ask")
_SETUP_KEYS = ("pyramid", "stock", "waste", "deal", "rules", "pass_number", "removed_this_pass")
#: The key under which a step must give its moves.
_MOVES_KEY = {"show": "moves", "ask": "answer"}
_DRAWING_KEYS = ("marks", "arrows")
_EXERCISE_KEYS = ("right", "wrong", "only", "also", "verbatim")
_STEP_KEYS = {*_KINDS, *_SETUP_KEYS, *_MOVES_KEY.values(), *_DRAWING_KEYS, *_EXERCISE_KEYS}
_SWITCHES = ("only", "verbatim", "removed_this_pass")
#: The arguments that a file gives under other keys.
_KEYS_OF_ARGUMENT = {"text": _KINDS, "moves": tuple(_MOVES_KEY.values())}
#: The parser's memory grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_AN_ARROW = 'an arrow is two cards and perhaps a colour, as in arrows = ["AC QH", "QD AH blue"],'
_TOO_LARGE = "too large for a lesson file: the limit is 1 MB. Split it into several lessons."


def write_lesson(title: str, name: str, steps: Sequence[Step]) -> str:
    """Return a lesson's file, in the oldest version that can hold it, so that more people can open it."""
    import tomli_w  # late: taking a lesson writes none

    if not steps:
        raise PyramidError("This lesson has no steps to save. Add one with say(), show() or ask().")
    version = 2 if any(map(_needs_version_2, steps)) else 1
    parts = [tomli_w.dumps({"format": FORMAT, "version": version, "title": title, "name": name})]
    table = None
    for step in steps:
        fields = {} if step.position == table else _setup_fields(step.position)
        fields |= _step_fields(step)
        given = {key: value for key, value in fields.items() if value}
        # One at a time, since the writer would put a list of short steps on a line each.
        entry = tomli_w.dumps({"step": given}, multiline_strings=True)
        parts.append(entry.replace("[step]", "[[step]]", 1))
        table = step.end
    # Text that looks like a long dotted key would be refused when it is read.
    text = _LONG_KEY.sub(lambda dotted: dotted[0].replace(".", r"\u002e"), "\n".join(parts))
    if len(text.encode()) > MAX_BYTES:
        raise PyramidError(f"This lesson is {_TOO_LARGE}")
    return text


def _needs_version_2(step: Step) -> bool:
    return bool(step.arrows or step.also or step.verbatim) or step.position.rules not in _RULES_IN_VERSION_1


def _setup_fields(position: Position) -> Fields:
    typed_rows = [" ".join(card or "." for card in row) for row in rows(position.pyramid)]
    return {
        "pyramid": " / ".join(typed_rows) or ".",
        "stock": " ".join(position.stock),
        "waste": piles_text(position.piles),
        "rules": position.rules.text,
        "pass_number": position.pass_number if position.pass_number > 1 else None,
        "removed_this_pass": position.removed_this_pass,
    }


def _step_fields(step: Step) -> Fields:
    return {
        step.kind: step.text + "\n" if "\n" in step.text else step.text,
        _MOVES_KEY.get(step.kind, "moves"): " ".join(step.moves),
        "right": step.right,
        "wrong": step.wrong,
        "only": step.only,
        "also": " ".join(step.also),
        "verbatim": step.verbatim,
        "arrows": [" ".join(arrow) for arrow in step.arrows],
        "marks": _marks_field(step.marks),
    }


def _marks_field(marks: Mapping[str, str]) -> str | dict[str, str]:
    """Return marks as a teacher would type them: "QS AH" if all are gold, or else grouped by colour."""
    marked_in: dict[str, list[str]] = {}
    for target, colour in marks.items():
        marked_in.setdefault(colour, []).append(target)
    if list(marked_in) == ["gold"]:
        return " ".join(marked_in["gold"])
    return {" ".join(targets): colour for colour, targets in marked_in.items()}


class LessonFile:
    """A lesson file's fields. Each error about them gives the line."""

    def __init__(self, text: object, source: str) -> None:
        if not isinstance(text, str | bytes):
            raise PyramidError(
                f"A lesson is TOML text, not {quote(text)}. For a file, use Lesson.load(path)."
            )
        if len(text) > MAX_BYTES:
            raise PyramidError(f"That is {_TOO_LARGE}")
        self._text = decode(text, source) if isinstance(text, bytes) else text.removeprefix("\ufeff")
        self._source = source
        self._fields = self._parse()
        self._check_heading()
        #: The arguments of Lesson.
        self.heading: Fields = {key: self._fields[key] for key in ("title", "name") if key in self._fields}

    def steps(self) -> Iterator[tuple[int, Fields, Fields]]:
        """Yield each step's number, the arguments that lay its table, and those that make it."""
        steps = self._fields.get("step")
        if isinstance(steps, dict):
            raise self._error(f"[step] needs double brackets. {NEW_STEP}", 0, "step")
        if not steps or not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
            raise self._error(f"The lesson has no steps. {NEW_STEP}", 0, "step")
        for number, step in enumerate(steps, 1):
            kind = self._kind_of(step, number)
            self._check_step(step, kind, number)
            yield number, self._setup_of(step, number), self._arguments_of(step, kind, number)

    def call(self, function: Callable[..., _T], arguments: Fields, step: int = 0) -> _T:
        """Return `function(**arguments)`. An error gets the line of the argument that causes it."""
        try:
            return function(**arguments)
        except PyramidError as error:
            argument = _argument_at_fault(function, arguments, str(error))
            keys = _KEYS_OF_ARGUMENT.get(argument, (argument,))
            raise type(error)(str(self._error(str(error), step, *keys))) from None

    def _parse(self) -> Fields:
        if _LONG_KEY.search(self._text):
            raise PyramidError(
                "That is not a lesson: it has a key with dozens of dots. Is it the right file?"
            )
        try:
            return tomllib.loads(self._text)
        except RecursionError:
            raise PyramidError(
                "That is not a lesson: it has too many nested lists. Is it the right file?"
            ) from None
        except ValueError as error:
            line, cause = explain_syntax_error(self._text, str(error), {*_STEP_KEYS, "step"})
            raise PyramidError(f"{self._source}, line {line}. {cause}") from None

    def _check_heading(self) -> None:
        fields, first_line = self._fields, f'format = "{FORMAT}"'
        if "format" not in fields and not get_close_matches("format", fields):
            raise PyramidError(f"{self._source} is not a lesson: it does not start with {first_line}.")
        if fields.get("format") != FORMAT:
            raise self._error(f"That is not a lesson: it does not start with {first_line}.", 0, "format")
        if "version" in fields:
            self.call(_check_version, {"version": fields["version"]})
        for key in fields:
            if key in _STEP_KEYS:
                words = f"{key} belongs to a step, but there is no [[step]] before it. {NEW_STEP}"
                raise self._error(words, 0, key)
        self._check_keys(fields, ("format", "version", "title"), ("name", "step"), 0)

    def _kind_of(self, step: Fields, number: int) -> str:
        """Return whether a step says, shows or asks. It must do just one."""
        # Keys that follow a [step.marks] line, the kind among them, land among the marks.
        if isinstance(step.get("marks"), dict):
            strays = [key for key in step["marks"] if key in _STEP_KEYS - {"stock", "waste"}]
            if strays:
                words = f"Step {number}: {strays[0]} is among the marks. Move it above [step.marks]."
                raise self._error(f"{words} {NEW_STEP}", number, *strays)
        kinds = [key for key in step if key in _KINDS]
        if not kinds:
            self._refuse_unknown_keys(step, _KINDS, sorted(_STEP_KEYS - set(_KINDS)), number)
            raise self._error(f'Step {number} needs one of say, show and ask, such as say = "Hello".', number)
        if len(kinds) > 1:
            words = f"Step {number} has {listed(kinds)}, but a step does just one. {NEW_STEP}"
            raise self._error(words, number, kinds[1])
        return kinds[0]

    def _check_step(self, step: Fields, kind: str, number: int) -> None:
        needed = (kind, _MOVES_KEY[kind]) if kind in _MOVES_KEY else (kind,)
        optional = (*_EXERCISE_KEYS, *_DRAWING_KEYS) if kind == "ask" else _DRAWING_KEYS
        self._check_keys(step, needed, (*optional, *_SETUP_KEYS), number)
        for key in _SWITCHES:
            if not isinstance(step.get(key, False), bool):
                words = f"Step {number}: write {key} = true or {key} = false, with no quotes."
                raise self._error(words, number, key)

    def _setup_of(self, step: Fields, number: int) -> Fields:
        """Return the arguments of `Lesson.setup`; none if the step goes on from the one before."""
        setup = {key: step[key] for key in _SETUP_KEYS if key in step}
        if setup and "pyramid" not in setup and "deal" not in setup:
            raise self._error(
                f"Step {number} has {listed(setup)} but no pyramid or deal, so it goes on from the step "
                f"before. Give it cards of its own, or move {listed(setup)} to the step that lays the table.",
                number,
                *setup,
            )
        return setup

    def _arguments_of(self, step: Fields, kind: str, number: int) -> Fields:
        """Return the arguments that make a step, in the order in which to look for a fault."""
        moves = step[_MOVES_KEY[kind]] if kind in _MOVES_KEY else ()
        optional = {key: value for key, value in step.items() if key in (*_DRAWING_KEYS, *_EXERCISE_KEYS)}
        optional["arrows"] = self._read_arrows(step.get("arrows", []), number)
        return {"kind": kind, "text": step[kind], "moves": moves, **optional}

    def _read_arrows(self, typed: object, number: int) -> list[list[str]]:
        if not isinstance(typed, list):
            raise self._error(f"Step {number}: {_AN_ARROW} not {quote(typed)}.", number, "arrows")
        arrows = []
        for arrow in typed:
            parts = arrow.split() if isinstance(arrow, str) else arrow
            if not isinstance(parts, list) or len(parts) not in (2, 3):
                raise self._error(f"Step {number}: {_AN_ARROW} not {quote(arrow)}.", number, "arrows")
            arrows.append(parts)
        return arrows

    def _check_keys(self, fields: Fields, needed: Sequence[str], optional: Sequence[str], step: int) -> None:
        self._refuse_unknown_keys(fields, needed, optional, step)
        for key in needed:
            if key not in fields:
                value = 1 if key == "version" else '"..."'
                raise self._error(f"{_part_name(step)} has no {key}. Add a line: {key} = {value}.", step)

    def _refuse_unknown_keys(
        self, fields: Fields, likely: Sequence[str], others: Sequence[str], step: int
    ) -> None:
        """Raise for a key that is in neither list. Suggest a similar one, from `likely` if it has one."""
        known = (*likely, *others)
        for key in fields:
            if key in known:
                continue
            meant = []
            for group in (likely, others):
                meant += get_close_matches(key.lower(), [other for other in group if other not in fields])
            advice = f"Did you mean {meant[0]}?" if meant else f"It may have {listed(known)}."
            words = f"{_part_name(step)} cannot have {quote(key)}. {advice}"
            raise self._error(words, step, key, in_any_step=step == 0)

    def _error(self, words: str, step: int, *keys: str, in_any_step: bool = False) -> PyramidError:
        """Return an error at one of a step's keys, or else at its first line. Step 0 is the heading."""
        line = line_of_key(self._text, step, keys, in_any_step=in_any_step)
        return PyramidError(f"{self._source}, line {line}. {words}")


def _part_name(step: int) -> str:
    return f"Step {step}" if step else "The lesson"


def _check_version(version: object) -> None:
    if whole_number(version, "A lesson's version", 1) > VERSION:
        raise PyramidError(
            f"This lesson needs a newer pyramid-widget: it is format {quote(version)}, and this one reads "
            f"up to {VERSION}. Upgrade to open it."
        )


def _argument_at_fault(function: Callable[..., object], arguments: Fields, message: str) -> str:
    """Return the name of the argument that causes an error, by adding arguments until the call raises it."""
    given: Fields = {}
    for key, value in arguments.items():
        given[key] = value
        if key == "kind":  # no step can be made until it has its text too
            continue
        try:
            function(**given)
        except PyramidError as error:
            if str(error) == message:
                break
    return list(given)[-1]
