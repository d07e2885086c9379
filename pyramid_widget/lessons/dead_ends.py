"""How a lost position plays out, and why it stops."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from ..analysis.obstacles import stuck_cards
from ..drawing.explanation import Explanation, explain
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import solve

#: Enough for the small tables of lessons, and quick to give up on a whole deal.
MAX_POSITIONS = 3_000


class Ending(NamedTuple):
    moves: tuple[Move, ...]
    end: Position


@lru_cache(maxsize=64)
def furthest(position: Position) -> Ending | None:
    """The shortest line that leaves the fewest cards in the pyramid; None if there are too many to try."""
    lines: dict[Position, tuple[Move, ...]] = {position: ()}
    queue, best = deque([position]), position
    while queue:
        if len(lines) > MAX_POSITIONS:
            return None
        here = queue.popleft()
        best = here if here.cards_left < best.cards_left else best
        for move in here.legal_moves:
            if (there := here.after(move)) not in lines:
                lines[there] = (*lines[here], move)
                queue.append(there)
    moves = lines[best]
    while best.pass_number == best.rules.passes and best.legal_moves:  # to the bitter end, as it is near
        moves, best = (*moves, best.legal_moves[0]), best.after(best.legal_moves[0])
    return Ending(moves, best)


def why_stuck(position: Position) -> Explanation:
    """Why a lost position is lost. Once no move is left, that is what its available cards are missing."""
    stuck = () if position.legal_moves else stuck_cards(position)
    return explain(*(stuck or solve(position).facts))
