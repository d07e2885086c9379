"""A profile that release 0.2 wrote, in format 1, keeps all that was in it."""

import shutil

import pytest

from pyramid_widget import Lesson, Position, Profile, Pyramid, Tutorial, review_all
from tests.helpers import DATA
from tests.released.pinned import SECOND, read_json

TRAP = Position.setup("9D / 4S 9C", waste="4H")


@pytest.fixture(params=["opened", "opened again", "merged"])
def profile(request, tmp_path):
    """A player's profile from release 0.2, by each way in which it reaches this one."""
    path = shutil.copy(SECOND / "ada.pyramid", tmp_path)
    if request.param == "opened again":
        Pyramid(99, profile=Profile(path), place="elsewhere").close()
    if request.param != "merged":
        return Profile(path)
    profile = Profile(tmp_path / "new.pyramid")
    assert (profile.merge(path), profile.merge(path)) == (12, 0)
    return profile


def test_a_released_profile_has_all_its_games(profile):
    found = [
        {
            "title": entry.game.title,
            "rules": entry.game.rules.text,
            "moves": " ".join(entry.game.moves),
            "undone": " ".join(entry.game.undone),
            "result": entry.result,
            "helped": entry.helped,
            "started": round(entry.started.timestamp()),
            "updated": round(entry.updated.timestamp()),
        }
        for entry in profile.games
    ]
    assert found == read_json(SECOND / "ada-games.json")


def test_a_released_profile_keeps_its_record_and_its_mistake(profile):
    medium, hard = profile.record["medium"], profile.record["hard"]
    assert (medium.alone.won, medium.alone.best_moves, medium.alone.best_score) == (2, 51, 1270)
    assert (medium.helped.won, medium.helped.best_moves) == (1, 60)
    assert (hard.alone.played, hard.alone.won) == (1, 0)
    short = profile.record["microsoft", 4].alone
    assert (short.played, short.won, short.streak, short.best_moves) == (1, 1, 1, 8)
    assert TRAP in [step.position for step in review_all(profile).practice().steps]


def test_boards_go_on_with_a_released_profiles_games_and_options(profile):
    board = Pyramid(profile=profile)
    assert (board.game.deal.number, board.moves) == (13, ("draw", "draw"))
    assert (board.four_colour, board.guard, board.show_values) == (True, True, False)
    board.previous_game()
    assert (board.game.deal.number, len(board.moves)) == (12, 3)
    game = Pyramid(5, profile=profile, place="week 1").game
    assert (game.deal.number, game.rules.name, game.undone) == (21, "relaxed", ("draw",))
    game.redo()
    assert len(profile.games) == 12
    assert [len(entry.game.moves) for entry in profile.games if entry.game.deal == game.deal] == [3]


def test_tutorials_go_on_with_a_released_profiles_lessons(profile):
    course = Tutorial(profile=profile)
    assert (course.lesson.name, course.step, course.results) == ("covered", 4, {3: True})
    assert set(course.done) == {"pairs", "puzzle-7-stock-medium", "deux"}
    shown = Tutorial("scarce", profile=profile)
    assert (shown.step, shown.results) == (3, {3: False})
    own = Tutorial(Lesson.load(DATA / "lesson-v2.toml"), profile=profile)
    assert set(own.results.values()) == {True}
