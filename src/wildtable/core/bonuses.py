"""Turning content's `bonuses` tables into modifiers, and into words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from wildtable.core.circumstances import CIRCUMSTANCES
from wildtable.core.errors import listing
from wildtable.core.modifiers import ADVANTAGE, CHECK, DAMAGE, DEFENSE, DISADVANTAGE, HIT, ROLLS, SPEED, Modifier
from wildtable.core.names import titled
from wildtable.core.plain_data import Fields
from wildtable.core.schema import typed
from wildtable.core.shapes import Bonus

STATS: Final = {"check": CHECK, "hit": HIT, "roll": ROLLS, "damage": DAMAGE, "defense": DEFENSE, "speed": SPEED}
_WORDS: Final = {"check": "on checks", "hit": "to hit", "roll": "on checks and to hit"}


def modifiers(bonuses: Sequence[Bonus | Fields], source: str) -> tuple[Modifier, ...]:
    """Return the modifiers that an entry's `bonuses` give, each naming `source`."""
    return tuple([_modifier(typed(bonus, Bonus), source) for bonus in bonuses])


def _modifier(bonus: Bonus, source: str) -> Modifier:
    edge = (ADVANTAGE if bonus.advantage else 0) | (DISADVANTAGE if bonus.disadvantage else 0)
    return Modifier(STATS[bonus.to], bonus.amount, source, edge, tuple(bonus.skills), tuple(bonus.when))


def in_words(written: Bonus | Fields) -> str:
    """Describe a bonus, as in "+2 and advantage to hit with Arm against a foe on the ground"."""
    bonus = typed(written, Bonus)
    gains = [f"{bonus.amount:+}"] if bonus.amount else []
    if bonus.advantage:
        gains.append("advantage")
    if bonus.disadvantage:
        gains.append("disadvantage")
    words = [listing(gains), _WORDS.get(bonus.to, bonus.to)]
    if bonus.skills:
        words.append(f"with {listing([titled(skill) for skill in bonus.skills], 'or')}")
    return " ".join(words + [CIRCUMSTANCES[name].words for name in bonus.when])
