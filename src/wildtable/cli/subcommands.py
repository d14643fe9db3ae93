"""Every subcommand and its arguments.

The function that runs one is named in words, and imported only when it is chosen, so that each starts at once. It takes
the parsed arguments, returns an exit code or None, and may raise `Refusal`.
"""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any, NamedTuple

Declare = Callable[[ArgumentParser], None]


class Subcommand(NamedTuple):
    declare: Declare
    runs: str


SUBCOMMANDS: dict[str, Subcommand] = {}
DEFAULT = "serve"


def subcommand(runs: str) -> Callable[[Declare], Declare]:
    """Declare a subcommand, run by "module.function" in this package. Its docstring is its help."""

    def register(declare: Declare) -> Declare:
        SUBCOMMANDS[declare.__name__.rstrip("_")] = Subcommand(declare, runs)
        return declare

    return register


def add_file(parser: ArgumentParser, name: str, **options: Any) -> None:
    """Add an argument that is a `Path`, and that shells complete as one."""
    action = parser.add_argument(name, type=_path, **options)
    vars(action)["complete"] = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="get the same dice every time")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="answer in JSON, for programs")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text.strip()!r} is not a whole number of 1 or more")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text.strip()!r} is not a port, which is a number up to 65535")
    return int(text)


def percentage(text: str) -> float:
    """Read a percentage, and return it as a fraction."""
    number = text.strip().removesuffix("%").strip()
    if not number.replace(".", "", 1).isdecimal() or float(number) > 100:
        raise ArgumentTypeError(f"{text.strip()!r} is not a percentage from 0 to 100")
    if 0 < float(number) < 1 and "%" not in text:
        raise ArgumentTypeError(f"{number} could mean two things: write {100 * float(number):g}% or {number}%")
    return float(number) / 100


def _path(text: str) -> object:
    from pathlib import Path

    try:
        Path(text).resolve()
    except RuntimeError:
        raise ArgumentTypeError(f"{text!r} is a link that leads back to itself") from None
    return Path(text)


@subcommand("serve.run")
def serve(parser: ArgumentParser) -> None:
    """open the table in the browser (the default)"""
    parser.add_argument("--port", type=port, metavar="N", help="listen on this port; 0 takes any free one")
    parser.add_argument("--host", metavar="H", help="listen on this address, in place of this computer only")
    add_file(parser, "--data", metavar="DIR", help="keep campaigns here, in place of your data folder")
    parser.add_argument("--url", metavar="URL", help="the table's public address, behind a reverse proxy")
    parser.add_argument("--no-browser", action="store_true", help="only print the link")


@subcommand("play.run")
def play(parser: ArgumentParser) -> None:
    """play a scene or resume a campaign in the terminal"""
    add_file(
        parser, "file", metavar="SCENE", help="a scene file, a campaign file to resume, or a game's name for its sample"
    )
    add_file(parser, "--save", metavar="FILE", help="store every command in this new campaign file")
    add_seed(parser)
    add_json(parser)


@subcommand("dice.roll")
def roll(parser: ArgumentParser) -> None:
    """roll dice"""
    parser.add_argument("expression", type=str.strip, nargs="+", metavar="EXPR", help="dice, such as 4d6kh3+2")
    parser.add_argument("--times", type=count, default=1, metavar="N", help="roll this many times")
    add_seed(parser)
    add_json(parser)


@subcommand("dice.odds")
def odds(parser: ArgumentParser) -> None:
    """show the exact odds of dice, or compare several"""
    parser.add_argument("expressions", type=str.strip, nargs="+", metavar="EXPR", help="dice, such as 2d6 or 1d12")
    add_json(parser)


@subcommand("simulate.run")
def simulate(parser: ArgumentParser) -> None:
    """play a fight many times, and say how deadly it is"""
    add_file(parser, "file", metavar="SCENE", help="a scene file, a campaign file to go on from, or a game's name")
    parser.add_argument("--fights", type=count, default=2000, metavar="N", help="how many (default 2000)")
    add_seed(parser)
    parser.add_argument("--jobs", type=count, metavar="N", help="processes (default: all cores, if the run is long)")
    parser.add_argument(
        "--tactics", action="append", default=[], metavar="SIDE=NAME", help="random, greedy (the default) or expert"
    )
    parser.add_argument("--party", default="", metavar="SIDE", help="whose worst fight to find (default: the players')")
    parser.add_argument(
        "--replay", type=int, metavar="FIGHT", help="print that fight as commands for `wildtable play`, and no report"
    )
    add_json(parser)


def add_fighting(parser: ArgumentParser) -> None:
    add_seed(parser)
    parser.add_argument("--jobs", type=count, metavar="N", help="processes (default: all cores)")
    parser.add_argument(
        "--tactics", action="append", default=[], metavar="SIDE=NAME", help="random, greedy (the default) or expert"
    )
    parser.add_argument("--party", default="", metavar="SIDE", help="whose wins count (default: the players')")


@subcommand("balance.run")
def balance(parser: ArgumentParser) -> None:
    """find the number and strength of foes that make a fight as hard as you want"""
    add_file(parser, "file", metavar="SCENE", help="a scene file, a campaign file to go on from, or a game's name")
    parser.add_argument(
        "--wins", type=percentage, default=0.85, metavar="PERCENT", help="the party wins at least this (default 85)"
    )
    parser.add_argument(
        "--deaths", type=percentage, default=0.1, metavar="PERCENT", help="someone dies in under this (default 10)"
    )
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=["both", "number", "strength"],
        default="both",
        help="what to vary; strength is HP",
    )
    parser.add_argument(
        "--foe", action="append", default=[], metavar="NAME", help="vary only this foe; may be repeated"
    )
    parser.add_argument("--fights", type=count, default=2000, metavar="N", help="for the last check (default 2000)")
    add_file(parser, "--out", metavar="FILE", help="write the balanced scene to this new file")
    add_fighting(parser)
    add_json(parser)


@subcommand("sweep.run")
def sweep(parser: ArgumentParser) -> None:
    """play many variants of a fight, or rank weapons and talents, to CSV and charts"""
    add_file(
        parser, "file", metavar="SCENE", help="a scene or campaign file; with --rank, also a pack or a game's name"
    )
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="PLACE=VALUES",
        help="an axis of the grid, such as foes.hp=10..20, Pip.weapons=Sling,Spear, 'Pip.talents+=none,Gang Up',"
        " weapon.Sling.damage=1d4,1d6 or house_rules.diagonals=equal,alternating",
    )
    parser.add_argument("--rank", action="store_true", help="rank weapons and talents against others of their level")
    parser.add_argument("--fights", type=count, metavar="N", help="for each variant (default 1000, or 400 with --rank)")
    add_file(parser, "--out", metavar="DIR", help="the folder to write, or to resume (default: named after SCENE)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster whose scheduler is there")
    add_fighting(parser)


@subcommand("import_map.run")
def import_(parser: ArgumentParser) -> None:
    """turn a Universal VTT map into a scene, with its picture beside it"""
    add_file(parser, "map", metavar="MAP", help="a .dd2vtt, .uvtt or .df2vtt file")
    add_file(parser, "--out", metavar="SCENE", required=True, help="the scene file to write")
    parser.add_argument("--system", default="animalia", metavar="GAME", help="the scene's game (default animalia)")
    parser.add_argument("--name", metavar="TITLE", help="the scene's title (default: made from the file's name)")
    parser.add_argument(
        "--shift",
        type=float,
        nargs=2,
        default=(0, 0),
        metavar=("RIGHT", "DOWN"),
        help="move the map on its grid by a part of a square, such as 0 0.5",
    )


@subcommand("check.run")
def check(parser: ArgumentParser) -> None:
    """say what is wrong with scenes, packs or characters"""
    add_file(parser, "files", nargs="+", metavar="FILE", help="a scene, pack or character file")


@subcommand("sheet.run")
def sheet(parser: ArgumentParser) -> None:
    """write a character sheet to print"""
    add_file(parser, "file", metavar="FILE", help="a scene, campaign or character file")
    parser.add_argument("name", nargs="?", metavar="NAME", help="whose sheet")
    add_file(parser, "--out", metavar="FILE", help="the page to write")


@subcommand("backups.run")
def backups(parser: ArgumentParser) -> None:
    """list a campaign's backups, or restore one"""
    add_file(parser, "file", metavar="FILE", help="a campaign file")
    parser.add_argument("--restore", type=count, metavar="N", help="go back to this backup; 1 is the newest")
