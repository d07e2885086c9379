"""What the coach says during a game: a hint with its reasons, the guard's warning, and that it is lost."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..analysis.contrasts import gains, preferred
from ..analysis.facts import Fact
from ..analysis.facts.games import CannotBeWon, ChallengeMet, Ended, OutOfReach
from ..analysis.facts.moves import BeforeADraw, CloseCall, Coming, FreeLook, LookOutFor, Loses, NoBetter, Play
from ..analysis.partners import place_of
from ..analysis.tip_truth import is_true_of, tip_for
from ..analysis.tips import SKILLS
from ..analysis.view import View
from ..drawing.explanation import Explanation, explain
from ..drawing.markup import paragraph
from ..engine.challenge import Challenge
from ..engine.followed import buried_unknown, with_waste_guessed, without_suits
from ..engine.game import Game, HasGame
from ..engine.layout import size_of
from ..engine.moves import DRAW, Move
from ..engine.pairs import PARTNER
from ..engine.position import Position, Status
from ..engine.refusals import read_move
from ..language import _
from ..solver.any_order import only_cards_given, rest_of_challenge
from ..wording.of_moves import nudge
from .certainty import is_free_to_look
from .challenges import best_move_for, is_out_of_reach, moves_to_meet
from .grades import Grade, grade_of
from .judge import Judge, game_to_judge, judge_of
from .reasons import why_game_is_lost, why_worse
from .waiting import change_since_earlier_hint, declined_removal, why_it_can_wait


@dataclass(frozen=True, repr=False)
class Hint(Explanation):
    """The best move that the coach can find from what a player can know."""

    #: None only when the game is over, or its challenge is met.
    move: Move | None
    #: Words that point the way without giving the move.
    nudge: str
    _position: Position = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The tip that speaks for the move, if there is one whose words are true of this table.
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
    with a challenge, it is the move for that. Given a game, it also says what has changed, if the hint in an
    earlier position left this move.

    >>> advice = hint(Position.setup("9D / 4S 9C", waste="4H"))
    >>> advice.headline, advice.tip
    ('Pair 4♠ with 9♣', 'scarce')
    """
    asked = game_to_judge(game)
    if buried_unknown(asked.position) and asked.result is Status.PLAYING:
        return _hint_with_waste_unknown(asked)
    if asked.challenge:
        return _hint_for_challenge(asked.challenge, asked)
    if isinstance(game, View) and game.stock_top is not asked.position.stock_top:
        return _hint_before_next_card_shows(game, asked.position)
    return _hint_for_win(asked)


def warning(game: Game | HasGame | Position, move: Move | str) -> Caution | None:
    """Return why a move is a mistake or a blunder, by the grades that a review gives; otherwise None.

    It is silent about a game that is proved lost already, and about one that is played for a challenge.

    >>> warning(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C").headline
    'Taking 4♥ + 9♣ loses the game'
    """
    game = game_to_judge(game)
    move = read_move(move, game.position)
    if game.challenge or buried_unknown(game.position):
        return None
    judge = judge_of(game.position)
    if not _is_mistake(judge, move):
        return None
    why = explain(*_against(judge, move).facts, position=game.position)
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
    if game.result is not Status.PLAYING or buried_unknown(game.position):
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
    wait_is_over = change_since_earlier_hint(game.positions[:-1], judge)
    left = declined_removal(judge)
    if left:
        reasons = _why_not(judge, left)
    elif wait_is_over:
        reasons = _Reasons()
    else:
        reasons = _reasons_for(judge, move, wins=gain.wins)

    told: list[Fact] = [play_fact(position, move)]
    # Where more has to be said, what the move uncovers is left out.
    has_room = not wait_is_over and not left and len(reasons.facts) < 2
    if gain.wins or (has_room and (gain.uncovers or gain.brings_back)):
        told.append(gain)
    if wait_is_over:
        told.append(wait_is_over)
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


def _hint_with_waste_unknown(game: Game) -> Hint:
    """Return a hint with no reason, for a followed game in which the order of the waste is only guessed."""
    position = game.position
    guess = with_waste_guessed(position)
    challenge = rest_of_challenge(game.challenge, game) if game.challenge else None
    move = hint(Game(guess, challenge=challenge)).move
    if move is None or move not in position.legal_moves:
        move = position.legal_moves[0]
    clue = nudge(move, None, len(View(guess).removals))
    return Hint(move, clue, position, (play_fact(position, move),), challenge=game.challenge)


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
    """Return why the coach makes a move that the tips prefer too, in a game that is not proved lost."""
    view = judge.view
    rivals = [other for other in judge.moves if other.cards and other is not move]
    if move.kind == "king":
        other_kings = [other for other in rivals if other.kind == "king"]
        better_king = preferred(view, move, other_kings, ["pyramid-king"])
        if better_king and is_true_of("pyramid-king", view, move, better_king.rival):
            return _Reasons("pyramid-king", (better_king,))
        return _Reasons("kings")
    if wins:
        return _Reasons()
    traps = [other for other in rivals if view.strands(other)]
    if traps:
        plainest = min(traps, key=lambda trap: len(view.strands(trap)))
        return _against(judge, plainest)
    if not move.cards:
        return _Reasons(None, (_what_the_stock_brings(judge, move),))
    better_pair = preferred(view, move, rivals)
    if better_pair and is_true_of(better_pair.tip, view, move, better_pair.rival):
        return _Reasons(better_pair.tip, (better_pair,))
    buried = gains(judge.position, DRAW).buries if DRAW in judge.moves else None
    if buried and buried in move.cards:
        same_partner = [other for other in rivals if not set(other.cards).isdisjoint(move.cards)]
        if any(is_true_of("dig", view, move, other) for other in same_partner):
            return _Reasons("dig")
        return _Reasons(tip_for(view, move, DRAW, ["look-first"]), (BeforeADraw(buried),))
    return _Reasons()


def _is_mistake(judge: Judge, move: Move) -> bool:
    return grade_of(judge, move) in (Grade.MISTAKE, Grade.BLUNDER)


def _against(judge: Judge, move: Move) -> _Reasons:
    """Return what a move that is worse than the coach's would cost, and the harm that it would do."""
    harm = why_worse(judge.position, move, judge.best)
    if judge.exact_chance(move) == 0:
        return _Reasons(harm.tip, (Loses(move), *harm.facts))
    return _Reasons(harm.tip, (NoBetter(move, judge.odds(move), judge.odds(judge.best)), *harm.facts))


def _why_not(judge: Judge, left: Move) -> _Reasons:
    """Return why the coach does not make a removal that the tips prefer."""
    position, best = judge.position, judge.best
    if judge.exact_chance(left) == 0:
        return _against(judge, left)
    if best is DRAW and is_free_to_look(position):
        return _Reasons(None, (FreeLook(left),))
    if judge.is_close(left):
        return _Reasons(None, (CloseCall(left),))
    wait = why_it_can_wait(judge, left)
    if wait is None:
        return _against(judge, left)
    if wait.kept is None:
        return _Reasons(None, (wait, NoBetter(left, judge.odds(left), judge.odds(best))))
    _card, partner, place = wait.kept
    is_covered = place == "pyramid" and partner not in position.available
    tips = ["look-ahead"] if is_covered else ["dig"] if place == "waste" else []
    return _Reasons(tip_for(judge.view, best, left, tips), (wait,))


def _what_the_stock_brings(judge: Judge, move: Move) -> Fact:
    """Return what a draw or redeal is for: the coach's next removal if that is known, else useful ranks."""
    position = judge.position
    if position.rules.cards_a_draw > 1 and not position.unseen:  # a card of the stock may never come up
        return LookOutFor(())
    if move is DRAW and not position.unseen and judge.exact_chance(move) == 1:
        draws, ahead = 1, position.after(DRAW)
        while ahead.legal_moves:
            later = judge_of(ahead).best
            if later is not DRAW:
                return Coming(draws, later)
            draws += 1
            ahead = ahead.after(DRAW)
    needed = {PARTNER[card.rank] for card in position.available if card in position.pyramid}
    in_stock = {card.rank for card in position.stock}
    return LookOutFor(tuple(sorted(needed & in_stock)))
