"""Finding the line of a key or of a syntax error in a lesson's TOML, which the parser does not tell well."""

import re
from collections.abc import Collection

from ..engine.errors import quote

NEW_STEP = "Start each step with a line that says [[step]]."

#: Comments and strings, which may hold what looks like a key. An open long string runs to the end.
_QUOTED = re.compile(
    r"""#.*|"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?"""
)
#: The start of a line that sets a key or opens a table.
_KEY = re.compile(r"(?m)^[ \t]*+(?P<brackets>\[{0,2})[ \t]*+(?:step\.)?(?P<key>[\w-]++)[ \t]*+[=.\]]")
_PLACE_IN_COMPLAINT = re.compile(r" \(at line (\d+), column \d+\)$")
_LONG_QUOTES = ('"""', "'''")


def line_of_key(text: str, step: int, keys: Collection[str], *, in_any_step: bool = False) -> int:
    """Return the line where a step has one of these keys, or else its first line. Step 0 is the heading."""
    bare = _QUOTED.sub(lambda quoted: '""' + "\n" * quoted[0].count("\n"), text)
    current_step, start_of_step = 0, 0
    for found in _KEY.finditer(bare):
        if found["brackets"] == "[[" and found["key"] == "step":
            current_step += 1
        if found["key"] in keys and (current_step == step or in_any_step):
            return _line_at(bare, found.start())
        if current_step == step and found["brackets"] == "[[":
            start_of_step = found.start()
    return _line_at(bare, start_of_step)


def explain_syntax_error(text: str, complaint: str, known_keys: Collection[str]) -> tuple[int, str]:
    """Return the line and the likely cause of what the parser complained of."""
    lines = text.rstrip().split("\n")
    place = _PLACE_IN_COMPLAINT.search(complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    unclosed = _unclosed_string(text, known_keys)
    if unclosed and _line_at(text, unclosed.start()) <= number:
        quotes = unclosed[0][:3]
        cause = f"The text that starts here with {quotes} is never closed. End it with {quotes}."
        return _line_at(text, unclosed.start()), cause
    return number, _cause(lines[number - 1], _PLACE_IN_COMPLAINT.sub("", complaint))


def _unclosed_string(text: str, known_keys: Collection[str]) -> re.Match[str] | None:
    """Return the first long string that has no end, or that runs on over lines which set keys."""
    # The parser notices one only where the next string starts, or at the end of the file.
    for quoted in _QUOTED.finditer(text):
        quotes, body = quoted[0][:3], quoted[0][3:]
        if quotes in _LONG_QUOTES:
            holds_a_key = any(found["key"] in known_keys for found in _KEY.finditer(body))
            if holds_a_key or not body.endswith(quotes):
                return quoted
    return None


def _cause(whole_line: str, complaint: str) -> str:
    line = whole_line.strip()
    if line == "[step]":
        return f"[step] needs double brackets. {NEW_STEP}"
    if complaint.startswith("Cannot overwrite"):
        return f"It sets a key that is set already: {quote(line)}. {NEW_STEP}"
    if re.search(r"=\s*(True|False)\b", line):
        return f"Write true and false in small letters: {quote(line)}."
    if line.startswith("```"):
        return "``` is not part of a lesson. Delete it, here and at the end."
    if re.match(r"""[^"']*[^\S \t\r]""", whole_line):
        return f"It has a space of a special kind, as pasted text may. Type it again: {quote(line)}."
    if re.search(r"=[\s[]*[“”„\u2018’«]|^[^“„]*”$", line):
        return f'A word processor has curled the quotes. Use plain ones ("): {quote(line)}.'
    return f"It is not valid TOML: {complaint[:200]}. Check the quotes and brackets in {quote(line)}."


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
