"""Every part of every shipped entry makes a difference in seeded random play.

Each is played beside a twin from which only that part has been taken out, with the same commands and the same dice,
until the two games differ. The real game is also saved and loaded along the way.
"""

import copy
import json
from random import Random

import pytest

from wildtable.core import load_state, report
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import quoted
from wildtable.core.play import options, play
from wildtable.core.setup import Setup
from wildtable.games.animalia.usables import EFFECT_KEYS
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

DATA = build_scene({"system": "animalia", "map": ".,~..,.\n~.,..~.\n,..~,..\n.~..,.."}).setup.data
SKILLS = ("arm", "leg", "head")
BOUTS, STEPS = 60, 60
SWITCHES = ("hit", "damage", "damage_bonus", "defense", "speed", "advantage", "any_weapon", "any_armor", "terrain_gear")
NOT_SWITCHES = {("weapon", "damage"), ("subspecies", "speed")}
BLANKS = {"damage": None, "heal": None, "temp": None, "gives": None, "makes": None, "leaves": None, "removes": []}
BLANKS |= {"once": False, "feeds": False, "ruling": ""}


def parts(kind, entry):
    """The path to each thing that the entry is meant to do, with the value that would do nothing."""
    found = [(("bonuses", n), {**bonus, "amount": 0, "advantage": False, "disadvantage": False})
             for n, bonus in enumerate(entry["bonuses"])]  # fmt: skip
    found += [((key,), []) for key in ("resists", "weak_to") if entry.get(key)]
    if kind == "condition":
        return found + [((key,), None) for key in ("damage", "heal") if entry[key]]
    found += [((key,), type(entry[key])()) for key in SWITCHES if entry.get(key) and (kind, key) not in NOT_SWITCHES]
    if kind == "armor":
        found.append((("level",), 0))
    for n, attack in enumerate(entry.get("attacks", [])):
        found += [
            (("attacks", n, key), BLANKS.get(key, 0)) for key in ("level", "gives", "push", "once") if attack[key]
        ]
    if use := entry.get("use"):
        found += [(("use", key), BLANKS.get(key, 0)) for key in (*EFFECT_KEYS, "leaves", "ruling") if use[key]]
        if use["target"] == "leap":
            found.append((("use", "target"), "area"))
    return found


ENTRIES = [(kind, entry) for kind, entries in DATA["content"].items() if kind != "foe" for entry in entries]


def begin(kind, entry):
    content = {**DATA["content"], kind: [*DATA["content"][kind], entry]}
    name = entry["name"]
    hero = {"hp": 60, "arm": 3, "leg": 3, "head": 3, "spare_armor": ["Tortoise Harness"]}
    hero |= {"weapons": ["Cudgel", "Sling", "Rapier"], "wielding": ["Cudgel", "Sling"]}
    hero |= {
        "weapon": {"weapons": [name], "wielding": [name], **dict.fromkeys(SKILLS, 8)},
        "armor": {"armor": name, "leg": 8},
        "shield": {"shield": name, "wielding": []},
        "talent": {"talents": [name]},
        "item": {"items": [name] * 3},
        "subspecies": {"subspecies": name},
        "condition": {},
    }[kind]
    game = Game(Setup({**DATA, "content": content}))
    armed = {"hp": 60, "weapons": ["Cudgel", "Sling"], "wielding": ["Cudgel", "Sling"]}
    for who, side, at, fields in (("Pip", "us", 9, hero), ("Moe", "us", 3, armed), ("Rat", "them", 10, armed),
                                  ("Bat", "them", 16, armed), ("Owl", "them", 27, armed)):  # fmt: skip
        game.add(who, side, at, fields)
    return game


def next_command(game, rng, kind, entry):
    """Mostly what a button would offer, and now and then the Designer's doing."""
    anybody, foe = rng.choice(game.creatures).name, rng.choice(["Rat", "Bat", "Owl"])
    offers = report.offers(game)
    if offers and rng.random() < 0.7:
        return rng.choice(offers)
    if rng.random() < 0.3:
        ailments = (entry.get("use") or {}).get("removes") or ["fallen", "paralyzed", "starving"]
        ailment = quoted(entry["name"]) if kind == "condition" else f"{rng.choice(ailments)} from {foe}"
        return rng.choice(
            [
                f"give {anybody} {ailment}",
                f"give Pip {ailment}",
                f"damage Pip 2d8 {rng.choice(entry.get('resists', []) + entry.get('weak_to', []) or DAMAGE_TYPES)}",
                f"set {anybody} hp {rng.choice([25, 60])}",
                "finish" if game.fighting else "rest",
                f"Pip check {rng.choice(SKILLS)}",
                f"{foe} check head vs Pip {rng.choice(SKILLS)}",
                rng.choice(["finish", "end", "end"])
                if game.fighting
                else rng.choice(["rest", "rest", "terrain extreme"]),
                "end" if game.fighting else rng.choice(["wait 30 hours", f"start {rng.choice(game.sides())}"]),
            ]
        )
    if not game.fighting and rng.random() < 0.3:
        return f"start {rng.choice(game.sides())}"
    actor = rng.choice([c for c in game.creatures + [game["Pip"]] * 2 if not game.fighting or game.on_turn(c)])
    verb = rng.choice(["attack"] * 4 + ["use"] * 3 + ["move", "move", "escape", "stand", "wield", "wear", "pickup"])
    deeds = options(game, verb, actor.id)
    allowed = next((deed for deed in rng.sample(deeds, len(deeds)) if not deed.refusal(game)), None)
    return allowed.text() if allowed else "end" if not actor.ap else f"{actor.name} spend 0 waits"


def outcome(game, command, seed):
    try:
        result = play(game, read_command(game, command).action, TableDice(Random(seed)))
    except Refusal:
        return None
    rulings = [line.text for line in result.log if "Designer decides" in line.text]
    return report.state(game), result.check and result.check.report(), rulings


def makes_a_difference(kind, entry, twin_entry, bouts=BOUTS):
    for bout in range(bouts):
        rng, game, twin = Random(bout), begin(kind, entry), begin(kind, twin_entry)
        for _ in range(STEPS):
            command, seed = next_command(twin if bout % 2 else game, rng, kind, entry), rng.random()
            if outcome(game, command, seed) != outcome(twin, command, seed):
                loaded = load_state.load(game.setup, json.loads(json.dumps(game.dump())))
                assert report.state(loaded) == report.state(game)
                return True
    return False


def changed(entry, path, value):
    twin = table = copy.deepcopy(entry)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return twin


@pytest.mark.parametrize(("kind", "entry"), ENTRIES, ids=[f"{kind}-{entry['name']}" for kind, entry in ENTRIES])
def test_every_part_of_a_shipped_entry_has_an_effect(kind, entry):
    found = parts(kind, entry)
    assert found or (kind == "subspecies" and entry["weapon"])
    assert [path for path, blank in found if not makes_a_difference(kind, entry, changed(entry, path, blank))] == []


def test_a_bonus_that_never_applies_is_caught():
    entry = next(entry for _, entry in ENTRIES if entry["name"] == "Gang Up")
    idle = changed(entry, ("bonuses", 0, "when"), ["melee", "ranged"])
    [(path, blank)] = parts("talent", idle)
    assert not makes_a_difference("talent", idle, changed(idle, path, blank), bouts=5)
