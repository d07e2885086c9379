"""What became of a game, in words."""

from typing import assert_never

from ..analysis.facts import games as facts
from ..analysis.facts.odds import Method, Odds
from ..analysis.facts.terms import Line
from ..engine.challenge import Challenge
from ..engine.moves import Move
from ..engine.position import Status
from ..language import N_, _, ngettext, percent
from .words import Wording, card_list, move_list, move_sentence


def game_words(fact: facts.GameFact) -> Wording:
    """Return the wording of a fact about a whole game."""
    match fact:
        case facts.CannotBeWon():
            if fact.from_the_start:
                never = _("No way of playing could have won this game.")
                return Wording(_("This game could never be won"), [never])
            return Wording(_("This game cannot be won"))
        case facts.Ended(outcome):
            won = outcome.status is Status.WON
            return Wording(_("The game is won") if won else _("The game is lost"), [outcome.reason])
        case facts.StillWinnable():
            return Wording.of(_("This game can still be won."))
        case facts.WonIn(moves):
            won_in = ngettext("You won in {count} move.", "You won in {count} moves.", moves)
            return Wording.of(won_in, _shortest_win(fact))
        case facts.Scored():
            return Wording.of(_("You scored {score}.", score=fact.score), _best_score(fact))
        case facts.TurningPoint(number):
            until = _("The game could be won until move {number}.", number=number)
            if fact.bad_luck:
                return Wording(_("Move {number} was unlucky", number=number), [until])
            return Wording(_("Move {number} lost the game", number=number), [until])
        case facts.KeepsTheWin(line):
            return _keeps_the_win(line)
        case facts.Unlucky():
            return _unlucky(fact)
        case facts.TooHardToSee():
            return Wording.of(_("That this move loses was too hard to see: the coach could not tell either."))
        case facts.CoachPlays(line, instead):
            return Wording.of(_coach_plays(line), *([_in_place_of_yours(instead)] if instead else []))
        case facts.WellPlayed():
            return Wording.of(_well_played(fact))
        case facts.Unpaired():
            return _unpaired(fact)
        case facts.RanOut(budget, has_win):
            stopped = ngettext(
                "The search stopped after {count} position.",
                "The search stopped after {count} positions.",
                budget,
            )
            found = [_("There is a way, but it may not be the shortest.")] if has_win else []
            return Wording(_("Too hard to tell"), [*found, stopped, _("Give it a larger budget.")])
        case facts.MustSeeMore(cards):
            unseen = ngettext(
                "It may depend on the {count} card that has not been seen.",
                "It may depend on the {count} cards that have not been seen.",
                cards,
            )
            return Wording(_("More cards must be seen"), [unseen, _("Play on, and ask again.")])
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
        case facts.ChallengeMet(number):
            return Wording.of(
                ngettext(
                    "You met the challenge in {count} move.",
                    "You met the challenge in {count} moves.",
                    number,
                )
            )
        case facts.ChallengeOpen():
            return Wording.of(_("There is a way to meet the challenge from here."))
        case facts.ChallengeMissed(number):
            until = _("The challenge could be met until move {number}.", number=number)
            return Wording(_("The challenge can no longer be met"), [until])
        case _:
            assert_never(fact)


def _keeps_the_win(line: Line) -> Wording:
    keeps = move_sentence(
        line[0],
        N_("Taking {move} keeps the win."),
        N_("Drawing keeps the win."),
        N_("Redealing keeps the win."),
    )
    if len(line) == 1:
        return Wording.of(keeps)
    return Wording.of(keeps, _("Then play {moves}.", moves=move_list(line[1:6])))


def _coach_plays(line: Line) -> str:
    if len(line) > 1:
        return _("The coach plays {moves}.", moves=move_list(line))
    return move_sentence(
        line[0], N_("The coach takes {move}."), N_("The coach draws."), N_("The coach redeals.")
    )


def _in_place_of_yours(move: Move) -> str:
    return move_sentence(
        move,
        N_("In place of your move, take {move}."),
        N_("In place of your move, draw."),
        N_("In place of your move, redeal."),
    )


def _well_played(fact: facts.WellPlayed) -> str:
    if fact.worse is None:
        return _("No move was clearly better.")
    return move_sentence(
        fact.worse,
        N_("Taking {move} would have been worse."),
        N_("Drawing would have been worse."),
        N_("Redealing would have been worse."),
    )


def _unlucky(fact: facts.Unlucky) -> Wording:
    said = []
    if fact.order is not None:
        said.append(_("Only the order of the unseen cards made your move wrong."))
    if fact.coach_agrees:
        said.append(_("The coach would have played as you did."))
    elif not said:
        said.append(_("Nothing that you could see made another move clearly better."))
    return Wording.of(*said)


def _shortest_win(fact: facts.WonIn) -> str:
    """Say how a win compares with the shortest."""
    if fact.fewest is None:
        return _("The search for the shortest win ran out before it found one.")
    if fact.fewest == fact.moves:
        return _("No win is shorter.")
    return _("The shortest win, found with every card face up, takes {moves}.", moves=fact.fewest)


def _best_score(fact: facts.Scored) -> str:
    """Say how a score compares with the best."""
    if fact.score == fact.best:
        return _("No way of playing scores more.") if fact.proved else _("No higher score was found.")
    if fact.proved:
        return _("The best score possible, with every card face up, is {score}.", score=fact.best)
    return _("The best score found, with every card face up, is {score}.", score=fact.best)


def _unpaired(fact: facts.Unpaired) -> Wording:
    """Say which card is left over, and what became of each of its partners."""
    card = fact.card.label
    said = []
    for partner, other in fact.taken:
        said.append(_("{partner} went with {other}.", partner=partner.label, other=other.label))
    if fact.blocked:
        said.append(_("{card} itself blocks {cards}.", card=card, cards=card_list(fact.blocked)))
    if fact.covered:
        cards = fact.covered
        said.append(
            ngettext(
                "{cards} is still covered.", "{cards} are still covered.", len(cards), cards=card_list(cards)
            )
        )
    if fact.early:
        cards = fact.early
        said.append(
            ngettext(
                "{cards} came up before {card} was free, and is now buried.",
                "{cards} came up before {card} was free, and are now buried.",
                len(cards),
                cards=card_list(cards),
                card=card,
            )
        )
    if fact.buried:
        cards = fact.buried
        said.append(
            ngettext("{cards} stays buried.", "{cards} stay buried.", len(cards), cards=card_list(cards))
        )
    return Wording.of(_("{card} is left without a partner.", card=card), *said)


def verdict_headline(winnable: bool | None, moves: int, shortest: bool, challenge: Challenge | None) -> str:
    """Return the solver's answer in a few words. `moves` is the length of the line that it found."""
    if winnable is None:
        return _("Undecided")
    if not winnable:
        return _("Cannot be met") if challenge else _("Cannot be won")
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


def score_headline(good: int, total: int) -> str:
    """Return how many of a game's key decisions were right, with no full stop."""
    if not total:
        return _("There were no key decisions")
    return ngettext(
        "{good} of {count} key decision right", "{good} of {count} key decisions right", total, good=good
    )


def cost_sentence(before: Odds, after: Odds) -> str:
    """Say what a move did to the chance of winning, or return "" if there are no figures to say it with."""
    if not before.chance or after.chance is None:
        return ""
    high, low = _figure(before, before.chance), _figure(after, after.chance)
    if after.chance and (high == low or percent(before.chance) == percent(after.chance)):
        share = min(1 - after.chance / before.chance, 0.99)
        return _("It gave away about {share} of your chance of winning.", share=percent(share))
    if high == low:
        return ""
    return _("It cut your chance of winning from {before} to {after}.", before=high, after=low)


def _figure(odds: Odds, chance: float) -> str:
    """Return a chance as a percentage, which is 0% or 100% only if that is proved."""
    if odds.method is Method.EXACT and chance in (0, 1):
        return percent(chance)
    margin = max(0.01, 1 / odds.trials) if odds.trials else 0.01
    if chance < margin:
        return _("under {chance}", chance=percent(margin))
    if chance > 1 - margin:
        return _("over {chance}", chance=percent(1 - margin))
    return percent(chance)
