"""What the Anatomy module adds to a creature's panel and printed sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.facts import GEAR, Fact, attack_fact
from wildtable.core.names import titled
from wildtable.modules.anatomy import holding
from wildtable.modules.anatomy.body import Body, body_of
from wildtable.modules.anatomy.mounting import mount_of
from wildtable.modules.anatomy.striking import distinct_strikes

if TYPE_CHECKING:
    from wildtable.core.game import Game

_BODY: Final = "Body"
_MOST_NAMES_LISTED: Final = 4


def facts(game: Game, creature: Creature) -> list[Fact]:
    body = body_of(creature)
    found = [
        Fact(_BODY, "Size", body.size if body.torso == "normal" else f"{body.size}, {body.torso} torso"),
        Fact(_BODY, "Carry limit", f"{body.carry_limit} lb", "From Might: double if long, and triple if wide."),
        Fact(_BODY, "Balance", f"{holding.balance_bonus(creature):+}", "+1 for each leg stood on beyond two."),
        *_part_facts(body),
    ]
    if mount := mount_of(game, creature):
        found.append(Fact(_BODY, "Riding", mount.name))
    found += [_held_fact(game, creature, item, limbs) for item, limbs in holding.held_items(creature).items()]
    for strike in distinct_strikes(creature):
        fact = attack_fact(game, creature, strike)
        fact.label = f"Strike: {titled(strike.name)}"
        found.append(fact)
    return found


def _part_facts(body: Body) -> list[Fact]:
    """Return one fact for each group of limbs or distals that are alike."""
    groups: dict[str, list[str]] = {}
    for part in body.parts.values():
        if part.kind:
            kind = part.kind if part.on == "torso" else f"{part.kind} on {part.on}"
            groups.setdefault(", ".join([kind, *part.traits]), []).append(part.name)
    return [
        Fact(_BODY, listing(names) if len(names) <= _MOST_NAMES_LISTED else f"{names[0]} to {names[-1]}", description)
        for description, names in groups.items()
    ]


def _held_fact(game: Game, creature: Creature, item: str, limbs: list[str]) -> Fact:
    explanation = f"Up to {holding.capacity(creature, item):g} lb is no strain."
    if penalty := holding.weight_penalty(game, creature, item):
        explanation += f" {penalty} to use it and to {game.rules.defense_name}."
    grip = "Gripped" if holding.is_gripped(game, creature, item) else "held"
    return Fact(GEAR, item, f"{grip} with {listing(limbs)}", explanation)
