"""Bringing a built or imported creature into a scene, and changing one that is there."""

import json
from collections.abc import Iterable

from fastapi import Response

from wildtable.core.building.steps import Fields
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.roster import free_squares, unused_name
from wildtable.core.schema import defaults
from wildtable.core.shapes import sheet_shapes
from wildtable.multiplayer.seats import LONGEST_NAME
from wildtable.refusal import Refusal
from wildtable.store.content import Content, overlay
from wildtable.table.revision import close_amends, revised
from wildtable.web.access import SeatRequest
from wildtable.web.characters.sheet import sheet_url


def arrive(request: SeatRequest, character: Fields, content: Content | None = None, player: str = "") -> Response:
    """Add a finished character and the content that it brings to the open scene, as one step that undo takes back."""
    table, seat, name = request.table, request.seat, character["name"]
    request.room.admit(seat)
    if request.game.find(name):
        raise Refusal(f"There is already a creature called {name}. Choose another name.")
    if not seat.designer and (own := [c.name for c in request.game.creatures if request.controls(c) and not c.dead]):
        raise Refusal(f"You are playing {listing(own)} already. Ask the Designer to add another character.")
    player = player.strip() or name[:LONGEST_NAME]
    if seat.role == "guest":
        request.room.seats.vacancy_for(player)
    game = table.scenes.game(table.scene_index.open)
    close_amends(game)
    if content:
        game = revised(game, {"content": overlay(game.setup.data["content"], content, [])})
    bring_in(game, character)
    table.commit(table.campaign.draft("edit", f"Add {name}", seat.id, table.scene_index.open), game)
    return request.ok(next=sheet_url(name)) if seat.designer else request.seat_with(name, player)


def bring_in(game: Game, character: Fields) -> None:
    """One of the party arrives beside the others, and on their side. Anybody else joins the foes.

    A namesake that the players have never met takes a number, since a refusal would give it away.
    """
    fields = dict(character)
    name, player = fields.pop("name"), fields.get("player", False)
    if namesake := game.find(name):
        rename(game, namesake, unused_name(game, name))
    side = "allies" if player else "foes"
    friends = [each for each in game.creatures if player and each.sheet.player]
    friends = friends or [each for each in game.creatures if each.side == game.side_called(side)]
    start = friends[0].at if friends else 0 if player else game.board.size - 1
    free = free_squares(game, start, 1) or [square for square in range(game.board.size) if not game.unfit(square)]
    if not free:
        raise Refusal("This scene has no free square for another creature.")
    game.add(name, friends[0].side if friends else side, free[0], fields)


def alter(game: Game, creature: Creature, before: Fields, after: Fields) -> None:
    """Change only what the editor changed, so that whatever happened in play meanwhile is kept."""
    changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    if name := changes.pop("name", None):
        rename(game, creature, name)
    unhurt = creature.hp == creature.sheet.max_hp
    game.rewrite(creature, changes)
    if unhurt:
        creature.hp = creature.sheet.max_hp
    _recount(game, creature, changes)


def _recount(game: Game, creature: Creature, changed: Iterable[str]) -> None:
    """Where play keeps its own count of a field, a new number on the sheet replaces that too."""
    counts = game.rules.describe(game, creature)
    written = defaults(sheet_shapes(game.setup.books)) | creature.sheet.fields
    for name in changed:
        if isinstance(counts.get(name), int) and counts[name] != written[name]:
            game.rules.set(game, creature, name, written[name])


def rename(game: Game, creature: Creature, name: str) -> None:
    read_command(game, f'set "{creature.name}" name {json.dumps(name, ensure_ascii=False)}').action.apply(game)
