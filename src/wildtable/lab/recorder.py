"""Keeping count while fights are played."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import DOWN, Creature
from wildtable.core.game import Game
from wildtable.lab.results import AttackStats, CreatureStats, Results

# How ill a fight went, in HP lost: a death outweighs a defeat, and that any number of wounds.
_DROP: Final = 1 << 20
_DEFEAT: Final = 1 << 30
_DEATH: Final = 1 << 31


class Blows:
    """One creature's use of one attack by one verb."""

    def __init__(self, verb: str, weapon: str, name: str) -> None:
        self.verb = verb
        self.weapon = weapon
        self.name = name
        self.uses = self.hits = self.damage = 0

    def title(self) -> str:
        words = self.name if self.weapon in ("", self.name) else f"{self.weapon} {self.name}"
        return words if self.verb == "attack" else f"{words} ({self.verb})"


class Account:
    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.fell = False  # in the present fight
        self.dropped = self.died = self.hp = self.hp_squares = 0
        self.blows: list[Blows] = []

    def strike(self, verb: str, weapon: str, name: str, damage: int) -> None:
        blows = self._blows(verb, weapon, name)
        blows.uses += 1
        if damage > 0:
            blows.hits += 1
            blows.damage += damage

    def _blows(self, verb: str, weapon: str, name: str) -> Blows:
        for blows in self.blows:
            if blows.name == name and blows.verb == verb and blows.weapon == weapon:
                return blows
        self.blows.append(Blows(verb, weapon, name))
        return self.blows[-1]


class Team:
    def __init__(self, side: str, accounts: list[Account]) -> None:
        self.side = side
        self.accounts = accounts
        self.wins = self.fights_with_death = self.fights_with_drop = 0

    def close(self, won: bool) -> int:
        """Enter a fight that has ended, and say how ill it went."""
        deaths = drops = wounds = 0
        for account in self.accounts:
            creature = account.creature
            if account.fell or creature.is_(DOWN):
                drops += 1
                account.dropped += 1
                account.fell = False
            if creature.dead:
                deaths += 1
                account.died += 1
            account.hp += creature.hp
            account.hp_squares += creature.hp * creature.hp
            wounds += creature.sheet.max_hp - creature.hp
        self.wins += int(won)
        self.fights_with_death += int(deaths > 0)
        self.fights_with_drop += int(drops > 0)
        return deaths * _DEATH + (0 if won else _DEFEAT) + drops * _DROP + wounds


class Ledger:
    """Those who are dead before the first fight have no account, unless they may yet amend what killed them."""

    def __init__(self, game: Game, party: str) -> None:
        self.party = party
        amending = [offer.actor for offer in game.offers if offer.fleeting]
        self.accounts = {c.id: Account(c) for c in game.creatures if not c.dead or c.id in amending}
        self.teams = [
            Team(side, [a for a in self.accounts.values() if a.creature.side == side]) for side in game.sides()
        ]
        self.rounds: dict[int, int] = {}
        self.worst = -1
        self.worst_seed = 0

    def sides_up(self) -> int:
        """How many still have somebody up. It also notes those who are down."""
        count = 0
        for team in self.teams:
            up = False
            for account in team.accounts:
                if account.creature.up:
                    up = True
                elif account.creature.is_(DOWN):
                    account.fell = True
            count += int(up)
        return count

    def close(self, seed: int, winner: str, rounds: int) -> None:
        self.rounds[rounds] = self.rounds.get(rounds, 0) + 1
        for team in self.teams:
            ill = team.close(team.side == winner)
            if ill > self.worst and team.side == self.party:
                self.worst, self.worst_seed = ill, seed

    def results(self, attack_rolls: int) -> Results:
        results = Results(self.party, sum(self.rounds.values()), attack_rolls)
        results.rounds.update(self.rounds)
        results.worst = (self.worst, self.worst_seed) if self.rounds else None
        for team in self.teams:
            results.wins[team.side] = team.wins
            results.fights_with_death[team.side] = team.fights_with_death
            results.fights_with_drop[team.side] = team.fights_with_drop
        for account in self.accounts.values():
            creature = account.creature
            results.creatures[creature.name] = CreatureStats(
                creature.side, creature.sheet.max_hp, account.dropped, account.died, account.hp, account.hp_squares
            )
            for blows in account.blows:
                results.attacks[creature.name, blows.title()] = AttackStats(blows.uses, blows.hits, blows.damage)
        return results
