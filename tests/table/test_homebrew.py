import pytest

from wildtable import Refusal, Table

OWL = ("Owl", "foes", "E5", 'weapons = ["Rapier"]')


def weapon(name, damage):
    return {"name": name, "damage": damage, "attacks": [{"name": "cut", "type": "hot", "skill": "arm", "level": 1}]}


def damage(game, name):
    """A weapon's dice in a scene, or None if the scene lacks it."""
    return game.setup.content["weapon"].get(name.lower(), {}).get("damage")


def test_a_pack_counts_in_every_scene_present_and_future_until_it_is_removed(table, scene_of):
    earlier = table.scenes.add(scene_of(OWL))
    table.homebrew.load_pack({"weapon": [weapon("Rapier", "3d4"), weapon("Ember", "1d6")]}, "fire.toml")
    later = table.scenes.add(scene_of(OWL))

    def seen():
        return {(damage(game, "Rapier"), damage(game, "Ember")) for game in map(table.scenes.game, (0, earlier, later))}

    assert seen() == {("3d4", "1d6")}
    table.homebrew.remove_pack("fire.toml")
    assert seen() == {(damage(scene_of(), "Rapier"), None)}
    table.undo()
    assert seen() == {("3d4", "1d6")}


def test_loading_a_file_again_replaces_its_pack(table):
    table.homebrew.load_pack({"weapon": [weapon("Ember", "1d6"), weapon("Ash", "1d4")]}, "fire.toml")
    table.homebrew.load_pack({"weapon": [weapon("Ember", "2d6")]}, "Fire.toml")
    assert (damage(table.game, "Ember"), damage(table.game, "Ash")) == ("2d6", None)


def test_homebrew_lies_over_a_scenes_own_content_and_uncovers_it_again(table):
    before = table.game.setup.content
    table.homebrew.save("weapon", weapon("Thorn of Ys", "5"))
    assert table.do("force Pip attack Rat rolls 15").state["creatures"]["Rat"]["hp"] == 14
    table.homebrew.delete("weapon", "Thorn of Ys")
    assert table.game.setup.content == before


def test_what_is_hidden_or_deleted_stays_as_a_secret_while_somebody_has_it(table):
    table.homebrew.save("weapon", weapon("Ember", "1d6"))
    assert table.do("set Pip weapons Ember").ok
    table.homebrew.delete("weapon", "Ember")
    table.homebrew.load_pack({"hide": ["weapon", "foe", "subspecies"]}, "bare.toml")
    assert {e["name"]: e["secret"] for e in table.game.setup.entries("weapon")} == {"Ember": True, "Thorn of Ys": True}
    assert table.do("force Pip attack Rat").ok


def test_a_change_that_would_break_a_creature_in_any_scene_is_refused(table, scene_of):
    table.scenes.add(scene_of(("Owl", "foes", "E5", 'armor = "Leather"')), "Road")
    with pytest.raises(Refusal, match="in Road: Owl: The armor Leather needs Leg 8"):
        table.homebrew.save("armor", {"name": "Leather", "level": 8})
    assert table.history()[-1].text == "Add the scene Road"


def test_what_other_homebrew_names_cannot_be_taken_away(table):
    table.homebrew.load_pack({"weapon": [weapon("Ember", "1d6")]}, "fire.toml")
    table.homebrew.save("foe", {"name": "Imp", "weapons": ["Ember"]})
    with pytest.raises(Refusal, match="still needed: foe “Imp”: There is no weapon called “Ember”"):
        table.homebrew.remove_pack("fire.toml")


def test_an_entry_is_renamed_but_never_written_over_by_another(table):
    table.homebrew.save("weapon", weapon("Ember", "1d6"))
    table.homebrew.save("weapon", weapon("Cinder", "1d6"), was="Ember")
    with pytest.raises(Refusal, match="already have a weapon called cinder"):
        table.homebrew.save("weapon", weapon("cinder", "1d4"))
    assert (damage(table.game, "Ember"), damage(table.game, "Cinder")) == (None, "1d6")


def test_a_change_in_mid_fight_leaves_the_fight_as_it_is(table):
    for command in ("start allies", "Pip defend", "damage Rat 4"):
        before = table.do(command).state
    table.homebrew.save("weapon", weapon("Ember", "1d6"))
    table.homebrew.set_house_rule("wide_margin", 5)
    assert table.state == before


@pytest.mark.parametrize(
    ("module", "commands"),
    [
        ("gravity", ["set Pip vulnerable { hot = 3 }", "overtime Pip damage 1 for 3 turns", "gravity low"]),
        ("anatomy", ["set Pip anatomy { arms = 4 }", "force Pip strike Rat with arm3 rolls 2"]),
    ],
)
def test_a_module_comes_on_with_its_content_and_goes_off_without_a_trace(table, module, commands):
    state, content = table.state, table.game.setup.content
    table.homebrew.set_module(module, True)
    assert [table.do(command).error for command in commands] == [None] * len(commands)
    table.homebrew.set_module(module, False)
    assert (table.state, table.game.setup.content) == (state, content)


def test_a_scene_file_may_name_the_campaigns_packs(table):
    table.homebrew.load_pack({"weapon": [weapon("Ember", "1d6")]}, "fire.toml")
    imp = {"name": "Imp", "side": "foes", "at": "A1", "weapons": ["Ember"]}
    written = {"system": "animalia", "packs": ["packs/fire.toml"], "creature": [imp]}
    assert table.homebrew.build_scene(written, "lair.toml")["Imp"].sheet.attacks[0].weapon == "Ember"


def test_homebrew_and_its_undo_outlast_a_restart(cave, scene_of, tmp_path):
    with Table.load(cave, save=tmp_path / "game") as table:
        road = table.scenes.add(scene_of(OWL))
        table.homebrew.save("weapon", weapon("Ember", "1d6"))
        table.scenes.rename(road, "Road")
    with Table.open(tmp_path / "game") as table:
        table.scenes.open(road)
        assert damage(table.game, "Ember") == "1d6"
        for _ in range(3):
            table.undo()
        assert (damage(table.game, "Ember"), damage(table.scenes.game(road), "Ember")) == (None, None)
