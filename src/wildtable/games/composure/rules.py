"""Composure's answers to the core's questions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Final

from wildtable.core.actions import Action, Deed
from wildtable.core.checks import Check, prepare
from wildtable.core.creature import DOWN, HELPLESS, Attack, Creature, Sheet
from wildtable.core.errors import refuse_typo
from wildtable.core.experience import xp
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.names import titled
from wildtable.core.rules import Rules
from wildtable.core.set_field import amount
from wildtable.core.state import Recall
from wildtable.dice import parse
from wildtable.games.composure import attacks, composure_points, dying, hit_points, panel
from wildtable.games.composure.sheet import ATTRIBUTES, REGIONS, SKILLS, Character, character

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup

_SKILL_NAME: Final = re.compile(r"[^\W\d]\w{0,59}")


class Composure(Rules):
    defense_name = "Dodge"
    attack_clauses = attacks.CLAUSES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.actions: int = setup.house["actions"]
        named = {weapon["skill"] for weapon in setup.entries("weapon") if weapon["skill"]}
        named.update([skill for perk in setup.entries("perk") for skill in perk["needs"]])
        self.skills = ATTRIBUTES + tuple(sorted(named.union(SKILLS).difference(ATTRIBUTES)))

    # Creatures

    def sheet(self, fields: dict[str, Any]) -> Sheet:
        return Character(self.setup, fields)

    def arrive(self, game: Game, creature: Creature) -> None:
        if not composure_points.composure(creature):  # death ended its breakdown
            composure_points.set_composure(game, creature, 0)

    def describe(self, game: Game, creature: Creature) -> dict[str, Any]:
        sheet = character(creature)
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
            composure_points.set_composure(game, creature, amount(name, value, character(creature).willpower))
        elif name == "focus":
            composure_points.set_focus(creature, amount(name, value))
        elif name == "turns_left":
            dying.CRITICAL.set_turns(creature, amount(name, value))
        elif name == "temp_hp":
            most = 0 if creature.dead else hit_points.cap(creature)
            hit_points.grant_temp(game, creature, amount(name, value, most), True)
        else:
            if name == "willpower":  # a new maximum grants no points
                creature.record(composure_points.COMPOSURE, composure_points.composure(creature))
            return False
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "PERK":
            known = character(actor).perks if actor else []
            return [perk["name"] for perk in self.setup.entries("perk") if perk["name"] not in known]
        if slot == "SKILL":
            return list(dict.fromkeys([*(character(actor).worth if actor else {}), *self.skills]))
        return list(REGIONS) if slot == "REGION" else []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        return panel.facts(game, creature)

    # Attacks and checks

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        return Attack(part, part, parse(dice), type, ("body", "unarmed"))

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        return attacks.read_attack(args, choices)

    def skill_named(self, creature: Creature, word: str) -> str:
        """Any word is a skill, at +0 until it is trained, unless it is nearly one that matters to the creature."""
        worth = character(creature).worth
        if word in worth or word in self.skills:
            return word
        armed = [skill for attack in creature.sheet.attacks for skill in attack.skills]
        refuse_typo(word, [*worth, *armed, "medicine", "advantage", "disadvantage"])
        return word if _SKILL_NAME.fullmatch(word) else ""

    def add_skills(self, game: Game, check: Check) -> None:
        worth = character(check.creature).worth
        for skill in check.skills:
            check.add(worth.get(skill, 0), titled(skill) if game.logging else "")

    def judge(self, game: Game, check: Check) -> None:
        composure_points.judge(game, check)

    # Turns

    def initiative_bonus(self, game: Game, check: Check) -> int:
        check.skills = ("agility",)
        prepare(game, check)
        return character(check.creature).worth["agility"]

    def allowance(self, game: Game, creature: Creature) -> int:
        return 0 if creature.is_(HELPLESS) else dying.ACTIONS_AT_ZERO if creature.is_(DOWN) else self.actions

    def constrain(self, game: Game, creature: Creature) -> None:
        """Reaching 0 HP sees to its own limit, and actions bought after that are kept."""
        if creature.is_(HELPLESS):
            creature.ap = 0

    def price(self, game: Game, deed: Deed) -> str:
        if isinstance(deed, (composure_points.Compose, composure_points.Surge)):
            return f"1 of {composure_points.composure(deed.actor)} Composure"
        return super().price(game, deed)

    def warning(self, game: Game, deed: Deed) -> str:
        last = (
            isinstance(deed, (composure_points.Compose, composure_points.Surge))
            and composure_points.composure(deed.actor) == 1
        )
        return "That is the last point of Composure, so a breakdown follows." if last else ""

    # Health and time

    def fell(self, game: Game, creature: Creature) -> None:
        hit_points.fell(game, creature)

    def grant_temp(self, game: Game, creature: Creature, amount: int, replace: bool) -> None:
        hit_points.grant_temp(game, creature, amount, replace)

    def rested(self, game: Game, creature: Creature, seconds: int) -> None:
        super().rested(game, creature, seconds)
        if not composure_points.composure(creature):
            composure_points.set_composure(game, creature, 1)

    # Spending Composure on a roll

    def amendable(self, game: Game, action: Action) -> bool:
        return composure_points.amendable(action)

    def offer_amends(self, game: Game, recall: Recall) -> None:
        composure_points.offer(game, recall)
