from pyramid_widget import Game, Position, hint, review
from pyramid_widget.coach import warning
from tests.analysis.told import explanations

CHOICE = Position.setup("9D / 4S 9C", waste="4H")


def test_a_hint_is_one_green_arrow_from_the_pile_s_card():
    assert hint(Position.setup("6H", waste="7S")).arrows == (("7S", "6H", "green"),)
    assert hint(Position.setup("6H", stock="7S")).arrows[0] == ("stock", "waste", "green")


def test_a_warning_rings_its_move_in_red_and_points_to_the_stuck_card_in_blue():
    caution = warning(CHOICE, "4H+9C")
    assert caution.arrows == (("9C", "4S", "blue"),)
    assert caution.marks == {"4H": "red", "9C": "red", "4S": "blue", "9D": "blue"}


def test_a_review_sets_the_better_move_over_the_played_one():
    game = Game(CHOICE)
    game.play("4H+9C")
    assert review(game).marks == {"4H": "red", "9C": "green", "4S": "green", "9D": "blue"}


def test_every_explanation_can_be_drawn_on_its_position():
    for seed in range(60):
        for explanation, position in explanations(seed):
            assert {end for arrow in explanation.arrows for end in arrow[:2]} <= {*explanation.marks, "waste"}
            assert position.svg(explanation.marks, arrows=explanation.arrows).startswith("<svg")
