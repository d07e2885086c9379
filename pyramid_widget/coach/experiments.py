"""Finding by experiment which card a move leaves stuck.

The experiments are made on a few games that the better move wins and the played one loses. Each is played to
its end, to see which cards are left. Then a card that the move harms is let go without a partner, to see
whether that alone saves the game.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice, product
from math import ceil
from typing import NamedTuple

from ..analysis.facts.harms import GetsStuck, Harm, LostLine, NoSingleCause, PartnerBuried, PartnerLate
from ..analysis.facts.terms import Line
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
from .sequel import blocked_by, cards_stuck_in, cards_to_clear, played_to_the_end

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
    ending: LostLine
    #: A line that starts with the better move and wins, or else clears more. It is empty if none was found.
    better_line: Line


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
    harms: Sequence[Harm], played: Move, better: Move, orders: Iterable[Position], *, guessed: bool
) -> GetsStuck | NoSingleCause:
    """Return the first harm that explains at least half of the games which a move loses, if one does.

    `orders` are the position with its unseen cards in the orders to try. `guessed` says if they are guesses.
    """
    games = _lost_games(orders, played, better)
    times_stuck = Counter(card for game in games for card in game.ending.stuck)
    thrown_away = [game for game in games if game.better_line]
    enough = max(1, ceil(len(games) / 2))
    left_at_the_end_first = sorted(harms, key=lambda harm: times_stuck[harm.card] < enough)
    tests: list[Callable[[Harm, _LostGame], bool]] = [
        partial(_wins_if_card_needs_no_partner, played, _Searches(_SAVING_BUDGET)),
        partial(_is_left_without_its_partner, played),
    ]
    for explains, harm in product(tests, left_at_the_end_first):
        explained = list(islice(filter(partial(explains, harm), thrown_away), enough))
        if len(explained) == enough:
            found = _gets_stuck(played, harm, explained, guessed=guessed)
            if found:
                return found
    usual_card = next((card for card, times in times_stuck.most_common(1) if times >= enough), None)
    return NoSingleCause(played, tuple(game.ending for game in games), usual_card, guessed)


def _gets_stuck(played: Move, harm: Harm, games: Sequence[_LostGame], *, guessed: bool) -> GetsStuck | None:
    """Return which card a harm leaves stuck in these games, or None if the table shows no link to any.

    If the harmed card is cleared in all of them, it is a card that this blocks, or whose partner it blocks.
    """
    endings = tuple(game.ending for game in games)
    is_cleared = all(any(harm.card in move.cards for move in ending.line) for ending in endings)
    if not is_cleared:
        return GetsStuck(played, harm.card, harm, (), endings, guessed)
    after = games[0].position.after(played)
    blocked = blocked_by(harm.card, after)
    times_stuck = Counter(card for ending in endings for card in ending.stuck)
    stuck_cards = [card for card, _times in times_stuck.most_common()]
    for card in stuck_cards:
        if card in blocked:
            return GetsStuck(played, card, harm, (), endings, guessed, held_up=card)
    for card in stuck_cards:
        for partner in Partners(after).of(card):
            if partner in blocked:
                return GetsStuck(played, card, harm, (), endings, guessed, held_up=partner)
    return None


def _lost_games(orders: Iterable[Position], played: Move, better: Move) -> list[_LostGame]:
    """Return a few games that the played move loses, played to their ends."""
    wins = _lost_orders(orders, played, better)
    games = []
    for position, win in wins.items():
        budget = _ENDING_BUDGET // (len(wins) if win else 2 * len(wins))
        ending = _ending_of(position, played, budget)
        line = win
        if not win:  # with one pass, hardly any order can be won
            other = _ending_of(position, better, budget)
            line = (better, *other.line) if other.cards_left < ending.cards_left else ()
        games.append(_LostGame(position, ending, line))
    return games


def _lost_orders(orders: Iterable[Position], played: Move, better: Move) -> dict[Position, Line]:
    """Return a few orders that the played move loses, each with the better move's win if it has one.

    All are of the most telling kind that was found. Best are those with a win, and then those whose loss is
    proved: early in a game, a search can run out with neither a win nor a proof.
    """
    searches = _Searches(_FINDING_BUDGET)
    by_kind: dict[tuple[bool, bool], dict[Position, Line]] = defaultdict(dict)
    for position in orders:
        winnable, _line = searches.solve(position.after(played), _LOSS_BUDGET)
        if not winnable:
            has_win, line = searches.solve(position.after(better), _WIN_BUDGET)
            is_proved = winnable is False
            by_kind[bool(has_win), is_proved][position] = (better, *line) if has_win else ()
        if len(by_kind.get((True, True), ())) == _GAMES or searches.left <= 0:
            break
    return dict(islice(by_kind[max(by_kind)].items(), _GAMES)) if by_kind else {}


def _ending_of(position: Position, move: Move, budget: int) -> LostLine:
    """Return how a game ends after a move, with the best play that a short search finds."""
    after = position.after(move)
    line, end = played_to_the_end(after, best_score(after, budget=budget).moves)
    return LostLine(position.unseen, line, cards_to_clear(end), cards_stuck_in(end))


def _is_left_without_its_partner(played: Move, harm: Harm, game: _LostGame) -> bool:
    """Return whether the game ends at the harmed card, which the better line clears by avoiding the harm."""
    if harm.card not in game.ending.stuck:
        return False
    if isinstance(harm, PartnerBuried):
        return _is_dug_out(harm, game)
    if isinstance(harm, PartnerLate):
        return Move.of(harm.card, harm.partner) in game.better_line
    # The partner may go to another card of that rank, and so free that card's partner for this one.
    removed_otherwise = {card for move in game.better_line if move is not played for card in move.cards}
    return {harm.card, harm.partner} <= removed_otherwise


def _wins_if_card_needs_no_partner(played: Move, searches: _Searches, harm: Harm, game: _LostGame) -> bool:
    """Return whether the played move would win after all, if the harmed card needed no partner."""
    if isinstance(harm, PartnerLate):  # any card may suffer it, so it must be one that is really left
        return False
    if isinstance(harm, PartnerBuried) and not _is_dug_out(harm, game):
        return False
    freed = with_king_for(harm.card, game.position.after(played))
    return bool(freed and searches.solve(freed, _WIN_BUDGET)[0])


def _is_dug_out(harm: PartnerBuried, game: _LostGame) -> bool:
    """Return whether the better line clears the card that lies on a partner, and then uses that partner."""
    pair = Move.of(harm.card, harm.partner)
    order_drawn = game.position.waste + game.position.stock
    if pair not in game.better_line or order_drawn.index(harm.cover) < order_drawn.index(harm.partner):
        return False
    moves_before = game.better_line[: game.better_line.index(pair)]
    return any(harm.cover in move.cards for move in moves_before)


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
    spare = [king for king in _KINGS if king not in position.cards]
    spare += [king for king in _KINGS if king in position.available and king in position.pyramid]
    if position.rules.cards_a_draw <= 1:  # otherwise, one card fewer would change which cards come up
        # These come first, since one of them makes room in a full stock.
        spare = [king for king in _KINGS if king in position.waste + position.stock] + spare
    return spare[0] if spare else None
