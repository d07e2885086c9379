"""Typed deals: structure decides the order, and two readings are refused."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import Card, Deal, Game, Move, Position, PyramidError
from pyramid_widget.engine.layout import rows
from tests.helpers import DATA, deal_numbers

INPUTS = json.loads((DATA / "inputs.json").read_text(encoding="utf-8"))
ONE = Deal.numbered(1)
PYRAMID, STOCK = " ".join(ONE.pyramid), " ".join(ONE.stock)
LISTS = [list(row) for row in rows(ONE.pyramid)]
ROWS = [" ".join(row) for row in LISTS]
DOWN, UP = "\n".join(ROWS), "\n".join(ROWS[::-1])


def of_kind(kind):
    return pytest.mark.parametrize("case", [c for c in INPUTS if c["kind"] == kind], ids=lambda c: c["form"])


def ranks(deal):
    return "".join(card[0] for card in deal.cards)


def wrapped(cards, width):
    return "\n".join(" ".join(cards[at : at + width]) for at in range(0, len(cards), width))


def beside(left, right):
    return [f"{card},{other}" for card, other in zip(left, [*right, *[""] * 4], strict=True)]


@of_kind("deal")
def test_reference_deals(case):
    deal = Deal.parse(case["text"])
    assert str(deal) == case["cards"] if "cards" in case else ranks(deal) == case["ranks"]


@of_kind("move")
def test_reference_moves(case):
    game = Game(Position.setup("KD / 6H 7S", waste="2C"))
    game.play(case["text"])
    assert game.moves == (case["move"],) == (Move(case["text"]),)


@pytest.mark.parametrize("pile", ["stock", "waste"])
@pytest.mark.parametrize("text", ["3S ...", "2 . . 7", "3…", "...", "3 _", "3 ?", "3 x x"])
def test_a_pile_has_no_unknown_cards(pile, text):
    with pytest.raises(PyramidError, match=f"the {pile}"):
        Position.setup("K / 6 7", **{pile: text})


def test_one_dash_is_an_empty_pile():
    assert Position.setup("K", stock="-", waste=".") == Position.setup("K")


@pytest.mark.parametrize(
    "text",
    [
        f"Talon: {STOCK}\nTableau: {PYRAMID}",
        f"Draw pile {STOCK}\nBoard {PYRAMID}",
        f"The stock\n{wrapped(ONE.stock, 8)}\nThe pyramid\n{wrapped(ONE.pyramid, 7)}",
        f"Stock:\n{wrapped(ONE.stock, 1)}\n\n{wrapped(ONE.pyramid, 1)}",
        f"# stock\n{wrapped(ONE.stock, 1)}\n# pyramid\n{wrapped(ONE.pyramid, 1)}",
        f"# stock has 24 cards\n{ONE}",
        f"{STOCK}\n{PYRAMID}",
        f"{STOCK} | {PYRAMID}",
        f"{STOCK}\n\n{UP}",
        f"Stock: {STOCK}\n{DOWN}",
        f"{STOCK} <- stock\n{PYRAMID} <- pyramid",
        f"{PYRAMID} (pyramid)\n{STOCK} (stock)",
        f"Board 12\nScore: 300\n{ONE}",
        f"Draw 1, 3 passes\n{ONE}",
        f"{DOWN}\nWaste: none\n{STOCK}",
        f"Deck: {ONE}",
        f"Pyramid: {ONE}",
        f"Pyramid Solitaire\n{STOCK}\n{DOWN}",
        f"My stock market deal\n{ONE}",
        f"Last Tuesday's deal, 3 of 10\n2027-01-31\n{ONE}",
        f"A hard one: {ONE}",
        f"Deal #7: {ONE}",
        f"7,{ONE}",
        f"{PYRAMID} Stock: {STOCK}",
        f"{UP} Stock: {STOCK}",
        f"Pyramid (28) {PYRAMID}\nStock (24 cards, top card first) {STOCK}",
        f"Pyramid, bottom row first:\n{UP}\nStock as drawn: {STOCK}",
        " / ".join([*ROWS[::-1], STOCK]),
        "; ".join([*ROWS[::-1], STOCK]),
        ", ".join([STOCK, *ROWS[::-1]]),
        "   ".join([*ROWS[::-1], STOCK]),
        " ".join(row.replace(" ", "") for row in [*ROWS[::-1], STOCK]),
        "\n".join([f"{UP}\t\t{STOCK}"]),
        "\n".join([*(f"Row {n}: {row}" for n, row in enumerate(ROWS[::-1], 1)), f"Stock: {STOCK}"]),
        "\n".join([*(f"Row {n} {row}" for n, row in enumerate(ROWS, 1)), STOCK]),
        "\n".join(f"{n},{row}" for n, row in enumerate([*ROWS, STOCK])),
        "\n".join(f"{n}) {card}" for pile in (ONE.pyramid, ONE.stock) for n, card in enumerate(pile, 1)),
        "\n".join(["Pyramid,Stock", *beside(ONE.pyramid, ONE.stock)]),
        "\n".join(["Stock,Pyramid", *(",".join(s.split(",")[::-1]) for s in beside(ONE.pyramid, ONE.stock))]),
        f"Pyramid;Stock\n{PYRAMID};{STOCK}",
        f"Pyramid Stock\n{PYRAMID}, {STOCK}",
        json.dumps({"stock": ONE.stock, "pyramid": LISTS[::-1]}),
        json.dumps({"stock": ONE.stock, "pyramid": LISTS}, indent=2),
        json.dumps([*LISTS[::-1], ONE.stock], indent=2),
        f"stock = {ONE.stock!r}\npyramid = {LISTS[::-1]!r}",
        repr([ONE.stock, ONE.pyramid]),
        repr([(card.rank, card.suit) for card in ONE.cards]),
        ", ".join(card.name for card in ONE.cards),
        " ".join(f"{card.label:>3}" for card in ONE.cards),
        *(wrapped(ONE.cards, width) for width in (2, 4, 6, 7, 8, 12, 13, 24, 26)),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_forms_with_one_reading(text):
    assert Deal.parse(text) == ONE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Stock: {STOCK} {PYRAMID}", r"with Q♠ at the apex and 3♠ drawn first, or with 3♠ at the apex"),
        (f"{STOCK}\n{wrapped(ONE.pyramid, 7)}", "first 24 cards stand apart"),
        (f"The stock is listed first\n{STOCK} {PYRAMID}", "Nothing shows where"),
        (f"{PYRAMID} pyramid\n{STOCK} stock", "labels do not fit"),
        (f"{wrapped(ONE.stock, 12)}\n{PYRAMID}", "first 24 cards stand apart"),
        ("\n".join([*ROWS[:6], STOCK, ROWS[6]]), "more than one way"),
        (f"{STOCK}  {PYRAMID}", "first 24 cards stand apart"),
        (f"{ROWS[0]} {STOCK}\n" + "\n".join(ROWS[1:]), "25, 2, 3, 4, 5, 6 and 7 cards"),
        (f"{UP} {STOCK}", "another order"),
        ("\n".join([*(ROWS[n] for n in (0, 1, 2, 4, 3, 5, 6)), STOCK]), "another order"),
        ("\n".join(beside(ONE.pyramid, ONE.stock)), "another order"),
        (f"Pyramid: {STOCK}\nStock: {PYRAMID}", r"'Pyramid' \(line 1\) has 24 cards"),
        (f"Stock: {DOWN}\nPyramid: {STOCK}", "labels do not fit"),
        (f"{DOWN}\nStock (top card last): {STOCK}", "'top card last' .line 8. says"),
        (f"{ONE}  # stock: top card last", "'top card last'"),
        (f"{ONE}\nThe stock is reversed", "'reversed'"),
        (f"Pyramid, bottom row first: {PYRAMID}\nStock: {STOCK}", "'bottom row first'"),
        (f"Rows run right to left\n{UP}\n{STOCK}", "'right to left'"),
        (f"{DOWN}\nWaste: {STOCK[:2]}\nStock: {STOCK[3:]}", "before the first move"),
        ("\n".join(f"{52 - n}. {card}" for n, card in enumerate(ONE.cards)), r"'51' \(line 2\) may put"),
        (f"North: {str(ONE)[:77]}\nSouth: {str(ONE)[78:]}", r"'South' \(line 2\) may put"),
        (f"{ONE}\n{str(Deal.numbered(2)).replace('QH', 'QZ')}", "'QZ' is not a card"),
        (f"{DOWN}\n{STOCK}".replace("QS", "QZ"), r"'QZ' is not a card \(line 1"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_forms_that_leave_a_doubt_are_refused(text, message):
    with pytest.raises(PyramidError, match=message):
        Deal.parse(text)


def test_a_stock_with_its_top_card_last_can_be_reversed():
    backwards = " ".join(ONE.stock[::-1])
    for label in ("", "Stock (top card last): "):
        assert Deal.parse(f"{DOWN}\n{label}{backwards}", reverse_stock=True) == ONE


SPELLINGS = {
    "code": str,
    "label": lambda card: card.label,
    "value": lambda card: str(card.rank),
    "float": lambda card: f"{card.rank}.0",
    "character": lambda card: card[0].replace("A", "1").replace("T", "0").lower(),
    "x": lambda card: card[0].replace("T", "X"),
}


@pytest.mark.slow
@given(deal_numbers, st.sampled_from(list(SPELLINGS)), st.randoms(use_true_random=False))
def test_any_layout_in_rows_is_read_as_it_was_meant(number, spelling, chance: random.Random):
    deal = Deal.numbered(number)
    within = chance.choice([" ", ",", ", ", "\t"] if spelling in ("value", "float") else ["", " ", ",", "\t"])
    *lines, stock = (within.join(map(SPELLINGS[spelling], row)) for row in [*rows(deal.pyramid), deal.stock])
    between, labels = chance.choice(["\n", "\r\n\r\n", " / ", "; "]), chance.choice([0, 1])
    parts = ["Board: " * labels + between.join(lines[:: chance.choice([1, -1])]), "Deck: " * labels + stock]
    assert ranks(Deal.parse(between.join(parts[:: chance.choice([1, -1])]))) == ranks(deal)


@pytest.mark.parametrize("text", ["10♥", "th", "H10", " 10 ♥️ ", "XH", "🂺", "ten of hearts", "10 of hearts"])
def test_a_card_as_people_type_it(text):
    assert Card(text) is Card("TH")


@pytest.mark.parametrize("text", ["10", "TH 3C", "THTD", "", None, 10])
def test_what_is_not_one_card(text):
    with pytest.raises(PyramidError, match="is not a card"):
        Card(text)


def test_cards_and_moves_read_their_own_labels_and_never_change():
    for thing in (*ONE.cards, *Game(1).legal_moves, Move("redeal")):
        assert type(thing)(thing.label) is thing
        with pytest.raises(AttributeError, match="every game shares it"):
            thing.label = "?"
        with pytest.raises(AttributeError, match="every game shares it"):
            del thing.label
