"""Write the tables in commands.md from the verbs' own usage lines: python docs/tools/command_tables.py"""

from pathlib import Path

from wildtable.cli.subcommands import SUBCOMMANDS
from wildtable.core import catalog
from wildtable.core.setup import COMMON_VERBS

PAGE = Path(__file__).parents[1] / "playing/commands.md"
MARK = "<!-- written by command_tables.py -->\n"


def table(rows):
    cells = [(f"`{usage}`".replace("|", "\\|"), about) for usage, about in rows]
    return "| command | |\n| --- | --- |\n" + "".join(f"| {usage} | {about} |\n" for usage, about in cells)


def verbs(known):
    """A creature's first, and then the Designer's."""
    return table((verb.usage.line, verb.about) for verb in sorted(known, key=lambda verb: not verb.for_creature))


def rewritten(page):
    """The page, with what lies between each pair of marks written afresh."""
    shipped = [book for book in catalog.books() if book.package.startswith("wildtable.")]
    sections = {"In every game": COMMON_VERBS} | {book.title: book.verbs for book in shipped}
    parts = page.split(MARK)
    parts[1] = "\n" + table((f"wildtable {name}", each.declare.__doc__) for name, each in SUBCOMMANDS.items()) + "\n"
    parts[3] = "".join(f"\n## {title}\n\n{verbs(known)}" for title, known in sections.items()) + "\n"
    return MARK.join(parts)


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
