"""`wildtable sweep`: play many variants of a fight, or rank content, to a spreadsheet and a page of charts."""

import sys
import tomllib
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

from wildtable.cli.main import INTERRUPTED
from wildtable.cli.scene_argument import read_game
from wildtable.cli.simulate import progress, read_tactics
from wildtable.cli.workers import local_workers
from wildtable.core import catalog
from wildtable.core.errors import listing
from wildtable.core.names import counted, keyword
from wildtable.lab.sweep import reports
from wildtable.lab.sweep.cluster import cluster
from wildtable.lab.sweep.journal import open_journal
from wildtable.lab.sweep.plan import BuildGame, SceneTables
from wildtable.lab.sweep.ranking import FAIR, PeerGroup, Ranking
from wildtable.lab.sweep.running import Sweep, identity
from wildtable.lab.sweep.variant_grid import VariantGrid
from wildtable.lab.tactics import tactic_named
from wildtable.refusal import Refusal
from wildtable.store.content import differing, shipped_content
from wildtable.store.database import is_campaign
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene
from wildtable.store.writing import write_scene

CSV, PAGE, JOURNAL = "results.csv", "report.html", "progress.sqlite"
GRID_FIGHTS, RANKING_FIGHTS = 1000, 400
RANKING_TACTIC = "expert"  # the others leave most talents unused
MOST_LINES = 30  # of a grid's results, in the terminal


def run(args: Namespace) -> int:
    plan, fights = _plan(args), args.fights or (RANKING_FIGHTS if args.rank else GRID_FIGHTS)
    plan.title = plan.title or args.file.name
    sweep_identity = identity(plan, fights)
    if isinstance(plan, VariantGrid):
        plan.verify()
    out: Path = args.out or Path(f"{args.file.stem}-{'ranking' if args.rank else 'sweep'}")
    _check_out(out)
    with cluster(args.scheduler) if args.scheduler else local_workers(args.jobs) as (executor, workers):
        out.mkdir(parents=True, exist_ok=True)
        with open_journal(out / JOURNAL, sweep_identity, args.seed) as journal:
            sweep, total = Sweep(plan, fights, journal), plan.size * fights
            if sweep.done:
                print(f"Going on from {sweep.done:,} of {total:,} fights.", file=sys.stderr)
            if not workers:
                print("The cluster has no workers yet. Waiting for some.", file=sys.stderr)
            try:
                with closing(sweep.run(executor, workers or 8)) as steps, progress(total) as show:
                    for done in steps:
                        show(done)
            except KeyboardInterrupt:
                print(f"\nStopped at {sweep.done:,} of {total:,} fights. The same command goes on.", file=sys.stderr)
                return INTERRUPTED
            _finish(plan, sweep, fights, out)
    return 0


def _plan(args: Namespace) -> VariantGrid | Ranking:
    if args.rank == bool(args.vary):
        raise Refusal("Give either --vary PLACE=VALUES, such as --vary foes.hp=10,20,30, or --rank.")
    if args.scheduler and args.jobs:
        raise Refusal("--jobs is for this computer's cores. With --scheduler, the cluster's workers are all used.")
    written, build = _read(args.file, args.rank)
    if not args.rank:
        return VariantGrid(written, build, args.vary, read_tactics(args.tactics), args.party)
    if args.party or len(args.tactics) > 1 or any("=" in word for word in args.tactics):
        raise Refusal("--rank brings its own sides. Leave out --party, and give one tactic for both: --tactics greedy.")
    setup = build(written).setup
    added = differing(setup.data["content"], shipped_content(tuple(setup.books)))
    own = [(kind, entry["name"]) for kind, entries in added.items() for entry in entries]
    return Ranking(written, build, own, tactic_named(args.tactics[0]) if args.tactics else RANKING_TACTIC)


def _read(path: Path, rank: bool) -> tuple[SceneTables, BuildGame]:
    """Return the tables of a scene, a pack or a game's name, and a function that builds a game from such tables."""
    open_pack = cache(lambda pack: read_toml(path.parent / pack))
    if rank and not path.suffix and not path.is_file():
        written: SceneTables = {"system": catalog.book(keyword(str(path))).name}
    elif is_campaign(path):
        print("Taking the campaign's open scene as it is laid out, without wounds or a fight.", file=sys.stderr)
        written = tomllib.loads(write_scene(read_game(path)))
    else:
        written = read_toml(path)
    return written, lambda tables: build_scene(tables, path.name, open_pack)


def _check_out(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise Refusal(f"--out {out}: is a file, and a sweep needs a folder.")
    if not (out / JOURNAL).exists() and (there := [name for name in (CSV, PAGE) if (out / name).exists()]):
        raise Refusal(f"{out} already holds {listing(there)}, left as it is. Choose another folder with --out.")


def _finish(plan: VariantGrid | Ranking, sweep: Sweep, fights: int, out: Path) -> None:
    if isinstance(plan, VariantGrid):
        rows = reports.grid_rows(plan, sweep)
        report, lines = reports.grid_report(plan, rows, fights, sweep.journal.seed), _grid_lines(plan, rows)
    else:
        peer_groups = plan.peer_groups(sweep.outcomes, sweep.refused)
        report, lines = (
            reports.ranking_report(plan, peer_groups, fights, sweep.journal.seed),
            _ranking_lines(plan, peer_groups),
        )
    (out / CSV).write_bytes(report.csv)
    (out / PAGE).write_bytes(report.page)
    print(*lines, f"Seed {sweep.journal.seed}. Wrote {out / CSV} and {out / PAGE}.", sep="\n")


def _grid_lines(grid: VariantGrid, rows: list[reports.Row]) -> Iterator[str]:
    names = [
        ", ".join(axis.name for axis in grid.axes),
        *(", ".join(map(str, row.labels)) for row in rows[:MOST_LINES]),
    ]
    width = max(map(len, names))
    yield f"{names[0]:{width}}    wins  someone dies"
    for name, row in zip(names[1:], rows, strict=False):
        if row.measures:
            yield f"{name:{width}}  {row.measures['wins'].value:6.1%}  {row.measures['any_death'].value:12.1%}"
        else:
            yield f"{name:{width}}  not played: {row.note}"
    if len(rows) > MOST_LINES:
        yield f"and {len(rows) - MOST_LINES:,} more."
    if refused := sum(not row.measures for row in rows):
        yield f"The rules forbid {counted(refused, 'variant')}."


def _ranking_lines(plan: Ranking, peer_groups: list[PeerGroup]) -> Iterator[str]:
    for group in peer_groups:
        yield f"{group.kind.capitalize()}s: {group.heading}"
        for each in group.entries:
            verdict = "" if each.verdict == FAIR else each.verdict
            yield f"{'*' if each.own else ' '} {each.measures['wins'].value:4.0%}  {each.name:24} {verdict}".rstrip()
    if plan.unranked:
        yield f"The page says why it leaves out {counted(len(plan.unranked), 'other')}."
