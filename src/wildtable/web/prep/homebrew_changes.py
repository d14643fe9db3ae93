"""Changing the homebrew from a route. The change is worked out and tried in threads, while play goes on."""

from collections.abc import Callable

from fastapi.concurrency import run_in_threadpool

from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.table.homebrew_planner import HomebrewChange, HomebrewPlanner
from wildtable.table.homebrew_scenes import HomebrewTrial, scene_references
from wildtable.web.access import MOST_TRIES, SeatRequest
from wildtable.web.prep.scene_cache import SceneCache, scene_version

_REFERENCES = SceneCache(lambda _, stored: scene_references(stored))


async def change_homebrew(request: SeatRequest, plan: Callable[[HomebrewPlanner], HomebrewChange]) -> HomebrewChange:
    """Make the change that `plan` returns. It starts again if the homebrew or a closed scene changes meanwhile."""
    table = request.table
    for _ in range(MOST_TRIES):
        before = _what_trials_depend_on(table)
        change = await _tried(request, plan)
        if request.table is not table:
            raise Refusal("Another campaign was opened meanwhile, so nothing was changed.")
        if _what_trials_depend_on(table) == before:
            table.homebrew.commit(change)
            return change
    raise Refusal("The scenes kept changing while that was tried on them, so nothing was changed. Try again.")


async def _tried(request: SeatRequest, plan: Callable[[HomebrewPlanner], HomebrewChange]) -> HomebrewChange:
    table = request.table
    planner, setup, serial = table.homebrew.planner(), table.game.setup, table.campaign.entries_made
    names, closed = table.scenes.names, _closed_scenes(table)
    trial = await run_in_threadpool(lambda: HomebrewTrial(setup, planner.current, plan(planner), serial))
    touched = [scene for scene, found in (await _REFERENCES.of(request, closed)).items() if trial.touches(found)]
    await SceneCache(lambda scene, stored: trial.try_on(names[scene], stored)).of(request, touched)
    return trial.change


def _closed_scenes(table: Table) -> list[int]:
    return [scene for scene in table.scene_index.names if scene != table.scene_index.open]


def _what_trials_depend_on(table: Table) -> object:
    closed = {scene: scene_version(table.campaign, scene) for scene in _closed_scenes(table)}
    return table.campaign, table.scene_index.open, table.homebrew.current.serial, closed
