"""What can be searched when the order of the stock is not known, and when cards have been left out."""

from dataclasses import replace
from itertools import permutations

from ..analysis.facts import OnlyCardsGiven
from ..engine.deals import Deal
from ..engine.followed import is_partial
from ..engine.position import Position

#: So few cards have at most 24 orders.
_FEW = 4


def known_part(position: Position) -> Position:
    """The position with only those draws whose cards are known. Its lines are legal in every order."""
    rules, known = position.rules, [card for card in position.stock if card not in position.unknown]
    stock = known[: len(known) - len(known) % rules.cards_a_draw]
    return Position(position.pyramid, stock, position.piles, replace(rules, passes=1))


def with_passes_to_spare(position: Position) -> Position:
    """An easier game, in which no order matters. If it cannot be won, nor can the position in any order."""
    rules = position.rules
    goal = "pyramid" if rules.tops_pair else rules.goal
    easier = replace(rules, passes=None, idle_pass_ends=False, goal=goal, draw="one")
    return Position(position.pyramid, sorted(position.waste + position.stock), (), easier)


def every_order(position: Position) -> list[Position]:
    """The position in each order of its unknown ranks; none if they are too many."""
    count = len(position.unknown)
    orders = (
        {tuple(c.rank for c in order): order for order in permutations(position.unknown)}
        if count <= _FEW
        else {}
    )
    return [position.with_unseen(position.unseen[:-count] + order) for order in orders.values()]


def is_set_position(source: object) -> bool:
    """Is it a position, or a game or a board that has no deal?"""
    return not (isinstance(source, Deal) or getattr(getattr(source, "game", source), "deal", None))


is_set = is_set_position  # TEMP


def only_cards_given(position: Position, was_set: bool) -> list[OnlyCardsGiven]:
    """The caveat on a loss, for a set position that lacks some of a real game's cards."""
    return [OnlyCardsGiven()] if was_set and is_partial(position) else []
