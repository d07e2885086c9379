"""Until the pages import the controller's own."""

from ...controller.address import SWITCHES, Address, write_query

__all__ = ["SWITCHES", "Address", "write_query"]
