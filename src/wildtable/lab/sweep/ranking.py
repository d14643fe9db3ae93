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
from typing import NamedTuple

from wildtable.core.errors import listing
from wildtable.core.plain_data import Fields
from wildtable.lab.job import Job
from wildtable.lab.results import Estimate
from wildtable.lab.sweep.axes import with_usual_keys
from wildtable.lab.sweep.outcomes import Outcomes
from wildtable.lab.sweep.plan import MOST_VARIANTS, BuildGame, SceneTables, SweepPlan
from wildtable.refusal import Refusal

OUTLIER_GAP = 0.12  # An entry stands out if its win rate is this far from the median of its peers.
SPARRING_MAP = """
..............
....-....-....
..............
..............
..............
....-....-....
..............
"""
STARTING_COLUMNS = (("E", "J"), ("B", "M"))  # The bands begin 25 ft apart, or 55 ft.
BAND, RIVALS = "band", "rivals"

DOMINATES, WEAK, FAIR, NEVER_MATTERED = "dominates", "weak", "fair", "never mattered"


class Contender(NamedTuple):
    """An entry to rank, or the plain band of its level."""

    kind: str
    level: int
    heading: str
    entry: Fields | None  # None for the plain band, by which the others are measured


class RankedEntry(NamedTuple):
    name: str
    own: bool  # It comes from the file being ranked. The others are there for comparison.
    measures: dict[str, Estimate]
    verdict: str


class PeerGroup(NamedTuple):
    """The entries of one kind and level."""

    kind: str
    heading: str
    median_wins: float
    entries: list[RankedEntry]  # the best first


class Ranking(SweepPlan):
    jobs_per_variant = 2 * len(STARTING_COLUMNS)  # At each distance, each band is listed first once.

    def __init__(self, written: SceneTables, build: BuildGame, own: Collection[tuple[str, str]], tactic: str) -> None:
        """`own` holds the kind and name of what the file adds. If it adds nothing to rank, all is ranked."""
        self.setup = setup = build(written).setup
        self.written = {key: value for key, value in with_usual_keys(written).items() if key not in ("wall", "picture")}
        self.build, self.tactic = build, tactic
        self.title = setup.data["title"] or f"{setup.book.title}'s content"
        sparring = setup.book.part("sparring")
        if sparring is None:
            raise Refusal(f"{setup.book.title} has no sparring band, so its content can't be ranked.")
        self.sparring = sparring
        entries = [(kind, entry) for kind in sparring.KINDS for entry in setup.entries(kind)]
        self.own = {(kind, entry["name"]) for kind, entry in entries} & set(own)
        self.unranked: list[tuple[str, str, str]] = []  # the kind, the name and the reason
        peer_groups: dict[Contender, list[Contender]] = {}
        for kind, entry in entries:
            mine = (kind, entry["name"]) in self.own
            why = "It is secret: a foe's, or treasure." if entry["secret"] and not mine else sparring.aside(kind, entry)
            if not why:
                level, heading = sparring.level(kind, entry)
                plain = Contender(kind, level, heading, None)
                peer_groups.setdefault(plain, []).append(plain._replace(entry=entry))
            elif mine or not self.own:
                self.unranked.append((kind, entry["name"], why))
        self.contenders: list[Contender] = []
        for plain in sorted(peer_groups, key=lambda plain: (sparring.KINDS.index(plain.kind), plain.level)):
            if not self.own or any(map(self._is_own, peer_groups[plain])):
                self.contenders += [plain, *peer_groups[plain]]
        self.size = len(self.contenders)
        if not entries:
            raise Refusal(f"There is no {listing(list(sparring.KINDS), 'or')} to rank.")
        if self.size > MOST_VARIANTS:
            raise Refusal(f"That is {self.size:,} entries to rank, and the limit is {MOST_VARIANTS:,}.")

    def _is_own(self, contender: Contender) -> bool:
        return contender.entry is not None and (contender.kind, contender.entry["name"]) in self.own

    def jobs(self, variant: int) -> list[Job]:
        kind, level, _, entry = self.contenders[variant]
        band, content = self.sparring.bout(level, kind, entry)
        rivals, _ = self.sparring.bout(level, kind, None)
        tables = self.written | {key: [*self.written.get(key, []), *added] for key, added in content.items()}
        jobs = []
        for columns in STARTING_COLUMNS:
            for sides in ({BAND: band, RIVALS: rivals}, {RIVALS: rivals, BAND: band}):
                creatures = [
                    fields | {"name": f"{side} {number + 1}", "side": side, "at": f"{column}{number + 3}"}
                    for column, (side, members) in zip(columns, sides.items(), strict=True)
                    for number, fields in enumerate(members)
                ]
                game = self.build(tables | {"map": SPARRING_MAP, "creature": creatures})
                jobs.append(Job.of(game, dict.fromkeys(sides, self.tactic), BAND))
        return jobs

    def identity(self) -> dict[str, object]:
        return {
            "the content or house rules": self.setup.data,
            "what is ranked": self.contenders,
            "the tactics": self.tactic,
        }

    def peer_groups(self, outcomes: Callable[[int], Outcomes], refused: dict[int, str]) -> list[PeerGroup]:
        """Return the results. Entries that the rules refused are added to `unranked`."""
        groups: dict[Contender, list[tuple[Contender, Outcomes]]] = {}
        for variant, contender in enumerate(self.contenders):
            if variant not in refused:
                groups.setdefault(contender._replace(entry=None), []).append((contender, outcomes(variant)))
            elif contender.entry is None:
                raise Refusal(f"The sparring band can't be made with this content: {refused[variant]}")
            else:
                self.unranked.append(
                    (contender.kind, contender.entry["name"], f"The band can't take it. {refused[variant]}")
                )
        return [self._peer_group(plain, base, rest) for (plain, base), *rest in groups.values() if rest]

    def _peer_group(self, plain: Contender, base: Outcomes, members: list[tuple[Contender, Outcomes]]) -> PeerGroup:
        rates = [outcomes.won.bit_count() / outcomes.fights for _, outcomes in members if outcomes != base]
        median_wins = median(rates or [base.won.bit_count() / base.fights])
        entries = []
        for contender, outcomes in members:
            assert contender.entry is not None
            measures = outcomes.measures(base)
            verdict = NEVER_MATTERED if outcomes == base else _verdict(measures["wins"], median_wins)
            entries.append(RankedEntry(contender.entry["name"], self._is_own(contender), measures, verdict))
        return PeerGroup(
            plain.kind, plain.heading, median_wins, sorted(entries, key=lambda s: -s.measures["wins"].value)
        )


def _verdict(wins: Estimate, median_wins: float) -> str:
    if wins.value > median_wins + OUTLIER_GAP and wins.low > median_wins:
        return DOMINATES
    return WEAK if wins.value < median_wins - OUTLIER_GAP and wins.high < median_wins else FAIR
