"""The link to what any controller shows, and the controller that any link shows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from ...language import ENGLISH
from ..board import Board
from ..controller import Controller
from .address import Address
from .board_links import annotate_and_review, board_at, board_parameters
from .query import write_query
from .site_url import page_url

if TYPE_CHECKING:
    from ...profile.profile import Profile
    from ..course import Course


def link(controller: Controller, site: object) -> str:
    """Return the address, on the site at `site`, of what is on the table."""
    return f"{page_url(site)}?{query_of(controller)}"


def query_of(
    controller: Controller, opened: Address | None = None, at_site: Mapping[str, str] | None = None
) -> str:
    """Return what follows the `?` in a link to what is on the table.

    On the site, `opened` is the page's own address, and `at_site` its lessons, which need not be carried.

    >>> query_of(Board(7, "hard", moves=["draw"], marks="stock", guard=True))
    'deal=7&rules=hard&marks=stock&guard=1&moves=draw'
    """
    own_lessons: list[str] = []
    with controller.game.lock:
        if isinstance(controller, Board):
            parameters = board_parameters(controller)
        else:
            from .course_links import course_parameters  # late: a board starts sooner without the lessons

            parameters, own_lessons = course_parameters(cast("Course", controller), at_site or {})
    moves = parameters.pop("moves", None)
    parameters |= controller.options.changed()
    if opened:
        # The visitor's own language is not for whoever they send the link to.
        for name in ("scheme", "lang"):
            if opened.text(name):
                parameters[name] = opened.text(name)
    elif controller.language != ENGLISH:
        parameters["lang"] = controller.language
    if moves:
        parameters["moves"] = moves  # last, since they are long
    return write_query(parameters, own_lessons)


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
