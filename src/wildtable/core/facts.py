"""What a game or module has to show about a creature, on its panel and on its printed sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.attacks import Attacking
from wildtable.core.creature import Attack, Creature

if TYPE_CHECKING:
    from wildtable.core.game import Game

# The groups that facts are shown in.
SCORES: Final = "Scores"  # its few main numbers, shown large
MOVEMENT: Final = "Movement"
ATTACKS: Final = "Attacks"
GEAR: Final = "Gear"
ABILITIES: Final = "Abilities"


class Fact:
    """One labelled value on a creature's panel and sheet."""

    def __init__(self, group: str, label: str, value: object = "", why: str = "") -> None:
        self.group = group  # one of those above, or a heading of the book's own
        self.label = label
        self.value = str(value)
        self.why = why  # how the value came about, or what the thing does


def facts_of(game: Game, creature: Creature) -> list[Fact]:
    """Return what the game and its modules have to show about a creature, with the reasons for each number."""
    return game.explaining(
        lambda: [fact for rule_set in game.setup.rule_sets for fact in rule_set.facts(game, creature)]
    )


def attack_numbers(game: Game, deed: Attacking, attack: Attack) -> tuple[str, str]:
    """Describe an attack's bonus to hit and its damage, leaving out whatever depends on the target.

    The second text explains the bonus to hit. Give the deed a copy of its creature, since preparing a roll may use up
    effects.
    """
    hit, damage = deed.hit_roll(game, attack, None), deed.damage_bonus(game, attack, None)
    deed.finish_damage(game, damage, attack)
    harm = f"{attack.dice.text}{f'{damage.sum:+}' if damage.sum else ''} {attack.type}".strip()
    return (harm, "") if attack.diameter else (f"{hit.sum:+} to hit, {harm}", f"To hit: {hit.explain()}")


def attack_fact(game: Game, creature: Creature, attack: Attack) -> Fact:
    """Return the fact that shows one attack."""
    numbers, why = attack_numbers(game, Attacking(creature.copy(), None, (attack,)), attack)
    return Fact(ATTACKS, attack.name, numbers, f"{attack.reach} ft. {why}".strip())
