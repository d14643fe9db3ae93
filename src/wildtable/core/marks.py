"""Scene marks: a book's own data about a scene, such as what lies on the ground, and who may see it.

A creature's marks need no such declaration, because players see them exactly when they may see its sheet.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import convert, to_builtins

if TYPE_CHECKING:
    from wildtable.core.game import Game

T = TypeVar("T")

Sees = Callable[[str], bool]
"""Says whether the players can see the square of that name."""


def all_of_it(value: T, sees: Sees) -> T | None:
    """Use this as the `players_see` of a mark that is no secret."""
    return value


def none_of_it(value: T, sees: Sees) -> T | None:
    """Use this as the `players_see` of a mark that only the Designer may know."""
    return None


class SceneMark(Generic[T]):
    """One key of `game.marks`, with its type. A book lists its own in `Book(marks=...)`.

    `players_see` is given the value and what is in sight, and returns as much of the value as the players may know.
    `empty` is the value while the mark is not set.

    >>> WEATHER = SceneMark("weather", str, "", players_see=all_of_it)
    """

    def __init__(self, key: str, shape: type[T], empty: T, players_see: Callable[[T, Sees], T | None]) -> None:
        self.key = key
        self._shape = shape
        self._empty = empty
        self._players_see = players_see
        self._latest: tuple[object, T] = (None, empty)  # the plain data that was last stored or read, and its value

    def is_set(self, game: Game) -> bool:
        return self.key in game.marks

    def get(self, game: Game) -> T:
        return self.read(game.marks)

    def read(self, marks: Mapping[str, object]) -> T:
        """Return its value among some scene's marks. The value is shared, so never change it in place."""
        if self.key not in marks:
            return self._empty
        stored, value = self._latest
        if stored is not marks[self.key]:
            value = convert(marks[self.key], self._shape)
            self._latest = marks[self.key], value
        return value

    def set(self, game: Game, value: T) -> None:
        """Store a value as plain data. An empty value removes the mark."""
        stored = to_builtins(value)
        self._latest = stored, value
        game.mark(self.key, stored)

    def for_players(self, marks: Mapping[str, object], sees: Sees) -> object:
        return to_builtins(self._players_see(self.read(marks), sees))


def marks_for_players(
    marks: Mapping[str, object], declared: Mapping[str, SceneMark[Any]], sees: Sees
) -> dict[str, Any]:
    """Return as much of a scene's marks as the players may know. A mark that nobody declared is no secret."""
    known = {key: declared[key].for_players(marks, sees) if key in declared else marks[key] for key in marks}
    return {key: value for key, value in known.items() if value}
