"""Every error that a player can meet on a board is in their language."""

import re
from dataclasses import asdict
from random import Random

import pytest

from pyramid_widget import Deal, Profile, Pyramid, PyramidError, Rules
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.language import speaking
from tests.language.made_up import CODE, escaped, installed
from tests.widget.front_end import FrontEnd

TYPED_DEALS = ["0", "-1", "1.5", "9" * 30, "9" * 5000, "?", "2027-02-30", "0000-01-01", "\u0660"]
TYPED_DEALS += ["pysol 0", "pysol-" + "9" * 30, "ms0", "ms" + "9" * 12, "7-in-9-rows", "7-in-4-rows"]
PASTED = [
    "?",
    "1 1 1 1 1",
    "7S 7S",
    "K / K K K",
    "K K / K",
    "Q / . 3",
    "K " * 40,
    "Stock: .",
    "14",
    "7 / / 7",
]
KEYS = [*"a23456789tjqkcdhs. ", "Backspace", "Enter", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]


@pytest.fixture(scope="module", autouse=True)
def _made_up_language(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("locale")):
        yield


def assert_translated(errors, *, at_least):
    """`at_least` is how many different errors the test must have met to be worth anything."""
    errors = set(filter(None, errors))
    without_typed_text = [re.sub("'[^ ]* ?[^ ]*'", "", error) for error in errors]
    assert escaped(without_typed_text) == []
    assert len(errors) >= at_least


def choose(number="", rows=7, rules="medium", level=None, challenge=None):
    """Send the chooser's form, and return its error."""
    front = FrontEnd(Pyramid(1, language=CODE))
    front.act("choose")
    settings = asdict(Rules.of(rules)) | {"level": level, "challenge": challenge}
    return front.attempt("deal", number=number, rows=rows, settings=settings)


def test_a_deal_that_is_typed_in_the_chooser():
    errors = [choose(text, rows=5) for text in TYPED_DEALS]
    assert all(errors)
    errors += [choose(text, rows=4) for text in ("pysol 1", "2027-01-31")]
    assert_translated(errors, at_least=5)


@pytest.mark.slow
def test_a_choice_that_no_deal_fits():
    errors = [choose(rows=3, level=5), choose(rows=3, challenge="9000-points")]
    assert_translated(errors, at_least=2)


def setting_up(rules):
    return FrontEnd(Pyramid(follow=True, rules=rules, language=CODE))


def buttons_of(front):
    panel = front.table["sheet"] or front.panel
    buttons = panel["buttons"] + panel["keypad"] + panel["footer"] + panel["menu"] if panel else []
    return [button["key"] for button in buttons if button["enabled"]]


def fumble(front, chance, count):
    """Press keys, buttons and places at random. Return the errors."""
    errors = []
    for _action in range(count):
        places, buttons, kind = front.table["places"], buttons_of(front), chance.random()
        if places and kind < 0.15:
            place = chance.choice(places)
            errors.append(front.attempt("place", part=place["part"], index=place["index"]))
        elif buttons and kind < 0.5:
            errors.append(front.attempt("press", key=chance.choice(buttons)))
        elif front.panel and front.panel["keys"] and not front.table["sheet"]:
            errors.append(front.attempt("key", key=chance.choice(KEYS)))
    return errors


def test_cards_that_are_pasted():
    errors = [setting_up("medium").attempt("paste", text=text) for text in PASTED]
    assert_translated(errors, at_least=5)


def laid_out(chance):
    """A table as a player might give it, with some cards left out or in the wrong part."""
    cards = [
        card if chance.random() < 0.5 else card[0] for card in Deal.numbered(chance.randint(1, 99)).cards
    ]
    gaps = chance.choice([0, 0, 1, 2, 3, 7, 13])
    pyramid, rest = cards[: 28 - gaps] + ["."] * gaps, cards[28 - gaps :]
    text = f"Pyramid: {' '.join(pyramid)}"
    for part in ("Gone", "Stock", "Waste"):
        count = chance.choice([0, 0, 1, 2, gaps, 20, 24])
        text += f"\n{part}: {' '.join(rest[:count])}"
        rest = rest[count:]
    return text


@pytest.mark.slow
def test_setting_up_and_following():
    chance, errors = Random(1), []
    for rules in [*PRESETS] * 8:
        front = setting_up(rules)
        errors.append(front.attempt("paste", text=laid_out(chance)))
        if "pass" in buttons_of(front) and chance.random() < 0.3:
            front.act("press", key="pass")
        start = chance.choice(["start", "start", "start", "only"])
        for _part in range(4):
            if start in buttons_of(front):
                errors.append(front.attempt("press", key=start))
        errors += fumble(front, chance, 25)
    assert_translated(errors, at_least=15)


def test_a_profile_that_cannot_be_merged(tmp_path):
    mine, other = Profile(tmp_path / "1.pyramid"), Profile(tmp_path / "2.pyramid")
    mine.player, other.player = "Á", "Ñ"
    whole = other.to_bytes()
    newer = whole[:60] + (99).to_bytes(4) + whole[64:]  # SQLite's user_version
    errors = []
    for number, data in enumerate([b"", b"text", whole, whole[:5000], newer, whole[:200] + bytes(8000)]):
        path = tmp_path / f"{number + 3}.pyramid"
        path.write_bytes(data)
        with speaking(CODE):
            with pytest.raises(PyramidError) as refused:
                mine.merge(path)
            errors.append(str(refused.value).replace("pyramid-widget", ""))
    assert_translated(errors, at_least=6)
