"""Which facts tell why a game is lost, why a move loses it, and why a pair can wait."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..analysis.contrasts import MEASURING_TIPS, contrast, needed_for, supporting_tip
from ..analysis.facts import Fact
from ..analysis.facts.causes import Cause, Even, IdlePass, NoLine, TooFewPartners, Wall
from ..analysis.facts.moves import CanWait, Loses, NoBetter
from ..analysis.facts.terms import Line
from ..analysis.partners import Partners, place_of
from ..drawing.explanation import Explanation
from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from ..solver.causes import visible_cause
from .certainty import any_order_will_do, order_is_known, proof_of_loss, proof_of_loss_after, quick_solution
from .estimates import gaps_between, guess
from .judge import Judge, judge_of

#: No game that the coach wins takes more moves.
_LONGEST_LINE = 500
#: To find what a card is kept for: how many guesses are solved, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 4, 1000
#: A partner in the pyramid counts as if it were used in so many more of those wins.
_PYRAMID_BONUS = 1.5
#: Causes that a player can quickly check. For any other, it is clearer to show how a win differs.
_EASY_CAUSES = (TooFewPartners, Wall, IdlePass)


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
    """Return why a move is worse than another, from what a player can know."""
    judge = judge_of(position)
    if judge.exact_chance(played) == 0:
        return _reason(position, played, better, why_move_loses(judge, played))
    return _reason(position, played, better, (NoBetter(played, judge.odds(played), judge.odds(better)),))


def why_worse_face_up(position: Position, played: Move, win: Line) -> Reason:
    """Return why a move loses where the line `win` wins, with the unseen cards in their true order."""
    return _reason(position, played, win[0], why_move_loses_face_up(position, played, win))


def _reason(position: Position, played: Move, better: Move, facts: tuple[Fact, ...]) -> Reason:
    cause = facts[0].cause if isinstance(facts[0], Loses) else None
    short = cause.cards if isinstance(cause, TooFewPartners) else ()
    stuck = next((card for card in short if card in position.pyramid), None)
    tips = ["scarce", *MEASURING_TIPS] if played.cards else ["kings", "look-first"]
    return Reason(position, facts, stuck, supporting_tip(judge_of(position).view, better, played, tips))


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


def why_move_loses(judge: Judge, move: Move) -> tuple[Fact, ...]:
    """Return why a move that is proved to lose does so, from what can be seen."""
    position = judge.position
    cause = proof_of_loss_after(position, move) or _no_line(position.after(move))
    # Only the coach's own line is shown, or a later hint could seem to break a promise.
    line = () if isinstance(cause, _EASY_CAUSES) or position.unseen else _win_by_hints(judge)
    return _losing_move_facts(position, move, cause, line)


def why_move_loses_face_up(position: Position, move: Move, line: Line = ()) -> tuple[Fact, ...]:
    """Return why a move loses with every card face up, beside a winning `line` or else the solver's."""
    cause = visible_cause(position.after(move))
    return _losing_move_facts(position, move, cause, line or solve(position).moves)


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


def _losing_move_facts(position: Position, move: Move, cause: Cause | None, win: Line) -> tuple[Fact, ...]:
    """Return that a move loses, and then what its card was needed for or else how a win differs from it."""
    needed = needed_for(position, move, cause)
    if needed:
        return Loses(move, cause), needed
    difference = contrast(position, move, win)
    if difference:
        return Loses(move, cause if isinstance(cause, _EASY_CAUSES) else None), difference
    return (Loses(move, cause),)


def _no_line(position: Position) -> NoLine:
    """Return the fact that no line wins a lost position: in this order, in any, or with any passes."""
    rules = position.rules
    if any_order_will_do(position) and (position.removed_this_pass or not rules.idle_pass_ends):
        return NoLine(Even.WITH_ANY_PASSES)
    passes_left = rules.passes - position.pass_number + 1 if rules.passes else None
    return NoLine(Even.AS_IT_LIES if order_is_known(position) else Even.IN_ANY_ORDER, passes_left)


def _win_by_hints(judge: Judge) -> Line:
    """Return the win that following the hints gives, once the order is known; empty if they find none."""
    position = judge.position
    if position.rules.cards_a_draw != 1:  # to follow every hint would take too long
        rest = quick_solution(position.after(judge.best))
        return (judge.best, *rest.moves) if rest.winnable else ()
    if not quick_solution(position).winnable:
        return ()
    line = tuple(hinted_moves(position))
    for move in line:
        position = position.after(move)
    return line if position.status is Status.WON else ()
