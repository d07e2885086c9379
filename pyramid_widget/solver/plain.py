"""One plain search, a move at a time, for every way of drawing but the usual one.

Where several cards are turned at once, each removal changes which cards come up later. So the tuned
searches' shortcuts do not hold, and only the bounds that ignore the cards' order are kept.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from ..engine.cards import KING
from ..engine.layout import ROW, SLOTS, STOCK_SIZE
from ..engine.moves import Move
from .bounds import Bounds
from .packed import Packed, offers
from .pairing import LOST, ONE
from .search import Frontier, Memo, Node, gc_paused, steps_to
from .shapes import bits

#: A *step* is one move: the slots that it empties, then the piles that it takes from. This one turns cards.
_TURN = -1


def plain_line(packed: Packed, shortest: bool = False, width: int = 0) -> tuple[Move, ...] | None:
    """A line that meets the goal, or None. A `width` is as for `find_shortest`."""
    if not packed.pairs_off() or (steps := _Search(packed, shortest).run(width)) is None:
        return None
    position, moves = packed.position, []
    for step in steps:
        if step == _TURN:
            moves.append(position.legal_moves[-1])
        else:
            places = (*position.pyramid, *(pile[-1] if pile else None for pile in position.piles))
            moves.append(Move.of(*[card for place in bits(step) if (card := places[place])]))
        position = position.after(moves[-1])
    return tuple(moves)


class _Talon:
    """The ranks in the piles and the stock. It is made once, and remembers what follows it."""

    __slots__ = ("after", "number", "own", "piles", "stock", "tops")

    def __init__(self, piles: tuple[bytes, ...], stock: bytes, number: int) -> None:
        self.piles, self.stock, self.number = piles, stock, number << SLOTS
        self.tops = [(1 << place, pile[-1]) for place, pile in enumerate(piles, SLOTS) if pile]
        #: The removals that need no card of the pyramid, with what each adds to the shortage.
        self.own = [(top, 0) for top, rank in self.tops if rank == KING]
        self.own += [
            (a | b, ONE[r] + ONE[s]) for (a, r), (b, s) in combinations(self.tops, 2) if r + s == KING
        ]
        self.after: dict[int, _Talon] = {}


class _Search:
    """A node is a shape, a talon, a shortage, the redeals that are due and the moves made."""

    def __init__(self, packed: Packed, shortest: bool) -> None:
        self.packed, self.rules, self.shortest = packed, packed.rules, shortest
        rules, goal = packed.rules, packed.goal
        self.clears_all = goal.is_win and packed.whole_deck
        self.talons: dict[tuple[tuple[bytes, ...], bytes], _Talon] = {}
        self.best: dict[int, int] = {}
        self.offers = offers(packed.ranks, packed.slots, packed.places, rules.cover, 0, packed.budget)
        #: Each redeal of several piles gives a new order, so a removal may be kept back to earn more of them.
        self.may_wait = not rules.passes and rules.pile_count > 1
        self.at_once = 0 if self.may_wait else packed.loose_kings & (packed.must_go if shortest else -1)
        self.write_off = [ONE[KING - r] + (goal.talon * goal.cards[r] << LOST) for r in range(KING + 1)]
        # Talon cards that need not go are worth keeping: they are partners, and they shift the draws.
        # If they must go, they are the hard part under half cover.
        self.talon_worth = (12 if rules.cover == "half" else 2) if goal.talon else -1
        self.worth = Memo(lambda shape: sum([2 + ROW[-1] - ROW[slot] for slot in bits(shape)]))

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.packed)

    @gc_paused()
    def run(self, width: int) -> list[int] | None:
        packed, position, shortest = self.packed, self.packed.position, self.shortest
        spend, frontier = packed.budget.spend, Frontier()
        priority = self.fewest_moves if shortest else self.promise
        due = packed.redeals if self.rules.passes else int(position.removed_this_pass)
        *piles, stock = (bytes([card.rank for card in pile]) for pile in (*position.piles, position.stock))
        frontier[0].append((packed.shape, self.talon(tuple(piles), stock), packed.shortage, due, 0, 0, None))
        followed: Counter[tuple[int, int, int]] = Counter()
        for node in frontier.best_first():
            shape, talon, shortage, due, _, _, _ = node
            if not shape & packed.must_go:
                if self.meets_goal(shape, talon, shortage):
                    return steps_to(node)
                if not (shape or packed.whole_deck):
                    continue
            if width:
                followed[size := (shape.bit_count(), len(talon.stock), due)] += 1
                if followed[size] > width:
                    continue
            for child in self.children(node):
                spend(2)  # a position takes longer here than in the tuned searches
                frontier[priority(child)].append(child)
        return None

    def children(self, node: Node) -> Iterator[Node]:
        """The new nodes one move on. Unless moves count, turns are played through to the next removals."""
        in_reach, best, waiting = self.packed.in_reach, self.best, [node]
        for node in waiting:
            shape, talon, shortage, _, made, _, _ = node
            for step, change, due in self.steps(node):
                left = shape if step == _TURN else shape & ~step
                if not in_reach[shortage + change][left]:
                    continue
                after = self.after(talon, step >> SLOTS)
                # The same cards can do no more with fewer redeals due, nor sooner after more moves.
                key, merit = after.number | left, due
                if self.shortest:
                    key, merit = key << 4 | due, -made
                if key not in best or merit > best[key]:
                    best[key] = merit
                    child = left, after, shortage + change, due, made + 1, step, node
                    if step == _TURN and not (self.shortest or self.may_wait):
                        waiting.append(child)
                    else:
                        yield child

    def steps(self, node: Node) -> list[tuple[int, int, int]]:
        """The moves worth trying, each with what it adds to the shortage and the redeals then due."""
        shape, talon, _, due, _, last, _ = node
        _, inside, takes, _, _ = self.offers[shape]
        limited = self.rules.passes
        then = due if limited else 1
        for slots in inside:
            if slots & self.at_once:
                return [(slots, 0, then)]
        # Once no card will come round again, a King only buries others.
        if limited and not due and (self.clears_all or not self.shortest):
            for top, rank in talon.tops:
                if rank == KING:
                    return [(top, 0, then)]
        found = [(tops, change, then) for tops, change in talon.own]
        found += [(top | slot, 0, then) for top, rank in talon.tops for slot in takes.get(rank, ())]
        # A removal inside the pyramid was there before the draw, and was tried then.
        if last != _TURN or self.may_wait:
            found += [(slots, -used, then) for slots, used in inside.items()]
        if talon.stock:
            found.insert(0, (_TURN, 0, due))
        elif talon.tops and (due if limited else self.may_redeal(shape, talon, due)):
            found.insert(0, (_TURN, 0, max(due - 1, 0)))
        return found

    def may_redeal(self, shape: int, talon: _Talon, removed: int) -> bool:
        """With no limit on passes."""
        _, inside, takes, _, _ = self.offers[shape]
        if inside or (removed and self.rules.idle_pass_ends):
            return True
        showing = [talon] if self.rules.idle_pass_ends else self.one_more_pass(talon)
        return any(some.own or any(rank in takes for _, rank in some.tops) for some in showing)

    def one_more_pass(self, talon: _Talon) -> Iterator[_Talon]:
        yield talon
        while (talon := self.after(talon, _TURN)).stock:
            yield talon
        yield talon

    def talon(self, piles: tuple[bytes, ...], stock: bytes) -> _Talon:
        if (talon := self.talons.get((piles, stock))) is None:
            talon = self.talons[piles, stock] = _Talon(piles, stock, len(self.talons))
        return talon

    def after(self, talon: _Talon, taken: int) -> _Talon:
        """The talon after a turn, or without the top cards of some piles."""
        if not taken:
            return talon
        if (after := talon.after.get(taken)) is None:
            piles, stock, count = talon.piles, talon.stock, self.rules.cards_a_draw
            if taken != _TURN:
                piles = tuple([pile[:-1] if taken >> at & 1 else pile for at, pile in enumerate(piles)])
            elif stock:
                piles = tuple([pile + stock[at : count : len(piles)] for at, pile in enumerate(piles)])
                stock = stock[count:]
            else:
                piles, stock = (b"",) * len(piles), b"".join(reversed(piles))
            after = talon.after[taken] = self.talon(piles, stock)
        return after

    def meets_goal(self, shape: int, talon: _Talon, shortage: int) -> bool:
        if self.packed.goal.is_win:
            return not (shape or (self.clears_all and (talon.tops or talon.stock)))
        left = sum([self.write_off[rank] for rank in b"".join((*talon.piles, talon.stock))])
        return self.packed.over_by(shape, 0, shortage + left) <= 0

    def promise(self, node: Node) -> int:
        """Lowest for what has cleared the most, for the stock that it has used."""
        shape, talon, _, due, _, _, _ = node
        cards = sum(map(len, talon.piles)) + len(talon.stock)
        cost = self.worth[shape] + self.talon_worth * cards
        return cost - len(talon.stock) - due * STOCK_SIZE if self.rules.passes else cost

    def fewest_moves(self, node: Node) -> int:
        """No line through this node is shorter. Of equals, the one that has got furthest comes first."""
        shape, talon, shortage, _, made, _, _ = node
        packed, stock = self.packed, talon.stock
        needed = len(stock)
        if self.clears_all:
            cards = b"".join((*talon.piles, stock))
            kings = cards.count(KING) + (shape & packed.slots[KING]).bit_count()
            to_go = (len(cards) + shape.bit_count() + kings) // 2
        else:
            to_go = self.bounds.removals[shape]
            while needed and packed.in_reach[shortage := shortage + self.write_off[stock[needed - 1]]][shape]:
                needed -= 1
        to_go += needed and -(-needed // self.rules.cards_a_draw)
        return int((made + to_go << 6) + to_go)
