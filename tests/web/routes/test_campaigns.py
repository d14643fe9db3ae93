"""The start page."""

import pytest


def test_with_no_campaign_the_designer_is_offered_a_sample_fight(make_web_table):
    designer = make_web_table().designer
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
def test_a_wrong_choice_leaves_the_open_campaign_alone(web_table, asked, why):
    assert why in web_table.designer.refused(path="/api/campaigns/new", **asked)
    assert [each["name"] for each in web_table.designer.read("/api/campaigns")["campaigns"]] == ["The Yard"]


def test_any_name_makes_a_new_file_in_the_data_folder(web_table):
    for name in ("the yard", "../../Out: <b>", "..."):
        web_table.designer.tell("/api/campaigns/new", game="animalia", name=name)
    names = {each["name"] for each in web_table.designer.read("/api/campaigns")["campaigns"]}
    assert names == {"The Yard", "the yard 2", "Out b", "Campaign"}


def test_a_damaged_campaign_offers_its_backup(web_table):
    designer, path = web_table.designer, web_table.table.campaign.path
    designer.do("damage Pip 4")
    web_table.begin()
    path.write_bytes(b"not a campaign" * 500)
    refusal = designer.post("/api/campaigns/open", json={"id": "The Yard"}).json()
    assert (refusal["error"], bool(refusal["backup"])) == ("The Yard is damaged. It was left as it is.", True)
    designer.tell("/api/campaigns/restore", id="The Yard")
    assert designer.creature("Pip")["hp"] == 16


def test_a_mistaken_deletion_can_be_undone_next_week(web_table):
    web_table.designer.do("dismiss Pip", "Moss move A1")
    web_table.restart()
    web_table.designer.do("undo", "undo")
    assert web_table.designer.creature("Pip")


def test_the_view_follows_a_restored_backup(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.restart()
    ann.do("Pip move A1")
    web_table.table.restore(web_table.table.backups()[-1])
    assert (ann.creature("Pip")["at"], ann.log()) == ("B2", "")
