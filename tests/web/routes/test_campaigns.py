"""The start page."""

import pytest


def test_with_no_campaign_the_designer_is_offered_a_sample_fight(evenings):
    designer = evenings().designer
    assert designer.get("/", follow_redirects=False).headers["location"] == "/start"
    game = designer.read("/api/campaigns")["games"][0]
    designer.tell("/api/campaigns/new", game=game["name"], scene=game["scenes"][0]["id"])
    assert sum(creature["party"] for creature in designer.view()["creatures"]) == 4


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"game": "animala"}, "Did you mean animalia?"),
        ({"game": "animalia", "scene": "../content/starter"}, "no scene called"),
        ({"game": "animalia", "modules": ["levity"]}, "levity"),
    ],
)
def test_a_wrong_choice_leaves_the_open_campaign_alone(evening, asked, why):
    assert why in evening.designer.refused(path="/api/campaigns/new", **asked)
    assert [each["name"] for each in evening.designer.read("/api/campaigns")["campaigns"]] == ["The Yard"]


def test_any_name_makes_a_new_file_in_the_data_folder(evening):
    for name in ("the yard", "../../Out: <b>", "..."):
        evening.designer.tell("/api/campaigns/new", game="animalia", name=name)
    names = {each["name"] for each in evening.designer.read("/api/campaigns")["campaigns"]}
    assert names == {"The Yard", "the yard 2", "Out b", "Campaign"}


def test_a_damaged_campaign_offers_its_backup(evening):
    designer, path = evening.designer, evening.table.campaign.path
    designer.do("damage Pip 4")
    evening.begin()
    path.write_bytes(b"not a campaign" * 500)
    refusal = designer.post("/api/campaigns/open", json={"id": "The Yard"}).json()
    assert (refusal["error"], bool(refusal["backup"])) == ("The Yard is damaged. It was left as it is.", True)
    designer.tell("/api/campaigns/restore", id="The Yard")
    assert designer.creature("Pip")["hp"] == 16


def test_a_mistaken_deletion_can_be_undone_next_week(evening):
    evening.designer.do("dismiss Pip", "Moss move A1")
    evening.restart()
    evening.designer.do("undo", "undo")
    assert evening.designer.creature("Pip")


def test_the_view_follows_a_restored_backup(evening):
    ann = evening.player("Ann", "Pip")
    evening.restart()
    ann.do("Pip move A1")
    evening.table.restore(evening.table.backups()[-1])
    assert (ann.creature("Pip")["at"], ann.log()) == ("B2", "")
