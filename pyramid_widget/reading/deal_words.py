"""The words of a typed deal, sorted into cards, gaps and labels. Their order is not judged here."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..engine.cards import DECK, Typed, join_suits, read_word
from ..engine.errors import PyramidError, quote
from ..engine.layout import ROWS

Part = Literal["pyramid", "stock", "waste"]

_PARTS: dict[Part, str] = {
    "pyramid": "pyramid|board|tableau|triangle|layout",
    "stock": "stock|stockpile|deck|talon|draw|drawpile|pack|hand",
    "waste": "waste|discards?|foundation|removed",
}
_PART = re.compile("|".join(rf"\b(?P<{part}>{words})(?![^\W\d_])" for part, words in _PARTS.items()), re.I)
_ROW = re.compile(r"row[0-9]?", re.IGNORECASE)
_WORD = re.compile(r"""[^\s,;|+&()\[\]{}'"‘’“”`./\\:=*_·•<>–—-]+""")  # noqa: RUF001
_NUMBERING = re.compile(r"^(\s*[0-9]{1,2})[.)](?=\s+[^\s.]+(\s|$))")
_COMMENT = re.compile(r"(?<!deal )(?<!game )#.*", re.IGNORECASE)
#: What looks like cards and is none: a date, a time, a float's ".0", and what Python prints round a card.
_NOISE = re.compile(
    r"(?<![\w./-])(?:[0-9]{4}([./-])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([./-])[0-9]{1,2}\2[0-9]{4})"
    r"(?:[ T][0-9]{1,2}(?::[0-9]{2}){1,2})?(?![\w./-])|(?<=[0-9])\.0(?![\w.])|(?:Card|Deal)(?=\()"
)
#: "Board 12" or "Score: 300", whose number is a card only if the deal needs it.
_NUMBERED_TITLE = re.compile(r"^\s*(?!row)[^\W\d]{3,}[: ]+[0-9]+\s*$", re.IGNORECASE)
_LONGEST_LABEL = 12


class Label(NamedTuple):
    """Words that are no cards, and how many cards come before them."""

    before: int
    text: str
    line: int
    part: Part | None = None
    #: It ends with a colon, so it is about the cards that follow; other labels may be mere titles.
    pointed: bool = False


@dataclass
class TypedCards:
    """The cards in the order typed. `gaps[i]` stands before `cards[i]`; a label counts as a new line."""

    cards: list[Typed] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    #: The first likely slip for a card. Its line is a title only if 52 cards are found without it.
    slip: PyramidError | None = None


def part_named(text: str) -> Part | None:
    """The part of the table that a label names first."""
    found = _PART.search(text)
    return next(part for part in _PARTS if found[part]) if found else None


def read_words(text: str) -> TypedCards:
    """Sort a text's words. Of the ways to spell ranks, take the one that comes nearest to a whole deck."""
    lines = [_NUMBERING.sub(r"\1:", _NOISE.sub("", join_suits(line))) for line in text.splitlines()]
    spelt = [
        card
        for line in lines
        for word in _WORD.findall(_COMMENT.sub("", line))
        for card in read_word(word) or ()
    ]
    suited = sum(bool(card.suit) for card in spelt)
    untitled = [_NUMBERED_TITLE.sub("", line) for line in lines]
    readings = []
    for single in (False, True) if suited <= ROWS else (False,):
        for some in (lines, untitled):
            words = _Reader(suited, single=single).read(some)
            if len(words.cards) == len(DECK):
                return words
            if some is lines:
                readings.append(words)
    return min(readings, key=lambda words: abs(len(words.cards) - len(DECK)))


class _Reader:
    def __init__(self, suited: int, *, single: bool) -> None:
        """`suited` cards have a suit. With `single`, each character is a card: 10 is an Ace and a ten."""
        self.suited, self.single = suited, single
        self.found = TypedCards()
        self.gap = ""

    def read(self, lines: list[str]) -> TypedCards:
        for number, line in enumerate(lines, 1):
            bare = _COMMENT.sub("", line)
            if _PART.fullmatch(line.strip("#: \t")):  # a label, even as a comment
                bare = line.replace("#", "")
            if part_named(comment := line[len(bare) :]):  # it may say which way the cards run
                self.found.labels.append(Label(len(self.found.cards), comment, number))
            self._read_line(bare, number)
            self.gap += "\n"
        return self.found

    def _cards(self, word: str) -> list[Typed] | None:
        if self.suited <= ROWS and re.fullmatch("[0-9ATJQKX]+", word, re.IGNORECASE):
            ranks = word.upper().replace("X", "T")
            return [card for run in (ranks if self.single else [ranks]) for card in read_word(run) or ()]
        return read_word(word)

    def _read_line(self, line: str, number: int) -> None:
        words, gaps = _WORD.findall(line), _WORD.split(line)
        runs = [self._cards(word) for word in words]
        if self.suited >= len(DECK) and words and words[0].isdigit():
            runs[0], gaps[1] = None, gaps[1] + ":"  # with every card there, a bare number only counts lines
        found, gap = self.found, self.gap
        new, at, strangers = TypedCards(), 0, list[tuple[str, int]]()
        while at < len(words):
            before = len(found.cards) + len(new.cards)
            gap += gaps[at]
            if (end := _label_end(words, gaps, runs, at)) > at:
                text = "".join(map(str.__add__, words[at:end], gaps[at + 1 : end + 1]))
                pointed = _points(gaps[end])
                text = re.sub(r"[^\w)]+$", "", text)
                if end == len(words) and not pointed and re.search(r"[(\[<]", gaps[at]):
                    before = len(found.cards)  # "... (stock)" names the line that it ends
                new.labels.append(Label(before, text, number, part_named(text), pointed))
                gap, at = gap + "\n" * ("\n" not in gap), end
                continue
            if runs[at] is None:
                strangers.append((words[at], before))
            for card in runs[at] or ():
                new.cards.append(card)
                new.gaps.append(gap)
                gap = ""
            at += 1
        if strangers:
            self._pass_over(line, number, strangers, len(new.cards))
        else:
            found.cards += new.cards
            found.gaps += new.gaps
            found.labels += new.labels
            self.gap = gap + gaps[-1]

    def _pass_over(self, line: str, number: int, strangers: list[tuple[str, int]], cards: int) -> None:
        """Take a line that is not all cards for a title or a remark, unless it is mostly cards."""
        found, (word, before) = self.found, strangers[0]
        if cards > len(strangers) or not any(_is_prose(word) for word, _ in strangers):
            slip = PyramidError(
                f"{quote(word)} is not a card (line {number}; card {before + 1} of the deal). "
                "Write cards like 7S, 10♥ or Q."
            )
            if cards > 2 * ROWS:
                raise found.slip or slip
            found.slip = found.slip or slip
        # "Stock pile (top first)" heads what follows, but "Waste: none" does not.
        heading = None if ":" in line.rstrip(": \t") else _PART.match(re.sub(r"(?i)^\W*(the )?", "", line))
        found.labels.append(Label(len(found.cards), line.strip(), number, heading and part_named(line)))


def _label_end(words: list[str], gaps: list[str], runs: list[list[Typed] | None], at: int) -> int:
    """Where the label that starts at a word ends; `at` itself if none starts there."""
    if at and runs[at]:
        return at
    known = bool(_PART.match(words[at]) or _ROW.fullmatch(words[at]))
    ahead = range(at + 1, min(at + _LONGEST_LABEL, len(words)) + 1)
    if colon := next((end for end in ahead if _points(gaps[end])), None):
        # "A hard one:" is all label, but in "6H Stock:" the label starts after a card.
        middle = runs[at + known : colon - 1]
        after_cards = middle and all(middle) and _PART.match(words[colon - 1])
        if sum(map(bool, runs[at:colon])) < 4 and not after_cards:
            return colon
    if not known:
        return at
    count = "[0-9]+" if words[at].lower() == "row" else "24|28"
    end = at + 1 + any(re.fullmatch(count, word) for word in words[at + 1 : at + 2])
    # "Stock (24 cards, top first)": the label runs on while one of the next two words is prose.
    for next_at in range(end, len(words)):
        if next_at > end + 1 or (next_at > end and _PART.match(words[next_at])):
            break
        if runs[next_at] is None and _is_prose(words[next_at]):
            end = next_at + 1
    return end


def _points(gap: str) -> bool:
    return ":" in gap or "=" in gap


def _is_prose(word: str) -> bool:
    return len(word) > 2 and word[:3].isalpha()
