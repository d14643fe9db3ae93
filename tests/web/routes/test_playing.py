"""Each route of play reaches the room, and answers as the HTTP API says. The room has its own tests."""

import pytest


@pytest.fixture
def ann(web_table):
    return web_table.player("Ann", "Pip")


def test_time_that_could_kill_is_asked_about_first(web_table):
    designer = web_table.designer
    reply = designer.post("/api/command", json={"text": "wait 5 days"})
    assert (reply.status_code, reply.json()["confirm"]) == (409, True)
    assert "Pip, Moss and Rat could die" in reply.json()["error"]
    assert web_table.table.game.clock == 0
    designer.do("wait 5 days fed")
    designer.tell("/api/command", text="wait 5 days", sure=True)
    assert designer.view()["scene"]["clock"] == "Day 11, 00:00:00"


def test_a_latecomer_does_not_take_a_reroll_away(web_table, ann):
    web_table.designer.do("give Pip filled", "Pip check arm rolls 1")
    bo, path, wren = web_table.guest(), "/api/characters/build/finish", {"name": "Wren", "subspecies": "Magpie"}
    assert bo.refused(path=path, draft=wren) == "Waiting for Ann to react or pass. Try again after that."
    ann.do("Pip reroll")
    ann.tell("/api/pass")
    bo.tell(path, draft=wren)


def test_forms_feed_the_party_and_leave_the_designers_clauses_out_for_players(web_table):
    wait = next(form for form in web_table.designer.read("/api/forms")["forms"] if form["verb"] == "wait")
    assert (wait["clauses"][-1]["tokens"][0]["word"], wait["clauses"][-1]["on"]) == ("fed", True)
    forms = web_table.player("Ann", "Pip").read("/api/preview", creature="Pip")["forms"]
    check = next(form for form in forms if form["verb"] == "check")
    assert [clause["tokens"][0].get("word") for clause in check["clauses"]] == [None, "vs"]


def test_a_twist_offers_a_choice_of_effects(web_table):
    forms = {form["verb"]: form for form in web_table.designer.read("/api/forms")["forms"]}
    assert "damage" in forms["overkill"]["clauses"][-1]["tokens"][-1]["choices"]


def test_a_command_answers_with_its_stamp_and_with_lines_or_what_it_waits_for(web_table, ann):
    designer, stamp = web_table.designer, ann.view()["stamp"]
    assert ann.do("Pip lie", "Pip stand") == {"ok": True, "stamp": ann.view()["stamp"]}
    assert ann.do("odds Pip attack Rat")["lines"][-1] == "That is if nobody reacts."
    designer.do("start allies", "end", "Rat attack Pip rolls 15 2")
    assert "Have another look" in ann.refused("undo", stamp=stamp)
    assert designer.do("end")["waiting"] == "Waiting for Ann to react or pass."
    designer.tell("/api/cancel", command="end")
    assert designer.view()["waiting"] == []
    designer.do("end")
    ann.tell("/api/pass", creature="Pip")
    assert web_table.table.game.turn == "allies"


def test_done_can_be_taken_back(web_table, ann):
    web_table.designer.do("start allies")
    for done in (True, False):
        ann.tell("/api/done", done=done, stamp=ann.view()["stamp"])
        assert ann.view()["you"]["done"] == done


def test_a_check_is_asked_for_and_made_with_real_dice(web_table, ann):
    designer = web_table.designer
    designer.tell("/api/settings", real_dice=True)
    ann.tell("/api/me", real_dice=True)
    designer.tell("/api/ask", skills=["head"], creatures=["Pip"], dt=17)
    ann.tell("/api/answer", id=ann.view()["asks"][0]["id"])
    assert ann.view()["waiting"][0]["command"] == "Pip check head"
    ann.tell("/api/faces", id=ann.view()["dice"]["id"], faces=[15])
    assert "15 + 2 Head = 17 against DT 17" in ann.log()
    ann.do("Pip check arm")
    designer.tell("/api/go-on")
    assert ann.view()["dice"] is None


def test_a_free_roll_answers_with_its_parts(ann):
    reply = ann.tell("/api/roll", dice="2d6+1")
    assert reply["total"] == 1 + sum(part["value"] for part in reply["parts"] if part["kind"] == "die")
    assert ann.refused(path="/api/roll", dice="2d")


def test_a_feature_pages_post_settles_the_queue_and_tells_the_seats(web_table, ann):
    scenes, told = web_table.table.scenes, []
    web_table.designer.tell("/api/settings", real_dice=True)
    ann.tell("/api/me", real_dice=True)
    ann.do("Pip check arm")
    room = web_table.server.room
    room.watchers.append(lambda: told.append(list(room.queue.state.held)))
    web_table.designer.tell("/api/prep/scenes/open", scene=scenes.add(scenes.game(0), "Next"))
    assert told == [[]]
