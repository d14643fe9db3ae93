"""The body editor. A shipped body is copied in as a starting point, so that any of it can then be changed."""

# Not compiled: play never loads it.

from collections.abc import Callable
from typing import Any, get_args

from wildtable.core.building.builder import Builder
from wildtable.core.building.plain import new_word
from wildtable.core.building.steps import Blank, Choices, Control, Fields, Form, Option, Purse, Step, stepper
from wildtable.core.errors import listing
from wildtable.core.names import counted, titled
from wildtable.core.schema import fields_of
from wildtable.modules.anatomy import schema
from wildtable.modules.anatomy.body import ANATOMY_FIELD, DEFAULT_BUILD, DISTAL, LIMB, Body

_BUILD = fields_of([schema.Build])
_NO_TRAIT = "none"
_MOST_AT_FIRST = 16  # limbs and distals

Change = Callable[[str, Any], Fields]


class AnatomyBuilder(Builder):
    fields = (ANATOMY_FIELD,)

    def steps(self, fields: Fields) -> list[Step]:
        build = self._whole(fields[ANATOMY_FIELD])

        def change(key: str, value: Any) -> Fields:
            return _written(build | {key: value})

        models = [Option("Two arms, two legs", {ANATOMY_FIELD: None}, build == DEFAULT_BUILD, about="The base body.")]
        for entry in self.offered("body"):
            model = self._whole(entry[ANATOMY_FIELD])
            if self.starting:
                model["might"] = min(model["might"], self.setup.house["starting_might"])
            models.append(self.option("body", entry, _written(model), build == model))
        shape = [_control(key, build[key], change) for key in DEFAULT_BUILD if key != "parts"]
        return [
            Step("Body", [Choices("Start from", models), *shape], purses=self.purses(fields)),
            Step("Parts", self._parts(build, change), "Wings, tails, claws and whatever else the base body lacks."),
        ]

    def _whole(self, written: Fields | None) -> Fields:
        """With every key, and with the body that it is `like` copied in."""
        own = dict(written or {})
        like = own.pop("like", None)
        model = self.setup.entry("body", like)[ANATOMY_FIELD] if like else {}
        return {**DEFAULT_BUILD, **model, **own, "parts": [*model.get("parts", []), *own.get("parts", [])]}

    def _parts(self, build: Fields, change: Change) -> list[Control]:
        parts = build["parts"]
        names = [part["name"] for part in parts]
        removals = [
            Option(
                titled(part["name"]) + f" ({number})" * (names.count(part["name"]) > 1),
                change("parts", parts[: number - 1] + parts[number:]),
                True,
                _in_words(part),
            )
            for number, part in enumerate(parts, 1)
        ]

        def add(name: str, kind: str, on: str, *traits: str) -> Fields:
            name = new_word(name, "part", "tail")
            part = {"name": name, "kind": kind, "on": on, "traits": [t for t in traits if t != _NO_TRAIT]}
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
            return f"Weighs {entry['weight']:g} lb." + f" For a {entry['torso']} torso." * bool(entry["torso"])
        build = self._whole(entry[ANATOMY_FIELD])
        parts = [counted(build[f"{limb}s"], limb) for limb in ("arm", "leg") if build[f"{limb}s"]]
        parts += dict.fromkeys(
            part["name"].rstrip("0123456789") + "s" * part["name"][-1].isdigit() for part in build["parts"]
        )
        return f"{titled(build['size'])}, with {listing(parts) or 'no limbs'}."

    def purses(self, fields: Fields) -> list[Purse]:
        build = self._whole(fields[ANATOMY_FIELD])
        return [Purse("tier", build["athletics_tier"] + build["tools_tier"], self.setup.house["starting_tiers"])]

    def refusal(self, fields: Fields) -> str:
        body = Body(self.setup, fields[ANATOMY_FIELD] or {})
        if self._whole(fields[ANATOMY_FIELD])["might"] > (top := self.setup.house["starting_might"]):
            return f"A new character's Might goes up to {top}."
        if body.size == "huge":
            return "A new character is at most large."
        many = len(body.strikes) > _MOST_AT_FIRST
        return f"A new character has at most {_MOST_AT_FIRST} limbs and distals." if many else ""


def _written(build: Fields) -> Fields:
    return {ANATOMY_FIELD: {key: value for key, value in build.items() if value != DEFAULT_BUILD[key]} or None}


def _control(key: str, value: Any, change: Change) -> Control:
    form, label = _BUILD[key].form, "Torso type" if key == "torso" else titled(key)
    about = form.meta["description"]
    if form.base is int:
        return stepper(label, value, form.meta["ge"], form.meta["le"], lambda number: change(key, number), about)
    return Choices(label, [Option(titled(word), change(key, word), word == value) for word in form.args], about)


def _in_words(part: Fields) -> str:
    return ", ".join([f"{part.get('kind', LIMB)} on {part.get('on', 'torso')}", *part.get("traits", [])])


BUILDER = AnatomyBuilder
