"""Commands that wait for dice that somebody throws by hand."""

from rooms import refusal


def test_real_dice_are_asked_for_roll_by_roll(group, thrower):
    group.designer.do("start allies")
    thrower.do("Pip attack Rat")
    assert group.table.game["Pip"].ap == 4
    assert thrower.throw(15) == f"d20, DT {thrower.creature('Rat')['defense']}"
    group.restart()
    assert thrower.throw(3) == "1d4"
    assert (group.table.game["Rat"].hp, thrower.view()["dice"]) == (16, None)


def test_advantage_asks_for_both_dice_and_checks_them(group, thrower):
    group.designer.do("Pip check arm dt 10 advantage")
    wanted = thrower.view()["dice"]
    assert (wanted["text"], wanted["sides"]) == ("d20 twice, keep the higher, DT 10", [20, 20])
    assert refusal(thrower.give_faces, request_id=wanted["id"], faces=[21, 2]) == "A d20 has no 21."
    assert "takes 2" in refusal(thrower.give_faces, request_id=wanted["id"], faces=[2])
    thrower.throw(4, 17)
    assert "= 19" in thrower.log()


def test_a_double_tap_does_not_answer_the_next_roll(thrower):
    thrower.do("Pip attack Rat")
    for _ in range(2):
        thrower.give_faces(request_id=0, faces=[15])
    assert thrower.view()["dice"]["label"] == "damage"


def test_rolls_at_a_turns_end_use_real_dice_too(group, thrower):
    group.designer.do("start foes", "give Pip bleeding_out", "end")
    group.designer.do("end")
    thrower.throw(20)
    assert group.table.campaign.entry(group.table.campaign.cursor).dice[0][-1] == 20
    assert group.table.game.round == 2


def test_the_party_throws_its_own_die_for_the_first_turn(group, thrower):
    assert group.designer.do("start").waiting == "Waiting for Ann to roll."
    assert thrower.view()["dice"]["label"] == "roll for the first turn"
    thrower.throw(20)
    assert group.table.game.turn == "allies"
    assert "The roll for allies is 20" in thrower.log()


def test_typed_faces_go_only_to_the_players_own_dice(group, thrower):
    thrower.do("Pip check arm vs Rat arm rolls 20")
    rats, pips = [face for *_, face in group.table.history()[-1].dice]
    assert pips == 20 != rats


def test_the_tables_dice_stand_while_a_player_looks_for_theirs(group, thrower):
    thrower.do("Pip check arm vs Rat arm")
    asked = thrower.view()["dice"]["text"]
    for _ in range(3):
        group.designer.roll(dice="1d20")
        assert thrower.view()["dice"]["text"] == asked


def test_others_queue_behind_real_dice_and_the_designer_can_roll_them(group, thrower):
    bo = group.player("Bo", "Moss")
    thrower.do("Pip attack Rat")
    assert bo.do("Moss move A4").waiting == "Waiting for Ann to roll."
    group.room.go_on()
    assert [entry.text for entry in group.table.history()[-2:]] == ["Pip attack Rat", "Moss move A4"]


def test_the_request_for_dice_keeps_a_hidden_defense_to_itself(group, thrower):
    group.room.set_secrets(creature="Rat", shown="nothing")
    thrower.do("Pip attack Rat")
    assert thrower.view()["dice"]["text"] == "d20"


def test_the_tables_dice_do_not_repeat_from_one_wait_to_the_next(group, thrower):
    group.room.assign(thrower.seat, ["Moss"])
    same = 0
    for _ in range(6):
        group.designer.do("area B2 20 0 hot save leg dt 2")
        thrower.throw(20)
        pips, _, rats = [face for *_, face in group.table.history()[-1].dice]
        same += pips == rats
    assert same < 3


def test_nobody_waits_for_the_dice_of_a_hidden_creature(group, ann):
    designer = group.designer
    designer.do("add Rat at H1 hidden", 'give "Rat 2" bleeding_out', "give Moss dead", "give Rat dead", "start allies")
    designer.do("end", "end")
    designer.set_preferences(real_dice=True)
    designer.do('set "Rat 2" side allies')
    ann.say_done()
    assert group.table.history()[-1].dice
    assert (ann.view()["waiting"], group.table.game.turn) == ([], "foes")


def test_initiative_evasion_parry_and_recovery_are_all_asked_for(group):
    creatures = [
        {"name": "Pip", "side": "allies", "at": "A1", "player": True, "dexterity": 2, "stamina": 2},
        {"name": "Rat", "side": "foes", "at": "B1", "weapons": ["Club"]},
    ]
    scene = {"system": "prowess", "weapon": [{"name": "Club", "damage": "1d4"}], "creature": creatures}
    designer, ann, asked = group.begin(scene).designer, group.player("Ann", "Pip"), []
    group.room.set_switches(real_dice=True)
    ann.set_preferences(real_dice=True)
    for seat, text in [(designer, "start"), (designer, "force Rat attack Pip rolls 20"), (ann, "Pip parry 1")] + [
        (designer, "end")
    ] * 2:
        seat.do(text)
        while wanted := ann.view()["dice"]:
            asked.append(wanted["label"])
            ann.throw(*[1] * len(wanted["sides"]))
    assert list(dict.fromkeys(asked)) == ["initiative roll", "Evasion check", "parry", "recovery roll"]
