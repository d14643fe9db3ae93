"""A campaign's scenes. One is open; the others wait, with their clocks stopped."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.refusal import Refusal
from wildtable.store.campaign import DESIGNER, Entry
from wildtable.table.party import arriving_party, bring_party

if TYPE_CHECKING:
    from wildtable.table.table import Table

MOST_SCENES = 500
LONGEST_NAME = 200


class Scenes:
    """Adds, opens, renames, deletes and restores a campaign's scenes.

    Each change is an entry in the history, so undo takes it back. A scene's id is never given to another.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def names(self) -> dict[int, str]:
        """The scenes' names by id, in the order they were added."""
        return dict(self._table.scene_index.names)

    @property
    def deleted(self) -> dict[int, str]:
        """The deleted scenes' names by id, the last deleted first."""
        return dict(reversed(self._table.scene_index.deleted.items()))

    @property
    def current(self) -> int:
        """The id of the open scene."""
        return self._table.scene_index.open

    def game(self, scene: int) -> Game:
        """Return a copy of a scene as it stands, with the campaign's homebrew."""
        self._name(scene)
        return self._table.homebrew.brought_up_to_date(self._table.game_at(scene, self._table.campaign.cursor))

    def add(self, game: Game, name: str = "") -> int:
        """Prepare a scene without opening it, and return its id. A name that is taken gets a number."""
        self._refuse_if_full()
        scene = self._table.campaign.entries_made
        name = self._free_name(name or game.setup.data["title"] or "Scene", scene)
        scene_index = replace(self._table.scene_index, names=self.names | {scene: name})
        self._table.commit(
            self._entry(f"Add the scene {name}", scene), self._table.homebrew.apply_to(game), scene_index
        )
        return scene

    def open(self, scene: int, *, party: bool = True, stand_ins: bool = False) -> None:
        """Go to a scene, with the party as it is now unless `party` is false.

        With `stand_ins`, the scene's own heroes are placeholders: the party takes their squares, and they go.
        """
        game = self.game(scene)
        if scene == self.current:
            raise Refusal(f"{self._name(scene)} is already open.")
        here = self.game(self.current)
        brought = {each.name for each in arriving_party(here, game) if party}
        if party:
            game = bring_party(here, game, self._table.dice(), stand_ins)
        heroes_here = {each.name: self.current for each in here.creatures if each.sheet.player}
        left_behind = {
            name: left_in
            for name, left_in in (heroes_here | self._table.scene_index.left_behind).items()
            if name not in brought and left_in != scene and left_in in self.names
        }
        scene_index = replace(self._table.scene_index, open=scene, left_behind=left_behind)
        self._table.commit(self._entry(f"Open the scene {self._name(scene)}", scene), game, scene_index)

    def left_behind_in(self, scene: int) -> list[str]:
        """Return the names of the heroes who were left behind in a scene, and are still there."""
        table = self._table
        names = [name for name, at in table.scene_index.left_behind.items() if at == scene]
        if not names:
            return []
        there = {each["name"] for each in table.campaign.stored_scene(scene, table.campaign.cursor).state["creatures"]}
        return [name for name in names if name in there]

    def rename(self, scene: int, name: str) -> None:
        old, name = self._name(scene), self._free_name(name, scene)
        self._commit_names(f"Rename the scene {old} to {name}", self.names | {scene: name})

    def delete(self, scene: int) -> None:
        """Move a scene to `deleted`. The open scene is refused, and so is one where heroes were left behind."""
        name = self._name(scene)
        if scene == self.current:
            raise Refusal(f"{name} is open. Open another scene before deleting it.")
        if heroes := self.left_behind_in(scene):
            raise Refusal(
                f"{name} wasn't deleted, because you left {', '.join(heroes)} behind there. "
                "Open it and bring the party to another scene, or take them off its map first."
            )
        names = {key: kept for key, kept in self.names.items() if key != scene}
        self._commit_names(f"Delete the scene {name}", names)

    def restore(self, scene: int) -> None:
        """Bring back a deleted scene as it was, and change nothing else. If its name is taken, it gets a number."""
        if scene not in self.deleted:
            raise Refusal("That scene is not among the deleted ones.")
        self._refuse_if_full()
        name = self._free_name(self.deleted[scene][:LONGEST_NAME], scene)
        self._table.homebrew.brought_up_to_date(self._table.game_at(scene, self._table.campaign.cursor))  # or refuse
        self._commit_names(f"Restore the scene {name}", dict(sorted((self.names | {scene: name}).items())))

    def _refuse_if_full(self) -> None:
        if len(self.names) >= MOST_SCENES:
            raise Refusal(f"A campaign holds at most {MOST_SCENES} scenes.")

    def _commit_names(self, text: str, names: dict[int, str]) -> None:
        """Save the scenes' new names. Any scene that has none is deleted."""
        table, before = self._table, self._table.scene_index
        deleted = {scene: name for scene, name in (before.deleted | before.names).items() if scene not in names}
        scene_index = replace(before, names=names, deleted=deleted)
        table.commit(self._entry(text, self.current), table.game, scene_index, changed=False)

    def _entry(self, text: str, scene: int) -> Entry:
        return self._table.campaign.new_entry("scene", text, DESIGNER, scene)

    def _name(self, scene: int) -> str:
        if scene not in self.names:
            raise Refusal("That scene is not in the campaign.")
        return self.names[scene]

    def _free_name(self, wanted: str, scene: int) -> str:
        """Return the wanted name, with a number after it if another scene has it."""
        wanted = " ".join(wanted.split())
        if not 0 < len(wanted) <= LONGEST_NAME:
            raise Refusal(f"A scene's name is from 1 to {LONGEST_NAME} characters long.")
        taken = {fold(name) for key, name in self.names.items() if key != scene}
        name, number = wanted, 1
        while fold(name) in taken:
            number += 1
            name = f"{wanted} {number}"
        return name
