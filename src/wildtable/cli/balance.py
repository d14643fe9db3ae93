"""`wildtable balance`: find the foes that make a fight as hard as the Designer wants."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from wildtable.cli.main import INTERRUPTED
from wildtable.cli.scene_argument import read_game
from wildtable.cli.simulate import read_tactics
from wildtable.cli.workers import local_workers
from wildtable.core.game import Game
from wildtable.core.setup import Setup
from wildtable.lab.balance import Answer, Search, Target, Trial
from wildtable.lab.job import Job
from wildtable.refusal import Refusal
from wildtable.store.database import is_campaign
from wildtable.store.writing import write_scene

TARGET_NOT_MET = 1


def run(args: Namespace) -> int:
    game = read_game(args.file)
    job = Job.of(game, read_tactics(args.tactics), args.party)
    search = Search(job, Target(args.wins, args.deaths), args.by, args.foe, args.seed, args.fights)
    if args.out:
        _check_out(args.out, args.file, game)
    try:
        with local_workers(args.jobs) as workers, closing(search.run(*workers)) as steps, _status() as show:
            for step in steps:
                show(f"{step}: {step.done:,} of {step.planned:,}")
    except KeyboardInterrupt:
        print("\nStopped with no answer yet.", *search.tried.values(), sep="\n  ", file=sys.stderr)
        return INTERRUPTED
    answer = search.answer
    assert answer is not None
    if args.out and answer.met:
        _write(game, answer.trial, args.out)
    if args.json:
        sys.stdout.buffer.write(msgspec.json.encode(_report(search, answer)) + b"\n")
    else:
        print(*_in_words(search, answer, args.out), sep="\n")
    return 0 if answer.met else TARGET_NOT_MET


def _check_out(out: Path, source: Path, game: Game) -> None:
    """Refuse a bad `--out` before the search, so that the search's time isn't lost."""
    if is_campaign(source):
        raise Refusal("--out writes a scene file, which can't hold a campaign's wounds or fight. Leave it out.")
    if os.path.lexists(out):
        raise Refusal(f"{out} is there already, and was left as it is. Choose another name.")
    if not out.parent.is_dir():
        raise Refusal(f"--out {out}: there is no folder {out.parent}.")
    sheets = [*(creature.sheet.fields for creature in game.creatures), *game.setup.entries("foe")]
    pictured = game.setup.data["picture"] or any(sheet.get("picture") for sheet in sheets)
    if pictured and not out.parent.samefile(source.parent):
        raise Refusal(f"--out {out}: the scene's pictures are beside it, so write the new one in {source.parent}.")


def _write(game: Game, trial: Trial, out: Path) -> None:
    trial.change.apply(game)
    game.setup = Setup(game.setup.data | {"rating": f"Measured: {trial.summary}."})
    with out.open("x", encoding="utf-8") as file:
        file.write(write_scene(game))


def _report(search: Search, answer: Answer) -> dict[str, object]:
    return {
        "met": answer.met,
        "target": search.target,
        "seed": search.seed,
        "answer" if answer.met else "easiest": answer.trial.report(),
        "before": answer.before.report(),
        "harder": answer.harder.report() if answer.harder else None,
        "tried": [trial.report() for _, trial in sorted(search.tried.items())],
    }


def _in_words(search: Search, answer: Answer, out: Path | None) -> Iterator[str]:
    yield f"Target: {search.target}. Seed {search.seed}; ranges are 95% intervals.\n"
    yield _line("As it is", answer.before)
    yield _line("Balanced" if answer.met else "Easiest", answer.trial)
    if answer.harder:
        yield _line("Too hard", answer.harder)
    if not answer.met:
        yield f"\nNo {'number or strength' if search.by == 'both' else search.by} of these foes meets the target."
        return
    yield f"\nChecked on {answer.trial.results.fights:,} fresh fights."
    if not answer.harder:
        yield "That is as hard as the search goes, so tougher kinds of foe may do as well."
    commands = answer.trial.change.commands
    yield "To make it so at the table:" if commands else "The scene needs no change."
    yield from (f"  {command}" for command in commands)
    if out:
        yield f"Wrote {out}."


def _line(heading: str, trial: Trial) -> str:
    results = trial.results
    wins, deaths = (
        f"{each.value:6.1%} ({100 * each.low:.0f}–{100 * each.high:.0f})".ljust(16)
        for each in (results.win(results.party), results.any_death(results.party))
    )
    return f"{heading:9}{trial.change!s:20}wins {wins} someone dies {deaths}".rstrip()


@contextmanager
def _status() -> Iterator[Callable[[str], None]]:
    """Give a function that shows a line of status on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting", refresh_per_second=4) as status:
        yield status.update
