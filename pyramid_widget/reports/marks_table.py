"""A gradebook as HTML: each player's totals, and then the players by the lessons."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..drawing.markup import Html, html_table, paragraph
from ..language import _
from ..lessons import built_in, catalogue
from .grades import Grade

#: Of the puzzles that only one player did, so many get a column each. If there are more, they share one.
_MOST_OWN_PUZZLES = 4
#: So many columns fit a page. More go on in another table.
_COLUMNS_A_TABLE = 8


class _Column(NamedTuple):
    title: str
    lessons: list[str]


def marks_table(grades: Sequence[Grade]) -> str:
    """Return the rows of a gradebook as tables."""
    if not grades:
        return paragraph(_("No file has been handed in yet."))
    by_player: dict[str, dict[str, Grade]] = {}
    for grade in grades:
        by_player.setdefault(grade.player, {})[grade.lesson] = grade
    header = (
        _("Player"),
        _("Lessons and puzzles finished"),
        _("Games"),
        _("Games with help"),
        _("Games unfinished"),
    )
    html: str = html_table(header, [_totals_row(list(own.values())) for own in by_player.values()])

    columns = _columns(grades)
    if not columns:
        return html + paragraph(_("Nobody has begun a lesson or a puzzle yet."))
    html += paragraph(
        _("Each cell has the exercises that were right the first time, out of all. ✓ means finished.")
    )
    for start in range(0, len(columns), _COLUMNS_A_TABLE):
        html += _lessons_table(by_player, columns[start : start + _COLUMNS_A_TABLE])
    return html


def _totals_row(grades: list[Grade]) -> tuple[object, ...]:
    first = grades[0]
    name = first.player
    if first.unread_files:
        name = _("{player} (a file could not be read)", player=first.player)
    finished = sum(grade.finished for grade in grades)
    return name, finished, first.games, first.helped_games, first.unfinished_games


def _lessons_table(by_player: dict[str, dict[str, Grade]], columns: list[_Column]) -> str:
    rows = []
    for player, by_lesson in by_player.items():
        row: list[str] = [player]
        for column in columns:
            row.append(_mark_cell([by_lesson[lesson] for lesson in column.lessons]))
        rows.append(row)
    return html_table([_("Player"), *(column.title for column in columns)], rows)


def _columns(grades: Sequence[Grade]) -> list[_Column]:
    begun_by = Counter(grade.lesson for grade in grades if grade.begun)
    lessons = [lesson for lesson in dict.fromkeys(grade.lesson for grade in grades) if begun_by[lesson]]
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


def _mark_cell(grades: list[Grade]) -> Html:
    """Return one player's marks in one column, such as "2/3 ✓"."""
    begun = [grade for grade in grades if grade.begun]
    if not begun:
        return Html("–")
    right = sum(grade.right_first_time for grade in begun)
    exercises = sum(grade.exercises for grade in begun)
    score = f"{right}/{exercises}" if exercises else ""
    if all(grade.finished for grade in begun):
        return _badge(f"{score} ✓".strip(), _("Finished"), "#2f9e6e33")
    return _badge(score or "…", _("Unfinished"), "#e0a52633")


def _badge(text: str, tooltip: str, colour: str) -> Html:
    style = f"white-space:nowrap;padding:.15em .4em;border-radius:4px;background:{colour}"
    return Html(f'<span style="{style}" title="{escape(tooltip)}">{text}</span>')
