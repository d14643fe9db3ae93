"""Generated mirror matches: the same creatures on each half of a map that looks the same when turned round."""

from random import Random

from wildtable.core.game import Game
from wildtable.grid.squares import column_name
from wildtable.store.scene import build_scene

GAMES = ("animalia", "composure", "prowess")
SIDES = ("west", "east")


def mirror_match(system: str, seed: int, team: int = 4, size: int = 20, alike: bool = False) -> Game:
    """Return a scene with walls, cover and rough ground. About one creature in three shoots, unless all are `alike`."""
    rng = Random(f"{system} {seed}")
    squares = _ground(rng, size)
    open_ground = [y * size + x for x in range(1, size // 3) for y in range(size // 5, size - size // 5)]
    scene = {"system": system, "creature": [], "weapon": [], "armor": []}
    for number, square in enumerate(rng.sample([square for square in open_ground if squares[square] == "."], team)):
        if not (alike and number):
            fields = _CREATURE_MAKERS[system](rng, scene, f"Weapon {number}", number % 3 == 1)
        # In two games the scene's order breaks ties for the first turn, so the sides take it in turns to lead.
        for side, at in list(zip(SIDES, (square, size * size - 1 - square), strict=True))[:: -1 if number % 2 else 1]:
            place = f"{column_name(at % size)}{at // size + 1}"
            scene["creature"].append({"name": f"{side}{number}", "side": side, "at": place, **fields})
    scene["map"] = "\n".join("".join(squares[row * size : (row + 1) * size]) for row in range(size))
    return build_scene({key: value for key, value in scene.items() if value != []})


def _ground(rng: Random, size: int) -> list[str]:
    squares = ["."] * (size * size)
    for _ in range(size * size // 50):
        symbol, x, y, across = rng.choice("####,,-="), rng.randrange(size), rng.randrange(size), rng.random() < 0.4
        for step in range(rng.randint(2, 4) if symbol in "#," else 1):
            column, row = (x + step, y) if across else (x, y + step)
            square = min(size - 1, row) * size + min(size - 1, column)
            squares[square] = squares[-1 - square] = symbol
    return squares


def _animalia_creature(rng: Random, scene: dict, weapon: str, shoots: bool) -> dict:
    arm, leg = rng.randint(2, 5), rng.randint(2, 5)
    attack = {"name": "shoot" if shoots else "strike", "type": "piercing", "skill": "arm", "level": rng.randint(1, arm)}
    attack["range"] = rng.choice([30, 40, 60]) if shoots else 5
    scene["weapon"].append({"name": weapon, "damage": _damage(rng, shoots), "attacks": [attack]})
    scene["armor"].append({"name": f"Armor for {weapon}", "level": rng.randint(1, leg)})
    fields = {"arm": arm, "leg": leg, "head": rng.randint(1, 4), "hp": rng.randint(16, 28)}
    return fields | {"speed": rng.choice([25, 30, 35]), "weapons": [weapon], "armor": f"Armor for {weapon}"}


def _composure_creature(rng: Random, scene: dict, weapon: str, shoots: bool) -> dict:
    _add_weapon(rng, scene, weapon, shoots, "perception" if shoots else "body")
    scores = {name: rng.randint(4, 7) for name in ("body", "agility", "perception")}
    armor = {"torso": {"threshold": rng.randint(0, 2)}}
    skills = {"arms": rng.randint(1, 4), "medicine": rng.randint(0, 3)}
    return scores | {"willpower": rng.randint(2, 6), "proficiencies": skills, "weapons": [weapon], "armor": armor}


def _prowess_creature(rng: Random, scene: dict, weapon: str, shoots: bool) -> dict:
    _add_weapon(rng, scene, weapon, shoots, "dexterity" if shoots else "brawn", "swords")
    scores = {name: rng.randint(0, 3) for name in ("brawn", "dexterity", "stamina", "awareness")}
    return scores | {"proficiencies": {"swords": rng.randint(0, 2)}, "weapons": [weapon]}


def _add_weapon(rng: Random, scene: dict, weapon: str, shoots: bool, attribute: str, skill: str = "arms") -> None:
    entry = {"name": weapon, "damage": _damage(rng, shoots), "attribute": attribute, "skill": skill}
    scene["weapon"].append(entry | {"range": rng.choice([30, 40, 60]) if shoots else 5})


def _damage(rng: Random, shoots: bool) -> str:
    return rng.choice(["1d6", "1d8"] if shoots else ["1d6", "1d8", "1d10", "2d6"])


_CREATURE_MAKERS = {"animalia": _animalia_creature, "composure": _composure_creature, "prowess": _prowess_creature}
