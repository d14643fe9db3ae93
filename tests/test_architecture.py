"""Promises about the source that import-linter can't check."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from wildtable import plugin
from wildtable.core import catalog
from wildtable.core.marks import SceneMark
from wildtable.store.scene import build_scene

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "wildtable"
BOOKS = ["animalia", "composure", "prowess", "gravity", "anatomy"]


def nodes(*packages):
    """Every node of those packages' syntax trees, with its place."""
    for path in [path for package in packages for path in sorted((SOURCE / package).rglob("*.py"))]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(SOURCE)}:{getattr(node, 'lineno', 0)}", node


def test_no_game_or_module_reads_a_creatures_square_or_measures_on_the_board():
    measures = r"board\.(distance|line|adjacent|within|in_area|steps|width|height|position)"
    found = [
        place
        for place, node in nodes("games", "modules")
        if isinstance(node, ast.Attribute) and (node.attr == "at" or re.search(rf"{measures}$", ast.unparse(node)))
    ]
    assert found == []


def test_only_the_grid_turns_a_square_into_a_column_and_a_row():
    packages = [path.name for path in SOURCE.iterdir() if path.is_dir() and path.name != "grid"]
    arithmetic = r"(%|//|\*) [\w.]*board\.width|divmod\(.*width\)"
    found = [
        place
        for place, node in nodes(*packages)
        if isinstance(node, ast.BinOp | ast.Call) and re.search(arithmetic, ast.unparse(node))
    ]
    assert found == []


@pytest.mark.parametrize("system", BOOKS[:3])
def test_every_clause_of_a_creatures_command_declares_who_may_use_it(system):
    setup = build_scene({"system": system, "modules": BOOKS[3:]}).setup
    undeclared = [
        f"{verb.name}: {clause.key}"
        for verbs in setup.creature_verbs.values()
        for verb in verbs
        for clause in verb.usage.clauses
        if clause.named and clause.key not in verb.permissions
    ]
    assert undeclared == []


def test_scene_marks_are_set_only_through_their_declarations():
    found = [
        place
        for place, node in nodes(*[path.name for path in SOURCE.iterdir() if path.is_dir()])
        if isinstance(node, ast.Call) and re.search(r"\b(game|scene)\.mark$", ast.unparse(node.func))
    ]
    assert [place.partition(":")[0] for place in found] == [str(Path("core/marks.py"))]


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_lists_every_scene_mark_that_it_declares(name):
    book = catalog.book(name)
    folder = SOURCE.parent.joinpath(*book.package.split("."))
    modules = [import_module(f"{book.package}.{path.stem}") for path in folder.glob("[!_]*.py")]
    declared = {value.key for module in modules for value in vars(module).values() if isinstance(value, SceneMark)}
    assert declared == {mark.key for mark in book.marks}


def test_the_example_game_imports_only_the_plugin_module():
    example = (ROOT / "examples/scuffle/scuffle/__init__.py").read_text(encoding="utf-8")
    imports = set(re.findall(r"^(?:from|import) (wildtable\S*(?: import plugin)?)", example, re.MULTILINE))
    assert imports == {"wildtable import plugin", "wildtable.plugin"}
    assert set(re.findall(r"\bplugin\.(\w+)", example)) <= set(plugin.__all__)
