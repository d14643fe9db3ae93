"""The TypeScript types that are generated from the server's Structs."""

import runpy
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

import pytest
from msgspec import UNSET, Struct, UnsetType, defstruct
from msgspec.inspect import type_info

import wildtable

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "script-types" / "generate.py"))


class Label(TypedDict):
    text: str
    colour: NotRequired[str]


class Branch(Struct, tag_field="is", tag="branch", omit_defaults=True):
    length: float
    twigs: "list[Branch | None]" = []


class Tree(Struct):
    root: tuple[int, bool]
    labels: dict[str, Label]
    kind: Literal["ash", "oak"] = "oak"
    top: Branch | UnsetType = UNSET


@pytest.mark.skipif(wildtable.build() == "compiled", reason="compiling erases annotations that the types come from")
def test_the_checked_in_types_are_up_to_date():
    written = GENERATOR["OUTPUT"].read_text(encoding="utf-8")
    assert written == GENERATOR["generate"](), "Run: python script-types/generate.py"


def test_a_field_is_optional_only_if_the_json_may_lack_it():
    declarations = GENERATOR["Declarations"]()
    assert declarations.type_of(type_info(list[Tree])) == "Tree[]"
    assert " ".join(declarations.text().partition("Server")[2].split()) == (
        '{ interface Branch { is: "branch"; length: number; twigs?: (Branch | null)[]; } '
        "interface Label { colour?: string; text: string; } "
        'interface Tree { root: [number, boolean]; labels: Record<string, Label>; kind: "ash" | "oak"; '
        "top?: Branch; } }"
    )


def test_two_classes_of_one_name_are_refused():
    with pytest.raises(TypeError, match="same name"):
        GENERATOR["Declarations"]().type_of(type_info(tuple[Tree, defstruct("Tree", [])]))
