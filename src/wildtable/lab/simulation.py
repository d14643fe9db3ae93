"""Many fights, here or on any executor, and any one of them again."""

# Not compiled: its functions are sent to other processes by name, and do nothing that takes time.

import gc
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context
from time import perf_counter

from wildtable.lab.fight import Arena
from wildtable.lab.job import Job
from wildtable.lab.results import Results

BATCH_SECONDS = 0.1
_GROWTH = 8  # a batch is at most this many times the size of the one that was timed
_BUSY = 2  # unfinished batches for each worker, so that it never waits for its next
_AHEAD = 16  # and batches in all, while an earlier one holds up the order

_kept = threading.local()


def _arena(job: Job) -> Arena:
    """Each thread keeps its latest, with all that its board and tactics have worked out."""
    if getattr(_kept, "job", None) != job:
        _kept.arena = Arena(job.game(), job.tactics, job.party)
        _kept.job = job
    arena: Arena = _kept.arena
    arena.called_off = getattr(_kept, "called_off", None)
    return arena


def call_off_when(test: Callable[[], bool]) -> None:
    """From now on, this thread's fights raise `CalledOff` at the first action before which `test` is true."""
    _kept.called_off = test


def run_fights(job: Job, seeds: range) -> Results:
    """One fight for each seed, in this thread."""
    arena, collecting = _arena(job), gc.isenabled()
    gc.disable()  # fights leave no cycles, and the collector would keep going over all that the board remembers
    try:
        with _ctrl_c_held():
            return arena.run(seeds)
    except BaseException:
        _kept.job = None
        raise
    finally:
        if collecting:
            gc.enable()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Until the end, unless it is pressed again. Compiled arithmetic aborts the process if it is interrupted."""
    handler, pressed = signal.getsignal(signal.SIGINT), list[int]()
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, frame: handler(number, frame) if pressed else pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        handler(signal.SIGINT, None)


def replay(job: Job, seed: int) -> list[str]:
    """The commands that play that fight at the table, from the job's state, each with its `rolls`."""
    return Arena(job.game(), job.tactics, job.party).replay(seed)


def simulate(job: Job, seeds: range, executor: Executor | None = None, workers: int = 1) -> Results:
    """One fight for each seed. The results are the same on any executor, with any number of workers."""
    results = Results(job.party)
    for batch in batches(job, seeds, executor, workers):
        results.add(batch)
    return results


def batches(
    job: Job, seeds: range, executor: Executor | None = None, workers: int = 1
) -> Generator[Results, None, None]:
    """The results of about a tenth of a second's fights at a time, in the seeds' order. Stop whenever you like."""
    if executor is not None:
        yield from _shared_out(job, seeds, executor, workers)
        return
    size = 1
    while seeds:
        batch, seconds = _timed(job, seeds[:size])
        seeds, size = seeds[size:], _next_size(size, seconds)
        yield batch


def _shared_out(job: Job, seeds: range, executor: Executor, workers: int) -> Iterator[Results]:
    sent: list[Future[tuple[Results, float]]] = []
    size = 1
    try:
        while seeds or sent:
            busy = [future for future in sent if not future.done()]
            if seeds and len(busy) < _BUSY * workers and len(sent) < _AHEAD * workers:
                share = min(size, 1 + len(seeds) // (2 * workers))  # smaller at the end, so that all finish together
                sent.append(executor.submit(_timed, job, seeds[:share]))
                seeds = seeds[share:]
            elif sent[0].done():
                batch, seconds = sent.pop(0).result()
                size = _next_size(batch.fights, seconds)
                yield batch
            else:
                wait(busy, return_when=FIRST_COMPLETED)
    finally:
        for future in sent:
            future.cancel()


def _timed(job: Job, seeds: range) -> tuple[Results, float]:
    began = perf_counter()
    return run_fights(job, seeds), perf_counter() - began


def _next_size(fights: int, seconds: float) -> int:
    return max(1, int(fights * BATCH_SECONDS / max(seconds, BATCH_SECONDS / _GROWTH)))


@contextmanager
def processes(workers: int) -> Iterator[Executor]:
    """A pool of fresh processes, which leave Ctrl-C to this one."""
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
