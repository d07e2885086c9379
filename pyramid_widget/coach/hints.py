"""A hint: the coach's move, and the facts that speak for it."""

from dataclasses import dataclass, field

from ..analysis import facts
from ..analysis.contrasts import gains, preferred, within_pyramid
from ..analysis.facts import Fact
from ..analysis.partners import place_of
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..engine.cards import KING
from ..engine.game import Game, HasGame
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..moved import still_takes
from ..wording.of_moves import nudge
from .certainty import proof_after
from .judge import Judge, judge_of
from .reasons import coachs_moves, why_it_loses, why_lost


@still_takes("reason", "cards")
@dataclass(frozen=True, repr=False)
class Hint(Explanation):
    """The best move that the coach can find from what a player can know."""

    #: None only when the game is over.
    move: Move | None
    #: Words that point the way without giving the move.
    nudge: str
    #: The name of the tip that applies, if one does.
    tip: str | None
    #: Whether the game is lost in every order of the unseen cards. The reason then says why.
    lost: bool
    _position: Position = field(compare=False)
    facts: tuple[Fact, ...] = ()

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"<Hint: {'cannot be won' if self.lost else self.move.label if self.move else 'already won'}>"

    def _repr_html_(self) -> str:
        words = paragraph(self.reason, "Cannot be won." if self.lost else "Hint.")
        return words + (TIPS[self.tip]._repr_html_() if self.tip else "") + self._drawn_on(self._position)


#: The tip that applies, and the facts that follow the move itself.
_Advice = tuple[str | None, tuple[Fact, ...]]


def hint(game: Game | HasGame | Position | View) -> Hint:
    """The best move from what a player can know, and why. The order of unseen cards plays no part.

    >>> advice = hint(Position.setup("9D / 4S 9C", waste="4H"))
    >>> advice.headline, advice.tip
    ('Pair 4♠ with 9♣', 'scarce')
    """
    judge = judge_of(game)
    position = judge.position
    if isinstance(game, View) and game.stock_top is not position.stock_top:
        # It looks ahead to a card that is not yet seen, so no reason could be trusted.
        move = judge.best_of(game.legal_moves)
        return Hint(
            move, nudge(move, None, len(game.removals)), None, False, position, (_play(position, move),)
        )
    if outcome := outcome_of(position):
        lost = outcome.status is Status.LOST
        return Hint(None, f"The game is {outcome.status}.", None, lost, position, (facts.Ended(outcome),))
    move = judge.best
    if judge.lost:
        why = facts.CannotBeWon(), why_lost(judge)
        return Hint(move, "This game cannot be won, whatever you play.", "impossible", True, position, why)
    advise = _king if move.kind == "king" else _pair if move.cards else _turn
    tip, reasons = advise(judge, move)
    gain = gains(position, move)
    gained = (gain,) if gain.wins or gain.uncovers or gain.brings_back else ()
    pointer = nudge(move, tip, len(judge.view.removals))
    return Hint(move, pointer, tip, False, position, (_play(position, move), *gained, *reasons))


def _play(position: Position, move: Move) -> facts.Play:
    return facts.Play(move, tuple(place_of(card, position) for card in move.cards))


def _king(judge: Judge, move: Move) -> _Advice:
    others = [other for other in judge.moves if other.kind == "king" and other is not move]
    if fact := preferred(judge.view, move, others, ["pyramid-king"]):
        return "pyramid-king", (fact,)
    return "kings", ()


def _pair(judge: Judge, move: Move) -> _Advice:
    view = judge.view
    if judge.position.after(move).status is Status.WON:
        return None, ()
    rivals = [other for other in judge.moves if other.cards and other is not move]
    if not rivals:
        if view.waste_top and view.waste_top in move.cards and DRAW in judge.moves:
            return "look-first", (facts.BeforeADraw(view.waste_top),)
        return None, ()
    if trap := _trap(judge, rivals):
        return "scarce", why_it_loses(judge, trap)
    if judge.moves[0] is not move:
        return _passed_over(judge, judge.moves[0])
    if fact := preferred(view, move, rivals):
        return fact.tip, (fact,)
    return None, ()


def _turn(judge: Judge, move: Move) -> _Advice:
    """A draw or a redeal."""
    if not judge.view.removals:
        return None, (_hope(judge, move),)
    rival = judge.moves[0]
    if _trap(judge, [rival]):
        return "scarce", why_it_loses(judge, rival)
    return _passed_over(judge, rival)


def _trap(judge: Judge, pairs: list[Move]) -> Move | None:
    """Of these pairs, the one that is most plainly seen to lose: by the shortage of fewest cards."""
    causes = {pair: proof_after(judge.position, pair) for pair in pairs if judge.sure(pair) == 0}
    sizes = {
        pair: len(cause.cards) + bool(cause.wall) if isinstance(cause, facts.TooFewPartners) else KING
        for pair, cause in causes.items()
        if cause
    }
    return min(sizes, key=sizes.__getitem__, default=None)


def _passed_over(judge: Judge, rival: Move) -> _Advice:
    """Why the coach does not play the move that the tips prefer."""
    tip = None if judge.view.passes_left is None else "stock"
    if judge.sure(rival) == 0:
        return tip, why_it_loses(judge, rival)
    position = judge.position
    if (
        judge.best is DRAW
        and judge.sure(rival) is None
        and position.unseen
        and within_pyramid(position, rival)
    ):
        own = {card.rank for card in rival.cards}
        return tip, (facts.CanWait(rival, tuple(rank for rank in _wanted_ranks(position) if rank in own)),)
    return tip, (facts.NoBetter(rival, judge.odds(rival), judge.odds(judge.best)),)


def _hope(judge: Judge, move: Move) -> Fact:
    """What the stock will bring: the coach's own next removal where that is known, else the useful ranks."""
    position = judge.position
    if move is DRAW and not position.unseen and judge.sure(move) == 1:
        for draws, (_, step) in enumerate(coachs_moves(position)):
            if step is not DRAW:
                return facts.Coming(draws, step)
    return facts.LookOutFor(_wanted_ranks(position))


def _wanted_ranks(position: Position) -> tuple[int, ...]:
    """The ranks in the stock that have an available partner in the pyramid."""
    needs = {KING - card.rank for card in position.available if card in position.pyramid}
    return tuple(sorted(needs.intersection(card.rank for card in position.stock)))
