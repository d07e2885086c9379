"""What the coach says during a game: a hint with its reasons, the guard's warning, and that it is lost."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..analysis.contrasts import gains, preferred, supporting_tip
from ..analysis.facts import Fact
from ..analysis.facts.games import CannotBeWon, ChallengeMet, Ended, OutOfReach
from ..analysis.facts.moves import BeforeADraw, Coming, FreeLook, LookOutFor, NoBetter, Play
from ..analysis.partners import place_of
from ..analysis.tips import SKILLS
from ..analysis.view import View
from ..drawing.explanation import Explanation, explain
from ..drawing.markup import paragraph
from ..engine.challenge import Challenge
from ..engine.followed import without_suits
from ..engine.game import Game, HasGame
from ..engine.layout import size_of
from ..engine.moves import DRAW, Move
from ..engine.pairs import PARTNER
from ..engine.position import Position, Status
from ..engine.refusals import read_move
from ..language import _
from ..solver.any_order import only_cards_given
from ..wording.of_moves import nudge
from .certainty import is_free_to_look
from .challenges import best_move_for, is_out_of_reach, moves_to_meet
from .judge import Judge, game_to_judge, judge_of
from .reasons import hinted_moves, why_game_is_lost, why_it_can_wait, why_move_loses


@dataclass(frozen=True, repr=False)
class Hint(Explanation):
    """The best move that the coach can find from what a player can know."""

    #: None only when the game is over, or its challenge is met.
    move: Move | None
    #: Words that point the way without giving the move.
    nudge: str
    _position: Position = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The tip that speaks for the move, if one does; "look-ahead" where the tips would play another.
    tip: str | None = None
    #: Whether the game, or its challenge, is lost in every order of the unseen cards. The reason says why.
    lost: bool = False
    #: What it is advice for, if not for the win.
    challenge: Challenge | None = None

    @property
    def _table(self) -> Position:
        return self._position

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        won = "met" if self.challenge else "won"
        if self.lost:
            return f"<Hint: cannot be {won}>"
        if self.move is None:
            return f"<Hint: already {won}>"
        name = without_suits(self.move.label, self._position) if self.move.cards else self.move.kind
        return f"<Hint: {name}>"

    def _repr_html_(self) -> str:
        lead = _("Cannot be won.") if self.lost and not self.challenge else _("Hint.")
        tip = SKILLS[self.tip]._repr_html_() if self.tip else ""
        return paragraph(self.reason, lead) + tip + self._drawn_on(self._position)


class Caution(str, Explanation):
    """The guard's warning. It is the text of its reason."""

    _position: Position | None = None

    __repr__ = str.__repr__

    @property
    def _table(self) -> Position | None:
        return self._position


class _Reasons(NamedTuple):
    """Why the coach chose its move: the tip that speaks for it, and the facts to tell after the move."""

    tip: str | None = None
    facts: tuple[Fact, ...] = ()


def hint(game: Game | HasGame | Position | View) -> Hint:
    """Return the best move from what a player can know, and why. The order of unseen cards plays no part.

    It is the move that the tips choose, unless another is proved or measured to be clearly better. In a game
    with a challenge, it is the move for that.

    >>> advice = hint(Position.setup("9D / 4S 9C", waste="4H"))
    >>> advice.headline, advice.tip
    ('Pair 4♠ with 9♣', 'scarce')
    """
    asked = game_to_judge(game)
    if asked.challenge:
        return _hint_for_challenge(asked.challenge, asked)
    if isinstance(game, View) and game.stock_top is not asked.position.stock_top:
        return _hint_before_next_card_shows(game, asked.position)
    return _hint_for_win(asked)


def warning(game: Game | HasGame | Position, move: Move | str) -> Caution | None:
    """Return why a move throws the win away, if what a player can know proves that; otherwise None.

    It is silent about a game that is proved lost already, and about one that is played for a challenge.

    >>> warning(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C")
    'Taking 4♥ + 9♣ loses the game. Here is what follows. 4♠ can never be removed. ...'
    """
    game = game_to_judge(game)
    move = read_move(move, game.position)
    if game.challenge:
        return None
    judge = judge_of(game.position)
    if len(judge.moves) == 1 or judge.exact_chance(move) != 0 or judge.lost:
        return None
    why = explain(*why_move_loses(judge, move), position=game.position)
    caution = Caution(why.reason)
    caution.facts = why.facts
    caution._position = game.position
    return caution


def proved_lost(game: Game | HasGame | Position) -> Explanation | None:
    """Explain why a game under way is lost, if what a player can know proves that; otherwise return None.

    A game with a challenge is lost when no order of the unseen cards lets that be met.

    >>> proved_lost(Position.setup("9H / 4S 2D", stock="9C JC")).reason
    '9♥ can never be removed. It needs a partner worth 4, ...'
    """
    game = game_to_judge(game)
    if game.result is not Status.PLAYING:
        return None
    if game.challenge:
        if is_out_of_reach(game.challenge, game):
            return explain(OutOfReach(game.challenge, None))
        return None
    judge = judge_of(game.position)
    return explain(*_why_lost(game, judge), position=game.position) if judge.lost else None


def is_hint_for(advice: Hint, position: Position) -> bool:
    """Return whether a hint was given for a position that looks the same as this one."""
    return advice._position.as_seen() == position.as_seen()


def play_fact(position: Position, move: Move) -> Play:
    """Return the fact that tells a player to make this move."""
    places = tuple(place_of(card, position) for card in move.cards)
    turned = min(position.rules.cards_a_draw, len(position.stock))
    return Play(move, places, turned, position.rules.pile_count)


def _hint_for_win(game: Game) -> Hint:
    position = game.position
    if game.outcome:
        lost = game.status is Status.LOST
        return Hint(None, _("The game is over."), position, (Ended(game.outcome),), lost=lost)
    judge = judge_of(position)
    move = judge.best
    if judge.lost:
        hopeless = _("This game cannot be won, whatever you play.")
        return Hint(move, hopeless, position, _why_lost(game, judge), tip="impossible", lost=True)
    gain = gains(judge.position, move)
    reasons = _reasons_for(judge, move, wins=gain.wins)
    told: list[Fact] = [play_fact(position, move)]
    if gain.wins or gain.uncovers or gain.brings_back:
        told.append(gain)
    clue = nudge(move, reasons.tip, len(judge.view.removals))
    return Hint(move, clue, position, (*told, *reasons.facts), tip=reasons.tip)


def _hint_for_challenge(challenge: Challenge, game: Game) -> Hint:
    position = game.position
    out_of_reach = (OutOfReach(challenge, None),)
    if game.result is Status.WON:
        met = ChallengeMet(moves_to_meet(challenge, game))
        return Hint(None, _("The game is over."), position, (met,), challenge=challenge)
    if game.result is Status.LOST:
        return Hint(None, _("The game is over."), position, out_of_reach, lost=True, challenge=challenge)
    move, found_a_way = best_move_for(challenge, game)
    if not found_a_way and is_out_of_reach(challenge, game):
        hopeless = _("The challenge cannot be met.")
        return Hint(move, hopeless, position, out_of_reach, lost=True, challenge=challenge)
    gain = gains(position, move)
    told: list[Fact] = [play_fact(position, move)]
    if gain.uncovers or gain.brings_back:
        told.append(gain)
    clue = nudge(move, None, len(View(position).removals))
    return Hint(move, clue, position, tuple(told), challenge=challenge)


def _hint_before_next_card_shows(view: View, position: Position) -> Hint:
    """Return a hint with no reason, for a view in which an open stock's top card is not known yet.

    That happens when a strategy looks ahead past a move that would turn the card up.
    """
    move = judge_of(position).best_of(view.legal_moves)
    return Hint(move, nudge(move, None, len(view.removals)), position, (play_fact(position, move),))


def _why_lost(game: Game, judge: Judge) -> tuple[Fact, ...]:
    """Return the facts of a game that is proved lost, with a caveat if it was set up with cards missing."""
    # Nobody takes a lesson's few cards for a whole game.
    looks_whole = game.deal is None and game.cards_left > size_of(4)
    return CannotBeWon(), why_game_is_lost(judge), *only_cards_given(judge.position, looks_whole)


def _reasons_for(judge: Judge, move: Move, *, wins: bool) -> _Reasons:
    """Return why the coach makes this move, in a game that is not proved lost."""
    view = judge.view
    more_natural = judge.moves[: judge.moves.index(move)]
    passed_over = [other for other in more_natural if not view.strands(other)]
    if passed_over:
        natural = passed_over[0]
        return _Reasons(supporting_tip(view, move, natural, ["stock"]), _why_not(judge, natural))

    rivals = [other for other in judge.moves if other.cards and other is not move]
    if move.kind == "king":
        other_kings = [other for other in rivals if other.kind == "king"]
        better_king = preferred(view, move, other_kings, ["pyramid-king"])
        return _Reasons("pyramid-king", (better_king,)) if better_king else _Reasons("kings")
    if wins:
        return _Reasons()
    traps = [other for other in rivals if view.strands(other)]
    if traps:
        plainest = min(traps, key=lambda trap: len(view.strands(trap)))
        return _Reasons("scarce", why_move_loses(judge, plainest))
    if not move.cards:
        return _Reasons(None, (_what_the_stock_brings(judge, move),))
    better_pair = preferred(view, move, rivals)
    if better_pair:
        return _Reasons(better_pair.tip, (better_pair,))
    buried = gains(judge.position, DRAW).buries if DRAW in judge.moves else None
    if buried and buried in move.cards:
        return _Reasons("look-first", (BeforeADraw(buried),))
    return _Reasons()


def _why_not(judge: Judge, rival: Move) -> tuple[Fact, ...]:
    """Return the facts that say why the coach does not play `rival`, a removal that the tips prefer."""
    position, best = judge.position, judge.best
    if judge.exact_chance(rival) == 0:
        loses = why_move_loses(judge, rival)
        if len(loses) == 1 and position.unseen:
            # A proof that holds in every order has no line to show what the cards are for.
            return (*loses, why_it_can_wait(judge, rival))
        return loses
    if best is DRAW and is_free_to_look(position):
        return (FreeLook(rival),)
    odds = NoBetter(rival, judge.odds(rival), judge.odds(best))
    if any(card in best.cards for card in rival.cards):
        return (odds,)
    wait = why_it_can_wait(judge, rival)
    return (wait, odds) if wait.kept or position.unseen else (odds,)


def _what_the_stock_brings(judge: Judge, move: Move) -> Fact:
    """Return what a draw or redeal is for: the coach's next removal if that is known, else useful ranks."""
    position = judge.position
    if position.rules.cards_a_draw > 1 and not position.unseen:  # a card of the stock may never come up
        return LookOutFor(())
    if move is DRAW and not position.unseen and judge.exact_chance(move) == 1:
        for draws, later in enumerate(hinted_moves(position)):
            if later is not DRAW:
                return Coming(draws, later)
    needed = {PARTNER[card.rank] for card in position.available if card in position.pyramid}
    in_stock = {card.rank for card in position.stock}
    return LookOutFor(tuple(sorted(needed & in_stock)))
