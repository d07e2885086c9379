"""JupyterLite itself, with the three extensions that it needs, our own, and no others."""

import json
from collections.abc import Sequence
from importlib import metadata, resources
from pathlib import Path

from .files import PACKAGE, Files, write_files
from .offline import SERVICE_WORKER, service_worker
from .programs import run
from .wheels import LOCK

_KERNEL = "jupyterlite-pyodide-kernel"
_FAVICONS = ("favicon-notebook.ico", "favicon-busy-1.ico")
_KERNEL_SETTINGS = {
    "disablePyPIFallback": True,
    # Loaded side by side while Pyodide starts, where the kernel would install them in turn.
    "loadPyodideOptions": {"packages": ["micropip", "comm", "ipython", "jedi"]},
}


def build_lite(work: Path, contents: Files, wheels: Sequence[Path], pyodide_folder: str) -> Path:
    """Build JupyterLite within `work`, and return the site's folder."""
    source = work / "source"
    site = work / "site"
    extensions = [_kernel_extension(), _write_own_extension(work / "extension", pyodide_folder)]
    extensions += [wheel for wheel in wheels if wheel.name.startswith(("anywidget-", "jupyterlab_widgets-"))]
    build_options = {
        "output_dir": str(site),
        "contents": ["files"],
        "ignore_contents": [],
        "no_sourcemaps": True,
        # Whatever else is installed here must not leak into the site.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(path.resolve()) for path in extensions],
        "disable_addons": _other_addons(),
    }
    kernel_settings = _KERNEL_SETTINGS | {"pyodideUrl": f"./{pyodide_folder}/pyodide.mjs"}
    page_options = {
        "appName": "Pyramid Solitaire",
        "exposeAppInBrowser": True,  # as `jupyterapp`, for scripts that drive the notebooks
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel_settings},
    }
    configuration = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build_options},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page_options},
    }
    write_files(source, {name: json.dumps(fields).encode() for name, fields in configuration.items()})
    write_files(source / "files", contents)
    run("python", ["-m", "jupyterlite_core", "build"], source, "JupyterLite could not build the site.")
    # The notebook page asks for these, which a Jupyter server has and JupyterLite leaves out.
    icons = resources.files("jupyter_server") / "static" / "favicons"
    write_files(site / "static/favicons", {name: (icons / name).read_bytes() for name in _FAVICONS})
    write_files(site, {SERVICE_WORKER: service_worker((site / SERVICE_WORKER).read_bytes())})
    return site


def _kernel_extension() -> Path:
    """Return the folder of the Pyodide kernel's front end, where it is installed."""
    files = metadata.files(_KERNEL) or ()
    description = next(file for file in files if file.match("pyodide-kernel-extension/package.json"))
    return Path(description.locate()).parent


def _other_addons() -> list[str]:
    """Return the names of the build steps that other installed packages would add."""
    addons = metadata.entry_points(group="jupyterlite.addon.v0")
    return [
        addon.name for addon in addons if addon.dist and addon.dist.name not in ("jupyterlite-core", _KERNEL)
    ]


def _write_own_extension(folder: Path, pyodide_folder: str) -> Path:
    """Write js/site/notebooks.ts into a folder as a prebuilt extension, and return the folder."""
    bundle = (PACKAGE / "site/browser/static/notebooks.js").read_text("utf-8")
    script = f'{{\nconst LOCK = "../{pyodide_folder}/{LOCK}";\n{bundle}}}'
    name = "static/remoteEntry.js"  # always the same, since a cached jupyter-lite.json names it
    entry = {"_build": {"load": name, "extension": "./extension"}}
    package = {"name": "pyramid-widget-site", "version": "1.0.0", "jupyterlab": entry}
    write_files(folder, {name: script.encode(), "package.json": json.dumps(package).encode()})
    return folder
