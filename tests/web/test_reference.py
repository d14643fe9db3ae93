import html
import itertools
import re

import pytest

from wildtable.core.names import fold

TABLES = list(itertools.product(["animalia", "composure", "prowess"], [[], ["anatomy", "gravity"]]))
ROT = {"name": "Grave Rot", "turns": 3}
MAW = {
    "name": "Gloom Maw",
    "damage": "3d6",
    "attacks": [{"name": "gulp", "type": "hot", "skill": "arm", "level": 1, "gives": "grave_rot"}],
}


@pytest.mark.parametrize(("system", "modules"), TABLES)
def test_every_condition_and_verb_has_one_anchor_and_every_link_a_target(make_web_table, system, modules):
    web_table = make_web_table().begin({"system": system, "modules": modules})
    page, setup = web_table.designer.get("/reference").text, web_table.table.game.setup
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    assert {
        *setup.creature_verbs,
        *setup.designer_verbs,
        *[name for name, kind in setup.conditions.items() if name != "fed"],
    } <= {*anchors}
    assert set(re.findall(r'href="#([^"]+)"', page)) <= {*anchors}
    assert "$" not in page and all(f"{book.title} rules" in page for book in setup.books)


@pytest.mark.parametrize("system", ["animalia", "composure", "prowess"])
def test_players_read_of_no_foe_and_no_secret_entry(make_web_table, system):
    web_table = make_web_table().begin({"system": system})
    setup = web_table.table.game.setup
    secrets = [e["name"] for kind in setup.content for e in setup.entries(kind) if kind == "foe" or e["secret"]]

    def titles(seat):
        return {fold(html.unescape(title)) for title in re.findall(r"<h3>([^<]+)", seat.get("/reference").text)}

    assert secrets and {fold(name) for name in secrets} <= titles(web_table.designer)
    assert not {fold(name) for name in secrets} & titles(web_table.spectator())


def test_a_foes_homebrew_changes_no_byte_until_the_party_meets_it(make_web_table, scene):
    before = make_web_table().begin(scene).player("Ann", "Pip").get("/reference").text
    scene |= {"weapon": [*scene["weapon"], MAW], "condition": [ROT]}
    scene["creature"][-1]["weapons"] = ["Gloom Maw"]
    web_table = make_web_table().begin(scene)
    ann = web_table.player("Ann", "Pip")
    assert ann.get("/reference").text == before and "Stick" in before
    web_table.designer.do("give Pip grave_rot")
    page = ann.get("/reference").text
    assert 'id="grave_rot"' in page and "Gloom Maw" not in page
    web_table.designer.do('set Pip weapons "Gloom Maw"')
    assert "Gloom Maw" in ann.get("/reference").text


def test_topics_follow_the_house_rules(make_web_table, scene):
    page = make_web_table().begin(scene | {"house_rules": {"wide_margin": 12}}).designer.get("/reference").text
    assert "Pass by 12 or more" in page and "12 (usually 9)" in page
