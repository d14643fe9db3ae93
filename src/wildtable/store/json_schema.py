"""JSON Schema for the books' shapes, with which text editors complete and check scenes and packs.

`python -m wildtable.store.json_schema FOLDER` writes the schema of every game's scenes and packs.
"""

import json
import sys
import types
from pathlib import Path
from typing import Any, Literal, Union

import msgspec

from wildtable.core import catalog, shapes
from wildtable.core.catalog import Book
from wildtable.core.schema import FieldType, Shapes, field_type, fields_of, is_shape

JsonSchema = dict[str, Any]

_PLAIN_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def table_schema(parts: Shapes, required_from: Shapes | None = None) -> JsonSchema:
    """Return the schema of a table with the fields of all `parts`. With `required_from`, only those can require one."""
    properties = {}
    for name, field in fields_of(parts).items():
        default = None if field.required else msgspec.to_builtins(field.default())
        properties[name] = _value_schema(field.form) | ({} if default is None else {"default": default})
    required = [name for name, field in fields_of(required_from or parts).items() if field.required]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _value_schema(declared: FieldType) -> JsonSchema:
    """Return the schema of a field's type, with its bounds and description."""
    size = "Items" if declared.origin is list else "Properties" if declared.origin is dict else "Length"
    names = {"ge": "minimum", "le": "maximum", "min_length": f"min{size}", "max_length": f"max{size}"}
    notes = {
        name: declared.meta[key]
        for key, name in (names | {"description": "description"}).items()
        if key in declared.meta
    }
    return _type_schema(declared) | notes


def _type_schema(declared: FieldType) -> JsonSchema:
    if is_shape(declared.base):
        return table_schema([declared.base])
    if declared.origin is Literal:
        return {"enum": list(declared.args)}
    inner = [_value_schema(field_type(arg)) for arg in declared.args]
    if declared.origin in (Union, types.UnionType):
        return {"anyOf": inner}
    if declared.origin is list:
        return {"type": "array", "items": inner[0]}
    if declared.origin is tuple:
        return {"type": "array", "items": inner[0], "minItems": len(inner), "maxItems": len(inner)}
    if declared.origin is dict:
        return {"type": "object", "propertyNames": inner[0], "additionalProperties": inner[1]}
    if declared.meta.get("is") == "dice":
        return {"type": ["string", "integer"], "examples": ["1d8", "2d6+1"]}
    return {"type": _PLAIN_TYPES[declared.base]} if declared.base in _PLAIN_TYPES else {}


def file_schema(game: Book, kind: Literal["scene", "pack"]) -> JsonSchema:
    """Return the schema of a game's scenes or packs, with every module. It has each key in its usual spelling only."""
    modules = [book for book in catalog.books() if book.module]
    books = [game, *modules]
    schema = table_schema([shapes.FileHeader, shapes.SceneFields] if kind == "scene" else [shapes.FileHeader])
    keys = schema["properties"]
    keys["system"] = {"enum": [game.name]}
    keys["modules"] |= {"items": {"enum": [module.name for module in modules]}}
    if kind == "scene":
        keys["house_rules"] = table_schema(shapes.house_shapes(books))
        keys["creature"] = {"type": "array", "items": table_schema(shapes.creature_shapes(books))}
        keys |= {name: table_schema([shape]) for name, shape in shapes.table_shapes(books).items()}
    else:
        schema["required"] = []
    for name, parts in shapes.content_shapes(books).items():
        keys[name] = {"type": "array", "items": table_schema(parts, required_from=parts[:1])}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A Wildtable {kind} for {game.title}",
    } | schema


def published_schemas() -> dict[str, str]:
    """Return the text of each schema file, by the file's name."""
    return {
        f"{game.name}.{kind}.json": json.dumps(file_schema(game, kind), indent=1, ensure_ascii=False) + "\n"
        for game in catalog.books()
        for kind in ("scene", "pack")
        if not game.module
    }


if __name__ == "__main__":
    for file, text in published_schemas().items():
        Path(sys.argv[1], file).write_text(text, encoding="utf-8", newline="\n")
