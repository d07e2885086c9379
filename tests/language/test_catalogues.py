"""The translations that come with the package."""

import ast
import io
import re
from datetime import date
from gettext import GNUTranslations

import pytest

from pyramid_widget import Card
from pyramid_widget.language import FOLDER, compiled_messages, long_date, ngettext, number, percent, speaking
from pyramid_widget.translations import po_file
from pyramid_widget.translations.template import english_messages

UPDATE = (
    "Run `pyramid-widget translate pyramid_widget/locale/*.po`, translate what is left, and run it again."
)


@pytest.fixture(scope="module", params=["es", "de"])
def path(request):
    return FOLDER / f"{request.param}.po"


@pytest.fixture(scope="module")
def catalogue(path):
    return po_file.read_catalogue(path)


def pairs(catalogue):
    """Each English form with its translation."""
    for message in filter(po_file.is_translated, catalogue):
        yield from zip(po_file.forms_of(message.id), po_file.forms_of(message.string), strict=False)


def test_no_message_is_marked_inside_an_f_string():
    """Before Python 3.12, Babel does not find those."""
    hidden = []
    for source in FOLDER.parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(source.read_text("utf-8")))
        for f_string in (node for node in nodes if isinstance(node, ast.JoinedStr)):
            if re.search(r"\b(_|N_|ngettext|pgettext)\(['\"]", ast.unparse(f_string)):
                hidden.append(f"{source.name}, line {f_string.lineno}")
    assert hidden == []


def test_babel_has_no_warning_to_show_a_translator(capsys):
    english_messages()
    assert capsys.readouterr().err == ""


def test_every_message_is_translated(catalogue):
    done = {(message.context, message.id) for message in catalogue if po_file.is_translated(message)}
    wanted = {(message.context, message.id) for message in english_messages() if message.id}
    assert (wanted - done, done - wanted) == (set(), set()), UPDATE


def test_every_blank_matches(catalogue, path):
    assert po_file.faults_in(catalogue, path) == []


def test_the_compiled_file_is_up_to_date(catalogue, path):
    def messages(data):
        return {**GNUTranslations(io.BytesIO(data))._catalog, "": ""}

    assert messages(compiled_messages(path.stem)) == messages(po_file.compile_catalogue(catalogue)), UPDATE


def test_a_translation_names_the_same_cards_and_keeps_the_markdown(catalogue):
    def shape(text):
        return set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text)), text.count("*"), text.count("\n\n")

    assert [english for english, words in pairs(catalogue) if shape(english) != shape(words)] == []


def test_a_headline_has_no_full_stop_and_a_sentence_keeps_its_own(catalogue):
    sentences = [
        (english, words) for english, words in pairs(catalogue) if len(english.split()) in range(2, 12)
    ]
    assert [english for english, words in sentences if english.endswith(".") != words.endswith(".")] == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["12,345", "25.6%", "9 March 2026", "1 move", "0 moves", "Queen of hearts", "Q♥"]),
        (
            "es",
            [
                "12.345",
                "25,6\xa0%",
                "9 de marzo de 2026",
                "1 jugada",
                "0 jugadas",
                "Reina de corazones",
                "Q♥",
            ],
        ),
        ("de", ["12.345", "25,6\xa0%", "9. März 2026", "1 Zug", "0 Züge", "Herz-Dame", "Q♥"]),
    ],
)
def test_numbers_dates_and_spoken_cards_follow_the_language(code, expected):
    with speaking(code):
        moves = [ngettext("{count} move", "{count} moves", count) for count in (1, 0)]
        figures = [number(12345), percent(0.256, 1), long_date(date(2026, 3, 9))]
        assert [*figures, *moves, Card("QH").name, Card("QH").label] == expected
