"""What a move does and how it stands, in words."""

from typing import assert_never

from ..analysis import facts
from ..engine.cards import Card
from ..engine.errors import counted
from ..engine.moves import DRAW, Move
from .grammar import Words, any_of, doing, labels, told
from .of_causes import cause_words

_PILES_FIRST = ("waste", "stock", "pyramid")
#: Two estimates that are closer than this would read as the same.
_WORTH_QUOTING = 0.05


def move_words(fact: facts.MoveFact) -> Words:
    match fact:
        case facts.Play():
            return _play(fact)
        case facts.Gains():
            return _said(_gains(fact))
        case facts.Preferred():
            return Words(f"{fact.move.label} does more than {fact.rival.label}", [_preferred(fact)])
        case facts.BeforeADraw(card):
            return _said(f"a draw would bury {card.label}")
        case facts.LookOutFor(ranks):
            hope = [f"look out for {any_of(*ranks)}"] if ranks else []
            return Words("nothing can be removed", ["nothing can be removed now", *hope])
        case facts.Coming(draws, move):
            then = "you can let the rest of this pass go by, and still win"
            if move.cards:
                then = f"after {counted(draws, 'draw')} you can take {move.label}"
            return Words("nothing can be removed", ["nothing can be removed now", then])
        case facts.CanWait(move, ranks):
            why = "you will know more when you have seen more of the stock"
            if ranks:
                why = f"{any_of(*ranks)} from the stock may need one of its cards"
            return Words(
                f"{move.label} can wait", [f"leave {move.label} for now: it will still be there", why]
            )
        case facts.NoBetter():
            return Words(f"{doing(fact.move)} is no better", _no_better(fact))
        case facts.Loses(move, cause):
            loses = f"{doing(move)} loses the game"
            why = cause_words(cause).sentences if cause else ()
            return Words(
                loses, [loses, *["here is what follows"] * bool(cause)], why() if callable(why) else why
            )
        case facts.NeededFor(card, cards):
            return _said(f"{card.label} is needed for {labels(cards, 'or')}")
        case facts.PairedOtherwise():
            return _paired_otherwise(fact)
        case facts.TakenFirst():
            return _taken_first(fact)
        case _:
            assert_never(fact)


def outlook(odds: facts.Odds) -> str:
    """A chance in words that claim no more than is known."""
    if odds.chance is None:
        return "too hard to tell"
    if odds.method is facts.Method.EXACT:
        digits = 0 if round(odds.chance * 1000) % 10 == 0 else 1
        return {0.0: "certain loss", 1.0: "certain win"}.get(odds.chance, f"{odds.chance:.{digits}%} (exact)")
    margin = max(0.01, 1 / odds.trials)
    if odds.chance < margin:
        return f"under {margin:.0%} (estimate)"
    if odds.chance > 1 - margin:
        return f"over {1 - margin:.0%} (estimate)"
    return f"about {odds.chance:.0%} (estimate)"


def nudge(move: Move, tip: str | None, removals: int) -> str:
    """Words that point towards a hint's move and name no card."""
    if move.kind == "king":
        if tip == "pyramid-king":
            return "More than one card can go without a partner. Which of them blocks others?"
        return "Look for a card that needs no partner."
    if not move.cards:
        if removals:
            return "You do not have to take a pair just because it is there. Might its cards be needed later?"
        return "Check the available cards for a pair. If there is none, where can a new card come from?"
    if tip == "look-first":
        return "Look at the waste's top card before you draw."
    if removals == 1:
        return "There is a pair to take. Which two cards total 13?"
    questions: dict[str | None, str] = {
        "scarce": "Not all are safe: which cards are short of partners?",
        "stock": "Think about what the stock will bring.",
        "reveal": "Which uncovers the most cards?",
        "blockers": "Which blocks the most cards?",
        "bottom-row": "Which lies lowest?",
    }
    return f"There is more than one pair. {questions.get(tip, 'Look at what each would uncover.')}"


def _said(clause: str) -> Words:
    return Words(clause, [clause])


def _placed(card: Card, place: facts.Place) -> str:
    return card.label + f" on the {place}" * (place != "pyramid")


def _play(fact: facts.Play) -> Words:
    move = fact.move
    if move is DRAW:
        return _said("draw a card")
    if not move.cards:
        return Words("turn the waste over", ["redeal: the cards will come again in the same order"])
    if move.kind == "king":
        return Words(f"take {move.label}", [f"take {move.label}: a King needs no partner"])
    first, second = _piles_first(fact)
    return Words(
        f"pair {first[0].label} with {second[0].label}", [f"pair {_placed(*first)} with {_placed(*second)}"]
    )


def total(fact: facts.Play) -> str:
    """A removal's sum, for a beginner. Its cards are in the order of the headline."""
    if fact.move.kind == "king":
        return "A King is 13 by itself."
    return " + ".join(str(card.rank) for card, _ in _piles_first(fact)) + " = 13"


def _piles_first(fact: facts.Play) -> list[tuple[Card, facts.Place]]:
    return sorted(zip(fact.move.cards, fact.places, strict=True), key=lambda at: _PILES_FIRST.index(at[1]))


def _gains(fact: facts.Gains) -> str:
    if fact.wins:
        return "that wins the game"
    if fact.uncovers:
        return f"that uncovers {labels(fact.uncovers)}"
    if fact.brings_back:
        return f"that brings back {fact.brings_back.label} on the waste"
    if fact.buries:
        return f"that buries {fact.buries.label}"
    if fact.move.cards:
        return "that uncovers nothing yet"
    return "that turns the next card" if fact.move is DRAW else "that starts the next pass"


def _preferred(fact: facts.Preferred) -> str:
    move, rival = fact.move.label, fact.rival.label
    fewer = f"only {fact.rival_score}" if fact.rival_score else "none"
    if fact.tip == "bottom-row":
        return f"{move} takes a card from a lower row than {rival} does"
    if fact.tip == "pyramid-king":
        return f"{move} is in the pyramid, so it is worth more than {rival}"
    if fact.tip == "blockers":
        return f"adding up both cards, {move} blocks {fact.score}, and {rival} blocks {fewer}"
    return f"{move} uncovers {counted(fact.score, 'card')}, and {rival} uncovers {fewer}"


def _no_better(fact: facts.NoBetter) -> list[str]:
    move, odds, best = doing(fact.move), fact.odds, fact.best
    if best.chance == 1 and best.method is facts.Method.EXACT and odds.method is not best.method:
        return [f"the best move is sure to keep the win, and {move} may not"]
    if odds.merit >= best.merit or (
        odds.method is facts.Method.SAMPLES and (odds.chance or 0) >= (best.chance or 0)
    ):
        return [f"{move} is no safer, as far as the coach can tell"]
    if odds.method is facts.Method.QUICK_GAMES:
        return [f"{move} does worse when the game is played out in many orders of the stock"]
    clauses = [f"from what can be seen, {move} wins less often"]
    if odds.method is facts.Method.EXACT or (best.chance or 0) - (odds.chance or 0) > _WORTH_QUOTING:
        clauses.append(f"its chance is {outlook(odds)}, against {outlook(best)} for the best move")
    return clauses


def _paired_otherwise(fact: facts.PairedOtherwise) -> Words:
    kept = [(card, *mate) for card, mate in zip(fact.move.cards, fact.partners, strict=True) if mate]
    # A card that the pyramid needs is the point; one that waits for the piles follows from it.
    (card, partner, place), *others = sorted(kept, key=lambda kept: kept[2] != "pyramid")
    headline = f"a win keeps {card.label} for {partner.label}"
    clauses = [f"{headline}, which is in the {place}"]
    clauses += [f"in that win, {c.label} waits for {p.label}, which is in the {at}" for c, p, at in others]
    if fact.digs_out:
        clauses.append(f"that pair brings back {fact.digs_out.label} on the waste when it is needed")
    elif not others:
        clauses += [f"that win does without {other.label}" for other in fact.move.cards if other is not card]
    return Words(headline, clauses)


def _taken_first(fact: facts.TakenFirst) -> Words:
    card, before = fact.card.label, fact.line[: fact.line.index(fact.removal)]
    late = "does not come back in time" if fact.comes_back else "cannot be dug out in time"
    clauses = [
        f"{card} gets buried, and {late}",
        f"a win takes {fact.removal.label} first"
        + (f", after {told(before)}" if 0 < len(before) < 3 else ""),
    ]
    if fact.freed and fact.follow_up:
        partners = [other for other in fact.follow_up.cards if other is not fact.freed]
        use = f"pair with {labels(partners)}" if partners else "go"
        clauses.append(f"that lets {fact.freed.label} {use} in this pass")
    return Words(f"{card} must go before it is buried", clauses)
