"""A creature close up, and the forms of verbs."""

from fractions import Fraction
from random import Random

import pytest
from serving import SCENE

from wildtable.core import catalog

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


def test_a_button_has_its_price_and_each_aim_the_exact_odds(evening):
    evening.designer.do("start allies", "set Rat hp 3")
    poke = button(evening.designer.read("/api/preview", creature="Pip"), "Poke")
    exact, (aim,) = evening.table.odds("Pip attack Rat"), poke["aims"]
    assert (poke["price"], aim["command"], aim["square"]) == ("2 AP", "Pip attack Rat", "C2")
    assert aim["chance"] == pytest.approx(float(Fraction(exact["success"])))
    assert aim["fell"] == pytest.approx(float(Fraction(exact["felled"]["Rat"])))


def test_what_is_unavailable_says_why(evening):
    evening.designer.do("start foes")
    preview = evening.designer.read("/api/preview", creature="Pip")
    assert button(preview, "Defend")["reason"] == preview["move"]["reason"] == "It is not Pip's turn."
    assert preview["reach"] == {}


def test_reach_shows_what_a_move_provokes_and_risks(evening, scene):
    evening.begin(scene | {"map": "^.......\n........\n........"}).designer.do("start foes", "end")
    preview = evening.designer.read("/api/preview", creature="Pip")
    assert [preview["reach"]["A1"][key] for key in ("provokes", "dangerous")] == [["Rat"], True]
    assert [preview["reach"]["B1"][key] for key in ("provokes", "dangerous")] == [[], False]
    assert preview["move"]["risk"]["damage"] > 0


def test_an_area_shows_who_is_inside(evening, scene):
    scene["weapon"][0]["attacks"] = [BOMB]
    ann = evening.begin(scene).player("Ann", "Pip")
    aims = {aim["square"]: aim for aim in button(ann.read("/api/preview", creature="Pip"), "Burst")["aims"]}
    assert aims["D2"]["area"] == {"diameter": 10, "inside": ["Rat"]}
    weighed = ann.read("/api/odds", command=aims["D2"]["command"])
    assert (len(weighed["area"]["squares"]), weighed["estimate"], weighed["damage"] > 0) == (9, True, True)


def test_bleeding_out_shows_its_peril_and_how_it_ends(evening):
    evening.designer.do("start allies", "give Pip bleeding_out")
    preview = evening.designer.read("/api/preview", creature="Pip")
    assert 0 < preview["peril"] < 1
    assert all(preview["conditions"][0][key] for key in ("about", "ending", "status"))


def test_forms_feed_the_party_and_leave_the_designers_clauses_out_for_players(evening):
    wait = next(form for form in evening.designer.read("/api/forms")["forms"] if form["verb"] == "wait")
    assert (wait["clauses"][-1]["tokens"][0]["word"], wait["clauses"][-1]["on"]) == ("fed", True)
    forms = evening.player("Ann", "Pip").read("/api/preview", creature="Pip")["forms"]
    check = next(form for form in forms if form["verb"] == "check")
    assert [clause["tokens"][0].get("word") for clause in check["clauses"]] == [None, "vs"]


def test_starting_a_fight_has_no_odds(evening):
    assert evening.designer.read("/api/odds", command="start")["chance"] is None


def test_a_wide_margin_is_offered_to_the_designer_alone(evening):
    evening.designer.do("Pip attack Rat rolls 20 1")
    assert [twist["command"] for twist in evening.designer.view()["twists"]] == ["overkill"]
    assert evening.spectator().view()["twists"] == []


@pytest.mark.parametrize("modules", [[], MODULES], ids=["plain", "modules"])
@pytest.mark.parametrize(("game", "sample"), SAMPLES)
def test_whatever_a_preview_offers_is_accepted(evenings, game, sample, modules):
    """Random play of each shipped scene under fog, the heroes by a player and the rest by the Designer."""
    evening, random = evenings(), Random(1)
    designer = evening.designer
    designer.tell("/api/campaigns/new", game=game, scene=sample, modules=modules)
    evening.table.campaign.secrets["seed"] = "1"
    evening.restart()
    designer.tell("/api/settings", fog=True)
    ann = evening.player("Ann", *[each.name for each in evening.table.game.creatures if each.sheet.player])
    designer.do("start")
    for step in range(30):
        for seat in (ann, designer):
            seat.tell("/api/pass")
        acting = [each for each in designer.view()["creatures"] if each["acting"]]
        actor = random.choice(acting) if acting else {"party": False, "name": ann.view()["you"]["creatures"][0]}
        seat = ann if actor["party"] else designer
        preview = seat.read("/api/preview", creature=actor["name"])
        groups = [list(preview["reach"].values()), *[each["aims"] or [each] for each in preview["buttons"]]]
        groups = [open for group in groups if (open := [each for each in group if not each.get("reason")])]
        if groups and step % 5 < 4:
            seat.tell("/api/command", text=random.choice(random.choice(groups))["command"], stamp=preview["stamp"])
        else:
            designer.do("end")
    assert evening.table.campaign.cursor > 25


def test_there_are_no_odds_for_starting_a_fight(evening):
    assert evening.designer.read("/api/odds", command="start")["chance"] is None


def test_an_item_that_is_thrown_at_a_square_shows_who_is_inside(evening):
    ann = evening.player("Ann", "Pip")
    evening.designer.do('set Pip items ["Firepot"]')
    assert "Rat" in ann.read("/api/odds", command="Pip use Firepot on D2")["area"]["inside"]


def test_a_twist_offers_a_choice_of_effects(evening):
    forms = {form["verb"]: form for form in evening.designer.read("/api/forms")["forms"]}
    assert "damage" in forms["overkill"]["clauses"][-1]["tokens"][-1]["choices"]


def test_a_verb_that_a_module_adds_to_has_one_form(evening):
    designer = evening.begin('modules = ["anatomy"]\n' + SCENE).designer
    checks = [form for form in designer.read("/api/preview", creature="Pip")["forms"] if form["verb"] == "check"]
    assert ["[balance]" in form["usage"] for form in checks] == [True]


def test_moves_are_on_the_map_and_not_among_the_buttons(evening):
    preview = evening.designer.read("/api/preview", creature="Pip")
    assert preview["reach"]
    assert "move" not in [button["verb"] for button in preview["buttons"]]
