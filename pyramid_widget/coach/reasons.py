"""Which facts tell why a move is worse than another, and why a game is lost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ..analysis.facts import Fact
from ..analysis.facts.causes import Cause, Deadlock, Even, IdlePass, NoLine, TooFewPartners, Wall
from ..analysis.facts.harms import (
    GetsStuck,
    HarmFact,
    Leaves,
    NoSingleCause,
    PartnerBuried,
    PartnerLate,
    PartnerLost,
)
from ..analysis.facts.moves import CanWait, Loses
from ..analysis.harms import harm_behind, possible_harms
from ..analysis.partners import Partners, place_of
from ..analysis.tip_truth import tip_for
from ..analysis.view import View
from ..drawing.explanation import Explanation
from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import solve
from ..solver.causes import visible_cause
from .certainty import any_order_will_do, order_is_known, proof_of_loss, proof_of_loss_after, quick_solution
from .estimates import gaps_between, guess
from .experiments import find_harm
from .judge import Judge, judge_of

#: No game that the coach wins takes more moves.
_LONGEST_LINE = 500
#: To find what a card is kept for: how many guesses are solved, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 4, 1000
#: A partner in the pyramid counts as if it were used in so many more of those wins.
_PYRAMID_BONUS = 1.5
#: The most guesses in which to look for games that a move throws away.
_MOST_GUESSES = 100


@dataclass(frozen=True, repr=False)
class Reason(Explanation):
    """Why a move is worse than another. It draws that move in red, and does not give the better one away."""

    _position: Position = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The pyramid's card that the move leaves stuck, if there is one such card.
    stuck: Card | None = None
    #: The tip that warns of the move, if one does.
    tip: str | None = None

    @property
    def _table(self) -> Position:
        return self._position


def why_worse(position: Position, played: Move, better: Move) -> Reason:
    """Return why a move is worse than another, from what a player can know.

    >>> why = why_worse(Position.setup("9D / 4S 9C", waste="4H"), Move("4H+9C"), Move("4S+9C"))
    >>> why.headline, why.stuck, why.tip
    ('4♠ gets stuck', Card('4S'), 'scarce')
    """
    return _reason(position, _harm_as_seen(position.as_seen(), played, better), better)


def why_worse_face_up(position: Position, played: Move, better: Move) -> Reason:
    """Return why a move loses where another wins, with the unseen cards in their true order."""
    if isinstance(better, tuple):  # TEMP
        better = better[0]
    cause = visible_cause(position.after(played))
    return _reason(position, _harm_of(position, played, better, cause, [position], guessed=False), better)


def why_move_loses(judge: Judge, move: Move) -> tuple[Fact, ...]:
    """Return that a move loses, which must be proved, and why, from what a player can know."""
    return Loses(move), _harm_as_seen(judge.position, move, judge.best)


def why_game_is_lost(judge: Judge) -> Fact:
    """Return why a position in which every move is proved to lose is lost, from what can be seen."""
    position = judge.position
    cause = proof_of_loss(position)
    if cause:
        return cause
    if len(position.unseen) < 2:
        solution = quick_solution(position)
        if solution.winnable is False:
            return solution.facts[0]
    return _no_line(position)


def why_it_can_wait(judge: Judge, move: Move) -> CanWait:
    """Return what a removal's cards are kept for: the other partner that wins without it use most often."""
    position = judge.position
    stays_legal = move in position.after(judge.best).legal_moves and set(move.cards) <= set(position.pyramid)
    partners = Partners(position)
    other_pairs: list[tuple[Card, Card]] = []
    for card in move.cards:
        other_pairs += [(card, partner) for partner in partners.of(card) if partner not in move.cards]
    if not other_pairs:
        return CanWait(move, None, stays_legal)
    times_played = _moves_of_wins_without(judge, move) if len(other_pairs) > 1 else Counter()

    def weight(pair: tuple[Card, Card]) -> float:
        # A partner in the pyramid is the better reason, since that card has to go for a win.
        bonus = _PYRAMID_BONUS if pair[1] in position.pyramid else 0
        return times_played[Move.of(*pair)] + bonus

    card, partner = max(other_pairs, key=weight)
    return CanWait(move, (card, partner, place_of(partner, position)), stays_legal)


def hinted_moves(position: Position) -> Iterator[Move]:
    """Yield the moves of a player who follows every hint from here."""
    for _ in range(_LONGEST_LINE):
        if not position.legal_moves:
            return
        move = judge_of(position).best
        yield move
        position = position.after(move)


def _moves_of_wins_without(judge: Judge, move: Move) -> Counter[Move]:
    """Count how often each move is played in a few wins that start with the best move instead of `move`.

    The wins come from the guesses at the unseen cards in which the best move beat `move` by most.
    """
    gaps = gaps_between(judge.results(judge.best), judge.results(move))
    numbers = list(range(len(gaps) or _GUESSES))
    if gaps:
        numbers.sort(key=lambda number: -gaps[number])
    times_played: Counter[Move] = Counter()
    for number in numbers[:_GUESSES]:
        after = guess(judge.position, number).after(judge.best)
        times_played.update(solve(after, budget=_GUESS_BUDGET).moves)
    return times_played


@lru_cache(maxsize=64)
def _harm_as_seen(position: Position, played: Move, better: Move) -> HarmFact:
    """Return the harm that a move does, in a position whose unseen cards are sorted."""
    cause = proof_of_loss_after(position, played)
    if order_is_known(position):
        return _harm_of(position, played, better, cause, [position], guessed=False)
    return _harm_of(position, played, better, cause, _guesses(position, played, better), guessed=True)


def _guesses(position: Position, played: Move, better: Move) -> Iterator[Position]:
    """Yield guesses at the unseen cards, starting with those in which the coach saw the better move gain."""
    judge = judge_of(position)
    gaps = gaps_between(judge.results(better), judge.results(played))
    numbers = sorted(range(len(gaps)), key=lambda number: -gaps[number])
    numbers += range(len(gaps), _MOST_GUESSES)
    for number in numbers[:_MOST_GUESSES]:
        yield guess(position, number)


def _harm_of(
    position: Position,
    played: Move,
    better: Move,
    cause: Cause | None,
    orders: Iterable[Position],
    *,
    guessed: bool,
) -> HarmFact:
    """Return the harm that a move does, from any proof `cause` that it loses or else by experiment."""
    if isinstance(cause, TooFewPartners):
        return harm_behind(cause, position, played) or Leaves(played, cause)
    if isinstance(cause, Wall | IdlePass):
        return Leaves(played, cause)
    harms = possible_harms(position, played, better)
    if not isinstance(cause, Deadlock):
        return find_harm(harms, played, better, orders, guessed=guessed)
    harms = [harm for harm in harms if isinstance(harm, PartnerLost) and harm.card in cause.cards]
    found = find_harm(harms, played, better, orders, guessed=guessed)
    return found if isinstance(found, GetsStuck) else Leaves(played, cause)


def _reason(position: Position, fact: HarmFact, better: Move) -> Reason:
    card = fact.card if isinstance(fact, GetsStuck) else None
    stuck = card if card and card in position.pyramid else None
    tip = tip_for(View(position), better, fact.move, _tips_against(fact, position))
    return Reason(position, (fact,), stuck, tip)


def _tips_against(fact: HarmFact, position: Position) -> list[str]:
    """Return the tips that could prevent a harm, the most fitting first."""
    if isinstance(fact, GetsStuck) and isinstance(fact.harm, PartnerBuried):
        return ["dig", "look-first"]
    if isinstance(fact, GetsStuck) and isinstance(fact.harm, PartnerLate):
        return []
    if not fact.move.cards:
        return ["kings", "look-first"]
    if isinstance(fact, NoSingleCause):
        return ["pyramid-king", "reveal", "blockers", "bottom-row", "stock"]
    if isinstance(fact, GetsStuck) and fact.harm.card in position.available:
        return ["scarce", "reveal", "blockers", "bottom-row", "stock"]
    return ["scarce", "look-ahead"]


def _no_line(position: Position) -> NoLine:
    """Return the fact that no line wins a lost position: in this order, in any, or with any passes."""
    rules = position.rules
    if any_order_will_do(position) and (position.removed_this_pass or not rules.idle_pass_ends):
        return NoLine(Even.WITH_ANY_PASSES)
    passes_left = rules.passes - position.pass_number + 1 if rules.passes else None
    return NoLine(Even.AS_IT_LIES if order_is_known(position) else Even.IN_ANY_ORDER, passes_left)
