"""The rows of a gradebook. Their marks are the course's own, from `lessons.marking`."""

from typing import NamedTuple

from ..lessons import built_in
from ..lessons.marking import Progress
from ..profile.lesson_work import progress_in
from ..profile.played import PlayedGame
from ..profile.rows import Rows
from .handed_in import HandedIn
from .owners import Owner


class GradebookRow(NamedTuple):
    """One player's work on one lesson or puzzle. The last four are about the player, and the same in each."""

    player: str
    lesson: str
    begun: bool
    finished: bool
    exercises: int
    #: An exercise whose answer was shown is answered, but was not right the first time.
    answered: int
    right_first_time: int
    games: int
    helped_games: int
    unfinished_games: int
    unread_files: int


def gradebook_rows(handed_in: HandedIn) -> list[GradebookRow]:
    """Return a row for each player and each lesson that anyone has begun.

    If nobody has begun one, each player still gets a row, whose lesson is "".
    """
    rows_by_player = {owner.name: _merged_rows(owner) for owner in handed_in.owners}
    progress_by_player = {player: progress_in(rows) for player, rows in rows_by_player.items()}
    sizes: dict[str, int] = {}
    for by_lesson in progress_by_player.values():
        for lesson, progress in by_lesson.items():
            sizes[lesson] = max(sizes.get(lesson, 0), len(progress.marks))
    games_by_player: dict[str, list[PlayedGame]] = {}
    for owned in handed_in.games:
        games_by_player.setdefault(owned.player, []).append(owned.played)

    lessons = sorted(sizes, key=_lesson_order) or [""]
    entries = []
    for owner in handed_in.owners:
        games = games_by_player.get(owner.name, [])
        not_begun = GradebookRow(
            player=owner.name,
            lesson="",
            begun=False,
            finished=False,
            exercises=0,
            answered=0,
            right_first_time=0,
            games=len(games),
            helped_games=sum(game.helped is True for game in games),
            unfinished_games=sum(game.result == "unfinished" for game in games),
            unread_files=sum(str(file.path) in handed_in.notes.failures for file in owner.files),
        )
        for lesson in lessons:
            entry = not_begun._replace(lesson=lesson, exercises=sizes.get(lesson, 0))
            if lesson in progress_by_player[owner.name]:
                progress = progress_by_player[owner.name][lesson]
                entry = _with_progress(entry, progress, rows_by_player[owner.name])
            entries.append(entry)
    return entries


def _merged_rows(owner: Owner) -> Rows:
    """Return the rows of all a player's profiles, as if they were merged."""
    merged = Rows(owner.name)
    for file in owner.files:
        if file.rows is not None:
            merged.hold(file.rows.all_rows())
    return merged


def _with_progress(entry: GradebookRow, progress: Progress, rows: Rows) -> GradebookRow:
    # The oldest profiles know only the exercises that were met. For them the class's largest count stands.
    knows_every_exercise = rows.rows("outline", entry.lesson) or (progress.finished and progress.marks)
    return entry._replace(
        begun=True,
        finished=progress.finished,
        exercises=len(progress.marks) if knows_every_exercise else entry.exercises,
        answered=len(progress.answered),
        right_first_time=progress.right_first_time,
    )


def _lesson_order(name: str) -> tuple[int, int, str]:
    """Return a key for sorting: the course in its order, then other lessons by name, then puzzles."""
    course = built_in.names()
    if name in course:
        return 0, course.index(name), name
    puzzle = built_in.PUZZLE_NAME.fullmatch(name)
    if puzzle:
        return 2, int(puzzle["number"]), name
    return 1, 0, name
