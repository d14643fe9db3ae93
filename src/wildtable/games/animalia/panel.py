"""What a creature's panel and printed sheet show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.facts import ABILITIES, ATTACKS, GEAR, MOVEMENT, SCORES, Fact, attack_numbers
from wildtable.core.names import titled
from wildtable.games.animalia import terrain, water, wording
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.rounding import int_if_whole
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, WeaponAttack, as_weapon_attack, sheet_of
from wildtable.games.animalia.usables import usables_of

if TYPE_CHECKING:
    from wildtable.core.game import Game


def facts(game: Game, creature: Creature) -> list[Fact]:
    sheet, defense, speeds = (
        sheet_of(creature),
        game.rules.defense(game, creature),
        terrain.derived_speeds(game, creature),
    )
    found = [Fact(SCORES, SKILL_TITLES[skill], sheet.skill(skill)) for skill in SKILLS]
    found += [
        Fact(SCORES, "Defense", defense.sum, defense.explain()),
        Fact(SCORES, "Speed", game.rules.speed(game, creature), game.rules.pace(game, creature).explain()),
        Fact(MOVEMENT, "Climb", f"{speeds['climb_speed']} ft"),
        Fact(MOVEMENT, "Swim", f"{water.swim_speed(creature)} ft"),
        Fact(MOVEMENT, "Jump", f"{speeds['jump_height']:.3g} ft up, {speeds['jump_distance']} ft across"),
        Fact(MOVEMENT, "Dig", f"{speeds['dig_rate']} cubic ft an hour", "Half that in hard soil."),
    ]
    found += [_attack(game, creature, as_weapon_attack(attack)) for attack in sheet.attacks]
    spent = [(usable.kind, usable.name) for usable in usables_of(game, creature) if usable.spent_mark in creature.marks]
    return found + _gear(game, creature, spent) + _abilities(game, creature, spent)


def _attack(game: Game, creature: Creature, attack: WeaponAttack) -> Fact:
    sheet = sheet_of(creature)
    if not sheet.can_use(attack):
        value = f"needs {SKILL_TITLES[attack.skill]} {attack.level}"
    else:
        value, _ = attack_numbers(game, MakeAttack(creature.copy(), None, (attack,)), attack)
        value += ", spent" * (attack.spent_mark in creature.marks)
    return Fact(
        ATTACKS, f"{attack.weapon}: {titled(attack.name)}", value, wording.attack_details(game.setup, attack.entry)
    )


def _gear(game: Game, creature: Creature, spent: list[tuple[str, str]]) -> list[Fact]:
    sheet = sheet_of(creature)
    found = [
        Fact(GEAR, name, "worn" if kind == "armor" else "in hand", _effects(game, kind, name))
        for kind, name in sheet.worn.items()
    ]
    for kind, names in sheet.carried.items():
        for name in dict.fromkeys(names):
            held, count = kind == "weapon" and name in sheet.wielding, names.count(name)
            state = (
                ("in hand" if held else "carried") + f" ×{count}" * (count > 1) + ", spent" * ((kind, name) in spent)
            )
            # The attacks of a weapon in hand have a heading of their own.
            does = wording.passive_effects(kind, game.setup.entry(kind, name)) if held else [_effects(game, kind, name)]
            found.append(Fact(GEAR, name, state, " ".join(does)))
    return found


def _abilities(game: Game, creature: Creature, spent: list[tuple[str, str]]) -> list[Fact]:
    sheet, found = sheet_of(creature), list[Fact]()
    if name := sheet.fields.get("subspecies"):
        subspecies = game.setup.entry("subspecies", name)
        found.append(Fact(ABILITIES, subspecies["name"], subspecies["species"], _effects(game, "subspecies", name)))
    for name in sheet.talents:
        talent = game.setup.entry("talent", name)
        value = f"{SKILL_TITLES[talent['skill']]} {talent['level']}" + ", spent" * (("talent", name) in spent)
        found.append(Fact(ABILITIES, name, value, _effects(game, "talent", name)))
    if sheet.resists:
        found.append(Fact(ABILITIES, "Resists", listing(sorted(set(sheet.resists))), "Those dice step down."))
    if sheet.weak_to:
        found.append(Fact(ABILITIES, "Weak to", listing(sorted(set(sheet.weak_to))), "Those dice step up."))
    if sheet.points:
        found.append(Fact(ABILITIES, "Skill points", int_if_whole(sheet.points), "A whole point raises one skill."))
    return found


def _effects(game: Game, kind: str, name: str) -> str:
    entry = game.setup.entry(kind, name)
    return " ".join(wording.effects(game.setup, kind, entry)) or str(entry["about"])
