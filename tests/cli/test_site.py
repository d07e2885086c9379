import re
import shutil
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from pyramid_widget import Game, Lesson
from pyramid_widget.cli import main
from pyramid_widget.lessons import LessonWarning
from pyramid_widget.site.builder import build
from pyramid_widget.site.builder.contents import gather
from pyramid_widget.site.builder.downloads import PYODIDE_VERSION, read_pyodide
from pyramid_widget.site.builder.files import fingerprint, read_files, unzipped, write_files
from tests.site.built import URL, built_site

pytestmark = pytest.mark.slow


@pytest.fixture
def built(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def copies(built, tmp_path):
    """A copy of the site, and the arguments that build it again from copies of the cache and of Pyodide."""
    out, cache = (
        shutil.copytree(built.folder, tmp_path / "out"),
        shutil.copytree(built.cache, tmp_path / "cache"),
    )
    archive = cache / f"pyodide-{PYODIDE_VERSION}.tgz"
    write_files(tmp_path / "pyodide", read_pyodide(archive))
    archive.unlink()
    return out, ["site", str(out), "--cache", str(cache), "--pyodide", str(tmp_path / "pyodide")]


def test_it_prints_a_line_to_paste_for_the_board_and_each_lesson(built):
    assert re.findall(r'<iframe src="(.*?)" title="(.*?)"', built.printed) == [
        (f"{URL}/embed.html", "Pyramid Solitaire"),
        (f"{URL}/embed.html?lesson=week-1", "Week &lt;b&gt;1&lt;/b&gt; &amp; &quot;more&quot; &#9824;"),
    ]


def test_only_the_notebooks_bytecode_has_docstrings(built):
    docstring = Game.play.__doc__.splitlines()[0].encode()
    (library,) = built.folder.glob("static/board-*/library.zip")
    (wheel,) = built.folder.glob("static/pyodide-*/pyramid_widget-*.whl")
    files = unzipped(wheel.read_bytes())
    (for_notebooks,) = [files[name] for name in files if "engine/__pycache__/game." in name]
    assert docstring in for_notebooks
    assert docstring not in unzipped(library.read_bytes())["pyramid_widget/engine/game.pyc"]


def test_a_rebuild_downloads_nothing_keeps_the_users_files_and_is_served(copies, tmp_path):
    out, arguments = copies
    write_files(tmp_path, {"out/CNAME": b"example.org", "data.csv": b"1,2"})
    # A shell's background job inherits an ignored Ctrl+C, so it is switched on here.
    start = "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
    command = [sys.executable, "-c", start + "from pyramid_widget.cli import main; sys.exit(main())"]
    command += [*arguments, "--serve", "--port=0", str(tmp_path / "data.csv")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed and (line := process.stdout.readline()):
                printed += line
            url = re.search(r"Open (http://127\.0\.0\.1:\d+/)", printed)[1]
            get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert (get(f"{url}CNAME").read(), get(f"{url}files/data.csv").read()) == (b"example.org", b"1,2")
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert f'<iframe src="{url}embed.html"' in printed
    assert "Downloading" not in printed
    assert not (out / "files" / "week 2").exists()


def test_a_failed_build_leaves_the_last_site(copies, tmp_path, capsys):
    out, arguments = copies
    before = fingerprint(read_files(out))
    (tmp_path / "pyodide" / "pyodide.asm.wasm").write_bytes(b"damaged")
    assert main(arguments) == 2
    assert "Pyodide did not run" in capsys.readouterr().err
    assert fingerprint(read_files(out)) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("mine/index.html", "is a file"),
        ("mine", "index.html is in the way"),
        ("out none.ipynb", "no file or folder none.ipynb"),
        ("out --url example.org", "not the address of a site's folder"),
        ("out --url javascript:alert(1)", "not the address of a site's folder"),
        ("out --serve --port 70000", "from 0 to 65,535"),
        ("out --serve --port {busy}", "Choose another with --port"),
        ("out --cache mine/index.html", "Cannot build the site"),
        ("out --cache . --pyodide mine", "lacks pyodide.mjs"),
    ],
)
def test_a_mistake_is_named_before_anything_is_done(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"mine/index.html": b"mine"})
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["site", *arguments.format(busy=busy.getsockname()[1]).split()]) == 2
    printed = capsys.readouterr()
    assert words in printed.err
    assert (printed.out, read_files(tmp_path)) == ("", {"mine/index.html": b"mine"})


def test_without_the_extra_it_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert main(["site", str(tmp_path)]) == 2
    assert "pyramid-widget[site]" in capsys.readouterr().err


def test_it_warns_of_a_losing_answer_and_a_dead_link_and_offers_a_course(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "build_site", lambda out, files, **_: gather(files, out))
    with pytest.warns(LessonWarning):
        losing = Lesson("One").setup("9D / 4S 9C", waste="4H").ask("Pair them.", "4H+9C", only=True)
    losing.save(tmp_path / "one.toml")
    with pytest.warns(LessonWarning):
        Lesson("Two").setup("K").say("See [the notes](notes.html).").save(tmp_path / "two.toml")
    assert main(["site", str(tmp_path / "out"), str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert re.findall(r"Warning, in your lesson (\w+): Step 1", printed.err) == ["one", "two"]
    assert "embed.html?lessons=one,two" in printed.out
