"""Starting a language of one's own, keeping it up to date and using it, as a teacher does."""

import random
import re
import shutil
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from pyramid_widget import PyramidError, language, lessons, set_language
from pyramid_widget.cli import main
from pyramid_widget.language import _, current_language, ngettext, pgettext
from pyramid_widget.translations import template
from pyramid_widget.translations.choice import language_code, languages
from pyramid_widget.translations.codes import closest_code
from pyramid_widget.translations.template import english_messages
from tests.language.made_up import languages_put_back

SOURCE = """
def words(count, card):
    # Translators: a card,
    # such as the King.
    yield _("{card} goes.", card=card)
    yield pgettext("a button", "Back")
    yield ngettext("{count} move", "{count} moves", count)
    yield _(card)
    yield _("Undo")
"""
LESSON = 'title = "Values and pairs"\nstep = []\n'


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    """The one module of a package with few words. The teacher works in another folder, which is empty."""
    package = tmp_path / "package"
    (package / "lessons" / "course").mkdir(parents=True)
    (package / "lessons" / "course" / "pairs.toml").write_text(LESSON)
    (package / "words.py").write_text(SOURCE)
    monkeypatch.setattr(template, "english_messages", lambda: english_messages(package))
    (tmp_path / "class").mkdir()
    monkeypatch.chdir(tmp_path / "class")
    with languages_put_back():
        yield package / "words.py"


@pytest.fixture
def french():
    assert main(["translate", "FR"]) == 0
    return Path("fr.po")


def fill(path, *translations, encoding="utf-8"):
    words = iter(translations)
    header, _gap, body = path.read_text("utf-8").partition("\n\n")
    body = re.sub(r'(?m)^(msgstr\S*) ""$', lambda found: f'{found[1]} "{next(words, "")}"', body)
    path.write_text(f"{header}\n\n{body}", encoding, newline="\r\n")


def edit(path, pattern, new):
    text, count = re.subn(pattern, lambda found: new, path.read_text("utf-8"), count=1)
    assert count == 1
    path.write_text(text, "utf-8")


def compile_elsewhere(path, messages):
    """Write a .mo file as an editor does, with no look at the blanks."""
    catalogue = Catalog("pt_PT")
    for english, words in messages.items():
        catalogue.add(english, words)
    with Path(path).open("wb") as file:
        write_mo(file, catalogue)


@pytest.mark.parametrize("given", ["fr.po", "fr.mo", Path("fr.po"), "fr"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_new_language_is_spoken_as_far_as_it_is_translated(french, capsys, encoding, given):
    assert "#. a card, such as the King.\n#: words.py" in french.read_text("utf-8")
    plurals = ["{count} coups"] * (french.read_text("utf-8").count("msgstr[") - 1)
    fill(french, "{card} s'en va, ôté.", "", "un coup", *plurals, "Annuler", "Les paires", encoding=encoding)
    assert main(["translate", "fr.po"]) == 0
    assert capsys.readouterr().out.endswith("fr.po: 5 messages, 1 left to translate.\n")
    set_language(given)
    assert _("{card} goes.", card="K♠") == "K♠ s'en va, ôté."
    assert ngettext("{count} move", "{count} moves", 0) == "un coup"
    assert pgettext("a button", "Back") == "Back"
    assert lessons.get("pairs").title == "Les paires"
    assert (list(languages()), language_code("fr-CA")) == (["en", "de", "es", "fr"], "fr")


def test_nothing_is_written_into_the_package():
    before = {path: path.read_bytes() for path in language.FOLDER.iterdir()}
    assert main(["translate", "fr", "es"]) == 0
    assert sorted(path.name for path in Path().iterdir()) == ["es.mo", "es.po", "fr.mo", "fr.po"]
    assert {path: path.read_bytes() for path in language.FOLDER.iterdir()} == before


def test_a_built_in_language_is_corrected_in_a_copy_that_gains_new_words(source):
    main(["translate", "es"])
    edit(Path("es.po"), "Deshacer", "Volver")
    source.write_text(SOURCE + '    yield _("Your record")\n')
    main(["translate", "es"])
    set_language("es")
    assert _("Undo") == "Deshacer"
    record = _("Your record")
    set_language("es.po")
    assert (_("Undo"), _("Your record")) == ("Volver", record)
    assert record != "Your record"


def test_an_edit_shows_once_the_file_is_chosen_again(french):
    for words in ("{card} part.", "{card} sort."):
        edit(french, r'(?<=goes\."\n)msgstr ".*"', f'msgstr "{words}"')
        set_language(french)
        assert _("{card} goes.", card="K♠") == words.format(card="K♠")


def test_a_language_that_an_older_release_left_in_the_package_works_and_can_be_moved_out(
    french, tmp_path, monkeypatch
):
    fill(french, "{card} part.")
    main(["translate", "fr"])
    monkeypatch.setattr(language, "FOLDER", Path(shutil.move(Path.cwd(), tmp_path / "locale")))
    monkeypatch.chdir(tmp_path)
    compile_elsewhere(language.FOLDER / "pt_PT.mo", {"Undo": "Anular"})
    (language.FOLDER / "it.mo").write_bytes(b"")
    assert list(languages()) == ["en", "fr", "pt-pt"]
    set_language("pt-PT")
    assert _("Undo") == "Anular"
    with pytest.raises(PyramidError, match=r"it\.mo is not a \.mo file"):
        set_language("it")
    main(["translate", "fr"])
    assert 'msgstr "{card} part."' in (tmp_path / "fr.po").read_text("utf-8")


def test_a_second_run_changes_nothing(french):
    fill(french, "{card} part.")
    main(["translate", "fr"])
    before = [path.read_bytes() for path in sorted(Path().iterdir())]
    main(["translate", "fr"])
    assert [path.read_bytes() for path in sorted(Path().iterdir())] == before


def test_a_reworded_message_keeps_its_old_words_as_a_draft_that_is_not_used(french, source):
    fill(french, "{card} part.")
    source.write_text(SOURCE.replace("goes.", "goes now."))
    main(["translate", "fr"])
    assert re.search('(?s)fuzzy.*msgstr "{card} part."', french.read_text("utf-8"))
    set_language(french)
    assert _("{card} goes now.", card="K♠") == "K♠ goes now."


WRONG_BLANKS = {
    "{carte} part.": "has no blank {carte}",
    "{} part.": "has no blank {}",
    "{card.rank} part.": "has no blank {card.rank}",
    "{card!x} part.": "has no blank {card!x}",
    "Part.": "{card} is missing",
    "{card part": "not closed",
}


@pytest.mark.parametrize(("words", "cause"), WRONG_BLANKS.items())
def test_a_wrong_blank_is_named_with_its_line_and_stays_english(french, capsys, words, cause):
    fill(french, words)
    assert main(["translate", "fr"]) == 1
    line = french.read_text("utf-8").split("\n").index('msgid "{card} goes."') + 1
    said = f"fr.po, line {line}: .*{re.escape(cause)}"
    assert re.search(said, capsys.readouterr().out)
    with pytest.warns(UserWarning, match=said):
        set_language(french)
    assert _("{card} goes.", card="K♠") == "K♠ goes."


@pytest.mark.parametrize("words", WRONG_BLANKS)
def test_an_editors_mo_file_is_spoken_but_for_its_wrong_blanks(words):
    moves = ("{count} move", "{count} moves")
    compile_elsewhere(
        "pt_PT.mo", {"Undo": "Anular", "{card} goes.": words, moves: ("1 jogada", "{n} jogadas")}
    )
    set_language("pt_PT.mo")
    assert (current_language(), languages()["pt-pt"]) == ("pt-pt", "pt-pt")
    assert (_("Undo"), _("{card} goes.", card="K♠")) == ("Anular", "K♠ goes.")
    assert [ngettext(*moves, count) for count in (1, 2)] == ["1 jogada", "2 moves"]


def test_a_damaged_mo_file_is_refused_or_spoken_and_never_crashes(french):
    fill(french, "{card} part.", "Retour", "un coup", "{count} coups", "{count} coups", "Annuler")
    main(["translate", "fr"])
    whole, chance, refused = Path("fr.mo").read_bytes(), random.Random(1), 0
    for _try in range(400):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.choice(b"\0\xff(){}%0n ;")
        Path("fr.mo").write_bytes(damaged)
        try:
            set_language("fr.mo")
        except PyramidError:
            refused += 1
        assert "K♠" in _("{card} goes.", card="K♠")
        assert ngettext("{count} move", "{count} moves", 2)
    assert 0 < refused < 400


@pytest.mark.parametrize(
    "rule",
    [
        "nplurals=3; plural=(n > 1;",
        "nplurals=3; plural=n > 1);",
        "nplurals=3; plural=n;",
        "nplurals=3; plural=1 / n;",
        "nplurals=INTEGER; plural=EXPRESSION;",
        "nplurals=1; plural=0;",
    ],
)
def test_a_wrong_rule_for_plurals_is_named_and_the_file_left_as_it_is(french, capsys, rule):
    edit(french, r"(?s)nplurals=.*?\\n", rule + r"\n")
    before = french.read_bytes()
    assert main(["translate", "fr"]) == 2
    assert re.search("fr.po.*Plural-Forms", capsys.readouterr().err)
    with pytest.raises(PyramidError, match="Plural-Forms"):
        set_language(french)
    assert french.read_bytes() == before


@pytest.mark.parametrize("date", ["", "YEAR-MO-DA HO:MI+ZONE", "last week"])
def test_a_file_as_an_editor_saves_it_is_read(french, date):
    fill(french, "{card} part.")
    fields = [f"POT-Creation-Date: {date}", f"PO-Revision-Date: {date}", "Language: ", "X-Generator: Poedit"]
    edit(french, r'"Language: fr\\n"', "\n".join(f'"{field}\\n"' for field in fields))
    french.rename("fr_FR.po")
    assert main(["translate", "fr-fr"]) == 0
    assert "Plural-Forms: nplurals=" in Path("fr_FR.po").read_text("utf-8")
    set_language("fr_FR.mo")
    assert _("{card} goes.", card="K♠") == "K♠ part."


@pytest.mark.parametrize(
    "line", ['msgstr "{card} part.', "msgstr {card} part.", 'msgstr "a "{card}" b"', "part"]
)
def test_a_damaged_file_is_named_and_left_as_it_is(french, capsys, line):
    lines = french.read_text("utf-8").split("\n")
    at = lines.index('msgid "{card} goes."') + 1
    text = "\n".join([*lines[:at], line, *lines[at + 1 :]])
    french.write_text(text, "utf-8")
    assert main(["translate", "fr"]) == 2
    assert f"fr.po, line {at + 1}" in capsys.readouterr().err
    assert french.read_text("utf-8") == text


def test_another_programs_files_are_left_as_they_are(capsys):
    Path("fr.po").write_text(text := 'msgid "Save"\nmsgstr "Enregistrer"\n')
    compile_elsewhere("pt.mo", {"Save": "Guardar"})
    assert main(["translate", "fr"]) == main(["translate", "pt"]) == 2
    assert capsys.readouterr().err.count("another folder") == 2
    assert Path("fr.po").read_text() == text
    assert b"Guardar" in Path("pt.mo").read_bytes()


@pytest.mark.parametrize("code", ["French", "../fr", "en", "qq", "french.po"])
def test_what_is_not_another_language_is_refused(capsys, code):
    assert main(["translate", code]) == 2
    assert "such as fr" in capsys.readouterr().err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["it.po", "it.mo"])
def test_a_missing_file_is_named(name):
    with pytest.raises(PyramidError, match=f"Cannot read {name}"):
        set_language(name)


def test_an_empty_file_is_not_taken_for_a_language():
    Path("it.po").touch()
    with pytest.raises(PyramidError, match=r"it\.po has no messages"):
        set_language("it.po")


def test_without_babel_the_compiled_file_works_and_the_other_names_the_extra(french, monkeypatch):
    monkeypatch.setitem(sys.modules, "babel", None)
    set_language("fr.mo")
    with pytest.raises(PyramidError, match=r"\.mo file.*pyramid-widget\[translate\]"):
        set_language("fr.po")


def test_text_from_a_link_never_names_a_file(french):
    for text in ("fr.po", "fr.mo", "fr"):
        with pytest.raises(PyramidError, match="not the code of a language"):
            language_code(text)


@pytest.mark.parametrize(
    ("wanted", "known", "found"),
    [
        ("pt-PT", "pt-br", "pt-br"),
        ("pt-PT", "pt pt-br", "pt"),
        ("pt_BR", "pt pt-br", "pt-br"),
        ("pt", "pl pt-br", "pt-br"),
        ("zh-CN", "zh-hans zh-hant", "zh-hans"),
        ("zh-HK", "zh zh-tw", "zh-tw"),
        ("zh-Hans-HK", "zh-cn zh-hk", "zh-cn"),
        ("zh-TW", "zh-hans", "zh-hans"),
        ("fi", "fil fr", None),
    ],
)
def test_a_code_finds_the_closest_language(wanted, known, found):
    assert closest_code(wanted, known.split()) == found
