"""Sources of the faces for a roll: random, recorded or replayed."""

from collections.abc import Callable
from math import floor

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Source:
    """Gives the faces of a roll. Pools ask from left to right: first all their dice, then for each modifier."""

    def face(self, sides: int) -> int:
        """Return a face from 1 to `sides`. A Fudge die is asked for as a d3."""
        raise NotImplementedError

    def sum_of_faces(self, count: int, sides: int) -> int:
        total = 0
        for _ in range(count):
            total += self.face(sides)
        return total


class RandomSource(Source):
    """Fair faces from a function like `random.random`, remembered in `faces`."""

    def __init__(self, random: Callable[[], float]) -> None:
        self.random = random
        self.faces: list[int] = []

    def face(self, sides: int) -> int:
        face = floor(self.random() * sides) + 1
        self.faces.append(face)
        return face

    def sum_of_faces(self, count: int, sides: int) -> int:
        """The code of `face` is repeated in the loop, since without compiling, a call costs more than the die does."""
        total, random = 0, self.random
        while count:
            face = floor(random() * sides) + 1
            self.faces.append(face)
            total += face
            count -= 1
        return total


class RecordingSource(Source):
    """Another source's faces, remembered in `faces`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.faces: list[int] = []

    def face(self, sides: int) -> int:
        face = self.source.face(sides)
        self.faces.append(face)
        return face


class ReplaySource(Source):
    """Remembered faces, given again in the same order."""

    def __init__(self, faces: list[int]) -> None:
        self.faces = iter(faces)

    def face(self, sides: int) -> int:
        return next(self.faces)
