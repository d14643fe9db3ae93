"""One simulated fight, played again at a table of its own that is kept in memory and has no seats."""

from collections.abc import Iterator
from typing import Any

import msgspec

from wildtable.lab.job import Job
from wildtable.lab.simulation import replay
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.views.scene import Outlook
from wildtable.refusal import Refusal
from wildtable.store.tiles import Backdrop
from wildtable.table import Table

MOST_STEPS = 5000


def record_replay(job: Job, seed: int, pictures: dict[str, str]) -> Iterator[bytes]:
    """As JSON: the Designer's view at first, and what each command changes of it. `pictures` has each file's URL."""
    commands = replay(job, seed)
    with Table.begin(job.game(), "A simulated fight") as table:
        room = Room(table, "")
        first = shown = _view(room, pictures)
        steps = []
        for command in commands[:MOST_STEPS]:
            reply = table.do(command)
            if not reply.ok:
                raise Refusal(f"That fight can't be played again past “{command}”. {reply.error}")
            before, shown = shown, _view(room, pictures)
            steps.append({"command": command, **_changes(before, shown)})
    yield msgspec.json.encode({"first": first, "steps": steps, "cut": len(commands) > MOST_STEPS})


def _view(room: Room, pictures: dict[str, str]) -> dict[str, Any]:
    game, view = room.table.game, Outlook(room, designer=True).parts()
    backdrop = Backdrop.of(game.setup.data)
    if backdrop and backdrop.file in pictures:
        place = {"x": backdrop.left, "y": backdrop.top, "width": backdrop.width, "height": backdrop.height}
        view["map"]["picture"] = {"tiles": [place | {"url": pictures[backdrop.file]}]}
    for creature, described in zip(game.creatures, view["creatures"], strict=True):
        described |= {"picture": pictures.get(creature.sheet.fields.get("picture", "")), "unseen": False}
    view["lines"] = view.pop("log")[-1]["lines"]
    return view | {"sight": None, "creatures": {each["name"]: each for each in view["creatures"]}}


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """The parts that differ. Of the creatures, it has those that differ, and None for any that is gone."""
    old, new = before["creatures"], after["creatures"]
    creatures = {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
    parts = {name: part for name, part in after.items() if before[name] != part}
    return parts | {"creatures": creatures, "lines": after["lines"]}
