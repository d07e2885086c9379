"""A player's latest games, graded a little at a time so that a board stays responsive."""

from collections.abc import Iterator, Sequence
from time import monotonic

from ..lessons.lesson import Practice
from ..profile.played import PlayedGame
from ..profile.profile import Profile
from .practice import practice_round
from .reviewed_game import GradedGame
from .reviewer import Reviewer

#: A board grades only so many of the latest games. It looks further back for games that are graded already.
_MOST_TO_GRADE = 20
_MOST_GAMES = 200
#: Seconds of grading between two answers to the browser.
_SECONDS_AT_A_TIME = 0.1


class LatestGames:
    """Grades the latest of a player's games, the newest first."""

    def __init__(self, games: Sequence[PlayedGame], profile: Profile | None) -> None:
        self._profile = profile
        reviewer = Reviewer(profile.store if profile else None)
        older, latest = games[-_MOST_GAMES:-_MOST_TO_GRADE], games[-_MOST_TO_GRADE:]
        chosen = [*filter(reviewer.has_grades, older), *latest]
        self._steps: Iterator[GradedGame | None] = (
            step for played in reversed(chosen) for step in reviewer.grade_in_steps(played)
        )
        #: How many games there are to grade.
        self.total = len(chosen)
        #: Those that are graded so far, oldest first.
        self.graded: list[GradedGame] = []
        self.is_done = False

    def work(self, seconds: float = _SECONDS_AT_A_TIME) -> None:
        """Do one piece of the work, and then more until the time is up."""
        deadline = monotonic() + seconds
        for game in self._steps:
            if game:
                self.graded.insert(0, game)
            if monotonic() >= deadline:
                return
        self.is_done = True

    def lesson(self, tip: str | None = None) -> Practice | None:
        """Return a round of exercises, perhaps on one tip, or None if there is nothing to practise."""
        lesson = practice_round(self.graded, self._profile, tip=tip)
        return lesson if lesson.steps[0].kind == "ask" else None
