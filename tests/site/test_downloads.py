import io
import json
import os
import shutil
import tarfile
import threading

import pytest

from pyramid_widget import PyramidError
from pyramid_widget.site.builder.downloads import PYODIDE_VERSION, fetch_pyodide, fetch_wheels, read_pyodide
from pyramid_widget.site.builder.files import write_files
from pyramid_widget.site.builder.preview import Preview
from tests.site.built import built_site

pytestmark = pytest.mark.slow


@pytest.fixture
def cache(tmp_path_factory, tmp_path):
    return shutil.copytree(built_site(tmp_path_factory).cache, tmp_path / "cache")


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A folder that is all that pip and npm can see, and its address."""
    folder = tmp_path / "registry"
    folder.mkdir()
    with Preview(folder, 0) as server:
        threading.Thread(target=server.serve_forever).start()
        for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("npm_config_registry", server.url)
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
        yield folder, server.url
        server.shutdown()


def test_only_a_damaged_wheel_is_fetched_again_and_it_must_match_its_hash(cache, registry):
    (wheel,) = cache.glob("six-*.whl")
    good, said = wheel.read_bytes(), []
    wheel.write_bytes(b"damaged")
    write_files(registry[0], {wheel.name: good + b"\0"})
    with pytest.raises(PyramidError, match=r"(?s)pip could not download.*DO NOT MATCH THE HASHES"):
        fetch_wheels(cache, said.append)
    write_files(registry[0], {wheel.name: good})
    assert wheel in fetch_wheels(cache, said.append)
    assert (wheel.read_bytes(), said) == (good, ["Downloading 1 wheel with pip"] * 2)


def test_pyodide_comes_from_the_users_registry_and_must_match_its_hash(registry, tmp_path):
    folder, url = registry
    with pytest.raises(PyramidError, match=r"(?s)npm could not download.*--pyodide.*404"):
        fetch_pyodide(tmp_path, print)
    package = {"name": "pyodide", "version": PYODIDE_VERSION, "dist": {"tarball": f"{url}other.tgz"}}
    with tarfile.open(folder / "other.tgz", "w:gz") as archive:
        member = tarfile.TarInfo("package/package.json")
        member.size = len(text := json.dumps(package).encode())
        archive.addfile(member, io.BytesIO(text))
    (folder / "pyodide").write_text(json.dumps({"name": "pyodide", "versions": {PYODIDE_VERSION: package}}))
    with pytest.raises(PyramidError, match="wrong checksum"):
        fetch_pyodide(tmp_path, print)
    assert list(tmp_path.glob("*.tgz")) == []


def test_a_copy_of_pyodide_is_checked(cache, tmp_path):
    archive, copy = fetch_pyodide(cache, pytest.fail), tmp_path / "copy"
    files = read_pyodide(archive)
    write_files(copy / "package", files)
    assert read_pyodide(copy) == read_pyodide(copy / "package") == files

    write_files(copy, files | {"pyodide.mjs": b'version = "0.27.0"'})
    archive.write_bytes(archive.read_bytes()[:3_000_000])
    faults = {copy: "another version", archive: "not a whole", cache: "lacks", copy / "none": "No such file"}
    for source, words in faults.items():
        with pytest.raises(PyramidError, match=words):
            read_pyodide(source)
