"""Counting what happens while fights are played, and turning the counts into `Results`."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import DEAD, DOWN, HELPLESS, Creature
from wildtable.core.game import Game
from wildtable.lab.results import AttackStats, CreatureStats, Results

# A fight's severity for a side is the HP that it lost, plus these. So a death outweighs a defeat, a defeat outweighs
# any number of drops to 0 HP, and a drop outweighs any wounds.
_DROP_SEVERITY: Final = 2**20
_DEFEAT_SEVERITY: Final = 2**30
_DEATH_SEVERITY: Final = 2**31

_NOT_UP: Final = DEAD | HELPLESS | DOWN


class AttackRecord:
    """How one creature has used one attack with one verb."""

    def __init__(self, verb: str, weapon: str, name: str) -> None:
        self.verb = verb
        self.weapon = weapon
        self.name = name
        self.uses = self.hits = self.damage = 0

    def title(self) -> str:
        words = self.name if self.weapon in ("", self.name) else f"{self.weapon} {self.name}"
        return words if self.verb == "attack" else f"{words} ({self.verb})"


class CreatureRecord:
    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.dropped_this_fight = False
        self.dropped = self.died = self.hp = self.hp_squares = 0
        self.attacks: list[AttackRecord] = []

    def record_attack(self, verb: str, weapon: str, name: str, damage: int) -> None:
        for record in self.attacks:
            if record.name == name and record.verb == verb and record.weapon == weapon:
                break
        else:
            record = AttackRecord(verb, weapon, name)
            self.attacks.append(record)
        record.uses += 1
        if damage > 0:
            record.hits += 1
            record.damage += damage


class SideRecord:
    def __init__(self, side: str, members: list[CreatureRecord]) -> None:
        self.side = side
        self.members = members
        self.wins = self.fights_with_death = self.fights_with_drop = 0

    def record_fight(self, won: bool) -> int:
        """Count a fight that has just ended, and return its severity for this side."""
        deaths = drops = hp_lost = 0
        for record in self.members:
            creature = record.creature
            if record.dropped_this_fight or creature.is_(DOWN):
                drops += 1
                record.dropped += 1
                record.dropped_this_fight = False
            if creature.dead:
                deaths += 1
                record.died += 1
            record.hp += creature.hp
            record.hp_squares += creature.hp * creature.hp
            hp_lost += creature.sheet.max_hp - creature.hp
        self.wins += int(won)
        self.fights_with_death += int(deaths > 0)
        self.fights_with_drop += int(drops > 0)
        return deaths * _DEATH_SEVERITY + (0 if won else _DEFEAT_SEVERITY) + drops * _DROP_SEVERITY + hp_lost


class Recorder:
    """The counts of one run of fights.

    A creature that is dead before the first fight is left out, unless it may yet amend the command that killed it.
    """

    def __init__(self, game: Game, party: str) -> None:
        self.party = party
        amending = [offer.actor for offer in game.offers if offer.fleeting]
        self.creatures = {c.id: CreatureRecord(c) for c in game.creatures if not c.dead or c.id in amending}
        self.sides = [
            SideRecord(side, [record for record in self.creatures.values() if record.creature.side == side])
            for side in game.sides()
        ]
        self.rounds: dict[int, int] = {}  # the number of fights that were decided in each round
        self.worst_severity = -1
        self.worst_seed = 0

    def record_drops(self) -> int:
        """Note who is at 0 HP now, and return the number of sides that still have somebody up."""
        sides_up = 0
        for side in self.sides:
            anybody_up = False
            for record in side.members:
                flags = record.creature.flags  # Reading them once spares two calls for each creature, after most deeds.
                if not flags & _NOT_UP:
                    anybody_up = True
                elif flags & DOWN:
                    record.dropped_this_fight = True
            if anybody_up:
                sides_up += 1
        return sides_up

    def record_fight(self, seed: int, winner: str, rounds: int) -> None:
        self.rounds[rounds] = self.rounds.get(rounds, 0) + 1
        for record in self.sides:
            severity = record.record_fight(record.side == winner)
            if severity > self.worst_severity and record.side == self.party:
                self.worst_severity, self.worst_seed = severity, seed

    def results(self, attack_rolls: int) -> Results:
        results = Results(self.party, sum(self.rounds.values()), attack_rolls)
        results.rounds.update(self.rounds)
        results.worst = (self.worst_severity, self.worst_seed) if self.rounds else None
        for side in self.sides:
            results.wins[side.side] = side.wins
            results.fights_with_death[side.side] = side.fights_with_death
            results.fights_with_drop[side.side] = side.fights_with_drop
        for record in self.creatures.values():
            creature = record.creature
            results.creatures[creature.name] = CreatureStats(
                creature.side, creature.sheet.max_hp, record.dropped, record.died, record.hp, record.hp_squares
            )
            for attack in record.attacks:
                results.attacks[creature.name, attack.title()] = AttackStats(attack.uses, attack.hits, attack.damage)
        return results
