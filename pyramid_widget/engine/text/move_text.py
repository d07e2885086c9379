"""A line of moves as people type it."""

import re

from ..refusals import read_move, why_unavailable

__all__ = ["read_move", "split_moves", "why_unavailable"]


def split_moves(line: str) -> list[str]:
    """The moves of a typed line, which spaces or commas part: "K, draw 3 + 10"."""
    return re.sub(" ?[+] ?", "+", " ".join(line.replace(",", " ").split())).split()
