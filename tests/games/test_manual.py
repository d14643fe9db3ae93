"""The manual's pages on the games and modules hold scenes that load, and name every house rule."""

import re
import tomllib
from pathlib import Path

import pytest

from wildtable.core import catalog
from wildtable.core.schema import fields_of
from wildtable.store.scene import build_scene, read_scene

DOCS = Path(__file__).parents[2] / "docs/playing/rules"
PAGES = {"composure": "composure", "prowess": "prowess", "gravity": "modules", "anatomy": "modules"}


@pytest.mark.parametrize(("book", "page"), PAGES.items())
def test_a_books_page(book, page):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert build_scene(tomllib.loads(example)).creatures
    assert [rule for rule in fields_of([catalog.book(book).house_rules]) if f"`{rule}`" not in text] == []


@pytest.mark.parametrize("name", ["composure", "prowess"])
def test_the_sample_fight_has_four_heroes_and_every_foe_has_a_legal_sheet(name):
    game = read_scene(catalog.book(name).files("scenes")[0])
    assert sum(creature.sheet.player for creature in game.creatures) == 4
    assert all(game.setup.sheet(foe).attacks for foe in game.setup.entries("foe"))
