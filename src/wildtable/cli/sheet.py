"""`wildtable sheet`: creatures' sheets to read or print, or one creature as a character file."""

import sys
from argparse import Namespace
from pathlib import Path

from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.refusal import Refusal
from wildtable.store.characters import is_character, scene_for_character, write_character
from wildtable.store.database import is_campaign
from wildtable.store.files import read_toml
from wildtable.store.scene import read_scene
from wildtable.table.table import Table
from wildtable.web.characters.sheet import PrintedSheet, html_document, printed_sheet


def run(args: Namespace) -> None:
    game = _game(args.file)
    try:
        party = [creature for creature in game.creatures if creature.sheet.player]
        creatures = [game[args.name]] if args.name else party or game.creatures
    except Refusal as refusal:
        raise Refusal(f"{args.file}: {refusal}") from None
    if not creatures:
        raise Refusal(f"{args.file}: has no creatures.")
    out: Path | None = args.out
    if out and out.suffix.lower() == ".toml":
        if len(creatures) > 1:
            raise Refusal(
                f"A character file holds one creature. Name {listing([each.name for each in creatures[:8]], 'or')}."
            )
        with out.open("x", encoding="utf-8") as file:
            file.write(write_character(game.setup, creatures[0]))
        return
    sheets = [printed_sheet(game, creature) for creature in creatures]
    if out is None and sys.stdout.isatty():
        print(*map(_as_text, sheets), "For a page to print, add: --out sheet.html", sep="\n\n")
    elif out is None:
        sys.stdout.buffer.write(html_document(sheets).encode())
    elif out.suffix.lower() in (".html", ".htm"):
        out.write_text(html_document(sheets), encoding="utf-8")
    else:
        raise Refusal(f"{out}: should end in .html, for a page that a browser prints or saves as PDF, or in .toml.")


def _game(path: Path) -> Game:
    if is_campaign(path):
        with Table.open(path) as table:
            return table.game
    written = read_toml(path)
    return scene_for_character(written, str(path)) if is_character(written) else read_scene(path)


def _as_text(sheet: PrintedSheet) -> str:
    scores = [f"HP {sheet.hp}/{sheet.max_hp}", *[f"{fact.label} {fact.value}" for fact in sheet.scores]]
    lines = [sheet.name, *sheet.about.splitlines(), "   ".join(scores)]
    for name, facts in sheet.groups.items():
        lines += ["", name]
        lines += ["  " + "  ·  ".join(filter(None, [fact.label, fact.value, fact.why])) for fact in facts]
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
