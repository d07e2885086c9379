"""Files that are no sound profile, and disks that will not take one."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

from pyramid_widget import Profile, Pyramid, PyramidError
from pyramid_widget.profile import database, store
from pyramid_widget.profile.database import read_copy
from pyramid_widget.profile.rows import MAX_BYTES, Row
from tests.profile.playing import WIN, Table, lines, play

pytestmark = pytest.mark.usefixtures("anywhere")


def sql(script):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return change


def edit(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def another_programs(path):
    path.unlink()
    sql("PRAGMA journal_mode = WAL; CREATE TABLE records (x)")(path)


SPOILED = {
    "text": (edit(lambda _: b'{"format": "pyramid-widget game"}'), "not a Pyramid profile"),
    "another program's": (another_programs, "not a Pyramid profile"),
    "newer": (sql("PRAGMA user_version = 5; CREATE TABLE more (x)"), "newer version"),
    "oversized": (lambda path: os.truncate(path, MAX_BYTES + 1), "limit is 50 MB"),
    "cut short": (edit(lambda data: data[:-5000]), "damaged"),
    "only a header": (edit(lambda data: data[:100]), "damaged"),
    "a page zeroed": (edit(lambda data: data[:4096] + bytes(4096) + data[8192:]), "damaged"),
    "one card changed": (edit(lambda data: data.replace(WIN[-1].encode(), b"2C+JD")), "damaged"),
    "a wrong type": (sql("UPDATE records SET at = 'soon'"), "damaged"),
    "a trigger": (sql("CREATE TRIGGER t AFTER INSERT ON records BEGIN DELETE FROM records; END"), "damaged"),
    "an index on a function": (sql("CREATE INDEX i ON records (hex(game))"), "damaged"),
    "an endless view": (
        sql(
            "DROP TABLE records; CREATE VIEW records AS "
            "WITH RECURSIVE r(kind) AS (SELECT 1 UNION ALL SELECT kind FROM r) SELECT * FROM r"
        ),
        "damaged",
    ),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_bad_file_is_refused_by_name_and_left_untouched(tmp_path, path, profile, how):
    play(profile, 3, ()).game.play_all(WIN)
    mine = Profile(tmp_path / "mine.pyramid")
    spoil, words = SPOILED[how]
    spoil(path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for use in (Profile, mine.merge, lambda path: read_copy(path.read_bytes(), path.name)):
        with pytest.raises(PyramidError, match=f"ada.pyramid.*{words}"):
            use(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "forge",
    [
        lambda row: row._replace(game=row.game.replace("draw", "KH")),
        lambda row: row._replace(game="[" * 100_000),
        lambda row: row._replace(value="[" * 100_000),
        lambda row: row._replace(value=row.value.replace('"moved":true', '"moved":"<script>"')),
        lambda row: row._replace(value=row.value.replace('"started":', '"started":99999')),
        lambda row: row._replace(at=2**63 - 1),
        lambda row: row._replace(kind="code"),
        lambda row: Row("option", "guard", "", 1, '"yes"'),
    ],
)
def test_a_forged_row_with_a_true_checksum_is_not_merged(tmp_path, profile, forge):
    play(profile, 3)
    profile.store.take([forge(profile.store.rows("game")[0]._replace(part="forged"))])
    mine = Profile(tmp_path / "mine.pyramid")
    with pytest.raises(PyramidError, match=r"ada\.pyramid is damaged"):
        mine.merge(profile)
    assert mine.games == []


def test_a_copy_in_bytes_is_read_whole_under_the_name_that_it_is_given(profile):
    play(profile, 3)
    copy = read_copy(profile.to_bytes(), "week 2/ada")
    assert (copy.name, sorted(copy.all_rows())) == ("week 2/ada", sorted(profile.store.all_rows()))
    with pytest.raises(PyramidError, match="empty is not a Pyramid profile"):
        read_copy(b"", "empty")


@pytest.mark.slow
def test_any_changed_bytes_are_refused_or_harmless(path, profile):
    for deal in range(1, 9):
        play(profile, deal, "draw draw")
    sound, expected, chance, refused = path.read_bytes(), lines(profile), random.Random(1), 0
    for _ in range(200):
        data = bytearray(sound)
        for _ in range(chance.choice([1, 1, 5])):
            data[chance.randrange(chance.choice([200, len(data), len(data)]))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            found = Profile(path)
        except PyramidError:
            refused += 1
        else:
            assert lines(found) == expected
        assert path.read_bytes() == data
    assert refused > 50


def test_a_path_that_cannot_be_a_profile_is_refused(tmp_path, profile):
    for bad, words in ((tmp_path, "not a Pyramid"), (tmp_path / "no" / "a", "no such folder"), (7, "path")):
        with pytest.raises(PyramidError, match=words):
            Profile(bad)
    (empty := tmp_path / "empty").touch()
    for bad, words in ((tmp_path / "typo", "no file"), (empty, "not a Pyramid")):
        with pytest.raises(PyramidError, match=words):
            profile.merge(bad)
    assert (empty.stat().st_size, (tmp_path / "typo").exists()) == (0, False)


def test_a_file_that_goes_bad_during_play_is_left_alone_and_play_goes_on(path, profile):
    board = play(profile, 4)
    sound = path.read_bytes()
    path.write_bytes(b"something else" * 99)
    board.game.play("draw")
    board.new_game(5)
    assert ("ada.pyramid is damaged" in profile.trouble, path.read_bytes()) == (True, b"something else" * 99)
    path.write_bytes(sound)
    board.game.play("draw")
    assert (profile.trouble, lines(Profile(path))) == (None, [(4, "draw draw"), (5, "draw")])


def test_a_profile_stops_growing_at_its_limit_and_still_opens(path, profile, monkeypatch):
    for module in (store, database):
        monkeypatch.setattr(module, "MAX_BYTES", 4 * 4096)
    for deal in range(1, 16):
        play(profile, deal)
    assert "has reached" in profile.trouble
    assert 0 < len(Profile(path).games) < len(profile.games) == 15
    rescued = path.with_name("rescued")
    rescued.write_bytes(profile.to_bytes())
    assert rescued.stat().st_size > store.MAX_BYTES
    assert len(Profile(rescued).games) == 15
    assert Profile(path.with_name("new")).merge(rescued) == 15
    assert len(Profile(path.with_name("new")).games) == 15


def test_no_copy_is_made_that_would_be_too_large_to_open(profile, monkeypatch):
    for deal in range(1, 16):
        play(profile, deal)
    monkeypatch.setattr(database, "MAX_COPY_BYTES", 3 * 4096)
    with pytest.raises(PyramidError, match="has reached"):
        profile.to_bytes()


def test_a_write_that_another_tab_overwrote_is_made_again(path, profile):
    """JupyterLite has no locks, and stores whole files."""
    board, stale = Pyramid(4, profile=profile), path.read_bytes()
    board.game.play("draw")
    path.write_bytes(stale)
    play(Profile(path), 5)
    profile.player = "Ada"
    assert lines(Profile(path)) == [(4, "draw"), (5, "draw")]


@pytest.mark.parametrize(
    "lose",
    [
        lambda path: path.unlink(),
        lambda path: path.rename(path.with_name("renamed")),
        lambda path: path.write_bytes(b""),
        lambda path: (path.unlink(), Profile(path)),
    ],
    ids=["deleted", "renamed", "emptied", "made anew"],
)
def test_a_file_that_goes_while_it_is_open_comes_back_whole(path, profile, lose):
    earlier = Table(profile, 1)
    for deal in range(2, 22):
        earlier.new(deal).play("draw")
    table = Table(Profile(path), 50)
    lose(path)
    assert len(table.history.games) == 20
    table.play("draw")
    assert len(Profile(path).games) == 21


def test_only_damage_is_called_damage(path, profile, monkeypatch):
    def refuse(*_, **__):
        error = sqlite3.OperationalError("invalid uri authority: server")
        error.sqlite_errorcode = sqlite3.SQLITE_ERROR
        raise error

    monkeypatch.setattr(sqlite3, "connect", refuse)
    with pytest.raises(PyramidError, match=r"Cannot use ada\.pyramid: invalid uri authority"):
        Profile(path)


def test_a_name_that_is_not_text_is_still_a_profile(tmp_path):
    Table(Profile(path := tmp_path / os.fsdecode(b"Chlo\xe9 ?#%.pyramid")), 3).play("draw")
    assert "Chlo" in Profile(path)._repr_html_().encode().decode()
