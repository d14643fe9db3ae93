"""The party goes from scene to scene with its HP, conditions and gear."""

from collections.abc import Iterator
from random import Random
from typing import Any

from wildtable.core.board import FLOOR
from wildtable.core.chance import Thrown
from wildtable.core.creature import Creature
from wildtable.core.errors import Refusal
from wildtable.core.game import Game
from wildtable.core.names import fold, keyword
from wildtable.core.roster import free_squares
from wildtable.core.turns import leave_fight
from wildtable.table.revision import close_amends, revised


def travel(origin: Game, scene: Game, dice: Random) -> Game:
    """`scene` with the party of `origin` in it. Both must be copies. Nobody crosses into another game's rules."""
    party = [creature for creature in origin.creatures if creature.sheet.player]
    if not party or origin.setup.book is not scene.setup.book:
        return scene
    close_amends(scene)
    scene = _with_their_gear(scene, origin, party)
    origin.chance = scene.chance = Thrown(dice)
    # Those who have a place in the scene go first, so that the others can gather round them.
    for traveller in sorted(party, key=lambda creature: scene.find(creature.name) is None):
        if origin.fighting:
            leave_fight(origin, traveller)
        if namesake := scene.find(traveller.name):
            _take_the_place_of(namesake, traveller, origin, scene)
        else:
            _join(traveller, origin, scene)
    return scene


def _take_the_place_of(namesake: Creature, traveller: Creature, origin: Game, scene: Game) -> None:
    """It keeps the namesake's id, side, square and place in any fight."""
    if not namesake.sheet.player and fold(namesake.side) != fold(traveller.side):
        raise Refusal(f"That scene has another {namesake.name}, who is not one of the party. Rename one of them.")
    traveller.name, traveller.side = namesake.name, namesake.side
    creatures, offers = scene.creatures, scene.offers
    scene.remove(namesake)
    arrival = scene.adopt(traveller, origin, _free_square(scene, namesake.at))
    arrival.ap, arrival.done, arrival.done_before = namesake.ap, namesake.done, namesake.done_before
    namesake.become(arrival)
    scene.creatures, scene.offers = creatures, offers
    scene.rules.constrain(scene, namesake)


def _join(traveller: Creature, origin: Game, scene: Game) -> None:
    """Beside the party, and on its side. Where none of it has a place, as near as can be to the top left."""
    friends = [creature for creature in scene.creatures if creature.sheet.player]
    companion = next((friend for friend in friends if friend.side == traveller.side), friends[0] if friends else None)
    if companion:
        traveller.side = companion.side
    scene.adopt(traveller, origin, _free_square(scene, companion.at if companion else 0))


def _free_square(scene: Game, wanted: int) -> int:
    """That square, or the nearest free one that can be walked to from it, on plain floor if there is any close by."""
    free = free_squares(scene, wanted, 9) or [square for square in range(scene.board.size) if not scene.unfit(square)]
    if not free:
        raise Refusal("That scene has no room for the party.")
    return next((square for square in free if square == wanted or scene.board.ground[square] == FLOOR), free[0])


def _with_their_gear(scene: Game, origin: Game, party: list[Creature]) -> Game:
    """Bring along the content that the party names, and what that names in turn, where the scene lacks it."""
    missing = [
        (keyword(name), kind, entry)
        for kind, entries in origin.setup.content.items()
        for name, entry in entries.items()
        if name not in scene.setup.content.get(kind, {})
    ]
    wanted: list[Any] = [[each.sheet.fields, each.marks, [e.kind.name for e in each.effects]] for each in party]
    content = scene.setup.data["content"]
    while wanted and missing:
        named = set(map(keyword, _strings(wanted)))
        wanted = []
        for name, kind, entry in missing:
            if name in named:
                content = content | {kind: [*content.get(kind, []), entry]}
                wanted.append(entry)
        missing = [each for each in missing if each[0] not in named]
    return scene if content is scene.setup.data["content"] else revised(scene, {"content": content})


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings(list(data.items()))
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _strings(item)
