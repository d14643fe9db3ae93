"""The band on which weapons are ranked: two with blades and one with a bow, all with attributes of 1."""

from typing import Any, Final

from wildtable.games.prowess.sheet import ATTRIBUTES

KINDS: Final = ("weapon",)

Fields = dict[str, Any]


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """Weapons have no levels."""
    return 0, "All weapons"


def aside(kind: str, entry: Fields) -> str:
    return ""


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], dict[str, list[Fields]]]:
    """The weapon goes to two of the band."""
    names = ["Sparring Blade", *([entry["name"]] * 2 if entry else ["Sparring Blade", "Sparring Bow"])]
    body: Fields = dict.fromkeys(ATTRIBUTES, 1)
    weapons: list[Fields] = [
        {"name": "Sparring Blade", "damage": "1d8"},
        {"name": "Sparring Bow", "damage": "1d6", "range": 60},
    ]
    return [body | {"weapons": [name]} for name in names], {"weapon": weapons}
