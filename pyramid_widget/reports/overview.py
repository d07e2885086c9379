"""Many reviews at a glance: wins and accuracy over time, mistakes by tip, and each player of a class."""

from collections import Counter
from collections.abc import Sequence

from ..analysis.tips import SKILLS
from ..coach.grades import Grade
from ..coach.reviewing.verdicts import Verdict
from ..drawing.markup import Html, as_html, html_table, paragraph
from ..language import _, ngettext, percent, pgettext
from .charts import accuracy_chart, wins_chart
from .reviewed_game import ReviewedGame, accuracy_in, typical_mistake
from .subheading import subheading

_Games = Sequence[ReviewedGame]


def overview(games: _Games, players: Sequence[str], *, in_notebook: bool) -> str:
    """Return the overview as HTML. In a notebook, it also says how to open each tip's lesson."""
    if games:
        parts = [_summary(games), wins_chart(games), accuracy_chart(games)]
    else:
        parts = [paragraph(_("There is no game to review yet."))]
    if any(move.grade is not Grade.GOOD for game in games for move in game.graded):
        parts.append(subheading(_("Mistakes, by the tip that would have helped")))
        parts.append(_tips_table(games, in_notebook))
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
    if verdicts[Verdict.BAD_LUCK]:
        sentences.append(_("Lost by bad luck: {count}.", count=verdicts[Verdict.BAD_LUCK]))
    if verdicts[Verdict.TOO_HARD_TO_SEE]:
        count = verdicts[Verdict.TOO_HARD_TO_SEE]
        sentences.append(_("Lost in a way that was too hard to see: {count}.", count=count))
    if verdicts[Verdict.STILL_WINNABLE]:
        sentences.append(_("Can still be won: {count}.", count=verdicts[Verdict.STILL_WINNABLE]))
    return paragraph(" ".join(sentences), ngettext("{count} game.", "{count} games.", len(games)))


def _tips_table(games: _Games, in_notebook: bool) -> str:
    """Return for each tip how many decisions were not good, and how many games were lost by a mistake."""
    poor = Counter(move.tip for game in games for move in game.graded if move.grade is not Grade.GOOD)
    lost = mistakes_by_tip(games)
    tips = sorted({**poor, **lost}, key=lambda tip: (tip is None, -poor[tip]))
    header = [_("Tip"), _("Poor decisions"), _("Games lost"), _("Its lesson")]
    rows: list[list[object]] = []
    for tip in tips:
        title = SKILLS[tip].title if tip else _("No single tip")
        lesson = Html(f"<code>Tutorial(&quot;{tip}&quot;)</code>") if tip else "–"
        rows.append([title, poor[tip], lost.get(tip, 0), lesson])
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
        _("Accuracy"),
        _("Accuracy alone"),
        _("With help"),
        _("Unfinished"),
        _("Lost by a mistake"),
        _("Bad luck"),
        _("Most needed tip"),
    ]
    return html_table(header, [_player_row(player, own) for player, own in games_of.items()])


def _player_row(player: str, games: _Games) -> list[object]:
    verdicts = Counter(game.verdict for game in games)
    typical = typical_mistake(games)
    return [
        player or "–",
        len(games),
        verdicts[Verdict.WON],
        sum(game.winnable is True for game in games),
        _accuracy_cell(games),
        _accuracy_cell([game for game in games if not game.helped]),
        sum(game.helped is True for game in games),
        sum(game.result == "unfinished" for game in games),
        verdicts[Verdict.MISTAKE],
        verdicts[Verdict.BAD_LUCK],
        SKILLS[typical.tip].title if typical else "–",
    ]


def _accuracy_cell(games: _Games) -> Html | str:
    """Return an accuracy with the counts behind it, such as "78% (32/41)"."""
    accuracy = accuracy_in(games)
    if accuracy.share is None:
        return "–"
    text = f"{percent(accuracy.share)} ({accuracy.good}/{accuracy.decisions})"
    return Html(f'<span style="white-space:nowrap">{as_html(text)}</span>')
