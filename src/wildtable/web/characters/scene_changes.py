"""Adding a built or imported character to the open scene, and editing a creature that is there."""

import json
from collections.abc import Iterable

from fastapi import Response

from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.placement import free_squares, square_of
from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.roster import unused_name
from wildtable.core.schema import defaults
from wildtable.core.shapes import sheet_shapes
from wildtable.grid.rooms import largest_room
from wildtable.multiplayer.seats import LONGEST_NAME
from wildtable.multiplayer.views.links import sheet_url
from wildtable.refusal import Refusal
from wildtable.store.content import overlay
from wildtable.table.party import arrival_square
from wildtable.table.revision import close_amends, revised
from wildtable.web.access import SeatRequest
from wildtable.web.characters.replies import CharacterSaved


def add_character(
    request: SeatRequest, character: Fields, content: ContentData | None = None, player: str = ""
) -> Response:
    """Add a finished character, and the content that it brings, to the open scene as one step that can be undone.

    It goes to the caller's seat. A guest gets a new seat, under the name `player`.
    """
    table, seat, name = request.table, request.seat, character["name"]
    request.room.refuse_if_paused(seat)
    if request.game.find(name):
        raise Refusal(f"There is already a creature called {name}. Choose another name.")
    if not seat.designer and (own := [c.name for c in request.game.creatures if request.controls(c) and not c.dead]):
        raise Refusal(f"You are playing {listing(own)} already. Ask the Designer to add another character.")
    player = player.strip() or name[:LONGEST_NAME]
    if seat.role == "guest":
        request.room.seats.name_for_new_player(player)
    game = table.scenes.game(table.scene_index.open)
    close_amends(game)
    if content:
        game = revised(game, {"content": overlay(game.setup.data["content"], content, [])})
    _add_to_game(game, character)
    table.commit(table.campaign.new_entry("edit", f"Add {name}", seat.id, table.scene_index.open), game)
    return request.json(CharacterSaved(next=sheet_url(name))) if seat.designer else request.seat_with(name, player)


def _add_to_game(game: Game, character: Fields) -> None:
    """Place a player's character beside the party and on its side, and any other creature with the foes.

    The first of either goes in the largest room: a hero in its middle, and a foe at its bottom right.

    An unseen creature that has the same name is given a number, since refusing the name would reveal that it is there.
    """
    fields = dict(character)
    name, player = fields.pop("name"), fields.get("player", False)
    if same_name := game.find(name):
        _rename(game, same_name, unused_name(game, name))
    side = "allies" if player else "foes"
    friends = [each for each in game.creatures if player and each.sheet.player]
    friends = friends or [each for each in game.creatures if each.side == game.side_called(side)]
    start = (
        square_of(friends[0])
        if friends
        else arrival_square(game)
        if player
        else max(largest_room(game.board), default=0)
    )
    free = free_squares(game, start, 1) or [square for square in range(game.board.size) if not game.no_room(square)]
    if not free:
        raise Refusal("This scene has no free square for another creature.")
    game.add(name, friends[0].side if friends else side, free[0], fields)


def edit_creature(game: Game, creature: Creature, before: Fields, after: Fields) -> None:
    """Change only the fields that differ from `before` to `after`, so that what happened in play meanwhile is kept."""
    changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    if name := changes.pop("name", None):
        _rename(game, creature, name)
    unhurt = creature.hp == creature.sheet.max_hp
    game.rewrite(creature, changes)
    if unhurt:
        creature.hp = creature.sheet.max_hp
    _update_counters(game, creature, changes)


def _update_counters(game: Game, creature: Creature, changed: Iterable[str]) -> None:
    """Set each number that play counts apart from the sheet, such as Focus, to its changed field's new value."""
    counts = game.rules.describe(game, creature)
    written = defaults(sheet_shapes(game.setup.books)) | creature.sheet.fields
    for name in changed:
        if isinstance(counts.get(name), int) and counts[name] != written[name]:
            game.rules.set(game, creature, name, written[name])


def _rename(game: Game, creature: Creature, name: str) -> None:
    """Rename a creature with the `set` command, which checks the name and logs the change."""
    read_command(game, f'set "{creature.name}" name {json.dumps(name, ensure_ascii=False)}').action.apply(game)
