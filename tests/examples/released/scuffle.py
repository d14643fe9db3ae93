"""Scuffle: a whole game in one file.

A creature has Brawn and Wits, and two actions a turn. It hits with d20 + Brawn against a Guard of 10 + Wits.
A taunt that wins a contest of Wits leaves its target rattled. At 0 HP a creature is out cold until it is healed.
"""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from wildtable.core.actions import Deed, Verb
from wildtable.core.attacks import Attacking, attack_verb, nearest_foes, plain_attack
from wildtable.core.catalog import Book
from wildtable.core.checks import Check, Contest, circumstances, roll
from wildtable.core.conditions import PRONE
from wildtable.core.creature import DOWN, HELPLESS, Attack, Creature, Sheet
from wildtable.core.effects import HEALED, TURN_END, Condition, afflict
from wildtable.core.facts import SCORES, Fact, attack_fact
from wildtable.core.game import Game
from wildtable.core.grammar import Args
from wildtable.core.health import Downed
from wildtable.core.modifiers import DEFENSE, DISADVANTAGE, ROLLS, Modifier
from wildtable.core.names import quoted, titled
from wildtable.core.rules import Rules
from wildtable.core.schema import Name, means
from wildtable.core.shapes import PlainWeapon

Score = Annotated[int, Meta(ge=0, le=5)]


class Fields(Struct, kw_only=True):
    """What a scene may say of a creature, besides what it may say in any game."""

    brawn: Annotated[Score, means("Is added to hit.")] = 0
    wits: Annotated[Score, means("Is added to Guard and to taunts.")] = 0
    weapon: Name | None = None


class HouseRules(Struct, kw_only=True):
    base_guard: Annotated[int, Meta(ge=1, le=30), means("Guard before Wits.")] = 10


FISTS: Final = {"name": "Fists", "damage": "1d4", "type": "bludgeoning", "range": 5}
OUT_COLD: Final = Downed("out_cold", "Flat out at 0 HP.", "On being healed.", flags=DOWN | HELPLESS, ends=HEALED)
RATTLED: Final = Condition(
    "rattled",
    "Disadvantage on all its rolls.",
    "As its turn ends.",
    modifiers=(Modifier(ROLLS, 0, "Rattled", DISADVANTAGE),),
    ends=TURN_END,
)


def score(creature: Creature, skill: str) -> int:
    return int(creature.sheet.fields.get(skill, 0))


class Swing(Attacking):
    """The base class has seen to turn, cost, reach and sight."""

    def apply(self, game: Game) -> None:
        attack, target = self.attack, self.target
        assert attack is not None and target is not None
        check = self.hit_roll(game, attack, target)
        hit = roll(game, check, game.rules.defense(game, target, self.actor, attack).sum)
        self.tell(game, attack, target, check, "a hit" if hit else "a miss")
        if hit:
            self.deal(game, attack, target)


class Taunt(Deed):
    verb = "taunt"

    def __init__(self, actor: Creature, target: Creature) -> None:
        super().__init__(actor)
        self.contest = Contest(actor, ("wits",), target, ("wits",), ())
        self.target = target

    def obstacle(self, game: Game) -> str:
        return self.contest.obstacle(game)

    def apply(self, game: Game) -> None:
        self.contest.apply(game)
        if self.succeeded(game):
            afflict(game, self.target, RATTLED)

    def aim(self) -> int:
        return self.target.at

    def words(self) -> list[str]:
        return [quoted(self.target.name)]


class Scuffle(Rules):
    skills = ("brawn", "wits")
    defense_name = "Guard"

    def sheet(self, fields: dict[str, Any]) -> Sheet:
        sheet = Sheet(fields, max_hp=10, speed=25)
        base, wits = self.setup.house["base_guard"], fields.get("wits", 0)
        sheet.modifiers = (Modifier(DEFENSE, base, "base"), Modifier(DEFENSE, wits, "Wits"))
        sheet.attacks = (plain_attack(self.setup.entry("weapon", fields["weapon"]) if "weapon" in fields else FISTS),)
        return sheet

    def add_skills(self, game: Game, check: Check) -> None:
        for skill in ("brawn",) if check.attack else check.skills:
            check.add(score(check.creature, skill), titled(skill))

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        swing = Swing(args.actor, args.creature("TARGET"), choices)
        swing.given = circumstances(args)
        return swing

    def fell(self, game: Game, creature: Creature) -> None:
        afflict(game, creature, OUT_COLD)

    def describe(self, game: Game, creature: Creature) -> dict[str, Any]:
        return {"actions": creature.ap, "guard": self.defense(game, creature).sum}

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        guard = self.defense(game, creature)
        found = [Fact(SCORES, titled(skill), score(creature, skill)) for skill in self.skills]
        found.append(Fact(SCORES, "Guard", guard.sum, guard.explain()))
        return found + [attack_fact(game, creature, attack) for attack in creature.sheet.attacks]


TAUNT: Final = Verb(
    "NAME taunt TARGET",
    "Win a contest of Wits to leave the target rattled.",
    lambda args: Taunt(args.actor, args.creature("TARGET")),
    lambda game, actor: [Taunt(actor, foe) for foe in nearest_foes(game, actor)],
)
BOOK: Final = Book(
    "scuffle",
    "A tavern brawl of fists and insults.",
    __name__,
    Scuffle,
    verbs=[attack_verb("Swing at somebody within reach."), TAUNT],
    conditions=[PRONE, OUT_COLD, RATTLED],
    creature=Fields,
    house_rules=HouseRules,
    content={"weapon": PlainWeapon},
)
