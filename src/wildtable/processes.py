"""Running work in other processes. Every process that Wildtable starts is started here.

- `process_pool` shares many calls out among the cores.
- `call_in_process` makes one call in a process that then ends, which gives all its memory back.
- `Worker` keeps one process for long tasks that report their progress and can be cancelled.

Each of these processes starts as a fresh interpreter, leaves Ctrl-C to its parent, and ends if its parent is killed.
Functions are sent to it by name, so it imports their modules: keep those quick to import.
"""

import logging
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing import RawValue, parent_process, resource_tracker
from multiprocessing.connection import Connection, Pipe
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from threading import Condition, Thread
from time import monotonic
from typing import Any, Generic, Literal, Protocol, TypeVar

from wildtable.refusal import Refusal

T = TypeVar("T")

IDLE_SECONDS = 300.0  # A worker's process ends after this long with nothing to do.
GRACE_SECONDS = 1.5  # A cancelled task has this long to stop, before its process is killed.
FAULT = "The lab ran into a fault of its own. The details are in the Designer's terminal."
DIED = "The lab's process ended before its work was done."

_BELOW_NORMAL = 0x4000  # a priority class of Windows


class _ChildProcess(SpawnProcess):
    """A process that ignores Ctrl-C from its first moment, and never outlives its parent."""

    def start(self) -> None:
        if sys.platform == "win32":
            super().start()
            return
        # The child inherits the blocked signal. Otherwise Ctrl-C would make it print a traceback while it is starting.
        resource_tracker.ensure_running()  # Starting the tracker later would lift the block.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def run(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        Thread(target=_exit_with_parent, daemon=True).start()
        super().run()


class _Context(SpawnContext):
    Process = _ChildProcess


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Give an executor with that many processes. Calls that haven't begun when it closes are dropped."""
    pool = ProcessPoolExecutor(workers, _Context())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def call_in_process(function: Callable[..., T], *arguments: object, if_killed: str) -> T:
    """Return `function(*arguments)`, computed in a new process. It blocks, so a server calls it from a thread.

    The function's exceptions are raised here. If the process dies, the call is refused with the words `if_killed`.
    """
    try:
        with process_pool(1) as pool:
            return pool.submit(function, *arguments).result()
    except BrokenExecutor:
        raise Refusal(if_killed) from None


def call_on_file(function: Callable[..., T], file: Path, *arguments: object) -> T:
    """Like `call_in_process`, with the file's bytes as the first argument. This process never holds those bytes."""
    if_killed = "This computer gave up on that file, perhaps for lack of memory."
    result: T = call_in_process(_read_and_call, function, file, *arguments, if_killed=if_killed)
    return result


def _read_and_call(function: Callable[..., T], file: Path, *arguments: object) -> T:
    return function(file.read_bytes(), *arguments)


# Long tasks


class _SharedNumber(Protocol):
    """A number in memory that a worker and its process share."""

    value: int


_task_numbers = count(1)


class Task(Generic[T]):
    """A generator that runs in a worker's process. `latest` is the last value that it has yielded."""

    def __init__(
        self, work: Callable[..., Iterator[T]], arguments: tuple[object, ...], last_cancelled: _SharedNumber
    ) -> None:
        self.number = next(_task_numbers)
        self.request = self.number, work, arguments
        self._last_cancelled = last_cancelled
        self.latest: T | None = None
        self.error = ""  # a sentence for the user
        self.cancelled = False
        self.ended = False

    @property
    def running(self) -> bool:
        return not (self.ended or self.cancelled)

    def cancel(self) -> None:
        """Stop the task, which keeps its latest value."""
        if self.running:
            self.cancelled, self._last_cancelled.value = True, self.number

    async def result(self) -> T:
        """Wait for the task to end, and return its last value. Refused if it failed or was cancelled."""
        from asyncio import sleep  # The command line starts sooner without asyncio.

        while self.running:
            await sleep(0.01)
        if self.error or self.cancelled or self.latest is None:
            raise Refusal(self.error or "That was stopped before it had an answer.")
        return self.latest


class Worker:
    """Runs tasks one after another in a process of its own, for as long as `needed()` is true.

    The process starts with the first task, and again with the next one if it is killed. A `niceness` above 0
    lowers its priority.
    """

    def __init__(self, needed: Callable[[], bool], niceness: int = 0) -> None:
        self._needed = needed
        self._niceness = niceness
        self._tasks: deque[Task[Any]] = deque()
        self._task_added = Condition()
        self._has_thread = False
        # The number of the task that was cancelled last. The process can read it in the middle of its work.
        self._last_cancelled: _SharedNumber = RawValue("q")

    def start(self, work: Callable[..., Iterator[T]], *arguments: object) -> Task[T]:
        """Queue the generator `work(*arguments)`, and return at once."""
        task = Task(work, arguments, self._last_cancelled)
        with self._task_added:
            self._tasks.append(task)
            self._task_added.notify()
            if not self._has_thread:
                self._has_thread = True
                Thread(target=self._run_tasks, daemon=True).start()
        return task

    def _next_task(self) -> Task[Any] | None:
        deadline = monotonic() + IDLE_SECONDS
        with self._task_added:
            while not self._tasks and self._needed() and monotonic() < deadline:
                self._task_added.wait(1)
            self._has_thread = bool(self._tasks)
            return self._tasks.popleft() if self._tasks else None

    def _run_tasks(self) -> None:
        process: _WorkerProcess | None = None
        while task := self._next_task():
            try:
                if process and not process.alive:
                    process.kill()
                    process = None
                if self._is_wanted(task):
                    process = process or _WorkerProcess(self._niceness, self._last_cancelled)
                    self._run_task(task, process.pipe)
            except (EOFError, OSError):
                task.error = "" if task.cancelled else DIED
                if process:
                    process.kill()
                process = None
            finally:
                task.ended = True
        if process:
            process.kill()

    def _is_wanted(self, task: Task[Any]) -> bool:
        if not self._needed():
            task.cancel()
        return not task.cancelled

    def _run_task(self, task: Task[Any], pipe: Connection) -> None:
        """Send the task to the process, and answer each value that it yields with whether to go on."""
        pipe.send(task.request)
        while True:
            last_wanted = monotonic()
            while not pipe.poll(0.1):
                if self._is_wanted(task):
                    last_wanted = monotonic()
                elif monotonic() - last_wanted > GRACE_SECONDS:
                    raise TimeoutError
            kind, value = pipe.recv()
            if kind != "yielded":
                break
            if wanted := self._is_wanted(task):
                task.latest = value
            pipe.send(wanted)
        if kind == "fault":
            logging.getLogger(__name__).error(value)
        task.error = FAULT if kind == "fault" else value


class _WorkerProcess:
    def __init__(self, niceness: int, last_cancelled: _SharedNumber) -> None:
        self.pipe, child_pipe = Pipe()
        self._process = _ChildProcess(target=_serve_tasks, args=(child_pipe, niceness, last_cancelled), daemon=True)
        with child_pipe:
            self._process.start()
        self.pipe.recv()  # Wait until it is ready, so that starting up doesn't count against GRACE_SECONDS.

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


# The rest runs in a worker's process.


class _Cancelled(Exception):
    """Unwinds a task that has been cancelled."""


_cancellation_check: Callable[[], None] | None = None


def cancellation_check() -> Callable[[], None] | None:
    """Return a function that raises once the running task is cancelled, or None outside a worker's process.

    Work that goes a long time between its yields calls that function often, so that it can stop without being killed.
    """
    return _cancellation_check


def _serve_tasks(pipe: Connection, niceness: int, last_cancelled: _SharedNumber) -> None:
    if niceness:
        _lower_priority(niceness)
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            pipe.send(_serve_task(pipe, last_cancelled, *pipe.recv()))


def _serve_task(
    pipe: Connection,
    last_cancelled: _SharedNumber,
    number: int,
    work: Callable[..., Iterator[object]],
    arguments: tuple[object, ...],
) -> tuple[Literal["done", "refused", "fault"], str]:
    global _cancellation_check

    def raise_if_cancelled() -> None:
        if last_cancelled.value == number:
            raise _Cancelled

    _cancellation_check = raise_if_cancelled
    try:
        for value in work(*arguments):
            pipe.send(("yielded", value))
            if not pipe.recv():
                break
    except _Cancelled:
        pass
    except Refusal as refusal:
        return "refused", str(refusal)
    except Exception:
        return "fault", traceback.format_exc()
    return "done", ""


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL)  # -1 stands for this process.
    else:
        os.nice(niceness)
