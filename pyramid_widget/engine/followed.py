"""The position of a game on another table.

It holds 52 real cards, so that the rules and the coach need know nothing of it. Stand-ins fill the end of the
stock, and a card that was given by its rank has an invented suit. Naming a card deals these afresh.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from ..language import _, all_of, ngettext
from .cards import DECK, KING, Card, Typed, rank_label, rank_name
from .duplicates import check_no_duplicates
from .errors import PyramidError
from .layout import COLUMN, ROW, SLOTS
from .moves import REDEAL, Move
from .notation.cards import give_suits
from .notation.positions import read_pile
from .position import Position, Status
from .rules import Rules

#: What each card is to become: the card as it was named, or None for one that is no longer known.
Names = Mapping[Card, Typed | None]
_LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")


class FollowedPosition(Position):
    """A position whose `unknown` cards are stand-ins, and whose `suitless` cards have invented suits."""

    # After the first pass a stock has been seen, but not by one who joined later: `_hidden` counts those.
    __slots__ = ("_hidden", "suitless", "unknown")
    _hidden: int

    @classmethod
    def of(
        cls, position: Position, unknown: Iterable[Card], suitless: Iterable[Card], hidden: int | None = None
    ) -> Self:
        new = cls.__new__(cls)
        for name in Position.__slots__:
            setattr(new, name, getattr(position, name))
        new.unknown, new.suitless = tuple(unknown), frozenset(suitless)
        face_down = len(position.stock) - position.rules.open_stock
        hidden = len(new.unknown) if hidden is None else hidden
        new._hidden = max(0, min(hidden, face_down)) if position.pass_number > 1 else 0
        return new

    @classmethod
    def seen(
        cls,
        parts: Sequence[Sequence[Typed | None]],
        gone_text: str | Iterable[str],
        rules: Rules,
        pass_number: int,
        removed: bool | None,
    ) -> Self:
        """From the slots, the stock's first cards and each pile, as typed. The other cards end the stock."""
        gone = _cards_named(gone_text, "the cards that have gone")
        if removed is None:  # the kinder guess, where a pass without a removal ends the game
            removed = bool(gone)
        typed = [*(place for part in parts for place in part), *gone]
        check_no_duplicates(typed)
        gaps = SLOTS - sum(map(bool, parts[0]))
        if faults := _faults_of_gone([card.rank for card in gone], gaps, rules):
            raise PyramidError(" ".join(faults))
        cards = give_suits(typed)
        left = iter(cards)
        slots, *others = ([next(left) for _place in part] for part in parts)
        stock, *piles = (list(filter(None, part)) for part in others)
        rest = sorted(set(DECK).difference(cards))
        if rest and not rules.cards_a_draw:
            raise PyramidError(
                ngettext(
                    "Every card is face up in this game, and {count} is missing from the piles: {ranks}.",
                    "Every card is face up in this game, and {count} are missing from the piles: {ranks}.",
                    len(rest),
                    ranks=" ".join(rank_label(card.rank) for card in rest),
                )
            )
        if rest and rules.open_stock and not stock:
            raise PyramidError(_("The stock's top card is face up under these rules. Give it as the stock."))
        suitless = (
            card for card, given in zip(cards, typed, strict=True) if card and given and not given.suit
        )
        return cls.of(Position(slots, stock + rest, piles, rules, pass_number, removed), rest, suitless)

    @property
    def unseen(self) -> tuple[Card, ...]:
        return self.stock[-self._hidden :] if self._hidden else super().unseen

    def after(self, move: Move | str) -> Self:
        hidden = 0 if move == REDEAL else self._hidden
        return self.of(super().after(move), self.unknown, self.suitless, hidden)

    def under(self, rules: Rules | str) -> Self:
        return self.of(super().under(rules), self.unknown, self.suitless).checked()

    def with_unseen(self, order: Sequence[Card]) -> Position:
        """A guess, and so a position with nothing unknown."""
        guess = super().with_unseen(order)
        return self.of(guess, (), (), self._hidden) if self._hidden else guess

    def as_seen(self) -> Position:
        return self.with_unseen(sorted(self.unseen))

    def checked(self) -> Self:
        """Itself, if its stand-ins are the face-down end of its stock."""
        if self.unknown and self.unseen[-len(self.unknown) :] != self.unknown:
            raise PyramidError("The cards that are not known must be the face-down end of the stock.")
        return self

    def turned_by(self, move: Move) -> tuple[Card, ...]:
        """The cards that a legal move turns face up, in order."""
        top, after = self.rules.open_stock, self.after(move)
        if move is REDEAL:
            return after.stock[:top]
        return tuple(card for card in self.stock[top:] if card not in after.stock[top:])

    def told(self, card: Card) -> Typed | None:
        """A card as it was named; None for a stand-in."""
        return None if card in self.unknown else Typed(card.rank, "" if card in self.suitless else card.suit)

    def named(self, names: Names, *, or_forget: Sequence[Card] = ()) -> Self:
        """The position with these cards named. If they have no room, the cards `or_forget` give way."""
        if or_forget:
            try:
                return self.named(names)
            except PyramidError:
                names = {**dict.fromkeys(or_forget), **names}
        told = {card: typed for card in DECK if (typed := names.get(card, self.told(card)))}
        self._check_room(names, told)
        new = {card: typed.card for card, typed in told.items() if typed.card}
        free = [card for card in DECK if card not in new.values()]
        # An invented suit stays where it can, so that most moves keep their notation.
        for card in sorted(
            told.keys() - new.keys(), key=lambda card: (card in names, card not in free, card)
        ):
            fitting = [other for other in free if other.rank == told[card].rank]
            new[card] = card if card in fitting else fitting[0]
            free.remove(new[card])
        unknown = [card for card in self.stock if card not in told]
        new.update(zip(unknown, sorted(free), strict=True))
        position = Position(
            [card and new[card] for card in self.pyramid],
            [new[card] for card in self.stock],
            [[new[card] for card in pile] for pile in self.piles],
            self.rules,
            self.pass_number,
            self.removed_this_pass,
        )
        return self.of(position, sorted(free), (new[card] for card in told if not told[card].suit))

    def mended(self, cards: str, really: str) -> Self:
        old, new = _cards_named(cards, "the cards to mend"), _cards_named(really, "what they really are")
        if len(old) != len(new) or not old:
            raise PyramidError('Give a card for each that is to be mended: game.mend("8H", "9").')
        return self.named(dict(zip(map(self._card_meant, old), new, strict=True)))

    def _card_meant(self, typed: Typed) -> Card:
        fitting = [card for card in DECK if typed.fits(card) and card not in self.unknown]
        if not fitting:
            raise PyramidError(f"No {typed.label} has been named, so there is none to mend.")
        if len(fitting) > 1:
            raise PyramidError(f"{typed.label} fits several cards. Give one of: {self.key_to(fitting)}.")
        return fitting[0]

    def place_of(self, card: Card) -> str:
        """Where a card lies, as a list gives it."""
        if card in self.pyramid:
            slot = self.pyramid.index(card)
            return _("row {row} card {card}", row=ROW[slot] + 1, card=COLUMN[slot] + 1)
        if card in self.unknown:
            return _("the stock")
        if card in self.stock:
            return _("stock card {card}", card=self.stock.index(card) + 1)
        return _("the waste") if card in self.waste else _("the cards that have gone")

    def key_to(self, cards: Iterable[Card]) -> str:
        """Where these cards lie, since no picture shows an invented suit."""
        return "; ".join(f"{card} ({self.place_of(card)})" for card in cards)

    def _check_room(self, names: Names, told: dict[Card, Typed]) -> None:
        for card, typed in names.items():
            if not typed:
                continue
            others = {other: given for other, given in told.items() if other != card}
            if same := [other for other, given in others.items() if typed.suit and given == typed]:
                seen = _(
                    "{card} has been seen already: {place}.", card=typed.label, place=self.place_of(same[0])
                )
            elif len(same := [other for other, given in others.items() if given.rank == typed.rank]) > 3:
                places = all_of(dict.fromkeys(map(self.place_of, same)))
                seen = _(
                    "All four {rank}s have been seen: {places}.", rank=rank_name(typed.rank), places=places
                )
            else:
                continue
            raise PyramidError(seen + " " + _("If one was a slip, mend it first."))

    def _key(self) -> tuple[object, ...]:
        return (
            (*super()._key(), self.unknown, self._hidden) if self.unknown or self._hidden else super()._key()
        )

    def __str__(self) -> str:
        return without_suits(super().__str__(), self)


def moved_to(new: Position, old: Position, move: Move) -> str:
    """The move of the cards that lie in one position where this move's cards lie in another."""
    parts = zip(*((p.pyramid, p.stock, *p.piles) for p in (old, new)), strict=False)
    same = {card: other for part in parts for card, other in zip(*part, strict=False)}
    return "+".join(same.get(card) or "?" for card in move.cards) or move


def names_for(position: FollowedPosition, move: Move, turns_up: object, *, again: bool) -> Names:
    """What a legal move's `turns_up` says of the cards. If it is played `again`, a new name mends the old."""
    typed = [] if turns_up is None else _cards_named(turns_up, "turns_up")
    turned = position.turned_by(move)
    new = [card for card in turned if card in position.unknown]
    if not typed and (not new or position.after(move).status is Status.WON):
        return {}
    if len(typed) not in (len(new), len(turned)) or not typed:
        if not turned:
            raise PyramidError(f"{move} turns up no card. Leave turns_up out.")
        count = len(new or turned)
        what = f"{count} cards. Name them in order" if count > 1 else "a card. Name it"
        example = " ".join(["7H", "Q", "2"][:count])
        raise PyramidError(f'{move} turns up {what}: game.play("{move}", turns_up="{example}").')
    names = {}
    for card, name in zip(turned[-len(typed) :], typed, strict=True):
        told = position.told(card)
        fits = told and told.rank == name.rank and (told.suit == name.suit or "" in (told.suit, name.suit))
        if told and not fits and not (again and card in position.unseen):
            raise PyramidError(
                f"That card was given as {told.label}, so it cannot be {name.label}. "
                f'If that was a slip, use game.mend("{card}", "{name.card or name.label}").'
            )
        if not fits or name.suit:
            names[card] = name
    return names


def _cards_named(text: Any, where: str) -> list[Typed]:
    """Cards or ranks, with no gaps. A number is a rank."""
    return list(filter(None, read_pile(str(text) if type(text) is int else text, where)))


def without_suits(text: str, position: Position | None) -> str:
    """Words about a position, with no invented suit. Every language writes a card's label alike."""
    if not (position and position.suitless):
        return text
    invented = invented_suits(position)
    return _LABEL.sub(lambda found: found[0][:-1] if Card(found[0]) in invented else found[0], text)


def with_places(text: str, position: Position | None) -> str:
    """Where a sentence names two cards that only an invented suit would tell apart, each gets its place."""
    if not (isinstance(position, FollowedPosition) and position.suitless):
        return text

    def placed(sentence: re.Match[str]) -> str:
        cards, words = (
            invented_suits(position).intersection(map(Card, _LABEL.findall(sentence[0]))),
            sentence[0],
        )
        ranks = Counter(card.rank for card in cards)
        for card in cards:
            if ranks[card.rank] > 1:
                words = words.replace(card.label, f"{card.label} ({position.place_of(card)})", 1)
        return words

    return re.sub(r"[^.]+", placed, text)


def invented_suits(position: Position) -> frozenset[Card]:
    """The cards to show without a suit. Where one of a rank has none, nor has any that is still to come."""
    ranks = {card.rank for card in position.suitless}
    return position.suitless.union(card for card in position.unknown if card.rank in ranks)


def is_partial(position: Position) -> bool:
    """Does it have too few cards to be what is left of a real game?"""
    gone = [card.rank for card in set(DECK).difference(position.cards)]
    return bool(_faults_of_gone(gone, SLOTS - position.cards_left, position.rules))


def _faults_of_gone(ranks: Sequence[int], gaps: int, rules: Rules) -> list[str]:
    """Why no game could have removed just these cards, and left so many gaps in its pyramid."""
    count, faults = Counter(ranks), []
    if (missing := gaps - len(ranks)) > 0:
        faults.append(
            ngettext(
                "At least {count} card is missing from those that have gone.",
                "At least {count} cards are missing from those that have gone.",
                missing,
            )
        )
    for rank in range(1, KING):
        if (more := count[rank] - count[KING - rank]) > 0:
            faults.append(
                ngettext(
                    "One more {rank} than {partner}s has gone.",
                    "{count} more {rank}s than {partner}s have gone.",
                    more,
                    rank=rank_name(rank),
                    partner=rank_name(KING - rank),
                )
            )
    if not rules.tops_pair and len(ranks) - count[KING] > 2 * gaps:
        faults.append(
            _("More pairs have gone than the pyramid has gaps, but each pair takes a card from it.")
        )
    return faults
