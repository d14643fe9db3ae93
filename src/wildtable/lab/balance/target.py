"""The win rate and death rate that the Designer wants a fight to have."""

from msgspec import Struct

from wildtable.lab.results import Estimate, Results, rate
from wildtable.refusal import Refusal


class Target(Struct, frozen=True):
    wins: float = 0.85  # The party wins at least this often.
    deaths: float = 0.10  # One of the party dies in at most this share of the fights.

    def __str__(self) -> str:
        return f"the party wins at least {100 * self.wins:g}% and someone dies in under {100 * self.deaths:g}%"

    def verify(self, fights: int) -> None:
        """Refuse a target that so many fights could not confirm, however well they went."""
        if not (0 <= self.wins < 1 and 0 < self.deaths <= 1):
            raise Refusal("No run can prove a certainty: ask for wins from 0% to under 100%, and deaths above 0%.")
        if not self._holds(rate(fights, fights), rate(0, fights)):
            raise Refusal(f"{fights:,} fights are too few to show that {self}. Ask for more fights.")

    def met(self, results: Results) -> bool:
        """Return whether both 95% intervals lie wholly within the target."""
        return self._holds(results.win(results.party), results.any_death(results.party))

    def missed(self, results: Results) -> bool:
        """Return whether either 95% interval lies wholly outside the target."""
        return results.win(results.party).high < self.wins or results.any_death(results.party).low > self.deaths

    def likely_met(self, results: Results, fights: int) -> bool:
        """Return whether the target would be met if that many fights went as these did."""
        wins, deaths = results.win(results.party).value, results.any_death(results.party).value
        return self._holds(rate(round(wins * fights), fights), rate(round(deaths * fights), fights))

    def _holds(self, wins: Estimate, deaths: Estimate) -> bool:
        return wins.low >= self.wins and deaths.high <= self.deaths
