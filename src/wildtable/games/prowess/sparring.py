"""The standard team that a sweep ranks weapons with: two blades and a bow, all with attributes of 1."""

from typing import Final

from wildtable.core.plain_data import ContentData, Fields
from wildtable.games.prowess.sheet import ATTRIBUTES

KINDS: Final = ("weapon",)


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """Return the number and heading of the group that an entry is ranked in. All weapons are one group."""
    return 0, "All weapons"


def aside(kind: str, entry: Fields) -> str:
    """Return no reason to leave the entry out, since a fight can measure any weapon."""
    return ""


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], ContentData]:
    """Return the team's creatures and the content that they need. The weapon being ranked goes to two of them."""
    names = ["Sparring Blade", "Sparring Blade", "Sparring Bow"]
    if entry:
        names[1:] = [entry["name"]] * 2
    member: Fields = dict.fromkeys(ATTRIBUTES, 1)
    weapons: list[Fields] = [
        {"name": "Sparring Blade", "damage": "1d8"},
        {"name": "Sparring Bow", "damage": "1d6", "range": 60},
    ]
    return [member | {"weapons": [name]} for name in names], {"weapon": weapons}
