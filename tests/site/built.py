"""The tests' site, built once and as a teacher would: from the wheel, elsewhere, with no Node."""

import fcntl
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

from pyramid_widget import Lesson
from pyramid_widget.language import compiled_messages
from tests.browser.hosts import write_notebook
from tests.helpers import ROOT

TITLE = 'Week <b>1</b> & "more" ♠'
URL = "https://example.org/class/pyramid"
#: The teacher's own languages, and the one of the package's whose words each has.
OWN_LANGUAGES = {"pt_BR.mo": "es", "zh_Hans.mo": "de", "zh_Hant.mo": "es"}
_FOLDER = "www/class/pyramid"


class Built(NamedTuple):
    folder: Path
    cache: Path
    printed: str


def built_site(tmp_path_factory):
    """xdist's workers share one: the first to ask builds it, and any other waits."""
    shared = tmp_path_factory.getbasetemp()
    home = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "teacher"
    printed = home / "printed.txt"
    with home.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not printed.exists():
            printed.write_text(_build(home), "utf-8")
    return Built(home / _FOLDER, home / "downloads", printed.read_text("utf-8"))


def _build(home):
    home.mkdir()
    _run(home, sys.executable, "-m", "build", "--outdir", home, ROOT)
    (wheel,) = home.glob("*.whl")
    venv.create(home / "venv", symlinks=True)
    programs = home / "venv" / "bin"
    _run(home, sys.executable, "-m", "pip", "--python", programs / "python", "install", f"{wheel}[site]")

    lesson = Lesson(TITLE).setup("KS / 6D 7S")
    # Writing this link needs the punycode codec, which is among the modules that a page leaves out.
    lesson.say("Read [this](https://bücher.example/). <img src=x onerror=alert(1)>")
    lesson.ask("Clear it.", "6+7 K", right="Well done.").say("That is all.")
    (home / "own" / "week 2").mkdir(parents=True)
    lesson.save(home / "week-1.toml")
    write_notebook(
        home / "own" / "week 2" / "my work.ipynb", "from pyramid_widget import Pyramid\nPyramid(1)"
    )

    for name, code in OWN_LANGUAGES.items():
        (home / name).write_bytes(compiled_messages(code))

    files = ["week-1.toml", "own", *OWN_LANGUAGES]
    command = [programs / "pyramid-widget", "site", home / _FOLDER, *files, "--url", URL]
    return _run(home, *command, "--cache", "downloads", PATH=str(programs), PYTHONIOENCODING="ascii")


def _run(folder, *command, **variables):
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
