"""Changing a campaign's homebrew: its packs, the Designer's own content, house rules and modules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from wildtable.core import catalog, limits, load_state, shapes
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.names import fold, keyword, titled
from wildtable.core.schema import Reader, entry_place
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.campaign import DESIGNER
from wildtable.store.content import by_name, missing_from, named_by, overlay, shipped_content
from wildtable.store.faults import raise_faults, refusal_as_fault
from wildtable.store.homebrew import Homebrew, Pack, content_without_homebrew, without_unknown_fields
from wildtable.store.scene import build_scene, check_content, read_books, read_pack
from wildtable.table.party import possible_references, strings_in
from wildtable.table.revision import close_amends

if TYPE_CHECKING:
    from wildtable.table.table import Table

MOST_PACKS = 50


class HomebrewEditor:
    """Changes the homebrew of the open scene's game, for all of its scenes, present and future.

    Each change is one entry of the history. It is tried on every scene, but stored only in the open one; the others
    take it on when they are next read.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def current(self) -> Homebrew:
        """The homebrew for the open scene's game."""
        return self._for_game(self._table.game.setup.book.name)

    # Packs

    def load_pack(self, written: dict[str, Any], file: str) -> Pack:
        """Load a pack from its file's tables, in place of any that came from a file of that name."""
        homebrew, setup = self.current, self._table.game.setup
        content, hide = read_pack(
            written, file, setup.books, overlay(content_without_homebrew(setup.data), self.current.added, [])
        )
        words = {keyword(key): value for key, value in written.items()}
        pack = Pack(file, words.get("title", ""), words.get("about", ""), content, hide)
        packs = list({fold(each.file): each for each in [*homebrew.packs, pack]}.values())
        if len(packs) > MOST_PACKS:
            raise Refusal(f"A campaign holds at most {MOST_PACKS} packs for one game.")
        self._change(f"Load the pack {file}", replace(homebrew, packs=packs), file)
        return pack

    def pack(self, file: str) -> Pack:
        """Return the pack that came from a file of that name."""
        for pack in self.current.packs:
            if fold(pack.file) == fold(file):
                return pack
        raise Refusal(f"The campaign has no pack from a file called “{file}”.")

    def remove_pack(self, file: str) -> None:
        gone = self.pack(file)
        kept = [pack for pack in self.current.packs if pack is not gone]
        self._change(f"Remove the pack {file}", replace(self.current, packs=kept), f"{file} is still needed")

    # The Designer's own content

    def save(self, kind: str, written: dict[str, Any], was: str = "") -> str:
        """Add or change one of the Designer's own entries, and return its name. `was` is its name until now.

        If it names entries that only the open scene has, they are copied too, so that it works in every scene.
        """
        setup, reader = self._table.game.setup, shapes.reader(self._table.game.setup.books)
        field_shapes = shapes.content_shapes(setup.books)
        if kind not in field_shapes:
            raise Refusal(f"{setup.book.title} has no content of the kind “{kind}”.{did_you_mean(kind, field_shapes)}")
        entry = reader.table(field_shapes[kind], written, entry_place(kind, 0, written), fill=kind != "foe")
        raise_faults(reader, "Not saved")
        name, own = entry["name"], self.current.own
        if fold(name) != fold(was) and (kind, fold(name)) in by_name(own.content):
            raise Refusal(f"Not saved: you already have a {kind} called {name}. Edit that, or choose another name.")
        local = missing_from(
            setup.data["content"], overlay(shipped_content(tuple(setup.books)), self.current.added, [])
        )
        content = overlay(missing_from(own.content, {kind: [{"name": was}]}), named_by(entry, local), [])
        content = overlay(content, {kind: [entry]}, [])
        if len(content[kind]) > limits.CONTENT_ENTRIES:
            raise Refusal(f"Not saved: you can have at most {limits.CONTENT_ENTRIES:,} entries of one kind.")
        hide = [each for each in own.hide if fold(each) != fold(name)]
        self._change_own(f"Save the {kind} {name}", replace(own, content=content, hide=hide), "Not saved")
        return str(name)

    def delete(self, kind: str, name: str) -> None:
        """Delete one of the Designer's own entries. It is refused while other homebrew needs it."""
        own = self.current.own
        if (kind, fold(name)) not in by_name(own.content):
            raise Refusal(f"You have made no {kind} called “{name}”.")
        content = missing_from(own.content, {kind: [{"name": name}]})
        self._change_own(f"Delete the {kind} {name}", replace(own, content=content), f"{name} is still needed")

    def hide(self, name: str, hidden: bool = True) -> None:
        """Hide the entry of that name, whether it ships or comes from a pack or scene, or else show it again."""
        own = self.current.own
        known = overlay(content_without_homebrew(self._table.game.setup.data), self.current.added, [])
        if hidden and fold(name) not in {folded for _, folded in by_name(known)}:
            raise Refusal(f"There is nothing called “{name}” to hide.")
        hide = [each for each in own.hide if fold(each) != fold(name)]
        if hidden:
            hide.append(name)
        self._change_own(f"{'Hide' if hidden else 'Show'} {name}", replace(own, hide=hide))

    # House rules and modules

    def set_house_rule(self, name: str, value: object) -> None:
        books = self._table.game.setup.books
        rules = (reader := shapes.reader(books)).table(shapes.house_shapes(books), {name: value}, "", fill=False)
        raise_faults(reader, "House rules")
        if not rules:
            raise Refusal(f"Give {name} a value.")
        homebrew = replace(self.current, house_rules=self.current.house_rules | rules)
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        self._change(f"House rule {titled(keyword(name))}: {shown}", homebrew)

    def set_module(self, name: str, on: bool) -> None:
        """Switch a module on or off. Switching it off removes its fields and conditions from every creature."""
        book = catalog.book(keyword(name))
        if not book.module:
            raise Refusal(f"{book.title} is a game, not a module.")
        homebrew = replace(self.current, modules=self.current.modules | {book.name: on})
        self._change(f"Switch {book.title} {'on' if on else 'off'}", homebrew)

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
        return (
            _with_homebrew(homebrew, game, "That scene") if homebrew.serial or "homebrew" in game.setup.data else game
        )

    def brought_up_to_date(self, game: Game) -> Game:
        """Return one of the campaign's scenes with the present homebrew, which may be newer than the scene."""
        return game if self._for_game(game.setup.book.name).is_applied_to(game.setup.data) else self.apply_to(game)

    def _for_game(self, system: str) -> Homebrew:
        return self._table.scene_index.homebrew.get(system, Homebrew())

    def _change_own(self, text: str, own: Pack, refused: str = "Not changed") -> None:
        self._change(text, replace(self.current, own=own), refused)

    def _change(self, text: str, homebrew: Homebrew, refused: str = "Not changed") -> None:
        """Try new homebrew on every scene, and save it. A refusal begins with the words `refused`."""
        table, book = self._table, self._table.game.setup.book
        homebrew = replace(homebrew, serial=table.campaign.entries_made)
        self._check_self_contained(homebrew, refused)
        for scene, name in table.scene_index.names.items():
            game = table.game_at(scene, table.campaign.cursor)
            if game.setup.book is book:
                changed = _with_homebrew(homebrew, game, f"{refused}: in {name}")
                if scene == table.scene_index.open:
                    opened = changed
        scene_index = replace(table.scene_index, homebrew=table.scene_index.homebrew | {book.name: homebrew})
        table.commit(table.campaign.new_entry("edit", text, DESIGNER, scene_index.open), opened, scene_index)

    def _check_self_contained(self, homebrew: Homebrew, refused: str) -> None:
        """Refuse homebrew that needs anything but itself and what ships, since it would be broken in some scenes."""
        data, reader = self._table.game.setup.data, Reader()
        empty = build_scene({"system": data["system"], "modules": data["modules"]})
        with refusal_as_fault(reader, ""):
            setup = Setup(homebrew.applied_to(empty.setup.data, []))
            added = missing_from(setup.data["content"], missing_from(setup.data["content"], homebrew.added))
            check_content(reader, setup, added)
        raise_faults(reader, refused)


def _with_homebrew(homebrew: Homebrew, game: Game, refused: str) -> Game:
    """Return the same moment of the same scene under that homebrew. A creature that was unhurt stays unhurt."""
    setup = Setup(homebrew.applied_to(game.setup.data, [possible_references(game.creatures), strings_in(game.marks)]))
    close_amends(game)
    state, field_shapes, reader = game.dump(), shapes.sheet_shapes(setup.books), Reader()
    state["offers"] = [
        offer for offer in state["offers"] if offer[0] in setup.creature_verbs or offer[0] in setup.designer_verbs
    ]
    for was, creature in zip(game.creatures, state["creatures"], strict=True):
        creature["fields"] = without_unknown_fields(field_shapes, creature["fields"])
        creature["effects"] = [effect.dump() for effect in was.effects if effect.kind.name in setup.conditions]
        with refusal_as_fault(reader, was.name):
            max_hp = setup.sheet(creature["fields"]).max_hp
            creature["hp"] = max_hp if was.hp == was.sheet.max_hp else min(was.hp, max_hp)
    raise_faults(reader, refused)
    return load_state.load(setup, state)
