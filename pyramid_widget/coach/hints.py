"""A hint: the coach's move, with a nudge towards it and the reason for it."""

from dataclasses import dataclass, field

from ..analysis.tips import TIPS
from ..drawing.markup import paragraph
from ..engine.cards import Card
from ..engine.errors import counted
from ..engine.game import Game
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position
from .certainty import flaw_after, solved
from .judge import Judge, judge_of
from .reasons import any_of, capital, doing, effect, loses, the, wanted_ranks, why_lost


@dataclass(frozen=True, repr=False)
class Hint:
    """The best move that the coach can find from what a player can know."""

    #: None only when the game is over.
    move: Move | None
    reason: str
    #: Words that point the way without giving the move.
    nudge: str
    #: The name of the tip that applies, if one does.
    tip: str | None
    #: The cards that the reason is about.
    cards: tuple[Card, ...]
    #: Whether the game is lost in every order of the unseen cards. The reason then says why.
    lost: bool
    _position: Position = field(compare=False)

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"<Hint: {'cannot be won' if self.lost else self.move.label if self.move else 'already won'}>"

    def _repr_html_(self) -> str:
        marks: dict[str, str] = dict.fromkeys(self.cards, "red" if self.lost else "blue")
        if self.move and not self.lost:
            marks |= dict.fromkeys(self.move.cards or ["stock"], "gold")
        words = paragraph(self.reason, "Cannot be won." if self.lost else "Hint.")
        return words + (TIPS[self.tip]._repr_html_() if self.tip else "") + self._position.svg(marks)


_PLACES = ("waste", "stock", "pyramid")
#: A hint is read at a glance. The table of moves and the guard have room for the whole reason.
_LONGEST_WARNING = 200

#: A reason, its nudge, its tip, and the cards that it names beside the move's own.
_Advice = tuple[str, str, str | None, tuple[Card, ...]]


def hint(game: Game | Position) -> Hint:
    """The best move from what a player can know, and why. The order of unseen cards plays no part.

    >>> hint(Position.setup("9D / 4S 9C", waste="4H")).reason
    'Pair the 9♣ with the 4♠, not the 4♥. Taking 4♥ + 9♣ loses the game. After it, 4♠ can never be ...'
    """
    judge = judge_of(game)
    position = judge.position
    if outcome := outcome_of(position):
        lost = outcome.status == "lost"
        return Hint(None, outcome.reason, f"The game is {outcome.status}.", None, (), lost, position)
    move = judge.best
    if judge.lost:
        reason, cards = why_lost(judge)
        return Hint(
            move, reason, "This game cannot be won, whatever you play.", "impossible", cards, True, position
        )
    advise = _king if move.kind == "king" else _pair if move.cards else _turn
    reason, nudge, tip, cards = advise(judge, move)
    return Hint(move, reason, nudge, tip, tuple(dict.fromkeys(move.cards + cards)), False, position)


def _king(judge: Judge, move: Move) -> _Advice:
    view, gain = judge.view, effect(judge, move)
    kings = [other.cards[0] for other in judge.moves if other.kind == "king"]
    in_piles = [king for king in kings if view.where(king) != "pyramid"]
    if in_piles and view.uncovers(move):
        reason = f"Take {the(move.cards)} before {the(in_piles)}: it is in the pyramid, and it {gain}."
        nudge = "More than one card can go without a partner. Which of them is in the way?"
        return reason, nudge, "pyramid-king", view.uncovers(move)
    reason = f"Take {the(move.cards)}: a King needs no partner{f', and it {gain}' if gain else ''}."
    return reason, "Look for a card that needs no partner.", "kings", view.uncovers(move)


def _pair(judge: Judge, move: Move) -> _Advice:
    view, gain = judge.view, effect(judge, move)
    first, second = sorted(move.cards, key=lambda card: _PLACES.index(view.where(card)))
    pair = f"Pair {_placed(judge, first)} with {_placed(judge, second)}"
    plain, uncovered = f"{pair}: it {gain}." if gain else f"{pair}: they total 13.", view.uncovers(move)
    if judge.position.after(move).status == "won":
        return plain, "One more move wins. Which two cards total 13?", None, ()
    rivals = [other for other in judge.moves if other.cards and other is not move]
    if not rivals:
        if view.waste_top in move.cards and DRAW in judge.moves:
            reason = f"{pair} before a draw buries the {first.label}.{f' That {gain}.' if gain else ''}"
            return reason, "Look at the waste's top card before you draw.", "look-first", uncovered
        return plain, "There is a pair to take. Which two cards total 13?", None, uncovered
    if trap := _trap(judge, rivals):
        rival, warning, cards = trap
        for shared in set(move.cards) & set(rival.cards):
            right, wrong = (next(card for card in each.cards if card is not shared) for each in (move, rival))
            plain = f"Pair {_placed(judge, shared)} with the {right.label}, not the {wrong.label}."
        nudge = "There is more than one pair, and not all are safe. Which cards are short of partners?"
        return f"{plain} {warning}", nudge, "scarce", cards
    if judge.moves[0] is not move:
        rival, nudge = judge.moves[0], "There is more than one pair. Think about what the stock will bring."
        tip = None if view.passes_left is None else "stock"
        return f"{plain} {_falls_short(judge, rival)}", nudge, tip, rival.cards
    for name in ("reveal", "blockers", "bottom-row"):
        if TIPS[name].prefers(view, [move, *rivals]) == (move,):
            return _by_habit(judge, move, name, pair)
    return plain, "There is more than one pair. Look at what each would uncover.", None, uncovered


def _placed(judge: Judge, card: Card) -> str:
    place = judge.view.where(card)
    return f"the {card.label}" + f" on the {place}" * (place != "pyramid")


def _trap(judge: Judge, pairs: list[Move]) -> tuple[Move, str, tuple[Card, ...]] | None:
    """Of these pairs, the one that is most plainly seen to leave a card without a partner."""
    traps = [
        (pair, *loses(judge, pair))
        for pair in pairs
        if judge.sure(pair) == 0 and flaw_after(judge.position, pair)
    ]
    if not traps:
        return None
    pair, warning, cards = min(traps, key=lambda trap: len(trap[1]))
    if len(warning) > _LONGEST_WARNING:
        return (
            pair,
            f"{capital(doing(pair))} loses the game: some cards could then never reach a partner.",
            (),
        )
    return pair, warning, cards


def _by_habit(judge: Judge, move: Move, tip: str, pair: str) -> _Advice:
    """A pair that one tip prefers to every other."""
    view, ask = judge.view, "There is more than one pair. Which"
    if tip == "reveal":
        reason = f"{pair}: it {effect(judge, move)}, and no other pair uncovers as many cards."
        return reason, f"{ask} uncovers the most cards?", tip, view.uncovers(move)
    if tip == "blockers":
        card = max(move.cards, key=view.blocks)
        blocks = f"the {card.label} is in the way of {counted(view.blocks(card), 'card')}"
        return (
            f"{pair}: no other pair blocks as much, and {blocks}.",
            f"{ask} blocks the most cards?",
            tip,
            (),
        )
    card = max(move.cards, key=view.row)
    return (
        f"{pair}: no other pair has a card as low as the {card.label}.",
        f"{ask} lies lowest?",
        tip,
        (),
    )


def _turn(judge: Judge, move: Move) -> _Advice:
    """A draw or a redeal."""
    view, verb = judge.view, "draw" if move is DRAW else "redeal"
    if not view.removals:
        hope, cards = _hope(judge, move)
        nudge = "Check the free cards for a pair. If there is none, where can a new card come from?"
        return f"Nothing can be removed, so {verb}.{hope}", nudge, None, cards
    rival = judge.moves[0]
    leave = f"{verb.capitalize()}, and leave {rival.label} for now."
    nudge = "You do not have to take a pair just because it is there. Might its cards be needed later?"
    if trap := _trap(judge, [rival]):
        return f"{verb.capitalize()} instead of pairing. {trap[1]}", nudge, "scarce", trap[2]
    tip = None if view.passes_left is None else "stock"
    if judge.sure(rival) is None and judge.can_wait(rival) and judge.position.unseen:
        why = "you will know more once you have seen more of the stock"
        if ranks := [card.rank for card in rival.cards if card.rank in wanted_ranks(judge)]:
            why = f"{any_of(ranks)} from the stock may need one of its cards"
        return f"{leave} The pair will still be there, and {why}.", nudge, tip, rival.cards
    return f"{leave} {_falls_short(judge, rival)}", nudge, tip, rival.cards


def _falls_short(judge: Judge, rival: Move) -> str:
    """Why the coach passes over the move that the tips prefer."""
    if judge.sure(rival) == 0:
        return loses(judge, rival).reason
    if judge.sure(judge.best) == 1 and judge.sure(rival) is None:
        return f"That is sure to keep the win, and the coach cannot prove the same of {rival.label}."
    odds = judge.odds(rival)
    if odds.merit >= judge.odds(judge.best).merit:
        how = "is no safer, and leaves cards that are slower to match"
        if judge.best is DRAW:
            how = "is no safer, and spends a card for little or no gain"
    elif odds.method == "play-outs":
        how = "does worse when the game is played out in many orders of the stock"
    else:
        how = "wins less often when the unseen cards are tried in many orders"
    return f"{capital(doing(rival))} {how}."


def _hope(judge: Judge, move: Move) -> tuple[str, tuple[Card, ...]]:
    """What to look out for in the stock."""
    position, view = judge.position, judge.view
    if move is not DRAW:
        return " The cards will come again in the same order.", ()
    if not position.unseen and judge.sure(move) == 1:
        for draws, step in enumerate(solved(position.after(move)).moves, 1):
            if step is not DRAW:
                if not step.cards:
                    return " You can let the rest of this pass go by, and still win.", ()
                card = next(card for card in step.cards if view.where(card) != "pyramid")
                partners = [other for other in step.cards if other is not card]
                goes = f"pairs with {the(partners)}" if partners else "can go"
                return f" After {counted(draws, 'draw')}, the {card.label} {goes}.", step.cards
    ranks = wanted_ranks(judge)
    return f" Look out for {any_of(ranks)}." if ranks else "", ()
