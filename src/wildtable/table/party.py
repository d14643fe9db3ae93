"""Bringing the party from one scene to another, with its HP, conditions and gear."""

from random import Random

from wildtable.core.chance import TableDice
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.placement import free_squares, no_room_for, square_of
from wildtable.core.turns import leave_fight
from wildtable.grid.ground import FLOOR
from wildtable.grid.rooms import largest_room
from wildtable.refusal import Refusal
from wildtable.store.content import missing_from, named_by, overlay
from wildtable.table.revision import close_amends, revised

_SQUARES_CONSIDERED = 9  # how many of the nearest free squares are searched for plain floor


def arriving_party(origin: Game, scene: Game) -> list[Creature]:
    """Return the party of `origin`, or nobody if `scene` is for another game."""
    return [each for each in origin.creatures if each.sheet.player and origin.setup.book is scene.setup.book]


def other_heroes(origin: Game, scene: Game) -> list[Creature]:
    """Return the heroes of `scene` who have no match by name in the arriving party. If nobody arrives, return none."""
    names = {fold(traveller.name) for traveller in arriving_party(origin, scene)}
    return [each for each in scene.creatures if names and each.sheet.player and fold(each.name) not in names]


def bring_party(origin: Game, scene: Game, dice: Random, stand_ins: bool = False) -> Game:
    """Return `scene` with the party of `origin` in it. Both games are changed, so both must be copies.

    With `stand_ins`, the scene's other heroes are placeholders: the party takes their squares, and they go.
    """
    party = arriving_party(origin, scene)
    if not party:
        return scene
    close_amends(scene)
    scene = _with_party_content(scene, origin, party)
    origin.chance = scene.chance = TableDice(dice)
    if stand_ins:
        _assign_placeholders(other_heroes(origin, scene), party, scene)
    # Those who have a place in the scene go first, so that the others can gather round them.
    for traveller in sorted(party, key=lambda creature: scene.find(creature.name) is None):
        if origin.fighting:
            leave_fight(origin, traveller)
        traveller.refresh(traveller.sheet, [e for e in traveller.effects if e.kind.name in scene.setup.conditions])
        if same_name := scene.find(traveller.name):
            _replace(same_name, traveller, origin, scene)
        else:
            _add_beside_party(traveller, origin, scene)
    return scene


def _assign_placeholders(placeholders: list[Creature], party: list[Creature], scene: Game) -> None:
    """Name each placeholder after a traveller who isn't in the scene, and so will replace it. Remove the spare ones."""
    unplaced = [traveller.name for traveller in party if scene.find(traveller.name) is None]
    for placeholder in placeholders:
        if unplaced:
            scene.rename(placeholder, unplaced.pop(0))
        else:
            scene.remove(placeholder)


def _replace(old: Creature, traveller: Creature, origin: Game, scene: Game) -> None:
    """Put a traveller in place of the scene's creature of its name, with that one's id, side, square and turn."""
    if not old.sheet.player and fold(old.side) != fold(traveller.side):
        raise Refusal(f"That scene has another {old.name}, who is not one of the party. Rename one of them.")
    traveller.name, traveller.side = old.name, old.side
    creatures, offers = scene.creatures, scene.offers
    scene.remove(old)
    arrival = scene.add_from_scene(traveller, origin, _free_square(scene, traveller, square_of(old)))
    arrival.ap, arrival.done, arrival.done_before = old.ap, old.done, old.done_before
    old.copy_from(arrival)
    scene.creatures, scene.offers = creatures, offers
    scene.rules.constrain(scene, old)


def _add_beside_party(traveller: Creature, origin: Game, scene: Game) -> None:
    """Add a traveller beside the party and on its side, or in the largest room if none of the party is there."""
    heroes = [creature for creature in scene.creatures if creature.sheet.player]
    companion = next((hero for hero in heroes if hero.side == traveller.side), heroes[0] if heroes else None)
    if companion:
        traveller.side = companion.side
    wanted = square_of(companion) if companion else arrival_square(scene)
    scene.add_from_scene(traveller, origin, _free_square(scene, traveller, wanted))


def arrival_square(scene: Game) -> int:
    """Return where a hero arrives who has neither a place nor a companion: in the middle of the largest room."""
    return next(iter(largest_room(scene.board)), 0)


def _free_square(scene: Game, traveller: Creature, wanted: int) -> int:
    """Return that square, or the nearest free one that can be walked to from it, preferring plain floor."""
    free = free_squares(scene, wanted, _SQUARES_CONSIDERED)
    if not free:
        anywhere = [*largest_room(scene.board), *range(scene.board.size)]
        free = [square for square in anywhere if not no_room_for(scene, traveller, square)]
    if not free:
        raise Refusal("That scene has no room for the party.")
    return next((square for square in free if square == wanted or scene.board.ground[square] == FLOOR), free[0])


def _with_party_content(scene: Game, origin: Game, party: list[Creature]) -> Game:
    """Return the scene with any content that it lacks and the party names, directly or through other content."""
    content = scene.setup.data["content"]
    needed = named_by(possible_references(party), missing_from(origin.setup.data["content"], content))
    return revised(scene, {"content": overlay(content, needed, [])}) if needed else scene


def possible_references(creatures: list[Creature]) -> list[object]:
    """Return the fields, marks and conditions of some creatures, which are all the places where they name content."""
    return [[each.sheet.fields, strings_in(each.marks), [e.kind.name for e in each.effects]] for each in creatures]


def strings_in(marks: object) -> list[str]:
    """Return every string in some marks. Keys count too, since the rules may keep a name as either key or value."""
    if isinstance(marks, dict):
        return strings_in(list(marks.items()))
    if isinstance(marks, list | tuple):
        return [string for item in marks for string in strings_in(item)]
    return [marks] if isinstance(marks, str) else []
