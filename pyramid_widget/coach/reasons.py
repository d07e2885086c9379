"""Which facts tell why a move is worse than another, and why a game is lost."""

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
from ..analysis.facts.moves import Loses
from ..analysis.harms import harm_explaining, possible_harms
from ..analysis.tip_truth import tip_for
from ..analysis.view import View
from ..drawing.explanation import Explanation
from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.position import Position
from ..solver.causes import visible_cause
from .certainty import any_order_will_do, order_is_known, proof_of_loss, proof_of_loss_after, quick_solution
from .estimates import gaps_between, guess
from .experiments import find_harm
from .judge import Judge, judge_of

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
        return harm_explaining(cause, position, played) or Leaves(played, cause)
    if isinstance(cause, Wall | IdlePass):
        return Leaves(played, cause)
    harms = possible_harms(position, played, better)
    if not isinstance(cause, Deadlock):
        return find_harm(harms, played, better, orders, guessed=guessed)
    harms = [harm for harm in harms if isinstance(harm, PartnerLost) and harm.card in cause.cards]
    found = find_harm(harms, played, better, orders, guessed=guessed)
    return found if isinstance(found, GetsStuck) else Leaves(played, cause)


def _reason(position: Position, fact: HarmFact, better: Move) -> Reason:
    card = _card_stuck(fact)
    stuck = card if card and card in position.pyramid else None
    tip = tip_for(View(position), better, fact.move, _tips_against(fact, position))
    return Reason(position, (fact,), stuck, tip)


def _card_stuck(fact: HarmFact) -> Card | None:
    if isinstance(fact, GetsStuck):
        return fact.card
    if isinstance(fact, Leaves) and isinstance(fact.cause, TooFewPartners):
        return fact.cause.cards[0]
    return None


def _tips_against(fact: HarmFact, position: Position) -> list[str]:
    """Return the tips that could prevent a harm, the most fitting first."""
    if isinstance(fact, GetsStuck) and isinstance(fact.harm, PartnerBuried):
        return ["dig", "look-first"]
    if isinstance(fact, GetsStuck) and isinstance(fact.harm, PartnerLate):
        return []
    if not fact.move.cards:
        return ["look-first"] if isinstance(fact, GetsStuck) else ["kings", "look-first"]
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
