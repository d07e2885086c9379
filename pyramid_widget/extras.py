"""The optional libraries."""

from importlib import import_module
from types import ModuleType

from .engine.errors import PyramidError


def import_extra(module: str, *, extra: str, needed_by: str) -> ModuleType:
    """Import an optional library, or raise an error that names the extra which installs it."""
    try:
        return import_module(module)
    except ImportError:
        library = module.partition(".")[0]
        raise PyramidError(f'{needed_by} needs {library}: pip install "pyramid-widget[{extra}]"') from None
