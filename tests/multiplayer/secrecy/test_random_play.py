"""Random play in each game with both modules, by whatever buttons the table offers."""

import random
from collections import Counter

import pytest
from random_buttons import GAMES, STEPS, any_command, two_rooms

from wildtable.refusal import Refusal


@pytest.mark.parametrize("game", GAMES)
def test_every_die_of_a_players_creature_is_asked_for_and_no_hidden_name_is_sent(group, game):
    scene, chance = two_rooms(game), random.Random(2)
    scene["creature"][3] |= {"at": "A2", "hidden": True}
    del scene["creature"][4:]
    designer, thrown = group.begin(scene).designer, []
    group.room.set_switches(real_dice=True)
    ann = group.player("Ann", "Pip", "Moss")
    ann.set_preferences(real_dice=True)
    table = group.table
    own = {table.game["Pip"].id, table.game["Moss"].id}

    def play(seat, text):
        """Give a command, and see to all that it asks for."""
        done, faces, last = table.campaign.entries_made, [], table.history()[-1].dice or []
        try:
            reply = repr(seat.submit(text))
        except Refusal as refusal:
            reply = str(refusal)
        replies = reply if seat is ann else ""
        while True:
            view = ann.view()
            if table.game["Lurker"].sheet.hidden:
                assert "Lurker" not in f"{view} {replies} {ann.preview('Pip')}", text
            if not (wanted := view["dice"]):
                break
            faces += (new := [chance.randint(1, sides) for sides in wanted["sides"]])
            ann.give_faces(request_id=wanted["id"], faces=new)
        assert not designer.view()["waiting"], text
        if table.campaign.entries_made > done:
            dice = [die for die in table.history()[-1].dice if die[0] in own]
            replayed = last if text.split()[1:2] in (["reroll"], ["compose"], ["parry"]) else []
            unasked = Counter(die[-1] for die in dice) - Counter(faces)
            assert unasked <= Counter(die[-1] for die in replayed if die[0] in own), text
            thrown.extend(die[1] for die in dice)

    def answer_offers():
        for seat in (ann, designer):
            for offer in seat.view()["offers"][:1]:
                if offer["choices"]:
                    play(seat, offer["choices"][0]["command"])
        for seat in (ann, designer):
            seat.pass_offers()

    play(designer, "start")
    for _ in range(STEPS):
        actor = chance.choice([each for each in table.game.creatures if table.game.on_turn(each)])
        seat = ann if actor.id in own else designer
        command = any_command(seat.preview(actor.name), chance)
        play(*((seat, command) if command and chance.random() < 0.8 else (designer, "end")))
        answer_offers()
    assert len(set(thrown)) >= 2


@pytest.mark.parametrize("game", GAMES)
def test_any_chance_that_a_player_is_shown_is_the_true_one_or_is_called_a_guess(group, game):
    scene = two_rooms(game)
    scene["creature"][2] = scene["creature"][3] | {"name": "Rat", "at": "C2"}
    if game == "animalia":
        scene["creature"][0] |= {"talents": ["Tail Trip"], "leg": 5}
    ann, compared = group.begin(scene).player("Ann", "Pip", "Moss"), 0
    for name in ("Pip", "Moss"):
        for button in ann.preview(name)["buttons"]:
            for each in [button, *button["aims"]]:
                if each["chance"] is not None:
                    true = group.designer.odds(each["command"])["chance"]
                    rolled_by_foe = "Tail Trip" in each["command"] or (game == "prowess" and "Rat" in each["command"])
                    assert each["guess"] if rolled_by_foe else each["chance"] == true, each["command"]
                    compared += 1
    assert compared


@pytest.mark.parametrize("level", [1, 11])
def test_a_players_chance_to_hit_counts_a_foes_training_in_a_defense_that_is_rolled(group, level):
    scene = two_rooms("prowess")
    training = {"level": level, "proficiencies": {"evasion": 2, "stealth": 1}, "natural_talents": ["evasion"]}
    scene["creature"][2] = {"name": "Rat", "side": "foes", "at": "C2"} | training
    ann = group.begin(scene).player("Ann", "Pip")

    shown, true = (seat.odds("Pip attack Rat")["chance"] for seat in (ann, group.designer))

    assert 0 < shown == true
    facts, sheet = (seat.preview("Rat")["facts"] for seat in (ann, group.designer))
    assert [fact["value"] for fact in facts] == [fact["value"] for fact in sheet if fact["label"] == "Evasion"]
