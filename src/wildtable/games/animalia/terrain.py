"""Dangerous ground, extreme terrain, climbing and falling (A33 to A35)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, Action, Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, DEFAULT_DT, attempt, circumstances, new_check, prepare
from wildtable.core.clock import DAY
from wildtable.core.creature import Creature
from wildtable.core.damage import deal_damage
from wildtable.core.effects import afflict
from wildtable.core.grammar import Args
from wildtable.core.log import MOVED, NOTE
from wildtable.core.marks import SceneMark, all_of_it
from wildtable.core.moving import MoveAction
from wildtable.core.placement import ground_under, square_of
from wildtable.dice import parse
from wildtable.games.animalia import lasting_areas, schema
from wildtable.games.animalia.areas import saving_check
from wildtable.games.animalia.rounding import divide_rounding_up
from wildtable.games.animalia.sheet import sheet_of
from wildtable.grid.ground import DANGEROUS
from wildtable.grid.pathfinding import Route

if TYPE_CHECKING:
    from wildtable.core.game import Game

DANGEROUS_GROUND_DT: Final = 16
EXTREME: Final = SceneMark("extreme", bool, False, players_see=all_of_it)
EXTREME_HIT_PENALTY: Final = -2
EXPOSURE: Final = "exposure"  # a creature mark: the seconds that it has spent in extreme terrain without gear
AP_LOSS: Final = "weariness"  # a creature mark: the AP that its exposure cost it when the fight began
LONGEST_FALL: Final = 10_000


def check_dangerous_ground(game: Game, creature: Creature, square: int) -> None:
    """Make the Leg check for entering a dangerous square or starting a turn on it, and apply a failure."""
    danger = lasting_areas.hazard_at(game, square) or game.setup.table(schema.Dangerous)
    gives = danger.gives or ""
    if attempt(game, saving_check(game, creature, "leg", "check against the ground", gives, None), DANGEROUS_GROUND_DT):
        return
    dice = parse(danger.damage or "0")
    if dice.highest() > 0:
        deal_damage(game, creature, dice, danger.type)
    if gives:
        afflict(game, creature, game.setup.giveable(gives))


def check_ground_underfoot(game: Game, creature: Creature) -> None:
    """Make that check if the creature is alive and stands on dangerous ground."""
    if ground_under(game, creature) == DANGEROUS and not creature.dead:
        check_dangerous_ground(game, creature, square_of(creature))


def check_route(game: Game, creature: Creature, route: Route) -> None:
    """Make the check for the first dangerous square that the creature entered on the route, if any."""
    if route.dangerous:
        check_dangerous_ground(game, creature, route.first_dangerous_square())


def is_extreme(game: Game) -> bool:
    return len(game.marks) > 0 and EXTREME.key in game.marks


def is_exposed(game: Game, creature: Creature) -> bool:
    """Return whether the creature is in extreme terrain without gear for it."""
    return is_extreme(game) and not sheet_of(creature).terrain_gear


def add_exposure(game: Game, seconds: int) -> None:
    """Add the seconds to each exposed creature's time in extreme terrain."""
    if not is_extreme(game):
        return
    for creature in game.creatures:
        if is_exposed(game, creature):
            creature.mark(EXPOSURE, creature.count(EXPOSURE) + seconds)


def _ap_lost_to_exposure(creature: Creature) -> int:
    """Return 1 for every three days of exposure, rounded up."""
    return divide_rounding_up(creature.count(EXPOSURE), 3 * DAY)


def fix_ap_loss(game: Game, creature: Creature) -> None:
    """As a fight begins, record the AP that exposure costs the creature, so that it can't change in mid-fight."""
    if is_extreme(game):
        creature.mark(AP_LOSS, _ap_lost_to_exposure(creature))


def ap_loss(game: Game, creature: Creature) -> int:
    """Return the AP that each of the creature's turns loses, while the terrain is extreme."""
    return creature.count(AP_LOSS) if game.fighting else _ap_lost_to_exposure(creature)


class SetTerrain(Action):
    """The Designer's `terrain` command. Exposure starts again from 0 unless extreme terrain just goes on."""

    verb = "terrain"

    def __init__(self, extreme: bool) -> None:
        self.extreme = extreme

    def apply(self, game: Game) -> None:
        if not self.extreme or not is_extreme(game):
            for creature in game.creatures:
                creature.mark(EXPOSURE, 0)
                creature.mark(AP_LOSS, 0)
        EXTREME.set(game, self.extreme)
        game.say(NOTE, "The terrain is {}", "extreme" if self.extreme else "normal")


class Climb(MoveAction):
    """Make the climbing check. Nothing else happens: after a failure, the Designer gives the `fall` command."""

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
    """Take 1d4 bludgeoning damage for each full 10 ft beyond the first 10."""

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
            deal_damage(game, self.actor, parse(f"{dice}d4"), "bludgeoning")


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
        lambda args: SetTerrain(args.word("extreme|normal") == "extreme"),
        labels={"extreme|normal": "Terrain"},
    ),
]
