"""The lesson file: versioned TOML whose keys are the arguments of Lesson's methods."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.layout import rows
from ..engine.position import Position
from ..engine.rules import PRESETS
from ..reading.files import MAX_BYTES, decode
from ..reading.positions import piles_text
from .step import Step

FORMAT = "pyramid-widget lesson"
#: Version 2 adds `arrows`, `also`, `verbatim`, and rules of one's own as text.
VERSION = 2

Fields = dict[str, Any]
_T = TypeVar("_T")

#: The rule sets that version 1 can name.
_FIRST_RULES = [rules for rules in PRESETS.values() if rules.draw == "one"]
_SETUP = ("pyramid", "stock", "waste", "deal", "rules", "pass_number", "removed_this_pass")
#: The keys that each kind of step must have, and those that it may have.
_KINDS = {
    "say": ((), ("marks", "arrows")),
    "show": (("moves",), ("marks", "arrows")),
    "ask": (("answer",), ("right", "wrong", "only", "also", "verbatim", "marks", "arrows")),
}
_STEP_KEYS = {*_SETUP, *_KINDS, *(key for keys in _KINDS.values() for key in (*keys[0], *keys[1]))}
_SWITCHES = ("only", "verbatim", "removed_this_pass")
_AN_ARROW = 'an arrow is two cards and perhaps a colour, as in arrows = ["AC QH", "QD AH blue"],'
_NEW_STEP = "Start each step with a line that says [[step]]."
#: The parser's memory grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
#: Comments and strings, which may hold what looks like a key. An open long string runs to the end.
_QUOTED = re.compile(
    r"""#.*|"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?"""
)
#: The start of a line that sets a key or opens a table.
_KEY = re.compile(r"(?m)^[ \t]*+(\[{0,2})[ \t]*+(?:step\.)?([\w-]++)[ \t]*+[=.\]]")
_TOO_LARGE = "too large for a lesson file: the limit is 1 MB. Split it into several lessons."


def write_lesson(title: str, name: str, steps: Sequence[Step]) -> str:
    """In the oldest version that can hold the lesson, so that as many people as possible can open it."""
    import tomli_w  # late: taking a lesson writes none

    if not steps:
        raise PyramidError("This lesson has no steps to save. Add one with say(), show() or ask().")
    newer = any(
        step.arrows or step.also or step.verbatim or step.position.rules not in _FIRST_RULES for step in steps
    )
    parts = [tomli_w.dumps({"format": FORMAT, "version": 2 if newer else 1, "title": title, "name": name})]
    for step, table in zip(steps, [None, *(step.end for step in steps)], strict=False):
        fields = ({} if step.position == table else _setup_fields(step.position)) | _step_fields(step)
        # One at a time, since the writer would put a list of short steps on a line each.
        entry = tomli_w.dumps({"step": {k: v for k, v in fields.items() if v}}, multiline_strings=True)
        parts.append(entry.replace("[step]", "[[step]]", 1))
    text = _LONG_KEY.sub(lambda dotted: dotted[0].replace(".", r"\u002e"), "\n".join(parts))
    if len(text.encode()) > MAX_BYTES:
        raise PyramidError(f"This lesson is {_TOO_LARGE}")
    return text


def _setup_fields(position: Position) -> Fields:
    return {
        "pyramid": " / ".join(" ".join(card or "." for card in row) for row in rows(position.pyramid)) or ".",
        "stock": " ".join(position.stock),
        "waste": piles_text(position.piles),
        "rules": position.rules.text,
        "pass_number": position.pass_number > 1 and position.pass_number,
        "removed_this_pass": position.removed_this_pass,
    }


def _step_fields(step: Step) -> Fields:
    colours = dict.fromkeys(step.marks.values())
    marks = {" ".join(at for at in step.marks if step.marks[at] == colour): colour for colour in colours}
    return {
        step.kind: step.text + "\n" * ("\n" in step.text),
        "answer" if step.kind == "ask" else "moves": " ".join(step.moves),
        "right": step.right,
        "wrong": step.wrong,
        "only": step.only,
        "also": " ".join(step.also),
        "verbatim": step.verbatim,
        "arrows": [" ".join(arrow) for arrow in step.arrows],
        "marks": " ".join(marks) if set(colours) == {"gold"} else marks,
    }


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
        self._fields = fields = self._parse()
        if "format" not in fields and not get_close_matches("format", fields):
            raise PyramidError(f'{source} is not a lesson: it does not start with format = "{FORMAT}".')
        if fields.get("format") != FORMAT:
            raise self._error(
                f'That is not a lesson: it does not start with format = "{FORMAT}".', 0, "format"
            )
        if "version" in fields:
            self.call(_check_version, {"version": fields["version"]})
        if stray := next((key for key in fields if key in _STEP_KEYS), None):
            words = f"{stray} belongs to a step, but there is no [[step]] before it. {_NEW_STEP}"
            raise self._error(words, 0, stray)
        self._check_keys(fields, ("format", "version", "title"), ("name", "step"), 0)
        #: The arguments of Lesson.
        self.heading: Fields = {key: fields[key] for key in ("title", "name") if key in fields}

    def steps(self) -> Iterator[tuple[int, Fields, Fields]]:
        """Each step's number, the arguments that lay its table, and those that make it."""
        steps = self._fields.get("step")
        if isinstance(steps, dict):
            raise self._error(f"[step] needs double brackets. {_NEW_STEP}", 0, "step")
        if not steps or not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
            raise self._error(f"The lesson has no steps. {_NEW_STEP}", 0, "step")
        return ((number, *self._read_step(step, number)) for number, step in enumerate(steps, 1))

    def call(self, function: Callable[..., _T], arguments: Fields, step: int = 0) -> _T:
        """`function(**arguments)`. An error is laid at the first argument that is enough to cause it."""
        try:
            return function(**arguments)
        except PyramidError as error:
            tried: Fields = {}
            for key, value in arguments.items():
                tried[key] = value
                if key != "kind" and _refusal(function, tried) == str(error):
                    break
            keys = {"text": _KINDS, "moves": ("moves", "answer")}.get(key, (key,))
            raise type(error)(*self._error(str(error), step, *keys).args) from None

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
            line, cause = _syntax_fault(self._text, str(error))
            raise PyramidError(f"{self._source}, line {line}. {cause}") from None

    def _read_step(self, step: Fields, number: int) -> tuple[Fields, Fields]:
        def error(words: str, *keys: str) -> PyramidError:
            return self._error(f"Step {number}{words}", number, *keys)

        marks = step.get("marks")
        if isinstance(marks, dict) and (strays := [k for k in marks if k in _STEP_KEYS - {"stock", "waste"}]):
            raise error(f": {strays[0]} is among the marks. Move it above [step.marks]. {_NEW_STEP}", *strays)
        kinds = [key for key in step if key in _KINDS]
        if not kinds:
            self._refuse_strays(step, [*_KINDS], sorted(_STEP_KEYS - {*_KINDS}), number)
            raise error(' needs one of say, show and ask, such as say = "Hello".')
        if len(kinds) > 1:
            raise error(f" has {listed(kinds)}, but a step does just one. {_NEW_STEP}", kinds[1])
        kind = kinds[0]
        needed, optional = _KINDS[kind]
        self._check_keys(step, (kind, *needed), (*optional, *_SETUP), number)
        for key in _SWITCHES:
            if not isinstance(step.get(key, False), bool):
                raise error(f": write {key} = true or {key} = false, with no quotes.", key)
        setup = {key: step.pop(key) for key in _SETUP if key in step}
        if setup and "pyramid" not in setup and "deal" not in setup:
            raise error(
                f" has {listed(setup)} but no pyramid or deal, so it goes on from the step before. "
                f"Give it cards of its own, or move {listed(setup)} to the step that lays the table.",
                *setup,
            )
        if not isinstance(arrows := step.get("arrows", []), list):
            raise error(f": {_AN_ARROW} not {quote(arrows)}.", "arrows")
        step["arrows"] = [arrow.split() if isinstance(arrow, str) else arrow for arrow in arrows]
        for typed, ends in zip(arrows, step["arrows"], strict=True):
            if not isinstance(ends, list) or len(ends) not in (2, 3):
                raise error(f": {_AN_ARROW} not {quote(typed)}.", "arrows")
        moves = step.pop(needed[0]) if needed else ()
        return setup, {"kind": kind, "text": step.pop(kind), "moves": moves, **step}

    def _check_keys(self, keys: Fields, needed: Sequence[str], more: Sequence[str], step: int) -> None:
        self._refuse_strays(keys, needed, more, step)
        for key in needed:
            if key not in keys:
                value = 1 if key == "version" else '"..."'
                raise self._error(f"{_part(step)} has no {key}. Add a line: {key} = {value}.", step)

    def _refuse_strays(self, keys: Fields, likely: Sequence[str], more: Sequence[str], step: int) -> None:
        known = (*likely, *more)
        for key in keys:
            if key not in known:
                missing = ([other for other in group if other not in keys] for group in (likely, more))
                meant = [other for group in missing for other in get_close_matches(key.lower(), group)]
                advice = f"Did you mean {meant[0]}?" if meant else f"It may have {listed(known)}."
                words = f"{_part(step)} cannot have {quote(key)}. {advice}"
                raise self._error(words, step, key, anywhere=not step)

    def _error(self, words: str, step: int, *keys: str, anywhere: bool = False) -> PyramidError:
        """An error at one of a step's keys, or else at its first line. Step 0 is all before the steps."""
        bare = _QUOTED.sub(lambda quoted: '""' + "\n" * quoted[0].count("\n"), self._text)
        at, here = 0, 0
        for found in _KEY.finditer(bare):
            here += found.groups() == ("[[", "step")
            if found[2] in keys and (here == step or anywhere):
                at = found.start()
                break
            if here == step and found[1] == "[[":
                at = found.start()
        return PyramidError(f"{self._source}, line {_line_at(bare, at)}. {words}")


def _part(step: int) -> str:
    return f"Step {step}" if step else "The lesson"


def _check_version(version: object) -> None:
    if whole_number(version, "A lesson's version", 1) > VERSION:
        raise PyramidError(
            f"This lesson needs a newer pyramid-widget: it is format {quote(version)}, and this one reads "
            f"up to {VERSION}. Upgrade to open it."
        )


def _refusal(function: Callable[..., object], arguments: Fields) -> str | None:
    try:
        function(**arguments)
    except PyramidError as error:
        return str(error)
    return None


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _syntax_fault(text: str, complaint: str) -> tuple[int, str]:
    """The line and the cause of what the parser complained of."""
    at = re.search(r" \(at line (\d+), column \d+\)$", complaint)
    lines = text.rstrip().split("\n")
    number = min(int(at[1]), len(lines)) if at else len(lines)
    for quoted in _QUOTED.finditer(text):
        # The parser notices an open text only where the next one starts, or at the end of the file.
        marks, body = quoted[0][:3], quoted[0][3:]
        if marks in ('"""', "'" * 3) and (
            not body.endswith(marks) or any(key in (*_STEP_KEYS, "step") for _, key in _KEY.findall(body))
        ):
            if (start := _line_at(text, quoted.start())) <= number:
                return start, f"The text that starts here with {marks} is never closed. End it with {marks}."
            break
    line = lines[number - 1].strip()
    if line == "[step]":
        return number, f"[step] needs double brackets. {_NEW_STEP}"
    if complaint.startswith("Cannot overwrite"):
        return number, f"It sets a key that is set already: {quote(line)}. {_NEW_STEP}"
    if re.search(r"=\s*(True|False)\b", line):
        return number, f"Write true and false in small letters: {quote(line)}."
    if line.startswith("```"):
        return number, "``` is not part of a lesson. Delete it, here and at the end."
    if re.match(r"""[^"']*[^\S \t\r]""", lines[number - 1]):
        return number, f"It has a space of a special kind, as pasted text may. Type it again: {quote(line)}."
    if re.search(r"=[\s[]*[“”„\u2018’«]|^[^“„]*”$", line):
        return number, f'A word processor has curled the quotes. Use plain ones ("): {quote(line)}.'
    cause = complaint[: at.start() if at else None][:200]
    return number, f"It is not valid TOML: {cause}. Check the quotes and brackets in {quote(line)}."
