"""Composure's `Rules`, through which the core calls the rest of this package."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Final

from wildtable.core.actions import Action, Deed
from wildtable.core.checks import Check, prepare
from wildtable.core.creature import DOWN, HELPLESS, Attack, Creature, Sheet
from wildtable.core.effects import afflict
from wildtable.core.errors import refuse_typo
from wildtable.core.experience import xp
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.names import titled
from wildtable.core.plain_data import Fields
from wildtable.core.rules import Rules
from wildtable.core.set_field import amount
from wildtable.core.state import AmendableCommand
from wildtable.dice import parse
from wildtable.games.composure import attacks, composure_points, dying, panel, temporary_hp
from wildtable.games.composure.schema import HouseRules, Perk, Weapon
from wildtable.games.composure.sheet import ATTRIBUTES, REGIONS, SKILLS, ComposureSheet, sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup

_SKILL_NAME: Final = re.compile(r"[^\W\d]\w{0,59}")


class Composure(Rules):
    defense_name = "Dodge"
    state_names: tuple[str, ...] = ("composure", "focus", "turns_left")
    attack_clauses = attacks.CLAUSES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.actions_per_turn: int = setup.house_rules(HouseRules).actions
        content_skills = {weapon.skill for weapon in setup.definitions(Weapon) if weapon.skill}
        content_skills.update([skill for perk in setup.definitions(Perk) for skill in perk.needs])
        self.skills = ATTRIBUTES + tuple(sorted(content_skills.union(SKILLS).difference(ATTRIBUTES)))

    # Creatures

    def sheet(self, fields: Fields) -> Sheet:
        return ComposureSheet(self.setup, fields)

    def arrive(self, game: Game, creature: Creature) -> None:
        if not composure_points.composure(creature):  # Death ended its breakdown, so begin it again.
            composure_points.set_composure(game, creature, 0)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        sheet = sheet_of(creature)
        return {
            **sheet.scores,
            "actions": creature.ap if game.on_turn(creature) else 0,
            "dodge": self.defense(game, creature).sum,
            "composure": composure_points.composure(creature),
            "focus": composure_points.focus(creature),
            "turns_left": dying.CRITICAL.turns_left(creature),
            "xp": xp(creature),
            "proficiencies": sheet.proficiencies,
            "perks": sheet.perks,
            "weapons": [attack.weapon for attack in sheet.attacks],
        }

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        if name == "composure":
            composure_points.set_composure(game, creature, amount(name, value, sheet_of(creature).willpower))
        elif name == "focus":
            composure_points.set_focus(creature, amount(name, value))
        elif name == "turns_left":
            dying.CRITICAL.set_turns(creature, amount(name, value))
        elif name == "temp_hp":
            most = 0 if creature.dead else temporary_hp.maximum(creature)
            temporary_hp.grant(game, creature, amount(name, value, most), True)
        else:
            if name == "willpower":  # Raising the maximum must not grant points.
                creature.record(composure_points.COMPOSURE, composure_points.composure(creature))
            return False
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "PERK":
            known = sheet_of(actor).perks if actor else []
            return [perk.name for perk in self.setup.definitions(Perk) if perk.name not in known]
        if slot == "SKILL":
            return list(dict.fromkeys([*(sheet_of(actor).roll_bonuses if actor else {}), *self.skills]))
        return list(REGIONS) if slot == "REGION" else []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        return panel.facts(game, creature)

    # Attacks and checks

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        return Attack(part, part, parse(dice), type, ("body", "unarmed"))

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        return attacks.read_attack(args, choices)

    def skill_named(self, creature: Creature, word: str) -> str:
        """Accept any word as a skill, at +0 until it is trained, but refuse a likely typo of one that matters here."""
        roll_bonuses = sheet_of(creature).roll_bonuses
        if word in roll_bonuses or word in self.skills:
            return word
        weapon_skills = [skill for attack in creature.sheet.attacks for skill in attack.skills]
        refuse_typo(word, [*roll_bonuses, *weapon_skills, "medicine", "advantage", "disadvantage"])
        return word if _SKILL_NAME.fullmatch(word) else ""

    def add_skills(self, game: Game, check: Check) -> None:
        roll_bonuses = sheet_of(check.creature).roll_bonuses
        for skill in check.skills:
            check.add(roll_bonuses.get(skill, 0), titled(skill) if game.logging else "")

    def judge(self, game: Game, check: Check) -> None:
        composure_points.judge(game, check)

    # Turns

    def initiative_bonus(self, game: Game, check: Check) -> int:
        check.skills = ("agility",)
        prepare(game, check)
        return sheet_of(check.creature).roll_bonuses["agility"]

    def allowance(self, game: Game, creature: Creature) -> int:
        if creature.is_(HELPLESS):
            return 0
        return dying.ACTIONS_AT_ZERO_HP if creature.is_(DOWN) else self.actions_per_turn

    def constrain(self, game: Game, creature: Creature) -> None:
        """Take actions only from the helpless. The states of 0 HP apply their own limit, and a later surge stands."""
        if creature.is_(HELPLESS):
            creature.ap = 0

    def price(self, game: Game, deed: Deed) -> str:
        if composure_points.costs_a_point(deed):
            return f"1 of {composure_points.composure(deed.actor)} Composure"
        return super().price(game, deed)

    def warning(self, game: Game, deed: Deed) -> str:
        last_point = composure_points.costs_a_point(deed) and composure_points.composure(deed.actor) == 1
        return "That is the last point of Composure, so a breakdown follows." if last_point else ""

    # Health and time

    def fell(self, game: Game, creature: Creature) -> None:
        if not creature.temp_hp:
            afflict(game, creature, dying.CRITICAL)

    def grant_temp(self, game: Game, creature: Creature, amount: int, replace: bool) -> None:
        temporary_hp.grant(game, creature, amount, replace)

    def rested(self, game: Game, creature: Creature, seconds: int) -> None:
        super().rested(game, creature, seconds)
        if not composure_points.composure(creature):
            composure_points.set_composure(game, creature, 1)

    # Spending Composure on a roll

    def amendable(self, game: Game, action: Action) -> bool:
        return composure_points.amendable(action)

    def offer_amends(self, game: Game, recall: AmendableCommand) -> None:
        composure_points.offer_compose(game, recall)
