"""Copies of a game, and stand-ins for the creatures whose sheets are secret."""

from wildtable.core.creature import Creature
from wildtable.core.effects import Effect
from wildtable.core.game import Game
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.plain_data import Fields
from wildtable.core.setup import Setup
from wildtable.core.state import State
from wildtable.multiplayer.secrecy.creature_secrets import RoughHealth

# So many that no blow runs out of HP to take, which would show in its expected damage.
_AMPLE_HP = 100_000
_SHARE_OF_HP = {"unhurt": 1.0, "hurt": 0.75, "badly hurt": 0.25, "down": 0.0, "dead": 0.0}


def copy_game(state: State, setup: Setup) -> Game:
    """Return a game with copies of the state's creatures, on that setup."""
    game = Game(setup)
    game.copy_from(state)
    game.set_doors(state.open_doors)
    game.creatures = [creature.copy() for creature in state.creatures]
    for creature in game.creatures:
        if any(effect.kind is not setup.condition(effect.kind.name) for effect in creature.effects):
            creature.refresh(creature.sheet, [_effect_in(setup, effect) for effect in creature.effects])
    return game


def _effect_in(setup: Setup, old: Effect) -> Effect:
    """Return the same effect with that setup's condition, since each setup makes its own from content."""
    return old.moved_to(setup.condition(old.kind.name), old.source)


def _training(creature: Creature, skill: str) -> Fields:
    """Return what the creature's fields say of one skill, with its level, since training may grow with that."""
    fields, kept = creature.sheet.fields, Fields()
    for key, value in fields.items():
        if isinstance(value, dict | list) and skill in value:
            kept[key] = {skill: value[skill]} if isinstance(value, dict) else [skill]
    return kept | {"level": fields["level"]} if kept and "level" in fields else kept


def make_stand_in(game: Game, creature: Creature, rough_health: RoughHealth | None, defense: int | None) -> None:
    """Give the creature a blank sheet. It keeps its listed conditions and, if no rough health is given, its HP.

    Where a defense is a skill that is rolled, training in it is part of that defense.
    Whether it could strike at somebody who passes is a secret, so its stand-in always could.
    """
    skill = game.rules.defense_name.lower()
    training = _training(creature, skill) if defense is not None and skill in game.rules.skills else {}
    sheet = game.setup.sheet(training | {"hp": _AMPLE_HP if rough_health else creature.sheet.max_hp})
    sheet.attacks = (game.rules.body_attack("attack", False, "1d4", "bludgeoning"),)
    if rough_health:
        creature.hp, creature.temp_hp = int(_AMPLE_HP * _SHARE_OF_HP[rough_health]), 0
    effects = [effect for effect in creature.effects if effect.kind.listed]
    creature.marks, creature.done, creature.done_before = {}, (), ()
    creature.refresh(sheet, effects)
    creature.ap = game.rules.allowance(game, creature) if game.fighting else 0
    if defense is not None:
        sheet.modifiers += (Modifier(DEFENSE, defense - game.rules.defense(game, creature).sum, "its sheet"),)
        creature.refresh(sheet, effects)
