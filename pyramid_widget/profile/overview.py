"""Many reviews at a glance: wins over time, mistakes by tip, and each player of a class."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from html import escape

from ..analysis.tips import TIPS
from ..coach.reviews import Verdict
from ..drawing.markup import Html, html_table, paragraph
from ..engine.errors import counted
from .played import PlayedGame

_Games = Sequence[PlayedGame]
#: From the foot of a column up. Each colour stands out from white and from black.
_BANDS = {
    Verdict.WON: ("Won", "#2f9e6e"),
    Verdict.MISTAKE: ("Mistake", "#d6454f"),
    Verdict.BAD_LUCK: ("Bad luck", "#e0a526"),
    Verdict.STILL_WINNABLE: ("Unfinished", "#5b8fd9"),
    Verdict.UNDECIDED: ("Too hard to judge", "#9a7fc4"),
    Verdict.LOST_FROM_THE_START: ("Could not be won", "#88888855"),
}
#: Few enough for their labels to fit a phone.
_MOST_COLUMNS = 7
_HEIGHT = 120
#: How to find the first day of a period, and to name it.
_PERIODS: list[tuple[str, Callable[[date], date], str]] = [
    ("day", lambda day: day, "{0.day} {0:%b}"),
    ("week", lambda day: day - timedelta(day.weekday()), "{0.day} {0:%b}"),
    ("month", lambda day: day.replace(day=1), "{0:%b}"),
    ("quarter", lambda day: date(day.year, day.month - (day.month - 1) % 3, 1), "{0:%b %y}"),
    ("year", lambda day: date(day.year, 1, 1), "{0.year}"),
]


def overview(games: _Games, mistakes: Mapping[str | None, int], failures: Mapping[str, str]) -> str:
    parts = [_summary(games), _chart(games)] if games else [paragraph("There is no game to review yet.")]
    if mistakes:
        parts += [_heading("Mistakes, by the tip that would have helped"), _tips(mistakes)]
    if len({game.player for game in games}) > 1:
        parts += [_heading("By player"), _players(games)]
    if failures:
        lead = f"{counted(len(failures), 'file')} could not be read"
        parts += [_heading(lead), html_table(("File", "Why"), failures.items())]
    return "".join(parts)


def _heading(words: str) -> str:
    return f'<div style="margin-top:1.1em">{paragraph("", words)}</div>'


def _wins(games: _Games) -> tuple[int, int]:
    """The games won, and those that could have been. One that is unfinished still can be."""
    verdicts = Counter(game.verdict for game in games)
    winnable = sum(game.winnable is True for game in games) - verdicts[Verdict.STILL_WINNABLE]
    return verdicts[Verdict.WON], winnable


def _summary(games: _Games) -> str:
    (won, winnable), verdicts = _wins(games), Counter(game.verdict for game in games)
    helped = sum(game.verdict is Verdict.WON and game.helped is True for game in games)
    words = f"Won {won:,} of the {winnable:,} that could be won" + f" ({helped:,} with help)" * bool(helped)
    words += (
        f". Lost by a mistake: {verdicts[Verdict.MISTAKE]:,}. By bad luck: {verdicts[Verdict.BAD_LUCK]:,}."
    )
    return paragraph(words, f"{counted(len(games), 'game')}.")


def _periods(games: _Games) -> tuple[str, dict[str, _Games]]:
    """By the calendar, if the games have dates and span days; otherwise in runs of games."""
    days = [game.when.date() for game in games if game.when]
    if len(days) == len(games) and len(set(days)) > 1:
        for period, first_day, label in _PERIODS:
            groups: dict[date, list[PlayedGame]] = {}
            for day, game in zip(days, games, strict=True):
                groups.setdefault(first_day(day), []).append(game)
            named: dict[str, _Games] = {label.format(day): group for day, group in groups.items()}
            if len(named) == len(groups) <= _MOST_COLUMNS:
                return f"by {period}", named
    size = max(5, -(-len(games) // _MOST_COLUMNS))
    runs = {at + 1: games[at : at + size] for at in range(0, len(games), size)}
    return "in order of play", {f"{at}" + f"–{at + len(r) - 1}" * (len(r) > 1): r for at, r in runs.items()}


def _chart(games: _Games) -> str:
    """Widths are percentages, so that the words keep their size on a narrow screen."""
    caption, periods = _periods(games)
    width, unit = 100 / max(len(periods), 4), _HEIGHT / max(map(len, periods.values()))
    shapes, spoken = [], []
    for place, (label, group) in enumerate(periods.items()):
        verdicts, top = Counter(game.verdict for game in group), _HEIGHT + 18.0
        for verdict, (name, colour) in _BANDS.items():
            if count := verdicts[verdict]:
                top -= count * unit
                shapes.append(
                    f'<rect x="{width * (place + 0.14):.2f}%" y="{top:.1f}" width="{width * 0.72:.2f}%" '
                    f'height="{max(count * unit - 1, 0.5):.1f}" rx="2" fill="{colour}">'
                    f"<title>{name}: {count:,}</title></rect>"
                )
        won, winnable = _wins(group)
        middle = f'x="{width * (place + 0.5):.2f}%"'
        shapes.append(f'<text {middle} y="{top - 5:.1f}" font-weight="600">{won}/{winnable}</text>')
        shapes.append(f'<text {middle} y="{_HEIGHT + 33}" font-size="11">{escape(label)}</text>')
        spoken.append(f"{label}: won {won} of {winnable}")
    totals = Counter(game.verdict for game in games)
    key = " ".join(
        '<span style="white-space:nowrap;margin-right:.9em"><span style="display:inline-block;width:.8em;'
        f'height:.8em;border-radius:2px;background:{colour}"></span> {name}: {totals[verdict]:,}</span>'
        for verdict, (name, colour) in _BANDS.items()
        if totals[verdict]
    )
    return (
        _heading(f"Wins out of the games that could be won, {caption}")
        + f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{_HEIGHT + 38}" fill="currentColor" '
        f'style="display:block;max-width:36em;height:{_HEIGHT + 38}px;margin:.4em 0" font-size="12" '
        f'text-anchor="middle" role="img" aria-label="{escape("; ".join(spoken))}">{"".join(shapes)}</svg>'
        + paragraph(Html(key))
    )


def _tips(mistakes: Mapping[str | None, int]) -> str:
    rows = [
        (TIPS[tip].title, count, Html(f"<code>Tutorial(&quot;{tip}&quot;)</code>"))
        if tip
        else ("No single tip", count, "–")
        for tip, count in sorted(mistakes.items(), key=lambda item: item[0] is None)
    ]
    return html_table(("Tip", "Games lost", "Its lesson"), rows)


def _players(games: _Games) -> str:
    by_player: dict[str, list[PlayedGame]] = {}
    for game in games:
        by_player.setdefault(game.player, []).append(game)
    rows = []
    for player, own in sorted(by_player.items(), key=lambda item: item[0].casefold()):
        verdicts = Counter(game.verdict for game in own)
        tips = Counter(game.tip for game in own if game.verdict is Verdict.MISTAKE and game.tip)
        tip = TIPS[tips.most_common(1)[0][0]].title if tips else "–"
        counts = len(own), *_wins(own), verdicts[Verdict.MISTAKE], verdicts[Verdict.BAD_LUCK]
        rows.append((player or "–", *counts, tip))
    header = ("Player", "Games", "Won", "Could be won", "Mistakes", "Bad luck", "Most needed tip")
    return html_table(header, rows)
