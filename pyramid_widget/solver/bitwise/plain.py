"""One plain search, a move at a time, for every way of drawing but one card a draw.

Where several cards are turned at once, each removal changes which cards come up later. So the tuned
searches' shortcuts do not hold, and only the bounds that ignore the cards' order are kept.

Here a step is one move: a mask of the slots that it empties, and from bit 28 of the piles that it takes from.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from math import ceil

from ...engine.layout import SLOTS, STOCK_SIZE
from ...engine.moves import Move
from ...engine.pairs import LONE_RANK, PARTNER
from ...engine.position import Position
from ..search import Frontier, Node, gc_paused, steps_to
from .best_first import SLOT_WORTH
from .bounds import Bounds
from .counts import PAIR_OF
from .masks import Memo, bits
from .packed import Packed

#: The step that is a draw or a redeal. It is -1 so that `step >> SLOTS` is `_TURN` too.
_TURN = -1
#: A shortest line's key keeps this many low bits for the redeals that are due.
_DUE_BITS = 4
#: A shortest line's priority is this much for each move that it must have, plus a tie-break.
_PER_MOVE = 64


def plain_line(packed: Packed, shortest: bool = False, width: int = 0) -> tuple[Move, ...] | None:
    """Return a line that meets the goal, or None if there is none.

    With a `width`, only so many positions of each size are followed, and None proves nothing.
    """
    if not packed.could_meet_goal():
        return None
    steps = _Search(packed, shortest).run(width)
    if steps is None:
        return None
    position = packed.position
    moves = []
    for step in steps:
        move = _move_of(step, position)
        moves.append(move)
        position = position.after(move)
    return tuple(moves)


def _move_of(step: int, position: Position) -> Move:
    """Return the move that a step stands for in this position."""
    if step == _TURN:
        return position.legal_moves[-1]
    tops = [pile[-1] if pile else None for pile in position.piles]
    places = [*position.pyramid, *tops]
    cards = [places[place] for place in bits(step)]
    return Move.of(*filter(None, cards))


class _Talon:
    """The ranks in the piles and the stock. Each is made once in a search."""

    __slots__ = ("number", "piles", "removals", "stock", "tops")

    def __init__(self, piles: tuple[bytes, ...], stock: bytes, number: int) -> None:
        self.piles = piles
        self.stock = stock
        self.number = number << SLOTS
        #: The bit and the rank of each pile's top card.
        self.tops = [(1 << place, pile[-1]) for place, pile in enumerate(piles, SLOTS) if pile]
        #: The removals that need no card of the pyramid, with what each adds to the shortage.
        self.removals = [(top, 0) for top, rank in self.tops if rank == LONE_RANK]
        for (top, rank), (other, other_rank) in combinations(self.tops, 2):
            if PARTNER[rank] == other_rank:
                self.removals.append((top | other, PAIR_OF[rank]))

    def has_removal(self, partners: dict[int, list[int]]) -> bool:
        """Return whether a pile's top card can be removed, given the `partners` of a pyramid's offer."""
        return bool(self.removals) or any(rank in partners for _, rank in self.tops)


class _Search:
    """A best-first search, one move at a time.

    A node is a shape, a talon, a shortage, the redeals due, the moves made, a step and a parent. The redeals
    *due* are those that the player may still make. With no limit on passes that is 1 if this pass has had a
    removal, and otherwise 0.
    """

    def __init__(self, packed: Packed, shortest: bool) -> None:
        rules, goal = packed.rules, packed.goal
        self.packed = packed
        self.rules = rules
        self.shortest = shortest
        self.clears_deck = goal.is_win and packed.whole_deck
        self.talons: dict[tuple[tuple[bytes, ...], bytes], _Talon] = {}
        #: The results of `talon_after`, by a talon's number plus `taken`. If the talons held them,
        #: redeals would link them in circles, and their memory would outlast the search.
        self.next_talons: dict[int, _Talon] = {}
        #: By a position's key, the highest merit with which it has been reached.
        self.best: dict[int, int] = {}
        self.offers = packed.offers_taking(kings_at_once=0)
        #: Each redeal of several piles gives a new order, so a removal may be kept back to earn more of them.
        self.removals_may_wait = not rules.passes and rules.pile_count > 1
        if self.removals_may_wait:
            self.kings_at_once = 0
        elif shortest:
            self.kings_at_once = packed.kings_at_once & packed.must_go
        else:
            self.kings_at_once = packed.kings_at_once
        #: What it is worth to remove a shape's cards, and one talon card.
        self.shape_worth = Memo(lambda shape: sum([SLOT_WORTH[slot] for slot in bits(shape)]))
        if not goal.counts_talon:
            self.talon_card_worth = -1  # they are worth keeping, as partners and to shift the draws
        elif rules.cover == "half":
            self.talon_card_worth = 12  # the pyramid is easy, so they are the hard part
        else:
            self.talon_card_worth = 2

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.packed)

    @gc_paused()
    def run(self, width: int) -> list[int] | None:
        """Return the steps of the first line that meets the goal, or None."""
        packed = self.packed
        spend = packed.budget.spend
        priority_of = self.fewest_moves if self.shortest else self.work_left
        frontier = Frontier()
        frontier[0].append(self.first_node())
        followed: Counter[tuple[int, int, int]] = Counter()
        for node in frontier.best_first():
            shape, talon, shortage, due, _, _, _ = node
            if not shape & packed.must_go:
                if self.meets_goal(shape, talon, shortage):
                    return steps_to(node)
                if not (shape or packed.whole_deck):  # the game has ended short of the goal
                    continue
            if width:
                size = shape.bit_count(), len(talon.stock), due
                followed[size] += 1
                if followed[size] > width:
                    continue
            for child in self.children(node):
                spend(2)  # a position takes longer here than in the tuned searches
                frontier[priority_of(child)].append(child)
        return None

    def first_node(self) -> Node:
        packed, position = self.packed, self.packed.position
        piles = tuple(bytes([card.rank for card in pile]) for pile in position.piles)
        stock = bytes([card.rank for card in position.stock])
        due = packed.redeals if self.rules.passes else int(position.removed_this_pass)
        return packed.shape, self.talon_of(piles, stock), packed.shortage, due, 0, 0, None

    def children(self, parent: Node) -> Iterator[Node]:
        """Yield the nodes one move on, except those that were already reached in as good a way.

        Where no removal needs to wait and the line need not be shortest, a draw or a redeal is not yielded:
        the removals that follow it are.
        """
        in_reach, best = self.packed.in_reach, self.best
        nodes = [parent]
        for node in nodes:  # the list grows as draws are played on
            shape, talon, shortage, _, made, _, _ = node
            for step, change, due in self.steps(node):
                next_shape = shape if step == _TURN else shape & ~step
                if not in_reach[shortage + change][next_shape]:
                    continue
                next_talon = self.talon_after(talon, step >> SLOTS)
                # Skip cards already reached with as many redeals due, or if shortest in as few moves.
                key = next_talon.number | next_shape
                if self.shortest:
                    key = key << _DUE_BITS | due
                    merit = -made
                else:
                    merit = due
                if key not in best or merit > best[key]:
                    best[key] = merit
                    child = next_shape, next_talon, shortage + change, due, made + 1, step, node
                    if step == _TURN and not (self.shortest or self.removals_may_wait):
                        nodes.append(child)
                    else:
                        yield child

    def steps(self, node: Node) -> list[tuple[int, int, int]]:
        """Return the moves worth trying, each with what it adds to the shortage and the redeals then due."""
        shape, talon, _, due, _, last_step, _ = node
        _, in_pyramid, partners, _, _ = self.offers[shape]
        has_limit = self.rules.passes
        due_after_removal = due if has_limit else 1
        for slots in in_pyramid:
            if slots & self.kings_at_once:
                return [(slots, 0, due_after_removal)]
        # Once no card will come round again, a King only buries others.
        if has_limit and not due and (self.clears_deck or not self.shortest):
            for top, rank in talon.tops:
                if rank == LONE_RANK:
                    return [(top, 0, due_after_removal)]

        steps = []
        if talon.stock:
            steps.append((_TURN, 0, due))
        elif talon.tops and self.may_redeal(shape, talon, due):
            steps.append((_TURN, 0, max(due - 1, 0)))
        for tops, change in talon.removals:
            steps.append((tops, change, due_after_removal))
        for top, rank in talon.tops:
            for slot in partners.get(rank, ()):
                steps.append((top | slot, 0, due_after_removal))
        # After a draw, a removal inside the pyramid was there before it, and was tried then.
        if last_step != _TURN or self.removals_may_wait:
            for slots, used in in_pyramid.items():
                steps.append((slots, -used, due_after_removal))
        return steps

    def may_redeal(self, shape: int, talon: _Talon, due: int) -> bool:
        """Return whether a redeal is legal, now that the stock is empty."""
        if self.rules.passes:
            return due > 0
        _, in_pyramid, partners, _, _ = self.offers[shape]
        if in_pyramid or (due and self.rules.idle_pass_ends):
            return True
        talons = [talon] if self.rules.idle_pass_ends else self.through_next_pass(talon)
        return any(shown.has_removal(partners) for shown in talons)

    def through_next_pass(self, talon: _Talon) -> Iterator[_Talon]:
        """Yield a talon whose stock is empty, and each that follows until the stock is empty again."""
        yield talon
        while True:
            talon = self.talon_after(talon, _TURN)
            yield talon
            if not talon.stock:
                return

    def talon_of(self, piles: tuple[bytes, ...], stock: bytes) -> _Talon:
        """Return the `_Talon` that has these ranks, and make it if there is none yet."""
        talon = self.talons.get((piles, stock))
        if talon is None:
            talon = self.talons[piles, stock] = _Talon(piles, stock, len(self.talons))
        return talon

    def talon_after(self, talon: _Talon, taken: int) -> _Talon:
        """Return the talon after a `_TURN`, or without the top cards of the piles in the mask `taken`."""
        if not taken:
            return talon
        after = self.next_talons.get(talon.number + taken)
        if after is None:
            piles, stock = talon.piles, talon.stock
            if taken != _TURN:
                piles = tuple([pile[:-1] if taken & (1 << at) else pile for at, pile in enumerate(piles)])
            elif stock:  # a draw deals its cards round the piles
                drawn = stock[: self.rules.cards_a_draw]
                piles = tuple([pile + drawn[at :: len(piles)] for at, pile in enumerate(piles)])
                stock = stock[len(drawn) :]
            else:
                stock = b"".join(reversed(piles))
                piles = (b"",) * len(piles)
            after = self.next_talons[talon.number + taken] = self.talon_of(piles, stock)
        return after

    def meets_goal(self, shape: int, talon: _Talon, shortage: int) -> bool:
        packed = self.packed
        if self.clears_deck:
            return not (shape or talon.tops or talon.stock)
        if packed.goal.is_win:
            return not shape
        ranks_left = b"".join((*talon.piles, talon.stock))
        shortage += sum([packed.write_off_by_rank[rank] for rank in ranks_left])
        return packed.price_over_goal(shape, 0, shortage) <= 0

    def work_left(self, node: Node) -> int:
        """Return a priority that is lowest for what has cleared the most with the fewest draws."""
        shape, talon, _, due, _, _, _ = node
        talon_cards = sum(map(len, talon.piles)) + len(talon.stock)
        work = self.shape_worth[shape] + self.talon_card_worth * talon_cards
        if self.rules.passes:
            work -= len(talon.stock) + due * STOCK_SIZE
        return work

    def fewest_moves(self, node: Node) -> int:
        """Return a priority: a lower bound on the moves of any line through the node.

        Of equal bounds, the node with the fewest moves to go comes first.
        """
        shape, talon, shortage, _, made, _, _ = node
        packed, stock = self.packed, talon.stock
        to_draw = len(stock)
        if self.clears_deck:
            ranks = b"".join((*talon.piles, stock))
            kings = ranks.count(LONE_RANK) + (shape & packed.slots_of_rank[LONE_RANK]).bit_count()
            to_go = (len(ranks) + shape.bit_count() + kings) // 2
        else:
            to_go = self.bounds.removals[shape]
            while to_draw:  # leave out the stock's last cards, as long as the goal can do without them
                shortage += packed.write_off_by_rank[stock[to_draw - 1]]
                if not packed.in_reach[shortage][shape]:
                    break
                to_draw -= 1
        if to_draw:
            to_go += ceil(to_draw / self.rules.cards_a_draw)
        return int((made + to_go) * _PER_MOVE + to_go)
