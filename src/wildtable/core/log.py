"""What happened, in parts, so that each seat can be shown only its own share."""

from __future__ import annotations

from typing import Any, Final

from wildtable.core.creature import Creature

# What a line is about, for its colour and icon.
NOTE: Final = "note"
TURN: Final = "turn"
MOVED: Final = "move"
PASSED: Final = "pass"
FAILED: Final = "fail"
HARM: Final = "harm"
BOON: Final = "boon"
DOOM: Final = "doom"
ASIDE: Final = "aside"  # only the Designer reads it

# What a secret would give away about its owner.
SHEET: Final = "sheet"
HEALTH: Final = "hp"
GUARD: Final = "defense"


class Secret:
    """Words for those who may know `topic` about `owner`. Others read `instead`."""

    def __init__(self, owner: Creature, topic: str, text: str, instead: str = "") -> None:
        self.owner = owner
        self.topic = topic
        self.text = text
        self.instead = instead


class LogLine:
    """One sentence of the log. Each `{}` in the template takes a value; users' words go in values only.

    Every part has `text`. A creature's name also has `who`, and a secret has `of`, `topic` and `instead`.
    """

    def __init__(self, kind: str, template: str, values: tuple[object, ...]) -> None:
        self.kind = kind
        self.parts: list[dict[str, Any]] = []
        for index, words in enumerate(template.split("{}")):
            if index:
                self._add(values[index - 1])
            self._add(words)

    def _add(self, value: object) -> None:
        if isinstance(value, Creature):
            self.parts.append({"text": value.name, "who": value.id})
        elif isinstance(value, Secret):
            self.parts.append(
                {"text": value.text, "of": value.owner.id, "topic": value.topic, "instead": value.instead}
            )
        elif self.parts and len(self.parts[-1]) == 1:
            self.parts[-1]["text"] += str(value)
        elif value != "":
            self.parts.append({"text": str(value)})

    @property
    def text(self) -> str:
        return "".join([part["text"] for part in self.parts])

    def dump(self) -> dict[str, Any]:
        return {"kind": self.kind, "parts": self.parts}
