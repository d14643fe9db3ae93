"""The editor's routes: each change is one entry, in the open scene or a prepared one."""

import json

import pytest

SCENE = """
system = "animalia"
map = '''
......
......
......
'''
wall = [{ points = [[3, 0], [3, 3], [6, 3]] }]
foe = [{ name = "Cave Newt", hp = 4 }]
creature = [{ name = "Pip", side = "allies", at = "C2", player = true }]
"""


class Editor:
    def __init__(self, web_table, scene):
        self.client, self.scene = web_table.designer, scene

    def post(self, path, body=None, **query):
        return self.client.post(f"/api/maps/{path}", params={"scene": self.scene, **query}, json=body).json()

    def __call__(self, do, **details):
        return self.post("change", {"do": do, **details})


@pytest.fixture
def edit(web_table):
    web_table.begin(SCENE)
    return Editor(web_table, web_table.table.scenes.current)


def walls(plan):
    return [("open door" if wall["open"] else wall["kind"], *map(tuple, wall["points"])) for wall in plan["walls"]]


def test_painting_is_undone_and_redone(edit):
    assert edit("paint", ground="~", squares=["A1", "B1"])["rows"][0] == "~~...."
    assert edit("paint", ground="~", squares=["A1"])["undo"] == "Paint 2 squares as water"
    assert edit.post("undo")["rows"][0] == "......"
    assert edit.post("undo", redo=True)["rows"][0] == "~~...."


def test_the_editors_undo_never_takes_back_play(web_table, edit):
    edit("paint", ground="~", squares=["A1"])
    web_table.designer.do("damage Pip 3")
    assert "nothing to undo" in edit.post("undo")["error"]
    assert web_table.table.game["Pip"].hp == 17


@pytest.mark.parametrize("line", [[[3, 1], [3, 2]], [[3.4, 2.2], [3.1, 0.9]]])
@pytest.mark.parametrize("joint", ["", "] }, { points = [[3.3, 1.4],"])
def test_a_door_drawn_on_a_curved_wall_makes_a_gap_and_no_crack(web_table, line, joint):
    web_table.begin(SCENE.replace("[3, 3], [6, 3]", f"[3.2, 0.7], [3.3, 1.4], {joint} [3.25, 2.1], [3, 3]"))
    assert Editor(web_table, web_table.table.scenes.current)("draw", kind="door", line=line)["walls"]
    board = web_table.table.game.board
    sides = [[board.square(f"{column}{row}") for column in columns for row in (1, 2, 3)] for columns in ("ABC", "DEF")]
    assert not any(board.line(west, east).clear for west in sides[0] for east in sides[1])
    assert [web_table.table.do(text).ok for text in ("Pip move D2", "Pip open", "Pip move D2")] == [False, True, True]


def test_a_door_on_a_straight_wall_spares_a_wall_close_by(edit):
    edit("draw", kind="wall", line=[[3.3, 0], [3.3, 3]])
    assert ("wall", (3.3, 0), (3.3, 3)) in walls(edit("draw", kind="door", line=[[3, 1], [3, 2]]))


def test_a_door_drawn_on_a_wall_makes_its_own_gap(web_table, edit):
    plan = edit("draw", kind="door", line=[[3, 1], [3, 2]])
    assert walls(plan) == [("wall", (3, 0), (3, 1)), ("wall", (3, 2), (3, 3), (6, 3)), ("door", (3, 1), (3, 2))]
    assert [web_table.table.do(text).ok for text in ("Pip move D2", "Pip open", "Pip move D2")] == [False, True, True]


def test_a_door_stays_as_play_left_it_until_it_is_switched(web_table, edit):
    door = [[3, 1], [3, 2]]
    edit("draw", kind="door", line=door)
    web_table.designer.do("Pip open")
    assert walls(edit("erase", lines=[[[3, 0], [3, 1]]]))[-1][0] == "open door"
    for kind in ("door", "open door", "window", "door"):
        assert walls(edit("draw", kind=kind, line=door))[1:] == [(kind, (3, 1), (3, 2))]
        assert web_table.table.game.board.line(8, 9).clear == (kind != "door")


def test_erasing_takes_only_what_lies_along_the_stretch(edit):
    edit("draw", kind="wall", line=[[4, 0], [6, 1]])
    plan = edit("erase", lines=[[[4, 0], [5, 0.5]], [[0, 1], [6, 1]], [[3, 3], [4, 3]]])
    assert walls(plan) == [("wall", (3, 0), (3, 3)), ("wall", (4, 3), (6, 3)), ("wall", (5, 0.5), (6, 1))]


@pytest.mark.parametrize(
    ("do", "details"),
    [
        ("paint", dict(ground="#", squares=["B2", "C2"])),
        ("paint", dict(ground="=", squares=["C2"])),
        ("draw", dict(kind="wall", line=[[1, 0], [4, 3]])),
        ("resize", dict(columns=2, rows=3)),
    ],
)
def test_nobody_is_left_in_a_wall_or_off_the_map(web_table, edit, do, details):
    assert edit(do, **details)["error"].startswith("Move Pip first")
    assert web_table.table.campaign.cursor == 0


def test_a_creature_with_no_step_to_take_is_pointed_out(edit):
    plan = edit("paint", ground="#", squares=["B1", "C1", "B2", "B3", "C3"])
    assert plan["creatures"][0]["walled_in"]


def test_resizing_keeps_each_square_and_creature_and_clips_the_walls(edit):
    edit("paint", ground="^", squares=["D1"])
    plan = edit("resize", columns=4, rows=4)
    assert (plan["rows"], plan["creatures"][0]["at"]) == (["...^", "....", "....", "...."], "C2")
    assert walls(plan) == [("wall", (3, 0), (3, 3), (4, 3))]


def test_an_imported_scene_is_prepared_while_another_is_in_play(web_table, edit):
    vtt = json.dumps({"resolution": {"map_size": {"x": 5, "y": 5}}})
    scene = web_table.designer.post("/api/maps/import?name=Old Mill.dd2vtt", content=vtt).json()["scene"]
    assert web_table.table.scenes.names[scene] == "Old Mill"
    prepare = Editor(web_table, scene)
    foe = prepare("party", at="E5")["foes"][0]
    prepare("add", foe=foe, count=3, at="A1", side="Night Folk", hidden=True)
    prepare("remove", name=f"{foe} 2")
    prepare("hide", name=foe, hidden=False)
    assert "already at E5" in prepare("move", name=foe, to="E5")["error"]
    plan = prepare("move", name=foe, to="C3")
    assert [(each["name"], each["side"], each["at"], each["hidden"]) for each in plan["creatures"]] == [
        ("Pip", "allies", "E5", False),
        (foe, "Night Folk", "C3", False),
        (f"{foe} 3", "Night Folk", "A2", True),
    ]
    assert list(web_table.table.state["creatures"]) == ["Pip"]
    web_table.table.scenes.open(scene)
    assert web_table.table.state["creatures"]["Pip"]["at"] == "E5"


def test_a_page_undoes_only_its_own_changes(web_table, edit):
    web_table.table.revise("Rename it", {"title": "Cave"})
    edit.post("change", {"do": "paint", "ground": "~", "squares": ["A1"]}, page="one")
    assert "nothing to undo" in edit.post("undo", page="two")["error"]
    undone = edit.post("undo", page="one")
    assert (undone["undo"], undone["redo"]) == (None, "Paint 1 square as water")
    assert "nothing to undo" in edit.post("undo", page="one")["error"]
    assert edit.post("undo", page="one", redo=True)["rows"][0] == "~....."
    assert web_table.table.game.setup.data["title"] == "Cave"


def test_a_reply_holds_only_what_changed_since_the_last(web_table, edit):
    web_table.table.revise("Fences", {"wall": [{"points": [[x / 50, 0], [x / 50, 0.2]]} for x in range(0, 300, 3)]})
    first = edit("draw", kind="wall", line=[[0, 2], [1, 2]])
    painted = edit.post("change", {"do": "paint", "ground": "~", "squares": ["A2"]}, since=first["map_version"])
    assert (painted["rows"], painted["walls"]) == ([], [])
    assert painted["update"] == dict(
        row_runs=[[0, 1], [3, 4], [0, 1]], added_rows=["~....."], wall_runs=[[0, 101]], added_walls=[]
    )
    erased = edit.post("change", {"do": "erase", "lines": [[[3, 0], [3, 0.1]]]}, since=painted["map_version"])
    assert erased["update"]["wall_runs"] == [[0, 50], [101, 102], [51, 101]]
    assert len(edit.post("undo", since="forgotten")["walls"]) == 101
