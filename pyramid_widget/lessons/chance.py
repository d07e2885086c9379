"""Choices that rest on `Random.random` alone, the one method whose sequence Python promises to keep."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


def pick(chance: Random, items: Sequence[_T]) -> _T:
    return items[int(chance.random() * len(items))]


def reordered(chance: Random, items: Iterable[_T]) -> list[_T]:
    return sorted(items, key=lambda _: chance.random())
