"""Gravity's `Module`, through which the core calls the rest of this package."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.creature import Creature, Sheet
from wildtable.core.effects import Condition
from wildtable.core.facts import GEAR, MOVEMENT, Fact
from wildtable.core.modifiers import ROLLS, Tally
from wildtable.core.names import titled
from wildtable.core.rules import Module
from wildtable.core.schema import typed
from wildtable.modules.gravity import crafting, defenses, emotions, falling, levels, over_time, schema
from wildtable.modules.gravity.metres import speed_in_feet

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Gravity(Module):
    state_names: tuple[str, ...] = ("durability", "emotions")

    def conditions(self) -> list[Condition]:
        return [falling.UNCONSCIOUS] if self.setup.rules.unconscious == falling.UNCONSCIOUS.name else []

    def shape(self, sheet: Sheet) -> None:
        fields = typed(sheet.fields, schema.Creature)
        sheet.extras[defenses.EXTRAS_KEY] = defenses.Defenses(self.setup, fields)
        if fields.movement is not None:
            sheet.speed = speed_in_feet(fields.movement)

    def adjust(self, game: Game, stage: str, value: float) -> float:
        return levels.adjust(game, stage, value)

    def soak(self, game: Game, target: Creature, amount: int, type: str, momentum: bool) -> int:
        return defenses.damage_taken(target, levels.momentum_damage(game, amount) if momentum else amount, type)

    def modify(self, game: Game, tally: Tally) -> None:
        if tally.against and tally.stat & ROLLS:
            defenses.modify_check(game, tally)

    def prevents(self, game: Game, creature: Creature, kind: Condition) -> bool:
        return defenses.is_immune(creature, kind)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        return {
            "durability": crafting.durability_of(creature),
            "emotions": emotions.emotions_of(creature),
            "overtime": [over_time.describe(effect) for effect in over_time.active_effects(creature)],
        }

    def describe_scene(self, game: Game) -> dict[str, object]:
        return {"gravity": levels.gravity_level(game)}

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        if name == "durability":
            crafting.set_durability(creature, value)
        elif name == "emotions":
            emotions.set_emotions(creature, value)
        else:
            return False
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot != "EMOTION":
            return []
        return list(dict.fromkeys([*(emotions.emotions_of(actor) if actor else {}), *emotions.SUGGESTED_EMOTIONS]))

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        own, metres = defenses.defenses_of(creature), typed(creature.sheet.fields, schema.Creature).movement
        found = [] if metres is None else [Fact(MOVEMENT, "Movement", f"{metres:g} m")]
        for label, table in (("vulnerable", own.vulnerable), ("fortitude", own.fortitude)):
            found += [
                Fact("Defenses", titled(name), f"{label} {degree or ''}".strip()) for name, degree in table.items()
            ]
        found += [Fact("Defenses", titled(name), "immune") for name in own.immune]
        found += [Fact("Emotions", titled(name), option) for name, option in emotions.emotions_of(creature).items()]
        return found + [
            Fact(GEAR, name, f"durability {left}") for name, left in crafting.durability_of(creature).items()
        ]
