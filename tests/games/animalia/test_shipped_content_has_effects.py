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
    """Return the path to each thing that the entry is meant to do, with a value there that would do nothing."""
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


def setup_with(kind, entry):
    """Return a setup in which the entry hides the shipped one of its name."""
    return Setup({**DATA, "content": {**DATA["content"], kind: [*DATA["content"][kind], entry]}})


def begin(setup, kind, entry):
    """Return a game of five creatures, of whom Pip has the entry."""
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
    game = Game(setup)
    armed = {"hp": 60, "weapons": ["Cudgel", "Sling"], "wielding": ["Cudgel", "Sling"]}
    for who, side, at, fields in (("Pip", "us", 9, hero), ("Moe", "us", 3, armed), ("Rat", "them", 10, armed),
                                  ("Bat", "them", 16, armed), ("Owl", "them", 27, armed)):  # fmt: skip
        game.add(who, side, at, fields)
    return game


def try_the_entry(game, rng, entry):
    """Return a command by which Pip uses the entry or attacks, or None if the rules allow none now."""
    verb = "use" if entry.get("use") else "attack"
    return allowed_option(game, rng, verb, game["Pip"])


def allowed_option(game, rng, verb, actor):
    """Return the command of one of the actor's allowed deeds of that verb, or None."""
    deeds = options(game, verb, actor.id)
    return next((deed.text() for deed in rng.sample(deeds, len(deeds)) if not deed.refusal(game)), None)


def next_command(game, rng, kind, entry):
    """Return a random command: mostly one that a button would offer, and now and then the Designer's."""
    anybody, foe = rng.choice(game.creatures).name, rng.choice(["Rat", "Bat", "Owl"])
    offers = report.offers(game)
    if offers and rng.random() < 0.7:
        return rng.choice(offers)
    if rng.random() < 0.3 and (command := try_the_entry(game, rng, entry)):
        return command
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
    return allowed_option(game, rng, verb, actor) or (f"{actor.name} spend 0 waits" if actor.ap else "end")


def outcome(game, command, seed):
    try:
        result = play(game, read_command(game, command).action, TableDice(Random(seed)))
    except Refusal:
        return None
    rulings = [line.text for line in result.log if "Designer decides" in line.text]
    return report.state(game), result.check and result.check.report(), rulings


# The commands that bring about a circumstance which random play is slow to reach.
OPENINGS = {
    "wounded": ["set Pip hp 25"],
    "foe_wounded": ["set Rat hp 25", "Pip attack Rat bonus 20"],
    "foe_lying": ["give Rat fallen", "Pip attack Rat bonus 20"],
    "moved": ["start us", "Pip move B3", "Pip attack Bat bonus 20"],
    "reacting": ["start them", "Rat attack Pip bonus 20", "Pip retaliate bonus 20"],
    "resisting": ["give Pip paralyzed", "Pip escape paralyzed"],
}


def opening(entry):
    """Return the commands that begin every other bout, so that the entry soon has a chance to matter."""
    commands = [f"damage Pip 2d8 {type}" for type in entry.get("resists", []) + entry.get("weak_to", [])]
    for bonus in entry["bonuses"]:
        commands += [command for name in bonus["when"] for command in OPENINGS.get(name, [])]
        commands += [f"Pip check {skill}" for skill in bonus["skills"]]
    if entry.get("any_armor"):
        commands.append('Pip wear "Tortoise Harness"')
    if entry.get("terrain_gear"):
        commands += ["terrain extreme", "wait 1 hours"]
    use, name = entry.get("use"), quoted(entry["name"])
    if use and use["removes"]:
        commands += [f"give {who} {use['removes'][0]} from Rat" for who in ("Pip", "Moe")]
    if use and use["down_time"]:
        commands += ["rest", f"Pip downtime {name}", "rest"]
    elif use and use["removes"]:
        commands += ["start us", f"Pip use {name}", f"Pip use {name} on Moe"]
    elif use and use["ap"]:
        commands.append("start us")
    return commands


def makes_a_difference(kind, entry, twin_entry, bouts=BOUTS):
    """Return whether some command has another outcome in a game with the entry than in one with its twin."""
    setup, twin_setup = setup_with(kind, entry), setup_with(kind, twin_entry)
    for bout in range(bouts):
        rng, game, twin = Random(bout), begin(setup, kind, entry), begin(twin_setup, kind, entry)
        first = [] if bout % 2 else opening(entry)
        for _ in range(STEPS):
            command = first.pop(0) if first else next_command(twin if bout % 2 else game, rng, kind, entry)
            seed = rng.random()
            if outcome(game, command, seed) != outcome(twin, command, seed):
                loaded = load_state.load(game.setup, json.loads(json.dumps(game.dump())))
                assert report.state(loaded) == report.state(game)
                return True
    return False


def changed(entry, path, value):
    """Return a copy of the entry with the value at that path replaced."""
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
