"""Many reviews at a glance: wins over time, mistakes by tip, and each player of a class."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from html import escape

from ..analysis.tips import TIPS
from ..coach.reviews import Verdict
from ..drawing.markup import Html, html_table, paragraph
from ..language import N_, _, all_of, ngettext, number, pgettext
from ..profile.played import PlayedGame
from .practice import typical_mistake

_Games = Sequence[PlayedGame]
#: From the foot of a column up. Each colour stands out from white and from black.
_BANDS = {
    Verdict.WON: (N_("Won"), "#2f9e6e"),
    Verdict.MISTAKE: (N_("Mistake"), "#d6454f"),
    Verdict.BAD_LUCK: (N_("Bad luck"), "#e0a526"),
    Verdict.STILL_WINNABLE: (N_("Can still be won"), "#5b8fd9"),
    Verdict.UNDECIDED: (N_("Too hard to judge"), "#9a7fc4"),
    Verdict.LOST_FROM_THE_START: (N_("Could not be won"), "#88888855"),
}
#: Few enough for their labels to fit a phone.
_MOST_COLUMNS = 7
_HEIGHT = 120
_MOST_NOTES = 3
#: The chart's heading, and how to find the first day of a period and to name it.
_PERIODS: list[tuple[str, Callable[[date], date], str]] = [
    (N_("Wins out of the games that could be won, by day"), lambda day: day, N_("{day} {month}")),
    (
        N_("Wins out of the games that could be won, by week"),
        lambda day: day - timedelta(day.weekday()),
        N_("{day} {month}"),
    ),
    (N_("Wins out of the games that could be won, by month"), lambda day: day.replace(day=1), "{month}"),
    (
        N_("Wins out of the games that could be won, by quarter"),
        lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
        "{month} {year}",
    ),
    (N_("Wins out of the games that could be won, by year"), lambda day: date(day.year, 1, 1), "{year}"),
]


def overview(
    games: _Games, mistakes: Mapping[str | None, int], players: Sequence[str], *, in_python: bool = True
) -> str:
    """`in_python` says that the reader has a notebook, and can open a tip's lesson from it."""
    parts = [_summary(games), _chart(games)] if games else [paragraph(_("There is no game to review yet."))]
    if mistakes:
        parts += [_heading(_("Mistakes, by the tip that would have helped")), _tips(mistakes, in_python)]
    if any(players):
        parts += [_heading(_("By player")), _players(games, players)]
    return "".join(parts)


def about_the_files(folders: Mapping[str, int], failures: Mapping[str, str]) -> str:
    """What a teacher should know of how a folder was read."""
    notes = [
        ngettext(
            "The folder {name} was taken as one player, with {count} file.",
            "The folder {name} was taken as one player, with {count} files.",
            count,
            name=name,
        )
        for name, count in folders.items()
    ]
    if len(notes) > _MOST_NOTES:
        notes = [_("Each of these folders was taken as one player: {names}.", names=all_of(folders))]
    parts = [*map(paragraph, notes)]
    if failures:
        lead = ngettext("{count} file could not be read", "{count} files could not be read", len(failures))
        parts += [_heading(lead), html_table((_("File"), _("Why")), failures.items())]
    return "".join(parts)


def by_player(games: _Games, players: Iterable[str]) -> dict[str, list[PlayedGame]]:
    found: dict[str, list[PlayedGame]] = {player: [] for player in players}
    for game in games:
        found.setdefault(game.player, []).append(game)
    return found


def help_and_unfinished(games: _Games) -> tuple[int, int]:
    return sum(game.helped is True for game in games), sum(game.result == "unfinished" for game in games)


def _heading(words: str) -> Html:
    return Html(f'<div style="margin-top:1.1em">{paragraph("", words)}</div>')


def _wins(games: _Games) -> tuple[int, int]:
    """The games won, and those that could be won at their start."""
    return sum(game.verdict is Verdict.WON for game in games), sum(game.winnable is True for game in games)


def _summary(games: _Games) -> str:
    (won, winnable), verdicts = _wins(games), Counter(game.verdict for game in games)
    helped = sum(game.verdict is Verdict.WON and game.helped is True for game in games)
    sentences = [
        _("Won {won} of the {winnable} that could be won.", won=won, winnable=winnable),
        _("Won with help: {count}.", count=helped) if helped else "",
        _("Lost by a mistake: {count}.", count=verdicts[Verdict.MISTAKE]),
        _("Lost by bad luck: {count}.", count=verdicts[Verdict.BAD_LUCK]),
        _("Can still be won: {count}.", count=left) if (left := verdicts[Verdict.STILL_WINNABLE]) else "",
    ]
    return paragraph(
        " ".join(filter(None, sentences)), ngettext("{count} game.", "{count} games.", len(games))
    )


def _periods(games: _Games) -> tuple[str, dict[str, _Games]]:
    """A heading and groups: by the calendar, if the games have dates and span days; or else runs of games."""
    days = [game.when.date() for game in games if game.when]
    if len(days) == len(games) and len(set(days)) > 1:
        for heading, first_day, label in _PERIODS:
            groups: dict[date, list[PlayedGame]] = {}
            for day, game in zip(days, games, strict=True):
                groups.setdefault(first_day(day), []).append(game)
            named: dict[str, _Games] = {_label(label, day): group for day, group in groups.items()}
            if len(named) == len(groups) <= _MOST_COLUMNS:
                return _(heading), named
    size = max(5, -(-len(games) // _MOST_COLUMNS))
    runs = {at + 1: games[at : at + size] for at in range(0, len(games), size)}
    named = {f"{at}" + f"–{at + len(run) - 1}" * (len(run) > 1): run for at, run in runs.items()}
    return _("Wins out of the games that could be won, in order of play"), named


def _label(label: str, day: date) -> str:
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    return _(label, day=day.day, month=month, year=str(day.year))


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
                    f"<title>{escape(_(name))}: {number(count)}</title></rect>"
                )
        won, winnable = _wins(group)
        middle = f'x="{width * (place + 0.5):.2f}%"'
        shapes.append(f'<text {middle} y="{top - 5:.1f}" font-weight="600">{won}/{winnable}</text>')
        shapes.append(f'<text {middle} y="{_HEIGHT + 33}" font-size="11">{escape(label)}</text>')
        spoken.append(_("{period}: won {won} of {winnable}", period=label, won=won, winnable=winnable))
    totals = Counter(game.verdict for game in games)
    key = " ".join(
        '<span style="white-space:nowrap;margin-right:.9em"><span style="display:inline-block;width:.8em;'
        f'height:.8em;border-radius:2px;background:{colour}"></span> '
        f"{escape(_(name))}: {number(totals[verdict])}</span>"
        for verdict, (name, colour) in _BANDS.items()
        if totals[verdict]
    )
    return (
        _heading(caption)
        + f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{_HEIGHT + 38}" fill="currentColor" '
        f'style="display:block;max-width:36em;height:{_HEIGHT + 38}px;margin:.4em 0" font-size="12" '
        f'text-anchor="middle" role="img" aria-label="{escape("; ".join(spoken))}">{"".join(shapes)}</svg>'
        + paragraph(Html(key))
    )


def _tips(mistakes: Mapping[str | None, int], in_python: bool) -> str:
    cells = [
        (TIPS[tip].title, count, Html(f"<code>Tutorial(&quot;{tip}&quot;)</code>"))
        if tip
        else (_("No single tip"), count, "–")
        for tip, count in sorted(mistakes.items(), key=lambda item: item[0] is None)
    ]
    header, *rows = (row[: 2 + in_python] for row in [(_("Tip"), _("Games lost"), _("Its lesson")), *cells])
    return html_table(header, rows)


def _players(games: _Games, players: Sequence[str]) -> str:
    rows = []
    for player, own in by_player(games, players).items():
        verdicts, typical = Counter(game.verdict for game in own), typical_mistake(own)
        losses = verdicts[Verdict.MISTAKE], verdicts[Verdict.BAD_LUCK]
        counts = len(own), *_wins(own), *help_and_unfinished(own), *losses
        rows.append((player or "–", *counts, TIPS[typical[0]].title if typical else "–"))
    won = pgettext("how many games", "Won")
    header = (_("Player"), _("Games"), won, _("Could be won"), _("With help"), _("Unfinished"))
    return html_table((*header, _("Mistakes"), _("Bad luck"), _("Most needed tip")), rows)
