"""Riding a creature that has a long torso (N3)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.effects import Condition, Effect
from wildtable.core.log import MOVED
from wildtable.core.moving import MoveAction
from wildtable.core.names import quoted
from wildtable.core.placement import carry, free_squares, place, square_of, whereabouts
from wildtable.modules.anatomy.body import body_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

# The effect's source is the mount, and its note is the name of the square where the two last were.
RIDING: Final = Condition("riding", "It shares its mount's square and goes with it.", "With its own move.", listed=())


def mount_of(game: Game, rider: Creature) -> Creature | None:
    effect = rider.effect(RIDING)
    return game.creature(effect.source) if effect else None


def rider_of(game: Game, mount: Creature) -> Creature | None:
    return next((creature for creature in game.creatures if mount_of(game, creature) is mount), None)


def _can_be_ridden(mount: Creature) -> bool:
    return body_of(mount).torso == "long" and not mount.dead


def _put_on_mount(game: Game, rider: Creature, mount: Creature) -> None:
    carry(game, rider, mount)
    rider.gain(Effect(RIDING, game.clock, mount.id, 0, whereabouts(game, mount).text))


def follow_mount(game: Game, rider: Creature, effect: Effect) -> None:
    """Move a rider to its mount after a command. It dismounts if it has moved itself or the mount can't carry it."""
    mount = game.creature(effect.source)
    if mount is not None and _can_be_ridden(mount) and whereabouts(game, rider).text == effect.note:
        if square_of(mount) != square_of(rider):
            _put_on_mount(game, rider, mount)
            game.say(MOVED, "{} rides along on {}", rider, mount)
        return
    rider.drop(effect)
    if mount is None:
        return
    game.say(MOVED, "{} dismounts from {}", rider, mount)
    if not mount.dead and square_of(mount) == square_of(rider):
        nearest_free = free_squares(game, square_of(rider), 1)
        if nearest_free:
            place(game, rider, nearest_free[0])


class Mount(MoveAction):
    verb = "mount"

    def __init__(self, actor: Creature, mount: Creature) -> None:
        super().__init__(actor)
        self.mount = mount

    def obstacle(self, game: Game) -> str:
        actor, mount = self.actor, self.mount
        if mount is actor:
            return f"{actor.name} needs somebody else to ride."
        if body_of(mount).torso != "long":
            return f"{mount.name} can't be ridden: that takes a long torso."
        for carrier in (mount, actor):
            if rider := rider_of(game, carrier):
                return f"{rider.name} is already riding {carrier.name}."
        if mount.has(RIDING):
            return f"{mount.name} is riding, and so can't be ridden."
        return self.out_of_touch(game, mount)

    def apply(self, game: Game) -> None:
        _put_on_mount(game, self.actor, self.mount)
        game.say(MOVED, "{} mounts {}", self.actor, self.mount)

    def aimed_at(self) -> Creature | None:
        return self.mount

    def words(self) -> list[str]:
        return [quoted(self.mount.name)]


def _mount_options(game: Game, actor: Creature) -> list[Deed]:
    return [
        Mount(actor, ally) for ally in game.allies(actor) if _can_be_ridden(ally) and mount_of(game, actor) is not ally
    ]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME mount OTHER",
        "For a move, climb onto a creature within 5 ft that has a long torso. Your own move dismounts you.",
        lambda args: Mount(args.actor, args.creature("OTHER")),
        _mount_options,
    )
]
