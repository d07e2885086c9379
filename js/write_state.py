"""Writes src/state.ts from the controller's types, so that the format on the wire is written once."""

from collections.abc import Mapping, Sequence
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
_SIMPLE_TYPES = {bool: "boolean", int: "number", float: "number", NoneType: "null", object: "unknown"}


def state_ts() -> str:
    """Return the text of state.ts."""
    to_declare: list[type] = [Snapshot, Kit, Answer]
    parts = [_HEAD, "export type Card = string;\n"]
    for kind in to_declare:  # each declaration adds the classes that it names
        parts.append(_declaration(kind, to_declare))
    word_keys = "\n".join(f'  | "{key}"' for key in words())
    parts.append(f"export type Word =\n{word_keys};\n")
    return "\n".join(parts)


def _declaration(kind: type, to_declare: list[type]) -> str:
    """Return the TypeScript for a dataclass, or for a NamedTuple, which JSON has as a list."""
    hints = get_type_hints(kind)
    if is_dataclass(kind):
        lines = [f"  {name}: {_typescript(hints[name], to_declare)};\n" for name in sent_fields(kind)]
        return f"export interface {kind.__name__} {{\n{''.join(lines)}}}\n"
    items = ", ".join(f"{name}: {_typescript(hint, to_declare)}" for name, hint in hints.items())
    return f"export type {kind.__name__} = [{items}];\n"


def _typescript(kind: Any, to_declare: list[type]) -> str:
    """Return the TypeScript for a type, and add any class that it names to `to_declare`."""
    origin = get_origin(kind)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in get_args(kind))
    parts = [_typescript(part, to_declare) for part in get_args(kind) if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin in (Sequence, list) or ... in get_args(kind):
        return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin in (Mapping, dict):
        return f"Record<{', '.join(parts)}>"
    if kind in _SIMPLE_TYPES:
        return _SIMPLE_TYPES[kind]
    if issubclass(kind, str):
        return "Card" if kind.__name__ == "Card" else "string"
    if kind not in to_declare:
        to_declare.append(kind)
    return str(kind.__name__)


if __name__ == "__main__":
    FILE.write_text(state_ts(), encoding="utf-8")
