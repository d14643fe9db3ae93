import tomllib
from urllib.parse import unquote

import pytest

BUILD, FINISH, IMPORT = "/api/characters/build", "/api/characters/build/finish", "/api/characters/import"
WREN = {"name": "Wren", "subspecies": "Magpie", "arm": 4, "weapons": ["Rapier"]}
MAW = {"name": "Gloom Maw", "damage": "3d6", "attacks": [{"name": "gulp", "type": "hot", "skill": "arm", "level": 1}]}


def lurking(scene):
    scene["weapon"].append(MAW)
    scene["creature"].append({"name": "Lurker", "side": "foes", "at": "H4", "hidden": True, "weapons": ["Gloom Maw"]})
    return scene


def test_a_guest_builds_a_character_and_gets_it_with_a_seat(web_table):
    ann = web_table.guest()
    state = ann.tell(BUILD, draft=WREN, pick={"control": "Leg", "choice": "Raise Leg"})["state"]
    ann.tell(FINISH, **state | {"player": "Ann"})
    wren = web_table.table.game["Wren"]
    assert (wren.side, wren.sheet.fields["leg"], wren.sheet.player) == ("allies", 3, True)
    assert web_table.server.room.seats.owner(wren).name == "Ann"
    ann.do("Wren move H4")


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"arm": 5, "leg": 5}, "has 5 skill points"),
        ({"hp": 500}, "Only the Designer may set hp"),
        ({"talents": ["Red Mist"]}, "needs Arm 6"),
        ({"arm": "many"}, "should be a whole number"),
        ({"name": "pip"}, "already a creature called"),
        ({"name": None}, "Give your character a name"),
    ],
)
def test_the_server_holds_a_player_to_the_rules(web_table, changes, why):
    assert why in web_table.guest().refused(path=FINISH, draft=WREN | changes, starting=False)
    assert web_table.table.campaign.cursor == 0


def test_a_seat_that_cannot_be_had_leaves_no_character_behind(web_table):
    web_table.player("Ann", "Pip")
    assert "already called Ann" in web_table.guest().refused(path=FINISH, draft=WREN, player="Ann")
    assert web_table.table.game.find("Wren") is None


def test_nobody_arrives_while_the_game_is_paused(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.server.room.queue.state.paused = True
    assert "paused" in ann.refused(path=FINISH, draft=WREN)


def test_a_player_cannot_edit_by_naming_a_creature(web_table):
    web_table.player("Ann").tell(FINISH, draft=WREN, name="Rat")
    assert web_table.table.game["Rat"].sheet.fields == {"weapons": ["Stick"]}


def test_the_designers_edit_keeps_what_changed_in_play_meanwhile(web_table):
    before = {"name": "Pip", "player": True, "weapons": ["Stick"]}
    ann = web_table.player("Ann", "Pip")
    web_table.designer.do("award Pip 2")
    web_table.designer.tell(
        FINISH, name="Pip", before=before, draft=before | {"name": "Sir Pip", "hp": 40}, starting=False
    )
    pip = web_table.table.game["Sir Pip"]
    assert (pip.hp, pip.sheet.fields["points"]) == (40, 2)
    ann.do('"Sir Pip" move A1')


@pytest.mark.parametrize("focus", [0, 4])
def test_an_edit_of_focus_takes_effect_though_play_has_changed_it(web_table, focus):
    before = {"name": "Pip", "focus": 3}
    designer = web_table.begin({"system": "composure", "creature": [before | {"side": "allies", "at": "A1"}]}).designer
    designer.do("set Pip focus 1")
    designer.tell(FINISH, name="Pip", before=before, draft=before | {"focus": focus}, starting=False)
    game = web_table.table.game
    assert game.rules.describe(game, game["Pip"])["focus"] == focus


def test_the_builder_gives_no_secret_away(make_web_table, scene):
    def told(scene):
        guest = make_web_table().begin(scene).guest()
        guess = guest.post(BUILD, json={"draft": {"weapons": ["Gloom Ma"]}})
        return [guest.tell(BUILD, step=step) for step in range(7)], guess.text

    assert told(scene) == told(lurking(scene))


def test_taking_a_hidden_creatures_name_does_not_reveal_it(make_web_table, scene):
    web_table = make_web_table().begin(lurking(scene))
    ann = web_table.guest()
    ann.tell(FINISH, draft=WREN | {"name": "Lurker"})
    assert web_table.table.game["Lurker"].sheet.player and web_table.table.game["Lurker 2"].sheet.hidden
    assert "Lurker 2" not in str(ann.view())


def test_a_player_reads_only_the_sheets_that_are_shown(make_web_table, scene):
    web_table = make_web_table().begin(lurking(scene))
    ann = web_table.player("Ann", "Pip")

    def reads(page, name):
        return ann.get(f"/characters/{page}", params={"name": name}).status_code == 200

    assert [reads("sheet", name) for name in ("Pip", "Moss", "Rat", "Lurker")] == [True, True, False, False]
    assert [reads(page, "Moss") for page in ("export", "grow", "edit")] == [False, False, False]
    assert "Rat" not in ann.get("/characters").text
    web_table.designer.do("set Rat shown sheet")
    assert reads("sheet", "Rat") and "Rat" in ann.get("/characters").text


def test_growth_gives_a_command_that_the_player_may_use(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.designer.do("award Pip 1")
    pick = {"control": "Raise a skill", "choice": "Leg 2 → 3"}
    ann.do(ann.tell("/api/characters/grow", name="Pip", pick=pick)["command"])
    assert web_table.table.state["creatures"]["Pip"]["leg"] == 3


def test_a_file_goes_to_another_table_with_its_homebrew_in_one_step(make_web_table):
    file = make_web_table().begin().designer.get("/characters/export?name=Pip").content
    away = make_web_table().begin('system = "animalia"')
    refusal = away.guest().post(IMPORT, content=file, params={"file": "Pip.toml"}).json()["error"]
    assert refusal == "Pip.toml: This table doesn't have Stick. The Designer can import Pip for you."
    assert away.designer.post(IMPORT, content=file).status_code == 200
    assert away.designer.get("/characters/export?name=Pip").content == file
    away.designer.post(IMPORT, content=file)
    assert [creature.name for creature in away.table.game.creatures] == ["Pip", "Pip 2"]
    away.designer.do("undo", "undo")
    assert "stick" not in away.table.game.setup.content["weapon"]


def test_a_player_imports_what_they_could_have_built(make_web_table):
    ann, away = make_web_table().begin().guest(), make_web_table().begin()
    ann.tell(FINISH, draft=WREN)
    file, bob = ann.get("/characters/export?name=Wren").text, away.guest()
    assert "go up to 5" in bob.post(IMPORT, content=file.replace("arm = 4", "arm = 8")).json()["error"]
    assert bob.post(IMPORT, content=file).status_code == 200
    assert bob.get("/characters/export?name=Wren").text == file


def test_an_imported_character_keeps_its_unspent_xp_once(make_web_table):
    file = 'system = "composure"\n[character]\nname = "Quill"'
    for _ in range(2):
        ann = make_web_table().begin("composure").guest()
        assert ann.post(IMPORT, content=file).json().get("error") is None
        file = ann.get("/characters/export?name=Quill").text
        assert tomllib.loads(file)["character"]["xp"] == 36


@pytest.mark.parametrize(
    ("name", "file"),
    [("../<b>Zoë</b>; x=1", "b-Zoë-b-x-1.toml"), ("🦊", "untitled.toml"), ("a\\b&c#d", "a-b-c-d.toml")],
)
def test_any_name_is_safe_in_pages_links_and_downloads(web_table, name, file):
    designer = web_table.designer
    designer.tell(FINISH, name="Pip", before={"name": "Pip"}, draft={"name": name}, starting=False)
    pages = [designer.get(f"/characters{page}", params={"name": name}) for page in ("", "/sheet", "/edit", "/grow")]
    assert all(page.status_code == 200 and "<b>Zoë" not in page.text for page in pages)
    download = designer.get("/characters/export", params={"name": name})
    assert unquote(download.headers["content-disposition"]).endswith(f"''{file}")
    assert tomllib.loads(download.text)["character"]["name"] == name


def test_a_player_builds_another_character_only_when_theirs_is_dead(web_table):
    ann = web_table.player("Ann", "Pip")
    assert "playing Pip already" in ann.refused(path=FINISH, draft=WREN)
    web_table.designer.do("give Pip dead")
    ann.tell(FINISH, draft=WREN)
    assert ann.view()["you"]["creatures"] == ["Pip", "Wren"]
