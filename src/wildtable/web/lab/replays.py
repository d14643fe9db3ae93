"""Replaying one simulated fight for the Designer to watch, at a table that is kept in memory and has no players."""

from collections.abc import Iterator

import msgspec
from msgspec import UNSET

from wildtable.lab.job import Job
from wildtable.lab.simulation import replay
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.views.view_types import (
    MapPicture,
    PictureTile,
)
from wildtable.refusal import Refusal
from wildtable.store.tiles import BackgroundPicture
from wildtable.table import Table
from wildtable.web.lab.replies import Replay, ReplayFrame, ReplayStep

MOST_STEPS = 5000


def record_replay(job: Job, seed: int, picture_urls: dict[str, str]) -> Iterator[bytes]:
    """Yield the fight's `Replay` as JSON. It runs in a worker's process."""
    commands = replay(job, seed)
    with Table.begin(job.game(), "A simulated fight") as table:
        room = Room(table, "")
        first = frame = _frame(room, picture_urls)
        steps = []
        for command in commands[:MOST_STEPS]:
            reply = table.do(command)
            if not reply.ok:
                raise Refusal(f"That fight can't be played again past “{command}”. {reply.error}")
            before, frame = frame, _frame(room, picture_urls)
            steps.append(_step(command, before, frame))
    yield msgspec.json.encode(Replay(first, steps, len(commands) > MOST_STEPS))


def _frame(room: Room, picture_urls: dict[str, str]) -> ReplayFrame:
    game, parts = room.table.game, room.views.scene_parts(designer=True)
    backdrop = BackgroundPicture.of(game.setup.data)
    if backdrop and backdrop.file in picture_urls:
        tile = PictureTile(backdrop.left, backdrop.top, backdrop.width, backdrop.height, picture_urls[backdrop.file])
        parts.map.picture = MapPicture([tile])
    for creature, view in zip(game.creatures, parts.creatures, strict=True):
        view.picture, view.unseen = picture_urls.get(creature.sheet.fields.get("picture", "")), False
    creatures = {view.name: view for view in parts.creatures}
    return ReplayFrame(parts.scene, parts.map, None, parts.ground, parts.areas, creatures, parts.log[-1].lines)


def _step(command: str, before: ReplayFrame, after: ReplayFrame) -> ReplayStep:
    old, new = before.creatures, after.creatures
    return ReplayStep(
        command=command,
        creatures={name: new.get(name) for name in old | new if old.get(name) != new.get(name)},
        lines=after.lines,
        scene=UNSET if after.scene == before.scene else after.scene,
        map=UNSET if after.map == before.map else after.map,
        ground=UNSET if after.ground == before.ground else after.ground,
        areas=UNSET if after.areas == before.areas else after.areas,
    )
