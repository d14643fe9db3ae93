"""The shipped content and scenes: that they are complete, valid and playable."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from wildtable.core import report
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.play import options, play
from wildtable.games.animalia import BOOK, wording
from wildtable.lab.odds import odds
from wildtable.store.scene import build_scene, read_scene

SETUP = build_scene({"system": "animalia"}).setup
SKILLS = ("arm", "leg", "head")
PAGE = Path(__file__).parents[3] / "docs/content/files.md"
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)


def test_every_shipped_entry_is_valid_and_has_a_description():
    for kind in SETUP.content:
        for entry in SETUP.entries(kind):
            SETUP.verify(kind, entry)
            assert (
                entry["icon"]
                if kind == "foe"
                else wording.effects(SETUP, SETUP.definition(BOOK.content[kind], entry["name"]))
            )


def test_the_lists_cover_every_skill_level_type_and_species():
    attacks = [attack for weapon in SETUP.entries("weapon") if weapon["hands"] for attack in weapon["attacks"]]
    assert {attack["type"] for attack in attacks} == set(DAMAGE_TYPES)
    assert {attack["skill"] for attack in attacks if attack["level"] == 1} == set(SKILLS)
    levels = Counter((talent["skill"], talent["level"]) for talent in SETUP.entries("talent"))
    assert all(levels[skill, level] >= 2 for skill in SKILLS for level in range(1, 9))
    species = Counter(subspecies["species"] for subspecies in SETUP.entries("subspecies"))
    assert species == dict.fromkeys(["Aves", "Serpentes", "Coleoptera", "Vulpes"], 3)


def test_every_subspecies_and_foe_can_attack():
    weaklings = [
        {"subspecies": subspecies["name"], **dict.fromkeys(SKILLS, 1)} for subspecies in SETUP.entries("subspecies")
    ]
    for fields in weaklings + SETUP.entries("foe"):
        sheet = SETUP.sheet(fields)
        assert any(map(sheet.can_use, sheet.attacks)), fields


def test_the_panel_gives_an_attack_the_numbers_that_play_does(play):
    fight = play(
        Pip=dict(at="A1", arm=8, talents=["Living Legend"], weapons=["Cudgel"]), Rat=dict(at="B1", side="foes")
    )
    game = fight.table.game
    attack = next(fact for fact in game.rules.facts(game, game["Pip"]) if fact.label.startswith("Cudgel: "))
    assert attack.value == "+10 to hit, 1d6+4 bludgeoning"
    fight.do(f"Pip attack Rat with {attack.label.removeprefix('Cudgel: ')} rolls 5 2")
    assert game["Rat"].sheet.max_hp - game["Rat"].hp == 2 + 4


def test_the_panel_puts_effects_in_words_and_shows_what_is_spent(play):
    pip = dict(at="A1", subspecies="Cobra", talents=["Field Dressing"], items=["Caltrops"] * 2, armor="Leaf Cloak")
    game = play(Pip=pip).do('Pip use "Field Dressing"').table.game
    facts = {fact.label: (fact.value, fact.why) for fact in game.rules.facts(game, game["Pip"])}
    does = "1 AP, once between full rests: yourself or an ally within 5 ft. Heals 1d4+1."
    assert facts["Field Dressing"] == ("Arm 3, spent", does)
    assert facts["Caltrops"][0] == "carried ×2"
    assert "dangerous ground" in facts["Caltrops"][1]
    assert "Gives Envenomed (1d4 poison" in facts["Venom Fangs: Strike"][1]
    assert (facts["Resists"][0], facts["Weak to"][0]) == ("poison", "hot")


@pytest.mark.parametrize("path", BOOK.files("scenes"), ids=lambda path: path.stem)
def test_whatever_a_scene_offers_can_be_typed_weighed_and_done(path):
    game, rng, done = read_scene(path), Random(1), set()
    play(game, read_command(game, "start").action, TableDice(rng))
    for _ in range(400):
        actor, verb = (
            rng.choice([c for c in game.creatures if game.on_turn(c)]),
            rng.choice(list(game.setup.creature_verbs)),
        )
        deeds = options(game, verb, actor.id)
        deed = next((deed for deed in rng.sample(deeds, len(deeds)) if not deed.refusal(game)), None)
        action = read_command(game, deed.text() if deed else "end" if rng.random() < 0.1 else "note hm").action
        before = report.state(game)
        assert not action.refusal(game)
        odds(game, action)
        assert report.state(game) == before
        play(game, action, TableDice(rng))
        done.add(action.verb)
    assert done >= {"use", "drop", "pickup", "stow", "spend", "move"}


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manuals_examples_load(example):
    written = tomllib.loads(example)
    pack = next(tomllib.loads(other) for other in EXAMPLES if "# marsh.toml" in other)
    game = build_scene(written, "example", lambda name: pack)
    assert len(game.creatures) == len(written.get("creature", []))
    for kind in game.setup.content:
        assert all(game.setup.entry(kind, entry["name"]) for entry in written.get(kind, []))
