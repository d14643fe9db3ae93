"""A Dask cluster as an executor. Its scheduler sends a lost worker's parts to the others."""

# Not compiled: Dask is optional.

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import import_module

from wildtable.refusal import Refusal

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a scheduler. Give its executor, and the number of threads that its workers have now."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise Refusal("--scheduler needs Dask, which isn't installed. Run: pip install 'wildtable[cluster]'") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what matters comes back as an exception
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        advice = "Give the address that `dask scheduler` prints, as tcp://HOST:PORT."
        raise Refusal(f"--scheduler {address}: no Dask scheduler answers there. {advice}") from None
    resume = "What was finished is kept: run the same command to go on."
    try:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
    except (CancelledError, distributed.comm.CommClosedError, distributed.client.ClosedClientError):
        raise Refusal(f"--scheduler {address}: the scheduler went away. {resume}") from None
    except distributed.KilledWorker:
        raise Refusal(f"--scheduler {address}: one part was lost with several workers in turn. {resume}") from None
    except (ImportError, RuntimeError) as error:
        needed = "The scheduler and every worker need this version of Wildtable."
        raise Refusal(f"--scheduler {address}: {str(error).strip().splitlines()[0]} {needed}") from None
    finally:
        client.close()
