"""Prowess's `Rules`, through which the core calls the rest of this package."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.actions import Action, Deed
from wildtable.core.checks import Check
from wildtable.core.circumstances import gather
from wildtable.core.clock import MINUTE
from wildtable.core.creature import DOWN, HELPLESS, Attack, Creature, Sheet
from wildtable.core.effects import afflict
from wildtable.core.experience import xp
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.plain_data import Fields
from wildtable.core.rules import Rules
from wildtable.core.set_field import amount
from wildtable.core.state import AmendableCommand
from wildtable.dice import parse
from wildtable.games.prowess import attacks, panel, prowess_dice, turns
from wildtable.games.prowess.dying import DYING
from wildtable.games.prowess.schema import Weapon
from wildtable.games.prowess.sheet import ATTRIBUTES, RESISTANCES, SKILLS, ProwessSheet, sheet_of
from wildtable.games.prowess.skills import add_skills, mismatch

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup


class Prowess(Rules):
    defense_name = "Evasion"
    state_names: tuple[str, ...] = ("prowess_dice", "turns_left")
    attack_clauses = attacks.CLAUSES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        weapon_skills = sorted({weapon.skill for weapon in setup.definitions(Weapon) if weapon.skill})
        self.skills = tuple(dict.fromkeys([*ATTRIBUTES, *RESISTANCES, *SKILLS, *weapon_skills, "unarmed"]))

    # Creatures

    def sheet(self, fields: Fields) -> Sheet:
        return ProwessSheet(self.setup, fields)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        sheet = sheet_of(creature)
        return {
            **sheet.scores,
            "evasion": self.defense(game, creature).sum,
            "initiative": sheet.initiative,
            "prowess": sheet.prowess,
            "prowess_dice": prowess_dice.unspent(creature),
            "actions": creature.ap,
            "turns_left": DYING.turns_left(creature),
            "level": sheet.level,
            "xp": xp(creature),
            "proficiencies": sheet.proficiencies,
            "weapons": [attack.weapon for attack in sheet.attacks],
        }

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        if name == "prowess_dice":
            prowess_dice.set_unspent(creature, amount(name, value, sheet_of(creature).prowess))
        elif name == "turns_left":
            DYING.set_turns(creature, amount(name, value))
        elif name == "actions" and game.fighting:
            turns.set_actions(creature, amount(name, value, turns.ACTIONS_PER_TURN))
        else:
            return False
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "SKILL":
            return list(dict.fromkeys([*self.skills, *(sheet_of(actor).proficiencies if actor else {})]))
        return list(RESISTANCES) if slot == "RESISTANCE" else []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        return panel.facts(game, creature)

    # Attacks and checks

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        return Attack(part, part, parse(dice), type, ("brawn", "unarmed"))

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        return attacks.read_attack(args, choices)

    def skill_named(self, creature: Creature, word: str) -> str:
        sheet = sheet_of(creature)
        return word if word in self.skills or word in sheet.proficiencies or word in sheet.talents else ""

    def mismatch(self, skills: tuple[str, ...]) -> str:
        return mismatch(skills)

    def add_skills(self, game: Game, check: Check) -> None:
        add_skills(game, check)

    # Turns

    def initiative_bonus(self, game: Game, check: Check) -> int:
        initiative = sheet_of(check.creature).initiative
        check.add(initiative, "Initiative")
        gather(game, check)
        return initiative

    def allowance(self, game: Game, creature: Creature) -> int:
        return 0 if creature.is_(HELPLESS) else turns.ACTIONS_PER_TURN

    def pips(self, game: Game, creature: Creature) -> list[tuple[str, bool]]:
        return [("move", turns.has_move(creature)), ("attack", turns.has_attack(creature))]

    def begin_turn(self, game: Game, creature: Creature) -> None:
        super().begin_turn(game, creature)
        if not creature.is_(DOWN):
            prowess_dice.recover(game, creature)

    def finish_fight(self, game: Game, creature: Creature) -> None:
        prowess_dice.restore_all(creature)

    def price(self, game: Game, deed: Deed) -> str:
        if isinstance(deed, attacks.Parry):
            return f"{deed.dice} of {prowess_dice.in_words(prowess_dice.unspent(deed.actor))}"
        return turns.cost_of(game, deed)

    def unaffordable(self, game: Game, deed: Deed) -> str:
        return turns.unaffordable(game, deed)

    def pay(self, game: Game, deed: Deed) -> None:
        turns.pay(game, deed)

    # Health and time

    def fell(self, game: Game, creature: Creature) -> None:
        afflict(game, creature, DYING)

    def elapse(self, game: Game, seconds: int) -> None:
        """Outside a fight, give back all spent prowess dice when a minute or more passes at once."""
        if not game.fighting and seconds >= MINUTE:
            for creature in game.creatures:
                prowess_dice.restore_all(creature)

    # Parrying

    def amendable(self, game: Game, action: Action) -> bool:
        return attacks.amendable(action)

    def offer_amends(self, game: Game, recall: AmendableCommand) -> None:
        attacks.offer_parry(game, recall)
