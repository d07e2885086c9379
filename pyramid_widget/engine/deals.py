"""Deals: cards in order, by number, by date or as typed."""

import datetime
import random
import re
from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple, Self

from ..language import _
from . import days
from .cards import Card
from .checks.duplicates import check_whole_deck
from .errors import PyramidError, quote, true_or_false, whole_number
from .layout import FEWEST_ROWS, ROWS, SLOTS, STOCK_SIZE, size_of
from .notation.cards import give_suits
from .rules import PRESETS, Rules, without_idle_setting
from .shuffles import daily_cards, freecell_cards, pysol_cards, short_cards, shuffled

if TYPE_CHECKING:
    from ..drawing.marks import Marks
    from ..drawing.picture import Picture

MAX_NUMBER = 2**53 - 1
#: PySolFC shuffles its lower numbers, and those that start with "ms", as FreeCell does.
_FIRST_PYSOL_SHUFFLE = 32_000
#: What `Deal.text` and `Deal.title` write, and what people write for the same.
DEAL_NAME = re.compile(
    r"""
      (?:(?:deal|game)\ ?)? \#? (?P<number>-?[0-9]{1,25}) (?:\.00?)?  # 7, deal #7, 7.0
      (?:[ ,-]+ (?:in[ -])? (?P<rows>[0-9]) [ -]rows)?                # ... in 4 rows
    | (?:pysol(?:fc)? [ :\#-]* (?:deal\ )? | (?=ms))                  # pysol-617, ms24
      (?P<pysol>(?:ms\ ?)? [0-9][0-9 -]{0,30})
    | (?:deal\ of\ )? (?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})            # 2027-01-31
    | (?: (?P<today>today)                                            # today, day-2027-01-31
        | (?:day-|daily\ deal\ ) (?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2}) )
      (?:[ ,-]+ (?:in[ -])? (?P<day_rows>[0-9]) [ -]rows)?            # ... in 4 rows
      (?:[ -] under [ -] (?P<day_rules>[a-z0-9_,=]{1,100}))?          # ... under giza
    """,
    re.IGNORECASE | re.VERBOSE,
)


class DealOfDay(NamedTuple):
    """What makes a deal the day's deal: its date, the rules that it was chosen for, and its level there."""

    day: datetime.date
    rules: Rules
    level: int

    def is_for(self, rules: Rules) -> bool:
        """Return whether these rules play as those that it was chosen for."""
        return self.rules == without_idle_setting(rules)


class Deal:
    """The cards of the pyramid from its apex, then the stock in the order it is drawn.

    >>> deal = Deal.numbered(1)
    >>> str(deal)[:17]
    'QS 9H 7S AS 4S 2S'
    >>> Deal.parse(str(deal).lower()) == deal
    True
    """

    _number: int | None = None
    _rows = ROWS
    _pysol: str | None = None
    #: Whether this is a PySolFC deal as that program lays it out for Giza.
    _piles_first = False
    _date: datetime.date | None = None
    _of_day: DealOfDay | None = None

    def __init__(self, cards: Iterable[str]) -> None:
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise PyramidError("Deal() takes a list of 52 cards. Use Deal.parse(text) or Deal.numbered(7).")
        self._cards = tuple(map(Card, cards))
        check_whole_deck(self._cards)

    @classmethod
    def _unchecked(cls, cards: Iterable[Card]) -> Self:
        """Return the deal of cards that come from a shuffle, and so need no checking."""
        deal = cls.__new__(cls)
        deal._cards = tuple(cards)
        return deal

    @classmethod
    def numbered(cls, number: int, rows: int = ROWS) -> Self:
        """Return deal `number`, from 1 to 2**53 - 1: the same on every machine and in every release.

        With 3 to 6 `rows` it is a short deal. That can be won if the rules draw one card at a time, and
        may be impossible under others, such as King Tut.
        """
        number = whole_number(number, "A deal's number", 1, MAX_NUMBER)
        rows = whole_number(rows, "rows", FEWEST_ROWS, ROWS)
        cards = short_cards(number, rows) if rows < ROWS else shuffled(random.Random(number).random)
        deal = cls._unchecked(cards)
        deal._number = number
        deal._rows = rows
        return deal

    @classmethod
    def random(cls, rows: int = ROWS) -> Self:
        """Return a deal with a random number under a million, which is short enough to tell someone."""
        return cls.numbered(random.SystemRandom().randrange(1, 1_000_000), rows)

    @classmethod
    def daily(cls, date: datetime.date | str | None = None) -> Self:
        """Return the deal that is named by a date, by default the present one. Any rules get these cards.

        It is not the day's deal, which is "today" or `winnable_deal(day=date)`. It can be won if the rules
        draw one card at a time and the goal is the pyramid, and may be impossible under others.
        """
        day = days.today() if date is None else days.checked_day(date)
        deal = cls._unchecked(daily_cards(10_000 * day.year + 100 * day.month + day.day))
        deal._date = day
        return deal

    @classmethod
    def pysol(cls, number: int | str) -> Self:
        """Return the deal that PySolFC gives this game number: 617, or "ms24".

        A game of Giza lays out its cards as PySolFC does there: the piles first, and then the pyramid.
        """
        prefix = ""
        if isinstance(number, str):
            # PySolFC shows a long number in groups: #12345-67890-12345-67890.
            joined = re.sub(r"(?<=[0-9s])[ -](?=[0-9])", "", number.strip().lower())
            found = re.fullmatch(r"#?(ms)?([0-9]{1,25})", joined)
            if found:
                prefix = found[1] or ""
                number = int(found[2])
        if prefix:
            number = whole_number(number, 'A PySolFC number that starts with "ms"', 1, 2**33 - 1)
        else:
            number = whole_number(number, "A PySolFC number", 1, 10**20 - 1)
        as_in_freecell = prefix or number < _FIRST_PYSOL_SHUFFLE
        deal = cls._unchecked(freecell_cards(number) if as_in_freecell else pysol_cards(number))
        deal._pysol = f"{prefix}{number}"
        return deal

    @classmethod
    def parse(cls, text: str, *, reverse_stock: bool = False) -> Self:
        """Return a deal from its typed cards: on one line or in rows, with or without suits.

        `reverse_stock` is for a stock that is listed with its top card last.
        """
        from .notation.deals import read_deal  # late: at the top it slows the engine's import by a seventh

        typed = read_deal(text, reverse_stock=true_or_false(reverse_stock, "reverse_stock"))
        return cls(card for card in give_suits(typed) if card)

    @staticmethod
    def of(deal: "Deal | int | str", rows: int | None = None, *, rules: Rules | str = "medium") -> "Deal":
        """Return a deal from its number, its `text` or `title`, or its typed cards. A Deal passes through.

        "today" and "day-2027-01-31" are the day's deal under the `rules`. `rows` makes those, or a number,
        mean the deal of that size. Any other deal must have that size already.
        """
        size = ROWS if rows is None else whole_number(rows, "rows", FEWEST_ROWS, ROWS)
        if isinstance(deal, Real):
            return Deal.numbered(deal, size)  # it checks the number
        if isinstance(deal, str):
            deal = _read_name_or_cards(deal, size, rules)
        if not isinstance(deal, Deal):
            raise PyramidError(
                f"{quote(deal)} is not a deal. Give its number, a Deal, or its 52 cards as text."
            )
        if rows is not None and deal.rows != size:
            raise PyramidError(f"That deal has {deal.rows} rows, not {size}. For {size} rows, give a number.")
        return deal

    @property
    def number(self) -> int | None:
        """Its number among the deals of its size; None for a typed, dated or PySolFC deal, or a day's."""
        return self._number

    @property
    def day(self) -> datetime.date | None:
        """Its date, if it is a day's deal. Under other rules than its own it is not: see `Game.day`."""
        return self._of_day.day if self._of_day else None

    @property
    def rows(self) -> int:
        """How many rows its pyramid has."""
        return self._rows

    @property
    def text(self) -> str:
        """The deal's name in the form that `Deal.of` reads, or its cards if it has no name.

        >>> Deal.numbered(7).text, Deal.numbered(7, rows=4).text, Deal.pysol(617).text
        ('7', '7-in-4-rows', 'pysol-617')
        """
        if self._of_day:
            return f"{name_under(self, self._of_day.rules)}-under-{self._of_day.rules.text}"
        if self._number and self._rows < ROWS:
            return f"{self._number}-in-{self._rows}-rows"
        if self._number:
            return str(self._number)
        if self._pysol:
            return f"pysol-{self._pysol}"
        return str(self._date) if self._date else str(self)

    @property
    def title(self) -> str:
        """What people call it: "Deal 7", "Deal 7, 4 rows", "PySolFC deal 617", "Deal of 2027-01-31"."""
        if self._of_day and self._rows < ROWS:
            return _("Daily deal {date}, {rows} rows", date=self.day, rows=self._rows)
        if self._of_day:
            return _("Daily deal {date}", date=self.day)
        if self._number and self._rows < ROWS:
            return _("Deal {number}, {rows} rows", number=str(self._number), rows=self._rows)
        if self._number:
            return _("Deal {number}", number=str(self._number))
        if self._pysol:
            return _("PySolFC deal {number}", number=self._pysol)
        return _("Deal of {date}", date=self._date) if self._date else _("Typed deal")

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pyramid's cards, and then the stock's."""
        return self._cards

    @property
    def pyramid(self) -> tuple[Card, ...]:
        """The pyramid's cards, row by row from the apex."""
        return self._cards[: size_of(self._rows)]

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, in the order it is drawn."""
        return self._cards[size_of(self._rows) :]

    def svg(self, marks: "Marks" = ()) -> "Picture":
        """Return a picture of all its cards, the stock's order included."""
        from ..drawing.picture import deal_picture

        return deal_picture(self, marks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and (self._cards, self._rows) == (other._cards, other._rows)

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return " ".join(self._cards)

    def __repr__(self) -> str:
        if self._of_day:
            return f"Deal.of({self.text!r})"
        if self._number and self._rows < ROWS:
            return f"Deal.numbered({self._number}, rows={self._rows})"
        if self._number:
            return f"Deal.numbered({self._number})"
        if self._piles_first:
            return f"<Deal.pysol({self._pysol!r}), as laid out for Giza>"
        if self._pysol:
            return f"Deal.pysol({self._pysol!r})"
        return f"Deal.daily('{self._date}')" if self._date else f"<Deal {str(self)[:17]} ...>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


def dealt_for(deal: Deal, rules: Rules) -> Deal:
    """Return a deal with its cards in the places that they have under these rules.

    Only a PySolFC deal can change, since that program's Giza deals the piles before the pyramid.
    """
    piles_first = rules.draw == "all"
    if deal._pysol is None or deal._piles_first == piles_first:
        return deal
    cut = STOCK_SIZE if piles_first else SLOTS
    rearranged = Deal._unchecked(deal.cards[cut:] + deal.cards[:cut])
    rearranged._pysol = deal._pysol
    rearranged._piles_first = piles_first
    return rearranged


def unnamed_deal(cards: Iterable[Card], rows: int) -> Deal:
    """Return the deal of a pyramid of so many rows and its stock. The cards are not checked."""
    deal = Deal._unchecked(cards)
    deal._rows = rows
    return deal


def named_for_day(deal: Deal, of_day: DealOfDay) -> Deal:
    """Return the same cards as a day's deal."""
    named = unnamed_deal(deal.cards, deal.rows)
    named._of_day = of_day
    return named


def chosen_for(deal: Deal | None) -> DealOfDay | None:
    """Return the day and the rules that a deal was chosen for, with its level; None for any other deal."""
    return deal._of_day if deal else None


def name_under(deal: Deal, rules: Rules) -> str:
    """Return a deal's `text`, for where these rules are given too. A day's deal need not repeat its own."""
    if deal._of_day is None or not deal._of_day.is_for(rules):
        return deal.text
    return f"day-{deal.day}" if deal.rows == ROWS else f"day-{deal.day}-in-{deal.rows}-rows"


def read_keeping_size(text: str, rows: int, rules: Rules) -> Deal:
    """Return the deal of a text. If that is a day's deal and names no size, it has so many rows."""
    name = DEAL_NAME.fullmatch(text.strip())
    takes_size = name and (name["today"] or name["day"]) and not (name["day_rows"] or name["day_rules"])
    return Deal.of(text, rows if takes_size else None, rules=rules)


def _read_name_or_cards(text: str, rows: int, rules: Rules | str) -> Deal:
    if text.strip().lower() in PRESETS:
        raise PyramidError(f"{quote(text)} is a rule set, not a deal. It goes in rules=.")
    name = DEAL_NAME.fullmatch(text.strip())
    if not name:
        return Deal.parse(text)
    if name["number"]:
        return Deal.numbered(int(name["number"]), int(name["rows"] or rows))
    if name["today"] or name["day"]:
        from ..solver.daily import deal_of_day  # late: the solver grades it, and stands on the engine

        day = days.today() if name["today"] else days.checked_day(name["day"])
        size = whole_number(int(name["day_rows"] or rows), "rows", FEWEST_ROWS, ROWS)
        return deal_of_day(day, Rules.of(name["day_rules"] or rules), size)
    return Deal.pysol(name["pysol"]) if name["pysol"] else Deal.daily(name["date"])
