"""Heavy work in a process of its own. Unpacking a large picture takes memory that a process never gives back."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

from wildtable.refusal import Refusal

T = TypeVar("T")


def in_worker(work: Callable[..., T], file: Path, *arguments: object) -> T:
    """`work` gets the file's bytes first, which this process never holds. It waits, so call it from a thread."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn"), signal, (SIGINT, SIG_IGN)) as pool:  # Ctrl-C is the server's
            return pool.submit(_on_file, work, file, *arguments).result()
    except BrokenExecutor:
        raise Refusal("This computer gave up on that file, perhaps for lack of memory.") from None


def _on_file(work: Callable[..., T], file: Path, *arguments: object) -> T:
    return work(file.read_bytes(), *arguments)
