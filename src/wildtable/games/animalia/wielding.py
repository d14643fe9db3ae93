"""Changing what is in hand or worn: wielding, wearing, stowing and throwing (A14, A16, A18)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, square_part
from wildtable.core.names import quoted
from wildtable.games.animalia import dropped_things, schema
from wildtable.games.animalia.inventory import (
    NO_ARMOR_CHANGE_IN_FIGHT,
    Thing,
    find_thing,
    hands_needed,
    owned_things,
    without,
)
from wildtable.games.animalia.sheet import CARRIED_FIELDS, sheet_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def throw(game: Game, thrower: Creature, weapon: str, square: int) -> None:
    """Take a thrown weapon from the thrower, and leave it on the square where it lands."""
    sheet = sheet_of(thrower)
    if weapon in sheet.weapons:
        game.rewrite(thrower, {"weapons": without(sheet.weapons, weapon), "wielding": without(sheet.wielding, weapon)})
        dropped_things.put_down(game, Thing("weapon", weapon), square)
        game.say(NOTE, "{}'s {} lands at {}", thrower, weapon, square_part(game.board, square))


class Wield(Deed):
    """Take a weapon in hand. Other weapons are put away unless `also` is set, and a shield stays in hand."""

    verb = "wield"

    def __init__(self, actor: Creature, weapon: str, also: bool) -> None:
        super().__init__(actor)
        self.weapon = weapon
        self.also = also

    def obstacle(self, game: Game) -> str:
        name, sheet = self.actor.name, sheet_of(self.actor)
        if self.weapon not in sheet.weapons:
            return f"{name} carries no {self.weapon}."
        spare = sheet.weapons.count(self.weapon) > sheet.wielding.count(self.weapon)
        if (self.also and not spare) or (not self.also and sheet.wielding == [self.weapon]):
            return f"{name} already has the {self.weapon} in hand."
        free = sheet.free_hands + (0 if self.also else sum(hands_needed(game, held) for held in sheet.wielding))
        if hands_needed(game, self.weapon) > free:
            return f"{name} has too few hands free for the {self.weapon}."
        return ""

    def apply(self, game: Game) -> None:
        kept = sheet_of(self.actor).wielding if self.also else []
        game.rewrite(self.actor, {"wielding": [*kept, self.weapon]})
        game.say(NOTE, "{} takes the {} in hand", self.actor, self.weapon)

    def label(self) -> str:
        return f"Wield {self.weapon} too" if self.also else f"Wield {self.weapon}"

    def words(self) -> list[str]:
        return [quoted(self.weapon), "also"] if self.also else [quoted(self.weapon)]


class Wear(Deed):
    """Change into spare armor or take up a spare shield. The old one is packed."""

    verb = "wear"

    def __init__(self, actor: Creature, thing: Thing) -> None:
        super().__init__(actor)
        self.kind, self.name = thing

    def changes(self) -> dict[str, object]:
        """Return the creature fields that the change of armor or shield rewrites."""
        sheet, kind = sheet_of(self.actor), self.kind
        old = [sheet.worn[kind]] if kind in sheet.worn else []
        return {kind: self.name, CARRIED_FIELDS[kind]: without(sheet.carried[kind], self.name) + old}

    def obstacle(self, game: Game) -> str:
        sheet = sheet_of(self.actor)
        if self.kind not in ("armor", "shield"):
            return f"The {self.name} is neither armor nor a shield."
        if sheet.worn.get(self.kind) == self.name:
            return f"{self.actor.name} already has the {self.name} on."
        if self.name not in sheet.carried[self.kind]:
            return f"{self.actor.name} has no {self.name}."
        if self.kind == "armor" and game.fighting:
            return NO_ARMOR_CHANGE_IN_FIGHT
        try:
            game.setup.sheet({**sheet.fields, **self.changes()})
        except Refusal as refusal:
            return str(refusal)
        return ""

    def apply(self, game: Game) -> None:
        game.rewrite(self.actor, self.changes())
        game.say(NOTE, "{} {} the {}", self.actor, "puts on" if self.kind == "armor" else "takes up", self.name)

    def label(self) -> str:
        return f"{'Put on' if self.kind == 'armor' else 'Take up'} {self.name}"

    def words(self) -> list[str]:
        return [quoted(self.name)]


class Stow(Deed):
    """Pack a weapon, shield or armor that is in use."""

    verb = "stow"

    def __init__(self, actor: Creature, thing: Thing) -> None:
        super().__init__(actor)
        self.kind, self.name = thing

    def obstacle(self, game: Game) -> str:
        if Thing(self.kind, self.name) not in _in_use(game, self.actor):
            return f"{self.actor.name} has no {self.name} in use that could be packed."
        return NO_ARMOR_CHANGE_IN_FIGHT if self.kind == "armor" and game.fighting else ""

    def apply(self, game: Game) -> None:
        sheet, kind = sheet_of(self.actor), self.kind
        if kind == "weapon":
            game.rewrite(self.actor, {"wielding": without(sheet.wielding, self.name)})
        else:
            game.rewrite(self.actor, {kind: None, CARRIED_FIELDS[kind]: [*sheet.carried[kind], self.name]})
        game.say(NOTE, "{} packs the {}", self.actor, self.name)

    def label(self) -> str:
        return f"Stow {self.name}"

    def words(self) -> list[str]:
        return [quoted(self.name)]


def _in_use(game: Game, actor: Creature) -> list[Thing]:
    """Return the weapons in hand that aren't natural, and the armor and shield in use."""
    sheet = sheet_of(actor)
    held = [Thing("weapon", name) for name in dict.fromkeys(sheet.wielding) if hands_needed(game, name)]
    return held + [Thing(kind, name) for kind, name in sheet.worn.items()]


def _spares(actor: Creature) -> list[Thing]:
    return [Thing(kind, name) for kind in ("shield", "armor") for name in dict.fromkeys(sheet_of(actor).carried[kind])]


def _read_weapon(args: Args) -> str:
    return args.game.setup.definition(schema.Weapon, args.word("WEAPON")).name


def _wield_options(game: Game, actor: Creature) -> list[Deed]:
    sheet = sheet_of(actor)
    stowed = sheet.weapons
    for held in sheet.wielding:
        stowed = without(stowed, held)
    return [
        Wield(actor, weapon, also)
        for weapon in dict.fromkeys(stowed)
        for also in (False, True)
        if hands_needed(game, weapon)
        and (not also or (sheet.wielding and hands_needed(game, weapon) <= sheet.free_hands))
    ]


def _wear_options(game: Game, actor: Creature) -> list[Deed]:
    return [Wear(actor, thing) for thing in _spares(actor)]


def _stow_options(game: Game, actor: Creature) -> list[Deed]:
    return [Stow(actor, thing) for thing in _in_use(game, actor) if thing.kind != "armor" or not game.fighting]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME wield WEAPON [also]",
        "Change weapon or, with also, take a second one in hand.",
        lambda args: Wield(args.actor, _read_weapon(args), args.has("also")),
        _wield_options,
        permissions={"also": ANYBODY},
    ),
    Verb(
        "NAME wear SPARE",
        "Take up a spare shield or, outside a fight, change into spare armor.",
        lambda args: Wear(args.actor, find_thing(args.game, args.word("SPARE"), _spares(args.actor))),
        _wear_options,
    ),
    Verb(
        "NAME stow THING",
        "Pack a weapon or shield that is in hand or, outside a fight, your armor.",
        lambda args: Stow(args.actor, find_thing(args.game, args.word("THING"), owned_things(args.game, args.actor))),
        _stow_options,
    ),
]
