"""Commands that wait: for another seat's reaction, or for somebody's real dice."""

import pytest


@pytest.fixture
def ann(evening):
    return evening.player("Ann", "Pip")


@pytest.fixture
def struck(evening, ann):
    """The Rat has hit Pip, who may retaliate."""
    evening.designer.do("start allies", "end", "Rat attack Pip rolls 15 2")
    return evening.designer


@pytest.fixture
def thrower(evening, ann):
    evening.designer.tell("/api/settings", real_dice=True)
    evening.designer.tell("/api/me", always_pass=True)
    ann.tell("/api/me", real_dice=True)
    return ann


def throw(seat, *faces):
    wanted = seat.view()["dice"]
    seat.tell("/api/faces", id=wanted["id"], faces=faces)
    return wanted["text"]


def test_an_offer_holds_play_until_it_is_passed(evening, ann, struck):
    assert struck.do("end")["waiting"] == "Waiting for Ann to react or pass."
    evening.restart()
    assert (evening.table.game.turn, ann.view()["waiting"]) == ("foes", [])
    ann.tell("/api/pass")
    assert evening.table.game.turn == "allies"


def test_an_offer_holds_play_until_it_is_taken(evening, ann, struck):
    struck.do("end")
    (offer,) = ann.view()["offers"]
    assert 0 < offer["choices"][0]["chance"] < 1
    ann.do(offer["choices"][0]["command"])
    assert "retaliate" in ann.log()
    assert evening.table.game.turn == "allies"


def test_the_designer_can_go_on_without_the_player(evening, struck):
    struck.do("end")
    struck.tell("/api/go-on")
    assert evening.table.game.turn == "allies"


def test_a_seat_can_pass_always(evening, ann, struck):
    ann.tell("/api/me", always_pass=True)
    assert "waiting" not in struck.do("end")


def test_passing_one_offer_does_not_pass_the_next(ann, struck):
    ann.tell("/api/pass")
    struck.do("Rat attack Pip rolls 15 2")
    assert [offer["verb"] for offer in ann.view()["offers"]] == ["retaliate"]


def test_a_held_command_that_no_longer_makes_sense_is_dropped_with_a_word(evening, ann):
    evening.designer.do("set Rat hp 1", "set Rat dies_at_zero true", "set Pip arm 8", "start allies", "end")
    evening.designer.do("Rat attack Pip rolls 15 2", "Rat defend")
    evening.designer.do("Pip retaliate rolls 20 4")
    assert evening.designer.view()["you"]["notice"]["text"].startswith("“Rat defend” didn't happen.")


def test_the_designers_offers_hold_a_player_too(evening, ann):
    evening.designer.do("start foes", "end", "Pip attack Rat rolls 15 2")
    assert ann.do("Pip defend")["waiting"] == "Waiting for the Designer to react or pass."
    assert ann.view()["offers"] == []
    assert "yet to run" in ann.refused("Pip lie")
    evening.designer.tell("/api/pass")
    assert evening.table.game["Pip"].ap == 1


def test_a_reroll_holds_play_and_asks_only_for_its_one_die(evening, thrower):
    evening.designer.do("give Pip filled")
    thrower.do("Pip check arm")
    throw(thrower, 1)
    assert evening.designer.do("Rat move H1")["waiting"]
    thrower.do("Pip reroll")
    assert throw(thrower, 19) == "d20, DT 13"
    assert "19 + 2 Arm" in thrower.log()
    assert thrower.creature("Rat")["at"] == "H1"


def test_real_dice_are_asked_for_roll_by_roll(evening, thrower):
    evening.designer.do("start allies")
    thrower.do("Pip attack Rat")
    assert evening.table.game["Pip"].ap == 4
    assert throw(thrower, 15) == f"d20, DT {thrower.creature('Rat')['defense']}"
    evening.restart()
    assert throw(thrower, 3) == "1d4"
    assert (evening.table.game["Rat"].hp, thrower.view()["dice"]) == (16, None)


def test_advantage_asks_for_both_dice_and_checks_them(evening, thrower):
    evening.designer.do("Pip check arm dt 10 advantage")
    wanted = thrower.view()["dice"]
    assert (wanted["text"], wanted["sides"]) == ("d20 twice, keep the higher, DT 10", [20, 20])
    assert thrower.refused(path="/api/faces", id=wanted["id"], faces=[21, 2]) == "A d20 has no 21."
    assert "takes 2" in thrower.refused(path="/api/faces", id=wanted["id"], faces=[2])
    throw(thrower, 4, 17)
    assert "= 19" in thrower.log()


def test_a_double_tap_does_not_answer_the_next_roll(thrower):
    thrower.do("Pip attack Rat")
    for _ in range(2):
        thrower.tell("/api/faces", id=0, faces=[15])
    assert thrower.view()["dice"]["label"] == "damage"


def test_rolls_at_a_turns_end_use_real_dice_too(evening, thrower):
    evening.designer.do("start foes", "give Pip bleeding_out", "end")
    evening.designer.do("end")
    throw(thrower, 20)
    assert evening.table.campaign.entry(evening.table.campaign.cursor).dice[0][-1] == 20
    assert evening.table.game.round == 2


def test_the_party_throws_its_own_die_for_the_first_turn(evening, thrower):
    assert evening.designer.do("start")["waiting"] == "Waiting for Ann to roll."
    assert thrower.view()["dice"]["label"] == "roll for the first turn"
    throw(thrower, 20)
    assert evening.table.game.turn == "allies"
    assert "The roll for allies is 20" in thrower.log()


def test_typed_faces_go_only_to_the_players_own_dice(evening, thrower):
    thrower.do("Pip check arm vs Rat arm rolls 20")
    rats, pips = [face for *_, face in evening.table.history()[-1].dice]
    assert pips == 20 != rats


def test_the_tables_dice_stand_while_a_player_looks_for_theirs(evening, thrower):
    thrower.do("Pip check arm vs Rat arm")
    asked = thrower.view()["dice"]["text"]
    for _ in range(3):
        evening.designer.tell("/api/roll", dice="1d20")
        assert thrower.view()["dice"]["text"] == asked


def test_others_queue_behind_real_dice_and_the_designer_can_roll_them(evening, thrower):
    bo = evening.player("Bo", "Moss")
    thrower.do("Pip attack Rat")
    assert bo.do("Moss move A4")["waiting"] == "Waiting for Ann to roll."
    evening.designer.tell("/api/go-on")
    assert [entry.text for entry in evening.table.history()[-2:]] == ["Pip attack Rat", "Moss move A4"]


def test_the_designer_calls_off_one_command_and_its_sender_is_told(evening, thrower):
    bo = evening.player("Bo", "Moss")
    thrower.do("Pip attack Rat")
    bo.do("Moss move A4")
    evening.designer.tell("/api/cancel", command="Moss move A4")
    assert thrower.view()["dice"]["command"] == "Pip attack Rat"
    assert [held["by"] for held in bo.view()["waiting"]] == ["Ann"]
    assert bo.view()["you"]["notice"]["text"] == "“Moss move A4” didn't happen. The Designer called it off."


def test_a_reaction_is_offered_once_for_each_attack_and_names_its_target(evening, ann):
    evening.designer.do('set Pip weapons ["Rapier"]', 'set Pip wielding ["Rapier"]', "set Pip arm 8", "set Pip leg 8")
    evening.designer.do("start allies", "end", "Rat attack Pip rolls 19 2")
    choices, attacks = ann.view()["offers"][0]["choices"], evening.table.game["Pip"].sheet.attacks
    assert len(attacks) > 1
    assert [(each["label"], each["target"]) for each in choices] == [(f"Retaliate ({a.name})", "Rat") for a in attacks]


def test_a_player_cannot_call_off_an_attack_after_its_hit_roll(thrower):
    thrower.do("Pip attack Rat")
    throw(thrower, 15)
    assert "only the Designer" in thrower.refused(path="/api/cancel")


def test_the_request_for_dice_keeps_a_hidden_defense_to_itself(evening, thrower):
    evening.designer.tell("/api/secrets", creature="Rat", shown="nothing")
    thrower.do("Pip attack Rat")
    assert thrower.view()["dice"]["text"] == "d20"


def test_the_tables_dice_do_not_repeat_from_one_wait_to_the_next(evening, thrower):
    evening.designer.tell("/api/seats/assign", seat=thrower.id, creatures=["Moss"])
    same = 0
    for _ in range(6):
        evening.designer.do("area B2 20 0 hot save leg dt 2")
        throw(thrower, 20)
        pips, _, rats = [face for *_, face in evening.table.history()[-1].dice]
        same += pips == rats
    assert same < 3


def test_a_player_cannot_undo_their_way_out_of_a_roll(evening, thrower):
    thrower.do("Pip move B1", "Pip attack Rat")
    throw(thrower, 15)
    assert "Dice are being thrown" in thrower.refused("undo")
    evening.designer.do("undo")
    assert thrower.view()["you"]["notice"]["text"].startswith("“Pip attack Rat” didn't happen.")


def test_nobody_waits_for_the_dice_of_a_hidden_creature(evening, ann):
    designer = evening.designer
    designer.do("add Rat at H1 hidden", 'give "Rat 2" bleeding_out', "give Moss dead", "give Rat dead", "start allies")
    designer.do("end", "end")
    designer.tell("/api/me", real_dice=True)
    designer.do('set "Rat 2" side allies')
    ann.tell("/api/done")
    assert evening.table.history()[-1].dice
    assert (ann.view()["waiting"], evening.table.game.turn) == ([], "foes")


def test_what_was_meant_for_one_scene_does_not_happen_in_the_next(evening, thrower):
    scenes, stamp = evening.table.scenes, thrower.view()["stamp"]
    thrower.do("Pip check arm")
    evening.designer.tell("/api/prep/scenes/open", scene=scenes.add(scenes.game(0), "Next"))
    assert thrower.view()["dice"] is None
    assert "Have another look" in thrower.refused("Pip move A1", stamp=stamp)


def test_a_kill_just_after_a_held_command_runs_does_not_run_it_again(evening, thrower):
    thrower.do("Pip check arm")
    secrets = evening.table.campaign.secrets
    waiting = secrets["queue"]
    throw(thrower, 15)
    secrets["queue"] = waiting
    evening.restart()
    assert thrower.view()["dice"] is None


def test_initiative_evasion_parry_and_recovery_are_all_asked_for(evening):
    creatures = [
        {"name": "Pip", "side": "allies", "at": "A1", "player": True, "dexterity": 2, "stamina": 2},
        {"name": "Rat", "side": "foes", "at": "B1", "weapons": ["Club"]},
    ]
    scene = {"system": "prowess", "weapon": [{"name": "Club", "damage": "1d4"}], "creature": creatures}
    designer, ann, asked = evening.begin(scene).designer, evening.player("Ann", "Pip"), []
    designer.tell("/api/settings", real_dice=True)
    ann.tell("/api/me", real_dice=True)
    for seat, text in [(designer, "start"), (designer, "force Rat attack Pip rolls 20"), (ann, "Pip parry 1")] + [
        (designer, "end")
    ] * 2:
        seat.do(text)
        while wanted := ann.view()["dice"]:
            asked.append(wanted["label"])
            throw(ann, *[1] * len(wanted["sides"]))
    assert list(dict.fromkeys(asked)) == ["initiative roll", "Evasion check", "parry", "recovery roll"]


@pytest.mark.parametrize(
    ("path", "edit"),
    [
        ("/api/secrets", {"creature": "Rat", "hidden": True}),
        ("/api/settings", {"fog": True}),
        ("/api/ask", {"skills": ["arm"], "secret": True}),
    ],
)
def test_an_edit_does_not_take_a_reroll_away(evening, ann, path, edit):
    evening.designer.do("give Pip filled", "Pip check arm rolls 1")
    before = ann.view()
    assert evening.designer.refused(path=path, **edit).startswith("Waiting for Ann to react or pass.")
    assert ann.view() == before
    evening.designer.tell("/api/go-on")
    evening.designer.tell(path, **edit)


def test_a_latecomer_does_not_take_a_reroll_away(evening, ann):
    evening.designer.do("give Pip filled", "Pip check arm rolls 1")
    bo, path, wren = evening.guest(), "/api/characters/build/finish", {"name": "Wren", "subspecies": "Magpie"}
    assert bo.refused(path=path, draft=wren) == "Waiting for Ann to react or pass. Try again after that."
    ann.do("Pip reroll")
    ann.tell("/api/pass")
    bo.tell(path, draft=wren)


def test_a_pause_frees_the_designer_from_a_players_dice_and_keeps_them(evening, thrower):
    thrower.do("Pip attack Rat")
    throw(thrower, 20)
    evening.designer.tell("/api/settings", paused=True)
    assert "waiting" not in evening.designer.do("damage Moss 1")
    assert "paused" in thrower.refused(path="/api/cancel")
    evening.designer.tell("/api/settings", paused=False)
    assert throw(thrower, 3) == "1d4"
    assert evening.table.game["Rat"].hp < 20


def test_dice_wanted_on_both_sides_of_a_pause_are_taken_in_turn(evening, thrower):
    designer = evening.designer
    designer.tell("/api/me", real_dice=True)
    thrower.do("Pip check arm")
    designer.tell("/api/settings", paused=True)
    designer.do("Rat check arm")
    designer.tell("/api/settings", paused=False)
    throw(designer, 7)
    throw(thrower, 15)
    assert [entry.dice[0][-1] for entry in evening.table.history()[-2:]] == [15, 7]


def test_the_designer_is_told_what_a_removed_seat_had_under_way(evening, thrower):
    thrower.do("Pip attack Rat")
    evening.designer.tell("/api/seats/remove", seat=thrower.id)
    view = evening.designer.view()
    assert (view["waiting"], view["you"]["notice"]["text"]) == (
        [],
        "“Pip attack Rat” didn't happen. Its seat has left the table.",
    )


@pytest.mark.parametrize("secret", ["place Lurker H1", "Lurker check arm"])
def test_players_notice_nothing_when_a_secret_is_undone(evening, ann, secret):
    designer = evening.designer
    evening.player("Bo", "Moss")
    designer.do("add Rat at H4 hidden", 'set "Rat 2" name Lurker', "start allies", "force Rat attack Pip rolls 15 2")
    ann.tell("/api/pass")
    ann.tell("/api/done")
    designer.do(secret)
    before = ann.view()
    for step in ("undo", "redo"):
        designer.do(step)
        assert ann.view() == before


def test_undoing_a_secret_keeps_the_dice_that_a_player_has_thrown(evening, thrower):
    thrower.do("Pip attack Rat")
    throw(thrower, 20)
    evening.designer.tell("/api/roll", dice="1d6", secret=True)
    evening.designer.do("undo")
    assert throw(thrower, 3) == "1d4"
