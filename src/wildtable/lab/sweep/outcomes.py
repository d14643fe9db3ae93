"""How the party fared in each fight of a run, kept so that two runs on the same seeds can be compared in pairs."""

import threading
from importlib.metadata import version
from math import sqrt
from typing import Self

from msgspec import Struct

from wildtable.lab.job import Job
from wildtable.lab.results import Estimate, Z, mean, rate
from wildtable.lab.simulation import run_fights
from wildtable.refusal import Refusal

VERSION = version("wildtable")

_latest = threading.local()


class Outcomes(Struct):
    """The party's outcomes in some fights. The journal stores the fields in this order."""

    fights: int = 0
    won: int = 0  # a bit for each fight that the party won; the first fight has the lowest bit
    died: int = 0  # a bit for each fight in which one of the party died
    dropped: int = 0  # This field and those below are sums over the fights.
    draws: int = 0
    rounds: int = 0
    rounds_squares: int = 0
    hp: int = 0  # that the whole party had left
    hp_squares: int = 0

    def extend(self, later: Self) -> None:
        self.won |= later.won << self.fights
        self.died |= later.died << self.fights
        for name in ("fights", "dropped", "draws", "rounds", "rounds_squares", "hp", "hp_squares"):
            setattr(self, name, getattr(self, name) + getattr(later, name))

    def measures(self, base: Self) -> dict[str, Estimate]:
        """Estimate each measure. Those that end in `_change` are compared with `base`, fight by fight."""
        return {
            "wins": rate(self.won.bit_count(), self.fights),
            "wins_change": change(base.won, self.won, self.fights),
            "any_death": rate(self.died.bit_count(), self.fights),
            "any_death_change": change(base.died, self.died, self.fights),
            "any_drop": rate(self.dropped, self.fights),
            "draws": rate(self.draws, self.fights),
            "rounds": mean(self.rounds, self.rounds_squares, self.fights),
            "hp_left": mean(self.hp, self.hp_squares, self.fights),
        }


def change(before: int, after: int, fights: int) -> Estimate:
    """Estimate the difference between two rates on paired fights, with Bonett and Price's interval."""
    gained, lost = (after & ~before).bit_count(), (before & ~after).bit_count()
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    half = Z * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return Estimate((gained - lost) / fights, max(-1.0, up - down - half), min(1.0, up - down + half))


def play_part(job: Job, seeds: range, sender: str) -> Outcomes:
    """Play one part of a sweep, perhaps on another machine. `sender` is the version of Wildtable that sent it."""
    if sender != VERSION:
        raise Refusal(f"A worker has Wildtable {VERSION}, and this is {sender}. Install the same one.")
    if getattr(_latest, "job", None) != job:
        _latest.job = job  # `run_fights` recognises the same object at once, but must compare an equal one in full.
    total = Outcomes()
    for index in range(len(seeds)):
        fight = run_fights(_latest.job, seeds[index : index + 1])
        (rounds,) = fight.rounds
        hp = sum(stats.hp for stats in fight.creatures.values() if stats.side == job.party)
        won, died, dropped = (
            fight.wins.get(job.party, 0),
            fight.fights_with_death[job.party],
            fight.fights_with_drop[job.party],
        )
        total.extend(Outcomes(1, won, died, dropped, fight.draws, rounds, rounds**2, hp, hp**2))
    return total
