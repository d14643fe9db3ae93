"""The builder's steps for a new character: the point buy (P1), and as many skills and weapons as house rules allow."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import BudgetPart, Choices, Control, Fields, Option, Step, stepper, toggled, with_key
from wildtable.core.building.wording import weapon_in_words
from wildtable.core.names import titled
from wildtable.core.schema import typed
from wildtable.games.prowess import schema
from wildtable.games.prowess.sheet import ATTRIBUTES, RESISTANCES, SKILLS, STARTING_ATTRIBUTE_MAX, STARTING_POINTS


class ProwessBuilder(Builder):
    fields = (*ATTRIBUTES, "weapons", "proficiencies", "natural_talents")

    def steps(self, fields: Fields) -> list[Step]:
        points, weapons, skills, talents = self.purses(fields)
        headings, natural = self._skill_headings(fields), fields["natural_talents"]
        talent_options = [
            Option(titled(skill), {"natural_talents": toggled(natural, skill)}, skill in natural, group=group)
            for skill, group in headings.items()
        ]
        return [
            Step(
                "Attributes",
                [self.number(fields, name) for name in ATTRIBUTES],
                "Going below 0 gives points back.",
                [points],
            ),
            Step("Weapons", [self.some_of("Weapons", fields, "weapons", "weapon")], purses=[weapons]),
            Step("Skills", self._proficiencies(fields["proficiencies"], headings), purses=[skills]),
            Step(
                "Talent",
                [Choices("Natural talent", talent_options, "It adds a die to that skill's checks.")],
                purses=[talents],
            ),
        ]

    def summary(self, kind: str, entry: Fields) -> str:
        return weapon_in_words(entry)

    def _skill_headings(self, fields: Fields) -> dict[str, str]:
        """Return every skill with the heading that it is listed under."""
        named = [*self.setup.rules.skills, *fields["proficiencies"], *fields["natural_talents"]]
        listed = dict.fromkeys(RESISTANCES, "Resistances") | {
            skill: titled(attribute) for skill, attribute in SKILLS.items()
        }
        return {skill: "Weapons" for skill in named if skill not in (*ATTRIBUTES, *listed)} | listed

    def _proficiencies(self, levels: dict[str, int], headings: dict[str, str]) -> list[Control]:
        def with_level(skill: str, level: int) -> Fields:
            return {"proficiencies": with_key(levels, skill, level or None)}

        def skill_stepper(skill: str) -> Control:
            highest = len(self.setup.house_rules(schema.HouseRules).proficiency) - 1
            return stepper(titled(skill), levels.get(skill, 0), 0, highest, lambda level: with_level(skill, level))

        options = [
            Option(
                titled(skill), with_level(skill, 0 if levels.get(skill) else 1), bool(levels.get(skill)), group=group
            )
            for skill, group in headings.items()
        ]
        return [Choices("Trained in", options), *([] if self.starting else map(skill_stepper, levels))]

    def purses(self, fields: Fields) -> list[BudgetPart]:
        creature, house = typed(fields, schema.Creature), self.setup.house_rules(schema.HouseRules)
        trained = [skill for skill, level in creature.proficiencies.items() if level]
        return [
            BudgetPart("point", sum(fields[name] for name in ATTRIBUTES), STARTING_POINTS),
            BudgetPart("weapon", len(creature.weapons), house.starting_weapons),
            BudgetPart("skill", len(trained), house.starting_proficiencies),
            BudgetPart("talent", len(creature.natural_talents), house.starting_talents),
        ]

    def refusal(self, fields: Fields) -> str:
        creature = typed(fields, schema.Creature)
        if creature.level == 1 and any(fields[name] > STARTING_ATTRIBUTE_MAX for name in ATTRIBUTES):
            return f"A new character's attributes go up to {STARTING_ATTRIBUTE_MAX}."
        if any(level > 1 for level in creature.proficiencies.values()):
            return "A new character has at most one level in a skill."
        return ""


BUILDER = ProwessBuilder
