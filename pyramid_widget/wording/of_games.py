"""What became of a game, in words."""

from typing import assert_never

from ..analysis import facts
from ..engine.challenge import Challenge
from ..engine.position import Status
from ..language import N_, _, ngettext, speaking
from .words import Wording, card_list, move_list, move_sentence


def game_words(fact: facts.GameFact) -> Wording:
    match fact:
        case facts.CannotBeWon(from_the_start):
            if from_the_start:
                return Wording(
                    _("This game could never be won"), [_("No way of playing could have won this game.")]
                )
            return Wording(_("This game cannot be won"))
        case facts.Ended(outcome):
            won = outcome.status is Status.WON
            return Wording(_("The game is won") if won else _("The game is lost"), [outcome.reason])
        case facts.StillWinnable(moves):
            so_far = [_("None of your moves has given the win away.")] * bool(moves)
            return Wording.of(_("This game can still be won."), *so_far)
        case facts.WonIn(moves, fewest):
            beside = _("The search for the shortest win ran out before it found one.")
            if fewest == moves:
                beside = _("No win is shorter.")
            elif fewest is not None:
                beside = _("The shortest win, found with every card face up, takes {moves}.", moves=fewest)
            return Wording.of(
                ngettext("You won in {count} move.", "You won in {count} moves.", moves), beside
            )
        case facts.Scored():
            return Wording.of(_("You scored {score}.", score=fact.score), _best_score(fact))
        case facts.TurningPoint(number, _move, bad_luck):
            headline = N_("Move {number} was unlucky") if bad_luck else N_("Move {number} lost the game")
            until = _("The game could be won until move {number}.", number=number)
            return Wording(_(headline, number=number), [until])
        case facts.KeepsTheWin(line):
            keeps = move_sentence(
                line[0],
                N_("Taking {move} keeps the win."),
                N_("Drawing keeps the win."),
                N_("Redealing keeps the win."),
            )
            then = [_("Then play {moves}.", moves=move_list(line[1:6]))] if line[1:] else []
            return Wording.of(keeps, *then)
        case facts.Unlucky(_move, order, coach_agrees):
            blame = [_("Only the order of the unseen cards made your move wrong.")] * (order is not None)
            excuse = _("Nothing that you could see made another move clearly better.")
            if coach_agrees:
                excuse = _("The coach would have played as you did.")
            return Wording.of(_("It was bad luck."), *blame, excuse)
        case facts.Unpaired():
            return _unpaired(fact)
        case facts.RanOut(budget, has_win):
            stopped = ngettext(
                "The search stopped after {count} position.",
                "The search stopped after {count} positions.",
                budget,
            )
            found = [_("There is a way, but it may not be the shortest.")] * has_win
            return Wording(_("Too hard to tell"), [*found, stopped, _("Give it a larger budget.")])
        case facts.MustSeeMore(cards):
            unseen = ngettext(
                "It may depend on the {count} card of the stock that has not been seen.",
                "It may depend on the {count} cards of the stock that have not been seen.",
                cards,
            )
            return Wording(_("More of the stock must be seen"), [unseen, _("Play on, and ask again.")])
        case facts.OnlyCardsGiven():
            # Translators: Game.follow is Python, and stays as it is.
            follow = _("For a game whose stock you have not seen, use “Follow a game”, or Game.follow.")
            return Wording.of(_("This counts only the cards given."), follow)
        case facts.OutOfReach(challenge, most):
            said = [_("No way of playing meets this challenge.")]
            if most is not None and challenge.rank:
                said.append(_("The most that can be removed of that rank is {most}.", most=most))
            elif most is not None:
                said.append(_("The best score is {most}.", most=most))
            return Wording(_("This challenge cannot be met"), said)
        case _:
            assert_never(fact)


def _best_score(fact: facts.Scored) -> str:
    if fact.score == fact.best:
        return _("No way of playing scores more.") if fact.proved else _("No higher score was found.")
    if fact.proved:
        return _("The best score possible, with every card face up, is {score}.", score=fact.best)
    return _("The best score found, with every card face up, is {score}.", score=fact.best)


def _unpaired(fact: facts.Unpaired) -> Wording:
    card = fact.card.label
    said = [_("{partner} went with {other}.", partner=a.label, other=b.label) for a, b in fact.taken]
    if fact.blocked:
        said.append(_("{card} itself blocks {cards}.", card=card, cards=card_list(fact.blocked)))
    if cards := fact.covered:
        said.append(
            ngettext(
                "{cards} is still covered.", "{cards} are still covered.", len(cards), cards=card_list(cards)
            )
        )
    if cards := fact.early:
        said.append(
            ngettext(
                "{cards} came up before {card} was free, and is now buried.",
                "{cards} came up before {card} was free, and are now buried.",
                len(cards),
                cards=card_list(cards),
                card=card,
            )
        )
    if cards := fact.buried:
        said.append(
            ngettext("{cards} stays buried.", "{cards} stay buried.", len(cards), cards=card_list(cards))
        )
    return Wording.of(_("{card} is left without a partner.", card=card), *said)


def verdict_headline(winnable: bool | None, moves: int, shortest: bool, challenge: Challenge | None) -> str:
    """The solver's answer in a few words."""
    if not winnable:
        return _("Undecided") if winnable is None else _("Cannot be met") if challenge else _("Cannot be won")
    if not moves:
        return _("Already met") if challenge else _("Already won")
    if challenge and shortest:
        return ngettext(
            "Can be met in {count} move, the fewest possible",
            "Can be met in {count} moves, the fewest possible",
            moves,
        )
    if challenge:
        return ngettext("Can be met in {count} move", "Can be met in {count} moves", moves)
    if shortest:
        return ngettext(
            "Can be won in {count} move, the fewest possible",
            "Can be won in {count} moves, the fewest possible",
            moves,
        )
    return ngettext("Can be won in {count} move", "Can be won in {count} moves", moves)


def verdict_words(
    winnable: bool | None, moves: int, shortest: bool, challenge: Challenge | None
) -> str:  # TEMP
    with speaking("en"):
        return verdict_headline(winnable, moves, shortest, challenge).lower()
