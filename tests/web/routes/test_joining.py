"""Joining, and what becomes of seats."""

import sqlite3
import zlib
from contextlib import closing


def test_a_guest_picks_a_hero_and_plays_it(web_table):
    guest = web_table.guest()
    assert guest.get("/", follow_redirects=False).headers["location"] == "/join"
    guest.tell("/api/join", name="Ann", creature="Pip")
    guest.do("Pip move A1")
    assert guest.view()["you"]["creatures"] == ["Pip"]
    assert {hero["name"]: hero["taken"] for hero in guest.read("/api/join")["heroes"]} == {"Pip": True, "Moss": False}


def test_a_guest_can_take_neither_a_foe_nor_somebody_elses_hero_or_name(web_table):
    web_table.player("Ann", "Pip")
    guest = web_table.guest()
    assert "Ann is already playing Pip" in guest.refused(path="/api/join", name="Bo", creature="Pip")
    assert "nobody called “Rat”" in guest.refused(path="/api/join", name="Bo", creature="Rat")
    assert "already called ann" in guest.refused(path="/api/join", name="ann", creature="Moss")
    assert len(web_table.server.room.seats.players) == 1


def test_closing_the_invitation_spoils_its_link_but_no_seat(web_table):
    ann, link = web_table.player("Ann", "Pip"), web_table.designer.read("/api/invite")["link"]
    assert b"<svg" in web_table.designer.get("/api/invite/qr.svg").content
    web_table.designer.tell("/api/invite", open=False)
    assert web_table.stranger().get(link).status_code == 401
    assert ann.view()["you"]["name"] == "Ann"


def test_scanning_the_invitation_again_keeps_the_seat(web_table):
    ann = web_table.player("Ann", "Pip")
    ann.get(web_table.designer.read("/api/invite")["link"])
    assert ann.view()["you"]["name"] == "Ann"


def test_the_designer_reassigns_a_creature(web_table):
    ann, bo = web_table.player("Ann", "Pip"), web_table.player("Bo", "Moss")
    web_table.designer.tell("/api/seats/assign", seat=bo.id, creatures=["Pip"])
    assert ann.refused("Pip move A1") == "Pip is not yours to play."
    assert bo.view()["you"]["creatures"] == ["Pip"]


def test_a_removed_player_is_out_and_cannot_use_the_old_invitation(web_table):
    ann, link = web_table.player("Ann", "Pip"), web_table.designer.read("/api/invite")["link"]
    web_table.designer.tell("/api/seats/remove", seat=ann.id)
    assert [ann.get(path).status_code for path in ("/api/view", link)] == [401, 401]


def test_a_new_link_moves_a_seat_to_another_phone(web_table):
    ann = web_table.player("Ann", "Pip")
    new_phone = web_table.entering(web_table.designer.tell("/api/seats/link", seat=ann.id)["link"])
    assert new_phone.view()["you"]["creatures"] == ["Pip"]
    assert ann.get("/api/view").status_code == 401


def test_a_renamed_hero_stays_with_its_player_through_undo_too(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.designer.do("set Pip name Pippa")
    assert ann.view()["you"]["creatures"] == ["Pippa"]
    web_table.designer.do("undo")
    assert ann.view()["you"]["creatures"] == ["Pip"]


def test_a_new_encounter_keeps_the_party_and_its_seats_but_not_a_borrowed_foe(web_table, scene):
    from wildtable.store.scene import build_scene

    ann = web_table.player("Ann", "Pip", "Rat")
    web_table.designer.do("damage Pip 5")
    web_table.table.scenes.open(web_table.table.scenes.add(build_scene(scene), "The Cellar"))
    assert ann.view()["you"]["creatures"] == ["Pip"]
    assert (ann.creature("Pip")["hp"], ann.creature("Rat")["hp"]) == (15, None)
    assert ann.log().endswith("A new scene: The Cellar")


def test_a_key_opens_only_its_own_campaign(web_table):
    ann, first = web_table.player("Ann", "Pip"), web_table.server.room.name
    web_table.begin()
    assert ann.get("/api/view").status_code == 401
    web_table.designer.tell("/api/campaigns/open", id=first)
    assert ann.view()["you"]["name"] == "Ann"


def test_notes_are_private_and_kept(web_table):
    ann = web_table.player("Ann", "Pip")
    ann.tell("/api/notes", text="I mistrust Moss")
    web_table.designer.tell("/api/notes", text="The rat is a prince")
    web_table.restart()
    assert ann.view()["notes"] == "I mistrust Moss"
    assert "prince" not in ann.get("/api/view?as=designer").text
    assert "mistrust" not in web_table.designer.get(f"/api/view?as={ann.id}").text


def test_no_key_and_no_seed_is_in_a_view_or_an_export(web_table, tmp_path):
    ann = web_table.player("Ann", "Pip")
    web_table.table.campaign.secrets["seed"] = "a-seed-to-look-for"
    ann.do("Pip check arm")
    seats = web_table.server.room.seats
    keys = [web_table.server.memory.key, "a-seed-to-look-for", seats[ann.id].key, seats.guest.key, seats.spectator.key]
    web_table.table.export(tmp_path / "out")
    with closing(sqlite3.connect(tmp_path / "out")) as file:
        records = [
            row for name in ("entries", "settings", "secrets") for row in file.execute(f"SELECT data FROM {name}")
        ]
    everything = (
        "".join(zlib.decompress(data).decode() for (data,) in records) + web_table.designer.get("/api/view").text
    )
    assert "Pip check arm" in everything
    assert [key for key in keys if key in everything] == []


def test_the_join_page_describes_the_living_heroes_and_offers_no_dead_one(web_table, scene):
    scene["creature"][0]["about"] = "A bold mouse."
    web_table.begin(scene).designer.do("give Moss dead", "damage Pip 3")
    guest = web_table.guest()
    (pip,) = guest.read("/api/join")["heroes"]
    assert (pip["name"], pip["about"]) == ("Pip", "A bold mouse.")
    assert all(words in pip["summary"] for words in ("HP 17 of 20", "Arm 2", "Stick: Poke"))
    page = guest.get("/join").text
    assert ("A bold mouse." in page, "HP 17 of 20" in page, "Moss" in page) == (True, True, False)
    assert "who can be played" in guest.refused(path="/api/join", name="Bo", creature="Moss")


def test_a_seat_is_renamed_by_its_player_or_the_designer(web_table):
    designer, ann, bo = web_table.designer, web_table.player("Ann", "Pip"), web_table.player("Bo")
    ann.tell("/api/me", name="Anna")
    designer.tell("/api/seats/rename", seat=bo.id, name="Bob")
    assert "already called Anna" in designer.refused(path="/api/seats/rename", seat=bo.id, name="Anna")
    assert "Only a player's seat" in designer.refused(path="/api/seats/rename", seat="guest", name="Cy")
    web_table.restart()
    assert (ann.creature("Pip")["player"], bo.view()["you"]["name"]) == ("Anna", "Bob")


def test_a_watcher_can_take_a_hero_only_while_holding_the_open_invitation(web_table):
    early, late, tv = web_table.guest(), web_table.guest(), web_table.spectator()
    for watcher in (early, late):
        watcher.tell("/api/join", watch=True)
        assert watcher.view()["you"]["role"] == "spectator"
    assert ("Take a hero" in early.get("/").text, "Take a hero" in tv.get("/").text) == (True, False)
    assert tv.post("/api/join", json={"name": "TV", "creature": "Pip"}).status_code == 403
    early.tell("/api/join", name="Ann", creature="Pip")
    assert early.view()["you"]["creatures"] == ["Pip"]
    web_table.designer.tell("/api/invite", open=False)
    assert late.post("/api/join", json={"name": "Bo", "creature": "Moss"}).status_code == 403
    assert late.view()["you"]["role"] == "spectator"
    assert tv.get(web_table.designer.tell("/api/invite")["link"]).url.path == "/join"
    web_table.designer.tell("/api/seats/link", seat=early.view()["you"]["id"])
    assert "moved to a new link or removed" in early.get("/").text


def test_removing_a_seat_answers_with_the_new_invitation(web_table):
    designer, ann, bo = web_table.designer, web_table.player("Ann"), web_table.player("Bo")
    old = designer.read("/api/invite")["link"]
    new = designer.tell("/api/seats/remove", seat=ann.id)["invitation"]["link"]
    assert old != new == designer.read("/api/invite")["link"]
    designer.tell("/api/invite", open=False)
    assert designer.tell("/api/seats/remove", seat=bo.id)["invitation"] is None


def test_another_seats_link_asks_before_it_takes_the_place_of_this_one(web_table):
    ann, bo = web_table.player("Ann"), web_table.player("Bo")
    link = web_table.designer.tell("/api/seats/link", seat=bo.id)["link"]
    assert "Stay as Ann" in ann.get(link).text
    assert ann.view()["you"]["name"] == "Ann"
    ann.get(f"{link}?switch=true")
    assert ann.view()["you"]["name"] == "Bo"
    assert ann.get(link, follow_redirects=False).status_code == 303
