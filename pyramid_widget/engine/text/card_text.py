"""Cards as people type them: TH, 10h, 10♥, H10, or just a rank."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..cards import DECK, RANKS, SUITS, Card, rank_name
from ..errors import PyramidError, counted, quote
from ..layout import ROWS

_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\ufeff\u200b")
_VALUES = {"0": 10, **{str(n): n for n in range(1, 14)}, **{r: n for n, r in enumerate(RANKS, 1)}}
_RANK = "1[0-3]|[0-9ATJQK]"
_FORMS = [
    re.compile(f"(?P<rank>{_RANK})(?P<suit>[CDHS])"),
    re.compile(f"(?P<suit>[CDHS])(?P<rank>{_RANK})"),
    re.compile("(?P<rank>^1[1-3]$|10|[0-9ATJQK])(?P<suit>)"),
]
_SEPARATORS = re.compile(r"""[\s,;|+&()\[\]{}'"‘’“”`]+""")  # noqa: RUF001
_GAP = re.compile(r"[-._·–—]+")


class Typed(NamedTuple):
    """A card as typed: its suit is "" when only the rank was given."""

    rank: int
    suit: str

    @property
    def card(self) -> Card | None:
        return Card(RANKS[self.rank - 1] + self.suit) if self.suit else None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in ("", card.suit)


def split_words(text: str) -> list[str]:
    """The words of a text, with a suit that stands apart ("10 ♥") joined to its rank."""
    words: list[str] = []
    for word in _SEPARATORS.split(unicodedata.normalize("NFKC", text)):
        plain = _plain(word)
        if words and len(plain) == 1 and plain in SUITS and _plain(words[-1]) in _VALUES:
            words[-1] += word
        elif plain:
            words.append(word)
    return words


def read_word(word: str) -> list[Typed] | None:
    """The card or run of cards that a word spells, or None."""
    plain = _plain(word)
    for form in _FORMS:
        if not form.sub("", plain):
            return [Typed(_VALUES[found["rank"]], found["suit"]) for found in form.finditer(plain)]
    return None


def read_places(text: str | Iterable[str], where: str) -> list[Typed | None]:
    """The cards in a text or a list, with None for each gap (a dot or a dash)."""
    places: list[Typed | None] = []
    for word in split_words(" ".join(texts(text, where))):
        cards = [None] if _GAP.fullmatch(word) else read_word(word)
        if cards is None:
            raise PyramidError(f"{quote(word)} in {where} is not a card. Write cards like 7S, 10♥ or Q.")
        places += cards
    return places


def read_rows(pyramid: str | Iterable[str]) -> list[Typed | None]:
    """A pyramid's slots, from rows that start at the apex and end with a new line or a slash."""
    text = "\n".join(texts(pyramid, "the pyramid"))
    lines = [line for line in re.split(r"[\n/]", text) if line.strip()]
    if len(lines) > ROWS:
        raise PyramidError(f"A pyramid has at most {ROWS} rows, not {len(lines)}.")
    slots: list[Typed | None] = []
    for number, line in enumerate(lines, 1):
        row = read_places(line, f"row {number} of the pyramid")
        if len(row) != number:
            raise PyramidError(
                f"Row {number} of the pyramid needs {counted(number, 'place')}, not {len(row)}. "
                'Start at the apex, end each row with "/" and write "." for a gap: "K / 6 7 / . 3 10".'
            )
        slots += row
    return slots


def give_suits(places: Sequence[Typed | None]) -> list[Card | None]:
    """Real cards, with a suit that is still unused for each bare rank."""
    taken = {typed.card for typed in places if typed}
    cards: list[Card | None] = []
    for typed in places:
        card = typed.card if typed else None
        if typed and not card:
            # Starting each rank on another suit mixes the colours, as a real deal does.
            suits = DECK[4 * typed.rank - 4 : 4 * typed.rank] * 2
            card = next((c for c in suits[typed.rank % 4 :] if c not in taken), None)
            if card is None:
                raise PyramidError(f"There are more than four {rank_name(typed.rank)}s. A deck has four.")
            taken.add(card)
        cards.append(card)
    return cards


def _plain(word: str) -> str:
    return word.translate(_PLAIN).upper()


def texts(text: object, where: str) -> list[str]:
    items = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    found = [item for item in items if isinstance(item, str)]
    if len(found) < len(items):
        raise PyramidError(f'Give {where} as text, such as "7S 10H Q", not {quote(text)}.')
    return found
