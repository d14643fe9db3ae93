"""Crafting an item, and keeping track of its durability (G5)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.clause_permissions import designer_only
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args, new_name
from wildtable.core.log import BOON, SHEET, Secret
from wildtable.core.names import fold
from wildtable.core.set_field import amount
from wildtable.dice import parse
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

DURABILITY: Final = "durability"  # The creature mark that holds each item's durability.

_D100: Final = parse("1d100")


def durability_of(creature: Creature) -> dict[str, int]:
    items: dict[str, int] = creature.marks.get(DURABILITY, {})
    return items


def set_durability(creature: Creature, items: object) -> None:
    if not isinstance(items, dict):
        raise Refusal("durability should be a table of items, like { rope = 40 }.")
    creature.mark(DURABILITY, {new_name(name, "An item's name"): amount(name, left) for name, left in items.items()})


class Craft(Deed):
    verb = "craft"
    effort = ANYTIME

    def __init__(self, args: Args) -> None:
        super().__init__(args.actor)
        name = new_name(args.word("ITEM"), "An item's name")
        self.item = next((known for known in durability_of(args.actor) if fold(known) == fold(name)), name)
        self.stated_durability = args.number("durability", least=0) if args.has("durability") else None

    def obstacle(self, game: Game) -> str:
        full = len({*durability_of(self.actor), self.item}) > limits.LIST_ITEMS
        return f"A creature keeps track of at most {limits.LIST_ITEMS} items." if full else ""

    def apply(self, game: Game) -> None:
        actor = self.actor
        points = (
            game.chance.ask(actor.id, "durability roll", _D100)
            if self.stated_durability is None
            else self.stated_durability
        )
        actor.mark(DURABILITY, {**durability_of(actor), self.item: points})
        game.say(BOON, "{} crafts {}{}", actor, self.item, Secret(actor, SHEET, f", of durability {points}"))


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME craft ITEM [durability N]",
        "Make an item, whose durability is a d100 unless you state it.",
        Craft,
        permissions={"durability": designer_only("state a durability")},
    )
]
