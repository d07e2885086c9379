"""What makes the site an app: the service worker, its list of files, and the manifest with its icons."""

import json
import re
from pathlib import Path

from ...language import _, current_language, pgettext
from .files import PACKAGE, Files, read_files

SERVICE_WORKER = "service-worker.js"
#: The colour of the table, and of the icon's ground.
FELT = "#166246"
_ICONS = Path(__file__).with_name("icons")
_BINARY = (".mo", ".wasm", ".zip")
#: The service worker takes these from their language's tables.json, and so saves hundreds of requests.
_PREPARED_TABLE = re.compile(r"/\d+\.json$")


def service_worker(jupyterlites: bytes) -> bytes:
    """Return the site's one service worker: the pages' own, and after it JupyterLite's."""
    return (PACKAGE / "site/browser/static" / SERVICE_WORKER).read_bytes() + jupyterlites


def build_list(files: Files, folder: str, pyodide_folder: str) -> bytes:
    """Return `Build` of js/site/builds.ts, for all the files that the pages can ask for."""
    sizes = {
        path: len(data) if path.endswith(_BINARY) else None
        for path, data in files.items()
        if not _PREPARED_TABLE.search(path)
    }
    return json.dumps({"folder": f"{folder}/", "pyodide": f"{pyodide_folder}/", "files": sizes}).encode()


def manifest_files() -> Files:
    """Return the manifest in the current language, and its icons. It takes the place of JupyterLite's."""
    icons = [
        {"src": f"static/icons/{name}.png", "type": "image/png", "sizes": sizes, "purpose": purpose}
        for name, sizes, purpose in (
            ("192", "192x192", "any"),
            ("512", "512x512", "any"),
            ("maskable", "512x512", "maskable"),
        )
    ]
    # It has no "id", which is read from the host's root: two sites there would be one app.
    manifest = {
        "name": _("Pyramid Solitaire"),
        "short_name": short_name(),
        "lang": current_language(),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": icons,
    }
    files = {f"static/icons/{name}": data for name, data in read_files(_ICONS).items()}
    files["manifest.webmanifest"] = json.dumps(manifest, indent=1).encode()
    return files


def short_name() -> str:
    """Return the name under the icon on a phone, in the current language."""
    # Translators: the game's name under its icon on a phone, in at most 12 letters.
    return pgettext("the app's name", "Pyramid")
