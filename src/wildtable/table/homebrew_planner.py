"""Working out a change to a campaign's homebrew. Nothing here touches the table, so it may run in another thread."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wildtable.core import catalog, limits, shapes
from wildtable.core.errors import did_you_mean
from wildtable.core.names import fold, keyword, titled
from wildtable.core.schema import Reader, entry_place
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.content import by_name, missing_from, named_by, overlay, shipped_content
from wildtable.store.faults import raise_faults, refusal_as_fault
from wildtable.store.homebrew import Deleted, Homebrew, Pack, content_without_homebrew
from wildtable.store.renaming import Rename
from wildtable.store.scene import build_scene, check_content, read_pack


class HomebrewChange(Struct, frozen=True):
    """New homebrew that is sound in itself, and has yet to be tried on the scenes."""

    text: str  # for the history
    homebrew: Homebrew
    refused: str  # the words that a refusal begins with
    name: str = ""  # of the entry that was saved
    rename: Rename | None = None
    deleted: Deleted | None = None

    def made_at(self, serial: int, previous_number: int) -> Homebrew:
        """Return the homebrew as the history entry with that serial stores it."""
        renames = [replace(self.rename, serial=serial)] if self.rename else []
        deleted = [replace(self.deleted, number=previous_number)] if self.deleted else []
        new = self.homebrew
        return replace(new, serial=serial, renames=new.renames + renames, deleted=new.deleted + deleted)


class HomebrewPlanner:
    """Each method returns a change to the `current` homebrew of a scene's game, or refuses it."""

    def __init__(self, setup: Setup, current: Homebrew) -> None:
        self._setup = setup
        self.current = current

    # Packs

    def load_pack(self, written: dict[str, Any], file: str) -> HomebrewChange:
        """Load a pack from its file's tables, in place of any that came from a file of that name."""
        setup = self._setup
        content, hide = read_pack(
            written, file, setup.books, overlay(content_without_homebrew(setup.data), self.current.added, [])
        )
        words = {keyword(key): value for key, value in written.items()}
        return self._with_pack(Pack(file, words.get("title", ""), words.get("about", ""), content, hide))

    def _with_pack(self, pack: Pack) -> HomebrewChange:
        homebrew, file = self.current, pack.file
        packs = list({fold(each.file): each for each in [*homebrew.packs, pack]}.values())
        return self._change(f"Load the pack {file}", replace(homebrew, packs=packs), file)

    def pack(self, file: str) -> Pack:
        """Return the pack that came from a file of that name."""
        for pack in self.current.packs:
            if fold(pack.file) == fold(file):
                return pack
        raise Refusal(f"The campaign has no pack from a file called “{file}”.")

    def remove_pack(self, file: str) -> HomebrewChange:
        gone = self.pack(file)
        kept = [pack for pack in self.current.packs if pack is not gone]
        change = self._change(f"Remove the pack {file}", replace(self.current, packs=kept), f"{file} is still needed")
        return replace(change, deleted=Deleted("", gone.file))

    # The Designer's own content

    def save(self, kind: str, written: dict[str, Any], was: str = "") -> HomebrewChange:
        """Add or change one of the Designer's own entries. `was` is its name until now.

        If it names entries that only the open scene has, they are copied too, so that it works in every scene.
        """
        setup, reader = self._setup, shapes.reader(self._setup.books)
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
        text, homebrew = f"Save the {kind} {name}", replace(self.current, own=replace(own, content=content, hide=hide))
        old = by_name(own.content).get((kind, fold(was)), entry)["name"]
        rename = Rename(kind, old, name) if old != name else None
        if rename:
            packs = [self._following(rename, pack) for pack in homebrew.packs]
            text = f"Save the {kind} {old} as {name}"
            homebrew = replace(homebrew, own=self._with_rename(rename, homebrew.own), packs=packs)
        return replace(self._change(text, homebrew, "Not saved"), name=name, rename=rename)

    def delete(self, kind: str, name: str) -> HomebrewChange:
        """Delete one of the Designer's own entries. It is refused while other homebrew needs it."""
        own = self.current.own
        if (kind, fold(name)) not in by_name(own.content):
            raise Refusal(f"You have made no {kind} called “{name}”.")
        content = missing_from(own.content, {kind: [{"name": name}]})
        change = self._change_own(f"Delete the {kind} {name}", replace(own, content=content), f"{name} is still needed")
        return replace(change, deleted=Deleted(kind, by_name(own.content)[kind, fold(name)]["name"]))

    def hide(self, name: str, hidden: bool = True) -> HomebrewChange:
        """Hide the entry of that name, whether it ships or comes from a pack or scene, or else show it again."""
        own = self.current.own
        known = overlay(content_without_homebrew(self._setup.data), self.current.added, [])
        if hidden and fold(name) not in {folded for _, folded in by_name(known)}:
            raise Refusal(f"There is nothing called “{name}” to hide.")
        hide = [each for each in own.hide if fold(each) != fold(name)]
        if hidden:
            hide.append(name)
        return self._change_own(f"{'Hide' if hidden else 'Show'} {name}", replace(own, hide=hide))

    # House rules and modules

    def set_house_rule(self, name: str, value: object) -> HomebrewChange:
        books = self._setup.books
        rules = (reader := shapes.reader(books)).table(shapes.house_shapes(books), {name: value}, "", fill=False)
        raise_faults(reader, "House rules")
        if not rules:
            raise Refusal(f"Give {name} a value.")
        homebrew = replace(self.current, house_rules=self.current.house_rules | rules)
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        if isinstance(value, list):
            shown = ", ".join(map(str, value))
        return self._change(f"House rule {titled(keyword(name))}: {shown}", homebrew)

    def set_module(self, name: str, on: bool) -> HomebrewChange:
        """Switch a module on or off. Switching it off removes its fields and conditions from every creature."""
        book = catalog.book(keyword(name))
        if not book.module:
            raise Refusal(f"{book.title} is a game, not a module.")
        homebrew = replace(self.current, modules=self.current.modules | {book.name: on})
        return self._change(f"Switch {book.title} {'on' if on else 'off'}", homebrew)

    # What was deleted

    def restore(self, number: int, before: Homebrew) -> HomebrewChange:
        """Bring back a deleted entry or pack from the homebrew `before` its deletion, following any renames since."""
        deleted = next((each for each in self.current.deleted if each.number == number), None)
        if deleted is None:
            raise Refusal("That has been restored already.")
        pack = before.own if deleted.kind else HomebrewPlanner(self._setup, before).pack(deleted.name)
        for rename in self.current.renames_since(before.serial):
            pack = self._with_rename(rename, pack) if deleted.kind else self._following(rename, pack)
        if deleted.kind:
            change = self.save(deleted.kind, by_name(pack.content)[deleted.kind, fold(deleted.name)])
        elif any(fold(each.file) == fold(pack.file) for each in self.current.packs):
            raise Refusal(f"Not restored: another pack from a file called {pack.file} is loaded. Remove that first.")
        else:
            change = self._with_pack(pack)
        others = [each for each in self.current.deleted if each is not deleted]
        text = f"Restore the {deleted.kind or 'pack'} {deleted.name}"
        return replace(change, text=text, homebrew=replace(change.homebrew, deleted=others))

    def _with_rename(self, rename: Rename, pack: Pack) -> Pack:
        return replace(pack, content=rename.in_content(tuple(self._setup.books), pack.content))

    def _following(self, rename: Rename, pack: Pack) -> Pack:
        """Return a loaded pack that follows a rename, unless a pack or the game has an entry of the old name too."""
        sources = [shipped_content(tuple(self._setup.books)), *[each.content for each in [pack, *self.current.packs]]]
        is_kept = any((rename.kind, fold(rename.old)) in by_name(content) for content in sources)
        return pack if is_kept else self._with_rename(rename, pack)

    def _change_own(self, text: str, own: Pack, refused: str = "Not changed") -> HomebrewChange:
        return self._change(text, replace(self.current, own=own), refused)

    def _change(self, text: str, homebrew: Homebrew, refused: str = "Not changed") -> HomebrewChange:
        self._check_self_contained(homebrew, refused)
        return HomebrewChange(text, homebrew, refused)

    def _check_self_contained(self, homebrew: Homebrew, refused: str) -> None:
        """Refuse homebrew that needs anything but itself and what ships, since it would be broken in some scenes."""
        data, reader = self._setup.data, Reader()
        empty = build_scene({"system": data["system"], "modules": data["modules"]})
        with refusal_as_fault(reader, ""):
            setup = Setup(homebrew.applied_to(empty.setup.data, []))
            added = missing_from(setup.data["content"], missing_from(setup.data["content"], homebrew.added))
            check_content(reader, setup, added)
        raise_faults(reader, refused)
