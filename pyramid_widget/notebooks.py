"""Where the example notebooks are."""

from pathlib import Path

FIRST = "play.ipynb"
#: These need an extra that the site's kernel lacks.
_NOT_IN_BROWSER = ("7-learning.ipynb",)
_PACKAGE = Path(__file__).parent


def example_notebooks(*, in_browser: bool = False) -> list[Path]:
    """Return the notebooks in reading order. They are inside an installed package, and beside a clone's."""
    installed = _PACKAGE / "site" / "examples"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "examples"
    paths = list(folder.glob("*.ipynb"))
    if in_browser:
        paths = [path for path in paths if path.name not in _NOT_IN_BROWSER]
    return sorted(paths, key=lambda path: (path.name != FIRST, path.name))
