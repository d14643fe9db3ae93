"""The `wildtable` command: it picks the subcommand, runs it, and turns errors into messages and exit codes."""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module

import wildtable
from wildtable.cli.subcommands import DEFAULT, SUBCOMMANDS
from wildtable.dice import DiceError

REFUSED = 2
INTERRUPTED = 130
ABOUT_THE_PROGRAM = ("-h", "--help", "--version", "--completion")


def main(arguments: Sequence[str] | None = None) -> int:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we began
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a letter shows "?"
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wants. Python flushes again as it exits, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        from wildtable.store.disk_faults import disk_fault  # only a fault pays for the import

        return _refuse(f"{error.filename or 'Wildtable stopped'}: {disk_fault(error)}.")
    except wildtable.Refusal as refusal:
        return _refuse(str(refusal))
    except DiceError as error:
        return _refuse(f"{error}\n{error.pointer}".rstrip())


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return REFUSED


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and not first.startswith(ABOUT_THE_PROGRAM):
        arguments = [DEFAULT, *arguments]
    parser = build_parser([first] if first in SUBCOMMANDS else SUBCOMMANDS)
    if not first.startswith("-") and first not in SUBCOMMANDS:
        from wildtable.core.errors import did_you_mean

        advice = f" To play that file: wildtable play {first}" if "." in first else did_you_mean(first, SUBCOMMANDS)
        parser.error(f"“{first}” is not a command.{advice}")
    args = parser.parse_args(map(_not_an_option, arguments))
    if args.version:
        print(f"wildtable {wildtable.__version__} ({wildtable.build()})")
    elif args.completion:
        import shtab

        print(shtab.complete(parser, args.completion))
    elif args.subcommand:
        module, function = SUBCOMMANDS[args.subcommand].runs.split(".")
        return getattr(import_module(f"wildtable.cli.{module}"), function)(args) or 0
    else:
        parser.print_help()
    return 0


def _not_an_option(argument: str) -> str:
    """A leading space keeps argparse from taking dice such as -1d4 or -d6 for an option."""
    return f" {argument}" if re.match(r"-[\d(d{]", argument, re.IGNORECASE) else argument


def build_parser(names: Iterable[str] = SUBCOMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wildtable",
        description="A table that knows the rules of five indie tabletop RPG rulebooks.",
        epilog="With no command, it starts the table in your browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version, and whether it is compiled")
    parser.add_argument("--completion", choices=["bash", "zsh", "tcsh"], help="print a script for tab completion")
    subparsers = parser.add_subparsers(dest="subcommand", metavar="COMMAND")
    for name in names:
        declare = SUBCOMMANDS[name].declare
        declare(subparsers.add_parser(name, help=declare.__doc__, description=declare.__doc__, allow_abbrev=False))
    return parser
