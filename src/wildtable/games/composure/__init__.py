"""Composure: three actions a turn, armor by region, and a nerve that buys rolls. Rules are cited as C1 to C11."""

from wildtable.core.catalog import Book
from wildtable.core.conditions import PRONE
from wildtable.games.composure import attacks, composure_points, dying, growth, hit_points, schema
from wildtable.games.composure.rules import Composure

BOOK = Book(
    "composure",
    "Gritty fights with three actions a turn, where a point of Composure can turn any roll until your nerve breaks.",
    __name__,
    Composure,
    verbs=[verb for topic in (attacks, composure_points, dying, growth) for verb in topic.VERBS],
    conditions=[PRONE, *dying.CONDITIONS, hit_points.BOLSTERED, composure_points.BREAKDOWN],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    content={"weapon": schema.Weapon, "perk": schema.Perk},
    words=["composure", "dodge"],
)
