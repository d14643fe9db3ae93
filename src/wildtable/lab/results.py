"""The totals of many fights, and the estimates that follow from them.

Only whole numbers are kept, so the order in which fights are added never matters.
"""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple, Self

from msgspec import Struct, field

Z = NormalDist().inv_cdf(0.975)  # A 95% interval reaches this many standard errors either way.


class Rate(Struct):
    """An estimated rate, as JSON."""

    rate: float
    low: float
    high: float


class Mean(Struct):
    """An estimated mean, as JSON."""

    mean: float
    low: float
    high: float


class Estimate(NamedTuple):
    """A rate or a mean, with its 95% interval."""

    value: float
    low: float
    high: float

    def as_rate(self) -> Rate:
        return Rate(*self)

    def as_mean(self) -> Mean:
        return Mean(*self)


def rate(times: int, out_of: int) -> Estimate:
    """Estimate a rate with Wilson's score interval, which stays accurate near 0 and 1."""
    if not out_of:
        return Estimate(0.0, 0.0, 1.0)
    centre = (times + Z * Z / 2) / (out_of + Z * Z)
    half = Z * sqrt(times * (out_of - times) / out_of + Z * Z / 4) / (out_of + Z * Z)
    return Estimate(times / out_of, centre - half if times else 0.0, centre + half if times < out_of else 1.0)


def mean(total: int, squares: int, count: int) -> Estimate:
    """Estimate a mean from the sum of `count` values and the sum of their squares."""
    value = total / (count or 1)
    half = Z * sqrt((count * squares - total * total) / (count - 1)) / count if count > 1 else 0.0
    return Estimate(value, value - half, value + half)


class CreatureStats(Struct):
    """One creature's totals over all the fights."""

    side: str
    max_hp: int
    dropped: int = 0  # fights in which it was at 0 HP, if only for a while
    died: int = 0
    hp: int = 0  # left at the end, summed over the fights
    hp_squares: int = 0


class AttackStats(Struct):
    """One creature's totals for one attack."""

    uses: int = 0
    hits: int = 0  # uses that hurt a foe
    damage: int = 0  # HP that foes lost, temporary HP included


class RoundsReport(Mean):
    fights: dict[str, int]  # by the round that decided them


class CreatureReport(Struct):
    side: str
    max_hp: int
    drops: Rate
    dies: Rate
    hp_left: Mean
    attacks: dict[str, AttackStats]


class ResultsReport(Struct):
    """`Results` as JSON, with rates and means in place of totals."""

    fights: int
    attack_rolls: int
    wins: dict[str, Rate]
    draws: int
    any_drop: dict[str, Rate]
    any_death: dict[str, Rate]
    rounds: RoundsReport
    creatures: dict[str, CreatureReport]
    party: str
    worst_fight: int | None  # its seed


class Results(Struct):
    """The totals of some fights. Its methods turn them into rates and means, each with a 95% interval."""

    party: str
    fights: int = 0
    attack_rolls: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    fights_with_death: Counter[str] = field(default_factory=Counter)  # by side
    fights_with_drop: Counter[str] = field(default_factory=Counter)  # by side
    rounds: Counter[int] = field(default_factory=Counter)  # fights, by the round that decided them
    creatures: dict[str, CreatureStats] = field(default_factory=dict)
    attacks: dict[tuple[str, str], AttackStats] = field(default_factory=dict)  # by creature and attack
    worst: tuple[int, int] | None = None  # the severity of the party's worst fight, and its seed

    def add(self, other: Self) -> None:
        """Add the totals of other fights of the same job to these."""
        self.fights += other.fights
        self.attack_rolls += other.attack_rolls
        self.fights_with_death += other.fights_with_death
        self.fights_with_drop += other.fights_with_drop
        self.rounds += other.rounds
        for side, wins in other.wins.items():
            self.wins[side] = self.wins.get(side, 0) + wins
        for name, more in other.creatures.items():
            stats = self.creatures.setdefault(name, CreatureStats(more.side, more.max_hp))
            stats.dropped += more.dropped
            stats.died += more.died
            stats.hp += more.hp
            stats.hp_squares += more.hp_squares
        for key, used in other.attacks.items():
            usage = self.attacks.setdefault(key, AttackStats())
            usage.uses += used.uses
            usage.hits += used.hits
            usage.damage += used.damage
        known = [worst for worst in (self.worst, other.worst) if worst]
        self.worst = max(known, key=lambda worst: (worst[0], -worst[1]), default=None)

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def worst_seed(self) -> int | None:
        """The seed of the fight that went worst for the party, which `replay` takes."""
        return self.worst[1] if self.worst else None

    def win(self, side: str) -> Estimate:
        """Estimate how often a side wins."""
        return rate(self.wins.get(side, 0), self.fights)

    def any_death(self, side: str) -> Estimate:
        """Estimate how often at least one creature of a side dies."""
        return rate(self.fights_with_death[side], self.fights)

    def any_drop(self, side: str) -> Estimate:
        """Estimate how often at least one creature of a side drops to 0 HP."""
        return rate(self.fights_with_drop[side], self.fights)

    def drop(self, name: str) -> Estimate:
        """Estimate how often a creature drops to 0 HP."""
        return rate(self.creatures[name].dropped, self.fights)

    def death(self, name: str) -> Estimate:
        """Estimate how often a creature dies."""
        return rate(self.creatures[name].died, self.fights)

    def hp_left(self, name: str) -> Estimate:
        """Estimate a creature's HP at the end of a fight."""
        return mean(self.creatures[name].hp, self.creatures[name].hp_squares, self.fights)

    def length(self) -> Estimate:
        """Estimate the number of rounds that it takes to decide a fight."""
        total = sum(rounds * fights for rounds, fights in self.rounds.items())
        return mean(total, sum(rounds * rounds * fights for rounds, fights in self.rounds.items()), self.fights)

    def attacks_of(self, name: str) -> dict[str, AttackStats]:
        """Return the totals of each attack that a creature made, in alphabetical order."""
        return {attack: self.attacks[who, attack] for who, attack in sorted(self.attacks) if who == name}

    def report(self) -> ResultsReport:
        return ResultsReport(
            fights=self.fights,
            attack_rolls=self.attack_rolls,
            wins={side: self.win(side).as_rate() for side in self.wins},
            draws=self.draws,
            any_drop={side: self.any_drop(side).as_rate() for side in self.wins},
            any_death={side: self.any_death(side).as_rate() for side in self.wins},
            rounds=RoundsReport(*self.length(), {str(round): self.rounds[round] for round in sorted(self.rounds)}),
            creatures={name: self._creature_report(name) for name in self.creatures},
            party=self.party,
            worst_fight=self.worst_seed,
        )

    def _creature_report(self, name: str) -> CreatureReport:
        return CreatureReport(
            side=self.creatures[name].side,
            max_hp=self.creatures[name].max_hp,
            drops=self.drop(name).as_rate(),
            dies=self.death(name).as_rate(),
            hp_left=self.hp_left(name).as_mean(),
            attacks=self.attacks_of(name),
        )
