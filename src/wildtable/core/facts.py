"""What a game or module has to show about a creature, on its panel and on its printed sheet."""

from __future__ import annotations

from typing import Final

# Where a fact belongs.
SCORES: Final = "Scores"  # its few main numbers, shown large
MOVEMENT: Final = "Movement"
ATTACKS: Final = "Attacks"
GEAR: Final = "Gear"
ABILITIES: Final = "Abilities"


class Fact:
    def __init__(self, group: str, label: str, value: object = "", why: str = "") -> None:
        self.group = group  # one of those above, or a heading of the book's own
        self.label = label
        self.value = str(value)
        self.why = why  # how the value came about, or what the thing does
