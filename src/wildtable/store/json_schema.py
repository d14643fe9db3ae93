"""JSON Schema from the books' shapes. Editors complete files with it, and the browser draws its forms from it.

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

Schema = dict[str, Any]

_PLAIN_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def table_schema(forms: Shapes, binding: Shapes | None = None) -> Schema:
    """A table with the fields of all of `forms`. Only the `binding` ones, if given, can require a field."""
    properties = {}
    for name, field in fields_of(forms).items():
        default = None if field.required else msgspec.to_builtins(field.default())
        properties[name] = value_schema(field.form) | ({} if default is None else {"default": default})
    required = [name for name, field in fields_of(binding or forms).items() if field.required]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def value_schema(form: FieldType) -> Schema:
    size = "Items" if form.origin is list else "Properties" if form.origin is dict else "Length"
    names = {"ge": "minimum", "le": "maximum", "min_length": f"min{size}", "max_length": f"max{size}"}
    notes = {name: form.meta[key] for key, name in (names | {"description": "description"}).items() if key in form.meta}
    return _bare(form) | notes


def _bare(form: FieldType) -> Schema:
    if is_shape(form.base):
        return table_schema([form.base])
    if form.origin is Literal:
        return {"enum": list(form.args)}
    inner = [value_schema(field_type(arg)) for arg in form.args]
    if form.origin in (Union, types.UnionType):
        return {"anyOf": inner}
    if form.origin is list:
        return {"type": "array", "items": inner[0]}
    if form.origin is tuple:
        return {"type": "array", "items": inner[0], "minItems": len(inner), "maxItems": len(inner)}
    if form.origin is dict:
        return {"type": "object", "propertyNames": inner[0], "additionalProperties": inner[1]}
    if form.meta.get("is") == "dice":
        return {"type": ["string", "integer"], "examples": ["1d8", "2d6+1"]}
    return {"type": _PLAIN_TYPES[form.base]} if form.base in _PLAIN_TYPES else {}


def file_schema(game: Book, kind: Literal["scene", "pack"]) -> Schema:
    """For a game with any of the modules. It has each key in its usual spelling."""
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
    for name, forms in shapes.content_shapes(books).items():
        keys[name] = {"type": "array", "items": table_schema(forms, binding=forms[:1])}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A Wildtable {kind} for {game.title}",
    } | schema


def published() -> dict[str, str]:
    """The text of each schema file, by its name."""
    return {
        f"{game.name}.{kind}.json": json.dumps(file_schema(game, kind), indent=1, ensure_ascii=False) + "\n"
        for game in catalog.books()
        for kind in ("scene", "pack")
        if not game.module
    }


if __name__ == "__main__":
    for file, text in published().items():
        Path(sys.argv[1], file).write_text(text, encoding="utf-8", newline="\n")
