"""The builder's steps for making a character within the starting budget, and for spending XP later (C11)."""

# Not compiled: play never loads it.

from collections.abc import Callable, Iterable

from msgspec import to_builtins
from msgspec.structs import replace

from wildtable.core.building.builder import Builder
from wildtable.core.building.default_builder import default_control
from wildtable.core.building.steps import (
    Blank,
    BudgetPart,
    Choices,
    Control,
    Fields,
    Form,
    Option,
    Step,
    stepper,
    with_key,
)
from wildtable.core.building.typed_text import read_keyword
from wildtable.core.building.wording import weapon_in_words
from wildtable.core.creature import Creature
from wildtable.core.errors import refuse_typo
from wildtable.core.experience import xp
from wildtable.core.names import quoted, titled
from wildtable.core.schema import typed
from wildtable.games.composure import schema
from wildtable.games.composure.advancement import training_cost
from wildtable.games.composure.panel import perk_in_words
from wildtable.games.composure.schema import MAX_PROFICIENCY, Armor, HouseRules, Perk
from wildtable.games.composure.sheet import ATTRIBUTES, AVERAGE_SCORE, REGIONS, sheet_of

# The rulebook lists no armor, so these three are our own.
_STARTING_ARMOR = {
    "Padded": Armor(threshold=1, dodge=0),
    "Mail": Armor(threshold=3, dodge=-1),
    "Plate": Armor(threshold=5, dodge=-2),
}


class ComposureBuilder(Builder):
    fields = (*ATTRIBUTES, "proficiencies", "perks", "xp", "weapons", "armor", "first_aid_kit")

    def steps(self, fields: Fields) -> list[Step]:
        points, experience, weapons = self.purses(fields)
        kit = Option("First aid kit", {"first_aid_kit": not fields["first_aid_kit"]}, fields["first_aid_kit"])
        gear = [
            self.some_of("Weapons", fields, "weapons", "weapon"),
            Choices("Kit", [kit], "Makes stabilising easier."),
        ]
        regions = dict.fromkeys([*REGIONS, *fields["armor"]])
        return [
            Step("Attributes", [self.number(fields, name) for name in ATTRIBUTES], "5 is ordinary.", [points]),
            Step("Proficiencies", self._proficiencies(fields), "Perks come out of the same XP.", [experience]),
            Step("Perks", [self.some_of("Perks", fields, "perks", "perk", _perk_heading)], purses=[experience]),
            Step("Gear", gear, purses=[weapons]),
            Step("Armor", [control for region in regions for control in self._armor(fields, region)]),
        ]

    def summary(self, kind: str, entry: Fields) -> str:
        if kind == "weapon":
            return weapon_in_words(entry)
        perk = typed(entry, Perk)
        needs = [f"{titled(skill)} +{least}" for skill, least in perk.needs.items()]
        price = ", ".join([f"{perk.cost} XP", *needs])
        return f"{price}. {perk_in_words(replace(perk, about=''))}".strip()

    def _skills(self, known: Iterable[str]) -> list[str]:
        """Return the skills to list. Any word may be a skill, so these are `known` and those that the scene uses."""
        return sorted({*self.setup.rules.skills, *known}.difference(ATTRIBUTES))

    def _another_skill(self, known: Iterable[str], changes: Callable[[str], Fields], button: str) -> Form:
        """Return the form for typing a skill that isn't listed.

        It refuses a near miss of a listed skill, which would cost XP and never add to a roll.
        """

        def read(text: str) -> Fields:
            skill = read_keyword(text, "skill", "sailing")
            if skill not in known:
                refuse_typo(skill, self._skills([]))
            return changes(skill)

        return Form("Another skill", [Blank("Skill")], read, button)

    def _proficiencies(self, fields: Fields) -> list[Control]:
        levels = fields["proficiencies"]

        def with_level(skill: str, level: int) -> Fields:
            return {"proficiencies": with_key(levels, skill, level or None)}

        def skill_stepper(skill: str) -> Control:
            level = levels.get(skill, 0)
            about = f"+{level + 1} costs {training_cost(level + 1)} XP."
            return stepper(titled(skill), level, 0, MAX_PROFICIENCY, lambda new: with_level(skill, new), about)

        another = self._another_skill(levels, lambda skill: with_level(skill, levels.get(skill, 1)), "Add")
        controls = [*map(skill_stepper, self._skills(levels)), another]
        return controls if self.starting else [default_control(self, fields, "xp"), *controls]

    def _armor(self, fields: Fields, region: str) -> list[Control]:
        """Return one region's controls: the starting armors for a new character, and otherwise its two numbers."""
        worn, title = typed(fields, schema.Creature).armor.get(region, Armor()), titled(region)

        def wear(armor: Armor) -> Fields:
            return {"armor": with_key(fields["armor"], region, None if armor == Armor() else to_builtins(armor))}

        if self.starting:
            options = []
            for name, armor in _STARTING_ARMOR.items():
                detail = f"Stops {armor.threshold}, {armor.dodge:+} Dodge"
                options.append(Option(name, wear(Armor() if worn == armor else armor), worn == armor, detail))
            return [Choices(title, options)]
        return [
            stepper(f"{title} threshold", worn.threshold, 0, 99, lambda new: wear(replace(worn, threshold=new))),
            stepper(f"{title} Dodge", worn.dodge, -99, 99, lambda new: wear(replace(worn, dodge=new))),
        ]

    # The starting budget

    def purses(self, fields: Fields) -> list[BudgetPart]:
        creature, house = typed(fields, schema.Creature), self.setup.house_rules(HouseRules)
        spent = sum(training_cost(step + 1) for level in creature.proficiencies.values() for step in range(level))
        spent += sum(self.setup.definition(Perk, name).cost for name in creature.perks)
        return [
            BudgetPart("point", sum(fields[name] - AVERAGE_SCORE for name in ATTRIBUTES), house.starting_points),
            BudgetPart("XP", spent + creature.xp, house.starting_xp, "XP"),
            BudgetPart("weapon", len(creature.weapons), house.starting_weapons),
        ]

    def refusal(self, fields: Fields) -> str:
        creature, highest = typed(fields, schema.Creature), self.setup.house_rules(HouseRules).starting_attribute
        if any(fields[name] > max(highest, AVERAGE_SCORE) for name in ATTRIBUTES):
            return f"A new character's attributes go up to {highest}."
        for region, worn in creature.armor.items():
            if region not in REGIONS or worn not in _STARTING_ARMOR.values():
                return "A new character's armor is padded, mail or plate."
        for perk in [self.setup.definition(Perk, name) for name in creature.perks]:
            for skill, least in perk.needs.items():
                if creature.proficiencies.get(skill, 0) < least:
                    return f"{perk.name} needs {titled(skill)} +{least}."
        return ""

    def finish(self, fields: Fields) -> Fields:
        """Keep the XP that wasn't spent."""
        _, experience, _ = self.purses(fields)
        return {"xp": fields["xp"] + experience.left}

    # Growth. A plan has either a skill to `train` or a perk to `learn`.

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step:
        sheet, trainings = sheet_of(creature), []
        for skill in self._skills(sheet.proficiencies):
            level = sheet.proficiencies.get(skill, 0) + 1
            label = f"{titled(skill)} +{level}, {training_cost(level)} XP"
            trainings.append(Option(label, {"train": skill, "learn": None}, plan.get("train") == skill))
        perks = [
            self.option(
                "perk", perk, {"learn": perk["name"], "train": None}, plan.get("learn") == perk["name"], _perk_heading
            )
            for perk in self.offered("perk")
            if perk["name"] not in sheet.perks
        ]
        another = self._another_skill(sheet.proficiencies, lambda skill: {"train": skill, "learn": None}, "Choose")
        controls: list[Control] = [Choices("Train", trainings), another, Choices("Learn", perks)]
        return Step("Grow", controls, f"XP to spend: {xp(creature)}. The Designer awards it.")

    def command(self, creature: Creature, plan: dict[str, str]) -> tuple[str, str]:
        if skill := plan.get("train"):
            return f"train {quoted(skill)}", f"Train {titled(skill)}"
        return (f"learn {quoted(perk)}", f"Learn {perk}") if (perk := plan.get("learn")) else ("", "")


def _perk_heading(perk: Fields) -> str:
    return titled(perk["category"])


BUILDER = ComposureBuilder
