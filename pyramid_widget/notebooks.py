"""Where the example notebooks are."""

from pathlib import Path

FIRST = "play.ipynb"
#: They need an extra, which the site's kernel has not.
_NOT_IN_BROWSER = ("7-learning.ipynb",)
_PACKAGE = Path(__file__).parent


def example_notebooks(*, in_browser: bool = False) -> list[Path]:
    """The notebooks in reading order. A wheel carries them, and a clone has them at its top."""
    carried = _PACKAGE / "site" / "examples"
    folder = carried if carried.is_dir() else _PACKAGE.parent / "examples"
    paths = [path for path in folder.glob("*.ipynb") if not (in_browser and path.name in _NOT_IN_BROWSER)]
    return sorted(paths, key=lambda path: (path.name != FIRST, path.name))
