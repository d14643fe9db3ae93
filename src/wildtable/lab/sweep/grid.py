"""Every combination of some axes' values, each as a variant of one scene."""

# Not compiled: its time goes into reading scenes.

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from math import prod

from wildtable.lab.job import Job
from wildtable.lab.sweep.axes import CREATURE, Axis, keyed
from wildtable.lab.sweep.plan import MOST_CELLS, Build, Plan, Tables
from wildtable.refusal import Refusal

MOST_AXES = 8
TRIES = 50  # combinations in which a value may be refused before it is taken for a mistake


class Grid(Plan):
    """Cells count through the last axis first."""

    def __init__(
        self, written: Tables, build: Build, varied: Sequence[str], tactics: Mapping[str, str], party: str = ""
    ) -> None:
        if len(varied) > MOST_AXES:
            raise Refusal(f"--vary is given {len(varied)} times, and the limit is {MOST_AXES}.")
        game = build(written)
        self.written, self.build, self.tactics = keyed(written), build, tactics
        self.base = Job.of(game, tactics, party)
        self.title = game.setup.data["title"]
        self.axes: list[Axis] = []
        for text in varied:
            with _about(text):
                axis = Axis(text, game)
                if hidden := next((earlier for earlier in self.axes if axis.overlaps(earlier)), None):
                    raise Refusal(f"It would replace whatever {hidden.name} sets.")
            self.axes.append(axis)
        self.size = prod(len(axis.values) for axis in self.axes)
        if self.size > MOST_CELLS:
            sizes = " × ".join(f"{len(axis.values):,}" for axis in self.axes)
            raise Refusal(f"That grid has {sizes} = {self.size:,} variants, and the limit is {MOST_CELLS:,}.")

    def verify(self) -> None:
        """Refuse a value that the rules allow in no variant, such as the name of a weapon that doesn't exist."""
        refusals: dict[int, str] = {}
        for place, axis in enumerate(self.axes):
            groups: dict[int, list[int]] = {}
            for cell in range(self.size):
                # A range may well run past what the rules allow. Those variants are left out, with the reason.
                groups.setdefault(0 if axis.numeric else self.indices(cell)[place], []).append(cell)
            for cells in groups.values():
                self._verify(cells, refusals)

    def _verify(self, cells: list[int], refusals: dict[int, str]) -> None:
        for cell in cells[:: -(-len(cells) // TRIES)]:
            if cell not in refusals:
                refusals[cell] = self._refusal(cell)
            if not refusals[cell]:
                return
        chosen = ", ".join(f"{axis.name}={label}" for axis, label in zip(self.axes, self.labels(cells[0]), strict=True))
        raise Refusal(f"--vary: with {chosen.replace(' +=', '+=')}: {refusals[cells[0]]}")

    def _refusal(self, cell: int) -> str:
        try:
            self.jobs(cell)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def indices(self, cell: int) -> list[int]:
        found = []
        for axis in reversed(self.axes):
            cell, index = divmod(cell, len(axis.values))
            found.append(index)
        return found[::-1]

    def labels(self, cell: int) -> list[str | int | float]:
        return [axis.labels[index] for axis, index in zip(self.axes, self.indices(cell), strict=True)]

    def jobs(self, cell: int) -> list[Job]:
        tables = deepcopy(self.written)
        # Creatures come last, so that one who is like a foe is like the foe as it has been varied.
        chosen = sorted(zip(self.axes, self.indices(cell), strict=True), key=lambda pair: pair[0].kind == CREATURE)
        for axis, index in chosen:
            axis.put(tables, index)
        return [Job.of(self.build(tables), self.tactics, self.base.party)]

    def identity(self) -> dict[str, object]:
        return {
            "the scene or its content": [self.base.setup, self.base.state],
            "what is varied": [[axis.kind, axis.owners, axis.path, axis.adds, axis.values] for axis in self.axes],
            "the tactics": self.base.tactics,
            "the party": self.base.party,
        }


@contextmanager
def _about(text: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"--vary {text if len(text) <= 80 else text[:77] + '...'}: {refusal}") from None
