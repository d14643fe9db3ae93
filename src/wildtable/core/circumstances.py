"""The circumstances that a modifier's `when` may name, and adding the modifiers that apply to a tally."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from wildtable.core.creature import LYING, Creature
from wildtable.core.modifiers import DAMAGE, FLAT, ROLLS, Modifier, Tally
from wildtable.core.placement import ground_under
from wildtable.core.reach import can_reach
from wildtable.grid.ground import DANGEROUS, PARTIAL_COVER, UNEVEN, WATER

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Circumstance:
    def __init__(self, words: str, holds: Callable[[Game, Tally], bool]) -> None:
        self.words = words  # they end the phrase "+2 to hit ..."
        self.holds = holds


def _wounded(creature: Creature | None) -> bool:
    return creature is not None and 2 * creature.hp <= creature.sheet.max_hp


def _count_beside(game: Game, creature: Creature | None, side: str, friendly: bool, but: Creature) -> int:
    """Count a side's friends, or its foes, that are up and within 5 ft of `creature`, leaving out `but`."""
    if creature is None:
        return 0
    return sum(
        other is not but and other.up and (other.side == side) == friendly and can_reach(game, other, creature)
        for other in game.creatures
    )


CIRCUMSTANCES: Final = {
    "melee": Circumstance("in melee", lambda g, t: t.attack is not None and not t.attack.ranged),
    "ranged": Circumstance("at range", lambda g, t: t.attack is not None and t.attack.ranged),
    "reacting": Circumstance("in a reaction", lambda g, t: t.reaction),
    "imposed": Circumstance("when another creature forces the roll", lambda g, t: t.imposed),
    "resisting": Circumstance("against a condition", lambda g, t: t.against != ""),
    "first_round": Circumstance("in a fight's first round", lambda g, t: g.round == 1),
    "moved": Circumstance("after moving this round", lambda g, t: "move" in t.creature.done),
    "still": Circumstance("until moving this round", lambda g, t: "move" not in t.creature.done),
    "unhurt": Circumstance("while unhurt", lambda g, t: t.creature.hp == t.creature.sheet.max_hp),
    "wounded": Circumstance("at half HP or less", lambda g, t: _wounded(t.creature)),
    "ally_near": Circumstance(
        "with an ally within 5 ft", lambda g, t: _count_beside(g, t.creature, t.creature.side, True, t.creature) > 0
    ),
    "alone": Circumstance(
        "with no ally within 5 ft", lambda g, t: _count_beside(g, t.creature, t.creature.side, True, t.creature) == 0
    ),
    "outnumbered": Circumstance(
        "with two or more foes within 5 ft",
        lambda g, t: _count_beside(g, t.creature, t.creature.side, False, t.creature) > 1,
    ),
    "in_water": Circumstance("in water", lambda g, t: ground_under(g, t.creature) == WATER),
    "on_rough_ground": Circumstance(
        "on rough ground", lambda g, t: ground_under(g, t.creature) in (UNEVEN, DANGEROUS, PARTIAL_COVER)
    ),
    "foe_unhurt": Circumstance(
        "against an unhurt foe", lambda g, t: t.other is not None and t.other.hp == t.other.sheet.max_hp
    ),
    "foe_wounded": Circumstance("against a foe at half HP or less", lambda g, t: _wounded(t.other)),
    "foe_lying": Circumstance("against a foe on the ground", lambda g, t: t.other is not None and t.other.is_(LYING)),
    "foe_flanked": Circumstance(
        "against a foe that an ally is next to",
        lambda g, t: _count_beside(g, t.other, t.creature.side, True, t.creature) > 0,
    ),
}


def gather(game: Game, tally: Tally) -> None:
    """Add the modifiers of the creature's sheet and effects, and those of the modules."""
    if tally.creature.modified_stats & tally.stat:
        apply(game, tally, tally.creature.modifiers)
    for module in game.modules:
        module.modify(game, tally)


def apply(game: Game, tally: Tally, modifiers: tuple[Modifier, ...]) -> None:
    """Add those of `modifiers` that apply to the tally."""
    for modifier in modifiers:
        if not modifier.stats & tally.stat:
            continue
        if modifier.skills and not any(skill in tally.skills for skill in modifier.skills):
            continue
        if modifier.when and not all(CIRCUMSTANCES[name].holds(game, tally) for name in modifier.when):
            continue
        flat = game.rules.best_flat_only and tally.stat & (ROLLS | DAMAGE) != 0
        tally.add(modifier.amount, modifier.source, modifier.edge, modifier.group or (FLAT if flat else ""))
