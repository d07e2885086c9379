"""A gradebook as HTML: each player's totals, and then the players by the lessons."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..drawing.markup import Html, html_table, paragraph
from ..language import _
from ..lessons import built_in, catalogue
from .gradebook_rows import GradebookRow

#: Of the puzzles that only one player did, so many get a column each. If there are more, they share one.
_MOST_OWN_PUZZLES = 4
#: So many columns fit a page. More go on in another table.
_COLUMNS_A_TABLE = 8


class _Column(NamedTuple):
    title: str
    lessons: list[str]


def marks_table(entries: Sequence[GradebookRow]) -> str:
    """Return the rows of a gradebook as tables."""
    if not entries:
        return paragraph(_("No file has been handed in yet."))
    by_player: dict[str, dict[str, GradebookRow]] = {}
    for entry in entries:
        by_player.setdefault(entry.player, {})[entry.lesson] = entry
    header = (
        _("Player"),
        _("Lessons and puzzles finished"),
        _("Games"),
        _("Games with help"),
        _("Games unfinished"),
    )
    html: str = html_table(header, [_totals_row(list(own.values())) for own in by_player.values()])

    columns = _columns(entries)
    if not columns:
        return html + paragraph(_("Nobody has begun a lesson or a puzzle yet."))
    html += paragraph(
        _("Each cell has the exercises that were right the first time, out of all. ✓ means finished.")
    )
    for start in range(0, len(columns), _COLUMNS_A_TABLE):
        html += _lessons_table(by_player, columns[start : start + _COLUMNS_A_TABLE])
    return html


def _totals_row(entries: list[GradebookRow]) -> tuple[object, ...]:
    first = entries[0]
    name = first.player
    if first.unread_files:
        name = _("{player} (a file could not be read)", player=first.player)
    finished = sum(entry.finished for entry in entries)
    return name, finished, first.games, first.helped_games, first.unfinished_games


def _lessons_table(by_player: dict[str, dict[str, GradebookRow]], columns: list[_Column]) -> str:
    rows = []
    for player, by_lesson in by_player.items():
        row: list[str] = [player]
        for column in columns:
            row.append(_mark_cell([by_lesson[lesson] for lesson in column.lessons]))
        rows.append(row)
    return html_table([_("Player"), *(column.title for column in columns)], rows)


def _columns(entries: Sequence[GradebookRow]) -> list[_Column]:
    begun_by = Counter(entry.lesson for entry in entries if entry.begun)
    lessons = [lesson for lesson in dict.fromkeys(entry.lesson for entry in entries) if begun_by[lesson]]
    own_puzzles = [name for name in lessons if built_in.PUZZLE_NAME.fullmatch(name) and begun_by[name] == 1]
    in_one_column = own_puzzles if len(own_puzzles) > _MOST_OWN_PUZZLES else []

    titles = {lesson: _title_of(lesson) for lesson in lessons if lesson not in in_one_column}
    uses = Counter(titles.values())
    columns = [_Column(title if uses[title] == 1 else lesson, [lesson]) for lesson, title in titles.items()]
    if in_one_column:
        columns.append(_Column(_("Other puzzles"), in_one_column))
    return columns


def _title_of(lesson: str) -> str:
    """Return a lesson's title. A profile does not hold that of a teacher's own, so its name stands for it."""
    puzzle = built_in.PUZZLE_NAME.fullmatch(lesson)
    if puzzle:
        return _("Puzzle {number}", number=puzzle["number"])
    if lesson in built_in.names():
        return catalogue.get(lesson).title
    return lesson


def _mark_cell(entries: list[GradebookRow]) -> Html:
    """Return one player's marks in one column, such as "2/3 ✓"."""
    begun = [entry for entry in entries if entry.begun]
    if not begun:
        return Html("–")
    right = sum(entry.right_first_time for entry in begun)
    exercises = sum(entry.exercises for entry in begun)
    score = f"{right}/{exercises}" if exercises else ""
    if all(entry.finished for entry in begun):
        return _badge(f"{score} ✓".strip(), _("Finished"), "#2f9e6e33")
    return _badge(score or "…", _("Unfinished"), "#e0a52633")


def _badge(text: str, tooltip: str, colour: str) -> Html:
    style = f"white-space:nowrap;padding:.15em .4em;border-radius:4px;background:{colour}"
    return Html(f'<span style="{style}" title="{escape(tooltip)}">{text}</span>')
