import itertools
import re
from html import escape

import pytest

from pyramid_widget import Game, Lesson, Position, Pyramid, PyramidError, hint, puzzle
from pyramid_widget.lessons.worksheet import worksheet
from tests.helpers import reshuffled


def halves(sheet):
    questions, _, answers = sheet.to_html().partition('<section class="pw-paper-answers">')
    return questions, answers


def pictures(sheet):
    return re.findall("(?s)<svg.*?</svg>", sheet.to_html())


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


def test_a_board_keeps_its_marks_arrows_and_caption():
    board = Pyramid(Game(Position.setup("K / 6H 7S / . KD .", waste="7D")))
    board.marks, board.arrows, board.caption = {"6H KD": "red"}, [("7D", "6H")], "Mind the **6** <b>"
    board.game.play("KD")
    lesson = Lesson("Same").setup(board.game).say("Look", marks={"6H": "red"}, arrows=[("7D", "6H")])
    assert pictures(worksheet(board)) == pictures(worksheet(lesson)) != pictures(worksheet(board.game))
    assert "Mind the <strong>6</strong> &lt;b&gt;" in worksheet(board).to_html()


def test_values_are_printed_on_request_or_as_the_board_shows_them():
    game = Game(Position.setup("QS / 6H 7S", waste="JD 2C"))
    board = Pyramid(game, show_values=True)
    for sheet in (worksheet(game, show_values=True), worksheet(board)):
        assert re.findall(r">(1[12])<", sheet.to_html()) == ["12", "11"]
    assert pictures(worksheet(board, show_values=False)) == pictures(worksheet(game))
    assert ">12<" not in worksheet(game).to_html()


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
