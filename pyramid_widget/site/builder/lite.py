"""JupyterLite itself, with the three extensions that it needs, our own, and no others."""

import json
from collections.abc import Sequence
from importlib import metadata, resources
from pathlib import Path

from .downloads import PYODIDE_VERSION, run
from .wheels import LOCK, PACKAGE, Files, write_files

#: With the version, so that no cache mixes the files of two.
PYODIDE_FOLDER = f"static/pyodide-{PYODIDE_VERSION}"
_KERNEL = "jupyterlite-pyodide-kernel"
_FAVICONS = ("favicon-notebook.ico", "favicon-busy-1.ico")
_SETTINGS = {
    "pyodideUrl": f"./{PYODIDE_FOLDER}/pyodide.mjs",
    "disablePyPIFallback": True,
    # Loaded side by side while Pyodide starts, where the kernel would install them in turn.
    "loadPyodideOptions": {"packages": ["micropip", "comm", "ipython", "jedi"]},
}


def build_lite(work: Path, contents: Files, wheels: Sequence[Path]) -> Path:
    """Build JupyterLite within `work`, and give its folder."""
    kernel = next(
        f for f in metadata.files(_KERNEL) or () if f.match("pyodide-kernel-extension/package.json")
    )
    extensions = [Path(kernel.locate()).parent, _own_extension(work / "extension")]
    extensions += [wheel for wheel in wheels if wheel.name.startswith(("anywidget-", "jupyterlab_widgets-"))]
    addons = metadata.entry_points(group="jupyterlite.addon.v0")
    build = {
        "output_dir": str(work / "site"),
        "contents": ["files"],
        "ignore_contents": [],
        "no_sourcemaps": True,
        # Whatever else is installed here must not leak into the site.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(path.resolve()) for path in extensions],
        "disable_addons": [
            a.name for a in addons if a.dist and a.dist.name not in ("jupyterlite-core", _KERNEL)
        ],
    }
    page = {
        "appName": "Pyramid Solitaire",
        "exposeAppInBrowser": True,  # as `jupyterapp`, for scripts that drive the notebooks
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _SETTINGS},
    }
    configuration = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
    }
    source = work / "source"
    write_files(source, {name: json.dumps(fields).encode() for name, fields in configuration.items()})
    write_files(source / "files", contents)
    run("python", ["-m", "jupyterlite_core", "build"], source, "JupyterLite could not build the site.")
    # The notebook page asks for these, which a Jupyter server has and JupyterLite leaves out.
    icons = resources.files("jupyter_server") / "static" / "favicons"
    write_files(work / "site/static/favicons", {name: (icons / name).read_bytes() for name in _FAVICONS})
    return work / "site"


def _own_extension(folder: Path) -> Path:
    """js/site/notebooks.ts, as a prebuilt extension."""
    script = (PACKAGE / "site/browser/static/notebooks.js").read_bytes()
    script = b'{\nconst LOCK = "../%s/%s";\n%s}' % (PYODIDE_FOLDER.encode(), LOCK.encode(), script)
    name = "static/remoteEntry.js"  # always the same, since a cached jupyter-lite.json names it
    build = {"_build": {"load": name, "extension": "./extension"}}
    package = {"name": "pyramid-widget-site", "version": "1.0.0", "jupyterlab": build}
    write_files(folder, {name: script, "package.json": json.dumps(package).encode()})
    return folder
