"""A class's folder, as a gradebook, as a review and as one page."""

import base64
import csv
import io
import os
import re
import shutil

import pytest

from pyramid_widget import Game, Profile, gradebook, lessons, puzzle, review_all
from pyramid_widget.cli import main
from pyramid_widget.lessons.progress import Progress
from tests.helpers import DATA
from tests.lessons.test_learner import LESSON, answer, turn_to, view
from tests.profile.playing import WIN, Table

PUZZLE = puzzle(1, difficulty="easy")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class" / "bo").mkdir(parents=True)
    learner = view(folder.parent / "Chloé.pyramid")
    answer(learner, 1, 3)
    learner.player.go(2)
    learner.player.reveal()
    turn_to(learner, LESSON, afresh=True)
    answer(learner, 2)
    answer(view(folder.parent / "Chloé.pyramid", PUZZLE), 0, 1)
    answer(view(folder / "monday.pyramid"), 1)
    answer(view(folder / "tuesday.pyramid"), 2)
    table = Table(Profile(folder / "tuesday.pyramid"), 3).play(WIN[:1])
    table.new(3).play(WIN[:2])
    Profile(folder.parent / "=idle.pyramid")
    (folder.parent / "<cy>.pyramid").write_text("homework")
    return folder.parent


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def cells(html, player):
    row = "".join(re.findall(f"<tr><td[^>]*>{player}</td>(.*?)</tr>", html))
    return [re.sub("<.*?>", "", cell) for cell in re.findall("<td.*?>(.*?)</td>", row)]


def test_there_is_a_row_for_each_player_and_lesson_and_only_first_answers_are_marked(folder):
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    book = gradebook(folder)
    columns = "finished", "exercises", "answered", "right_first_time", "unread_files"
    found = {
        (row["player"], row["lesson"]): " ".join(map(row.get, columns)) for row in rows_of(book.to_csv())
    }
    assert found == {
        ("<cy>", LESSON.name): "False 3 0 0 1",
        ("<cy>", PUZZLE.name): "False 2 0 0 1",
        ("'=idle", LESSON.name): "False 3 0 0 0",
        ("'=idle", PUZZLE.name): "False 2 0 0 0",
        ("bo", LESSON.name): "False 3 2 2 0",
        ("bo", PUZZLE.name): "False 2 0 0 0",
        ("Chloé", LESSON.name): "True 3 3 2 0",
        ("Chloé", PUZZLE.name): "True 2 2 2 0",
    }
    assert book.to_pandas().groupby("player").finished.sum()["Chloé"] == 2
    assert (repr(book), list(book.failures)) == ("<Gradebook: 4 players, 2 lessons>", ["<cy>.pyramid"])
    assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before


def test_both_reports_list_everyone_with_their_help_and_unfinished_games(folder):
    book, reviews = gradebook(folder)._repr_html_(), review_all(folder)
    assert cells(book, "Chloé") == ["2", "0", "0", "0", "2/3 ✓", "2/2 ✓"]
    assert cells(book, "bo") == ["0", "2", "1", "2", "2/3", "–"]
    assert "&lt;cy&gt; (a file could not be read)" in book
    assert cells(reviews._repr_html_(), "bo")[:5] == ["2", "0", "2", "1", "2"]
    assert [(row["winnable"], row["result"]) for row in rows_of(reviews.to_csv())] == [
        ("True", "unfinished")
    ] * 2
    for html in (book, reviews._repr_html_()):
        assert all(cells(html, player) for player in ("Chloé", "=idle", "&lt;cy&gt;"))
        assert "The folder bo was taken as one player, with 2 files." in html


def test_our_own_files_and_a_systems_are_not_players(folder):
    gradebook(folder).to_csv(folder / "marks.csv")
    review_all(folder).to_csv(folder / "games.csv")
    (folder / "from Excel.csv").write_text(
        (folder / "marks.csv").read_text("utf-8").replace(",", ";"), "utf-8"
    )
    (folder / "Thumbs.db").write_text("x")
    assert main(["report", str(folder)]) == 0
    assert gradebook(folder).players == review_all(folder).players == ["<cy>", "=idle", "bo", "Chloé"]


def test_players_with_no_lesson_are_still_listed(tmp_path):
    Game(3).save(tmp_path / os.fsdecode(b"Zo\xeb.json"))
    assert [
        (row["player"], row["lesson"], row["games"]) for row in rows_of(gradebook(tmp_path).to_csv())
    ] == [("Zo\ufffd", "", "1")]


def test_work_in_format_1_or_with_a_damaged_place_is_marked(tmp_path):
    shutil.copy(DATA / "profile-v1.pyramid", tmp_path)
    Profile(tmp_path / "ada").keep_progress("covered", Progress(False, frozenset("a"), '{"results": 7}'))
    grades = {(row.player, row.lesson): row[3:6] for row in gradebook(tmp_path).rows if row.begun}
    size = sum(step.kind == "ask" for step in lessons.get("covered").steps)
    assert grades == {("profile-v1", "pairs"): (True, 1, 1), ("ada", "covered"): (False, size, 1)}


def test_many_puzzles_that_only_one_player_did_share_a_column(tmp_path):
    for number in range(1, 7):
        answer(view(tmp_path / "ada", puzzle(number, difficulty="easy")), 0, 1)
    book = gradebook(tmp_path)
    assert (cells(book._repr_html_(), "ada")[4:], len(book.rows)) == (["12/12 ✓"], 6)


def test_the_command_writes_one_page_with_both_reports_and_their_rows(folder, capsys):
    for _ in range(2):
        assert main(["report", str(folder)]) == 0
        said = capsys.readouterr().out
        assert all(
            words in said for words in ("report.html: 4 players, 2 games", "<cy>.pyramid", "folder bo")
        )
    page = (folder / "report.html").read_text("utf-8")
    assert (page.count(">Chloé</td>"), "<cy>" in page, "<script" in page) == (3, False, False)
    files = [base64.b64decode(data) for data in re.findall('base64,(.*?)"', page)]
    assert files == [report(folder).to_csv().encode("utf-8-sig") for report in (gradebook, review_all)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "no folder nowhere"),
        ([".", "-o", "ada.pyramid"], "ends in .html"),
        ([".", "-o", "mine.html"], "not a report"),
        ([".", "--language", "xx"], "xx"),
    ],
)
def test_the_command_refuses_what_it_cannot_do_and_changes_nothing(
    tmp_path, monkeypatch, capsys, arguments, words
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.html").write_text("mine")
    assert (main(["report", *arguments]), words in capsys.readouterr().err) == (2, True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"mine.html": "mine"}
