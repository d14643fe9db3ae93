"""A scene as the editor shows it. It holds every secret, so it is for the Designer alone."""

from typing import Any

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.multiplayer.secrecy.fog import has_fog
from wildtable.store.campaign import Entry
from wildtable.store.pictures import is_kept
from wildtable.store.tiles import Backdrop
from wildtable.table import Table
from wildtable.web.maps.creatures import awaited, kind_of
from wildtable.web.maps.ground import walls_now


def stamp(table: Table) -> str:
    return f"{table.campaign.cursor}-{table.campaign.done}"


def edit_at(table: Table, scene: int, number: int) -> Entry | None:
    """That entry of the history, if it is an edit of the scene. The editor's undo never reaches back into play."""
    entry = table.campaign.entry(number) if number <= table.campaign.end else None
    return entry if entry and entry.kind == "edit" and entry.scene == scene else None


def plan(table: Table, scene: int) -> dict[str, Any]:
    game = table.game if scene == table.scenes.current else table.scenes.game(scene)
    backdrop = Backdrop.of(game.setup.data)
    undo, redo = (edit_at(table, scene, table.campaign.cursor + step) for step in (0, 1))
    return {
        "stamp": stamp(table),
        "open": scene == table.scenes.current,
        "rows": game.setup.data["map"],
        "walls": walls_now(game),
        "picture": backdrop and backdrop._asdict() | {"url": _url(table, backdrop.file)},
        "fog": has_fog(game),
        "creatures": [_creature(table, game, creature) for creature in game.creatures],
        "foes": [foe["name"] for foe in game.setup.entries("foe")],
        "awaited": awaited(table, game),
        "undo": undo and undo.text,
        "redo": redo and redo.text,
    }


def _creature(table: Table, game: Game, creature: Creature) -> dict[str, Any]:
    return {
        "name": creature.name,
        "kind": kind_of(creature.name),
        "side": creature.side,
        "at": game.board.name(creature.at),
        "party": creature.sheet.player,
        "placeholder": game is not table.game and creature.sheet.player and bool(table.game.find(creature.name)),
        "hidden": creature.sheet.hidden,
        "dead": creature.dead,
        "walled_in": not game.board.steps(creature.at),
        "icon": creature.sheet.fields.get("icon", ""),
        "picture": _url(table, creature.sheet.fields.get("picture", "")),
    }


def _url(table: Table, file: str) -> str | None:
    return f"/api/maps/picture?file={file}" if is_kept(table.campaign, file) else None
