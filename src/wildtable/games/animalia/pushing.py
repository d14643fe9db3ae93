"""Being pushed by an attack, a talent or an item. Like Reposition, it offers no opportunity attack (A23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.log import MOVED
from wildtable.core.placement import push_route, travel, whereabouts
from wildtable.games.animalia import terrain

if TYPE_CHECKING:
    from wildtable.core.game import Game


def push(game: Game, pusher: Creature, target: Creature, feet: int) -> None:
    """Drive a living target straight away from the pusher, until it has gone that far or something stops it."""
    route = None if target.dead else push_route(game, pusher, target, feet)
    if route is not None:
        travel(game, target, route)
        game.say(MOVED, "{} is pushed to {}", target, whereabouts(game, target))
        terrain.check_route(game, target, route)
