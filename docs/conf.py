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

from pyramid_widget import __version__
from pyramid_widget.notebooks import example_notebooks

project, release = "pyramid-widget", __version__
root_doc = "README"
include_patterns = ["README.md", "docs/*.md", "examples/*.ipynb"]
exclude_patterns = [".*", "js", "docs/_build"]

extensions = ["myst_nb", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
default_role = "code"
autodoc_default_options = {
    "members": True,
    "member-order": "bysource",
    "undoc-members": True,
    # These are for the hosts and the package itself.
    "exclude-members": "open,get_state,set_state,model_id,notify_change,facts,metadata,text_key",
    "inherited-members": "object,str,int,tuple,BaseException,Env,Lesson,"
    "AnyWidget,DOMWidget,Widget,LoggingHasTraits,HasTraits,HasDescriptors",
}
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

_NAME = re.compile(r"(?m)^- \[`([\w.]+)`\]\(.*$")
_MADE_BY_USERS = ("View", "Player", "PyramidEnv", "Warning")
_PAGE = re.compile(r"(?m)^\| \[[^]]+\]\((docs/[\w-]+)\.md\)")


def _complete(app: Sphinx, page: str, source: list[str]) -> None:
    if page == root_doc:
        notebooks = [f"examples/{path.stem}" for path in example_notebooks()]
        source[0] += _contents("Manual", _PAGE.findall(source[0])) + _contents("Notebooks", notebooks)
    elif page == "docs/reference":
        source[0] = _NAME.sub(_docstring, source[0])


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```", ""])


def _docstring(link: re.Match[str]) -> str:
    """In place of a link to a name's source."""
    module, _, name = f"pyramid_widget.{link[1]}".rpartition(".")
    kind = "class" if name[0].isupper() else "function"
    return f"```{{eval-rst}}\n.. auto{kind}:: {module}::{name}\n```\n"


def _signature(app: Sphinx, kind: str, name: str, thing: Any, *rest: object) -> tuple[str, None] | None:
    """A widget's arguments, which traitlets hides behind `__new__`; and none for a mere result."""
    if kind == "class" and name.count(".") > 1 and not name.endswith(_MADE_BY_USERS):
        return "", None
    if kind != "class" or not hasattr(thing, "class_traits"):
        return None
    arguments = stringify_signature(signature(thing.__init__, bound_method=True), show_annotation=False)
    return arguments.partition(" ->")[0], None


def _own_words(app: Sphinx, kind: str, name: str, thing: Any, options: object, lines: list[str]) -> None:
    """An attribute with no docstring would get that of its descriptor's class."""
    if kind == "attribute" and "\n".join(lines).strip() == inspect.cleandoc(str(type(thing).__doc__)):
        lines.clear()


def _add_front_page(app: Sphinx, failure: Exception | None) -> None:
    if not failure:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", _complete)
    app.connect("autodoc-process-signature", _signature)
    app.connect("autodoc-process-docstring", _own_words)
    app.connect("build-finished", _add_front_page)
