"""The front page and the embed page, and the files that they load."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ... import lessons
from ...controller.kit import kit
from ...controller.links.address import PARAMETERS, TRACKING
from ...controller.links.query import write_query
from ...controller.options import BOARD_OPTIONS
from ...controller.snapshot import to_json
from ...language import ENGLISH, compiled_messages, current_language, speaking
from ...lessons import Lesson
from ...lessons.built_in import part_of
from ...profile.player import MAX_NAME_LENGTH
from ...translations.choice import languages
from .contents import Contents
from .files import PACKAGE, Files, fingerprint, read_files
from .offline import build_list, manifest_files, short_name
from .tables import card_backs, prepared_tables
from .words import script_words, template_words

PAGES = ("index.html", "embed.html")
_TEMPLATES = Path(__file__).with_name("templates")
#: The parts of page.css.
_STYLES = ("page.css", "navigation.css", "cover.css", "notice.css", "name-dialog.css", "bar.css", "more.css")
#: The files of Pyodide that js/site/python.ts loads.
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
#: It stands for the name of the pages' folder until that is known.
_FOLDER_PLACEHOLDER = "static/board-@fingerprint@"
#: The parameters that change only how a table looks, or what is said beside it.
_LOOKS = {"scheme", "lang", *(name for name, option in BOARD_OPTIONS.items() if option.label)}


def page_files(contents: Contents, python: Files, pyodide: Files, pyodide_folder: str) -> Files:
    """Return both pages and their folder, which is named for its contents so that no cache mixes builds.

    The pages are in the site's own language, and the folder has their bodies in each. `python` is what their
    worker loads beside the core of `pyodide`, which the site has in `pyodide_folder`.
    """
    lesson_texts = {name: lesson.to_text() for name, lesson in contents.lessons.items()}
    files = python | read_files(PACKAGE / "widget/static")
    for name in ("page.js", "worker.js"):
        files[name] = (PACKAGE / "site/browser/static" / name).read_bytes()
    files["page.css"] = b"\n".join((_TEMPLATES / "styles" / name).read_bytes() for name in _STYLES)
    files["icon.svg"] = (_TEMPLATES / "icon.svg").read_bytes()
    files["lessons.json"] = json.dumps(lesson_texts).encode()
    files["backs.svg"] = card_backs().encode()
    core = {f"{pyodide_folder}/{name}": pyodide[name] for name in _CORE}
    download_size = sum(map(len, core.values())) + len(files["library.zip"]) + len(files["lessons.json"])
    for code in languages():
        with speaking(code):
            for name, data in _language_files(contents, lesson_texts, pyodide_folder, download_size).items():
                files[f"{code}/{name}"] = data

    site = {}
    with speaking(contents.language):
        for name in PAGES:
            body = files[f"{contents.language}/{name}"].decode()
            app = _fill("app.html", short_name=escape(short_name())) if name == "index.html" else ""
            page = _fill("page.html", body=body, app=app, page=name, language=contents.language)
            site[name] = page.encode()
        manifest = manifest_files()
    # The name also tells a page whether it is out of date, so all that a page shows goes into it.
    folder = f"static/board-{fingerprint(files | site)}"
    for name, data in files.items():
        site[f"{folder}/{name}"] = data
    for name, data in site.items():
        if name.endswith(".html"):
            site[name] = data.replace(_FOLDER_PLACEHOLDER.encode(), folder.encode())
    site["offline.json"] = build_list(site | core, folder, pyodide_folder)
    site[".nojekyll"] = b""  # without it, GitHub Pages drops files whose names start with "_"
    return site | manifest


def iframe(site: str, parameters: Mapping[str, object], title: str = "Pyramid Solitaire") -> str:
    """Return the line to paste into a web page, for the site at the address `site`."""
    source = f"{site.rstrip('/')}/embed.html?{write_query(parameters)}".removesuffix("?")
    return (
        f'<iframe src="{escape(source)}" title="{escape(title)}" width="100%" height="640" '
        'style="border:0" loading="lazy" allow="clipboard-write; fullscreen" '
        'referrerpolicy="no-referrer-when-downgrade"></iframe>'
    )


def embedding_advice(site: str, own: Mapping[str, Lesson]) -> str:
    """Return the lines to paste for the board and for the user's lessons, each with what it is for."""
    paragraphs = ["To show the board in a web page, paste this line:", iframe(site, {})]
    for name, lesson in own.items():
        paragraphs.append(f"For your lesson {name}:")
        paragraphs.append(iframe(site, {"lesson": name}, lesson.title))
    if len(own) > 1:
        paragraphs.append("For your lessons as a course of their own, in any order that you write:")
        paragraphs.append(iframe(site, {"lessons": ",".join(own)}))
    return "\n\n".join(paragraphs)


def _language_files(
    contents: Contents, lesson_texts: dict[str, str], pyodide_folder: str, download_size: int
) -> Files:
    """Return the pages' bodies, the prepared tables and the messages, in the current language."""
    code = current_language()
    prepared, files = prepared_tables(lesson_texts)
    files["tables.json"] = b"[" + b",".join(files.values()) + b"]"  # for the service worker
    if code != ENGLISH:
        files["messages.mo"] = compiled_messages(code)
        download_size += len(files["messages.mo"])
    setup = {  # js/site/messages.ts explains the fields
        "folder": f"{_FOLDER_PLACEHOLDER}/",
        "pyodide": f"{pyodide_folder}/",
        "bytes": download_size,
        "language": code,
        "languages": languages(),
        "words": script_words(),
        "parameters": [name for name in PARAMETERS if name not in _LOOKS],
        "tracking": TRACKING.pattern,
        "prepared": prepared,
    }
    script_safe_setup = to_json(setup).replace("<", r"\u003c")
    table = _fill("table.html", setup=script_safe_setup, name_limit=str(MAX_NAME_LENGTH))
    notebooks = {
        f"notebooks/index.html?path={quote(path)}": title for path, title in contents.notebooks.items()
    }
    front = _fill(
        "front.html", table=table, lessons=_course_html(contents.lessons), files=_links_html(notebooks)
    )
    files["index.html"] = front.encode()
    files["embed.html"] = f'<main class="embed">\n{table}</main>'.encode()
    files["kit.json"] = to_json(kit(code)).encode()
    return files


def _course_html(own: Mapping[str, Lesson]) -> str:
    """Return a list of links to the lessons for each part of the course."""
    parts: dict[str, dict[str, str]] = {}
    for lesson in lessons.course(own.values()):
        titles = parts.setdefault(part_of(lesson.name), {})
        titles["?" + write_query({"course": lesson.name})] = lesson.title
    return "\n".join(
        f"<div><h3>{escape(part)}</h3>\n<ol>{_links_html(titles)}</ol></div>"
        for part, titles in parts.items()
    )


def _links_html(titles: Mapping[str, str]) -> str:
    """Return a list item with a link for each title, which are given by their addresses."""
    return "\n".join(
        f'<li><a href="{escape(address)}">{escape(title)}</a></li>' for address, title in titles.items()
    )


def _fill(template: str, **markup: str) -> str:
    """Return a template with the pages' words and the given markup in its blanks."""
    words = {key: escape(text) for key, text in template_words().items()}
    source = (_TEMPLATES / template).read_text("utf-8")
    return Template(source).substitute(words | markup, folder=_FOLDER_PLACEHOLDER)
