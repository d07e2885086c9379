"""One visit to a page: how the visitor arrived, and the controller that they get.

The profile has all the visitor's work, and knows where each page was left. A tab only remembers what it
showed, so that two tabs at one address each reload their own.
"""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from ...controller.controller import Controller
from ...controller.dealing import ShownDeal
from ...controller.links.address import Address
from ...engine.errors import PyramidError
from ...profile.profile import Profile

#: What reading a memory raises if it is damaged, or tells of a lesson that has gone.
UNUSABLE_MEMORY = (ValueError, TypeError, LookupError, AttributeError)


class Arrival(NamedTuple):
    """What the browser knows of a visitor, beside the address."""

    profile: Profile | None = None
    #: What tells this frame from others; empty for a page of its own.
    frame: str = ""
    #: What `Visit.memory` last gave in this tab.
    memory: str | None = None
    #: Whether they came by a link, and so want what it names rather than what they last did from it.
    by_link: bool = False
    shown_deal: ShownDeal | None = None

    @property
    def reload_memory(self) -> str | None:
        """The tab's memory, if the tab is being reloaded."""
        return None if self.by_link else self.memory


@dataclass
class CacheRule:
    """When a page may show a table again before Python has loaded. js/site/tables.ts decides by it."""

    #: Work on another page, under a subject that starts with this one, makes the table out of date.
    subject: str
    worked_on: bool
    #: Whether a new tab at this address opens on this table; and whether one that a link opened does.
    for_new_tab: bool
    for_link: bool


class Visit(ABC):
    """A page's controller, opened on what its address asks for or on where the visitor left it."""

    controller: Controller

    def __init__(self, address: Address, arrival: Arrival) -> None:
        self._address = address
        self._profile = arrival.profile

    @property
    @abstractmethod
    def subject(self) -> str:
        """The `CacheRule.subject` of what is on the table."""

    @abstractmethod
    def memory(self) -> str:
        """Return what the tab keeps for a reload."""

    @abstractmethod
    def cache_rule(self) -> CacheRule | None:
        """Return None for a table that no reload comes back to, such as a review's."""

    @abstractmethod
    def _query(self) -> str:
        """Return the query that opens what is on the table. Raise if that is too much for an address."""

    def link(self) -> str | None:
        """Return the query that opens what is on the table; None if that is too much for an address."""
        try:
            return self._query()
        except PyramidError:
            return None

    def keep_bookmark(self) -> None:  # noqa: B027 (a board's history does this itself)
        """Note in the profile what this page has open, for its next visit."""

    def show_uploaded(self, game_ids: set[str]) -> None:  # noqa: B027 (a lesson shows no games)
        """Show what an upload has brought, if the controller does not do so itself."""


def place_name(frame: str, *subject: object) -> str:
    """Return a page's name in the profile. It is a digest: a profile is handed in, and addresses are private.

    Released profiles have these names, so neither this nor what a page gives as its subject may change.
    """
    return sha256(json.dumps([frame, *subject]).encode()).hexdigest()[:16]
