"""A board as people type or paste it, at any moment of a game: rows with gaps, and then labelled parts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ...language import _
from ..cards import KING, Typed, join_suits, read_word, split_words
from ..errors import PyramidError, quote
from ..layout import ROWS, SLOTS, STOCK_SIZE
from .cards import GAP, CardsText, texts
from .deal_words import BACKWARDS
from .deals import read_deal
from .positions import SeenTable, read_pile

MAX_LENGTH = 10_000
_PYRAMID, _STOCK, _GONE, _PASS = "pyramid", "stock", "gone", "pass"
#: The whole waste, only its top, and one pile of several.
_WASTE, _TOP, _PILE = "waste", "top", "pile"
#: The names of each part, the longer first.
_NAMES = {
    _TOP: r"(?:waste|discard)(?: pile)? top|top of (?:the )?waste",
    _PYRAMID: r"pyramid|board|tableau|triangle|layout",
    _STOCK: r"(?:stock|draw)(?: ?pile)?|deck|talon|pack|hand",
    _WASTE: r"(?:waste|discard)(?: ?pile)?|discards|piles",
    _GONE: r"(?:gone|removed|cleared)(?: cards)?|foundation",
    _PILE: r"pile [1-8]",
    _PASS: r"pass",
}
_ROW_NUMBER = re.compile(r"(?i)^\W*row[ #]*[1-7]\b[.):]?|^\s*[1-7](?:[):]|\.(?=\s+[^\s.]+(?:\s|$)))")
_RULED_LINE = re.compile(r"[\s|+:]*(?:[-=_~]{3,}[\s|+:]*)+|\s*```\w*\s*")
#: A spreadsheet's error, such as #N/A, is no comment.
_COMMENT = re.compile(r"(?:^\s*#|#\s|#[A-Z]?[a-z]|#$).*")
_ONE_GAP = re.compile(r"\*\*|--|__|[-._·–—*]")
_NOTHING = re.compile(r"(?i)[\s,;|\"']*(empty|none|nothing|[-.–—·]|\[\s*\])[\s,;|.\"']*")
#: A count at the start of a stock's text: "19", "19 cards", "(19)" or "19 cards left,".
_COUNT = re.compile(
    r"(?i)\W*?(?P<bracket>\()?(?P<count>[0-9]{1,2})(?:\.0)?(?P<unit> cards?| left)*"
    r"(?(bracket)\)|(?![\w♠-♧❤]))"
)
_ON_TOP = re.compile(r"(?i)\bon top\b")
#: Words that only repeat the order in which a part is read anyway.
_USUAL_ORDER = {
    _STOCK: re.compile(r"(?i)\(top (card )?first\)"),
    _WASTE: re.compile(r"(?i)\((top (card )?last|bottom (first|to top))\)"),
}


@dataclass
class _Part:
    """A label, and the lines of text under it."""

    name: str
    label: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def read_board(text: str, *, reverse_stock: bool = False) -> SeenTable:
    """Return what a text says of a table. It may be a whole deal, or a game under way.

    A text without rows, such as "7 K", gives just so many `slots`. One with no pyramid gives none.

    >>> table = read_board("K / 6 ** \\n Draw: 3♠")
    >>> table.gaps, table.stock
    (26, [Typed(rank=3, suit='S')])
    """
    if len(text) > MAX_LENGTH:
        raise PyramidError(_("That text is too long for a table of cards. Give just the cards."))
    parts = _parts_of(text)
    if all(part.name in (_PYRAMID, _STOCK) for part in parts):
        with suppress(PyramidError):
            deal = read_deal(text, reverse_stock=reverse_stock)
            return SeenTable(list(deal[:SLOTS]), deal[SLOTS:], stock_count=STOCK_SIZE)

    table = SeenTable(_read_pyramid([line for part in parts if part.name == _PYRAMID for line in part.lines]))
    others = [part for part in parts if part.name != _PYRAMID]
    _check_labels(others)
    for part in others:
        if part.name == _PASS:
            table.pass_number = _read_pass(part)
        elif part.name == _GONE:
            table.gone = _read_cards(part.text, part)
        elif part.name != _STOCK:
            _read_waste(part, table)
    for part in others:
        if part.name == _STOCK:  # last, since the other parts help to tell a count from a card
            _read_stock(part, table)
    if reverse_stock and table.stock:
        table.stock.reverse()
    return table


def read_seen_table(
    pyramid: CardsText,
    stock: CardsText | None,
    waste: CardsText | None,
    gone: CardsText | None,
    stock_count: int | None,
    pass_number: int | None,
) -> SeenTable:
    """Return the table that the arguments of `Game.follow` describe. Raise if two of them disagree."""
    table = read_board("\n".join(texts(pyramid, "the pyramid")))
    check_whole_rows(table)
    given = SeenTable([], stock_count=stock_count, pass_number=pass_number)
    if stock is not None:
        given.stock = read_pile(stock, "the stock")
    if gone is not None:
        given.gone = read_pile(str(gone) if isinstance(gone, int) else gone, "the cards that have gone")
    if waste:
        lines = re.split(r"[\n/]", "\n".join(texts(waste, "the waste")).strip())
        _read_waste(_Part(_WASTE, "waste", lines), given)
    for name in ("stock", "piles", "gone", "stock_count", "pass_number"):
        in_text, argument = getattr(table, name), getattr(given, name)
        if argument not in (None, []) and in_text not in (None, [], argument):
            shown = "waste" if name == "piles" else name
            raise PyramidError(f"The text gives one {shown}, and {shown}= another. Keep one of them.")
        if argument is not None and not in_text:
            setattr(table, name, argument)
    table.waste_is_hidden |= given.waste_is_hidden
    return table


def check_whole_rows(table: SeenTable) -> None:
    """Raise unless a table has a pyramid, in rows or as all its 28 places. An apex alone is a row."""
    if len(table.slots) not in (1, SLOTS):
        raise PyramidError(
            f"A pyramid has {SLOTS} places, not {len(table.slots)}. "
            'Start at the apex, end each row with "/" and write "." for a gap: "K / 6 7 / . 3 10".'
        )


# Labels.


def _parts_of(text: str) -> list[_Part]:
    """Return a text cut at its labels. What stands before the first is the pyramid."""
    names = dict(_NAMES)
    for name, word in (
        (_PYRAMID, _("Pyramid")),
        (_STOCK, _("Stock")),
        (_WASTE, _("Waste")),
        (_GONE, _("Gone")),
    ):
        names[name] += "|" + re.escape(word)
    choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in names.items())
    label = re.compile(rf"(?i)\b(?:the )?(?:{choices})(?![^\W\d_])")
    parts = [_Part(_PYRAMID)]
    for line in _lines_of(text):
        found = list(label.finditer(line))
        ends = [each.start() for each in found] + [len(line)]
        has_begun = any(part.text.strip() for part in parts)
        if _is_title(line, found, has_begun=has_begun):
            continue
        _add_lines(parts[-1], line[: ends[0]])
        for each, end in zip(found, ends[1:], strict=True):
            parts.append(_Part(each.lastgroup or "", each[0]))
            _add_lines(parts[-1], line[each.end() : end])
    return parts


def _lines_of(text: str) -> Iterator[str]:
    """Yield a text's lines, without comments, rulings and the marks of bold type around a word."""
    for line in re.sub(r"\]\s*,?\s*\[", "\n", text).splitlines():
        plain = re.sub(r"\*\*([^\W\d]{4}[\w :]*)\*\*", r"\1", join_suits(line))
        plain = re.sub(r"^\s*#+\s*(?=[^\W\d]+:?\s*$)", "", plain)  # "# stock" is a heading
        plain = _COMMENT.sub("", plain)
        if not _RULED_LINE.fullmatch(plain):
            yield plain


def _add_lines(part: _Part, text: str) -> None:
    """Add the pieces of a line between its slashes, as far as they hold more than punctuation."""
    for piece in re.sub(r"^[\s\"']*[:=]", "", text).split("/"):
        if split_words(piece):
            part.lines.append(piece)


def _is_title(line: str, labels: list[re.Match[str]], *, has_begun: bool) -> bool:
    """Return whether a line is a title or a note. Raise if it says that the cards run backwards.

    Above the cards a title may have some that only look like cards, as "Deal 7" has. Among them it has none.
    """
    words = split_words(re.sub(r"[:=.!?/-]", " ", line))
    cards = [word for word in words if read_word(word)]
    prose = [word for word in words if word[:3].isalpha() and len(word) > 2 and word not in cards]
    starts_with_label = labels and not split_words(line[: labels[0].start()])
    is_heading = starts_with_label and (labels[0].lastgroup != _PYRAMID or len(prose) == 1)
    if any(line[label.end() :].startswith(":") for label in labels):
        return False
    if is_heading and not re.fullmatch(r"(?i)\W*(board|pyramid) [0-9]+\W*", line):
        return False
    if _ROW_NUMBER.match(line) or not prose or len(cards) > (0 if has_begun else len(prose) + 2):
        return False
    if has_begun and ":" in line.rstrip(" ,;\t")[-1:]:  # a label that is not known: cards follow it
        return False
    backwards = BACKWARDS.search(line)
    if backwards:
        raise _wrong_order(backwards[0])
    return not (":" in line and any(card.suit for word in cards for card in read_word(word) or ()))


def _check_labels(parts: list[_Part]) -> None:
    """Raise if a part is given twice, or if numbered piles are out of turn."""
    names = [_WASTE if part.name == _TOP else part.name for part in parts]
    piles = [part for part in parts if part.name == _PILE]
    for part, name in zip(parts, names, strict=True):
        if name == _PILE:
            is_wrong = _WASTE in names or int(part.label[-1]) != piles.index(part) + 1
        else:
            is_wrong = names.count(name) > 1
        if is_wrong:
            raise PyramidError(
                _(
                    "{label} is given twice, or out of turn. Give one table at a time.",
                    label=quote(part.label),
                )
            )


# The parts.


def _read_pyramid(lines: list[str]) -> list[Typed | None]:
    """Return the slots from the apex. The rows may start there or at the bottom, but not skip a gap."""
    if len(lines) > 1 and all(_ROW_NUMBER.match(line) for line in lines):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    rows = [_read_places(line) for line in lines]
    if len(rows) <= 1 or [len(row) for row in rows] == [1] * SLOTS:
        return [card for row in rows for card in row]
    if len(rows) > ROWS:
        raise PyramidError(
            _(
                "A pyramid has 7 rows, not {count}. Put Stock:, Waste: or Gone: before other cards.",
                count=len(rows),
            )
        )
    if len(rows[0]) > len(rows[-1]) == 1:
        rows.reverse()
        lines = lines[::-1]
    slots: list[Typed | None] = []
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        places = row if len(row) == number else _read_places(_ONE_GAP.sub(" . ", line))  # ".." may be two
        if len(places) != number:
            raise PyramidError(
                _(
                    "Each row needs one more place than the last, but row {row} has {count}. "
                    "Write a dot for a gap.",
                    row=number,
                    count=len(row),
                )
            )
        slots += places
    return slots + [None] * (SLOTS - len(slots))


def _read_places(line: str) -> list[Typed | None]:
    """Return a line's cards, with None for each gap. Gaps may touch their cards, as in "63T..92"."""
    places: list[Typed | None] = []
    for word in split_words(
        re.sub(r"\[ ?\]|\( ?\)", " . ", re.sub(r"(?<=[1-9])\.0\b|(?<=10)\.0\b", "", line))
    ):
        pieces = [word] if GAP.fullmatch(word) else _ONE_GAP.sub(" . ", word).split()
        for piece in pieces:
            cards = [None] if GAP.fullmatch(piece) else read_word(piece)
            if cards is None:
                raise _not_a_card(word)
            places += cards
    return places


def _read_cards(text: str, part: _Part) -> list[Typed]:
    """Return the cards of a pile, which has no gaps."""
    if _NOTHING.fullmatch(text):
        return []
    backwards = BACKWARDS.search(text) or re.search(r"(?i)\btop (card )?first", text)
    if backwards:
        raise _wrong_order(backwards[0])
    cards = _read_places(re.sub(r"(?<=[\w♠-♧])\.[\s,;]*$", "", text))  # a full stop may end it
    if None in cards:
        raise PyramidError(
            _("{label} has a gap, but only the pyramid can. Give just its cards.", label=quote(part.label))
        )
    return [card for card in cards if card]


def _read_waste(part: _Part, table: SeenTable) -> None:
    """Add a waste, or a line for each pile. "... 7S", "? 7S" and "7S on top" give only the top of it."""
    lines = [part.text] if part.name == _PILE else part.lines or [""]
    for line in lines:
        text = _USUAL_ORDER[_WASTE].sub("", line).lstrip(" :")
        top = re.sub(r"^[\s,;]*(?:(?:\.\.+|…|\?+)[\s,;]*)+", "", _ON_TOP.sub("", text))
        if top != text or part.name == _TOP:
            table.waste_is_hidden = True
        table.piles.append(list(_read_cards(top, part)))


def _read_stock(part: _Part, table: SeenTable) -> None:
    """Add the stock's count, its cards or both: "19 cards", "3♠ 8♣", "19, 3♠ on top"."""
    text = _USUAL_ORDER[_STOCK].sub("", part.text).lstrip(" :")
    found = _COUNT.match(text)
    if _NOTHING.fullmatch(text):
        table.stock_count = 0
    elif found and _is_count(found, part, table):
        table.stock_count = int(found["count"])
        if table.stock_count > STOCK_SIZE:
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))
        text = text[found.end() :].lstrip(" :")
    cards = _read_cards(re.sub(r"(\.\.\.|\?)[\s,;?]*$", "", _ON_TOP.sub("", text)), part)
    table.stock = cards or None


def _is_count(found: re.Match[str], part: _Part, table: SeenTable) -> bool:
    """Return whether a number at the start of the stock is its count. Raise if it could be a card as well."""
    number = int(found["count"])
    rest = found.string[found.end() :]
    if found["bracket"] or found["unit"] or number > KING:
        return True
    if split_words(rest):
        return bool(_ON_TOP.search(rest) and split_words(_ON_TOP.sub("", rest)))
    is_under_way = table.gaps or table.gone or any(table.piles)
    if not is_under_way or part.label.lower() == "draw":
        return False
    if number == 0 or all(card.suit for card in table.cards()):
        return True
    raise PyramidError(
        _(
            "After {label}, {number} could be a card or a count. Write “{number} on top” or “({number})”.",
            label=quote(part.label),
            number=number,
        )
    )


def _read_pass(part: _Part) -> int:
    """Return the number in "Pass: 2" or "Pass 2 of 3"."""
    found = re.match(r"\W*([1-9][0-9]{0,2})\b", part.text)
    if not found:
        raise PyramidError(_("{label} needs a number, such as 2.", label=quote(part.label)))
    return int(found[1])


def _not_a_card(word: str) -> PyramidError:
    return PyramidError(_("{text} is not a card. Write cards like 7S, 10♥ or Q.", text=quote(word)))


def _wrong_order(words: str) -> PyramidError:
    return PyramidError(
        _(
            "{words} asks for another order. Give the stock from its top and the waste from its bottom, "
            "without those words.",
            words=quote(words),
        )
    )
