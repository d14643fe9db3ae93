"""Building the editor's view of a scene."""

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.numbering import kind_and_number
from wildtable.multiplayer.secrecy.fog import has_fog
from wildtable.store.campaign import Entry
from wildtable.store.pictures import is_stored
from wildtable.store.tiles import BackgroundPicture
from wildtable.table import Table
from wildtable.web.maps.creature_changes import unplaced_party
from wildtable.web.maps.replies import EditorCreature, EditorPicture, EditorScene
from wildtable.web.maps.terrain_changes import current_walls
from wildtable.web.page_undo import PageHistory


def history_stamp(table: Table) -> str:
    """Return a text that changes whenever the campaign's history does."""
    return f"{table.campaign.cursor}-{table.campaign.entries_made}"


def next_edit(history: PageHistory, scene: int, *, redo: bool) -> Entry | None:
    """Return the entry that undo or redo would act on, if it is the page's own edit of this scene."""
    entry = history.next_entry(redo=redo)
    return entry if entry and entry.kind == "edit" and entry.scene == scene else None


def editor_scene(table: Table, scene: int, history: PageHistory) -> EditorScene:
    game = table.game if scene == table.scenes.current else table.scenes.game(scene)
    backdrop = BackgroundPicture.of(game.setup.data)
    undo, redo = next_edit(history, scene, redo=False), next_edit(history, scene, redo=True)
    return EditorScene(
        stamp=history_stamp(table),
        open=scene == table.scenes.current,
        rows=game.setup.data["map"],
        walls=current_walls(game),
        picture=EditorPicture(**backdrop._asdict(), url=_picture_url(table, backdrop.file)) if backdrop else None,
        fog=has_fog(game),
        creatures=[_editor_creature(table, game, creature) for creature in game.creatures],
        foes=[foe["name"] for foe in game.setup.entries("foe")],
        awaited=unplaced_party(table, game),
        undo=undo.text if undo else None,
        redo=redo.text if redo else None,
    )


def _editor_creature(table: Table, game: Game, creature: Creature) -> EditorCreature:
    return EditorCreature(
        id=creature.id,
        name=creature.name,
        kind=kind_and_number(creature.name)[0],
        side=creature.side,
        at=game.board.name(creature.at),
        party=creature.sheet.player,
        placeholder=game is not table.game and creature.sheet.player and bool(table.game.find(creature.name)),
        hidden=creature.sheet.hidden,
        dead=creature.dead,
        walled_in=not game.board.steps(creature.at),
        icon=creature.sheet.fields.get("icon", ""),
        picture=_picture_url(table, creature.sheet.fields.get("picture", "")),
    )


def _picture_url(table: Table, file: str) -> str | None:
    return f"/api/maps/picture?file={file}" if is_stored(table.campaign, file) else None
