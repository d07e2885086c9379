"""A line of moves as people type it."""

import re


def split_moves(line: str) -> list[str]:
    """The moves of a typed line, which spaces or commas part: "K, draw 3 + 10"."""
    return re.sub(" ?[+] ?", "+", " ".join(line.replace(",", " ").split())).split()
