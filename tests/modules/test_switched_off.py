"""What belongs to a book that the scene doesn't use is refused with that book's name."""

import pytest

COMMANDS = {
    "Gravity": [
        "gravity high",
        "Pip fall 9 m",
        "damage Pip 3 momentum",
        "damage Pip 3 hot momentum",
        "give Pip unconscious",
    ],
    "Anatomy": ["Pip strike Rat with arm1", "Pip mount Rat", "set Pip anatomy { arms = 4 }"],
    "Animalia": ["Pip attack Rat double", "Pip defend", "give Pip fallen", "set Pip arm 3"],
    "Composure": ["Pip attack Rat at head", "Pip surge", "give Pip critical", "set Pip composure 3"],
    "Prowess": ["Pip attack Rat prowess 2", "Pip parry 1", "give Pip dying", "set Pip prowess_dice 1"],
}
FIELDS = {"Gravity": "movement", "Anatomy": "anatomy", "Animalia": "leg", "Composure": "agility", "Prowess": "brawn"}


def test_commands_clauses_and_conditions(hosted, host):
    story = hosted([])
    for book, commands in COMMANDS.items():
        for command in commands if book.lower() != host.name else []:
            assert book in story.refuses(command), command


def test_fields(scene_fault, host):
    for book, field in FIELDS.items():
        if book.lower() != host.name:
            assert book in scene_fault("", host.name, Pip={"at": "A1", field: 3})


@pytest.mark.parametrize(("rule", "book"), [("knockout_chance", "Gravity"), ("pounds_per_might", "Anatomy")])
def test_house_rules(scene_fault, host, rule, book):
    assert book in scene_fault(f"house_rules = {{ {rule} = 3 }}", host.name)


def test_balance_and_another_games_clause_on_a_strike(play):
    assert "Anatomy" in play(Pip="A1").refuses("Pip check leg balance")
    story = play('modules = ["anatomy"]', "prowess", Pip="A1", Rat="B1")
    assert "Animalia" in story.refuses("Pip strike Rat with arm1 double")
