"""Simulating many fights, in this thread or on an executor, and replaying any one of them."""

# Not compiled: its functions are sent to other processes by name, and do nothing that takes time.

import gc
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager
from time import perf_counter

from wildtable.lab.fight_runner import FightRunner
from wildtable.lab.job import Job
from wildtable.lab.results import Results
from wildtable.processes import cancellation_check, process_pool

BATCH_SECONDS = 0.1
_GROWTH = 8  # A batch is at most this many times the size of the one that was timed.
_UNFINISHED_PER_WORKER = 2  # batches, so that a worker never waits for its next
_SENT_PER_WORKER = 16  # batches, counting finished ones that wait for an earlier one

_this_thread = threading.local()


def _runner(job: Job) -> FightRunner:
    """Return a runner for the job. Each thread reuses its latest, to keep what its board and tactics have cached."""
    if getattr(_this_thread, "job", None) != job:
        _this_thread.runner = FightRunner(job.game(), job.tactics, job.party)
        _this_thread.job = job
    runner: FightRunner = _this_thread.runner
    runner.before_action = cancellation_check()
    return runner


def run_fights(job: Job, seeds: range) -> Results:
    """Play one fight for each seed in this thread, and return their totals."""
    runner, collecting = _runner(job), gc.isenabled()
    gc.disable()  # Fights leave no cycles, and the collector would keep scanning the board's caches.
    try:
        with _ctrl_c_deferred():
            return runner.run(seeds)
    except BaseException:
        _this_thread.job = None
        raise
    finally:
        if collecting:
            gc.enable()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Put off a first Ctrl-C until the block ends. Compiled arithmetic aborts the process if it is interrupted."""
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
    """Return the commands that play one fight at the table, from the job's state, each with its `rolls`."""
    return FightRunner(job.game(), job.tactics, job.party).replay(seed)


def simulate(job: Job, seeds: range, executor: Executor | None = None, workers: int = 1) -> Results:
    """Play one fight for each seed. The results are the same on any executor, with any number of workers."""
    results = Results(job.party)
    for batch in batches(job, seeds, executor, workers):
        results.add(batch)
    return results


def batches(
    job: Job, seeds: range, executor: Executor | None = None, workers: int = 1
) -> Generator[Results, None, None]:
    """Yield the results of about a tenth of a second's fights at a time, in the seeds' order. You may stop early."""
    if executor is not None:
        yield from _batches_on(job, seeds, executor, workers)
        return
    size = 1
    while seeds:
        batch, seconds = _run_timed(job, seeds[:size])
        seeds, size = seeds[size:], _next_size(size, seconds)
        yield batch


def _batches_on(job: Job, seeds: range, executor: Executor, workers: int) -> Iterator[Results]:
    sent: list[Future[tuple[Results, float]]] = []
    size = 1
    try:
        while seeds or sent:
            busy = [future for future in sent if not future.done()]
            if seeds and len(busy) < _UNFINISHED_PER_WORKER * workers and len(sent) < _SENT_PER_WORKER * workers:
                # Batches shrink toward the end, so that the workers finish together.
                share = min(size, 1 + len(seeds) // (2 * workers))
                sent.append(executor.submit(_run_timed, job, seeds[:share]))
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


def _run_timed(job: Job, seeds: range) -> tuple[Results, float]:
    began = perf_counter()
    return run_fights(job, seeds), perf_counter() - began


def _next_size(fights: int, seconds: float) -> int:
    return max(1, int(fights * BATCH_SECONDS / max(seconds, BATCH_SECONDS / _GROWTH)))


def processes(workers: int) -> AbstractContextManager[Executor]:
    """Return an executor for `simulate` and `batches` that has that many processes. Use it in a `with` statement."""
    return process_pool(workers)
