"""The shapes of what every scene may hold, whatever its game, and how each book's own shapes are added to them.

Compiling would erase these annotations, so this module and every `schema.py` stay plain Python.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core import catalog, limits
from wildtable.core.catalog import Book
from wildtable.core.circumstances import CIRCUMSTANCES
from wildtable.core.plain_data import Fields
from wildtable.core.schema import Dice, Keyword, Name, Number, Positive, Reader, Text, defaults, fields_of, means

DamageType = Literal["bludgeoning", "slashing", "piercing", "poison", "hot", "cold", "sound"]
Circumstance = Literal[tuple(CIRCUMSTANCES)]  # type: ignore[valid-type]
Feet = Annotated[int, Meta(ge=0, le=1000)]
Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]


class Definition(Struct, kw_only=True):
    """The fields that every content entry has."""

    name: Name
    about: Annotated[Text, means("A sentence or two for players.")] = ""
    secret: Annotated[bool, means("Left out of the players' reference and builder until one of them has it.")] = False


class Bonus(Struct, kw_only=True):
    """A bonus, penalty or edge, perhaps only in some circumstances."""

    to: Annotated[
        Literal["check", "hit", "roll", "damage", "defense", "speed"],
        means("What it changes: a roll is any check or hit roll, and a check is any but a hit roll."),
    ]
    amount: Number = 0
    advantage: bool = False
    disadvantage: bool = False
    skills: Annotated[list[Keyword], means("Only with one of these skills.")] = []
    when: Annotated[list[Circumstance], means("Only when all of these hold.")] = []  # type: ignore[valid-type]


class PlainWeapon(Definition, kw_only=True):
    """A weapon with one attack. A game adds the `attribute` that it is used with."""

    damage: Dice
    skill: Annotated[Keyword, means("The proficiency that is added to hit.")] | None = None
    range: Annotated[Feet, means("In feet.")] = 5
    type: DamageType | None = None


class CreatureFields(Definition, kw_only=True):
    """The fields that any creature, character or foe may have."""

    hp: Annotated[Positive, means("Maximum HP, in place of what the game works out.")] | None = None
    speed: Annotated[Feet, means("Base speed in feet, in place of what the game works out.")] | None = None
    player: Annotated[bool, means("One of the party, which goes from scene to scene.")] = False
    hidden: Annotated[bool, means("Unknown to the other sides' players until it is revealed.")] = False
    shown: Annotated[
        Literal["nothing", "defense", "hp", "sheet"], means("How much the other sides' players may know of it.")
    ] = "defense"
    icon: Annotated[str, Meta(max_length=16), means("An emoji or a letter or two for its token.")] = ""
    picture: Annotated[str, Meta(max_length=255), means("A picture for its token.")] = ""
    rating: Annotated[Text, means("How dangerous it is, for the Designer.")] = ""


class Placement(Struct, kw_only=True):
    """The fields that a creature has once it is in a scene."""

    side: Name
    at: Annotated[Name, means("Its square, like B2.")]
    like: Annotated[Name, means("A foe whose fields it starts from.")] | None = None


class HouseRules(Struct, kw_only=True):
    round_seconds: Annotated[int, Meta(ge=1, le=3600), means("How long a round lasts.")] = 6
    diagonals: Annotated[
        Literal["equal", "alternating"], means("Whether diagonal steps all count 5 ft, or 5, 10, 5...")
    ] = "equal"


class Wall(Struct, kw_only=True):
    points: Annotated[
        list[tuple[Coordinate, Coordinate]],
        Meta(min_length=2, max_length=limits.WALL_SEGMENTS),
        means("Its corners as [x, y], in squares from the map's top left corner."),
    ]
    kind: Annotated[Literal["wall", "door", "window"], means("A window stops steps but not sight.")] = "wall"
    open: Annotated[bool, means("Whether a door starts open.")] = False


class Picture(Struct, kw_only=True):
    """The map's background, placed in squares. Without a size it covers the map."""

    file: Annotated[str, Meta(min_length=1, max_length=255)]
    left: Coordinate = 0
    top: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0


class FileHeader(Struct, kw_only=True):
    """The fields that scenes and packs both begin with."""

    system: Keyword
    modules: list[Keyword] = []
    title: Annotated[str, Meta(max_length=200)] = ""
    about: Annotated[Text, means("For the Designer's eyes.")] = ""
    hide: Annotated[list[Name], Meta(max_length=limits.CONTENT_ENTRIES), means("Shipped content to leave out.")] = []


class SceneFields(Struct, kw_only=True):
    """The fields that only a scene has, besides its creatures and house rules."""

    map: Annotated[str, means("Rows of . floor, # wall, , uneven, ^ dangerous, ~ water, - and = cover.")] = ""
    wall: Annotated[list[Wall], Meta(max_length=limits.WALL_SEGMENTS)] = []
    picture: Picture | None = None
    fog: Annotated[bool, means("Players see only what the party has seen.")] = False
    packs: Annotated[list[str], means("Content packs, as files beside the scene.")] = []
    rating: Annotated[Text, means("How hard the fight is.")] = ""


def sheet_shapes(books: Sequence[Book]) -> list[type[Struct]]:
    """Return the shapes of the fields that a sheet is worked out from."""
    return [CreatureFields, *[book.creature for book in books if book.creature]]


def creature_shapes(books: Sequence[Book]) -> list[type[Struct]]:
    """Return the shapes of a creature in a scene."""
    return [*sheet_shapes(books), Placement]


def house_shapes(books: Sequence[Book]) -> list[type[Struct]]:
    return [HouseRules, *[book.house_rules for book in books if book.house_rules]]


def house_defaults(books: Sequence[Book]) -> Fields:
    return defaults(house_shapes(books))


def content_shapes(books: Sequence[Book]) -> dict[str, list[type[Struct]]]:
    """Return the shapes of content, by kind. Where two books share a kind, an entry may have the fields of both."""
    shapes: dict[str, list[type[Struct]]] = {}
    for book in books:
        for kind, shape in book.content.items():
            shapes.setdefault(kind, []).append(shape)
    return shapes | {"foe": sheet_shapes(books)}


def table_shapes(books: Sequence[Book]) -> dict[str, type[Struct]]:
    return {name: shape for book in books for name, shape in book.tables.items()}


def reader(in_use: Sequence[Book]) -> Reader:
    """Return a reader that, for an unknown key, names the books that have it but are not in use."""

    def knows(book: Book, key: str) -> bool:
        shapes = [shape for shape in (book.creature, book.house_rules, *book.content.values()) if shape]
        return key in book.content or key in book.tables or key in book.words or key in fields_of(shapes)

    return Reader(lambda key: catalog.owners(lambda book: book not in in_use and knows(book, key)))
