"""The steps of a build, from the downloads to the user's folder."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ...engine.errors import PyramidError
from ...language import ENGLISH
from .contents import Contents, gather
from .downloads import PYODIDE_VERSION, Say, fetch_pyodide, fetch_wheels, read_pyodide
from .files import fingerprint, write_files
from .lite import build_lite
from .output import check_folder, publish
from .pages import PAGES, page_files
from .runtime import Runtime


def build_site(
    out: Path,
    files: Iterable[Path] = (),
    *,
    pyodide: Path | None = None,
    cache: Path | None = None,
    language: str = ENGLISH,
    say: Say = print,
) -> Contents:
    """Build the site in `out`, with the user's notebooks, lessons and languages. `say` is told of each stage.

    `language`, a code or a file, is for visitors whose browser asks for none that the site has.
    """
    try:
        contents = gather(files, out, language)
        check_folder(out, PAGES)
        cache = (cache or user_cache_path("pyramid-widget")).resolve()
        cache.mkdir(parents=True, exist_ok=True)
        core = read_pyodide(pyodide or fetch_pyodide(cache, say))
        # Browsers keep the folder's files for good, so other files need another name. A download is pinned.
        pyodide_folder = f"static/pyodide-{PYODIDE_VERSION}"
        if pyodide:
            pyodide_folder += f"-{fingerprint(core)}"
        wheels = fetch_wheels(cache, say)
        runtime = Runtime(core, wheels, cache, say)
        say("Building JupyterLite")
        with TemporaryDirectory() as work:
            site = build_lite(Path(work), contents.files, wheels, pyodide_folder)
            distribution = runtime.for_notebooks()
            write_files(site / pyodide_folder, distribution)
            write_files(site, page_files(contents, runtime.for_pages(), distribution, pyodide_folder))
            publish(site, out)
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise PyramidError(f"Cannot build the site: {error.strerror or error}{where}.") from None
    return contents
