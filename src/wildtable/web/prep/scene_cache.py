"""Working something out from each of a campaign's scenes, without holding up other requests."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from fastapi.concurrency import run_in_threadpool

from wildtable.refusal import Refusal
from wildtable.store.campaign import Campaign, StoredScene
from wildtable.web.access import SeatRequest

T = TypeVar("T")


class SceneCache(Generic[T]):
    """Keeps `work(scene, stored)` for each scene, until that scene changes. The work runs in a thread."""

    def __init__(self, work: Callable[[int, StoredScene], T]) -> None:
        self._work = work
        self._known: WeakKeyDictionary[Campaign, dict[int, tuple[int, T]]] = WeakKeyDictionary()

    async def of(self, request: SeatRequest, scenes: Iterable[int]) -> dict[int, T]:
        """Return the results for some scenes. Other requests are answered between one scene and the next."""
        campaign, results = request.table.campaign, {}
        known = self._known.setdefault(campaign, {})
        for scene in scenes:
            if request.table.campaign is not campaign or scene not in request.table.scene_index.names:
                raise Refusal("The campaign's scenes changed meanwhile. Try again.")
            version = scene_version(campaign, scene)
            if scene not in known or known[scene][0] != version:
                stored = campaign.stored_scene(scene, campaign.cursor)
                known[scene] = version, await run_in_threadpool(self._work, scene, stored)
            results[scene] = known[scene][1]
        return results


def scene_version(campaign: Campaign, scene: int) -> int:
    """Return the serial of the entry that last changed a scene."""
    return campaign.entry(campaign.last_change(scene, campaign.cursor)).serial
