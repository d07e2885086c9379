"""No text escapes translation: in a made-up language, nothing that a player reads has a plain word."""

import re

import pytest

import pyramid_widget as pw
from pyramid_widget import Game, Lesson, Position, Profile, lessons, puzzle
from pyramid_widget.cli import main
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.language import speaking
from tests.language.made_up import (
    CODE,
    STARTS,
    check_translated,
    escaped,
    installed,
    lost,
    texts_in,
    wander,
    with_a_past,
    won,
)
from tests.widget.front_end import FrontEnd

#: The fields of a snapshot, a kit or an answer that hold words.
WORDS = {"title", "subtitle", "headline", "text", "why", "html", "figures", "label", "detail", "group"}
WORDS |= {"note", "notes", "told", "notice", "pass_label", "say", "error", "words", "pairs"}


@pytest.fixture(scope="module", autouse=True)
def _made_up_language(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("locale")):
        yield


def words_in(value, wanted=False):
    if isinstance(value, dict):
        return [text for key, inner in value.items() for text in words_in(inner, wanted or key in WORDS)]
    if isinstance(value, list):
        return [text for inner in value for text in words_in(inner, wanted)]
    return texts_in(value) if wanted and isinstance(value, str) else []


def test_the_search_for_plain_words_finds_them():
    board = FrontEnd(pw.Pyramid(1))
    assert "Deal 1" in escaped(words_in(board.table))
    assert escaped(texts_in('<style>p {}</style><p title="Tip">Ĥíñţ K♠ draw</p>')) == ["Tip", "Ĥíñţ K♠ draw"]


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
def test_a_board_in_every_mode(start, tmp_path):
    """Python itself speaks English here, so this also finds words that were made outside the board."""
    front = FrontEnd(STARTS[start](tmp_path, CODE))
    texts = [re.sub(r"\{\w+\}", "", text) for text in words_in(front.state["_kit"])]  # the browser fills them
    for _ in wander(front, 60):
        texts += words_in([front.table, front.answer])
    check_translated(texts)


def class_report(folder):
    with_a_past(folder, None).close()
    tutorial = pw.Tutorial("scarce", step=3, profile=Profile(folder / "2.pyramid"))
    tutorial.game.play("3+10")
    assert main(["report", str(folder), "--language", CODE]) == 0
    return (folder / "report.html").read_text("utf-8")


PAGES = {
    "pictures": lambda _: [Game(1), Game(1, "giza"), Game(1, "apophis"), Game(1).deal, lost().outcome],
    "rules": lambda _: [words for rules in PRESETS.values() for words in rules.describe().values()],
    "hints": lambda _: [pw.hint(position) for position in lost().positions[::4]],
    "tables": lambda _: [
        table(position) for table in (pw.assess, pw.tip_table, pw.partner_table) for position in _choices()
    ],
    "solutions": lambda _: [*(pw.solve(Game(deal)) for deal in (1, 13, 21)), pw.solve(Game(3, "hard"))],
    "scores": lambda _: [pw.best_score(Game(1, rows=3))],
    "reviews": lambda _: [pw.review(game) for game in (lost(), won(), Game(21), Game(1))],
    "lessons": lambda _: [*lessons.course(), Lesson.from_game(lost())],
    "puzzles": lambda _: [puzzle(number, difficulty="hard") for number in range(1, 19)],
    "worksheets": lambda _: [pw.worksheet([puzzle(1), "scarce", Game(1), Game(1, "giza")]).to_html()],
    "still boards": lambda _: [
        board._repr_mimebundle_()[0]["text/html"] for board in (pw.Pyramid(1), pw.Tutorial("pairs"))
    ],
    "profile": lambda folder: [(board := with_a_past(folder, None)).record, board.profile.games],
    "report": lambda folder: [class_report(folder), pw.gradebook(folder)],
}


def _choices():
    return [*lost().positions[17:19], Position.setup("Q / 10 2 / . . 3", stock="10 J 3 A", rules="hard")]


@pytest.mark.slow
@pytest.mark.parametrize("kind", PAGES)
def test_what_a_cell_shows_or_a_teacher_prints(kind, tmp_path):
    (folder := tmp_path / "7").mkdir()
    with speaking(CODE):
        pages = [
            shown if isinstance(shown, str) else (getattr(shown, "_repr_html_", None) or shown._repr_svg_)()
            for shown in PAGES[kind](folder)
        ]
    check_translated(text for page in pages for text in texts_in(page))
