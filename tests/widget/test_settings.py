"""The deal, the rules and the level as traits, driven by real sliders and dropdowns."""

import pytest
from ipywidgets import Dropdown, IntSlider, dlink, link

from pyramid_widget import Deal, Game, Position, Profile, Pyramid, PyramidError, Rules, grade, solve
from tests.widget.front_end import FrontEnd


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "ada.pyramid")


def test_a_slider_and_a_dropdown_deal_a_game_and_follow_the_board():
    board = Pyramid(deal=1)
    slider, dropdown = IntSlider(5, min=1), Dropdown(options=["easy", "medium", "hard"], value="medium")
    link((slider, "value"), (board, "deal"))
    link((dropdown, "value"), (board, "rules"))
    dropdown.value = "hard"
    slider.value = 7
    assert board.game.positions == Game(7, "hard").positions
    assert (board.deal, board.rules) == (7, "hard")
    board.new_game(9, "easy")
    assert (slider.value, dropdown.value, board.deal) == (9, "easy", 9)


def test_setting_the_same_value_keeps_the_game():
    board = Pyramid(deal=1, moves=["K"])
    game = board.game
    board.deal, board.rules, board.level = "1", "three passes", None
    board.deal, board.rules = Deal.numbered(1), Rules()
    assert board.game is game


def test_the_size_and_the_challenge_stay():
    board = Pyramid(deal=1, rows=4, challenge="2-A")
    board.deal = 7
    board.rules = "hard"
    assert (board.deal, board.game.deal.text, board.challenge.text) == (7, "7-in-4-rows", "2-A")


def test_deals_and_rules_with_no_number_or_name_read_back_as_they_can_be_set():
    board = Pyramid(deal="2027-01-31", rules=Rules(passes=2))
    assert (board.deal, board.rules) == ("2027-01-31", Rules(passes=2))
    board.deal = Position.setup("K / 6 7", rules="hard")
    assert (board.deal, board.rules) == (None, "hard")
    board.rules = "easy"
    assert board.game.position == Position.setup("K / 6 7", rules="easy")


def test_a_level_deals_a_game_and_outlasts_a_change_of_rules():
    board = Pyramid(deal=1)
    board.level = 3
    assert (board.level, grade(board)) == (3, 3)
    board.rules = "microsoft"
    assert (board.level, grade(board), board.rules) == (3, 3, "microsoft")
    board.deal = 7
    assert board.level is None


@pytest.mark.parametrize(
    ("name", "value"),
    [("deal", 0), ("deal", "x"), ("deal", True), ("rules", "x"), ("rules", None), ("level", 6)],
)
def test_a_bad_value_is_refused_and_the_game_stays(name, value):
    board = Pyramid(deal=1, moves=["K"])
    with pytest.raises(PyramidError):
        setattr(board, name, value)
    assert (board.deal, board.rules, board.moves) == (1, "medium", ("KS",))


def test_the_score_and_the_deal_can_be_observed():
    board, heard = Pyramid(deal=1), []
    board.observe(lambda change: heard.append((change.name, change.new)), ["score", "deal"])
    FrontEnd(board).play("KS")
    board.deal = 2
    assert heard == [("score", 5), ("deal", 2), ("score", 0)]


def test_dragging_a_slider_stores_no_game_and_keeps_the_one_in_progress(profile):
    board = Pyramid(deal=1, profile=profile)
    FrontEnd(board).play("KS")
    slider = IntSlider(1, min=1)
    dlink((slider, "value"), (board, "deal"))
    for slider.value in range(2, 40):
        board.rules = "hard" if slider.value % 2 else "easy"
    assert len(profile.store.rows("game")) == 1
    assert Pyramid(profile=profile).moves == ("KS",)
    FrontEnd(board).play("draw")
    assert [played.title for played in profile.games] == ["Deal 1", "Deal 39"]


@pytest.mark.parametrize("won_first", [False, True])
def test_a_replay_slider_adds_no_game_to_the_record(profile, won_first):
    board = Pyramid(deal=2, profile=profile)
    line = solve(board).moves
    if won_first:
        FrontEnd(board).play(line)
    before = list(profile.games)
    slider = IntSlider(len(board.moves), max=len(line))
    dlink((slider, "value"), (board, "moves"), lambda count: line[:count])
    for count in [3, 9, 0, 5, 0, len(line), 4, 0, len(line), 0]:
        slider.value = count
        assert board.moves == line[:count]
    assert [played.stored.id for played in profile.games] == [played.stored.id for played in before]
    assert profile.record["medium"].alone.won == won_first
    FrontEnd(board).play(line)
    assert profile.record["medium"].helped.won == 1


def test_rules_that_do_not_allow_a_set_position_are_refused():
    board = Pyramid(Position.setup("K / 6 7", pass_number=3))
    with pytest.raises(PyramidError, match="Set a deal first"):
        board.rules = "hard"
    board.rules = "easy"
    assert (board.rules, board.game.position.pass_number) == ("easy", 3)
