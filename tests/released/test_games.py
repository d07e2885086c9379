"""Games that any release saved or pickled open whole, and play on."""

import pickle
from zipfile import ZipFile

import pytest

from pyramid_widget import Deal, Game, Position, Pyramid, Rules, hint, solve
from tests.released.pinned import FIRST, SECOND, THIRD, assert_same_game, read_json

GAMES = read_json(THIRD / "games.json")


def unpickle(path):
    return pickle.loads(path.read_bytes())


@pytest.mark.parametrize(("suffix", "read"), [("json", Game.from_json), ("pickle", pickle.loads)])
@pytest.mark.parametrize("kind", GAMES)
def test_a_game_of_the_third_release_opens_and_plays_on(kind, suffix, read):
    with ZipFile(THIRD / "games.zip") as files:
        game = read(files.read(f"{kind}.{suffix}"))
    assert_same_game(game, GAMES[kind])
    assert_same_game(Game.from_json(game.to_json()), GAMES[kind])
    assert_same_game(pickle.loads(pickle.dumps(game)), GAMES[kind])
    assert game.svg() == Game.from_json(game.to_json()).svg()
    assert hint(game).move in game.legal_moves

    board, whole_line = Pyramid(game), game.moves + game.undone
    for _move in game.undone:
        game.redo()
    assert board.moves == whole_line


def test_a_pickled_game_of_the_first_release_opens_and_plays_on():
    game = unpickle(FIRST / "game.pickle")
    twin = Game(1, "microsoft")
    twin.replay("KS draw draw")
    assert (game.deal.number, game.positions, game.undone) == (1, twin.positions, ("draw",))
    game.redo()
    twin.play("draw")
    assert Game.from_json(game.to_json()).position == twin.position
    assert game.svg() == twin.svg()


def test_pickled_set_and_typed_games_of_the_first_release_open():
    game = unpickle(FIRST / "set-game.pickle")
    start = Position.setup("9D / 4S 9C", waste="4H", rules=Rules(passes=None, cover="overlap"))
    assert (game.positions[0], game.moves) == (start, ("4H+9C",))
    assert "row by row: 9♦; 4♠" in game.svg()
    assert unpickle(FIRST / "typed-game.pickle").deal == Deal.numbered(7)


def test_a_pickled_game_of_the_second_release_opens_and_plays_on():
    game = unpickle(SECOND / "game.pickle")
    twin = Game(1, "microsoft,passes=2")
    twin.replay("KS draw draw")
    assert (game.deal, game.positions, game.undone) == (twin.deal, twin.positions, ("draw",))
    game.redo()
    twin.play("draw")
    assert (game.to_json(), game.score, game.svg()) == (twin.to_json(), twin.score, twin.svg())
    game.play_all(solve(game))
    assert Pyramid(game).status == "won"


def test_pickled_short_and_daily_games_of_the_second_release_open():
    assert unpickle(SECOND / "short-game.pickle").position == Game(7, "hard", rows=4).position.after("draw")
    assert unpickle(SECOND / "daily-game.pickle").deal == Deal.of("2027-01-31")
