"""The base of Card and Move: strings with attributes, each of which exists only once."""

from dataclasses import FrozenInstanceError
from typing import Self, TypeVar


class Constant(str):
    """A string with attributes. The whole process shares each one, so none may change."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"{self!r} cannot be changed: every game shares it.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"


_C = TypeVar("_C", bound=Constant)


def new_constant(cls: type[_C], text: str, **attributes: object) -> _C:
    """Return a new constant. Calling its class only looks up one that was made here."""
    constant = str.__new__(cls, text)
    for name, value in attributes.items():
        object.__setattr__(constant, name, value)
    return constant
