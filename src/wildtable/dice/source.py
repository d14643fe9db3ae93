"""Where faces come from."""

from collections.abc import Callable

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Source:
    """Gives the faces of a roll. Pools ask from left to right: first all their dice, then for each modifier."""

    def face(self, sides: int) -> int:
        """A face from 1 to `sides`. A Fudge die is asked for as a d3."""
        raise NotImplementedError


class Thrower(Source):
    """Fair faces from a function like `random.random`, remembered in `faces`."""

    def __init__(self, random: Callable[[], float]) -> None:
        self.random = random
        self.faces: list[int] = []

    def face(self, sides: int) -> int:
        face = int(self.random() * sides) + 1
        self.faces.append(face)
        return face


class Recorder(Source):
    """Another source's faces, remembered in `faces`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.faces: list[int] = []

    def face(self, sides: int) -> int:
        face = self.source.face(sides)
        self.faces.append(face)
        return face


class Replay(Source):
    """Remembered faces, given again in the same order."""

    def __init__(self, faces: list[int]) -> None:
        self.faces = iter(faces)

    def face(self, sides: int) -> int:
        return next(self.faces)
