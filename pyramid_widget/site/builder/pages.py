"""The front page and the embed page, and the files that they load."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ... import lessons
from ...engine.game import Game
from ...lessons import Lesson
from ...lessons.catalogue import PARTS
from ..browser.address import write_query
from .contents import Contents
from .lite import PYODIDE_FOLDER
from .wheels import PACKAGE, Files, fingerprint, read_files

PAGES = ("index.html", "embed.html")
_HERE = Path(__file__).parent


def pages(contents: Contents, python: Files) -> Files:
    """Both pages and their folder, whose name changes with its files so that no cache mixes two builds."""
    own = {name: lesson.to_text() for name, lesson in contents.lessons.items()}
    files = python | read_files(PACKAGE / "site/browser/static") | read_files(PACKAGE / "widget/static")
    files |= {name: (_HERE / "templates" / name).read_bytes() for name in ("page.css", "icon.svg")}
    files |= {"lessons.json": json.dumps(own).encode(), "picture.svg": Game(1).position.svg().encode()}
    course = _course(contents.lessons)
    notebooks = {f"notebooks/index.html?path={quote(n)}": title for n, title in contents.notebooks.items()}
    # The name also tells a page whether it is out of date, so all that a page shows goes into it.
    shown = read_files(_HERE / "templates") | {"links": json.dumps([course, notebooks]).encode()}
    folder = f"static/board-{fingerprint(files | shown)}"
    table = _fill("table.html", folder=folder, pyodide=PYODIDE_FOLDER)
    front = _fill("front.html", table=table, course=course, notebooks=_links(notebooks))
    bodies = dict(zip(PAGES, (front, f'<main class="embed">\n{table}</main>'), strict=True))
    html = {name: _fill("page.html", folder=folder, body=body).encode() for name, body in bodies.items()}
    # Without .nojekyll, GitHub Pages drops files whose names start with "_".
    return html | {".nojekyll": b""} | {f"{folder}/{name}": data for name, data in files.items()}


def iframe(site: str, parameters: Mapping[str, object], title: str = "Pyramid Solitaire") -> str:
    """The line to paste into a web page, for the site at the address `site`."""
    source = f"{site.rstrip('/')}/embed.html?{write_query(parameters)}".removesuffix("?")
    return (
        f'<iframe src="{escape(source)}" title="{escape(title)}" width="100%" height="640" '
        'style="border:0" loading="lazy" allow="clipboard-write; fullscreen" '
        'referrerpolicy="no-referrer-when-downgrade"></iframe>'
    )


def _course(own: Mapping[str, Lesson]) -> str:
    titles = {lesson.name: lesson.title for lesson in lessons.course(own.values())}
    parts = {**PARTS, "More lessons": tuple(name for name in titles if name not in lessons.names())}
    links = {
        part: _links({f"?{write_query({'course': name})}": titles[name] for name in names})
        for part, names in parts.items()
    }
    return "\n".join(
        f"<div><h3>{part}</h3>\n<ol>{items}</ol></div>" for part, items in links.items() if items
    )


def _fill(name: str, **fields: str) -> str:
    return Template((_HERE / "templates" / name).read_text("utf-8")).substitute(fields)


def _links(titles: Mapping[str, str]) -> str:
    return "\n".join(f'<li><a href="{escape(to)}">{escape(title)}</a></li>' for to, title in titles.items())
