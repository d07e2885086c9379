"""What imports compile even from bytecode: the methods of dataclasses and named tuples, and patterns.

That is slow in Pyodide. So the build notes each result, and a page looks it up.
This reaches into the standard library, which is safe since both run in the one pinned Pyodide.
"""

import collections
import dataclasses
import marshal
import re
from functools import partial
from importlib import import_module
from types import CodeType
from typing import Any

PRECOMPILED = "pyramid_widget/site/browser/precompiled.marshal"

_pattern_compiler = import_module("re._compiler")
_pattern_engine = import_module("_sre")


class Precompiled:
    """Code by its source, and patterns by their text and flags. What is missing is compiled, and added."""

    def __init__(self, data: bytes | None = None) -> None:
        """`data` is what `to_bytes` gave."""
        self._code: dict[str, CodeType] = {}
        #: The arguments from which the engine makes each pattern.
        self._patterns: dict[tuple[str | bytes, int], tuple[object, ...]] = {}
        if data:
            self._code, self._patterns = marshal.loads(data)

    def to_bytes(self) -> bytes:
        return marshal.dumps((self._code, self._patterns))

    def install(self) -> None:
        """Make `dataclasses`, `collections` and `re` compile through this object."""
        vars(dataclasses)["exec"] = partial(self._run, "exec")
        vars(collections)["eval"] = partial(self._run, "eval")
        vars(_pattern_compiler)["compile"] = self._compile_pattern

    def _run(self, mode: str, source: str, *namespaces: dict[str, Any]) -> object:
        if source not in self._code:
            self._code[source] = compile(source, "<string>", mode)
        return eval(self._code[source], *namespaces)

    def _compile_pattern(self, text: str | bytes, flags: int = 0) -> re.Pattern[Any]:
        flags = int(flags)  # marshal refuses a subclass
        if (text, flags) not in self._patterns:
            self._patterns[text, flags] = _engine_arguments(text, flags)
        pattern: re.Pattern[Any] = _pattern_engine.compile(*self._patterns[text, flags])
        return pattern


def _engine_arguments(text: str | bytes, flags: int) -> tuple[object, ...]:
    """Compile a pattern as `re` does, and return the arguments that `re` would give its engine."""
    parsed = _pattern_compiler._parser.parse(text, flags)
    code = [int(word) for word in _pattern_compiler._code(parsed, flags)]
    numbers = parsed.state.groupdict
    names = {number: name for name, number in numbers.items()}
    group_names = tuple(names.get(number) for number in range(parsed.state.groups))
    return text, flags | parsed.state.flags, code, parsed.state.groups - 1, numbers, group_names
