"""Opening and closing doors. Commands number them from 1, in the scene's order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Action, Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, door_part
from wildtable.core.names import counted
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

REACH: Final = 1.2  # in squares, from a creature's centre to the nearest point of a door


def within_reach(game: Game, creature: Creature) -> list[int]:
    """Return the doors that a creature can touch, nearest first, as indexes into the scene's walls."""
    return game.setup.layout.doors_within(game.board.centre(creature.at), REACH)


def _already_so(game: Game, door: int, opens: bool) -> str:
    return f"That door is already {'open' if opens else 'closed'}." if (door in game.open_doors) == opens else ""


def _toggle(game: Game, door: int) -> None:
    game.set_doors(tuple(sorted(set(game.open_doors) ^ {door})))


class HandleDoor(Deed):
    """A creature opens or closes a door: the one that is given, or else the nearest that it can."""

    def __init__(self, game: Game, actor: Creature, verb: str, door: int | None) -> None:
        super().__init__(actor)
        self.verb = verb
        self.opens = verb == "open"
        if door is None:
            door = next((near for near in within_reach(game, actor) if not _already_so(game, near, self.opens)), None)
        self.door = door
        self.number = 0 if door is None else game.setup.doors.index(door) + 1

    def obstacle(self, game: Game) -> str:
        if self.door is None:
            return f"{self.actor.name} has no door within reach to {self.verb}."
        if not (self.forced or self.door in within_reach(game, self.actor)):
            return f"{self.actor.name} has to stand beside that door to {self.verb} it."
        return _already_so(game, self.door, self.opens)

    def apply(self, game: Game) -> None:
        assert self.door is not None
        _toggle(game, self.door)
        game.say(NOTE, "{} {}s {}", self.actor, self.verb, door_part(self.door, "a door"))

    def label(self) -> str:
        return f"{self.verb.capitalize()} door {self.number}"

    def words(self) -> list[str]:
        return [str(self.number)]


class SetDoor(Action):
    """The Designer opens or closes any door."""

    verb = "door"

    def __init__(self, args: Args) -> None:
        self.door = _numbered_door(args)
        self.opens = args.word("open|close") == "open"

    def refusal(self, game: Game) -> str:
        return _already_so(game, self.door, self.opens)

    def apply(self, game: Game) -> None:
        _toggle(game, self.door)
        game.say(NOTE, "{} {}", door_part(self.door, "A door"), "opens" if self.opens else "closes")


def _numbered_door(args: Args) -> int:
    doors, number = args.game.setup.doors, args.number("N", least=1)
    if number > len(doors):
        raise Refusal(f"There is no door {number}: the map has {counted(len(doors), 'door')}.")
    return doors[number - 1]


def _verb(name: str) -> Verb:
    def read(args: Args) -> Deed:
        return HandleDoor(args.game, args.actor, name, _numbered_door(args) if args.has("N") else None)

    def options(game: Game, actor: Creature) -> list[Deed]:
        doors = [door for door in within_reach(game, actor) if not _already_so(game, door, name == "open")]
        return [HandleDoor(game, actor, name, door) for door in doors]

    return Verb(
        f"NAME {name} [N]",
        f"{name.capitalize()} the nearest door, or the one of that number.",
        read,
        options,
        labels={"N": "Door number"},
    )


VERBS: Final[list[Verb]] = [
    _verb("open"),
    _verb("close"),
    Verb(
        "door N open|close",
        "Open or close any door.",
        SetDoor,
        labels={"N": "Door number", "open|close": "Open or close"},
    ),
]
