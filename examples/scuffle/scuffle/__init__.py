"""Scuffle: a whole game in one file.

A creature has Brawn and Wits, and two actions a turn. It hits with d20 + Brawn against a Guard of 10 + Wits.
A taunt that wins a contest of Wits leaves its target rattled. At 0 HP a creature is out cold until it is healed.
"""

from typing import Annotated, Final

from msgspec import Meta, Struct

from wildtable import plugin
from wildtable.plugin import Args, Attack, Check, Creature, Deed, Fact, Game, Modifier, Name, Sheet, means

Score = Annotated[int, Meta(ge=0, le=5)]


class CreatureFields(Struct, kw_only=True):
    """What a scene may say of a creature, besides what it may say in any game."""

    brawn: Annotated[Score, means("Is added to hit.")] = 0
    wits: Annotated[Score, means("Is added to Guard and to taunts.")] = 0
    weapon: Name | None = None


class HouseRules(Struct, kw_only=True):
    base_guard: Annotated[int, Meta(ge=1, le=30), means("Guard before Wits.")] = 10


FISTS: Final = plugin.PlainWeapon(name="Fists", damage="1d4", type="bludgeoning")
OUT_COLD: Final = plugin.Downed(
    "out_cold", "Flat out at 0 HP.", "On being healed.", flags=plugin.DOWN | plugin.HELPLESS, ends=plugin.HEALED
)
RATTLED: Final = plugin.Condition(
    "rattled",
    "Disadvantage on all its rolls.",
    "As its turn ends.",
    modifiers=(Modifier(plugin.ROLLS, 0, "Rattled", plugin.DISADVANTAGE),),
    ends=plugin.TURN_END,
)


def score(creature: Creature, skill: str) -> int:
    return int(creature.sheet.fields.get(skill, 0))


class Swing(plugin.Attacking):
    """The base class has already checked the turn, the cost, reach and sight."""

    def apply(self, game: Game) -> None:
        attack, target = self.attack, self.target
        assert attack is not None and target is not None
        check = self.hit_roll(game, attack, target)
        hit = plugin.roll(game, check, game.rules.defense(game, target, self.actor, attack).sum)
        self.tell(game, attack, target, check, "a hit" if hit else "a miss")
        if hit:
            self.deal(game, attack, target)


class Taunt(Deed):
    verb = "taunt"

    def __init__(self, actor: Creature, target: Creature) -> None:
        super().__init__(actor)
        self.contest = plugin.Contest(actor, ("wits",), target, ("wits",), ())
        self.target = target

    def obstacle(self, game: Game) -> str:
        return self.contest.obstacle(game)

    def apply(self, game: Game) -> None:
        self.contest.apply(game)
        if self.succeeded(game):
            plugin.afflict(game, self.target, RATTLED)

    def aimed_at(self) -> Creature:
        return self.target

    def words(self) -> list[str]:
        return [plugin.quoted(self.target.name)]


class Scuffle(plugin.Rules):
    skills = ("brawn", "wits")
    defense_name = "Guard"

    def sheet(self, fields: plugin.Fields) -> Sheet:
        sheet = Sheet(fields, max_hp=10, speed=25)
        own, base = plugin.typed(fields, CreatureFields), self.setup.house_rules(HouseRules).base_guard
        sheet.modifiers = (Modifier(plugin.DEFENSE, base, "base"), Modifier(plugin.DEFENSE, own.wits, "Wits"))
        weapon = self.setup.definition(plugin.PlainWeapon, own.weapon) if own.weapon else FISTS
        sheet.attacks = (plugin.plain_attack(weapon),)
        return sheet

    def add_skills(self, game: Game, check: Check) -> None:
        for skill in ("brawn",) if check.attack else check.skills:
            check.add(score(check.creature, skill), plugin.titled(skill))

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        swing = Swing(args.actor, args.creature("TARGET"), choices)
        swing.given = plugin.circumstances(args)
        return swing

    def fell(self, game: Game, creature: Creature) -> None:
        plugin.afflict(game, creature, OUT_COLD)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        return {"actions": creature.ap, "guard": self.defense(game, creature).sum}

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        guard = self.defense(game, creature)
        found = [Fact(plugin.SCORES, plugin.titled(skill), score(creature, skill)) for skill in self.skills]
        found.append(Fact(plugin.SCORES, "Guard", guard.sum, guard.explain()))
        return found + [plugin.attack_fact(game, creature, attack) for attack in creature.sheet.attacks]


TAUNT: Final = plugin.Verb(
    "NAME taunt TARGET",
    "Win a contest of Wits to leave the target rattled.",
    lambda args: Taunt(args.actor, args.creature("TARGET")),
    lambda game, actor: [Taunt(actor, foe) for foe in plugin.nearest_foes(game, actor)],
)
BOOK: Final = plugin.Book(
    "scuffle",
    "A tavern brawl of fists and insults.",
    __name__,
    Scuffle,
    verbs=[plugin.attack_verb("Swing at somebody within reach."), TAUNT],
    conditions=[plugin.PRONE, OUT_COLD, RATTLED],
    creature=CreatureFields,
    house_rules=HouseRules,
    content={"weapon": plugin.PlainWeapon},
)
