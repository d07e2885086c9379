"""Rewrites each name's line in reference.md from its docstring: `.venv/bin/python -m docs.write_reference`.

The page itself says which names and members are public. To add a name, add a line such as "- `coach.Hint`"
and run this.
"""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

PAGE = Path(__file__).with_name("reference.md")
#: A name's line, with or without its link and its summary.
_LINE = re.compile(r"(?m)^- \[?`(?P<name>[\w.]+)`.*")


def with_fresh_lines(page: str) -> str:
    """Return the page with each name linked to its source, and followed by its docstring's first line."""
    return _LINE.sub(lambda line: _line_for(line["name"]), page)


def _line_for(name: str) -> str:
    module, _, last = f"pyramid_widget.{name}".rpartition(".")
    thing = resolve_name(f"{module}:{last}")
    if not thing.__doc__:
        raise ValueError(f"{name} has no docstring. Give it one, since the reference shows its first line.")
    source = thing.__module__.replace(".", "/")
    summary = inspect.cleandoc(thing.__doc__).splitlines()[0]
    return f"- [`{name}`](../{source}.py): {summary}"


if __name__ == "__main__":
    PAGE.write_text(with_fresh_lines(PAGE.read_text("utf-8")), "utf-8", newline="\n")
