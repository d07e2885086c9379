"""Charts of many games over time, with a column for each period: their verdicts, and their accuracy."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from html import escape
from math import ceil
from typing import NamedTuple, TypeVar

from ..coach.reviewing.verdicts import Verdict
from ..drawing.markup import Html, paragraph
from ..language import N_, _, number, percent
from .reviewed_game import GradedGame, ReviewedGame, accuracy_in
from .subheading import subheading

_Games = Sequence[ReviewedGame]
_Game = TypeVar("_Game", bound=GradedGame)

#: From the foot of a column up. Each colour stands out from white and from black.
_COLOURS = {
    Verdict.WON: "#2f9e6e",
    Verdict.MISTAKE: "#d6454f",
    Verdict.CHALLENGE_MISSED: "#b5764a",
    Verdict.BAD_LUCK: "#e0a526",
    Verdict.TOO_HARD_TO_SEE: "#3fa7b5",
    Verdict.STILL_WINNABLE: "#5b8fd9",
    Verdict.UNDECIDED: "#9a7fc4",
    Verdict.LOST_FROM_THE_START: "#88888855",
}
#: Few enough for their labels to fit a phone.
_MOST_COLUMNS = 7
#: A column that is not a period of time holds at least so many games.
_FEWEST_GAMES = 5
_HEIGHT = 120
_ACCURACY_HEIGHT = 70


class _Period(NamedTuple):
    """A length of time that a column can stand for."""

    heading: str
    #: It gives the first day of the period that a day lies in.
    first_day: Callable[[date], date]
    label: str


_PERIODS = [
    _Period(N_("Wins out of the games that could be won, by day"), lambda day: day, N_("{day} {month}")),
    _Period(
        N_("Wins out of the games that could be won, by week"),
        lambda day: day - timedelta(day.weekday()),
        N_("{day} {month}"),
    ),
    _Period(
        N_("Wins out of the games that could be won, by month"), lambda day: day.replace(day=1), "{month}"
    ),
    _Period(
        N_("Wins out of the games that could be won, by quarter"),
        lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
        "{month} {year}",
    ),
    _Period(
        N_("Wins out of the games that could be won, by year"), lambda day: date(day.year, 1, 1), "{year}"
    ),
]


def wins_chart(games: _Games) -> str:
    """Return the chart of the verdicts as HTML."""
    heading, columns = _columns_by_date(games) or _columns_by_order(games)
    width = 100 / max(len(columns), 4)
    height_of_a_game = _HEIGHT / max(len(column) for column in columns.values())
    shapes = []
    description = []
    for index, (label, column) in enumerate(columns.items()):
        left = width * index
        top = _HEIGHT + 18.0
        for verdict, count in _verdict_counts(column).items():
            height = count * height_of_a_game
            top -= height
            shapes.append(
                f'<rect x="{left + width * 0.14:.2f}%" y="{top:.1f}" width="{width * 0.72:.2f}%" '
                f'height="{max(height - 1, 0.5):.1f}" rx="2" fill="{_COLOURS[verdict]}">'
                f"<title>{escape(verdict.label)}: {number(count)}</title></rect>"
            )
        won = sum(game.verdict is Verdict.WON for game in column)
        winnable = sum(game.winnable is True for game in column)
        shapes.append(_column_words(left + width / 2, f"{won}/{winnable}", top, label, _HEIGHT))
        description.append(_("{period}: won {won} of {winnable}", period=label, won=won, winnable=winnable))
    return subheading(heading) + _chart_svg(shapes, _HEIGHT, description) + _colour_key(games)


def accuracy_chart(games: Sequence[GradedGame]) -> str:
    """Return the accuracy as HTML, with a chart once that has two columns; "" if there was no key decision.

    A hint makes a decision right, so games with help are left out unless only they had key decisions.
    """
    alone = [game for game in games if not game.helped]
    is_alone = any(game.graded for game in alone)
    shown = alone if is_alone else games
    total = accuracy_in(shown)
    if total.share is None:
        return ""
    heading = _("Accuracy, playing alone") if is_alone else _("Accuracy, with help")
    summary = _(
        "Key decisions right: {good} of {decisions} ({share}).",
        good=total.good,
        decisions=total.decisions,
        share=percent(total.share),
    )
    html = subheading(heading) + paragraph(summary)
    by_date = _columns_by_date(shown)
    _heading, columns = by_date or _columns_by_order(shown)
    if len(columns) > 1:
        html += _accuracy_columns(columns)
        if not by_date:
            caption = escape(_("Games, in order of play"))
            html += f'<div style="font-size:12px;margin:-.3em 0 .6em">{caption}</div>'
    return html


def _accuracy_columns(columns: Mapping[str, Sequence[GradedGame]]) -> str:
    """Return the SVG of the accuracy of each label's games."""
    width = 100 / max(len(columns), 4)
    shapes = []
    description = []
    for index, (label, column) in enumerate(columns.items()):
        share = accuracy_in(column).share
        figure = "–" if share is None else percent(share)
        left = width * index
        height = 1 if share is None else max(share * _ACCURACY_HEIGHT, 1)
        top = _ACCURACY_HEIGHT + 18 - height
        shapes.append(
            f'<rect x="{left + width * 0.14:.2f}%" y="{top:.1f}" width="{width * 0.72:.2f}%" '
            f'height="{height:.1f}" rx="2" fill="{_COLOURS[Verdict.STILL_WINNABLE]}"/>'
        )
        shapes.append(_column_words(left + width / 2, figure, top, label, _ACCURACY_HEIGHT))
        description.append(f"{label}: {figure}")
    return _chart_svg(shapes, _ACCURACY_HEIGHT, description)


def _column_words(middle: float, figure: str, top: float, label: str, height: int) -> str:
    """Return a column's figure, above its `top`, and its label, under a chart of this `height`."""
    return (
        f'<text x="{middle:.2f}%" y="{top - 5:.1f}" font-weight="600">{escape(figure)}</text>'
        f'<text x="{middle:.2f}%" y="{height + 33}" font-size="11">{escape(label)}</text>'
    )


def _chart_svg(shapes: list[str], height: int, description: list[str]) -> str:
    """Return a chart's SVG. Widths are percentages, so the words keep their size on a narrow screen."""
    spoken = escape("; ".join(description))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{height + 38}" fill="currentColor" '
        f'style="display:block;max-width:36em;height:{height + 38}px;margin:.4em 0" font-size="12" '
        f'text-anchor="middle" role="img" aria-label="{spoken}">{"".join(shapes)}</svg>'
    )


def _verdict_counts(games: _Games) -> dict[Verdict, int]:
    """Return how many games had each verdict that occurs, in the order of a column."""
    counts = Counter(game.verdict for game in games)
    return {verdict: counts[verdict] for verdict in _COLOURS if counts[verdict]}


def _colour_key(games: _Games) -> Html:
    entries = []
    for verdict, count in _verdict_counts(games).items():
        entries.append(
            '<span style="white-space:nowrap;margin-right:.9em"><span style="display:inline-block;width:.8em;'
            f'height:.8em;border-radius:2px;background:{_COLOURS[verdict]}"></span> '
            f"{escape(verdict.label)}: {number(count)}</span>"
        )
    return paragraph(Html(" ".join(entries)))


def _columns_by_date(games: Sequence[_Game]) -> tuple[str, dict[str, Sequence[_Game]]] | None:
    """Return a heading and the games by label, in the shortest period that gives few enough columns.

    Return None if a game has no date, or all are of one day.
    """
    days = [game.updated.date() for game in games if game.updated]
    if len(days) < len(games) or len(set(days)) == 1:
        return None
    for period in _PERIODS:
        groups: dict[date, list[_Game]] = {}
        for day, game in zip(days, games, strict=True):
            groups.setdefault(period.first_day(day), []).append(game)
        columns: dict[str, Sequence[_Game]] = {
            _date_label(period, day): group for day, group in groups.items()
        }
        labels_differ = len(columns) == len(groups)  # two Januaries would not
        if labels_differ and len(columns) <= _MOST_COLUMNS:
            return _(period.heading), columns
    return None


def _columns_by_order(games: Sequence[_Game]) -> tuple[str, dict[str, Sequence[_Game]]]:
    """Return a heading and the games by label, as "1–5", "6–10" and so on."""
    size = max(_FEWEST_GAMES, ceil(len(games) / _MOST_COLUMNS))
    columns = {}
    for start in range(0, len(games), size):
        column = games[start : start + size]
        label = str(start + 1) if len(column) == 1 else f"{start + 1}–{start + len(column)}"
        columns[label] = column
    return _("Wins out of the games that could be won, in order of play"), columns


def _date_label(period: _Period, day: date) -> str:
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _(period.label, day=day.day, month=months[day.month - 1], year=str(day.year))
