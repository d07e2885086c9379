"""Something to achieve in a game other than the win."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from ..language import _, ngettext
from .cards import (
    ALL_RANKS,
    KING,
    RANK_NAMES,
    RANKS,
    SUITS,
    english_rank_name,
    rank_label,
    read_word,
)
from .errors import PyramidError, quote, whole_number
from .moves import Move
from .position import Status

# Not compiled here, since every import of the engine would pay for it.
_SCORE_TEXT = r"(?P<score>\d{1,6})[ -]?(?P<unit>points?)?"
_RANK_TEXT = r"""(?x)
    (?: (?P<count>[1-4]) (?:[ x×-]+ | (?=[a-z]{3}|[atjqk]))  # 4-A, 2 x 7, 4aces, 4a
      | (?=[a-z]) )                                          # aces; but a bare number is a score
    (?P<rank>\w{1,6})
"""
_COUNT_WORDS = {1: "one", 2: "two", 3: "three", 4: "four"}


class GameSoFar(Protocol):
    """What a challenge needs to know of a Game."""

    @property
    def moves(self) -> tuple[Move, ...]: ...

    @property
    def legal_moves(self) -> tuple[Move, ...]: ...

    @property
    def score(self) -> int: ...


@runtime_checkable
class BoardWithGame(Protocol):
    """A board, or anything else that holds such a game."""

    @property
    def game(self) -> GameSoFar: ...


@dataclass(frozen=True, init=False, repr=False)
class Challenge:
    """A goal in place of the win: to reach a score, or to remove `count` cards of a rank (by default 4).

    It counts from the game's start, and is met the moment that it is so.

    >>> print(Challenge(score=300), Challenge(rank="A", count=4), sep=", ")
    reach 300 points, remove four Aces
    """

    #: The score to reach; None for a rank's challenge.
    score: int | None
    #: The rank to remove, from 1 to 13 like a card's, and how many; both None for a score's challenge.
    rank: int | None
    count: int | None

    def __init__(
        self, *, score: int | None = None, rank: str | int | None = None, count: int | None = None
    ) -> None:
        if score is not None and rank is None and count is None:
            score = whole_number(score, "A challenge's score", 0)
        elif score is None and rank is not None:
            rank = _read_rank(rank)
            count = whole_number(len(SUITS) if count is None else count, "A challenge's count", 1, len(SUITS))
        else:
            raise PyramidError("A challenge is either a score, or a rank with a count. Give one of the two.")
        # The class is frozen, so plain assignment would raise.
        vars(self).update(score=score, rank=rank, count=count)

    @staticmethod
    def of(challenge: "Challenge | str") -> "Challenge":
        """Return a challenge from its `text`, or from words like it. A Challenge passes through.

        >>> Challenge.of("300 points").score, Challenge.of("aces").text, Challenge.of("2 x 7").text
        (300, '4-A', '2-7')
        """
        if isinstance(challenge, Challenge):
            return challenge
        text = challenge.strip().lower() if isinstance(challenge, str) else ""
        points = re.fullmatch(_SCORE_TEXT, text.replace(",", ""))
        if points and (points["unit"] or int(points["score"]) > KING):  # a small number might be a rank
            return Challenge(score=int(points["score"]))
        cards = re.fullmatch(_RANK_TEXT, text)
        if cards:
            with suppress(PyramidError):
                return Challenge(rank=cards["rank"], count=int(cards["count"] or len(SUITS)))
        raise PyramidError(f"{quote(challenge)} is not a challenge. Write 300-points, or 4-A for four Aces.")

    @property
    def text(self) -> str:
        """The short form for links, commands and profiles: "300-points", or "4-A" for four Aces."""
        return f"{self.count}-{rank_label(self.rank)}" if self.rank else f"{self.score}-points"

    @property
    def title(self) -> str:
        """What a player is asked to do, in their language."""
        if self.rank is None or self.count is None:
            return ngettext("Reach {count} point", "Reach {count} points", self.score or 0)
        named = {
            1: ngettext("Remove {count} Ace", "Remove {count} Aces", self.count),
            11: ngettext("Remove {count} Jack", "Remove {count} Jacks", self.count),
            12: ngettext("Remove {count} Queen", "Remove {count} Queens", self.count),
            13: ngettext("Remove {count} King", "Remove {count} Kings", self.count),
        }
        if self.rank in named:
            return named[self.rank]
        return ngettext(
            "Remove {count} card of value {rank}",
            "Remove {count} cards of value {rank}",
            self.count,
            rank=self.rank,
        )

    def status(self, game: GameSoFar | BoardWithGame) -> Status:
        """Return "won" if a game has met it, "lost" if the game has ended without that, or else "playing"."""
        game = _game_of(game)
        if self.to_go(game) == 0:
            return Status.WON
        return Status.PLAYING if game.legal_moves else Status.LOST

    def to_go(self, game: GameSoFar | BoardWithGame) -> int:
        """Return how many more points or cards a game needs; 0 once it has met the challenge."""
        game = _game_of(game)
        if self.count is None:
            return max((self.score or 0) - game.score, 0)
        removed = [card for move in game.moves for card in move.cards if card.rank == self.rank]
        return max(self.count - len(removed), 0)

    def __str__(self) -> str:
        if self.rank and self.count:
            plural = "s" if self.count > 1 else ""
            return f"remove {_COUNT_WORDS[self.count]} {english_rank_name(self.rank)}{plural}"
        return f"reach {self.score:,} points"

    def __repr__(self) -> str:
        if self.rank:
            return f"Challenge(rank={RANKS[self.rank - 1]!r}, count={self.count})"
        return f"Challenge(score={self.score})"

    def _repr_html_(self) -> str:
        from ..drawing.markup import paragraph

        return paragraph(self.title, _("Challenge:"))


def _game_of(source: GameSoFar | BoardWithGame) -> GameSoFar:
    return source.game if isinstance(source, BoardWithGame) else source


def _read_rank(rank: str | int) -> int:
    """Return the rank that a number, a letter or a name such as "aces" means."""
    if not isinstance(rank, str):
        return whole_number(rank, 'A challenge\'s rank, unless it is a letter such as "A",', 1, KING)
    singular = rank.strip().lower().removesuffix("s")
    for value in ALL_RANKS:
        if singular == RANK_NAMES.get(value, str(value)).lower():
            return value
    cards = read_word(rank.strip()) or []
    if len(cards) != 1 or cards[0].suit or rank.strip() == "0":
        raise PyramidError(f"{quote(rank)} is not a rank. Write A, 2 to 10, J, Q or K, with no suit.")
    return cards[0].rank
