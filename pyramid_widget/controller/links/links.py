"""The link to what any controller shows, and the controller that any link shows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from ..board import Board
from ..controller import Controller
from .address import Address
from .board_links import annotate_and_review, board_at, board_query
from .site_url import page_url

if TYPE_CHECKING:
    from ...profile.profile import Profile
    from ..course import Course


def link(controller: Controller, site: object) -> str:
    """Return the address, on the site at `site`, of what is on the table."""
    return f"{page_url(site)}?{query_of(controller)}"


def query_of(controller: Controller) -> str:
    """Return what follows the `?` in a link to what is on the table.

    >>> query_of(Board(7, "hard", moves=["draw"], marks="stock", guard=True))
    'deal=7&rules=hard&marks=stock&guard=1&moves=draw'
    """
    if isinstance(controller, Board):
        return board_query(controller)
    from .course_links import course_query  # late: a board starts sooner without the lessons

    return course_query(cast("Course", controller), {})


def controller_at(
    address: Address, profile: "Profile | None" = None, at_site: Mapping[str, str] | None = None
) -> "Board | Course":
    """Return what an address shows to someone who has left no game there.

    >>> controller_at(Address("deal=7&rules=hard&moves=draw")).game
    <Game: deal 7, hard, 1 move, playing>
    """
    if address.kind == "board":
        board = board_at(address, profile)
        annotate_and_review(board, address)
        return board
    from .course_links import course_at, go_to_step  # late: a board starts sooner without the lessons

    course = course_at(address, profile, at_site)
    go_to_step(course, address)
    return course
