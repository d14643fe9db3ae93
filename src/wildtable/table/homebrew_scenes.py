"""Giving a scene new homebrew, and trying a change on the scenes that it touches."""

from collections.abc import Sequence
from typing import NamedTuple

from wildtable.core import load_state, shapes
from wildtable.core.game import Game
from wildtable.core.names import keyword
from wildtable.core.plain_data import ContentData, StateData
from wildtable.core.schema import Reader
from wildtable.core.setup import Setup
from wildtable.store.campaign import StoredScene
from wildtable.store.content import by_name, differing, overlay, references, shipped_content
from wildtable.store.faults import raise_faults, refusal_as_fault
from wildtable.store.homebrew import (
    Homebrew,
    after_rename,
    books_of,
    content_without_homebrew,
    serial_applied_to,
    without_unknown_fields,
)
from wildtable.store.renaming import Rename
from wildtable.table.homebrew_planner import HomebrewChange
from wildtable.table.party import strings_in
from wildtable.table.revision import close_amends


class SceneReferences(NamedTuple):
    """A scene's game, and every keyword in it that may be the name of a content entry."""

    system: str
    words: frozenset[str]


def scene_references(stored: StoredScene) -> SceneReferences:
    setup, state = stored
    own = differing(content_without_homebrew(setup), shipped_content(books_of(setup["system"], setup["modules"])))
    found = references([_in_use(state), setup["tables"], own])
    return SceneReferences(setup["system"], frozenset(map(keyword, set(found))))


class HomebrewTrial:
    """Tries a change on stored scenes. It doesn't touch the table, so it may run in another thread."""

    def __init__(self, setup: Setup, current: Homebrew, change: HomebrewChange, serial: int) -> None:
        self.change = change
        self._system = setup.book.name
        self._homebrew = new = change.made_at(serial, 0)
        self._touches_all = (new.house_rules, new.modules) != (current.house_rules, current.modules)
        self._words = _affected_words(shipped_content(tuple(setup.books)), current, new)

    def touches(self, scene: SceneReferences) -> bool:
        return scene.system == self._system and (self._touches_all or not self._words.isdisjoint(scene.words))

    def try_on(self, name: str, stored: StoredScene) -> None:
        """Refuse the change if a creature of the scene called `name` can't have it."""
        game = load_state.load(Setup(stored.setup), stored.state | {"recall": None})
        caught_up(self._homebrew, game, f"{self.change.refused}: in {name}")


def _affected_words(shipped: ContentData, old: Homebrew, new: Homebrew) -> set[str]:
    """Return the keywords of the entries that differ, of those that name them in turn, and of their earlier names."""
    before, after = (_laid_over(shipped, homebrew) for homebrew in (old, new))
    changed = [*by_name(differing(before, after)), *by_name(differing(after, before))]
    named_in: dict[str, list[str]] = {}
    for (_, name), entry in by_name(after).items():
        for word in references(entry):
            named_in.setdefault(keyword(word), []).append(keyword(name))
    for rename in new.renames:
        named_in.setdefault(keyword(rename.new), []).append(keyword(rename.old))
    words = [keyword(name) for _, name in changed]
    for word in words:
        words += named_in.pop(word, [])
    return set(words)


def _laid_over(content: ContentData, homebrew: Homebrew) -> ContentData:
    for pack in [*homebrew.packs, homebrew.own]:
        content = overlay(content, pack.content, pack.hide)
    return content


def caught_up(homebrew: Homebrew, game: Game, refused: str) -> Game:
    """Return one of the campaign's scenes under that homebrew, after the renames that it has yet to follow."""
    return with_homebrew(homebrew, game, refused, homebrew.renames_since(serial_applied_to(game.setup.data)))


def with_homebrew(homebrew: Homebrew, game: Game, refused: str, renames: Sequence[Rename] = ()) -> Game:
    """Return the same moment of the same scene under that homebrew. A creature that was unhurt stays unhurt."""
    close_amends(game)
    data, state = game.setup.data, game.dump()
    for rename in renames:
        data, state = after_rename(data, rename), rename.in_state(data, state)
    setup = Setup(homebrew.applied_to(data, _in_use(state)), like=game.setup)
    field_shapes, reader = shapes.sheet_shapes(setup.books), Reader()
    state["offers"] = [
        offer for offer in state["offers"] if offer[0] in setup.creature_verbs or offer[0] in setup.designer_verbs
    ]
    for was, creature in zip(game.creatures, state["creatures"], strict=True):
        creature["fields"] = without_unknown_fields(field_shapes, creature["fields"])
        creature["effects"] = [effect for effect in creature["effects"] if effect[0] in setup.conditions]
        with refusal_as_fault(reader, was.name):
            max_hp = setup.sheet(creature["fields"]).max_hp
            creature["hp"] = max_hp if was.hp == was.sheet.max_hp else min(was.hp, max_hp)
    raise_faults(reader, refused)
    return load_state.load(setup, state)


def _in_use(state: StateData) -> list[object]:
    """Return all the places where a scene's state names content."""
    creatures = [
        [each["fields"], strings_in(each["marks"]), [name for name, *_ in each["effects"]]]
        for each in state["creatures"]
    ]
    return [creatures, strings_in(state["marks"])]
