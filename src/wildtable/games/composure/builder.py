"""Making a character under the starting budget, which is a house rule, and spending XP later (C11)."""

# Not compiled: play never loads it.

from collections.abc import Callable, Iterable

from wildtable.core.building import plain
from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, Choices, Control, Fields, Form, Option, Purse, Step, stepper, with_key
from wildtable.core.building.wording import weapon_in_words
from wildtable.core.creature import Creature
from wildtable.core.errors import refuse_typo
from wildtable.core.experience import xp
from wildtable.core.names import quoted, titled
from wildtable.games.composure.advancement import training_cost
from wildtable.games.composure.panel import perk_in_words
from wildtable.games.composure.schema import MAX_PROFICIENCY
from wildtable.games.composure.sheet import ATTRIBUTES, AVERAGE_SCORE, REGIONS, sheet_of

# Ours: the text lists no armor.
_ARMOR = {
    "Padded": {"threshold": 1, "dodge": 0},
    "Mail": {"threshold": 3, "dodge": -1},
    "Plate": {"threshold": 5, "dodge": -2},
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
        return [
            Step("Attributes", [self.number(fields, name) for name in ATTRIBUTES], "5 is ordinary.", [points]),
            Step("Proficiencies", self._proficiencies(fields), "Perks come out of the same XP.", [experience]),
            Step("Perks", [self.some_of("Perks", fields, "perks", "perk", _category)], purses=[experience]),
            Step("Gear", gear, purses=[weapons]),
            Step(
                "Armor",
                [
                    each
                    for region in dict.fromkeys([*REGIONS, *fields["armor"]])
                    for each in self._armor(fields, region)
                ],
            ),
        ]

    def summary(self, kind: str, entry: Fields) -> str:
        if kind == "weapon":
            return weapon_in_words(entry)
        needs = [f"{titled(skill)} +{least}" for skill, least in entry["needs"].items()]
        price = ", ".join([f"{entry['cost']} XP", *needs])
        return f"{price}. {perk_in_words(entry | {'about': ''})}".strip()

    def _skills(self, known: Iterable[str]) -> list[str]:
        """Any word is a skill. These are the ones that something at the table uses."""
        return sorted({*self.setup.rules.skills, *known}.difference(ATTRIBUTES))

    def _another(self, known: Iterable[str], changes: Callable[[str], Fields], button: str) -> Form:
        """For a skill that isn't listed. One that is nearly a listed one would cost XP and add to nothing."""

        def read(text: str) -> Fields:
            skill = plain.new_word(text, "skill", "sailing")
            if skill not in known:
                refuse_typo(skill, self._skills([]))
            return changes(skill)

        return Form("Another skill", [Blank("Skill")], read, button)

    def _proficiencies(self, fields: Fields) -> list[Control]:
        levels = fields["proficiencies"]

        def at(skill: str, level: int) -> Fields:
            return {"proficiencies": with_key(levels, skill, level or None)}

        def row(skill: str) -> Control:
            level = levels.get(skill, 0)
            about = f"+{level + 1} costs {training_cost(level + 1)} XP."
            return stepper(titled(skill), level, 0, MAX_PROFICIENCY, lambda new: at(skill, new), about)

        another = self._another(levels, lambda skill: at(skill, levels.get(skill, 1)), "Add")
        controls = [*map(row, self._skills(levels)), another]
        return controls if self.starting else [plain.control(self, fields, "xp"), *controls]

    def _armor(self, fields: Fields, region: str) -> list[Control]:
        worn, title = fields["armor"].get(region), titled(region)

        def wear(armor: Fields | None) -> Fields:
            return {"armor": with_key(fields["armor"], region, armor if armor and any(armor.values()) else None)}

        if self.starting:
            options = [
                Option(
                    name,
                    wear(None if worn == armor else armor),
                    worn == armor,
                    "Stops {threshold}, {dodge:+} Dodge".format(**armor),
                )
                for name, armor in _ARMOR.items()
            ]
            return [Choices(title, options)]
        armor = worn or {"threshold": 0, "dodge": 0}
        return [
            stepper(f"{title} threshold", armor["threshold"], 0, 99, lambda new: wear(armor | {"threshold": new})),
            stepper(f"{title} Dodge", armor["dodge"], -99, 99, lambda new: wear(armor | {"dodge": new})),
        ]

    # The starting budget

    def purses(self, fields: Fields) -> list[Purse]:
        house = self.setup.house
        spent = sum(training_cost(step + 1) for level in fields["proficiencies"].values() for step in range(level))
        spent += sum(self.setup.entry("perk", name)["cost"] for name in fields["perks"])
        return [
            Purse("point", sum(fields[name] - AVERAGE_SCORE for name in ATTRIBUTES), house["starting_points"]),
            Purse("XP", spent + fields["xp"], house["starting_xp"], "XP"),
            Purse("weapon", len(fields["weapons"]), house["starting_weapons"]),
        ]

    def refusal(self, fields: Fields) -> str:
        top = self.setup.house["starting_attribute"]
        if any(fields[name] > max(top, AVERAGE_SCORE) for name in ATTRIBUTES):
            return f"A new character's attributes go up to {top}."
        if any(region not in REGIONS or worn not in _ARMOR.values() for region, worn in fields["armor"].items()):
            return "A new character's armor is padded, mail or plate."
        for perk in [self.setup.entry("perk", name) for name in fields["perks"]]:
            for skill, least in perk["needs"].items():
                if fields["proficiencies"].get(skill, 0) < least:
                    return f"{perk['name']} needs {titled(skill)} +{least}."
        return ""

    def finish(self, fields: Fields) -> Fields:
        return {"xp": fields["xp"] + self.purses(fields)[1].left}

    # Growth

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step:
        sheet, trainings = sheet_of(creature), []
        for skill in self._skills(sheet.proficiencies):
            level = sheet.proficiencies.get(skill, 0) + 1
            label = f"{titled(skill)} +{level}, {training_cost(level)} XP"
            trainings.append(Option(label, {"train": skill, "learn": None}, plan.get("train") == skill))
        perks = [
            self.option(
                "perk", perk, {"learn": perk["name"], "train": None}, plan.get("learn") == perk["name"], _category
            )
            for perk in self.offered("perk")
            if perk["name"] not in sheet.perks
        ]
        another = self._another(sheet.proficiencies, lambda skill: {"train": skill, "learn": None}, "Choose")
        controls: list[Control] = [Choices("Train", trainings), another, Choices("Learn", perks)]
        return Step("Grow", controls, f"XP to spend: {xp(creature)}. The Designer awards it.")

    def command(self, creature: Creature, plan: dict[str, str]) -> tuple[str, str]:
        if skill := plan.get("train"):
            return f"train {quoted(skill)}", f"Train {titled(skill)}"
        return (f"learn {quoted(perk)}", f"Learn {perk}") if (perk := plan.get("learn")) else ("", "")


def _category(perk: Fields) -> str:
    return titled(perk["category"])


BUILDER = ComposureBuilder
