"""The record is true, whichever boards, notebooks and clocks its games were played on."""

import gc
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from pyramid_widget import Game, Profile, hint, review_all, solve
from pyramid_widget.profile import rows
from pyramid_widget.profile.history import History, left_game
from tests.helpers import DATA, ROOT
from tests.profile.playing import WIN, Table, lines

NONE = (0, 0, 0, None)
ONE_WIN, ONE_LOSS = (1, 1, 1, len(WIN)), (1, 0, 0, None)


def record(path):
    return Profile(path).record["medium"]


def test_a_game_in_progress_in_another_notebook_does_not_count(path):
    other = Table(Profile(path), 5).play("draw")
    Table(Profile(path), 3).play(WIN)
    assert record(path) == (ONE_WIN, NONE)
    other.new(6)
    assert record(path).alone[:2] == (2, 1)
    other.put(other.history.go_back())
    assert record(path) == (ONE_WIN, NONE)


def test_a_game_is_given_up_only_by_the_last_board_that_has_it(path):
    first, second = Table(Profile(path), 5).play("draw"), Table(Profile(path))
    second.new(6)
    assert record(path).alone == NONE
    first.new(7)
    assert record(path).alone == ONE_LOSS


def test_a_game_given_up_the_next_day_counts(path):
    Table(Profile(path), 5).play("draw").history.close()
    Table(Profile(path)).new(6)
    assert record(path).alone == ONE_LOSS


@pytest.mark.parametrize("deal", [3, None], ids=["dealt again", "resumed"])
def test_a_draw_on_a_second_board_is_no_help_but_a_hint_there_is(tmp_path, deal):
    for name, expected in (("draw", ONE_WIN), ("hint", NONE)):
        first = Table(Profile(tmp_path / name), 3).play(WIN[:1])
        second = Table(Profile(tmp_path / name), deal)
        second.game.play("draw" if name == "draw" else hint(second.game))
        first.play(WIN[1:])
        assert record(tmp_path / name).alone == expected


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
        Table(Profile(path), 3).play("draw").new(4)
    Table(Profile(path), 3).play(WIN)
    assert record(path) == (ONE_LOSS, ONE_WIN)


def test_a_game_declared_lost_is_lost_and_stays_so(path, profile):
    table = Table(profile, 9).play("draw")
    table.history.declare_lost()
    table.play("draw")
    assert ([played.result for played in Profile(path).games], record(path).alone) == (["lost"], ONE_LOSS)
    table.game.undo()
    table.game.undo()
    table.play(table.game.legal_moves[:1] if table.game.legal_moves[0] != "draw" else "draw draw draw")
    assert [(played.result, played.helped) for played in profile.games] == [
        ("lost", False),
        ("unfinished", True),
    ]


@pytest.mark.parametrize("own_moves", ["", "draw"])
def test_an_uploaded_game_in_progress_goes_on_the_table(tmp_path, path, profile, own_moves):
    Table(laptop := Profile(tmp_path / "laptop"), 3).play(WIN[:5])
    table = Table(profile, 5).play(own_moves)
    assert table.history.catch_up() is None
    profile.merge(laptop)
    assert left_game(Profile(path), "", None, None, None).moves == WIN[:5]
    table.put(table.history.catch_up()).play(WIN[5:])
    assert (record(path), table.history.catch_up()) == ((ONE_WIN, NONE), None)
    assert table.history.go_back().deal.number == 5


def test_another_tabs_game_stays_there_unless_it_is_this_one(tmp_path, profile):
    table = Table(profile, 3).play(WIN[:2])
    other = Table(tab := Profile(shutil.copy(tmp_path / "ada.pyramid", tmp_path / "tab"))).play(WIN[2:4])
    other.new(5).play("draw")
    profile.merge(tab, resume=False)
    assert table.history.catch_up().moves == WIN[:4]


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
    history = History(game := Game(3), profile)
    before = path.read_bytes()
    history.settle()
    game.play("draw")
    history.follow()
    assert (len(history.games), path.read_bytes()) == (1, before)
    history.save()
    assert lines(Profile(path)) == [(3, "draw")]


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
    old = shutil.copy(DATA / "profile-v1.pyramid", tmp_path)
    with closing(sqlite3.connect(old)) as db, db:  # as if its game in progress had been given up
        db.execute("DELETE FROM records WHERE kind = 'shelf'")
    before, counted = (tmp_path / "profile-v1.pyramid").read_bytes(), dict(Profile(old).record)
    assert sum(standing.helped.played for standing in counted.values()) == 1
    (new := Profile(tmp_path / "new")).merge(old)
    assert (tmp_path / "profile-v1.pyramid").read_bytes() == before
    Profile(old).keep_option("guard", True)
    assert dict(Profile(old).record) == dict(new.record) == counted


@pytest.mark.slow
def test_a_history_with_no_profile_loads_neither_sqlite_nor_the_coach():
    code = (
        "import sys; from pyramid_widget import Game; from pyramid_widget.profile.history import History\n"
        "history = History(game := Game(1)); game.play('draw'); history.follow(); history.record\n"
        "assert not {'sqlite3', 'pyramid_widget.coach', 'pyramid_widget.lessons'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
