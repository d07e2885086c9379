"""The record is true, whichever boards, notebooks and clocks its games were played on."""

import gc
import json
import shutil
import subprocess
import sys

import pytest

from pyramid_widget import Game, Profile, PyramidError, hint, review_all, solve
from pyramid_widget.engine import saved_games
from pyramid_widget.profile import rows
from pyramid_widget.profile.history import History
from pyramid_widget.profile.profile import take_in_copy
from pyramid_widget.profile.record import games_in_progress
from tests.helpers import DATA, ROOT
from tests.profile.playing import NONE, ONE_LOSS, ONE_WIN, WIN, Table, counts, lines, lose

OTHER_WIN = solve(Game(1)).moves


def record(path):
    return counts(Profile(path).record["medium"])


def with_moves(deal, moves):
    game = Game(deal)
    game.replay(moves)
    return game


def test_a_game_is_given_up_once_a_later_one_is_finished_whatever_boards_are_alive(path):
    alive = [Table(Profile(path), 3).play(WIN), Table(Profile(path), 5).play("draw")]
    again = Table(Profile(path)).new(1).play(OTHER_WIN[:-1])
    assert record(path) == (ONE_WIN, NONE)
    again.play(OTHER_WIN[-1:])
    assert record(path)[0][:3] == (3, 2, 1)
    assert [played.result for played in Profile(path).games] == ["won", "unfinished", "won"]
    alive[1].play("draw")
    assert record(path)[0][:3] == (2, 2, 2)


def test_a_game_that_is_played_beside_another_is_not_given_up_by_it(path):
    slow = Table(Profile(path), 5).play("draw")
    quick = Table(Profile(path), 3).play(WIN[:1])
    slow.play("draw")
    quick.play(WIN[1:])
    assert record(path) == (ONE_WIN, NONE)
    assert [game.id for game in games_in_progress([p.stored for p in Profile(path).games])] == [
        slow.history.present.id
    ]


def test_to_look_at_a_given_up_game_or_ask_about_it_does_not_take_it_back(path, profile):
    table = Table(profile, 5).play("draw").new(3).play(WIN).back()
    table.do(table.history.note_help)
    assert record(path) == (ONE_WIN, ONE_LOSS)


def test_a_friends_game_is_not_the_players_until_they_move_in_it(path, profile):
    Table(profile, 3).play(WIN)
    Table(profile, 4).play("draw")
    friends = lose(Game(5))
    whole = friends.moves
    friends.replay(whole[:3])
    table = Table(profile, friends, place="link")
    table.do(table.history.note_help)
    friends.replay(whole)
    friends.undo()
    table = Table(Profile(path), place="link")
    table.game.redo()
    assert (len(profile.games), record(path)) == (2, (ONE_WIN, NONE))
    table.do(table.history.rewind, 3).play(whole[3:4])
    assert len(profile.games) == 2
    table.play([next(move for move in table.game.legal_moves if move != whole[4])])
    assert [played.helped for played in profile.games] == [False, False, True]


def test_moves_that_only_a_tab_kept_can_be_claimed_as_a_helped_game(path, profile):
    for game in (Game(4), with_moves(3, WIN)):
        table = Table(profile, game)
        table.do(table.history.claim)
    assert (len(profile.games), record(path)) == (1, (NONE, ONE_WIN))


def test_a_deal_that_a_friends_game_has_shown_is_not_won_alone(path, profile):
    Table(profile, with_moves(3, WIN))
    Table(profile, 3).play(WIN)
    assert record(path) == (NONE, ONE_WIN)


@pytest.mark.parametrize("deal", [3, None], ids=["dealt again", "resumed"])
def test_a_draw_on_a_second_board_is_no_help_but_a_hint_there_is(tmp_path, deal):
    for name, expected in (("draw", ONE_WIN), ("hint", NONE)):
        first = Table(Profile(tmp_path / name), 3).play(WIN[:1])
        second = Table(Profile(tmp_path / name), deal)
        second.game.play("draw" if name == "draw" else hint(second.game))
        first.play(WIN[1:])
        assert record(tmp_path / name)[0] == expected


@pytest.mark.parametrize("shared", [True, False], ids=["one Game", "each resumes it"])
def test_two_profile_objects_count_one_win_once(path, shared):
    first = Table(Profile(path), 3).play(WIN[:-1])
    second = Table(Profile(path), first.game if shared else None)
    first.play(WIN[-1:])
    second.play(WIN[len(second.game.moves) :])
    assert (record(path), len(Profile(path).games)) == ((ONE_WIN, NONE), 1)


@pytest.mark.parametrize(
    ("way", "helped"),
    [
        (lambda game: game.play_all(WIN), False),
        (lambda game: game.play_all(" ".join(WIN)), False),
        (lambda game: game.play_all(solve(game)), True),
        (lambda game: game.replay(solve(game)), True),
        (lambda game: game.play(hint(game)), True),
        (lambda game: game.play_all([hint(game)]), True),
    ],
)
def test_to_play_a_hint_or_a_solution_is_help(way, helped):
    table = Table(None, 3)
    way(table.game)
    assert [played.helped for played in table.history.games] == [helped]


def test_a_replay_is_helped_though_the_clock_was_set_back(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rows, "_last_time", rows.now() + 10**12)
        lose(Table(Profile(path), 3).game)
    Table(Profile(path), 3).play(WIN)
    assert record(path) == (ONE_LOSS, ONE_WIN)


def test_a_game_declared_lost_is_lost_and_stays_so(path, profile):
    table = Table(profile, 9).play("draw")
    table.history.declare_lost()
    table.play("draw")
    assert ([played.result for played in Profile(path).games], record(path)[0]) == (["lost"], ONE_LOSS)
    table.game.undo()
    table.game.undo()
    table.play(table.game.legal_moves[:1] if table.game.legal_moves[0] != "draw" else "draw draw draw")
    assert [(played.result, played.helped) for played in profile.games] == [
        ("lost", False),
        ("unfinished", True),
    ]


def test_a_challenge_is_kept_and_a_new_one_begins_another_attempt(path, profile):
    table = Table(profile, Game(1, challenge="1-K")).play("KS")
    table.game.challenge = "4-A"
    table.play("draw")
    kept = [(played.game.challenge.text, played.result, played.helped) for played in Profile(path).games]
    assert kept == [("1-K", "won", False), ("4-A", "unfinished", True)]
    assert table.back().game.challenge.text == "1-K"


def ways_back(table, count):
    return [table.back().game.deal.number for _ in range(count)]


@pytest.mark.parametrize("kept", [True, False], ids=["a profile", "no profile"])
def test_previous_goes_round_the_played_games_and_past_the_others(profile, kept):
    table = Table(profile if kept else None, 9).new(1)
    assert not table.history.can_go_back
    with pytest.raises(PyramidError, match="no previous game"):
        table.back()
    first = table.play("draw").game
    table.new(2).play("draw").new(8).new(3).play("draw").new(7)
    assert table.history.can_go_back
    assert ways_back(table, 6) == [3, 2, 1, 3, 2, 1]
    assert table.game is first
    assert ways_back(table.new(6), 2) == [1, 2]


def test_previous_has_the_boards_games_then_the_places_then_any_that_were_uploaded(tmp_path, path, profile):
    laptop = Profile(tmp_path / "laptop")
    lose(Table(laptop, 1, place="elsewhere").game)
    Table(profile, 2).play("draw")
    table = Table(Profile(path), 3).play("draw").new(9)
    Table(profile, 4).play("draw")
    profile.merge(laptop)
    assert ways_back(table, 5) == [3, 4, 2, 1, 3]


def test_previous_goes_back_to_a_line_that_was_restarted_in_a_cell():
    table = Table(None, 2).play("draw").new(1).play("KS draw")
    game = table.game
    game.restart()
    assert (table.back().game is game, game.moves) == (True, ("KS", "draw"))


@pytest.mark.parametrize("own_moves", ["", "draw"])
def test_an_uploaded_game_in_progress_goes_on_the_table(tmp_path, path, profile, own_moves):
    laptop = Profile(tmp_path / "laptop")
    Table(laptop, 3).play(WIN[:5])
    table = Table(profile, 5).play(own_moves)
    assert table.do(table.history.catch_up).game.deal.number == 5
    profile.merge(laptop)
    assert Table(Profile(path)).game.moves == WIN[:5]
    table.do(table.history.catch_up).play(WIN[5:])
    assert record(path) == (ONE_WIN, NONE)
    assert table.history.can_go_back == bool(own_moves)


def test_another_tabs_game_stays_there_unless_it_is_this_one(tmp_path, path, profile):
    table = Table(profile, 3).play(WIN[:2])
    copy = shutil.copy(path, tmp_path / "tab")
    Table(Profile(copy)).play(WIN[2:4]).new(5).play("draw")
    take_in_copy(profile, copy)
    assert table.do(table.history.catch_up).game.moves == WIN[:4]
    assert Table(Profile(path)).game.deal.number == 5


def test_a_followed_game_is_kept_as_it_is_mended_but_is_not_in_the_record(path, profile):
    deal = Game(3).position
    table = Table(profile, Game.follow(" ".join(deal.pyramid)))
    table.game.play("draw", turns_up=deal.stock[0])
    table.game.mend(deal.stock[0], deal.stock[1])
    assert Table(Profile(path)).game.position.waste == deal.stock[1:2]
    table.new(4)
    assert ([played.game.followed for played in profile.games], dict(profile.record)) == ([True], {})
    assert review_all(profile).practice().steps[0].kind == "say"


def test_only_save_writes(path, profile):
    game = Game(3)
    history, before = History(game, profile.store), path.read_bytes()
    game.play("draw")
    history.follow()
    assert (len(history.games), path.read_bytes()) == (1, before)
    history.save()
    assert lines(Profile(path)) == [(3, "draw")]


def test_with_no_profile_a_move_makes_no_json(monkeypatch):
    table = Table(None, 3)
    with monkeypatch.context() as patch:
        patch.delattr(json, "dumps")
        for move in WIN:
            table.game.play(move)
    assert [played.result for played in table.history.games] == ["won"]


def test_a_game_too_long_to_store_is_said_to_be_and_kept_as_far_as_it_fits(path, profile, monkeypatch):
    monkeypatch.setattr(saved_games, "MAX_MOVES", 2)
    table = Table(profile, 3).play("draw draw").play("draw")
    assert ("limit is 2" in profile.trouble, lines(Profile(path))) == (True, [(3, "draw draw")])
    table.new(4)
    assert profile.trouble is None


def test_observers_hear_of_any_write_to_the_file_and_are_held_weakly(tmp_path, path, profile):
    class View:
        def changed(self):
            heard.append(len(profile.games))

    heard, view, table = [], View(), Table(Profile(path), 3)
    profile.observe(view.changed)
    table.play("draw").history.save()
    Table(laptop := Profile(tmp_path / "laptop"), 4).play("draw")
    Profile(path).merge(laptop)
    profile.unobserve(view.changed)
    table.play("draw")
    profile.observe(view.changed)
    del view
    gc.collect()
    table.play("draw")
    assert heard == [1, 2]


def test_format_1_keeps_its_record_through_the_upgrade_and_is_not_changed_by_reading(tmp_path):
    old = tmp_path / "old.pyramid"
    shutil.copy(DATA / "profile-v1.pyramid", old)
    before, counted = old.read_bytes(), dict(Profile(old).record)
    new = Profile(tmp_path / "new")
    new.merge(old)
    assert (len(counted), old.read_bytes()) == (2, before)
    Profile(old).player = "Ada"
    assert dict(Profile(old).record) == dict(new.record) == counted


@pytest.mark.slow
def test_a_history_with_no_profile_loads_neither_sqlite_nor_the_lessons():
    code = (
        "import sys; from pyramid_widget import Game\n"
        "from pyramid_widget.profile.history import History\n"
        "history = History(game := Game(1)); game.play('draw'); history.follow(); history.games\n"
        "assert not {'sqlite3', 'pyramid_widget.coach', 'pyramid_widget.lessons'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
