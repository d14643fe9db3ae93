"""What a creature's panel and printed sheet show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import DYING, Creature
from wildtable.core.errors import listing
from wildtable.core.facts import (
    ABILITIES,
    ATTACKS,
    GEAR,
    MOVEMENT,
    SCORES,
    Fact,
    attack_numbers,
    check_working,
    plain_check,
    speed_fact,
)
from wildtable.core.names import feet_and_inches, titled
from wildtable.games.animalia import schema, speeds, wording
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.conditions import SLOWED
from wildtable.games.animalia.rounding import int_if_whole
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, WeaponAttack, as_weapon_attack, sheet_of
from wildtable.games.animalia.usables import usables_of

if TYPE_CHECKING:
    from wildtable.core.game import Game


def facts(game: Game, creature: Creature) -> list[Fact]:
    """Return the creature's scores, speeds, attacks, gear and abilities, in the order in which they are shown."""
    sheet, defense = sheet_of(creature), game.rules.defense(game, creature)
    up, across = speeds.jump_height(game, creature), speeds.jump_distance(game, creature)
    halved_for = [title for flag, title in ((DYING, "Bleeding Out"), (SLOWED, "Paralyzed")) if creature.is_(flag)]
    found = [_skill_fact(game, creature, skill) for skill in SKILLS]
    found += [
        Fact(SCORES, "Defense", defense.sum, defense.explain()),
        speed_fact(game, creature, halved_for),
        Fact(MOVEMENT, "Climb", f"{speeds.climb_speed(creature)} ft"),
        Fact(MOVEMENT, "Swim", f"{speeds.swim_speed(creature)} ft"),
        Fact(MOVEMENT, "Jump", f"{feet_and_inches(up)} up, {feet_and_inches(across)} across"),
        Fact(MOVEMENT, "Dig", f"{speeds.dig_rate(creature)} cubic ft an hour", "Half that in hard soil."),
    ]
    found += [_attack_fact(game, creature, as_weapon_attack(attack)) for attack in sheet.attacks]
    spent = [(usable.kind, usable.name) for usable in usables_of(game, creature) if usable.is_spent_by(creature)]
    return found + _gear_facts(game, creature, spent) + _ability_facts(game, creature, spent)


def _skill_fact(game: Game, creature: Creature, skill: str) -> Fact:
    """Return a skill's score, with the working of its checks if anything else bears on them."""
    check = plain_check(game, creature, skill)
    why = f"Its checks: {check_working(check)}" if len(check.lines()) > 1 else ""
    return Fact(SCORES, SKILL_TITLES[skill], sheet_of(creature).skill(skill), why)


def _attack_fact(game: Game, creature: Creature, attack: WeaponAttack) -> Fact:
    if not sheet_of(creature).can_use(attack):
        value = f"needs {SKILL_TITLES[attack.skill]} {attack.level}"
    else:
        value, _ = attack_numbers(game, MakeAttack(creature.copy(), None, (attack,)), attack)
        if attack.is_spent_by(creature):
            value += ", spent"
    details = wording.attack_details(game.setup, attack.definition)
    return Fact(ATTACKS, f"{attack.weapon}: {titled(attack.name)}", value, details)


def _gear_facts(game: Game, creature: Creature, spent: list[tuple[str, str]]) -> list[Fact]:
    sheet, found = sheet_of(creature), list[Fact]()
    for kind, name in sheet.worn.items():
        does = _description(game, game.setup.definition(schema.SHAPES[kind], name))
        found.append(Fact(GEAR, name, "worn" if kind == "armor" else "in hand", does))
    for kind, names in sheet.carried.items():
        for name in dict.fromkeys(names):
            held = kind == "weapon" and name in sheet.wielding
            state = "in hand" if held else "carried"
            if names.count(name) > 1:
                state += f" ×{names.count(name)}"
            if (kind, name) in spent:
                state += ", spent"
            thing = game.setup.definition(schema.SHAPES[kind], name)
            # The attacks of a weapon in hand have a heading of their own.
            does = " ".join(wording.passive_effects(thing)) if held else _description(game, thing)
            found.append(Fact(GEAR, name, state, does))
    return found


def _ability_facts(game: Game, creature: Creature, spent: list[tuple[str, str]]) -> list[Fact]:
    sheet, found = sheet_of(creature), list[Fact]()
    if sheet.subspecies:
        subspecies = game.setup.definition(schema.Subspecies, sheet.subspecies)
        found.append(Fact(ABILITIES, subspecies.name, subspecies.species, _description(game, subspecies)))
    for name in sheet.talents:
        talent = game.setup.definition(schema.Talent, name)
        value = f"{SKILL_TITLES[talent.skill]} {talent.level}"
        if ("talent", name) in spent:
            value += ", spent"
        found.append(Fact(ABILITIES, name, value, _description(game, talent)))
    if sheet.resists:
        found.append(Fact(ABILITIES, "Resists", listing(sorted(set(sheet.resists))), "Those dice step down."))
    if sheet.weak_to:
        found.append(Fact(ABILITIES, "Weak to", listing(sorted(set(sheet.weak_to))), "Those dice step up."))
    if sheet.points:
        found.append(Fact(ABILITIES, "Skill points", int_if_whole(sheet.points), "A whole point raises one skill."))
    return found


def _description(game: Game, entry: schema.Content) -> str:
    """Return what the entry does or, if the rules give it no effect, its `about`."""
    return " ".join(wording.effects(game.setup, entry)) or entry.about
