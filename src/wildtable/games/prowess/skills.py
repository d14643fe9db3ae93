"""Skill checks: an attribute or a resistance's score, a proficiency bonus, and Natural Talent (P3, P4)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.checks import Check
from wildtable.core.errors import listing
from wildtable.core.names import titled
from wildtable.games.prowess.sheet import ATTRIBUTES, RESISTANCES, SKILLS, sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game


def mismatch(skills: tuple[str, ...]) -> str:
    """Return why these can't be checked together, or "" for one alone or a skill with an attribute."""
    attributes = sum(skill in ATTRIBUTES for skill in skills)
    if attributes > 1 or len(skills) - attributes > 1 or (attributes and any(s in RESISTANCES for s in skills)):
        names = listing([titled(skill) for skill in skills])
        return f"{names} can't be checked together. Name one, or a skill with the attribute to use for it."
    return ""


def add_skills(game: Game, check: Check) -> None:
    """Add the check's score, proficiency bonus and Natural Talent.

    An attribute that the check names replaces the skill's own, which for a weapon skill is Brawn.
    """
    sheet, score, skill = sheet_of(check.creature), "", ""
    for name in check.skills:
        if name in sheet.scores and name not in RESISTANCES:
            score = name
        else:
            skill = name
    score = score or (skill if skill in RESISTANCES else SKILLS.get(skill, "brawn"))
    if score == "evasion":  # Evasion is the game's defense, so every modifier of defense applies.
        evasion = game.rules.defense(game, check.creature, check.other)
        check.add(evasion.sum, "Evasion")
    else:
        check.add(sheet.scores[score], titled(score) if game.logging else "")
    if skill:
        check.add(sheet.proficiency_bonuses.get(skill, sheet.untrained_bonus), "proficiency")
        if skill in sheet.talents:
            check.extra, check.extra_source = f"+{sheet.talent_dice}", "Natural Talent"
