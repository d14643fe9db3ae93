"""Content's `bonuses` tables as modifiers, and in words."""

from __future__ import annotations

from typing import Any, Final

from wildtable.core.circumstances import CIRCUMSTANCES
from wildtable.core.errors import listing
from wildtable.core.modifiers import ADVANTAGE, CHECK, DAMAGE, DEFENSE, DISADVANTAGE, HIT, ROLLS, SPEED, Modifier
from wildtable.core.names import titled

STATS: Final = {"check": CHECK, "hit": HIT, "roll": ROLLS, "damage": DAMAGE, "defense": DEFENSE, "speed": SPEED}
_WORDS: Final = {"check": "on checks", "hit": "to hit", "roll": "on checks and to hit"}


def modifiers(bonuses: list[dict[str, Any]], source: str) -> tuple[Modifier, ...]:
    return tuple(
        [
            Modifier(
                STATS[bonus["to"]],
                bonus["amount"],
                source,
                ADVANTAGE * bonus["advantage"] | DISADVANTAGE * bonus["disadvantage"],
                tuple(bonus["skills"]),
                tuple(bonus["when"]),
            )
            for bonus in bonuses
        ]
    )


def in_words(bonus: dict[str, Any]) -> str:
    """Such as "+2 and advantage to hit with Arm against a foe on the ground"."""
    gifts = [f"{bonus['amount']:+}"] * bool(bonus["amount"])
    gifts += [edge for edge in ("advantage", "disadvantage") if bonus[edge]]
    words = [listing(gifts), _WORDS.get(bonus["to"], bonus["to"])]
    if bonus["skills"]:
        words.append(f"with {listing([titled(skill) for skill in bonus['skills']], 'or')}")
    return " ".join(words + [CIRCUMSTANCES[name].words for name in bonus["when"]])
