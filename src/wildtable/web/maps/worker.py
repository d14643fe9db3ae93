"""Heavy work in a process of its own. Unpacking a large picture takes memory that a process never gives back."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

T = TypeVar("T")


def in_worker(work: Callable[..., T], *arguments: object) -> T:
    """It waits for the result, so call it from a thread."""
    with ProcessPoolExecutor(1, get_context("spawn"), signal, (SIGINT, SIG_IGN)) as pool:  # Ctrl-C is the server's
        return pool.submit(work, *arguments).result()
