"""Choosing how many of this computer's cores a long run of the lab uses."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from wildtable.processes import process_pool


def worker_count(jobs: int | None) -> int:
    """Return the number of processes for `--jobs`: every core by default, and never more than that."""
    cores = os.cpu_count() or 1
    return min(jobs or cores, cores)


@contextmanager
def local_workers(jobs: int | None) -> Iterator[tuple[Executor | None, int]]:
    """Give an executor and its number of workers. With one worker the executor is None, and the work is done here."""
    workers = worker_count(jobs)
    if workers == 1:
        yield None, 1
    else:
        with process_pool(workers) as pool:
            yield pool, workers
