"""What a game or module has to show about a creature, on its panel and on its printed sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.attacks import Attacking
from wildtable.core.checks import Check, new_check, prepare
from wildtable.core.creature import HELPLESS, LYING, Attack, Creature
from wildtable.core.errors import listing
from wildtable.core.modifiers import ADVANTAGE, DISADVANTAGE, FAILURE
from wildtable.grid.squares import FEET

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


def speed_fact(game: Game, creature: Creature, halved_for: list[str] | None = None) -> Fact:
    """Return the creature's speed, with a working that ends in it. `halved_for` names whatever halves it."""
    speed, pace = game.rules.speed(game, creature), game.rules.pace(game, creature)
    why = pace.explain()
    stopped = [effect.kind for flag in (HELPLESS, LYING) for effect in creature.effects if effect.kind.flags & flag]
    if stopped:
        why += f", but being {stopped[0].title} makes it {speed}"
    elif speed != pace.sum:
        steps = [f"halved for {reason}" for reason in halved_for or []]
        steps.append("rounded down" if speed > FEET else f"never under {FEET} ft")
        why += f"; {listing(steps)}, that is {speed}"
    return Fact(SCORES, "Speed", speed, why)


def plain_check(game: Game, creature: Creature, skill: str) -> Check:
    """Return a check of one skill as the creature would make it now, without using up any of its effects."""
    return prepare(game, new_check(game, creature.copy(), (skill,), ""))


def check_bonus(check: Check) -> str:
    """Return all that a check adds to its d20, such as "+4+1d4", or else say that it fails."""
    return "fails" if check.edges & FAILURE else f"{check.sum:+}{check.extra}"


def check_working(check: Check) -> str:
    """Return how `check_bonus` comes about."""
    if check.edges & FAILURE:
        return f"It fails without a roll: {check.sources(FAILURE).text}."
    return check.explain() + (f", and {check.extra[1:]} {check.extra_source}".rstrip() if check.extra else "")


def attack_numbers(game: Game, deed: Attacking, attack: Attack) -> tuple[str, str]:
    """Describe an attack's bonus to hit and its damage, leaving out whatever depends on the target.

    The second text explains the bonus to hit. Give the deed a copy of its creature, since preparing a roll may use up
    effects.
    """
    hit, damage = deed.hit_roll(game, attack, None), deed.damage_bonus(game, attack, None)
    deed.finish_damage(game, damage, attack)
    harm = f"{attack.dice.text}{f'{damage.sum:+}' if damage.sum else ''} {attack.type}".strip()
    if attack.diameter:
        return harm, ""
    edge = {ADVANTAGE: " with advantage", DISADVANTAGE: " with disadvantage"}.get(hit.edges, "")
    return f"{check_bonus(hit)} to hit{edge}, {harm}", f"To hit: {check_working(hit)}"


def attack_fact(game: Game, creature: Creature, attack: Attack) -> Fact:
    """Return the fact that shows one attack."""
    numbers, why = attack_numbers(game, Attacking(creature.copy(), None, (attack,)), attack)
    return Fact(ATTACKS, attack.name, numbers, f"{attack.reach} ft. {why}".strip())
