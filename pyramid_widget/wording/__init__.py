"""Facts to sentences. No other package words analysis, and nothing edits what is worded here."""

from collections.abc import Iterable

from ..analysis.facts import Cause, Fact, MoveFact
from .of_causes import cause_words
from .of_games import game_words
from .of_moves import move_words
from .words import Wording


def headline_of(fact: Fact) -> str:
    return _words(fact).headline


def reason_of(facts: Iterable[Fact]) -> str:
    return " ".join(sentences_of(facts))


def sentences_of(facts: Iterable[Fact]) -> list[str]:
    return [sentence for fact in facts for sentence in _words(fact).sentences]


def _words(fact: Fact) -> Wording:
    if isinstance(fact, Cause):
        return cause_words(fact)
    return move_words(fact) if isinstance(fact, MoveFact) else game_words(fact)
