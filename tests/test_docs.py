import inspect
import re
from pkgutil import resolve_name

import pytest

import pyramid_widget
from docs.write_reference import with_fresh_lines
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for number, code in enumerate(EXAMPLE.findall(page.read_text("utf-8")), 1):
        exec(compile(code, f"{page.name}, example {number}", "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [name for name in pyramid_widget.__all__ if not re.search(rf"\[`{name}[`.]", reference)] == []


def test_the_reference_says_what_the_docstrings_say():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    fresh = with_fresh_lines(reference)
    assert reference == fresh, "The page is stale. Run: .venv/bin/python -m docs.write_reference"


def test_a_new_or_stale_line_of_the_reference_is_written_from_the_docstring():
    summary = pyramid_widget.Rules.__doc__.splitlines()[0]
    fresh = f"- [`Rules`](../pyramid_widget/engine/rules.py): {summary}\n  - `of`\n"
    assert with_fresh_lines("- `Rules`\n  - `of`\n") == fresh
    assert with_fresh_lines("- [`Rules`](../rules.py): Old words.\n  - `of`\n") == fresh


def test_the_reference_lists_only_members_that_exist():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    entries = re.findall(r"(?m)^- \[`([\w.]+)`\].*((?:\n  .*)*)", reference)
    assert len(entries) == reference.count("\n- ")
    for name, members in entries:
        module, _dot, last = f"pyramid_widget.{name}".rpartition(".")
        thing = resolve_name(f"{module}:{last}")
        for member in re.findall(r"`(\w+)`", members):
            assert has_member(thing, member), f"{name}.{member}"


def has_member(kind, name):
    """A class's own attribute, a field, or one that its instances are given."""
    if hasattr(kind, name):
        return True
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pyramid_widget")]
    return any(re.search(rf"(?m)self\.{name}\b|^    {name}: ", inspect.getsource(base)) for base in ours)


def test_every_picture_is_used():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [path.name for path in (ROOT / "docs" / "images").iterdir() if path.name not in text] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
