"""Following the hints through a game, and holding each to what the earlier ones said."""

from pyramid_widget import Game, Position, hint
from pyramid_widget.analysis.facts.moves import CanWait, Coming, FreeLook, WaitIsOver
from pyramid_widget.analysis.view import View
from pyramid_widget.coach import Hint
from pyramid_widget.engine.cards import DECK


def hints_of(game: Game):
    """Follow the hints to the end or to a certain loss, and return each with its position."""
    given = []
    while game.legal_moves and not (advice := hint(game)).lost:
        given.append((game.position, advice))
        game.play(advice.move)
    return given


def moves_left(position, advice):
    """The safe removals that a hint speaks against: those that it names without making them."""
    named = {getattr(fact, "move", None) for fact in advice.facts if not isinstance(fact, Coming)}
    view = View(position)
    return [move for move in view.removals if move in named - {advice.move} and not view.strands(move)]


def promises(given: list[tuple[Position, Hint]]) -> list[tuple[int, bool]]:
    """Return for each promise in a game's hints its move's number, and whether it was kept.

    A hint that leaves a removal promises that a later one makes it only with a word on what has changed. The
    same goes for a card that is kept for a partner, until a hint says something else of that card.
    """
    found = []
    for at, (position, advice) in enumerate(given):
        later = given[at + 1 :]
        for move in moves_left(position, advice):
            found.append((at, all(says_what_changed(then) for _, then in later if then.move is move)))
        for fact in advice.facts:
            if isinstance(fact, CanWait) and fact.stays and later:
                found.append((at, fact.move in later[0][0].legal_moves))
            if isinstance(fact, CanWait) and fact.kept:
                found.append((at, is_kept_for(*fact.kept[:2], later)))
            if isinstance(fact, FreeLook):
                taken_in = [there for there, then in later if then.move is fact.move]
                found.append((at, all(len({card.rank for card in there.unseen}) < 2 for there in taken_in)))
            if isinstance(fact, Coming):
                moves = [then.move for _, then in given[at : at + fact.draws + 1]]
                found.append((at, moves == ["draw"] * fact.draws + [fact.move]))
    return found


def says_what_changed(advice):
    return any(isinstance(fact, WaitIsOver) for fact in advice.facts)


def is_kept_for(card, partner, later):
    for position, advice in later:
        if partner not in position.cards or any(card in move.cards for move in moves_left(position, advice)):
            return True
        if card in advice.move.cards:
            return partner in advice.move.cards or says_what_changed(advice)
    return True


def is_short(reason: str) -> bool:
    """Whether a reason has at most 45 words and 7 cards' labels."""
    return len(reason.split()) <= 45 and sum(reason.count(card.label) for card in DECK) <= 7
