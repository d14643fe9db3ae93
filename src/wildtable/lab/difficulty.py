"""How hard a fight is for the party, in a word."""

from typing import Final

from wildtable.lab.results import Results

# For each word: the lowest rate of wins, and the highest rates of fights in which one of the party drops, and dies.
_LIMITS: Final = {
    "trivial": (0.99, 0.05, 0.01),
    "easy": (0.95, 1.0, 0.05),
    "fair": (0.85, 1.0, 0.15),
    "hard": (0.6, 1.0, 0.5),
    "deadly": (0.2, 1.0, 1.0),
}
WORDS: Final = [*_LIMITS, "hopeless"]  # the easiest first


def difficulty(results: Results) -> str:
    """Return the easiest of `WORDS` whose limits the results keep to."""
    party = results.party
    wins, drops, deaths = results.win(party).value, results.any_drop(party).value, results.any_death(party).value
    for word, (least_wins, most_drops, most_deaths) in _LIMITS.items():
        if wins >= least_wins and drops <= most_drops and deaths <= most_deaths:
            return word
    return WORDS[-1]
