"""The lesson file."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Lesson, PyramidError, lessons
from tests.helpers import DATA, games

SAMPLE = DATA / "lesson-v1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
texts = st.text(st.sampled_from(list("ab \t\n\r\"'\\#=[].♥\u2028")), max_size=20).filter(str.strip)


def test_a_version_1_file_still_reads_the_same():
    lesson = Lesson("Two sevens").setup("K / 6 K / 7 . .", "2", "7 6", rules="easy", pass_number=2)
    lesson.say("A **6** and a 7 make 13: 6♥ + 7♠.", marks={"K": "green"}).show("Watch.", "K")
    lesson.ask("Your move.", "6+7", right="Yes.", wrong="Look again.", only=True)
    assert Lesson.load(SAMPLE) == lesson


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "lesson.toml"
    path.write_text(TEXT, encoding=encoding, newline="\r\n")
    assert Lesson.load(path) == Lesson.load(SAMPLE)


@pytest.mark.parametrize("name", lessons.names())
def test_a_built_in_lesson_survives_saving(tmp_path, name):
    lessons.get(name).save(tmp_path / "lesson.toml")
    assert Lesson.load(tmp_path / "lesson.toml") == lessons.get(name)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::pyramid_widget.lessons.LessonWarning")
@settings(max_examples=60)
@given(games(), texts, texts)
def test_any_lesson_survives_saving(game, title, text):
    position = game.position
    lesson = Lesson(title).setup(position).say(text, marks=dict.fromkeys(position.available, "blue"))
    if position.legal_moves:
        lesson.ask(text, position.legal_moves[:1], right=text, wrong=title, marks="stock").say(title)
    assert Lesson.from_text(lesson.to_text()) == lesson


def test_a_file_is_pleasant_to_edit_and_no_newer_than_it_must_be():
    lesson = Lesson("Two").setup("KS / 6H 7S").say("One.\n\nTwo.", marks={"6 7": "red"}).show("Go", "6+7")
    assert lesson.to_text().split("\n\n[[step]]\n") == [
        'format = "pyramid-widget lesson"\nversion = 1\ntitle = "Two"\nname = "two"',
        'pyramid = "KS / 6H 7S"\nrules = "medium"\nsay = """\nOne.\n\nTwo.\n"""\n\n'
        '[step.marks]\n"6H 7S" = "red"',
        'show = "Go"\nmoves = "6H+7S"\n',
    ]


def test_a_version_2_file_reads_the_same():
    lesson = Lesson("Deux").setup("KS / 6H 7S", waste="7D", rules="hard,cover=overlap")
    lesson.say("Regarde.", arrows=[("6H", "7S"), ("waste", "6H", "blue")])
    lesson.ask("À toi.", "6H+7S", also="6H+7D", only=True, right="Oui.", wrong="Non.", verbatim=True)
    assert Lesson.load(DATA / "lesson-v2.toml") == lesson == Lesson.from_text(lesson.to_text())
    assert "version = 2" in lesson.to_text()


def test_odd_lessons_survive_saving():
    lesson = Lesson("Odd").setup(".", waste="K").say("a.b" * 100).say("x")
    assert Lesson.from_text(lesson.to_text()) == lesson


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pyramid-widget lesson", "recipe", "not a lesson"),
        ("version = 1", "version = 3", "needs a newer pyramid-widget"),
        ("version = 1", 'version = "one"', "version must be a whole number"),
        ('title = "Two sevens"', "", "has no title"),
        ('title = "Two sevens"', 'titel = "Two sevens"', "cannot have 'titel'"),
        ('"Watch."', '"Watch.', """brackets in 'show = "Watch.'"""),
        ('moves = "K"', 'moves = "Q"', "Step 2: Move 1"),
        ('moves = "K"', "moves = 5", "Step 2: Give 1 to 500 moves"),
        ('moves = "K"', "", "Step 2 has no moves"),
        ('moves = "K"', 'moves = "K"\nrun = "print(1)"', "Step 2 cannot have 'run'"),
        ('moves = "K"', 'moves = "K"\nsay = "Also"', "Step 2 has show and say, but a step does just one"),
        ('moves = "K"', 'moves = "K"\nstock = "2"', "Step 2 has stock but no pyramid"),
        ('moves = "K"', 'moves = "K"\nrules = "hard"', "Step 2 has rules but no pyramid or deal"),
        ('moves = "K"', 'moves = "K"\narrows = "6 7"', 'as in arrows = ["AC QH"'),
        ('moves = "K"', 'moves = "K"\narrows = ["K Q"]', "Step 2: "),
        ('moves = "K"', '[step.marks]\nK = "red"\nmoves = "K"', "Move it above [step.marks]"),
        ("only = true", 'only = "true"', "Step 3: write only = true or only = false, with no quotes"),
        ("only = true", "only = True", "line 28. Write true and false in small letters"),
        ("optional.\n[[step]]", "optional.", "pyramid belongs to a step, but there is no [[step]] before it"),
        ("[[step]]\nshow", "show", "Start each step with a line that says [[step]]"),
        ("[[step]]\nshow", "say", "line 19. It sets a key that is set already"),
        ("[[step]]", "[step]", "[step] needs double brackets"),
        ('"K" = "green"', '"Q" = "green"', "Step 1: 'Q' cannot be marked"),
        ('"unlimited"', '"many"', "Step 1: passes must be from 1 to 9, or unlimited"),
        ("idle_pass_ends", "idle", "Step 1: 'idle' is not a setting"),
        ("pass_number = 2", "pass_number = 2\nremoved_this_pass = 'no'", "write removed_this_pass = true"),
        ("only = true", "only = " + "[" * 5000, "nested"),
        ("only = true", "a" + ".a" * 5000 + " = 1", "dots"),
        ("only = true", "#" * 1_000_001, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_in_a_file_is_named(old, new, cause):
    assert old in TEXT
    with pytest.raises(PyramidError, match=re.escape(cause)):
        Lesson.from_text(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('.   .\n"""', ".   .", 7, 'starts here with """ is never closed'),
        ('"Watch."', '"""\nWatch.', 20, 'starts here with """ is never closed'),
        ('ask = "Your', 'aks = "Your', 24, "Step 3 cannot have 'aks'. Did you mean ask?"),
        ("answer =", "Answer =", 25, "Did you mean answer?"),
        ("[[step]]\nask", "[[steps]]\nask", 23, "cannot have 'steps'"),
        ('moves = "K"', 'moves = "K"\narrows = ["6 7", "6->7"]', 22, "an arrow is two cards .* not '6->7'"),
        ('moves = "K"', 'moves = "K"\narrows = ["6H QH"]', 22, "'QH' .* not on the table"),
        ('moves = "K"', 'moves = "K"\narrows = ["6H 7S pink"]', 22, "'pink' is not a"),
        ('moves = "K"', "", 19, "Step 2 has no moves"),
        ('answer = "6+7"', 'answer = "6+8"', 25, "Step 3: Move 1"),
        ('wrong = "Look again."', "wrong = 5", 27, "must be some words"),
        ('waste = "7 6"', 'waste = "7 X"', 13, "'X'"),
        ("pass_number = 2", "pass_number = 0", 15, "pass"),
        ('"Yes."', "“Yes.”", 26, "curled the quotes"),
        ("title =", "title\xa0=", 3, "a space of a special kind"),
        ("format", "```toml\nformat", 1, "``` is not part of a lesson"),
        ('"Two sevens"', '""', 3, "title must be some words"),
        ("version = 1", "version = 9", 2, "needs a newer"),
    ],
)
def test_a_slip_is_given_with_its_line_and_no_long_traceback(tmp_path, old, new, line, cause):
    path = tmp_path / "week.toml"
    path.write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(PyramidError, match=rf"week\.toml, line {line}\. .*{cause}") as caught:
        Lesson.load(path)
    assert len(caught.traceback) == 2
    assert caught.value.__suppress_context__


def test_an_open_text_is_found_though_a_later_one_closes_it():
    text = lessons.get("pairs").to_text().replace('matter.\n"""', "matter.")
    with pytest.raises(PyramidError, match=r"line 9\. The text that starts here"):
        Lesson.from_text(text)


@pytest.mark.parametrize(
    "value", ["0", "1.5", "true", "[]", "[1]", "[[]]", "{}", "{a = 1}", "1979-05-27", '"?"']
)
def test_no_value_of_the_wrong_type_crashes(value):
    keys = {*re.findall(r"(?m)^(\w+) = [^\n]*[^\"\n]\"?$", TEXT)}
    refused = set()
    for key in keys:
        try:
            Lesson.from_text(re.sub(f"(?m)^{key} = .*$", f"{key} = {value}", TEXT))
        except PyramidError:
            refused.add(key)
    assert refused >= {"format", "version", "moves", "answer", "pass_number"}


@pytest.mark.parametrize("text", [None, SAMPLE, "", TEXT.partition("[[step]]")[0], b"\xff\x00\xfe"])
def test_what_is_not_a_lesson_is_refused(text):
    with pytest.raises(PyramidError, match="lesson"):
        Lesson.from_text(text)


def test_a_failed_save_keeps_the_old_file(tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text("old")
    with pytest.raises(PyramidError, match="no steps"):
        Lesson("Empty").save(path)
    assert path.read_text() == "old"
