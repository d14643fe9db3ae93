"""Write server.d.ts: a TypeScript type for each Struct that the server and the page send each other.

Run `python script-types/generate.py` after changing one of them. A test fails while the file is out of date.
"""

import json
from importlib import import_module
from pathlib import Path
from types import ModuleType

from msgspec import NODEFAULT, Struct, inspect

import wildtable

OUTPUT = Path(__file__).with_name("server.d.ts")
HEADER = "// Generated from the server's Structs by generate.py. Don't edit it.\n"

SOURCES = [
    "multiplayer/views/*_types.py",
    "multiplayer/views/forms.py",
    "web/**/*_types.py",
    "web/**/replies.py",
    "web/maps/*_changes.py",
]
"""Every public Struct in these files gets a type, and so does everything that it refers to."""

_SCALARS = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
_Record = inspect.StructType | inspect.TypedDictType | inspect.DataclassType


class Declarations:
    """Turns msgspec's types into TypeScript, and collects an interface for each class that it meets."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._interfaces: dict[str, str] = {}

    def text(self) -> str:
        interfaces = "\n".join(self._interfaces[name] for name in sorted(self._interfaces))
        return f"{HEADER}\ndeclare namespace Server {{\n{interfaces}}}\n"

    def type_of(self, info: inspect.Type) -> str:
        """Return the TypeScript for a type, as msgspec writes its values in JSON."""
        if type(info) in _SCALARS:
            return _SCALARS[type(info)]
        match info:
            case inspect.Metadata():
                return self.type_of(info.type)
            case inspect.CustomType() if info.cls is object:
                return "unknown"
            case inspect.LiteralType():
                return " | ".join(json.dumps(value) for value in info.values)
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in info.cls)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self.type_of, info.types)))
            case inspect.CollectionType():
                item = self.type_of(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.type_of, info.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self.type_of(info.value_type)}>"
            case inspect.StructType(array_like=True) | inspect.NamedTupleType():
                return f"[{', '.join(self.type_of(field.type) for field in info.fields)}]"
            case inspect.StructType() | inspect.TypedDictType() | inspect.DataclassType():
                return self._declare(info)
        raise TypeError(f"There is no TypeScript for {info}.")

    def _declare(self, info: _Record) -> str:
        name: str = info.cls.__name__
        if name not in self._classes:
            self._classes[name] = info.cls  # before its fields, which may refer back to it
            lines = [
                f"{field.encode_name}{_optional(info, field)}: {self.type_of(field.type)}" for field in info.fields
            ]
            if isinstance(info, inspect.StructType) and info.tag_field:
                lines.insert(0, f"{info.tag_field}: {json.dumps(info.tag)}")
            body = "".join(f"    {line};\n" for line in lines)
            self._interfaces[name] = f"  interface {name} {{\n{body}  }}\n"
        elif self._classes[name] is not info.cls:
            raise TypeError(f"{self._classes[name]} and {info.cls} have the same name. Rename one of them.")
        return name


def _optional(info: _Record, field: inspect.Field) -> str:
    """Return "?" if the field may be missing from the JSON. One that has a default is still sent, as a rule."""
    if field.required:
        return ""
    may_be_unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
    omits_defaults = isinstance(info, inspect.StructType) and info.cls.__struct_config__.omit_defaults
    return "?" if may_be_unset or omits_defaults else ""


def _source_modules() -> list[ModuleType]:
    package = Path(wildtable.__file__).parent
    paths = sorted({path.relative_to(package) for pattern in SOURCES for path in package.glob(pattern)})
    return [import_module(".".join(["wildtable", *path.with_suffix("").parts])) for path in paths]


def generate() -> str:
    """Return what server.d.ts should hold."""
    declarations = Declarations()
    for module in _source_modules():
        for name, value in vars(module).items():
            is_struct = isinstance(value, type) and issubclass(value, Struct)
            if is_struct and value.__module__ == module.__name__ and not name.startswith("_"):
                declarations.type_of(inspect.type_info(value))
    return declarations.text()


if __name__ == "__main__":
    OUTPUT.write_text(generate(), encoding="utf-8", newline="\n")
