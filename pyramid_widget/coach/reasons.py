"""Facts about moves, in a beginner's words. Each is checked against the position before it is said."""

from collections.abc import Iterable

from ..analysis.tips import TIPS
from ..engine.cards import KING, Card, rank_name
from ..engine.errors import listed
from ..engine.moves import DRAW, Move
from ..solver import Obstacle
from .certainty import flaw_after, order_is_known, solved
from .judge import Judge


def the(cards: Iterable[Card]) -> str:
    return listed(f"the {card.label}" for card in cards)


def any_of(ranks: Iterable[int]) -> str:
    """Ranks as a choice.

    >>> any_of([12, 8, 9, 9])
    'an 8, 9 or Queen'
    """
    names = listed(map(rank_name, sorted(set(ranks))), "or")
    return f"an {names}" if names[0] in "A8" else f"a {names}"


def doing(move: Move) -> str:
    """A move as the subject of a sentence, in lower case."""
    if move.cards:
        return f"taking {move.label}" if move.kind == "pair" else f"taking {the(move.cards)}"
    return "drawing" if move is DRAW else "redealing"


def capital(words: str) -> str:
    return words[0].upper() + words[1:]


def why_lost(judge: Judge) -> Obstacle:
    """Why a position is lost, once every move is proved to lose."""
    position = judge.position
    if judge.flaw:
        return judge.flaw
    if len(position.unseen) < 2 and (solution := solved(position)).cards:
        return Obstacle(solution.reason, solution.cards)
    return Obstacle(_no_line(judge), ())


def why_it_loses(judge: Judge, move: Move) -> Obstacle:
    """What is wrong after a move that is proved to lose."""
    return flaw_after(judge.position, move) or Obstacle(_no_line(judge), ())


def loses(judge: Judge, move: Move) -> Obstacle:
    """That a move loses, and why."""
    reason, cards = why_it_loses(judge, move)
    starts_with_word = reason.split()[0].isalpha()  # "The" and "A", but not "Q♥"
    clause = reason[0].lower() + reason[1:] if starts_with_word else reason
    return Obstacle(f"{capital(doing(move))} loses the game. After it, {clause}", cards)


def _no_line(judge: Judge) -> str:
    position = judge.position
    if not position.rules.passes:
        if position.rules.idle_pass_ends and not position.removed_this_pass:
            return "No removal left in this pass leads to a win, and a pass without one ends the game."
        return "Every way of pairing the cards that are left gets stuck."
    if not position.stock and position.pass_number == position.rules.passes:
        return "The cards that are needed cannot be dug out of the waste, and there is no redeal left."
    if order_is_known(position):
        return "The cards that are needed come in the wrong order for the passes that are left."
    return "No order of the cards left in the stock leads to a win."


def tip_against(judge: Judge, worse: Move, better: Move) -> str | None:
    """The tip that speaks for one move against another."""
    view = judge.view
    if better.kind == "king":
        return "pyramid-king" if worse.kind == "king" else "kings"
    if not worse.cards:
        return "look-first"
    if judge.sure(worse) == 0 and flaw_after(judge.position, worse):
        return "scarce"
    for name in ("reveal", "blockers", "bottom-row") if better.cards else ():
        if TIPS[name].prefers(view, [worse, better]) == (better,):
            return name
    return "stock" if view.passes_left is not None else None


def effect(judge: Judge, move: Move) -> str:
    """What a move does to the table, as a clause that follows "it"; empty if there is nothing to tell."""
    view = judge.view
    if judge.position.after(move).status == "won":
        return "wins the game"
    if uncovered := view.uncovers(move):
        return f"uncovers {the(uncovered)}"
    if view.waste_top in move.cards and len(view.waste) > 1:
        return f"brings back the {view.waste[-2].label} on the waste"
    if move is DRAW and view.waste_top:
        return f"buries the {view.waste_top.label}"
    return ""


def wanted_ranks(judge: Judge) -> list[int]:
    """The ranks in the stock that have a free partner in the pyramid."""
    view = judge.view
    needs = {KING - card.rank for card in view.available if view.where(card) == "pyramid"}
    return sorted(needs.intersection(card.rank for card in judge.position.stock))
