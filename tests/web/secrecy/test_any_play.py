"""Random play in each game with both modules, by whatever buttons the table offers."""

import random
from collections import Counter

import pytest
import serving

GAMES = ["animalia", "composure", "prowess"]
MAP = "\n".join(["......#....."] * 5)
STEPS = 40


def two_rooms(game):
    """Two of the sample's heroes and a foe on one side of a wall, and on the other two more of its heroes, as foes."""
    sample = serving.sample(game)
    heroes = [each for each in sample["creature"] if each.get("player")]
    foe = next(each for each in sample["creature"] if not each.get("player"))
    sturdy = {"anatomy": {"torso": "long"}}
    gear = {"items": ["Smoke Bomb", "Caltrops", "Firepot"]} if game == "animalia" else {}
    unseen = {"player": False, "side": foe["side"]} | sturdy | gear
    creatures = [
        heroes[0] | {"name": "Pip", "at": "B2"} | gear,
        heroes[1] | {"name": "Moss", "at": "B3"} | sturdy,
        foe | {"name": "Rat", "at": "C2"},
        heroes[0] | unseen | {"name": "Lurker", "at": "J2"},
        heroes[1] | unseen | {"name": "Prowler", "at": "J3"},
        heroes[1] | unseen | {"name": "Skulker", "at": "K2", "side": "shadows"},
    ]
    content = {
        key: value for key, value in sample.items() if isinstance(value, list) and key not in ("wall", "creature")
    }
    return content | {"system": game, "modules": ["gravity", "anatomy"], "map": MAP, "creature": creatures}


def any_command(seat, name, chance):
    preview = seat.read("/api/preview", creature=name)
    verbs = {"move": [each["command"] for each in preview["reach"].values()]}
    for button in preview["buttons"]:
        for each in [button, *button["aims"]]:
            if each["command"] and not each["reason"]:
                verbs.setdefault(button["verb"], []).append(each["command"])
    likely = [verb for verb in verbs if verbs[verb] for _ in range(4 if verb in ("attack", "use") else 1)]
    return chance.choice(verbs[chance.choice(likely)]) if likely else None


@pytest.mark.parametrize("game", GAMES)
def test_nothing_done_behind_a_wall_changes_a_byte(evening, game):
    designer, chance = evening.begin(two_rooms(game)).designer, random.Random(1)
    designer.tell("/api/settings", fog=True)
    ann = evening.player("Ann", "Pip", "Moss")
    looks = ["/api/view", "/api/recap", "/characters", "/api/preview?creature=Pip", "/api/preview?creature=Rat"]
    before = [ann.get(path).text for path in looks]
    smoke = ['Lurker use "Smoke Bomb" on J4', "Prowler use Caltrops on I3", "area K4 10 1d4 hot save leg dt 9"]
    script = ["Lurker mount Prowler", "Prowler move I2", "Lurker craft Key", *smoke * (game == "animalia")]
    for step in range(STEPS):
        command = (
            script[step] if step < len(script) else any_command(designer, chance.choice(["Lurker", "Skulker"]), chance)
        )
        for text in [command, *["undo", "redo"] * (step % 9 == 0)] if command else []:
            designer.do(text)
            assert [ann.get(path).text for path in looks] == before, text


@pytest.mark.parametrize("game", GAMES)
def test_every_die_of_a_players_creature_is_asked_for_and_no_hidden_name_is_sent(evening, game):
    scene, chance = two_rooms(game), random.Random(2)
    scene["creature"][3] |= {"at": "A2", "hidden": True}
    del scene["creature"][4:]
    designer, thrown = evening.begin(scene).designer, []
    designer.tell("/api/settings", real_dice=True)
    ann = evening.player("Ann", "Pip", "Moss")
    ann.tell("/api/me", real_dice=True)
    table = evening.table
    own = {table.game["Pip"].id, table.game["Moss"].id}

    def play(seat, text):
        """Give a command, and see to all that it asks for."""
        done, faces, last = table.campaign.done, [], table.history()[-1].dice or []
        replies = seat.post("/api/command", json={"text": text}).text * (seat is ann)
        while True:
            view = ann.get("/api/view")
            if table.game["Lurker"].sheet.hidden:
                assert "Lurker" not in view.text + replies + ann.get("/api/preview?creature=Pip").text, text
            if not (wanted := view.json()["dice"]):
                break
            faces += (new := [chance.randint(1, sides) for sides in wanted["sides"]])
            ann.tell("/api/faces", id=wanted["id"], faces=new)
        assert not designer.view()["waiting"], text
        if table.campaign.done > done:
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
            seat.tell("/api/pass")

    play(designer, "start")
    for _ in range(STEPS):
        actor = chance.choice([each for each in table.game.creatures if table.game.on_turn(each)])
        seat = ann if actor.id in own else designer
        command = any_command(seat, actor.name, chance)
        play(*((seat, command) if command and chance.random() < 0.8 else (designer, "end")))
        answer_offers()
    assert len(set(thrown)) >= 2


@pytest.mark.parametrize("game", GAMES)
def test_any_chance_that_a_player_is_shown_is_the_true_one_or_is_called_a_guess(evening, game):
    scene = two_rooms(game)
    scene["creature"][2] = scene["creature"][3] | {"name": "Rat", "at": "C2"}
    if game == "animalia":
        scene["creature"][0] |= {"talents": ["Tail Trip"], "leg": 5}
    ann, compared = evening.begin(scene).player("Ann", "Pip", "Moss"), 0
    for name in ("Pip", "Moss"):
        for button in ann.read("/api/preview", creature=name)["buttons"]:
            for each in [button, *button["aims"]]:
                if each["chance"] is not None:
                    true = evening.designer.read("/api/odds", command=each["command"])["chance"]
                    rolled_by_foe = "Tail Trip" in each["command"] or (game == "prowess" and "Rat" in each["command"])
                    assert each["guess"] if rolled_by_foe else each["chance"] == true, each["command"]
                    compared += 1
    assert compared


@pytest.mark.parametrize("level", [1, 11])
def test_a_players_chance_to_hit_counts_a_foes_training_in_a_defense_that_is_rolled(evening, level):
    scene = two_rooms("prowess")
    training = {"level": level, "proficiencies": {"evasion": 2, "stealth": 1}, "natural_talents": ["evasion"]}
    scene["creature"][2] = {"name": "Rat", "side": "foes", "at": "C2"} | training
    ann = evening.begin(scene).player("Ann", "Pip")

    shown, true = (seat.read("/api/odds", command="Pip attack Rat")["chance"] for seat in (ann, evening.designer))

    assert 0 < shown == true
    facts, sheet = (seat.read("/api/preview", creature="Rat")["facts"] for seat in (ann, evening.designer))
    assert [fact["value"] for fact in facts] == [fact["value"] for fact in sheet if fact["label"] == "Evasion"]
