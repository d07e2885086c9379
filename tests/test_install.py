"""The package as users get it: outside the checkout, with no Node."""

import json
import shutil
import sys
import urllib.request
import venv

import pytest

from tests.browser.hosts import run, serve
from tests.helpers import ROOT

CHECK = """
import importlib.metadata, importlib.resources, shutil, sys
import pyramid_widget
from pyramid_widget import Pyramid, Tutorial, solve

assert shutil.which("node") is None and pyramid_widget.__file__.startswith(sys.prefix)
assert (importlib.resources.files("pyramid_widget") / "py.typed").is_file()
assert importlib.metadata.version("pyramid-widget") == pyramid_widget.__version__
board = Pyramid()
assert "data-stock" in board.get_state()["_esm"] and ".pw-card" in board.get_state()["_css"]
board.moves = solve(board.game).moves
print(board.status, Tutorial("scarce").lesson.name)
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the work tree's files, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for step in (["init"], ["add", "."], ["commit", "--message=Test"]):
        run(*git, *step, cwd=folder)
    return folder


def wheel(repository, folder):
    run(sys.executable, "-m", "build", "--outdir", folder, repository)
    (built,) = folder.glob("*-py3-none-any.whl")
    return built


def git_url(repository, _):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_with_no_node(repository, tmp_path, monkeypatch, source):
    requirement = source(repository, tmp_path)
    venv.create(tmp_path / "venv", symlinks=True)
    bin_folder = tmp_path / "venv" / "bin"
    for tool in ("git", "git-upload-pack"):
        (bin_folder / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(bin_folder))
    monkeypatch.chdir(tmp_path)
    run(
        sys.executable, "-m", "pip", "--python", bin_folder / "python", "install", "--no-compile", requirement
    )
    assert run("python", "-c", CHECK) == "won scarce\n"
    assert "can be won" in run("pyramid-widget", "solve", "1").lower()


def test_play_opens_the_notebooks_of_an_installed_wheel(repository, tmp_path, monkeypatch):
    """JupyterLab is the test environment's, which saves installing it again."""
    target = tmp_path / "installed"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, repository)
    monkeypatch.setenv("PYTHONPATH", str(target))
    options = ["--no-browser", "--port={port}", "--lab", "--ip=127.0.0.1", "--IdentityProvider.token="]
    with serve(tmp_path, "pyramid_widget", "play", "mine", *options) as address:
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with fetch(address) as response:
            assert "/lab/tree/play.ipynb" in response.url
        with fetch(f"{address}/lab/api/settings/@jupyterlab/apputils-extension:notification") as response:
            assert json.load(response)["schema"]["properties"]["fetchNews"]["default"] == "false"
    assert sorted(path.name for path in (tmp_path / "mine").glob("*.ipynb")) == sorted(
        path.name for path in (ROOT / "examples").glob("*.ipynb")
    )
