"""Lessons for a class, and a pupil's work on them."""

from pyramid_widget import Lesson, Profile, Tutorial

ONE = ("KS / 6H 7S", "6+7")
TWO = ("KS / 5H 8S", "5+8")
THREE = ("KS / 4H 9S", "4+9 K")
#: 4H+9C is legal, and wrong.
TRAP = ("9D / 4S 9C", "4S+9C")


def lesson_of(title, *exercises):
    lesson = Lesson(title)
    for table, moves in exercises:
        lesson.setup(table, waste="4H" if table == TRAP[0] else "").ask("Your move.", moves)
    return lesson


def open_lesson(path, lesson):
    return Tutorial(lesson, profile=Profile(path))


def answer(tutorial, *indexes):
    """Go to each of these steps, and play its answer."""
    for index in indexes:
        tutorial.step = index
        tutorial.game.play_all(tutorial.lesson.steps[index].moves)
    return tutorial
