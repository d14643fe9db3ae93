"""Anatomy: bodies made of parts that hold, carry and strike, for any game. Its rules are N1 to N7."""

from wildtable.core.catalog import Book
from wildtable.modules.anatomy import holding, mounting, schema, striking
from wildtable.modules.anatomy.rules import Anatomy

BOOK = Book(
    "anatomy",
    "Bodies made of parts: extra legs and tails, holding things, riding, and unarmed strikes.",
    __name__,
    Anatomy,
    module=True,
    verbs=[*holding.VERBS, *mounting.VERBS, striking.strike_verb()],
    conditions=[mounting.RIDING],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    content={"item": schema.Item, "body": schema.Body},
    words=["balance", "held", "mounted_on"],
)
