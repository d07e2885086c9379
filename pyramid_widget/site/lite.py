"""JupyterLite itself, with the three extensions that it needs and no others."""

import json
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from .downloads import run
from .wheels import Files, write_files

PYODIDE_FOLDER = "static/pyodide"
_KERNEL = "jupyterlite-pyodide-kernel"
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
    extensions = [Path(kernel.locate()).parent]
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
    return work / "site"
