"""The lesson file: versioned TOML whose keys are the arguments of Lesson's methods."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.layout import rows
from ..engine.position import Position
from ..engine.rules import PRESETS, Rules
from ..engine.text.files import MAX_BYTES, decode
from .step import Step

if TYPE_CHECKING:
    from .lesson import Lesson

FORMAT = "pyramid-widget lesson"
VERSION = 1

_SETUP = ("pyramid", "stock", "waste", "deal", "rules", "pass_number", "removed_this_pass")
#: The keys that each kind of step must have, and those that it may have.
_KINDS = {
    "say": ((), ("marks",)),
    "show": (("moves",), ("marks",)),
    "ask": (("answer",), ("right", "wrong", "only", "marks")),
}
_NO_LIMIT = "unlimited"  # TOML has no null
#: The parser's memory grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_TOO_LARGE = "too large for a lesson file: the limit is 1 MB. Split it into several lessons."


def write_lesson(title: str, name: str, steps: Sequence[Step]) -> str:
    """A table for each step. A step has cards only if it does not start where the last one ended."""
    if not steps:
        raise PyramidError("This lesson has no steps to save. Add one with say(), show() or ask().")
    parts = [_lines({"format": FORMAT, "version": VERSION, "title": title, "name": name})]
    table = None
    for step in steps:
        fields = {} if step.position == table else _setup_fields(step.position)
        fields |= {step.kind: step.text, "answer" if step.kind == "ask" else "moves": " ".join(step.moves)}
        marks = " ".join(step.marks) if set(step.marks.values()) == {"gold"} else step.marks
        fields |= {"right": step.right, "wrong": step.wrong, "only": step.only, "marks": marks}
        parts.append("[[step]]\n" + _lines({key: value for key, value in fields.items() if value}))
        table = step.end
    text = "\n".join(parts)
    if len(text.encode()) > MAX_BYTES:
        raise PyramidError(f"This lesson is {_TOO_LARGE}")
    return text


def read_lesson(text: object, new: type["Lesson"]) -> "Lesson":
    """The lesson, built by the same calls that a teacher would make."""
    fields = _read_fields(text)
    _check_keys(fields, ("format", "version", "title"), ("name", "step"), "The lesson")
    lesson = new(fields["title"], name=fields.get("name"))
    steps = fields.get("step")
    if not steps or not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise PyramidError("The lesson has no steps. Start each with a line that says [[step]].")
    for number, step in enumerate(steps, 1):
        kinds = [kind for kind in _KINDS if kind in step]
        if len(kinds) != 1:
            raise PyramidError(f'Step {number} needs just one of say, show and ask, such as say = "Hello".')
        needed, optional = _KINDS[kinds[0]]
        _check_keys(step, (*kinds, *needed), (*optional, *_SETUP), f"Step {number}")
        if setup := {key: step.pop(key) for key in _SETUP if key in step}:
            if isinstance(setup.get("rules"), dict):
                setup["rules"] = _read_rules(setup["rules"], f"Step {number}")
            lesson.setup(**setup)
        getattr(lesson, kinds[0])(step.pop(kinds[0]), **step)
    return lesson


def _read_fields(text: object) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise PyramidError(f"A lesson is TOML text, not {quote(text)}. For a file, use Lesson.load(path).")
    if len(text) > MAX_BYTES:
        raise PyramidError(f"That is {_TOO_LARGE}")
    text = decode(text, "The lesson") if isinstance(text, bytes) else text.removeprefix("\ufeff")
    if _LONG_KEY.search(text):
        raise PyramidError("That is not a lesson: it has a key with dozens of dots. Is it the right file?")
    try:
        fields = tomllib.loads(text)
    except RecursionError:
        raise PyramidError(
            "That is not a lesson: it has too many nested lists. Is it the right file?"
        ) from None
    except ValueError as error:
        at = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = quote(text.split("\n")[int(at[1]) - 1]) if at else "the end"
        raise PyramidError(
            f"The lesson is not valid TOML: {str(error)[:200]}. Check the quotes and brackets in {line}."
        ) from None
    if fields.get("format") != FORMAT:
        raise PyramidError(f'That is not a lesson: it does not start with format = "{FORMAT}".')
    if (version := whole_number(fields.get("version"), "A lesson's version", 1)) > VERSION:
        raise PyramidError(
            f"This lesson needs a newer pyramid-widget: it is format {quote(version)}, and this one reads "
            f"up to {VERSION}. Upgrade to open it."
        )
    return fields


def _check_keys(fields: Collection[str], needed: Sequence[str], optional: Sequence[str], where: str) -> None:
    known = (*needed, *optional)
    for key in fields:
        if key not in known:
            raise PyramidError(f"{where} cannot have {quote(key)}. It may have {listed(known)}.")
    for key in needed:
        if key not in fields:
            raise PyramidError(f'{where} has no {key}. Add a line: {key} = "...".')


def _read_rules(settings: dict[str, Any], where: str) -> Rules:
    _check_keys(settings, (), tuple(asdict(Rules())), f"{where}: rules")
    if settings.get("passes") == _NO_LIMIT:
        settings["passes"] = None
    try:
        return Rules(**settings)
    except PyramidError as error:
        raise PyramidError(f"{where}: {error}".replace("None", f'"{_NO_LIMIT}"')) from None


def _setup_fields(position: Position) -> dict[str, object]:
    rules = position.rules
    settings = asdict(rules) | {"passes": rules.passes or _NO_LIMIT}
    return {
        "pyramid": " / ".join(" ".join(card or "." for card in row) for row in rows(position.pyramid)) or ".",
        "stock": " ".join(position.stock),
        "waste": " ".join(position.waste),
        "rules": rules.name if PRESETS.get(rules.name) == rules else settings,
        "pass_number": position.pass_number > 1 and position.pass_number,
        "removed_this_pass": position.removed_this_pass,
    }


def _lines(fields: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in fields.items())


def _value(value: object) -> str:
    """TOML, which writes numbers, booleans and one-line strings as JSON does."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_value(line)[1:-1] for line in value.split("\n")) + '\n"""'
    text = json.dumps(value, ensure_ascii=False)
    return text.replace(".", r"\u002e") if _LONG_KEY.search(text) else text
