"""What a creature owns, and adding a thing to its sheet or removing one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar

from wildtable.core import limits
from wildtable.core.creature import Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.names import fold
from wildtable.games.animalia import schema
from wildtable.games.animalia.sheet import CARRIED_FIELDS, sheet_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

NO_ARMOR_CHANGE_IN_FIGHT: Final = "Armor takes too long to put on or take off in a fight."

T = TypeVar("T")


class Thing(NamedTuple):
    """A weapon, armor, shield or item. Things of different kinds may share a name."""

    kind: str
    name: str


def without(things: list[T], one: T) -> list[T]:
    """Return a copy of the list with the first such item left out."""
    rest = list(things)
    if one in rest:
        rest.remove(one)
    return rest


def hands_needed(game: Game, weapon: str) -> int:
    """Return how many hands the weapon takes. A natural weapon takes none."""
    return game.setup.definition(schema.Weapon, weapon).hands


def owned_things(game: Game, creature: Creature) -> list[Thing]:
    """Return all that the creature could part with, which is everything but its natural weapons."""
    sheet = sheet_of(creature)
    things = [Thing(kind, name) for kind in CARRIED_FIELDS for name in sheet.carried[kind]]
    things += [Thing(kind, name) for kind, name in sheet.worn.items()]
    return [thing for thing in things if thing.kind != "weapon" or hands_needed(game, thing.name)]


def find_thing(game: Game, word: str, likely: list[Thing]) -> Thing:
    """Return the thing of that name, or refuse. If several kinds have the name, prefer the one among `likely`."""
    for thing in likely:
        if fold(thing.name) == fold(word):
            return thing
    for kind in CARRIED_FIELDS:
        if found := game.setup.find_definition(schema.SHAPES[kind], word):
            return Thing(kind, found.name)
    raise Refusal(
        f"There is no weapon, armor, shield or item called “{word}”.{did_you_mean(word, [t.name for t in likely])}"
    )


def removal_refusal(game: Game, owner: Creature, thing: Thing) -> str:
    """Return why the thing can't be taken from its owner, or ""."""
    kind, name = thing
    if thing not in owned_things(game, owner):
        if kind == "weapon" and not hands_needed(game, name):
            return f"{name} is a natural weapon, and stays with whoever grew it."
        return f"{owner.name} has no {name}."
    if kind == "armor" and game.fighting and name not in sheet_of(owner).carried[kind]:
        return NO_ARMOR_CHANGE_IN_FIGHT
    return ""


def capacity_refusal(creature: Creature, more: int) -> str:
    """Return why the creature can't carry that many more things, or ""."""
    if sum([len(names) for names in sheet_of(creature).carried.values()]) + more > limits.LIST_ITEMS:
        return f"{creature.name} can carry at most {limits.LIST_ITEMS:,} things."
    return ""


def remove_thing(game: Game, owner: Creature, thing: Thing) -> None:
    """Take one such thing from its owner. A spare is taken before one that is in use."""
    kind, name = thing
    sheet = sheet_of(owner)
    if name not in sheet.carried[kind]:
        game.rewrite(owner, {kind: None})
        return
    left = without(sheet.carried[kind], name)
    last = kind == "weapon" and sheet.wielding.count(name) > left.count(name)
    game.rewrite(
        owner, {CARRIED_FIELDS[kind]: left, "wielding": without(sheet.wielding, name) if last else sheet.wielding}
    )


def add_thing(game: Game, creature: Creature, thing: Thing, in_hand: bool = False) -> None:
    kind, name = thing
    sheet = sheet_of(creature)
    wielding = [*sheet.wielding, name] if in_hand else sheet.wielding
    game.rewrite(creature, {CARRIED_FIELDS[kind]: [*sheet.carried[kind], name], "wielding": wielding})


def fits_in_free_hand(game: Game, creature: Creature, thing: Thing) -> bool:
    return thing.kind == "weapon" and hands_needed(game, thing.name) <= sheet_of(creature).free_hands
