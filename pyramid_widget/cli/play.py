"""pyramid-widget play: open the game in JupyterLab, in a folder of the player's own."""

import argparse
import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from ..engine.errors import PyramidError, listed
from ..engine.files import write_text
from ..notebooks import FIRST, example_notebooks

#: Settings that keep JupyterLab's question about news off the board.
_SETTINGS = Path(__file__).parent / "jupyter"

ABOUT = "copy the example notebooks to a folder, and open the game in JupyterLab"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [FOLDER] [options]"
    add = parser.add_argument
    add(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="~/pyramid-notebooks",
        help="where your notebooks and games are kept (default: %(default)s); no file in it is replaced",
    )
    add("--no-browser", action="store_true", help="print the address, and open no browser")
    add("--port", type=int, help="JupyterLab's port (default: 8888, or the next free one)")
    add("--lab", nargs=argparse.REMAINDER, default=[], help="pass all that follows to JupyterLab")


def run(arguments: argparse.Namespace) -> None:
    if not find_spec("jupyterlab"):
        raise PyramidError('Playing needs JupyterLab: pip install "pyramid-widget[play]"')
    folder = Path(os.path.expanduser(arguments.folder)).resolve()  # noqa: PTH111 (Path's own can raise)
    changed = copy_notebooks(folder)
    print(f"Your notebooks and games are in {folder}.")
    if changed:
        print(f"Kept your own {listed(changed)}. Delete a notebook to get a fresh copy next time.")
    print("In JupyterLab, press Shift+Enter to play. Ctrl+C here stops it.\n", flush=True)

    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}"]
    if arguments.no_browser:
        options.append("--no-browser")
    if arguments.port is not None:
        options.append(f"--port={arguments.port}")
    if os.name == "posix" and os.geteuid() == 0:  # as in a container
        options.append("--allow-root")
    own_settings = os.environ.get("JUPYTER_CONFIG_PATH")
    settings = [own_settings, str(_SETTINGS)] if own_settings else [str(_SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(settings)
    import_module("jupyterlab.labapp").main([*options, *arguments.lab])


def copy_notebooks(folder: Path) -> list[str]:
    """Add the examples that a folder lacks, and return the names of those that the reader has changed."""
    changed = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for example in example_notebooks():
            copy = folder / example.name
            data = example.read_bytes()
            if not copy.exists():
                write_text(copy, data.decode())
            elif copy.read_bytes() != data:
                changed.append(copy.name)
    except OSError as error:
        raise PyramidError(
            f"Cannot put the notebooks in {folder}: {error.strerror}. Choose another folder."
        ) from None
    return changed
