"""How `make docs` builds the manual. Its sources are the README, this folder and the example notebooks.

The pages are plain Markdown that reads well in the repository, so what only Sphinx needs is added here.
"""

import inspect
import os
import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.inspect import signature, stringify_signature
from traitlets import HasTraits

from pyramid_widget import __version__
from pyramid_widget.notebooks import example_notebooks

project, release = "pyramid-widget", __version__
root_doc = "README"
include_patterns = ["README.md", "docs/*.md", "examples/*.ipynb"]
exclude_patterns = [".*", "js", "docs/_build"]

extensions = ["myst_nb", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
default_role = "code"
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_copy_source = html_show_copyright = html_use_index = False

# `make docs` builds the site beside the notebooks' folder, and their boards play there.
os.environ["PYRAMID_SITE"] = "../pyramid/"
nb_execution_mode = "force"
nb_execution_in_temp = nb_execution_raise_on_error = True
nb_execution_timeout = 600
nb_ipywidgets_js: dict[str, object] = {}  # no widget runs here, so no page need ask another host for them

#: An item of the reference: a name's line and, under a class, a list of its members.
_ENTRY = re.compile(r"(?m)^- \[`(?P<name>[\w.]+)`\].*(?P<members>(\n  .*)*)")
#: A row of the README's table of pages.
_PAGE = re.compile(r"(?m)^\| \[[^]]+\]\((docs/[\w-]+)\.md\)")
#: Of the classes inside the package's folders, only these are made by users. The others are results.
_MADE_BY_USERS = ("View", "PyramidEnv", "Warning")


def _extend_page(app: Sphinx, page: str, source: list[str]) -> None:
    """Give the README the tables of contents, and the reference the docstrings."""
    if page == root_doc:
        notebooks = [f"examples/{path.stem}" for path in example_notebooks()]
        source[0] += _contents("Manual", _PAGE.findall(source[0])) + _contents("Notebooks", notebooks)
    elif page == "docs/reference":
        source[0] = _ENTRY.sub(_autodoc_directive, source[0])


def _contents(caption: str, pages: list[str]) -> str:
    """Return a table of contents for the sidebar."""
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```", ""])


def _autodoc_directive(entry: re.Match[str]) -> str:
    """Return the directive that shows a name's docstring, and those of the members listed with it."""
    module, _, name = f"pyramid_widget.{entry['name']}".rpartition(".")
    kind = "class" if name[0].isupper() else "function"
    lines = [f".. auto{kind}:: {module}::{name}"]
    members = re.findall(r"`(\w+)`", entry["members"])
    if members:
        lines += [f"   :members: {', '.join(members)}", "   :undoc-members:"]
    return "\n".join(["```{eval-rst}", *lines, "```", ""])


def _signature(app: Sphinx, kind: str, name: str, thing: Any, *rest: object) -> tuple[str, None] | None:
    """Show no arguments for a result, and for a widget those that traitlets hides behind `__new__`."""
    if kind != "class":
        return None
    if issubclass(thing, HasTraits):
        arguments = stringify_signature(signature(thing.__init__, bound_method=True), show_annotation=False)
        return arguments.partition(" ->")[0], None
    is_top_level = name.count(".") == 1
    return None if is_top_level or name.endswith(_MADE_BY_USERS) else ("", None)


def _drop_borrowed_docstring(
    app: Sphinx, kind: str, name: str, thing: Any, options: object, lines: list[str]
) -> None:
    """Keep an attribute that has no docstring from showing that of its value's class."""
    if kind == "attribute" and "\n".join(lines).strip() == inspect.cleandoc(str(type(thing).__doc__)):
        lines.clear()


def _add_front_page(app: Sphinx, failure: Exception | None) -> None:
    if not failure:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", _extend_page)
    app.connect("autodoc-process-signature", _signature)
    app.connect("autodoc-process-docstring", _drop_borrowed_docstring)
    app.connect("build-finished", _add_front_page)
