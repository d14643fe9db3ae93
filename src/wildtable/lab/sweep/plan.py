"""What a sweep plays."""

# Not compiled: its subclasses are plain Python.

from collections.abc import Callable
from typing import Any

from wildtable.core.game import Game
from wildtable.lab.job import Job

Tables = dict[str, Any]  # a scene file's, as TOML gives them
Build = Callable[[Tables], Game]  # reads them, or raises `Refusal`

MOST_CELLS = 10_000


class Plan:
    """Cells, each a variant of a fight. Every cell is played on the same seeds."""

    title: str
    size: int  # in cells
    settings = 1  # how many jobs share each cell's fights equally

    def jobs(self, cell: int) -> list[Job]:
        """Refused if the rules don't allow that cell."""
        raise NotImplementedError

    def identity(self) -> dict[str, object]:
        """All that its results depend on, as plain data, by the words that a refusal should use for each part."""
        raise NotImplementedError
