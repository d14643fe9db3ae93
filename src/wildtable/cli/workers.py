"""This computer's cores, for the lab's long runs."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from wildtable.lab.simulation import processes


@contextmanager
def local_workers(jobs: int | None) -> Iterator[tuple[Executor | None, int]]:
    """An executor and its number of workers. One job needs no executor."""
    cores = os.cpu_count() or 1
    workers = min(jobs or cores, cores)
    if workers == 1:
        yield None, 1
        return
    with processes(workers) as pool:
        # A process that is still starting would die noisily of Ctrl-C, unless it inherits deafness to it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(workers):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool, workers
