"""Gravity: falls, momentum, effects over time, emotions and defenses, for any game. Its rules are G1 to G10."""

from wildtable.core.catalog import Book
from wildtable.modules.gravity import crafting, emotions, falling, levels, over_time, schema
from wildtable.modules.gravity.rules import Gravity

BOOK = Book(
    "gravity",
    "High and low gravity, long falls, effects over time, emotions, and vulnerability, fortitude and immunity.",
    __name__,
    Gravity,
    module=True,
    verbs=[verb for topic in (levels, falling, over_time, emotions, crafting) for verb in topic.VERBS],
    conditions=over_time.CONDITIONS,
    marks=[levels.GRAVITY],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    words=[falling.UNCONSCIOUS.name, "durability", "emotions"],
)
