"""The builder's steps for a body. A shipped body is copied in as a starting point, so that any of it can be changed."""

# Not compiled: play never loads it.

from collections.abc import Callable
from typing import get_args

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, BudgetPart, Choices, Control, Fields, Form, Option, Step, field_stepper
from wildtable.core.building.typed_text import read_keyword
from wildtable.core.errors import listing
from wildtable.core.forms import FormField, form_fields
from wildtable.core.names import counted, titled
from wildtable.core.schema import typed
from wildtable.modules.anatomy import schema
from wildtable.modules.anatomy.body import ANATOMY_FIELD, DEFAULT_BUILD, DISTAL, LIMB, Body

_BUILD_FIELDS = [field for field in form_fields([schema.Build]) if field.name != "parts"]
_NO_TRAIT = "none"
_MOST_STARTING_PARTS = 16  # limbs and distals together

ChangeBuild = Callable[[str, object], Fields]
"""Takes a key of the build and its new value, and returns the changes to the draft."""


class AnatomyBuilder(Builder):
    fields = (ANATOMY_FIELD,)

    def steps(self, fields: Fields) -> list[Step]:
        build = self._full_build(fields[ANATOMY_FIELD])

        def change(key: str, value: object) -> Fields:
            return _draft_changes(build | {key: value})

        models = [Option("Two arms, two legs", {ANATOMY_FIELD: None}, build == DEFAULT_BUILD, about="The base body.")]
        for entry in self.offered("body"):
            model = self._full_build(entry[ANATOMY_FIELD])
            if self.starting:
                model["might"] = min(model["might"], self.setup.house_rules(schema.HouseRules).starting_might)
            models.append(self.option("body", entry, _draft_changes(model), build == model))
        shape = [_build_control(field, build, change) for field in _BUILD_FIELDS]
        return [
            Step("Body", [Choices("Start from", models), *shape], purses=self.purses(fields)),
            Step("Parts", self._parts(build, change), "Wings, tails, claws and whatever else the base body lacks."),
        ]

    def _full_build(self, written: Fields | None) -> Fields:
        """Return an `anatomy` table with every key filled in, from the body that it is `like` or the default one."""
        own = dict(written or {})
        like = own.pop("like", None)
        model = self.setup.entry("body", like)[ANATOMY_FIELD] if like else {}
        return {**DEFAULT_BUILD, **model, **own, "parts": [*model.get("parts", []), *own.get("parts", [])]}

    def _parts(self, build: Fields, change: ChangeBuild) -> list[Control]:
        parts = build["parts"]
        names = [part["name"] for part in parts]
        removals = [
            Option(
                f"{titled(part['name'])} ({number})" if names.count(part["name"]) > 1 else titled(part["name"]),
                change("parts", parts[: number - 1] + parts[number:]),
                True,
                _part_in_words(typed(part, schema.Part)),
            )
            for number, part in enumerate(parts, 1)
        ]

        def add(name: str, kind: str, on: str, *traits: str) -> Fields:
            name = read_keyword(name, "part", "tail")
            part = {"name": name, "kind": kind, "on": on, "traits": [each for each in traits if each != _NO_TRAIT]}
            return change("parts", [*parts, part])

        traits = [_NO_TRAIT, *get_args(schema.Trait)]
        blanks = [
            Blank("Part"),
            Blank("Kind", kind="list", words=[LIMB, DISTAL]),
            Blank("On", kind="list", words=list(Body(self.setup, build).parts)),
            Blank("Trait", kind="list", words=traits),
            Blank("Second trait", kind="list", words=traits),
        ]
        about = "A distal, such as a claw, is one with its limb. Name a part that it has to give that more traits."
        return [Choices("Its parts", removals, "Tap one to remove it."), Form("New part", blanks, add, "Add", about)]

    def summary(self, kind: str, entry: Fields) -> str:
        if kind == "item":
            item = typed(entry, schema.Item)
            weight = f"Weighs {item.weight:g} lb."
            return f"{weight} For a {item.torso} torso." if item.torso else weight
        build = typed(entry, schema.Body).anatomy
        parts = [counted(count, limb) for count, limb in [(build.arms, "arm"), (build.legs, "leg")] if count]
        parts += dict.fromkeys(_plural_if_numbered(part.name) for part in build.parts)
        return f"{titled(build.size)}, with {listing(parts) or 'no limbs'}."

    def purses(self, fields: Fields) -> list[BudgetPart]:
        build = self._full_build(fields[ANATOMY_FIELD])
        return [
            BudgetPart(
                "tier",
                build["athletics_tier"] + build["tools_tier"],
                self.setup.house_rules(schema.HouseRules).starting_tiers,
            )
        ]

    def refusal(self, fields: Fields) -> str:
        body = Body(self.setup, fields[ANATOMY_FIELD] or {})
        if self._full_build(fields[ANATOMY_FIELD])["might"] > (
            most := self.setup.house_rules(schema.HouseRules).starting_might
        ):
            return f"A new character's Might goes up to {most}."
        if body.size == "huge":
            return "A new character is at most large."
        too_many = len(body.strikes) > _MOST_STARTING_PARTS
        return f"A new character has at most {_MOST_STARTING_PARTS} limbs and distals." if too_many else ""


def _draft_changes(build: Fields) -> Fields:
    """Return the changes that give the draft this build, with only the keys that differ from the default."""
    return {ANATOMY_FIELD: {key: value for key, value in build.items() if value != DEFAULT_BUILD[key]} or None}


def _build_control(field: FormField, build: Fields, change: ChangeBuild) -> Control:
    """Return a stepper for one of the build's numbers, or choices for one of its words."""
    name, value = field.name, build[field.name]
    if field.kind == "number":
        return field_stepper(field, value, lambda number: change(name, number))
    options = [Option(titled(str(word)), change(name, word), word == value) for word in field.choices]
    return Choices("Torso type" if name == "torso" else titled(name), options, field.help)


def _part_in_words(part: schema.Part) -> str:
    return ", ".join([f"{part.kind} on {part.on}", *part.traits])


def _plural_if_numbered(name: str) -> str:
    """Return "wings" for a part called wing1 or wing2, and any other name as it is."""
    return f"{name.rstrip('0123456789')}s" if name[-1].isdigit() else name


BUILDER = AnatomyBuilder
