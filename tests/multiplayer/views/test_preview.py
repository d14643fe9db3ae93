"""A creature in detail, its odds, and the forms of its verbs."""

from fractions import Fraction
from random import Random

import pytest
from serving import SCENE

from wildtable.core import catalog
from wildtable.store.files import read_toml

SAMPLES = [(book.name, path.stem) for book in catalog.books() if not book.module for path in book.files("scenes")]


MODULES = [book.name for book in catalog.books() if book.module]


BOMB = {
    "name": "burst",
    "type": "hot",
    "skill": "arm",
    "level": 1,
    "range": 15,
    "diameter": 10,
    "save": "leg",
    "dt": 12,
}


def button(preview, label):
    return next(each for each in preview["buttons"] if each["label"] == label)


def test_a_button_has_its_price_and_each_aim_the_exact_odds(group):
    group.designer.do("start allies", "set Rat hp 3")
    poke = button(group.designer.preview("Pip"), "Poke")
    exact, (aim,) = group.table.odds("Pip attack Rat"), poke["aims"]
    assert (poke["price"], aim["command"], aim["square"]) == ("2 AP", "Pip attack Rat", "C2")
    assert aim["chance"] == pytest.approx(float(Fraction(exact["success"])))
    assert aim["fell"] == pytest.approx(float(Fraction(exact["felled"]["Rat"])))


def test_what_is_unavailable_says_why(group):
    group.designer.do("start foes")
    preview = group.designer.preview("Pip")
    assert button(preview, "Defend")["reason"] == preview["move"]["reason"] == "It is not Pip's turn."
    assert preview["reach"] == {}


def test_reach_shows_what_a_move_provokes_and_risks(group, scene):
    group.begin(scene | {"map": "^.......\n........\n........"}).designer.do("start foes", "end")
    preview = group.designer.preview("Pip")
    assert [preview["reach"]["A1"][key] for key in ("provokes", "dangerous")] == [["Rat"], True]
    assert [preview["reach"]["B1"][key] for key in ("provokes", "dangerous")] == [[], False]
    assert preview["move"]["risk"]["damage"] > 0


def test_an_area_shows_who_is_inside(group, scene):
    scene["weapon"][0]["attacks"] = [BOMB]
    ann = group.begin(scene).player("Ann", "Pip")
    aims = {aim["square"]: aim for aim in button(ann.preview("Pip"), "Burst")["aims"]}
    assert aims["D2"]["area"] == {"diameter": 10, "inside": ["Rat"]}
    weighed = ann.odds(aims["D2"]["command"])
    assert (len(weighed["area"]["squares"]), weighed["estimate"], weighed["damage"] > 0) == (9, True, True)


def test_bleeding_out_shows_its_peril_and_how_it_ends(group):
    group.designer.do("start allies", "give Pip bleeding_out")
    preview = group.designer.preview("Pip")
    assert 0 < preview["peril"] < 1
    assert all(preview["conditions"][0][key] for key in ("about", "ending", "status"))


def test_starting_a_fight_has_no_odds(group):
    assert group.designer.odds("start")["chance"] is None


def test_a_wide_margin_is_offered_to_the_designer_alone(group):
    group.designer.do("Pip attack Rat rolls 20 1")
    assert [twist["command"] for twist in group.designer.view()["twists"]] == ["overkill"]
    assert group.spectator().view()["twists"] == []


@pytest.mark.parametrize("modules", [[], MODULES], ids=["plain", "modules"])
@pytest.mark.parametrize(("game", "sample"), SAMPLES)
def test_whatever_a_preview_offers_is_accepted(group, game, sample, modules):
    """Random play of each shipped scene under fog, the heroes by a player and the rest by the Designer."""
    random = Random(1)
    (written,) = [read_toml(path) for path in catalog.book(game).files("scenes") if path.stem == sample]
    designer = group.begin(written | {"modules": list(dict.fromkeys([*written.get("modules", []), *modules]))}).designer
    group.room.set_switches(fog_on=True)
    ann = group.player("Ann", *[each.name for each in group.table.game.creatures if each.sheet.player])
    designer.do("start")
    for step in range(30):
        for seat in (ann, designer):
            seat.pass_offers()
        acting = [each for each in designer.view()["creatures"] if each["acting"]]
        actor = random.choice(acting) if acting else {"party": False, "name": ann.view()["you"]["creatures"][0]}
        seat = ann if actor["party"] else designer
        preview = seat.preview(actor["name"])
        groups = [list(preview["reach"].values()), *[each["aims"] or [each] for each in preview["buttons"]]]
        groups = [open for group in groups if (open := [each for each in group if not each.get("reason")])]
        if groups and step % 5 < 4:
            seat.submit(random.choice(random.choice(groups))["command"], stamp=preview["stamp"])
        else:
            designer.do("end")
    assert group.table.campaign.cursor > 25


def test_an_item_that_is_thrown_at_a_square_shows_who_is_inside(group):
    ann = group.player("Ann", "Pip")
    group.designer.do('set Pip items ["Firepot"]')
    assert "Rat" in ann.odds("Pip use Firepot on D2")["area"]["inside"]


def test_a_verb_that_a_module_adds_to_has_one_form(group):
    designer = group.begin('modules = ["anatomy"]\n' + SCENE).designer
    checks = [form for form in designer.preview("Pip")["forms"] if form["verb"] == "check"]
    assert ["[balance]" in form["usage"] for form in checks] == [True]


def test_moves_are_on_the_map_and_not_among_the_buttons(group):
    preview = group.designer.preview("Pip")
    assert preview["reach"]
    assert "move" not in [button["verb"] for button in preview["buttons"]]


def test_a_player_sees_the_chance_that_a_hit_stands_despite_each_parry(group):
    creatures = [
        {"name": "Pip", "side": "allies", "at": "A1", "player": True, "dexterity": 2, "stamina": 2},
        {"name": "Rat", "side": "foes", "at": "B1", "weapons": ["Club"]},
    ]
    scene = {"system": "prowess", "weapon": [{"name": "Club", "damage": "1d4"}], "creature": creatures}
    designer, player = group.begin(scene).designer, group.player("Player 1", "Pip")
    designer.do("Rat attack Pip rolls 15 10 1")  # Evasion 11 is 4 short
    (offer,) = player.view()["offers"]
    assert [(choice["chance"], choice["stands"]) for choice in offer["choices"]] == [(0.5, True), (0.0833, True)]
    assert [choice["price"] for choice in offer["choices"]] == ["1 of 2 prowess dice", "2 of 2 prowess dice"]
