"""A renamed entry is followed everywhere, and what was deleted comes back by itself."""

import pytest

from wildtable import Table
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene
from wildtable.table.homebrew_scenes import HomebrewTrial

JAB = {"name": "jab", "type": "piercing", "skill": "arm", "level": 1}
FANG = {"name": "Fang", "damage": "1d4", "attacks": [JAB | {"once": True}]}


def add_scene(table, name, **written):
    return table.scenes.add(table.homebrew.build_scene({"system": "animalia", **written}, name), name)


def wolf(**fields):
    return [{"name": "Wolf", "side": "foes", "at": "A1", **fields}]


def do(table, *commands):
    for command in commands:
        assert (reply := table.do(command)).ok, reply.error


def own(table, kind):
    return {entry["name"]: entry for entry in table.homebrew.current.own.content[kind]}


def test_a_new_name_reaches_holders_foes_and_dropped_things_in_every_scene(table):
    table.homebrew.save("weapon", FANG)
    table.homebrew.save("item", {"name": "Fang"})
    table.homebrew.save("foe", {"name": "Cub", "weapons": ["fang"], "items": ["Fang"]})
    table.homebrew.load_pack({"foe": [{"name": "Pup", "weapons": ["Fang"]}]}, "pups.toml")
    den = add_scene(table, "Den", creature=wolf(weapons=["Fang"]), foe=[{"name": "Elder", "weapons": ["Fang"]}])
    gone = add_scene(table, "Gone", creature=wolf(weapons=["Fang"]))
    table.scenes.delete(gone)
    do(table, "set Pip weapons Fang", "set Pip wielding Fang", "set Pip items Fang", "force Pip attack Rat rolls 10 1")
    do(table, "set Rat weapons Fang", "set Rat items Fang", "Rat drop Fang", "Rat drop Fang")

    table.homebrew.save("weapon", FANG | {"name": "Tooth"}, was="Fang")
    table.homebrew.save("weapon", FANG | {"name": "Tusk", "damage": "1d12"}, was="Tooth")

    pip = table.game["Pip"]
    assert [pip.sheet.fields[key] for key in ("weapons", "wielding", "items")] == [["Tusk"], ["Tusk"], ["Fang"]]
    assert [key for key in pip.marks if "weapon" in key] == ["once:weapon:Tusk:jab"]
    assert sorted(table.game.marks["ground"]) == [["C2", "item", "Fang"], ["C2", "weapon", "Tusk"]]
    assert own(table, "foe")["Cub"] == {"name": "Cub", "weapons": ["Tusk"], "items": ["Fang"]}
    assert table.game.setup.entry("foe", "Pup")["weapons"] == ["Tusk"]
    table.scenes.restore(gone)
    for scene in (den, gone):
        game = table.scenes.game(scene)
        assert game["Wolf"].sheet.fields["weapons"] == ["Tusk"]
        assert game.setup.entry("weapon", "Tusk")["damage"] == "1d12"
        assert not {"fang", "tooth"} & game.setup.content["weapon"].keys()
    assert table.scenes.game(den).setup.entry("foe", "Elder")["weapons"] == ["Tusk"]


def test_a_renamed_condition_stays_in_effect_and_a_damage_type_of_its_name_is_left_alone(table):
    use = {"target": "area", "range": 30, "diameter": 5, "leaves": {"kind": "hazard", "type": "cold", "gives": "cold"}}
    table.homebrew.save("condition", {"name": "Cold"})
    table.homebrew.save("item", {"name": "Frost", "use": use})
    cellar = add_scene(table, "Cellar", dangerous={"type": "cold", "gives": "cold"})
    do(table, "give Rat cold", "set Pip items Frost", "force Pip use Frost on F1")

    table.homebrew.save("condition", {"name": "Deep Chill"}, was="Cold")

    assert table.state["creatures"]["Rat"]["conditions"] == ["deep_chill"]
    tables = table.scenes.game(cellar).setup.data["tables"]
    for place in (own(table, "item")["Frost"]["use"]["leaves"], table.game.marks["areas"][0], tables["dangerous"]):
        assert (place["type"], place["gives"]) == ("cold", "deep_chill")


def test_an_old_name_that_is_used_again_is_not_renamed_again(table):
    table.homebrew.save("weapon", FANG)
    table.homebrew.save("weapon", FANG | {"name": "Tusk"}, was="Fang")
    table.homebrew.save("weapon", FANG)
    den = add_scene(table, "Den", creature=wolf(weapons=["Fang"]))
    table.homebrew.set_house_rule("wide_margin", 5)
    assert table.scenes.game(den)["Wolf"].sheet.fields["weapons"] == ["Fang"]


def test_a_holder_in_a_closed_scene_keeps_an_entry_that_was_renamed_and_then_deleted(table):
    den = add_scene(table, "Den", creature=wolf(weapons=["Rapier"]))
    table.homebrew.save("weapon", FANG | {"name": "Rapier"})
    table.homebrew.save("weapon", FANG | {"name": "Needle"}, was="Rapier")
    table.homebrew.delete("weapon", "Needle")
    game = table.scenes.game(den)
    assert game["Wolf"].sheet.fields["weapons"] == ["Needle"]
    assert [game.setup.entry("weapon", name)["secret"] for name in ("Needle", "Rapier")] == [True, False]


@pytest.mark.parametrize("system", ["composure", "prowess"])
def test_a_new_name_reaches_holders_in_the_other_games(system):
    with Table.begin(build_scene({"system": system, "creature": wolf()}), "Den") as table:
        table.homebrew.save("weapon", {"name": "Fang", "damage": "1d4"})
        do(table, "set Wolf weapons Fang")
        table.homebrew.save("weapon", {"name": "Tusk", "damage": "1d4"}, was="Fang")
        assert table.game["Wolf"].sheet.fields["weapons"] == ["Tusk"]


def test_a_deleted_entry_and_a_removed_pack_come_back_alone(table):
    homebrew = table.homebrew
    homebrew.save("weapon", FANG)
    homebrew.save("foe", {"name": "Cub", "weapons": ["Fang"]})
    homebrew.load_pack({"foe": [{"name": "Pup"}]}, "pups.toml")
    homebrew.delete("foe", "cub")
    homebrew.remove_pack("pups.toml")
    homebrew.save("weapon", FANG | {"name": "Tusk"}, was="Fang")
    do(table, "Pip move A1")
    cub, pups = homebrew.current.deleted
    assert [(cub.kind, cub.name), (pups.kind, pups.name)] == [("foe", "Cub"), ("", "pups.toml")]

    homebrew.restore(cub.number)
    homebrew.restore(pups.number)

    assert table.game.setup.entry("foe", "Cub")["weapons"] == ["Tusk"]
    assert table.game.setup.entry("foe", "Pup")
    assert (homebrew.current.deleted, table.state["creatures"]["Pip"]["at"]) == ([], "A1")
    with pytest.raises(Refusal, match="not among the deleted"):
        homebrew.restore(cub.number)


def test_a_change_is_tried_only_on_the_scenes_that_it_touches(table, monkeypatch):
    table.homebrew.save("armor", {"name": "Bark", "level": 1})
    add_scene(table, "Den", creature=wolf(armor="Bark"))
    add_scene(table, "Meadow", creature=wolf())
    table.homebrew.save("armor", {"name": "Cork", "level": 1}, was="Bark")
    with pytest.raises(Refusal, match="Not saved: in Den: Wolf"):
        table.homebrew.save("armor", {"name": "Cork", "level": 8}, was="Cork")

    tried = []
    monkeypatch.setattr(HomebrewTrial, "try_on", lambda _, name, stored: tried.append(name))
    table.homebrew.save("weapon", FANG)
    table.homebrew.save("armor", {"name": "Cork", "level": 2}, was="Cork")
    assert tried == ["Den"]
