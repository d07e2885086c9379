"""What is made from profiles: the gradebook, reviews of many games, practice and a class's page."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .gradebook import Gradebook
    from .reviews import Reviews

__all__ = ["Gradebook", "Reviews"]

# Loaded on first use: a board needs little of this folder, and the site must start quickly.
_MODULES = {"Gradebook": ".gradebook", "Reviews": ".reviews"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
