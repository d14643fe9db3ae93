"""The base class for what a sweep plays: a grid of variants, or a ranking."""

# Not compiled: its subclasses are plain Python.

from collections.abc import Callable
from typing import Any

from wildtable.core.game import Game
from wildtable.lab.job import Job

SceneTables = dict[str, Any]  # a scene file's tables as TOML gives them, not yet validated
BuildGame = Callable[[SceneTables], Game]  # It raises `Refusal` if the tables have a fault.

MOST_VARIANTS = 10_000


class SweepPlan:
    """Numbered variants of a fight, which are all played on the same seeds."""

    title: str
    size: int  # the number of variants
    jobs_per_variant = 1  # They share its fights equally.

    def jobs(self, variant: int) -> list[Job]:
        """Return a variant's jobs. Refused if the rules don't allow that variant."""
        raise NotImplementedError

    def identity(self) -> dict[str, object]:
        """Return all that the results depend on, as plain data. Each key is what a refusal calls that part."""
        raise NotImplementedError
