"""The harm that a move does, in words: first the card that gets stuck, then what the move did to it."""

from statistics import median_low
from typing import assert_never

from ..analysis.facts import harms as facts
from ..analysis.facts.harms import Burial, Others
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
    """Say what a move did to the card that gets stuck."""
    move, harm = fact.move, fact.harm
    if harm.card is not fact.card:
        return [_why_cleared_late(move, harm)]
    match harm:
        case facts.PartnerLost():
            return _partner_lost(move, harm)
        case facts.PartnerBuried():
            return [_where_buried(harm), _how_left_buried(move, harm)]
        case facts.PartnerLate():
            return [
                _("This move changes which cards the next pass turns up."),
                _("Its partner {partner} then comes round too late.", partner=harm.partner.label),
            ]
        case _:
            assert_never(harm)


def _why_cleared_late(move: Move, harm: facts.Harm) -> str:
    """Say how a move keeps a card in the pyramid for too long."""
    cards = {"card": harm.card.label, "partner": harm.partner.label}
    if isinstance(harm, facts.PartnerBuried):
        return _(
            "{card} is cleared too late, because this move leaves its partner {partner} buried under {cover}.",
            cover=harm.cover.label,
            **cards,
        )
    return move_sentence(
        move,
        N_("{card} is cleared too late, because this move spends its partner {partner}."),
        N_("{card} is cleared too late, because the draw buries its partner {partner}."),
        N_("{card} is cleared too late, because the redeal takes away its partner {partner}."),
        **cards,
    )


def _partner_lost(move: Move, harm: facts.PartnerLost) -> list[str]:
    """Say how a move takes a card's partner away, and why its others do not help."""
    partner = harm.partner.label
    if move.cards and not harm.others:
        return [_("This move spends its last partner, {partner}.", partner=partner)]
    if move.cards:
        lost = _("This move spends its partner {partner}.", partner=partner)
    elif move is DRAW:
        lost = _("The draw buries its partner {partner}, which does not come back in time.", partner=partner)
    else:
        lost = _("After the redeal, its partner {partner} comes round too late.", partner=partner)
    return [lost, _why_others_do_not_help(harm)]


def _why_others_do_not_help(harm: facts.PartnerLost) -> str:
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
                "That leaves only {other} between them.",
                "That leaves too few to go round.",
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
        case Others.IN_THE_STOCK:
            return ngettext(
                "The only one left for it, {other}, comes up at the wrong time.",
                "Those left for it come up at the wrong time.",
                count,
                other=other,
            )
        case _:
            return _("No other partner is free soon enough.")


def _where_buried(harm: facts.PartnerBuried) -> str:
    """Say which partner a card waits for, and what that lies under."""
    cards = {"partner": harm.partner.label, "cover": harm.cover.label}
    if harm.burial is Burial.TO_COME:
        if harm.is_only_partner:
            return _("Its only partner, {partner}, gets buried in the waste under {cover}.", **cards)
        return _("Its partner {partner} gets buried in the waste under {cover}.", **cards)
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
            "This move spends {card}, which could have cleared {cover}.", card=harm.spent.label, cover=cover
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
    cards = {"card": _cards_stuck(fact.stuck), "partner": harm.partner.label}
    if fact.move.cards and isinstance(harm, facts.PartnerLost):
        return Wording.of(lost, _("With {partner} spent, {card} would have been stuck.", **cards))
    return Wording.of(lost, _("With {partner} buried, {card} would have been stuck.", **cards))


def _how_games_end(fact: facts.NoSingleCause) -> str:
    """Say where the games that a move loses stop, and with how many cards."""
    if fact.card is None:
        return _("This move leaves more to luck.")
    count = median_low(ending.cards_left for ending in fact.endings)
    if fact.guessed:
        return ngettext(
            "The games that this move loses tend to stop at {card}, with {count} card left.",
            "The games that this move loses tend to stop at {card}, with about {count} cards left.",
            count,
            card=fact.card.label,
        )
    return ngettext(
        "Played on, the game stops at {card}, with {count} card left.",
        "Played on, the game stops at {card}, with {count} cards left.",
        count,
        card=fact.card.label,
    )
