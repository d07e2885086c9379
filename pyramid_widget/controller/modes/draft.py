"""Cards that are being laid out, and the place where the next one goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from ...engine.cards import DECK, Typed
from ...engine.errors import PyramidError
from ...engine.followed import FollowedPosition
from ...engine.game import Game
from ...engine.layout import COVERS, COVERS_ALLOWED, SLOTS, STOCK_SIZE, rows
from ...engine.position import Position
from ...engine.rules import Rules
from ...language import _
from ..panels.keypad import check_not_entered

#: The parts of a draft, as indexes of `Draft.parts`. With several piles, the others follow the waste.
PYRAMID, GONE, STOCK, WASTE = range(4)


@dataclass
class Draft:
    """A table that is being typed in. One place is selected, and the next card goes there.

    Only the pyramid has empty places. In any other part, the place after the last card adds one.
    """

    rules: Rules
    parts: list[list[Typed | None]] = field(default_factory=lambda: [[None] * SLOTS, [], []])
    pass_number: int = 1
    #: As `Game.follow` takes it. None leaves it to be worked out from the cards that have gone.
    removed_this_pass: bool | None = None
    #: The selected place.
    part: int = PYRAMID
    index: int = 0
    #: The place that has just been filled, if one has. A suit that follows is for its card.
    just_filled: tuple[int, int] | None = None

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
        draft = cls(start.rules, parts, start.pass_number)
        if gone and not start.removed_this_pass:
            draft.removed_this_pass = False
        if stock:
            draft.select(STOCK, len(stock) - 1)
        return draft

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

    def other_cards(self, place: tuple[int, int] | None = None) -> list[Typed]:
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
        self.rules = rules
        if rules.passes:
            self.pass_number = min(self.pass_number, rules.passes)
        self.select(min(self.part, part_count - 1), self.index)

    def select(self, part: int, index: int) -> None:
        """Select a place, or the nearest one that the part has."""
        self.part = part
        self.index = max(0, min(index, len(self.parts[part])))
        self.just_filled = None

    def put(self, card: Typed) -> None:
        """Put a card in the selected place, and select the next place."""
        place = (self.part, self.index)
        self._check_room()
        check_not_entered(card, self.other_cards())
        self._fill_and_move_on(card)
        self.just_filled = place

    def skip(self) -> None:
        """Leave a gap in the pyramid or, in any other part, go on to the next part."""
        if self.part == PYRAMID:
            self._check_room()
            self._fill_and_move_on(None)
        else:
            self._leave_part()

    def give_suit(self, suit: str) -> None:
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
        if self.just_filled:
            self.select(*self.just_filled)
        elif not self.selected_card:
            self.select(self.part, self.index - 1)
        if self.part == PYRAMID:
            self.parts[PYRAMID][self.index] = None
        else:
            del self.parts[self.part][self.index : self.index + 1]

    def select_next_needed_part(self) -> bool:
        """Select the next part that is empty though a real game needs it. Return whether there is one."""
        order = [PYRAMID, STOCK, *range(WASTE, len(self.parts)), GONE]
        for part in order[order.index(self.part) + 1 :]:
            if not self.parts[part] and self._is_needed(part):
                self.select(part, 0)
                return True
        return False

    def _is_needed(self, part: int) -> bool:
        has_begun = None in self.parts[PYRAMID]
        if part == STOCK:
            return self.rules.open_stock
        if part == GONE:
            return has_begun
        return not self.rules.cards_a_draw or (has_begun and not self.parts[GONE])

    def _check_room(self) -> None:
        if self.index >= self.capacity(self.part):
            raise PyramidError(_("There is no room for more here. To change a card, pick it first."))

    def _fill_and_move_on(self, card: Typed | None) -> None:
        self.parts[self.part][self.index : self.index + 1] = [card]
        self.select(self.part, self.index + 1)
        if self.index == self.capacity(self.part):
            self._leave_part()

    def _leave_part(self) -> None:
        """Select the next part that needs cards or, if there is none, get ready to start."""
        if not self.select_next_needed_part():
            self.select(PYRAMID, SLOTS)  # past the last place: ready to start

    # What it becomes.

    def check_pyramid(self) -> None:
        """Raise if the pyramid has a gap where it cannot have one, and select that place."""
        slots = self.parts[PYRAMID]
        for slot, card in enumerate(slots):
            covers_left = sum(1 for cover in COVERS[slot] if slots[cover])
            could_have_gone = covers_left <= COVERS_ALLOWED[self.rules.cover] and any(slots)
            if card is None and not could_have_gone:
                self.select(PYRAMID, slot)
                raise PyramidError(_("This place cannot be empty. Give its card."))

    def followed_game(self) -> Game:
        """Return the game on another table that these cards begin."""
        pyramid, stock, waste = self._checked_text()
        gone = _as_text(self.parts[GONE])
        return Game.follow(
            pyramid,
            stock,
            waste,
            gone=gone,
            rules=self.rules,
            pass_number=self.pass_number,
            removed_this_pass=self.removed_this_pass,
        )

    def position(self) -> Position:
        """Return a position with just these cards, as for a lesson."""
        pyramid, stock, waste = self._checked_text()
        return Position.setup(pyramid, stock, waste, rules=self.rules, pass_number=self.pass_number)

    def _checked_text(self) -> tuple[list[str], str, str]:
        """Return the pyramid's rows, the stock and the piles, as `Position.setup` takes them."""
        self.check_pyramid()
        if sum(len(cards) for cards in self.parts[STOCK:]) > STOCK_SIZE:
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))
        pyramid = [_as_text(row) for row in rows(self.parts[PYRAMID])]
        piles = " / ".join(_as_text(pile) for pile in self.parts[WASTE:])
        return pyramid, _as_text(self.parts[STOCK]), piles


def _as_text(cards: Sequence[Typed | None]) -> str:
    return " ".join(card.label if card else "." for card in cards) or "."
