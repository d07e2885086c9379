"""Small positions, and the truth about them from a plain search over the engine."""

import random
from collections import Counter, deque
from itertools import product

from hypothesis import strategies as st

from pyramid_widget import Game, Position, Rules
from pyramid_widget.engine.cards import DECK
from pyramid_widget.engine.layout import COVERS
from tests.helpers import any_rules


def _key(position):
    passes = position.rules.passes and position.pass_number
    return position.pyramid, position.piles, position.stock, passes, position.removed_this_pass


def fewest_moves(position):
    """The length of the shortest win, or None, by trying every legal move."""
    seen, queue = set(), deque([(position, 0)])
    while queue:
        position, length = queue.popleft()
        if position.status == "won":
            return length
        for after in map(position.after, position.legal_moves):
            if (key := _key(after)) not in seen:
                seen.add(key)
                queue.append((after, length + 1))
    return None


def wins(position, moves):
    game = Game(position)
    for move in moves:
        game.play(move)
    return game.status == "won"


def small_position(seed, rules, most_pairs=8):
    """Few ranks, so that cards compete for partners; mostly whole pairs, so that many can be won."""
    chance = random.Random(seed)
    if rules.draw == "spread" and not rules.passes:  # its passes go through a great many orders
        most_pairs = 3
    lows = chance.sample(range(1, 7), chance.randint(2, 4))
    pairs = [(DECK[4 * low - 4 + suit], DECK[48 - 4 * low + suit]) for low in lows for suit in range(4)]
    cards = [card for pair in chance.sample(pairs, chance.randint(3, most_pairs)) for card in pair]
    cards += DECK[48 : 48 + chance.randint(0, 4)]
    chance.shuffle(cards)
    if chance.random() < 0.2:
        cards.pop()
    slots = set(range(chance.choice([3, 6, 10, 10])))
    while len(slots) > len(cards) - 2 or (slots and chance.random() < 0.5):
        free = [slot for slot in slots if len(slots.intersection(COVERS[slot])) <= (rules.cover == "half")]
        slots.remove(chance.choice(free))
    pyramid = [cards.pop() if slot in slots else None for slot in range(10)]
    turned = chance.randint(0, len(cards))
    pass_number = chance.randint(max((rules.passes or 2) - 2, 1), rules.passes or 2)
    removed, stock, waste = chance.random() < 0.3, cards[turned:], cards[:turned]
    if not rules.cards_a_draw:
        stock, waste = [], cards
    piles = [[] for _ in range(rules.pile_count)]
    for card in waste:
        chance.choice([p for p in piles if rules.cards_a_draw or len(p) < 3][: len(waste) // 2 + 1]).append(
            card
        )
    return Position(pyramid, stock, piles, rules, pass_number, removed)


small_positions = st.builds(small_position, st.integers(0, 10**9), any_rules)

_PASSES = [(1, False), (2, False), (3, False), (None, False), (None, True)]
_COVERS, _GOALS = ("strict", "overlap", "half"), ("pyramid", "deck")
#: Every combination of settings with one card a draw, and then with the other ways of drawing.
ONE_CARD_RULES = [Rules(*passes, *rest) for passes, *rest in product(_PASSES, _COVERS, (False, True), _GOALS)]
FAMILY_RULES = list(
    dict.fromkeys(
        Rules(*passes, *rest)
        for passes, *rest in product(_PASSES, _COVERS, [False], _GOALS, ("three", "spread", "all"))
    )
)


class Achievements:
    """Every score and every count of a rank that a game can reach, by trying every legal move."""

    def __init__(self, game):
        #: From a rank (None for the score) and an amount, to the fewest moves.
        self._fewest = {}
        seen, queue = set(), deque([game])
        while queue:
            now = queue.popleft()
            removed = Counter(card.rank for move in now.moves for card in move.cards)
            for achieved in (None, now.score), *removed.items():
                self._fewest.setdefault(achieved, len(now.moves) - len(game.moves))
            for move in now.legal_moves:
                if (key := _key(now.position.after(move))) not in seen:
                    seen.add(key)
                    queue.append(now.copy())
                    queue[-1].play(move)

    def most(self, rank=None):
        return max((amount for kind, amount in self._fewest if kind == rank), default=0)

    def fewest_moves(self, challenge):
        needed = challenge.count or challenge.score
        lengths = [
            n for (kind, amount), n in self._fewest.items() if kind == challenge.rank and amount >= needed
        ]
        return min(lengths, default=None)
