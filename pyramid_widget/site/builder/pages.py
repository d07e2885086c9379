"""The front page and the embed page, and the files that they load."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ... import language, lessons
from ...controller.kit import kit
from ...controller.links.address import PARAMETERS, TRACKING
from ...controller.links.query import write_query
from ...controller.options import BOARD_OPTIONS
from ...controller.snapshot import to_json
from ...language import current_language
from ...lessons import Lesson
from ...lessons.catalogue import part_of
from . import words
from .contents import Contents
from .lite import PYODIDE_FOLDER
from .tables import card_backs, prepared_tables
from .wheels import PACKAGE, Files, fingerprint, read_files

PAGES = ("index.html", "embed.html")
_TEMPLATES = Path(__file__).with_name("templates")
#: It stands for the folder's name until that is known.
_FOLDER = "static/board-@fingerprint@"
#: The parameters that change only how a table looks, or what is said beside it.
_DRESS = {"scheme", "lang", *(name for name, option in BOARD_OPTIONS.items() if option.label)}


def pages(contents: Contents, python: Files, core_bytes: int, default: str) -> Files:
    """Both pages and their folder, whose name changes with its files so that no cache mixes two builds.

    The pages are in the `default` language. The folder has their bodies in each.
    """
    own = {name: lesson.to_text() for name, lesson in contents.lessons.items()}
    files = python | read_files(PACKAGE / "site/browser/static") | read_files(PACKAGE / "widget/static")
    files |= {name: (_TEMPLATES / name).read_bytes() for name in ("page.css", "icon.svg")}
    files |= {"lessons.json": json.dumps(own).encode(), "backs.svg": card_backs().encode()}
    size = core_bytes + len(files["library.zip"]) + len(files["lessons.json"])
    for code in language.languages():
        with language.speaking(code):
            files |= {f"{code}/{name}": data for name, data in _in_one_language(contents, own, size).items()}
    with language.speaking(default):
        html = {
            name: _fill("page.html", body=files[f"{default}/{name}"].decode(), language=default).encode()
            for name in PAGES
        }
    # The name also tells a page whether it is out of date, so all that a page shows goes into it.
    folder = f"static/board-{fingerprint(files | html)}"
    # Without .nojekyll, GitHub Pages drops files whose names start with "_".
    site = html | {".nojekyll": b""} | {f"{folder}/{name}": data for name, data in files.items()}
    return site | {n: site[n].replace(_FOLDER.encode(), folder.encode()) for n in site if n.endswith(".html")}


def iframe(site: str, parameters: Mapping[str, object], title: str = "Pyramid Solitaire") -> str:
    """The line to paste into a web page, for the site at the address `site`."""
    source = f"{site.rstrip('/')}/embed.html?{write_query(parameters)}".removesuffix("?")
    return (
        f'<iframe src="{escape(source)}" title="{escape(title)}" width="100%" height="640" '
        'style="border:0" loading="lazy" allow="clipboard-write; fullscreen" '
        'referrerpolicy="no-referrer-when-downgrade"></iframe>'
    )


def _in_one_language(contents: Contents, own: dict[str, str], size: int) -> Files:
    code = language.current_language()
    prepared, files = prepared_tables(own)
    if code != language.ENGLISH:
        files["messages.mo"] = (language.FOLDER / f"{code}.mo").read_bytes()
    setup = {
        "folder": f"{_FOLDER}/",
        "pyodide": f"{PYODIDE_FOLDER}/",
        "bytes": size + len(files.get("messages.mo", b"")),
        "language": code,
        "languages": language.languages(),
        "words": words.in_the_scripts(),
        "parameters": [name for name in PARAMETERS if name not in _DRESS],
        "tracking": TRACKING.pattern,
        "prepared": prepared,
    }
    table = _fill("table.html", setup=to_json(setup).replace("<", r"\u003c"))
    notebooks = {f"notebooks/index.html?path={quote(n)}": title for n, title in contents.notebooks.items()}
    front = _fill("front.html", table=table, lessons=_course(contents.lessons), files=_links(notebooks))
    bodies = dict(zip(PAGES, (front, f'<main class="embed">\n{table}</main>'), strict=True))
    return files | {
        name: text.encode()
        for name, text in (bodies | {"kit.json": to_json(kit(current_language()))}).items()
    }


def _course(own: Mapping[str, Lesson]) -> str:
    parts: dict[str, dict[str, str]] = {}
    for lesson in lessons.course(own.values()):
        parts.setdefault(part_of(lesson.name), {})[f"?{write_query({'course': lesson.name})}"] = lesson.title
    return "\n".join(
        f"<div><h3>{escape(p)}</h3>\n<ol>{_links(links)}</ol></div>" for p, links in parts.items()
    )


def _fill(name: str, **markup: str) -> str:
    said = {key: escape(text) for key, text in words.in_the_page().items()}
    return Template((_TEMPLATES / name).read_text("utf-8")).substitute(said | markup, folder=_FOLDER)


def _links(titles: Mapping[str, str]) -> str:
    return "\n".join(f'<li><a href="{escape(to)}">{escape(title)}</a></li>' for to, title in titles.items())
