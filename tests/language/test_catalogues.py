"""The translations that come with the package."""

import io
import re
from datetime import date
from gettext import GNUTranslations

import pytest

from pyramid_widget import Card, language
from pyramid_widget.cli import translate
from pyramid_widget.language import long_date, ngettext, number, percent, speaking

CODES = sorted(path.stem for path in language.FOLDER.glob("*.po"))
UPDATE = "Run `pyramid-widget translate`, translate what is left, and run it again."


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    return translate._read(request.param)


def pairs(catalogue):
    """Each English form with its translation."""
    for message in catalogue:
        if message.id and translate.is_translated(message):
            yield from zip(translate._forms(message.id), translate._forms(message.string), strict=False)


@pytest.mark.parametrize("code", ["es", "de"])
def test_every_message_is_translated(code):
    done = {(m.context, m.id) for m in translate._read(code) if m.id and translate.is_translated(m)}
    wanted = {(m.context, (m.one, m.many) if m.many else m.one) for m in translate.marked()}
    assert (wanted - done, done - wanted) == (set(), set()), UPDATE


def test_every_blank_matches(catalogue):
    assert {message.id: cause for message in catalogue if (cause := translate.fault(message))} == {}


def test_the_compiled_file_is_up_to_date(catalogue):
    def messages(data):
        return {**GNUTranslations(io.BytesIO(data))._catalog, "": ""}

    kept = (language.FOLDER / f"{str(catalogue.locale).lower().replace('_', '-')}.mo").read_bytes()
    assert messages(kept) == messages(translate.compiled(catalogue)), UPDATE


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
