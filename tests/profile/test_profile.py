import random
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from unittest.mock import MagicMock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Profile, Pyramid, PyramidError
from pyramid_widget.profile import rows
from pyramid_widget.profile.lesson_work import tick
from tests.helpers import DATA, ROOT
from tests.profile.playing import TRAP, WIN, Table, lines, lose, play
from tests.widget.front_end import FrontEnd


def test_every_game_is_kept_oldest_first_with_when_and_whether_helped(path, profile):
    board = play(profile, 3, WIN)
    board.new_game(4)
    board.new_game(TRAP)
    board.game.play("4H+9C")
    board.new_game(5)
    FrontEnd(board).act("hint")
    board.game.play("draw")
    games = Profile(path).games
    assert lines(profile) == [(3, " ".join(WIN)), (None, "4H+9C"), (5, "draw")]
    assert [(e.result, e.helped) for e in games] == [("won", False), ("lost", False), ("unfinished", True)]
    assert timedelta(0) < games[0].updated - games[0].started < datetime.now(UTC) - games[0].started
    assert (repr(profile), repr(games)) == ("<Profile: ada.pyramid, 3 games>", "<PlayedGames: 3 games>")
    assert "Set position" in games._repr_html_()
    assert [file.name for file in path.parent.iterdir()] == ["ada.pyramid"]


def test_the_unfinished_game_comes_back_as_the_same_attempt(path, profile):
    play(profile, 3, WIN[:5])
    for move in WIN[5:8]:
        Pyramid(profile=Profile(path)).game.play(move)
    Pyramid(profile=Profile(path)).game.play_all(WIN[8:])
    assert lines(profile) == [(3, " ".join(WIN))]
    assert profile.record["medium"].alone.won == 1
    assert Pyramid(profile=profile).moves == ()


def test_redo_help_and_previous_games_come_back(path, profile):
    board = play(profile, 4)
    board.new_game(5, "hard")
    board.game.play_all("draw draw")
    board.game.undo()
    board = Pyramid(profile=Profile(path))
    assert (board.game.rules.name, board.moves, board.game.undone) == ("hard", ("draw",), ("draw",))
    board.previous_game()
    board.game.play("draw")
    assert lines(profile) == [(4, "draw draw"), (5, "draw")]
    assert [entry.helped for entry in profile.games] == [False, True]


def test_a_fresh_deal_is_not_dealt_again(profile):
    assert Pyramid(profile=profile).game.deal == Pyramid(profile=profile).game.deal
    assert profile.games == []


@pytest.mark.parametrize("asked", [{"deal": 5}, {"rules": "hard"}, {"rows": 4}])
def test_a_board_for_another_game_does_not_displace_the_unfinished_one(profile, asked):
    play(profile, 4)
    other = Pyramid(profile=profile, **asked)
    assert (other.moves, Pyramid(profile=profile).moves) == ((), ("draw",))
    other.previous_game()
    assert other.game.deal.number == 4


def test_each_place_keeps_its_own_game_even_if_unmoved_or_ended(profile):
    play(profile, 3, WIN, place="week 1")
    Pyramid(4, profile=profile, place="week 2")
    assert Pyramid(9, profile=profile, place="week 1").status == "won"
    assert Pyramid(9, profile=profile, place="week 2").game.deal.number == 4
    assert Pyramid(9, profile=profile, place="week 3").game.deal.number == 9


def test_a_game_on_two_boards_or_opened_again_is_stored_once(profile):
    game = Game(4)
    boards = [Pyramid(game, profile=profile) for _ in range(2)]
    game.play("draw")
    boards[0].game = profile.games[0].game
    boards[0].game.play("draw")
    assert lines(profile) == [(4, "draw draw")]
    assert not profile.games[0].helped


def test_two_tabs_that_play_on_from_one_game_both_keep_their_line(path, profile):
    play(profile, 3, WIN[:1])
    one, other = (Pyramid(profile=Profile(path)) for _ in range(2))
    one.game.play_all(WIN[1:])
    other.game.play("draw")
    assert lines(profile) == [(3, " ".join(WIN)), (3, f"{WIN[0]} draw")]
    assert profile.record["medium"].alone.won == 1


def test_options_are_kept_but_arguments_win_and_are_not(path, profile):
    page = FrontEnd(Pyramid(1, profile=profile, show_partners=True))
    page.act("options")
    page.press("Four-colour deck")
    page.widget.winnable = False
    assert Profile(path).options == {"four_colour": True, "winnable": False}
    board = Pyramid(1, profile=profile, four_colour=False)
    assert (board.four_colour, board.winnable, board.show_partners) == (False, False, False)
    assert profile.options["four_colour"]


def test_any_text_can_name_a_row_and_an_unchanged_row_is_not_written_again(path, profile):
    names = ["a", "'; DROP TABLE records; --"]
    for name in names:
        profile.store.put("bookmark", name, "here")
    revision = profile.store.revision
    profile.store.put("bookmark", "a", "here")
    assert (profile.store.revision, list(Profile(path).store.values("bookmark"))) == (revision, names)


def test_a_change_stands_over_one_from_a_clock_that_was_ahead(profile, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rows, "_last_time", (time.time_ns() + 10**15) // 1000)
        profile.store.put("bookmark", "page", "from the future")
    profile.store.put("bookmark", "page", "today")
    assert profile.store.values("bookmark") == {"page": "today"}


def test_a_later_copy_of_a_game_replaces_the_earlier(tmp_path, path, profile):
    teacher = Profile(tmp_path / "teacher.pyramid")
    play(profile, 4)
    early = shutil.copy(path, tmp_path / "early.pyramid")
    assert teacher.merge(profile) == 1
    board = Pyramid(profile=profile)
    board.game.undo()
    lose(board.game)
    assert (teacher.merge(path), teacher.merge(early), teacher.merge(teacher)) == (0, 0, 0)
    assert lines(teacher) == lines(profile) == [(4, " ".join(board.moves))]


def state(profile):
    return lines(profile), dict(profile.record), profile.options, profile.progress


@pytest.mark.slow
@settings(max_examples=20)
@given(st.integers().map(random.Random))
def test_profiles_agree_after_merging_in_any_order_and_lose_no_line(tmp_path_factory, chance):
    folder = tmp_path_factory.mktemp("merging")
    profiles = [Profile(folder / name) for name in "abc"]
    for step in range(14):
        profile, other = chance.sample(profiles, 2)
        board = Pyramid(chance.choice([None, None, 1, 2]), profile=profile, winnable=False)
        board.game.play(chance.choice(board.game.legal_moves))
        profile.store.put("option", "guard", chance.random() < 0.5)
        tick(profile.store, str(step))
        if chance.random() < 0.4:
            other.merge(profile)
    played = [line for profile in profiles for line in lines(profile)]
    for profile in profiles:
        for other in chance.sample(profiles, 3):
            profile.merge(other)
    merged = state(profiles[0])
    assert state(profiles[1]) == state(profiles[2]) == merged
    assert all(any(deal == d and kept.startswith(line) for d, kept in merged[0]) for deal, line in played)
    assert list(merged[3]) == [str(step) for step in range(14)]
    before = (folder / "a").read_bytes()
    assert (profiles[0].merge(profiles[1]), (folder / "a").read_bytes()) == (0, before)


def test_a_copy_as_bytes_is_a_whole_profile(tmp_path, profile):
    play(profile, 3, WIN)
    (copy := tmp_path / "copy #1?.pyramid").write_bytes(profile.to_bytes())
    assert state(Profile(copy)) == state(profile)


def test_the_first_format_opens(tmp_path):
    profile = Profile(shutil.copy(DATA / "profile-v1.pyramid", tmp_path))
    assert [(e.game.title, e.result, e.helped) for e in profile.games] == [
        ("Deal 3", "won", False),
        ("Set position", "lost", False),
        ("Deal 7, 4 rows", "lost", False),
        ("Deal 5", "unfinished", True),
    ]
    assert profile.record["medium"].alone[:4] == (1, 1, 1, 51)
    assert (profile.options, profile.store.get("bookmark", "page")) == ({"four_colour": True}, "here")
    assert (profile.progress["pairs"].finished, profile.progress["pairs"].answered) == (
        True,
        {"0123456789abcdef"},
    )
    assert Pyramid(profile=profile).game.undone == ("draw",)
    assert Profile(tmp_path / "new").merge(profile) == 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"profile": "ada.pyramid"}, r"Profile\("), ({"place": 3}, "place"), ({"place": "\ud800"}, "place")],
)
def test_bad_arguments_are_refused(profile, arguments, words):
    with pytest.raises(PyramidError, match=words):
        Pyramid(1, **{"profile": profile} | arguments)


@pytest.mark.slow
def test_a_board_with_no_profile_writes_nothing_and_loads_no_sqlite(tmp_path):
    code = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from pyramid_widget import Pyramid\n"
        "board = Pyramid(1); board.game.play('draw'); board.new_game(2)\n"
        "board.previous_game()\n"
        "assert board.moves == ('draw',) and not board.record\n"
        "assert 'pyramid_widget.profile.store' not in sys.modules"  # IPython loads sqlite3 for itself
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_long_merge_shows_its_progress(tmp_path, profile, monkeypatch):
    bar = MagicMock()
    monkeypatch.setattr("pyramid_widget.profile.merging._MANY_GAMES", 2)
    monkeypatch.setattr("tqdm.auto.tqdm", bar)
    Table(other := Profile(tmp_path / "other"), 1).play("draw").new(2).play("draw")
    assert (profile.merge(other), bar.call_args.kwargs["total"]) == (2, 2)
    assert bar().__enter__().update.call_count == 2
