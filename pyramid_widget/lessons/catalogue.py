"""The built-in course: one lesson file a name, in the folder course/."""

from importlib.resources import files

from ..analysis.tips import TIPS
from ..engine.errors import PyramidError, listed, quote
from .lesson import Lesson

_NAMES = ("pairs", "covered", "stock-and-waste", "passes", "rule-sets", *TIPS)


def names() -> list[str]:
    """The built-in lessons in the order of the course: the rules, then the tips."""
    return list(_NAMES)


def get(name: str) -> Lesson:
    """A built-in lesson. It is a new copy, so adding steps to it changes nothing else.

    >>> get("pairs").title
    'Values and pairs'
    """
    known = "-".join(name.lower().replace("_", " ").split()) if isinstance(name, str) else None
    if known not in _NAMES:
        raise PyramidError(
            f"{quote(name)} is not a built-in lesson. Choose {listed(_NAMES, 'or')}. "
            "For a lesson in a file, use Lesson.load(path)."
        )
    return Lesson.from_text((files(__package__) / "course" / f"{known}.toml").read_bytes())
