"""What the coach says during a game: a hint with its reasons, the guard's warning, and that it is lost."""

from dataclasses import dataclass, field

from ..analysis import facts
from ..analysis.contrasts import gains, preferred, supporting_tip
from ..analysis.facts import Fact
from ..analysis.partners import place_of
from ..analysis.tips import SKILLS
from ..analysis.view import View
from ..drawing.explanation import Explanation, explain
from ..drawing.markup import paragraph
from ..engine.cards import KING
from ..engine.challenge import Challenge
from ..engine.game import Game, HasGame, game_of, position_of
from ..engine.layout import size_of
from ..engine.moves import DRAW, Move
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..engine.refusals import read_move
from ..language import _
from ..solver.any_order import is_set, only_cards_given
from ..wording.of_moves import nudge
from .certainty import is_free_to_look
from .challenges import best_move_for, why_out_of_reach
from .judge import Judge, judge_of
from .reasons import coachs_moves, why_game_is_lost, why_it_can_wait, why_move_loses


@dataclass(frozen=True, repr=False)
class Hint(Explanation):
    """The best move that the coach can find from what a player can know."""

    #: None only when the game is over.
    move: Move | None
    #: Words that point the way without giving the move.
    nudge: str
    #: The tip that speaks for the move, if one does; "look-ahead" where the tips would play another.
    tip: str | None
    #: Whether the game is lost in every order of the unseen cards. The reason then says why.
    lost: bool
    _position: Position = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: What it is advice for, if not for the win.
    challenge: Challenge | None = None

    @property
    def _table(self) -> Position:
        return self._position

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        move = self.move and (self.move.label if self.move.cards else self.move.kind)
        return f"<Hint: {'cannot be won' if self.lost else move or 'already won'}>"

    def _repr_html_(self) -> str:
        words = paragraph(self.reason, _("Cannot be won.") if self.lost else _("Hint."))
        return words + (SKILLS[self.tip]._repr_html_() if self.tip else "") + self._drawn_on(self._position)


#: The tip that applies, and the facts that follow the move itself.
_Advice = tuple[str | None, tuple[Fact, ...]]


def hint(game: Game | HasGame | Position | View) -> Hint:
    """The best move from what a player can know, and why. The order of unseen cards plays no part.

    It is the move that the tips choose, unless another is proved or measured to be clearly better. On a
    board with a challenge, it is the move for that.

    >>> advice = hint(Position.setup("9D / 4S 9C", waste="4H"))
    >>> advice.headline, advice.tip
    ('Pair 4♠ with 9♣', 'scarce')
    """
    if not isinstance(game, View | Position) and (challenge := getattr(game, "challenge", None)):
        return _for_a_challenge(challenge, game_of(game))
    judge = judge_of(game)
    position = judge.position
    if isinstance(game, View) and game.stock_top is not position.stock_top:
        # It looks ahead to a card that is not yet seen, so no reason could be trusted.
        move = judge.best_of(game.legal_moves)
        pointer = nudge(move, None, len(game.removals))
        return Hint(move, pointer, None, False, position, (play_fact(position, move),))
    shown = position_of(game) if not isinstance(game, View) else position
    shown = shown if shown.suitless else position  # to be drawn without the suits that were invented
    if outcome := outcome_of(position):
        lost = outcome.status is Status.LOST
        return Hint(None, _("The game is over."), None, lost, shown, (facts.Ended(outcome),))
    move = judge.best
    if judge.lost:
        why = _why_lost(game, judge)
        return Hint(move, _("This game cannot be won, whatever you play."), "impossible", True, shown, why)
    gain = gains(position, move)
    tip, reasons = _advice(judge, move, gain.wins)
    gained = (gain,) if gain.wins or gain.uncovers or gain.brings_back else ()
    pointer = nudge(move, tip, len(judge.view.removals))
    return Hint(move, pointer, tip, False, shown, (play_fact(position, move), *gained, *reasons))


def _for_a_challenge(challenge: Challenge, game: Game) -> Hint:
    position = game.position.as_seen()
    if challenge.status(game) is not Status.PLAYING:
        return Hint(None, _("The game is over."), None, bool(challenge.to_go(game)), position, (), challenge)
    move = best_move_for(challenge, game)
    gain = gains(position, move)
    gained = (gain,) if gain.uncovers or gain.brings_back else ()
    told = (play_fact(position, move), *gained)
    return Hint(move, nudge(move, None, len(View(position).removals)), None, False, position, told, challenge)


class Caution(str, Explanation):
    """The guard's warning. It is the text of its reason."""

    __repr__ = str.__repr__


def warning(game: Game | HasGame | Position, move: Move | str) -> Caution | None:
    """Why a move throws the game away, if what a player can know proves that; otherwise None.

    It is silent about a game that is proved lost already.

    >>> warning(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C")
    'Taking 4♥ + 9♣ loses the game. Here is what follows. 4♠ can never be removed. ...'
    """
    judge = judge_of(game)
    move = read_move(move, judge.position)
    if len(judge.moves) == 1 or judge.exact_chance(move) != 0 or judge.lost:
        return None
    told = explain(*why_move_loses(judge, move))
    caution = Caution(told.reason)
    caution.facts = told.facts
    return caution


def proved_lost(game: Game | HasGame | Position) -> Explanation | None:
    """Why a game that still has moves is lost, if what a player can know proves that; otherwise None."""
    if not isinstance(game, Position) and (challenge := getattr(game, "challenge", None)):
        return why_out_of_reach(challenge, game_of(game))
    judge = judge_of(game)
    return explain(*_why_lost(game, judge)) if judge.moves and judge.lost else None


def _why_lost(game: object, judge: Judge) -> tuple[Fact, ...]:
    # Nobody takes a lesson's few cards for a whole game.
    caveat = only_cards_given(judge.position, is_set(game) and judge.position.cards_left > size_of(4))
    return facts.CannotBeWon(), why_game_is_lost(judge), *caveat


def play_fact(position: Position, move: Move) -> facts.Play:
    places, rules = tuple(place_of(card, position) for card in move.cards), position.rules
    return facts.Play(move, places, min(rules.cards_a_draw, len(position.stock)), rules.pile_count)


def _advice(judge: Judge, move: Move, wins: bool) -> _Advice:
    view = judge.view
    rivals = [other for other in judge.moves if other.cards and other is not move]
    passed_over = [other for other in judge.moves[: judge.moves.index(move)] if not view.strands(other)]
    if passed_over:
        return supporting_tip(view, move, passed_over[0], ["stock"]), _why_not(judge, passed_over[0])
    if move.kind == "king":
        fact = preferred(view, move, [other for other in rivals if other.kind == "king"], ["pyramid-king"])
        return ("pyramid-king", (fact,)) if fact else ("kings", ())
    if wins:
        return None, ()
    if traps := [other for other in rivals if view.strands(other)]:
        return "scarce", why_move_loses(judge, min(traps, key=lambda trap: len(view.strands(trap))))
    if not move.cards:
        return None, (_hope(judge, move),)
    if fact := preferred(view, move, rivals):
        return fact.tip, (fact,)
    buried = gains(judge.position, DRAW).buries if DRAW in judge.moves else None
    return ("look-first", (facts.BeforeADraw(buried),)) if buried and buried in move.cards else (None, ())


def _why_not(judge: Judge, rival: Move) -> tuple[Fact, ...]:
    """Why the coach leaves the removal that the tips prefer: what for, and until when."""
    position, best = judge.position, judge.best
    if judge.exact_chance(rival) == 0:
        loses = why_move_loses(judge, rival)
        # A proof that holds in every order has no line to show what the cards are for.
        return loses if loses[1:] or not position.unseen else (*loses, why_it_can_wait(judge, rival))
    if best is DRAW and is_free_to_look(position):
        return (facts.FreeLook(rival),)
    odds = facts.NoBetter(rival, judge.odds(rival), judge.odds(best))
    if not set(rival.cards).isdisjoint(best.cards):
        return (odds,)
    wait = why_it_can_wait(judge, rival)
    return (wait, odds) if wait.kept or position.unseen else (odds,)


def _hope(judge: Judge, move: Move) -> Fact:
    """What the stock will bring: the coach's own next removal where that is known, else the useful ranks."""
    position = judge.position
    if position.rules.cards_a_draw > 1 and not position.unseen:  # a card of the stock may never come up
        return facts.LookOutFor(())
    if move is DRAW and not position.unseen and judge.exact_chance(move) == 1:
        for draws, (_position, step) in enumerate(coachs_moves(position)):
            if step is not DRAW:
                return facts.Coming(draws, step)
    return facts.LookOutFor(_wanted_ranks(position))


def _wanted_ranks(position: Position) -> tuple[int, ...]:
    """The ranks in the stock that have an available partner in the pyramid."""
    needs = {KING - card.rank for card in position.available if card in position.pyramid}
    return tuple(sorted(needs.intersection(card.rank for card in position.stock)))
