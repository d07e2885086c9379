import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import Deal, Game, PyramidError
from tests.helpers import DATA, deal_numbers, read_table

FORMS = json.loads((DATA / "typed-deals.json").read_text(encoding="utf-8"))
ONE = Deal.numbered(1)
PYRAMID, STOCK = " ".join(ONE.pyramid), " ".join(ONE.stock)


def test_numbered_deals_are_fixed():
    rows = read_table("deals.tsv")
    assert [str(Deal.numbered(n)) for n in range(1, 1001)] == [row["cards"] for row in rows]


@pytest.mark.parametrize("number", [0, -1, 2**53, 1.5, True, "0", pytest.param(10**5000, id="huge")])
def test_numbers_out_of_range(number):
    with pytest.raises(PyramidError, match="from 1 to 9,007,199,254,740,991"):
        Game(number)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["form"])
def test_typed_forms(form):
    if "error_names" in form:
        with pytest.raises(PyramidError) as error:
            Deal.parse(form["text"])
        assert [name for name in form["error_names"] if name not in str(error.value)] == []
        return
    deal = Deal.parse(form["text"])
    assert len(set(deal.cards)) == 52
    if "cards" in form:
        assert str(deal) == form["cards"]
    else:
        assert "".join(card[0] for card in deal.cards) == form["ranks"]


@pytest.mark.parametrize(
    "text",
    [
        f"Deal 7\n{ONE}",
        f"A hard one for Friday\n{ONE}  # from the club",
        f"Stock: {STOCK}\nPyramid: {PYRAMID}",
        f"Stock: {STOCK} Pyramid: {PYRAMID}",
        f"pyramid {PYRAMID}\nstock {STOCK}.",
        f"Pyramid (28 cards):\n{PYRAMID}\nStock (24 cards):\n{STOCK}",
        "\n".join(ONE.cards),
        "\t".join(f'"{card}"' for card in ONE.cards),
        "-".join(ONE.cards),
        "\n".join(f"{place}. {card}" for place, card in enumerate(ONE.cards, 1)),
        repr(ONE.cards),
    ],
)
def test_more_ways_to_type_a_deal(text):
    assert Deal.parse(text) == ONE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(ONE).replace("2H", "QS"), r"QS .Q♠. is there twice: row 1, card 1; stock card 24. Missing: 2H"),
        (str(ONE).replace("AS", "AX"), r"'AX' is not a card .line 1; card 4 of the deal"),
        (str(ONE).replace("AS", "joker"), r"'joker' is not a card"),
        (f"{ONE} QS", r"this has 53. QS .* twice"),
        (
            "".join(card[0] for card in ONE.cards).replace("Q", "K", 1),
            r"5 Kings.*Missing: 1 card of rank Queen",
        ),
        pytest.param("QS " * 400_000, "over 1 MB", id="long"),
        (7, "is text"),
    ],
)
def test_errors_name_the_card_and_its_place(text, message):
    with pytest.raises(PyramidError, match=message):
        Deal.parse(text)


@pytest.mark.slow
@given(deal_numbers, st.sampled_from([" ", ", ", "\n", ""]), st.booleans())
def test_any_deal_is_read_back(number, separator, labels):
    deal = Deal.numbered(number)
    assert Deal.parse(separator.join(card.label if labels else card for card in deal.cards)) == deal


@given(st.text("AKT0179CDHS♥ x,:/#.\n", max_size=40))
def test_short_text_gets_a_clear_error(text):
    with pytest.raises(PyramidError, match=r"52 cards|is not a card"):
        Deal.parse(text)
