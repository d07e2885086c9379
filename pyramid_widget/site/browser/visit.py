"""One visit to a page: the widget that its address asks for, and how to come back to where it stands.

The profile has all the visitor's work. A tab also has a memory of what it showed, so that a reload leaves two
tabs apart, and keeps the game where the browser refuses to store a profile.
"""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from .address import SWITCHES, Address, write_query

if TYPE_CHECKING:
    from ...profile.profile import Profile
    from ...widget import Pyramid, Tutorial


class Arrival(NamedTuple):
    """What the browser knows of a visitor, beside the address."""

    profile: "Profile | None" = None
    #: What tells this frame from others; empty for a page of its own.
    frame: str = ""
    #: What `Visit.memory` last gave in this tab. It is empty if the visitor asked to start afresh.
    memory: str | None = None
    #: Whether they came by a link, and so want what it names rather than what they last did from it.
    by_link: bool = False

    def place(self, *subject: object) -> str:
        """A name in the profile. It is a digest, since a profile is handed in and addresses are private."""
        return sha256(json.dumps([self.frame, *subject]).encode()).hexdigest()[:16]


class Visit:
    """The widget on a page."""

    widget: "Pyramid | Tutorial"

    def __init__(self, address: Address) -> None:
        self._address = address

    def link(self) -> str | None:
        """The query string that opens the present position; None if no address can name it."""
        if not (position := self._position()):
            return None
        parameters, moves = position
        for name in filter(self.widget.has_trait, SWITCHES):
            if (value := getattr(self.widget, name)) != self.widget.trait_defaults(name):
                parameters[name] = value
        if scheme := self._address.text("scheme"):
            parameters["scheme"] = scheme
        return write_query(parameters, moves)

    def memory(self) -> str:
        """What the tab keeps for a reload: the link, and what a link leaves out."""
        return json.dumps({"link": self.link(), **self._unlinked()})

    def keep(self) -> None:
        """Write to the profile what the widget does not."""

    def _position(self) -> tuple[dict[str, object], Sequence[str]] | None:
        raise NotImplementedError

    def _unlinked(self) -> Mapping[str, Any]:
        raise NotImplementedError


#: What reading a memory raises if it is damaged, or tells of a lesson that has gone.
UNUSABLE = (ValueError, TypeError, LookupError, AttributeError)
