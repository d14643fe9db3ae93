"""What a creature's panel and printed sheet show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.checks import new_check
from wildtable.core.creature import Creature
from wildtable.core.experience import xp
from wildtable.core.facts import (
    ABILITIES,
    SCORES,
    Fact,
    attack_fact,
    check_bonus,
    check_working,
    plain_check,
    speed_fact,
)
from wildtable.core.names import titled
from wildtable.games.prowess.prowess_dice import unspent
from wildtable.games.prowess.sheet import ATTRIBUTES, RESISTANCES, sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game


def facts(game: Game, creature: Creature) -> list[Fact]:
    sheet = sheet_of(creature)
    recovery = f"A spent die returns on {sheet.recovery} or more."
    if sheet.prowess_bonus:
        recovery += f" Each turn it also regains {sheet.prowess_bonus} without a roll."
    initiative = new_check(game, creature, (), "")
    game.rules.initiative_bonus(game, initiative)
    modified = f" Now: {check_working(initiative)}" if len(initiative.lines()) > 1 else ""
    found = [
        Fact(SCORES, "Prowess dice", f"{unspent(creature)}/{sheet.prowess}", recovery),
        Fact(
            SCORES,
            "Initiative",
            check_bonus(initiative),
            "Half of Dexterity and Awareness." + modified,
        ),
        speed_fact(game, creature),
    ]
    found += [_check_fact(game, creature, SCORES, name) for name in RESISTANCES]
    found += [Fact("Attributes", titled(name), f"{sheet.scores[name]:+}") for name in ATTRIBUTES]
    found += [attack_fact(game, creature, attack) for attack in sheet.attacks]
    trained = dict.fromkeys([*sheet.proficiencies, *sheet.talents])
    found += [_check_fact(game, creature, "Skills", skill) for skill in trained if skill not in RESISTANCES]
    return [*found, Fact(ABILITIES, "Level", sheet.level, f"{xp(creature)} XP")]


def _check_fact(game: Game, creature: Creature, group: str, skill: str) -> Fact:
    check = plain_check(game, creature, skill)
    return Fact(group, titled(skill), check_bonus(check), check_working(check))
