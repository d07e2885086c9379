"""Which facts tell why a game is lost, or why a move loses it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..analysis.contrasts import contrast, needed_for
from ..analysis.facts import CanWait, Cause, Even, Fact, IdlePass, Line, Loses, NoLine, TooFewPartners, Wall
from ..analysis.partners import Partners, place_of
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from ..solver.causes import visible_cause
from .certainty import any_order_will_do, order_is_known, proof_after, proof_of_loss, solved
from .estimates import guess
from .judge import Judge, judge_of

#: No game that the coach wins takes more moves.
_LONGEST_LINE = 500
#: The guesses whose wins are asked what a card is kept for, and the positions to look at in each.
_WITNESSES, _WITNESS_BUDGET = 4, 1000
#: Causes that are quick to check on the table. Any other gives way to the contrast with a win.
_PLAIN = (TooFewPartners, Wall, IdlePass)


def why_game_is_lost(judge: Judge) -> Fact:
    """Why a position is lost, from what can be seen, once every move is proved to lose."""
    position = judge.position
    if cause := proof_of_loss(position):
        return cause
    if len(position.unseen) < 2 and (solution := solved(position)).winnable is False:
        return solution.facts[0]
    return _no_line(position)


def why_move_loses(judge: Judge, move: Move) -> tuple[Fact, ...]:
    """Why a move that is proved to lose does so, from what can be seen."""
    position = judge.position
    cause = proof_after(position, move) or _no_line(position.after(move))
    # Only the coach's own line is shown, or a later hint could seem to break a promise.
    line = () if isinstance(cause, _PLAIN) or position.unseen else _coachs_win(judge)
    return _against(position, move, cause, line)


def why_move_loses_face_up(position: Position, move: Move, line: Line = ()) -> tuple[Fact, ...]:
    """The same with every card face up, set against a winning `line` from the position, or the solver's."""
    return _against(position, move, visible_cause(position.after(move)), line or solve(position).moves)


def _against(position: Position, move: Move, cause: Cause | None, line: Line) -> tuple[Fact, ...]:
    if needed := needed_for(position, move, cause):
        return Loses(move, cause), needed
    if different := contrast(position, move, line):
        return Loses(move, cause if isinstance(cause, _PLAIN) else None), different
    return (Loses(move, cause),)


def _no_line(position: Position) -> NoLine:
    passes = position.rules.passes
    if any_order_will_do(position) and (position.removed_this_pass or not position.rules.idle_pass_ends):
        return NoLine(Even.WITH_ANY_PASSES)
    fact = NoLine(Even.AS_IT_LIES, passes and passes - position.pass_number + 1)
    return fact if order_is_known(position) else replace(fact, even=Even.IN_ANY_ORDER)


def coachs_moves(position: Position) -> Iterator[tuple[Position, Move]]:
    """Each position that the hints lead through, with its hint."""
    for _ in range(_LONGEST_LINE):
        if not position.legal_moves:
            return
        move = judge_of(position).best
        yield position, move
        position = position.after(move)


def _coachs_win(judge: Judge) -> Line:
    position = judge.position
    if position.rules.cards_a_draw != 1:  # to follow every hint would take too long
        return (judge.best, *after.moves) if (after := solved(position.after(judge.best))) else ()
    steps = list(coachs_moves(position)) if solved(position).winnable else []
    won = steps and steps[-1][0].after(steps[-1][1]).status is Status.WON
    return tuple(move for _, move in steps) if won else ()


def why_it_can_wait(judge: Judge, move: Move) -> CanWait:
    """What a removal's cards are kept for: the other partner that wins without it give one most often."""
    position, best, partners = judge.position, judge.best, Partners(judge.position)
    uses = [(card, other) for card in move.cards for other in partners.of(card) if other not in move.cards]
    stays = move in position.after(best).legal_moves and set(move.cards) <= set(position.pyramid)
    gains = [high - low for high, low in zip(judge.results(best), judge.results(move), strict=False)]
    telling = sorted(range(len(gains) or _WITNESSES), key=lambda at: -gains[at] if gains else 0)
    wins = (solve(guess(position, at).after(best), budget=_WITNESS_BUDGET) for at in telling[:_WITNESSES])
    votes = Counter(step for win in wins for step in win.moves) if uses[1:] else Counter()
    # A card that the pyramid needs is the point; one that waits for the piles follows from it.
    use = max(uses, key=lambda use: votes[Move.of(*use)] + 1.5 * (use[1] in position.pyramid), default=None)
    return CanWait(move, use and (*use, place_of(use[1], position)), stays)


why_it_lost, why_it_loses = why_move_loses_face_up, why_move_loses  # TEMP
