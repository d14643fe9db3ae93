"""Composure: three actions a turn, armor by region, and Composure points that change rolls. Its rules are C1 to C11."""

from wildtable.core.catalog import Book
from wildtable.core.conditions import PRONE
from wildtable.games.composure import advancement, attacks, composure_points, dying, schema, temporary_hp
from wildtable.games.composure.rules import Composure

BOOK = Book(
    "composure",
    "Gritty fights with three actions a turn, where a point of Composure can turn any roll until your nerve breaks.",
    __name__,
    Composure,
    verbs=[verb for topic in (attacks, composure_points, dying, advancement) for verb in topic.VERBS],
    conditions=[PRONE, *dying.CONDITIONS, temporary_hp.TEMPORARY_HP, composure_points.BREAKDOWN],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    content={"weapon": schema.Weapon, "perk": schema.Perk},
    words=["composure", "dodge"],
)
