import random

import pytest

from pyramid_widget import Deal, Game, PyramidError, lessons
from pyramid_widget.engine.files import decode, read_text, write_text

WESTERN = [
    "Schüler;Deal\nJürgen;1207\n",
    "name;deal\nü;3\n",
    "3 – gentle\n",
    'title = "¿Qué?"',
    "3;;;;\n4;;;;\n",
]
ANY = [" ".join(card.label for card in Deal.numbered(3).cards), "3♠", "🂶 🃖", "名前;deal\n太郎;3\n", "“3”\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_comes_back_whole(encoding, ending):
    texts = WESTERN + ANY * (encoding != "cp1252")
    assert [decode(text.replace("\n", ending).encode(encoding), "It") for text in texts] == texts


def test_a_table_full_of_signs_is_neither_refused_nor_taken_for_another_encoding():
    notes = ["–", "é", "Müller", "¿qué?", "«sí»", "5 €", "…", "3°", "#¡REF!", "“x”", "", "·", "×"]
    chance = random.Random(1)
    for _ in range(150):
        text = chance.choice(";\t,").join(["7", *chance.choices(notes, k=chance.randint(1, 3))]) + "\n"
        for encoding in ("utf-8", "utf-16", "cp1252"):
            assert decode(text.encode(encoding), "It") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_byte_order_mark_is_refused(encoding):
    with pytest.raises(PyramidError, match="save it again as UTF-8"):
        decode("deal\n7\n".encode(encoding), "It")


def test_our_own_lessons_are_never_taken_for_another_encoding():
    for name in ("pairs", "scarce", "impossible"):
        text = lessons.get(name).to_text()
        assert decode(text.encode(), name) == text


def test_half_a_character_neither_raises_nor_reaches_a_message(tmp_path):
    write_text(tmp_path / "a.txt", "Chlo\udce9")
    assert read_text(tmp_path / "a.txt") == "Chlo?"
    for name in ("Chlo\udce9.json", "\ud800"):
        with pytest.raises(PyramidError) as error:
            Game.load(tmp_path / name)
        assert str(error.value).isprintable()
