"""A played game with its verdict."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..coach.reviews import Verdict, review
from ..engine.moves import Move
from ..profile.played import PlayedGame


@dataclass(frozen=True, repr=False, kw_only=True)
class ReviewedGame(PlayedGame):
    """A played game and its `verdict`. `review(it)` gives the reasons and the picture."""

    verdict: Verdict
    #: Whether it could be won at the start; None if the search could not tell.
    winnable: bool | None
    #: The index in `game.moves` of the move that lost it, and the moves that would have kept the win.
    turning_point: int | None
    better_line: tuple[Move, ...]
    #: The name of the tip that would have helped.
    tip: str | None
    #: Whose game it is, and the file that it came in.
    player: str = ""
    file: str = ""
    # Noted at the review, so that a long report need not load each game again.
    _title: str
    _rules: str

    @property
    def title(self) -> str:
        """What a board calls the game, such as "Deal 7"."""
        return self._title

    @property
    def rules(self) -> str:
        """The rules' name, or their settings if they have none."""
        return self._rules

    @property
    def better_move(self) -> Move | None:
        """The move that `better_line` leads up to."""
        return self.better_line[-1] if self.better_line else None

    def __repr__(self) -> str:
        return f"<ReviewedGame: {self.title.lower()}, {self.verdict}>"

    def _repr_html_(self) -> str:
        return review(self.game)._repr_html_()


def typical_mistake(games: Iterable[ReviewedGame]) -> tuple[str, int] | None:
    """Return the tip that would have saved the most games, and how many. Of equals, the one needed last."""
    tips = [game.tip for game in games if game.verdict is Verdict.MISTAKE and game.tip]
    if not tips:
        return None
    return Counter(reversed(tips)).most_common(1)[0]
