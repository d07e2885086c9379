"""Naming the cards of a followed game as they turn up, and again after a slip."""

from collections.abc import Iterable, Mapping

from ...language import _, all_of
from ..cards import DECK, Card, Typed, by_code, rank_name
from ..checks.duplicates import find_duplicates
from ..errors import PyramidError
from ..layout import SLOTS
from ..moves import Move
from ..notation.cards import CardsText
from ..notation.positions import read_pile
from ..position import Position, Status
from . import FollowedPosition, buried_unknown
from .gone_cards import check_gone_cards, gone_ranks

#: What each card is to become: the card as it was named, or None for one that is no longer known.
Names = Mapping[Card, Typed | None]
Moves = tuple[Move, ...]


def start_with_cards_named(
    start: FollowedPosition, position: FollowedPosition, move: Move, turns_up: CardsText | None, undone: Moves
) -> FollowedPosition:
    """Return a game's start, with names for the cards that a legal move turns up in `position`.

    `undone` are the moves that redo would play. If no card gets a new name, the result is `start` itself.
    """
    names = _names_turned_up(position, move, turns_up, is_redo=undone[:1] == (move,))
    if not names:
        return start
    try:
        return with_names(start, names)
    except PyramidError:
        if not undone or buried_unknown(start):
            raise
        # The cards that were named after a slip, and taken back with it, may be out of step too.
        return with_names(start, dict.fromkeys(position.unseen) | dict(names))


def _names_turned_up(
    position: FollowedPosition, move: Move, turns_up: CardsText | None, *, is_redo: bool
) -> Names:
    """Return the new name that `turns_up` gives to each card that a legal move turns face up.

    Raise if a name is missing, or contradicts an earlier one. But if the move was taken back and is now
    played again, a new name replaces the one given before.
    """
    given = [] if turns_up is None else _read_names(turns_up, "turns_up")
    turned = position.turned_by(move)
    unknown = [card for card in turned if card in position.unknown]
    if not given and (not unknown or position.after(move).status is Status.WON):
        return {}
    if not turned:
        raise PyramidError(f"{move} turns up no card. Leave turns_up out.")
    if not given or len(given) not in (len(unknown), len(turned)):
        count = len(unknown or turned)
        what = f"{count} cards. Name them in order" if count > 1 else "a card. Name it"
        example = " ".join(["7H", "Q", "2"][:count])
        raise PyramidError(f'{move} turns up {what}: game.play("{move}", turns_up="{example}").')

    names = {}
    for card, name in zip(turned if len(given) == len(turned) else unknown, given, strict=True):
        earlier = position.told(card)
        if earlier is None:
            names[card] = name
        elif _could_be_the_same(earlier, name):
            if name.suit:
                names[card] = name
        elif is_redo and (card in position.unseen or card in position.waste):
            names[card] = name
        else:
            raise PyramidError(
                f"That card was given as {earlier.label}, so it cannot be {name.label}. "
                f'If that was a slip, use game.mend("{card}", "{name.card or name.label}").'
            )
    return names


def mended(start: FollowedPosition, cards: str, really: str) -> FollowedPosition:
    """Return a game's start with some cards replaced by what they really are."""
    old = _read_names(cards, "the cards to mend")
    new = _read_names(really, "what they really are")
    if len(old) != len(new) or not old:
        raise PyramidError('Give a card for each that is to be mended: game.mend("8H", "9").')
    names = {_card_meant(start, typed): name for typed, name in zip(old, new, strict=True)}
    position = with_names(start, names)
    if gone_ranks(position) != gone_ranks(start):
        check_gone_cards(gone_ranks(position), SLOTS - position.cards_left, position.rules)
    return position


def with_names(position: FollowedPosition, names: Names) -> FollowedPosition:
    """Return a position in which each card in `names` has become the card that it was named as.

    Invented suits and unknown cards change as needed, so that no card is there twice. A card that is named
    does not thereby count as seen: it is seen when a move turns it up.
    """
    known = {}
    for card in DECK:
        name = names.get(card, position.told(card))
        if name:
            known[card] = name
    _check_names_fit_one_deck(position, names, known)

    becomes = _choose_cards(known, names)
    unused = by_code(set(DECK).difference(becomes.values()))
    unknown_places = [card for card in position.waste + position.stock if card not in known]
    becomes.update(zip(unknown_places, unused, strict=True))
    renamed = Position(
        [becomes[card] if card else None for card in position.pyramid],
        [becomes[card] for card in position.stock],
        [[becomes[card] for card in pile] for pile in position.piles],
        position.rules,
        position.pass_number,
        position.removed_this_pass,
    )
    suitless = [becomes[card] for card, name in known.items() if not name.suit]
    unturned = [becomes[card] for card in position.unturned]
    return FollowedPosition.of(renamed, unused, suitless, len(position.unseen), unturned)


def with_unseen_as_before(start: FollowedPosition, before: FollowedPosition) -> FollowedPosition:
    """Return a corrected start in which no more cards count as seen than in the old one, `before`."""
    seen = len(before.stock) - len(before.unseen)
    hidden = max(len(start.stock) - seen, len(start.unknown) - len(buried_unknown(start)))
    unturned = start.unturned.union(start.waste[:-1][: len(before.unturned)])
    return FollowedPosition.of(start, start.unknown, start.suitless, hidden, unturned)


def at_the_same_places(move: Move, old: Position, new: Position) -> str:
    """Return the notation of the move whose cards lie in `new` where this move's cards lie in `old`."""
    if not move.cards:
        return move
    old_parts = (old.pyramid, old.stock, *old.piles)
    new_parts = (new.pyramid, new.stock, *new.piles)
    becomes: dict[Card | None, Card | None] = {}
    for old_part, new_part in zip(old_parts, new_parts, strict=False):
        becomes.update(zip(old_part, new_part, strict=False))
    return "+".join(becomes.get(card) or "?" for card in move.cards)


def _choose_cards(known: dict[Card, Typed], just_named: Names) -> dict[Card, Card]:
    """Return the real card that each known card becomes.

    An invented suit stays where it can, so that most moves keep their notation.
    """
    becomes = {card: name.card for card, name in known.items() if name.card}
    unused = [card for card in DECK if card not in becomes.values()]
    suitless = [card for card in known if card not in becomes]
    # Those that can stay as they are choose first.
    suitless.sort(key=lambda card: (card in just_named, card not in unused, str(card)))
    for card in suitless:
        fitting = [other for other in unused if other.rank == known[card].rank]
        becomes[card] = card if card in fitting else fitting[0]
        unused.remove(becomes[card])
    return becomes


def _check_names_fit_one_deck(position: FollowedPosition, names: Names, known: dict[Card, Typed]) -> None:
    """Raise if a newly named card has been seen already, or all four of its rank have. Say where."""
    cards = list(known)
    duplicates = find_duplicates(list(known.values()))
    for duplicate, indexes in duplicates.items():
        copies = [cards[index] for index in indexes]
        just_named = next(card for card in names if card in copies)
        places = [position.place_of(card) for card in copies if card != just_named]
        if duplicate.suit:
            seen = _("{card} has been seen already: {place}.", card=duplicate.label, place=places[0])
        else:
            seen = _(
                "All four {rank}s have been seen: {places}.",
                rank=rank_name(duplicate.rank),
                places=all_of(dict.fromkeys(places)),
            )
        raise PyramidError(seen + " " + _("If one was a slip, mend it first."))


def _card_meant(position: FollowedPosition, typed: Typed) -> Card:
    """Return the one named card that fits a typed card or rank."""
    fitting = [card for card in DECK if typed.fits(card) and card not in position.unknown]
    if not fitting:
        raise PyramidError(f"No {typed.label} has been named, so there is none to mend.")
    if len(fitting) > 1:
        choices = position.list_with_places(fitting)
        raise PyramidError(f"{typed.label} fits several cards. Give one of: {choices}.")
    return fitting[0]


def _could_be_the_same(one: Typed, other: Typed) -> bool:
    """Return whether two names agree in rank, and in suit if both have one."""
    return one.rank == other.rank and (one.suit == other.suit or not one.suit or not other.suit)


def _read_names(text: Iterable[str] | int, where: str) -> list[Typed]:
    """Return the cards or ranks in a text. A number is a rank."""
    return read_pile(str(text) if isinstance(text, int) else text, where)
