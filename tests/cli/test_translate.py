"""Starting a language and keeping it up to date, as a teacher does."""

import re

import pytest

from pyramid_widget import language, lessons
from pyramid_widget.cli import main, translate
from pyramid_widget.language import _, languages, ngettext, speaking

SOURCE = """
def words(count, card):
    # Translators: a card,
    # such as the King.
    yield _("{card} goes.", card=card)
    yield f"<b>{pgettext('a button', 'Back')}</b>"
    yield ngettext("{count} move", "{count} moves", count)
    yield _(card)
"""


@pytest.fixture
def french(tmp_path, monkeypatch):
    """The file of a new language, for a program with few words."""
    messages = [*translate._marked_in(SOURCE, "words.py"), translate.Marked("pairs.toml", "Values and pairs")]
    monkeypatch.setattr(translate, "marked", lambda: messages)
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    assert main(["translate", "FR"]) == 0
    yield tmp_path / "fr.po"
    language._load.cache_clear()


def fill(path, *translations, encoding="utf-8"):
    words = iter(translations)
    header, _gap, body = path.read_text("utf-8").partition("\n\n")
    body = re.sub(r'(?m)^(msgstr\S*) ""$', lambda found: f'{found[1]} "{next(words, "")}"', body)
    path.write_text(f"{header}\n\n{body}", encoding, newline="\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_new_language_is_spoken_as_far_as_it_is_translated(french, capsys, encoding):
    assert "#. a card, such as the King.\n#: words.py" in french.read_text("utf-8")
    plurals = ["{count} coups"] * (french.read_text("utf-8").count("msgstr[") - 1)
    fill(french, "{card} s'en va, ôté.", "", "un coup", *plurals, "Les paires", encoding=encoding)
    assert main(["translate"]) == 0
    assert capsys.readouterr().out.endswith("4 messages, 1 left to translate.\n")
    with speaking("fr-CA"):
        assert _("{card} goes.", card="K♠") == "K♠ s'en va, ôté."
        assert ngettext("{count} move", "{count} moves", 0) == "un coup"
        assert language.pgettext("a button", "Back") == "Back"
        assert lessons.get("pairs").title == "Les paires"
    assert list(languages()) == ["en", "fr"]


def test_a_second_run_changes_nothing(french):
    fill(french, "{card} part.")
    main(["translate", "fr"])
    before = [path.read_bytes() for path in sorted(french.parent.iterdir())]
    main(["translate", "fr"])
    assert [path.read_bytes() for path in sorted(french.parent.iterdir())] == before


def test_a_reworded_message_keeps_its_old_words_as_a_draft_that_is_not_used(french, monkeypatch):
    fill(french, "{card} part.")
    monkeypatch.setattr(translate, "marked", lambda: [translate.Marked("words.py", "{card} goes now.")])
    main(["translate", "fr"])
    assert re.search('(?s)fuzzy.*msgstr "{card} part."', french.read_text("utf-8"))
    with speaking("fr"):
        assert _("{card} goes now.", card="K♠") == "K♠ goes now."


@pytest.mark.parametrize(
    ("words", "cause"),
    [("{carte} part.", "has no blank {carte}"), ("Part.", "{card} is missing"), ("{card part", "not closed")],
)
def test_a_wrong_blank_is_named_with_its_line_and_stays_english(french, capsys, words, cause):
    fill(french, words)
    assert main(["translate", "fr"]) == 1
    line = french.read_text("utf-8").split("\n").index('msgid "{card} goes."') + 1
    assert re.search(f"fr.po, line {line}: .*{cause}", capsys.readouterr().out)
    with speaking("fr"):
        assert _("{card} goes.", card="K♠") == "K♠ goes."


@pytest.mark.parametrize(
    "line", ['msgstr "{card} part.', "msgstr {card} part.", 'msgstr "a "{card}" b"', "part"]
)
def test_a_damaged_file_is_named_and_left_as_it_is(french, capsys, line):
    lines = french.read_text("utf-8").split("\n")
    at = lines.index('msgid "{card} goes."') + 1
    french.write_text(text := "\n".join([*lines[:at], line, *lines[at + 1 :]]), "utf-8")
    assert main(["translate", "fr"]) == 2
    assert f"fr.po, line {at + 1}" in capsys.readouterr().err
    assert french.read_text("utf-8") == text


@pytest.mark.parametrize("code", ["French", "../fr", "en"])
def test_what_is_not_another_language_is_refused(french, capsys, code):
    assert main(["translate", code]) == 2
    assert "such as fr" in capsys.readouterr().err
