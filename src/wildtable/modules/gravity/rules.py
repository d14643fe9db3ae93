"""Where the Gravity module joins the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.creature import Creature, Sheet
from wildtable.core.effects import Condition
from wildtable.core.facts import GEAR, MOVEMENT, Fact
from wildtable.core.modifiers import ROLLS, Tally
from wildtable.core.names import titled
from wildtable.core.rules import Module
from wildtable.modules.gravity import defenses, emotions, falling, items, over_time, pull

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Gravity(Module):
    def conditions(self) -> list[Condition]:
        return [falling.UNCONSCIOUS] if self.setup.rules.unconscious == falling.UNCONSCIOUS.name else []

    def shape(self, sheet: Sheet) -> None:
        sheet.extras[defenses.KEY] = defenses.Defenses(self.setup, sheet.fields)
        if "movement" in sheet.fields:
            sheet.speed = pull.speed(float(sheet.fields["movement"]))

    def adjust(self, game: Game, stage: str, value: float) -> float:
        return pull.adjust(game, stage, value)

    def soak(self, game: Game, target: Creature, amount: int, type: str, momentum: bool) -> int:
        return defenses.soak(target, pull.with_momentum(game, amount) if momentum else amount, type)

    def modify(self, game: Game, tally: Tally) -> None:
        if tally.against and tally.stat & ROLLS:
            defenses.resist(game, tally)

    def prevents(self, game: Game, creature: Creature, kind: Condition) -> bool:
        return defenses.prevents(creature, kind)

    def describe(self, game: Game, creature: Creature) -> dict[str, Any]:
        return {
            "durability": items.durability(creature),
            "emotions": emotions.emotions(creature),
            "overtime": [over_time.report(effect) for effect in over_time.running(creature)],
        }

    def describe_scene(self, game: Game) -> dict[str, Any]:
        return {"gravity": pull.gravity(game)}

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        if name == "durability":
            items.set_durability(creature, value)
        elif name == "emotions":
            emotions.set_emotions(creature, value)
        else:
            return False
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot != "EMOTION":
            return []
        return list(dict.fromkeys([*(emotions.emotions(actor) if actor else {}), *emotions.SUGGESTED]))

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        own, fields = defenses.defenses(creature), creature.sheet.fields
        found = [Fact(MOVEMENT, "Movement", f"{fields['movement']:g} m")] if "movement" in fields else []
        for label, table in (("vulnerable", own.vulnerable), ("fortitude", own.fortitude)):
            found += [Fact("Defenses", titled(name), f"{label} {by or ''}".strip()) for name, by in table.items()]
        found += [Fact("Defenses", titled(name), "immune") for name in own.immune]
        found += [Fact("Emotions", titled(name), option) for name, option in emotions.emotions(creature).items()]
        return found + [Fact(GEAR, name, f"durability {left}") for name, left in items.durability(creature).items()]
