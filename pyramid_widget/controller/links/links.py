"""The link to what any controller shows, and the controller that any link shows."""

from typing import cast

from ..board import Board
from ..controller import Controller
from ..course import Course
from .address import Address
from .board_links import annotate_and_review, board_at, board_query
from .course_links import course_at, course_query, go_to_step
from .site_url import page_url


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
    return course_query(cast(Course, controller), {})


def controller_at(address: Address) -> Board | Course:
    """Return what an address shows to a newcomer.

    >>> controller_at(Address("deal=7&rules=hard&moves=draw")).game
    <Game: deal 7, hard, 1 move, playing>
    """
    if address.kind == "board":
        board = board_at(address)
        annotate_and_review(board, address)
        return board
    course = course_at(address)
    go_to_step(course, address)
    return course
