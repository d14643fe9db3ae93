"""The manual's examples work, its links lead somewhere, and its tables of commands are current.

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
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from starlette.testclient import TestClient

from wildtable import Refusal, Table
from wildtable.cli.main import build_parser, main
from wildtable.core import catalog
from wildtable.core.grammar import split
from wildtable.core.setup import COMMON_VERBS
from wildtable.store.checking import check_file
from wildtable.store.scene import read_scene
from wildtable.web.app import create_app
from wildtable.web.server import Server

ROOT = Path(__file__).parents[1]
PAGES = {path.relative_to(ROOT).as_posix(): path for path in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
CUT_SHORT = {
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
def desk(tmp_path, monkeypatch, page):
    """A folder with the files that the examples take for granted, and those that the page names in a first line."""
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
def test_a_file_has_no_faults(desk, page, code):
    if "project" in tomllib.loads(code):
        assert code in (ROOT / "examples/scuffle/pyproject.toml").read_text(encoding="utf-8")
    else:
        Path("example.toml").write_text(code, encoding="utf-8")
        assert check_file(Path("example.toml"))


@pytest.fixture
def shell(monkeypatch, capsys):
    """Run a line of `wildtable` commands, and give the last one's exit code and output.

    Long runs are cut short. Those that would listen or connect are only parsed.
    """

    def run(line, typed=""):
        for command in line.split(" | "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "wildtable"
            if arguments[:1] in ([], ["serve"]) or "--scheduler" in arguments:
                build_parser().parse_args(arguments)
                return 0, ""
            arguments += [option for word in arguments for option in CUT_SHORT.get(word, "").split()]
            monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
            code = main(arguments)
            typed, errors = capsys.readouterr()
        return 0 if (arguments[0], code) == ("balance", 1) else code, typed + errors  # so few fights may prove nothing

    return run


@pytest.mark.parametrize(("page", "code"), blocks("sh", "", having="wildtable "))
def test_a_shell_command_succeeds(desk, shell, page, code):
    for line in re.findall(r'(?:^|"\$\()(wildtable\b.*?)(?:\)")?$', code, re.MULTILINE):
        if "examples/scuffle" not in line:
            status, output = shell(line)
            assert status == 0, f"{line}\n{output}"


@pytest.mark.parametrize(("page", "code"), blocks("console"))
def test_a_transcript_is_what_is_printed(desk, shell, page, code):
    """`...` stands for any text, and any time for another."""
    for line, shown in re.findall(r"^\$ (wildtable\b.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
        status, output = shell(line, "".join(re.findall(r"^> (.*\n)", shown, re.MULTILINE)))
        if shown:
            expected = re.sub(r"\d{4}-\d\d-\d\d [\d:]{8}", "...", shown)
            assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output
        else:
            assert status == 0, f"{line}\n{output}"


@pytest.mark.parametrize(("page", "code"), blocks("sh", having="curl -H"))
def test_a_request_is_answered(desk, page, code):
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
def test_a_program_runs(desk, page, code):
    few = re.sub(r"seeds\((\d+), \d+\)", r"seeds(\1, 2)", code)
    exec(compile(few, page, "exec"), {"__name__": "example"})


SOURCE = Path(__file__).parents[1] / "src"
WITH_EXAMPLES = [path for path in sorted(SOURCE.rglob("*.py")) if ">>> " in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_in_docstrings_are_true(path):
    """They are read from the source, since compiling drops docstrings."""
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


def test_the_files_that_the_architecture_names_exist():
    for name in re.findall(r"`(?:python3? )?([\w.]+/[\w/.]+)", text_of("docs/programming/architecture.md")):
        assert (ROOT / name).exists() or (ROOT / "src/wildtable" / name).exists(), name


def test_the_tables_of_commands_are_current():
    rewritten = runpy.run_path(str(ROOT / "docs/tools/command_tables.py"))["rewritten"]
    page = text_of("docs/playing/commands.md")
    assert rewritten(page) == page, "Run: python docs/tools/command_tables.py"
