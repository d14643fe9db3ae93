"""The manual defines every ruling that the project cites, and its pages on the games agree with the games."""

import ast
import io
import re
import tokenize
import tomllib
from pathlib import Path

import pytest

from wildtable.core import catalog
from wildtable.core.schema import defaults
from wildtable.store.scene import build_scene, read_scene

ROOT = Path(__file__).parents[2]
RULES = ROOT / "docs/playing/rules"
PAGE_OF_BOOK = {
    "animalia": "animalia",
    "composure": "composure",
    "prowess": "prowess",
    "gravity": "modules",
    "anatomy": "modules",
}
CITING_FOLDERS = ("src", "tests", "examples", "benchmarks", "fuzz", "docs")

RULING = re.compile(r"\b[ACPGN][1-9]\d*\b")
SQUARE = r"[A-Z]{1,2}\d+\b"
# A square such as `C14` looks like a ruling. In prose it is told apart by quotes, or by the word that comes before it.
SQUARES_IN_PROSE = re.compile(
    rf"""
    `[^`\n]*` | "{SQUARE}" | ^\s*>>>.*$
    | (?:\b(?:at|on|onto|from|via|squares?)|(?<!\d)\s+to)\s+{SQUARE}(?:,?\s+(?:to\s+|and\s+)?{SQUARE})*
    """,
    re.VERBOSE | re.MULTILINE,
)


def defined_rulings():
    pages = [path.read_text(encoding="utf-8") for path in sorted(RULES.glob("*.md"))]
    return [number for page in pages for number in re.findall(r"^- \*\*([A-Z]\d+)\*\* ", page, re.MULTILINE)]


def prose_of(text, suffix):
    """Return the parts of a file that are written for people, leaving out code and the commands in it."""
    if suffix == ".py":
        comments = [
            t.string for t in tokenize.generate_tokens(io.StringIO(text).readline) if t.type == tokenize.COMMENT
        ]
        bare = [node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Expr)]
        return comments + [str(node.value) for node in bare if isinstance(node, ast.Constant)]
    if suffix in (".js", ".ts", ".css", ".html"):
        return re.findall(r"//[^\n]*|/\*.*?\*/|\{#.*?#\}|<!--.*?-->", text, re.DOTALL)
    if suffix == ".md":
        return re.split(r"^```.*?^```", text, flags=re.DOTALL | re.MULTILINE)
    return [text] if suffix == ".toml" else []


def cited_rulings(text, suffix):
    if not RULING.search(text):
        return set()
    prose = [SQUARES_IN_PROSE.sub(" ", part) for part in prose_of(text, suffix)]
    # A bracketed number after a word, like this one (A1), is a citation wherever it stands, even in a message.
    bracketed = re.findall(rf"(?<=\w )\({RULING.pattern}(?:(?:,| to| and) {RULING.pattern})*\)", text)
    return set(RULING.findall(" ".join(prose + bracketed)))


def test_the_rulings_are_numbered_in_order_without_gaps_or_repeats():
    numbers = defined_rulings()
    assert {number[0] for number in numbers} == set("ACPGN")
    for letter in "ACPGN":
        found = [int(number[1:]) for number in numbers if number[0] == letter]
        assert found == list(range(1, len(found) + 1)), letter


def test_every_cited_ruling_is_in_the_manual():
    suffixes = (".py", ".js", ".ts", ".css", ".html", ".toml", ".md")
    paths = [path for folder in CITING_FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    cited = {path: cited_rulings(path.read_text(encoding="utf-8"), path.suffix) for path in paths}
    defined = set(defined_rulings())
    assert {"A31", "C5", "P6", "G8", "N3"} <= set().union(*[cited[path] for path in paths if path.suffix == ".py"])
    undefined = {str(path.relative_to(ROOT)): numbers - defined for path, numbers in cited.items() if numbers - defined}
    assert undefined == {}


@pytest.mark.parametrize(
    ("suffix", "text", "cited"),
    [
        (".py", '"""Flying (A1, C2)."""', {"A1", "C2"}),
        (".py", 'def test():\n    """N1 to N7, in each game."""', {"N1", "N7"}),
        (".py", "speed = 5  # G4 says so", {"G4"}),
        (".py", 'refuse("Too far (P7).")', {"P7"}),
        (".js", "draw(); // the grid of A31", {"A31"}),
        (".toml", 'about = "It follows A20."\nat = "N8"', {"A20"}),
        (".md", "See A9, and type `Pip move C14`.", {"A9"}),
        (".py", 'play(Pip="A1").do("Pip move C14 via N9")', set()),
        (".py", '"""Pip at G12 walks from B1 to C14, and then to N9."""', set()),
        (".js", 'path("M0 0 C12 3")', set()),
    ],
)
def test_a_citation_is_told_from_a_square(suffix, text, cited):
    assert cited_rulings(text, suffix) == cited


@pytest.mark.parametrize(("book", "page"), PAGE_OF_BOOK.items())
def test_a_page_states_the_default_of_every_house_rule(book, page):
    text = (RULES / f"{page}.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `?(.*?)`? \|", text.partition("## House rules")[2], re.MULTILINE)
    stated = tomllib.loads("\n".join(f"{name} = {default}" for name, default in rows))
    actual = defaults([catalog.book(book).house_rules])
    assert {name: stated.get(name) for name in actual} == actual


def test_the_example_scenes_of_the_other_games_load():
    text = (ROOT / "docs/content/other-games.md").read_text(encoding="utf-8")
    scenes = [tomllib.loads(example) for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]
    assert all(build_scene(scene).creatures for scene in scenes)
    books = {book for scene in scenes for book in [scene["system"], *scene.get("modules", [])]}
    assert books == set(PAGE_OF_BOOK) - {"animalia"}


@pytest.mark.parametrize("name", ["composure", "prowess"])
def test_the_sample_fight_has_four_heroes_and_every_foe_has_a_legal_sheet(name):
    game = read_scene(catalog.book(name).files("scenes")[0])
    assert sum(creature.sheet.player for creature in game.creatures) == 4
    assert all(game.setup.sheet(foe).attacks for foe in game.setup.entries("foe"))
