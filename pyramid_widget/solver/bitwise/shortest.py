"""The search for a line that meets a goal in the fewest moves, with one card a draw. It is A* over steps.

At the start and at each redeal the search splits in two: either this pass is the final one, and buried cards
are written off, or it is not, and all of its stock is still to be drawn. Both bounds are far tighter than
one that must cover either case.
"""

from collections import Counter

from ...engine.layout import SLOTS, STOCK_SIZE
from ..search import Frontier, Node, gc_paused, steps_to
from .bounds import Bounds
from .counts import PRICE_MASK
from .last_pass import LastPass, buried_card_finder
from .packed import OrderNumbers, Packed
from .steps import Steps

#: A node's *phase* is `_REDEAL` for each redeal made so far, plus `_FINAL` if this pass is the final one.
_FINAL = 1
_REDEAL = 2
#: A key keeps this many low bits for the phase.
_PHASE_BITS = 5
#: A priority is this much for each move that a line through the node must have, plus a tie-break.
_PER_MOVE = 32
#: In place of a step: the node was looked at, and put back with a later priority.
_PUT_BACK = None


@gc_paused()
def find_shortest_steps(packed: Packed, width: int = 0) -> list[int] | None:
    """Return the steps of a shortest line, for a goal that is known to be within reach.

    With a `width`, only so many positions with each number of cards in the pyramid are followed in each
    phase. That is quick, but the line may not be the shortest, and the answer may be None.
    """
    return _Search(packed, width).run()


class _Search:
    """An A* search for a shortest line.

    A node is a shape, a waste, a stock, a shortage, a phase, the moves made, a step and a parent.
    """

    def __init__(self, packed: Packed, width: int) -> None:
        self.packed = packed
        self.width = width
        self.frontier = Frontier()
        self.steps = Steps(packed)
        self.bounds = Bounds(packed)
        self.buried_cards = buried_card_finder(packed)
        # Half cover uncovers a card in too many ways, and a search with a width follows too few to gain.
        self.may_dig = not width and packed.rules.cover != "half"
        #: The results of `list_steps`. Many nodes differ only deep in the waste, and so share their steps.
        self.listed_steps: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
        start = packed.shape, packed.waste, packed.stock, packed.shortage
        if width or not packed.redeals or LastPass(packed).steps_from(*start) is not None:
            self.frontier[0].append((*start, _FINAL, 0, 0, None))
        if packed.redeals:
            self.frontier[self.estimate(packed.shape, packed.stock, 0)].append((*start, 0, 0, 0, None))

    def run(self) -> list[int] | None:
        """Return the steps of the first line that meets the goal, or None."""
        packed, offers, add_children, width = self.packed, self.steps.offers, self.add_children, self.width
        must_go, whole_deck, open_stock = packed.must_go, packed.whole_deck, packed.open_stock
        order_number = self.order_numbers()
        # By key, the size of the waste and the moves apart from those draws, of the best node so far.
        best: dict[int, tuple[int, int]] = {}
        followed: Counter[int] = Counter()
        for node in self.frontier.best_first():
            shape_with_kings, waste, stock, shortage, phase, made, step, _ = node
            shape, _, _, wanted, _ = offers[shape_with_kings]
            if shape != shape_with_kings:
                made += (shape ^ shape_with_kings).bit_count()
            if not shape & must_go:
                if packed.price_over_goal(shape, waste | stock, shortage) <= 0:
                    return self.steps.split_digs(steps_to(node))
                if not (shape or whole_deck):  # the game has ended short of the goal
                    continue
            if step is not _PUT_BACK:
                if not step and phase & _FINAL and 0 < phase // _REDEAL < packed.redeals:
                    # A redeal is queued as the final one. This is the case in which it is not.
                    not_final = shape, 0, stock, shortage, phase ^ _FINAL, made, 0, node
                    self.frontier[made * _PER_MOVE + self.estimate(shape, stock, 0)].append(not_final)
                # Skip it if the same cards came so early and so cheaply that drawing leads here for no more.
                key = (order_number[waste | stock] | shape) << _PHASE_BITS | phase | shortage & PRICE_MASK
                drawn = waste.bit_count()
                known = best.get(key)
                if known and known[0] <= drawn and known[1] <= made - drawn:
                    continue
                best[key] = drawn, made - drawn
                if whole_deck and not packed.talon_can_pair_off(waste | stock, shortage):
                    continue
                if (phase & _FINAL or not open_stock) and self.put_back_if_worse(node, shape, made):
                    continue
            if width:
                size = shape.bit_count() << _PHASE_BITS | phase
                followed[size] += 1
                if followed[size] > width:
                    continue
            add_children(node, shape, wanted, made)
        return None

    def order_numbers(self) -> OrderNumbers:
        """Return `OrderNumbers` in which a King buried at the start counts as a rank of its own."""
        ranks = list(self.packed.talon_ranks)
        for place in range(len(ranks)):
            if self.steps.buried_kings & (1 << place):
                ranks[place] = 0
        return OrderNumbers(ranks)

    def put_back_if_worse(self, node: Node, shape: int, made: int) -> bool:
        """Return True if a closer bound shows that the node is not to be followed now.

        It is then queued again at that bound. In the final pass its buried cards are written off first, and
        it is dropped if the goal needs them.
        """
        _, waste, stock, shortage, phase, _, step, parent = node
        frontier, bounds = self.frontier, self.bounds
        buried = self.buried_cards(shape, self.steps.offers[shape].counts, waste, stock)
        if not phase & _FINAL:
            priority = frontier.lowest + bounds.draws(shape, shortage, buried) * _PER_MOVE
        elif buried:
            shortage += self.packed.write_off(buried)
            if self.packed.in_reach[shortage][shape]:
                priority = (made + bounds.moves(shape, stock, shortage)) * _PER_MOVE
                frontier[priority].append((shape, waste ^ buried, stock, shortage, phase, made, step, parent))
            return True
        else:
            priority = (made + bounds.moves(shape, stock, shortage)) * _PER_MOVE
        if priority <= frontier.lowest:
            return False
        frontier[priority].append((shape, waste, stock, shortage, phase, made, _PUT_BACK, node))
        return True

    def add_children(self, node: Node, shape: int, wanted: int, made: int) -> None:
        """Queue the nodes that one step or a redeal leads to."""
        _, waste, stock, shortage, phase, _, _, _ = node
        packed, frontier, steps, in_reach = self.packed, self.frontier, self.steps, self.packed.in_reach
        must_remove = steps.must_remove_first and not made
        talon = waste | stock
        digging = self.may_dig and not phase & _FINAL
        if digging:
            wanted = steps.digs[shape].wanted
        key = shape, steps.playable_waste_top(waste, stock, wanted, must_remove), stock, phase, must_remove
        listed = self.listed_steps.get(key)
        if listed is None:
            listed = self.listed_steps[key] = self.list_steps(*key, digging)
        packed.budget.spend(len(listed) + 1)
        so_far = made * _PER_MOVE
        for still_to_come, next_shape, waste_mask, next_stock, change, moves, step in listed:
            next_shortage = shortage + change
            if in_reach[next_shortage][next_shape]:
                frontier[so_far + still_to_come].append(
                    (
                        next_shape,
                        talon & waste_mask,
                        next_stock,
                        next_shortage,
                        phase,
                        made + moves,
                        step,
                        node,
                    )
                )

        if phase & _FINAL or must_remove or not talon or stock & steps.kings_to_stop_at[phase // _REDEAL]:
            return
        phase += _REDEAL
        if not packed.rules.passes:  # only the Kings to stop at tell such passes apart
            phase = min(phase, 2 * _REDEAL)
        made += stock.bit_count() + 1
        priority = (made + self.bounds.moves(shape, talon, shortage)) * _PER_MOVE
        frontier[priority].append((shape, 0, talon, shortage, phase | _FINAL, made, 0, node))

    def list_steps(
        self, shape: int, waste_top: int, stock: int, phase: int, must_remove: bool, digging: bool
    ) -> list[tuple[int, ...]]:
        """Return a tuple for each step that is worth trying.

        It holds what the step adds to the priority, the next shape, the mask that picks the next waste out of
        the talon, the next stock, what the step adds to the shortage, its moves, and the step itself.
        """
        listed: list[tuple[int, ...]] = []
        steps = self.steps.all_from(shape, waste_top, stock, phase // _REDEAL, must_remove, digging)
        for step, next_stock, change, moves in steps:
            next_shape = shape & ~step
            waste_mask = ~(step >> SLOTS | next_stock)
            still_to_come = moves * _PER_MOVE + self.estimate(next_shape, next_stock, phase)
            listed.append((still_to_come, next_shape, waste_mask, next_stock, change, moves, step))
        return listed

    def estimate(self, shape: int, stock: int, phase: int) -> int:
        """Return a lower bound on the moves still to come, as a priority.

        Of equal bounds, final passes go first. Then come those with the fewest cards drawn, which may make
        the others needless.
        """
        if self.packed.open_stock:
            removals = self.bounds.removals[(stock & -stock) << SLOTS | shape]
        else:
            removals = self.bounds.removals[shape]
        if phase & _FINAL:
            return removals * _PER_MOVE
        in_stock = stock.bit_count()
        return (removals + in_stock + 1) * _PER_MOVE + STOCK_SIZE - in_stock
