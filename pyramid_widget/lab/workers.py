"""The workers that do a job for every deal: this process, or joblib's."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from numbers import Integral
from types import ModuleType
from typing import Any, TypeVar

from ..engine.errors import whole_number
from ..extras import import_extra
from ..progress_bar import progress_bar
from .deal_keys import DealKey

_Answer = TypeVar("_Answer")

#: joblib groups quick tasks by itself, so this only keeps its own cost down.
_MOST_DEALS_A_TASK = 10


def import_joblib(needed_by: str = "workers=") -> ModuleType:
    """Import joblib, or raise an error that says how to install it."""
    return import_extra("joblib", extra="parallel", needed_by=needed_by)


def count_workers(workers: int | None) -> int:
    """Return how many workers a run gets. None follows joblib's `parallel_config`, and -1 is every core."""
    if workers is None and not sys.modules.get("joblib"):
        return 1  # nobody can have configured it
    every_core = isinstance(workers, Integral) and workers == -1
    if workers is not None and not every_core:
        workers = whole_number(workers, "workers, unless it is -1 for every core,", 1)
    if workers == 1:
        return 1
    if sys.platform == "emscripten":
        if workers is not None:
            print("Note: Python in the browser has one core, so this runs on one worker.")
        return 1
    joblib = import_joblib()
    if workers is None or every_core:
        return int(joblib.effective_n_jobs(workers))
    return workers


def map_deals(
    job: Callable[[DealKey], _Answer], deals: Sequence[DealKey], workers: int
) -> Generator[_Answer, None, None]:
    """Yield what `job` returns for each deal, in the order of the deals whichever worker did it."""
    if workers == 1:
        return (job(deal) for deal in deals)
    return _map_with_joblib(job, deals, workers)


def with_progress(
    answers: Generator[_Answer, None, None], title: str, total: int, shown: bool
) -> Generator[_Answer, None, None]:
    """Yield the same answers, and move a progress bar on by one deal for each."""
    with closing(answers), progress_bar(title, total, "deals", shown=shown) as bar:
        for answer in answers:
            yield answer
            bar.update()


def _map_with_joblib(
    job: Callable[[DealKey], _Answer], deals: Sequence[DealKey], workers: int
) -> Generator[_Answer, None, None]:
    joblib = import_joblib()
    size = min(_MOST_DEALS_A_TASK, 1 + len(deals) // 20)
    starts = range(0, len(deals), size)
    tasks = (joblib.delayed(_do_task)(job, deals[start : start + size]) for start in starts)
    backend, _jobs = joblib.parallel.get_active_backend()
    if backend.supports_return_generator:
        results = joblib.Parallel(n_jobs=workers, return_as="generator")(tasks)
    else:
        results = _run_in_batches(joblib.Parallel(n_jobs=workers), tasks, 10 * workers)
    try:
        for answers in results:
            yield from answers
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that a stop cancels
            results.close()


def _run_in_batches(parallel: Any, tasks: Iterator[object], size: int) -> Generator[Any, None, None]:
    """Yield the results of `size` tasks at a time, so that there is progress to show and to keep."""
    with parallel:
        while True:
            batch = list(islice(tasks, size))
            if not batch:
                return
            yield from parallel(batch)


def _do_task(job: Callable[[DealKey], _Answer], deals: Iterable[DealKey]) -> list[_Answer]:
    return [job(deal) for deal in deals]
