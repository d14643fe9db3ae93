"""The builder's steps for making an Animalian within the starting budget, and for raising a skill (A51, A52)."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import BudgetPart, Choices, Control, Fields, Option, Step, Stepper, stepper, toggled
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.limits import LIST_ITEMS
from wildtable.core.names import fold, quoted
from wildtable.core.schema import typed
from wildtable.games.animalia import schema, wording
from wildtable.games.animalia.inventory import without
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, AnimaliaSheet, sheet_of

_ORDINARY_SKILL = 2
_SKILL_HELP = {
    "arm": "Blades, blows, lifting and nimble fingers.",
    "leg": "Kicks, tails, dodging, and the armor you can wear.",
    "head": "Wits, senses, voice, bites and aim.",
}


class AnimaliaBuilder(Builder):
    fields = ("subspecies", *SKILLS, "talents", "weapons", "wielding", "armor", "shield", "items")

    def steps(self, fields: Fields) -> list[Step]:
        points, talents, weapons, items = self.purses(fields)
        lacks_subspecies = self.offered("subspecies") and not fields["subspecies"]
        return [
            Step("Subspecies", [self._subspecies(fields)], missing="Choose a subspecies." if lacks_subspecies else ""),
            Step(
                "Skills",
                [self.number(fields, skill, _SKILL_HELP[skill]) for skill in SKILLS],
                "2 is ordinary. Skills decide which talents, attacks and armor are open to you.",
                [points],
            ),
            Step("Talents", [self.some_of("Talents", fields, "talents", "talent", _talent_heading)], purses=[talents]),
            Step("Weapons", self._weapons(fields), purses=[weapons]),
            Step("Armor", [self.one_of(kind.capitalize(), fields, kind, kind) for kind in ("armor", "shield")]),
            Step("Items", [self._item_stepper(fields, entry) for entry in self.offered("item")], purses=[items]),
        ]

    def offered(self, kind: str) -> list[Fields]:
        entries = self.setup.entries(kind)
        if kind == "talent":
            return sorted(entries, key=lambda talent: (SKILLS.index(talent["skill"]), talent["level"]))
        return [weapon for weapon in entries if weapon["hands"] or not self.starting] if kind == "weapon" else entries

    def summary(self, kind: str, entry: Fields) -> str:
        content = typed(entry, schema.SHAPES[kind])
        sentences = wording.effects(self.setup, content)
        if isinstance(content, schema.Talent):
            sentences = [f"{_requirement(content)}.", *sentences]
        return ("\n" if kind == "weapon" else " ").join(sentences)

    def _subspecies(self, fields: Fields) -> Choices:
        """Return the choice of subspecies. Choosing one also sets its icon, unless the player has typed another."""
        choices = self.one_of("Subspecies", fields, "subspecies", "subspecies", lambda entry: entry["species"])
        icons = [subspecies.icon for subspecies in self.setup.definitions(schema.Subspecies)]
        for option, icon in zip(choices.options, icons, strict=True):
            option.icon = icon
            if fields["icon"] in {"", *icons}:
                option.changes["icon"] = "" if option.chosen else icon
        return choices

    def _weapons(self, fields: Fields) -> list[Control]:
        """Return the choices of weapons to carry, of those to carry twice, and of those to hold."""
        creature = typed(fields, schema.Creature)
        carried = [self.setup.definition(schema.Weapon, name).name for name in creature.weapons]
        choices = self.some_of(
            "Weapons", fields, "weapons", "weapon", lambda entry: "" if entry["hands"] else "Natural"
        )
        held = carried[:1]
        if creature.wielding is not None:
            held = [self.setup.definition(schema.Weapon, name).name for name in creature.wielding]
            for option in choices.options:
                if option.label in held:
                    option.changes["wielding"] = toggled(held, option.label) or None
        in_hand = [Option(name, {"wielding": toggled(held, name)}, name in held) for name in dict.fromkeys(carried)]
        seconds = []
        for name in dict.fromkeys(carried):
            label, holds_both = f"A second {name}", held.count(name) > 1
            if carried.count(name) == 1:
                seconds.append(Option(label, {"weapons": [*carried, name]}))
                continue
            let_go = {"wielding": without(held, name)} if holds_both else {}
            seconds.append(Option(label, {"weapons": without(carried[::-1], name)[::-1]} | let_go, True))
            if name in held:
                in_hand.append(Option(label, let_go or {"wielding": [*held, name]}, holds_both))
        return [
            choices,
            Choices("Two of a kind", seconds, "For the other hand, or to throw."),
            Choices("In hand", in_hand, "The others are carried. A shield takes a hand too."),
        ]

    def _item_stepper(self, fields: Fields, entry: Fields) -> Stepper:
        item = self.setup.definition(schema.Item, entry["name"])
        others = [each for each in fields["items"] if fold(each) != fold(item.name)]
        count, about = len(fields["items"]) - len(others), self.cached_summary("item", entry) or item.about
        return stepper(item.name, count, 0, LIST_ITEMS, lambda number: {"items": others + [item.name] * number}, about)

    # The starting budget

    def purses(self, fields: Fields) -> list[BudgetPart]:
        creature, house = typed(fields, schema.Creature), self.setup.house_rules(schema.HouseRules)
        return [
            BudgetPart("skill point", sum(fields[skill] - _ORDINARY_SKILL for skill in SKILLS), house.starting_points),
            BudgetPart("talent", len(creature.talents), house.starting_talents),
            BudgetPart("weapon", len(creature.weapons), house.starting_weapons),
            BudgetPart("item", len(creature.items), house.starting_items),
        ]

    def refusal(self, fields: Fields) -> str:
        creature, highest = typed(fields, schema.Creature), self.setup.house_rules(schema.HouseRules).starting_skill
        if any(fields[skill] > max(highest, _ORDINARY_SKILL) for skill in SKILLS):
            return f"A new character's skills go up to {highest}."
        for talent in [self.setup.definition(schema.Talent, name) for name in creature.talents]:
            if talent.level > fields[talent.skill]:
                return f"{talent.name} needs {_requirement(talent)}."
        sheet = AnimaliaSheet(self.setup, {key: value for key, value in fields.items() if value is not None})
        for weapon in [self.setup.definition(schema.Weapon, name) for name in creature.weapons]:
            if not weapon.hands:
                return f"{weapon.name} is a natural weapon, which comes only with a subspecies."
            if not sheet.can_use_weapon(weapon):
                hardest_first = sorted(weapon.attacks, key=lambda attack: -attack.level)
                easiest = {attack.skill: _requirement(attack) for attack in hardest_first}
                return f"{weapon.name} needs {listing(sorted(easiest.values()), 'or')}."
        return ""

    # Growth. A plan has the `skill` to raise, the `new` talent to learn, and perhaps an `old` one to swap for it.

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step:
        sheet, skill, old = sheet_of(creature), plan.get("skill"), plan.get("old")
        no_talent = {"old": None, "new": None}
        raises = [
            Option(
                f"{SKILL_TITLES[each]} {sheet.skill(each)} → {sheet.skill(each) + 1}",
                no_talent | {"skill": each},
                each == skill,
            )
            for each in SKILLS
        ]
        controls = [Choices("Raise a skill", raises)]
        if skill:
            ways = [Option("Learn one more", no_talent, not old)]
            ways += [Option(f"Swap {name}", no_talent | {"old": name}, name == old) for name in sheet.talents]
            talents = [
                self.option("talent", talent, {"new": None if chosen else talent["name"]}, chosen, _talent_heading)
                for talent in self.offered("talent")
                if (old or talent["skill"] == skill) and talent["name"] not in sheet.talents
                for chosen in [talent["name"] == plan.get("new")]
            ]
            controls += [Choices("Talent", ways if sheet.talents else []), Choices("Learn", talents)]
        return Step("Grow", controls, f"Skill points to spend: {sheet.points:g}. The Designer awards them.")

    def command(self, creature: Creature, plan: dict[str, str]) -> tuple[str, str]:
        skill, old, new = plan.get("skill", ""), plan.get("old"), plan.get("new")
        if skill not in SKILLS:
            return "", ""
        button = f"Raise {SKILL_TITLES[skill]}"
        if not new:
            return f"raise {skill}", f"{button}, with no talent"
        clause = f"swap {quoted(old)} for {quoted(new)}" if old else f"talent {quoted(new)}"
        return f"raise {skill} {clause}", f"{button} and learn {new}"


def _talent_heading(talent: Fields) -> str:
    return SKILL_TITLES[talent["skill"]]


def _requirement(talent_or_attack: schema.Talent | schema.Attack) -> str:
    """Return the skill and level that a talent or an attack needs, such as "Arm 3"."""
    return f"{SKILL_TITLES[talent_or_attack.skill]} {talent_or_attack.level}"


BUILDER = AnimaliaBuilder
