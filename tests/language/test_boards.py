"""Boards in other languages, side by side in one kernel."""

from itertools import cycle

import pytest

from pyramid_widget import (
    Challenge,
    Deal,
    Game,
    Profile,
    Pyramid,
    PyramidError,
    Tutorial,
    hint,
    lessons,
    puzzle,
    set_language,
)
from pyramid_widget.cli import main
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at
from pyramid_widget.language import FOLDER, current_language, speaking
from tests.language.made_up import languages_put_back
from tests.widget.front_end import FrontEnd


@pytest.fixture(autouse=True)
def _english_again():
    yield
    set_language("en")


def test_two_boards_on_one_game_differ_whoever_moves():
    game = Game(1)
    fronts = [FrontEnd(Pyramid(game, language=code)) for code in ("es", "de", None)]
    fronts[0].play("KS")
    assert [front.table["told"] for front in fronts] == ["Has retirado K♠.", "K♠ entfernt.", "Removed K♠."]
    game.undo()
    assert fronts[1].table["told"] == "K♠ zurückgenommen."
    assert [front.state["_kit"]["words"]["stock"] for front in fronts] == ["Mazo", "Talon", "Stock"]
    assert fronts[0].attempt("remove", cards=["KD"]) == "K♦ sigue en el mazo."
    assert current_language() == "en"


def test_set_language_is_for_all_that_follows():
    before, lesson = Pyramid(1), lessons.get("pairs")
    set_language("ES")
    assert (before.language, Pyramid(1).language, Tutorial(language="en").language) == ("en", "es", "en")
    assert (lesson.title, puzzle(7).title) == ("Valores y parejas", "Acertijo 7 (medio)")
    assert hint(Game(1)).move == "KS"


def test_a_lesson_made_in_english_is_read_in_the_tutorials_language():
    tutorial = Tutorial(puzzle(7), language="de")
    assert "Nur ein Zug führt zum Sieg" in FrontEnd(tutorial).panel["html"]
    tutorial.game.play(tutorial.lesson.answer)
    assert tutorial.feedback.startswith("Richtig.")
    assert "Rätsel 7 (mittel)" in tutorial._repr_mimebundle_()[0]["text/html"]
    assert FrontEnd(Pyramid(puzzle(7), language="de")).table["heading"]["title"] == "Rätsel 7 (mittel)"


def test_the_player_can_choose_in_options_and_the_profile_is_untouched(tmp_path):
    profile = Profile(tmp_path / "ada.pyramid")
    front = FrontEnd(board := Pyramid(1, profile=profile))
    front.act("options")
    front.press("Deutsch")
    assert board.language == front.state["_kit"]["language"] == "de"
    assert (front.table["sheet"]["title"], dict(profile.options)) == ("Optionen", {})


@pytest.mark.parametrize("name", lessons.names())
def test_work_on_a_lesson_goes_on_in_another_language(name, tmp_path):
    profile = Profile(tmp_path / "ada.pyramid")
    steps = lessons.get(name).steps
    for index, code in zip(range(len(steps)), cycle(["es", "de", "en"])):
        set_language(code)
        tutorial = Tutorial(name, profile=profile)
        assert tutorial.step == index
        tutorial.game.replay(steps[index].moves)
        if index < len(steps) - 1:
            tutorial.next()
        tutorial.close()
    progress = profile.progress[name]
    assert progress.finished
    assert progress.right_first_time == sum(step.kind == "ask" for step in steps)


def test_a_teachers_file_serves_a_board_a_tutorial_and_a_report(tmp_path):
    own = tmp_path / "nl.po"
    own.write_text((FOLDER / "de.po").read_text("utf-8").replace("Talon", "Stok"), "utf-8")
    with languages_put_back():
        board = Pyramid(1, language=own, profile=Profile(tmp_path / "ada.pyramid"))
        assert (board.language, FrontEnd(board).state["_kit"]["words"]["stock"]) == ("nl", "Stok")
        assert Tutorial(language=str(own)).language == "nl"
    with languages_put_back():
        assert main(["report", str(tmp_path), "--language", str(own)]) == 0
    assert '<html lang="nl">' in (tmp_path / "report.html").read_text("utf-8")


def test_a_visitor_is_told_of_a_broken_link_in_their_language():
    set_language("es")
    assert Address("deel=7").note().endswith("se ha ignorado. ¿Querías decir deal=?")
    for address, words in (("#data=eJw", "está cortado"), ("lesson=nada", "no tiene ninguna lección 'nada'")):
        with pytest.raises(PyramidError, match=words):
            controller_at(Address(address))


@pytest.mark.parametrize("code", ["fr", "Spanish", "", "../es", 7])
def test_an_unknown_language_is_refused_with_those_that_exist(code):
    for use in (set_language, lambda code: Pyramid(1, language=code), lambda code: Tutorial(language=code)):
        with pytest.raises(PyramidError, match=r'"en" \(English\), "de" \(Deutsch\) or "es"'):
            use(code)
    assert current_language() == "en"


def test_an_english_sentence_has_an_english_rank():
    with speaking("de"):
        assert str(Challenge.of("4-A")) == "remove four Aces"
        with pytest.raises(PyramidError, match=r"5 Aces.*rank King"):
            Deal.parse("A23456789TJQK" * 3 + "A23456789TJQA")
