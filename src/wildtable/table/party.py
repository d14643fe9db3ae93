"""The party goes from scene to scene with its HP, conditions and gear."""

from random import Random
from typing import Any

from wildtable.core.chance import TableDice
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.roster import free_squares
from wildtable.core.turns import leave_fight
from wildtable.grid.board import FLOOR
from wildtable.refusal import Refusal
from wildtable.store.content import lacking, named_by, overlay
from wildtable.table.revision import close_amends, revised


def travellers(origin: Game, scene: Game) -> list[Creature]:
    """The party. Nobody crosses into another game's rules."""
    return [each for each in origin.creatures if each.sheet.player and origin.setup.book is scene.setup.book]


def strangers(origin: Game, scene: Game) -> list[Creature]:
    """The scene's own heroes, who are not among those who would travel to it."""
    names = {fold(traveller.name) for traveller in travellers(origin, scene)}
    return [each for each in scene.creatures if names and each.sheet.player and fold(each.name) not in names]


def travel(origin: Game, scene: Game, dice: Random, stand_ins: bool = False) -> Game:
    """`scene` with the party of `origin` in it. Both must be copies."""
    party = travellers(origin, scene)
    if not party:
        return scene
    close_amends(scene)
    scene = _with_their_gear(scene, origin, party)
    origin.chance = scene.chance = TableDice(dice)
    if stand_ins:
        _give_way(strangers(origin, scene), party, scene)
    # Those who have a place in the scene go first, so that the others can gather round them.
    for traveller in sorted(party, key=lambda creature: scene.find(creature.name) is None):
        if origin.fighting:
            leave_fight(origin, traveller)
        traveller.refresh(traveller.sheet, [e for e in traveller.effects if e.kind.name in scene.setup.conditions])
        if namesake := scene.find(traveller.name):
            _take_the_place_of(namesake, traveller, origin, scene)
        else:
            _join(traveller, origin, scene)
    return scene


def _give_way(stand_ins: list[Creature], party: list[Creature], scene: Game) -> None:
    """Each becomes the namesake of a traveller who has none, and those left over go."""
    unplaced = [traveller.name for traveller in party if scene.find(traveller.name) is None]
    for stand_in in stand_ins:
        if unplaced:
            slot, stand_in.name = scene.turn_name(stand_in), unplaced.pop(0)
            scene.order = tuple(scene.turn_name(stand_in) if each == slot else each for each in scene.order)
            scene.turn = scene.turn_name(stand_in) if scene.turn == slot else scene.turn
        else:
            scene.remove(stand_in)


def _take_the_place_of(namesake: Creature, traveller: Creature, origin: Game, scene: Game) -> None:
    """It keeps the namesake's id, side, square and place in any fight."""
    if not namesake.sheet.player and fold(namesake.side) != fold(traveller.side):
        raise Refusal(f"That scene has another {namesake.name}, who is not one of the party. Rename one of them.")
    traveller.name, traveller.side = namesake.name, namesake.side
    creatures, offers = scene.creatures, scene.offers
    scene.remove(namesake)
    arrival = scene.add_from_scene(traveller, origin, _free_square(scene, namesake.at))
    arrival.ap, arrival.done, arrival.done_before = namesake.ap, namesake.done, namesake.done_before
    namesake.copy_from(arrival)
    scene.creatures, scene.offers = creatures, offers
    scene.rules.constrain(scene, namesake)


def _join(traveller: Creature, origin: Game, scene: Game) -> None:
    """Beside the party, and on its side. Where none of it has a place, as near as can be to the top left."""
    friends = [creature for creature in scene.creatures if creature.sheet.player]
    companion = next((friend for friend in friends if friend.side == traveller.side), friends[0] if friends else None)
    if companion:
        traveller.side = companion.side
    scene.add_from_scene(traveller, origin, _free_square(scene, companion.at if companion else 0))


def _free_square(scene: Game, wanted: int) -> int:
    """That square, or the nearest free one that can be walked to from it, on plain floor if there is any close by."""
    free = free_squares(scene, wanted, 9) or [square for square in range(scene.board.size) if not scene.unfit(square)]
    if not free:
        raise Refusal("That scene has no room for the party.")
    return next((square for square in free if square == wanted or scene.board.ground[square] == FLOOR), free[0])


def _with_their_gear(scene: Game, origin: Game, party: list[Creature]) -> Game:
    """Bring along the content that the party names, and what that names in turn, where the scene lacks it."""
    content = scene.setup.data["content"]
    gear = named_by(belongings(party), lacking(origin.setup.data["content"], content))
    return revised(scene, {"content": overlay(content, gear, [])}) if gear else scene


def belongings(creatures: list[Creature]) -> list[Any]:
    """All that they have which might name some content."""
    return [[each.sheet.fields, words_in(each.marks), [e.kind.name for e in each.effects]] for each in creatures]


def words_in(marks: object) -> list[str]:
    """The rules may keep a name in their marks as a value or as a key."""
    if isinstance(marks, dict):
        return words_in(list(marks.items()))
    if isinstance(marks, list | tuple):
        return [word for item in marks for word in words_in(item)]
    return [marks] if isinstance(marks, str) else []
