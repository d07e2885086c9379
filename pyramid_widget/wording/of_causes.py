"""Why a position cannot be won, in words."""

from collections.abc import Iterator
from typing import assert_never

from ..analysis.facts import causes as facts
from ..engine.cards import Card, rank_label
from ..engine.pairs import PARTNER
from ..language import _, all_of, ngettext
from .words import Wording, card_list


def cause_words(fact: facts.Cause) -> Wording:
    """Return the wording of a reason why a position cannot be won."""
    match fact:
        case facts.TooFewPartners():
            return _too_few_partners(fact)
        case facts.Wall(cards):
            stays = ngettext(
                "{cards} stays in the waste.",
                "One of {cards} stays in the waste.",
                len(cards),
                cards=card_list(cards),
            )
            return Wording.of(stays, _why_wall_stays(fact))
        case facts.Deadlock(pairs):
            kinds = [_kind_of_pair(low_rank, count) for low_rank, count in pairs]
            return Wording(
                _("The pairs that are needed block each other"),
                [
                    _("Too few partners lie outside the pyramid."),
                    # Translators: {pairs} is a list such as "A+Q ×2 and 5+8".
                    _("So these pairs must come from the pyramid itself: {pairs}.", pairs=all_of(kinds)),
                    _("However you choose those pairs, a card of one blocks a card of another."),
                ],
            )
        case facts.IdlePass():
            return Wording(
                _("This pass will end without a removal"),
                [
                    _("Nothing has been removed in this pass, and no card left in the stock can be."),
                    _("A whole pass without a removal ends the game."),
                ],
            )
        case facts.LatePartner():
            first, second, wall = fact.first.label, fact.second.label, fact.wall.label
            return Wording(
                _("The partner of {card} comes too late", card=first),
                [
                    _(
                        "{card} blocks {other}, but its first partner comes after {wall}.",
                        card=first,
                        other=second,
                        wall=wall,
                    ),
                    _(
                        "By then every partner that {card} could use is buried under {wall}.",
                        card=second,
                        wall=wall,
                    ),
                    _why_wall_stays(facts.Wall((fact.wall,), ())),
                ],
            )
        case facts.NoLine():
            return Wording(_("No way of playing wins"), _no_line(fact))
        case facts.Stuck():
            return Wording.of(*_stuck(fact))
        case _:
            assert_never(fact)


def _kind_of_pair(low_rank: int, count: int) -> str:
    """Return two ranks that pair, and how many such pairs are meant: "5+8", or "A+Q ×2"."""
    ranks = f"{rank_label(low_rank)}+{rank_label(PARTNER[low_rank])}"
    return f"{ranks} ×{count}" if count > 1 else ranks


def _too_few_partners(fact: facts.TooFewPartners) -> Wording:
    # Cards of the right rank that block those in need, or are blocked by them.
    blocking_or_blocked: list[Card] = []
    for pair in fact.blocks:
        for card in pair:
            if card not in fact.cards and card not in blocking_or_blocked:
                blocking_or_blocked.append(card)
    unusable = [*blocking_or_blocked, *fact.piled, *fact.buried]
    why = [_partners_left(fact, unusable), *_who_blocks_whom(fact, blocking_or_blocked)]
    if fact.piled:
        together = card_list([*fact.cards, *fact.piled])
        why.append(
            _("{cards} lie in the same pile, so they can never pair.", cards=together)
            if fact.same_pile
            else _("{cards} are outside the pyramid, and two waste cards never pair.", cards=together)
        )
    if fact.wall:
        buried = ngettext(
            "{cards} is buried in the waste under {wall}.",
            "{cards} are buried in the waste under {wall}.",
            len(fact.buried),
            cards=card_list(fact.buried),
            wall=card_list(fact.wall.cards),
        )
        stays = _("Nothing can pair with that, and no redeal is left.")
        why += [buried, _why_wall_stays(fact.wall) if fact.wall.partners else stays]
    if len(fact.cards) == 1:
        return Wording.of(_("{card} can never be removed.", card=card_list(fact.cards)), *why)
    return Wording(_("{cards} have too few partners", cards=card_list(fact.cards)), why)


def _partners_left(fact: facts.TooFewPartners, others: list[Card]) -> str:
    """Say which cards are left of the rank that is needed. `others` are those that cannot be used."""
    cards, value = card_list(fact.cards), PARTNER[fact.cards[0].rank]
    if len(fact.cards) == 1 and not others:
        return _("It needs a partner worth {value}, and none is left.", value=value)
    if len(fact.cards) == 1:
        return ngettext(
            "It needs a partner worth {value}, and the only one left is {cards}.",
            "It can use no card worth {value}.",
            len(others),
            value=value,
            cards=card_list(others),
        )
    blanks = {"cards": cards, "value": value, "partners": card_list(fact.partners)}
    if others:
        return _("{cards} each need a partner worth {value}, but can use only {partners}.", **blanks)
    return ngettext(
        "{cards} each need a partner worth {value}, but only {partners} is left.",
        "{cards} each need a partner worth {value}, but only {partners} are left.",
        len(fact.partners),
        **blanks,
    )


def _who_blocks_whom(fact: facts.TooFewPartners, partners: list[Card]) -> Iterator[str]:
    """Say which of these partners block the cards that need them, and which are blocked by those.

    Partners that block the same cards share a sentence.
    """
    by_cards_blocked: dict[tuple[Card, ...], list[Card]] = {}
    for partner in partners:
        blocked = tuple(card for card in fact.cards if (partner, card) in fact.blocks)
        by_cards_blocked.setdefault(blocked, []).append(partner)
    for blocked, alike in by_cards_blocked.items():
        blockers = [card for card in fact.cards if card not in blocked]
        if len(fact.blocks) > 1 and not (blocked and blockers):
            yield _all_block_alike(alike, len(fact.cards), are_blockers=bool(blocked))
            continue
        for lower, higher in ((alike, blocked), (blockers, alike)):
            if lower and higher:
                yield ngettext(
                    "{cards} blocks {others}, so they can never pair.",
                    "{cards} block {others}, so they can never pair.",
                    len(lower),
                    cards=card_list(lower),
                    others=card_list(higher),
                )


def _all_block_alike(partners: list[Card], in_need: int, *, are_blockers: bool) -> str:
    """Say that some partners block, or lie under, all the cards in need, without naming those again."""
    count, cards = len(partners), card_list(partners)
    if are_blockers and in_need == 1:
        return ngettext(
            "{cards} blocks it, so they can never pair.",
            "{cards} block it, so they can never pair with it.",
            count,
            cards=cards,
        )
    if in_need == 1:
        return _("It blocks {cards}, so they can never pair.", cards=cards)
    if are_blockers:
        return ngettext(
            "{cards} blocks all that need it.", "{cards} block all that need them.", count, cards=cards
        )
    return ngettext(
        "{cards} lies under all that need it.", "{cards} lie under all that need them.", count, cards=cards
    )


def _why_wall_stays(wall: facts.Wall) -> str:
    """Say why some waste cards of one rank cannot all be removed: they have too few partners."""
    if not wall.partners:
        return _("Nothing can pair with {cards}, and no redeal is left.", cards=card_list(wall.cards))
    return _(
        "{cards} have only {partners} to pair with, and no redeal is left.",
        cards=card_list(wall.cards),
        partners=card_list(wall.partners),
    )


def _stuck(fact: facts.Stuck) -> Iterator[str]:
    """Say what some available cards need, and where their partners are."""
    cards, buried, covered = fact.cards, fact.buried, fact.covered
    yield ngettext(
        "{cards} needs a partner worth {value}.",
        "{cards} each need a partner worth {value}.",
        len(cards),
        cards=card_list(cards),
        value=PARTNER[cards[0].rank],
    )
    if buried:
        yield ngettext("{cards} is buried.", "{cards} are buried.", len(buried), cards=card_list(buried))
    if covered:
        yield ngettext(
            "{cards} is still covered.", "{cards} are still covered.", len(covered), cards=card_list(covered)
        )
    if not (buried or covered):
        yield _("No such card is left.")


def _no_line(fact: facts.NoLine) -> list[str]:
    """Say why no way of playing wins, where only a search shows that."""
    match fact.even:
        case facts.Even.WITH_ANY_PASSES:
            return [
                _("Every way of pairing the cards gets stuck, in any order of those outside the pyramid.")
            ]
        case facts.Even.WITH_THE_STOCK_IN_HAND:
            return [
                _("A card that is needed stays buried in the waste, and no redeal is left."),
                _("It would stay there even if you could take any card from the stock."),
            ]
        case facts.Even.IN_ANY_ORDER:
            return [_("No order of the face-down cards leads to a win.")]
        case _ if not fact.more_passes_win:
            return [_("With the cards in this order, every way of playing gets stuck.")]
        case _ if fact.passes is None:
            return [
                _("No removal left in this pass leads to a win."),
                _("A whole pass without a removal ends the game."),
            ]
        case _ if fact.passes == 1:
            return [_("The cards that are needed do not come in time, and no redeal is left.")]
        case _:
            return [
                _("The cards that are needed come in the wrong order."),
                _("They would take more than the {count} passes that are left.", count=fact.passes),
            ]
