"""Following a content entry's new name into everything that names it: other entries, creatures and marks."""

from typing import Any, Literal

from msgspec import Struct, structs, to_builtins

from wildtable.core import catalog, shapes
from wildtable.core.catalog import Book
from wildtable.core.forms import kind_named_by
from wildtable.core.names import fold, keyword
from wildtable.core.plain_data import ContentData, CreatureData, Fields, SetupData, StateData
from wildtable.core.schema import FieldType, Shapes, field_type, fields_of, is_shape


class Rename(Struct, frozen=True):
    """One entry's change of name."""

    kind: str
    old: str
    new: str
    serial: int = 0  # of the history entry that made it

    def in_content(self, books: tuple[Book, ...], content: ContentData) -> ContentData:
        """Return content whose entries refer to the new name. Their own names are left alone."""
        kinds = shapes.content_shapes(books)
        return {
            kind: [self.in_table(kinds.get(kind, []), entry) for entry in entries] for kind, entries in content.items()
        }

    def in_table(self, field_shapes: Shapes, table: Fields) -> Fields:
        """Return a table with the new name in each field that refers to entries of this kind."""
        fields = fields_of(field_shapes)
        return {
            key: self._in_field(fields[key].form, value, kind_named_by(key, fields[key].form, [self.kind]) == self.kind)
            if key in fields
            else value
            for key, value in table.items()
        }

    def _in_field(self, form: FieldType, value: Any, refers: bool) -> Any:
        if not value:
            return value
        if is_shape(form.base):
            return self.in_table([form.base], value)
        if form.origin is list:
            return [self._in_field(field_type(form.args[0]), item, refers) for item in value]
        if form.origin is dict:
            keys, items = field_type(form.args[0]), field_type(form.args[1])
            return {self._in_field(keys, k, refers): self._in_field(items, v, False) for k, v in value.items()}
        if refers and form.meta.get("is") == "keyword" and value == keyword(self.old):
            return keyword(self.new)
        return self.new if refers and form.meta.get("is") == "name" and fold(value) == fold(self.old) else value

    def in_state(self, setup: SetupData, state: StateData) -> StateData:
        """Return a scene's state with the new name in its creatures and marks. It must have no `recall`."""
        books = [catalog.book(name) for name in [setup["system"], *setup["modules"]]]
        marks = _MarkRenamer(self, setup["content"])
        declared = [mark for book in books for mark in book.marks if mark.key in state["marks"]]
        return state | {
            "creatures": [self._in_creature(shapes.sheet_shapes(books), each, marks) for each in state["creatures"]],
            "marks": state["marks"] | {m.key: to_builtins(marks.renamed(m.read(state["marks"]))) for m in declared},
        }

    def _in_creature(self, field_shapes: Shapes, creature: CreatureData, marks: "_MarkRenamer") -> CreatureData:
        conditions = {keyword(self.old): keyword(self.new)} if self.kind == "condition" else {}
        renamed = creature.copy()
        renamed["fields"] = self.in_table(field_shapes, creature["fields"])
        renamed["effects"] = [[conditions.get(name, name), *rest] for name, *rest in creature["effects"]]
        renamed["marks"] = {marks.renamed_key(key): marks.renamed(value) for key, value in creature["marks"].items()}
        return renamed


class _MarkRenamer:
    """Marks don't declare their references, so this goes by how the rules spell an entry's name in them.

    A condition is spelt as a keyword. Where another kind of entry has the same name, only a use that states the kind is
    renamed: a Struct with a `kind`, or a key such as "once:weapon:Sling".
    """

    def __init__(self, rename: Rename, content: ContentData) -> None:
        self._kind, self._kinds = rename.kind, content.keys()
        spelt = keyword if rename.kind == "condition" else str
        self._old, self._new = spelt(rename.old), spelt(rename.new)
        others = [entry["name"] for kind, entries in content.items() if kind != rename.kind for entry in entries]
        self._is_shared = self._old in others

    def renamed_key(self, key: str) -> str:
        return f"{key}:".replace(f":{self._kind}:{self._old}:", f":{self._kind}:{self._new}:")[:-1]

    def renamed(self, value: Any, kind: object = None) -> Any:
        if isinstance(value, Struct):
            free = [field.name for field in structs.fields(value) if field_type(field.type).origin is not Literal]
            stated = getattr(value, "kind", None)
            return structs.replace(value, **{name: self.renamed(getattr(value, name), stated) for name in free})
        if isinstance(value, list):
            return [self.renamed(item) for item in value]
        if isinstance(value, dict):
            by_entry = self._kind != "condition"  # the keys of a table are never conditions
            return {self.renamed(key) if by_entry else key: self.renamed(item) for key, item in value.items()}
        is_ours = kind == self._kind if kind in self._kinds else not self._is_shared
        return self._new if is_ours and value == self._old else value
