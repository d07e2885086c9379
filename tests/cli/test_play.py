import subprocess
import sys

import pytest

from pyramid_widget import __version__
from pyramid_widget.cli import main, play
from tests.helpers import ROOT

EXAMPLES = {path.name: path.read_bytes() for path in (ROOT / "examples").glob("*.ipynb")}


def test_the_examples_are_copied_and_a_changed_one_is_kept(tmp_path):
    folder = tmp_path / "my games" / "été"
    assert play.copy_notebooks(folder) == []
    (folder / "play.ipynb").write_bytes(b"mine")
    (folder / "5-lab.ipynb").unlink()
    assert play.copy_notebooks(folder) == ["play.ipynb"]
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == EXAMPLES | {"play.ipynb": b"mine"}


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "play.ipynb").write_text("mine")
    assert main(["play", str(tmp_path / "play.ipynb")]) == 2
    assert "Choose another folder" in capsys.readouterr().err
    assert (tmp_path / "play.ipynb").read_text() == "mine"


def test_without_jupyterlab_the_extra_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    assert main(["play", str(tmp_path / "new")]) == 2
    assert "pyramid-widget[play]" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"pyramid-widget {__version__}\n"


def make(folder, *arguments):
    (folder / "pyproject.toml").touch()
    command = ["make", "--file", ROOT / "Makefile", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def old_python(path):
    """This Python, saying that it is 3.9."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && { echo Python 3.9.18; exit; }\n'
        f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 18); $2"\n'
    )
    path.chmod(0o755)
    return path


def test_make_refuses_an_old_python_before_it_makes_anything(tmp_path):
    done = make(tmp_path, "play", f"PYTHON={old_python(tmp_path / 'python')}")
    assert done.returncode != 0
    assert "3.11 or later" in done.stdout
    assert "is Python 3.9.18" in done.stdout
    assert not (tmp_path / ".venv").exists()


def test_make_does_not_reuse_a_venv_of_an_old_python(tmp_path):
    python = old_python(tmp_path / ".venv/bin/python")
    (tmp_path / ".venv/pip").touch()
    assert "-m venv --clear" in make(tmp_path, "--dry-run", "play").stdout
    python.unlink()
    python.symlink_to(sys.executable)
    assert "-m venv" not in make(tmp_path, "--dry-run", "play").stdout
