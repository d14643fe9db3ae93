import pytest

from wildtable.core.report import state
from wildtable.refusal import Refusal
from wildtable.store.scene import read_scene

CLEAN = '''system = "animalia"
map = """
...
.#,
"""

[[creature]]
name = "Zoë"
side = "allies"
at = "C2"
armor = "Felt"
resists = ["hot"]

[[armor]]
name = "Felt"
level = 2
'''


@pytest.fixture
def read(tmp_path):
    def read(data, **beside):
        for name, text in beside.items():
            (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        (tmp_path / "den.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_scene(tmp_path / "den.toml")

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\t"),
        CLEAN.replace("armor", "Armour").replace("at =", "AT =").replace("C2", "c2").replace("hot", "HOT"),
        CLEAN.replace('"animalia"', '"Animalia"')
        .replace('armor = "Felt"', 'armor = "felt"')
        .replace('["hot"]', '"hot"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    game, clean = read(saved), read(CLEAN)
    assert (state(game), game.board.rows) == (state(clean), clean.board.rows)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN.encode("utf-16"), "line 1 is not UTF-8"),
        (CLEAN.encode("cp1252"), "line 8 is not UTF-8"),
        (CLEAN.replace('"C2"', "C2"), "is not valid TOML: line 10 (“at = C2”) lacks a value that can be read"),
        (CLEAN.replace(".#,", ".#"), "map: row 2 has 2 squares, and row 1 has 3."),
        (CLEAN.replace(".#,", ".#x"), "map: C2 is “x”"),
        (CLEAN.replace("resists", "resist"), "creature “Zoë”: “resist” is not a known key. Did you mean resists?"),
        (CLEAN.replace("hot", "hto"), "creature “Zoë”, resists: “hto” is not one of the choices. Did you mean hot?"),
        (CLEAN.replace("level = 2", 'level = "2"'), "armor “Felt”, level: should be a whole number from 0 to 8"),
        (CLEAN.replace("level = 2", "level = 3"), "creature “Zoë”: The armor Felt needs Leg 3"),
        (CLEAN.replace('armor = "Felt"', 'armor = "Fellt"'), "no armor called “Fellt”. Did you mean Felt?"),
        (CLEAN.replace("C2", "B2"), "B2 is a wall"),
        (CLEAN.replace('side = "allies"', ""), "creature “Zoë”: “side” is missing."),
        (CLEAN.replace("[[creature]]", "[creature]"), "with double brackets"),
        (CLEAN.replace("animalia", "animala"), "system: There is no game or module called “animala”. Did you mean"),
        (CLEAN + '[[creature]]\nname = "ZOË"\nside = "x"\nat = "A1"', "already a creature called Zoë"),
        (CLEAN + "[house_rules]\nwide_margn = 3", "Did you mean wide_margin?"),
        (CLEAN.replace("...\n", "...\n" * 300), "the limit is 200"),
        (CLEAN + "#" * 5_000_000, "limit of 5 MB"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_cause(read, saved, message):
    with pytest.raises(Refusal) as refusal:
        read(saved)
    assert "den.toml: " in str(refusal.value)
    assert message in str(refusal.value)


def test_the_faults_of_all_entries_come_at_once(read):
    shapeless = '[[weapon]]\nname = "Twig"\ndamage = "1d"\nattacks = []\n'
    nameless = '[[creature]]\nname = "Bob"\nside = "x"\nat = "A1"\ntalents = ["No Such Knack"]\n'
    with pytest.raises(Refusal) as refusal:
        read(CLEAN.replace("resists", "resist") + shapeless + nameless)
    for place in ("“Twig”, damage", "“Twig”, attacks", "“Zoë”: “resist”", "“Bob”: There is no talent"):
        assert place in str(refusal.value)


def test_a_scene_hides_its_packs_which_hide_what_ships(read):
    pack = 'hide = ["weapon"]\narmor = [{ name = "Felt", level = 1 }, { name = "Moss", level = 1 }]'
    game = read('packs = ["brew.toml"]\n' + CLEAN, brew=pack)
    assert [game.setup.entry("armor", name)["level"] for name in ("Felt", "Moss")] == [2, 1]
    assert game.setup.entries("weapon") == []


def test_a_creature_may_start_from_a_foe(read):
    foe = '[[foe]]\nname = "Ogre"\nhp = 44\narm = 6\n'
    foe += '[[creature]]\nname = "Og"\nlike = "ogre"\nside = "x"\nat = "A1"\narm = 7'
    og = state(read(CLEAN + foe))["creatures"]["Og"]
    assert (og["hp"], og["arm"]) == (44, 7)


def test_a_faulty_entry_is_not_reported_again_as_missing(read):
    with pytest.raises(Refusal) as refusal:
        read(CLEAN.replace("level = 2", "level = 99"))
    assert len(str(refusal.value).splitlines()) == 1
