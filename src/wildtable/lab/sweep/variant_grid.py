"""Every combination of some axes' values, each as a variant of one scene."""

# Not compiled: its time goes into reading scenes.

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from math import ceil, prod

from wildtable.lab.job import Job
from wildtable.lab.sweep.axes import CREATURE, Axis, with_usual_keys
from wildtable.lab.sweep.plan import MOST_VARIANTS, BuildGame, SceneTables, SweepPlan
from wildtable.refusal import Refusal

MOST_AXES = 8
TRIES = 50  # A value is taken for a mistake if the rules refuse it in this many variants and allow it in none.


class VariantGrid(SweepPlan):
    """Variants are numbered with the last axis changing fastest."""

    def __init__(
        self, written: SceneTables, build: BuildGame, varied: Sequence[str], tactics: Mapping[str, str], party: str = ""
    ) -> None:
        if len(varied) > MOST_AXES:
            raise Refusal(f"--vary is given {len(varied)} times, and the limit is {MOST_AXES}.")
        game = build(written)
        self.written, self.build, self.tactics = with_usual_keys(written), build, tactics
        self.base = Job.of(game, tactics, party)
        self.title = game.setup.data["title"]
        self.axes: list[Axis] = []
        for text in varied:
            with _naming_option(text):
                axis = Axis(text, game)
                if hidden := next((earlier for earlier in self.axes if axis.overlaps(earlier)), None):
                    raise Refusal(f"It would replace whatever {hidden.name} sets.")
            self.axes.append(axis)
        self.size = prod(len(axis.values) for axis in self.axes)
        if self.size > MOST_VARIANTS:
            sizes = " × ".join(f"{len(axis.values):,}" for axis in self.axes)
            raise Refusal(f"That grid has {sizes} = {self.size:,} variants, and the limit is {MOST_VARIANTS:,}.")

    def verify(self) -> None:
        """Refuse a value that the rules allow in no variant, such as the name of a weapon that doesn't exist."""
        refusals: dict[int, str] = {}
        for place, axis in enumerate(self.axes):
            groups: dict[int, list[int]] = {}
            for variant in range(self.size):
                # A range may well run past what the rules allow. Those variants are left out, with the reason.
                groups.setdefault(0 if axis.numeric else self.indices(variant)[place], []).append(variant)
            for variants in groups.values():
                self._verify(variants, refusals)

    def _verify(self, variants: list[int], refusals: dict[int, str]) -> None:
        for variant in variants[:: ceil(len(variants) / TRIES)]:
            if variant not in refusals:
                refusals[variant] = self._refusal(variant)
            if not refusals[variant]:
                return
        chosen = ", ".join(
            f"{axis.name}={label}" for axis, label in zip(self.axes, self.labels(variants[0]), strict=True)
        )
        raise Refusal(f"--vary: with {chosen.replace(' +=', '+=')}: {refusals[variants[0]]}")

    def _refusal(self, variant: int) -> str:
        try:
            self.jobs(variant)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def indices(self, variant: int) -> list[int]:
        """Return the index of the value that each axis has in a variant."""
        found = []
        for axis in reversed(self.axes):
            variant, index = divmod(variant, len(axis.values))
            found.append(index)
        return found[::-1]

    def labels(self, variant: int) -> list[str | int | float]:
        return [axis.labels[index] for axis, index in zip(self.axes, self.indices(variant), strict=True)]

    def jobs(self, variant: int) -> list[Job]:
        tables = deepcopy(self.written)
        # Creatures come last, so that one who is like a foe is like the foe as it has been varied.
        chosen = sorted(zip(self.axes, self.indices(variant), strict=True), key=lambda pair: pair[0].kind == CREATURE)
        for axis, index in chosen:
            axis.write_value(tables, index)
        return [Job.of(self.build(tables), self.tactics, self.base.party)]

    def identity(self) -> dict[str, object]:
        return {
            "the scene or its content": [self.base.setup, self.base.state],
            "what is varied": [[axis.kind, axis.owners, axis.path, axis.adds, axis.values] for axis in self.axes],
            "the tactics": self.base.tactics,
            "the party": self.base.party,
        }


@contextmanager
def _naming_option(text: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"--vary {text if len(text) <= 80 else text[:77] + '...'}: {refusal}") from None
