import pytest

from pyramid_widget import Game, Position
from pyramid_widget.drawing.faces import PIPS
from pyramid_widget.drawing.paper import paper_picture
from pyramid_widget.drawing.scene import still_scene


@pytest.mark.parametrize("rules", ["medium", "microsoft", "tut", "apophis", "giza"])
def test_a_still_scene_shows_each_card_that_a_player_knows_once_and_no_other(rules):
    game = Game(5, rules)
    while "draw" in game.legal_moves and len(game.moves) < 3:
        game.play("draw")
    position = game.position
    shown = [place.card for place in still_scene(position, {}, ()).places() if place.card]
    assert sorted(shown) == sorted(set(position.cards) - set(position.unseen))


def test_a_mark_on_the_waste_rings_its_top_card_unless_that_has_its_own():
    position = Position.setup("9D", waste="2C 3C 4C", stock="5C", rules="tut")
    for marks, colour in (({"waste": "red"}, "red"), ({"waste": "red", "4C": "blue"}, "blue")):
        scene = still_scene(position, marks, ())
        ringed = {place.card: scene.mark_on(place) for place in scene.places() if scene.mark_on(place)}
        assert ringed == {"4C": colour}


def test_neither_the_picture_nor_paper_shows_an_invented_suit():
    position = Game.follow("Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 3 10 5 K 9 2").position
    for svg in (position.svg(), paper_picture(position, {}, (), False)):
        assert not any(pip in svg for pip in PIPS.values())
    assert PIPS["H"] in paper_picture(Game(1).position, {}, (), False)
