"""Copies of a game, and stand-ins for the creatures whose sheets are secret."""

from typing import Any

from wildtable.core.creature import Creature
from wildtable.core.effects import Effect
from wildtable.core.game import Game
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.setup import Setup
from wildtable.core.state import State

# So many that no blow runs out of HP to take, which would show in its expected damage.
_PLENTY = 100_000
_SHARES = {"unhurt": 1.0, "hurt": 0.75, "badly hurt": 0.25, "down": 0.0, "dead": 0.0}


def copy_of(state: State, setup: Setup) -> Game:
    game = Game(setup)
    game.copy_from(state)
    game.set_doors(state.open_doors)
    game.creatures = [creature.copy() for creature in state.creatures]
    for creature in game.creatures:
        if any(effect.kind is not setup.condition(effect.kind.name) for effect in creature.effects):
            creature.refresh(creature.sheet, [_under(setup, effect) for effect in creature.effects])
    return game


def _under(setup: Setup, old: Effect) -> Effect:
    """Each setup makes its own conditions from content."""
    return Effect(setup.condition(old.kind.name), old.since, old.source, old.amount, old.note).updated(
        old.count, old.beat
    )


def _training(creature: Creature, skill: str) -> dict[str, Any]:
    """What its sheet's lists and tables say of one skill, and then its level too, since training may grow with that."""
    fields, kept = creature.sheet.fields, dict[str, Any]()
    for key, value in fields.items():
        if isinstance(value, dict | list) and skill in value:
            kept[key] = {skill: value[skill]} if isinstance(value, dict) else [skill]
    return kept | {"level": fields["level"]} if kept and "level" in fields else kept


def disguise(game: Game, creature: Creature, rough_health: str | None, defense: int | None) -> None:
    """Leave it a blank sheet and its plain conditions, with its exact HP only if no rough health is given.

    Where a defense is a skill that is rolled, training in it is part of that defense.
    Whether it could strike at somebody who passes is a secret, so its stand-in always could.
    """
    skill = game.rules.defense_name.lower()
    training = _training(creature, skill) if defense is not None and skill in game.rules.skills else {}
    sheet = game.setup.sheet(training | {"hp": _PLENTY if rough_health else creature.sheet.max_hp})
    sheet.attacks = (game.rules.body_attack("attack", False, "1d4", "bludgeoning"),)
    if rough_health:
        creature.hp, creature.temp_hp = int(_PLENTY * _SHARES[rough_health]), 0
    effects = [effect for effect in creature.effects if effect.kind.listed]
    creature.marks, creature.done, creature.done_before = {}, (), ()
    creature.refresh(sheet, effects)
    creature.ap = game.rules.allowance(game, creature) if game.fighting else 0
    if defense is not None:
        sheet.modifiers += (Modifier(DEFENSE, defense - game.rules.defense(game, creature).sum, "its sheet"),)
        creature.refresh(sheet, effects)
