"""Slow work in another process, since fights hold the GIL and the table must answer at once."""

import asyncio
import logging
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from ctypes import c_int64
from itertools import count
from multiprocessing import RawValue, get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from threading import Condition, Thread
from time import monotonic
from typing import Any, Generic, TypeVar

from wildtable.lab.fight import CalledOff
from wildtable.lab.simulation import call_off_when
from wildtable.refusal import Refusal

T = TypeVar("T")

IDLE_SECONDS = 300.0  # after which a process with nothing to do ends
GRACE_SECONDS = 1.5  # for work that is no longer wanted to finish its step, before its process is killed
FAULT = "The lab ran into a fault of its own. The details are in the Designer's terminal."

_BELOW_NORMAL = 0x4000  # a priority class of Windows
_numbers = count(1)


class Task(Generic[T]):
    """A generator that runs in a worker, and the latest thing that it has yielded."""

    def __init__(self, work: Callable[..., Iterator[T]], arguments: tuple[object, ...], called_off: c_int64) -> None:
        self.number = next(_numbers)
        self.order = self.number, work, arguments
        self._called_off = called_off
        self.latest: T | None = None
        self.error = ""
        self.stopped = False
        self.ended = False

    @property
    def running(self) -> bool:
        return not (self.ended or self.stopped)

    def stop(self) -> None:
        if self.running:
            self.stopped, self._called_off.value = True, self.number

    async def result(self) -> T:
        """The last thing that it yields."""
        while self.running:
            await asyncio.sleep(0.01)
        if self.error or self.stopped or self.latest is None:
            raise Refusal(self.error or "That was stopped before it had an answer.")
        return self.latest


class Worker:
    """Does tasks in turn, for as long as `needed()`. Its process comes with the first, and never outlives this one."""

    def __init__(self, needed: Callable[[], bool], niceness: int = 0) -> None:
        self._needed = needed
        self._niceness = niceness
        self._tasks: deque[Task[Any]] = deque()
        self._bell = Condition()
        self._attended = False
        self._called_off = RawValue(c_int64)
        """The number of the last task that was stopped. The process reads it even in the middle of a fight."""

    def start(self, work: Callable[..., Iterator[T]], *arguments: object) -> Task[T]:
        task = Task(work, arguments, self._called_off)
        with self._bell:
            self._tasks.append(task)
            self._bell.notify()
            if not self._attended:
                self._attended = True
                Thread(target=self._attend, daemon=True).start()
        return task

    def _next(self) -> Task[Any] | None:
        deadline = monotonic() + IDLE_SECONDS
        with self._bell:
            while not self._tasks and self._needed() and monotonic() < deadline:
                self._bell.wait(1)
            self._attended = bool(self._tasks)
            return self._tasks.popleft() if self._tasks else None

    def _attend(self) -> None:
        child: _Child | None = None
        while task := self._next():
            try:
                if self._wanted(task):
                    child = child or _Child(self._niceness, self._called_off)
                    self._follow(task, child)
            except (EOFError, OSError):
                task.error = "" if task.stopped else "The lab's process ended before its work was done."
                if child:
                    child.kill()
                child = None
            finally:
                task.ended = True
        if child:
            child.kill()

    def _wanted(self, task: Task[Any]) -> bool:
        if not self._needed():
            task.stop()
        return not task.stopped

    def _follow(self, task: Task[Any], child: "_Child") -> None:
        child.pipe.send(task.order)
        while True:
            last_wanted = monotonic()
            while not child.pipe.poll(0.1):
                if self._wanted(task):
                    last_wanted = monotonic()
                elif monotonic() - last_wanted > GRACE_SECONDS:
                    raise TimeoutError
            kind, value = child.pipe.recv()
            if kind != "step":
                break
            if wanted := self._wanted(task):
                task.latest = value
            child.pipe.send(wanted)
        if kind == "fault":
            logging.getLogger(__name__).error(value)
        task.error = FAULT if kind == "fault" else value


class _Child:
    def __init__(self, niceness: int, called_off: c_int64) -> None:
        if sys.platform != "win32":  # or Ctrl-C would print a traceback from a process that is still starting
            resource_tracker.ensure_running()  # its own start would lift the block
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness, called_off), daemon=True)
        with theirs:
            self._process.start()
        self.pipe.recv()  # it is ready: starting up doesn't count against the first task's grace

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


# In the worker's process


def _serve(pipe: Connection, niceness: int, called_off: c_int64) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's
    Thread(target=_end_with_the_server, daemon=True).start()
    if niceness:
        _give_way(niceness)
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            pipe.send(_do(pipe, called_off, *pipe.recv()))


def _do(
    pipe: Connection, called_off: c_int64, number: int, work: Callable[..., Iterator[T]], arguments: tuple[object, ...]
) -> tuple[str, str]:
    call_off_when(lambda: called_off.value == number)
    try:
        for step in work(*arguments):
            pipe.send(("step", step))
            if not pipe.recv():
                break
    except CalledOff:
        pass
    except Refusal as refusal:
        return "refused", str(refusal)
    except Exception:
        return "fault", traceback.format_exc()
    return "done", ""


def _end_with_the_server() -> None:
    """Even if the server is killed, and even in the middle of a long fight."""
    if server := parent_process():
        server.join()
        os._exit(0)


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL)  # -1 stands for this process
    else:
        os.nice(niceness)
