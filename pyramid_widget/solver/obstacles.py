"""Why a position cannot be won, in terms that a person can check on the board."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..drawing.markup import paragraph
from ..engine.cards import KING, Card, rank_name
from ..engine.errors import listed
from ..engine.game import Game, position_of
from ..engine.layout import ABOVE, BENEATH, COVERS, SLOTS
from ..engine.position import Position
from .counts import LOW_RANKS, ONE
from .pairing import can_supply

_NUMBERS = ("no", "one", "two", "three", "four")
#: For each cover rule and slot, the slots whose cards are never playable together with its own.
_APART = {
    "strict": [ABOVE[slot] | BENEATH[slot] for slot in range(SLOTS)],
    "overlap": [
        frozenset(o for o in ABOVE[slot] | BENEATH[slot] if o not in COVERS[slot] and slot not in COVERS[o])
        for slot in range(SLOTS)
    ],
    "half": [frozenset[int]()] * SLOTS,
}


class Obstacle(NamedTuple):
    """What stands in the way of any win, and the cards that show it."""

    reason: str
    cards: tuple[Card, ...]

    def __repr__(self) -> str:
        return f"<Obstacle: {self.reason}>"

    def _repr_html_(self) -> str:
        return paragraph(self.reason, "Cannot be won.")


def obstacle(game: Game | Position) -> Obstacle | None:
    """A reason why the game cannot be won, from what a player can see; None proves nothing.

    It is fair: the order of unseen cards plays no part.

    >>> obstacle(Position.setup("9H / 4S 2D", stock="9C JC")).reason
    '9♥ can never be removed: it needs a 4, and the only one left, 4♠, lies beneath it.'
    """
    cards = _Cards(position_of(game))
    return cards.too_few_partners() or cards.buried_partners() or cards.deadlock() or cards.idle_pass()


def late_partners(position: Position) -> Obstacle | None:
    """A last pass in which one card's partners come only after another's are buried. It sees the stock."""
    cards = _Cards(position)
    if not cards.last_pass or position.rules.cover == "half":
        return None
    talon = position.waste + position.stock
    # The cards that can pair only with the talon, and where their partners lie in it.
    places = {
        card: [at for at, other in enumerate(talon) if other.rank + card.rank == KING]
        for card in cards.slot
        if card.rank != KING and not any(other in cards.slot for other in cards.partners(card))
    }
    walls = [at for at, card in enumerate(talon) if card.rank != KING and not cards.partners(card)]
    for high, early in places.items():
        for low, late in places.items():
            if early and late and cards.slot[low] in BENEATH[cards.slot[high]]:
                for wall in (talon[at] for at in walls if early[-1] < at < late[0]):
                    return Obstacle(
                        f"The stock is in the wrong order for its last pass. {low.label} must go before "
                        f"{high.label}, but its first {rank_name(KING - low.rank)} comes after {wall.label}. "
                        f"By then every {rank_name(KING - high.rank)} that {high.label} could use is buried "
                        f"under {wall.label}, which has no partner.",
                        (high, low, wall),
                    )
    return None


class _Cards:
    """The cards that are left, by rank, in an order that says nothing of the stock's."""

    def __init__(self, position: Position) -> None:
        self.position, self.rules = position, position.rules
        self.last_pass = position.pass_number == self.rules.passes
        self.slot = {card: slot for slot, card in enumerate(position.pyramid) if card}
        self.of_rank: list[list[Card]] = [[] for _ in range(KING + 1)]
        for card in (*self.slot, *sorted(position.waste + position.stock)):
            self.of_rank[card.rank].append(card)

    def partners(self, card: Card) -> list[Card]:
        """The cards that are left and do not lie where they could never meet this one."""
        slot, others = self.slot, self.of_rank[KING - card.rank]
        if card in slot:
            apart = _APART[self.rules.cover][slot[card]]
            return [other for other in others if slot.get(other) not in apart]
        return [other for other in others if self.rules.open_stock or other in slot]

    def short_groups(self, buried: Sequence[Card] = ()) -> Iterator[tuple[Sequence[Card], list[Card]]]:
        """Cards of one rank that must all go, with the partners that they share, which are too few."""
        for rank in range(1, KING):
            needy = [card for card in self.of_rank[rank] if card in self.slot or self.rules.goal == "deck"]
            in_talon = [card for card in self.of_rank[KING - rank] if card not in self.slot]
            if len(in_talon) >= len(needy) and self.rules.goal == "pyramid" and not buried:
                continue
            choices = {card: set(self.partners(card)).difference(buried) for card in needy}
            for size in range(1, len(needy) + 1):
                for group in combinations([card for card in needy if len(choices[card]) < size], size):
                    shared = set[Card]().union(*(choices[card] for card in group))
                    if len(shared) < size:
                        yield group, sorted(shared)

    def too_few_partners(self, buried: Sequence[Card] = (), why: str = "") -> Obstacle | None:
        found = min(self.short_groups(buried), key=lambda short: len(short[0]), default=None)
        if found is None:
            return None
        group, shared = found
        rank = KING - group[0].rank
        name, others = rank_name(rank), self.of_rank[rank]
        under = [card for card in others if card in buried]
        apart = [card for card in others if card not in shared and card not in under]
        facts = [self._out_of_reach(apart, group)] if apart else []
        if under:
            facts.append(f"{_labels(under)} {'is' if len(under) == 1 else 'are'} {why}")
        if len(group) > 1:
            left = "can reach them" if facts else "is left" if len(shared) == 1 else "are left"
            reason = (
                f"{_labels(group)} need {_NUMBERS[len(group)]} {name}s, but only {_labels(shared)} {left}"
                f"{': ' * bool(facts)}{'; '.join(facts)}."
            )
        else:
            rest = "none is left"
            if len(others) == 1:
                rest = "the only one left, " + facts[0].replace(" ", ", ", 1)
            elif others:
                rest = "none of those left can reach it: " + "; ".join(facts)
            reason = f"{group[0].label} can never be removed: it needs {_a(name)}, and {rest}."
            reason = reason.replace("removed: it", "removed. It") if len(others) > 1 else reason
        return Obstacle(reason, (*group, *others))

    def _out_of_reach(self, cards: Sequence[Card], group: Sequence[Card]) -> str:
        lie = "lies" if len(cards) == 1 else "lie"
        them = "it" if len(group) == 1 else "each of them"
        if group[0] not in self.slot:
            return f"{_labels(cards)} {lie} outside the pyramid too, and two waste cards never pair"
        sides = {"above" if self.slot[card] < self.slot[g] else "beneath" for card in cards for g in group}
        return f"{_labels(cards)} {lie} {' or '.join(sorted(sides))} {them}"

    def buried_partners(self) -> Obstacle | None:
        """In the last pass, nothing under a waste card that cannot be removed will be seen again."""
        if not self.last_pass:
            return None
        waste = self.position.waste
        for at in range(len(waste) - 1, -1, -1):
            wall = waste[at]
            alike = [card for card in waste[at:] if card.rank == wall.rank]
            partners = [card for card in self.partners(wall) if card not in waste]
            if wall.rank != KING and len(partners) < len(alike):
                name = rank_name(KING - wall.rank)
                stuck = f"{wall.label}, which no {name} can reach"
                if partners:
                    stuck = f"{_labels(alike)}, which have only {_labels(partners)} to pair with"
                if self.rules.goal == "deck":
                    reason = f"There is no redeal left, and the waste holds {stuck}."
                    return Obstacle(reason, (*alike, *partners))
                found = self.too_few_partners(waste[:at], f"buried in the waste under {stuck}")
                return found and Obstacle(
                    f"{found.reason} There is no redeal left.",
                    tuple(dict.fromkeys((*found.cards, *alike, *partners))),
                )
        return None

    def deadlock(self) -> Obstacle | None:
        """Pairs that the pyramid must supply itself, and that wait on each other however they are chosen."""
        if self.rules.cover == "half":
            return None
        ranks = tuple(card.rank if card else 0 for card in self.position.pyramid)
        shape = sum(1 << slot for slot in self.slot.values())
        inside = [ranks.count(rank) for rank in range(KING)]
        short = {r: inside[r] + inside[KING - r] - len(self.of_rank[KING - r]) for r in range(1, KING)}
        needed = {rank: most for rank in LOW_RANKS if (most := max(short[rank], short[KING - rank])) > 0}

        def blocked(lows: Iterable[int]) -> bool:
            pairs = sum(needed[rank] * ONE[rank] for rank in lows)
            return not can_supply(ranks, self.rules.cover == "overlap", shape, pairs)

        if not blocked(needed):
            return None
        # Three kinds of pair are as many as a person can follow.
        lows = next((c for size in (1, 2, 3) for c in combinations(needed, size) if blocked(c)), None)
        if lows is None:
            return None
        pairs = listed(
            f"{_NUMBERS[needed[r]]} {rank_name(r)}–{rank_name(KING - r)} pair{'s' * (needed[r] > 1)}"
            for r in lows
        )
        return Obstacle(
            f"The stock and the waste have too few partners, so {pairs} must come from the pyramid itself. "
            "However you choose them, they block each other: one card of a pair cannot be uncovered "
            "until another pair is gone, and that pair is waiting too.",
            tuple(card for card in self.slot if min(card.rank, KING - card.rank) in lows),
        )

    def idle_pass(self) -> Obstacle | None:
        """A pass that has seen no removal and cannot bring one, where that ends the game."""
        position, rules = self.position, self.rules
        if rules.passes or not rules.idle_pass_ends or position.removed_this_pass or not position.waste:
            return None
        if position.status == "won" or any(move.cards for move in position.legal_moves):
            return None
        ranks = {card.rank for card in position.available if card in self.slot or rules.open_stock}
        ranks |= {card.rank for card in position.stock if rules.open_stock}
        if any(card.rank == KING or KING - card.rank in ranks for card in position.stock):
            return None
        return Obstacle(
            "Nothing has been removed in this pass, and no card left in the stock can be. "
            "A whole pass without a removal ends the game.",
            tuple(card for card in position.available if card in self.slot),
        )


def _labels(cards: Iterable[Card]) -> str:
    return listed(card.label for card in cards)


def _a(name: str) -> str:
    return f"an {name}" if name in ("Ace", "8") else f"a {name}"
