import tomllib
from types import SimpleNamespace

from wildtable.core import catalog
from wildtable.core.rules import Module
from wildtable.core.schema import Dice
from wildtable.core.shapes import Definition

PACK = """
title = "Moonlit"
hide = ["Shortbow"]

[[weapon]]
name = "Moon Blade"
damage = "1d10"
attacks = [{ name = "cut", type = "slashing", skill = "arm", level = 1 }]
"""


def listed(prep):
    return {each["entry"]["name"]: (each["source"], each["hidden_by"]) for each in prep.read("homebrew")["entries"]}


def test_the_page_says_where_each_entry_comes_from_and_who_hides_it(prep):
    assert prep.upload("packs/load", "moon.toml", b"\xef\xbb\xbf" + PACK.replace("\n", "\r\n").encode())["ok"]
    prep.tell("content/save", kind="foe", entry={"name": "Moth", "weapons": ["Moon Blade"]})
    prep.tell("content/hide", name="Leather")
    assert {name: listed(prep)[name] for name in ("Rapier", "Stick", "Moon Blade", "Moth", "Shortbow", "Leather")} == {
        "Rapier": ("ships", None),
        "Stick": ("scene", None),
        "Moon Blade": ("moon.toml", None),
        "Moth": ("yours", None),
        "Shortbow": ("ships", "moon.toml"),
        "Leather": ("ships", "yours"),
    }


def test_a_packs_faults_are_listed_together_and_nothing_is_loaded(prep):
    faulty = PACK.replace("1d10", "1d") + '[[armor]]\nname = "Felt"\nlevle = 1'
    faults = prep.upload("packs/load", "moon.toml", faulty)["error"].splitlines()
    assert [fault.split(": ")[1] for fault in faults] == ["weapon “Moon Blade”, damage", "armor “Felt”", "armor “Felt”"]
    assert prep.read("homebrew")["packs"] == []


def test_what_the_designer_made_is_exported_as_a_pack_that_stands_alone(web_table, make_web_table, prep, prep_for):
    assert "nothing to export" in web_table.designer.get("/api/prep/packs/export").json()["error"]
    prep.upload("packs/load", "moon.toml", PACK)
    prep.tell("modules/set", name="gravity", on=True)
    prep.tell("content/save", kind="foe", entry={"name": "Moth", "weapons": ["Moon Blade", "Stick"]})
    exported = prep.download("packs/export").text
    assert "modules" not in tomllib.loads(exported)
    other = make_web_table().begin('system = "animalia"')
    assert prep_for(other.designer).upload("packs/load", "mine.toml", exported)["ok"]
    other.designer.do("add Moth at A1", "Moth wield Stick")


def test_switches_change_play_at_once_and_are_undone(web_table, prep):
    prep.tell("rules/set", name="defense_adds_leg", value=True)
    prep.tell("modules/set", name="gravity", on=True)
    assert web_table.designer.creature("Pip")["defense"] == 9
    assert "knockout_chance" in prep.read("rules")["values"]
    assert "from 1 to" in prep.refused("rules/set", name="round_seconds", value=0)
    prep.undo()
    prep.undo()
    assert web_table.designer.creature("Pip")["defense"] == 7
    assert "Gravity" in web_table.designer.refused("gravity low")


def test_another_projects_book_gets_a_form(prep, monkeypatch):
    class Potion(Definition, kw_only=True):
        heals: Dice

    book = catalog.Book("alchemy", "Potions.", "wildtable", Module, module=True, content={"potion": Potion})
    point = SimpleNamespace(name="alchemy", load=lambda: book)
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [point] * (group == catalog.GROUP))
    try:
        prep.tell("modules/set", name="alchemy", on=True)
        assert prep.read("homebrew")["schemas"]["potion"]["required"] == ["name", "heals"]
        prep.tell("content/save", kind="potion", entry={"name": "Dew", "heals": "D4"})
        exported = tomllib.loads(prep.download("packs/export").text)
        assert (exported["modules"], exported["potion"]) == (["alchemy"], [{"name": "Dew", "heals": "1d4"}])
    finally:
        catalog._books.pop("alchemy")


def test_the_table_serves_the_schemas(web_table, prep):
    assert "weapon" in prep.read("schema", file="animalia.pack.json")["properties"]
    assert web_table.designer.get("/api/prep/schema", params={"file": "../x"}).status_code == 404
