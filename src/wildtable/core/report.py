"""The state as `play --json` reports it: all that the Designer may know, in plain data with fixed names."""

from __future__ import annotations

from typing import Any

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.play import answers


def state(game: Game) -> dict[str, Any]:
    report: dict[str, Any] = {
        "round": game.round,
        "turn": game.turn or None,
        "winner": game.winner() or None,
        "clock": game.clock,
        "offers": offers(game),
        "twists": twists(game),
    }
    for rule_set in game.setup.rule_sets:
        report.update(rule_set.describe_scene(game))
    report["creatures"] = {creature.name: describe(game, creature) for creature in game.creatures}
    return report


def describe(game: Game, creature: Creature) -> dict[str, Any]:
    """Return one creature's part of the state."""
    report: dict[str, Any] = {
        "side": creature.side,
        "at": game.board.name(creature.at),
        "hp": creature.hp,
        "max_hp": creature.sheet.max_hp,
        "temp_hp": creature.temp_hp,
        "speed": game.rules.speed(game, creature),
        "conditions": conditions(creature),
    }
    for rule_set in game.setup.rule_sets:
        report.update(rule_set.describe(game, creature))
    return report


def conditions(creature: Creature) -> list[str]:
    """Return the names of a creature's conditions, as the state lists them."""
    kinds = [effect.kind for effect in creature.effects]
    hidden = [kind.hides for kind in kinds]
    return list(dict.fromkeys([name for kind in kinds for name in kind.listed if name not in hidden]))


def offers(game: Game) -> list[str]:
    """Return the reactions that can be taken now, each as the command that takes it."""
    commands = [deed.text() for offer in game.offers for deed in answers(game, offer)[:1]]
    return list(dict.fromkeys(commands))


def twists(game: Game) -> list[dict[str, str | None]]:
    """Return the offers that are open to the Designer: each one's verb, whose roll opened it, and its target."""
    found = []
    for offer in game.offers:
        actor, target = game.creature(offer.actor), game.creature(offer.target)
        if actor is not None and offer.verb in game.setup.designer_verbs:
            found.append({"verb": offer.verb, "creature": actor.name, "target": target.name if target else None})
    return found
