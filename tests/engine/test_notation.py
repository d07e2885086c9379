import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import (
    AmbiguousMoveError,
    Game,
    IllegalMoveError,
    Position,
    PyramidError,
    UnreadableMoveError,
)
from pyramid_widget.engine.cards import DECK
from tests.helpers import games, reshuffled

TABLE = Position.setup("7D / 9C 9H / 2D 5S 4C / 6H 7S TH KD", stock="6C 5D KS", waste="8D 3C")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *(
            (text, "6H+7S")
            for text in ("6H+7S", "7s 6h", "6+7", " 7 , 6h ", "6h7s", "H6 S7", "6 and 7", "6-7")
        ),
        *((text, "3C+TH") for text in ("10♥ 3♣", "10♥️+3♣️", "T 3", "3+10", "10 ♥ 3 ♣")),
        *((text, "KD") for text in ("K", "kd", "King", "13")),
        (" Draw\n", "draw"),
    ],
)
def test_moves_as_people_type_them(typed, move):
    game = Game(TABLE)
    game.play(typed)
    assert game.moves == (move,)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7D+6H", "7♦ is still covered by 9♣ and 9♥."),
        ("5+9", "5 + 9 is 14, not 13."),
        ("K+A", "13 + 1 is 14, not 13. A King goes alone."),
        ("6H", "6♥ needs a partner worth 7. Only a King goes alone."),
        ("6C+7S", "6♣ is still in the stock."),
        ("KH", "K♥ is no longer on the table."),
        ("8D+5", "8♦ is buried in the waste: only the top card, 3♣, can be played. No 5 is available."),
        ("redeal", "The stock still has cards. Draw them all before you redeal."),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(typed, message):
    game = Game(TABLE)
    with pytest.raises(IllegalMoveError) as error:
        game.play(typed)
    assert (str(error.value), game.position, game.moves) == (message, TABLE, ())


@pytest.mark.parametrize(
    ("rules", "move", "message"),
    [
        ("medium", "draw", "The stock is empty. Redeal"),
        ("hard", "draw", "there is no redeal. These rules allow only one pass"),
        ("hard", "redeal", "There is no redeal. These rules allow only one pass"),
    ],
)
def test_an_empty_stock_says_what_is_left(rules, move, message):
    with pytest.raises(IllegalMoveError, match=message):
        Game(Position.setup("K", waste="2", rules=rules)).play(move)


def test_ranks_that_fit_several_moves_list_them():
    with pytest.raises(AmbiguousMoveError, match=r"6H\+7S or 6C\+7S"):
        Game(Position.setup("K / 6H 7S", waste="6C")).play("6+7")


@pytest.mark.parametrize("typed", ["", "6+7+8", "6X+7S", "draw 2", None, 7, ["6H", "7S", "KD"], "6" * 10**6])
def test_what_is_not_a_move(typed):
    with pytest.raises(UnreadableMoveError, match="is not a move") as error:
        Game(TABLE).play(typed)
    assert len(str(error.value)) < 200


def answer(position, text):
    try:
        Game(position).play(text)
    except PyramidError as error:
        return str(error)
    return None


@given(games(max_moves=20), st.sampled_from(DECK), st.sampled_from(DECK))
def test_no_error_depends_on_the_order_of_unseen_cards(game, card, other):
    for text in (card, f"{card}+{other}", f"{card} {13 - card.rank}", f"{card.rank} {13 - card.rank}"):
        message = answer(game.position, text)
        assert message != ""
        assert message == answer(reshuffled(game.position), text)
