"""How a lost position plays out at best, and why it stops."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

from ..analysis.facts import Cards, Line, Unpaired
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


class PlayedLine(NamedTuple):
    moves: Line
    end: Position


class Playout(NamedTuple):
    moves: Line
    #: No move is left in it.
    end: Position
    stuck: Explanation
    #: The stuck card's partners that went with other cards.
    taken: Cards


@lru_cache(maxsize=64)
def furthest_line(position: Position) -> PlayedLine | None:
    """The shortest line that leaves the fewest cards to clear; None if there are too many to try."""
    seen: set[object] = set()
    queue, best = deque([PlayedLine((), position)]), PlayedLine((), position)
    while queue:
        if len(seen) > _MOST_POSITIONS:
            return None
        moves, here = ending = queue.popleft()
        best = ending if _left(here) < _left(best.end) else best
        for move in here.legal_moves:
            there = here.after(move)
            clock = there.pass_number if there.rules.passes else there.removed_this_pass
            if (key := (there.pyramid, there.piles, there.stock, clock)) not in seen:
                seen.add(key)
                queue.append(PlayedLine((*moves, move), there))
    # In the last pass the bitter end is near.
    return _to_the_end(position, best.moves) if best.end.pass_number == position.rules.passes else best


def why_stuck(position: Position) -> Explanation:
    """Why a lost position is lost. Once no move is left, that is what its available cards are missing."""
    stuck = () if position.legal_moves else stuck_cards(position)
    return explain(*(stuck or solve(position).facts))


def play_out(start: Position, played: Line, rest: Line, suspects: Collection[Card]) -> Playout:
    """The best that can follow moves that lose, and no worse than the `rest` of the game.

    Of the cards that stick, it tells of a suspect if it can.
    """
    lost = reduce(Position.after, played, start)
    found = (furthest_line(lost) or best_score(lost, budget=SCORE_BUDGET)).moves
    moves, end = min(_to_the_end(lost, found), _to_the_end(lost, rest), key=lambda ending: _left(ending.end))
    line = (*played, *moves)
    positions = list(accumulate(line, Position.after, initial=start))
    ranks = {rank for card in played[-1].cards for rank in (card.rank, KING - card.rank)}
    left = [card for card in end.available if card in end.pyramid] or end.available
    card = max(left, key=lambda card: (card in suspects, card.rank in ranks, len(_blocked(end, card))))
    fact = _unpaired(card, line, positions)
    return Playout(moves, end, explain(fact), tuple(partner for partner, _ in fact.taken))


def _to_the_end(position: Position, moves: Line) -> PlayedLine:
    """These moves, and then every removal that comes up."""
    end = reduce(Position.after, moves, position)
    while end.legal_moves:
        moves, end = (*moves, end.legal_moves[0]), end.after(end.legal_moves[0])
    return PlayedLine(moves, end)


def _left(position: Position) -> int:
    """How many cards must still go."""
    return len(position.cards) if position.rules.goal == "deck" else position.cards_left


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


furthest = furthest_line  # TEMP
