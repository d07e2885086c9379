"""What can be searched when the order of the stock is not known."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, takewhile

from ..analysis.facts.games import OnlyCardsGiven
from ..engine.cards import Card, by_code
from ..engine.challenge import Challenge
from ..engine.followed.gone_cards import is_partial
from ..engine.game import Game
from ..engine.position import Position
from .bitwise.packed import Packed
from .budgets import Budget, OutOfBudget
from .goal import goal_of

#: The most unknown cards for which every order is tried. Four cards have 24 orders.
FEW_CARDS = 4


def known_part(position: Position) -> Position:
    """Return a followed game's position with no redeal, and its stock and waste cut at an unknown card.

    A line from there is legal in every order of the other cards.
    """
    rules = position.rules

    def is_known(card: Card) -> bool:
        return card not in position.unknown

    known = list(takewhile(is_known, position.stock))
    piles = [list(takewhile(is_known, pile[::-1]))[::-1] for pile in position.piles]
    whole_draws = len(known) // rules.cards_a_draw
    stock = known[: whole_draws * rules.cards_a_draw]
    return Position(position.pyramid, stock, piles, replace(rules, passes=1))


def with_passes_to_spare(position: Position) -> Position:
    """Return the same cards under easier rules: unlimited passes, and one card a draw.

    The waste goes back into the stock, whose order then does not matter. If that game cannot be won, nor can
    the position.
    """
    rules = position.rules
    goal = "pyramid" if rules.tops_pair else rules.goal
    easier = replace(rules, passes=None, idle_pass_ends=False, goal=goal, draw="one")
    return Position(position.pyramid, by_code(position.waste + position.stock), (), easier)


def fails_with_any_card_at_hand(position: Position, challenge: Challenge, budget: int) -> bool:
    """Return whether a challenge fails even if any card outside the pyramid could be had at any time.

    If so, it fails in every order. The challenge counts from this position. False proves nothing.
    """
    try:
        packed = Packed(position, Budget(budget), goal_of(challenge, Game(position)))
        return not packed.in_reach[packed.shortage][packed.shape]
    except OutOfBudget:
        return False


def every_order(position: Position, cards: Sequence[Card]) -> list[Position]:
    """Return a copy of the position for each order of `cards`, which are the last of its unseen cards.

    Orders that differ only in suits count as one.
    """
    earlier = position.unseen[: len(position.unseen) - len(cards)]
    by_ranks = {tuple(card.rank for card in order): order for order in permutations(cards)}
    return [position.with_unseen(earlier + order) for order in by_ranks.values()]


def rest_of_challenge(challenge: Challenge, game: Game) -> Challenge:
    """Return a challenge for just the points or the cards that the game still needs to meet this one."""
    to_go = challenge.to_go(game)
    if challenge.rank:
        return Challenge(rank=challenge.rank, count=to_go)
    return Challenge(score=to_go)


def only_cards_given(position: Position, is_set_position: bool) -> list[OnlyCardsGiven]:
    """Return `[OnlyCardsGiven()]` for a position that was set up with fewer cards than a real game has.

    Otherwise the list is empty. The fact warns that a loss may not hold for the real game.
    """
    if is_set_position and is_partial(position):
        return [OnlyCardsGiven()]
    return []
