"""Format 2's rewrite of Gravity's healing and damage over time."""

from typing import Any

_NOTE = 5  # its place in an effect's row


def split_dice_from_type(state: dict[str, Any]) -> None:
    """An effect's note, such as "hot:1d6", keeps only the damage type, and the dice are added to the end of its row."""
    for creature in state["creatures"]:
        for effect in creature["effects"]:
            if effect[0] in ("healing_over_time", "damage_over_time"):
                effect[_NOTE], _, dice = effect[_NOTE].partition(":")
                effect.append(dice)
