"""Weighing the moves of one position, and choosing among them."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from ..analysis.facts.odds import Method, Odds
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..engine.errors import PyramidError, quote
from ..engine.followed import buried_unknown
from ..engine.game import Game, HasGame, as_game
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from ..language import _
from .certainty import (
    Plan,
    any_order_will_do,
    is_free_to_look,
    is_harmless_king,
    order_is_known,
    plan_for,
    positions_by_drawing,
    proof_of_loss,
    proved_chance,
)
from .endgame import endgame_chances
from .estimates import (
    Results,
    can_be_beaten,
    is_clear_gain,
    is_slight_gain,
    odds_of,
    tries_moves_together,
    try_moves,
)

#: The "natural" move is the one that these tips choose. Each tip breaks the ties of those before it.
#: Hints keep to it unless another is clearly better, since a learner who leaves pairs by habit wins far less.
_NATURAL_TIPS = ("kings", "pyramid-king", "look-first", "reveal", "blockers", "bottom-row")


class Judge:
    """The coach's opinion of a position. It does no more work than each question needs."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.view = View(position)
        #: The legal moves, those that the tips prefer first.
        self.moves = sorted(position.legal_moves, key=self._scores_by_tips, reverse=True)
        self._exact_chances: dict[Move, float | None] = {}
        self._results: dict[Move, Results] = {}

    @cached_property
    def lost(self) -> bool:
        """Whether every move is proved to lose."""
        return all(self.exact_chance(move) == 0 for move in self.moves)

    @cached_property
    def best(self) -> Move:
        """The move that the tips prefer, unless another is proved or measured to be clearly better."""
        natural, *others = self._candidates
        if not others:
            return natural
        if self._is_estimated(natural) and not can_be_beaten(self.position, self.results(natural)):
            return natural
        better = [move for move in others if self._beats(move, natural)]
        if not better:
            return natural
        best = better[0]
        for move in better[1:]:
            if self._beats(move, best):
                best = move
        return best

    def best_of(self, moves: Collection[Move]) -> Move:
        """Return the best move if it is one of these, and else the one of them that the tips prefer."""
        return next(move for move in (self.best, *self.moves) if move in moves)

    def is_close(self, move: Move) -> bool:
        """Return whether the best move leads another only by an estimate, and only slightly."""
        if self.best is DRAW and is_free_to_look(self.position):  # that was not chosen by an estimate
            return False
        if not (self._is_estimated(self.best) and self._is_estimated(move)):
            return False
        return is_slight_gain(self.results(self.best), self.results(move))

    def exact_chance(self, move: Move) -> float | None:
        """Return the chance of winning after a move, if it can be proved; otherwise None."""
        if move not in self._exact_chances:
            self._exact_chances[move] = self._prove_chance(move)
        return self._exact_chances[move]

    def odds(self, move: Move) -> Odds:
        """Return the chance of winning after a move: proved if it can be, and else estimated."""
        if self._is_estimated(move):
            return odds_of(self.position, self.results(move))
        chance = self.exact_chance(move)
        return Odds(Method.UNDECIDED, None, 0.5) if chance is None else Odds(Method.EXACT, chance, chance)

    def results(self, move: Move) -> Results:
        """Return how a move fared in each guess at the unseen cards; nothing if it needed no guess."""
        if move not in self._results and self._is_estimated(move):
            together = (
                self._candidates
                if move in self._candidates and tries_moves_together(self.position)
                else [move]
            )
            self._results |= try_moves(self.position, [each for each in together if self._is_estimated(each)])
        return self._results.get(move, [])

    @cached_property
    def _candidates(self) -> list[Move]:
        """The moves that may be the best, those that the tips prefer first.

        That is one move if it is sure to win or can do no harm, and else those not proved to lose. If every
        move loses, it is the first.
        """
        if len(self.moves) == 1 or is_harmless_king(self.position, self.moves[0]):
            return self.moves[:1]
        if self._is_looking_through_stock():
            return [DRAW]
        unproved: list[Move] = []
        for move in self.moves:
            chance = self.exact_chance(move)
            if chance == 1:
                # To draw past a removal that is not proved to lose could go on for ever.
                may_never_end = (
                    unproved and self._could_draw_for_ever(move) and move is not self._plan.first_move
                )
                if not may_never_end:
                    return [move]
            elif chance != 0:
                unproved.append(move)
        if DRAW in unproved and is_free_to_look(self.position):
            return [DRAW]
        return unproved or self.moves[:1]

    @cached_property
    def _endgame_chances(self) -> dict[Move, float]:
        return endgame_chances(self.position)

    @cached_property
    def _plan(self) -> Plan:
        return plan_for(self.position)

    def _prove_chance(self, move: Move) -> float | None:
        """Try each way of proving a move's chance, the cheapest first."""
        if proof_of_loss(self.position):
            return 0.0
        chance = proved_chance(self.position, move)
        if chance is not None:
            return chance
        if self._order_matters(move) and move in self._endgame_chances:
            return self._endgame_chances[move]
        if order_is_known(self.position):
            if move is self._plan.first_move:
                return 1.0
            if self._plan.winnable is False:
                return 0.0
        if self._could_draw_for_ever(move) and self._every_removal_loses():
            return 0.0
        return None

    def _beats(self, move: Move, other: Move) -> bool:
        """Return whether one move is better than another: clearly so, where both are only estimated."""
        if self._is_estimated(move) and self._is_estimated(other):
            return is_clear_gain(self.position, self.results(move), self.results(other))
        return self.odds(move).merit > self.odds(other).merit

    def _is_estimated(self, move: Move) -> bool:
        """Return whether a move's chance has to come from guesses at the unseen cards."""
        return self.exact_chance(move) is None and self._order_matters(move)

    def _order_matters(self, move: Move) -> bool:
        """Return whether the game after a move depends on an order that the player does not know."""
        return not (order_is_known(self.position) or any_order_will_do(self.position.after(move)))

    def _is_looking_through_stock(self) -> bool:
        """Return whether a free look through the stock is under way, and no move wins at once.

        Hints say to leave a pair until the order is known, so the look goes on even if the pair is now safe.
        """
        position = self.position
        if not (position.waste and is_free_to_look(position) and self._order_matters(DRAW)):
            return False
        return position.after(self.moves[0]).status is not Status.WON and self.exact_chance(DRAW) != 0

    def _could_draw_for_ever(self, move: Move) -> bool:
        """Return whether a move is a draw or a redeal that could go on for ever with nothing new to see."""
        return not (move.cards or self.position.rules.passes or self.position.unseen)

    def _every_removal_loses(self) -> bool:
        """Return whether each removal that is legal now, or that drawing can bring up, is proved to lose."""
        if self.position.rules.cards_a_draw != 1:  # too slow, and the plan has tried it
            return False
        ahead, _comes_back = positions_by_drawing(self.position)
        for position in ahead:
            if any(move.cards and proved_chance(position, move) != 0 for move in position.legal_moves):
                return False
        return True

    def _scores_by_tips(self, move: Move) -> list[int]:
        """Return a move's key for sorting: whether it wins at once, and then each tip's score."""
        scores: list[int] = [self.position.after(move).status is Status.WON]
        for name in _NATURAL_TIPS:
            score = TIPS[name].score
            if score:
                scores.append(score(self.view, move))
        return scores


_cached_judge = lru_cache(maxsize=64)(Judge)


def judge_of(position: Position) -> Judge:
    """Return the judge of what a player can know of a position. Hints, tables and warnings share its work."""
    if buried_unknown(position):
        raise PyramidError(_("That depends on the order of the waste. Play on until its cards have come up."))
    return _cached_judge(position.as_seen())


def game_to_judge(source: Game | HasGame | Position | View) -> Game:
    """Return whatever a user hands the coach as a game. A view's unseen cards stay in their sorted order."""
    return Game(source.imagine(source.unseen)) if isinstance(source, View) else as_game(source)


def best_move(view: View) -> Move:
    """Return the move that a hint gives, with no words. It is a strategy.

    >>> best_move(View(Position.setup("K / 6 7", stock="9")))
    Move('6H+7S')
    """
    if not isinstance(view, View):
        raise PyramidError(
            f"A strategy takes a view, not {quote(view)}. Give it View(game), or use hint(game)."
        )
    moves = view.legal_moves
    if not moves:
        raise PyramidError(f"The game is over: it is {view.status}. There is no move to choose.")
    if len(moves) == 1:
        return moves[0]
    # A view that looks ahead does not know an open stock's next card, so it may lack the judge's best move.
    return judge_of(view.imagine(view.unseen)).best_of(moves)
