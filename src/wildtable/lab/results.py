"""What many fights came to. Only whole numbers are kept, so the order of adding them never matters."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple, Self

from msgspec import Struct, field

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A rate or a mean, with its 95% interval."""

    value: float
    low: float
    high: float

    def report(self, name: str = "rate") -> dict[str, float]:
        return {name: self.value, "low": self.low, "high": self.high}


def rate(times: int, out_of: int) -> Estimate:
    """Wilson's score interval, which stays honest near 0 and 1."""
    if not out_of:
        return Estimate(0.0, 0.0, 1.0)
    centre = (times + Z * Z / 2) / (out_of + Z * Z)
    half = Z * sqrt(times * (out_of - times) / out_of + Z * Z / 4) / (out_of + Z * Z)
    return Estimate(times / out_of, centre - half if times else 0.0, centre + half if times < out_of else 1.0)


def mean(total: int, squares: int, count: int) -> Estimate:
    value = total / (count or 1)
    half = Z * sqrt((count * squares - total * total) / (count - 1)) / count if count > 1 else 0.0
    return Estimate(value, value - half, value + half)


class Fortune(Struct):
    """One creature's lot."""

    side: str
    max_hp: int
    dropped: int = 0  # fights in which it was at 0 HP, if only for a while
    died: int = 0
    hp: int = 0  # left at the end
    hp_squares: int = 0


class Usage(Struct):
    """One creature's use of one attack."""

    uses: int = 0
    hits: int = 0  # uses that hurt a foe
    damage: int = 0  # HP that foes lost, temporary HP included


class Results(Struct):
    party: str
    fights: int = 0
    attack_rolls: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    losses: Counter[str] = field(default_factory=Counter)  # by side, fights in which any of it died
    falls: Counter[str] = field(default_factory=Counter)  # and in which any of it dropped
    rounds: Counter[int] = field(default_factory=Counter)  # fights, by the round that decided them
    creatures: dict[str, Fortune] = field(default_factory=dict)
    attacks: dict[tuple[str, str], Usage] = field(default_factory=dict)  # by creature and attack
    worst: tuple[int, int] | None = None  # how ill the party's worst fight went, and its seed

    def add(self, other: Self) -> None:
        self.fights += other.fights
        self.attack_rolls += other.attack_rolls
        self.losses += other.losses
        self.falls += other.falls
        self.rounds += other.rounds
        for side, wins in other.wins.items():
            self.wins[side] = self.wins.get(side, 0) + wins
        for name, more in other.creatures.items():
            fortune = self.creatures.setdefault(name, Fortune(more.side, more.max_hp))
            fortune.dropped += more.dropped
            fortune.died += more.died
            fortune.hp += more.hp
            fortune.hp_squares += more.hp_squares
        for key, used in other.attacks.items():
            usage = self.attacks.setdefault(key, Usage())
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
        return self.worst[1] if self.worst else None

    def win(self, side: str) -> Estimate:
        return rate(self.wins.get(side, 0), self.fights)

    def any_death(self, side: str) -> Estimate:
        return rate(self.losses[side], self.fights)

    def any_drop(self, side: str) -> Estimate:
        return rate(self.falls[side], self.fights)

    def drop(self, name: str) -> Estimate:
        return rate(self.creatures[name].dropped, self.fights)

    def death(self, name: str) -> Estimate:
        return rate(self.creatures[name].died, self.fights)

    def hp_left(self, name: str) -> Estimate:
        return mean(self.creatures[name].hp, self.creatures[name].hp_squares, self.fights)

    def length(self) -> Estimate:
        """In rounds."""
        total = sum(rounds * fights for rounds, fights in self.rounds.items())
        return mean(total, sum(rounds * rounds * fights for rounds, fights in self.rounds.items()), self.fights)

    def report(self) -> dict[str, Any]:
        return {
            "fights": self.fights,
            "attack_rolls": self.attack_rolls,
            "wins": {side: self.win(side).report() for side in self.wins},
            "draws": self.draws,
            "any_drop": {side: self.any_drop(side).report() for side in self.wins},
            "any_death": {side: self.any_death(side).report() for side in self.wins},
            "rounds": self.length().report("mean") | {"fights": {str(n): self.rounds[n] for n in sorted(self.rounds)}},
            "creatures": {name: self._report_on(name) for name in self.creatures},
            "party": self.party,
            "worst_fight": self.worst_seed,
        }

    def attacks_of(self, name: str) -> dict[str, Usage]:
        return {attack: self.attacks[who, attack] for who, attack in sorted(self.attacks) if who == name}

    def _report_on(self, name: str) -> dict[str, Any]:
        return {
            "side": self.creatures[name].side,
            "max_hp": self.creatures[name].max_hp,
            "drops": self.drop(name).report(),
            "dies": self.death(name).report(),
            "hp_left": self.hp_left(name).report("mean"),
            "attacks": {
                attack: {"uses": usage.uses, "hits": usage.hits, "damage": usage.damage}
                for attack, usage in self.attacks_of(name).items()
            },
        }
