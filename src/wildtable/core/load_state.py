"""Making a game again from what `State.dump` wrote. No command is replayed to do it."""

from __future__ import annotations

from sys import intern  # names are compared often, which is fastest when equal names are the same object
from typing import Any

from wildtable.core.amends import Amend
from wildtable.core.chance import Throw
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.effects import Effect
from wildtable.core.game import Game
from wildtable.core.plain_data import CreatureData, RecallData, StateData
from wildtable.core.setup import Setup
from wildtable.core.state import AmendableCommand, Offer


def load(setup: Setup, data: StateData) -> Game:
    game = Game(setup)
    recall = _recall(game, data["recall"]) if data["recall"] else None
    _fill(game, data)
    game.recall = recall
    return game


def _recall(game: Game, data: RecallData) -> AmendableCommand:
    _fill(game, data["before"])
    amends = [read_command(game, text).action for text in data["amends"]]
    action = read_command(game, data["command"]).action
    action.aside = data.get("aside", False)
    return AmendableCommand(
        game.snapshot(),
        action,
        [Throw(*throw) for throw in data["throws"]],
        tuple([amend for amend in amends if isinstance(amend, Amend)]),
    )


def _fill(game: Game, data: StateData) -> None:
    game.creatures = [_creature(game, entry) for entry in data["creatures"]]
    game.last_id, game.clock, game.round = data["last_id"], data["clock"], data["round"]
    game.order, game.turn, game.marks = tuple(map(intern, data["order"])), intern(data["turn"]), data["marks"]
    game.initiative = data.get("initiative", {})
    game.offers = tuple([Offer(*offer) for offer in data["offers"]])
    game.hazards = tuple(data["hazards"])
    game.set_doors(tuple(data["open_doors"]))


def _effect(game: Game, row: list[Any]) -> Effect:
    name, since, beat, source, amount, note, count, *dice = row
    return Effect(game.setup.condition(name), since, source, amount, note, count, "".join(dice)).updated(count, beat)


def _creature(game: Game, data: CreatureData) -> Creature:
    loaded = Creature(
        data["id"], intern(data["name"]), intern(data["side"]), data["at"], game.setup.sheet(data["fields"])
    )
    loaded.hp, loaded.temp_hp, loaded.ap, loaded.marks = data["hp"], data["temp_hp"], data["ap"], data["marks"]
    loaded.done, loaded.done_before = tuple(data["done"]), tuple(data["done_before"])
    loaded.hurt_by = tuple(data["hurt_by"])
    loaded.refresh(loaded.sheet, [_effect(game, row) for row in data["effects"]])
    # An `AmendableCommand` holds the creature objects of the state before it, so the same objects are reused.
    known = game.creature(loaded.id)
    if known is None:
        return loaded
    known.copy_from(loaded)
    return known
