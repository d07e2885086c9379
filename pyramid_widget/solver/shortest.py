"""A line that meets a goal in the fewest moves, by A* over steps.

At the start and at each redeal the search splits in two: either this pass is the final one, and buried cards
are written off, or it is not, and all of its stock is still to be paid for. Both bounds are far tighter than
one that must cover either case.
"""

from collections import Counter

from ..engine.layout import SLOTS, STOCK_SIZE
from .bounds import Bounds
from .last_pass import LastPass, burial
from .packed import Orders, Packed
from .pairing import LOST
from .search import Frontier, Node, gc_paused, steps_to
from .steps import Steps

#: A *lap* is twice the redeals made so far, plus this if the pass is the final one.
_FINAL = 1
#: A priority is this times a bound on the whole line, plus a tie-break.
_MOVE = 32
#: In place of a step: the node was looked at, and put back to wait its turn.
_PUT_BACK = None


def find_shortest(packed: Packed, width: int = 0) -> list[int] | None:
    """The steps of a shortest line, where the goal can be met.

    With a `width`, only so many positions with each number of cards in the pyramid are followed in each lap.
    That is quick, but the line may not be the shortest, and there may be none.
    """
    with gc_paused():
        return _Search(packed, width).run()


class _Search:
    """A node is a shape, a waste, a stock, a shortage, a lap and the moves made, then a step and a parent."""

    def __init__(self, packed: Packed, width: int) -> None:
        self.packed, self.width = packed, width
        self.frontier, self.steps, self.bounds = Frontier(), Steps(packed), Bounds(packed)
        self.buried = burial(packed)
        # Half cover uncovers a card in too many ways, and a search with a width follows too few to gain.
        self.may_dig = not width and packed.rules.cover != "half"
        #: Many nodes differ only deep in the waste, and so share their steps.
        self.onward: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
        start = packed.shape, packed.waste, packed.stock, packed.shortage
        if width or not packed.redeals or LastPass(packed).line_from(*start) is not None:
            self.frontier[0].append((*start, _FINAL, 0, 0, None))
        if packed.redeals:
            self.frontier[self.priority(packed.shape, packed.stock, 0)].append((*start, 0, 0, 0, None))

    def run(self) -> list[int] | None:
        packed, offers, expand, width = self.packed, self.steps.offers, self.expand, self.width
        must_go, whole_deck, open_stock = packed.must_go, packed.whole_deck, packed.open_stock
        order = Orders([0 if self.steps.hidden_kings >> at & 1 else r for at, r in enumerate(packed.talon)])
        best: dict[int, tuple[int, int]] = {}
        followed: Counter[int] = Counter()
        for node in self.frontier.best_first():
            with_kings, waste, stock, shortage, lap, cost, step, _ = node
            shape, _, _, wanted, _ = offers[with_kings]
            if shape != with_kings:
                cost += (shape ^ with_kings).bit_count()
            if not shape & must_go:
                if packed.over_by(shape, waste | stock, shortage) <= 0:
                    return self.steps.one_by_one(steps_to(node))
                if not (shape or whole_deck):
                    continue
            if step is not _PUT_BACK:
                if not step and lap & _FINAL and 0 < lap >> 1 < packed.redeals:
                    not_final = shape, 0, stock, shortage, lap ^ _FINAL, cost, 0, node
                    self.frontier[cost * _MOVE + self.priority(shape, stock, 0)].append(not_final)
                # Have the same cards come so early and so cheaply that drawing leads here for no more?
                key = (order[waste | stock] | shape) << 5 | lap | shortage >> LOST << LOST
                turned = waste.bit_count()
                if (known := best.get(key)) and known[0] <= turned and known[1] <= cost - turned:
                    continue
                best[key] = turned, cost - turned
                if whole_deck and not packed.talon_pairs_off(shape, waste | stock, shortage):
                    continue
                if (lap & _FINAL or not open_stock) and self.put_back(node, shape, cost):
                    continue
            if width:
                followed[size := shape.bit_count() << 5 | lap] += 1
                if followed[size] > width:
                    continue
            expand(node, shape, wanted, cost)
        return None

    def put_back(self, node: Node, shape: int, cost: int) -> bool:
        """Look at what the waste has buried, and put the node back if it is worse than it seemed."""
        _, waste, stock, shortage, lap, _, step, parent = node
        frontier, bounds = self.frontier, self.bounds
        buried = self.buried(shape, self.steps.offers[shape].counts, waste, stock)
        if not lap & _FINAL:
            priority = frontier.lowest + bounds.draws(shape, shortage, buried) * _MOVE
        elif buried:
            shortage += self.packed.write_off(buried)
            if self.packed.in_reach[shortage][shape]:
                priority = (cost + bounds.moves(shape, stock, shortage)) * _MOVE
                frontier[priority].append((shape, waste ^ buried, stock, shortage, lap, cost, step, parent))
            return True
        else:
            priority = (cost + bounds.moves(shape, stock, shortage)) * _MOVE
        if worse := priority > frontier.lowest:
            frontier[priority].append((shape, waste, stock, shortage, lap, cost, _PUT_BACK, node))
        return worse

    def expand(self, node: Node, shape: int, wanted: int, cost: int) -> None:
        _, waste, stock, shortage, lap, _, _, _ = node
        packed, frontier, steps = self.packed, self.frontier, self.steps
        stuck, talon, in_reach = steps.stuck_at_start and not cost, waste | stock, packed.in_reach
        if digging := not lap & _FINAL and self.may_dig:
            wanted = steps.digs[shape].wanted
        key = shape, steps.top_to_try(waste, stock, wanted, stuck), stock, lap, stuck
        if (onward := self.onward.get(key)) is None:
            onward = self.onward[key] = self.list_steps(*key, digging)
        packed.budget.spend(len(onward) + 1)
        paid = cost * _MOVE
        for rise, left, kept, after, change, moves, step in onward:
            if in_reach[short := shortage + change][left]:
                frontier[paid + rise].append(
                    (left, talon & kept, after, short, lap, cost + moves, step, node)
                )
        if talon and not (lap & _FINAL or stuck or stock & steps.stops[lap >> 1]):
            # With no limit, only the stops tell the passes apart.
            lap = lap + 2 if packed.rules.passes else min(lap + 2, 4)
            cost += stock.bit_count() + 1
            priority = (cost + self.bounds.moves(shape, talon, shortage)) * _MOVE
            frontier[priority].append((shape, 0, talon, shortage, lap | _FINAL, cost, 0, node))

    def list_steps(
        self, shape: int, top: int, stock: int, lap: int, stuck: bool, digging: bool
    ) -> list[tuple[int, ...]]:
        listed: list[tuple[int, ...]] = []
        for step, after, change, moves in self.steps.all_from(shape, top, stock, lap >> 1, stuck, digging):
            left, kept = shape & ~step, ~(step >> SLOTS | after)
            listed.append(
                (moves * _MOVE + self.priority(left, after, lap), left, kept, after, change, moves, step)
            )
        return listed

    def priority(self, shape: int, stock: int, lap: int) -> int:
        """Of equal bounds, final passes go first; then the least drawn, which may outdo the others."""
        bound = self.bounds.removals[(stock & -stock) << SLOTS | shape if self.packed.open_stock else shape]
        if lap & _FINAL:
            return bound * _MOVE
        left = stock.bit_count()
        return (bound + left + 1) * _MOVE + STOCK_SIZE - left
