"""Two tables play the same game, each with its own secrets, made up at random. Players get the same bytes."""

import random
import re

import pytest
from random_buttons import GAMES, any_command, two_rooms
from rooms import Group, as_json

from wildtable.multiplayer.secrecy.log_history import page_before
from wildtable.multiplayer.views.log_items import log_items
from wildtable.multiplayer.views.recap import recap
from wildtable.refusal import Refusal

STEPS = 20
SEEN = ["Pip", "Moss", "Rat"]
SLIPS = ["undo", "end", "Pip lie", "Rat lie", 'Pip attack "Rat 3"', "Pip attack Wolf"]


class SteadyDice(random.Random):
    """Every die falls equally high, so the rolls of hidden foes shift nobody else's."""

    def __init__(self, height):
        super().__init__()
        self.height = height

    def random(self):
        return self.height


def open_scene(game):
    """Return the part that both tables share. Pip wields a weapon that is called just Wolf."""
    scene = two_rooms(game)
    pip, moss, rat = scene["creature"][:3]
    weapon = {"name": "Wolf", "damage": "1d4"} | {
        "animalia": {"hit": 1, "attacks": [{"name": "bite", "type": "piercing", "skill": "arm", "level": 1}]},
        "composure": {"attribute": "body", "skill": "melee"},
        "prowess": {"skill": "swords"},
    }[game]
    scene["weapon"] = [*scene.get("weapon", []), weapon, weapon | {"name": "Wolf Fang"}]
    scene["creature"] = [
        pip | {"weapons": ["Wolf"], "hp": 200},
        moss | {"weapons": ["Wolf Fang"], "hp": 200},
        rat | {"hp": 200},
    ]
    return scene | {"map": "\n".join(["......#......."] * 6)}


def overlapping_names(scene, chance):
    """Return names that are, contain or are part of words that the players will read."""
    words = set(re.findall(r"[A-Z][a-z]+", str(scene["creature"])))
    words |= {"Leg", "Arm", "Body", "Brawn", "Help", "Round", "Designer", "Fallen", "Prone"}
    names = ["Wolf", *chance.sample(["Wolf Fang", "Fang", "Pi", "Pip 2", "Mossy", "Rat King", "Ra"], 4)]
    return list(dict.fromkeys(names + chance.sample(sorted(words - {"Wolf", *SEEN}), 4)))


class SecretTable:
    """A table with hidden foes whose turns come just after Pip's, and just before and after the Rat's."""

    def __init__(self, folder, game, seed):
        folder.mkdir()
        scene, chance = open_scene(game), random.Random(seed)
        names, squares = overlapping_names(scene, chance), [f"{x}{y}" for x in "HI" for y in range(1, 7)]
        pip, moss, rat = scene["creature"]

        def hidden(like, least):
            side = chance.choice([rat["side"], "shadows"])
            secret = {"player": False, "hidden": True, "side": side}
            return [
                like | secret | {"name": names.pop(0), "at": squares.pop()} for _ in range(chance.randint(least, 2))
            ]

        after_pip, by_the_rat = [pip, *hidden(pip, 1)], [*hidden(rat, 0), rat, *hidden(rat, 0)]
        self.group = Group(folder).begin(scene | {"creature": [*after_pip, moss, *by_the_rat]})
        self.designer, self.ann = self.group.designer, self.group.player("Ann", "Pip", "Moss")
        self.height = 0.5
        self.group.table.dice = lambda: SteadyDice(self.height)
        self.designer.do(f"add Rat {chance.randint(2, 5)} at M3 hidden")
        newcomer = chance.choice(self.game.creatures[len(after_pip) + len(by_the_rat) + 2 :]).name
        self.designer.do(f'place "{newcomer}" E4')
        self.group.room.set_secrets(newcomer, hidden=False)
        for person in (self.designer, self.ann):
            person.set_preferences(always_pass=True)
        faces = [20] * len(after_pip) + [11] + [1] * len(self.game.creatures)
        if self.game.rules.by_sides:
            by_side = {pip["side"]: 20, rat["side"]: 10, "shadows": chance.choice([5, 15])}
            faces = [by_side[side] for side in self.game.sides()]
        self.designer.do(f"start rolls {' '.join(map(str, faces))}")

    @property
    def game(self):
        return self.group.table.game

    @property
    def in_a_hidden_turn(self):
        return all(each.sheet.hidden for each in self.game.in_turn(self.game.turn))

    def answer(self, person, text):
        try:
            return person.submit(text)
        except Refusal as refusal:
            return str(refusal)

    def received(self):
        campaign, ann = self.group.table.campaign, self.ann
        older = log_items(page_before(campaign, 999, designer=False), designer=False)
        looks = [ann.view_text(), as_json(older), as_json(recap(campaign)), ann.preview("Rat")]
        if ann.view()["scene"]["designer_acting"]:
            looks += [ann.preview("Pip"), *[self.answer(ann, text) for text in SLIPS]]
        return looks

    def end_the_turn(self):
        """End it and any hidden turns that follow, and return each different thing that the players were sent."""
        sent = [self.received()]
        while True:
            self.designer.do("end")
            if (now := self.received()) != sent[-1]:
                sent.append(now)
            if not self.in_a_hidden_turn:
                return sent
            self.designer.do(f'"{self.game.in_turn(self.game.turn)[0].name}" check {self.game.rules.skills[0]}')
            assert self.received() == sent[-1]


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 1)))
def test_generated_secrets_change_no_byte(tmp_path, request, game, seed):
    chance = random.Random(seed)
    one, two = tables = [SecretTable(tmp_path / name, game, f"{seed}{name}") for name in "ab"]
    for table in tables:
        request.addfinalizer(table.group.close)
    assert one.designer.view()["creatures"] != two.designer.view()["creatures"]
    assert one.received() == two.received()
    assert [each["name"] for each in one.ann.view()["creatures"]] == [*SEEN, "Rat 2"]
    for table in tables:
        table.ann.do("Pip attack Rat")
    assert ("1 Wolf" if game == "animalia" else "(Wolf") in one.ann.log()
    for _ in range(STEPS):
        one.height = two.height = chance.uniform(0.3, 0.9)
        actor = chance.choice([each for each in one.game.in_turn(one.game.turn) if not each.sheet.hidden]).name
        role = "ann" if actor in ("Pip", "Moss") else "designer"
        preview = one.designer.preview(actor)
        # These can change a foe's looks until its next turn, and the players do see when that comes.
        preview["buttons"] = [
            button for button in preview["buttons"] if button["verb"] not in ("use", "defend", "guard")
        ]
        command = chance.random() < 0.6 and any_command(preview, chance)
        if command:
            first, second = (table.answer(getattr(table, role), command) for table in tables)
            assert role == "designer" or first == second, command
            assert one.received() == two.received(), command
        else:
            assert one.end_the_turn() == two.end_the_turn()
    assert one.game.round > 1
