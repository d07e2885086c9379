"""Why a hint leaves a removal, and what has changed when a later hint makes it after all.

The coach chooses from the position alone. So a hint promises nothing about cards that are not yet seen, and
what an earlier hint said is found by judging the game's earlier positions again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..analysis.facts.moves import CanWait, Change, WaitIsOver
from ..analysis.facts.terms import Cards
from ..analysis.partners import Partners, place_of
from ..analysis.view import View
from ..engine.cards import Card
from ..engine.followed import buried_unknown
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from .certainty import is_free_to_look, order_is_known
from .estimates import gaps_between, guess
from .judge import Judge, judge_of

#: To find what a card is kept for: how many guesses are solved, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 4, 1000
#: The most guesses to try in finding those.
_MOST_TRIED = 30


class _Wait(NamedTuple):
    """An earlier position in which the hint left a removal, and the card that it kept, with its partner."""

    position: Position
    kept: tuple[Card, Card] | None = None
    was_close: bool = False
    #: Whether the chances of the removal and of the hint's move were both proved.
    was_proved: bool = False


def declined_removal(judge: Judge) -> Move | None:
    """Return the removal that the tips would make and the coach does not, if there is one."""
    natural = _first_safe_move(judge)
    if natural and judge.moves.index(natural) < judge.moves.index(judge.best):
        return natural
    return None


def why_it_can_wait(judge: Judge, move: Move) -> CanWait | None:
    """Return what the coach leaves a removal for, or None if that is not to wait for unseen cards."""
    position, best = judge.position, judge.best
    if order_is_known(position) or judge.exact_chance(move) == 0 or is_free_to_look(position):
        return None
    if not set(move.cards).isdisjoint(best.cards):
        return None
    stays = move in position.after(best).legal_moves
    if stays and best is DRAW and position.stock_top in move.cards:
        return CanWait(move, to_look=True)
    kept = _card_to_keep(judge, move)
    if kept is None:
        return CanWait(move) if stays else None
    card, partner = kept
    return CanWait(move, (card, partner, place_of(partner, position)), stays)


def change_since_earlier_hint(earlier: Sequence[Position], judge: Judge) -> WaitIsOver | None:
    """Return what has changed, if the hint in one of a game's `earlier` positions spoke against this one's.

    That is so if it left this very move, or kept one of its cards for another partner.
    """
    move, now = judge.best, judge.position
    waits = [_wait_that_kept(card, earlier, move, now) for card in move.cards]
    wait = next(filter(None, waits), None) or _last_hint_against(move, earlier)
    if wait is None:
        return None
    change, cards = next(_changes(wait, judge))
    return WaitIsOver(move, change, cards, None if change is Change.PARTNER_GONE else wait.kept)


def _first_safe_move(judge: Judge) -> Move | None:
    """Return the move that the tips prefer among those that strand no card. It takes no search."""
    return next((move for move in judge.moves if not judge.view.strands(move)), None)


def _card_to_keep(judge: Judge, move: Move) -> tuple[Card, Card] | None:
    """Return a card of the move, and the other partner that it gets in at least half of the wins without it.

    Where no win is found, as is usual with one pass, it is a partner in the pyramid, which has to go.
    """
    position = judge.position
    partners = Partners(position)
    other_pairs: list[tuple[Card, Card]] = []
    for card in move.cards:
        other_pairs += [(card, partner) for partner in partners.of(card) if partner not in move.cards]
    if not other_pairs:
        return None
    wins = _wins_without(judge, move)
    times_played = Counter(played for win in wins for played in win)
    usual = [pair for pair in other_pairs if 2 * times_played[Move.of(*pair)] >= len(wins)]
    for_the_pyramid = [pair for pair in usual if pair[1] in position.pyramid]
    choices = for_the_pyramid or (usual if wins else [])
    return max(choices, key=lambda pair: times_played[Move.of(*pair)], default=None)


def _wins_without(judge: Judge, move: Move) -> list[Sequence[Move]]:
    """Return wins that follow the best move, from a few guesses in which it beats `move`."""
    guesses = islice(_guesses_favouring_best_move(judge, move), _GUESSES)
    solutions = [solve(guessed.after(judge.best), budget=_GUESS_BUDGET) for guessed in guesses]
    return [solution.moves for solution in solutions if solution.winnable]


def _guesses_favouring_best_move(judge: Judge, move: Move) -> Iterator[Position]:
    """Yield guesses at the unseen cards in which the best move does better than `move`."""
    gaps = gaps_between(judge.results(judge.best), judge.results(move))
    for number in sorted(range(len(gaps)), key=lambda number: -gaps[number]):
        if gaps[number] > 0:
            yield guess(judge.position, number)
    if not gaps:  # an exact chance comes with no guesses, so some are solved here
        for number in range(_MOST_TRIED):
            guessed = guess(judge.position, number)
            move_loses = not solve(guessed.after(move), budget=_GUESS_BUDGET).winnable
            if move_loses and solve(guessed.after(judge.best), budget=_GUESS_BUDGET).winnable:
                yield guessed


def _last_hint_against(move: Move, earlier: Sequence[Position]) -> _Wait | None:
    """Return the latest hint about a removal, if it advised against it."""
    for judge, natural in _hints_about(move.cards, earlier):
        if natural is move:
            return _wait_in(judge)
    return None


def _wait_that_kept(card: Card, earlier: Sequence[Position], move: Move, now: Position) -> _Wait | None:
    """Return the latest hint to speak of a card, if it kept it for a partner that `move` leaves behind."""
    for judge, _natural in _hints_about((card,), earlier):
        wait = _wait_in(judge)
        if wait and wait.kept and wait.kept[0] is card:
            partner = wait.kept[1]
            return wait if partner in now.cards and partner not in move.cards else None
        return None
    return None


def _hints_about(cards: Cards, earlier: Sequence[Position]) -> Iterator[tuple[Judge, Move]]:
    """Yield each position in which the tips would remove these cards, with that removal, the latest first."""
    for position in reversed(earlier):
        could_go = cards and any(set(cards) <= set(move.cards) for move in position.legal_moves)
        if could_go and not buried_unknown(position):  # there a hint gives no reasons
            judge = judge_of(position)
            natural = _first_safe_move(judge)
            if natural and set(cards) <= set(natural.cards):
                yield judge, natural


def _wait_in(judge: Judge) -> _Wait | None:
    left = declined_removal(judge)
    if left is None:
        return None
    if judge.is_close(left):
        return _Wait(judge.position, was_close=True)
    can_wait = why_it_can_wait(judge, left)
    kept = can_wait.kept[:2] if can_wait and can_wait.kept else None
    return _Wait(judge.position, kept, was_proved=_are_proved(judge, left, judge.best))


def _are_proved(judge: Judge, *moves: Move) -> bool:
    return all(move in judge.moves and judge.exact_chance(move) is not None for move in moves)


def _changes(wait: _Wait, judge: Judge) -> Iterator[tuple[Change, Cards]]:
    """Yield what has changed since a wait, each with its cards, the most telling first."""
    then, now, move = wait.position, judge.position, judge.best
    if wait.was_close:
        yield Change.WAS_CLOSE, ()
    newly_free = [card for card in now.available if card not in then.available]
    partner = wait.kept[1] if wait.kept else None
    if partner and partner not in now.cards:
        yield Change.PARTNER_GONE, (partner,)
    for card in newly_free:
        for under in View(now).uncovers(move):
            if card not in move.cards and card in Partners(now).of(under):
                yield Change.CARD_UNDER_IS_WANTED, (card, under)
    if partner:
        for card in newly_free:
            if card not in move.cards and card in Partners(now).of(partner):
                yield Change.OTHER_PARTNER, (card, partner)
    if order_is_known(now) and not order_is_known(then):
        yield Change.ORDER_KNOWN, ()
    if partner and partner in _buried(now) and partner not in _buried(then):
        yield Change.PARTNER_BURIED, (partner,)
    if then.stock_top in move.cards and then.stock_top is now.waste_top and DRAW in now.legal_moves:
        yield Change.LAST_CHANCE, (now.waste[-1],)
    for card in newly_free:
        if card in move.cards:
            yield Change.NOW_FREE, (card,)
    # Between two estimates, the advice can change whichever card comes up.
    if wait.was_proved and _are_proved(judge, move, DRAW):
        seen = tuple(card for card in then.unseen if card not in now.unseen)
        if len(seen) == 1 and set(now.cards) == set(then.cards):
            yield Change.CARD_SEEN, seen
    yield Change.WEIGHED_AGAIN, ()


def _buried(position: Position) -> set[Card]:
    return {card for pile in position.piles for card in pile[:-1]}
