import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given

from pyramid_widget import Deal, Game, IllegalMoveError, Position, PyramidError, Rules
from pyramid_widget.drawing.marks import MARK_COLOURS
from tests.helpers import every_rules, games, read_table, reference_game, reshuffled


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves)


@pytest.mark.slow
def test_every_reference_position():
    rows = read_table("positions.tsv")
    assert len(rows) == 900
    for row in rows:
        game = reference_game(row)
        found = game.status, sorted(game.legal_moves), perft(game.position, 5)
        assert found == (row["status"], row["legal"].strip("-").split(), int(row["perft5"])), row


def test_every_reference_position_of_the_other_ways_of_drawing():
    rows = read_table("family-positions.tsv")
    assert len(rows) == 360
    for row in rows:
        game = reference_game(row)
        found = sorted(game.legal_moves), perft(game.position, 4)
        assert found == (row["legal"].strip("-").split(), int(row["perft4"])), row


def test_after_refuses_an_illegal_move():
    with pytest.raises(IllegalMoveError, match=r"is not legal here. The legal_moves are: KS, 3H\+TC, draw"):
        Position.start(1).after("redeal")


def test_unseen_cards_are_those_never_face_up():
    stock = Deal.numbered(1).stock
    assert Position.start(1).after("draw").unseen == stock[1:]
    assert Position.start(1, "microsoft").after("draw").unseen == stock[2:]
    assert Position.setup("K", stock="2 3", pass_number=2).unseen == ()


@given(games())
def test_pictures_and_text_do_not_depend_on_unseen_cards(game):
    position, twin = game.position, reshuffled(game.position)
    marks = dict(zip(sorted(position.unseen), MARK_COLOURS, strict=False))
    assert (position.svg(marks), str(position)) == (twin.svg(marks), str(twin))
    assert position.legal_moves == twin.legal_moves


@given(games(every_rules))
def test_a_position_survives_pickling_and_rebuilding(game):
    p = game.position
    rebuilt = Position(p.pyramid, p.stock, p.piles, p.rules, p.pass_number, p.removed_this_pass)
    assert len({p, rebuilt, pickle.loads(pickle.dumps(p))}) == 1
    assert pickle.loads(pickle.dumps(p)).legal_moves == rebuilt.legal_moves == p.legal_moves


def test_setup_takes_only_the_cards_that_matter():
    position = Position.setup("K / 6H 7 / . . 10", stock="3 6", waste="Q a", pass_number=2)
    assert [card and card.rank for card in position.pyramid[:7]] == [13, 6, 7, None, None, 10, None]
    assert [card.rank for card in position.stock + position.waste] == [3, 6, 12, 1]
    assert len(set(position.cards)) == 8
    assert [card.rank for card in position.available] == [10, 6, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pyramid": "K / 6"}, "Row 2 of the pyramid needs 2 places, not 1"),
        ({"pyramid": "K / 6 X"}, "'X' in row 2 of the pyramid is not a card"),
        ({"pyramid": ". / 6H ."}, "Row 1, place 1 cannot be empty while it is covered by 6♥"),
        ({"pyramid": "KH", "stock": "KH"}, "K♥ is there twice"),
        ({"pyramid": "K", "stock": "K K K K"}, "5 Kings, but a deck has four"),
        ({"pyramid": "K", "pass_number": 4}, "from 1 to 3, not 4"),
        ({"pyramid": 5}, "Give the pyramid as text"),
        ({"pyramid": "K", "stock": "A234567" * 4}, "at most 24 cards together, not 28"),
    ],
)
def test_a_bad_setup_names_its_fault(arguments, message):
    with pytest.raises(PyramidError, match=message):
        Position.setup(**arguments)


def test_half_cover_allows_a_hole_under_one_card():
    assert Position.setup(". / K .", rules=Rules(cover="half")).cards_left == 1


def test_text_shows_the_table():
    assert str(Position.setup("KD / 6H 10S", stock="2C", waste="3C 4D")).split("\n") == [
        "             K♦",
        "           6♥ 10♠",
        "Stock: 1",
        "Waste: 3♣ 4♦",
        "Pass 1 of 3, medium, playing",
    ]


@pytest.mark.parametrize("thing", [Game(1), Deal.numbered(1), Position.start(1)])
def test_marks_ring_cards_in_a_well_formed_picture(thing):
    assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
    assert MARK_COLOURS["gold"] not in thing.svg()
    assert thing.svg("QS 9h").count(MARK_COLOURS["gold"]) == 2
    assert thing.svg({"ks": "red", "stock": "red"}).count(MARK_COLOURS["red"]) == 2
    assert " id=" not in thing.svg()
    with pytest.raises(PyramidError, match="not a mark's colour"):
        thing.svg({"QS": '"><script>'})


def test_a_mark_needs_its_card_and_a_title_stays_text():
    position = Position.setup("KD")
    with pytest.raises(PyramidError, match="'2C' cannot be marked"):
        position.svg("2C")
    assert "&lt;b&gt;" in position.svg(title="<b>")
