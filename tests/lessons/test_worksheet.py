import itertools
from html import escape

import pytest

from pyramid_widget import Game, Lesson, Position, PyramidError, hint, puzzle
from pyramid_widget.lessons.worksheet import worksheet
from tests.helpers import reshuffled


def halves(sheet):
    questions, _, answers = sheet.to_html().partition('<section class="pw-paper-answers">')
    return questions, answers


def test_a_puzzles_answer_is_only_among_the_answers():
    puzzles = [puzzle(1, difficulty="easy"), puzzle(2, difficulty="easy")]
    questions, answers = halves(worksheet(puzzles))
    assert questions.count("<svg") == 2
    for number, one in enumerate(puzzles, 1):
        assert f"{number}. {one.title}" in questions
        for line in map(escape, one.explanation.splitlines()):
            assert line in answers
            assert line not in questions
    assert halves(worksheet(puzzles, answers=False))[1] == ""


def test_a_position_shows_nothing_unseen():
    game = Game(deal=1)
    assert worksheet(game).to_html() == worksheet(reshuffled(game.position)).to_html()
    assert escape(hint(game).reason) in halves(worksheet(game))[1]


def test_a_lessons_exercises_are_numbered_and_its_text_stays_text(tmp_path):
    lesson = Lesson("<b>Été").setup("K / 6 7").say("**Look** <script>", marks="6").show("See.", "6+7")
    sheet = worksheet(lesson.ask("Finish.", "K", right="<i>Yes"))
    questions, answers = halves(sheet)
    assert repr(sheet) == "<Worksheet: '<b>Été', 1 question>"
    assert "<strong>Look</strong> &lt;script&gt;" in questions
    assert "<h3>1. &lt;b&gt;Été, step 3</h3>" in answers
    assert "&lt;i&gt;Yes" in answers
    assert "<b>Été" not in questions + answers
    sheet.save(tmp_path / "sheet.html")
    assert (tmp_path / "sheet.html").read_text(encoding="utf-8") == sheet.to_html()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: worksheet([]), "1 to 200"),
        (lambda: worksheet(itertools.repeat(Game(1))), "1 to 200"),
        (lambda: worksheet([1, 2]), "1 cannot be printed"),
        (lambda: worksheet("scarse"), "scarce"),
        (lambda: worksheet(Lesson("Empty")), "no steps"),
        (lambda: worksheet(Position.setup("2")), "lost has no move"),
        (lambda: worksheet(Game(1), 5), "title"),
        (lambda: worksheet(Game(1)).save("week.PDF"), "print that to PDF"),
    ],
)
def test_bad_input_names_the_way_out(mistake, words):
    with pytest.raises(PyramidError, match=words):
        mistake()
