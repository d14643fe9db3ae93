"""The Designer's edit of a character takes effect before the next command."""

SCENE = {
    "system": "animalia",
    "modules": ["anatomy"],
    "item": [{"name": "Lamp", "weight": 1}],
    "creature": [{"name": "Pip", "side": "allies", "at": "A1", "anatomy": {"might": 2}}],
}


def test_taking_away_the_arm_that_holds_an_item_drops_it_and_says_so(web_table):
    designer, table = web_table.designer, web_table.server.room.table
    table.scenes.open(table.scenes.add(table.homebrew.build_scene(SCENE, "Hall")), party=False)
    designer.do("Pip hold Lamp with arm2")
    before = {"name": "Pip", "anatomy": {"might": 2}}
    after = before | {"anatomy": {"might": 2, "arms": 1}}
    designer.tell("/api/characters/build/finish", name="Pip", before=before, draft=after, starting=False)
    assert not table.game["Pip"].marks
    edit = table.history()[-1]
    assert edit.text == "Edit Pip"
    assert any("Lamp" in line.text for line in edit.log)
