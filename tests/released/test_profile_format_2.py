"""A profile that the third release wrote keeps each kind of game and of lesson work."""

import csv
import shutil

import pytest

from pyramid_widget import Lesson, Position, Profile, Pyramid, Tutorial, gradebook, puzzle, review_all
from tests.released.pinned import THIRD, assert_same_game, read_json

GAMES = read_json(THIRD / "ben-games.json")


@pytest.fixture(params=["opened", "changed and opened again", "merged"])
def profile(request, tmp_path):
    """The profile, by each way in which it reaches this release."""
    path = shutil.copy(THIRD / "ben.pyramid", tmp_path)
    if request.param == "merged":
        profile = Profile(tmp_path / "new.pyramid")
        assert (profile.merge(path), profile.merge(path)) == (len(GAMES), 0)
        return profile
    if request.param == "changed and opened again":
        board = Pyramid(99, profile=Profile(path), place="elsewhere")
        board.one_tap = True
        board.close()
    return Profile(path)


def test_it_has_every_game(profile):
    for played, noted in zip(profile.games, GAMES.values(), strict=True):
        assert_same_game(played.game, noted["game"])
        assert (played.helped, played.level) == (noted["helped"], noted["level"])
        assert round(played.started.timestamp()) == noted["started"]


def test_its_games_keep_their_results(profile):
    for played, (kind, noted) in zip(profile.games, GAMES.items(), strict=True):
        if kind in ("given up", "PySolFC under Giza"):  # both were left, and later games were finished
            assert played.result in ("unfinished", "given up")
        else:
            assert played.result == noted["result"], kind


def test_it_keeps_its_record(profile):
    def figures(tally):
        return tally.played, tally.won, tally.streak, tally.best_moves, tally.best_score

    record = profile.record
    assert figures(record["medium"].alone) == (4, 2, 1, 51, 1265)
    assert figures(record["medium"].helped) == (2, 2, 2, 66, 1270)
    assert figures(record["hard"].alone) == (2, 0, 0, None, 25)
    assert figures(record["microsoft", 4].alone) == (1, 1, 1, 8, 1040)
    assert figures(record["medium, challenges"].alone) == (1, 1, 1, 61, 770)
    assert figures(record["hard, challenges"].alone) == (1, 0, 0, None, 15)
    assert figures(record["giza"].alone) == (1, 0, 0, None, 10)
    assert figures(record["tut"].alone) == (1, 1, 1, 105, 1280)
    assert figures(record["apophis"].alone) == (1, 0, 0, None, 50)
    assert figures(record.by_level("medium")[2].alone) == (1, 1, 1, 67, 1265)


@pytest.mark.parametrize(
    ("place", "kind"),
    [
        ("", "unfinished"),
        ("week 1", "at a place, with an undo"),
        ("kings", "challenge in progress"),
        ("kitchen", "followed"),
    ],
)
def test_each_board_goes_on_with_its_game_and_the_options(profile, place, kind):
    board = Pyramid(profile=profile, place=place)
    assert_same_game(board.game, GAMES[kind]["game"])
    assert (board.challenge and board.challenge.text) == GAMES[kind]["challenge"]
    assert (board.four_colour, board.guard, board.show_score, board.show_values) == (True, True, False, False)


def test_previous_game_goes_back_through_its_games(profile):
    board = Pyramid(profile=profile)
    board.previous_game()
    assert_same_game(board.game, GAMES["declared lost"]["game"])


def test_the_course_goes_on_where_it_was_left(profile):
    course = Tutorial(profile=profile)
    assert (course.lesson.name, course.step, course.results) == ("covered", 4, {3: True})
    assert {"pairs", "scarce"} <= set(course.done)
    assert "covered" not in course.done


def test_right_wrong_and_shown_answers_keep_their_marks(profile):
    assert Tutorial("pairs", profile=profile).results == {3: True, 4: True, 6: True}
    assert Tutorial("scarce", profile=profile).results == {3: False, 4: False}
    assert Tutorial(puzzle(7), profile=profile).results == {0: True, 1: True}
    assert Tutorial(puzzle(12, difficulty="easy"), profile=profile).results == {0: False}


def test_a_teachers_lessons_keep_their_work(profile):
    week = Tutorial(Lesson.load(THIRD / "week-1.toml"), profile=profile)
    assert (week.step, week.state, week.game.moves) == (2, "wrong", ("5H+8C",))
    assert week.results == {1: True, 2: False}
    named_like_a_built_in = Tutorial(Lesson.load(THIRD / "kings.toml"), profile=profile)
    assert named_like_a_built_in.results == {0: True}


def test_the_mistake_that_was_missed_in_practice_comes_first(profile):
    practice = review_all(profile).practice()
    assert practice.steps[0].position == Position.setup("9D / 4S 9C", waste="4H")


def test_the_gradebook_gives_its_marks(tmp_path):
    folder = tmp_path / "handed-in"
    folder.mkdir()
    shutil.copy(THIRD / "ben.pyramid", folder)
    gradebook(folder).to_csv(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    columns = ("finished", "exercises", "answered", "right_first_time")
    marks = {row["lesson"]: " ".join(row[column] for column in columns) for row in rows}
    assert marks.pop("pairs") == "True 3 3 3"
    assert marks.pop("covered") == "False 2 1 1"
    assert marks.pop("scarce") == "True 2 2 0"
    assert marks.pop("week-1") == "False 3 1 1"
    assert marks.pop("puzzle-7-stock-medium") == "True 2 2 2"
    assert marks.pop("puzzle-12-bottom-row-easy") == "False 2 0 0"
    assert list(marks.values()) == ["True 1 1 1"]  # the teacher's own "Kings"
    assert {(row["player"], row["games"], row["helped_games"]) for row in rows} == {("ben", "19", "4")}
    assert (folder / "ben.pyramid").read_bytes() == (THIRD / "ben.pyramid").read_bytes()
