"""What a creature owns, and the one way in which a thing leaves or joins its sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core import limits
from wildtable.core.creature import Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.names import fold
from wildtable.games.animalia.sheet import FIELDS, animal
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

ARMOR_IS_SLOW: Final = "Armor takes too long to put on or take off in a fight."

Thing = tuple[str, str]  # its kind and its name


def without(things: list[Any], one: Any) -> list[Any]:
    rest = list(things)
    if one in rest:
        rest.remove(one)
    return rest


def hands_for(game: Game, kind: str, name: str) -> int:
    hands: int = game.setup.entry(kind, name)["hands"]
    return hands


def owned(game: Game, creature: Creature) -> list[Thing]:
    """All that it could part with, which is all but its natural weapons."""
    sheet = animal(creature)
    things = [(kind, name) for kind in FIELDS for name in sheet.packed[kind]]
    things += [(kind, name) for kind, name in sheet.worn.items()]
    return [(kind, name) for kind, name in things if kind != "weapon" or hands_for(game, kind, name)]


def named(game: Game, word: str, likely: list[Thing]) -> Thing:
    """The thing of that name. Where kinds share one, it is the one among `likely`."""
    for thing in likely:
        if fold(thing[1]) == fold(word):
            return thing
    for kind in FIELDS:
        if entry := game.setup.content.get(kind, {}).get(fold(word)):
            return kind, entry["name"]
    raise Refusal(
        f"There is no weapon, armor, shield or item called “{word}”.{did_you_mean(word, [t[1] for t in likely])}"
    )


def held_fast(game: Game, owner: Creature, thing: Thing) -> str:
    """Why the owner can't be parted from it."""
    kind, name = thing
    if thing not in owned(game, owner):
        if kind == "weapon" and not hands_for(game, kind, name):
            return f"{name} is a natural weapon, and stays with whoever grew it."
        return f"{owner.name} has no {name}."
    if kind == "armor" and game.fighting and name not in animal(owner).packed[kind]:
        return ARMOR_IS_SLOW
    return ""


def laden(creature: Creature, more: int) -> str:
    if sum([len(names) for names in animal(creature).packed.values()]) + more > limits.LIST_ITEMS:
        return f"{creature.name} can carry at most {limits.LIST_ITEMS:,} things."
    return ""


def take(game: Game, owner: Creature, thing: Thing) -> None:
    """A spare goes before one that is in use."""
    kind, name = thing
    sheet = animal(owner)
    if name not in sheet.packed[kind]:
        game.rewrite(owner, {kind: None})
        return
    left = without(sheet.packed[kind], name)
    last = kind == "weapon" and sheet.wielding.count(name) > left.count(name)
    game.rewrite(owner, {FIELDS[kind]: left, "wielding": without(sheet.wielding, name) if last else sheet.wielding})


def receive(game: Game, creature: Creature, thing: Thing, in_hand: bool = False) -> None:
    kind, name = thing
    sheet = animal(creature)
    game.rewrite(creature, {FIELDS[kind]: [*sheet.packed[kind], name], "wielding": sheet.wielding + [name] * in_hand})


def fits_hand(game: Game, creature: Creature, thing: Thing) -> bool:
    return thing[0] == "weapon" and hands_for(game, thing[0], thing[1]) <= animal(creature).free_hands
