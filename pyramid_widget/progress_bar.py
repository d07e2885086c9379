"""The progress bar of long work, in a terminal or a notebook."""

import os
import sys
import warnings
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_THE_BAR = 0.7


def progress_bar(title: str, total: int, unit: str, *, shown: bool = True) -> "tqdm[NoReturn]":
    """Return a bar that appears only if the work is slow. Use it in `with`, and call its `update()`."""
    with warnings.catch_warnings(action="ignore"):
        from tqdm.auto import tqdm  # late: in a notebook it loads ipywidgets

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # the monitor is a thread, and Pyodide has none
    being_published = bool(os.environ.get("PYRAMID_SITE"))  # the page would keep the bar for ever
    return tqdm(
        total=total,
        desc=title,
        unit=f" {unit}",
        leave=False,
        delay=_SECONDS_BEFORE_THE_BAR,
        disable=being_published or not shown,
    )
