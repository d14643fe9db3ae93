"""Changing a campaign's homebrew: its packs, the Designer's own content, house rules and modules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.refusal import Refusal
from wildtable.store.campaign import DESIGNER
from wildtable.store.homebrew import Homebrew, Pack
from wildtable.store.scene import build_scene, read_books
from wildtable.table.homebrew_planner import HomebrewChange, HomebrewPlanner
from wildtable.table.homebrew_scenes import HomebrewTrial, caught_up, scene_references, with_homebrew

if TYPE_CHECKING:
    from wildtable.table.table import Table


MOST_PACKS = 50


class HomebrewEditor:
    """Changes the homebrew of the open scene's game, for all of its scenes, present and future.

    Each change is one entry of the history. It is tried on each scene that it touches, but stored only in the
    open one; the others take it on when they are next read.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def current(self) -> Homebrew:
        """The homebrew for the open scene's game."""
        return self._for_game(self._table.game.setup.book.name)

    def planner(self) -> HomebrewPlanner:
        """Return what works out changes to the present homebrew. It may be used in another thread."""
        return HomebrewPlanner(self._table.game.setup, self.current)

    def load_pack(self, written: dict[str, Any], file: str) -> Pack:
        """Load a pack from its file's tables, in place of any that came from a file of that name."""
        self._make(self.planner().load_pack(written, file))
        return self.pack(file)

    def pack(self, file: str) -> Pack:
        """Return the pack that came from a file of that name."""
        return self.planner().pack(file)

    def remove_pack(self, file: str) -> None:
        self._make(self.planner().remove_pack(file))

    def save(self, kind: str, written: dict[str, Any], was: str = "") -> str:
        """Add or change one of the Designer's own entries, and return its name. `was` is its name until now."""
        return self._make(self.planner().save(kind, written, was)).name

    def delete(self, kind: str, name: str) -> None:
        """Delete one of the Designer's own entries. It is refused while other homebrew needs it."""
        self._make(self.planner().delete(kind, name))

    def restore(self, number: int) -> None:
        """Bring back the entry or pack that has that `number` in `current.deleted`."""
        self._make(self.planner().restore(number, self.before_deletion(number)))

    def before_deletion(self, number: int) -> Homebrew:
        """Return the homebrew that last had the entry or pack with that `number` in `current.deleted`."""
        if all(each.number != number for each in self.current.deleted):
            raise Refusal("That is not among the deleted homebrew.")
        return self._table.campaign.scene_index(number).homebrew[self._table.game.setup.book.name]

    def hide(self, name: str, hidden: bool = True) -> None:
        """Hide the entry of that name, whether it ships or comes from a pack or scene, or else show it again."""
        self._make(self.planner().hide(name, hidden))

    def set_house_rule(self, name: str, value: object) -> None:
        self._make(self.planner().set_house_rule(name, value))

    def set_module(self, name: str, on: bool) -> None:
        """Switch a module on or off. Switching it off removes its fields and conditions from every creature."""
        self._make(self.planner().set_module(name, on))

    def commit(self, change: HomebrewChange) -> None:
        """Save a change that has passed its `HomebrewTrial` on the closed scenes. The open one may still refuse it."""
        table, index = self._table, self._table.scene_index
        homebrew = change.made_at(table.campaign.entries_made, table.campaign.cursor)
        if len(homebrew.packs) > MOST_PACKS:
            raise Refusal(f"A campaign holds at most {MOST_PACKS} packs for one game.")
        game = table.game_at(index.open, table.campaign.cursor)
        opened = caught_up(homebrew, game, f"{change.refused}: in {index.names[index.open]}")
        index = replace(index, homebrew=index.homebrew | {game.setup.book.name: homebrew})
        table.commit(table.campaign.new_entry("edit", change.text, DESIGNER, index.open), opened, index)

    def _make(self, change: HomebrewChange) -> HomebrewChange:
        table = self._table
        trial = HomebrewTrial(table.game.setup, self.current, change, table.campaign.entries_made)
        for scene, name in table.scene_index.names.items():
            if scene != table.scene_index.open:
                stored = table.campaign.stored_scene(scene, table.campaign.cursor)
                if trial.touches(scene_references(stored)):
                    trial.try_on(name, stored)
        self.commit(change)
        return change

    # Scenes

    def build_scene(self, written: dict[str, Any], name: str) -> Game:
        """Build a scene that may name the campaign's homebrew. Any `packs` that it lists must be loaded already."""
        homebrew = self._for_game(read_books(written, name)[0][0].name)

        def already_loaded(path: str) -> dict[str, object]:
            if fold(path.replace("\\", "/").rpartition("/")[2]) not in [fold(pack.file) for pack in homebrew.packs]:
                raise Refusal(f"“{path}” is not in the campaign. Load that pack first.")
            return {}

        return build_scene(written, name, already_loaded, homebrew.applied_to if homebrew.serial else None)

    def apply_to(self, game: Game) -> Game:
        """Return a scene with this campaign's homebrew, in place of any that it had."""
        homebrew = self._for_game(game.setup.book.name)
        return with_homebrew(homebrew, game, "That scene") if homebrew.serial or "homebrew" in game.setup.data else game

    def brought_up_to_date(self, game: Game) -> Game:
        """Return one of the campaign's scenes with the present homebrew, which may be newer than the scene."""
        homebrew = self._for_game(game.setup.book.name)
        return game if homebrew.is_applied_to(game.setup.data) else caught_up(homebrew, game, "That scene")

    def _for_game(self, system: str) -> Homebrew:
        return self._table.scene_index.homebrew.get(system, Homebrew())
