"""Who may use each clause of a creature's command: anybody who plays the creature, or only the Designer."""

from __future__ import annotations

from typing import Final


class Permission:
    """`action` ends the refusal "Only the Designer can...". It is empty if anybody may use the clause."""

    def __init__(self, action: str) -> None:
        self.action = action
        self.designer_only = action != ""


ANYBODY: Final = Permission("")


def designer_only(action: str) -> Permission:
    """Return the permission of a clause that players may not use, as in `designer_only("set a DT")`."""
    return Permission(action)


# These clauses rule on a roll. They are the Designer's in every verb of every book, unless the verb says otherwise.
RULINGS_ON_A_ROLL: Final = {
    "dt": designer_only("set a DT"),
    "bonus": designer_only("give a bonus"),
    "advantage": designer_only("give advantage"),
    "disadvantage": designer_only("give disadvantage"),
    "cover": designer_only("rule on cover"),
}
