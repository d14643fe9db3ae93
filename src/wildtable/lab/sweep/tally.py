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


class Tally(Struct):
    fights: int = 0
    won: int = 0  # a bit for each fight, the first lowest
    bereaved: int = 0  # likewise: any of the party died
    dropped: int = 0  # the rest are sums
    draws: int = 0
    rounds: int = 0
    rounds_squares: int = 0
    hp: int = 0  # that the whole party had left
    hp_squares: int = 0

    def extend(self, later: Self) -> None:
        self.won |= later.won << self.fights
        self.bereaved |= later.bereaved << self.fights
        for name in ("fights", "dropped", "draws", "rounds", "rounds_squares", "hp", "hp_squares"):
            setattr(self, name, getattr(self, name) + getattr(later, name))

    def measures(self, base: Self) -> dict[str, Estimate]:
        """Those that end in `_change` are against `base`, fight by fight."""
        return {
            "wins": rate(self.won.bit_count(), self.fights),
            "wins_change": change(base.won, self.won, self.fights),
            "any_death": rate(self.bereaved.bit_count(), self.fights),
            "any_death_change": change(base.bereaved, self.bereaved, self.fights),
            "any_drop": rate(self.dropped, self.fights),
            "draws": rate(self.draws, self.fights),
            "rounds": mean(self.rounds, self.rounds_squares, self.fights),
            "hp_left": mean(self.hp, self.hp_squares, self.fights),
        }


def change(before: int, after: int, fights: int) -> Estimate:
    """The difference between two rates on paired fights, with Bonett and Price's interval."""
    gained, lost = (after & ~before).bit_count(), (before & ~after).bit_count()
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    half = Z * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return Estimate((gained - lost) / fights, max(-1.0, up - down - half), min(1.0, up - down + half))


def tally_fights(job: Job, seeds: range, sender: str) -> Tally:
    """The unit of work that goes to other processes and machines. `sender` is the version that sent it."""
    if sender != VERSION:
        raise Refusal(f"A worker has Wildtable {VERSION}, and this is {sender}. Install the same one.")
    if getattr(_latest, "job", None) != job:
        _latest.job = job  # the arena knows this very object at a glance, where an equal one is compared in full
    total = Tally()
    for index in range(len(seeds)):
        fight = run_fights(_latest.job, seeds[index : index + 1])
        (rounds,) = fight.rounds
        hp = sum(stats.hp for stats in fight.creatures.values() if stats.side == job.party)
        won, died, dropped = (
            fight.wins.get(job.party, 0),
            fight.fights_with_death[job.party],
            fight.fights_with_drop[job.party],
        )
        total.extend(Tally(1, won, died, dropped, fight.draws, rounds, rounds**2, hp, hp**2))
    return total
