"""Making an Animalian under the starting budget, which is a house rule, and raising a skill (A51, A52)."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Choices, Control, Fields, Option, Purse, Step, Stepper, stepper, toggled
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.limits import LIST_ITEMS
from wildtable.core.names import fold, quoted
from wildtable.core.schema import typed
from wildtable.games.animalia import schema, wording
from wildtable.games.animalia.inventory import without
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, AnimaliaSheet, sheet_of

_ORDINARY = 2
_USES = {
    "arm": "Blades, blows, lifting and nimble fingers.",
    "leg": "Kicks, tails, dodging, and the armor you can wear.",
    "head": "Wits, senses, voice, bites and aim.",
}


class AnimaliaBuilder(Builder):
    fields = ("subspecies", *SKILLS, "talents", "weapons", "wielding", "armor", "shield", "items")

    def steps(self, fields: Fields) -> list[Step]:
        points, talents, weapons, items = self.purses(fields)
        unborn = self.offered("subspecies") and not fields["subspecies"]
        return [
            Step("Subspecies", [self._subspecies(fields)], missing="Choose a subspecies." if unborn else ""),
            Step(
                "Skills",
                [self.number(fields, skill, _USES[skill]) for skill in SKILLS],
                "2 is ordinary. Skills decide which talents, attacks and armor are open to you.",
                [points],
            ),
            Step("Talents", [self.some_of("Talents", fields, "talents", "talent", _skill)], purses=[talents]),
            Step("Weapons", self._weapons(fields), purses=[weapons]),
            Step("Armor", [self.one_of(kind.capitalize(), fields, kind, kind) for kind in ("armor", "shield")]),
            Step("Items", [self._item(fields, entry) for entry in self.offered("item")], purses=[items]),
        ]

    def offered(self, kind: str) -> list[Fields]:
        entries = self.setup.entries(kind)
        if kind == "talent":
            return sorted(entries, key=lambda talent: (SKILLS.index(talent["skill"]), talent["level"]))
        return [weapon for weapon in entries if weapon["hands"] or not self.starting] if kind == "weapon" else entries

    def summary(self, kind: str, entry: Fields) -> str:
        said = wording.effects(self.setup, typed(entry, schema.SHAPES[kind]))
        if kind == "talent":
            said.insert(0, f"{_level(entry)}.")
        return ("\n" if kind == "weapon" else " ").join(said)

    def _subspecies(self, fields: Fields) -> Choices:
        """Its icon comes with it, unless the player has chosen another."""
        choices = self.one_of("Subspecies", fields, "subspecies", "subspecies", lambda kin: kin["species"])
        icons = [kin["icon"] for kin in self.offered("subspecies")]
        for option, icon in zip(choices.options, icons, strict=True):
            option.icon = icon
            if fields["icon"] in {"", *icons}:
                option.changes["icon"] = "" if option.chosen else icon
        return choices

    def _weapons(self, fields: Fields) -> list[Control]:
        carried = self.some_of(
            "Weapons", fields, "weapons", "weapon", lambda weapon: "" if weapon["hands"] else "Natural"
        )
        names = [self.setup.entry("weapon", name)["name"] for name in fields["weapons"]]
        held = (
            names[:1]
            if fields["wielding"] is None
            else [self.setup.entry("weapon", name)["name"] for name in fields["wielding"]]
        )
        for option in carried.options:
            if fields["wielding"] is not None and option.label in held:
                option.changes["wielding"] = toggled(held, option.label) or None
        hands = [Option(name, {"wielding": toggled(held, name)}, name in held) for name in dict.fromkeys(names)]
        twins = []
        for name in dict.fromkeys(names):
            twin, both = f"A second {name}", held.count(name) > 1
            if names.count(name) > 1:
                fewer = {"wielding": without(held, name)} if both else {}
                twins.append(Option(twin, {"weapons": without(names[::-1], name)[::-1]} | fewer, True))
                hands += [Option(twin, fewer or {"wielding": [*held, name]}, both)] * (name in held)
            else:
                twins.append(Option(twin, {"weapons": [*names, name]}))
        return [
            carried,
            Choices("Two of a kind", twins, "For the other hand, or to throw."),
            Choices("In hand", hands, "The others are carried. A shield takes a hand too."),
        ]

    def _item(self, fields: Fields, item: Fields) -> Stepper:
        name = item["name"]
        others = [each for each in fields["items"] if fold(each) != fold(name)]
        count, about = len(fields["items"]) - len(others), self.summary("item", item) or item["about"]
        return stepper(name, count, 0, LIST_ITEMS, lambda number: {"items": others + [name] * number}, about)

    # The starting budget

    def purses(self, fields: Fields) -> list[Purse]:
        house = self.setup.house
        return [
            Purse("skill point", sum(fields[skill] - _ORDINARY for skill in SKILLS), house["starting_points"]),
            Purse("talent", len(fields["talents"]), house["starting_talents"]),
            Purse("weapon", len(fields["weapons"]), house["starting_weapons"]),
            Purse("item", len(fields["items"]), house["starting_items"]),
        ]

    def refusal(self, fields: Fields) -> str:
        top = self.setup.house["starting_skill"]
        if any(fields[skill] > max(top, _ORDINARY) for skill in SKILLS):
            return f"A new character's skills go up to {top}."
        for talent in [self.setup.entry("talent", name) for name in fields["talents"]]:
            if talent["level"] > fields[talent["skill"]]:
                return f"{talent['name']} needs {_level(talent)}."
        sheet = AnimaliaSheet(self.setup, {key: value for key, value in fields.items() if value is not None})
        for weapon in [self.setup.entry("weapon", name) for name in fields["weapons"]]:
            if not weapon["hands"]:
                return f"{weapon['name']} is a natural weapon, which comes only with a subspecies."
            if not sheet.can_use_weapon(typed(weapon, schema.Weapon)):
                hardest_first = sorted(weapon["attacks"], key=lambda attack: -attack["level"])
                easiest = {attack["skill"]: _level(attack) for attack in hardest_first}
                return f"{weapon['name']} needs {listing(sorted(easiest.values()), 'or')}."
        return ""

    # Growth

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step:
        sheet, skill, old = sheet_of(creature), plan.get("skill"), plan.get("old")
        afresh = {"old": None, "new": None}
        raises = [
            Option(
                f"{SKILL_TITLES[each]} {sheet.skill(each)} → {sheet.skill(each) + 1}",
                afresh | {"skill": each},
                each == skill,
            )
            for each in SKILLS
        ]
        controls = [Choices("Raise a skill", raises)]
        if skill:
            ways = [Option("Learn one more", afresh, not old)]
            ways += [Option(f"Swap {name}", afresh | {"old": name}, name == old) for name in sheet.talents]
            talents = [
                self.option("talent", talent, {"new": None if chosen else talent["name"]}, chosen, _skill)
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


def _skill(needing: Fields) -> str:
    return SKILL_TITLES[needing["skill"]]


def _level(needing: Fields) -> str:
    return f"{_skill(needing)} {needing['level']}"


BUILDER = AnimaliaBuilder
