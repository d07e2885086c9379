"""A class's folder, as a gradebook, as a review and as one page."""

import base64
import csv
import io
import os
import re
import shutil
import subprocess
import sys

import pytest

from pyramid_widget import Game, Profile, PyramidError, gradebook, lessons, puzzle, reports, review_all
from pyramid_widget.cli import main
from pyramid_widget.language import speaking
from pyramid_widget.profile.old_lesson_work import keep_browser_progress
from tests.helpers import DATA, ROOT
from tests.profile.playing import WIN, Table
from tests.reports.pupils import ONE, THREE, TWO, answer, lesson_of, open_lesson

LESSON = lesson_of("Three exercises", ONE, TWO, THREE)
PUZZLE = puzzle(1, difficulty="easy")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class" / "bo").mkdir(parents=True)
    chloe = folder.parent / "Chloé.pyramid"
    tutorial = answer(open_lesson(chloe, LESSON), 0, 2)
    tutorial.step = 1
    tutorial.reveal()
    tutorial.retry()
    answer(tutorial, 1)
    answer(open_lesson(chloe, PUZZLE), 0, 1)
    answer(open_lesson(folder / "profile.pyramid", LESSON), 0)
    answer(open_lesson(folder / "profile-1.pyramid", LESSON), 1)
    table = Table(Profile(folder / "profile-1.pyramid"), 3).play(WIN[:1])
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
    assert repr(book) == "<Gradebook: 4 players, 2 lessons; 1 note in .notes; not read: <cy>.pyramid>"
    assert list(book.failures) == ["<cy>.pyramid"]
    assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before


def test_both_reports_list_everyone_with_their_help_and_unfinished_games(folder):
    book, reviews = gradebook(folder)._repr_html_(), review_all(folder)
    assert cells(book, "Chloé") == ["2", "0", "0", "0", "2/3 ✓", "2/2 ✓"]
    assert cells(book, "bo") == ["0", "2", "1", "2", "2/3", "–"]
    assert "&lt;cy&gt; (a file could not be read)" in book
    assert cells(reviews._repr_html_(), "bo")[:7] == ["2", "0", "2", "–", "–", "1", "2"]
    assert [(row["winnable"], row["result"]) for row in rows_of(reviews.to_csv())] == [
        ("True", "unfinished")
    ] * 2
    for html in (book, reviews._repr_html_()):
        assert all(cells(html, player) for player in ("Chloé", "=idle", "&lt;cy&gt;"))
        assert "taken as one player, bo: bo/profile-1.pyramid and bo/profile.pyramid." in html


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
    asks = [step for step in lessons.get("covered").steps if step.kind == "ask"]
    shutil.copy(DATA / "profile-v1.pyramid", tmp_path)
    keep_browser_progress(
        Profile(tmp_path / "ada").store, "covered", [False, [asks[0].key], '{"results": 7}']
    )
    grades = {(row.player, row.lesson): row[3:6] for row in gradebook(tmp_path).rows if row.begun}
    assert grades == {("profile-v1", "pairs"): (True, 1, 1), ("ada", "covered"): (False, len(asks), 1)}


def test_many_puzzles_that_only_one_player_did_share_a_column(tmp_path):
    for number in range(1, 7):
        answer(open_lesson(tmp_path / "ada", puzzle(number, difficulty="easy")), 0, 1)
    book = gradebook(tmp_path)
    assert (cells(book._repr_html_(), "ada")[4:], len(book.rows)) == (["12/12 ✓"], 6)


def test_the_command_writes_one_page_with_both_reports_and_their_rows(folder, capsys):
    for _ in range(2):
        assert main(["report", str(folder)]) == 0
        said = capsys.readouterr().out
        assert all(
            words in said for words in ("report.html: 4 players, 2 games", "<cy>.pyramid", "one player, bo")
        )
    page = (folder / "report.html").read_text("utf-8")
    assert (page.count(">Chloé</td>"), "<cy>" in page, "<script" in page) == (3, False, False)
    files = [base64.b64decode(data) for data in re.findall('base64,(.*?)"', page)]
    assert files == [report(folder).to_csv().encode("utf-8-sig") for report in (gradebook, review_all)]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";"), ("es", ";")])
def test_the_pages_csv_has_the_separator_that_excel_expects_in_its_language(folder, language, separator):
    Profile(folder / "=idle.pyramid").player = "Amsel; Ada, Şule"
    assert main(["report", str(folder), "--language", language]) == 0
    page = (folder / "report.html").read_text("utf-8")
    marks, games = (base64.b64decode(data).decode() for data in re.findall('base64,(.*?)"', page))
    for text, columns in ((marks, 11), (games, 17)):
        assert text.startswith(f"\ufeffplayer{separator}")
        assert {len(row) for row in csv.reader(io.StringIO(text), delimiter=separator)} == {columns}
    assert "Amsel; Ada, Şule" in [row[0] for row in csv.reader(io.StringIO(marks), delimiter=separator)]


def test_the_separator_can_be_chosen():
    with speaking("de"):
        assert gradebook([]).to_csv().startswith("player;lesson;")
        assert review_all([]).to_csv(separator=",").startswith("player,when,")
    with pytest.raises(PyramidError, match="separator"):
        gradebook([]).to_csv(separator="::")


@pytest.mark.slow
def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_command(tmp_path):
    (tmp_path / "Şule.pyramid").write_text("homework")
    command = [sys.executable, "-m", "pyramid_widget", "report", tmp_path]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"ule.pyramid" in done.stdout
    assert "Şule" in (tmp_path / "report.html").read_text("utf-8")


def test_the_two_reports_are_named_in_their_package():
    assert (type(gradebook([])), type(review_all([]))) == (reports.Gradebook, reports.Reviews)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "no folder or zip nowhere"),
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
