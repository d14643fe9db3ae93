"""A scene for any game with both modules, and a random choice among a preview's commands."""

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


def any_command(preview, chance):
    verbs = {"move": [each["command"] for each in preview["reach"].values()]}
    for button in preview["buttons"]:
        for each in [button, *button["aims"]]:
            if each["command"] and not each["reason"]:
                verbs.setdefault(button["verb"], []).append(each["command"])
    likely = [verb for verb in verbs if verbs[verb] for _ in range(4 if verb in ("attack", "use") else 1)]
    return chance.choice(verbs[chance.choice(likely)]) if likely else None
