"""Keeping Python's garbage collector from holding up the table.

A full collection stops every thread while it goes over every object, and a large map is some 300,000 objects. So
whatever survives a slow collection is frozen, which hides it from later ones. A frozen cycle is never freed, so
everything is thawed again once nobody is connected, or when very much has been frozen.
"""

import asyncio
import gc
from collections.abc import Callable
from time import thread_time

SLOW_COLLECTION = 0.015  # seconds
SECONDS_BETWEEN_LOOKS = 30.0
MOST_FREEZES = 30  # each may keep some 15 MB from being freed


async def keep_collections_short(anybody_connected: Callable[[], object]) -> None:
    """Look after the collector until this is cancelled."""
    began, freezes = 0.0, 0

    def freeze_if_slow(phase: str, collection: dict[str, int]) -> None:
        nonlocal began, freezes
        if phase == "start":
            began = thread_time()
        elif collection["generation"] == 2 and thread_time() - began > SLOW_COLLECTION:
            gc.freeze()
            freezes += 1

    gc.freeze()  # the imported modules are there to stay
    gc.callbacks.append(freeze_if_slow)
    try:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if freezes > (MOST_FREEZES if anybody_connected() else 0):
                gc.unfreeze()
                gc.collect()
                gc.freeze()
                freezes = 0
    finally:
        gc.callbacks.remove(freeze_if_slow)
