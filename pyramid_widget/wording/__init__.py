"""Facts to sentences. Every fact is worded here, and nowhere else."""

from collections.abc import Iterable, Sequence

from ..analysis.facts import Fact
from ..analysis.facts.causes import Cause
from ..analysis.facts.harms import HarmFact
from ..analysis.facts.moves import MoveFact
from .of_causes import cause_words
from .of_games import game_words
from .of_harms import harm_words
from .of_moves import move_words
from .words import Wording


def headline_of(fact: Fact) -> str:
    """Return a fact in at most 12 words, with no full stop."""
    return _wording_of(fact).headline


def reason_of(facts: Iterable[Fact]) -> str:
    """Return the sentences of these facts as one paragraph."""
    return " ".join(sentences_of(facts))


def details_of(facts: Sequence[Fact]) -> str:
    """Return what `reason_of` does, less a first sentence that only says the headline again."""
    sentences = sentences_of(facts)
    if sentences and sentences[0] == f"{headline_of(facts[0])}.":
        del sentences[0]
    return " ".join(sentences)


def sentences_of(facts: Iterable[Fact]) -> list[str]:
    """Return the sentences of these facts, in order."""
    return [sentence for fact in facts for sentence in _wording_of(fact).sentences]


def _wording_of(fact: Fact) -> Wording:
    if isinstance(fact, Cause):
        return cause_words(fact)
    if isinstance(fact, HarmFact):
        return harm_words(fact)
    if isinstance(fact, MoveFact):
        return move_words(fact)
    return game_words(fact)
