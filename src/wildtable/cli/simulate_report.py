"""A simulation's results as tables in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table

from wildtable.lab.difficulty import difficulty
from wildtable.lab.job import Job
from wildtable.lab.results import Estimate, Results, rate


def show_report(job: Job, results: Results, seconds: float, seed: int) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    fights = "1 fight" if results.fights == 1 else f"{results.fights:,} fights"
    console.print(f"{fights} in {seconds:.1f} s, with seed {seed}. Ranges are 95% intervals.")
    console.print(f"For {job.party}, this fight is {difficulty(results)}.", style="bold")
    for table in (_sides(job, results), _creatures(results), _attacks(results)):
        if table.rows:
            console.print(table)
    rounds = f"{min(results.rounds)} to {max(results.rounds)}"
    console.print(f"A fight lasts {results.length().value:.1f} rounds on average ({rounds}).")
    console.print(f"For the commands of the worst fight for {job.party}, add: --replay {results.worst_seed}")


def _table(names: list[str], numbers: list[str]) -> Table:
    columns = [Column(name, overflow="fold") for name in names] + [Column(name, justify="right") for name in numbers]
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _percent(chance: Estimate) -> str:
    return f"{chance.value:.1%} ({100 * chance.low:.1f}–{100 * chance.high:.1f})"


def _sides(job: Job, results: Results) -> Table:
    table = _table(["Side", "Tactics"], ["Wins", "Somebody drops", "Somebody dies"])
    for side, tactic in job.tactics.items():
        table.add_row(
            side, tactic, *map(_percent, (results.win(side), results.any_drop(side), results.any_death(side)))
        )
    if results.draws:
        table.add_row("a draw", "", _percent(rate(results.draws, results.fights)))
    return table


def _creatures(results: Results) -> Table:
    table = _table(["Creature", "Side"], ["Drops", "Dies", "HP left"])
    for name, stats in results.creatures.items():
        left = f"{results.hp_left(name).value:.1f} of {stats.max_hp}"
        table.add_row(name, stats.side, _percent(results.drop(name)), _percent(results.death(name)), left)
    return table


def _attacks(results: Results) -> Table:
    table = _table(["Creature", "Attack"], ["Uses a fight", "Hurts", "Damage a use", "A fight"])
    for name in results.creatures:
        for place, (attack, usage) in enumerate(results.attacks_of(name).items()):
            table.add_row(
                "" if place else name,
                attack,
                f"{usage.uses / results.fights:.2f}",
                f"{usage.hits / usage.uses:.0%}",
                f"{usage.damage / usage.uses:.1f}",
                f"{usage.damage / results.fights:.1f}",
            )
    return table
