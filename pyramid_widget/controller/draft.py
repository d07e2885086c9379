"""Cards that are being laid out, and the place where the next one goes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

from ..engine.cards import DECK, Typed, read_word, split_words
from ..engine.errors import PyramidError, quote
from ..engine.followed import FollowedPosition
from ..engine.game import Game
from ..engine.layout import COVERS, ROWS, SLOTS, STOCK_SIZE, rows
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _
from ..reading.cards import read_places
from .keypad import check_free

_Made = TypeVar("_Made")
#: The parts of a draft. The piles follow these, from the first.
PYRAMID, GONE, STOCK, WASTE = range(4)
_LABELS = re.compile(r"(?i)\b(pyramid|gone|stock|waste)\b *[:=\n]")


@dataclass
class Draft:
    """Only the pyramid has empty places. In any other part, the place after the last card adds one."""

    rules: Rules
    parts: list[list[Typed | None]] = field(default_factory=lambda: [[None] * SLOTS, [], []])
    pass_number: int = 1
    part: int = PYRAMID
    index: int = 0
    #: The place that was filled last: a suit that follows is its card's.
    last: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        self.set_rules(self.rules)

    @classmethod
    def of(cls, start: FollowedPosition) -> Self:
        """A followed game's start, with every card named since, and the last of those in hand."""
        gone = [card for card in DECK if card not in start.cards]
        stock = [card for card in start.stock if card not in start.unknown]
        parts = [
            [start.told(card) if card else None for card in part]
            for part in (start.pyramid, gone, stock, *start.piles)
        ]
        draft = cls(start.rules, parts, start.pass_number)
        draft.go(*((STOCK, len(stock) - 1) if stock else (PYRAMID, 0)))
        return draft

    @property
    def card(self) -> Typed | None:
        return self.at(self.part, self.index)

    def at(self, part: int, index: int) -> Typed | None:
        return next(iter(self.parts[part][index:]), None)

    def most(self, part: int) -> int:
        """How many places a part has."""
        if part >= WASTE and not self.rules.cards_a_draw:
            return STOCK_SIZE // self.rules.pile_count
        return {PYRAMID: SLOTS, GONE: len(DECK)}.get(part, STOCK_SIZE)

    def others(self, place: tuple[int, int] | None = None) -> list[Typed]:
        """Every card but the one at that place, or in hand."""
        place = place or (self.part, self.index)
        cards = ((card, (p, at)) for p, part in enumerate(self.parts) for at, card in enumerate(part))
        return [card for card, where in cards if card and where != place]

    def set_rules(self, rules: Rules) -> None:
        """The cards of a pile that these rules lack go on to the last that they have."""
        count = WASTE + rules.pile_count
        self.parts += [[] for _part in range(len(self.parts), count)]
        self.parts[count - 1 :] = [[card for part in self.parts[count - 1 :] for card in part]]
        if not rules.cards_a_draw and not any(
            self.parts[WASTE:]
        ):  # a pasted deal's stock is dealt round the piles
            stock, self.parts[STOCK] = self.parts[STOCK], []
            self.parts[WASTE:] = [stock[pile :: rules.pile_count] for pile in range(rules.pile_count)]
        self.rules, self.pass_number = rules, min(self.pass_number, rules.passes or self.pass_number)
        self.go(min(self.part, count - 1), self.index)

    def go(self, part: int, index: int) -> None:
        self.part, self.index, self.last = part, max(0, min(index, len(self.parts[part]))), None

    def put(self, card: Typed | None) -> None:
        """Fill the place in hand and move on. None leaves a gap in the pyramid, and ends any other part."""
        part, index, cards = self.part, self.index, self.parts[self.part]
        if index >= self.most(part) and (card or part == PYRAMID):
            raise PyramidError(_("There is no room for more here. To change a card, pick it first."))
        if card:
            check_free(card, self.others())
        if card or part == PYRAMID:
            cards[index : index + 1] = [card]
        self.go(part, index + 1)
        if (self.index == self.most(part) or not (card or part == PYRAMID)) and not self.go_on():
            self.go(PYRAMID, SLOTS)
        self.last = (part, index) if card else None

    def give_suit(self, suit: str) -> None:
        """To the card just entered, or else the one in hand. The same suit again takes it away."""
        part, index = self.last or (self.part, self.index)
        if not (old := self.at(part, index)):
            raise PyramidError(_("Give the rank first, and then the suit."))
        card = Typed(old.rank, "" if old.suit == suit else suit)
        check_free(card, self.others((part, index)))
        self.parts[part][index] = card

    def erase(self) -> None:
        """The card just entered, or else the one in hand, or else the one before it."""
        self.go(*(self.last or (self.part, self.index - (not self.card))))
        self.parts[self.part][self.index : self.index + 1] = [None] if self.part == PYRAMID else []

    def paste(self, text: str) -> None:
        """A whole deal, parts under their names, the pyramid's rows, or cards from the place in hand."""
        from ..reading.deal_text import read_deal  # the board starts faster without it

        try:
            deal: list[Typed | None] = [*read_deal(text)]
        except PyramidError:
            first, *labelled = _LABELS.split(text[:2000])
            self._paste_part(first, self.part, self.index)
            for name, cards in zip(labelled[::2], labelled[1::2], strict=True):
                self._paste_part(cards, ["pyramid", "gone", "stock", "waste"].index(name.lower()), 0)
        else:
            self.parts, self.pass_number = [deal[:SLOTS], [], deal[SLOTS:]], 1
            self.set_rules(self.rules)
            self.go(PYRAMID, SLOTS)

    def followed(self) -> Game:
        return self._made(Game.follow, gone=_text(self.parts[GONE]))

    def position(self) -> Position:
        """Just these cards, as for a lesson."""
        return self._made(Position.setup)

    def go_on(self) -> bool:
        """To the next part that a real game still needs, if there is one."""
        parts, rules, gaps = self.parts, self.rules, None in self.parts[PYRAMID]
        order = [PYRAMID, STOCK, *range(WASTE, len(parts)), GONE]
        needed = {STOCK: rules.open_stock, GONE: gaps}
        for part in order[order.index(self.part) + 1 :]:
            if needed.get(part, (gaps and not parts[GONE]) or not rules.cards_a_draw) and not parts[part]:
                self.go(part, 0)
                return True
        return False

    def check_pyramid(self) -> None:
        """A place that cannot be empty is taken in hand."""
        slots = self.parts[PYRAMID]
        for slot, card in enumerate(slots):
            covers = sum(bool(slots[cover]) for cover in COVERS[slot])
            if not card and (covers > (self.rules.cover == "half") or not any(slots)):
                self.go(PYRAMID, slot)
                raise PyramidError(_("This place cannot be empty. Give its card."))

    def _made(self, make: Callable[..., _Made], **more: str) -> _Made:
        self.check_pyramid()
        if sum(map(len, self.parts[STOCK:])) > STOCK_SIZE:
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))
        pyramid, waste = map(_text, rows(self.parts[PYRAMID])), " / ".join(map(_text, self.parts[WASTE:]))
        stock = _text(self.parts[STOCK])
        return make(list(pyramid), stock, waste, rules=self.rules, pass_number=self.pass_number, **more)

    def _paste_part(self, text: str, part: int, index: int) -> None:
        if bad := [word for word in split_words(re.sub(r"[-._·–—/]", " ", text)) if not read_word(word)]:
            raise PyramidError(_("{text} is not a card. Write cards like 7S, 10♥ or Q.", text=quote(bad[0])))
        lines = [line for line in re.split(r"[\n/]", text) if line.strip()]
        sizes = [len(read_places(line, "the text")) for line in lines]
        if part == PYRAMID and len(lines) > 1 and sorted(sizes) == list(range(1, len(lines) + 1)[:ROWS]):
            if sizes not in (sorted(sizes), sorted(sizes, reverse=True)):
                raise PyramidError(_("Those rows are out of order. Start at the top of the pyramid."))
            lines, index = [lines[sizes.index(size)] for size in sorted(sizes)], 0
        elif part == PYRAMID and len(lines) > 1:
            raise PyramidError(_("Each row needs one more place than the last. Write a dot for a gap."))
        if lines and not index:
            self.parts[part] = [None] * SLOTS if part == PYRAMID else []
        for at, line in enumerate(lines):
            if not at or (part >= WASTE and self.rules.pile_count > 1):
                self.go(min(part + at, len(self.parts) - 1), 0 if at else index)
            for card in read_places(line, "the text"):
                if card or part == PYRAMID:
                    self.put(card)


def _text(cards: Sequence[Typed | None]) -> str:
    return " ".join(card.label if card else "." for card in cards) or "."
