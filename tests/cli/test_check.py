import pytest

from wildtable import Table
from wildtable.cli.main import main
from wildtable.core import catalog

FAULTY = """
system = "animalia"
weapon = [{ name = "Pin", damage = "1d", attacks = [{ name = "jab", type = "pierce", skill = "arm", level = 1 }] }]
foe = [{ name = "Imp", armor = "Lether" }]
creature = [{ name = "Pip", side = "allies", at = "A1", lge = 3 }, { name = "Rat", side = "foes", at = "Z99" }]
"""


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(**files):
        for name, text in files.items():
            if text is not None:
                (tmp_path / name).write_bytes(text.encode())
        code, printed = main(["check", *files]), capsys.readouterr()
        return code, printed.out.splitlines(), printed.err.splitlines()

    return run


def test_each_kind_of_sound_file_passes(check):
    assert check(
        scene='system = "prowess"',
        pack='[[perk]]\nname = "Zip"\ncategory = "mobility"\ncost = 2',
        hero='system = "animalia"\n[character]\nname = "Pip"',
    ) == (
        0,
        [f"{n}: this {kind} has no faults." for n, kind in [("scene",) * 2, ("pack",) * 2, ("hero", "character")]],
        [],
    )


def test_all_faults_of_all_files_are_listed_at_once(check):
    code, out, err = check(faulty=FAULTY, broken='system = "animalia"\nmap = ', sound='system = "animalia"', gone=None)
    assert (code, out) == (2, ["sound: this scene has no faults."])
    assert [line.split(": ")[:2] for line in err] == [
        ["faulty", "weapon “Pin”, damage"],
        ["faulty", "weapon “Pin”, attacks “jab”, type"],
        ["faulty", "creature “Pip”"],
        ["faulty", "foe “Imp”"],
        ["faulty", "creature “Rat”"],
        ["broken", "is not valid TOML"],
        ["gone", "can't be read"],
    ]


def test_a_pack_without_a_game_is_read_as_the_one_that_suits_it(check):
    code, _, err = check(pack='[[perk]]\nname = "Zip"\ncategory = "mobility"\ncost = -2')
    assert (code, [line.split(": ")[:2] for line in err]) == (2, [["pack (read as Composure)", "perk “Zip”, cost"]])


def test_a_characters_faults_and_a_campaign_are_named(check, tmp_path):
    check(scene='system = "animalia"')
    Table.load("scene", save="game").close()
    code, _, err = check(hero='system = "animalia"\n[character]\nname = "Pip"\narm = 9', game=None)
    assert (code, err[0].split(": ")[1], err[1].split(",")[0]) == (2, "character, arm", "game: is a campaign")


def test_whatever_ships_has_no_faults(capsys):
    paths = [
        str(path)
        for book in catalog.books()
        if not book.module
        for path in book.files("scenes") + book.files("content")
    ]
    assert main(["check", *paths]) == 0, capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('system =\N{NO-BREAK SPACE}"animalia"', "a no-break space"),
        ('title = "A"\r\nsystem = “animalia”', "line 2, column 10 can't be read. There it has a left double"),
        ('system = "animalia"\rtitle = "A"', "lone carriage return"),
        ('```toml\nsystem = "animalia"\n```', "Take out the ```"),
        ("title = Élan", 'goes in "double quotes"'),
    ],
)
def test_a_syntax_error_that_looks_right_on_the_screen_is_named(check, text, cause):
    assert cause in check(scene=text)[2][0]


def test_a_scene_answers_for_the_entries_of_its_packs(check):
    check(pack='foe = [{ name = "Imp", armor = "Lether" }]')
    assert check(scene='system = "animalia"\npacks = ["pack"]')[2] == [
        "scene: foe “Imp”: There is no armor called “Lether”. Did you mean Leather?"
    ]
