"""What the boards on one file share, so that two Profile objects in one process are as one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakMethod, WeakSet, ref

from ..engine.game import Game
from ..engine.moves import Move
from .played import PlayedGame

if TYPE_CHECKING:
    from .history import History


@dataclass
class Bookmark:
    """Which try a Game is, and how far it has been followed."""

    played: PlayedGame
    seen: tuple[Move, ...]
    #: A line that the player may look along without beginning the try.
    known: tuple[Move, ...]
    advised: int
    #: Whether its part was made here. Another's is never written to.
    own: bool = False


@dataclass
class Shared:
    bookmarks: WeakKeyDictionary[Game, Bookmark] = field(default_factory=WeakKeyDictionary)
    histories: WeakSet["History"] = field(default_factory=WeakSet)
    observers: list[ref[Any]] = field(default_factory=list)
    #: All merges, and those that may move a lesson's open step.
    merges: int = 0
    resumes: int = 0
    #: It grows whenever the games may have changed.
    revision: int = 0
    #: For each place, the merge that last brought a game in progress, and that game's id.
    arrivals: dict[str, tuple[int, str]] = field(default_factory=dict)

    def observe(self, callback: Callable[[], object]) -> None:
        self.observers.append(WeakMethod(callback) if hasattr(callback, "__func__") else ref(callback))

    def unobserve(self, callback: Callable[[], object] | None) -> None:
        self.observers = [held for held in self.observers if held() not in (None, callback)]

    def tell(self) -> None:
        self.unobserve(None)
        for held in tuple(self.observers):
            if callback := held():
                callback()
