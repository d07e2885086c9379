"""How a lost position plays out at best, and why it stops."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

from ..analysis.facts.games import Unpaired
from ..analysis.facts.terms import Cards, Line
from ..analysis.obstacles import stuck_cards
from ..drawing.explanation import Explanation, explain
from ..engine.cards import Card
from ..engine.layout import ABOVE
from ..engine.pairs import is_pair
from ..engine.position import Position
from ..solver import best_score, solve
from ..solver.budgets import Budget, OutOfBudget

#: Enough for most best scores, and few enough for a review within a second.
SCORE_BUDGET = 100_000
#: Enough for the small tables of lessons, and quick to give up on a whole deal.
_FURTHEST_BUDGET = 3_000


class PlayedLine(NamedTuple):
    """Some moves, and the position that they lead to."""

    moves: Line
    end: Position


class Playout(NamedTuple):
    """The best that can follow a losing move, played until no move is left."""

    moves: Line
    end: Position
    #: Which card is stuck at the end, and what became of its partners.
    stuck: Explanation
    #: The stuck card's partners that went with other cards.
    taken: Cards


@lru_cache(maxsize=64)
def furthest_line(position: Position) -> PlayedLine | None:
    """Return the shortest line that leaves the fewest cards to clear; None if there are too many to try.

    If it ends in the last pass, it is played on until no move is left.
    """
    try:
        best = min(_every_line(position), key=lambda line: cards_to_clear(line.end))
    except OutOfBudget:
        return None
    if best.end.pass_number == position.rules.passes:  # few moves are left in the last pass
        return played_to_the_end(position, best.moves)
    return best


def why_stuck(position: Position) -> Explanation:
    """Explain why a lost position is lost. With no move left, that is what its available cards lack."""
    stuck = () if position.legal_moves else stuck_cards(position)
    return explain(*(stuck or solve(position).facts), position=position)


def play_out(start: Position, played: Line, rest: Line, of_interest: Collection[Card]) -> Playout:
    """Return the best that can follow the losing moves `played`. It is no worse than the game's `rest`.

    Of the cards that are stuck at the end, it explains one that is `of_interest` if it can.
    """
    lost = reduce(Position.after, played, start)
    best_found = furthest_line(lost) or best_score(lost, budget=SCORE_BUDGET)
    lines = [played_to_the_end(lost, best_found.moves), played_to_the_end(lost, rest)]
    moves, end = min(lines, key=lambda line: cards_to_clear(line.end))

    def interest(card: Card) -> tuple[bool, bool, int]:
        ranks = [other.rank for other in played[-1].cards]
        bears_on_losing_move = any(card.rank == rank or is_pair(card.rank, rank) for rank in ranks)
        return card in of_interest, bears_on_losing_move, len(blocked_by(card, end))

    fact = _what_became_of_partners(max(cards_stuck_in(end), key=interest), start, (*played, *moves))
    taken = tuple(partner for partner, _other in fact.taken)
    return Playout(moves, end, explain(fact, position=start), taken)


def _every_line(position: Position) -> list[PlayedLine]:
    """Return a shortest line to each position within reach, shorter ones first, or raise OutOfBudget."""
    budget = Budget(_FURTHEST_BUDGET)
    lines = []
    seen: set[object] = set()
    queue = deque([PlayedLine((), position)])
    while queue:
        line = queue.popleft()
        lines.append(line)
        for move in line.end.legal_moves:
            after = line.end.after(move)
            # With no limit on passes their number makes no difference, and would never repeat.
            state_of_pass = after.pass_number if after.rules.passes else after.removed_this_pass
            key = after.pyramid, after.piles, after.stock, state_of_pass
            if key not in seen:
                budget.spend()
                seen.add(key)
                queue.append(PlayedLine((*line.moves, move), after))
    return lines


def played_to_the_end(position: Position, moves: Line) -> PlayedLine:
    """Play these moves, and then go on through the stock with every removal that comes up."""
    end = reduce(Position.after, moves, position)
    while end.legal_moves:
        move = end.legal_moves[0]
        moves = (*moves, move)
        end = end.after(move)
    return PlayedLine(moves, end)


def cards_to_clear(position: Position) -> int:
    """Return how many cards must still go for a win."""
    return len(position.cards) if position.rules.goal == "deck" else position.cards_left


def cards_stuck_in(end: Position) -> Cards:
    """Return a lost game's available cards: those of the pyramid, unless that has been cleared."""
    return tuple(card for card in end.available if card in end.pyramid) or end.available


def _what_became_of_partners(card: Card, start: Position, line: Line) -> Unpaired:
    """Return what became of each partner of a card that is left at the end of a line."""
    positions = list(accumulate(line, Position.after, initial=start))
    end = positions[-1]
    taken = []
    for move in line:
        if move.kind == "pair":
            first, second = move.cards
            if is_pair(card.rank, first.rank):
                taken.append((first, second))
            elif is_pair(card.rank, second.rank):
                taken.append((second, first))

    partners = [other for other in end.cards if is_pair(card.rank, other.rank)]
    blocked = blocked_by(card, end)
    free_from = next(index for index, position in enumerate(positions) if card in position.available)
    too_early = _ever_on_top(positions[:free_from]) - _ever_on_top(positions[free_from:])
    in_waste = [other for other in partners if other in end.waste]
    return Unpaired(
        card,
        tuple(taken),
        blocked=tuple(other for other in partners if other in blocked),
        covered=tuple(other for other in partners if other in end.pyramid and other not in blocked),
        early=tuple(other for other in in_waste if other in too_early),
        buried=tuple(other for other in in_waste if other not in too_early),
    )


def _ever_on_top(positions: Sequence[Position]) -> set[Card]:
    """Return the cards that are available outside the pyramid in any of these positions."""
    return {card for position in positions for card in position.tops}


def blocked_by(card: Card, position: Position) -> list[Card]:
    """Return the pyramid's cards that a card blocks. With half cover there is always a way round it."""
    slots = position.pyramid
    if card not in slots or position.rules.cover == "half":
        return []
    above = [slots[slot] for slot in ABOVE[slots.index(card)]]
    return [other for other in above if other]
