from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from wildtable.core import catalog
from wildtable.store.files import read_toml
from wildtable.store.json_schema import file_schema, published_schemas

FOLDER = Path(__file__).parents[2] / "schema"
GAMES = [book for book in catalog.books() if not book.module]


def faults(game, kind, written):
    return [error.json_path for error in Draft7Validator(file_schema(game, kind)).iter_errors(written)]


def test_the_published_schemas_are_current():
    found = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
    stale = [name for name in found | published_schemas() if found.get(name) != published_schemas().get(name)]
    assert not stale, "Run: python -m wildtable.store.json_schema schema"


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_whatever_ships_is_valid(game):
    books = [game, *[book for book in catalog.books() if book.module]]
    for kind, paths in [("scene", game.files("scenes")), ("pack", [p for b in books for p in b.files("content")])]:
        Draft7Validator.check_schema(file_schema(game, kind))
        assert paths
        assert {path.name: found for path in paths if (found := faults(game, kind, read_toml(path)))} == {}


def test_an_editor_is_shown_what_the_table_would_refuse():
    pip = {"name": "Pip", "side": "allies", "at": "A1"}
    creatures = [pip | {"arm": 9}, pip | {"arn": 3}, {"name": "Rat", "at": "B1"}, pip | {"vulnerable": {"hot": "5%"}}]
    assert faults(catalog.book("animalia"), "scene", {"system": "animalia", "creature": creatures}) == [
        "$.creature[0].arm",
        "$.creature[1]",
        "$.creature[2]",
        "$.creature[3].vulnerable.hot",
    ]
