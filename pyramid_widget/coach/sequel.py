"""How a lost position plays out at best, and why it stops."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

from ..analysis.facts import Line, Unpaired
from ..analysis.obstacles import stuck_cards
from ..drawing.explanation import Explanation, explain
from ..engine.cards import KING, Card
from ..engine.layout import ABOVE
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import best_score, solve

#: Enough for most best scores, and few enough for a review within a second.
SCORE_BUDGET = 100_000
#: Enough for the small tables of lessons, and quick to give up on a whole deal.
_MOST_POSITIONS = 3_000


class Ending(NamedTuple):
    moves: Line
    end: Position


class Sequel(NamedTuple):
    moves: Line
    #: No move is left in it.
    end: Position
    stuck: Explanation


@lru_cache(maxsize=64)
def furthest(position: Position) -> Ending | None:
    """The shortest line that leaves the fewest cards in the pyramid; None if there are too many to try."""
    lines: dict[Position, tuple[Move, ...]] = {position: ()}
    queue, best = deque([position]), position
    while queue:
        if len(lines) > _MOST_POSITIONS:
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


def sequel_of(start: Position, played: Line, suspects: Collection[Card] = ()) -> Sequel:
    """The best that can follow moves that lose. Of the cards that stick, it tells of a suspect if it can."""
    end = reduce(Position.after, played, start)
    moves = list((furthest(end) or best_score(end, budget=SCORE_BUDGET)).moves)
    end = reduce(Position.after, moves, end)
    while end.legal_moves:
        moves.append(end.legal_moves[0])
        end = end.after(moves[-1])
    line = (*played, *moves)
    positions = list(accumulate(line, Position.after, initial=start))
    ranks = {rank for card in played[-1].cards for rank in (card.rank, KING - card.rank)}
    left = [card for card in end.available if card in end.pyramid] or end.available
    card = max(left, key=lambda card: (card in suspects, card.rank in ranks, len(_blocked(end, card))))
    return Sequel(tuple(moves), end, explain(_unpaired(card, line, positions)))


def _unpaired(card: Card, line: Sequence[Move], positions: Sequence[Position]) -> Unpaired:
    end = positions[-1]
    pairs = [move.cards for move in line if move.kind == "pair"]
    taken = [(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a.rank + card.rank == KING]
    partners = [other for other in end.cards if other.rank + card.rank == KING]
    under = _blocked(end, card) if end.rules.cover != "half" else ()
    free_from = next(at for at, position in enumerate(positions) if card in position.available)
    before, since = (
        {top for p in some for top in p.tops} for some in (positions[:free_from], positions[free_from:])
    )
    early = [other for other in partners if other in end.waste and other in before - since]
    return Unpaired(
        card,
        tuple(taken),
        blocked=tuple(other for other in partners if other in under),
        covered=tuple(other for other in partners if other in end.pyramid and other not in under),
        early=tuple(early),
        buried=tuple(other for other in partners if other in end.waste and other not in early),
    )


def _blocked(position: Position, card: Card) -> list[Card]:
    slots = position.pyramid
    return list(filter(None, (slots[slot] for slot in ABOVE[slots.index(card)]))) if card in slots else []
