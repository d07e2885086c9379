import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from pyramid_widget import PyramidError
from pyramid_widget.site.builder.files import sha256, write_files
from pyramid_widget.site.builder.output import MANIFEST, publish

OLD = {
    "index.html": b"old",
    "same.js": b"same",
    "gone/deep/a.js": b"a",
    "shared/b.js": b"b",
    "turns": b"file",
}
NEW = {"index.html": b"new", "same.js": b"same", "fresh/c.js": b"c", "turns/folder.js": b"d", "gone": b"file"}
THEIRS = {"CNAME": b"example.org", ".git/HEAD": b"main", "shared/notes.txt": b"mine"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def put(files, out):
    site = out.with_name("site")
    shutil.rmtree(site, ignore_errors=True)
    write_files(site, files)
    publish(site, out)


def held(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if name != MANIFEST}


def test_a_rebuild_replaces_its_own_files_and_no_others(out):
    put(OLD, out)
    write_files(out, THEIRS)
    put(NEW, out)
    assert held(out) == NEW | THEIRS
    assert [path for path in out.rglob("*") if path.is_dir() and not any(path.iterdir())] == []


@pytest.mark.parametrize("name", ["index.html", "fresh", "fresh/c.js/inside", "gone/mine.txt"])
def test_a_file_of_the_users_in_the_way_stops_the_build(out, name):
    put(OLD, out)
    write_files(out, {name: b"mine"})
    with pytest.raises(PyramidError, match="is in the way"):
        put(NEW, out)
    assert held(out) == OLD | {name: b"mine"}


def test_an_edited_file_and_an_equal_one_of_the_users_outlive_later_builds(out):
    write_files(out, {"same.js": b"same"})
    put(OLD, out)
    write_files(out, {"shared/b.js": b"edited"})
    put({"index.html": b"new"}, out)
    assert held(out) == {"index.html": b"new", "same.js": b"same", "shared/b.js": b"edited"}


def test_nothing_outside_the_folder_is_touched(out, tmp_path):
    write_files(tmp_path, {"outside/c.js": b"mine"})
    listed = dict.fromkeys(["../outside/c.js", str(tmp_path / "outside/c.js"), "fresh/c.js"], sha256(b"mine"))
    write_files(out, {MANIFEST: json.dumps(listed).encode()})
    (out / "fresh").symlink_to(tmp_path / "outside")
    with pytest.raises(PyramidError, match=r"fresh.* is in the way"):
        put(NEW, out)
    put(OLD, out)
    assert held(tmp_path / "outside") == {"c.js": b"mine"}


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff"])
def test_a_damaged_list_of_files_is_refused(out, text):
    write_files(out, {MANIFEST: text})
    with pytest.raises(PyramidError, match="is damaged"):
        put(NEW, out)


@pytest.mark.parametrize("trouble", [OSError, KeyboardInterrupt])
def test_a_failure_at_any_rename_leaves_the_last_site(out, monkeypatch, trouble):
    put(OLD, out)
    listed, replace = (out / MANIFEST).read_bytes(), Path.replace
    for failing in count():
        calls = count()

        def flaky(source, target, calls=calls, failing=failing):
            if next(calls) == failing:
                raise trouble
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", flaky)
        try:
            put(NEW, out)
            break
        except trouble:
            assert (held(out), (out / MANIFEST).read_bytes()) == (OLD, listed)
    assert (failing, held(out)) == (10, NEW)
