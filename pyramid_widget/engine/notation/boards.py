"""A board as people type or paste it, at any moment of a game: rows with gaps, and then labelled parts."""

import re
from contextlib import suppress

from ...language import _
from ..cards import KING, Typed, read_word, split_words
from ..errors import PyramidError, quote
from ..layout import ROWS, SLOTS, STOCK_SIZE
from .board_labels import (
    GONE,
    PASS,
    PILE,
    PYRAMID,
    ROW_NUMBER,
    STOCK,
    TOP,
    WASTE,
    Part,
    check_labels,
    parts_of,
    unclear_pass,
    wrong_order,
)
from .cards import GAP, CardsText, texts
from .deal_words import BACKWARDS
from .deals import read_deal
from .positions import SeenTable, read_pile

MAX_LENGTH = 10_000
_ONE_GAP = re.compile(r"\*\*|--|__|[-._·–—*]")
_NOTHING = re.compile(r"(?i)[\s,;|\"']*(empty|none|nothing|[-.–—·]|\[\s*\])[\s,;|.\"']*")
#: A count at the start of a stock's text: "19", "19 cards", "(19)" or "19 cards left,".
_COUNT = re.compile(
    r"(?i)\W*?(?P<bracket>\()?(?P<count>[0-9]{1,2})(?:\.0)?(?P<unit> cards?| left)*"
    r"(?(bracket)\)|(?![\w♠-♧❤]))"
)
#: A count at the start of any other pile's text, where a bare number is a card.
_PILE_COUNT = re.compile(r"(?i)\W*?(?:\(([0-9]{1,2})(?: cards?)?\)|([0-9]{1,2}) cards?\b)[\s:,]*")
_ON_TOP = re.compile(r"(?i)\(?\bon top\b\)?|\(top\)")
#: "..." or "? ?" at the bottom of a waste.
_UNSEEN_CARDS = re.compile(r"^[\s,;]*(?:(?:\.\.+|…|\?+)[\s,;]*)+")
#: Words that only repeat the order in which a part is read anyway.
_USUAL_ORDER = {
    STOCK: re.compile(r"(?i)\(top (card )?first\)"),
    WASTE: re.compile(r"(?i)\((top (card )?last|bottom (first|to top))\)"),
}


def read_board(text: str, *, reverse_stock: bool = False) -> SeenTable:
    """Return what a text says of a table. It may be a whole deal, or a game under way.

    A text without rows, such as "7 K", gives just so many `slots`. One with no pyramid gives none.

    >>> table = read_board("K / 6 ** \\n Draw: 3♠")
    >>> table.gaps, table.stock
    (26, [Typed(rank=3, suit='S')])
    """
    if len(text) > MAX_LENGTH:
        raise PyramidError(_("That text is too long for a table of cards. Give just the cards."))
    parts = parts_of(text)
    if all(part.name in (PYRAMID, STOCK) for part in parts):
        with suppress(PyramidError):
            deal = read_deal(text, reverse_stock=reverse_stock)
            return SeenTable(list(deal[:SLOTS]), deal[SLOTS:], stock_count=STOCK_SIZE)

    table = SeenTable(_read_pyramid([line for part in parts if part.name == PYRAMID for line in part.lines]))
    others = [part for part in parts if part.name != PYRAMID]
    check_labels(others)
    for part in others:
        if part.name == PASS:
            table.pass_number = _read_pass(part)
        elif part.name == GONE:
            _read_gone(part, table)
        elif part.name != STOCK:
            _read_waste(part, table)
    for part in others:
        if part.name == STOCK:  # last, since the other parts help to tell a count from a card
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
        _read_waste(Part(WASTE, "waste", lines), given)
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


def _read_pyramid(lines: list[str]) -> list[Typed | None]:
    """Return the slots from the apex. The rows may start there or at the bottom, but not skip a gap."""
    if len(lines) > 1 and all(ROW_NUMBER.match(line) for line in lines):
        lines = [ROW_NUMBER.sub("", line) for line in lines]
    try:
        rows = [_read_places(line) for line in lines]
    except PyramidError as error:
        raise PyramidError(" ".join([str(error), _("A dot is a gap.")])) from None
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
                raise PyramidError(
                    _("{text} is not a card. Write cards like 7S, 10♥ or Q.", text=quote(word))
                )
            places += cards
    return places


def _read_cards(text: str, part: Part) -> list[Typed]:
    """Return the cards of a pile, which has no gaps."""
    if _NOTHING.fullmatch(text):
        return []
    backwards = BACKWARDS.search(text) or re.search(r"(?i)\btop (card )?first", text)
    if backwards:
        raise wrong_order(backwards[0])
    cards = _read_places(re.sub(r"(?<=[\w♠-♧])\.[\s,;]*$", "", text))  # a full stop may end it
    if None in cards:
        raise PyramidError(
            _("{label} has a gap, but only the pyramid can. Give just its cards.", label=quote(part.label))
        )
    return [card for card in cards if card]


def _read_waste(part: Part, table: SeenTable) -> None:
    """Add a waste, or a line for each pile. "... 7S", "? 7S" and "7S on top" give only the top of it."""
    lines = [part.text] if part.name == PILE else part.lines or [""]
    for line in lines:
        count, text = _split_count(_USUAL_ORDER[WASTE].sub("", line).lstrip(" :"))
        text, says_on_top, under_it = _split_at_on_top(text)
        shown = _UNSEEN_CARDS.sub("", text)
        cards = _read_cards(shown, part)
        if _read_cards(under_it, part) or (part.name == TOP and len(cards) > 1):
            raise wrong_order(says_on_top or part.label)
        if count is not None and count < len(cards):
            raise _wrong_count(part, count, len(cards))
        buried = [None] * (count - len(cards) if count else 0)
        if shown != text or buried or part.name == TOP or (says_on_top and len(cards) == 1):
            table.waste_is_hidden = True
        table.piles.append([*buried, *cards])


def _read_gone(part: Part, table: SeenTable) -> None:
    """Add the cards that have gone. A count alone, "11 cards", does not give them."""
    count, text = _split_count(part.text)
    cards = _read_cards(text, part)
    if cards and count not in (None, len(cards)):
        raise _wrong_count(part, count or 0, len(cards))
    if cards or not count:
        table.gone = cards


def _split_count(text: str) -> tuple[int | None, str]:
    """Return the count in "(2) 6 Q" or "2 cards: 6 Q", if there is one, and the rest of the text."""
    found = _PILE_COUNT.match(text)
    return (int(found[1] or found[2]), text[found.end() :]) if found else (None, text)


def _split_at_on_top(text: str) -> tuple[str, str, str]:
    """Return what stands before "on top" or "(top)", those words, and what follows them."""
    found = _ON_TOP.search(text)
    return (text[: found.start()], found[0], text[found.end() :]) if found else (text, "", "")


def _read_stock(part: Part, table: SeenTable) -> None:
    """Add the stock's count, its cards or both: "19 cards", "3♠ 8♣", "19, 3♠ on top"."""
    text = _USUAL_ORDER[STOCK].sub("", part.text).lstrip(" :")
    found = _COUNT.match(text)
    if _NOTHING.fullmatch(text):
        table.stock_count = 0
    elif found and _is_count(found, part, table):
        table.stock_count = int(found["count"])
        if table.stock_count > STOCK_SIZE:
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))
        text = text[found.end() :].lstrip(" :")
    top, says_on_top, under_it = _split_at_on_top(text)
    if says_on_top and len(_read_cards(top, part)) > 1:
        raise wrong_order(says_on_top)
    cards = _read_cards(re.sub(r"(\.\.\.|\?)[\s,;?]*$", "", f"{top} {under_it}"), part)
    table.stock = cards or None


def _is_count(found: re.Match[str], part: Part, table: SeenTable) -> bool:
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


def _read_pass(part: Part) -> int:
    """Return the number in "Pass: 2" or "Pass 2 of 3"."""
    found = re.match(r"(?i)\W*([1-9][0-9]{0,2})\b(?! *(left|more|remain|to go))", part.text)
    if not found:
        raise unclear_pass(f"{part.label} {part.text.strip()}".strip())
    return int(found[1])


def _wrong_count(part: Part, count: int, given: int) -> PyramidError:
    return PyramidError(
        _(
            "The count after {label} is {count}, but its cards make {given}. Correct one or the other.",
            label=quote(part.label),
            count=count,
            given=given,
        )
    )
