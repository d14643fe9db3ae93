"""Animalia's `Rules`. Most methods only call the file that holds their topic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core import health
from wildtable.core.actions import Action, Deed
from wildtable.core.checks import Check
from wildtable.core.creature import DYING, HELPLESS, LYING, Attack, Creature, Sheet
from wildtable.core.effects import Condition, Effect, afflict
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.modifiers import HIT
from wildtable.core.plain_data import Fields
from wildtable.core.rules import Rules
from wildtable.core.schema import typed
from wildtable.core.state import AmendableCommand, Offer
from wildtable.dice import Expression
from wildtable.games.animalia import (
    action_points,
    attacks,
    bleeding,
    dropped_things,
    hunger,
    initiative,
    inventory,
    lasting_areas,
    panel,
    reactions,
    reroll,
    resting,
    schema,
    speeds,
    terrain,
    validation,
    wide_margins,
)
from wildtable.games.animalia.conditions import MAY_REROLL, SLOWED
from wildtable.games.animalia.content_conditions import ContentCondition
from wildtable.games.animalia.dropped_things import DROPPED_THINGS
from wildtable.games.animalia.rounding import int_if_whole
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, AnimaliaSheet, sheet_of
from wildtable.games.animalia.usables import usables_of
from wildtable.grid.pathfinding import Route
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup


class Animalia(Rules):
    by_sides = True
    best_flat_only = True
    skills: tuple[str, ...] = SKILLS
    lying = "fallen"
    unconscious = "passed_out"
    budget_name = "AP"
    attack_clauses = attacks.CLAUSES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.ready_at_start = setup.house_rules(schema.HouseRules).ready_at_start

    # Creatures and content

    def sheet(self, fields: Fields) -> Sheet:
        return AnimaliaSheet(self.setup, fields)

    def verify(self, kind: str, entry: Fields) -> None:
        if kind in schema.SHAPES:
            validation.verify(self.setup, typed(entry, schema.SHAPES[kind]))
        elif kind == "dangerous":
            validation.verify(self.setup, typed(entry, schema.Dangerous))

    def conditions(self) -> list[Condition]:
        taken = [health.DEATH.name] + [kind.name for book in self.setup.books for kind in book.conditions]
        defined = [ContentCondition(each) for each in self.setup.definitions(schema.Condition)]
        return [kind for kind in defined if kind.name not in taken]

    def arrive(self, game: Game, creature: Creature) -> None:
        creature.gain(Effect(hunger.FED, game.clock))

    def speed(self, game: Game, creature: Creature) -> int:
        """Apply bonuses and Unrested, then the halvings, and round down to a multiple of 5 (A38)."""
        hindered = creature.is_(HELPLESS | LYING | DYING | SLOWED)
        if hindered and creature.is_(HELPLESS | LYING):
            return super().speed(game, creature)
        feet = self.pace(game, creature).sum
        if hindered and creature.is_(DYING):
            feet //= 2
        if hindered and creature.is_(SLOWED):
            feet //= 2
        return max(FEET, feet // FEET * FEET)

    def swim_speed(self, game: Game, creature: Creature) -> int:
        return speeds.swim_speed(creature)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        sheet = sheet_of(creature)
        return {
            "arm": sheet.arm,
            "leg": sheet.leg,
            "head": sheet.head,
            "ap": creature.ap if game.fighting else self.allowance(game, creature),
            "defense": self.defense(game, creature).sum,
            "swim_speed": speeds.swim_speed(creature),
            "climb_speed": speeds.climb_speed(creature),
            "jump_height": int_if_whole(speeds.jump_height(game, creature)),
            "jump_distance": int_if_whole(speeds.jump_distance(game, creature)),
            "dig_rate": speeds.dig_rate(creature),
            "dig_rate_hard": int_if_whole(speeds.dig_rate(creature) / 2),
            "points": int_if_whole(sheet.points),
            "talents": sheet.talents,
            "weapons": sheet.weapons,
            "wielding": sheet.wielding,
            "armor": sheet.worn.get("armor"),
            "shield": sheet.worn.get("shield"),
            "items": sheet.carried["item"],
            "spare_armor": sheet.carried["armor"],
            "spare_shields": sheet.carried["shield"],
        }

    def describe_scene(self, game: Game) -> dict[str, object]:
        return {
            "terrain": "extreme" if terrain.is_extreme(game) else "normal",
            "ground": dropped_things.report(game),
            "areas": lasting_areas.report(game),
        }

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        if name == "weapons":  # new weapons start over, with the first in hand
            game.rewrite(creature, {"weapons": None, "wielding": None})
        return False

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "COMMAND":
            return [verb for verb in wide_margins.FOLLOW_UP_VERBS if verb in self.setup.designer_verbs]
        if slot == "NEW":
            return [talent.name for talent in self.setup.definitions(schema.Talent)]
        if actor is None:
            return []
        sheet, usables = sheet_of(actor), usables_of(game, actor)
        names = {
            "WEAPON": sheet.weapons,
            "OLD": sheet.talents,
            "THING": [thing.name for thing in inventory.owned_things(game, actor)],
            "SPARE": sheet.carried["shield"] + sheet.carried["armor"],
            "DROPPED": [dropped.name for dropped in DROPPED_THINGS.get(game)],
            "USABLE": [usable.name for usable in usables if not usable.down_time],
            "PASTIME": [usable.name for usable in usables if usable.down_time],
        }
        return list(dict.fromkeys(names.get(slot, [])))

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        return panel.facts(game, creature)

    # Attacks that modules give

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        return attacks.body_attack(part, leg, dice, type)

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        return attacks.read_attack(args, choices)

    # Checks

    def add_skills(self, game: Game, check: Check) -> None:
        """Add the skill, or the average of several (A2), with any Help and the penalty for extreme terrain."""
        creature, skills = check.creature, check.skills
        sheet, total = sheet_of(creature), 0
        for skill in skills:
            total += sheet.skill(skill)
        source = "/".join([SKILL_TITLES[skill] for skill in skills]) if game.logging else ""
        check.add(total // len(skills), source)
        if creature.has(bleeding.HELPED) and not creature.has(bleeding.BLEEDING):
            bleeding.use_help(check)
        if check.stat == HIT and terrain.is_extreme(game):
            check.add(terrain.EXTREME_HIT_PENALTY, "extreme terrain")

    def judge(self, game: Game, check: Check) -> None:
        wide_margins.judge_margin(game, check)

    # Turns and their cost

    def initiative(self, game: Game, starter: str) -> list[str]:
        return initiative.side_order(game, starter)

    def late_initiative(self, game: Game, newcomer: Creature) -> list[int]:
        return initiative.late_roll(game, newcomer.side)

    def allowance(self, game: Game, creature: Creature) -> int:
        return action_points.allowance(game, creature)

    def pips(self, game: Game, creature: Creature) -> list[tuple[str, bool]]:
        left = creature.ap if game.fighting else self.allowance(game, creature)
        return [(self.budget_name, pip < left) for pip in range(max(left, action_points.FULL_AP))]

    def constrain(self, game: Game, creature: Creature) -> None:
        if creature.is_(DYING | HELPLESS):
            creature.ap = min(creature.ap, self.allowance(game, creature))

    def begin_fight(self, game: Game, creature: Creature) -> None:
        terrain.fix_ap_loss(game, creature)
        creature.ap = self.allowance(game, creature) if self.ready_at_start else 0

    def begin_turn(self, game: Game, creature: Creature) -> None:
        super().begin_turn(game, creature)
        terrain.check_ground_underfoot(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        """Keep the AP that are left, since they pay for reactions."""

    def cost(self, game: Game, deed: Deed) -> int:
        return action_points.cost(game, deed)

    def warning(self, game: Game, deed: Deed) -> str:
        return action_points.warning(game, deed)

    # Moving

    def threats(self, game: Game, mover: Creature, feet: int) -> list[Creature]:
        return reactions.threats(game, mover, feet)

    def moved(self, game: Game, mover: Creature, route: Route, provoked: list[Creature]) -> None:
        for foe in provoked:
            game.offer(Offer("opportunity", foe.id, mover.id))
        terrain.check_route(game, mover, route)

    # Health and time

    def damage_dice(self, target: Creature, dice: Expression, type: str) -> Expression:
        return attacks.stepped_dice(target, dice, type)

    def fell(self, game: Game, creature: Creature) -> None:
        if sheet_of(creature).dies_at_zero:
            health.die(game, creature)
        else:
            afflict(game, creature, bleeding.BLEEDING)

    def elapse(self, game: Game, seconds: int) -> None:
        if game.marks:
            terrain.add_exposure(game, seconds)
            if lasting_areas.LASTING_AREAS.is_set(game):
                lasting_areas.expire(game, seconds)
            if resting.DOWN_TIME_OFFERED.is_set(game):
                resting.DOWN_TIME_OFFERED.set(game, False)

    def provide(self, game: Game, creature: Creature, until: int) -> None:
        hunger.feed(game, creature, until)

    def rested(self, game: Game, creature: Creature, seconds: int) -> None:
        resting.finish_rest(game, creature, seconds)

    # Filled's reroll

    def amendable(self, game: Game, action: Action) -> bool:
        return game.anybody_is(MAY_REROLL) and any(reroll.has_reroll(creature) for creature in game.creatures)

    def offer_amends(self, game: Game, recall: AmendableCommand) -> None:
        reroll.offer_rerolls(game, recall)
