import json

import pytest

from pyramid_widget import Lesson, PyramidError, language
from pyramid_widget.notebooks import example_notebooks
from pyramid_widget.site.builder.contents import gather
from pyramid_widget.site.builder.files import write_files
from pyramid_widget.translations.choice import languages

EXAMPLES = {path.name for path in example_notebooks(in_browser=True)}
LESSON = Lesson("Mine").setup("K").ask("Take it.", "K")
NOTEBOOK = json.dumps({"cells": [{"cell_type": "markdown", "source": ["Hello\n", "# Week 1"]}]}).encode()


def test_a_folder_gives_all_but_hidden_files_and_the_site_itself(tmp_path):
    wanted = {
        "play.ipynb": NOTEBOOK,
        "data/games.csv": b"1,2",
        "settings.toml": b"a = 1",
        "lessons/week 1.toml": LESSON.to_text().encode("utf-16"),
    }
    write_files(
        tmp_path,
        wanted
        | {".env": b"", "my-games.pyramid": b"", ".ipynb_checkpoints/a.ipynb": b"", "site/index.html": b""},
    )
    write_files(tmp_path / "older site", {".pyramid-site.json": b"{}", "index.html": b""})
    contents = gather([tmp_path, tmp_path / "play.ipynb"], tmp_path / "site")
    assert contents.files.keys() == wanted.keys() | EXAMPLES
    assert contents.lessons == {"week 1": LESSON.renamed("week 1")}
    assert contents.notebooks["play.ipynb"] == "Week 1"
    assert json.loads(contents.files["play.ipynb"])["metadata"]["kernelspec"]["name"] == "python"


@pytest.mark.parametrize(
    ("files", "given", "words"),
    [
        ({}, "none.ipynb", "no file or folder"),
        ({"a.ipynb": b"{"}, "a.ipynb", "a.ipynb is not a notebook"),
        ({"a.ipynb": b'{"cells": [7]}'}, "a.ipynb", "a.ipynb is not a notebook"),
        ({"a.ipynb": b"[" * 100_000}, "a.ipynb", "a.ipynb is not a notebook"),
        ({"a.toml": b"title = 1"}, "a.toml", "a.toml: "),
        (
            {"x/a.toml": LESSON.to_text().replace('answer = "', 'answer = "2+').encode()},
            "x",
            "a.toml: .*Step 1",
        ),
        ({"x/a.txt": b"1", "y/a.txt": b"2"}, "x y", "both be a.txt"),
        ({"x/a": b"1", "y/a/b": b"2"}, "x y", "name of another file"),
        (dict.fromkeys(["x/a.toml", "x/y/a.toml"], LESSON.to_text().encode()), "x", "Two lesson files"),
        ({"fr.mo": b"damaged"}, "fr.mo", "fr.mo"),
        ({".a.ipynb": NOTEBOOK}, ".a.ipynb", "hidden file"),
        ({"site/a.ipynb": NOTEBOOK}, "site", "within the site's folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(tmp_path, files, given, words):
    write_files(tmp_path, files)
    with pytest.raises(PyramidError, match=words):
        gather([tmp_path / name for name in given.split()], tmp_path / "site")


def test_a_named_language_file_becomes_a_language_of_the_site(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "_added", {})
    write_files(tmp_path, {"pt_BR.mo": language.compiled_messages("es"), "more/it.mo": b"any file"})
    contents = gather([tmp_path / "pt_BR.mo", tmp_path / "more"], tmp_path / "site", "pt")
    assert (contents.language, languages().keys() & {"pt-br", "it"}) == ("pt-br", {"pt-br"})
    assert contents.files.keys() == {"pt-br.mo", "it.mo"} | EXAMPLES
