"""Everything about a scene that play doesn't change: its game, modules, house rules, content and map."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar

from msgspec import convert

from wildtable.core import catalog, checks, clock, designer_commands, doors, moving, roster, set_field, turns
from wildtable.core.actions import Action, Verb
from wildtable.core.catalog import Book
from wildtable.core.creature import Sheet
from wildtable.core.effects import Condition
from wildtable.core.errors import NotDefined
from wildtable.core.grammar import choose
from wildtable.core.health import DEATH
from wildtable.core.mypyc_subclasses import adapt_subclasses
from wildtable.core.names import fold, keyword
from wildtable.core.plain_data import Fields, SetupData
from wildtable.core.rules import Module, Rules, RuleSet
from wildtable.core.shapes import house_defaults
from wildtable.grid.board import Board
from wildtable.grid.layout import MapLayout
from wildtable.refusal import Refusal

T = TypeVar("T")

COMMON_VERBS: Final[list[Verb]] = [
    *turns.VERBS,
    *moving.VERBS,
    *checks.VERBS,
    *designer_commands.VERBS,
    *set_field.VERBS,
    *clock.VERBS,
    *doors.VERBS,
    *roster.VERBS,
]
_SHEETS_KEPT: Final = 500


class Setup:
    """It is made from the validated plain data that a campaign stores, and is shared by every copy of a game.

    Given a setup `like` it, such as the same scene before an edit, it shares whatever was worked out for both.
    """

    def __init__(self, data: SetupData, like: Setup | None = None) -> None:
        self.data = data
        self.books = [catalog.book(name) for name in [data["system"], *data["modules"]]]
        self.book = self.books[0]
        if any(not book.package.startswith("wildtable.") for book in self.books):
            adapt_subclasses(Action)
            adapt_subclasses(RuleSet)
        self.house: Fields = {**house_defaults(self.books), **data["house_rules"]}
        self.round_seconds: int = self.house["round_seconds"]
        self._kinds = {shape: kind for book in self.books for kind, shape in book.content.items()}
        self.content: dict[str, dict[str, Fields]] = {}
        self._by_name: dict[str, dict[str, Fields]] = {}
        self._definitions: dict[tuple[type, str], Any] = {}
        if like and like.data["content"] is data["content"] and like.books == self.books:
            self.content, self._by_name, self._definitions = like.content, like._by_name, like._definitions
        else:
            for kind, entries in data["content"].items():
                self.content[kind] = {fold(entry["name"]): entry for entry in entries}
                self._by_name[kind] = {entry["name"]: entry for entry in self.content[kind].values()}
        self._tables: dict[type, Any] = {}
        alternating = self.house["diagonals"] == "alternating"
        self.layout: MapLayout = MapLayout(data["map"], data["wall"], alternating, like.layout if like else None)
        self._last_excerpt: list[Setup] = like._last_excerpt if like else []  # one at most, for every version
        self.doors = self.layout.doors
        self.marks = {mark.key: mark for book in self.books for mark in book.marks}
        self._rewritten: dict[tuple[Sheet, str], Sheet] = {}

        self.rule_sets: list[RuleSet] = [book.rules(self) for book in self.books]
        rules = self.rule_sets[0]
        assert isinstance(rules, Rules)
        self.rules = rules
        self.modules = [rule_set for rule_set in self.rule_sets if isinstance(rule_set, Module)]

        self.conditions: dict[str, Condition] = {DEATH.name: DEATH}
        for book, rule_set in zip(self.books, self.rule_sets, strict=True):
            self.conditions.update({kind.name: kind for kind in [*book.conditions, *rule_set.conditions()]})

        # Several books may have a verb of one name. The one that was added last is tried first.
        self.creature_verbs: dict[str, list[Verb]] = {}
        self.designer_verbs: dict[str, list[Verb]] = {}
        verbs = list(COMMON_VERBS)
        for book, rule_set in zip(self.books, self.rule_sets, strict=True):
            verbs += {(verb.name, verb.for_creature): verb for verb in [*book.verbs, *rule_set.verbs()]}.values()
        for verb in verbs:
            (self.creature_verbs if verb.for_creature else self.designer_verbs).setdefault(verb.name, []).insert(
                0, verb
            )

    def excerpt(self, data: SetupData) -> Setup:
        """Return a setup of part of this scene, such as the part that is explored. It builds on the last one."""
        excerpt = Setup(data, self if data["wall"] is self.data["wall"] else next(iter(self._last_excerpt), None))
        excerpt._last_excerpt = []  # or each would keep all the earlier ones in memory
        self._last_excerpt[:] = [excerpt]
        return excerpt

    def sheet(self, fields: Fields) -> Sheet:
        """Work out a creature's sheet from its fields, by the game and then by each module."""
        sheet = self.rules.sheet(fields)
        for module in self.modules:
            module.shape(sheet)
        return sheet

    def rewritten(self, sheet: Sheet, changes: Fields) -> Sheet:
        """Return a sheet with some fields changed, where None removes a field.

        The result is cached, because simulated fights ask for the same few changes again and again.
        """
        key = (sheet, repr(changes))
        known = self._rewritten.get(key)
        if known is None:
            if len(self._rewritten) >= _SHEETS_KEPT:
                self._rewritten.clear()
            fields = {name: value for name, value in {**sheet.fields, **changes}.items() if value is not None}
            known = self._rewritten[key] = self.sheet(fields)
        return known

    def verify(self, kind: str, entry: Fields) -> None:
        """Refuse an entry or table that has the right shape but doesn't fit with the rest of the setup."""
        if kind == "foe":
            self.sheet(entry)
        for rule_set in self.rule_sets:
            rule_set.verify(kind, entry)

    def entries(self, kind: str) -> list[Fields]:
        """Return all the content of one kind, as files write it."""
        return list(self.content.get(kind, {}).values())

    def entry(self, kind: str, name: str) -> Fields:
        """Return the content of that kind and name as a file writes it, or refuse the name."""
        found = self._by_name.get(kind, {}).get(name) or self.content.get(kind, {}).get(fold(name))
        if found is None:
            raise NotDefined(kind, name, [entry["name"] for entry in self.entries(kind)])
        return found

    def definition(self, shape: type[T], name: str) -> T:
        """Return the content entry of that name as its book's shape, such as `Weapon`, or refuse the name."""
        known: T | None = self._definitions.get((shape, name))
        if known is None:
            entry = self.entry(self._kinds[shape], name)
            if entry["name"] != name:  # only the true spelling is remembered, since others are without number
                return self.definition(shape, entry["name"])
            known = self._definitions[shape, name] = convert(entry, shape)
        return known

    def find_definition(self, shape: type[T], name: str) -> T | None:
        """Return the content entry of that name, or None if the scene has none."""
        return self.definition(shape, name) if fold(name) in self.content.get(self._kinds[shape], {}) else None

    def definitions(self, shape: type[T]) -> list[T]:
        """Return all the content entries of one shape."""
        return [self.definition(shape, entry["name"]) for entry in self.entries(self._kinds[shape])]

    def house_rules(self, shape: type[T]) -> T:
        """Return a book's house rules as the shape that it declared for them."""
        known: T | None = self._tables.get(shape)
        if known is None:
            known = self._tables[shape] = convert(self.house, shape)
        return known

    def table(self, shape: type[T]) -> T:
        """Return one of a book's own scene tables, such as `[dangerous]`, as the shape that it declared for it."""
        known: T | None = self._tables.get(shape)
        if known is None:
            name = next(name for book in self.books for name, each in book.tables.items() if each is shape)
            known = self._tables[shape] = convert(self.data["tables"][name], shape)
        return known

    def condition(self, name: str) -> Condition:
        if name not in self.conditions:
            raise Refusal(f"This scene has no condition called “{name}”.")
        return self.conditions[name]

    def giveable(self, word: str) -> Condition:
        """Return the condition that a command or content names, or refuse the word."""
        known = self.conditions.get(keyword(word))
        if known is None:
            self.require(lambda book: any(c.giveable and c.name == keyword(word) for c in book.conditions), word)
        if known is not None and known.giveable:
            return known
        return self.conditions[choose(word, [c.name for c in self.conditions.values() if c.giveable], "a condition")]

    def require(self, has_it: Callable[[Book], bool], word: str) -> None:
        """Refuse a word that this scene doesn't know if some other rulebook has it, and say which book does."""
        if owners := catalog.owners(
            lambda book: book not in self.books and (keyword(word) in book.words or has_it(book))
        ):
            raise Refusal(f"“{word}” belongs to {owners}, which this scene doesn't use.")

    def board(self, open_doors: tuple[int, ...], hazards: tuple[str, ...] = ()) -> Board:
        """Return the board with those doors open, and those squares dangerous."""
        return self.layout.board(open_doors, hazards)
