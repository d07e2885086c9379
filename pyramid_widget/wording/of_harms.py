"""The harm that a move does, in words: first the card that gets stuck, then what the move did to it."""

from typing import assert_never

from ..analysis.facts import harms as facts
from ..analysis.facts.causes import Deadlock
from ..analysis.facts.harms import Burial, Others
from ..engine.cards import Card
from ..engine.moves import DRAW, Move
from ..language import N_, _, ngettext, one_of
from .of_causes import cause_words
from .words import Wording, move_sentence


def harm_words(fact: facts.HarmFact) -> Wording:
    """Return the wording of a fact about the harm that a move does."""
    match fact:
        case facts.GetsStuck():
            cards = _cards_stuck(fact)
            if fact.guessed:
                return Wording.of(_("{card} may get stuck.", card=cards), *_why_stuck(fact))
            return Wording.of(_("{card} gets stuck.", card=cards), *_why_stuck(fact))
        case facts.Leaves(_move, Deadlock() as cause):
            few_outside, pairs_needed, _they_block = cause_words(cause).sentences
            return Wording.of(
                _("After that move, the pairs that are needed block each other."), few_outside, pairs_needed
            )
        case facts.Leaves(_move, cause):
            return cause_words(cause)
        case facts.NoSingleCause():
            return Wording.of(_("There is no single cause."), _how_games_end(fact))
        case facts.Avoided():
            return _avoided(fact)
        case _:
            assert_never(fact)


def _cards_stuck(fact: facts.GetsStuck) -> str:
    """Return the card that gets stuck, or a list such as "A♣ or A♦" if it may be any of several."""
    return one_of(card.label for card in (fact.card, *fact.rivals))


def _why_stuck(fact: facts.GetsStuck) -> list[str]:
    """Say what a move did to the card that gets stuck. What rests on a guess is said with "may"."""
    move, harm = fact.move, fact.harm
    if fact.held_up:
        return [_blocked_too_long(fact, fact.held_up), _why_cleared_late(move, harm, guessed=fact.guessed)]
    match harm:
        case facts.PartnerLost():
            return _partner_lost(move, harm, guessed=fact.guessed)
        case facts.PartnerBuried():
            return [_where_buried(harm, guessed=fact.guessed), _how_left_buried(move, harm)]
        case facts.PartnerLate():
            shifts = _("That move changes which cards the next pass turns up.")
            partner = harm.partner.label
            if fact.guessed:
                return [shifts, _("Its partner {partner} may then come round too late.", partner=partner)]
            return [shifts, _("Its partner {partner} then comes round too late.", partner=partner)]
        case _:
            assert_never(harm)


def _blocked_too_long(fact: facts.GetsStuck, held_up: Card) -> str:
    """Say that the harmed card is in the way of the one that gets stuck, or of its partner."""
    blocker = fact.harm.card.label
    if held_up is fact.card and fact.guessed:
        return _("{card} may block it for too long.", card=blocker)
    if held_up is fact.card:
        return _("{card} blocks it for too long.", card=blocker)
    if fact.guessed:
        return _("{card} may block its partner {partner} for too long.", card=blocker, partner=held_up.label)
    return _("{card} blocks its partner {partner} for too long.", card=blocker, partner=held_up.label)


def _why_cleared_late(move: Move, harm: facts.Harm, *, guessed: bool) -> str:
    """Say how a move keeps a card in the pyramid for too long."""
    partner, card = harm.partner.label, harm.card.label
    if isinstance(harm, facts.PartnerBuried):
        cards = {"card": card, "partner": partner, "cover": harm.cover.label}
        if harm.burial is not Burial.TO_COME:
            return _("{card} waits for {partner}, which that move leaves buried under {cover}.", **cards)
        if guessed:
            return _(
                "{card} waits for {partner}, which that move may leave buried once {cover} is drawn.", **cards
            )
        return _(
            "{card} waits for {partner}, which that move will leave buried once {cover} is drawn.", **cards
        )
    return move_sentence(
        move,
        N_("That move spends {partner}, which could have cleared {card}."),
        N_("The draw buries {partner}, which could have cleared {card}."),
        N_("The redeal takes away {partner}, which could have cleared {card}."),
        partner=partner,
        card=card,
    )


def _partner_lost(move: Move, harm: facts.PartnerLost, *, guessed: bool) -> list[str]:
    """Say how a move takes a card's partner away, and why its others do not help."""
    partner = harm.partner.label
    if move.cards and not harm.others:
        return [_("That move spends its last partner, {partner}.", partner=partner)]
    if move.cards:
        lost = _("That move spends its partner {partner}.", partner=partner)
    elif move is not DRAW:
        lost = _("After the redeal, its partner {partner} comes round too late.", partner=partner)
    elif guessed:
        lost = _("The draw buries its partner {partner}, which may not come back in time.", partner=partner)
    else:
        lost = _("The draw buries its partner {partner}, which does not come back in time.", partner=partner)
    return [lost, _why_others_do_not_help(harm, guessed=guessed)]


def _why_others_do_not_help(harm: facts.PartnerLost, *, guessed: bool) -> str:
    """Say where a card's other partners are. Just one is named; several are left to the drawing."""
    count = len(harm.others)
    other = harm.others[0].label if harm.others else ""
    match harm.why_not:
        case Others.NONE_LEFT:
            return _("It has no other partner.")
        case Others.UNDER_IT:
            return ngettext(
                "The only other, {other}, lies under it, so they can never pair.",
                "The others lie under it, so they can never pair with it.",
                count,
                other=other,
            )
        case Others.BLOCK_IT:
            return ngettext(
                "The only other, {other}, blocks it, so they can never pair.",
                "The others block it, so they can never pair with it.",
                count,
                other=other,
            )
        case Others.BLOCK_OR_UNDER:
            return _("The others block it or lie under it, so they can never pair with it.")
        case Others.TOO_FEW:
            return ngettext(
                "Only {other} is left for the two of them.",
                "Too few are left to go round.",
                count,
                other=other,
            )
        case Others.KEPT_APART:
            return _("No other partner is ever available together with it.")
        case Others.BURIED:
            return ngettext(
                "The only one left for it, {other}, is buried.",
                "Those left for it are buried.",
                count,
                other=other,
            )
        case Others.COVERED:
            return ngettext(
                "The only one left for it, {other}, is still covered.",
                "Those left for it are still covered.",
                count,
                other=other,
            )
        case Others.WANTED:
            return ngettext(
                "The only one left for it, {other}, is wanted by another card too.",
                "Those left for it are wanted by other cards too.",
                count,
                other=other,
            )
        case Others.IN_THE_STOCK if guessed:
            return ngettext(
                "The only one left for it, {other}, may come up at the wrong time.",
                "Those left for it may come up at the wrong time.",
                count,
                other=other,
            )
        case Others.IN_THE_STOCK:
            return ngettext(
                "The only one left for it, {other}, comes up at the wrong time.",
                "Those left for it come up at the wrong time.",
                count,
                other=other,
            )
        case _ if guessed:
            return _("It may find no other partner free at the right time.")
        case _:
            return _("No other partner is free at the right time.")


def _where_buried(harm: facts.PartnerBuried, *, guessed: bool) -> str:
    """Say which partner a card waits for, and what that lies under."""
    cards = {"partner": harm.partner.label, "cover": harm.cover.label}
    if harm.burial is Burial.TO_COME and guessed:
        return _("Its partner {partner} may get buried under {cover}, which is still in the stock.", **cards)
    if harm.burial is Burial.TO_COME:
        return _("Its partner {partner} will get buried under {cover}, which is still in the stock.", **cards)
    if harm.burial is Burial.IN_THE_WASTE:
        if harm.is_only_partner:
            return _("Its only partner, {partner}, is buried in the waste under {cover}.", **cards)
        return _("Its partner {partner} is buried in the waste under {cover}.", **cards)
    if harm.is_only_partner:
        return _("Its only partner, {partner}, is buried under {cover}.", **cards)
    return _("Its partner {partner} is buried under {cover}.", **cards)


def _how_left_buried(move: Move, harm: facts.PartnerBuried) -> str:
    """Say how a move passes over the card that lies on a partner."""
    cover = harm.cover.label
    if harm.spent:
        return _(
            "That move spends {partner}, which could have cleared {card}.",
            partner=harm.spent.label,
            card=cover,
        )
    if move is DRAW:
        return _("The draw buries it deeper, instead of clearing {cover}.", cover=cover)
    return _("The redeal comes before {cover} is cleared.", cover=cover)


def _avoided(fact: facts.Avoided) -> Wording:
    """Say what a move would have done. It is read after the right move, when its cards may be gone."""
    lost = move_sentence(
        fact.move,
        N_("Taking {move} would have lost."),
        N_("Drawing would have lost."),
        N_("Redealing would have lost."),
    )
    if fact.stuck is None or isinstance(fact.stuck.harm, facts.PartnerLate):
        return Wording.of(lost)
    harm = fact.stuck.harm
    if fact.stuck.held_up:
        return Wording.of(lost, _("{card} would have been cleared too late.", card=harm.card.label))
    cards = {"card": _cards_stuck(fact.stuck), "partner": harm.partner.label}
    if fact.move.cards and isinstance(harm, facts.PartnerLost):
        return Wording.of(lost, _("With {partner} spent, {card} would have been stuck.", **cards))
    return Wording.of(lost, _("With {partner} buried, {card} would have been stuck.", **cards))


def _how_games_end(fact: facts.NoSingleCause) -> str:
    """Say where the games that a move loses stop, and with how many cards."""
    if not fact.endings:
        return _("The difference shows only over many games.")
    counts = sorted(ending.cards_left for ending in fact.endings)
    count = counts[(len(counts) - 1) // 2]  # the median; to import statistics would slow the site's start
    if fact.card is None:
        return ngettext(
            "After that move, lost games stop at various cards, with {count} card left.",
            "After that move, lost games stop at various cards, with about {count} cards left.",
            count,
        )
    if fact.guessed:
        return ngettext(
            "After that move, lost games tend to stop at {card}, with {count} card left.",
            "After that move, lost games tend to stop at {card}, with about {count} cards left.",
            count,
            card=fact.card.label,
        )
    return ngettext(
        "Played on, the game stops at {card}, with {count} card left.",
        "Played on, the game stops at {card}, with {count} cards left.",
        count,
        card=fact.card.label,
    )
