"""What a game or module has to show about a creature, on its panel and on its printed sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.attacks import Attacking
from wildtable.core.creature import Attack, Creature

if TYPE_CHECKING:
    from wildtable.core.game import Game

# Where a fact belongs.
SCORES: Final = "Scores"  # its few main numbers, shown large
MOVEMENT: Final = "Movement"
ATTACKS: Final = "Attacks"
GEAR: Final = "Gear"
ABILITIES: Final = "Abilities"


class Fact:
    def __init__(self, group: str, label: str, value: object = "", why: str = "") -> None:
        self.group = group  # one of those above, or a heading of the book's own
        self.label = label
        self.value = str(value)
        self.why = why  # how the value came about, or what the thing does


def attack_fact(game: Game, creature: Creature, attack: Attack) -> Fact:
    """An attack's bonus to hit, its damage and its reach, before anything that depends on the target."""
    deed = Attacking(creature.copy(), None, (attack,))  # a copy, since a roll may use things up
    hit, damage = deed.hit_roll(game, attack, None), deed.damage_bonus(game, attack, None)
    deed.finish_damage(game, damage, attack)
    dice = attack.dice.text + (f"{damage.sum:+}" if damage.sum else "")
    about = f"{attack.reach} ft. To hit: {hit.explain()}"
    return Fact(ATTACKS, attack.name, f"{hit.sum:+} to hit, {dice} {attack.type}".strip(), about)
