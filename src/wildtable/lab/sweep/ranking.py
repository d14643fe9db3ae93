"""Weapons, talents and the like, each against others of its level.

A band of three who have the entry spars with the same band without it. The game's `sparring` part supplies:

- `KINDS`: the kinds of content that it can rank;
- `level(kind, entry)`: a number that peers share, and the words for it;
- `aside(kind, entry)`: why a bout can't measure it, or "";
- `bout(level, kind, entry)`: the band's fields, and the content that they need. Without an entry, the plain band.
"""

# Not compiled: its time goes into reading scenes.

from collections.abc import Callable, Collection
from statistics import median
from typing import Any, NamedTuple

from wildtable.core.errors import listing
from wildtable.lab.job import Job
from wildtable.lab.results import Estimate
from wildtable.lab.sweep.axes import keyed
from wildtable.lab.sweep.plan import MOST_CELLS, Build, Plan, Tables
from wildtable.lab.sweep.tally import Tally
from wildtable.refusal import Refusal

GAP = 0.12  # of the win rate: this far from the middle of its peers, an entry stands out
FIELD = """
..............
....-....-....
..............
..............
..............
....-....-....
..............
"""
LINES = (("E", "J"), ("B", "M"))  # where the bands stand: 25 ft apart, and 55 ft
BAND, RIVALS = "band", "rivals"

DOMINATES, WEAK, FAIR, IDLE = "dominates", "weak", "fair", "never mattered"


class Entrant(NamedTuple):
    kind: str
    level: int
    heading: str
    entry: dict[str, Any] | None  # None for the plain band, by which the others are measured


class Standing(NamedTuple):
    name: str
    own: bool  # it is the pack's, where the others are there for comparison
    measures: dict[str, Estimate]
    verdict: str


class League(NamedTuple):
    kind: str
    heading: str
    middle: float  # the median win rate
    standings: list[Standing]  # the best first


class Ranking(Plan):
    settings = 2 * len(LINES)  # at each distance, each band is listed first once

    def __init__(self, written: Tables, build: Build, own: Collection[tuple[str, str]], tactic: str) -> None:
        """`own` holds the kind and name of what the file adds. If it adds nothing to rank, all is ranked."""
        self.setup = setup = build(written).setup
        self.written = {key: value for key, value in keyed(written).items() if key not in ("wall", "picture")}
        self.build, self.tactic = build, tactic
        self.title = setup.data["title"] or f"{setup.book.title}'s content"
        sparring = setup.book.part("sparring")
        if sparring is None:
            raise Refusal(f"{setup.book.title} has no sparring band, so its content can't be ranked.")
        self.sparring = sparring
        entries = [(kind, entry) for kind in sparring.KINDS for entry in setup.entries(kind)]
        self.own = {(kind, entry["name"]) for kind, entry in entries} & set(own)
        self.aside: list[tuple[str, str, str]] = []  # kind, name and why
        leagues: dict[Entrant, list[Entrant]] = {}
        for kind, entry in entries:
            mine = (kind, entry["name"]) in self.own
            why = "It is secret: a foe's, or treasure." if entry["secret"] and not mine else sparring.aside(kind, entry)
            if not why:
                level, heading = sparring.level(kind, entry)
                plain = Entrant(kind, level, heading, None)
                leagues.setdefault(plain, []).append(plain._replace(entry=entry))
            elif mine or not self.own:
                self.aside.append((kind, entry["name"], why))
        self.entrants: list[Entrant] = []
        for plain in sorted(leagues, key=lambda plain: (sparring.KINDS.index(plain.kind), plain.level)):
            if not self.own or any(map(self._is_own, leagues[plain])):
                self.entrants += [plain, *leagues[plain]]
        self.size = len(self.entrants)
        if not entries:
            raise Refusal(f"There is no {listing(list(sparring.KINDS), 'or')} to rank.")
        if self.size > MOST_CELLS:
            raise Refusal(f"That is {self.size:,} entries to rank, and the limit is {MOST_CELLS:,}.")

    def _is_own(self, entrant: Entrant) -> bool:
        return entrant.entry is not None and (entrant.kind, entrant.entry["name"]) in self.own

    def jobs(self, cell: int) -> list[Job]:
        kind, level, _, entry = self.entrants[cell]
        band, content = self.sparring.bout(level, kind, entry)
        rivals, _ = self.sparring.bout(level, kind, None)
        tables = self.written | {key: [*self.written.get(key, []), *added] for key, added in content.items()}
        jobs = []
        for columns in LINES:
            for sides in ({BAND: band, RIVALS: rivals}, {RIVALS: rivals, BAND: band}):
                creatures = [
                    fields | {"name": f"{side} {number + 1}", "side": side, "at": f"{column}{number + 3}"}
                    for column, (side, members) in zip(columns, sides.items(), strict=True)
                    for number, fields in enumerate(members)
                ]
                game = self.build(tables | {"map": FIELD, "creature": creatures})
                jobs.append(Job.of(game, dict.fromkeys(sides, self.tactic), BAND))
        return jobs

    def identity(self) -> dict[str, object]:
        return {
            "the content or house rules": self.setup.data,
            "what is ranked": self.entrants,
            "the tactics": self.tactic,
        }

    def leagues(self, tally: Callable[[int], Tally], refused: dict[int, str]) -> list[League]:
        """The results. Entries that the rules refused go among those set aside."""
        groups: dict[Entrant, list[tuple[Entrant, Tally]]] = {}
        for cell, entrant in enumerate(self.entrants):
            if cell not in refused:
                groups.setdefault(entrant._replace(entry=None), []).append((entrant, tally(cell)))
            elif entrant.entry is None:
                raise Refusal(f"The sparring band can't be made with this content: {refused[cell]}")
            else:
                self.aside.append((entrant.kind, entrant.entry["name"], f"The band can't take it. {refused[cell]}"))
        return [self._league(plain, base, rest) for (plain, base), *rest in groups.values() if rest]

    def _league(self, plain: Entrant, base: Tally, members: list[tuple[Entrant, Tally]]) -> League:
        rates = [tally.won.bit_count() / tally.fights for _, tally in members if tally != base]
        middle = median(rates or [base.won.bit_count() / base.fights])
        standings = []
        for entrant, tally in members:
            assert entrant.entry is not None
            measures = tally.measures(base)
            verdict = IDLE if tally == base else _verdict(measures["wins"], middle)
            standings.append(Standing(entrant.entry["name"], self._is_own(entrant), measures, verdict))
        return League(plain.kind, plain.heading, middle, sorted(standings, key=lambda s: -s.measures["wins"].value))


def _verdict(wins: Estimate, middle: float) -> str:
    if wins.value > middle + GAP and wins.low > middle:
        return DOMINATES
    return WEAK if wins.value < middle - GAP and wins.high < middle else FAIR
