"""Finding by experiment which card a move leaves stuck.

The experiments are made on a few games that the better move wins and the played one loses. Each is played to
its end, to see which cards are left. Then a card that the move harms is let go without a partner, to see
whether that alone saves the game.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from ..analysis.facts.harms import Ending, GetsStuck, Harm, NoSingleCause, PartnerBuried
from ..analysis.facts.terms import Line
from ..analysis.harms import possible_harms
from ..analysis.partners import Partners
from ..engine.cards import DECK, Card
from ..engine.layout import STOCK_SIZE
from ..engine.moves import Move
from ..engine.pairs import goes_alone
from ..engine.position import Position
from ..solver import best_score
from ..solver.bitwise.packed import Packed
from ..solver.budgets import Budget, OutOfBudget
from ..solver.line import any_line
from .sequel import cards_stuck_in, cards_to_clear, played_to_the_end

#: How many games the experiments are made on, at most.
_GAMES = 3
#: The positions to look at in finding those games, in playing them to their ends, and in trying to save them.
_FINDING_BUDGET, _ENDING_BUDGET, _SAVING_BUDGET = 14_000, 6000, 8000
#: The most that one search may take of those: to prove a loss, and to find a win.
_LOSS_BUDGET, _WIN_BUDGET = 4000, 2000
#: Setting a search up takes as long as looking at so many positions.
_SETUP_COST = 100
_KINGS = [card for card in DECK if goes_alone(card.rank)]


class _LostGame(NamedTuple):
    """An order of the unseen cards that the played move loses."""

    #: Before the move.
    position: Position
    #: A win that starts with the better move; empty if none was found.
    win: Line
    #: Whether the loss is proved. If not, a search ran out before it found a win.
    is_proved: bool


class _Searches:
    """Searches that share a budget, and remember their answers."""

    def __init__(self, positions: int) -> None:
        self.left = positions
        self._known: dict[Position, tuple[bool | None, Line]] = {}

    def solve(self, position: Position, most: int) -> tuple[bool | None, Line]:
        """Return whether a position can be won, or None if the budget is too small to tell; and the win."""
        if position not in self._known:
            if self.left <= 0:
                return None, ()
            budget = Budget(most)
            try:
                line = any_line(Packed(position, budget))
                self._known[position] = line is not None, line or ()
            except OutOfBudget:
                self._known[position] = None, ()
            self.left -= most - budget.left + _SETUP_COST
        return self._known[position]


def find_harm(
    position: Position, played: Move, better: Move, orders: Iterable[Position], *, guessed: bool
) -> GetsStuck | NoSingleCause:
    """Return the harm that explains at least half of the games which a move throws away, if one does.

    `orders` are the position with its unseen cards in the orders to try. `guessed` says if they are guesses.
    """
    games = _lost_games(orders, played, better)
    endings = {game: _ending_of(game.position, played, _ENDING_BUDGET // len(games)) for game in games}
    times_stuck = Counter(card for ending in endings.values() for card in ending.stuck)
    enough = ceil(len(games) / 2)
    harms = possible_harms(position, played, better) if games and games[0].win else []
    harms.sort(key=lambda harm: times_stuck[harm.card] < enough)

    def is_left_without_its_partner(harm: Harm, game: _LostGame) -> bool:
        return harm.card in endings[game].stuck and _win_undoes(harm, game)

    tests: list[Callable[[Harm, _LostGame], bool]] = [
        partial(_is_saved_by_freeing, played, _Searches(_SAVING_BUDGET)),
        is_left_without_its_partner,
    ]
    for explains in tests:
        for harm in harms:
            explained = list(islice(filter(partial(explains, harm), games), enough))
            if len(explained) == enough:
                return GetsStuck(played, harm, (), tuple(endings[game] for game in explained), guessed)
    most_often = max(times_stuck, key=times_stuck.__getitem__, default=None)
    return NoSingleCause(played, tuple(endings.values()), most_often, guessed)


def _lost_games(orders: Iterable[Position], played: Move, better: Move) -> Sequence[_LostGame]:
    """Return a few of the orders that the played move loses, all of the most telling kind that was found.

    Best are those that the better move wins, and then those whose loss is proved.
    """
    searches = _Searches(_FINDING_BUDGET)
    by_kind: dict[tuple[bool, bool], list[_LostGame]] = {}
    for position in orders:
        winnable, _line = searches.solve(position.after(played), _LOSS_BUDGET)
        if not winnable:
            better_wins, line = searches.solve(position.after(better), _WIN_BUDGET)
            game = _LostGame(position, (better, *line) if better_wins else (), winnable is False)
            by_kind.setdefault((bool(game.win), game.is_proved), []).append(game)
        if len(by_kind.get((True, True), [])) == _GAMES or searches.left <= 0:
            break
    return by_kind[max(by_kind)][:_GAMES] if by_kind else []


def _ending_of(position: Position, played: Move, budget: int) -> Ending:
    """Return how a game ends after a move, with the best play that a short search finds."""
    lost = position.after(played)
    line, end = played_to_the_end(lost, best_score(lost, budget=budget).moves)
    return Ending(position.unseen, line, cards_to_clear(end), cards_stuck_in(end))


def _is_saved_by_freeing(played: Move, searches: _Searches, harm: Harm, game: _LostGame) -> bool:
    """Return whether the played move would win after all, if the harmed card needed no partner."""
    if isinstance(harm, PartnerBuried) and not _win_undoes(harm, game):
        return False
    freed = with_king_for(harm.card, game.position.after(played))
    return bool(freed and searches.solve(freed, _WIN_BUDGET)[0])


def _win_undoes(harm: Harm, game: _LostGame) -> bool:
    """Return whether a game's win gives the harmed card that partner, and first clears any card on it."""
    pair = Move.of(harm.card, harm.partner)
    if pair not in game.win:
        return False
    if not isinstance(harm, PartnerBuried):
        return True
    order_drawn = game.position.waste + game.position.stock
    lies_on_it = order_drawn.index(harm.cover) > order_drawn.index(harm.partner)
    return lies_on_it and any(harm.cover in move.cards for move in game.win[: game.win.index(pair)])


def with_king_for(card: Card, position: Position) -> Position | None:
    """Return the position as it would be if a card of the pyramid needed no partner; None if it cannot be.

    A King takes its place. The card itself goes under the stock, where it can still be another's partner.
    If the whole deck must go, it leaves the game instead, with a partner from outside the pyramid.
    """
    king = _spare_king(position)
    if king is None or card not in position.pyramid:
        return None
    taken = [king]
    if position.rules.goal == "deck":
        taken += [other for other in Partners(position).of(card) if other not in position.pyramid][:1]
    slots = [None if other is king else other for other in position.pyramid]
    slots[slots.index(card)] = king
    stock = [other for other in position.stock if other not in taken]
    piles = [[other for other in pile if other not in taken] for pile in position.piles]
    has_room = len(stock) + sum(map(len, piles)) < STOCK_SIZE
    if has_room and position.rules.goal == "pyramid" and position.rules.cards_a_draw == 1:
        stock.append(card)
    return Position(slots, stock, piles, position.rules, position.pass_number, position.removed_this_pass)


def _spare_king(position: Position) -> Card | None:
    """Return a King that makes no difference where it is now, or None if all four do."""
    for king in _KINGS:
        if king not in position.cards or (king in position.available and king in position.pyramid):
            return king
    if position.rules.cards_a_draw > 1:  # one card fewer would change which cards come up
        return None
    return next((king for king in _KINGS if king not in position.pyramid), None)
