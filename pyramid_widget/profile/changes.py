"""Who is told when a profile's file changes, and what they need to know of a merge."""

from collections.abc import Callable
from inspect import ismethod
from pathlib import Path
from weakref import WeakMethod, WeakValueDictionary, ref

Observer = Callable[[], object]


class Changes:
    """This process's changes to one file. Every Profile object on the file has the same one."""

    def __init__(self) -> None:
        self.writes = 0
        self.merges = 0
        #: The merges that may change what is open, which are those with `resume`.
        self.merges_to_resume = 0
        #: For each place, the id of the game in progress that the last merge brought there.
        self.arrivals: dict[str, str] = {}
        self._observers: list[ref[Observer]] = []

    def observe(self, callback: Observer) -> None:
        """Call `callback()` after each write, for as long as something else keeps it alive."""
        self._observers.append(WeakMethod(callback) if ismethod(callback) else ref(callback))

    def unobserve(self, callback: Observer) -> None:
        self._observers = [observer for observer in self._observers if observer() != callback]

    def note_merge(self, arrivals: dict[str, str], *, resume: bool) -> None:
        """Count a merge that is about to be written."""
        self.merges += 1
        if resume:
            self.merges_to_resume += 1
        self.arrivals = arrivals

    def note_write(self) -> None:
        """Count a write, and call the observers."""
        self.writes += 1
        self._observers = [observer for observer in self._observers if observer()]
        for observer in tuple(self._observers):
            callback = observer()
            if callback:
                callback()


_by_file = WeakValueDictionary[Path, Changes]()


def changes_to(file: Path) -> Changes:
    """Return the one `Changes` of a file, given by its resolved path."""
    return _by_file.setdefault(file, Changes())
