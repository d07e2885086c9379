"""What a move does and how likely it is to win, in words."""

from typing import assert_never

from ..analysis.facts import moves as facts
from ..analysis.facts.odds import Method, Odds
from ..analysis.facts.terms import Place
from ..engine.cards import Card, rank_label
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.pairs import TOTAL
from ..language import N_, _, ngettext, one_of, percent
from .words import Wording, card_list, move_sentence

_PILES_FIRST = ("waste", "stock", "pyramid")


def move_words(fact: facts.MoveFact) -> Wording:
    """Return the wording of a fact about a move."""
    match fact:
        case facts.Play():
            return _play(fact)
        case facts.Gains():
            return Wording.of(_gains(fact))
        case facts.Preferred():
            return Wording.of(_preferred(fact))
        case facts.BeforeADraw(card):
            return Wording.of(_("A draw would bury {card}.", card=card.label))
        case facts.LookOutFor(ranks):
            # Translators: {ranks} is a list such as "4, 9 or Q".
            hope = [_("Watch the stock for {ranks}.", ranks=one_of(map(rank_label, ranks)))] if ranks else []
            return Wording.of(_("Nothing can be removed now."), *hope)
        case facts.Coming(draws, move):
            then = _("You can let the rest of this pass go by, and still win.")
            if move.cards:
                then = ngettext(
                    "After {count} draw you can take {move}.",
                    "After {count} draws you can take {move}.",
                    draws,
                    move=move.label,
                )
            return Wording.of(_("Nothing can be removed now."), then)
        case facts.CanWait():
            return _can_wait(fact)
        case facts.CloseCall(move):
            return Wording.of(
                _("It is a close call: taking {move} now may be about as good.", move=move.label)
            )
        case facts.WaitIsOver():
            return _wait_is_over(fact)
        case facts.FreeLook(move):
            return Wording.of(
                _("Leave {move} until you know the stock's order.", move=move.label),
                _("Passes are unlimited, so this table comes round again."),
            )
        case facts.NoBetter():
            return Wording(_worse_headline(fact.move), [_no_better(fact)])
        case facts.Loses(move):
            loses = move_sentence(
                move,
                N_("Taking {move} loses the game."),
                N_("Drawing loses the game."),
                N_("Redealing loses the game."),
            )
            return Wording.of(loses)
        case _:
            assert_never(fact)


def outlook(odds: Odds) -> str:
    """Return a chance of winning in words that claim no more than is known."""
    if odds.chance is None:
        return _("too hard to tell")
    if odds.method is Method.EXACT:
        if odds.chance in (0, 1):
            return _("certain win") if odds.chance else _("certain loss")
        return _("{chance} (exact)", chance=exact_percent(odds.chance))
    margin = max(0.01, 1 / odds.trials)
    if odds.chance < margin:
        return _("under {chance} (estimate)", chance=percent(margin))
    if odds.chance > 1 - margin:
        return _("over {chance} (estimate)", chance=percent(1 - margin))
    return _("about {chance} (estimate)", chance=percent(odds.chance))


def exact_percent(chance: float) -> str:
    """Return a chance to a tenth of a percent, but never rounded to 0% or 100%."""
    if 0 < chance < 1:
        chance = min(max(chance, 0.001), 0.999)
    is_whole = round(chance * 1000) % 10 == 0
    return percent(chance, 0 if is_whole else 1)


def nudge(move: Move, tip: str | None, removals: int) -> str:
    """Return words that point to a hint's move but name no card. `removals` is how many are legal."""
    if move.kind == "king":
        if tip == "pyramid-king":
            return _("More than one card can go without a partner. Which of them blocks others?")
        return _("Look for a card that needs no partner.")
    if not move.cards:
        if removals:
            return _(
                "You do not have to take a pair just because it is there. Might its cards be needed later?"
            )
        return _("Check the available cards for a pair. If there is none, where can a new card come from?")
    if tip == "look-first":
        return _("Look at the waste's top card before you draw.")
    if removals == 1:
        return _("There is a pair to take. Which two cards total 13?")
    questions = {
        "scarce": _("Not all are safe: which cards are short of partners?"),
        "stock": _("Think about what the stock will bring."),
        "reveal": _("Which uncovers the most cards?"),
        "blockers": _("Which blocks the most cards?"),
        "bottom-row": _("Which lies lowest?"),
        "look-ahead": _("Which cards will the covered ones need?"),
        "dig": _("Which buried card will you need?"),
    }
    question = questions.get(tip or "") or _("Look at what each would uncover.")
    return " ".join([_("There is more than one pair."), question])


def _play(fact: facts.Play) -> Wording:
    move = fact.move
    if move is DRAW:
        return Wording.of(ngettext("Draw a card.", "Draw {count} cards.", fact.turns))
    if move is REDEAL:
        if fact.piles > 1:
            return Wording.of(_("Gather the piles into a new stock."))
        return Wording.of(_("Turn the waste over."), _("The cards will come again in the same order."))
    if move.kind == "king":
        return Wording.of(_("Take {card}.", card=move.label), _("A King needs no partner."))
    (first, place), (second, _place) = _piles_first(fact)
    cards = {"first": first.label, "second": second.label}
    plain = Wording.of(_("Pair {first} with {second}.", **cards))
    if place == "stock":
        return Wording(plain.headline, [_("Pair {first} on the stock with {second}.", **cards)])
    if place == "waste" and fact.piles == 1:
        return Wording(plain.headline, [_("Pair {first} on the waste with {second}.", **cards)])
    return plain


def removal_sum(fact: facts.Play) -> str:
    """Return a removal's sum for a beginner, such as "6 + 7 = 13", in the order of the headline."""
    if fact.move.kind == "king":
        return _("A King is 13 by itself.")
    (first, _place), (second, _place) = _piles_first(fact)
    return f"{first.rank} + {second.rank} = {TOTAL}"


def _piles_first(fact: facts.Play) -> list[tuple[Card, Place]]:
    """Return a move's cards with their places: the waste's first, and the pyramid's last."""
    placed = zip(fact.move.cards, fact.places, strict=True)
    return sorted(placed, key=lambda card_and_place: _PILES_FIRST.index(card_and_place[1]))


def _gains(fact: facts.Gains) -> str:
    """Say the main thing that a move does: that it wins, or which cards it uncovers or buries."""
    if fact.wins:
        return _("That wins the game.")
    if fact.uncovers:
        return _("That uncovers {cards}.", cards=card_list(fact.uncovers))
    if fact.brings_back:
        return _("That uncovers {cards}.", cards=fact.brings_back.label)
    if fact.buries:
        return _("That buries {card}.", card=fact.buries.label)
    if fact.move.cards:
        return _("That uncovers nothing yet.")
    return _("That turns up more of the stock.") if fact.move is DRAW else _("That starts the next pass.")


def _preferred(fact: facts.Preferred) -> str:
    """Say how the rival falls short of a move, by the tip that prefers it."""
    rival = fact.rival.label
    if fact.tip == "bottom-row":
        return _("{rival} lies higher in the pyramid.", rival=rival)
    if fact.tip == "pyramid-king":
        return _("{rival} on the waste would uncover none of the pyramid.", rival=rival)
    if fact.tip == "blockers":
        return _("{rival} would unblock less of the pyramid.", rival=rival)
    return _("{rival} would uncover less.", rival=rival)


def _can_wait(fact: facts.CanWait) -> Wording:
    """Say to leave a removal, until when if it stays legal, and what its card may be needed for."""
    move = fact.move.label
    if fact.to_look:
        said = [_("See the next card before you decide on {move}, which will still be there.", move=move)]
    elif fact.stays:
        said = [_("{move} will still be there afterwards, so you can decide on it then.", move=move)]
    else:
        said = [_("Leave {move} this time.", move=move)]
    if fact.kept:
        card, partner, place = fact.kept
        blanks = {"card": card.label, "partner": partner.label}
        if place == "stock":
            said.append(_("{card} may be needed for {partner}, which is in the stock.", **blanks))
        elif place == "waste":
            said.append(_("{card} may be needed for {partner}, which is in the waste.", **blanks))
        else:
            said.append(_("{card} may be needed for {partner}.", **blanks))
    return Wording(_("Leave {move} for now", move=move), said)


def _wait_is_over(fact: facts.WaitIsOver) -> Wording:
    """Say which advice no longer holds, and what has changed."""
    change = _change(fact.change, [card.label for card in fact.cards])
    if fact.change is facts.Change.WAS_CLOSE:
        return Wording.of(change)
    over = _("This move no longer has to wait.")
    if fact.kept:
        card, partner = fact.kept
        over = _("{card} need no longer be kept for {partner}.", card=card.label, partner=partner.label)
    return Wording.of(over, change)


def _change(change: facts.Change, cards: list[str]) -> str:
    match change:
        case facts.Change.PARTNER_GONE:
            return _("It was left for the sake of {card}, which has now gone.", card=cards[0])
        case facts.Change.PARTNER_BURIED:
            return _("{card} has since been buried.", card=cards[0])
        case facts.Change.OTHER_PARTNER:
            return _("{card} is now free to pair with {partner}.", card=cards[0], partner=cards[1])
        case facts.Change.CARD_UNDER_IS_WANTED:
            return _(
                "{card} is now free, and this uncovers {partner} for it.", card=cards[0], partner=cards[1]
            )
        case facts.Change.LAST_CHANCE:
            return _("You have seen the next card, and another draw would bury {card}.", card=cards[0])
        case facts.Change.NOW_FREE:
            return _("{card} is now free, and waiting is no longer better.", card=cards[0])
        case facts.Change.ORDER_KNOWN:
            return _("The stock's order is now known, and waiting is no longer better.")
        case facts.Change.CARD_SEEN:
            return _("Now that you have seen {card}, waiting is no longer better.", card=cards[0])
        case facts.Change.WAS_CLOSE:
            return _("Leaving it was a close call, and the coach now sees no clear gain in that.")
        case facts.Change.WEIGHED_AGAIN:
            return _("The coach has weighed it again, and now sees no clear gain in waiting.")
        case _:
            assert_never(change)


def _worse_headline(move: Move) -> str:
    return move_sentence(
        move,
        N_("Taking {move} lowers your chance"),
        N_("Drawing lowers your chance"),
        N_("Redealing lowers your chance"),
    )


def _no_better(fact: facts.NoBetter) -> str:
    """Say how a move's chance compares with the best move's: in figures, if those show a gap."""
    low, high = fact.odds.chance, fact.best.chance
    low_is_exact = fact.odds.method is Method.EXACT
    high_is_exact = fact.best.method is Method.EXACT
    if high == 1 and high_is_exact and not low_is_exact:
        return move_sentence(
            fact.move,
            N_("The best move is sure to keep the win, and taking {move} may not."),
            N_("The best move is sure to keep the win, and drawing may not."),
            N_("The best move is sure to keep the win, and redealing may not."),
        )

    no_figures = move_sentence(
        fact.move,
        N_("Taking {move} now tends to do worse."),
        N_("Drawing tends to do worse."),
        N_("Redealing tends to do worse."),
    )
    if low is None or high is None or low >= high:
        return no_figures
    low_text = exact_percent(low) if low_is_exact else percent(min(low, 0.99))
    high_text = exact_percent(high) if high_is_exact else percent(min(high, 0.99))
    both_exact = low_is_exact and high_is_exact
    if low_text == high_text or (low < 0.01 and not both_exact):  # an estimate must not read as 0%
        return no_figures
    if both_exact:
        return move_sentence(
            fact.move,
            N_("Taking {move} now wins {low} of the time, against {high} for the best move."),
            N_("Drawing wins {low} of the time, against {high} for the best move."),
            N_("Redealing wins {low} of the time, against {high} for the best move."),
            low=low_text,
            high=high_text,
        )
    return move_sentence(
        fact.move,
        N_("Taking {move} now wins about {low} of the time, against {high} for the best move."),
        N_("Drawing wins about {low} of the time, against {high} for the best move."),
        N_("Redealing wins about {low} of the time, against {high} for the best move."),
        low=low_text,
        high=high_text,
    )
