"""The words of a typed deal, sorted into cards and labels. Their order is not judged here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, product
from typing import NamedTuple

from ..cards import DECK, Typed, join_suits, read_word
from ..errors import PyramidError, quote
from ..layout import ROWS

_PART = re.compile(
    r"""\b(?: (?P<pyramid>pyramid|board|tableau|triangle|layout)
    | (?P<stock>stock|stockpile|deck|talon|draw|drawpile|pack|hand)
    | (?P<waste>waste|discards?|foundation|removed) )(?![^\W\d_])""",
    re.IGNORECASE | re.VERBOSE,
)
#: A word or a colon. "Row 3" and "Stock (24" are one word, so that their numbers are no cards.
_WORD = re.compile(
    r"""\brow[ #]*[0-9]+\b | [a-z]{4,}[ (\[]+2[48]\b | [:=]
    | [^\s,;|+&()\[\]{}'"‘’“”`./\\:=*_·•<>–—-]+""",  # noqa: RUF001
    re.IGNORECASE | re.VERBOSE,
)
#: A label, in a line written as a letter for each word: c for cards, k for a part or row, w for other prose.
_LABEL = re.compile(
    r"""(?:^|(?=[^c:])) (?!k?c+k[kw]?:) [^c:]{0,12} (?:c[^c:]{0,12}){0,3} (?<=.):  # "A hard one:"
    | k (?:[kw]|[^:]w)*  # "Stock as drawn" """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"(?<!deal )(?<!game )#.*", re.IGNORECASE)
#: What looks like cards or labels and is none: a date and time, a float's ".0", a program's wrapping.
_NOISE = re.compile(
    r"""(?<![\w./-]) (?:\d{4}([./-])\d\d?\1\d\d? | \d\d?([./-])\d\d?\2\d{4}) (?:[ T]\d\d?(?::\d\d){1,2})?
    (?![\w./-]) | (?<=\d)\.0(?![\w.]) | (?:Card|Deal)(?=\()
    | (?<=[,{(])\s*["']?(?i:rank|value|suit)["']?\ ?[:=]\ ?""",
    re.VERBOSE,
)
_NUMBERING = re.compile(r"(?m)^([ \t]*[0-9]{1,2})[.)](?=[ \t]+[^\s.]+(\s|$))")
_NUMBERED_TITLE = re.compile(r"(?i)^\s*(?!row)[^\W\d]{3,}[: ]+[0-9]+\s*$")
_SUIT_FIRST = re.compile(r"(?i)(?<!\w)(?<!of )([CDHS♠-♧]|(?:club|diamond|heart|spade)s?)([^\w\n]{1,4})(\w+)")


class Label(NamedTuple):
    """Words that are no cards, and how many cards come before them."""

    before: int
    text: str
    line: int
    #: "pyramid", "stock" or "waste", if it heads one.
    part: str | None = None
    #: It ends with a colon, so it is about the cards that follow; other labels may be mere titles.
    pointed: bool = False


@dataclass
class DealWords:
    """The cards in the order typed. `gaps[i]` stands before `cards[i]`; a label counts as a new line."""

    cards: list[Typed] = field(default_factory=list)
    gaps: list[str] = field(default_factory=lambda: [""])
    labels: list[Label] = field(default_factory=list)
    #: Likely slips for a card. Their lines are titles only if 52 cards are found without them.
    slips: list[PyramidError] = field(default_factory=list)
    #: A slip stands in a line too long for a title.
    broken: bool = False


def part_named(text: str) -> str | None:
    found = _PART.search(text)
    return found.lastgroup if found else None


def read_words(text: str) -> DealWords:
    """Of the ways to read a text's words, the first that finds 52 different cards, or else the nearest."""
    tried = []
    for words in _readings(_NUMBERING.sub(r"\1:", _NOISE.sub("", "\n".join(text.splitlines())))):
        different = {card.card or at for at, card in enumerate(words.cards)}
        if len(words.cards) == len(different) == len(DECK) and not words.broken:
            return words
        tried.append(words)
    return min(tried, key=lambda words: abs(len(words.cards) - len(DECK)))


def _readings(text: str) -> Iterator[DealWords]:
    """A suit apart goes with the rank before or after; "Board 12" is a title or not; "10" is one or two."""
    for way in dict.fromkeys([text, _SUIT_FIRST.sub(r"\3\2\1", text)]):
        lines = [join_suits(line) for line in way.split("\n")]
        spelt = (read_word(word) or () for line in lines for word in _WORD.findall(_COMMENT.sub("", line)))
        suited = sum(bool(card.suit) for cards in spelt for card in cards)
        untitled = [_NUMBERED_TITLE.sub("", line) for line in lines]
        for single, some in product({False, suited <= ROWS}, [lines] + [untitled] * (untitled != lines)):
            words = DealWords()
            for number, line in enumerate(some, 1):
                _read_line(words, line, number, suited, single)
            if way == text or not words.slips:
                yield words


def _read_line(words: DealWords, whole: str, number: int, suited: int, single: bool) -> None:
    """Add a line's cards and labels. A line with any other word is a title, unless it is mostly cards."""
    line = whole.replace("#", "") if _PART.fullmatch(whole.strip("#: \t")) else _COMMENT.sub("", whole)
    start = len(words.cards)
    if "#" in whole[len(line) :] and part_named(whole[len(line) :]):  # it may say which way the cards run
        words.labels.append(Label(start, whole[len(line) :], number))
    if suited >= len(DECK):  # with every card there, a bare number only counts lines
        line = re.sub(r"^(\W*[0-9]+)\b(?![♠-♧❤]|\W*:)", r"\1:", line)
    found = list(_WORD.finditer(line))
    runs = [_spell(word[0], single) if suited <= ROWS else read_word(word[0]) for word in found]
    kinds = "".join("c" if run else _kind(word[0]) for word, run in zip(found, runs, strict=True))
    labels = {label.start(): label.end() for label in _LABEL.finditer(kinds)}
    rest = _LABEL.sub(lambda label: "-" * len(label[0]), kinds)
    cards = [(run or []) * (kind == "c") for run, kind in zip(runs, rest, strict=True)]
    before = list(accumulate(map(len, cards), initial=start))
    if strangers := [at for at, kind in enumerate(rest) if kind in "wx"]:
        if before[-1] - start > len(strangers) or "w" not in rest:
            place = f"line {number}; card {before[strangers[0]] + 1} of the deal"
            word = quote(found[strangers[0]][0])
            words.slips.append(
                PyramidError(f"{word} is not a card ({place}). Write cards like 7S, 10♥ or Q.")
            )
        if before[-1] - start > max(2 * ROWS, len(strangers)):
            words.broken = True
    if strangers and not words.broken:
        # "Stock pile (top first)" heads what follows, but "Waste: none" does not.
        heads = ":" not in line.rstrip(": \t") and _PART.match(re.sub(r"(?i)^\W*(the )?", "", line))
        words.labels.append(Label(start, line.strip(), number, part_named(line) if heads else None))
        found, line = [], ""
    for at, (word_found, gap) in enumerate(zip(found, _WORD.split(line), strict=False)):
        words.gaps[-1] += gap
        if end := labels.get(at):
            pointed, text = kinds[end - 1] == ":", line[word_found.start() : found[end - 1].end()]
            ends_line = end == len(found) and not pointed and re.search(r"[(\[<]", gap)  # "... (stock)"
            text = re.sub(r"[^\w)]+$", "", text)
            words.labels.append(
                Label(before[0 if ends_line else at], text, number, part_named(text), pointed)
            )
            words.gaps[-1] += "\n" * ("\n" not in words.gaps[-1])
        words.cards += cards[at]
        words.gaps += [""] * len(cards[at])
    words.gaps[-1] += "\n"


def _spell(word: str, single: bool) -> list[Typed] | None:
    """A word of a deal without suits, where X is a ten. With `single`, each character is a card."""
    if not re.fullmatch("[0-9ATJQKX]+", word, re.IGNORECASE):
        return read_word(word)
    ranks = word.upper().replace("X", "T")
    return [card for run in (ranks if single else [ranks]) for card in read_word(run) or ()]


def _kind(word: str) -> str:
    if word in ":=":
        return ":"
    if _PART.match(word) or re.fullmatch(r"(?i)row[ #]*[0-9]*", word):
        return "k"
    return "w" if len(word) > 2 and word[:3].isalpha() else "x"
