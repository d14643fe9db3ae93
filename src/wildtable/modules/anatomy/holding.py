"""Holding items: Grip and Grab, the weight that limbs can bear, and balance on the free legs (N2, N4 to N6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import LYING, Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, SHEET, Secret
from wildtable.core.modifiers import DEFENSE, HIT, Tally
from wildtable.core.names import fold, quoted
from wildtable.modules.anatomy.body import body_of, part_named
from wildtable.modules.anatomy.schema import Item

if TYPE_CHECKING:
    from wildtable.core.game import Game

HELD: Final = "held"  # The creature mark that `held_items` reads.
POUNDS_PER_PENALTY: Final = 2
LEGS_TO_STAND: Final = 2


def held_items(creature: Creature) -> dict[str, list[str]]:
    """Return the name of each item that the creature holds, with the limbs that hold it."""
    items: dict[str, list[str]] = creature.marks.get(HELD, {})
    return items


def items_held_by(creature: Creature, limb: str) -> list[str]:
    """Return the names of the items that one limb holds."""
    return [item for item, limbs in held_items(creature).items() if limb in limbs]


def balance_bonus(creature: Creature) -> int:
    """Return 1 for each leg beyond two that the creature stands on. A leg that holds something doesn't count."""
    stood_on = sum(not items_held_by(creature, leg) for leg in body_of(creature).legs)
    return 0 if creature.is_(LYING) else max(0, stood_on - LEGS_TO_STAND)


def capacity(creature: Creature, item: str) -> float:
    """Return the pounds that the limbs holding an item can bear with no penalty."""
    return 1 + len(held_items(creature)[item]) * body_of(creature).holding_tiers / 2


def weight_penalty(game: Game, creature: Creature, item: str) -> int:
    """Return the penalty, as 0 or less, for a held item that weighs more than its limbs can bear."""
    definition = game.setup.find_definition(Item, item)
    excess = definition.weight - capacity(creature, item) if definition else 0.0
    return -int(max(0.0, excess) / POUNDS_PER_PENALTY)


def holders(game: Game, item: str) -> list[Creature]:
    return [creature for creature in game.creatures if item in held_items(creature)]


def is_gripped(game: Game, creature: Creature, item: str) -> bool:
    """Return whether a limb with Grip holds this item and nothing else, and nobody else holds it."""
    grips = body_of(creature).grip_limbs
    alone = any(limb in grips and len(items_held_by(creature, limb)) == 1 for limb in held_items(creature)[item])
    return alone and len(holders(game, item)) == 1


def add_weight_penalties(game: Game, tally: Tally) -> None:
    """Add each held item's weight penalty to defense, or to a hit roll with the weapon of the item's name."""
    weapon = fold(tally.attack.weapon) if tally.stat == HIT and tally.attack is not None else ""
    for item in held_items(tally.creature):
        if tally.stat == DEFENSE or fold(item) == weapon:
            tally.add(weight_penalty(game, tally.creature, item), f"heavy {item}")


def release_unholdable(game: Game, creature: Creature) -> None:
    """Release everything if the creature is dead, and otherwise free any limb that can no longer hold things."""
    body = body_of(creature)
    able = [] if creature.dead else body.grip_limbs + body.grab_limbs
    kept = {item: [limb for limb in limbs if limb in able] for item, limbs in held_items(creature).items()}
    creature.mark(HELD, {item: limbs for item, limbs in kept.items() if limbs})
    for item, limbs in kept.items():
        if not limbs:
            game.say(NOTE, "{} can no longer hold the {}", creature, item)


class ItemDeed(Deed):
    """Something that a creature does with an item. By default it must be holding the item."""

    def __init__(self, actor: Creature, item: Item) -> None:
        super().__init__(actor)
        self.item: str = item.name
        self.required_torso: str = item.torso or ""

    def obstacle(self, game: Game) -> str:
        return "" if self.item in held_items(self.actor) else f"{self.actor.name} is not holding the {self.item}."

    def label(self) -> str:
        return f"{super().label()} {self.item}"

    def words(self) -> list[str]:
        return [quoted(self.item)]


class Hold(ItemDeed):
    """Take hold of an item or, if it is already held, change the limbs that hold it."""

    verb = "hold"
    effort = ANYTIME

    def __init__(self, actor: Creature, item: Item, limbs: list[str]) -> None:
        super().__init__(actor, item)
        self.limbs = limbs

    def obstacle(self, game: Game) -> str:
        body = body_of(self.actor)
        for limb in self.limbs:
            if limb not in body.grip_limbs and limb not in body.grab_limbs:
                return f"{self.actor.name}'s {limb} has neither Grip nor Grab, so it can't hold anything."
        return ""

    def apply(self, game: Game) -> None:
        actor = self.actor
        actor.mark(HELD, {**held_items(actor), self.item: self.limbs})
        penalty = weight_penalty(game, actor, self.item)
        cost = f", and its weight gives {penalty} to use it and to {game.rules.defense_name}" if penalty else ""
        game.say(NOTE, "{} holds the {} with {}{}", actor, self.item, listing(self.limbs), Secret(actor, SHEET, cost))

    def words(self) -> list[str]:
        return [*super().words(), "with", *[quoted(limb) for limb in self.limbs]]


class Release(ItemDeed):
    verb = "release"
    effort = ANYTIME

    def apply(self, game: Game) -> None:
        self.actor.mark(HELD, {item: limbs for item, limbs in held_items(self.actor).items() if item != self.item})
        game.say(NOTE, "{} lets go of the {}", self.actor, self.item)


class UseHeldItem(ItemDeed):
    """Use an item, for one minor action if it is Gripped and two if only Grab holds it. The Designer says how."""

    verb = "use"

    def wrong_torso(self) -> str:
        """Return the sentence that refuses an item made for another type of torso, or "" if it fits."""
        torso = body_of(self.actor).torso
        fits = self.required_torso in ("", torso)
        return (
            ""
            if fits
            else f"The {self.item} is made for a {self.required_torso} torso, and {self.actor.name}'s is {torso}."
        )

    def obstacle(self, game: Game) -> str:
        if reason := super().obstacle(game) or self.wrong_torso():
            return reason
        everyone = holders(game, self.item)
        only_grabbed = not any(
            limb in body_of(each).grip_limbs for each in everyone for limb in held_items(each)[self.item]
        )
        if only_grabbed or is_gripped(game, self.actor, self.item):
            return ""
        if others := [each.name for each in everyone if each is not self.actor]:
            return f"The {self.item} is also held by {listing(others)}, so it can't be used."
        return f"The {self.item} isn't Gripped: what holds it is holding something else too."

    def points(self, game: Game) -> int:
        return 2 if self.item in held_items(self.actor) and not is_gripped(game, self.actor, self.item) else 1

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} uses the {}", self.actor, self.item)


def _read_item(args: Args) -> Item:
    return args.game.setup.definition(Item, args.word("ITEM"))


def _read_hold(args: Args) -> Deed:
    limbs = dict.fromkeys([part_named(args.actor, word).limb for word in args.all("with")])
    return Hold(args.actor, _read_item(args), list(limbs))


def _host_use_verbs(game: Game) -> list[Verb]:
    """Return the `use` verbs of the game that hosts this module, if it has any."""
    return [verb for verb in game.setup.creature_verbs["use"] if verb not in VERBS]


def _host_can_use(game: Game, actor: Creature, item: str) -> bool:
    """Return whether the host game has its own use for this item, such as a draught that the creature carries."""
    deeds = [deed for verb in _host_use_verbs(game) if verb.options for deed in verb.options(game, actor)]
    return any(deed.words()[:1] == [quoted(item)] for deed in deeds)


def _read_use(args: Args) -> Deed | None:
    """Return this module's `use`, or None to leave the command to the host game's."""
    game, actor = args.game, args.actor
    if _host_use_verbs(game) and not any(fold(item) == fold(args.word("ITEM")) for item in held_items(actor)):
        return None
    use = UseHeldItem(actor, _read_item(args))
    return None if not use.wrong_torso() and _host_can_use(game, actor, use.item) else use


def _held_definitions(game: Game, actor: Creature) -> list[Item]:
    found = [game.setup.find_definition(Item, name) for name in held_items(actor)]
    return [item for item in found if item is not None]


def _release_options(game: Game, actor: Creature) -> list[Deed]:
    return [Release(actor, item) for item in _held_definitions(game, actor)]


def _use_options(game: Game, actor: Creature) -> list[Deed]:
    return [
        UseHeldItem(actor, item) for item in _held_definitions(game, actor) if not _host_can_use(game, actor, item.name)
    ]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME hold ITEM (with PART...)",
        "Take hold of an item, with parts that have Grip or Grab. Free.",
        _read_hold,
        permissions={"with": ANYBODY},
    ),
    Verb(
        "NAME release ITEM",
        "Let go of an item. Free.",
        lambda args: Release(args.actor, _read_item(args)),
        _release_options,
    ),
    Verb("NAME use ITEM", "Use an item that you hold. It costs double if only Grab holds it.", _read_use, _use_options),
]
