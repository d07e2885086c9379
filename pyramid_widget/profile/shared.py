# TEMP
"""What the boards on one file share, so that two Profile objects in one process are as one."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from ..engine.game import Game
from ..engine.moves import Move
from .old_played import PlayedGame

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
    revision: int = 0


_shared = WeakKeyDictionary[object, Shared]()


def shared_by(changes: object) -> Shared:
    return _shared.setdefault(changes, Shared())
