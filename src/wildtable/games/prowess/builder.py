"""The point buy (P1). How many skills, talents and weapons a new character has is a house rule."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Choices, Control, Fields, Option, Purse, Step, stepper, toggled, with_key
from wildtable.core.building.wording import weapon_in_words
from wildtable.core.names import titled
from wildtable.games.prowess.sheet import ATTRIBUTES, RESISTANCES, SKILLS, STARTING_ATTRIBUTE_MAX, STARTING_POINTS


class ProwessBuilder(Builder):
    fields = (*ATTRIBUTES, "weapons", "proficiencies", "natural_talents")

    def steps(self, fields: Fields) -> list[Step]:
        points, weapons, skills, talents = self.purses(fields)
        groups, gifts = self._groups(fields), fields["natural_talents"]
        gifted = [
            Option(titled(skill), {"natural_talents": toggled(gifts, skill)}, skill in gifts, group=group)
            for skill, group in groups.items()
        ]
        return [
            Step(
                "Attributes",
                [self.number(fields, name) for name in ATTRIBUTES],
                "Going below 0 gives points back.",
                [points],
            ),
            Step("Weapons", [self.some_of("Weapons", fields, "weapons", "weapon")], purses=[weapons]),
            Step("Skills", self._proficiencies(fields["proficiencies"], groups), purses=[skills]),
            Step(
                "Talent", [Choices("Natural talent", gifted, "It adds a die to that skill's checks.")], purses=[talents]
            ),
        ]

    def summary(self, kind: str, entry: Fields) -> str:
        return weapon_in_words(entry)

    def _groups(self, fields: Fields) -> dict[str, str]:
        """Each skill's heading."""
        named = [*self.setup.rules.skills, *fields["proficiencies"], *fields["natural_talents"]]
        listed = dict.fromkeys(RESISTANCES, "Resistances") | {
            skill: titled(attribute) for skill, attribute in SKILLS.items()
        }
        return {skill: "Weapons" for skill in named if skill not in (*ATTRIBUTES, *listed)} | listed

    def _proficiencies(self, levels: dict[str, int], groups: dict[str, str]) -> list[Control]:
        def at(skill: str, level: int) -> Fields:
            return {"proficiencies": with_key(levels, skill, level or None)}

        def row(skill: str) -> Control:
            top = len(self.setup.house["proficiency"]) - 1
            return stepper(titled(skill), levels.get(skill, 0), 0, top, lambda level: at(skill, level))

        options = [
            Option(titled(skill), at(skill, int(not levels.get(skill))), bool(levels.get(skill)), group=group)
            for skill, group in groups.items()
        ]
        return [Choices("Trained in", options), *([] if self.starting else map(row, levels))]

    def purses(self, fields: Fields) -> list[Purse]:
        house = self.setup.house
        return [
            Purse("point", sum(fields[name] for name in ATTRIBUTES), STARTING_POINTS),
            Purse("weapon", len(fields["weapons"]), house["starting_weapons"]),
            Purse("skill", sum(map(bool, fields["proficiencies"].values())), house["starting_proficiencies"]),
            Purse("talent", len(fields["natural_talents"]), house["starting_talents"]),
        ]

    def refusal(self, fields: Fields) -> str:
        if fields["level"] == 1 and any(fields[name] > STARTING_ATTRIBUTE_MAX for name in ATTRIBUTES):
            return f"A new character's attributes go up to {STARTING_ATTRIBUTE_MAX}."
        skilled = any(level > 1 for level in fields["proficiencies"].values())
        return "A new character has at most one level in a skill." if skilled else ""


BUILDER = ProwessBuilder
