"""How a lost position plays out, and why it stops."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from ..engine.cards import KING, Card, rank_name
from ..engine.errors import counted
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import solve
from .prose import labels

#: Enough for the small tables of lessons, and quick to give up on a whole deal.
MAX_POSITIONS = 3_000
#: A proof this long is harder to follow than seeing the game get stuck.
_LONG_REASON = 190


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


def why_stuck(position: Position) -> tuple[str, tuple[Card, ...]]:
    """Why a lost position is lost, and the cards that show it."""
    solution, ending = solve(position), furthest(position)
    if not ending or not ending.end.cards_left or (solution.cards and len(solution.reason) < _LONG_REASON):
        return solution.reason, solution.cards
    end = ending.end
    needs: dict[int, list[Card]] = {}
    for card in end.available:
        if card in end.pyramid:
            needs.setdefault(KING - card.rank, []).append(card)
    # A buried partner is the plainest cause. With none, two ranks show how the cards block each other.
    ranks = [rank for rank in needs if any(card.rank == rank for card in end.waste)][:1] or list(needs)[:2]
    facts = ". ".join(_unmet(needs[rank], rank, end) for rank in ranks)
    cards = [card for rank in ranks for card in (*needs[rank], *(c for c in end.cards if c.rank == rank))]
    lead = f"Even the best play then gets stuck with {counted(end.cards_left, 'card')} left: " * bool(
        ending.moves
    )
    return f"{lead}{facts}.", tuple(dict.fromkeys(cards))


def _unmet(cards: list[Card], rank: int, position: Position) -> str:
    name = rank_name(rank)
    places = {"buried in the waste": position.waste, "still covered": position.pyramid}
    facts = [
        f"{labels(found)} {'is' if len(found) == 1 else 'are'} {place}"
        for place, pile in places.items()
        if (found := [card for card in pile if card and card.rank == rank])
    ]
    need = f"needs {'an' if name in ('Ace', '8') else 'a'} {name}" if len(cards) == 1 else f"need {name}s"
    return f"{labels(cards)} {need}, but {', and '.join(facts) or 'none is left'}"
