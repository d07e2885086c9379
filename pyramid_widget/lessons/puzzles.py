"""Puzzles without end: small positions in which one move wins and the others lose.

People keep puzzle numbers, so a puzzle depends only on `Random.random` and on which moves win.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from ..engine.cards import DECK, KING, Card
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game
from ..engine.layout import COVERS, SLOTS, STOCK_SIZE
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from ..wording.grammar import told
from .chance import pick, reordered
from .expert import expert_game
from .lesson import Lesson
from .only_move import why_only
from .page import step_html
from .themes import THEMES, Theme

MAX_NUMBER = 2**53 - 1
_QUESTION = """**Only one move wins.** Find it.

This is the last pass. The stock's cards and the buried ones are all laid out."""


class _Size(NamedTuple):
    rows: int
    #: How many cards the pyramid has.
    fewest: int
    most: int
    #: How many of the six kinds of pair it uses: fewer kinds mean more choices.
    kinds: int
    #: The fewest legal moves to choose from.
    choices: int
    #: The most cards in the stock that are there only to get in the way.
    spares: int


_SIZES = {
    "easy": _Size(rows=4, fewest=4, most=7, kinds=2, choices=2, spares=1),
    "medium": _Size(rows=5, fewest=8, most=12, kinds=3, choices=2, spares=2),
    "hard": _Size(rows=6, fewest=13, most=18, kinds=3, choices=3, spares=3),
}
_EXPERT = "expert"
DIFFICULTIES = (*_SIZES, _EXPERT)


class Puzzle(Lesson):
    """A lesson made by `puzzle`: find the move, then win. Every card's place is known: there is no luck."""

    #: For an expert puzzle, the whole game that leads to `position`.
    history: Game | None = None

    def __init__(self, number: int, theme: str | None, difficulty: str) -> None:
        if difficulty == _EXPERT:
            theme, game = expert_game(number, theme)
            self.position, self.answer = game.positions[-2], game.moves[-1]
            self.history = Game(game.deal)
            self.history.replay(game.moves[:-1])
        else:
            theme = theme or list(THEMES)[(number - 1) % len(THEMES)]
            seed = (number * 64 + list(THEMES).index(theme)) * 8 + list(_SIZES).index(difficulty)
            self.position, self.answer = _search(Random(seed), THEMES[theme], _SIZES[difficulty])
        super().__init__(
            f"{difficulty.capitalize()} puzzle {number}", name=f"puzzle-{number}-{theme}-{difficulty}"
        )
        self.number, self.theme, self.difficulty = number, theme, difficulty
        rest = solve(self.position.after(self.answer), shortest=True).moves
        praise, faults = why_only(self.position, (self.answer, *rest), theme)
        win = f"{praise.headline}. Then play: {told(rest)}."
        #: Why the answer wins, and why each other move loses: a line for each.
        self.explanation = "\n".join([win, *(fault.reason for fault in faults.values())])
        self.setup(self.position)._add("ask", _QUESTION, [self.answer], right=praise.reason)
        self._add("ask", "Now clear the rest of the pyramid.", rest, right="Solved!")

    def _repr_html_(self) -> str:
        """Only the question, since the second step's picture would give the answer away."""
        return step_html(self.steps[0], self.title, self.explanation.splitlines())

    def __repr__(self) -> str:
        return f"<Puzzle {self.number}: {self.theme}, {self.difficulty}>"


def puzzle(number: int | None = None, theme: str | None = None, difficulty: str = "medium") -> Puzzle:
    """A puzzle to play with `Tutorial`. The same arguments always give the same one; no number gives any.

    `theme` is a tip's name; with none, the themes take turns. `difficulty` is "easy", "medium", "hard" or
    "expert".

    >>> found = puzzle(1, theme="scarce", difficulty="easy")
    >>> [move for move in found.position.legal_moves if solve(found.position.after(move))] == [found.answer]
    True
    """
    if number is None:
        number = 1 + int(Random().random() * 999_999)
    number = whole_number(number, "A puzzle's number", 1, MAX_NUMBER)
    theme = None if theme is None else _one_of(theme, THEMES, "theme")
    return Puzzle(number, theme, _one_of(difficulty, DIFFICULTIES, "difficulty"))


def _one_of(word: object, choices: Iterable[str], what: str) -> str:
    if isinstance(word, str) and (plain := "-".join(word.lower().replace("_", " ").split())) in choices:
        return plain
    raise PyramidError(f"{quote(word)} is not a puzzle's {what}. Choose {listed(choices, 'or')}.")


def _search(chance: Random, theme: Theme, size: _Size) -> tuple[Position, Move]:
    """Play invented wins until one passes a position where its move is the only one, and fits the theme."""
    while True:
        position, line = _invent(chance, theme, size)
        for good in line:
            if position.cards_left < size.fewest:
                break
            others = [move for move in position.legal_moves if move != good]
            fits = len(others) >= min(size.choices, theme.choices) - 1 and any(
                theme.fits(position, good, bad) for bad in others
            )
            if fits and not any(solve(position.after(bad)) for bad in others):
                return _last_pass(position.pyramid, position.stock, position.waste), good
            position = position.after(good)


def _invent(chance: Random, theme: Theme, size: _Size) -> tuple[Position, list[Move]]:
    """A position and a line that wins it. Each card is chosen at the moment that the line removes it."""
    left = set(range(size.rows * (size.rows + 1) // 2))

    def free_slots() -> list[int]:
        return reordered(chance, [slot for slot in sorted(left) if left.isdisjoint(COVERS[slot])])

    while len(left) > size.most:  # partly cleared, as in a real game
        left.remove(free_slots()[0])
    deck = _Deck(chance, size.kinds)
    #: The card at each place: a slot of the pyramid, or SLOTS and up for the stock.
    cards: dict[int, Card] = {}
    waste: list[int] = []
    spares: list[int] = []
    drawn, line, places = 0, list[Move](), list[int]()
    while left:
        free, roll = free_slots(), chance.random()
        if chance.random() < 0.7:  # a card just uncovered goes first, so that the order of moves matters
            free.sort(key=lambda slot: not any(cover in places for cover in COVERS[slot]))
        if roll < theme.kings and deck.has(KING):
            places = [waste.pop() if waste and chance.random() < 0.3 else free[0]]
        elif roll > 0.65 and len(free) > 1:
            places = free[:2]
        elif waste and (chance.random() < 0.7 or len(waste) > 3):
            places = [free[0], waste.pop()]
        else:
            # Some cards are never used. They shut in whatever a careless draw leaves under them.
            spare = not waste and len(spares) < size.spares and chance.random() < 0.5
            (spares if spare else waste).append(SLOTS + drawn)
            drawn += 1
            line.append(DRAW)
            continue
        removed = deck.take_pair() if len(places) == 2 else [deck.take(KING)]
        cards.update(zip(places, removed, strict=True))
        left.difference_update(places)
        line.append(Move.of(*removed))
    if drawn > STOCK_SIZE:
        return _invent(chance, theme, size)
    cards.update((place, deck.take_spare()) for place in spares + waste)
    stock = [cards[SLOTS + place] for place in range(drawn)]
    return _last_pass([cards.get(slot) for slot in range(SLOTS)], stock, ()), line


def _last_pass(pyramid: Sequence[Card | None], stock: Sequence[Card], waste: Sequence[Card]) -> Position:
    return Position(pyramid, stock, waste, "medium", pass_number=3)


class _Deck:
    """Hands out cards, mostly from a few kinds of pair, so that they compete for partners."""

    def __init__(self, chance: Random, kinds: int) -> None:
        self._chance, self._kinds = chance, kinds
        self._lows = reordered(chance, range(1, 7))
        self._left = {rank: list(DECK[4 * rank - 4 : 4 * rank]) for rank in range(1, KING + 1)}

    def has(self, rank: int) -> bool:
        return bool(self._left[rank])

    def take(self, rank: int) -> Card:
        return self._left[rank].pop(int(self._chance.random() * len(self._left[rank])))

    def take_pair(self) -> list[Card]:
        low = pick(self._chance, [low for low in self._lows if self.has(low)][: self._kinds])
        return reordered(self._chance, [self.take(low), self.take(KING - low)])

    def take_spare(self) -> Card:
        ranks = [rank for low in self._lows for rank in (low, KING - low) if self.has(rank)]
        return self.take(pick(self._chance, ranks[-4:]))
