"""The lesson file: versioned TOML whose keys are the arguments of Lesson's methods."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from typing import Any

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

_SETUP = ("pyramid", "stock", "waste", "deal", "rules", "pass_number", "removed_this_pass")
#: The keys that each kind of step must have, and those that it may have.
_KINDS = {
    "say": ((), ("marks", "arrows")),
    "show": (("moves",), ("marks", "arrows")),
    "ask": (("answer",), ("right", "wrong", "only", "also", "verbatim", "marks", "arrows")),
}
_STEP_KEYS = {*_SETUP, *_KINDS, *(key for keys in _KINDS.values() for key in (*keys[0], *keys[1]))}
_SWITCHES = ("only", "verbatim", "removed_this_pass")
_NEW_STEP = "Start each step with a line that says [[step]]."
#: The parser's memory grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_TOO_LARGE = "too large for a lesson file: the limit is 1 MB. Split it into several lessons."


def write_lesson(title: str, name: str, steps: Sequence[Step]) -> str:
    """In the oldest version that can hold the lesson, so that as many people as possible can open it."""
    import tomli_w  # late: taking a lesson writes none

    if not steps:
        raise PyramidError("This lesson has no steps to save. Add one with say(), show() or ask().")
    newer = any(
        step.arrows or step.also or step.verbatim or step.position.rules not in PRESETS.values()
        for step in steps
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


def read_lesson(text: object) -> tuple[str, str | None, Iterator[tuple[Fields, Fields]]]:
    """The title, the name, and for each step the arguments that lay its table and those that add it."""
    fields = _read_fields(text)
    if stray := next((key for key in fields if key in _STEP_KEYS), None):
        raise PyramidError(f"{stray} belongs to a step, but there is no [[step]] before it. {_NEW_STEP}")
    _check_keys(fields, ("format", "version", "title"), ("name", "step"), "The lesson")
    steps = fields.get("step")
    if isinstance(steps, dict):
        raise PyramidError(f"[step] needs double brackets. {_NEW_STEP}")
    if not steps or not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise PyramidError(f"The lesson has no steps. {_NEW_STEP}")
    entries = (_read_step(step, f"Step {number}") for number, step in enumerate(steps, 1))
    return fields["title"], fields.get("name"), entries


def _read_step(step: Fields, where: str) -> tuple[Fields, Fields]:
    marks = step.get("marks")
    if isinstance(marks, dict) and (
        stray := next((key for key in marks if key in _STEP_KEYS - {"stock", "waste"}), None)
    ):
        raise PyramidError(f"{where}: {stray} is among the marks. Move it above [step.marks]. {_NEW_STEP}")
    kinds = [key for key in step if key in _KINDS]
    if not kinds:
        raise PyramidError(f'{where} needs one of say, show and ask, such as say = "Hello".')
    if len(kinds) > 1:
        raise PyramidError(f"{where} has {listed(kinds)}, but a step does just one. {_NEW_STEP}")
    kind = kinds[0]
    needed, optional = _KINDS[kind]
    _check_keys(step, (kind, *needed), (*optional, *_SETUP), where)
    for key in _SWITCHES:
        if not isinstance(step.get(key, False), bool):
            raise PyramidError(f"{where}: write {key} = true or {key} = false, with no quotes.")
    setup = {key: step.pop(key) for key in _SETUP if key in step}
    if setup and "pyramid" not in setup and "deal" not in setup:
        raise PyramidError(
            f"{where} has {listed(setup)} but no pyramid or deal, so it goes on from the step before. "
            f"Give it cards of its own, or move {listed(setup)} to the step that lays the table."
        )
    if "answer" in step:
        step["moves"] = step.pop("answer")
    if "arrows" in step:
        step["arrows"] = _read_arrows(step["arrows"], where)
    return setup, {"kind": kind, "text": step.pop(kind), **step}


def _read_arrows(arrows: object, where: str) -> list[list[str]]:
    if isinstance(arrows, list):
        ends = [arrow.split() if isinstance(arrow, str) else arrow for arrow in arrows]
        if all(isinstance(arrow, list) and len(arrow) in (2, 3) for arrow in ends):
            return ends
    raise PyramidError(
        f'{where}: an arrow is two cards and perhaps a colour, as in arrows = ["AC QH", "QD AH blue"], '
        f"not {quote(arrows)}."
    )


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
        raise PyramidError(_syntax_fault(text, str(error))) from None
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


def _syntax_fault(text: str, complaint: str) -> str:
    at = re.search(r"at line (\d+), column \d+\)$", complaint)
    lines = text.rstrip().split("\n")
    number = min(int(at[1]), len(lines)) if at else len(lines)
    line = lines[number - 1].strip()
    if complaint.startswith("Cannot overwrite"):
        return f"Line {number} sets a key that is set already: {quote(line)}. {_NEW_STEP}"
    if line == "[step]":
        return f"[step] needs double brackets, in line {number}. {_NEW_STEP}"
    if re.search(r"=\s*(True|False)\b", line):
        return f"Write true and false in small letters, in line {number}: {quote(line)}."
    where = quote(line) if at else "the end"
    return f"The lesson is not valid TOML: {complaint[:200]}. Check the quotes and brackets in {where}."
