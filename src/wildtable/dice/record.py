"""A roll as it is shown: its notation, and what happened to each die."""

from typing import NotRequired, TypedDict

from wildtable.dice.die import Die


class Part(TypedDict):
    """One piece of a roll as it is shown, ready for JSON. Joined, the parts' `text` is `Roll.shown`.

    `kind` is "text", "label" or "die". Only a die has `sides`, `faces` (every face that it showed) and `value` (what
    it ended on). `marks` holds any of "dropped", "rerolled", "exploded", "extra", "clamped" and "counted".
    """

    kind: str
    text: str
    marks: list[str]
    sides: NotRequired[int]
    faces: NotRequired[list[int]]
    value: NotRequired[int]


def text_part(text: str, kind: str = "text") -> Part:
    return {"kind": kind, "text": text, "marks": []}


def mark(part: Part, name: str) -> None:
    if name not in part["marks"]:
        part["marks"].append(name)


class PoolRecord:
    """Records what the modifiers of one pool do to each of its dice.

    `dice` holds every die in the order thrown; `live` holds those still in the pool, in step with the pool's values.
    """

    def __init__(self, die: Die, values: list[int]) -> None:
        self.sides = die.sides
        self.dice: list[Part] = []
        self.live: list[Part] = []
        for value in values:
            self.add(value)

    def add(self, value: int) -> Part:
        part = text_part(str(value), "die")
        part["sides"], part["faces"], part["value"] = self.sides, [value], value
        self.dice.append(part)
        self.live.append(part)
        return part

    def note(self, index: int, name: str, text: str, value: int | None = None, face: int | None = None) -> None:
        """Mark a live die and add to its text, with its new value and the face thrown for it, if any."""
        part = self.live[index]
        mark(part, name)
        part["text"] += text
        if value is not None:
            part["value"] = value
        if face is not None:
            part["faces"].append(face)

    def keep(self, indices: list[int]) -> None:
        """Mark every live die as dropped, except those at these indexes."""
        kept = set(indices)
        for index, part in enumerate(self.live):
            if index not in kept:
                mark(part, "dropped")
                part["text"] = f"~{part['text']}~"
        self.live = [self.live[index] for index in indices]

    def parts(self) -> list[Part]:
        parts = [text_part(" (")]
        for index, part in enumerate(self.dice):
            parts += [text_part(", "), part] if index else [part]
        return [*parts, text_part(")")]
