"""What a creature's panel and printed sheet show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.facts import ABILITIES, ATTACKS, GEAR, MOVEMENT, SCORES, Fact
from wildtable.core.names import titled
from wildtable.games.animalia import terrain, water
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, Animal, Technique, animal, technique

if TYPE_CHECKING:
    from wildtable.core.game import Game


def facts(game: Game, creature: Creature) -> list[Fact]:
    sheet, defense, speeds = animal(creature), game.rules.defense(game, creature), terrain.other_speeds(game, creature)
    found = [Fact(SCORES, SKILL_TITLES[skill], sheet.skill(skill)) for skill in SKILLS]
    found += [
        Fact(SCORES, "Defense", defense.sum, defense.explain()),
        Fact(SCORES, "Speed", game.rules.speed(game, creature), game.rules.pace(game, creature).explain()),
        Fact(MOVEMENT, "Climb", f"{speeds['climb_speed']} ft"),
        Fact(MOVEMENT, "Swim", f"{water.swim_speed(creature)} ft"),
        Fact(MOVEMENT, "Jump", f"{speeds['jump_height']:.3g} ft up, {speeds['jump_distance']} ft across"),
        Fact(MOVEMENT, "Dig", f"{speeds['dig_rate']} cubic ft an hour", "Half that in hard soil."),
    ]
    found += [_attack(sheet, technique(attack)) for attack in sheet.attacks]
    found += [Fact(GEAR, name, "in hand" if name in sheet.wielding else "carried") for name in sheet.weapons]
    found += [Fact(GEAR, sheet.fields[kind], kind) for kind in ("armor", "shield") if kind in sheet.fields]
    found += [Fact(ABILITIES, name, "", game.setup.entry("talent", name)["about"]) for name in sheet.talents]
    return found


def _attack(sheet: Animal, attack: Technique) -> Fact:
    skill = SKILL_TITLES[attack.skill]
    damage = f"{attack.dice.text}+{min(attack.level, sheet.skill(attack.skill))} {attack.type}"
    about = f"{skill} {attack.level}, {attack.cost} AP, {attack.reach} ft" + ", thrown" * attack.thrown
    usable = damage if sheet.can_use(attack) else f"needs {skill} {attack.level}"
    return Fact(ATTACKS, f"{attack.weapon}: {titled(attack.name)}", usable, about)
