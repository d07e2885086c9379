"""Where the example notebooks are."""

from pathlib import Path

FIRST = "play.ipynb"
_PACKAGE = Path(__file__).parent


def example_notebooks() -> list[Path]:
    """The notebooks in reading order. A wheel carries them, and a clone has them at its top."""
    carried = _PACKAGE / "site" / "examples"
    folder = carried if carried.is_dir() else _PACKAGE.parent / "examples"
    return sorted(folder.glob("*.ipynb"), key=lambda path: (path.name != FIRST, path.name))
