"""What became of a game, in a word or two."""

from enum import StrEnum

from ...language import N_, _


class Verdict(StrEnum):
    """What became of a game. Each verdict equals a string, such as "bad luck".

    A game with a challenge is won when that is met.
    """

    WON = "won"
    #: The turning point was graded an inaccuracy or worse.
    MISTAKE = "mistake"
    #: The turning point was a good move, by what could be seen, and some cards could not be.
    BAD_LUCK = "bad luck"
    #: The coach could not tell that the turning point loses, and no unseen card is known to have mattered.
    TOO_HARD_TO_SEE = "too hard to see"
    LOST_FROM_THE_START = "lost from the start"
    STILL_WINNABLE = "still winnable"
    UNDECIDED = "undecided"
    #: The game's challenge could be met at the start, and no longer can. No move is blamed.
    CHALLENGE_MISSED = "challenge missed"

    __repr__ = str.__repr__

    @property
    def label(self) -> str:
        """The verdict as a player reads it."""
        return _(_LABELS[self])


_LABELS = {
    Verdict.WON: N_("Won"),
    Verdict.MISTAKE: N_("Mistake"),
    Verdict.BAD_LUCK: N_("Bad luck"),
    Verdict.TOO_HARD_TO_SEE: N_("Too hard to see"),
    Verdict.LOST_FROM_THE_START: N_("Lost from the start"),
    Verdict.STILL_WINNABLE: N_("Still winnable"),
    Verdict.UNDECIDED: N_("Undecided"),
    Verdict.CHALLENGE_MISSED: N_("Challenge missed"),
}
