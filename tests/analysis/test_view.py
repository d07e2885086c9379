import gc
import pickle
from itertools import permutations
from types import ModuleType

import pytest
from hypothesis import given

from pyramid_widget import Game, Move, Position, PyramidError, Rules
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.solver import solve
from tests.helpers import games, reshuffled

PROPERTIES = [name for name, member in vars(View).items() if name[0] != "_" and not callable(member)]


def everything_said(view):
    said = {name: getattr(view, name) for name in PROPERTIES}
    said["random"] = view.random.getstate()
    return said, view.imagine(), view._repr_svg_(), repr(view)


def everything_held(thing):
    """The private attributes, all the way down."""
    held = [part for part in gc.get_referents(thing) if not isinstance(part, type | ModuleType)]
    return repr(thing) if isinstance(thing, str) or not held else [everything_held(part) for part in held]


@given(games(max_moves=30))
def test_nothing_in_a_view_depends_on_the_unseen_order(game):
    view, twin = View(game.position), View(reshuffled(game.position))
    assert everything_held(view) == everything_held(twin)
    assert everything_said(view) == everything_said(twin)
    for move in view.legal_moves:
        assert (view.uncovers(move), view.strands(move)) == (twin.uncovers(move), twin.strands(move))
        if move != "draw" or view.coming:
            assert everything_said(view.after(move)) == everything_said(twin.after(move))


def test_the_deal_number_is_not_in_the_view():
    numbered = Game(7)
    assert everything_said(View(numbered)) == everything_said(View(Game(str(numbered.deal))))


@given(games())
def test_a_view_agrees_with_its_position(game):
    view, position = View(game), game.position
    assert view.imagine(position.unseen) == position
    assert view.coming + position.unseen == position.stock
    assert (view.legal_moves, view.available) == (position.legal_moves, position.available)
    assert view.removals == tuple(move for move in position.legal_moves if move.kind in ("pair", "king"))
    assert pickle.loads(pickle.dumps(view)).imagine(position.unseen) == position
    for move in view.legal_moves:
        after = position.after(move)
        freed = {card for card in after.available if card in after.pyramid} - set(position.available)
        assert sorted(view.uncovers(move)) == sorted(freed)
        if move.cards:
            assert set(view.after(move).legal_moves) <= set(after.legal_moves)
            assert (view.after(move).pyramid, view.after(move).waste) == (after.pyramid, after.waste)


@given(games(max_moves=40))
def test_a_move_that_strands_a_card_loses(game):
    for position in game.positions:
        for move in position.legal_moves:
            if View(position).strands(move):
                assert solve(position.after(move), budget=2000).winnable is not True


def test_the_words_of_tips():
    view = View(Position.setup("6S / 7H 2C / 3C 4C 6D", stock="7C 9H", waste="7S 7D", pass_number=2))
    assert [view.row(card) for card in ("6S", "7H", "6D", "7D")] == [1, 2, 3, 0]
    assert [view.blocks(card) for card in ("6S", "7H", "3C", "4C", "7D")] == [0, 1, 2, 3, 0]
    assert [view.where(card) for card in ("6S", "7C", "7S", "KH")] == ["pyramid", "stock", "waste", "gone"]
    assert view.partners("6S") == {"7C": "stock", "7D": "waste", "7S": "waste"}
    assert view.partners("7H") == {"6D": "pyramid"}
    assert view.partners("KH") == {}
    assert (view.coming, view.unseen, view.passes_left) == (("7C", "9H"), (), 1)
    assert view.strands("6+7") == ("7H",)
    assert view.after("draw").waste_top == "7C"
    assert View(Game(1, "easy")).passes_left is None


def test_a_card_that_both_cards_of_a_pair_block_counts_once():
    view = View(Game(1))
    assert view.blocks("3H") + view.blocks("TC") == 25
    assert view.blocks("3H", "TC") == TIPS["blockers"].score(view, Move("3H+TC")) == 15


def test_a_card_that_goes_with_its_cover_does_not_count_as_blocked():
    view = View(Position.setup("2C / 6H . / 7S . .", rules=Rules(cover="overlap")))
    assert (view.blocks("7S"), view.blocks("6H", "7S")) == (2, 1)


@pytest.mark.parametrize(
    ("rules", "stranded"),
    [("medium", ("6S", "7H")), (Rules(cover="overlap"), ()), ("relaxed", ())],
)
def test_who_is_stranded_depends_on_the_cover_rule(rules, stranded):
    view = View(Position.setup("6S / 7H 6D", waste="7D", rules=rules))
    assert view.strands("6D+7D") == stranded


def test_a_game_that_is_lost_already_is_not_blamed_on_the_move():
    assert View(Position.setup("6S / 6H 6D", waste="7D")).strands("6D+7D") == ()


@pytest.mark.parametrize(("open_stock", "stranded"), [(False, ("6C", "7C")), (True, ())])
def test_to_clear_the_deck_the_piles_need_partners_too(open_stock, stranded):
    rules = Rules(goal="deck", open_stock=open_stock)
    assert View(Position.setup("K / 6H 7H", stock="6C 7C", rules=rules)).strands("6H+7H") == stranded


def test_taking_an_open_stocks_card_does_not_show_the_next():
    for order in permutations(["KC", "9D", "2S"]):
        view = View(Position.setup("Q / 4H 6H", stock=["7S", *order], rules="microsoft")).after("6H+7S")
        assert (view.stock_top, view.coming, view.unseen) == (None, (), ("2S", "9D", "KC"))
        assert (view.legal_moves, view.available) == (("draw",), ("4H",))
        assert view.imagine(order).stock_top == order[0]
        assert "2♠" not in view._repr_svg_()
        with pytest.raises(PyramidError, match="has not been seen"):
            view.after("draw")


def test_a_card_stays_unseen_through_further_removals():
    view = View(Position.setup("KH / 4H KS", stock="KD 9D", rules="microsoft")).after("KD").after("KS")
    assert (view.stock_top, view.unseen, view.legal_moves) == (None, ("9D",), ("draw",))
    with pytest.raises(PyramidError, match="has not been seen"):
        view.after("4H+9D")


def test_the_random_source_follows_the_seed_and_the_table():
    game = Game(1)
    first = View(game).random.random()
    assert first == View(game).random.random() != View(game, seed=1).random.random()
    game.play("draw")
    assert View(game).random.random() != first


def test_idle_passes_count_from_the_last_removal():
    game, counts = Game(Position.setup("2 / K 6", stock="7", rules="unlimited")), []
    for move in ["draw", "redeal", "draw", "redeal", "K", "draw", "redeal", "draw", "redeal"]:
        game.play(move)
        counts.append(View(game).idle_passes)
    assert counts == [0, 1, 1, 2, 0, 0, 0, 0, 1]
    assert View(game).after("draw").after("redeal").idle_passes == 2


@pytest.mark.parametrize(
    "word", ["row", "blocks", "where", "partners", "uncovers", "strands", "after", "imagine"]
)
@pytest.mark.parametrize("nonsense", [7, "ZZ", [7], b"KS"])
def test_bad_input_is_refused(word, nonsense):
    with pytest.raises(PyramidError):
        getattr(View(Game(1)), word)(nonsense)


@pytest.mark.parametrize("typed", ["TH", "10h", "10♥", " h10 ", "10"])
def test_a_card_is_taken_as_a_game_takes_it(typed):
    view = View(Position.setup("KD / TH 3S", waste="3C"))
    assert (view.row(typed), view.blocks(typed), view.where(typed)) == (2, 1, "pyramid")
    assert view.partners(typed) == {"3C": "waste", "3S": "pyramid"}


def test_a_rank_that_fits_two_cards_is_refused():
    with pytest.raises(PyramidError, match="fits 2 cards"):
        View(Position.setup("KD / TH 3S", waste="3C")).row("3")
