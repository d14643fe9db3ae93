"""Sending the editor only those rows and walls that it doesn't have yet."""

import secrets
from collections.abc import Callable, Hashable
from typing import TypeVar

from wildtable.grid.walls import WallData
from wildtable.web.maps.replies import EditorScene, MapUpdate

T = TypeVar("T")

_VERSIONS_KEPT = 8

_sent: dict[str, tuple[list[str], list[WallData]]] = {}


def as_update(scene: EditorScene, since: str) -> EditorScene:
    """Give a reply its `map_version` and, if the version `since` is remembered, an `update` in place of its map."""
    old = _sent.pop(since, None)
    scene.map_version = secrets.token_hex(8)
    _sent[scene.map_version] = scene.rows, scene.walls
    if len(_sent) > _VERSIONS_KEPT:
        del _sent[next(iter(_sent))]
    if old:
        scene.update = MapUpdate(*_difference(old[0], scene.rows, str), *_difference(old[1], scene.walls, id))
        scene.rows, scene.walls = [], []
    return scene


def _difference(old: list[T], new: list[T], key: Callable[[T], Hashable]) -> tuple[list[tuple[int, int]], list[T]]:
    """Return the runs that make up the new list, and the items that it adds. See `MapUpdate`."""
    old_keys, added, runs = list(map(key, old)), list[T](), list[tuple[int, int]]()
    places = dict(zip(reversed(old_keys), reversed(range(len(old))), strict=True))
    start = stop = 0
    for item in new:
        if stop >= len(old) or old_keys[stop] != key(item):
            place = places.get(key(item), len(old) + len(added))
            if place >= len(old):
                added.append(item)
            if place != stop:
                runs.append((start, stop))
                start = stop = place
        stop += 1
    return [*runs, (start, stop)], added
