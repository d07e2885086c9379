"""The workers that do a job for every deal, this process or joblib's, and their progress bar."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from numbers import Integral
from typing import Any, TypeVar

from ..engine.errors import whole_number
from ..extras import import_extra
from ..progress_bar import progress_bar as new_bar

_In = TypeVar("_In")
_Out = TypeVar("_Out")

#: joblib groups quick tasks by itself, so this only keeps its own cost down.
_DEALS_A_TASK = 10


def count_workers(workers: int | None) -> int:
    """How many workers a run gets. None follows joblib's `parallel_config`, and -1 is all that it may use."""
    if workers is None and not sys.modules.get("joblib"):
        return 1
    if workers is not None and not (isinstance(workers, Integral) and workers == -1):
        workers = whole_number(workers, "workers, unless it is -1 for every core,", 1)
    if workers == 1:
        return 1
    if sys.platform == "emscripten":
        if workers is not None:
            print("Note: Python in the browser has one core, so this runs on one worker.")
        return 1
    joblib = import_extra("joblib", extra="parallel", needed_by="workers=")
    return int(joblib.effective_n_jobs(workers) if workers in (None, -1) else workers)


def spread(
    job: Callable[[_In], _Out], deals: Sequence[_In], workers: int, title: str, progress: bool
) -> Generator[_Out, None, None]:
    """What `job` gives for each deal, in the order of the deals however it ran."""
    answers = (job(deal) for deal in deals) if workers == 1 else _on_workers(job, deals, workers)
    return with_progress(answers, title, len(deals), progress)


def with_progress(
    answers: Generator[_Out, None, None], title: str, total: int, shown: bool
) -> Generator[_Out, None, None]:
    with closing(answers), progress_bar(title, total, shown) as bar:
        for answer in answers:
            yield answer
            bar.update()


def _on_workers(
    job: Callable[[_In], _Out], deals: Sequence[_In], workers: int
) -> Generator[_Out, None, None]:
    joblib = import_extra("joblib", extra="parallel", needed_by="workers=")
    size = min(_DEALS_A_TASK, 1 + len(deals) // 20)
    streams = joblib.parallel.get_active_backend()[0].supports_return_generator
    tasks = (joblib.delayed(_each)(job, deals[at : at + size]) for at in range(0, len(deals), size))
    parallel = joblib.Parallel(n_jobs=workers, return_as="generator" if streams else "list")
    batches = parallel(tasks) if streams else _in_rounds(parallel, tasks, 10 * workers)
    try:
        for batch in batches:
            yield from batch
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that a stop cancels
            batches.close()


def _in_rounds(parallel: Any, tasks: Iterator[object], size: int) -> Generator[Any, None, None]:
    """A few tasks at a time, so that there is progress to show and to keep."""
    with parallel:
        while few := list(islice(tasks, size)):
            yield from parallel(few)


def _each(job: Callable[[_In], _Out], deals: Iterable[_In]) -> list[_Out]:
    return [job(deal) for deal in deals]


def progress_bar(title: str, total: int, shown: bool, unit: str = "deals") -> Any:  # TEMP
    return new_bar(title, total, unit, shown=shown)
