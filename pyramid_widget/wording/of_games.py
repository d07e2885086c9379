"""What became of a game, in words."""

from typing import assert_never

from ..analysis import facts
from ..engine.challenge import Challenge
from ..engine.errors import counted
from .grammar import NUMBERS, Words, doing, told


def game_words(fact: facts.GameFact) -> Words:
    match fact:
        case facts.CannotBeWon(from_the_start):
            if from_the_start:
                return Words("this game could never be won", ["no way of playing could have won this game"])
            return Words("this game cannot be won")
        case facts.Ended(outcome):
            return Words(f"the game is {outcome.status}", quoted=[outcome.reason])
        case facts.StillWinnable(moves):
            so_far = "none of your moves has given the win away" if moves else "no move has been played"
            return Words("this game can still be won", [f"{so_far}, and the game can be won from here"])
        case facts.WonIn(moves, fewest):
            won = f"you won in {counted(moves, 'move')}"
            if fewest is None:
                return Words(won, [won, "the search for the shortest win ran out before it found one"])
            if fewest == moves:
                return Words(won, [f"{won}, and no win is shorter"])
            return Words(won, [won, f"the shortest win, found with every card face up, takes {fewest}"])
        case facts.Scored(score, best, proved):
            scored = f"you scored {score:,}"
            if score == best:
                return Words(
                    scored,
                    [f"{scored}, and no way of playing {'scores' if proved else 'was found to score'} more"],
                )
            most = "the best score possible" if proved else "the best score found"
            return Words(scored, [scored, f"{most}, with every card face up, is {best:,}"])
        case facts.TurningPoint(number, _, bad_luck):
            headline = f"move {number} was unlucky" if bad_luck else f"move {number} lost the game"
            return Words(headline, [f"the game could be won until move {number}"])
        case facts.KeepsTheWin(line):
            *before, move = line
            keeps = f"{doing(move)} keeps the win"
            return Words(keeps, [f"after {told(before)}, {keeps}" if 0 < len(before) < 3 else keeps])
        case facts.Unlucky(move, order, coach_agrees):
            excuse = "nothing that you could see made another move clearly better"
            if coach_agrees:
                excuse = "the coach would have played as you did"
            wrong = f"{doing(move)} turned out wrong"
            if order is not None:
                wrong = f"only the order of the unseen cards made {doing(move)} wrong"
            return Words("it was bad luck", [wrong, excuse])
        case facts.RanOut(budget, has_win):
            search = "there is a way, but the search for the shortest" if has_win else "the search"
            stopped = f"{search} stopped after {counted(budget, 'position')}"
            return Words("too hard to tell", [stopped, "give it a larger budget"])
        case facts.OutOfReach(challenge, most):
            clauses = [f"no way of playing can {challenge}"]
            if most is not None and challenge.rank:
                clauses.append(f"at most {NUMBERS[most]} can be removed" if most else "none can be removed")
            elif most is not None:
                clauses.append(f"the best score is {most:,}")
            return Words("this challenge cannot be met", clauses)
        case _:
            assert_never(fact)


def verdict_words(winnable: bool | None, moves: int, shortest: bool, challenge: Challenge | None) -> str:
    """The solver's answer in a few words."""
    won = "met" if challenge else "won"
    if not winnable:
        return "undecided" if winnable is None else f"cannot be {won}"
    if not moves:
        return f"already {won}"
    return f"can be {won} in {counted(moves, 'move')}" + ", the fewest possible" * shortest
