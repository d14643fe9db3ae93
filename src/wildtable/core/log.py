"""Writing the log. Rules call `game.say(kind, template, *values)`, where each `{}` in the template takes a value.

A value is plain text, a number, a `Creature`, a `Secret`, a `Phrase`, or a part from one of the functions here.
Never write the name of a creature, square, side, lasting area or door into plain text: players are shown or denied a
line by its typed parts alone. Users' words go in values, never in the template.
"""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from wildtable.core.creature import Creature
from wildtable.core.log_lines import LogLine, Part
from wildtable.grid.board import Board

# The kinds of line. The page gives each its own colour and icon.
NOTE: Final = "note"
TURN: Final = "turn"
VICTORY: Final = "victory"
MOVED: Final = "move"
PASSED: Final = "pass"
FAILED: Final = "fail"
HARM: Final = "harm"
BOON: Final = "boon"  # something good, such as healing
DOOM: Final = "doom"  # something grave, such as dying
ASIDE: Final = "aside"  # only the Designer reads it

# The topics of secrets: what one would give away about its owner.
SHEET: Final = "sheet"
HEALTH: Final = "hp"
GUARD: Final = "defense"


class Phrase:
    """Several values that go into one `{}`. It is written as a line is.

    >>> Phrase("{} + {}", 14, source_part("Leg")).text
    '14 + Leg'
    """

    def __init__(self, template: str, *values: object) -> None:
        self.template = template
        self.values = values

    @property
    def text(self) -> str:
        return "".join([part.text for part in _parts_of(self)])


class Secret:
    """Words for those who may know `topic` about `owner`. Others read `instead`."""

    def __init__(self, owner: Creature, topic: str, text: str | Phrase, instead: str = "") -> None:
        self.owner = owner
        self.topic = topic
        self.words = text
        self.instead = instead

    @property
    def text(self) -> str:
        return self.words if isinstance(self.words, str) else self.words.text


def square_part(board: Board, square: int) -> Part:
    name = board.name(square)
    return Part(name, square=name)


def side_part(name: str) -> Part:
    return Part(name, side=name)


def area_part(name: str, words: str = "") -> Part:
    """Return the part for something that lasts on the map. It reads as its name, unless other `words` are given."""
    return Part(words or name, area=name)


def door_part(door: int, words: str) -> Part:
    return Part(words, door=door)


def source_part(name: str) -> Part:
    return Part(name, source=name)


def listing_phrase(values: list[object], joint: str = "and") -> Phrase:
    """Return values as a sentence lists them: "a, b and c"."""
    slots = ["{}"] * len(values)
    return Phrase(f"{', '.join(slots[:-1])} {joint} {{}}" if len(values) > 1 else "".join(slots), *values)


def log_line(kind: str, template: str, *values: object) -> LogLine:
    return LogLine(kind, _parts_of(Phrase(template, *values)))


def _parts_of(value: object) -> list[Part]:
    parts: list[Part] = []
    _append(parts, value)
    return parts


def _append(parts: list[Part], value: object) -> None:
    if isinstance(value, Phrase):
        for index, words in enumerate(value.template.split("{}")):
            if index:
                _append(parts, value.values[index - 1])
            _append(parts, words)
    elif isinstance(value, Secret):
        owner, topic = value.owner.id, value.topic
        for index, part in enumerate(_parts_of(value.words) or [Part("")]):
            parts.append(replace(part, of=owner, topic=topic, instead="" if index else value.instead))
    elif isinstance(value, Creature):
        parts.append(Part(value.name, who=value.id))
    elif isinstance(value, Part):
        parts.append(value)
    elif text := str(value):
        if parts and parts[-1] == Part(parts[-1].text):
            text = parts.pop().text + text
        parts.append(Part(text))
