"""`wildtable play`: the Designer's seat, one command a line."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from wildtable.cli.scene_argument import scene_path
from wildtable.core.limits import COMMAND_LENGTH
from wildtable.refusal import Refusal
from wildtable.store.database import is_campaign
from wildtable.table import Reply, Table


def run(args: Namespace) -> None:
    args.file = scene_path(args.file)
    with _open_table(args) as table:
        if args.json:
            _answer_in_json(table)
        else:
            from wildtable.cli.screen import Screen

            Screen(table).play(_typed_commands(table) if sys.stdin.isatty() else _piped_commands())


def _open_table(args: Namespace) -> Table:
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
    for line in _piped_commands():
        send(table.do(line))


def _piped_commands() -> Iterator[str]:
    """Yield the commands on standard input, without blank lines and comments.

    A huge line is cut to a length that the table still refuses.
    """
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    longest = COMMAND_LENGTH + 2
    while line := sys.stdin.readline(longest):
        if line.startswith("\ufffd\ufffd") and "\0" in line:
            raise Refusal("Standard input is not UTF-8 text. Save the commands as UTF-8, not UTF-16.")
        rest = line
        while len(rest) == longest and not rest.endswith("\n"):
            rest = sys.stdin.readline(longest)
        if line.strip() and not line.lstrip().startswith("#"):
            yield line.removesuffix("\n")


def _typed_commands(table: Table) -> Iterator[str]:
    from wildtable.cli.screen_text import completions

    with suppress(ImportError):
        import readline  # gives `input` line editing and history; Windows has its own

        readline.set_completer(lambda start, index: [*completions(table.game, start), None][index])
        readline.set_completer_delims(" ")
        readline.parse_and_bind("bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    warned = False
    while True:
        try:
            line, warned = input("> ").strip(), False
        except EOFError:
            print()
            return
        except KeyboardInterrupt:
            if warned:
                raise
            print("\nCtrl-C again, or `quit`, leaves the table.")  # one slip must not end an unsaved game
            line, warned = "", True
        if line:
            yield line
