import asyncio
import gc
import weakref

from wildtable.web import garbage_collection


class Cycle:
    def __init__(self):
        self.itself = self


def test_what_survives_a_slow_collection_is_left_alone_until_nobody_is_connected(monkeypatch):
    monkeypatch.setattr(garbage_collection, "SLOW_COLLECTION", -1)
    monkeypatch.setattr(garbage_collection, "SECONDS_BETWEEN_LOOKS", 0)

    async def let_it_look():
        for _ in range(3):
            await asyncio.sleep(0)

    async def play():
        connected = ["Ann"]
        task = asyncio.create_task(garbage_collection.keep_collections_short(lambda: connected))
        await let_it_look()
        cycle = Cycle()
        survivor = weakref.ref(cycle)
        gc.collect()
        del cycle
        gc.collect()
        await let_it_look()
        assert survivor() is not None
        connected.clear()
        await let_it_look()
        assert survivor() is None
        task.cancel()

    callbacks = list(gc.callbacks)
    asyncio.run(play())
    assert gc.callbacks == callbacks
