"""`wildtable play`: the Designer's seat, one command a line."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from wildtable.core.errors import Refusal
from wildtable.core.limits import COMMAND_LENGTH
from wildtable.store.database import is_campaign
from wildtable.table import Reply, Table


def run(args: Namespace) -> None:
    with _sit_down(args) as table:
        if args.json:
            _answer_in_json(table)
        else:
            from wildtable.cli.screen import Screen

            Screen(table).play(_typed() if sys.stdin.isatty() else _piped())


def _sit_down(args: Namespace) -> Table:
    if not is_campaign(args.file):
        return Table.load(args.file, seed=args.seed, save=args.save)
    if args.save and args.save.resolve() != args.file.resolve():
        raise Refusal(f"{args.file} is a campaign, which saves itself. Leave out --save.")
    return Table.open(args.file, seed=args.seed)


def _answer_in_json(table: Table) -> None:
    def send(reply: Reply) -> None:
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()

    send(Reply(ok=True, log=[], state=table.state))
    for line in _piped():
        send(table.do(line))


def _piped() -> Iterator[str]:
    """The commands on standard input, less blank lines and comments. A huge line is cut to a length that is refused."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    longest = COMMAND_LENGTH + 2
    while line := sys.stdin.readline(longest):
        rest = line
        while len(rest) == longest and not rest.endswith("\n"):
            rest = sys.stdin.readline(longest)
        if line.strip() and not line.lstrip().startswith("#"):
            yield line.removesuffix("\n")


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - importing it gives `input` line editing and history; Windows has its own
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        while True:
            if line := input("> ").strip():
                yield line
    except EOFError:
        print()
