"""What is deleted on the preparation pages is listed there, and can be restored by itself."""


def test_a_scene_an_entry_and_a_pack_are_restored_after_play_has_moved_on(prep, web_table):
    scene = prep.tell("scenes/add", name="Crypt")["scene"]
    prep.tell("scenes/delete", scene=scene)
    prep.tell("content/save", kind="foe", entry={"name": "Moth"})
    prep.tell("content/delete", kind="foe", name="Moth")
    prep.upload("packs/load", "bats.toml", b'[[foe]]\nname = "Batling"')
    prep.tell("packs/remove", file="bats.toml")
    web_table.designer.do("Pip move A1")

    assert prep.read("scenes")["deleted"] == [{"id": scene, "name": "Crypt"}]
    deleted = prep.read("homebrew")["deleted"]
    assert [(each["kind"], each["name"]) for each in deleted] == [("pack", "bats.toml"), ("foe", "Moth")]
    prep.tell("scenes/restore", scene=scene)
    for each in deleted:
        prep.tell("content/restore", number=each["number"])

    homebrew, scenes = prep.read("homebrew"), prep.read("scenes")
    assert {"Moth", "Batling"} <= {row["entry"]["name"] for row in homebrew["entries"]}
    assert (homebrew["deleted"], scenes["deleted"], prep.scenes()) == ([], [], ["The Yard", "Crypt"])
    assert [dot["centre"] for dot in scenes["scenes"][0]["creatures"]] == [[0.5, 0.5], [1.5, 2.5], [2.5, 1.5]]


def test_a_picture_that_the_campaign_lacks_is_left_out_of_an_export(prep):
    prep.tell("content/save", kind="foe", entry={"name": "Moth", "picture": "moth.png"})
    exported = prep.download("scenes/export", scene=0).content
    assert b"Moth" in exported
    assert b"moth.png" not in exported


def test_the_first_hero_of_a_scene_is_placed_inside_its_largest_room(prep, web_table):
    rows = "\n".join([".......", ".#####.", ".#...#.", ".#...#.", ".#...#.", ".#####."])
    scene = prep.upload("scenes/upload", "hall.toml", f'system = "animalia"\nmap = """\n{rows}"""'.encode())["scene"]
    prep.tell("scenes/open", scene=scene, party=False)
    character = b'system = "animalia"\n[character]\nname = "Fern"\nplayer = true'
    assert web_table.designer.post("/api/characters/import", content=character).status_code == 200
    assert web_table.designer.creature("Fern")["at"] == "D4"
