"""Every English message that there is to translate. This module needs Babel."""

import tomllib
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

_PACKAGE = Path(__file__).parents[1]
#: The functions that mark words, and which of their arguments are words. "c" is a context.
_MARKING = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_NOTE = "Translators:"
#: The keys of a lesson's step that hold words.
_STEP_TEXTS = ("say", "show", "ask", "right", "wrong")


def english_messages(package: Path = _PACKAGE) -> Catalog:
    """Return the messages that the package's code marks, and then those of its lessons."""
    template = Catalog()
    for path in sorted(package.rglob("*.py")):
        place = path.relative_to(package).as_posix()
        marked = extract_from_file("python", path, _MARKING, [_NOTE], strip_comment_tags=True)
        for _line, words, comment_lines, context in marked:
            notes = [" ".join(comment_lines)] if comment_lines else []
            template.add(words, locations=[(place, 0)], auto_comments=notes, context=context)
    for path in sorted(package.glob("lessons/course/*.toml")):
        place = path.relative_to(package).as_posix()
        for words in _texts_of_lesson(path):
            template.add(words, locations=[(place, 0)])
    return template


def _texts_of_lesson(path: Path) -> list[str]:
    lesson = tomllib.loads(path.read_text("utf-8"))
    texts = [lesson["title"]]
    for step in lesson["step"]:
        texts += [step[key].strip() for key in _STEP_TEXTS if key in step]
    return texts
