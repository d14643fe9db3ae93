"""`wildtable simulate`: play a fight many times, and say how deadly it is."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager
from time import perf_counter

import msgspec
from msgspec.structs import asdict

from wildtable.cli.main import INTERRUPTED
from wildtable.cli.scene_argument import read_game
from wildtable.cli.workers import local_workers, worker_count
from wildtable.lab.difficulty import difficulty
from wildtable.lab.job import Job, new_seed, seeds
from wildtable.lab.results import Results, ResultsReport
from wildtable.lab.simulation import batches, replay, run_fights
from wildtable.refusal import Refusal

SOLO_SECONDS = 0.5  # Without --jobs, one process works alone for this long.
WORTH_SHARING_SECONDS = 3.0  # It then shares out the rest, if that would take it longer than this.


class RunReport(ResultsReport):
    """What `--json` prints."""

    seconds: float
    seed: int
    tactics: dict[str, str]
    interrupted: bool
    difficulty: str | None


def run(args: Namespace) -> int:
    job = Job.of(read_game(args.file), read_tactics(args.tactics), args.party)
    if args.replay is not None:
        print("\n".join(replay(job, args.replay)))
        return 0
    seed = new_seed() if args.seed is None else args.seed
    fights = Run(job, seeds(seed, args.fights))
    try:
        with progress(args.fights) as show:
            fights.play(args.jobs, show)
    except KeyboardInterrupt:
        print(f"\nStopped after {fights.results.fights:,} of {args.fights:,} fights.", file=sys.stderr)
    results = fights.results
    if args.json:
        report = RunReport(
            **asdict(results.report()),
            seconds=fights.seconds,
            seed=seed,
            tactics=job.tactics,
            interrupted=bool(fights.left),
            difficulty=difficulty(results) if results.fights else None,
        )
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    elif results.fights:
        from wildtable.cli.simulate_report import show_report

        show_report(job, results, fights.seconds, seed)
    return INTERRUPTED if fights.left else 0


def read_tactics(words: list[str]) -> dict[str, str]:
    for word in words:
        if "=" not in word:
            raise Refusal(f"--tactics takes SIDE=NAME, such as foes=expert, and not “{word}”.")
    return {side.strip(): name.strip() for side, name in (word.rsplit("=", 1) for word in words)}


class Run:
    """A simulation that may be interrupted at any point. `results` then holds the whole fights of the first seeds."""

    def __init__(self, job: Job, seeds: range) -> None:
        self.job = job
        self.seeds = seeds
        self.results = Results(job.party)
        self.seconds = 0.0

    @property
    def left(self) -> range:
        return self.seeds[self.results.fights :]

    def play(self, jobs: int | None, show: Callable[[int], None]) -> None:
        workers = min(worker_count(jobs), len(self.seeds))
        if jobs is None or workers == 1:
            for _ in self._add_batches(batches(self.job, self.left), show):
                remaining = self.seconds * len(self.left) / self.results.fights
                if workers > 1 and self.seconds > SOLO_SECONDS and remaining > WORTH_SHARING_SECONDS:
                    break
        if self.left:
            with local_workers(workers) as (pool, _):
                if pool:  # Start the processes first, so that this doesn't count as the fights' time.
                    wait([pool.submit(run_fights, self.job, range(0)) for _ in range(workers)])
                with closing(batches(self.job, self.left, pool, workers)) as shared:
                    for _ in self._add_batches(shared, show):
                        pass

    def _add_batches(self, source: Iterator[Results], show: Callable[[int], None]) -> Iterator[None]:
        began = perf_counter() - self.seconds
        for batch in source:
            total = Results(self.job.party)
            total.add(self.results)
            total.add(batch)
            self.results, self.seconds = total, perf_counter() - began
            show(total.fights)
            yield


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    """Give a function that takes the number of fights done, and shows a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Fighting", total=total)
        yield lambda done: bar.update(task, completed=done)
