"""Whether the cards that are not on a table could have been removed in a real game."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...language import _, ngettext
from ..cards import DECK, KING, rank_name
from ..errors import PyramidError
from ..layout import SLOTS
from ..pairs import PAIRED_RANKS, PARTNER, goes_alone
from ..position import Position
from ..rules import Rules


def gone_ranks(position: Position) -> list[int]:
    """Return the ranks of the deck's cards that are not on the table, from the lowest."""
    on_table = set(position.cards)
    return [card.rank for card in DECK if card not in on_table]


def is_partial(position: Position) -> bool:
    """Return whether a position has too few cards to be what is left of a real game."""
    return bool(faults_of_gone_cards(gone_ranks(position), SLOTS - position.cards_left, position.rules))


def check_gone_cards(ranks: Sequence[int], gaps: int, rules: Rules) -> None:
    """Raise unless a game could have removed just these ranks, and left so many gaps in its pyramid."""
    faults = faults_of_gone_cards(ranks, gaps, rules)
    if faults:
        raise PyramidError(" ".join([*faults[:3], _("Look for a card that is wrong or left out.")]))


def possible_gone_ranks(left: Sequence[int], count: int, gaps: int, rules: Rules) -> Iterator[list[int]]:
    """Yield each choice of `count` of the ranks `left` that a game with so many gaps could have removed."""
    lower_ranks = [rank for rank in PAIRED_RANKS if rank < PARTNER[rank]]
    most_pairs = [min(left.count(rank), left.count(PARTNER[rank])) for rank in lower_ranks]
    for pairs in product(*(range(most + 1) for most in most_pairs)):
        kings = count - 2 * sum(pairs)
        if 0 <= kings <= left.count(KING):
            ranks = [KING] * kings
            for rank, times in zip(lower_ranks, pairs, strict=True):
                ranks += [rank, PARTNER[rank]] * times
            if not faults_of_gone_cards(ranks, gaps, rules):
                yield ranks


def faults_of_gone_cards(ranks: Sequence[int], gaps: int, rules: Rules) -> list[str]:
    """Return a sentence for each reason why no game could have removed just these ranks."""
    faults = []
    if gaps > len(ranks):
        faults.append(
            ngettext(
                "At least {count} card is missing from those that have gone.",
                "At least {count} cards are missing from those that have gone.",
                gaps - len(ranks),
            )
        )
    for rank in PAIRED_RANKS:
        without_partner = ranks.count(rank) - ranks.count(PARTNER[rank])
        if without_partner > 0:
            faults.append(
                ngettext(
                    "One more {rank} than {partner}s has gone.",
                    "{count} more {rank}s than {partner}s have gone.",
                    without_partner,
                    rank=rank_name(rank),
                    partner=rank_name(PARTNER[rank]),
                )
            )
    paired = [rank for rank in ranks if not goes_alone(rank)]
    if not rules.tops_pair and len(paired) > 2 * gaps:
        faults.append(
            _("More pairs have gone than the pyramid has gaps, but each pair takes a card from it.")
        )
    return faults
