"""A page that names itself undoes and redoes only what it did."""


def steps(prep, page):
    listed = prep.read("scenes", page=page)
    return [step and step["text"] for step in (listed["last"], listed["redo"])]


def test_a_page_steps_over_its_own_changes_and_no_others(prep):
    prep.tell("scenes/rename?page=other", scene=0, name="The Barn")
    theirs = prep.read("scenes", page="other")["last"]["serial"]
    prep.tell("scenes/add?page=mine", name="Crypt")
    assert steps(prep, "mine") == ["Add the scene Crypt", None]
    assert steps(prep, "other") == [None, None]

    mine = prep.read("scenes", page="mine")["last"]["serial"]
    assert prep.tell("undo?page=mine", serial=mine)["undone"] == "Add the scene Crypt"
    assert steps(prep, "mine") == [None, "Add the scene Crypt"]
    for serial in (mine, theirs):
        assert "Something else has happened" in prep.refused("undo?page=mine", serial=serial)
    assert "Something else has happened" in prep.refused("redo?page=other", serial=mine)
    assert prep.scenes() == ["The Barn"]

    assert prep.tell("redo?page=mine", serial=mine)["redone"] == "Add the scene Crypt"
    assert prep.scenes() == ["The Barn", "Crypt"]
