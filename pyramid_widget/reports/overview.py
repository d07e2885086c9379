"""Many reviews at a glance: wins over time, mistakes by tip, and each player of a class."""

from collections import Counter
from collections.abc import Sequence

from ..analysis.tips import SKILLS
from ..coach.reviews import Verdict
from ..drawing.markup import Html, html_table, paragraph
from ..language import _, ngettext, pgettext
from .reviewed_game import ReviewedGame, typical_mistake
from .subheading import subheading
from .wins_chart import wins_chart

_Games = Sequence[ReviewedGame]


def overview(games: _Games, players: Sequence[str], *, in_notebook: bool) -> str:
    """Return the overview as HTML. In a notebook, it also says how to open each tip's lesson."""
    if games:
        parts = [_summary(games), wins_chart(games)]
    else:
        parts = [paragraph(_("There is no game to review yet."))]
    mistakes = mistakes_by_tip(games)
    if mistakes:
        parts.append(subheading(_("Mistakes, by the tip that would have helped")))
        parts.append(_tips_table(mistakes, in_notebook))
    if any(players):
        parts.append(subheading(_("By player")))
        parts.append(_players_table(games, players))
    return "".join(parts)


def mistakes_by_tip(games: _Games) -> dict[str | None, int]:
    """Return how many games were lost by a mistake, for each tip, commonest first."""
    tips = Counter(game.tip for game in games if game.verdict is Verdict.MISTAKE)
    return dict(tips.most_common())


def _summary(games: _Games) -> str:
    verdicts = Counter(game.verdict for game in games)
    winnable = sum(game.winnable is True for game in games)
    won_with_help = sum(game.verdict is Verdict.WON and game.helped is True for game in games)
    sentences = [
        _("Won {won} of the {winnable} that could be won.", won=verdicts[Verdict.WON], winnable=winnable)
    ]
    if won_with_help:
        sentences.append(_("Won with help: {count}.", count=won_with_help))
    sentences.append(_("Lost by a mistake: {count}.", count=verdicts[Verdict.MISTAKE]))
    sentences.append(_("Lost by bad luck: {count}.", count=verdicts[Verdict.BAD_LUCK]))
    if verdicts[Verdict.STILL_WINNABLE]:
        sentences.append(_("Can still be won: {count}.", count=verdicts[Verdict.STILL_WINNABLE]))
    return paragraph(" ".join(sentences), ngettext("{count} game.", "{count} games.", len(games)))


def _tips_table(mistakes: dict[str | None, int], in_notebook: bool) -> str:
    header = [_("Tip"), _("Games lost"), _("Its lesson")]
    rows: list[list[object]] = []
    for tip, count in mistakes.items():
        if tip:
            rows.append([SKILLS[tip].title, count, Html(f"<code>Tutorial(&quot;{tip}&quot;)</code>")])
    if None in mistakes:
        rows.append([_("No single tip"), mistakes[None], "–"])
    if in_notebook:
        return html_table(header, rows)
    return html_table(header[:-1], [row[:-1] for row in rows])


def _players_table(games: _Games, players: Sequence[str]) -> str:
    games_of: dict[str, list[ReviewedGame]] = {player: [] for player in players}
    for game in games:
        games_of[game.player].append(game)
    header = [
        _("Player"),
        _("Games"),
        pgettext("how many games", "Won"),
        _("Could be won"),
        _("With help"),
        _("Unfinished"),
        _("Mistakes"),
        _("Bad luck"),
        _("Most needed tip"),
    ]
    return html_table(header, [_player_row(player, own) for player, own in games_of.items()])


def _player_row(player: str, games: _Games) -> list[object]:
    verdicts = Counter(game.verdict for game in games)
    most_needed = "–"
    typical = typical_mistake(games)
    if typical:
        tip, _count = typical
        most_needed = SKILLS[tip].title
    return [
        player or "–",
        len(games),
        verdicts[Verdict.WON],
        sum(game.winnable is True for game in games),
        sum(game.helped is True for game in games),
        sum(game.result == "unfinished" for game in games),
        verdicts[Verdict.MISTAKE],
        verdicts[Verdict.BAD_LUCK],
        most_needed,
    ]
