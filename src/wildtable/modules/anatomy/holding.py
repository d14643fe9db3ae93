"""Holding things: what parts can bear, Grip and Grab, and the legs that are left to stand on (N2, N4 to N6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import LYING, Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, SHEET, Secret
from wildtable.core.modifiers import DEFENSE, HIT, Tally
from wildtable.core.names import fold, quoted
from wildtable.modules.anatomy.body import body, part_named

if TYPE_CHECKING:
    from wildtable.core.game import Game

HELD: Final = "held"  # a creature's mark: for each item, the limbs that hold it
POUNDS_A_PENALTY: Final = 2
LEGS_TO_STAND: Final = 2


def held(creature: Creature) -> dict[str, list[str]]:
    items: dict[str, list[str]] = creature.marks.get(HELD, {})
    return items


def busy(creature: Creature, limb: str) -> list[str]:
    """What a limb holds."""
    return [item for item, limbs in held(creature).items() if limb in limbs]


def balance_bonus(creature: Creature) -> int:
    stood_on = sum(not busy(creature, leg) for leg in body(creature).legs)
    return 0 if creature.is_(LYING) else max(0, stood_on - LEGS_TO_STAND)


def capacity(creature: Creature, item: str) -> float:
    return 1 + len(held(creature)[item]) * body(creature).tiers / 2


def penalty(game: Game, creature: Creature, item: str) -> int:
    entry = game.setup.content.get("item", {}).get(fold(item))
    over = float(entry["weight"]) - capacity(creature, item) if entry else 0.0
    return -int(max(0.0, over) / POUNDS_A_PENALTY)


def holders(game: Game, item: str) -> list[Creature]:
    return [creature for creature in game.creatures if item in held(creature)]


def gripped(game: Game, creature: Creature, item: str) -> bool:
    grips = body(creature).grips
    alone = any(limb in grips and len(busy(creature, limb)) == 1 for limb in held(creature)[item])
    return alone and len(holders(game, item)) == 1


def weigh_down(game: Game, tally: Tally) -> None:
    """What is too heavy counts against defense, and against hitting with a weapon of its name."""
    weapon = fold(tally.attack.weapon) if tally.stat == HIT and tally.attack is not None else ""
    for item in held(tally.creature):
        if tally.stat == DEFENSE or fold(item) == weapon:
            tally.add(penalty(game, tally.creature, item), f"heavy {item}")


def let_go(creature: Creature) -> None:
    """The dead hold nothing, and nor does a part that the body no longer has."""
    own = body(creature)
    able = [] if creature.dead else own.grips + own.grabs
    kept = {item: [limb for limb in limbs if limb in able] for item, limbs in held(creature).items()}
    creature.mark(HELD, {item: limbs for item, limbs in kept.items() if limbs})


class Handling(Deed):
    """Something done with an item."""

    def __init__(self, actor: Creature, item: dict[str, Any]) -> None:
        super().__init__(actor)
        self.item: str = item["name"]
        self.torso: str = item.get("torso") or ""

    def obstacle(self, game: Game) -> str:
        return "" if self.item in held(self.actor) else f"{self.actor.name} is not holding the {self.item}."

    def label(self) -> str:
        return f"{super().label()} {self.item}"

    def words(self) -> list[str]:
        return [quoted(self.item)]


class Hold(Handling):
    """Holding it again changes the parts that hold it."""

    verb = "hold"
    effort = ANYTIME

    def __init__(self, actor: Creature, item: dict[str, Any], limbs: list[str]) -> None:
        super().__init__(actor, item)
        self.limbs = limbs

    def obstacle(self, game: Game) -> str:
        own = body(self.actor)
        for limb in self.limbs:
            if limb not in own.grips and limb not in own.grabs:
                return f"{self.actor.name}'s {limb} has neither Grip nor Grab, so it can't hold anything."
        return ""

    def apply(self, game: Game) -> None:
        actor = self.actor
        actor.mark(HELD, {**held(actor), self.item: self.limbs})
        strain = penalty(game, actor, self.item)
        cost = f", and its weight gives {strain} to use it and to {game.rules.defense_name}" if strain else ""
        game.say(NOTE, "{} holds the {} with {}{}", actor, self.item, listing(self.limbs), Secret(actor, SHEET, cost))

    def words(self) -> list[str]:
        return [*super().words(), "with", *[quoted(limb) for limb in self.limbs]]


class Release(Handling):
    verb = "release"
    effort = ANYTIME

    def apply(self, game: Game) -> None:
        self.actor.mark(HELD, {item: limbs for item, limbs in held(self.actor).items() if item != self.item})
        game.say(NOTE, "{} lets go of the {}", self.actor, self.item)


class Use(Handling):
    """One minor action if it is Gripped, and two if only Grab holds it. What it does is the Designer's to say."""

    verb = "use"

    def misfit(self) -> str:
        torso = body(self.actor).torso
        fits = self.torso in ("", torso)
        return "" if fits else f"The {self.item} is made for a {self.torso} torso, and {self.actor.name}'s is {torso}."

    def obstacle(self, game: Game) -> str:
        if reason := super().obstacle(game) or self.misfit():
            return reason
        everyone = holders(game, self.item)
        grabbed = not any(limb in body(each).grips for each in everyone for limb in held(each)[self.item])
        if grabbed or gripped(game, self.actor, self.item):
            return ""
        if others := [each.name for each in everyone if each is not self.actor]:
            return f"The {self.item} is also held by {listing(others)}, so it can't be used."
        return f"The {self.item} isn't Gripped: what holds it is holding something else too."

    def points(self, game: Game) -> int:
        return 2 if self.item in held(self.actor) and not gripped(game, self.actor, self.item) else 1

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} uses the {}", self.actor, self.item)


def _item(args: Args) -> dict[str, Any]:
    return args.game.setup.entry("item", args.word("ITEM"))


def _read_hold(args: Args) -> Deed:
    limbs = dict.fromkeys([part_named(args.actor, word).limb for word in args.all("with")])
    return Hold(args.actor, _item(args), list(limbs))


def _game_uses(game: Game) -> list[Verb]:
    """The game's own verbs of that name, if it has any."""
    return [verb for verb in game.setup.creature_verbs["use"] if verb not in VERBS]


def _game_would_use(game: Game, actor: Creature, item: str) -> bool:
    """Whether the game has a use for this item, such as a draught that the creature carries."""
    deeds = [deed for verb in _game_uses(game) if verb.options for deed in verb.options(game, actor)]
    return any(deed.words()[:1] == [quoted(item)] for deed in deeds)


def _read_use(args: Args) -> Deed | None:
    game, actor = args.game, args.actor
    if _game_uses(game) and not any(fold(item) == fold(args.word("ITEM")) for item in held(actor)):
        return None
    use = Use(actor, _item(args))
    return None if not use.misfit() and _game_would_use(game, actor, use.item) else use


def _in_hand(game: Game, actor: Creature) -> list[dict[str, Any]]:
    items = game.setup.content.get("item", {})
    return [items[fold(item)] for item in held(actor) if fold(item) in items]


def _releases(game: Game, actor: Creature) -> list[Deed]:
    return [Release(actor, item) for item in _in_hand(game, actor)]


def _uses(game: Game, actor: Creature) -> list[Deed]:
    return [Use(actor, item) for item in _in_hand(game, actor) if not _game_would_use(game, actor, item["name"])]


VERBS: Final[list[Verb]] = [
    Verb("NAME hold ITEM (with PART...)", "Take hold of an item, with parts that have Grip or Grab. Free.", _read_hold),
    Verb("NAME release ITEM", "Let go of an item. Free.", lambda args: Release(args.actor, _item(args)), _releases),
    Verb("NAME use ITEM", "Use an item that you hold. It costs double if only Grab holds it.", _read_use, _uses),
]
