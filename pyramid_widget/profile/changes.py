"""Who is told when a profile's file changes, and what they need to know of a merge."""

from collections.abc import Callable
from inspect import ismethod
from pathlib import Path
from weakref import WeakMethod, WeakValueDictionary, ref

Observer = Callable[[], object]


class Observers:
    """Functions to call. They are held weakly, so being listed here keeps none alive."""

    def __init__(self) -> None:
        self._references: list[ref[Observer]] = []

    def add(self, observer: Observer) -> None:
        self._references.append(WeakMethod(observer) if ismethod(observer) else ref(observer))

    def remove(self, observer: Observer) -> None:
        self._references = [reference for reference in self._references if reference() != observer]

    def call(self) -> None:
        self._references = [reference for reference in self._references if reference() is not None]
        for reference in tuple(self._references):
            observer = reference()
            if observer is not None:
                observer()


class Changes:
    """This process's changes to one file. Every Profile object on the file has the same one."""

    def __init__(self) -> None:
        self.on_write = Observers()
        self.on_merge = Observers()
        self.writes = 0
        self.merges = 0
        #: The merges that may change what is open, which are those with `resume`.
        self.merges_to_resume = 0
        #: For each place, the id of the game in progress that the last merge brought there.
        self.arrivals: dict[str, str] = {}

    def count_merge(self, arrivals: dict[str, str], *, resume: bool) -> None:
        """Note a merge, and the games in progress that it brings.

        Call it before the merge is written, so that the observers of that write can see it.
        """
        self.merges += 1
        if resume:
            self.merges_to_resume += 1
        self.arrivals = arrivals


_by_file = WeakValueDictionary[Path, Changes]()


def changes_to(file: Path) -> Changes:
    """Return the one `Changes` of a file, given by its resolved path."""
    return _by_file.setdefault(file, Changes())
