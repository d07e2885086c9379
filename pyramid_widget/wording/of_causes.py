"""Why a position cannot be won, in words."""

from collections.abc import Iterator
from typing import assert_never

from ..analysis import facts
from ..engine.cards import KING, Card, rank_name
from ..engine.errors import listed
from .grammar import NUMBERS, Words, agreeing, any_of, labels


def cause_words(fact: facts.Cause) -> Words:
    match fact:
        case facts.TooFewPartners():
            return _shortage(fact)
        case facts.Wall(cards):
            stays = labels(cards) if len(cards) == 1 else f"one of {labels(cards)}"
            return Words(f"{stays} stays in the waste", [f"{stays} stays in the waste", *_wall(fact)])
        case facts.Deadlock(pairs):
            kinds = listed(
                f"{NUMBERS[count]} {rank_name(low)}–{rank_name(KING - low)} pair{'s' * (count > 1)}"
                for low, count in pairs
            )
            return Words(
                "the pairs that are needed block each other",
                [
                    "too few partners lie outside the pyramid",
                    f"so {kinds} must come from the pyramid itself",
                    "however you choose those pairs, a card of one blocks a card of another",
                ],
            )
        case facts.IdlePass():
            return Words(
                "this pass will end without a removal",
                [
                    "nothing has been removed in this pass, and no card left in the stock can be",
                    "a whole pass without a removal ends the game",
                ],
            )
        case facts.LatePartner(first, second, wall):
            late, early = rank_name(KING - first.rank), rank_name(KING - second.rank)
            return Words(
                f"the partner of {first.label} comes too late",
                [
                    f"{first.label} blocks {second.label}, but its first {late} comes after {wall.label}",
                    f"by then every {early} that {second.label} could use is buried under {wall.label}",
                    f"{wall.label} has no partner, and no redeal is left",
                ],
            )
        case facts.NoLine():
            return Words("no way of playing wins", _no_line(fact))
        case facts.Stuck(cards, buried, covered):
            rank = KING - cards[0].rank
            need = f"{labels(cards)} {agreeing(cards, f'needs {any_of(rank)}', f'need {rank_name(rank)}s')}"
            places = [
                f"{labels(found)} {agreeing(found, 'is', 'are')} {place}"
                for found, place in ((buried, "buried"), (covered, "still covered"))
                if found
            ]
            return Words(need, [need, *places] if places else [f"{need}, but none is left"])
        case _:
            assert_never(fact)


def _shortage(fact: facts.TooFewPartners) -> Words:
    cards, partners, rank = fact.cards, fact.partners, KING - fact.cards[0].rank
    apart = list(dict.fromkeys(card for pair in fact.blocks for card in pair if card not in cards))
    others = [*apart, *fact.piled, *fact.buried]
    if len(cards) == 1:
        headline = f"{labels(cards)} can never be removed"
        left = "none is left"
        if others:
            left = agreeing(others, "the only one left is ", "those left are ") + labels(others)
        clauses = [headline, f"it needs {any_of(rank)}, and {left}"]
    else:
        headline = f"{labels(cards)} have too few partners"
        only = f"only {labels(partners)} {agreeing(partners, 'is', 'are')} left"
        if others:
            only = f"they can use only {labels(partners)}"
        clauses = [f"{labels(cards)} need {NUMBERS[len(cards)]} {rank_name(rank)}s, but {only}"]
    clauses += _blocking(fact, apart)
    if fact.piled and fact.same_pile:
        clauses.append(f"{labels([*cards, *fact.piled])} lie in the same pile, so they can never pair")
    elif fact.piled:
        clauses.append(
            f"{labels([*cards, *fact.piled])} are outside the pyramid, and two waste cards never pair"
        )
    if fact.wall:
        buried = f"{labels(fact.buried)} {agreeing(fact.buried, 'is', 'are')} buried in the waste"
        clauses += [f"{buried} under {labels(fact.wall.cards)}", *_wall(fact.wall)]
    return Words(headline, clauses)


def _blocking(fact: facts.TooFewPartners, apart: list[Card]) -> Iterator[str]:
    """A clause for each set of would-be partners that lie alike."""
    alike: dict[tuple[Card, ...], list[Card]] = {}
    for other in apart:
        alike.setdefault(tuple(card for card in fact.cards if (other, card) in fact.blocks), []).append(other)
    for blocked, others in alike.items():
        blockers = [card for card in fact.cards if card not in blocked]
        parts = [
            f"{labels(lower)} {agreeing(lower, 'blocks', 'block')} {labels(higher)}"
            for lower, higher in ((others, blocked), (blockers, others))
            if lower and higher
        ]
        yield ", and ".join(parts) + ", so they can never pair" * (len(parts) == 1)


def _wall(wall: facts.Wall) -> list[str]:
    cards, name = labels(wall.cards), rank_name(KING - wall.cards[0].rank)
    short = f"{cards} have only {labels(wall.partners)} to pair with" if wall.partners else None
    return [f"{short or f'no {name} can pair with {cards}'}, and no redeal is left"]


def _no_line(fact: facts.NoLine) -> list[str]:
    match fact.even:
        case facts.Even.WITH_ANY_PASSES:
            return ["every way of pairing the cards gets stuck, in any order of the stock"]
        case facts.Even.WITH_THE_STOCK_IN_HAND:
            return [
                "a card that is needed stays buried in the waste, and no redeal is left",
                "it would stay there even if you could take any card from the stock",
            ]
        case facts.Even.IN_ANY_ORDER:
            return ["no order of the face-down cards leads to a win"]
        case _ if not fact.more_passes_win:
            return ["with the cards in this order, every way of playing gets stuck"]
        case _ if fact.passes is None:
            return ["no removal left in this pass leads to a win", "a pass without a removal ends the game"]
        case _ if fact.passes == 1:
            return ["the cards that are needed do not come in time, and no redeal is left"]
        case _:
            return [
                "the cards that are needed come in the wrong order",
                f"they would take more than the {fact.passes} passes that are left",
            ]
