"""Writes src/state.ts from the controller's types, so that the format on the wire is written once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pyramid_widget.controller.kit import words
from pyramid_widget.controller.snapshot import Answer, Kit, Snapshot, sent_fields

FILE = Path(__file__).parent / "src" / "state.ts"
_HEAD = """// biome-ignore-all format: generated
// Written by js/write_state.py from pyramid_widget/controller/snapshot.py, which explains the fields.
"""
_SIMPLE = {bool: "boolean", int: "number", float: "number", NoneType: "null", object: "unknown"}


def state_ts() -> str:
    named: list[type] = [Snapshot, Kit, Answer]
    parts = [_HEAD, "export type Card = string;\n"]
    parts += ["\n".join(_declaration(kind, named)) + "\n" for kind in named]  # the list grows on the way
    parts.append("export type Word =\n" + "\n".join(f'  | "{key}"' for key in words()) + ";\n")
    return "\n".join(parts)


def _declaration(kind: type, named: list[type]) -> Iterator[str]:
    hints = get_type_hints(kind)
    if is_dataclass(kind):
        yield f"export interface {kind.__name__} {{"
        yield from (f"  {name}: {_type(hints[name], named)};" for name in sent_fields(kind))
        yield "}"
    else:  # JSON has a NamedTuple as a list
        parts = ", ".join(f"{name}: {_type(hint, named)}" for name, hint in hints.items())
        yield f"export type {kind.__name__} = [{parts}];"


def _type(kind: Any, named: list[type]) -> str:
    origin = get_origin(kind)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in get_args(kind))
    parts = [_type(part, named) for part in get_args(kind) if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin in (Sequence, list) or ... in get_args(kind):
        return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin in (Mapping, dict):
        return f"Record<{', '.join(parts)}>"
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if issubclass(kind, str):
        return "Card" if kind.__name__ == "Card" else "string"
    if kind not in named:
        named.append(kind)
    return str(kind.__name__)


if __name__ == "__main__":
    FILE.write_text(state_ts(), encoding="utf-8")
