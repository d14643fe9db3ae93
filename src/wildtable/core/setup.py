"""All of a scene that play doesn't change: its game, modules, house rules, content and map."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from wildtable.core import catalog, checks, clock, designer_commands, doors, moving, roster, set_field, turns
from wildtable.core.actions import Action, Verb
from wildtable.core.catalog import Book
from wildtable.core.creature import Sheet
from wildtable.core.effects import Condition
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import choose
from wildtable.core.health import DEATH
from wildtable.core.mypyc_subclasses import adapt_subclasses
from wildtable.core.names import fold, keyword
from wildtable.core.rules import Module, Rules, RuleSet
from wildtable.core.shapes import house_defaults
from wildtable.grid.board import Board
from wildtable.grid.squares import coordinates
from wildtable.grid.walls import DOOR, UNIT, WINDOW, Segment
from wildtable.refusal import Refusal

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
_BOARDS_KEPT: Final = 16
_SHEETS_KEPT: Final = 500


class Setup:
    """Made from plain, valid `data`, which is what a campaign stores:

    `system`, `modules`, `title`, `about`, `map` (rows), `wall`, `picture`, `house_rules` (those that were changed),
    `content` (lists of entries, by kind) and `tables` (a book's own scene tables, by name).
    """

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.books = [catalog.book(name) for name in [data["system"], *data["modules"]]]
        self.book = self.books[0]
        if any(not book.package.startswith("wildtable.") for book in self.books):
            adapt_subclasses(Action)
            adapt_subclasses(RuleSet)
        self.house: dict[str, Any] = {**house_defaults(self.books), **data["house_rules"]}
        self.round_seconds: int = self.house["round_seconds"]
        self.content: dict[str, dict[str, dict[str, Any]]] = {
            kind: {fold(entry["name"]): entry for entry in entries} for kind, entries in data["content"].items()
        }
        self._by_name = {kind: {e["name"]: e for e in entries.values()} for kind, entries in self.content.items()}
        self.doors = [index for index, wall in enumerate(data["wall"]) if wall["kind"] == DOOR]
        self.doors_open_at_first = tuple([index for index in self.doors if data["wall"][index]["open"]])
        self._rewritten: dict[tuple[Sheet, str], Sheet] = {}
        self._boards: dict[tuple[tuple[int, ...], tuple[str, ...]], Board] = {}

        self.rule_sets: list[RuleSet] = [book.rules(self) for book in self.books]
        rules = self.rule_sets[0]
        assert isinstance(rules, Rules)
        self.rules = rules
        self.modules = [rule_set for rule_set in self.rule_sets if isinstance(rule_set, Module)]

        self.conditions: dict[str, Condition] = {DEATH.name: DEATH}
        for book, rule_set in zip(self.books, self.rule_sets, strict=True):
            self.conditions.update({kind.name: kind for kind in [*book.conditions, *rule_set.conditions()]})

        # For each verb's name, those that may build it, the last-added first.
        self.creature_verbs: dict[str, list[Verb]] = {}
        self.designer_verbs: dict[str, list[Verb]] = {}
        verbs = list(COMMON_VERBS)
        for book, rule_set in zip(self.books, self.rule_sets, strict=True):
            verbs += {(verb.name, verb.for_creature): verb for verb in [*book.verbs, *rule_set.verbs()]}.values()
        for verb in verbs:
            (self.creature_verbs if verb.for_creature else self.designer_verbs).setdefault(verb.name, []).insert(
                0, verb
            )

    def sheet(self, fields: dict[str, Any]) -> Sheet:
        sheet = self.rules.sheet(fields)
        for module in self.modules:
            module.shape(sheet)
        return sheet

    def rewritten(self, sheet: Sheet, changes: dict[str, Any]) -> Sheet:
        """A sheet with some fields changed; None removes one. Simulated fights ask for the same few again and again."""
        key = (sheet, repr(changes))
        known = self._rewritten.get(key)
        if known is None:
            if len(self._rewritten) >= _SHEETS_KEPT:
                self._rewritten.clear()
            fields = {name: value for name, value in {**sheet.fields, **changes}.items() if value is not None}
            known = self._rewritten[key] = self.sheet(fields)
        return known

    def verify(self, kind: str, entry: dict[str, Any]) -> None:
        """Refuse a well-formed entry or table that doesn't fit with the rest."""
        if kind == "foe":
            self.sheet(entry)
        for rule_set in self.rule_sets:
            rule_set.verify(kind, entry)

    def entries(self, kind: str) -> list[dict[str, Any]]:
        return list(self.content.get(kind, {}).values())

    def entry(self, kind: str, name: str) -> dict[str, Any]:
        """The content of that kind and name."""
        found = self._by_name.get(kind, {}).get(name) or self.content.get(kind, {}).get(fold(name))
        if found is None:
            raise Refusal(
                f"There is no {kind} called “{name}”.{did_you_mean(name, [e['name'] for e in self.entries(kind)])}"
            )
        return found

    def condition(self, name: str) -> Condition:
        if name not in self.conditions:
            raise Refusal(f"This scene has no condition called “{name}”.")
        return self.conditions[name]

    def giveable(self, word: str) -> Condition:
        """The condition that a command or content names."""
        known = self.conditions.get(keyword(word))
        if known is None:
            self.require(lambda book: any(c.giveable and c.name == keyword(word) for c in book.conditions), word)
        if known is not None and known.giveable:
            return known
        return self.conditions[choose(word, [c.name for c in self.conditions.values() if c.giveable], "a condition")]

    def require(self, has_it: Callable[[Book], bool], word: str) -> None:
        """Refuse a word that this scene doesn't know, if some other rulebook does."""
        if owners := catalog.owners(
            lambda book: book not in self.books and (keyword(word) in book.words or has_it(book))
        ):
            raise Refusal(f"“{word}” belongs to {owners}, which this scene doesn't use.")

    def board(self, open_doors: tuple[int, ...], hazards: tuple[str, ...] = ()) -> Board:
        """The board with those doors open, and those squares dangerous."""
        board = self._boards.get((open_doors, hazards))
        if board is None:
            if len(self._boards) >= _BOARDS_KEPT:
                del self._boards[next(iter(self._boards))]
            board = Board(self._rows(hazards), self._segments(open_doors), self.house["diagonals"] == "alternating")
            self._boards[open_doors, hazards] = board
        return board

    def _rows(self, hazards: tuple[str, ...]) -> list[str]:
        """The map, with those of `hazards` that are still open ground made dangerous."""
        rows: list[str] = list(self.data["map"])
        for name in hazards:
            x, y = coordinates(name) or (0, len(rows))
            if y < len(rows) and rows[y][x : x + 1] in (".", ","):
                rows[y] = f"{rows[y][:x]}^{rows[y][x + 1 :]}"
        return rows

    def _segments(self, open_doors: tuple[int, ...]) -> list[Segment]:
        segments, opened = [], set(open_doors)
        for index, wall in enumerate(self.data["wall"]):
            if wall["kind"] != DOOR or index not in opened:
                points = [(round(x * UNIT), round(y * UNIT)) for x, y in wall["points"]]
                for end in range(1, len(points)):
                    (x1, y1), (x2, y2) = points[end - 1], points[end]
                    segments.append(Segment(x1, y1, x2, y2, wall["kind"] != WINDOW))
        return segments
