"""The words of a typed deal, sorted into cards and labels. Their order is not judged here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..cards import DECK, Typed, join_suits, read_word
from ..errors import PyramidError, quote
from ..layout import ROWS

#: A title has at most this many words that could be cards. A line with more is meant as cards.
MOST_CARDS_IN_A_TITLE = 2 * ROWS
#: With no more suits than this, a deal is typed as ranks, and what look like suits are parts of words.
_STRAY_SUITS = ROWS

#: Words that say that the cards are not in the usual order.
BACKWARDS = re.compile(
    r"\b(revers\w+|backwards?|inverted|upside.down|right.to.left|from (the )?(bottom|base|end|right)"
    r"|(bottom|base)( \w+)?[ -](first|up|upwards?|to[ -]top)|(top|apex|first)\b[\w ]{0,15} (last|at the end)"
    r"|last\b[\w ]{0,15} (first|top))\b",
    re.IGNORECASE,
)
_PART_NAME = re.compile(
    r"""\b(?: (?P<pyramid>pyramid|board|tableau|triangle|layout)
    | (?P<stock>stock|stockpile|deck|talon|draw|drawpile|pack|hand)
    | (?P<waste>waste|discards?|foundation|removed) )(?![^\W\d_])""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile(
    r"""
      \brow[ #]*[0-9]+\b           # "Row 3" is one word, so that its number is no card
    | [a-z]{4,}[ (\[]+2[48]\b      # and so is "Stock (24"
    | [:=]
    | [^\s,;|+&()\[\]{}'"‘’“”`./\\:=*_·•<>–—-]+
    """,  # noqa: RUF001
    re.IGNORECASE | re.VERBOSE,
)

# To find its labels, a line is written with one letter for each of its words, and matched with `_LABEL`.
_CARDS = "c"
_KEYWORD = "k"  # the name of a part or a row
_PROSE = "w"
_UNREADABLE = "x"  # too short for prose, so perhaps a mistyped card
_COLON = ":"
_LABEL = re.compile(
    r"""
      (?:^|(?=[^c:])) (?!k?c+k[kw]?:)                # up to a colon, but not the cards before "Stock:"
      [^c:]{0,12} (?:c[^c:]{0,12}){0,3} (?<=.):      # a few words may look like cards: "A hard one:"
    | k (?:[kw]|[^:]w)*                              # or from a keyword on: "Stock as drawn"
    """,
    re.VERBOSE,
)

_COMMENT = re.compile(r"(?<!deal )(?<!game )#.*", re.IGNORECASE)
#: What looks like cards or labels, and is neither.
_NOISE = re.compile(
    r"""
      (?<![\w./-]) (?:\d{4}([./-])\d\d?\1\d\d? | \d\d?([./-])\d\d?\2\d{4})  # a date
      (?:[ T]\d\d?(?::\d\d){1,2})? (?![\w./-])                              # and its time
    | (?<=\d)\.0(?![\w.])                                                   # a float's end
    | (?:Card|Deal)(?=\()                                                   # a repr's name
    | (?<=[,{(])\s*["']?(?i:rank|value|suit)["']?\ ?[:=]\ ?                 # a card's key in JSON
    """,
    re.VERBOSE,
)
#: "3." or "3)" at the start of a line.
_LINE_NUMBER = re.compile(r"(?m)^([ \t]*[0-9]{1,2})[.)](?=[ \t]+[^\s.]+(\s|$))")
#: A number at the start of a line that has neither a suit nor a colon.
_BARE_NUMBER = re.compile(r"^(\W*[0-9]+)\b(?![♠-♧❤]|\W*:)")
#: A line such as "Board 12".
_NUMBERED_TITLE = re.compile(r"(?i)^\s*(?!row)[^\W\d]{3,}[: ]+[0-9]+\s*$")
#: A suit as a word of its own, what follows it, and the next word.
_SUIT_THEN_RANK = re.compile(
    r"(?i)(?<!\w)(?<!of )([CDHS♠-♧]|(?:club|diamond|heart|spade)s?)([^\w\n]{1,4})(\w+)"
)


class Label(NamedTuple):
    """Words of a typed deal that are no cards."""

    #: How many cards come before it.
    cards_before: int
    text: str
    line: int
    #: "pyramid", "stock" or "waste", if it heads one.
    part: str | None = None
    #: With a colon it is surely about the cards that follow. Other labels may be mere titles.
    has_colon: bool = False


@dataclass
class DealWords:
    """The cards and labels of a text, in the order typed."""

    cards: list[Typed] = field(default_factory=list)
    #: `gaps[i]` is the space and punctuation before `cards[i]`. A label counts as a new line.
    gaps: list[str] = field(default_factory=lambda: [""])
    labels: list[Label] = field(default_factory=list)
    #: An error for each likely mistyped card. Its line is a title only if 52 cards are found without it.
    slips: list[PyramidError] = field(default_factory=list)
    #: Whether one of those stands in a line with too many cards for a title, and so is surely mistyped.
    has_sure_slip: bool = False

    def is_a_whole_deck(self) -> bool:
        """Return whether there are 52 cards, none of them twice, and no word that is surely mistyped."""
        with_suits = [card for card in self.cards if card.suit]
        no_card_twice = len(set(with_suits)) == len(with_suits)
        return len(self.cards) == len(DECK) and no_card_twice and not self.has_sure_slip


class _Word(NamedTuple):
    """A word of a line."""

    match: re.Match[str]
    #: Its letter for `_LABEL`.
    kind: str
    cards: list[Typed]


def part_named(text: str) -> str | None:
    """Return "pyramid", "stock" or "waste" if a text has a name for that part."""
    found = _PART_NAME.search(text)
    return found.lastgroup if found else None


def read_words(text: str) -> DealWords:
    """Return the first way of reading a text that finds a whole deck, or else the nearest to 52 cards."""
    text = "\n".join(text.splitlines())
    text = _LINE_NUMBER.sub(r"\1:", _NOISE.sub("", text))
    tried = []
    for words in _readings(text):
        if words.is_a_whole_deck():
            return words
        tried.append(words)
    return min(tried, key=lambda words: abs(len(words.cards) - len(DECK)))


def _readings(text: str) -> Iterator[DealWords]:
    """Yield the ways to read a text: a suit that stands apart goes with the rank before it, or after it."""
    yield from _readings_with_suits_last(text)
    swapped = _SUIT_THEN_RANK.sub(r"\3\2\1", text)
    if swapped != text:
        yield from (words for words in _readings_with_suits_last(swapped) if not words.slips)


def _readings_with_suits_last(text: str) -> Iterator[DealWords]:
    """Yield the ways to read a text: "10" is one card or two, and "Board 12" is a title or has a Queen."""
    lines = [join_suits(line) for line in text.split("\n")]
    without_titles = [_NUMBERED_TITLE.sub("", line) for line in lines]
    versions = [lines] if without_titles == lines else [lines, without_titles]
    suits = _count_suits(lines)
    for one_character_a_card in (False, True) if suits <= _STRAY_SUITS else (False,):
        for version in versions:
            yield _LineReader(suits, one_character_a_card).read(version)


def _count_suits(lines: list[str]) -> int:
    """Return how many cards in these lines have a suit."""
    count = 0
    for line in lines:
        for word in _WORD.findall(_COMMENT.sub("", line)):
            count += len([card for card in read_word(word) or [] if card.suit])
    return count


class _LineReader:
    """Reads a text in one way, line by line. `suits` is how many cards of the whole text have a suit."""

    def __init__(self, suits: int, one_character_a_card: bool) -> None:
        self._suits = suits
        self._one_character_a_card = one_character_a_card
        self._found = DealWords()
        self._line_number = 0

    def read(self, lines: list[str]) -> DealWords:
        """Return the cards and labels of these lines."""
        for line in lines:
            self._line_number += 1
            self._read_line(self._take_comment_off(line))
            self._found.gaps[-1] += "\n"
        return self._found

    def _take_comment_off(self, line: str) -> str:
        """Return a line without its comment. "# stock" is a heading, and no comment."""
        if _PART_NAME.fullmatch(line.strip("#: \t")):
            return line.replace("#", "")
        before = _COMMENT.sub("", line)
        comment = line[len(before) :]
        if part_named(comment):  # it may say which way the cards run
            self._found.labels.append(Label(len(self._found.cards), comment, self._line_number))
        return before

    def _read_line(self, line: str) -> None:
        """Add a line's cards and labels. A line with any other word is a title, unless it is mostly cards."""
        if self._suits >= len(DECK):  # with every card there, a bare number only counts lines
            line = _BARE_NUMBER.sub(r"\1:", line)
        words = [self._read_word(match) for match in _WORD.finditer(line)]
        kinds = "".join(word.kind for word in words)
        labels = [range(*match.span()) for match in _LABEL.finditer(kinds)]
        labelled = {index for label in labels for index in label}
        others = [word for index, word in enumerate(words) if index not in labelled]
        if any(not word.cards and word.kind in (_PROSE, _UNREADABLE) for word in others):
            self._note_slip(others)
            if not self._found.has_sure_slip:
                self._add_title(line)
                return

        cards_before_line = len(self._found.cards)
        label_from = {label.start: words[label.start : label.stop] for label in labels}
        for index, (word, gap) in enumerate(zip(words, _WORD.split(line), strict=False)):
            self._found.gaps[-1] += gap
            if index in label_from:
                label = self._label(line, label_from[index])
                ends_line = label_from[index][-1] is words[-1]
                if ends_line and not label.has_colon and re.search(r"[(\[<]", gap):
                    label = label._replace(cards_before=cards_before_line)  # "... (stock)", "... <- stock"
                self._found.labels.append(label)
                if "\n" not in self._found.gaps[-1]:
                    self._found.gaps[-1] += "\n"
            if index not in labelled:
                self._found.cards += word.cards
                self._found.gaps += [""] * len(word.cards)

    def _read_word(self, match: re.Match[str]) -> _Word:
        text = match[0]
        if self._suits <= _STRAY_SUITS and re.fullmatch("[0-9ATJQKX]+", text, re.IGNORECASE):
            cards = self._read_ranks(text)
        else:
            cards = read_word(text) or []
        return _Word(match, _CARDS if cards else _kind_of_other_word(text), cards)

    def _read_ranks(self, text: str) -> list[Typed]:
        """Return the cards in a word of a deal without suits, where X is a ten."""
        ranks = text.upper().replace("X", "T")
        cards = []
        for piece in list(ranks) if self._one_character_a_card else [ranks]:
            cards += read_word(piece) or []
        return cards

    def _note_slip(self, words: list[_Word]) -> None:
        """Record the first word that is no card as a likely typing error, unless the line is like prose."""
        not_cards = [word for word in words if word.kind in (_PROSE, _UNREADABLE)]
        card_count = sum(len(word.cards) for word in words)
        if card_count > len(not_cards) or all(word.kind != _PROSE for word in not_cards):
            earlier = words[: words.index(not_cards[0])]
            number = len(self._found.cards) + sum(len(word.cards) for word in earlier) + 1
            self._found.slips.append(
                PyramidError(
                    f"{quote(not_cards[0].match[0])} is not a card (line {self._line_number}; "
                    f"card {number} of the deal). Write cards like 7S, 10♥ or Q."
                )
            )
        if card_count > max(MOST_CARDS_IN_A_TITLE, len(not_cards)):
            self._found.has_sure_slip = True

    def _add_title(self, line: str) -> None:
        """Add a whole line as a label. "Stock (top first)" heads a part, but "Waste: none" does not."""
        starts_with_part = _PART_NAME.match(re.sub(r"(?i)^\W*(the )?", "", line))
        is_heading = starts_with_part and ":" not in line.rstrip(": \t")
        part = part_named(line) if is_heading else None
        self._found.labels.append(Label(len(self._found.cards), line.strip(), self._line_number, part))

    def _label(self, line: str, words: list[_Word]) -> Label:
        """Return the label that these words of a line make, before the next card."""
        text = line[words[0].match.start() : words[-1].match.end()]
        text = re.sub(r"[^\w)]+$", "", text)
        has_colon = words[-1].kind == _COLON
        return Label(len(self._found.cards), text, self._line_number, part_named(text), has_colon)


def _kind_of_other_word(word: str) -> str:
    """Return whether a word that is no card is a colon, a keyword, prose or unreadable, as its letter."""
    if word in (":", "="):
        return _COLON
    if _PART_NAME.match(word) or re.fullmatch(r"(?i)row[ #]*[0-9]*", word):
        return _KEYWORD
    return _PROSE if len(word) > 2 and word[:3].isalpha() else _UNREADABLE
