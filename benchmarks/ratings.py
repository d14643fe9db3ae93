"""Measure how hard the shipped scenes and foes are. With --write, put that in their `rating` fields.

    python benchmarks/ratings.py [--write] [--fights N] [GAME...]

docs/playing/balance.md gives the method.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomlkit

from wildtable.core import catalog
from wildtable.core.catalog import Book
from wildtable.lab.balance import Search, Target
from wildtable.lab.difficulty import difficulty
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene, read_scene

SEED = 2027
FAIR = Target(wins=0.85, deaths=0.15)
TIERS = {"nuisance": 8, "minion": 4, "veteran": 2, "elite": 1}  # from how many make a fair fight
GAMES = Path(__file__).parents[1] / "src" / "wildtable" / "games"


def percent(rate: float) -> str:
    return "over 99%" if rate > 0.99 else "under 1%" if rate < 0.01 else f"{rate:.0%}"


def rate_scene(path: Path, fights: int) -> str:
    job = Job.of(read_scene(path))
    results = simulate(job, seeds(SEED, fights))
    wins, deaths = results.win(job.party).value, results.any_death(job.party).value
    return f"{difficulty(results)}: the party wins {percent(wins)} of fights, and someone dies in {percent(deaths)}"


def rate_foe(book: Book, name: str, fights: int) -> str:
    """Return a foe's rating against the sample scene's party, which begins 40 ft away on an open field."""
    sample = next(path for path in book.files("scenes") if path.stem == "sample")
    heroes = [creature for creature in read_toml(sample)["creature"] if creature.get("player")]
    party = [hero | {"at": f"F{row}"} for row, hero in enumerate(heroes, 9)]
    foe = {"name": "Foe", "side": "opponents", "at": "N10", "like": name}
    search = Search(
        Job.of(build_scene({"system": book.name, "creature": [*party, foe]})), FAIR, "number", (), SEED, fights
    )
    for _ in search.run():
        pass
    assert search.answer is not None
    trial = search.answer.trial
    if not search.answer.met:
        return f"boss: one alone is {difficulty(trial.results)} for {len(party)} new heroes"
    tier = next(tier for tier, least in TIERS.items() if trial.change.foes >= least)
    return f"{tier}: {len(party)} new heroes can take on {trial.change.foes}"


def ratings(book: Book, path: Path, document: Any, fights: int) -> Iterator[tuple[Any, str]]:
    """Each table of a file that has a difficulty, with its rating."""
    if path.parent.name == "scenes":
        yield document, rate_scene(path, 2 * fights)
    for foe in document.get("foe", []):
        yield foe, rate_foe(book, str(foe["name"]), fights)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how hard the shipped scenes and foes are.")
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--fights", type=int, default=1000, help="for a foe's check; a scene gets twice as many")
    parser.add_argument("--write", action="store_true", help="put the ratings in the shipped files")
    args = parser.parse_args()
    for name in args.games or [path.parent.name for path in sorted(GAMES.glob("*/scenes"))]:
        for path in [*sorted(GAMES.glob(f"{name}/scenes/*.toml")), *sorted(GAMES.glob(f"{name}/content/*.toml"))]:
            document = tomlkit.parse(path.read_text(encoding="utf-8"))
            for table, rating in ratings(catalog.book(name), path, document, args.fights):
                print(f"{name:10} {table.get('name') or table['title']:42} {rating}", flush=True)
                table["rating"] = rating
            if args.write:
                path.write_text(tomlkit.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    main()
