"""What the Designer wants of a fight."""

from msgspec import Struct

from wildtable.lab.results import Estimate, Results, rate
from wildtable.refusal import Refusal


class Target(Struct, frozen=True):
    wins: float = 0.85  # the party wins at least this often,
    deaths: float = 0.10  # and any of it dies at most this often

    def __str__(self) -> str:
        return f"the party wins at least {100 * self.wins:g}% and someone dies in under {100 * self.deaths:g}%"

    def verify(self, fights: int) -> None:
        """Refuse a target that so many fights could not confirm, however well they went."""
        if not (0 <= self.wins < 1 and 0 < self.deaths <= 1):
            raise Refusal("No run can prove a certainty: ask for wins from 0% to under 100%, and deaths above 0%.")
        if not self._holds(rate(fights, fights), rate(0, fights)):
            raise Refusal(f"{fights:,} fights are too few to show that {self}. Ask for more fights.")

    def met(self, results: Results) -> bool:
        """By the whole of both 95% intervals."""
        return self._holds(results.win(results.party), results.any_death(results.party))

    def missed(self, results: Results) -> bool:
        """By the whole of either interval."""
        return results.win(results.party).high < self.wins or results.any_death(results.party).low > self.deaths

    def promising(self, results: Results, fights: int) -> bool:
        """Whether it would be met if that many fights went as these did."""
        wins, deaths = results.win(results.party).value, results.any_death(results.party).value
        return self._holds(rate(round(wins * fights), fights), rate(round(deaths * fights), fights))

    def _holds(self, wins: Estimate, deaths: Estimate) -> bool:
        return wins.low >= self.wins and deaths.high <= self.deaths
