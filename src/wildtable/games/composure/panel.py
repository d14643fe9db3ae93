"""What a creature's panel and printed sheet show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.bonuses import in_words
from wildtable.core.creature import Creature
from wildtable.core.experience import xp
from wildtable.core.facts import (
    ABILITIES,
    GEAR,
    SCORES,
    Fact,
    attack_fact,
    check_bonus,
    check_working,
    plain_check,
    speed_fact,
)
from wildtable.core.modifiers import FAILURE
from wildtable.core.names import titled
from wildtable.games.composure import composure_points
from wildtable.games.composure.dying import FIRST_AID_DC
from wildtable.games.composure.schema import Perk
from wildtable.games.composure.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game


def facts(game: Game, creature: Creature) -> list[Fact]:
    sheet, dodge = sheet_of(creature), game.rules.defense(game, creature)
    found = [
        Fact(SCORES, titled(name), score, _on_its_rolls(game, creature, name)) for name, score in sheet.scores.items()
    ]
    found += [
        Fact(SCORES, "Dodge", dodge.sum, dodge.explain()),
        speed_fact(game, creature),
        Fact(
            SCORES,
            "Composure",
            f"{composure_points.composure(creature)}/{sheet.willpower}",
            "Turns a roll, or buys 2 actions.",
        ),
    ]
    if sheet.focus or composure_points.focus(creature):
        found.append(Fact(SCORES, "Focus", composure_points.focus(creature), "All of it is lost in a breakdown."))
    found += [attack_fact(game, creature, attack) for attack in sheet.attacks]
    found += [
        Fact("Proficiencies", titled(skill), f"{level:+}", _on_its_rolls(game, creature, skill))
        for skill, level in sheet.proficiencies.items()
    ]
    for region, worn in sheet.armor.items():
        found.append(Fact(GEAR, f"{titled(region)} armor", f"threshold {worn.threshold}", f"{worn.dodge:+} Dodge"))
    if sheet.first_aid_kit:
        found.append(Fact(GEAR, "First aid kit", "carried", f"Stabilises at DC {FIRST_AID_DC}."))
    found += [Fact(ABILITIES, name, "", perk_in_words(game.setup.definition(Perk, name))) for name in sheet.perks]
    return [*found, Fact(ABILITIES, "XP to spend", xp(creature))]


def _on_its_rolls(game: Game, creature: Creature, skill: str) -> str:
    check = plain_check(game, creature, skill)
    if check.edges & FAILURE:
        return check_working(check)
    changed = len(check.lines()) > 1
    return f"{check_bonus(check)} on its rolls" + (f": {check_working(check)}" if changed else "")


def perk_in_words(perk: Perk) -> str:
    """Describe a perk: its own text, and then each bonus that it gives."""
    return " ".join([perk.about, *[f"Gives {in_words(bonus)}." for bonus in perk.bonuses]]).strip()
