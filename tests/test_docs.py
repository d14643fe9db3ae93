"""The manual's examples work, what it links to and names exists, and its tables of commands are current.

The Python sessions of dice.md and python.md, and the example game, have tests of their own.
"""

import base64
import doctest
import io
import json
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from starlette.testclient import TestClient

from wildtable import Refusal, Table, plugin
from wildtable.cli.main import build_parser, main
from wildtable.core import catalog
from wildtable.core.grammar import split
from wildtable.core.setup import COMMON_VERBS
from wildtable.store.file_validation import check_file
from wildtable.store.scene import read_scene
from wildtable.web.app import create_app
from wildtable.web.server import Server

ROOT = Path(__file__).parents[1]
PAGES = {path.relative_to(ROOT).as_posix(): path for path in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]}
MANUAL = [page for page in PAGES if page != "CHANGELOG.md"]  # which also tells of things that are gone
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
QUICKER_OPTIONS = {
    "simulate": "--fights 2 --jobs 1",
    "sweep": "--fights 2 --jobs 1",
    "balance": "--fights 50 --jobs 1",
    "--rank": "--tactics greedy",
}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(*languages, having=""):
    return [
        pytest.param(page, code, id=f"{page}-{number}")
        for page in PAGES
        for number, (language, code) in enumerate(FENCE.findall(text_of(page)), 1)
        if language in languages and having in code
    ]


@pytest.fixture
def example_files(tmp_path, monkeypatch, page):
    """Move to a folder that has the files which the examples assume, and any example that begins with a file name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("ford.toml", "scene.toml"):
        shutil.copy(next(path for path in catalog.book("animalia").files("scenes") if path.stem == "sample"), name)
    for name in ("game.wildtable", "tuesday.wildtable"):
        if name in text_of(page):
            with Table.load("ford.toml", save=name) as table:
                table.campaign.back_up()
                table.do("note Later")
    Path("faces").mkdir()
    for name in ("faces/miller.png", "mill.webp"):
        Image.new("RGB", (20, 10), "tan").save(name)
    image = base64.b64encode(Path("faces/miller.png").read_bytes()).decode()
    Path("mill.dd2vtt").write_text(json.dumps({"resolution": {"map_size": {"x": 2, "y": 1}}, "image": image}))
    Path("ambush.toml").write_text(
        'system = "animalia"\ncreature = [{ name = "Pip", side = "a", at = "A1", lge = 3 }]\n'
        'foe = [{ name = "Imp", armor = "Lether" }]'
    )
    for _, code in FENCE.findall(text_of("docs/content/files.md") + text_of(page)):
        if named := re.match(r"# (\w+\.toml)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")


@pytest.mark.parametrize(("page", "code"), blocks("toml"))
def test_a_file_has_no_faults(example_files, page, code):
    if "project" in tomllib.loads(code):
        assert code in (ROOT / "examples/scuffle/pyproject.toml").read_text(encoding="utf-8")
    else:
        Path("example.toml").write_text(code, encoding="utf-8")
        assert check_file(Path("example.toml"))


@pytest.fixture
def shell(monkeypatch, capsys):
    """Return a function that runs a line of `wildtable` commands, and returns the last exit code and output.

    Long runs are cut short. Those that would listen or connect are only parsed.
    """

    def run(line, typed=""):
        for command in line.split(" | "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "wildtable"
            if arguments[:1] in ([], ["serve"]) or "--scheduler" in arguments:
                build_parser().parse_args(arguments)
                return 0, ""
            arguments += [option for word in arguments for option in QUICKER_OPTIONS.get(word, "").split()]
            monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
            code = main(arguments)
            typed, errors = capsys.readouterr()
        return 0 if (arguments[0], code) == ("balance", 1) else code, typed + errors  # so few fights may prove nothing

    return run


@pytest.mark.parametrize(("page", "code"), blocks("sh", "", having="wildtable "))
def test_a_shell_command_succeeds(example_files, shell, page, code):
    for line in re.findall(r'(?:^|"\$\()(wildtable\b.*?)(?:\)")?$', code, re.MULTILINE):
        if "examples/scuffle" not in line:
            status, output = shell(line)
            assert status == 0, f"{line}\n{output}"


@pytest.mark.parametrize(("page", "code"), blocks("console"))
def test_a_transcript_is_what_is_printed(example_files, shell, page, code):
    """In a transcript, `...` matches any text, and a date with a time matches any other."""
    for line, shown in re.findall(r"^\$ (wildtable\b.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
        status, output = shell(line, "".join(re.findall(r"^> (.*\n)", shown, re.MULTILINE)))
        if shown:
            expected = re.sub(r"\d{4}-\d\d-\d\d [\d:]{8}", "...", shown)
            assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output
        else:
            assert status == 0, f"{line}\n{output}"


@pytest.mark.parametrize(("page", "code"), blocks("sh", having="curl -H"))
def test_a_request_is_answered(example_files, page, code):
    server = Server(Path("data"))
    server.begin(read_scene("ford.toml"))
    client = TestClient(create_app(server), base_url="http://localhost")
    for line in code.replace("$KEY", server.memory.key).splitlines():
        _, _, header, address, *body = shlex.split(line)
        reply = client.request(
            "POST" if body else "GET",
            urlsplit(address).path,
            headers=[tuple(header.split(": "))],
            json=json.loads(body[1]) if body else None,
        )
        assert reply.status_code == 200, reply.text
    server.close()


@pytest.mark.parametrize(("page", "code"), blocks("python"))
def test_a_program_runs(example_files, page, code):
    few = re.sub(r"seeds\((\d+), \d+\)", r"seeds(\1, 2)", code)
    exec(compile(few, page, "exec"), {"__name__": "example"})


SOURCE = Path(__file__).parents[1] / "src"
WITH_EXAMPLES = [path for path in sorted(SOURCE.rglob("*.py")) if ">>> " in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_in_docstrings_are_true(path):
    """The examples are read from the source, since compiling drops docstrings."""
    name = ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    examples = path.read_text(encoding="utf-8").replace('"""', "\n\n")
    test = doctest.DocTestParser().get_doctest(examples, dict(vars(import_module(name))), name, None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried and not failed


@pytest.mark.parametrize("page", [page for page in PAGES if "`Pip " in text_of(page)])
def test_a_command_in_a_sentence_fits_some_verb(page):
    verbs = [*COMMON_VERBS, *[verb for book in catalog.books() for verb in book.verbs]]
    for command in re.findall(r"`Pip ([a-z].*?)`", text_of(page)):
        first, *rest = split(command)
        readings = []
        for verb in verbs:
            with suppress(Refusal):
                readings += [verb.usage.read(list(rest))] if verb.for_creature and verb.name == first.key else []
        assert readings, command


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_somewhere():
    broken = []
    for page, path in PAGES.items():
        for link in re.findall(r'(?:\]\(|(?:src|href)=")(?!\w+:)([^)"\s]+)', FENCE.sub("", text_of(page))):
            file, _, anchor = link.partition("#")
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page}: {link}")
    assert broken == []


def test_the_index_links_to_every_page():
    index = text_of("docs/README.md")
    pages = [page.removeprefix("docs/") for page in PAGES if page.count("/") > 1]
    assert [page for page in pages if f"({page})" not in index] == []


def code_spans(pages):
    """Return each piece of inline code on those pages, with its page."""
    return [(page, span) for page in pages for span in re.findall(r"`([^`]+)`", FENCE.sub("", text_of(page)))]


@cache
def project_files():
    folders = (
        "src/wildtable",
        "tests",
        "benchmarks",
        "docs/tools",
        "examples",
        "fuzz",
        "script-types",
        "schema",
        ".ci",
    )
    found = [*ROOT.glob("*.*"), *[path for folder in folders for path in (ROOT / folder).rglob("*")]]
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


@cache
def project_code():
    """Return the text of every file that could define a name which the manual uses."""
    files = [path for path in project_files() if path.suffix in (".py", ".js", ".ts", ".html", ".toml", ".json")]
    return "\n".join(path.read_text(encoding="utf-8") for path in files if path != Path(__file__))


def test_every_source_file_and_folder_that_the_manual_names_exists():
    """A name may leave out the first folders of its path."""
    known = "\n".join(f"/{path.relative_to(ROOT).as_posix()}/" for path in project_files())
    named = [
        (page, name)
        for page, span in code_spans(MANUAL)
        for name in re.findall(r"(?<![\w./])\.?\w[\w/-]*(?:\.(?:py|js|d\.ts)\b|/$)", span)
    ]
    assert len(named) > 50
    assert [(page, name) for page, name in named if f"/{name.rstrip('/')}/" not in known] == []


def test_every_name_that_the_manual_uses_is_in_the_code():
    """This covers inline code that is a name or a call. A method must be in the class that the manual puts it in."""
    words = set(re.findall(r"\w+", project_code()))
    missing = []
    for page, span in code_spans(set(MANUAL) - {"docs/playing/dice.md", "docs/playing/balance.md"}):
        if dotted := re.fullmatch(r"([A-Za-z_][\w.]*)(?:\(.*\))?", span):
            missing += [(page, name) for name in dotted[1].split(".") if name not in words]
        if member := re.match(r"([A-Z][a-z]\w+)\.(\w+)", span):
            classes = re.findall(rf"^class {member[1]}\b.*\n(?:(?: .*)?\n)*", project_code(), re.MULTILINE)
            if not re.search(rf"(?:def |self\.|^    ){member[2]}\b", "".join(classes), re.MULTILINE):
                missing.append((page, span))
    assert missing == []


def test_every_route_that_the_manual_names_exists():
    """The page leaves out the beginning of some routes, after saying what it is."""
    routes = re.findall(r'@router\.(?:get|post)\("([^"]+)"', project_code())
    page = FENCE.sub("", text_of("docs/programming/http.md"))
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", page.partition("## Playing")[2], re.MULTILINE))
    named = re.findall(r"`(?:GET |POST )?(/api/[\w/-]*\w)[?`]", page)
    named += re.findall(r"`(?:GET |POST )?([a-z/][\w/-]*)[?`]", first_cells)
    assert len(named) > 50
    assert [name for name in named if not any(route.endswith(f"/{name.lstrip('/')}") for route in routes)] == []


def test_the_guide_to_adding_a_game_needs_only_the_plugin_module():
    page = "docs/programming/adding-a-game.md"
    assert set(re.findall(r"^from (wildtable.*?) import (\w+)", text_of(page), re.MULTILINE)) <= {
        ("wildtable", "plugin"),
        *[("wildtable.plugin", name) for name in plugin.__all__],
    }
    example = (ROOT / "examples/scuffle/scuffle/__init__.py").read_text(encoding="utf-8")
    own = re.findall(r"^(?:class )?([A-Z]\w+)", example + text_of(page), re.MULTILINE)
    named = {name for _, span in code_spans([page]) for name in re.findall(r"\b[A-Z]\w+", span)}
    assert named - {*plugin.__all__, *own, "None", "True", "Annotated"} == set()


def test_the_tables_of_commands_are_current():
    rewritten = runpy.run_path(str(ROOT / "docs/tools/command_tables.py"))["rewritten"]
    page = text_of("docs/playing/commands.md")
    assert rewritten(page) == page, "Run: python docs/tools/command_tables.py"
