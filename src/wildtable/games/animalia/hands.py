"""What is in hand: changing weapon, throwing one, and picking it up (A16, A18)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE
from wildtable.core.names import quoted
from wildtable.games.animalia.sheet import animal

if TYPE_CHECKING:
    from wildtable.core.game import Game

GROUND: Final = "ground"  # the scene's mark: [square, kind, name] for each thing that lies there


def lying_about(game: Game) -> list[list[Any]]:
    things: list[list[Any]] = game.marks.get(GROUND, [])
    return things


def without(things: list[Any], one: Any) -> list[Any]:
    rest = list(things)
    if one in rest:
        rest.remove(one)
    return rest


def _hands(game: Game, weapon: str) -> int:
    hands: int = game.setup.entry("weapon", weapon)["hands"]
    return hands


def throw(game: Game, thrower: Creature, weapon: str, square: int) -> None:
    sheet = animal(thrower)
    if weapon in sheet.weapons:
        game.rewrite(thrower, {"weapons": without(sheet.weapons, weapon), "wielding": without(sheet.wielding, weapon)})
        game.mark(GROUND, [*lying_about(game), [square, "weapon", weapon]])
        game.say(NOTE, "{}'s {} lands at {}", thrower, weapon, game.board.name(square))


class Wield(Deed):
    """Take a weapon in hand, putting the others away unless `also`. A shield stays."""

    verb = "wield"

    def __init__(self, actor: Creature, weapon: str, also: bool) -> None:
        super().__init__(actor)
        self.weapon = weapon
        self.also = also

    def obstacle(self, game: Game) -> str:
        name, sheet = self.actor.name, animal(self.actor)
        if self.weapon not in sheet.weapons:
            return f"{name} carries no {self.weapon}."
        spare = sheet.weapons.count(self.weapon) > sheet.wielding.count(self.weapon)
        if (self.also and not spare) or (not self.also and sheet.wielding == [self.weapon]):
            return f"{name} already has the {self.weapon} in hand."
        free = sheet.free_hands + (0 if self.also else sum(_hands(game, held) for held in sheet.wielding))
        if _hands(game, self.weapon) > free:
            return f"{name} has too few hands free for the {self.weapon}."
        return ""

    def apply(self, game: Game) -> None:
        kept = animal(self.actor).wielding if self.also else []
        game.rewrite(self.actor, {"wielding": [*kept, self.weapon]})
        game.say(NOTE, "{} takes the {} in hand", self.actor, self.weapon)

    def label(self) -> str:
        return f"Wield {self.weapon}" + " too" * self.also

    def words(self) -> list[str]:
        return [quoted(self.weapon), *["also"] * self.also]


class Pickup(Deed):
    """A weapon on the ground goes to a free hand, or else is carried."""

    verb = "pickup"

    def __init__(self, actor: Creature, weapon: str) -> None:
        super().__init__(actor)
        self.weapon = weapon

    def found(self, game: Game) -> list[Any] | None:
        for thing in lying_about(game):
            if thing[2] == self.weapon and (self.forced or game.board.near(self.actor.at, thing[0])):
                return thing
        return None

    def obstacle(self, game: Game) -> str:
        return "" if self.found(game) else f"No {self.weapon} lies within 5 ft of {self.actor.name}."

    def apply(self, game: Game) -> None:
        sheet = animal(self.actor)
        held = [self.weapon] if _hands(game, self.weapon) <= sheet.free_hands else []
        game.mark(GROUND, without(lying_about(game), self.found(game)))
        game.rewrite(self.actor, {"weapons": [*sheet.weapons, self.weapon], "wielding": sheet.wielding + held})
        game.say(NOTE, "{} picks up the {}{}", self.actor, self.weapon, "" if held else " and stows it")

    def label(self) -> str:
        return f"Pick up {self.weapon}"

    def words(self) -> list[str]:
        return [quoted(self.weapon)]


def _weapon(args: Args) -> str:
    name: str = args.game.setup.entry("weapon", args.word("WEAPON"))["name"]
    return name


def _wields(game: Game, actor: Creature) -> list[Deed]:
    sheet = animal(actor)
    stowed = sheet.weapons
    for held in sheet.wielding:
        stowed = without(stowed, held)
    return [
        Wield(actor, weapon, also)
        for weapon in dict.fromkeys(stowed)
        for also in (False, True)
        if _hands(game, weapon) and (not also or (sheet.wielding and _hands(game, weapon) <= sheet.free_hands))
    ]


def _pickups(game: Game, actor: Creature) -> list[Deed]:
    return [Pickup(actor, weapon) for weapon in dict.fromkeys([thing[2] for thing in lying_about(game)])]


VERBS: Final = [
    Verb(
        "NAME wield WEAPON [also]",
        "Change weapon or, with also, take a second one in hand.",
        lambda args: Wield(args.actor, _weapon(args), args.has("also")),
        _wields,
    ),
    Verb(
        "NAME pickup WEAPON",
        "Pick up a weapon from within 5 ft.",
        lambda args: Pickup(args.actor, _weapon(args)),
        _pickups,
    ),
]
