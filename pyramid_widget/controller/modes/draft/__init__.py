"""Cards that are being laid out, and the place where the next one goes."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from ....engine.cards import DECK, Typed
from ....engine.errors import PyramidError
from ....engine.followed import FollowedPosition
from ....engine.followed.joining import followed_start
from ....engine.layout import COVERS, COVERS_ALLOWED, SLOTS, STOCK_SIZE
from ....engine.notation.positions import SeenTable, TypedTable
from ....engine.position import Position
from ....engine.rules import Rules
from ....language import _
from ...panels.keypad import check_not_entered

#: The parts of a draft, as indexes of `Draft.parts`. With several piles, the others follow the waste.
PYRAMID, GONE, STOCK, WASTE = range(4)
#: The highest pass that can be chosen, under rules with no limit.
_MOST_PASSES = 9

#: A part, and an index in it.
Place = tuple[int, int]


class Question(StrEnum):
    """What may be asked after the pyramid, in the order asked. Stored drafts hold these names."""

    STOCK_TOP = auto()
    WASTE = auto()
    STOCK_COUNT = auto()
    GONE = auto()
    WHOLE_STOCK = auto()
    PASS = auto()
    REMOVAL = auto()


@dataclass
class Draft:
    """A table that is being typed in. One place is selected, and the next card goes there.

    An empty place is a gap in the pyramid, and in the waste a card that has not been seen. Outside the
    pyramid, the place after the last card adds one.
    """

    rules: Rules
    parts: list[list[Typed | None]] = field(default_factory=lambda: [[None] * SLOTS, [], []])
    pass_number: int = 1
    #: None leaves it to be worked out from the cards that have gone.
    removed_this_pass: bool | None = None
    stock_count: int | None = None
    #: Whether the player has said that they cannot see under the waste's top, or the cards that have gone.
    waste_is_hidden: bool = False
    gone_is_hidden: bool = False
    #: What is being asked, and what need not be asked again.
    question: Question | None = None
    answered: set[Question] = field(default_factory=set)
    #: The selected place.
    part: int = PYRAMID
    index: int = 0
    #: The place that has just been filled, if one has. A suit that follows is for its card.
    just_filled: Place | None = None
    #: The place whose card is to be swapped with the next that is picked.
    to_swap: Place | None = None

    def __post_init__(self) -> None:
        self.set_rules(self.rules)

    @classmethod
    def of(cls, start: FollowedPosition) -> Self:
        """Return a followed game's start, with every card that was named since, and the last one selected."""
        gone = [card for card in DECK if card not in start.cards]
        stock = [card for card in start.stock if card not in start.unknown]
        parts = []
        for cards in (start.pyramid, gone, stock, *start.piles):
            parts.append([start.told(card) if card else None for card in cards])
        draft = cls(start.rules, parts, start.pass_number, start.removed_this_pass, answered=set(Question))
        if draft.is_under_way:
            draft.stock_count = len(start.stock)
        if stock:
            draft.select(STOCK, len(stock) - 1)
        return draft

    @property
    def is_empty(self) -> bool:
        return not any(card for part in self.parts for card in part)

    @property
    def is_under_way(self) -> bool:
        """Whether anything shows that a move has been made."""
        has_moved_cards = not all(self.parts[PYRAMID]) or self.parts[GONE] or any(self.parts[WASTE:])
        has_drawn = self.waste_is_hidden or self.stock_count not in (None, STOCK_SIZE)
        return bool(has_moved_cards) or has_drawn or self.pass_number > 1

    @property
    def last_pass(self) -> int:
        """The highest pass that can be chosen."""
        return self.rules.passes or _MOST_PASSES

    @property
    def selected_card(self) -> Typed | None:
        return self.card_at(self.part, self.index)

    def card_at(self, part: int, index: int) -> Typed | None:
        """Return the card at a place, or None if the place is empty."""
        cards = self.parts[part]
        return cards[index] if index < len(cards) else None

    def capacity(self, part: int) -> int:
        """Return the most cards that a part can hold."""
        if part == PYRAMID:
            return SLOTS
        if part == GONE:
            return len(DECK)
        if part >= WASTE and not self.rules.cards_a_draw:
            return STOCK_SIZE // self.rules.pile_count
        return STOCK_SIZE

    def other_cards(self, place: Place | None = None) -> list[Typed]:
        """Return every card but the one at that place, or else at the selected place."""
        left_out = place or (self.part, self.index)
        others = []
        for part, cards in enumerate(self.parts):
            for index, card in enumerate(cards):
                if card and (part, index) != left_out:
                    others.append(card)
        return others

    # Editing.

    def set_rules(self, rules: Rules) -> None:
        """Change the rules. If they have fewer piles, the cards of the others go onto the last one."""
        part_count = WASTE + rules.pile_count
        while len(self.parts) < part_count:
            self.parts.append([])
        for extra_pile in self.parts[part_count:]:
            self.parts[part_count - 1] += extra_pile
        del self.parts[part_count:]
        if not rules.cards_a_draw and not any(self.parts[WASTE:]):
            # These rules have no stock, so that of a pasted deal is dealt round the piles.
            stock = self.parts[STOCK]
            self.parts[STOCK] = []
            self.parts[WASTE:] = [stock[pile :: rules.pile_count] for pile in range(rules.pile_count)]
        if rules.pile_count > 1:
            self.waste_is_hidden = False
        self.rules = rules
        if rules.passes:
            self.pass_number = min(self.pass_number, rules.passes)
        self.select(min(self.part, part_count - 1), self.index)

    def select(self, part: int, index: int) -> None:
        """Select a place, or the nearest one that the part has."""
        self.part = part
        self.index = max(0, min(index, len(self.parts[part])))
        self.just_filled = None
        self.question = None

    def put(self, card: Typed | None) -> None:
        """Put a card in the selected place, or a gap in the pyramid, and select the next place."""
        if self.index >= self.capacity(self.part):
            raise PyramidError(_("There is no room for more here. To change a card, pick it first."))
        if card:
            check_not_entered(card, self.other_cards())
        self.parts[self.part][self.index : self.index + 1] = [card]
        self.just_filled = (self.part, self.index) if card else None
        self.to_swap = None
        self.index += 1

    def swap(self) -> None:
        """Mark the selected card or, if one is marked, swap the two. The same card twice is unmarked."""
        if self.to_swap is None:
            if not self.selected_card:
                raise PyramidError(_("Pick the first of the two cards."))
            self.to_swap = (self.part, self.index)
            return
        part, index = self.to_swap
        cards, others = self.parts[self.part], self.parts[part]
        if self.selected_card or (self.part == part == PYRAMID and self.index < SLOTS):
            cards[self.index], others[index] = others[index], cards[self.index]
        self.to_swap = None

    def toggle_suit(self, suit: str) -> None:
        """Give a suit to the card just entered, or else to the selected one. Given twice, it is removed."""
        part, index = self.just_filled or (self.part, self.index)
        old = self.card_at(part, index)
        if old is None:
            raise PyramidError(_("Give the rank first, and then the suit."))
        card = Typed(old.rank, "" if old.suit == suit else suit)
        check_not_entered(card, self.other_cards((part, index)))
        self.parts[part][index] = card

    def erase(self) -> None:
        """Erase the card just entered, or else the selected one, or else the one before that."""
        self.to_swap = None
        if self.question is Question.STOCK_COUNT and self.stock_count is not None:
            self.stock_count = None
            return
        if self.question and self.part == PYRAMID and not self.just_filled:
            return  # no card is being asked for
        if self.just_filled:
            self.select(*self.just_filled)
        elif not self.selected_card:
            self.select(self.part, self.index - 1)
        if self.part == PYRAMID:
            self.parts[PYRAMID][self.index] = None
        else:
            del self.parts[self.part][self.index : self.index + 1]

    # What it becomes.

    def misplaced_gap(self) -> int | None:
        """Return the first slot of the pyramid that is empty though its card cannot have gone."""
        slots = self.parts[PYRAMID]
        for slot, card in enumerate(slots):
            covers_left = sum(1 for cover in COVERS[slot] if slots[cover])
            could_have_gone = covers_left <= COVERS_ALLOWED[self.rules.cover] and any(slots)
            if card is None and not could_have_gone:
                return slot
        return None

    def followed_start(self) -> FollowedPosition:
        """Return the start of the game on another table that has these cards."""
        self._check_table()
        gone_is_left_out = self.gone_is_hidden or not self.rules.cards_a_draw
        seen = SeenTable(
            self.parts[PYRAMID],
            _cards(self.parts[STOCK]) or None,
            self.parts[WASTE:],
            _cards(self.parts[GONE]) or (None if gone_is_left_out else []),
            self.stock_count,
            self.pass_number,
            self.waste_is_hidden,
        )
        return followed_start(seen, self.rules, self.removed_this_pass)

    def position(self) -> Position:
        """Return a position with just these cards, as for a lesson."""
        self._check_table()
        piles = [_cards(pile) for pile in self.parts[WASTE:]]
        table = TypedTable(self.parts[PYRAMID], _cards(self.parts[STOCK]), piles).with_suits()
        return Position(table.slots, table.stock, table.piles, self.rules, self.pass_number)

    def _check_table(self) -> None:
        """Raise if the pyramid has a gap where it can have none, or if too many cards lie outside it."""
        if self.misplaced_gap() is not None:
            raise PyramidError(_("This place cannot be empty. Give its card."))
        in_stock = max(len(self.parts[STOCK]), self.stock_count or 0) if self.rules.cards_a_draw else 0
        if in_stock + sum(len(pile) for pile in self.parts[WASTE:]) > STOCK_SIZE:
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))


def _cards(places: list[Typed | None]) -> list[Typed]:
    return [card for card in places if card]
