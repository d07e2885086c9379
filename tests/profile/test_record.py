"""The record is the same with a profile and without."""

import pytest

from pyramid_widget import Game, Profile, Pyramid, Rules
from tests.profile.playing import NONE, ONE_LOSS, ONE_WIN, TRAP, WIN, counts, lose, play
from tests.widget.front_end import FrontEnd


@pytest.fixture(params=["no profile", "a profile"])
def board(request, path):
    return Pyramid(3, profile=Profile(path) if request.param == "a profile" else None)


def test_playing_it_again_leaves_the_loss_alone(board):
    page = FrontEnd(board)
    lose(board.game)
    page.press("Play it again")
    assert counts(board.record["medium"]) == (ONE_LOSS, NONE)
    page.play(WIN)
    assert counts(board.record["medium"]) == (ONE_LOSS, ONE_WIN)


def test_undo_after_the_end_leaves_the_loss_alone(board):
    lose(board.game)
    while board.game.moves:
        board.game.undo()
    board.game.play_all(WIN)
    assert counts(board.record["medium"]) == (ONE_LOSS, ONE_WIN)


@pytest.mark.parametrize(
    "restart", [lambda page: page.act("restart"), lambda page: page.widget.game.restart()]
)
def test_a_restart_gives_up_the_first_attempt(board, restart):
    page = FrontEnd(board)
    page.play("draw draw")
    restart(page)
    page.play(WIN)
    assert counts(board.record["medium"]) == (ONE_LOSS, ONE_WIN)


def test_a_deal_whose_solution_was_watched_is_never_won_alone(board):
    page = FrontEnd(board)
    page.act("solution")
    page.press("Play")
    page.wait()
    for _ in range(3):
        board.new_game(3)
        page.play(WIN)
    assert (counts(board.record["medium"])[0], board.record["medium"].helped.won) == (NONE, 4)


def test_help_before_the_first_move_is_remembered_but_is_no_game(board):
    FrontEnd(board).act("check")
    board.new_game(3)
    board.game.play_all(WIN)
    assert counts(board.record["medium"]) == (NONE, ONE_WIN)


def test_a_deal_that_was_only_looked_at_is_still_new(board):
    board.new_game(3)
    board.game.play_all(WIN)
    assert counts(board.record["medium"]) == (ONE_WIN, NONE)


def test_a_deal_is_the_same_when_typed_or_under_other_rules(board):
    board.game.play("draw")
    board.new_game(str(board.game.deal), "unlimited")
    board.game.play_all(WIN)
    assert counts(board.record["unlimited"]) == (NONE, ONE_WIN)


def test_going_back_to_the_first_attempt_after_a_second_is_help(board):
    board.game.play(WIN[0])
    board.new_game(3)
    board.game.play_all("draw draw draw")
    board.previous_game()
    board.game.play_all(WIN[1:])
    assert counts(board.record["medium"])[0] == NONE


def test_a_restart_by_mistake_costs_nothing(board):
    page = FrontEnd(board)
    page.play(WIN[:5])
    page.act("restart")
    board.previous_game()
    page.play(WIN[5:])
    assert counts(board.record["medium"]) == (ONE_WIN, NONE)


def test_looking_back_along_a_finished_game_counts_for_nothing(board):
    board.game.play_all(WIN)
    for step in (board.game.undo, board.game.undo, board.game.redo, board.game.redo):
        step()
    assert counts(board.record["medium"]) == (ONE_WIN, NONE)


def test_a_game_that_comes_with_its_moves_is_helped(board):
    game = Game(3)
    game.replay(WIN[:-1])
    board.game = game
    game.play(WIN[-1])
    assert counts(board.record["medium"]) == (NONE, ONE_WIN)


def test_a_game_counts_once_a_later_one_is_finished(board):
    board.game.play("draw")
    board.new_game(4, "hard")
    assert list(board.record) == []
    lose(board.game)
    assert (list(board.record), counts(board.record["medium"])) == (["medium", "hard"], (ONE_LOSS, NONE))


def test_each_size_and_rule_set_is_counted_apart_with_its_best_score(board):
    board.game.play_all(WIN)
    score = board.game.score
    for game in (Game(3, rows=4), Game(3, rows=5), Game(1, Rules(passes=2))):
        board.game = game
        lose(game)
    record = board.record
    assert list(record) == ["medium", "medium, 4 rows", "medium, 5 rows", "Rules(passes=2)"]
    assert counts(record["three passes", 4]) == counts(record["medium, 4 rows"]) == (ONE_LOSS, NONE)
    assert record["medium"].alone == (*ONE_WIN, score)
    assert record["hard"].alone.best_score is None
    assert f"{score:,}" in record._repr_html_()


def test_the_first_attempt_stands_across_restarts_and_merges(tmp_path):
    first, second = Profile(tmp_path / "first"), Profile(tmp_path / "second")
    lose(play(first, 3).game)
    play(second, 3, WIN)
    assert counts(second.record["medium"]) == (ONE_WIN, NONE)
    second.merge(first)
    play(Profile(tmp_path / "first"), 3, WIN)
    assert counts(first.record["medium"]) == counts(second.record["medium"]) == (ONE_LOSS, ONE_WIN)
    assert [entry.helped for entry in second.games] == [False, True]


def test_moves_after_a_met_challenge_are_no_further_games(profile):
    play(profile, 3, WIN, challenge="100-points")
    assert [played.result for played in profile.games] == ["won"]
    alone, helped = profile.record["medium, challenges"]
    assert (alone.played, alone.streak, helped.played) == (1, 1, 0)


def test_to_finish_a_set_position_gives_up_no_game(profile):
    play(profile, 3, WIN)
    play(profile, 2, "draw")
    play(profile, TRAP, "4S+9C 4H+9D", place="demo")
    assert counts(profile.record["medium"]) == (ONE_WIN, NONE)


def test_a_loaded_game_is_the_previous_one_after_new_but_not_in_the_record(board):
    loaded = Game(1)
    loaded.play_all("K draw")
    board.game = loaded
    board.new_game(2)
    board.previous_game()
    assert (board.game.deal.number, board.moves, list(board.record)) == (1, ("KS", "draw"), [])


def test_clicks_are_ones_own_even_if_they_repeat_the_moves_that_came_with_the_game(board):
    friends = Game(3)
    friends.play_all(WIN)
    board.game = friends
    page = FrontEnd(board)
    page.act("restart")
    page.play(WIN)
    assert counts(board.record["medium"]) == (NONE, ONE_WIN)
