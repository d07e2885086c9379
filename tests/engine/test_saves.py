import json
import os
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import Challenge, Deal, Game, Position, PyramidError
from tests.helpers import DATA, games

VERSION_1 = (DATA / "game-v1.json").read_text()


def edited(**fields):
    return json.dumps(json.loads(VERSION_1) | fields)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_version_1_opens_as_editors_save_it(tmp_path, encoding, newline):
    file = tmp_path / "game.json"
    file.write_text(VERSION_1, encoding=encoding, newline=newline)
    game = Game.load(file)
    assert (game.deal.number, game.rules.name) == (1, "medium")
    assert (game.moves, game.undone) == (("KS", "draw", "3S+TC"), ("draw",))


@given(games())
def test_a_game_from_any_position_is_saved(game):
    loaded = Game.from_json(Game(game.position).to_json())
    assert loaded.positions == (game.position,)


@pytest.mark.parametrize("start", [1, Position.setup("K / 6 7")])
def test_a_challenge_is_kept_by_a_copy_a_pickle_and_a_save(start):
    game = Game(start, challenge="4-A")
    for twin in (game.copy(), pickle.loads(pickle.dumps(game)), Game.from_json(game.to_json())):
        assert twin.challenge == Challenge(rank="A", count=4)
    assert json.loads(game.to_json())["version"] == 3


def test_a_game_without_its_challenge_is_saved_as_it_always_was():
    game = Game.from_json(VERSION_1).with_challenge("300-points")
    assert game.with_challenge(None).to_json() == VERSION_1
    assert game.challenge == Challenge(score=300)


def test_a_typed_deal_stays_a_deal():
    deal = Deal.parse(str(Deal.numbered(5)))
    loaded = Game.from_json(Game(deal).to_json())
    assert (loaded.deal, loaded.deal.number) == (deal, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (VERSION_1[:200], "not valid JSON"),
        ("[]", 'lacks "format"'),
        (edited(version=99), "newer version of pyramid-widget"),
        (edited(version="1"), "version must be a whole number"),
        (edited(moves=["KS", "KS"]), "Move 2, 'KS': K♠ is no longer on the table"),
        (edited(undone=[None]), "Move 4"),
        (edited(moves="KS"), '"moves" must be a list'),
        (edited(rules={"jokers": 2}), "'jokers' is not a setting"),
        (edited(rules={"passes": 0}), "from 1 to 9, or unlimited, not '0'"),
        (edited(version=3, challenge="5-A"), "is not a challenge"),
        (edited(deal=2), "not those of deal 2"),
        (edited(waste="QS"), "at most 24 cards"),
        (VERSION_1.replace('"stock"', '"stack"'), 'has no "stock"'),
        (edited(moves=["draw"] * 10_001), "the limit is 10,000"),
        (" " * 1_000_001, "the limit is 1 MB"),
        ("[" * 500_000, "too many nested"),
        (b"\x81\xff\xff", "cannot be read as text"),
        (VERSION_1.encode("utf-16-le"), "save it again as UTF-8"),
        (None, "is JSON text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(PyramidError, match=message):
        Game.from_json(text)


@given(
    st.sampled_from(list(json.loads(VERSION_1))),
    st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=5), st.lists, max_leaves=4),
)
def test_any_damaged_field_loads_or_is_refused(field, value):
    try:
        game = Game.from_json(edited(**{field: value}))
    except PyramidError:
        return
    assert Game.from_json(game.to_json()).positions == game.positions


def test_the_longest_game_that_saves_also_loads(tmp_path):
    game, file = Game(Position.setup("K", stock="2", rules="unlimited")), tmp_path / "game.json"
    game.replay(["draw", "redeal"] * 5000)
    game.save(file)
    game.play("draw")
    with pytest.raises(PyramidError, match="Cannot save a game of 10,001 moves"):
        game.save(file)
    assert len(Game.load(file).moves) == 10_000


def test_a_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "game.json"
    file.write_text(VERSION_1)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(PyramidError, match="No space left"):
        Game(2).save(file)
    assert (file.read_text(), list(tmp_path.iterdir())) == (VERSION_1, [file])


def test_paths_that_cannot_be_used(tmp_path):
    for path in (tmp_path / "no" / "game.json", tmp_path, "~no-such-user/game.json", None):
        with pytest.raises(PyramidError, match="path"):
            Game(1).save(path)
        with pytest.raises(PyramidError, match="path"):
            Game.load(path)


def test_a_setting_that_a_save_lacks_has_its_default():
    assert Game.from_json(edited(rules={"passes": 1})).rules.name == "hard"
