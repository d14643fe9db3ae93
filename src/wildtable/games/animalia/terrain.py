"""Dangerous ground, extreme terrain, climbing, falling, digging and jumping (A33 to A35, A37)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core import health
from wildtable.core.actions import ANYTIME, Action, Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, DEFAULT_DT, attempt, circumstances, new_check, prepare
from wildtable.core.clock import DAY
from wildtable.core.creature import Creature
from wildtable.core.effects import afflict
from wildtable.core.grammar import Args
from wildtable.core.log import MOVED, NOTE
from wildtable.core.moving import MoveAction
from wildtable.core.rules import JUMP
from wildtable.dice import parse
from wildtable.games.animalia import ground
from wildtable.games.animalia.areas import dodging
from wildtable.games.animalia.sheet import animal
from wildtable.grid.pathfinding import Route

if TYPE_CHECKING:
    from wildtable.core.game import Game

GROUND_DT: Final = 16
EXTREME: Final = "extreme"  # the scene's mark
EXTREME_HIT_PENALTY: Final = -2
EXPOSURE: Final = "exposure"  # a creature's mark: its seconds there without gear
WEARINESS: Final = "weariness"  # and the AP that those cost it when the fight began
LONGEST_FALL: Final = 10_000


def brave_the_ground(game: Game, creature: Creature, square: int) -> None:
    """The Leg check on entering dangerous ground, or on starting a turn in it."""
    danger = ground.danger(game, square)
    gives = danger["gives"] or ""
    if attempt(game, dodging(game, creature, "leg", "check against the ground", gives, None), GROUND_DT):
        return
    dice = parse(danger["damage"] or "0")
    if dice.highest() > 0:
        health.suffer(game, creature, dice, danger["type"])
    if gives:
        afflict(game, creature, game.setup.giveable(gives))


def cross(game: Game, creature: Creature, route: Route) -> None:
    """It has gone that way, and braves the first dangerous square that it entered, if any."""
    if route.dangerous:
        first = route
        while first.before is not None and first.before.dangerous:
            first = first.before
        brave_the_ground(game, creature, first.square)


def extreme(game: Game) -> bool:
    return len(game.marks) > 0 and EXTREME in game.marks


def exposed(game: Game, creature: Creature) -> bool:
    return EXTREME in game.marks and not animal(creature).terrain_gear


def endure(game: Game, seconds: int) -> None:
    for creature in game.creatures:
        if exposed(game, creature):
            creature.mark(EXPOSURE, creature.count(EXPOSURE) + seconds)


def _toll(creature: Creature) -> int:
    """1 AP for every three days, rounded up."""
    return -(-creature.count(EXPOSURE) // (3 * DAY))


def tire(game: Game, creature: Creature) -> None:
    if EXTREME in game.marks:
        creature.mark(WEARINESS, _toll(creature))


def weariness(game: Game, creature: Creature) -> int:
    if not extreme(game):
        return 0
    return creature.count(WEARINESS) if game.fighting else _toll(creature)


class Terrain(Action):
    verb = "terrain"

    def __init__(self, extreme: bool) -> None:
        self.extreme = extreme

    def apply(self, game: Game) -> None:
        if not self.extreme or EXTREME not in game.marks:
            for creature in game.creatures:
                creature.mark(EXPOSURE, 0)
                creature.mark(WEARINESS, 0)
        game.mark(EXTREME, self.extreme)
        game.say(NOTE, "The terrain is {}", "extreme" if self.extreme else "normal")


class Climb(MoveAction):
    """Only the check: the Designer follows a failure with `fall`."""

    verb = "climb"

    def __init__(self, args: Args) -> None:
        super().__init__(args.actor)
        self.dt = args.number("dt", DEFAULT_DT)
        self.given = circumstances(args)

    def apply(self, game: Game) -> None:
        check = new_check(game, self.actor, ("arm", "leg"), "climbing check")
        check.chosen = True
        attempt(game, prepare(game, check, self.given), self.dt)


class Fall(Deed):
    """1d4 for each full 10 ft beyond the first 10."""

    verb = "fall"
    effort = ANYTIME
    passive = True

    def __init__(self, actor: Creature, feet: int) -> None:
        super().__init__(actor)
        self.feet = feet

    def obstacle(self, game: Game) -> str:
        return f"A fall is at most {LONGEST_FALL:,} ft." if self.feet > LONGEST_FALL else ""

    def apply(self, game: Game) -> None:
        game.say(MOVED, "{} falls {} ft", self.actor, self.feet)
        if (dice := (self.feet - 10) // 10) > 0:
            health.suffer(game, self.actor, parse(f"{dice}d4"), "bludgeoning")


def other_speeds(game: Game, creature: Creature) -> dict[str, Any]:
    """It jumps a sixth of its height and half its speed, and climbs at half its base speed, in whole squares."""
    sheet = animal(creature)
    up, across = sheet.height / 6, game.rules.speed(game, creature) / 2
    for module in game.modules:
        up, across = module.adjust(game, JUMP, up), module.adjust(game, JUMP, across)
    return {
        "climb_speed": max(5, sheet.speed // 10 * 5),
        "jump_height": plain(up),
        "jump_distance": plain(across),
        "dig_rate": sheet.arm,
        "dig_rate_hard": plain(sheet.arm / 2),
    }


def plain(number: float) -> object:
    """15.0 as 15."""
    return int(number) if number == int(number) else number


VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME climb [dt N] {CIRCUMSTANCE_CLAUSES}", "Check Arm and Leg to keep your hold. It counts as a move.", Climb
    ),
    Verb(
        "NAME fall FEET",
        "Take the damage of a fall. Free, at any time.",
        lambda args: Fall(args.actor, args.number("FEET", least=0)),
    ),
    Verb(
        "terrain extreme|normal",
        "Extreme terrain takes 2 from hit rolls, and AP and healing from those without gear.",
        lambda args: Terrain(args.word("extreme|normal") == "extreme"),
    ),
]
