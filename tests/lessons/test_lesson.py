"""Writing a lesson: its steps, its checks, its text and its still page."""

import copy
import pickle
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import (
    Game,
    IllegalMoveError,
    Lesson,
    Position,
    PyramidError,
    Rules,
    Tutorial,
    review,
    solve,
)
from pyramid_widget.lessons import LessonWarning
from pyramid_widget.lessons.prose import markdown_html
from tests.helpers import games


def started():
    return Lesson("Sixes").setup("K / 6 7", stock="2 9").say("Hello")


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.append((tag, dict(attrs)))
    parser.feed(html)
    return found


def test_each_step_starts_where_the_last_ended():
    lesson = started().show("Watch", "6 + 7, draw").ask("Finish", "K")
    say, show, ask = lesson.steps
    assert [step.kind for step in lesson.steps] == ["say", "show", "ask"]
    assert say.position == show.position == Position.setup("K / 6 7", stock="2 9")
    assert show.moves == ("6H+7S", "draw")
    assert (ask.position, ask.end.status) == (show.end, "won")
    assert (repr(lesson), lesson.name) == ("<Lesson: Sixes, 3 steps>", "sixes")


def test_the_table_comes_from_cards_a_deal_a_game_or_a_position():
    game = Game(3, "hard")
    game.play("draw")
    lesson = Lesson("Four ways")
    lesson.setup(["K", "6 7"], waste="2", rules="easy", pass_number=2).say("Cards")
    lesson.setup(deal=3, rules="hard").say("A deal")
    lesson.setup(game).say("A game")
    lesson.setup(game.position, rules="easy").say("A position")
    cards, deal, played, position = (step.position for step in lesson.steps)
    assert cards == Position.setup("K / 6 7", waste="2", rules="easy", pass_number=2)
    assert (deal, played) == game.positions
    assert (position.waste, position.rules) == (game.position.waste, Rules.of("easy"))


def test_the_solver_and_saving_work_on_a_small_setup():
    game = Tutorial(started()).game
    game.replay(solve(game).moves)
    assert Game.from_json(game.to_json()).status == "won"


@pytest.mark.parametrize(
    ("add", "cause"),
    [
        (lambda lesson: lesson.show("Watch", "draw K"), "Move 2, 'K': No King is available"),
        (lambda lesson: lesson.ask("Go", "6+8"), "14, not 13"),
        (lambda lesson: lesson.ask("Go", "sideways"), "is not a move"),
        (lambda lesson: lesson.ask("Go", ""), "Give 1 to 500 moves"),
        (lambda lesson: lesson.ask("Go", None), "Give 1 to 500 moves"),
        (lambda lesson: lesson.show("Go", [6, 7]), "is not a move"),
        (lambda lesson: lesson.ask("Go", "6+7", only="yes"), "True or False"),
        (lambda lesson: lesson.ask("Go", "6+7", right=None), "right answer must be some words"),
        (lambda lesson: lesson.say("Look", marks="QH"), "'QH' cannot be marked: it is not on the table"),
        (lambda lesson: lesson.say("Look", marks={"6": "pink"}), "not a mark's colour"),
        (lambda lesson: lesson.say("  "), "must be some words"),
        (lambda lesson: lesson.say(7), "must be some words"),
        (lambda lesson: lesson.say("a" * 5001), "Shorten it"),
        (lambda lesson: lesson.say("a\x00"), "unprintable"),
        (lambda lesson: lesson.setup("K / 6"), "Row 2 of the pyramid needs 2 places"),
        (lambda lesson: lesson.setup("K", rules="tough"), "not a rule set"),
        (lambda lesson: lesson.setup(), "either a pyramid"),
        (lambda lesson: lesson.setup("K", deal=3), "either a pyramid"),
        (lambda lesson: lesson.setup(3), "deal=3"),
        (lambda lesson: lesson.setup(deal=3, stock="2"), "has its own stock"),
    ],
)
def test_a_fault_names_its_step_and_changes_nothing(add, cause):
    lesson = started()
    with pytest.raises(PyramidError, match=f"^Step 2: .*{re.escape(cause)}"):
        add(lesson)
    assert lesson.say("Still here") == started().say("Still here")


def test_an_illegal_move_keeps_its_kind_of_error():
    with pytest.raises(IllegalMoveError):
        started().show("Watch", "K")


def test_a_step_needs_cards_and_a_lesson_a_title():
    with pytest.raises(PyramidError, match="Step 1: There are no cards yet"):
        Lesson("Empty").say("Hello")
    with pytest.raises(PyramidError, match="title"):
        Lesson(None)


def test_a_name_keeps_its_accents_however_they_were_typed():
    assert Lesson("Cafe\u0301 crème!").name == "café-crème"


def test_a_lesson_can_be_copied_and_pickled():
    lesson = started().ask("Go", "6+7", marks="6")
    assert pickle.loads(pickle.dumps(lesson)) == copy.deepcopy(lesson) == lesson


def test_a_shallow_copy_has_steps_of_its_own():
    lesson = started()
    copy.copy(lesson).say("More")
    assert lesson.renamed("other").say("More").name == "other"
    assert lesson == started()


def test_an_answer_that_throws_the_win_away_is_warned_of_and_not_praised():
    lesson = Lesson("Slip").setup("9D / 4S 9C / . KH .", waste="4H", rules="hard")
    with pytest.warns(LessonWarning, match="Step 1: .*4♥ \\+ 9♣ loses a game that can be won") as caught:
        lesson.ask("Go", "K 4H+9C")
    assert caught[0].filename == __file__
    assert lesson.warnings() == [str(caught[0].message)]
    with pytest.warns(LessonWarning):
        Lesson.from_text(lesson.to_text())
    tutorial = Tutorial(lesson)
    tutorial.game.replay("K 4H+9C")
    assert (tutorial.state, "Right" in tutorial.feedback, "loses" in tutorial.feedback) == (
        "right",
        False,
        True,
    )


@pytest.mark.parametrize(
    ("text", "right", "address"),
    [
        ("See [this](page.html).", "", "page.html"),
        ("See [this](www.example.org).", "", "www.example.org"),
        ("See https://example.org.", "", "https://example.org"),
        ("See [this][1].\n\n[1]: page.html", "", "page.html"),
        ('<a href="page.html">this</a>', "", "page.html"),
        ("Go", "See [this](https://example.org).", "https://example.org"),
    ],
)
def test_a_link_that_stays_text_is_warned_of(text, right, address):
    with pytest.warns(LessonWarning, match=f"Step 2: '{address}' will not become a link"):
        started().ask(text, "6+7", right=right)


def test_real_links_and_code_get_no_warning():
    assert (
        not started()
        .say("[a](https://a.org), <https://b.org>, `https://c.org`, [d](mailto:d@d.org)")
        .warnings()
    )


def test_text_is_markdown_even_when_indented():
    text = """A **bold** start.

        - one
        - [two](https://example.org/)
    """
    html = markdown_html(Lesson("Text").setup("K").say(text).steps[0].text)
    assert [tag for tag, _ in elements(html)] == ["p", "strong", "ul", "li", "li", "a"]
    assert elements(html)[-1][1]["rel"] == "noopener noreferrer"


@pytest.mark.filterwarnings("ignore::pyramid_widget.lessons.LessonWarning")
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![picture](http://example.org/a.png)",
        "[click](javascript:alert(1))",
        "[click](JaVaScRiPt&colon;alert(1))",
        "[click](data:text/html,hello)",
        "<javascript:alert(1)>",
        '[click](https://example.org/" onclick="alert(1))',
    ],
)
def test_html_and_script_stay_text(text):
    lesson = Lesson(text).setup("K").ask(text, "K", right=text)
    tutorial = Tutorial(lesson)
    tutorial.game.play("K")
    for html in (lesson._repr_html_(), tutorial._repr_mimebundle_()[0]["text/html"]):
        for tag, attrs in elements(html):
            assert tag not in ("script", "img")
            assert not any(name.startswith("on") for name in attrs)
            assert attrs.get("href", "http").startswith("http")
    assert tutorial.feedback == f"Right. {text}"


def test_the_still_page_has_a_picture_for_each_step_and_folds_answers_away():
    html = started().show("Watch", "draw draw").ask("Go", "6+7", right="Thirteen!")._repr_html_()
    assert html.count("<svg") == 3
    assert "draw ×2" in html
    assert re.search("<details>.*6♥ \\+ 7♠.*Thirteen!.*</details>", html)


def thrown_away():
    game = Game(Position.setup("10H / 3C 10C / 9C . 9H / . . . 4C", "4D 3H", rules="hard"))
    game.replay("draw 4D+9C draw")
    return game


def test_a_lost_game_becomes_a_lesson_that_asks_for_the_better_move():
    game = thrown_away()
    lesson = Lesson.from_game(game)
    (question,) = (step for step in lesson.steps if step.kind == "ask")
    assert (question.position, question.moves) == (game.positions[1], ("4C+9C",))
    assert lesson.steps[-1].text.startswith("Lost.")


def test_a_game_lost_by_bad_luck_asks_nothing():
    unlucky = Game(Position.setup("K / K K / 2H . 3H / 6S . . 6H", "JC 9C 7C 10C", "7D", rules="hard"))
    unlucky.play("6H+7D")  # the two 6s are alike to a player, but only the other wins
    assert review(unlucky).turning_point == 0
    lesson = Lesson.from_game(unlucky)
    assert "ask" not in [step.kind for step in lesson.steps]
    assert lesson.steps[-1].text.endswith(review(unlucky).summary)


def test_a_question_at_a_losing_move_expects_a_winning_one():
    (question,) = (
        s for s in Lesson.from_game(thrown_away(), questions={1: "Well?"}).steps if s.kind == "ask"
    )
    assert question.moves == ("4C+9C",)


def test_notes_and_questions_come_before_their_moves():
    game = thrown_away()
    lesson = Lesson.from_game(game, "Mine", notes={1: "Look", 3: "Alas"}, questions={2: "And now?"})
    told = [(step.kind, game.positions.index(step.position)) for step in lesson.steps]
    assert told == [("say", 0), ("show", 0), ("say", 1), ("show", 1), ("ask", 2), ("show", 2), ("say", 3)]
    assert [lesson.title, *(lesson.steps[at].text for at in (2, 4, 6))] == [
        "Mine",
        "Look",
        "And now?",
        "Alas",
    ]


@settings(max_examples=20)
@given(games().filter(lambda game: game.moves), st.sets(st.integers(0, 60), max_size=3))
def test_a_retold_game_shows_every_move_once(game, places):
    notes = {at: "Look" for at in places if at <= len(game.moves)}
    lesson = Lesson.from_game(game, notes=notes, questions={})
    assert tuple(move for step in lesson.steps for move in step.moves) == game.moves
    assert lesson.steps[-1].position == game.position


@pytest.mark.parametrize(
    ("game", "more", "cause"),
    [
        ("deal 3", {}, "Give a Game"),
        (Game(3), {}, "No move has been played"),
        (thrown_away(), {"notes": ["Look"]}, "must map a move's index"),
        (thrown_away(), {"questions": {3: "Too late"}}, "from 0 to 2"),
        (thrown_away(), {"notes": {3: None}}, "must be some words"),
    ],
)
def test_retelling_refuses_bad_input(game, more, cause):
    with pytest.raises(PyramidError, match=cause):
        Lesson.from_game(game, **more)
