"""Animalia: three skills, four action points, and sides that share a turn. Rules are cited as A1 to A53."""

from wildtable.core.catalog import Book
from wildtable.games.animalia import (
    areas,
    attacks,
    bleeding,
    conditions,
    down_time,
    hunger,
    improvising,
    inventory_commands,
    reactions,
    reroll,
    resting,
    schema,
    skill_points,
    teamwork,
    terrain,
    use_commands,
    water,
    wide_margins,
    wielding,
)
from wildtable.games.animalia.dropped_things import DROPPED_THINGS
from wildtable.games.animalia.lasting_areas import LASTING_AREAS
from wildtable.games.animalia.rules import Animalia

BOOK = Book(
    "animalia",
    "Animal heroes who fight as a team: three skills, four action points, and a turn that the whole side shares.",
    __name__,
    Animalia,
    verbs=[
        verb
        for topic in (
            attacks,
            reactions,
            teamwork,
            use_commands,
            improvising,
            down_time,
            wielding,
            inventory_commands,
            conditions,
            hunger,
            water,
            terrain,
            reroll,
            skill_points,
            areas,
            wide_margins,
        )
        for verb in topic.VERBS
    ],
    conditions=[kind for topic in (bleeding, conditions, water, hunger, teamwork) for kind in topic.CONDITIONS],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    content=schema.SHAPES,
    marks=[DROPPED_THINGS, LASTING_AREAS, terrain.EXTREME, resting.DOWN_TIME_OFFERED],
    tables={"dangerous": schema.Dangerous},
)
