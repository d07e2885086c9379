"""`pyramid-widget solve`, given a game under way."""

import json

import pytest

from pyramid_widget import Game
from pyramid_widget.cli import main
from pyramid_widget.engine.layout import rows


def under_way(deal):
    game = Game(deal)
    for _ in range(12):
        game.play(game.legal_moves[0])
    return game


def board(game, gap=".", *, suits=True):
    def typed(cards):
        return " ".join(gap if card is None else card if suits else card[0] for card in cards)

    now = game.position
    return "\n".join(
        [*map(typed, rows(now.pyramid)), f"Deck: {typed(now.stock)}", f"Waste: {typed(now.waste)}"]
    )


@pytest.fixture
def run(capsys, tmp_path):
    def run(text, *options):
        (tmp_path / "board.txt").write_text(text, "utf-8")
        return main(["solve", str(tmp_path / "board.txt"), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("gap", [".", "**"])
def test_its_line_wins_the_real_game(run, capsys, gap):
    game = under_way(3)
    status, out, err = run(board(game, gap), "--json")
    assert main(["solve", "--json", *board(game, gap).split()]) == status == 0
    assert capsys.readouterr().out == out
    assert f"Read as a game in pass 1: {game.cards_left} cards in the pyramid" in err
    assert json.loads(out)["start"]["stock"] == list(game.position.stock)
    game.play_all(json.loads(out)["moves"])
    assert game.status == "won"


def test_without_suits_a_line_or_a_reason_goes_by_places(run):
    assert "(row 7, card" in run(board(under_way(3), suits=False))[1]
    out = run(board(under_way(9), suits=False))[1]
    assert out.startswith("Game under way, medium: cannot be won.")
    assert " is row " in out


def test_a_file_may_have_one_on_each_line(run):
    status, out, _err = run("\n".join(board(under_way(deal)).replace("\n", " ") for deal in (3, 9)), "--json")
    assert (status, [json.loads(line)["winnable"] for line in out.splitlines()]) == (0, [True, False])


@pytest.mark.parametrize("last_line", ["", "Draw: 3♠", "Stock: 12"])
@pytest.mark.parametrize("gap", [".", "**"])
def test_without_the_stocks_order_it_points_to_following_once(run, gap, last_line):
    status, out, err = run(board(under_way(1), gap).partition("Deck")[0] + last_line)
    assert (status, out, err.count("\n"), err.count("Follow a game")) == (2, "", 1, 1)


def test_a_slip_is_named(run):
    status, _out, err = run(board(under_way(3)).replace("Deck: ", "Deck: 9Z "))
    assert (status, err) == (2, "pyramid-widget: '9Z' is not a card. Write cards like 7S, 10♥ or Q.\n")


@pytest.mark.parametrize("last_line", ["", "Draw: 10♠"])
def test_a_new_game_with_its_stock_face_down_points_to_following_too(run, last_line):
    status, out, err = run(board(Game(3)).partition("Deck")[0] + last_line)
    assert (bool(status), out, err.count("Follow a game")) == (True, "", 1)
