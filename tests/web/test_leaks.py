"""Two tables that differ only in a secret. A player at each must receive the very same bytes."""

import copy
import random
from itertools import count

import pytest
from random_buttons import GAMES, STEPS, any_command, two_rooms

MAP = """
........#....
........#....
........#....
........#....
"""
LOOKS = [
    "/",
    "/recap",
    "/join",
    "/api/view",
    "/api/log?before=999",
    *[f"/api/preview?creature={name}" for name in ("Pip", "Moss", "Rat", "Lurker", "Lurk", "Nobody")],
    *[f"/api/odds?command=Pip {words}" for words in ("attack Rat", "move H4", "check arm vs Rat arm", "attack Lurker")],
]
SLIPS = [
    "Lurker defend",
    "Lurkr defend",
    "Pip attack Lurke",
    "Pip attack x",
    "Pip move J1",
    "Pip move M4",
    "Pip close 2",
    "Pip open 2",
    "Pip wield Doomblad",
    "Pip pickup Doomblad",
    "Pip loot Rat",
    "add Ogr at A1",
    "start x",
    "help add",
]
LURKER = {"name": "Lurker", "side": "shadows", "at": "H1", "weapons": ["Stick"]}
BLADE = {
    "name": "Doomblade",
    "damage": "1d12",
    "attacks": [{"name": "hew", "type": "slashing", "skill": "arm", "level": 1}],
}


class Watched:
    def __init__(self, web_table, scene, fog):
        self.designer = web_table.begin(scene).designer
        self.designer.tell("/api/settings", fog=fog)
        self.designer.tell("/api/me", always_pass=True)
        self.ann = web_table.player("Ann", "Pip")

    def received(self):
        replies = [self.ann.get(path) for path in LOOKS]
        replies += [self.ann.post("/api/command", json={"text": text}) for text in SLIPS]
        return [(str(reply.url), reply.text, reply.status_code, reply.headers.raw) for reply in replies]


def differences(these, those):
    """Each pair of replies that differ, from where they part."""
    pairs = [(repr(this), repr(that)) for this, that in zip(these, those, strict=True) if this != that]
    parted = [(this, that, next(at for at in count() if this[at] != that[at])) for this, that in pairs]
    return [(this[max(0, at - 80) : at + 80], that[at : at + 80]) for this, that, at in parted]


def lurker_first(scene):
    scene["creature"].insert(0, LURKER | {"hidden": True})


def foes_sheet(scene):
    scene["weapon"].append(BLADE)
    scene["creature"][2] |= {"arm": 7, "head": 5, "speed": 50, "weapons": ["Doomblade"], "about": "A prince"}


def foes_resistance(scene):
    scene["creature"][2] |= {"resists": ["piercing"]}


def foes_hp(scene):
    scene["creature"][2]["hp"] = 90


def designers_words(scene):
    scene |= {"about": "The butler did it", "foe": [{"name": "Ogre"}]}


def lurker_in_the_fog(scene):
    scene["creature"].insert(1, LURKER | {"at": "K2"})


def ground_in_the_fog(scene):
    scene["map"] = MAP.replace("#....", "#^#~.")
    scene["wall"] = [{"kind": "door", "points": [[11, 0], [11, 1]]}, *scene["wall"], {"points": [[10, 2], [13, 2]]}]
    scene["wall"][2] = {"points": [[6, 4], [12, 4]]}


SECRETS = [lurker_first, foes_sheet, foes_resistance, foes_hp, designers_words, lurker_in_the_fog, ground_in_the_fog]


@pytest.fixture
def base(scene):
    walls = [{"kind": "door", "points": [[1, 1], [1, 2]]}, {"points": [[6, 4], [11, 4]]}]
    return scene | {"map": MAP, "wall": walls}


@pytest.mark.parametrize("secret", SECRETS)
def test_changing_a_secret_changes_no_byte(make_web_table, base, secret):
    other = copy.deepcopy(base)
    secret(other)
    one, two = tables = [Watched(make_web_table(), scene, "fog" in secret.__name__) for scene in (base, other)]
    assert differences(one.received(), two.received()) == []
    for who, command in [
        ("designer", "start allies"),
        ("ann", "Pip open"),
        ("designer", "Pip attack Rat rolls 2"),
        ("ann", "Pip move D4"),
        ("designer", "damage Rat 3"),
    ]:
        first, second = [getattr(table, who).do(command) for table in tables]
        assert who == "designer" or first == second
        assert differences(one.received(), two.received()) == [], command


def test_the_comparison_sees_a_secret_that_is_shown(make_web_table, base):
    other = copy.deepcopy(base)
    foes_hp(other)
    tables = [Watched(make_web_table(), scene, False) for scene in (base, other)]
    for table in tables:
        table.designer.tell("/api/secrets", creature="Rat", shown="hp")
    assert tables[0].received() != tables[1].received()


def test_a_hidden_defense_is_in_no_byte(make_web_table, base):
    base["creature"][2]["shown"] = "nothing"
    other = copy.deepcopy(base)
    other["creature"][2]["armor"] = "Leather"
    one, two = tables = [Watched(make_web_table(), scene, False) for scene in (base, other)]
    for table in tables:
        table.designer.do("Pip attack Rat rolls 9 2")
    assert one.designer.creature("Rat")["defense"] != two.designer.creature("Rat")["defense"]
    assert one.received() == two.received()


def test_what_the_designer_does_in_secret_changes_no_byte(make_web_table, base):
    base["weapon"].append(BLADE)
    base["creature"].append(LURKER | {"at": "K2", "weapons": ["Doomblade"]})
    base["wall"].append({"kind": "door", "points": [[12, 0], [12, 1]]})
    table = Watched(make_web_table(), base, True)
    table.ann.do("Pip move A4")
    before, designer = table.received(), table.designer
    for command in [
        "Lurker move L3",
        "Lurker check head",
        "Lurker drop Doomblade",
        "damage Lurker 3",
        "door 2 open",
        "add Rat 2 at G1 hidden",
        "set Rat arm 6",
        "dismiss Lurker",
        "undo",
    ]:
        designer.do(command)
        assert differences(table.received(), before) == [], command
    designer.tell("/api/ask", skills=["head"], secret=True)
    designer.tell("/api/roll", dice="1d20", secret=True)
    assert table.received() == before
    assert "Pip's Head check" in designer.log()


@pytest.mark.parametrize("real_dice", [False, True])
def test_an_area_does_not_tell_whether_it_caught_somebody_hidden(make_web_table, base, real_dice):
    base["creature"][0]["items"] = ["Firepot"]
    other = copy.deepcopy(base)
    other["creature"].append(LURKER | {"at": "F3", "hidden": True})
    received = []
    for scene in (base, other):
        table = Watched(make_web_table(), scene, fog=False)
        table.designer.tell("/api/settings", real_dice=True)
        table.ann.tell("/api/me", real_dice=real_dice)
        table.ann.do("Pip use Firepot on F3")
        received.append((table.ann.view(), table.ann.refused("undo")))
    assert received[0] == received[1]
    assert "Lurker takes" in table.designer.log()


@pytest.mark.parametrize("game", GAMES)
def test_nothing_done_behind_a_wall_changes_a_byte(web_table, game):
    designer, chance = web_table.begin(two_rooms(game)).designer, random.Random(1)
    designer.tell("/api/settings", fog=True)
    ann = web_table.player("Ann", "Pip", "Moss")
    looks = ["/api/view", "/api/recap", "/characters", "/api/preview?creature=Pip", "/api/preview?creature=Rat"]
    before = [ann.get(path).text for path in looks]
    smoke = ['Lurker use "Smoke Bomb" on J4', "Prowler use Caltrops on I3", "area K4 10 1d4 hot save leg dt 9"]
    script = ["Lurker mount Prowler", "Prowler move I2", "Lurker craft Key", *smoke * (game == "animalia")]
    for step in range(STEPS):
        if step < len(script):
            command = script[step]
        else:
            command = any_command(designer.read("/api/preview", creature=chance.choice(["Lurker", "Skulker"])), chance)
        for text in [command, *["undo", "redo"] * (step % 9 == 0)] if command else []:
            designer.do(text)
            assert [ann.get(path).text for path in looks] == before, text
