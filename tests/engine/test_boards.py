"""A board under way, as people type, paste and save it."""

import pytest

from pyramid_widget import Deal, Game, PyramidError
from pyramid_widget.engine.layout import rows
from pyramid_widget.engine.notation.boards import read_board
from pyramid_widget.language import speaking

REAL = Game(1)
REAL.replay("KS draw draw draw 3H+TD draw draw")
NOW = REAL.position
ROWS = "\n".join(" ".join(card or "." for card in row) for row in rows(NOW.pyramid))
STOCK, WASTE = " ".join(NOW.stock), " ".join(NOW.waste)
CLEAN = f"{ROWS}\nStock: {STOCK}\nWaste: {WASTE}"
RANKS = ROWS.translate(str.maketrans("", "", "CDHS"))


def each_line(text, change):
    return "\n".join(change(number, line) for number, line in enumerate(text.splitlines(), 1))


SAME = {
    "stars": CLEAN.replace(".", "**"),
    "dashes": CLEAN.replace(".", "--"),
    "brackets": CLEAN.replace(".", "[ ]"),
    "draw": CLEAN.replace("Stock", "Draw"),
    "deck": CLEAN.replace("Stock", "DECK "),
    "draw pile": CLEAN.replace("Stock", "Draw pile").replace("Waste", "Discard pile"),
    "lower case": CLEAN.lower(),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n") + "\r\n",
    "one line": CLEAN.replace("\n", " "),
    "slashes": CLEAN.replace("\n", " / "),
    "no spaces": ROWS.replace(" ", "") + CLEAN[len(ROWS) :],
    "from the bottom": "\n".join(ROWS.splitlines()[::-1]) + CLEAN[len(ROWS) :],
    "parts first": f"Waste: {WASTE}\nStock: {STOCK}\nPyramid:\n{ROWS}",
    "titles and comments": f"Pyramid Solitaire, game 7\n-----\n{CLEAN}  # stuck here\nAny ideas?",
    "numbered": each_line(ROWS, lambda number, line: f"{number}. {line}") + CLEAN[len(ROWS) :],
    "row labels": each_line(ROWS, lambda number, line: f"Row {number}: {line}") + CLEAN[len(ROWS) :],
    "spreadsheet": each_line(CLEAN, lambda _, line: line.replace(":", "").replace(" ", ";") + ";;;"),
    "quoted cells": each_line(CLEAN, lambda _, line: ",".join(f'"{word}"' for word in line.split())),
    "markdown": "```text\n" + CLEAN.replace("Stock:", "**Stock:**") + "\n```",
    "wrapped": CLEAN.replace("Stock: ", "Stock (19):\n").replace(" KD ", "\nKD "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "bullets": CLEAN.replace("Stock:", "- Stock:").replace("Waste:", "* Waste:"),
    "dash after a label": CLEAN.replace(":", " -"),
    "quoted in a mail": each_line(CLEAN, lambda _, line: f"> {line}"),
    "counts": CLEAN.replace("Waste:", "Waste (4):") + "\nRemoved: 3 cards",
    "the tops are named": CLEAN.replace(STOCK[:2], f"{STOCK[:2]} on top,") + " (top)",
    "usual order": CLEAN.replace("Stock", "Stock (top first)").replace("Waste", "Waste (top last)"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_each_form_gives_the_same_table(text):
    position = Game.follow(text).position
    assert (position.pyramid, position.stock, position.waste) == (NOW.pyramid, NOW.stock, NOW.waste)


@pytest.mark.parametrize("rules", ["medium", "microsoft", "apophis", "giza"])
def test_a_printed_game_is_read_back(rules):
    real = Game(5, rules)
    while len(real.moves) < 34 and real.position.after(real.legal_moves[0]).legal_moves:
        real.play(real.legal_moves[0])
    gone = [card for card in real.deal.cards if card not in real.position.cards]
    position = Game.follow(str(real), gone=gone, rules=rules).position
    assert str(position) == str(real.position)


@pytest.mark.parametrize("label", ["Draw", "Deck", "Draw pile", "Stock"])
def test_a_last_line_gives_the_stocks_top_card(label):
    deal = Deal.numbered(1)
    text = "\n".join(" ".join(row) for row in rows(deal.pyramid)) + f"\n{label}: 3♠"
    assert Game.follow(text, rules="microsoft").position.as_seen() == Game(1, "microsoft").position.as_seen()
    assert [card.label for card in read_board(f"{ROWS}\n{label}: 3♠").stock] == ["3♠"]


@pytest.mark.parametrize(
    ("text", "count", "cards"),
    [
        (f"{ROWS}\nStock: 7", 7, []),
        (f"{ROWS}\nStock: empty", 0, []),
        (f"{RANKS}\nStock: 19", 19, []),
        (f"{RANKS}\nStock: 7 cards", 7, []),
        (f"{RANKS}\nStock: (7)", 7, []),
        (f"{RANKS}\nStock: 7 on top", None, ["7"]),
        (f"{RANKS}\nDraw: 7", None, ["7"]),
        (f"{RANKS}\nStock: 7 3", None, ["7", "3"]),
        (f"{RANKS}\nStock: 7, 3 on top", 7, ["3"]),
    ],
)
def test_a_count_is_told_from_a_card(text, count, cards):
    table = read_board(text)
    assert (table.stock_count, [card.label for card in table.stock or ()]) == (count, cards)


@pytest.mark.parametrize(
    "waste", ["Waste: ... JH", "Waste: … JH", "Waste: ? ? ? JH", "Waste top: JH", "Waste: 4 cards, JH on top"]
)
def test_a_waste_may_be_just_its_top(waste):
    game = Game.follow(f"{ROWS}\nStock: {STOCK}\n{waste}\nGone: K 3 10")
    assert (len(game.position.waste), game.position.waste_top, game.position.stock) == (4, "JH", NOW.stock)


def test_the_labels_may_be_those_on_the_board():
    with speaking("de"):
        assert read_board(CLEAN.replace("Stock", "Talon").replace("Waste", "Ablage")) == read_board(CLEAN)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{RANKS}\nStock: 7", "7 could be a card or a count"),
        (CLEAN.replace(" . ", " "), "row 7 has 6"),
        (CLEAN.replace("9H", "9Z"), "'9Z' is not a card"),
        (CLEAN.replace("8C", "#REF!"), "'#REF!' is not a card"),
        (CLEAN.replace(".", "XX"), "'XX' is not a card.*A dot is a gap"),
        (CLEAN.replace("Stock: ", ""), "7 rows, not 8"),
        (CLEAN.replace("Stock", "Reserve"), "'Reserve:' is not a card"),
        (CLEAN.replace("Waste: ", "Reserve:\n"), "'Reserve:' is not a card"),
        (CLEAN.replace("Waste", "Waste (top first)"), "'top first' asks for another order"),
        (CLEAN.replace("Stock", "Stock (reversed)"), "'reversed' asks for another order"),
        (f"{CLEAN}\nCards run right to left", "'right to left' asks for another order"),
        (CLEAN.replace("8C", "."), "'Waste' has a gap"),
        (f"{CLEAN}\nDraw: 3S", "'Stock' is given twice"),
        (f"{CLEAN}\nPass: last", "In place of 'Pass last', give the pass"),
        (f"{CLEAN}\nPass: 1 left", "In place of 'Pass 1 left'"),
        (f"{CLEAN}\n2nd pass", "In place of '2nd pass'"),
        (f"Deal 1, pass 2\n{CLEAN}", "In place of 'pass 2'"),
        (f"Redeals left: 1\n{CLEAN}", "In place of 'Redeals left'"),
        (f"{CLEAN}\nRedeals left: 1", "In place of 'Redeals left'"),
        (CLEAN.replace("\nWaste", " on top\nWaste"), "'on top' asks for another order"),
        (CLEAN.replace("Waste: 3S", "Waste: 3S (top)"), "top.' asks for another order"),
        (CLEAN.replace("Waste", "Waste top"), "'Waste top' asks for another order"),
        (CLEAN.replace("Waste", "Waste (3)"), "is 3, but its cards make 4"),
        (f"{CLEAN}\nGone (4): K 3 10", "is 4, but its cards make 3"),
        (CLEAN.replace(NOW.pyramid[0], "."), "Row 1, place 1 cannot be empty"),
        (CLEAN + " " * 10_000, "too long"),
        ("Q 9 7", "28 places, not 3"),
    ],
)
def test_what_is_ambiguous_or_mistyped_is_refused_with_its_cause(text, words):
    with pytest.raises(PyramidError, match=words):
        Game.follow(text)


def test_an_argument_must_not_contradict_the_text():
    with pytest.raises(PyramidError, match="The text gives one waste, and waste= another"):
        Game.follow(CLEAN, waste="JH")
