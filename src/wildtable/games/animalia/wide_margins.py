"""What a wide margin offers the Designer: overkill, a mishap or a stray hit (A4, A17). None happens by itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypedDict

from wildtable.core import reach
from wildtable.core.actions import Action, Verb
from wildtable.core.checks import Check
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.damage import deal_damage
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.core.log import BOON, DOOM
from wildtable.core.state import Offer
from wildtable.dice import parse
from wildtable.games.animalia import schema
from wildtable.games.animalia.sheet import WeaponAttack, sheet_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

FOLLOW_UP_VERBS: Final = ["damage", "heal", "temp", "give", "remove", "place", "area", "fall"]


def judge_margin(game: Game, check: Check) -> None:
    """Mark a check as wide, and offer overkill or a mishap if the creature chose to make it.

    Only the log and the Designer's offers depend on the margin, so simulation and odds skip this to save time. There
    `check.wide` stays False, so no rule of Animalia's that changes a result may read it.
    """
    if not game.logging:
        return
    check.wide = check.rolled and abs(check.total - check.dt) >= game.setup.house_rules(schema.HouseRules).wide_margin
    if check.wide and check.chosen:
        verb = "overkill" if check.success else "mishap"
        game.offer(Offer(verb, check.creature.id, check.other.id if check.other else 0))


class StrayDamage(TypedDict):
    """The `detail` of a stray hit's offer."""

    type: str
    dice: str


def offer_stray_hits(game: Game, shooter: Creature, target: Creature, attack: WeaponAttack) -> None:
    """Offer a stray hit on each creature beside the line of a shot, with the damage that it would take."""
    damage: StrayDamage = {"type": attack.type, "dice": f"{attack.dice.text}+{sheet_of(shooter).level_bonus(attack)}"}
    for other in reach.beside_line(game, shooter, target):
        game.offer(Offer("stray", shooter.id, other.id, damage))


class AcceptWideMargin(Action):
    """Accept an overkill, mishap or stray hit, with a note for the log and perhaps one follow-up command."""

    reaction = True

    def __init__(self, verb: str, args: Args) -> None:
        self.verb = verb
        self.note = " ".join(args.all("TEXT"))
        self.victim = args.creature("NAME") if args.has("NAME") else None
        self.follow_up = read_command(args.game, args.word("then")).action if args.has("then") else None
        if self.follow_up and self.follow_up.verb not in FOLLOW_UP_VERBS:
            raise Refusal(f"After “then” comes one of {listing(FOLLOW_UP_VERBS, 'or')}.")

    def open_offer(self, game: Game) -> Offer | None:
        for offer in reversed(game.offers):
            if offer.verb == self.verb and (self.victim is None or offer.target == self.victim.id):
                return offer
        return None

    def refusal(self, game: Game) -> str:
        if self.open_offer(game):
            return self.follow_up.refusal(game) if self.follow_up else ""
        if self.victim:
            return f"No shot has just gone wide past {self.victim.name}."
        return f"No roll has just {'succeeded' if self.verb == 'overkill' else 'failed'} by a wide margin."

    def apply(self, game: Game) -> None:
        taken = self.open_offer(game)
        assert taken is not None
        game.offers = tuple([o for o in game.offers if o.verb != taken.verb or o.actor != taken.actor])
        actor, note = game.creature(taken.actor), f": {self.note}" if self.note else ""
        if self.victim:
            game.say(DOOM, "{}'s shot strays into {}{}", actor, self.victim, note)
            damage: StrayDamage = taken.detail
            deal_damage(game, self.victim, parse(damage["dice"]), damage["type"])
        elif self.verb == "overkill":
            game.say(BOON, "Overkill by {}{}", actor, note)
        else:
            game.say(DOOM, "A mishap for {}{}", actor, note)
        if self.follow_up:
            self.follow_up.perform(game)


VERBS: Final[list[Verb]] = [
    Verb(
        "overkill [TEXT]... [then COMMAND]",
        "After a wide success, and if the player agrees, say what more happens.",
        lambda args: AcceptWideMargin("overkill", args),
    ),
    Verb(
        "mishap [TEXT]... [then COMMAND]",
        "After a wide failure, say what goes wrong.",
        lambda args: AcceptWideMargin("mishap", args),
    ),
    Verb(
        "stray NAME [TEXT]...",
        "After a shot misses widely, let it deal its damage to a creature beside the line.",
        lambda args: AcceptWideMargin("stray", args),
    ),
]
