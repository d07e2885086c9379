"""The score, and what a game takes from the rest of the package."""

from types import SimpleNamespace

import pytest
from hypothesis import given

from pyramid_widget import Deal, Game, IllegalMoveError, Position, PyramidError, hint, solve
from pyramid_widget.engine.game import as_game, game_of, position_of
from tests.helpers import games


@given(games(max_moves=120))
def test_the_score_counts_removals_and_emptied_rows(game):
    slots = iter(game.position.pyramid)
    rows = [[next(slots) for _ in range(size)] for size in range(1, 8)]
    points = sum(
        p for p, row in zip([25, 50, 75, 100, 150, 250, 500], rows[::-1], strict=True) if not any(row)
    )
    assert game.score == 5 * sum(bool(move.cards) for move in game.moves) + points


def test_a_row_that_a_game_began_without_scores_nothing():
    game, scores = Game(Position.setup("K / 6 7", waste="KS")), []
    game.observe(lambda game: scores.append(game.score))
    for move in ("KS", "6+7", "K"):
        game.play(move)
    game.undo()
    assert scores == [5, 260, 765, 260]


def test_a_game_plays_a_hint_and_then_a_solution():
    game, changes = Game(Position.setup("K / 6 7", stock="2")), []
    game.observe(changes.append)
    game.play(hint(game))
    game.play_all(solve(game))
    assert (game.status, len(changes)) == ("won", 2)
    with pytest.raises(IllegalMoveError, match="has no move"):
        game.play(hint(game))
    with pytest.raises(PyramidError, match="play_all"):
        game.play(solve(game))
    with pytest.raises(PyramidError, match="cannot be won> has no moves"):
        game.play_all(solve(Position.setup("6")))


def test_several_moves_are_played_from_here_or_not_at_all():
    game = Game(1)
    game.play_all("K draw 3S+10 draw")
    game.restart()
    game.play("K")
    with pytest.raises(IllegalMoveError, match="Move 2, 'KH'"):
        game.play_all(["draw", "KH"])
    assert game.moves == ("KS",)
    game.play_all("draw")
    assert (game.moves, game.undone) == (("KS", "draw"), ("3S+TC", "draw"))


def test_whatever_holds_a_game_passes_for_it():
    game = Game(1)
    board = SimpleNamespace(game=game)
    assert game_of(board) is game_of(game) is game
    assert position_of(board) == position_of(Deal.numbered(1)) == game.position
    assert as_game(board) is as_game(game) is game
    assert (as_game(game.deal).deal, as_game(game.position).positions) == (game.deal, game.positions)
    for read in (as_game, game_of, position_of):
        with pytest.raises(PyramidError, match="Give a Game"):
            read(7)


def test_an_interrupt_in_one_observer_does_not_skip_the_next():
    def interrupt(_):
        raise KeyboardInterrupt

    game, told = Game(1), []
    game.observe(interrupt)
    game.observe(told.append)
    with pytest.raises(KeyboardInterrupt):
        game.play("K")
    assert told == [game]
