"""The commands that change a thing's owner: give, drop, pickup and loot (A18)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import FREE, Deed, Verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE
from wildtable.core.names import quoted
from wildtable.core.placement import square_of, whereabouts
from wildtable.games.animalia import dropped_things
from wildtable.games.animalia.dropped_things import DROPPED_THINGS, DroppedThing
from wildtable.games.animalia.inventory import (
    Thing,
    add_thing,
    capacity_refusal,
    find_thing,
    fits_in_free_hand,
    owned_things,
    removal_refusal,
    remove_thing,
)
from wildtable.grid.squares import NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game


class HandOver(Deed):
    """Hand a thing to another creature. An ally takes a weapon in a free hand, and anything else is packed."""

    verb = "give"

    def __init__(self, actor: Creature, thing: Thing, other: Creature) -> None:
        super().__init__(actor)
        self.thing = thing
        self.other = other

    def obstacle(self, game: Game) -> str:
        if self.other is self.actor:
            return f"{self.actor.name} needs somebody else to give it to."
        return (
            removal_refusal(game, self.actor, self.thing)
            or self.out_of_touch(game, self.other)
            or capacity_refusal(self.other, 1)
        )

    def apply(self, game: Game) -> None:
        # Only an ally takes it in hand. Anybody else could be hindered by having to hold it.
        in_hand = self.other.side == self.actor.side and fits_in_free_hand(game, self.other, self.thing)
        remove_thing(game, self.actor, self.thing)
        add_thing(game, self.other, self.thing, in_hand)
        game.say(NOTE, "{} gives {} the {}", self.actor, self.other, self.thing.name)

    def label(self) -> str:
        return f"Give {self.thing.name}"

    def aimed_at(self) -> Creature | None:
        return self.other

    def words(self) -> list[str]:
        return [quoted(self.thing.name), "to", quoted(self.other.name)]


class Drop(Deed):
    verb = "drop"
    effort = FREE

    def __init__(self, actor: Creature, thing: Thing) -> None:
        super().__init__(actor)
        self.thing = thing

    def obstacle(self, game: Game) -> str:
        return removal_refusal(game, self.actor, self.thing)

    def apply(self, game: Game) -> None:
        remove_thing(game, self.actor, self.thing)
        dropped_things.put_down(game, self.thing, square_of(self.actor))
        game.say(NOTE, "{} drops the {} at {}", self.actor, self.thing.name, whereabouts(game, self.actor))

    def label(self) -> str:
        return f"Drop {self.thing.name}"

    def words(self) -> list[str]:
        return [quoted(self.thing.name)]


class Pickup(Deed):
    """Pick a thing up from the ground. A weapon goes to a free hand, and anything else is packed."""

    verb = "pickup"

    def __init__(self, actor: Creature, thing: Thing) -> None:
        super().__init__(actor)
        self.thing = thing

    def within_reach(self, game: Game) -> DroppedThing | None:
        """Return the first such thing on the ground that the actor can reach."""
        for dropped in DROPPED_THINGS.get(game):
            if dropped.thing == self.thing:
                square = dropped.square(game)
                if self.forced or (square != NOWHERE and reach.can_reach_square(game, self.actor, square)):
                    return dropped
        return None

    def obstacle(self, game: Game) -> str:
        if self.within_reach(game) is None:
            return f"No {self.thing.name} lies within 5 ft of {self.actor.name}."
        return capacity_refusal(self.actor, 1)

    def apply(self, game: Game) -> None:
        in_hand = fits_in_free_hand(game, self.actor, self.thing)
        add_thing(game, self.actor, self.thing, in_hand)
        dropped = self.within_reach(game)
        assert dropped is not None
        dropped_things.remove(game, dropped)
        game.say(NOTE, "{} picks up the {}{}", self.actor, self.thing.name, "" if in_hand else " and stows it")

    def label(self) -> str:
        return f"Pick up {self.thing.name}"

    def words(self) -> list[str]:
        return [quoted(self.thing.name)]


class Loot(Deed):
    """Take one thing, or everything that can be removed, from a dead or helpless creature."""

    verb = "loot"

    def __init__(self, actor: Creature, body: Creature, thing: Thing | None = None) -> None:
        super().__init__(actor)
        self.body = body
        self.thing = thing

    def wanted_things(self, game: Game) -> list[Thing]:
        return [self.thing] if self.thing else owned_things(game, self.body)

    def obstacle(self, game: Game) -> str:
        actor, body = self.actor, self.body
        if not body.is_(HELPLESS):
            return f"{body.name} is awake, and only the dead or senseless can be looted."
        if not self.forced and not reach.can_reach(game, actor, body):
            return f"{body.name} is not within 5 ft of {actor.name}."
        refusals = [removal_refusal(game, body, thing) for thing in self.wanted_things(game)]
        if all(refusals):
            return refusals[0] if refusals else f"{body.name} has nothing to take."
        return capacity_refusal(actor, len(refusals))

    def apply(self, game: Game) -> None:
        taken = []
        for thing in self.wanted_things(game):
            if not removal_refusal(game, self.body, thing):
                remove_thing(game, self.body, thing)
                add_thing(game, self.actor, thing)
                taken.append(thing.name)
        game.say(NOTE, "{} takes from {}: {}", self.actor, self.body, listing(taken))

    def aimed_at(self) -> Creature | None:
        return self.body

    def words(self) -> list[str]:
        return [quoted(self.body.name), quoted(self.thing.name)] if self.thing else [quoted(self.body.name)]


def _read_own_thing(args: Args) -> Thing:
    return find_thing(args.game, args.word("THING"), owned_things(args.game, args.actor))


def _on_the_ground(game: Game) -> list[Thing]:
    return list(dict.fromkeys([dropped.thing for dropped in DROPPED_THINGS.get(game)]))


def _read_loot(args: Args) -> Deed:
    game, body = args.game, args.creature("OTHER")
    # Suggest names only from a body that could be looted, or a refusal would tell what a distant creature carries.
    likely = owned_things(game, body) if body.is_(HELPLESS) and reach.can_reach(game, args.actor, body) else []
    return Loot(args.actor, body, find_thing(game, args.word("LOOT"), likely) if args.has("LOOT") else None)


def _give_options(game: Game, actor: Creature) -> list[Deed]:
    near = [ally for ally in game.allies(actor) if reach.can_reach(game, actor, ally)]
    return [HandOver(actor, thing, ally) for ally in near for thing in dict.fromkeys(owned_things(game, actor))]


def _drop_options(game: Game, actor: Creature) -> list[Deed]:
    return [Drop(actor, thing) for thing in dict.fromkeys(owned_things(game, actor))]


def _pickup_options(game: Game, actor: Creature) -> list[Deed]:
    return [Pickup(actor, thing) for thing in _on_the_ground(game)]


def _loot_options(game: Game, actor: Creature) -> list[Deed]:
    near = [body for body in game.creatures if body.is_(HELPLESS) and reach.can_reach(game, actor, body)]
    return [Loot(actor, body) for body in near if body is not actor and owned_things(game, body)]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME give THING (to OTHER)",
        "Hand something to a creature within 5 ft.",
        lambda args: HandOver(args.actor, _read_own_thing(args), args.creature("to")),
        _give_options,
        permissions={"to": ANYBODY},
    ),
    Verb(
        "NAME drop THING",
        "Leave something on the ground. Free.",
        lambda args: Drop(args.actor, _read_own_thing(args)),
        _drop_options,
    ),
    Verb(
        "NAME pickup DROPPED",
        "Pick up something from within 5 ft.",
        lambda args: Pickup(args.actor, find_thing(args.game, args.word("DROPPED"), _on_the_ground(args.game))),
        _pickup_options,
    ),
    Verb(
        "NAME loot OTHER [LOOT]",
        "Take one thing, or everything, from a dead or senseless creature within 5 ft.",
        _read_loot,
        _loot_options,
    ),
]
