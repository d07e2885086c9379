"""The panels around the lessons: a course's menu, and the end of a lesson that is in no course."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import counted
from .panel import Button, Panel

if TYPE_CHECKING:
    from ..lessons import Lesson, Player


def menu_panel(
    title: str, course: Mapping[str, "Lesson"], done: Collection[str], choose: Callable[[str], None]
) -> Panel:
    from ..lessons.catalogue import names, part_of  # loaded with the lessons

    in_parts = list(course)[: len(names())] == names()
    todo = [name for name in course if name not in done]
    count = len(course) - len(todo)
    return Panel(
        title,
        f"{count} of {counted(len(course), 'lesson')} done."
        + " That is the whole course: well played!" * (not todo),
        progress=(count, len(course)),
        closable=False,
        menu=[
            Button(
                f"open {name}",
                lesson.title,
                partial(choose, name),
                name in todo[:1],
                done=name not in todo,
                once=True,
                group=part_of(name) if in_parts else "",
            )
            for name, lesson in course.items()
        ],
    )


def summary_panel(player: "Player", back: Callable[[], object], again: Callable[[], object]) -> Panel:
    """How the exercises went. One is solved if it was right at the first try."""
    results, skipped = list(player.results.values()), set(player.unanswered) - set(player.results)
    counts = {"solved": sum(results), "missed at first": results.count(False), "not tried": len(skipped)}
    tally = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    return Panel(
        "Well done" if player.finished else "Left for now",
        f"Exercises: {tally}." if tally else "That is the whole lesson.",
        tone="good" if player.finished else "plain",
        closable=False,
        footer=[Button("back", "Back", back, once=True), Button("again", "Start again", again, once=True)],
    )
