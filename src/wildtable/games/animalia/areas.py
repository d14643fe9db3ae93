"""Area effects: who is inside one, and the check that halves its damage (A21)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.actions import Action, Verb
from wildtable.core.checks import Check, attempt, new_check, prepare
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.effects import afflict
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE
from wildtable.core.modifiers import FAILURE
from wildtable.core.names import keyword
from wildtable.grid.board import SOLID

if TYPE_CHECKING:
    from wildtable.core.game import Game


def centre_refusal(game: Game, square: int) -> str:
    """Return why the square can't be the centre of an area, or ""."""
    if game.board.ground[square] == SOLID:
        return f"{game.board.name(square)} is a wall, and an area needs an open square as its centre."
    return ""


def unreached(game: Game, actor: Creature, centre: int, reach: int, diameter: int) -> str:
    """Why a creature can't put an area there. Its range is to the near edge, and only walls get in the way."""
    feet, farthest = game.board.distance(actor.at, centre), reach + diameter // 2
    if feet > farthest:
        return f"{game.board.name(centre)} is {feet} ft away, and the area's centre can be {farthest} ft off at most."
    if not game.board.line(actor.at, centre).clear:
        return f"A wall is between {actor.name} and {game.board.name(centre)}."
    return ""


def caught(game: Game, centre: int, diameter: int) -> list[Creature]:
    """The living creatures inside, in scene order."""
    return game.chance.apart([c for c in game.creatures if not c.dead and game.board.covers(centre, diameter, c.at)])


def saving_check(game: Game, creature: Creature, skill: str, label: str, gives: str, source: Creature | None) -> Check:
    """Return a check to avoid harm from an area, a talent, an item or the ground. The Passed Out fail it."""
    check = new_check(game, creature, (skill,), label)
    check.other, check.against = source, keyword(gives) if gives else ""
    check.imposed = source is not None and source is not creature
    if creature.is_(HELPLESS):
        check.add(0, "Passed Out", FAILURE)
    return prepare(game, check)


def saves(game: Game, creature: Creature, skill: str, dt: int, gives: str, source: Creature | None) -> bool:
    """Roll the creature's check against an area, and return whether it passed."""
    return attempt(game, saving_check(game, creature, skill, "check against the area", gives, source), dt)


class Area(Action):
    """The Designer's `area` command, for a fire, a rockfall or a peal of thunder."""

    verb = "area"

    def __init__(self, args: Args) -> None:
        self.centre = args.square("SQUARE")
        self.diameter = args.number("DIAMETER", least=0)
        self.dice = args.dice("DICE")
        self.type = args.choice("TYPE", health.DAMAGE_TYPES, "a damage type")
        self.save = args.choice("save", args.game.rules.skills, "a skill")
        self.dt = args.number("dt")
        self.gives = args.game.setup.giveable(args.word("gives")) if args.has("gives") else None

    def refusal(self, game: Game) -> str:
        return centre_refusal(game, self.centre)

    def succeeded(self, game: Game) -> bool | None:
        return None

    def apply(self, game: Game) -> None:
        game.say(NOTE, "Something {} fills {} ft around {}", self.type, self.diameter, game.board.name(self.centre))
        for target in caught(game, self.centre, self.diameter):
            passed = saves(game, target, self.save, self.dt, self.gives.name if self.gives else "", None)
            health.suffer(game, target, self.dice, self.type, halved=passed)
            if self.gives and not passed:
                afflict(game, target, self.gives)


VERBS: Final[list[Verb]] = [
    Verb(
        "area SQUARE DIAMETER DICE TYPE (save SKILL) (dt N) [gives CONDITION]",
        "Everyone inside makes the check. Those who pass take half the damage and no condition.",
        Area,
    )
]
