# TEMP
from typing import NamedTuple


class Progress(NamedTuple):
    finished: bool = False
    answered: frozenset[str] = frozenset()
    place: str = ""
